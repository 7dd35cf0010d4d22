//! The names of a project's files: paths within its folder, with `/` between their parts.

use std::path::{Component, Path};

use anyhow::{Result, ensure};

const MOST_BYTES: usize = 1024;

/// Refuses a name that would lead out of the folder that a zip is unpacked into, on any system.
pub fn check(name: &str) -> Result<()> {
    let is_plain = |part: &str| {
        !part.trim_matches(['.', ' ']).is_empty()
            && !part.contains(|mark: char| mark.is_control() || "\\:".contains(mark))
    };
    ensure!(
        name.len() <= MOST_BYTES && name.split('/').all(is_plain),
        "{:?} cannot be the name of a file in a project",
        String::from_iter(name.chars().take(60))
    );
    Ok(())
}

/// A path's names, once `.` and `..` are worked out. Any `..` that is left comes first.
pub fn parts(path: &Path) -> Vec<String> {
    let mut parts = Vec::<String>::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => parts.push(name.to_string_lossy().into()),
            Component::ParentDir if parts.last().is_some_and(|last| last != "..") => {
                drop(parts.pop())
            }
            Component::ParentDir => parts.push("..".into()),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    parts
}

/// With its `/`, unless it is empty.
pub fn folder(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

pub fn stem(name: &str) -> &str {
    let file = &name[folder(name).len()..];
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// What the file `from` calls the file `to`.
pub fn relative(from: &str, to: &str) -> String {
    let (from, to) = (parts(Path::new(folder(from))), parts(Path::new(to)));
    let shared = from
        .iter()
        .zip(&to)
        .take_while(|(one, other)| one == other)
        .count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}

/// A stem that needs no quotes in a map, and suits any system.
pub fn plain(stem: &str) -> String {
    const MOST_CHARACTERS: usize = 48;
    let mark = |mark: char| {
        if mark.is_alphanumeric() || mark == '-' {
            mark
        } else {
            '_'
        }
    };
    let plain = String::from_iter(stem.chars().take(MOST_CHARACTERS).map(mark));
    Some(plain.trim_matches('_'))
        .filter(|it| !it.is_empty())
        .unwrap_or("untitled")
        .into()
}

/// The first of `stem.extension`, `stem-2.extension` and so on that is free.
pub fn free(stem: &str, extension: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
    let mut names = [format!("{stem}.{extension}")].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
