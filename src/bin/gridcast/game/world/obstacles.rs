//! Tells at once whether a rectangle of any size is open ground, so that a long line of sight
//! need not be walked.

use super::grid::{Feature, Grid};
use super::maths::{Tile, add, on_axis};
use super::pushwall::TILES_MOVED;
use crate::plane::Plane;

/// A summed-area table of the tiles that may stop sight at any time in a level.
#[derive(Debug, Default)]
pub struct Obstacles {
    /// For each tile, how many lie from the map's first corner to that tile.
    sums: Plane<u32>,
}

impl Obstacles {
    /// `grid` is as the level begins, with every pushwall still to be pushed.
    pub fn of(grid: &Grid) -> Self {
        let size @ [width, height] = grid.shapes.size();
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let mut sums = Plane::new(size, |tile| u32::from(grid.may_stop_sight(tile)));
        for home in (tiles.clone()).filter(|&tile| grid.feature(tile) == Feature::Pushwall) {
            for steps in -TILES_MOVED..=TILES_MOVED {
                (0..2).for_each(|axis| sums.set(add(home, on_axis(axis, steps, 0)), 1));
            }
        }
        let mut table = Self { sums };
        for [x, y] in tiles {
            let before = table.sum(x - 1, y) + table.sum(x, y - 1) - table.sum(x - 1, y - 1);
            table.sums.set([x, y], before + table.sum(x, y));
        }
        table
    }

    /// Whether there are none from one corner to the opposite one. Off the map is all obstacle.
    pub fn are_none_between(&self, a: Tile, b: Tile) -> bool {
        let [left, top] = [0, 1].map(|axis| a[axis].min(b[axis]) - 1);
        let [right, bottom] = [0, 1].map(|axis| a[axis].max(b[axis]));
        self.sums.get(a).and(self.sums.get(b)).is_some()
            && self.sum(right, bottom) + self.sum(left, top)
                == self.sum(left, bottom) + self.sum(right, top)
    }

    fn sum(&self, x: i32, y: i32) -> u32 {
        self.sums.get([x, y]).unwrap_or(0)
    }
}
