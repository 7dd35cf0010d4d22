//! Straight lines through a level with heights, for seeing, shooting and flying.

use super::World;
use super::doors::FULLY_OPEN;
use super::grid::Shape;
use super::maths::{Point, TILE, Tile, add, on_axis, side_toward, subtract, tile_of};
use crate::relief::{Column, ENDLESS, Height};

/// The whole of a line, as a share of it.
const WHOLE: i64 = 1 << 30;

/// A point in the air.
#[derive(Debug, Clone, Copy)]
pub struct Vantage {
    pub position: Point,
    pub height: Height,
}

impl World {
    /// Whether no ground, roof, wall or shut door lies between two points.
    pub(super) fn is_line_clear(&self, from: Vantage, to: Vantage) -> bool {
        let (offset, last) = (subtract(to.position, from.position), tile_of(to.position));
        let rise = i64::from(to.height - from.height);
        let (mut tile, mut entry) = (tile_of(from.position), from.height);
        while tile != last {
            // The share of the line at which it leaves the tile along an axis.
            let exit_along = |axis: usize| {
                let edge = (tile[axis] + i32::from(offset[axis] > 0)) * TILE;
                let share =
                    || i64::from(edge - from.position[axis]) * WHOLE / i64::from(offset[axis]);
                (tile[axis] != last[axis]).then(share).unwrap_or(i64::MAX)
            };
            let exits = [exit_along(0), exit_along(1)];
            let axis = usize::from(exits[1] < exits[0]);
            let exit = from.height + (rise * exits[axis] / WHOLE) as Height;
            let sign = offset[axis].signum();
            let next = add(tile, on_axis(axis, sign, 0));
            if !self.is_open_between(tile, entry, exit)
                || self.is_screened_at(tile, axis, sign, exit)
                || self.is_screened_at(next, axis, -sign, exit)
            {
                return false;
            }
            (tile, entry) = (next, exit);
        }
        self.is_open_between(last, entry, to.height)
    }

    /// Whether a tile is open to sight all the way from one height to another.
    fn is_open_between(&self, tile: Tile, a: Height, b: Height) -> bool {
        let (column, low, high) = (self.grid.relief.column(tile), a.min(b), a.max(b));
        let gap = column.gap(column.storey_at(low));
        gap.holds(low) && gap.holds(high) && (low >= column.wall_top || !self.is_curtained(tile))
    }

    /// Whether a wall, or a door that is more shut than open, stands on a tile's ground.
    pub(super) fn is_curtained(&self, tile: Tile) -> bool {
        match self.grid.shape(tile) {
            Shape::Empty | Shape::SeeThrough => false,
            Shape::Wall | Shape::Moving => true,
            Shape::Door(door) => self.doors[door as usize].opening < FULLY_OPEN / 2,
        }
    }

    fn is_screened_at(&self, tile: Tile, axis: usize, sign: i32, height: Height) -> bool {
        self.grid.is_screened(tile, side_toward(axis, sign))
            && height < self.grid.relief.column(tile).wall_top
    }
}

/// What a fan of lines from the eye, all on one bearing, has been cut down to. It errs toward
/// seeing: it passes through any roof that has a top.
pub struct Horizon {
    eye: Height,
    /// The least and the greatest slope that are still open, in 1/65536.
    lowest: i64,
    highest: i64,
}

impl Horizon {
    pub fn new(eye: Height) -> Self {
        Self {
            eye,
            lowest: i64::MIN,
            highest: i64::MAX,
        }
    }

    /// Whether something that rises to a height shows. Any measure of distance will do, if it is
    /// the same all along the bearing.
    pub fn shows(&self, height: Height, distance: i32) -> bool {
        self.slope_to(height, distance) >= self.lowest
    }

    /// Takes in a column as it is entered, with or without a wall on its ground. Returns whether
    /// anything is left open.
    pub fn pass(&mut self, column: Column, is_walled: bool, distance: i32) -> bool {
        let ground = if is_walled {
            column.wall_top
        } else {
            column.ground
        };
        let is_filled = ground >= column.ceiling;
        let crest = if is_filled { column.top } else { ground };
        if crest == ENDLESS {
            return false;
        }
        self.lowest = self.lowest.max(self.slope_to(crest, distance));
        if column.top == ENDLESS && column.ceiling != ENDLESS {
            self.highest = self.highest.min(self.slope_to(column.ceiling, distance));
        }
        self.lowest < self.highest
    }

    fn slope_to(&self, height: Height, distance: i32) -> i64 {
        i64::from(height - self.eye) * i64::from(TILE) / i64::from(distance.max(1))
    }
}
