//! How noise and enemies find their way about a level with heights.

use std::cell::OnceCell;

use super::World;
use super::grid::Mark;
use crate::relief::{Gap, Spot, Spread};

const NOISE_STEPS: u32 = 16;
const TRAIL_STEPS: u32 = 32;

/// Each is found when an actor first asks for it in a tick, and is forgotten with the tick.
#[derive(Debug, Clone, Default)]
pub struct Trails {
    noise: OnceCell<Spread>,
    ways_to_player: OnceCell<Spread>,
}

impl World {
    /// Whether noise carries from the player to a spot: over walls and through bars, but not
    /// through roofs or shut doors. With no heights, rooms decide that instead.
    pub(super) fn is_in_hearing(&self, spot: Spot) -> bool {
        let spread = || {
            Spread::new(self.player_spot(), NOISE_STEPS, |from, side, to| {
                let mut shared = self.air_in(from).shared_with(self.air_in(to));
                for (spot, side) in [(from, side), (to, side.opposite())] {
                    if self.grid.is_screened(spot.tile, side) {
                        shared = shared.above(self.grid.relief.column(spot.tile).wall_top);
                    }
                }
                shared.size() > 0
            })
        };
        self.grid.relief.is_flat()
            || self
                .trails
                .noise
                .get_or_init(spread)
                .steps_to(spot)
                .is_some()
    }

    fn air_in(&self, spot: Spot) -> Gap {
        let column = self.grid.relief.column(spot.tile);
        if self.is_curtained(spot.tile) {
            column.gap(spot.storey).above(column.wall_top)
        } else {
            column.gap(spot.storey)
        }
    }

    /// How far an enemy has to walk to the player, by stairs, doors, lifts and short drops.
    pub(super) fn ways_to_player(&self) -> &Spread {
        self.trails.ways_to_player.get_or_init(|| {
            Spread::new(self.player_spot(), TRAIL_STEPS, |to, side, from| {
                self.grid.relief.leads_safely(from, to)
                    && self.grid.mark_on(from) != Mark::Solid
                    && !self.is_wired_shut(from)
                    && !self.grid.is_fenced_on(from, side.opposite().step())
            })
        })
    }
}
