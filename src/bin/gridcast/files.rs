//! Whole-file reads whose errors name the file.

use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Reads a plain file of at most `most_bytes`.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let read = || {
        // Opening a pipe or a device could wait for ever.
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "not a plain file");
        ensure!(
            metadata.len() <= most_bytes,
            "the file is past the limit of {} MiB",
            most_bytes >> 20
        );
        Ok(std::fs::read(path)?)
    };
    read().with_context(|| path.display().to_string())
}
