//! The one line test that serves seeing and shooting, for both sides.

use super::World;
use super::grid::Shape;
use super::maths::{Point, add, on_axis, side_toward};

/// The far edge of the original's 64-tile map, in 1/256 of a tile.
const ORIGINAL_EDGE: i32 = 64 * 256 - 1;

impl World {
    /// Whether nothing but actors and decorations lies between a point and the player.
    pub(super) fn has_clear_line(&self, from: Point) -> bool {
        let [from, to] = [from, self.player.position].map(|point| point.map(|part| part >> 8));
        self.sweep_passes(0, from, to) && self.sweep_passes(1, from, to)
    }

    /// Visits each column, or each row, that the line enters. Its ends are in 1/256 of a tile.
    fn sweep_passes(&self, axis: usize, from: [i32; 2], to: [i32; 2]) -> bool {
        let (first, last) = (from[axis] >> 8, to[axis] >> 8);
        if first == last {
            return true;
        }
        let sign = (last - first).signum();
        let slope = (256 * (to[1 - axis] - from[1 - axis]) / (to[axis] - from[axis]).abs())
            .clamp(-0x7FFF, 0x7FFF);
        let lead_in = if sign > 0 {
            256 - (from[axis] & 255)
        } else {
            from[axis] & 255
        };
        let start = from[1 - axis] + ((slope * lead_in) >> 8);
        (0..(last - first).abs()).all(|count| {
            let across = start + slope * count;
            let tile = on_axis(axis, first + sign * (count + 1), across >> 8);
            let is_screened = self.grid.is_screened(tile, side_toward(axis, -sign))
                || self
                    .grid
                    .is_screened(add(tile, on_axis(axis, -sign, 0)), side_toward(axis, sign));
            !is_screened
                && match self.grid.shape(tile) {
                    Shape::Empty | Shape::SeeThrough => true,
                    Shape::Wall | Shape::Moving => false,
                    // The original compares a map coordinate with the opening. The cap keeps an
                    // open door clear on larger maps.
                    Shape::Door(door) => {
                        let opening = self.doors[door as usize].opening;
                        (0..=opening).contains(&(across.min(ORIGINAL_EDGE) + slope - slope / 2))
                    }
                }
        })
    }
}
