//! A flood fill over both storeys.

use gridcast::Side;
use gridcast::internal::Flood;

use super::column::Spot;
use crate::tile::Tile;

/// How many steps each spot near one start is from it.
#[derive(Debug, Clone)]
pub struct Spread(Flood);

impl Spread {
    /// `is_linked` says whether it spreads from a spot, by a side, to a spot of the next cell.
    pub fn new(start: Spot, most_steps: u32, is_linked: impl Fn(Spot, Side, Spot) -> bool) -> Self {
        let mut flood = Flood::near(start.flattened(), 2 * most_steps + 1);
        while let Some(visit) = flood.visit().filter(|visit| visit.steps < most_steps) {
            let here = Spot::unflattened(visit.place);
            for side in Side::ALL {
                for next in here.beside(side) {
                    if !flood.contains(next.flattened()) && is_linked(here, side, next) {
                        flood.spread_to(next.flattened());
                    }
                }
            }
        }
        Self(flood)
    }

    pub fn steps_to(&self, spot: Spot) -> Option<u32> {
        self.0.steps_to(spot.flattened())
    }

    /// Whether `next` is fewer steps from the start than `spot` is.
    pub fn is_nearer(&self, next: Spot, spot: Spot) -> bool {
        let steps = |spot| self.steps_to(spot).unwrap_or(u32::MAX);
        steps(next) < steps(spot)
    }
}

impl Spot {
    /// Its cell in a map twice as wide, where a cell's two storeys lie side by side.
    pub fn flattened(self) -> Tile {
        [2 * self.tile[0] + self.storey as i32, self.tile[1]]
    }

    pub fn unflattened([x, y]: Tile) -> Self {
        Self::both([x >> 1, y])[x as usize & 1]
    }
}
