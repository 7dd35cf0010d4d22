use gridcast::Side;
use serde::{Deserialize, Serialize};

use super::World;
use super::grid::{Feature, Mark, Shape};
use super::maths::{Point, TILE, Tile, add, centre_of, on_axis, tiles_under};
use super::player::REACH;
use crate::wires::Part;

pub const TICS_PER_TILE: i32 = 128;
pub const TILES_MOVED: i32 = crate::things::PUSH_TILES as i32;

/// A wall that has been pushed. The player moves one at a time, and wires any number.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Pushwall {
    pub home: Tile,
    pub axis: usize,
    pub sign: i32,
    /// How far it has come, in tics.
    pub clock: i32,
    pub previous_clock: i32,
    pub is_moving: bool,
    shape: Shape,
}

impl Pushwall {
    /// The tile that it is leaving, or has stopped in.
    pub fn rear(&self) -> Tile {
        self.tile(self.clock / TICS_PER_TILE)
    }

    /// The tile that it is entering, while it moves.
    fn front(&self) -> Tile {
        self.tile(self.clock / TICS_PER_TILE + 1)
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
        self.pushwalls.iter().rfind(|wall| wall.is_moving).copied()
    }

    /// The wall that is leaving or entering a tile.
    pub(super) fn moving_wall_in(&self, tile: Tile) -> Option<Pushwall> {
        let covers = |wall: &Pushwall| wall.rear() == tile || wall.front() == tile;
        let mut walls = self.pushwalls.iter().copied();
        walls.rfind(|wall| wall.is_moving && covers(wall))
    }

    pub(super) fn push_by_hand(&mut self, home: Tile, axis: usize, sign: i32) {
        if self.moving_wall().is_some() || !self.has_wall_to_push(home) {
            return;
        }
        if self.has_way_for(home, add(home, on_axis(axis, sign, 0))) {
            self.push(home, axis, sign);
        } else if !self.player.held.operate {
            self.sound(|sounds| &sounds.locked, None);
        }
    }

    /// Does nothing while the way is blocked.
    pub(super) fn push_by_wire(&mut self, home: Tile, way: Side) {
        let (step, next) = (way.step(), add(home, way.step()));
        if self.has_wall_to_push(home) && self.has_way_for(home, next) && !self.is_player_on(next) {
            let axis = usize::from(step[0] == 0);
            self.push(home, axis, step[axis]);
        }
    }

    fn has_wall_to_push(&self, tile: Tile) -> bool {
        matches!(self.grid.shape(tile), Shape::Wall | Shape::SeeThrough)
    }

    fn is_player_on(&self, ground: Tile) -> bool {
        tiles_under(self.player.position, REACH).any(|tile| tile == ground)
            && self.spot_under_player(ground).is_ground()
    }

    /// The room that the tiles which a wall leaves become part of. A wire may work it from afar.
    fn area_opened_by(&self, wall: &Pushwall) -> Option<u16> {
        if self.wiring().drives(Part::Pushwall(wall.home)) {
            (self.grid.area(wall.tile(-1))).or(self.grid.area(wall.tile(1)))
        } else {
            self.player.area
        }
    }

    fn push(&mut self, home: Tile, axis: usize, sign: i32) {
        let wall = Pushwall {
            home,
            axis,
            sign,
            clock: 1,
            previous_clock: 0,
            is_moving: true,
            shape: self.grid.shape(home),
        };
        self.secrets.found += 1;
        self.grid.features.set(home, Feature::None);
        self.grid.areas.set(home, self.area_opened_by(&wall));
        self.fill_with_moving_wall(&wall, home);
        self.fill_with_moving_wall(&wall, wall.tile(1));
        self.pushwalls.push(wall);
        self.sound(|sounds| &sounds.pushwall, Some(centre_of(home)));
    }

    pub(super) fn move_pushwalls(&mut self) {
        for index in 0..self.pushwalls.len() {
            if self.pushwalls[index].is_moving {
                self.move_pushwall(index);
            }
        }
    }

    fn move_pushwall(&mut self, index: usize) {
        let mut wall = self.pushwalls[index];
        let left = wall.rear();
        wall.clock += self.tics();
        if wall.rear() != left {
            self.grid.shapes.set(left, Shape::Empty);
            self.grid.marks.set(left, Mark::Empty);
            self.grid.areas.set(left, self.area_opened_by(&wall));
            let steps = wall.clock / TICS_PER_TILE;
            let next = wall.front();
            if steps == TILES_MOVED
                || !self.has_way_for(wall.rear(), next)
                || self.is_player_on(next)
            {
                (wall.is_moving, wall.clock) = (false, steps * TICS_PER_TILE);
                self.grid.shapes.set(wall.rear(), wall.shape);
                if !self.corpses_block {
                    self.move_drops(wall.rear(), left);
                }
            } else {
                self.fill_with_moving_wall(&wall, next);
            }
        }
        self.pushwalls[index] = wall;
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
