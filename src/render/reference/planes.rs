//! The pixels of the two *planes*, floor and ceiling. Twin of `shaders/planes.wgsl`.

use super::light::{blend_lights, finish_pixel};
use super::rows::point_on;
use super::sampler::{MipView, anisotropic, nearest, taps_for};
use super::screen::below_horizon;
use super::sky::sky_pixel;
use crate::each::Each;
use crate::fixed::{Q8_BITS, Q8_FRACTION, Q8_ONE, Q20_TO_Q8, Q24_TO_Q20, TILE, cell_of};
use crate::records::{Column, OPEN_SKY, Params, Row, footprint_of, log2_size_of, plane_of, unpack};
use crate::render::job::Job;

/// For its footprint, a point counts as at most this far from the eye on each axis, Q.8.
pub const FOOTPRINT_REACH_Q8: u32 = 128 * Q8_ONE;

/// The texture of the floor or ceiling at a point. Off the map it is that of the nearest cell.
#[cfg_attr(optimised, inline(always))]
pub fn plane_texture(job: &Job<'_>, point: [i32; 2], is_ceiling: bool) -> u32 {
    let (cell, size) = (cell_of(point), job.params.map_size);
    // The first and last cells on each axis are padding.
    let [x, y] = [0, 1].each(|axis| cell[axis].clamp(1, size[axis] as i32 - 2) as u32);
    let planes = job.tables.cells[(y * size[0] + x) as usize].planes;
    plane_of(planes, is_ceiling)
}

/// The long axis of a pixel's footprint on the map, Q.20, at most a tile each way.
///
/// It lies along the ray, and is the same share of the way from the eye for a whole row.
#[inline]
fn plane_footprint(params: &Params, row: &Row, point: [i32; 2]) -> [i32; 2] {
    let (reach, tile) = (FOOTPRINT_REACH_Q8 as i32, TILE as i32);
    [0, 1].each(|axis| {
        let from_eye = point[axis].wrapping_sub(params.eye[axis]) >> Q20_TO_Q8;
        // Q.8 times Q.16. Each factor is at most 2^15, so the product fits.
        let length = from_eye.clamp(-reach, reach) * row.footprint_ratio as i32;
        (length >> Q24_TO_Q20).clamp(-tile, tile)
    })
}

pub fn plane_texel(job: &Job<'_>, row: &Row, texture: u32, point: [i32; 2]) -> u32 {
    let level = job.tables.mip(texture, log2_size_of(row.sampling));
    let mip = MipView::new(level.offset, level.size);
    // The texture repeats in each cell, so the point is its own texture coordinate.
    let uv = point.each(|part| part as u32);
    if job.features.smooth {
        let footprint = plane_footprint(&job.params, row, point);
        let taps = taps_for(footprint_of(row.sampling) * unpack(mip.size)[0]);
        let wraps = [true; 2];
        anisotropic(job.tables.texels, mip, uv, wraps, footprint, taps)
    } else {
        nearest(job.tables.texels, mip, uv)
    }
}

/// A pixel's light, blended from the probes on either side of it, Q.16.
#[inline]
fn plane_light(params: &Params, probes: &[u32], x: u32) -> [u32; 3] {
    let before = (x >> params.probe_shift) as usize;
    // The fraction of x / spacing, Q.8.
    let weight = (x << (Q8_BITS - params.probe_shift)) & Q8_FRACTION;
    blend_lights(probes[before], probes[before + 1], weight)
}

/// A pixel that no wall covers. `probes` is the row's light at each of its probes.
pub fn plane_pixel(
    job: &Job<'_>,
    row: &Row,
    column: &Column,
    probes: &[u32],
    [x, y]: [u32; 2],
) -> u32 {
    let below = below_horizon(&job.params, y);
    let point = point_on(&job.params, row, x);
    let texture = plane_texture(job, point, below < 0);
    if texture == OPEN_SKY {
        return sky_pixel(job, column, below.unsigned_abs());
    }
    let texel = plane_texel(job, row, texture, point);
    let light = plane_light(&job.params, probes, x);
    finish_pixel(job, texel, row.depth, light, row.transmittance, [x, y])
}
