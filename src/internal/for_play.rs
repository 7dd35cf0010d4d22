//! What the program's two views need to know of a level, and of an overlay.

use crate::formats::{USUAL_FOG, catalogue, values};
use crate::{Level, Overlay, Sheet, Side, Thing, limits};

/// How a map sizes and lifts a thing, whether or not it gives it a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placing {
    /// Its height, in tiles.
    pub scale: f64,
    /// How far it is off the floor, in tiles.
    pub elevation: f64,
}

impl Default for Placing {
    fn default() -> Self {
        Self {
            scale: 1.0,
            elevation: 0.0,
        }
    }
}

/// A thing's `scale` and `elevation`.
pub fn placing_of(thing: &Thing) -> Placing {
    thing.placing
}

/// Whether a level has fog, and other than that of a map which says nothing of it.
pub fn has_own_fog(level: &Level) -> bool {
    level.fog.is_some_and(|fog| fog != USUAL_FOG)
}

/// The cells whose floors do harm, each with the health that it takes in a second.
pub fn harmful_floors(level: &Level) -> impl Iterator<Item = ([i32; 2], u32)> {
    (level.damage.iter()).map(|(&cell, &health)| (cell, health.into()))
}

/// Whether a property, as a map's maker wrote it, says yes.
pub fn is_true(text: &str) -> bool {
    values::flag(text) == Ok(true)
}

/// The side that a property names, as a map's maker wrote it.
pub fn side_named(text: &str) -> Option<Side> {
    values::side(text).ok()
}

/// A picture pressed down by `percent` of its height, in a frame of the same size.
pub fn squashed(picture: Sheet, percent: u8) -> Sheet {
    picture.squashed(percent)
}

/// Whether the built-in art has a sheet of poses for a kind of enemy.
pub fn is_built_in_enemy(kind: &str) -> bool {
    catalogue::find(kind).is_some_and(|entry| entry.class == "enemy")
}

/// Drops an overlay's last items, if it has more than can be drawn.
pub fn cut_to_limit(overlay: &mut Overlay) {
    overlay.items.truncate(limits::OVERLAY_ITEMS);
}
