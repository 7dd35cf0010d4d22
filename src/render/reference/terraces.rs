//! The pixels of a plane at any height. Twin of `shaders/terraces.wgsl`.
//!
//! A plane that is twice as far below the eye shows, in one screen row, a line that is twice as deep
//! and twice as long. So each row is set up once, as in [`rows`](super::rows), for a plane a *unit*
//! of height away. Any plane's [`Row`] is that [`UnitRow`] times its own height, with no division.
//!
//! ```text
//!   eye *- - - - - - - - - - - - horizon
//!       | ' .
//!       +-----* the unit
//!       |       ' .
//!       +-----------* twice the unit
//! ```

use super::light::{FOOT, TOP, finish_pixel, half_to_the, light_in_patch};
use super::planes::plane_texel;
use super::rows::{footprint_ratio_for, point_on, step_bits_for};
use super::sampler::log2_size_for;
use super::screen::{HALF_PIXEL_Q8, below_horizon, pixel_width_at, turned_right};
use crate::each::Each;
use crate::fixed::{
    FRACTION, Q8_BITS, Q16_BITS, Q16_ONE, Q16_TO_Q8, TILE, TILE_BITS, UNIT, cell_of, mul_div,
    signed_mul_div,
};
use crate::records::span_kind::CEILING;
use crate::records::{
    HALF_BITS, HALF_MASK, HEIGHT_BITS, Params, Row, Span, UnitRow, pack, pack_sampling,
    surface_height, surface_texture, unpack, unpack_light,
};
use crate::render::job::Job;

/// The unit is 2 to this power in Q.10, or an eighth of a tile. A larger one would be too deep for a
/// word beside the horizon, and a smaller one too coarse far from it.
pub const UNIT_HEIGHT_BITS: u32 = 7;
pub const UNIT_HEIGHT_MASK: u32 = (1 << UNIT_HEIGHT_BITS) - 1;
/// The deepest that a unit row may be, Q.20.
pub const DEEPEST_UNIT: u32 = 2000 * TILE;

#[inline]
pub fn unit_row_for(params: &Params, y: u32) -> UnitRow {
    let half_pixels = below_horizon(params, y).unsigned_abs().max(1);
    let unit = 1 << (UNIT_HEIGHT_BITS + TILE_BITS - HEIGHT_BITS);
    let depth = mul_div(unit, params.focal[1], half_pixels * HALF_PIXEL_Q8).min(DEEPEST_UNIT);
    let ahead = params
        .forward
        .each(|part| signed_mul_div(part, depth, UNIT));
    let step_bits = step_bits_for(params, depth);
    let footprint_ratio = footprint_ratio_for(half_pixels);
    let footprint = mul_div(depth, footprint_ratio, Q16_ONE);
    UnitRow {
        ahead,
        step: turned_right(ahead)
            .each(|part| signed_mul_div(part, HALF_PIXEL_Q8 << step_bits, params.focal[0])),
        depth,
        sampling: pack(step_bits, footprint_ratio),
        longer_side: pixel_width_at(params, depth).max(footprint >> params.log2_anisotropy),
        halvings: match params.fog_depth {
            0 => 0,
            fog_depth => mul_div(depth, Q16_ONE, fog_depth),
        },
    }
}

/// A length in a unit row, for a plane `height` from the eye, Q.10. It is multiplied in two parts,
/// so that only a result that is itself too long wraps.
#[inline]
fn times_height(length: i32, height: u32) -> i32 {
    let low_part = ((length as u32 & UNIT_HEIGHT_MASK) * height) >> UNIT_HEIGHT_BITS;
    let high_part = (length >> UNIT_HEIGHT_BITS).wrapping_mul(height as i32);
    high_part.wrapping_add(low_part as i32)
}

/// A length times a Q.16 `share` under 1, rounded down.
#[inline]
fn times_share(length: i32, share: u32) -> i32 {
    let low_part = ((length as u32 & HALF_MASK) * share) >> Q16_BITS;
    (length >> HALF_BITS) * share as i32 + low_part as i32
}

/// How far a plane is above or below the eye, Q.10. No plane that can be seen is level with it.
#[inline]
pub fn height_from_eye(params: &Params, surface: u32) -> u32 {
    (params.eye_height - surface_height(surface)).unsigned_abs()
}

/// The depth at which a row meets a plane, Q.20, at most the far limit.
#[inline]
pub fn terrace_depth(params: &Params, unit: &UnitRow, height: u32) -> u32 {
    (times_height(unit.depth as i32, height) as u32).min(params.far)
}

/// The row of a plane `height` from the eye.
#[inline]
pub fn scaled_row(params: &Params, unit: &UnitRow, height: u32) -> Row {
    let [unit_step_bits, footprint_ratio] = unpack(unit.sampling);
    let depth = terrace_depth(params, unit, height);

    // A step has no bits to spare. So it is multiplied only by the height's leading digits, as a
    // share from a half to 1, and the height's power of two comes off its fraction bits.
    let zeros = height.leading_zeros();
    let (share, height_bits) = (height << zeros >> HALF_BITS, u32::BITS - zeros);
    let bits_to_spend = unit_step_bits + UNIT_HEIGHT_BITS;
    let bits_spent = height_bits.min(bits_to_spend);
    let step_along =
        |axis: usize| times_share(unit.step[axis], share) << (height_bits - bits_spent);

    let centre_on =
        |axis: usize| params.eye[axis].wrapping_add(times_height(unit.ahead[axis], height));
    let log2_size = log2_size_for(params, times_height(unit.longer_side as i32, height) as u32);
    let footprint = times_share(depth as i32, footprint_ratio) as u32;
    let halvings = times_height(unit.halvings as i32, height) as u32;
    Row {
        centre: [centre_on(0), centre_on(1)],
        step: [step_along(0), step_along(1)],
        sampling: pack_sampling(bits_to_spend - bits_spent, log2_size, footprint),
        depth,
        footprint_ratio,
        transmittance: half_to_the(halvings >> Q16_TO_Q8),
    }
}

/// The corners of the rectangle of cells that a plane's span crosses on one axis, Q.20.
#[inline]
pub fn cells_crossed(span: &Span, axis: usize) -> [i32; 2] {
    let [from, to] = [unpack(span.first_cell)[axis], unpack(span.cell)[axis]];
    let [low, high] = [
        from.min(to) << TILE_BITS,
        from.max(to) << TILE_BITS | FRACTION,
    ];
    [low as i32, high as i32]
}

/// A plane's light at a point, Q.16.
fn terrace_light(job: &Job<'_>, span: &Span, point: [i32; 2], transmittance: u32) -> [u32; 3] {
    if job.params.lit == 0 {
        return [transmittance << Q8_BITS; 3];
    }
    // Rounding may take a point just over the plane's edge, where the light is another plane's.
    let point = [0, 1].each(|axis| {
        let [low, high] = cells_crossed(span, axis);
        point[axis].clamp(low, high)
    });
    let ([x, y], [across, down]) = (cell_of(point), job.params.map_size);
    let index = (span.kind * down + y as u32) * across + x as u32;
    let height = if span.kind == CEILING { TOP } else { FOOT };
    let patch_number = job.tables.patches[index as usize];
    let light = light_in_patch(&job.tables, patch_number, point, height, transmittance);
    unpack_light(light).each(|channel| channel << Q16_TO_Q8)
}

/// A pixel in the span of a floor, a ceiling or a top.
pub fn terrace_pixel(job: &Job<'_>, unit: &UnitRow, span: &Span, [x, y]: [u32; 2]) -> u32 {
    let params = &job.params;
    let row = scaled_row(params, unit, height_from_eye(params, span.surface));
    let point = point_on(params, &row, x);
    let texel = plane_texel(job, &row, surface_texture(span.surface), point);
    let light = terrace_light(job, span, point, row.transmittance);
    finish_pixel(job, texel, row.depth, light, row.transmittance, [x, y])
}
