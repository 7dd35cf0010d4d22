//! Where each version keeps a sprite. gridcast numbers them all as version 1.4 does.

use super::Edition;

/// How many sprites each version has room for. Version 1.2 has as many as 1.4.
pub const WOLF_1_0_SLOTS: usize = 388;
pub const WOLF_1_1_SLOTS: usize = 434;
pub const WOLF_SLOTS: usize = 436;
pub const SPEAR_SLOTS: usize = 421;

/// Five frames of each of the four weapons end the sprites of every version.
const WEAPON_SPRITES: usize = 20;
/// In Wolfenstein 3D, the hero's run and jump come just before them.
const HERO_SPRITES: usize = 8;
const DEATH_CAM_CAPTION: usize = 1;

pub struct SpriteOrder {
    /// The first number of those that end the list.
    tail: usize,
    /// How many fewer sprites than version 1.4 there are before it.
    lacking: usize,
    lacks_death_cam: bool,
}

impl SpriteOrder {
    /// `has_early_graphics` is whether VGAGRAPH is that of version 1.0.
    pub fn of(edition: Edition, slots: usize, has_early_graphics: bool) -> Self {
        let (numbered, tail_length) = match edition.is_spear() {
            true => (SPEAR_SLOTS, WEAPON_SPRITES),
            false => (WOLF_SLOTS, HERO_SPRITES + WEAPON_SPRITES),
        };
        let lacking = numbered.saturating_sub(slots);
        Self {
            tail: numbered - tail_length,
            lacking,
            lacks_death_cam: !edition.is_spear()
                && (slots == WOLF_1_0_SLOTS || has_early_graphics && lacking > 0),
        }
    }

    pub fn slot(&self, number: usize) -> Option<usize> {
        let slot = match number {
            _ if number >= self.tail => return number.checked_sub(self.lacking),
            DEATH_CAM_CAPTION if self.lacks_death_cam => return None,
            DEATH_CAM_CAPTION.. if self.lacks_death_cam => number - 1,
            _ => number,
        };
        // What is lacking is the last of the bosses.
        (slot + self.lacking < self.tail).then_some(slot)
    }
}
