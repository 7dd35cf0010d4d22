//! Light, fog and dithering. Twin of `shaders/light.wgsl`.

use crate::fixed::{FRACTION, mul_div};
use crate::records::{OPAQUE, PATCH, PATCH_LAYER, PATCH_SIDE, Params, SOLID, WHITE_LIGHT};
use crate::render::job::Tables;

/// The heights within a patch of light.
pub const FOOT: u32 = 0;
pub const MIDDLE: u32 = 1;
pub const TOP: u32 = 2;

#[inline]
pub fn channels(light: u32) -> [u32; 3] {
    [light & 1023, light >> 10 & 1023, light >> 20]
}

#[inline]
pub fn pack_light([red, green, blue]: [u32; 3]) -> u32 {
    red | green << 10 | blue << 20
}

/// How much shows through the fog at a depth, 0 to 256.
#[inline]
pub fn clarity_at(params: &Params, depth: u32) -> u32 {
    if params.fog_depth == 0 {
        return 256;
    }
    let halvings = mul_div(depth, 256, params.fog_depth).min(10 << 8);
    let part = halvings & 255;
    // A parabola through 2^-x from 0 to 1, Q.16.
    let power = 65536 - ((part * (44014 - ((part * 11246) >> 8))) >> 8);
    ((power >> (halvings >> 8)) + 128) >> 8
}

#[inline]
pub fn patch_at(params: &Params, tables: &Tables<'_>, point: [i32; 2]) -> u32 {
    let [x, y] =
        [0, 1].map(|axis| (point[axis] >> 20).clamp(0, params.map_size[axis] as i32 - 1) as u32);
    tables.patches[(y * params.map_size[0] + x) as usize]
}

/// The light at a point and height, dimmed by fog.
#[inline]
pub fn light_at(
    params: &Params,
    tables: &Tables<'_>,
    point: [i32; 2],
    height: u32,
    clarity: u32,
) -> u32 {
    if params.lit == 0 {
        return WHITE_LIGHT / 256 * clarity;
    }
    // Eighths of a cell, Q.8.
    let [x, y] = point.map(|part| (part as u32 & FRACTION) >> 9);
    let first = patch_at(params, tables, point) * PATCH
        + height * PATCH_LAYER
        + (y >> 8) * PATCH_SIDE
        + (x >> 8);
    let [a, b, c, d] = [0, 1, PATCH_SIDE, PATCH_SIDE + 1]
        .map(|at| channels(tables.light_samples[(first + at) as usize]));
    let [across, down] = [x & 255, y & 255];
    pack_light([0, 1, 2].map(|channel| {
        let upper = a[channel] * (256 - across) + b[channel] * across;
        let lower = c[channel] * (256 - across) + d[channel] * across;
        (((upper * (256 - down) + lower * down) >> 8) * clarity + 0x8000) >> 16
    }))
}

/// From one light to another by `weight`, 0 to 256. The result is Q.16.
#[inline]
pub fn blend_lights(from: u32, to: u32, weight: u32) -> [u32; 3] {
    let (from, to) = (channels(from), channels(to));
    [0, 1, 2].map(|channel| from[channel] * (256 - weight) + to[channel] * weight)
}

/// A 4 x 4 ordered dither, Q.16, always under 1.
#[inline]
pub const fn dither([x, y]: [u32; 2]) -> u32 {
    let crossed = x ^ y;
    ((crossed & 1) << 3 | (y & 1) << 2 | crossed & 2 | (y & 2) >> 1) << 12 | 0x800
}

/// A texel as a pixel. White light and no fog leave it as it is. 255 x 2^18 fits with room to add.
#[inline]
pub fn shade(params: &Params, texel: u32, light: [u32; 3], clarity: u32, pixel: [u32; 2]) -> u32 {
    let glow = ((texel >> 24).max(SOLID) - SOLID) * 2 * clarity;
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let haze = ((params.fog_colour >> (8 * channel) & 255) * (256 - clarity)) << 8;
        (((texel >> (8 * channel) & 255) * light[channel].max(glow) + haze + dither(pixel)) >> 16)
            .min(255)
    });
    red | green << 8 | blue << 16 | OPAQUE
}
