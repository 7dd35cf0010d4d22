//! The counts that an ending and the map show.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::World;
use crate::crawl::monster::Deed;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Each is how many were, and how many there are.
    pub slain: [u32; 2],
    pub secrets: [u32; 2],
    pub seconds: u32,
}

impl World {
    pub fn tally(&self) -> Tally {
        let dead = self.monsters.iter().filter(|it| it.deed == Deed::Dead);
        let until = self.ending.map_or(self.now, |ending| ending.fade.start);
        Tally {
            slain: [dead.count(), self.monsters.len()].map(|it| it as u32),
            secrets: self.maze.secrets().map(|it| it as u32),
            seconds: (until / 1000) as u32,
        }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let both = |a: [u32; 2], b: [u32; 2]| [0, 1].map(|it| a[it].saturating_add(b[it]));
        tallies.fold(Self::default(), |sum, tally| Self {
            slain: both(sum.slain, tally.slain),
            secrets: both(sum.secrets, tally.secrets),
            seconds: sum.seconds.saturating_add(tally.seconds),
        })
    }
}

impl Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([slain, foes], [found, secrets]) = (self.slain, self.secrets);
        write!(
            formatter,
            "Slain {slain}/{foes}   Secrets {found}/{secrets}"
        )
    }
}
