//! The sprites of things and monsters.

use gridcast::internal::{Placing, placing_of};
use gridcast::{Camera, Level, Light, Role, Sprite, Thing};

use super::exits::is_switch;
use super::frame::Show;
use super::monster::{Deed, Monster};
use super::stance::{Stance, arch};
use super::world::World;
use crate::things::TileIndex;
use crate::tile::{degrees_toward, tile_at};

/// Nothing farther than this along either axis can be in view, whatever the painter's table.
const SIGHT_TILES: f64 = 11.0;
/// The share of a strike that shows the blow itself.
const BLOW: f64 = 0.25;
/// Pieces leave out what is this far above or below the player, in tiles.
const PAINTED_RISE: f64 = 1.0;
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
        let (sprite, relief) = (art.object(thing)?, &world.maze.relief);
        if relief.is_flat() {
            return Some(sprite);
        }
        let feet = footing(show.floor(relief.spot_of(thing)))?;
        Some(sprite.with_elevation(feet + placing_of(thing).elevation))
    };
    let things = near(&world.things, player).filter(|index| !world.taken.contains(index));
    let objects =
        (things.map(|index| &level.things()[index])).filter(|it| it.role() != Role::Enemy);
    let (dead, living): (Vec<_>, Vec<_>) = near(&world.haunts, player)
        .map(|index| &world.monsters[index])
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
    let elevation = footing(pose.elevation())? + elevation;
    let own_sprite = || match show.world.maze.relief.is_flat() {
        true => thing.sprite(),
        false => Some(thing.sprite()?.with_elevation(elevation)),
    };
    let sprite = match art.pose(thing, sheet_row(monster.deed, progress, is_flinching)) {
        Some(views) => Sprite::rotating(views, 0.0, 0.0)
            .with_scale(scale)
            .with_elevation(elevation),
        // With only the picture that it spawns with, a monster hops along and shrinks away.
        None if monster.deed == Deed::Dead => own_sprite()?.with_scale(scale * (1.0 - progress)),
        None if monster.deed == Deed::Walking => thing
            .sprite()?
            .with_elevation(elevation + 0.03 * arch(2.0 * progress % 1.0)),
        None => own_sprite()?,
    };
    Some(
        sprite
            .at(pose.position()[0], pose.position()[1])
            .facing(pose.degrees()),
    )
}

/// The rows are those of the built-in enemy sheets.
fn sheet_row(deed: Deed, progress: f64, is_flinching: bool) -> usize {
    match deed {
        Deed::Dead => 9 + (progress * 3.0) as usize,
        Deed::Striking if progress < BLOW => 6,
        _ if is_flinching => 8,
        Deed::Striking if progress < 2.0 * BLOW => 7,
        Deed::Aiming => 5,
        Deed::Walking => 1 + (progress * 4.0) as usize % 4,
        Deed::Sleeping | Deed::Waiting | Deed::Striking => 0,
    }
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
