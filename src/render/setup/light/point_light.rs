//! How far a point light reaches, and what it adds to one cell.

use std::ops::RangeInclusive;

use super::ambient::{Irradiance, PerSample, SAMPLE_POSITIONS};
use super::shadows::SOURCE_COUNT;
use crate::each::Each;
use crate::records::PATCH_LAYER;
use crate::scene::Place;
use crate::{Light, Scene};

/// At the edge of its reach, the inverse square alone would dim a light by one more than this.
const FALLOFF: f32 = 5.0;
const SAMPLES: usize = PATCH_LAYER as usize;

/// The columns and rows of the map and its padding that a light may reach.
pub fn reach(scene: &Scene, light: &Light) -> [RangeInclusive<i32>; 2] {
    let radius = light.radius.max(0.0);
    [0, 1].each(|axis| {
        let [first, last] =
            [-radius, radius].each(|offset| (light.position[axis] + offset).floor() as i32);
        first.max(-1)..=last.min(scene.size()[axis] as i32)
    })
}

/// A light's position from a cell's corner, in tiles.
fn position_in(light: &Light, place: Place) -> [f32; 2] {
    [0, 1].each(|axis| (light.position[axis] - f64::from(place[axis])) as f32)
}

/// Turns the square of a distance into the square of its share of a light's radius.
fn per_square_radius(light: &Light) -> f32 {
    (1.0 / (light.radius * light.radius)) as f32
}

/// Whether any of a cell lies within the radius of a light that shines.
pub fn is_in_radius(light: &Light, place: Place) -> bool {
    let [gap_x, gap_y] = position_in(light, place).each(|part| part - part.clamp(0.0, 1.0));
    light.shines() && (gap_x * gap_x + gap_y * gap_y) * per_square_radius(light) < 1.0
}

/// Adds a light to a patch. For each of its layers, `rises` says how far it is above the light, in
/// tiles, and `sources` how many of the light's sources each sample sees.
pub fn add_light(
    light: &Light,
    place: Place,
    rises: [f32; 3],
    sources: [&PerSample; 3],
    irradiance: &mut Irradiance,
) {
    let (position, per_square_radius) = (position_in(light, place), per_square_radius(light));
    let colour = light
        .colour
        .each(|channel| f32::from(channel) / 255.0 * light.strength as f32 / SOURCE_COUNT as f32);
    let [xs, ys] = &SAMPLE_POSITIONS;
    for (layer, (dz, sources)) in rises.into_iter().zip(sources).enumerate() {
        let mut amounts: PerSample = [0.0; SAMPLES];
        for sample in 0..SAMPLES {
            // An inverse square, tamed at the light and faded to nothing at its radius.
            let [dx, dy] = [xs[sample] - position[0], ys[sample] - position[1]];
            let square = (dx * dx + dy * dy + dz * dz) * per_square_radius;
            let fade = (1.0 - square).max(0.0);
            amounts[sample] = fade * fade / (1.0 + FALLOFF * square) * sources[sample];
        }
        for (channel, share) in irradiance.iter_mut().zip(colour) {
            let sums = &mut channel[layer * SAMPLES..][..SAMPLES];
            for sample in 0..SAMPLES {
                sums[sample] += amounts[sample] * share;
            }
        }
    }
}
