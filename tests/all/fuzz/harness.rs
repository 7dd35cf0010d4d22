//! Runs a reader on damaged files, in a process of its own so that a crash or a hang is a finding too.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};
use std::{env, fs};

use super::mutate::mutated;

const QUICK_CASES: u64 = 150;
const MEMORY_KIB: u32 = 1536 << 10;
/// For one case, which takes milliseconds. Past this it has hung.
const PATIENCE: Duration = Duration::from_secs(30);
/// Set for the inner process, to the folder that it works in.
const WORKSHOP: &str = "GRIDCAST_FUZZ_WORKSHOP";

/// `test` is the caller's own name. `lay` fills a folder, and `read` is given it again and again
/// with one of `files` damaged.
pub fn fuzz<E: Display>(
    test: &str,
    lay: impl FnOnce(&Path),
    files: &[&str],
    read: impl Fn(&Path) -> Result<(), E>,
) {
    match env::var_os(WORKSHOP).map(PathBuf::from) {
        Some(folder) => {
            lay(&folder);
            run_cases(&folder, files, read);
        }
        None => run_capped(test),
    }
}

fn run_capped(test: &str) {
    let (folder, this) = (tempfile::tempdir().unwrap(), env::current_exe().unwrap());
    let mut command = Command::new(if cfg!(target_os = "linux") {
        Path::new("sh")
    } else {
        &this
    });
    if cfg!(target_os = "linux") {
        command
            .arg("-c")
            .arg(format!("ulimit -d {MEMORY_KIB} && exec \"$0\" \"$@\""))
            .arg(&this);
    }
    command
        .args([test, "--exact", "--include-ignored", "--nocapture"])
        .env("RAYON_NUM_THREADS", "1");
    let output = command
        .env(WORKSHOP, folder.path())
        .env("RUST_BACKTRACE", "0")
        .output()
        .unwrap();
    let [report, faults] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let Some(tally) = report
        .lines()
        .find(|line| line.contains(" cases: "))
        .filter(|_| output.status.success())
    else {
        panic!(
            "{}; the files are kept in {}\n{report}{faults}",
            output.status,
            folder.keep().display()
        );
    };
    println!("{test}: {tally}");
}

fn run_cases<E: Display>(folder: &Path, files: &[&str], read: impl Fn(&Path) -> Result<(), E>) {
    let setting = |name| env::var(name).map_or(0, |value| value.parse().expect(name));
    let (seconds, mut dice) = (
        setting("GRIDCAST_FUZZ_SECONDS"),
        fastrand::Rng::with_seed(setting("GRIDCAST_FUZZ_SEED")),
    );
    if let Err(error) = read(folder) {
        panic!("the clean sample is refused: {error:#}");
    }
    let (start, watchdog) = (Instant::now(), watchdog());
    let (mut cases, mut refused, mut findings) = (0, 0, BTreeMap::new());
    while cases < QUICK_CASES || start.elapsed().as_secs() < seconds {
        let path = folder.join(dice.choice(files).unwrap());
        let clean = fs::read(&path).unwrap();
        fs::write(&path, mutated(&clean, &mut dice)).unwrap();
        watchdog.send(()).unwrap();
        let finding = match catch_unwind(AssertUnwindSafe(|| {
            read(folder).map_err(|error| format!("{error:#}"))
        })) {
            Ok(Ok(())) => None,
            Ok(Err(message)) => {
                refused += 1;
                (!message.contains(folder.to_str().unwrap()))
                    .then(|| format!("no file is named: {message}"))
            }
            Err(panic) => Some(match panic.downcast::<String>() {
                Ok(message) => *message,
                Err(panic) => panic
                    .downcast_ref::<&str>()
                    .unwrap_or(&"a panic")
                    .to_string(),
            }),
        };
        // One example of each kind is enough.
        let kind = |finding: &str| {
            finding
                .chars()
                .filter(char::is_ascii_alphabetic)
                .take(40)
                .collect::<String>()
        };
        if let Some(finding) = finding.filter(|finding| !findings.contains_key(&kind(finding))) {
            let kept = folder.join(format!(
                "case-{cases}-{}",
                path.file_name().unwrap().display()
            ));
            fs::copy(&path, &kept).unwrap();
            findings.insert(
                kind(&finding),
                format!("{}: {finding:.300}", kept.display()),
            );
        }
        fs::write(&path, clean).unwrap();
        cases += 1;
    }
    println!(
        "{cases} cases: {refused} refused, {} taken",
        cases - refused
    );
    assert!(
        findings.is_empty(),
        "\n{}",
        findings.into_values().collect::<Vec<_>>().join("\n")
    );
    assert!(
        0 < refused && refused < cases,
        "the damage is too slight or too great to test anything"
    );
}

/// Ends the process, with the damaged file in place, unless it keeps hearing from the sender.
fn watchdog() -> Sender<()> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let silence =
            std::iter::repeat_with(|| receiver.recv_timeout(PATIENCE)).find_map(Result::err);
        if silence == Some(RecvTimeoutError::Timeout) {
            eprintln!("a case took more than {PATIENCE:?}");
            std::process::exit(1);
        }
    });
    sender
}
