//! The versions of maps and of campaign files.

use crate::error::{Result, refuse};

/// Ends a note on a word that a map's version lacks.
pub const NEEDS_HEIGHTS: &str = "; heights need version = 2";
pub const NEEDS_WIRES: &str = "; wires need version = 2";

/// A version of the map format. A map means what it did in its own version, so the words of a later
/// one are free for its maker's own use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Version {
    #[default]
    Flat = 1,
    Heights = 2,
}

impl Version {
    pub fn parse(text: &str) -> Result<Self> {
        match text.parse::<f64>() {
            Ok(1.0) => Ok(Self::Flat),
            Ok(2.0) => Ok(Self::Heights),
            Ok(2.0..) => {
                refuse!("version {text} is newer than this gridcast, which reads versions 1 and 2")
            }
            _ => refuse!("the version is {text:?}, but must be 1 or 2"),
        }
    }

    pub fn has_heights(self) -> bool {
        self != Self::Flat
    }

    pub fn has_wires(self) -> bool {
        self != Self::Flat
    }
}

/// Refuses a campaign file that was written for a later gridcast.
pub fn check_campaign_version(version: &str) -> Result<()> {
    match version.parse::<f64>() {
        Ok(1.0) => Ok(()),
        Ok(2.0..) => {
            refuse!("version {version} is newer than this gridcast, which reads version 1")
        }
        _ => refuse!("the version is {version:?}, but must be 1"),
    }
}
