use serde::{Deserialize, Serialize};

use super::world::World;

/// Which level of which data a save or a recording belongs to.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Identity {
    pub campaign: String,
    pub level: u32,
    pub level_name: String,
    #[serde(flatten)]
    pub(super) fingerprint: Fingerprint,
}

/// A hash of a level and its pack. Its kind also says how a recording's end is hashed.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Fingerprint {
    /// In files of version 1.
    #[serde(rename = "fingerprint")]
    Strict(u64),
    #[serde(rename = "play_fingerprint")]
    Play(u64),
}

impl Fingerprint {
    /// Whether it is that of the level in which a new world stands.
    pub fn fits(self, world: &World) -> bool {
        match self {
            Self::Strict(hash) => hash == world.strict_fingerprint(),
            Self::Play(hash) => hash == world.play_fingerprint(),
        }
    }
}
