//! Copies the baked light into one texture, with a square tile for each quad.

use std::collections::HashMap;

use crate::fixed::{Q8_ONE, Q16_TO_Q8, quantise, quantise_height};
use crate::records::{PATCH_SIDE, pack_light};
use crate::render::job::Job;
use crate::render::reference::ladders::light_in_air;
use crate::render::reference::light::{FOOT, MIDDLE, TOP, blend_lights, light_at};

/// Samples along a tile's side, both edges included.
const SIDE: usize = PATCH_SIDE as usize;
const TILES_ACROSS: usize = 256;

type Tile = [[u32; SIDE]; SIDE];

/// The packed light at a point in tiles, as our own back ends would read it.
pub fn light_at_point(job: &Job<'_>, [x, y, height]: [f64; 3]) -> u32 {
    // The map has a ring of padding.
    let point = [x, y].map(|part| quantise(part + 1.0));
    if job.features.heights {
        return light_in_air(job, point, quantise_height(height), Q8_ONE);
    }
    let at = |level: u32| light_at(&job.params, &job.tables, point, level, Q8_ONE);
    let from_middle = (2.0 * height - 1.0).clamp(-1.0, 1.0);
    let end = if from_middle < 0.0 { FOOT } else { TOP };
    let weight = (from_middle * from_middle * f64::from(Q8_ONE)) as u32;
    pack_light(blend_lights(at(MIDDLE), at(end), weight).map(|channel| channel >> Q16_TO_Q8))
}

/// Quads that are lit alike share a tile.
#[derive(Default)]
pub struct LightMap {
    numbers: HashMap<Tile, usize>,
}

impl LightMap {
    /// Samples the light over a unit square. Gives the middles of the first and last texels.
    pub fn add(&mut self, light: impl Fn([f64; 2]) -> u32) -> [[f32; 2]; 2] {
        let share = |sample: usize| sample as f64 / (SIDE - 1) as f64;
        let tile = std::array::from_fn(|y| std::array::from_fn(|x| light([share(x), share(y)])));
        let next = self.numbers.len();
        let corner = corner_of(*self.numbers.entry(tile).or_insert(next));
        [0, SIDE - 1].map(|sample| corner.map(|first| (first + sample) as f32 + 0.5))
    }

    pub fn size(&self) -> [u32; 2] {
        let rows = self.numbers.len().div_ceil(TILES_ACROSS).max(1);
        [TILES_ACROSS, rows].map(|tiles| (tiles * SIDE) as u32)
    }

    /// By rows. A packed light is a texel of `Rgb10a2Unorm`.
    pub fn texels(&self) -> Vec<u32> {
        let [width, height] = self.size().map(|side| side as usize);
        let mut texels = vec![0; width * height];
        for (tile, &number) in &self.numbers {
            let [left, top] = corner_of(number);
            for (y, row) in (top..).zip(tile) {
                texels[y * width + left..][..SIDE].copy_from_slice(row);
            }
        }
        texels
    }
}

fn corner_of(tile: usize) -> [usize; 2] {
    [tile % TILES_ACROSS * SIDE, tile / TILES_ACROSS * SIDE]
}
