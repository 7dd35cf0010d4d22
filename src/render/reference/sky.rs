//! The panorama over cells with no ceiling. Twin of `shaders/sky.wgsl`.
//!
//! The sky is a cylinder round the eye, with its bottom edge on the horizon. A ray's bearing gives
//! `u`, and its slope above the horizon gives `v`.

use super::sampler::{MipView, isotropic};
use super::screen::HALF_PIXEL_Q8;
use super::walk::Walk;
use crate::each::Each;
use crate::fixed::{
    FRACTION, Q16_BITS, Q16_ONE, Q16_TO_Q28, Q28_TO_Q13, Q28_TO_Q20, Q32_TO_Q20, TILE, UNIT,
    mul_div,
};
use crate::records::{Column, NO_DEPTH, OPAQUE, Params};
use crate::render::job::Job;

/// Angles are in turns, Q.20, so that a turn is as long as a texture.
pub const TURN: u32 = TILE;
/// In turns, atan(r) is about r / 8 + r (1 - r) (A + B r). These are A and B, Q.16.
pub const ARC_TANGENT_A: u32 = 2552;
pub const ARC_TANGENT_B: u32 = 692;

/// The angle of a Q.16 slope from 0 to 1, to within 0.1 degrees.
fn arc_tangent(slope: u32) -> u32 {
    let straight = slope * (TURN / 8 / Q16_ONE);
    // r (1 - r) is at most a quarter, so this product and the next fit.
    let arch = (slope * (Q16_ONE - slope)) >> Q16_BITS;
    let correction = arch * (ARC_TANGENT_A + ((ARC_TANGENT_B * slope) >> Q16_BITS));
    straight + (correction >> Q32_TO_Q20)
}

/// A ray's angle, clockwise from east: found within the first eighth of a turn, then mirrored.
fn bearing_of(walk: &Walk) -> u32 {
    let [x, y] = walk.ray;
    let mut angle = arc_tangent(mul_div(x.min(y), Q16_ONE, x.max(y)));
    if y > x {
        angle = TURN / 4 - angle;
    }
    if walk.sign[0] < 0 {
        angle = TURN / 2 - angle;
    }
    if walk.sign[1] < 0 {
        angle = TURN - angle;
    }
    angle
}

/// Sets up a column's sky.
pub fn sky_for(params: &Params, walk: &Walk) -> Column {
    // Straight ahead, half a pixel raises a ray's slope by half a pixel / focal length.
    let step_ahead = mul_div(
        params.sky_scale,
        HALF_PIXEL_Q8 << Q16_TO_Q28,
        params.focal[1],
    );
    // Toward the frame's sides the ray is longer, and the same rise is less of a slope.
    // Q.13, so that the squares of a ray 7.1 long fit.
    let [x, y] = walk.ray.each(|part| part >> Q28_TO_Q13);
    let length = (x * x + y * y).isqrt();
    let sky_step = mul_div(step_ahead, UNIT >> Q28_TO_Q13, length).clamp(1, UNIT);
    Column {
        layers: 0,
        sky_u: (bearing_of(walk) * params.sky_repeats) & FRACTION,
        sky_step,
        sky_height: (UNIT - 1) / sky_step,
    }
}

/// The sky some half pixels above the horizon. It takes no light or fog.
pub fn sky_pixel(job: &Job<'_>, column: &Column, above_horizon: u32) -> u32 {
    if job.features.depth {
        return NO_DEPTH;
    }
    // Past the sky's top its top row goes on, which also keeps this product under 1 in Q.28.
    let rise = above_horizon.min(column.sky_height) * column.sky_step;
    let uv = [column.sky_u, FRACTION - (rise >> Q28_TO_Q20)];
    let [offset, size] = job.params.sky_mip;
    let (mip, wraps) = (MipView::new(offset, size), [true, false]);
    isotropic(job.tables.texels, mip, uv, wraps, job.features.smooth) | OPAQUE
}
