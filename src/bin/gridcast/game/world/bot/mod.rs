//! A player for tests, and the maker of the built-in demos. It sees the whole world, but acts
//! through commands alone.

mod combat;
mod courier;
mod route;
mod way;

use super::doors::Motion;
use super::grid::{Feature, Shape};
use super::items::Item;
use super::maths::*;
use super::{Actor, World};
use crate::game::pack::Mechanism;
use crate::game::{Command, DEGREE, Gaze, RUN};
use crate::relief::{EYE, STEP, Spot, TALL};
use crate::wires::Part;
pub use courier::{Courier, Errand};
use route::Route;

const FASTEST_TURN: i32 = 4 * DEGREE;
/// In the unit of a gaze's slope.
const FASTEST_NOD: i16 = 32;
const FIGHTING_RANGE: i32 = 7 * TILE;
/// It sidesteps while it fights anything this strong.
const BOSS_HEALTH: i32 = 150;

#[derive(Debug, Clone, Copy, Default)]
pub struct Bot {
    pub pushes_walls: bool,
    pub takes_secret_exit: bool,
}

impl Bot {
    /// Fights what is in sight, then fetches, hunts and searches, and leaves when nothing is left.
    pub fn command(self, world: &World) -> Command {
        let is_armed = world.kit.ammo > 0;
        let reach = if is_armed {
            FIGHTING_RANGE
        } else {
            TILE * 5 / 4
        };
        let gap = |actor: &&Actor| distance(actor.position, world.player.position);
        let foes = world
            .actors
            .iter()
            .filter(|actor| actor.is_shootable() && gap(actor) < reach);
        let is_exposed = |actor: &&Actor| {
            world.has_line_to(actor)
                && (actor.is_alert || actor.sighting.is_visible)
                && slope_to(world, actor).is_some()
        };
        let foe = foes.filter(is_exposed).min_by_key(gap);
        let supplies = foe.and_then(|_| Route::to(world, |spot| is_needed_at(world, spot, 35, 6)));
        let command = match (foe, supplies) {
            (Some(foe), None) => fight(world, foe),
            (Some(foe), Some(route))
                if route
                    .next
                    .is_some_and(|next| !world.grid.is_blocked_on(next)) =>
            {
                let Command {
                    forward, sideways, ..
                } = follow(world, &route);
                Command {
                    forward,
                    sideways,
                    ..fight(world, foe)
                }
            }
            (Some(_), Some(route)) => follow(world, &route),
            (None, _) => self.explore(world),
        };
        Command {
            weapon: world.weapons_carried().next_back(),
            gaze: nod_toward(world, foe.and_then(|foe| slope_to(world, foe))),
            ..command
        }
    }

    fn explore(self, world: &World) -> Command {
        let is_prey = |spot| world.actor_marking(spot).is_some_and(Actor::is_shootable);
        let wall_to_push = |spot| {
            beside(world, spot).find(|&(step, wall)| {
                self.pushes_walls
                    && world.grid.feature(wall) == Feature::Pushwall
                    && !world.wiring().drives(Part::Pushwall(wall))
                    && world.has_way_for(wall, add(wall, step))
            })
        };
        let switch = |spot: Spot| {
            beside(world, spot).find(|&(step, wall)| match world.grid.feature(wall) {
                Feature::Switch {
                    secret,
                    east_west_only,
                } => {
                    let secret = world
                        .pack
                        .rules
                        .secret_area
                        .map_or(secret, |area| world.grid.area(spot.tile) == Some(area));
                    secret == self.takes_secret_exit && (step[1] == 0 || !east_west_only)
                }
                _ => false,
            })
        };
        if world.moving_wall().is_some() {
            return Command::default();
        }
        let is_errand = |spot| {
            is_needed_at(world, spot, 80, 75)
                || is_prize_at(world, spot)
                || wall_to_push(spot).is_some()
        };
        let is_exit = |spot| {
            switch(spot).is_some() || matches!(world.grid.feature_on(spot), Feature::Exit { .. })
        };
        let route = Route::to(world, |spot| {
            is_errand(spot) || world.kit.ammo > 0 && is_prey(spot)
        })
        .or_else(|| Route::to(world, is_exit))
        .or_else(|| Route::to(world, is_prey));
        let Some(route) = route else {
            return Command::default();
        };
        match wall_to_push(route.end)
            .or(switch(route.end))
            .filter(|_| route.next.is_none() && !is_prize_at(world, route.end))
        {
            Some((step, _)) if !is_perched(world) => operate_toward(world, step),
            _ => follow(world, &route),
        }
    }
}

/// The steps to the four neighbours that can be touched, and those neighbours.
fn beside(world: &World, spot: Spot) -> impl Iterator<Item = (Tile, Tile)> {
    let steps = [[1, 0], [0, -1], [-1, 0], [0, 1]].into_iter();
    steps
        .filter(move |&step| !world.grid.is_fenced_on(spot, step))
        .map(move |step| (step, add(spot.tile, step)))
        .filter(move |&(_, tile)| world.grid.relief.touches(spot, tile))
}

fn items_at(world: &World, spot: Spot) -> impl Iterator<Item = &Item> {
    let items = world.items.iter().flatten();
    items.filter(move |item| item.spot() == spot && item.alcove.is_none())
}

fn is_needed_at(world: &World, spot: Spot, below_health: u32, below_ammo: u32) -> bool {
    let (is_hurt, is_short) = (world.kit.health < below_health, world.kit.ammo < below_ammo);
    (is_hurt || is_short)
        && items_at(world, spot).any(|item| {
            let pickup = &world.pack.pickups[item.kind];
            world.wants(pickup) && (is_hurt && pickup.health > 0 || is_short && pickup.ammo > 0)
        })
}

fn is_prize_at(world: &World, spot: Spot) -> bool {
    items_at(world, spot).any(|item| {
        let pickup = &world.pack.pickups[item.kind];
        item.is_treasure || pickup.key.is_some() || pickup.weapon.is_some()
    })
}

fn fight(world: &World, foe: &Actor) -> Command {
    let aim = bearing(world.player.position, foe.position);
    let is_automatic = matches!(
        world.pack.weapon(world.kit.weapon).mechanism,
        Mechanism::Automatic | Mechanism::Double
    );
    let has_target = world.exposed_target().is_some();
    let range = distance(foe.position, world.player.position) / TILE;
    let is_boss = world.pack.actors[foe.kind]
        .health
        .is_some_and(|health| health.at(world.skill) > BOSS_HEALTH);
    Command {
        turn: turn_toward(world, aim),
        forward: if range >= 5 {
            RUN / 2
        } else if is_boss && range < 3 {
            -RUN
        } else {
            0
        },
        sideways: if is_boss {
            [RUN, -RUN][world.clock as usize / 45 % 2]
        } else {
            0
        },
        fire: has_target
            && (is_automatic && world.player.attack.is_some() || !world.player.held.fire),
        ..Command::default()
    }
}

fn follow(world: &World, route: &Route) -> Command {
    let (player, here) = (&world.player, world.player_spot());
    let next = route.next.unwrap_or(route.end);
    let must_wait = is_perched(world) || world.grid.relief.awaited_lift(here, next).is_some();
    let next = if must_wait { here } else { next };
    let shut = match world.grid.shape(next.tile) {
        Shape::Door(door) if next.is_ground() => {
            Some(world.doors[door as usize]).filter(|door| !door.is_open())
        }
        _ => None,
    };
    if shut.is_some_and(|door| door.motion != Motion::Opening) {
        return operate_toward(world, subtract(next.tile, player.tile));
    }
    let way = bearing(player.position, centre_of(next.tile));
    let is_there = must_wait && distance(player.position, centre_of(next.tile)) < TILE / 8;
    let pace = if is_there { 0 } else { i32::from(RUN) * 3 };
    let [cos, sin] = cos_sin(way - player.angle).map(|part| (part * pace / 4 / TILE) as i16);
    let turn = turn_toward(world, bearing(player.position, centre_of(route.look_at)));
    Command {
        turn,
        forward: cos,
        sideways: -sin,
        ..Command::default()
    }
}

/// Whether it is in the air, or held up by a ledge beside its own tile.
fn is_perched(world: &World) -> bool {
    world.player.altitude.feet - world.grid.relief.floor(world.player_spot()) > STEP
}

/// The slope to a part of a foe that shows, unless it is too steep to aim along.
fn slope_to(world: &World, foe: &Actor) -> Option<i16> {
    if world.grid.relief.is_flat() {
        return Some(0);
    }
    let heights = [EYE, TALL].map(|height| foe.altitude.feet + height);
    let height = heights.into_iter().find(|&it| world.can_see(foe, it))?;
    let [x, y] = in_tiles(subtract(foe.position, world.player.position));
    let rise = crate::relief::in_tiles(height - world.player_eye().height);
    let slope = Some(rise / (x * x + y * y).sqrt()).filter(|slope| slope.abs() <= 1.0);
    Gaze::new(slope, 0.0).slope
}

/// Looks straight ahead when there is nothing to aim at.
fn nod_toward(world: &World, slope: Option<i16>) -> Gaze {
    let now = world.player.gaze.slope.unwrap_or(0);
    let next = now + (slope.unwrap_or(0) - now).clamp(-FASTEST_NOD, FASTEST_NOD);
    Gaze {
        slope: Some(next).filter(|_| !world.grid.relief.is_flat()),
        crouch: 0,
    }
}

fn operate_toward(world: &World, step: Tile) -> Command {
    let angle = bearing([0, 0], step);
    let is_facing = turn_between(world.player.angle, angle).abs() < 20 * DEGREE;
    Command {
        turn: turn_toward(world, angle),
        operate: is_facing && !world.player.held.operate,
        ..Command::default()
    }
}

/// Eases in, by whole degrees, which keeps recordings small.
fn turn_toward(world: &World, angle: i32) -> i32 {
    let degrees = turn_between(world.player.angle, angle) / DEGREE;
    ((degrees / 6 + degrees.signum() * i32::from(degrees.abs() > 1)) * DEGREE)
        .clamp(-FASTEST_TURN, FASTEST_TURN)
}
