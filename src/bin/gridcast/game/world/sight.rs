//! The one line test that serves seeing and shooting, for both sides, in a level with no heights.

use std::ops::Range;

use super::grid::Shape;
use super::maths::{Point, Tile, add, on_axis, side_toward};
use super::{Actor, World};
use crate::relief::{EYE, TALL};

/// The far edge of the original's 64-tile map, in 1/256 of a tile.
const ORIGINAL_EDGE: i32 = 64 * 256 - 1;
/// So few crossings are quicker to visit than to look up.
const SHORT_STRETCH: i32 = 4;

/// Where a line enters each column (axis 0) or each row (axis 1), counted from 0.
struct Sweep {
    axis: usize,
    sign: i32,
    /// The column or row that the line starts in.
    first: i32,
    /// The other coordinate at crossing 0, and its change at each next one, in 1/256 of a tile.
    start: i32,
    slope: i32,
}

impl Sweep {
    fn across(&self, crossing: i32) -> i32 {
        self.start + self.slope * crossing
    }

    fn tile_entered(&self, crossing: i32) -> Tile {
        let along = self.first + self.sign * (crossing + 1);
        on_axis(self.axis, along, self.across(crossing) >> 8)
    }

    fn tile_left(&self, crossing: i32) -> Tile {
        add(
            self.tile_entered(crossing),
            on_axis(self.axis, -self.sign, 0),
        )
    }
}

impl World {
    /// Whether an actor and the player can see each other. With heights, it is enough that the
    /// actor's head shows over a parapet.
    pub(super) fn has_line_to(&self, actor: &Actor) -> bool {
        if self.grid.relief.is_flat() {
            return self.has_clear_line(actor.position);
        }
        ([EYE, TALL].iter()).any(|height| self.can_see(actor, actor.altitude.feet + height))
    }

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
        let sweep = Sweep {
            axis,
            sign,
            first,
            start: from[1 - axis] + ((slope * lead_in) >> 8),
            slope,
        };
        self.stretch_passes(&sweep, 0..(last - first).abs())
    }

    /// Halves a stretch until its parts lie in open ground or are short. The player's end comes
    /// first, as a wall there hides the player from everyone.
    fn stretch_passes(&self, sweep: &Sweep, crossings: Range<i32>) -> bool {
        let Range { start, end } = crossings;
        if end - start <= SHORT_STRETCH {
            return crossings.rev().all(|it| self.crossing_passes(sweep, it));
        }
        let middle = start.midpoint(end);
        let obstacles = &self.lookups.obstacles;
        obstacles.are_none_between(sweep.tile_left(start), sweep.tile_entered(end - 1))
            || self.stretch_passes(sweep, middle..end) && self.stretch_passes(sweep, start..middle)
    }

    fn crossing_passes(&self, sweep: &Sweep, crossing: i32) -> bool {
        let &Sweep {
            axis, sign, slope, ..
        } = sweep;
        let (left, entered) = (sweep.tile_left(crossing), sweep.tile_entered(crossing));
        let is_screened = self.grid.is_screened(entered, side_toward(axis, -sign))
            || self.grid.is_screened(left, side_toward(axis, sign));
        !is_screened
            && match self.grid.shape(entered) {
                Shape::Empty | Shape::SeeThrough => true,
                Shape::Wall | Shape::Moving => false,
                // The original compares a map coordinate with the opening. The cap keeps an open
                // door clear on larger maps.
                Shape::Door(door) => {
                    let across = sweep.across(crossing).min(ORIGINAL_EDGE);
                    (0..=self.doors[door as usize].opening).contains(&(across + slope - slope / 2))
                }
            }
    }
}
