use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::Key;

/// The order of the levels and their bonuses, for data that does not say so itself.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Floors {
    per_episode: Option<NonZeroU32>,
    /// Seconds for each level in turn, or 0 for none.
    par: Vec<u32>,
    secret: Vec<SecretLevel>,
    /// Levels that give a fixed bonus and stay out of the final tally.
    flat_bonus: Vec<u32>,
    pub finale: Option<Finale>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SecretLevel {
    level: u32,
    /// The first and last levels whose secret exits lead to it.
    from: [u32; 2],
    back_to: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finale {
    pub level: u32,
    shown_as: u32,
    /// Given to a player who starts it again after a death.
    pub key: Key,
}

impl Floors {
    /// The number that the status bar shows.
    pub fn shown(&self, level: u32) -> u32 {
        let in_episode = self
            .per_episode
            .map_or(level, |length| (level - 1) % length + 1);
        self.finale
            .filter(|finale| finale.level == level)
            .map_or(in_episode, |finale| finale.shown_as)
    }

    pub fn par(&self, level: u32) -> Option<u32> {
        self.par
            .get(level as usize - 1)
            .copied()
            .filter(|&seconds| seconds > 0)
    }

    pub fn is_secret(&self, level: u32) -> bool {
        self.secret.iter().any(|secret| secret.level == level)
    }

    pub fn has_flat_bonus(&self, level: u32) -> bool {
        self.flat_bonus.contains(&level)
    }

    pub fn after(&self, level: u32, by_secret_exit: bool) -> u32 {
        let back = self
            .secret
            .iter()
            .find(|secret| secret.level == level)
            .map(|secret| secret.back_to);
        let onward = self
            .secret
            .iter()
            .find(|secret| by_secret_exit && (secret.from[0]..=secret.from[1]).contains(&level));
        back.or(onward.map(|secret| secret.level))
            .unwrap_or(level + 1)
    }
}
