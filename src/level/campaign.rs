use std::path::Path;

use super::Level;
use crate::error::{Result, refuse};

/// Levels in the order that they are played: a single map file, a campaign file, a folder of
/// Wolfenstein 3D data, or the built-in ones.
#[derive(Debug, Clone)]
pub struct Campaign {}

impl Campaign {
    /// The levels that come with the library.
    pub fn built_in() -> Self {
        Self {}
    }

    /// Opens a file or folder. Its levels are read when they are asked for.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        refuse!("{}: no loader yet", path.as_ref().display())
    }

    /// How many levels there are. At least 1.
    pub fn level_count(&self) -> u32 {
        1
    }

    /// Reads a level afresh. `number` counts from 1, and `skill` runs from 1 to 4.
    pub fn level(&self, number: u32, skill: u32) -> Result<Level> {
        refuse!("no loader yet for level {number} at skill {skill}")
    }

    /// The data behind the levels, if they are Wolfenstein 3D's.
    pub fn wolf3d(&self) -> Option<&crate::wolf3d::Data> {
        None
    }
}
