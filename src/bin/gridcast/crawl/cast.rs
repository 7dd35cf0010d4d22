//! The sprites of things and monsters.

use gridcast::internal::{Placing, placing_of};
use gridcast::{Camera, Level, Light, Role, Sprite, Thing};

use super::exits::is_switch;
use super::frame::Show;
use super::monster::{Deed, Monster};
use super::poses::{BLOW, Pose};
use super::stance::{Stance, arch};
use super::world::World;
use crate::things::{TileIndex, is_loot};
use crate::tile::{centre, degrees_toward, tile_at};

/// Nothing farther than this along either axis can be in view, whatever the painter's table.
const SIGHT_TILES: f64 = 11.0;
/// Pieces leave out what is this far above or below the player, in tiles.
const PAINTED_RISE: f64 = 1.0;
/// How far from the middle of its block an alcove shows what it holds.
const SHELF_REACH: f64 = 0.6;
const MOST_FLASHES: usize = 8;

/// Objects first, then the dead, then the living.
pub fn sprites(show: &Show<'_>, player: Camera) -> Vec<Sprite> {
    let Show {
        level, world, art, ..
    } = *show;
    // Pieces paint one level floor, so all that is about as high as the player stands on that.
    let footing = |feet: f64| match show.painter {
        Some(_) => ((feet - player.elevation()).abs() < PAINTED_RISE).then_some(0.0),
        None => Some(feet),
    };
    let object = |thing: &Thing| {
        let (rules, relief) = (&world.rules, &world.maze.relief);
        if let Some(alcove) = world.alcove_of(thing).filter(|_| is_loot(thing)) {
            let [x, y] = centre(alcove.tile);
            let [x, y] = (Camera::at(x, y).facing(degrees_toward(alcove.face)))
                .advanced(SHELF_REACH)
                .position();
            return Some(
                art.object(thing, rules, footing(thing.elevation())?)?
                    .at(x, y),
            );
        }
        if relief.is_flat() {
            return thing.sprite().or_else(|| art.object(thing, rules, 0.0));
        }
        art.object(thing, rules, footing(show.floor(relief.spot_of(thing)))?)
    };
    let things = near(&world.things, player).filter(|index| !world.taken.contains(index));
    let objects =
        (things.map(|index| &level.things()[index])).filter(|it| it.role() != Role::Enemy);
    let (dead, living): (Vec<_>, Vec<_>) = near(&world.haunts, player)
        .map(|index| &world.monsters[index])
        .filter(|monster| monster.deed != Deed::Held)
        .partition(|monster| monster.deed == Deed::Dead);
    let monsters = dead
        .into_iter()
        .chain(living)
        .filter_map(|monster| monster_sprite(show, monster, footing));
    let is_near = |sprite: &Sprite| {
        (0..2).all(|i| (sprite.position()[i] - player.position()[i]).abs() < SIGHT_TILES)
    };
    objects
        .filter_map(object)
        .chain(monsters)
        .filter(is_near)
        .collect()
}

/// The entries that may be in sight. A monster on its way is drawn a tile short of its own.
fn near(index: &TileIndex, player: Camera) -> impl Iterator<Item = usize> + use<> {
    let middle = tile_at(player.position());
    index
        .around(middle, [SIGHT_TILES as i32 + 2; 2])
        .into_iter()
}

/// `footing` gives the height at which feet are drawn, if they are.
fn monster_sprite(
    show: &Show<'_>,
    monster: &Monster,
    footing: impl Fn(f64) -> Option<f64>,
) -> Option<Sprite> {
    let Show {
        level, art, now, ..
    } = *show;
    let (thing, progress) = (
        &level.things()[monster.thing],
        monster.motion.span.progress(now),
    );
    let is_flinching = !monster.flinch.is_over(now);
    let lunge = match monster.deed {
        Deed::Aiming => -0.08 * progress,
        Deed::Striking if progress < 2.0 * BLOW => 0.2 * arch(progress / (2.0 * BLOW)),
        _ => 0.0,
    };
    let pose = show
        .moving(monster.motion)
        .advanced(lunge - 0.08 * arch(monster.flinch.progress(now)));
    let Placing { scale, elevation } = placing_of(thing);
    let (feet, rules) = (footing(pose.elevation())?, &show.world.rules);
    let elevation = feet + elevation;
    let own_sprite = || match show.world.maze.relief.is_flat() {
        true => thing.sprite(),
        false => Some(thing.sprite()?.with_elevation(elevation)),
    };
    let sprite = match monster.deed {
        deed if art.animates(thing, rules) => {
            art.monster(thing, rules, Pose::of(deed, progress, is_flinching), feet)?
        }
        // With only the picture that it spawns with, a monster hops along and shrinks away.
        Deed::Dead => own_sprite()?.with_scale(scale * (1.0 - progress)),
        Deed::Walking => thing
            .sprite()?
            .with_elevation(elevation + 0.03 * arch(2.0 * progress % 1.0)),
        _ => own_sprite()?,
    };
    Some(
        sprite
            .at(pose.position()[0], pose.position()[1])
            .facing(pose.degrees()),
    )
}

/// The light of blows as they are struck.
pub fn flashes(show: &Show<'_>, player: Camera) -> impl Iterator<Item = Light> {
    let Show { world, now, .. } = *show;
    let flash = move |monster: &Monster| {
        let left = 1.0 - monster.motion.span.progress(now) / BLOW;
        let [x, y] = monster.motion.to.camera().advanced(0.3).position();
        let light = Light::at(x, y)
            .with_elevation(show.floor(monster.motion.to.spot()))
            .with_colour([255, 210, 140])
            .with_radius(3.0)
            .with_strength(1.5 * left);
        (monster.deed == Deed::Striking && left > 0.0).then_some(light)
    };
    let monsters = near(&world.haunts, player).map(|index| &world.monsters[index]);
    monsters.filter_map(flash).take(MOST_FLASHES)
}

/// Painted walls all look alike, so an exit switch that faces the player hangs on its wall as a plaque.
pub fn plaques(level: &Level, world: &World, player: Camera) -> impl Iterator<Item = Sprite> {
    let toward_player = Stance::nearest(player.position(), player.degrees())
        .facing
        .opposite();
    let things = near(&world.things, player).map(|index| &level.things()[index]);
    let switches = things.filter(move |thing| is_switch(thing, toward_player));
    switches.filter_map(move |switch| {
        let tile = tile_at(switch.position());
        let texture = level.scene().cell(tile[0], tile[1])?.face(toward_player)?;
        let face = Stance::nearest(switch.position(), degrees_toward(toward_player));
        let [x, y] = face.camera().advanced(0.51).position();
        Some(
            Sprite::new(texture, x, y)
                .with_scale(0.7)
                .with_elevation(0.2),
        )
    })
}
