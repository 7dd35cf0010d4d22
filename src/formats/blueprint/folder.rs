//! Turns the names that a map writes into paths.

use std::path::{Path, PathBuf};

use crate::Files;
use crate::error::Result;

/// The folder of a map, a tileset or a campaign file, which the names in it start from.
#[derive(Debug, Clone)]
pub struct Folder {
    pub files: Files,
    path: PathBuf,
}

impl Folder {
    /// The folder that holds `file`.
    pub fn around(files: &Files, file: &Path) -> Self {
        Self {
            files: files.clone(),
            path: file.parent().unwrap_or(file).into(),
        }
    }

    /// See [`Files::locate`].
    pub fn path(&self, name: &str) -> PathBuf {
        self.files.locate(&self.path, name)
    }

    /// A path as a property, which means the same wherever it is read.
    pub fn absolute(&self, name: &str) -> Result<String> {
        self.files.absolute(&self.path(name))
    }
}
