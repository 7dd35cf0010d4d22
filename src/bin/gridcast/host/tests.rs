//! Keeps the platform behind the seam.

use std::path::{Path, PathBuf};

/// The folders that must run on any host.
const PORTABLE: [&str; 5] = ["app", "crawl", "game", "stored", "ui"];

/// Each reaches a system, or assumes one.
#[rustfmt::skip]
const PLATFORM_WORDS: [&str; 26] = [
    "std::env", "std::fs", "std::os", "std::process", "std::thread", "Instant", "SystemTime", "UNIX_EPOCH",
    ".canonicalize()", ".exists()", ".is_dir()", ".is_file()", ".metadata()", "Campaign::open", "Files::disk",
    "target_arch", "target_family", "target_os", "(unix)", "(windows)",
    "host::open", "pollster", "softbuffer", "tempfile", "wgpu", "winit",
];

fn is_test_code(path: &Path) -> bool {
    path.file_stem()
        .is_some_and(|name| name == "tests" || name == "testing")
}

/// The source files under a path, less those of tests, which may use the machine that they run on.
fn sources(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if is_test_code(&path) => Vec::new(),
        Ok(entries) => entries
            .flat_map(|entry| sources(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

/// Whether a line holds `word` other than as the start of a longer name.
fn holds(line: &str, word: &str) -> bool {
    let goes_on = |rest: &str| rest.starts_with(|next: char| next.is_alphanumeric() || next == '_');
    line.split(word).skip(1).any(|rest| !goes_on(rest))
}

#[test]
fn the_game_names_no_platform() {
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/gridcast");
    let mut found = Vec::new();
    for path in PORTABLE
        .iter()
        .flat_map(|folder| sources(program.join(folder)))
    {
        for (number, line) in (1..).zip(std::fs::read_to_string(&path).unwrap().lines()) {
            let words = PLATFORM_WORDS.iter().filter(|word| holds(line, word));
            found.extend(words.map(|word| format!("{}:{number}: {word}", path.display())));
        }
    }
    assert!(
        found.is_empty(),
        "ask the host instead:\n{}",
        found.join("\n")
    );
}
