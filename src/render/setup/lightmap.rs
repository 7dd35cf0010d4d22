//! Bakes a scene's light into a patch of samples for each cell, and rebakes what changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::ambient::Surroundings;
use super::point_light::{add_light, reach};
use crate::error::{Result, refuse};
use crate::journal::{Table, Version};
use crate::records::{
    BLOCK_PATCH, LIGHT_MAX, PATCH_SAMPLES, WHITE_LIGHT, pack_light, unpack_light,
};
use crate::scene::Place;
use crate::{Light, Scene, limits};

type Patch = [u32; PATCH_SAMPLES as usize];

/// Cells baked between one check of the limit and the next.
const BATCH: usize = 1024;

#[derive(Default)]
pub struct Lightmap {
    /// For each cell, its patch.
    pub patches: Table<u32>,
    pub samples: Table<u32>,
    seen: Version,
    /// Patches of cells that no point light reaches.
    shared: HashMap<Surroundings, u32>,
    /// Patches that belong to one cell.
    own: HashMap<Place, u32>,
    moving_lights: Vec<Light>,
    /// The cells under moving lights, by index, with the patches to give them back.
    displaced: Vec<(usize, u32)>,
    /// The patches that those cells have meanwhile.
    temporary: Vec<u32>,
}

fn places_in([columns, rows]: [RangeInclusive<i32>; 2]) -> impl Iterator<Item = Place> {
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
}

/// The lights that may reach each wanted cell, in their own order, so that sums never differ.
fn lights_by_place<'a>(
    scene: &Scene,
    lights: &'a [Light],
    is_wanted: impl Fn(Place) -> bool,
) -> BTreeMap<Place, Vec<&'a Light>> {
    let mut by_place: BTreeMap<Place, Vec<&Light>> = BTreeMap::new();
    for light in lights {
        for place in places_in(reach(scene, light))
            .filter(|&place| !scene.is_opaque_block(place) && is_wanted(place))
        {
            by_place.entry(place).or_default().push(light);
        }
    }
    by_place
}

/// A cell's patch under some lights, or `None` if none of them arrives.
fn bake(scene: &Scene, place: Place, lights: &[&Light], with_ambient: bool) -> Option<Patch> {
    let surroundings = Surroundings::of(scene, place);
    let mut irradiance = if with_ambient {
        surroundings.irradiance()
    } else {
        [[0.0; PATCH_SAMPLES as usize]; 3]
    };
    let arrived = lights
        .iter()
        .filter(|light| add_light(scene, light, place, &mut irradiance))
        .count();
    (arrived > 0).then(|| surroundings.shaded(&irradiance, scene.corner_shade))
}

impl Lightmap {
    pub fn update(&mut self, scene: &Scene, moving_lights: &[Light]) -> Result<()> {
        let version = scene.light_edits.version();
        if self.seen == version && self.moving_lights == moving_lights {
            return Ok(());
        }
        for (index, patch) in self.displaced.drain(..) {
            self.patches.set(index, patch);
        }
        let edits = scene.light_edits.since(std::mem::take(&mut self.seen));
        // Edits leave unused patches behind, so they may reach the limit where a fresh start would not.
        if edits.is_none_or(|edits| self.rebake_around(scene, edits).is_err()) {
            self.bake_all(scene)?;
        }
        self.add_moving_lights(scene, moving_lights);
        self.seen = version;
        Ok(())
    }

    fn bake_all(&mut self, scene: &Scene) -> Result<()> {
        *self = Self {
            patches: vec![BLOCK_PATCH; scene.ray_map.cells.len()].into(),
            ..Self::default()
        };
        self.append(&[WHITE_LIGHT / 2; PATCH_SAMPLES as usize]);
        let places = places_in(scene.size().map(|side| -1..=side as i32));
        self.rebake(
            scene,
            places,
            lights_by_place(scene, &scene.lights, |_| true),
        )
    }

    /// An edit changes the ambient light of the cells next to it, and the shadows of each light near it.
    fn rebake_around(&mut self, scene: &Scene, edits: &[Place]) -> Result<()> {
        let edits: BTreeSet<Place> = edits.iter().copied().collect();
        let around = |place: Place| {
            [0, 1].map(|axis| {
                (place[axis] - 1).max(-1)..=(place[axis] + 1).min(scene.size()[axis] as i32)
            })
        };
        let mut stale: BTreeSet<Place> = edits
            .iter()
            .flat_map(|&place| places_in(around(place)))
            .collect();
        for light in &scene.lights {
            let area = reach(scene, light);
            for edit in edits
                .iter()
                .filter(|edit| area[0].contains(&edit[0]) && area[1].contains(&edit[1]))
            {
                // A shadow falls only on the far side of what casts it.
                let shadow = [0, 1].map(|axis| {
                    match edit[axis].cmp(&(light.position[axis].floor() as i32)) {
                        std::cmp::Ordering::Less => *area[axis].start()..=edit[axis],
                        std::cmp::Ordering::Equal => area[axis].clone(),
                        std::cmp::Ordering::Greater => edit[axis]..=*area[axis].end(),
                    }
                });
                stale.extend(places_in(shadow));
            }
        }
        if stale.is_empty() {
            return Ok(());
        }
        let lights = lights_by_place(scene, &scene.lights, |place| stale.contains(&place));
        self.rebake(scene, stale.into_iter(), lights)
    }

    fn rebake(
        &mut self,
        scene: &Scene,
        places: impl Iterator<Item = Place>,
        lights: BTreeMap<Place, Vec<&Light>>,
    ) -> Result<()> {
        for place in places.filter(|place| !lights.contains_key(place)) {
            self.assign(scene, place, None)?;
        }
        for batch in Vec::from_iter(lights).chunks(BATCH) {
            let baked: Vec<_> = batch
                .par_iter()
                .map(|(place, lights)| bake(scene, *place, lights, true))
                .collect();
            batch
                .iter()
                .zip(&baked)
                .try_for_each(|((place, _), patch)| self.assign(scene, *place, patch.as_ref()))?;
        }
        Ok(())
    }

    fn assign(&mut self, scene: &Scene, place: Place, own_patch: Option<&Patch>) -> Result<()> {
        let next = self.patch_count();
        let patch = if let Some(samples) = own_patch {
            let patch = *self.own.entry(place).or_insert(next);
            self.samples
                .write((patch * PATCH_SAMPLES) as usize, samples);
            patch
        } else if scene.is_opaque_block(place) {
            BLOCK_PATCH
        } else {
            let surroundings = Surroundings::of(scene, place);
            let patch = *self.shared.entry(surroundings).or_insert(next);
            if patch == next {
                self.append(&surroundings.shaded(&surroundings.irradiance(), scene.corner_shade));
            }
            patch
        };
        if self.own.len() + self.shared.len() > limits::LIGHT_PATCHES {
            refuse!(
                "a scene has at most {} differently lit cells",
                limits::LIGHT_PATCHES
            );
        }
        self.patches.set(scene.ray_map.index(place), patch);
        Ok(())
    }

    /// Gives each cell under a moving light a temporary patch that holds its own light and the moving ones.
    fn add_moving_lights(&mut self, scene: &Scene, moving_lights: &[Light]) {
        moving_lights.clone_into(&mut self.moving_lights);
        let lights = Vec::from_iter(lights_by_place(scene, moving_lights, |_| true));
        for batch in lights.chunks(BATCH) {
            let baked: Vec<_> = batch
                .par_iter()
                .map(|(place, lights)| bake(scene, *place, lights, false))
                .collect();
            for ((place, _), added) in batch.iter().zip(&baked) {
                let Some(added) = added else { continue };
                let index = scene.ray_map.index(*place);
                let under = &self.samples[(self.patches[index] * PATCH_SAMPLES) as usize..];
                let sum: Patch = std::array::from_fn(|at| {
                    let (under, added) = (unpack_light(under[at]), unpack_light(added[at]));
                    pack_light(
                        [0, 1, 2].map(|channel| (under[channel] + added[channel]).min(LIGHT_MAX)),
                    )
                });
                if self.temporary.len() == self.displaced.len() {
                    self.temporary.push(self.patch_count());
                }
                let patch = self.temporary[self.displaced.len()];
                self.samples.write((patch * PATCH_SAMPLES) as usize, &sum);
                self.displaced.push((index, self.patches[index]));
                self.patches.set(index, patch);
            }
        }
    }

    fn patch_count(&self) -> u32 {
        self.samples.len() as u32 / PATCH_SAMPLES
    }

    fn append(&mut self, patch: &Patch) {
        self.samples.write(self.samples.len(), patch);
    }
}
