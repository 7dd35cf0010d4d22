use serde::{Deserialize, Serialize};

use super::world::{Count, TICS_PER_SECOND, World};

const LONGEST_SECONDS: u32 = 99 * 60;
const POINTS_PER_SECOND_SAVED: u32 = 500;
const POINTS_FOR_FINDING_ALL: u32 = 10_000;
const FLAT_BONUS: u32 = 15_000;

/// How a level went, or a whole game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub floor: u32,
    pub seconds: u32,
    pub par: Option<u32>,
    /// Percentages.
    pub kills: u32,
    pub secrets: u32,
    pub treasures: u32,
    pub bonus: u32,
}

impl Tally {
    pub(super) fn of(world: &World, level: u32, par: Option<u32>) -> Self {
        let percent = |count: Count| {
            count
                .found
                .saturating_mul(100)
                .checked_div(count.total)
                .unwrap_or(0)
        };
        let shares @ [kills, secrets, treasures] =
            [world.kills, world.secrets, world.treasures].map(percent);
        let seconds = LONGEST_SECONDS.min(world.clock / TICS_PER_SECOND);
        let saved = par.map_or(0, |par| par.min(LONGEST_SECONDS).saturating_sub(seconds));
        let complete = shares.iter().filter(|&&share| share >= 100).count() as u32;
        let earned = saved * POINTS_PER_SECOND_SAVED + complete * POINTS_FOR_FINDING_ALL;
        let bonus = if world.pack.floors.has_flat_bonus(level) {
            FLAT_BONUS
        } else {
            earned
        };
        Self {
            floor: world.pack.floors.shown(level),
            seconds,
            par,
            kills,
            secrets,
            treasures,
            bonus,
        }
    }

    /// The sum of the levels' times and the means of their percentages, or this one's if there are none.
    pub(super) fn summing_up(self, levels: &[Self]) -> Self {
        let levels = if levels.is_empty() { &[self] } else { levels };
        let sum = |part: fn(&Self) -> u32| levels.iter().map(part).fold(0, u32::saturating_add);
        let mean = |part| sum(part) / levels.len() as u32;
        Self {
            floor: self.floor,
            seconds: sum(|level| level.seconds),
            par: None,
            kills: mean(|level| level.kills),
            secrets: mean(|level| level.secrets),
            treasures: mean(|level| level.treasures),
            bonus: 0,
        }
    }
}
