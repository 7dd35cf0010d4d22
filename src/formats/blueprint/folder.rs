//! Turns the names that a map writes into paths.

use std::path::{Path, PathBuf};

use crate::Files;
use crate::error::Result;
use crate::files::Kind;

/// The packs that a map or a campaign may choose by name.
const BUILT_IN_PACKS: [&str; 2] = ["emberkeep", "stormgate"];

/// The built-in pack of this name, as a property spells it.
pub fn built_in_pack(name: &str) -> Option<String> {
    let mut known = BUILT_IN_PACKS.into_iter();
    known
        .find(|it| it.eq_ignore_ascii_case(name))
        .map(String::from)
}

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

    /// The property `pack`. A file wins over a built-in pack of the same name, but a folder does not.
    pub fn pack(&self, name: &str) -> Result<String> {
        let is_file = || matches!(self.files.kind(&self.path(name)), Ok(Kind::File { .. }));
        (built_in_pack(name).filter(|_| !is_file())).map_or_else(|| self.absolute(name), Ok)
    }
}
