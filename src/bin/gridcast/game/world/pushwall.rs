use serde::{Deserialize, Serialize};

use super::World;
use super::grid::{Feature, Mark, Shape};
use super::maths::{Point, TILE, Tile, add, centre_of, on_axis, tiles_under};
use super::player::REACH;

pub const TICS_PER_TILE: i32 = 128;
pub const TILES_MOVED: i32 = 2;

/// A wall that has been pushed. Only the latest can still be moving.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Pushwall {
    pub home: Tile,
    pub axis: usize,
    pub sign: i32,
    /// How far it has come, in tics.
    pub clock: i32,
    pub previous_clock: i32,
    is_moving: bool,
    shape: Shape,
}

impl Pushwall {
    /// The tile that it is leaving, or has stopped in.
    pub fn rear(&self) -> Tile {
        self.tile(self.clock / TICS_PER_TILE)
    }

    /// How far it is out of its rear tile, in 1/64 of a tile.
    pub(super) fn offset(&self) -> i32 {
        self.clock / 2 % 64
    }

    /// Whether the player's box at `centre` touches what is left of it in its rear tile.
    pub(super) fn touches(&self, centre: Point) -> bool {
        let within_tile = centre[self.axis] - self.rear()[self.axis] * TILE;
        match self.sign {
            1 => within_tile + REACH >= 1024 * self.offset(),
            _ => within_tile - REACH <= 1024 * (63 - self.offset()),
        }
    }

    fn tile(&self, steps: i32) -> Tile {
        add(self.home, on_axis(self.axis, self.sign * steps, 0))
    }
}

impl World {
    pub(super) fn moving_wall(&self) -> Option<Pushwall> {
        self.pushwalls.last().copied().filter(|wall| wall.is_moving)
    }

    pub(super) fn push(&mut self, home: Tile, axis: usize, sign: i32) {
        let shape = self.grid.shape(home);
        if self.moving_wall().is_some() || !matches!(shape, Shape::Wall | Shape::SeeThrough) {
            return;
        }
        let wall = Pushwall {
            home,
            axis,
            sign,
            clock: 1,
            previous_clock: 0,
            is_moving: true,
            shape,
        };
        if !self.has_way_for(home, wall.tile(1)) {
            if !self.player.held.operate {
                self.sound(|sounds| &sounds.locked, None);
            }
            return;
        }
        self.secrets.found += 1;
        self.grid.features.set(home, Feature::None);
        self.grid.areas.set(home, self.player.area);
        self.fill_with_moving_wall(&wall, home);
        self.fill_with_moving_wall(&wall, wall.tile(1));
        self.pushwalls.push(wall);
        self.sound(|sounds| &sounds.pushwall, Some(centre_of(home)));
    }

    pub(super) fn move_pushwall(&mut self) {
        let Some(mut wall) = self.moving_wall() else {
            return;
        };
        let left = wall.rear();
        wall.clock += self.tics();
        if wall.rear() != left {
            self.grid.shapes.set(left, Shape::Empty);
            self.grid.marks.set(left, Mark::Empty);
            self.grid.areas.set(left, self.player.area);
            let steps = wall.clock / TICS_PER_TILE;
            let next = wall.tile(steps + 1);
            let is_player_there = tiles_under(self.player.position, REACH).any(|tile| tile == next)
                && self.spot_under_player(next).is_ground();
            if steps == TILES_MOVED || !self.has_way_for(wall.rear(), next) || is_player_there {
                (wall.is_moving, wall.clock) = (false, steps * TICS_PER_TILE);
                self.grid.shapes.set(wall.rear(), wall.shape);
                if !self.corpses_block {
                    self.move_drops(wall.rear(), left);
                }
            } else {
                self.fill_with_moving_wall(&wall, next);
            }
        }
        self.pushwalls.pop();
        self.pushwalls.push(wall);
    }

    pub(super) fn has_way_for(&self, from: Tile, to: Tile) -> bool {
        self.grid.mark(to) == Mark::Empty && self.grid.relief.slides(from, to)
    }

    fn fill_with_moving_wall(&mut self, wall: &Pushwall, tile: Tile) {
        let relief = &mut self.grid.relief;
        relief.set_wall_top(tile, relief.column(wall.home).wall_top);
        self.grid.shapes.set(tile, Shape::Moving);
        self.grid.marks.set(tile, Mark::Solid);
    }
}
