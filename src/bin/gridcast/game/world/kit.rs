use serde::{Deserialize, Serialize};

use crate::game::hash::is_default;
use crate::game::pack::{BASIC_WEAPONS, MOST_WEAPONS, Pack};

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
    /// The player owns every basic weapon up to this one.
    pub best_weapon: u8,
    /// A bit for each further weapon that the player owns, from the first slot past the basic ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub further_weapons: u8,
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
            further_weapons: 0,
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

    pub fn owns(&self, slot: u8) -> bool {
        match slot {
            ..BASIC_WEAPONS => slot <= self.best_weapon,
            BASIC_WEAPONS..MOST_WEAPONS => self.further_weapons >> (slot - BASIC_WEAPONS) & 1 != 0,
            _ => false,
        }
    }

    /// Takes a weapon in hand, if it is a new one.
    pub fn gain_weapon(&mut self, slot: u8) {
        if self.owns(slot) {
            return;
        }
        match slot.checked_sub(BASIC_WEAPONS) {
            Some(bit) => self.further_weapons |= 1 << bit,
            None => self.best_weapon = slot,
        }
        (self.weapon, self.chosen_weapon) = (slot, slot);
    }

    /// Puts away a weapon that a level's pack lacks. It is there again under a pack that has it.
    pub fn fitted_to(mut self, pack: &Pack) -> Self {
        for slot in [&mut self.weapon, &mut self.chosen_weapon] {
            if pack.weapon_in(*slot).is_none() {
                *slot = self.best_weapon;
            }
        }
        self
    }

    /// Whether a pack has the weapons that a stored kit names.
    pub fn suits(&self, pack: &Pack) -> bool {
        self.best_weapon < BASIC_WEAPONS && self.fitted_to(pack) == *self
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
