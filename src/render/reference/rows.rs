//! Sets up one screen row of floor or ceiling. Twin of `shaders/rows.wgsl`.
//!
//! The floor is level, so every pixel of a screen row sees it at one depth. The row therefore shows
//! a straight line on the map, at right angles to `forward`, with its pixels evenly spaced. A
//! [`Row`] is that line's centre, and its *step*, which is how far half a pixel moves along it. The
//! ceiling is the same, upside down.
//!
//! ```text
//!   depth  = height * focal / (distance below the horizon)
//!   centre = eye + forward * depth
//!   step   = right * depth * (half a pixel) / focal
//!   point  = centre + step * (half pixels right of the middle)
//! ```
//!
//! ```text
//!   from the side                            from above
//!
//!   eye *- - - -+- - - - - - horizon         o--o--o--C--o--o--o   C: centre
//!       | ' .   | below                       \       |       /    o--o: one pixel
//!       |     ' + the row                       \     |     /
//!   height      | ' .                             \   |depth
//!       |       |     ' .                           \ | /
//!   ----+-------+---------*-- floor                  eye
//!       |-focal-|
//!       |----- depth -----|
//! ```

use super::light::{FOOT, TOP, light_at, patch_at, transmittance_at};
use super::sampler::log2_size_for;
use super::screen::{HALF_PIXEL_Q8, below_horizon, pixel_width_at, right_of_middle, turned_right};
use crate::each::Each;
use crate::fixed::{Q16_HALF, Q16_ONE, TILE, UNIT, mul_div, signed_mul_div};
use crate::records::{BLOCK_PATCH, Params, Row, Wall, pack_sampling, step_bits_of};
use crate::render::job::Job;

/// The top bits that an offset along a row leaves free: one for its sign, and one to spare.
pub const GUARD_BITS: u32 = 2;
/// With more, [`HALF_PIXEL_Q8`] shifted up by them would not fit a word.
pub const MAX_STEP_BITS: u32 = 24;
/// A probe is just behind a wall if it is deeper by under 1 / this of the wall's depth.
pub const JUST_BEHIND: u32 = 4;

/// The depth at which a row meets the floor or ceiling, Q.20, at most the far limit.
#[inline]
fn row_depth(params: &Params, is_ceiling: bool, half_pixels: u32) -> u32 {
    let height = if is_ceiling {
        params.eye_to_ceiling
    } else {
        TILE - params.eye_to_ceiling
    };
    // Similar triangles: depth / height = focal length / distance from the horizon.
    mul_div(height, params.focal[1], half_pixels * HALF_PIXEL_Q8).min(params.far)
}

/// How many fraction bits a row's step keeps beyond Q.20.
///
/// A pixel multiplies the step by up to the frame's width, and its rounding error with it. So the
/// step takes every bit that the largest product, from the row's centre to its end, leaves unused.
/// Near rows are short and get many. Far rows span many tiles and get few.
#[inline]
pub fn step_bits_for(params: &Params, depth: u32) -> u32 {
    // Similar triangles: half the row / depth = half the frame / focal length.
    let half_row = mul_div(depth, params.size[0] * HALF_PIXEL_Q8, params.focal[0]);
    let unused_bits = half_row.leading_zeros();
    unused_bits.clamp(GUARD_BITS, GUARD_BITS + MAX_STEP_BITS) - GUARD_BITS
}

/// The depth that a row spans from its top edge to its bottom one, as a share of its own, Q.16.
#[inline]
pub fn footprint_ratio_for(half_pixels: u32) -> u32 {
    // Depth goes as 1 / distance from the horizon, so one pixel, or two halves, changes it by
    // 2 / half_pixels of itself. Beside the horizon that grows without bound, and is cut to a half.
    (2 * Q16_ONE / half_pixels).min(Q16_HALF)
}

/// The first three formulas at the top of this file, with the row's mip level and fog.
/// [`point_on`] is the fourth.
#[inline]
pub fn row_for(params: &Params, y: u32) -> Row {
    let below = below_horizon(params, y);
    // A row right on the horizon is always wall, so any divisor but zero will do.
    let half_pixels = below.unsigned_abs().max(1);
    let depth = row_depth(params, below < 0, half_pixels);

    // The row's centre lies straight ahead, at that depth.
    let ahead = params
        .forward
        .each(|part| signed_mul_div(part, depth, UNIT));
    let centre = [0, 1].each(|axis| params.eye[axis].wrapping_add(ahead[axis]));

    // It runs to the right, and by similar triangles: step / depth = half a pixel / focal length.
    // `ahead` is already `depth` long, so turning it gives `right * depth`.
    let step_bits = step_bits_for(params, depth);
    let step = turned_right(ahead)
        .each(|part| signed_mul_div(part, HALF_PIXEL_Q8 << step_bits, params.focal[0]));

    // A pixel covers a strip of floor, narrow across the view and long in depth. The mip level
    // follows its longer side, less what anisotropy allows in depth.
    let footprint_ratio = footprint_ratio_for(half_pixels);
    let footprint = mul_div(depth, footprint_ratio, Q16_ONE);
    let longer_side = pixel_width_at(params, depth).max(footprint >> params.log2_anisotropy);

    Row {
        centre,
        step,
        sampling: pack_sampling(step_bits, log2_size_for(params, longer_side), footprint),
        depth,
        footprint_ratio,
        transmittance: transmittance_at(params, depth),
    }
}

/// The point of the map under a pixel, Q.20. It wraps only far outside any map.
#[inline]
pub fn point_on(params: &Params, row: &Row, x: u32) -> [i32; 2] {
    let half_pixels = right_of_middle(params, x);
    [0, 1].each(|axis| {
        let offset = row.step[axis].wrapping_mul(half_pixels) >> step_bits_of(row.sampling);
        row.centre[axis].wrapping_add(offset)
    })
}

/// The column of one of a row's *probes*. Light changes slowly, so a row reads the lightmap only
/// at these evenly spaced columns, and its pixels blend between them.
#[inline]
pub fn probe_column(params: &Params, probe: u32) -> u32 {
    (probe << params.probe_shift).min(params.size[0] - 1)
}

/// Whether a probe lies just behind its column's wall, or inside a block.
#[inline]
fn is_probe_in_wall(job: &Job<'_>, row: &Row, wall: &Wall, point: [i32; 2]) -> bool {
    row.depth > wall.depth
        && (row.depth - wall.depth < wall.depth / JUST_BEHIND
            || patch_at(&job.params, &job.tables, point) == BLOCK_PATCH)
}

/// The light of a row at the probe in column `x`, whose solid wall is `wall`.
#[inline]
pub fn probe_light(job: &Job<'_>, row: &Row, wall: &Wall, [x, y]: [u32; 2]) -> u32 {
    let params = &job.params;
    let (height, wall_light) = if below_horizon(params, y) < 0 {
        (TOP, wall.top_light)
    } else {
        (FOOT, wall.foot_light)
    };
    let point = point_on(params, row, x);
    // A hidden probe still blends into the pixels beside it, and the light behind a wall must not
    // leak onto the floor in front.
    if params.lit != 0 && is_probe_in_wall(job, row, wall, point) {
        return wall_light;
    }
    light_at(params, &job.tables, point, height, row.transmittance)
}
