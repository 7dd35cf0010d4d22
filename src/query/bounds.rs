//! Upright boxes, which is what bodies and all that stops them are.

use super::UP;
use crate::each::Each;
use crate::fixed::cell_of;
use crate::scene::Place;

/// A box along the axes x, y and height, Q.20. A thin wall's has no thickness.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub low: [i32; 3],
    pub high: [i32; 3],
}

impl Bounds {
    /// Its middle on the map.
    pub fn centre(&self) -> [i32; 2] {
        [0, 1].each(|axis| self.low[axis].midpoint(self.high[axis]))
    }

    /// Boxes that only touch do not overlap.
    #[inline]
    pub fn overlaps_on(&self, axis: usize, other: &Self) -> bool {
        self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis]
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..=UP).all(|axis| self.overlaps_on(axis, other))
    }

    pub fn holds(&self, point: [i32; 3]) -> bool {
        (0..=UP).all(|axis| (self.low[axis]..=self.high[axis]).contains(&point[axis]))
    }

    /// How far it can go up or down an axis until it touches another box. It is negative if its
    /// leading face has passed the other's near one.
    #[inline]
    pub fn gap_to(&self, other: &Self, axis: usize, sign: i32) -> i32 {
        if sign > 0 {
            other.low[axis] - self.high[axis]
        } else {
            self.low[axis] - other.high[axis]
        }
    }

    pub fn shift(&mut self, axis: usize, distance: i32) {
        self.low[axis] += distance;
        self.high[axis] += distance;
    }

    /// The first and the last of the cells that come within a margin of it.
    pub fn cells_within(&self, margin: i32) -> [Place; 2] {
        [
            cell_of([0, 1].each(|axis| self.low[axis] - margin)),
            cell_of([0, 1].each(|axis| self.high[axis] + margin)),
        ]
    }
}

/// The cells of a rectangle, from its first to its last, by rows.
pub fn cells_in([[west, north], [east, south]]: [Place; 2]) -> impl Iterator<Item = Place> {
    (north..=south).flat_map(move |y| (west..=east).map(move |x| [x, y]))
}
