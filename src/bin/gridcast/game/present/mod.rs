//! Describes a frame that lies between two ticks. Nothing here changes the game's state.

mod pictures;

use anyhow::{Context, Result};
use gridcast::internal::{Placing, placing_of};
use gridcast::{Camera, Level, Light, Sprite, TextureId, Thing};

use super::pack::{Art, Glow};
use super::scenery::Scenery;
use super::world::maths::{
    Heading, Point, TILE, add, centre_of, in_degrees, in_tiles, turn_between,
};
use super::world::{Altitude, Body, FLASH_TICS, TICS_PER_SECOND, Victory, World};
use super::{Game, Gaze, Phase, RUN};
use crate::relief::Spot;
pub use pictures::Pictures;

/// The most that a view takes. A few lights are left for the caller's own.
const MOST_SPRITES: usize = 65_536;
const MOST_LIGHTS: usize = 60;
/// The player's pace in a tic, at a run.
const RUNNING_PACE: i32 = 150 * RUN as i32;

/// From the middle of an alcove's block to just before its face.
const TO_SHELF: i32 = TILE * 3 / 5;

/// What a frame shows besides the scene.
pub struct Shot {
    pub eye: Camera,
    pub sprites: Vec<Sprite>,
    pub lights: Vec<Light>,
    pub seconds: f64,
    pub weapon: Option<TextureId>,
    pub caption: Option<TextureId>,
    /// From 0 when the player stands to 1 at a run.
    pub pace: f64,
    /// The slope of the crosshair's line and the crouch, in a recording of a level with heights.
    pub recorded_gaze: Option<[f64; 2]>,
}

#[derive(Default)]
pub struct Presenter {
    /// The scene that `scenery` belongs to.
    serial: Option<u64>,
    scenery: Scenery,
}

impl Presenter {
    /// `fraction` runs from the tick before the latest (0) to the latest (1). `pending_turn` is
    /// turning that no tick has taken yet, and shows at once.
    pub fn show(&mut self, game: &mut Game, fraction: f64, pending_turn: i32) -> Result<Shot> {
        if self.serial != Some(game.serial()) {
            *self = Self {
                serial: Some(game.serial()),
                scenery: Scenery::default(),
            };
        }
        (game.stage).load_pictures(&game.state.world, &game.profile)?;
        self.scenery
            .update(&mut game.stage.level, &game.state.world, fraction)?;

        let world = &game.state.world;
        let pictures = game.stage.pictures.as_ref().context("no pictures")?;
        let (player, tics) = (&world.player, f64::from(world.tics()));
        let is_in_action = world.victory.is_none() && game.phase() == Phase::Playing;
        let degrees = if is_in_action && !game.is_watched {
            in_degrees(player.angle) + in_degrees(pending_turn)
        } else {
            in_degrees(player.angle)
                - in_degrees(turn_between(player.previous_angle, player.angle)) * (1.0 - fraction)
        };
        let [x, y] = between(player.previous_position, player.position, fraction);
        let [[from_x, from_y], [to_x, to_y]] =
            [player.previous_position, player.position].map(|at| at.map(f64::from));
        let weapon_picture = player
            .attack
            .map_or(0, |attack| usize::from(attack.step) + 1);
        let weapon = pictures.weapons[usize::from(world.kit.weapon)]
            .get(weapon_picture)
            .copied()
            .flatten();
        let eye =
            (Camera::at(x, y).facing(degrees)).with_elevation(elevation(player.altitude, fraction));
        let [from, to] = [player.previous_gaze, player.gaze].map(Gaze::parts);
        Ok(Shot {
            eye: game.level().eye(eye),
            recorded_gaze: (game.is_watched && !world.grid.relief.is_flat())
                .then(|| [0, 1].map(|part| from[part] + (to[part] - from[part]) * fraction)),
            sprites: sprites(game.level(), pictures, world, fraction),
            lights: if game.is_at_level_start() {
                Vec::new()
            } else {
                lights(world, fraction)
            },
            seconds: (f64::from(world.clock)
                - if is_in_action {
                    tics * (1.0 - fraction)
                } else {
                    0.0
                })
            .max(0.0)
                / f64::from(TICS_PER_SECOND),
            weapon: weapon.filter(|_| is_in_action),
            caption: pictures
                .caption
                .filter(|_| world.victory == Some(Victory::Replay)),
            pace: (((to_x - from_x).powi(2) + (to_y - from_y).powi(2)).sqrt()
                / tics
                / f64::from(RUNNING_PACE))
            .min(1.0),
        })
    }
}

fn sprites(level: &Level, pictures: &Pictures, world: &World, fraction: f64) -> Vec<Sprite> {
    let actors = world.actors.iter().enumerate();
    let actors =
        (actors.filter(|(_, actor)| actor.body != Body::Gone)).filter_map(|(index, actor)| {
            let [x, y] = between(actor.previous_position, actor.position, fraction);
            let sprite = pictures.actors.get(&actor.kind)?[actor.step]?;
            let placing = match pictures.placed_actors.get(index) {
                Some(&(kind, placing)) if kind == actor.kind => placing,
                _ => Placing::default(),
            };
            let (art, feet) = (
                &world.pack.actors[actor.kind].art,
                elevation(actor.altitude, fraction),
            );
            let sprite = placed(sprite, art, placing, feet);
            Some(sprite.at(x, y).facing(in_degrees(actor.angle)))
        });
    let relief = &world.grid.relief;
    // A thing's own sprite stands where the thing was placed, which only a lift changes.
    let own_sprite = |thing: &Thing, spot: Spot| {
        let sprite = thing.sprite()?;
        Some(relief.lift_at(spot).map_or(sprite, |lift| {
            sprite.with_elevation(relief.lift_between(lift, fraction) + placing_of(thing).elevation)
        }))
    };
    let riders = pictures.riders.iter().map(|&index| &level.things()[index]);
    let riders = riders.filter_map(|thing| own_sprite(thing, relief.spot_of(thing)));
    let items = world.items.iter().flatten().filter_map(|item| {
        let thing = item.thing.and_then(|thing| level.things().get(thing));
        thing
            .and_then(|it| own_sprite(it, item.spot()))
            .or_else(|| {
                let out = item.alcove.map_or([0; 2], Heading::step);
                let [x, y] = in_tiles(add(centre_of(item.tile), out.map(|it| it * TO_SHELF)));
                let sprite = (*pictures.pickups.get(&item.kind)?)?.at(x, y);
                let art = world.pack.pickups[item.kind].art.as_ref()?;
                let floor = match thing.filter(|_| item.alcove.is_some()) {
                    Some(shelved) => shelved.elevation(),
                    None => relief.floor_between(item.spot(), fraction),
                };
                let placing = thing.map(placing_of);
                Some(placed(sprite, art, placing.unwrap_or_default(), floor))
            })
    });
    (actors.chain(items).chain(pictures.scenery.iter().copied()))
        .chain(riders)
        .take(MOST_SPRITES)
        .collect()
}

/// A pack's sprite, as a map sizes and lifts it, standing at some height.
fn placed(sprite: Sprite, art: &Art, placing: Placing, feet: f64) -> Sprite {
    sprite
        .with_scale(art.scale * placing.scale)
        .with_elevation(feet + art.elevation + placing.elevation)
}

/// Muzzle flashes and the lights that actors carry, nearest first.
fn lights(world: &World, fraction: f64) -> Vec<Light> {
    let fading = |flash: Option<Glow>, tics: i32| {
        flash
            .filter(|_| tics > 0)
            .map(|flash| (flash, 1.5 * f64::from(tics) / f64::from(FLASH_TICS)))
    };
    let player = &world.player;
    let own = fading(world.pack.weapon(world.kit.weapon).flash, player.flash_tics);
    let mut glows = Vec::from_iter(own.map(|glow| {
        (
            between(player.previous_position, player.position, fraction),
            elevation(player.altitude, fraction),
            glow,
        )
    }));
    for actor in world
        .actors
        .iter()
        .filter(|actor| !matches!(actor.body, Body::Gone | Body::Corpse))
    {
        let kind = &world.pack.actors[actor.kind];
        let glow = fading(kind.flash, actor.flash_tics).or(kind.light.map(|light| (light, 1.2)));
        glows.extend(glow.map(|glow| {
            (
                between(actor.previous_position, actor.position, fraction),
                elevation(actor.altitude, fraction),
                glow,
            )
        }));
    }
    let [x, y] = in_tiles(player.position);
    glows.sort_by_key(|([at_x, at_y], ..)| ((at_x - x).abs() + (at_y - y).abs()) as u32);
    let light = |([x, y], feet, (glow, strength)): ([f64; 2], f64, (Glow, f64))| {
        Light::at(x, y)
            .with_elevation(feet)
            .with_colour(glow.colour)
            .with_radius(glow.radius)
            .with_strength(strength)
    };
    glows.into_iter().take(MOST_LIGHTS).map(light).collect()
}

pub(super) fn blend(from: i32, to: i32, fraction: f64) -> f64 {
    f64::from(from) + f64::from(to - from) * fraction
}

/// Where a body's feet are drawn, in tiles.
fn elevation(altitude: Altitude, fraction: f64) -> f64 {
    blend(altitude.previously_shown, altitude.shown(), fraction) / f64::from(TILE)
}

/// In tiles.
fn between(from: Point, to: Point, fraction: f64) -> [f64; 2] {
    [0, 1].map(|axis| blend(from[axis], to[axis], fraction) / f64::from(TILE))
}
