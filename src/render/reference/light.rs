//! Light, fog and dithering. Twin of `shaders/light.wgsl`.
//!
//! ```text
//!   pixel = texel * max(light, glow) * transmittance + fog colour * (1 - transmittance)
//! ```
//!
//! *Transmittance* is the share of a surface that shows through the fog. Light comes from the
//! lightmap that `setup/light/` bakes. Each cell has a *patch* of it: 9 x 9 samples from edge
//! to edge, at each of three heights.

use crate::each::Each;
use crate::fixed::{
    FRACTION, Q8_BITS, Q8_FRACTION, Q8_HALF, Q8_ONE, Q16_BITS, Q16_HALF, Q16_ONE, Q16_TO_Q8,
    Q20_TO_Q8, Q24_TO_Q16, cell_of, mul_div,
};
use crate::records::{
    BYTE_MAX, OPAQUE, PATCH_LAYER, PATCH_SAMPLES, PATCH_SIDE, PATCH_STEP_BITS, Params, glow_of,
    grey_light, pack_bytes, pack_light, unpack_bytes, unpack_light,
};
use crate::render::job::{Job, Tables};

/// The heights within a patch: at the floor, half way up and at the ceiling.
pub const FOOT: u32 = 0;
pub const MIDDLE: u32 = 1;
pub const TOP: u32 = 2;
/// Turns a Q.20 position within a cell into Q.8 steps of its patch.
pub const TO_PATCH_STEPS_Q8: u32 = Q20_TO_Q8 - PATCH_STEP_BITS;
/// After this many halvings nothing shows through the fog.
pub const MAX_HALVINGS: u32 = 10;
/// From 0 to 1, 2^-x is about 1 - x (A - B x). These are A and B, Q.16.
pub const HALVING_A: u32 = 44_014;
pub const HALVING_B: u32 = 11_246;
/// Times a texel's glow, gives the Q.8 light that it stands for.
pub const GLOW_TO_Q8: u32 = 2;
/// One of the dither's 16 levels, Q.16.
pub const DITHER_STEP: u32 = Q16_ONE / 16;

/// A half to the power of `exponent`. Both are Q.8.
#[inline]
pub fn half_to_the(exponent: u32) -> u32 {
    let halvings = exponent.min(MAX_HALVINGS * Q8_ONE);
    // Whole halvings are a shift, and a parabola does the fraction.
    let (whole, fraction) = (halvings >> Q8_BITS, halvings & Q8_FRACTION);
    let slope = HALVING_A - ((fraction * HALVING_B) >> Q24_TO_Q16);
    let left = Q16_ONE - ((fraction * slope) >> Q24_TO_Q16);
    ((left >> whole) + Q8_HALF) >> Q16_TO_Q8
}

/// The transmittance at a depth, Q.8, from 0 to 1.
#[inline]
pub fn transmittance_at(params: &Params, depth: u32) -> u32 {
    if params.fog_depth == 0 {
        return Q8_ONE;
    }
    half_to_the(mul_div(depth, Q8_ONE, params.fog_depth))
}

/// The patch of the cell that holds a point, or of the nearest cell.
#[inline]
pub fn patch_at(params: &Params, tables: &Tables<'_>, point: [i32; 2]) -> u32 {
    let (cell, size) = (cell_of(point), params.map_size);
    let [x, y] = [0, 1].each(|axis| cell[axis].clamp(0, size[axis] as i32 - 1) as u32);
    tables.patches[(y * size[0] + x) as usize]
}

/// From one packed light to another by a Q.8 `weight` from 0 to 1. The result is Q.16, under 4.
#[inline]
pub fn blend_lights(from: u32, to: u32, weight: u32) -> [u32; 3] {
    let (from, to) = (unpack_light(from), unpack_light(to));
    [0, 1, 2].each(|channel| from[channel] * (Q8_ONE - weight) + to[channel] * weight)
}

/// The packed light at a point and height of a patch, times the transmittance: a bilinear blend of
/// the four samples around the point.
#[inline]
pub fn light_in_patch(
    tables: &Tables<'_>,
    patch_number: u32,
    point: [i32; 2],
    height: u32,
    transmittance: u32,
) -> u32 {
    let steps = point.each(|part| (part as u32 & FRACTION) >> TO_PATCH_STEPS_Q8);
    let [column, row] = steps.each(|part| part >> Q8_BITS);
    let [across, down] = steps.each(|part| part & Q8_FRACTION);
    let layer = patch_number * PATCH_SAMPLES + height * PATCH_LAYER;
    let first = layer + row * PATCH_SIDE + column;

    let sample = |offset: u32| tables.light_samples[(first + offset) as usize];
    let upper = blend_lights(sample(0), sample(1), across);
    let lower = blend_lights(sample(PATCH_SIDE), sample(PATCH_SIDE + 1), across);
    // Both products are Q.24 and under 4, which takes 26 bits. The last shift leaves Q.8.
    pack_light([0, 1, 2].each(|channel| {
        let light = (upper[channel] * (Q8_ONE - down) + lower[channel] * down) >> Q24_TO_Q16;
        (light * transmittance + Q16_HALF) >> Q16_BITS
    }))
}

/// The same in the patch of the point's own cell, or white in a frame that is not lit.
#[inline]
pub fn light_at(
    params: &Params,
    tables: &Tables<'_>,
    point: [i32; 2],
    height: u32,
    transmittance: u32,
) -> u32 {
    if params.lit == 0 {
        return grey_light(transmittance);
    }
    let patch_number = patch_at(params, tables, point);
    light_in_patch(tables, patch_number, point, height, transmittance)
}

/// A 4 x 4 ordered dither, Q.16, always under 1. It hides the bands in dim light.
#[inline]
pub const fn dither([x, y]: [u32; 2]) -> u32 {
    // Bayer's matrix: the low two bits of x ^ y and of y, interleaved and reversed.
    let crossed = x ^ y;
    let level = (crossed & 1) << 3 | (y & 1) << 2 | crossed & 2 | (y & 2) >> 1;
    (level * DITHER_STEP) | (DITHER_STEP / 2)
}

/// The formula at the top of this file. `light` is Q.16 and already holds the transmittance.
/// White light and no fog leave a texel as it is.
#[inline]
fn shade(params: &Params, texel: u32, light: [u32; 3], transmittance: u32, pixel: [u32; 2]) -> u32 {
    let (surface, fog) = (unpack_bytes(texel), unpack_bytes(params.fog_colour));
    let glow = glow_of(texel) * GLOW_TO_Q8 * transmittance;
    let fog_share = (Q8_ONE - transmittance) << Q8_BITS;
    let [red, green, blue] = [0, 1, 2].each(|channel| {
        // A byte times a light under 2^18 takes 26 bits, which leaves room to add.
        let lit = surface[channel] * light[channel].max(glow);
        let inscatter = fog[channel] * fog_share;
        ((lit + inscatter + dither(pixel)) >> Q16_BITS).min(BYTE_MAX)
    });
    pack_bytes([red, green, blue, BYTE_MAX])
}

/// The last step for every surface. It gives the depth in place of a colour if the job asks for that.
#[inline]
pub fn finish_pixel(
    job: &Job<'_>,
    texel: u32,
    depth: u32,
    light: [u32; 3],
    transmittance: u32,
    pixel: [u32; 2],
) -> u32 {
    if job.features.depth {
        depth
    } else if job.features.shaded {
        shade(&job.params, texel, light, transmittance, pixel)
    } else {
        texel | OPAQUE
    }
}
