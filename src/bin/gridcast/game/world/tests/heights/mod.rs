//! The rules of levels with heights, each on a small map.

mod enemies;
mod fighting;
mod lifts;
mod walking;
mod wings;

use super::*;
use crate::game::testing::{FIRE, FORWARD, OPERATE, lofty_map};
use crate::game::{DEGREE, Gaze, WALK};
use crate::relief;

const STROLL: Command = Command {
    forward: WALK,
    ..IDLE
};

/// See [`lofty_map`].
fn lofty(rows: &str, places: &[&str]) -> World {
    world_in(&lofty_map(rows, places), "emberkeep", Mode::Live)
}

impl World {
    fn feet(&self) -> f64 {
        relief::in_tiles(self.player.altitude.feet)
    }

    fn feet_of(&self, actor: usize) -> f64 {
        relief::in_tiles(self.actors[actor].altitude.feet)
    }

    /// The player's column, and the height of their feet.
    fn stand(&self) -> (i32, f64) {
        (self.player.tile[0], self.feet())
    }

    fn lift(&self) -> f64 {
        relief::in_tiles(self.grid.relief.lifts[0].height)
    }

    fn walk_to(&mut self, x: f64) {
        let x = from_tiles([x, 0.0])[0];
        self.player.angle = if x > self.player.position[0] {
            0
        } else {
            180 * DEGREE
        };
        let is_there = |world: &Self| (world.player.position[0] - x).abs() < TILE / 20;
        for _ in 0..400 {
            if is_there(self) {
                return;
            }
            self.tick(STROLL);
        }
        panic!("stuck at {:?}", self.stand());
    }
}
