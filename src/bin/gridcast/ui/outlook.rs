//! How the heights of a level look on the automap, which shows them as they are to the player.

use gridcast::Side;

use super::theme::{Colour, MapTheme};
use crate::relief::{Height, ONE_TILE, Relief, STEP, Spot};
use crate::tile::{Tile, beside};

/// A floor this far above or below the player has the whole of its tint.
const FULL_TINT: Height = 2 * ONE_TILE;

/// A level's heights, from those of the player's feet.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    relief: &'a Relief,
    feet: Height,
}

impl<'a> Outlook<'a> {
    /// `None` in a level with no heights.
    pub fn new(relief: &'a Relief, feet: Height) -> Option<Self> {
        (!relief.is_flat()).then_some(Self { relief, feet })
    }

    /// Whether the player is high enough to stand on top of whatever wall a tile has.
    pub fn overtops(&self, tile: Tile) -> bool {
        let (spot, column) = (self.shown(tile), self.relief.column(tile));
        let is_ground = column.ground >= column.wall_top && self.relief.has_room(spot);
        !spot.is_ground() || is_ground && column.ground <= self.feet + STEP
    }

    pub fn floor_colour(&self, theme: &MapTheme, tile: Tile) -> Colour {
        let spot = self.shown(tile);
        if self.relief.lift_at(spot).is_some() {
            return theme.lift;
        }
        let rise = self.relief.floor(spot) - self.feet;
        let tint = if rise > 0 { theme.above } else { theme.below };
        tinted(theme.floor, tint, rise.abs(), FULL_TINT)
    }

    /// Whether the floor beyond one side of a tile is too far down to climb back from.
    pub fn is_ledge(&self, tile: Tile, side: Side) -> bool {
        let [here, there] = [tile, beside(tile, side)].map(|it| self.shown(it));
        self.relief.is_drop(here, there)
    }

    /// A bridge's deck to one who is high enough to step onto it, and else the ground under it.
    fn shown(&self, tile: Tile) -> Spot {
        self.relief.spot_under(tile, self.feet)
    }
}

/// A floor's colour some `distance` up or down, where it turns wholly to `tint` at `furthest`.
pub fn tinted<const CHANNELS: usize>(
    floor: [u8; CHANNELS],
    tint: [u8; CHANNELS],
    distance: Height,
    furthest: Height,
) -> [u8; CHANNELS] {
    // The root keeps a single step plain to see beside a high tower.
    let share = (f64::from(distance.min(furthest)) / f64::from(furthest)).sqrt();
    std::array::from_fn(|channel| {
        let [from, to] = [floor[channel], tint[channel]].map(f64::from);
        (from + (to - from) * share).round() as u8
    })
}
