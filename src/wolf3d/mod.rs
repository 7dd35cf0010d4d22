//! The data files of Wolfenstein 3D and Spear of Destiny.

use std::path::Path;

use crate::Level;
use crate::error::{Result, refuse};

/// One edition's files.
#[derive(Debug, Clone)]
pub struct Data {}

impl Data {
    /// Whether a path is a folder of such files, or one of them.
    pub(crate) fn is_at(_path: &Path) -> bool {
        false
    }

    /// Reads a folder, or the edition that one of its files belongs to.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        refuse!("{}: no loader yet", path.as_ref().display())
    }

    pub(crate) fn level_count(&self) -> u32 {
        1
    }

    pub(crate) fn level(&self, number: u32, skill: u32) -> Result<Level> {
        refuse!("no loader yet for level {number} at skill {skill}")
    }
}
