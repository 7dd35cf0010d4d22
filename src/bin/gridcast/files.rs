//! Where the program keeps things, and whole-file reads and writes whose errors name the file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

/// The folder for saves.
pub fn data_folder() -> Result<PathBuf> {
    home_or(|| Ok(choose_native_strategy()?.data_dir()))
}

pub fn settings_folder() -> Result<PathBuf> {
    home_or(|| Ok(choose_native_strategy()?.config_dir()))
}

/// `GRIDCAST_HOME` if that is set, or else our folder within the platform's usual one.
fn home_or(usual: fn() -> Result<PathBuf>) -> Result<PathBuf> {
    match std::env::var_os("GRIDCAST_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Ok(home.into()),
        None => Ok(usual()?.join("gridcast")),
    }
}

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

/// Replaces a file all at once, so that a crash leaves either the old one or the new. Makes its folder.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        ensure!(path.is_file() || !path.exists(), "not a plain file");
        // A link is followed, not replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().context("not a file's name")?;
        std::fs::create_dir_all(folder)?;
        // Made as any new file is, and not for its owner's eyes alone.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    };
    write().with_context(|| path.display().to_string())
}
