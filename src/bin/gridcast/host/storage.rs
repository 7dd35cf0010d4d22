//! Where saves, settings, recordings and screenshots are kept.

use std::any::Any;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Date;

/// The things whose place the platform chooses. A recording goes where the player says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Saves,
    Settings,
    Screenshots,
    /// What was played and opened lately.
    History,
}

/// A name in a folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub path: PathBuf,
    pub is_folder: bool,
}

/// Whole files, by name. Each error names its file.
pub trait Storage {
    /// How the names on a shelf begin.
    fn folder(&self, shelf: Shelf) -> Result<PathBuf>;

    /// The name of the folder that `path` is or lies in, however the path is spelt.
    fn folder_name(&self, path: &Path) -> Option<String>;

    /// The name by which a file is found from any working folder.
    fn absolute(&self, path: &Path) -> PathBuf {
        path.into()
    }

    /// The folders in which a search for the player's files may begin, each with a word for it.
    fn places(&self) -> Vec<(String, PathBuf)> {
        Vec::new()
    }

    /// At most so many of the names in a folder, in any order.
    fn list(&self, folder: &Path, _most: usize) -> Result<Vec<Entry>> {
        anyhow::bail!("{}: folders cannot be listed here", folder.display())
    }

    /// Whether a name is taken, by a file or by anything else.
    fn exists(&self, path: &Path) -> bool;

    fn is_file(&self, path: &Path) -> bool;

    /// When a file was last written, if the platform keeps that.
    fn date_of(&self, _path: &Path) -> Option<Date> {
        None
    }

    /// Reads a file of at most `most_bytes`.
    fn read(&self, path: &Path, most_bytes: u64) -> Result<Vec<u8>>;

    /// Writes a file all at once, so that a failure or a crash leaves either the old one or the new.
    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()>;

    /// Keeps other programs that ask for the same name waiting, until the result is dropped. A page
    /// needs no lock, as it reads and writes within one turn of its script.
    fn lock(&self, _path: &Path) -> Option<Box<dyn Any>> {
        None
    }

    /// Writes a new file, or returns false if the name is taken.
    fn create(&self, path: &Path, bytes: &[u8]) -> Result<bool>;
}
