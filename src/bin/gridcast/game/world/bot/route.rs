use gridcast::internal::Flood;

use crate::game::world::World;
use crate::game::world::grid::{Mark, Shape};
use crate::game::world::maths::{Tile, add};

const STEPS: [Tile; 8] = [
    [1, 0],
    [0, -1],
    [-1, 0],
    [0, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
    [1, 1],
];

/// The way from the player to the nearest tile of some kind.
pub struct Route {
    /// `None` if the player is there.
    pub next: Option<Tile>,
    pub look_at: Tile,
    pub end: Tile,
}

impl Route {
    pub fn to(world: &World, is_goal: impl Fn(Tile) -> bool) -> Option<Self> {
        let size = world.grid.shapes.size().map(i32::unsigned_abs);
        let mut flood = Flood::new(size, world.player.tile);
        while let Some(tile) = flood.visit().map(|visit| visit.place) {
            if is_goal(tile) {
                let way = flood.way_to(tile);
                return Some(Self {
                    next: way.get(1).copied(),
                    look_at: way[2.min(way.len() - 1)],
                    end: tile,
                });
            }
            for step in STEPS.into_iter().filter(|&step| is_open(world, tile, step)) {
                flood.spread_to(add(tile, step));
            }
        }
        None
    }
}

fn is_open(world: &World, from: Tile, step @ [x, y]: Tile) -> bool {
    let is_straight = x == 0 || y == 0;
    let is_free = |tile| match world.grid.shape(tile) {
        Shape::Door(door) => {
            is_straight
                && world.doors[door as usize]
                    .lock
                    .is_none_or(|key| world.kit.keys & key.bit() != 0)
        }
        shape => shape == Shape::Empty && world.grid.mark(tile) != Mark::Solid,
    };
    !world.grid.is_fenced(from, step)
        && is_free(add(from, step))
        && (is_straight || is_free(add(from, [x, 0])) && is_free(add(from, [0, y])))
}
