//! The program's two output streams. Unlike `println!`, these do not panic when the reader has gone.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};

/// Writes a line of results to standard output. A reader that has left, as `head` does, is no fault.
pub fn report(line: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("standard output"),
    }
}

/// A bar on standard error, if that is a terminal. It leaves no trace.
pub fn progress(steps: u64) -> ProgressBar {
    ProgressBar::new(steps).with_finish(ProgressFinish::AndClear)
}

/// Writes a message to standard error.
pub fn tell(message: impl Display) {
    // There is nowhere left to report this failure.
    let _ = writeln!(std::io::stderr(), "gridcast: {message}");
}
