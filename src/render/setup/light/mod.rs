//! Bakes a scene's light into a patch of samples for each cell, and rebakes only what changes.
//!
//! | File | Answers |
//! |---|---|
//! | [`ambient`] | What light has a cell of its own, and how dark are its corners? |
//! | [`point_light`] | How much does a point light add? |
//! | [`shadows`] | Which samples does it see? |
//! | [`arrivals`] | Which lights arrive at a cell, and which may an edit have changed? |
//! | [`patches`] | Where are a cell's samples kept? |
//!
//! A patch is always summed anew from all that arrives, in one order. So its samples depend only on
//! the scene as it is, and not on the edits that led there.

mod ambient;
mod arrivals;
mod patches;
mod point_light;
mod shadows;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::journal::Version;
use crate::records::{LIGHT_MAX, pack_light, unpack_light};
use crate::scene::Place;
use crate::scene::obstacles::LightEdit;
use crate::{Light, Scene};
use ambient::{DARKNESS, Surroundings};
use arrivals::{Arrivals, Changes};
use patches::{Patch, Patches};

/// Cells that are baked at once, which bounds the memory for their results.
const BATCH: usize = 4096;

#[derive(Default)]
pub struct Lightmap {
    pub patches: Patches,
    seen: Version,
    fixed: Arrivals,
    moving: Arrivals,
}

/// What an update cost.
#[derive(Debug, Default, PartialEq)]
pub struct Work {
    /// Pairs of a light and a cell whose shadows were looked at.
    traced: usize,
    /// Patches that were summed.
    baked: usize,
}

/// A cell's new light.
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
fn sum_up(scene: &Scene, edits: &[LightEdit]) -> (Vec<Place>, Changes) {
    let (mut ambient, mut changes) = (Vec::new(), Changes::new());
    for &edit in edits {
        match edit {
            LightEdit::Ambient(place) => ambient.extend(places_in([0, 1].map(|axis| {
                (place[axis] - 1).max(-1)..=(place[axis] + 1).min(scene.size()[axis] as i32)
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
    /// Catches up with a scene and a view's lights.
    pub fn update(&mut self, scene: &Scene, moving_lights: &[Light]) -> Work {
        let (version, mut work) = (scene.light_edits.version(), Work::default());
        if self.seen == version && self.moving.lights == moving_lights {
            return work;
        }
        let (mut stale, changes) = match scene.light_edits.since(self.seen) {
            Some(edits) => sum_up(scene, edits),
            None => {
                *self = Self {
                    patches: Patches::new(scene.ray_map.cells.len()),
                    ..Self::default()
                };
                let everywhere = places_in(scene.size().map(|side| -1..=side as i32));
                (everywhere.collect(), Changes::new())
            }
        };
        if self.seen != version {
            stale.extend(self.fixed.follow(scene, &scene.lights, &changes, &mut work));
        }
        let stale = distinct(stale);
        self.rebake(scene, &stale, Self::bake_still);

        let mut covered = self
            .moving
            .follow(scene, moving_lights, &changes, &mut work);
        covered.extend(stale.iter().filter(|&&place| self.moving.any_at(place)));
        let covered = distinct(covered);
        self.rebake(scene, &covered, Self::bake_cover);

        self.seen = version;
        work.baked = stale.len() + covered.len();
        work
    }

    fn bake_still(&self, scene: &Scene, place: Place) -> Baked {
        if scene.obstacles(place).is_opaque {
            return Baked::Block;
        }
        let surroundings = Surroundings::of(scene, place);
        if !self.fixed.any_at(place) {
            return Baked::Shared(surroundings);
        }
        let irradiance = self.fixed.added_to(surroundings.irradiance(), place);
        Baked::Own(Box::new(
            surroundings.shaded(&irradiance, scene.corner_shade),
        ))
    }

    fn bake_cover(&self, scene: &Scene, place: Place) -> Baked {
        if !self.moving.any_at(place) {
            return Baked::Uncovered;
        }
        let irradiance = self.moving.added_to(DARKNESS, place);
        let mut patch = Surroundings::of(scene, place).shaded(&irradiance, scene.corner_shade);
        let still = self.patches.still_samples(scene.ray_map.index(place));
        for (sample, &still) in patch.iter_mut().zip(still) {
            let (moving, still) = (unpack_light(*sample), unpack_light(still));
            *sample = pack_light(
                [0, 1, 2].map(|channel| (moving[channel] + still[channel]).min(LIGHT_MAX)),
            );
        }
        Baked::Covered(Box::new(patch))
    }

    fn rebake(&mut self, scene: &Scene, places: &[Place], bake: fn(&Self, &Scene, Place) -> Baked) {
        for batch in places.chunks(BATCH) {
            let baked: Vec<Baked> = batch
                .par_iter()
                .map(|&place| bake(self, scene, place))
                .collect();
            for (&place, baked) in batch.iter().zip(baked) {
                let (patches, cell) = (&mut self.patches, scene.ray_map.index(place));
                match baked {
                    Baked::Block => patches.set_block(cell),
                    Baked::Shared(alike) => patches.set_shared(cell, alike, scene.corner_shade),
                    Baked::Own(samples) => patches.set_own(cell, &samples),
                    Baked::Covered(samples) => patches.cover(cell, &samples),
                    Baked::Uncovered => patches.uncover(cell),
                }
            }
        }
    }
}
