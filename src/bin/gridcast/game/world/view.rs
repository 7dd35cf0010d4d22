//! What looking decides: pickups are taken, and actors wake and become targets.

use serde::{Deserialize, Serialize};

use super::World;
use super::grid::Shape;
use super::maths::{
    Heading, Point, TILE, Tile, add, centre_of, cos_sin, rounded, stride, subtract, tile_of,
};
use crate::relief::STEP;

const EYE_SETBACK: i32 = 22272;
/// An actor's depth is that of its near side.
const ACTOR_THICKNESS: i32 = TILE / 4;
const FOCAL_COLUMNS: i64 = 207;
const NEAREST_DEPTH: i32 = 22528;
/// What is in view and within a tile's depth lies at most this many tiles from the eye.
const GRASP_TILES: i32 = 3;

/// Where an actor was in the latest view. Aiming goes by this, not by where it is now.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Sighting {
    pub is_visible: bool,
    pub depth: i32,
    /// Columns to the right of the middle.
    pub column: i32,
}

impl Sighting {
    pub const NEVER: Self = Self {
        is_visible: false,
        depth: 0,
        column: -151,
    };

    /// How far ahead of the player the actor's middle was.
    pub fn ahead(self) -> i32 {
        self.depth + ACTOR_THICKNESS - EYE_SETBACK
    }
}

impl World {
    pub(super) fn look_around(&mut self) {
        let eye = subtract(
            self.player.position,
            stride(self.player.angle, EYE_SETBACK, rounded),
        );
        let [cos, sin] = cos_sin(self.player.angle);
        let ahead_and_aside = |point: Point| {
            let [x, y] = subtract(point, eye);
            (
                rounded(x, cos) - rounded(y, sin),
                rounded(x, sin) + rounded(y, cos),
            )
        };
        self.find_visible_tiles(eye);

        let lying = &self.lookups.items;
        let mut within_grasp = lying.around(tile_of(eye), [GRASP_TILES; 2]);
        // The player's own tile counts as in view, even while the eye backs away from it.
        within_grasp.extend(lying.at(self.player.tile));
        within_grasp.sort_unstable();
        within_grasp.dedup();
        for index in within_grasp {
            let Some(item) = self.items[index].filter(|item| self.visible.contains(item.tile))
            else {
                continue;
            };
            let (ahead, aside) = ahead_and_aside(centre_of(item.tile));
            let rise = self.grid.relief.floor(item.spot()) - self.player.altitude.feet;
            let is_near = ahead - TILE / 8 < TILE && aside.abs() < TILE / 2 && rise.abs() <= STEP;
            if is_near && item.alcove.is_none() && self.take(item) {
                self.remove_item(index);
            }
        }

        for index in 0..self.actors.len() {
            let is_in_view = self.is_in_view(self.actors[index].goal);
            let actor = &mut self.actors[index];
            if !is_in_view {
                actor.sighting.is_visible = false;
                continue;
            }
            let (ahead, aside) = ahead_and_aside(actor.position);
            let mut depth = ahead - ACTOR_THICKNESS;
            // Only with heights can the player come so near, by dropping onto it.
            if ahead > 0 && !self.grid.relief.is_flat() {
                depth = depth.max(NEAREST_DEPTH);
            }
            actor.is_activated = true;
            actor.sighting.depth = depth;
            if depth >= NEAREST_DEPTH {
                actor.sighting.column =
                    (i64::from(aside) * FOCAL_COLUMNS / i64::from(depth)) as i32;
                actor.sighting.is_visible = true;
            }
        }
    }

    fn is_in_view(&self, tile: Tile) -> bool {
        let mut around = Heading::ALL.iter().map(|heading| add(tile, heading.step()));
        self.visible.contains(tile)
            || around
                .any(|tile| self.visible.contains(tile) && self.grid.shape(tile) == Shape::Empty)
    }
}
