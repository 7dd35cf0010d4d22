use serde::{Deserialize, Serialize};

pub const FULL_HEALTH: u32 = 100;
pub const FULL_AMMO: u32 = 99;
const MOST_LIVES: u32 = 9;
const POINTS_PER_LIFE: u32 = 40_000;

/// What the player carries from level to level. Weapons are numbered from 0, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub health: u32,
    pub ammo: u32,
    /// The weapon in hand.
    pub weapon: u8,
    /// The weapon to take up again when there is ammunition.
    pub chosen_weapon: u8,
    /// The player owns every weapon up to this one.
    pub best_weapon: u8,
    pub keys: u8,
    pub score: u32,
    pub lives: u32,
    pub next_life_at: u32,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            health: FULL_HEALTH,
            ammo: 8,
            weapon: 1,
            chosen_weapon: 1,
            best_weapon: 1,
            keys: 0,
            score: 0,
            lives: 3,
            next_life_at: POINTS_PER_LIFE,
        }
    }
}

impl Kit {
    /// The kit after a death, or `None` if there was no life to lose.
    pub fn after_death(self, score: u32) -> Option<Self> {
        Some(Self {
            score,
            lives: self.lives.checked_sub(1)?,
            next_life_at: self.next_life_at,
            ..Self::default()
        })
    }

    pub fn add_lives(&mut self, lives: u32) {
        self.lives = MOST_LIVES.min(self.lives.saturating_add(lives));
    }

    /// Returns whether the points earned a life.
    pub fn add_points(&mut self, points: u32) -> bool {
        self.score = self.score.saturating_add(points);
        let lives = self
            .score
            .checked_sub(self.next_life_at)
            .map_or(0, |spare| spare / POINTS_PER_LIFE + 1);
        self.next_life_at = self.next_life_at.saturating_add(lives * POINTS_PER_LIFE);
        self.add_lives(lives);
        lives > 0
    }
}
