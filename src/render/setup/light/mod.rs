//! Bakes a scene's light into a patch of samples for each *room*, and rebakes only what changes.
//! A room is a cell, or in a scene with heights one storey of a cell.
//!
//! | File | Answers |
//! |---|---|
//! | [`ambient`] | What light has a cell of its own, and how dark are its corners? |
//! | [`point_light`] | How much does a point light add? |
//! | [`shadows`] | Which samples does it see? |
//! | [`vicinity`] | Where may its rays meet something? |
//! | [`heights`] | How do floors, roofs and storeys change those answers? |
//! | [`sight`] | What is kept of them? |
//! | [`arrivals`] | Which lights arrive at a cell, and which may an edit have changed? |
//! | [`patches`] | Where are a room's samples kept? |
//!
//! A patch is always summed anew from all that arrives, in one order. So its samples depend only on
//! the scene as it is, and not on the edits that led there.

mod ambient;
mod arrivals;
mod heights;
mod patches;
mod point_light;
mod shadows;
mod sight;
#[cfg(test)]
mod tests;
mod vicinity;

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::each::Each;
use crate::journal::{Table, Version};
use crate::records::{LIGHT_MAX, MAX_STOREYS, pack_light, unpack_light};
use crate::scene::Place;
use crate::scene::obstacles::LightEdit;
use crate::{Light, Scene};
use ambient::{DARKNESS, Surroundings};
use arrivals::{Arrivals, Changes};
pub use heights::Terrain;
use heights::air::{Air, Storey};
use heights::layout::Layout;
use patches::{Patch, Patches};

/// Rooms that are baked at once, which bounds the memory for their results.
const BATCH: usize = 4096;

#[derive(Default)]
pub struct Lightmap {
    pub patches: Patches,
    /// Only a scene with heights has one.
    layout: Option<Layout>,
    seen: Version,
    fixed: Arrivals,
    moving: Arrivals,
}

/// What an update cost.
#[derive(Debug, Default, PartialEq)]
pub struct Work {
    /// Pairs of a light and a cell whose shadows were looked at.
    traced: usize,
    /// Cells whose patches were summed.
    baked: usize,
}

/// The air that one patch lights.
struct Room {
    place: Place,
    /// With no heights, a room is all of its cell.
    storey: Option<Storey>,
}

impl Room {
    fn surroundings(&self, terrain: Terrain<'_>) -> Surroundings {
        match &self.storey {
            Some(storey) => heights::ambient::surroundings_of(terrain, self.place, storey),
            None => Surroundings::of(terrain.scene, self.place),
        }
    }
}

/// A room's new light.
enum Baked {
    Block,
    /// No fixed light arrives.
    Shared(Surroundings),
    Own(Box<Patch>),
    /// Its still light and the moving lights together.
    Covered(Box<Patch>),
    Uncovered,
}

fn places_in([columns, rows]: [RangeInclusive<i32>; 2]) -> impl Iterator<Item = Place> {
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
}

/// Each place once, row by row.
fn distinct(mut places: Vec<Place>) -> Vec<Place> {
    places.sort_unstable_by_key(|&[x, y]| [y, x]);
    places.dedup();
    places
}

/// Sorts edits into the cells whose ambient light they bear on, and the changes to shadows.
/// A cell's ambient light depends on those up to `reach` away.
fn sum_up(scene: &Scene, edits: &[LightEdit], reach: i32) -> (Vec<Place>, Changes) {
    let (mut ambient, mut changes) = (Vec::new(), Changes::new());
    for &edit in edits {
        match edit {
            LightEdit::Ambient(place) => ambient.extend(places_in([0, 1].map(|axis| {
                (place[axis] - reach).max(-1)..=(place[axis] + reach).min(scene.size()[axis] as i32)
            }))),
            LightEdit::Shadow(place, area) => {
                let so_far = changes.entry(place).or_insert(area);
                *so_far = so_far.union(area);
            }
            // `Arrivals` compares the lists themselves.
            LightEdit::Lights => {}
        }
    }
    (ambient, changes)
}

impl Lightmap {
    fn new(terrain: Terrain<'_>) -> Self {
        let cells = terrain.scene.ray_map.cells.len();
        let mut lightmap = Self {
            layout: terrain.has_heights().then(|| Layout::new(cells)),
            ..Self::default()
        };
        lightmap.patches = Patches::new(cells * lightmap.rooms_in_a_cell());
        lightmap
    }

    /// The table through which a pixel finds its patch.
    pub fn patch_table(&self) -> &Table<u32> {
        (self.layout.as_ref()).map_or(&self.patches.shown, |layout| &layout.words)
    }

    fn rooms_in_a_cell(&self) -> usize {
        self.layout.as_ref().map_or(1, |_| MAX_STOREYS as usize)
    }

    /// Catches up with a scene and a view's lights.
    pub fn update(&mut self, terrain: Terrain<'_>, moving_lights: &[Light]) -> Work {
        let scene = terrain.scene;
        if terrain.has_heights() != self.layout.is_some() {
            self.seen = Version::default();
        }
        let (version, mut work) = (scene.light_edits.version(), Work::default());
        if self.seen == version && self.moving.lights == moving_lights {
            return work;
        }
        let (mut stale, changes) = match scene.light_edits.since(self.seen) {
            Some(edits) if terrain.has_heights() => sum_up(scene, edits, heights::ambient::REACH),
            Some(edits) => sum_up(scene, edits, 1),
            None => {
                *self = Self::new(terrain);
                let everywhere = places_in(scene.size().map(|side| -1..=side as i32));
                (everywhere.collect(), Changes::new())
            }
        };
        if self.seen != version {
            stale.extend(
                self.fixed
                    .follow(terrain, &scene.numbered_lights(), &changes, &mut work),
            );
        }
        let stale = distinct(stale);
        self.rebake(terrain, &stale, Self::bake_still);

        let mut covered = self
            .moving
            .follow(terrain, moving_lights, &changes, &mut work);
        covered.extend(stale.iter().filter(|&&place| self.moving.any_at(place)));
        let covered = distinct(covered);
        self.rebake(terrain, &covered, Self::bake_cover);

        self.seen = version;
        work.baked = stale.len() + covered.len();
        work
    }

    /// A cell's room with a number, unless it has no air there.
    fn room(&self, terrain: Terrain<'_>, place: Place, number: usize) -> Option<Room> {
        let storey = match self.layout {
            Some(_) => Some(Air::of(terrain, place).storey(number as u32)?),
            None if terrain.scene.obstacles(place).is_opaque => return None,
            None => None,
        };
        Some(Room { place, storey })
    }

    fn index(&self, scene: &Scene, place: Place, number: usize) -> usize {
        scene.ray_map.index(place) * self.rooms_in_a_cell() + number
    }

    fn bake_still(&self, terrain: Terrain<'_>, place: Place, number: usize) -> Baked {
        let Some(room) = self.room(terrain, place, number) else {
            return Baked::Block;
        };
        let surroundings = room.surroundings(terrain);
        if !self.fixed.any_in(&room) {
            return Baked::Shared(surroundings);
        }
        let irradiance = self.fixed.added_to(surroundings.irradiance(), &room);
        Baked::Own(Box::new(
            surroundings.shaded(&irradiance, terrain.scene.corner_shade),
        ))
    }

    fn bake_cover(&self, terrain: Terrain<'_>, place: Place, number: usize) -> Baked {
        let room = self.room(terrain, place, number);
        let Some(room) = room.filter(|room| self.moving.any_in(room)) else {
            return Baked::Uncovered;
        };
        let irradiance = self.moving.added_to(DARKNESS, &room);
        let mut patch =
            (room.surroundings(terrain)).shaded(&irradiance, terrain.scene.corner_shade);
        let still = self
            .patches
            .still_samples(self.index(terrain.scene, place, number));
        for (sample, &still) in patch.iter_mut().zip(still) {
            let (moving, still) = (unpack_light(*sample), unpack_light(still));
            *sample = pack_light(
                [0, 1, 2].each(|channel| (moving[channel] + still[channel]).min(LIGHT_MAX)),
            );
        }
        Baked::Covered(Box::new(patch))
    }

    fn rebake(
        &mut self,
        terrain: Terrain<'_>,
        places: &[Place],
        bake: fn(&Self, Terrain<'_>, Place, usize) -> Baked,
    ) {
        let (scene, rooms) = (terrain.scene, self.rooms_in_a_cell());
        for batch in places.chunks(BATCH / rooms) {
            let baked: Vec<Baked> = (0..batch.len() * rooms)
                .into_par_iter()
                .map(|at| bake(self, terrain, batch[at / rooms], at % rooms))
                .collect();
            for (at, baked) in baked.into_iter().enumerate() {
                let room = self.index(scene, batch[at / rooms], at % rooms);
                let patches = &mut self.patches;
                match baked {
                    Baked::Block => patches.set_block(room),
                    Baked::Shared(alike) => patches.set_shared(room, alike, scene.corner_shade),
                    Baked::Own(samples) => patches.set_own(room, &samples),
                    Baked::Covered(samples) => patches.cover(room, &samples),
                    Baked::Uncovered => patches.uncover(room),
                }
            }
        }
        if let Some(layout) = &mut self.layout {
            for &place in places {
                let cell = scene.ray_map.index(place);
                let patches = &self.patches.shown[cell * rooms..][..rooms];
                layout.set(cell, &Air::of(terrain, place), patches);
            }
        }
    }
}
