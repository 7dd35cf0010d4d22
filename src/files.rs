//! Whole-file reads and writes whose errors name the file.

use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::error::Result;

/// Reads a plain file of at most `max_bytes`.
pub fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let read = || -> std::io::Result<Vec<u8>> {
        // Opening a pipe or a device could wait for ever.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(std::io::Error::other("not a plain file"));
        }
        if metadata.len() > max_bytes {
            return Err(std::io::Error::other(format!(
                "the file is past the limit of {} MiB",
                max_bytes >> 20
            )));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
            .take(max_bytes)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|cause| Error::new(cause).at(path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).map_err(|cause| Error::new(cause).at(path.display()))
}
