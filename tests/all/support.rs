use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Output};

/// A path under the folder of other people's data. Tests that call this are `#[ignore]`d.
pub fn test_data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GRIDCAST_TEST_DATA").expect("GRIDCAST_TEST_DATA is not set"))
        .join(path)
}

/// The program, with no display to open a window on.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcast"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

pub fn gridcast(args: &[&dyn AsRef<OsStr>]) -> Output {
    command().args(args).output().unwrap()
}

/// The standard output of a run that must succeed.
#[track_caller]
pub fn succeeds(args: &[&dyn AsRef<OsStr>]) -> String {
    let output = gridcast(args);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that a run exits 2 with a message that holds each of `words`.
#[track_caller]
pub fn refuses(args: &[&dyn AsRef<OsStr>], words: &[&str]) {
    let output = gridcast(args);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
}
