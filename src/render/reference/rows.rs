//! Sets up one screen row of floor or ceiling. Twin of `shaders/rows.wgsl`.

use super::light::{FOOT, TOP, clarity_at, light_at, patch_at};
use super::sampler::detail_for;
use crate::fixed::{TILE, UNIT, mul_div, signed_mul_div};
use crate::records::{BLOCK_PATCH, Params, Row, Wall};
use crate::render::job::Job;

/// How far below the horizon a row's centre is, in half pixels.
#[inline]
pub fn below_horizon(params: &Params, y: u32) -> i32 {
    (2 * y + 1) as i32 - params.horizon
}

#[inline]
pub fn row_for(params: &Params, y: u32) -> Row {
    let below = below_horizon(params, y);
    // A row on the horizon is always wall.
    let half_pixels = below.unsigned_abs().max(1);
    let height = if below < 0 {
        params.headroom
    } else {
        TILE - params.headroom
    };
    let depth = mul_div(height, params.focal[1], half_pixels << 7).min(params.far);
    let ahead = params.forward.map(|part| signed_mul_div(part, depth, UNIT));
    let half_width = mul_div(depth, params.size[0] << 7, params.focal[0]);
    let shift = half_width.leading_zeros().clamp(2, 26) - 2;
    let stretch = ((1 << 17) / half_pixels).min(1 << 15);
    let extent = mul_div(depth, stretch, 1 << 16);
    let detail = detail_for(
        params,
        mul_div(depth, 256, params.focal[0]).max(extent >> params.anisotropy),
    );
    Row {
        centre: [0, 1].map(|axis| params.eye[axis].wrapping_add(ahead[axis])),
        step: [-ahead[1], ahead[0]].map(|part| signed_mul_div(part, 128 << shift, params.focal[0])),
        sampling: shift | detail << 8 | (extent.min(TILE) >> 5) << 16,
        depth,
        stretch,
        clarity: clarity_at(params, depth),
    }
}

/// The point of the map under a pixel, Q.20. It wraps only far outside any map.
#[inline]
pub fn point_on(params: &Params, row: &Row, x: u32) -> [i32; 2] {
    let half_pixels = (2 * x + 1) as i32 - params.size[0] as i32;
    [0, 1].map(|axis| {
        row.centre[axis]
            .wrapping_add(row.step[axis].wrapping_mul(half_pixels) >> (row.sampling & 255))
    })
}

/// The column in which a row samples its light for the `node`th time.
#[inline]
pub fn node_column(params: &Params, node: u32) -> u32 {
    (node << params.node_shift).min(params.size[0] - 1)
}

/// The light of a row in one column, whose solid wall is `wall`.
#[inline]
pub fn node_light(job: &Job<'_>, row: &Row, wall: &Wall, [x, y]: [u32; 2]) -> u32 {
    let (params, tables) = (&job.params, &job.tables);
    let is_ceiling = below_horizon(params, y) < 0;
    let point = point_on(params, row, x);
    // The light behind a wall must not leak onto the floor in front of it.
    if params.lit != 0
        && row.depth > wall.depth
        && (row.depth - wall.depth < wall.depth / 4
            || patch_at(params, tables, point) == BLOCK_PATCH)
    {
        return if is_ceiling {
            wall.top_light
        } else {
            wall.foot_light
        };
    }
    light_at(
        params,
        tables,
        point,
        if is_ceiling { TOP } else { FOOT },
        row.clarity,
    )
}
