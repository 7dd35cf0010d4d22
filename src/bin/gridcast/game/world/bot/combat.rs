//! How a courier fights. Unlike the plain bot, it minds its footing, and aims at what flies.

use super::way::is_plain;
use super::{fight, nod_toward};
use crate::game::world::maths::*;
use crate::game::world::player::REACH;
use crate::game::world::{Actor, Body, World};
use crate::game::{Command, DEGREE, Gaze, RUN};
use crate::relief::{self, STEP};

/// It shoots at what is this near, or at what is further and attacks, if it has shots to spare.
const NEAR_RANGE: i32 = 7 * TILE;
const FAR_RANGE: i32 = 12 * TILE;
const SPARE_AMMO: u32 = 12;
pub const BLADE_RANGE: i32 = TILE * 5 / 4;
/// Where it tries to aim, in sixteenths of the way up a picture.
const AIM_SIXTEENTHS: [i32; 4] = [8, 11, 14, 3];
/// From this far it takes its last weapon, which may be slow, and not its best basic one.
const SNIPING_RANGE: i32 = 3 * TILE;
/// What flies faster than this in a tic is diving at it.
const DIVING_SPEED: i32 = TILE / 14;
/// It sidesteps a missile or a dive that is this near.
const DODGING_RANGE: i32 = 6 * TILE;

pub struct Foe<'a> {
    pub actor: &'a Actor,
    slope: i16,
}

impl<'a> Foe<'a> {
    /// The nearest that can be hit, and is within `most_range`.
    pub fn of(world: &'a World, most_range: i32) -> Option<Self> {
        let gap = |actor: &Actor| distance(actor.position, world.player.position);
        let range = |actor: &Actor| match world.kit.ammo {
            0 => BLADE_RANGE,
            SPARE_AMMO.. if actor.is_alert => FAR_RANGE,
            _ => NEAR_RANGE,
        };
        let mut actors = Vec::from_iter(world.actors.iter().filter(|it| {
            it.is_shootable()
                && (it.is_alert || it.sighting.is_visible)
                && gap(it) < range(it).min(most_range)
        }));
        actors.sort_by_key(|it| gap(it));
        actors.into_iter().find_map(|actor| {
            let slope = slope_to(world, actor)?;
            Some(Self { actor, slope })
        })
    }

    /// Aims and fires. It moves only to dodge, and only onto floor that is safe.
    pub fn engage(&self, world: &World) -> Command {
        let wish = fight(world, self.actor);
        let sideways = dodge(world).unwrap_or(wish.sideways);
        let choices = [
            [wish.forward.min(0), sideways],
            [0, sideways],
            [0, -sideways],
        ];
        let [forward, sideways] =
            (choices.into_iter().find(|&it| is_safe(world, it))).unwrap_or_default();
        let weapon = if distance(self.actor.position, world.player.position) >= SNIPING_RANGE {
            world.weapons_carried().next_back()
        } else {
            Some(world.kit.best_weapon)
        };
        Command {
            forward,
            sideways,
            weapon,
            gaze: nod_toward(world, Some(self.slope)),
            ..wish
        }
    }
}

/// The slope to a part of an actor's picture that shows, unless it is too steep to aim along.
fn slope_to(world: &World, actor: &Actor) -> Option<i16> {
    if world.grid.relief.is_flat() {
        return world.has_line_to(actor).then_some(0);
    }
    let [foot, crown] = actor.extent();
    let [x, y] = in_tiles(subtract(actor.position, world.player.position));
    let slope =
        |height| relief::in_tiles(height - world.player_eye().height) / (x * x + y * y).sqrt();
    let mut heights = AIM_SIXTEENTHS
        .into_iter()
        .map(|part| foot + (crown - foot) / 16 * part);
    let height = heights.find(|&it| slope(it).abs() <= 1.0 && world.can_see(actor, it))?;
    Gaze::new(Some(slope(height)), 0.0).slope
}

/// The sideways thrust that leads out of the course of a missile or a dive, if one is on its way.
fn dodge(world: &World) -> Option<i16> {
    let player = &world.player;
    let missiles = world.actors.iter().filter(|it| {
        let is_diving =
            !it.has_weight() && distance(it.position, it.previous_position) > DIVING_SPEED;
        (it.body == Body::Airborne || is_diving)
            && distance(it.position, player.position) < DODGING_RANGE
    });
    missiles.into_iter().find_map(|missile| {
        let ([x, y], [cos, sin]) = (
            subtract(player.position, missile.position),
            cos_sin(missile.angle),
        );
        let (ahead, to_its_right) = (
            rounded(x, cos) - rounded(y, sin),
            rounded(x, sin) + rounded(y, cos),
        );
        let is_head_on = turn_between(player.angle, missile.angle).abs() > 90 * DEGREE;
        let thrust = if (to_its_right > 0) == is_head_on {
            -RUN
        } else {
            RUN
        };
        (ahead > 0 && to_its_right.abs() < TILE * 5 / 4).then_some(thrust)
    })
}

/// Whether half a tile of some thrust, forward and sideways, ends on plain floor of this height.
fn is_safe(world: &World, thrust: [i16; 2]) -> bool {
    let (player, relief) = (&world.player, &world.grid.relief);
    let [forward, sideways] = thrust.map(|it| i32::from(it.signum()) * TILE / 2);
    let ahead = add(player.position, stride(player.angle, forward, rounded));
    let place = add(ahead, stride(player.angle - 90 * DEGREE, sideways, rounded));
    let lift = relief.lift_at(world.player_spot());
    world.has_room_at(place)
        && tiles_under(place, REACH / 2).all(|tile| {
            let spot = world.spot_under_player(tile);
            (relief.floor(spot) - player.altitude.feet).abs() <= STEP
                && relief.lift_at(spot) == lift
                && is_plain(world, spot)
        })
}
