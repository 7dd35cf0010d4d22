use gridcast::internal::Flood;

use crate::game::world::World;
use crate::game::world::grid::{Mark, Shape};
use crate::game::world::maths::{Tile, add, subtract};
use crate::relief::Spot;

pub const STEPS: [Tile; 8] = [
    [1, 0],
    [0, -1],
    [-1, 0],
    [0, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
    [1, 1],
];

/// The way from the player to the nearest spot of some kind.
pub struct Route {
    /// `None` if the player is there.
    pub next: Option<Spot>,
    pub look_at: Tile,
    pub end: Spot,
}

impl Route {
    pub fn to(world: &World, is_goal: impl Fn(Spot) -> bool) -> Option<Self> {
        let [width, height] = world.grid.shapes.size().map(i32::unsigned_abs);
        let mut flood = Flood::new([2 * width, height], world.player_spot().flattened());
        while let Some(spot) = flood.visit().map(|visit| Spot::unflattened(visit.place)) {
            if is_goal(spot) {
                let way = flood.way_to(spot.flattened());
                return Some(Self {
                    next: way.get(1).copied().map(Spot::unflattened),
                    look_at: Spot::unflattened(way[2.min(way.len() - 1)]).tile,
                    end: spot,
                });
            }
            for next in STEPS.iter().flat_map(|&it| Spot::both(add(spot.tile, it))) {
                if !flood.contains(next.flattened()) && is_open(world, spot, next) {
                    flood.spread_to(next.flattened());
                }
            }
        }
        None
    }
}

pub fn is_open(world: &World, from: Spot, to: Spot) -> bool {
    let (grid, step @ [x, y]) = (&world.grid, subtract(to.tile, from.tile));
    let is_straight = x == 0 || y == 0;
    let is_free = |spot: Spot| match grid.shape(spot.tile) {
        Shape::Door(door) if spot.is_ground() => {
            is_straight
                && !world.is_wired_shut(spot)
                && world.doors[door as usize]
                    .lock
                    .is_none_or(|key| world.kit.keys & key.bit() != 0)
        }
        _ => grid.mark_on(spot) != Mark::Solid,
    };
    let floor = grid.relief.floor(from);
    let is_even = |offset| {
        let spot = grid.relief.spot_under(add(from.tile, offset), floor);
        let is_level = grid.relief.floor(spot) == floor && grid.relief.lift_at(spot).is_none();
        is_level && grid.relief.has_room(spot) && (spot == from || is_free(spot))
    };
    is_free(to)
        && grid.relief.leads(from, to)
        && !grid.is_fenced_on(from, step)
        && (is_straight || [[0, 0], [x, 0], [0, y], step].into_iter().all(is_even))
}
