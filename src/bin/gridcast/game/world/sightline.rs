//! Straight lines through a level with heights, for seeing, shooting and flying.

use std::sync::Arc;

use anyhow::Result;
use gridcast::Level;
use gridcast::internal::MAX_HEIGHT;

use super::World;
use super::doors::FULLY_OPEN;
use super::grid::Shape;
use super::maths::{self, Point, TILE, Tile};
use crate::game::scenery::Scenery;
use crate::relief::{Column, ENDLESS, Height, in_tiles};

/// A point in the air.
#[derive(Debug, Clone, Copy)]
pub struct Vantage {
    pub position: Point,
    pub height: Height,
}

/// A copy of a level with heights, as it is at the latest tick. The level that is drawn will not
/// do, as it moves with the frames.
#[derive(Debug, Clone)]
pub struct Setting {
    level: Level,
    scenery: Scenery,
}

impl Setting {
    /// A flat level needs none, as the original's rules hold there.
    pub fn of(level: &Level) -> Option<Arc<Self>> {
        level.has_heights().then(|| {
            Arc::new(Self {
                level: level.clone(),
                scenery: Scenery::default(),
            })
        })
    }

    fn follow(&mut self, world: &World) -> Result<()> {
        self.scenery.update_walls(&mut self.level, world, 1.0)?;
        let scene = self.level.scene_mut();
        // A door that is more shut than open hides all of its cell, as ground up to its top would.
        for index in self.scenery.stirred_doors(world) {
            let tile @ [x, y] = world.doors[index].tile;
            let column = world.grid.relief.column(tile);
            let height = if world.is_curtained(tile) {
                column.wall_top
            } else {
                column.ground
            };
            scene.set_door(x, y, 1.0)?;
            scene.set_lift(x, y, in_tiles(height).min(MAX_HEIGHT))?;
        }
        Ok(())
    }
}

impl World {
    /// Moves the setting's doors, pushwalls and lifts to where they are now.
    pub(super) fn update_setting(&mut self) {
        if let Some(mut setting) = self.setting.take() {
            // Only a damaged save can fail here, and its first frame reports that.
            _ = Arc::make_mut(&mut setting).follow(self);
            self.setting = Some(setting);
        }
    }

    /// Whether each of two points can be seen from the other.
    pub(super) fn is_line_clear(&self, from: Vantage, to: Vantage) -> bool {
        let [from, to] = [from, to].map(|Vantage { position, height }| {
            let [x, y] = maths::in_tiles(position);
            [x, y, in_tiles(height)]
        });
        self.setting.as_ref().is_some_and(|setting| {
            let sees = |from, to| setting.level.scene().line_of_sight(from, to) == Ok(true);
            sees(from, to) && sees(to, from)
        })
    }

    /// Whether a wall, or a door that is more shut than open, stands on a tile's ground.
    pub(super) fn is_curtained(&self, tile: Tile) -> bool {
        match self.grid.shape(tile) {
            Shape::Empty | Shape::SeeThrough => false,
            Shape::Wall | Shape::Moving => true,
            Shape::Door(door) => self.doors[door as usize].opening < FULLY_OPEN / 2,
        }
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
