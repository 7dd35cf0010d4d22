//! A courier's way through a level with wires: the cheapest, where harm and plates cost much.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use super::route::{Route, STEPS, is_open};
use crate::game::world::World;
use crate::game::world::grid::Feature;
use crate::game::world::maths::{add, distance, subtract, tile_of};
use crate::relief::{STEP, Spot};
use crate::wires::SenderKind;

/// What a step costs, and what is added for the things that it may meet.
pub const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const DROP: u32 = 10 * STRAIGHT;
const PLATE: u32 = 30 * STRAIGHT;
const HARM: u32 = 100 * STRAIGHT;

/// How far a search goes.
#[derive(Clone, Copy)]
pub enum Range {
    Anywhere,
    /// Up to a cost, by steps that change nothing and can be taken back.
    Detour(u32),
}

#[derive(Debug, Clone, Copy)]
struct Stride {
    onto: Spot,
    /// The same, unless that is a teleporter.
    lands: Spot,
}

/// The steps that are left to a goal.
#[derive(Debug, Clone)]
pub struct Way {
    strides: VecDeque<Stride>,
    pub end: Spot,
}

impl Way {
    pub fn to(world: &World, range: Range, is_goal: impl Fn(Spot) -> bool) -> Option<Self> {
        let start = world.player_spot();
        let first = Stride {
            onto: start,
            lands: start,
        };
        // For each spot that is stepped onto: the least cost, the spot before, and the stride.
        let mut best = BTreeMap::from([(start, (0, start, first))]);
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((cost, spot))) = queue.pop() {
            let (least, _, Stride { lands: here, .. }) = best[&spot];
            if cost > least {
                continue;
            }
            if is_goal(spot) {
                let spots = std::iter::successors(Some(spot), |it| Some(best[it].1));
                let mut strides =
                    Vec::from_iter(spots.take_while(|&it| it != start).map(|it| best[&it].2));
                strides.reverse();
                return Some(Self {
                    strides: strides.into(),
                    end: spot,
                });
            }
            if matches!(world.grid.feature_on(spot), Feature::Exit { .. }) {
                continue;
            }
            for onto in STEPS.iter().flat_map(|&it| Spot::both(add(here.tile, it))) {
                let least = best.get(&onto).map_or(u32::MAX, |it| it.0);
                if least > cost + STRAIGHT
                    && let Some((step_cost, stride)) = stride(world, range, here, onto)
                    && cost + step_cost < least
                    && !matches!(range, Range::Detour(most) if cost + step_cost > most)
                {
                    best.insert(onto, (cost + step_cost, spot, stride));
                    queue.push(Reverse((cost + step_cost, onto)));
                }
            }
        }
        None
    }

    /// Drops the steps that the player has taken. Returns false if the rest is of no more use.
    pub fn keep_up(&mut self, world: &World) -> bool {
        let here = world.player_spot();
        if let Some(taken) = self.strides.iter().take(2).position(|it| it.lands == here) {
            let last = self.strides.drain(..=taken).next_back();
            if self.strides.is_empty() && last.is_some_and(|it| it.lands != it.onto) {
                self.end = here;
            }
        }
        self.strides.front().map_or(here == self.end, |next| {
            distance(here.tile, next.onto.tile) == 1 && is_open(world, here, next.onto)
        })
    }

    pub fn is_done(&self) -> bool {
        self.strides.is_empty()
    }

    pub fn route(&self) -> Route {
        let next = self.strides.front();
        let after = (self.strides.get(1)).filter(|_| next.is_some_and(|it| it.lands == it.onto));
        Route {
            next: next.map(|it| it.onto),
            look_at: after.or(next).map_or(self.end, |it| it.onto).tile,
            end: self.end,
        }
    }
}

/// A step to a neighbour, with its cost, if it can be taken.
fn stride(world: &World, range: Range, from: Spot, onto: Spot) -> Option<(u32, Stride)> {
    if !is_open(world, from, onto) {
        return None;
    }
    let (relief, [x, y]) = (&world.grid.relief, subtract(onto.tile, from.tile));
    let (is_straight, floor) = (x == 0 || y == 0, relief.floor(onto));
    let mut corners = [[x, 0], [0, y]]
        .map(|it| relief.spot_under(add(from.tile, it), floor))
        .into_iter();
    if !is_straight && !corners.all(|corner| is_plain(world, corner)) {
        return None;
    }
    let is_drop = relief.drop_between(from, onto)? > STEP;
    let is_lift = relief.lift_at(onto).is_some() && relief.lift_at(onto) != relief.lift_at(from);
    if matches!(range, Range::Detour(_)) && (is_drop || is_lift || !is_plain(world, onto)) {
        return None;
    }
    let wiring = world.wiring();
    let lands = match wiring.teleporter_at(onto.tile, floor) {
        Some(target) if wiring.teleporter_at(from.tile, floor) != Some(target) => {
            let (position, feet) = world.landing_at(target)?;
            relief.spot_under(tile_of(position), feet)
        }
        _ => onto,
    };
    let is_plate = |id: usize| wiring.senders()[id].kind == SenderKind::Plate;
    let cost = if is_straight { STRAIGHT } else { DIAGONAL }
        + DROP * u32::from(is_drop)
        + PLATE * u32::from(wiring.underfoot(onto.tile, floor).any(is_plate))
        + HARM * u32::from(is_harmful(world, onto));
    Some((cost, Stride { onto, lands }))
}

fn is_harmful(world: &World, spot: Spot) -> bool {
    spot.is_ground() && world.wiring().damage_at(spot.tile) > 0
}

/// Whether nothing comes of stepping on a spot.
pub fn is_plain(world: &World, spot: Spot) -> bool {
    let (wiring, floor) = (world.wiring(), world.grid.relief.floor(spot));
    !is_harmful(world, spot)
        && wiring.teleporter_at(spot.tile, floor).is_none()
        && wiring.underfoot(spot.tile, floor).next().is_none()
        && !matches!(world.grid.feature_on(spot), Feature::Exit { .. })
}
