//! Turns a ray's hit into a [`Wall`], once for each column, and a wall into pixels.
//! Twin of `shaders/walls.wgsl`.
//!
//! A column of wall is upright, so it has one depth and one `u`, and `v` grows evenly down it.
//!
//! ```text
//!                  screen           wall
//!                    |       _ . - ' |  v = 0
//!                _ . + - ' '         |
//!    eye  * - - - - -|- - - - - - - -|  v = eye_to_ceiling, on the horizon
//!            ' - . _ |               |
//!                    + - . _         |
//!                    |       ' - . _ |  v = 1
//!         |- focal --|
//!         |--------- depth ----------|
//! ```

use super::light::{FOOT, MIDDLE, TOP, blend_lights, finish_pixel, light_at, transmittance_at};
use super::rays::{Cast, Hit};
use super::sampler::{MipView, anisotropic, log2_size_for, taps_for, texel_along};
use super::screen::{HALF_PIXEL_Q8, TO_WHOLE_PIXELS, below_horizon, pixel_width_at};
use super::walk::{Crossing, Walk};
use crate::each::Each;
use crate::fixed::{
    FRACTION, Q20_TO_Q32, Q22_TO_Q8, Q32_TO_Q12, Q32_TO_Q20, TILE, UNIT, corner_of, mul_div,
};
use crate::records::{
    DOOR_TO_WEST_OR_NORTH, Mip, NO_DEPTH, NOT_A_DOOR, Params, SOUTH, Wall, pack, passes_alpha_test,
    span_contains, texture_of, unpack,
};
use crate::render::job::Job;

/// More half pixels than lie between any horizon and the far edge of any frame.
pub const PAST_ANY_FRAME: u32 = 1 << 17;
/// Turns half a pixel's step in Q0.32 into a whole pixel's in Q.20.
pub const HALF_STEP_TO_FOOTPRINT: u32 = Q32_TO_Q20 - 1;
/// Half way down a wall, Q.12.
pub const MID_WALL_Q12: u32 = 1 << 11;

/// `v` on the horizon, Q0.32.
#[inline]
pub fn horizon_v(params: &Params) -> u32 {
    params.eye_to_ceiling << Q20_TO_Q32
}

/// The rows that a wall fills. They are counted in steps of `v` from the horizon, and not
/// projected, so that no rounding can take `v` off the wall.
#[inline]
fn wall_rows(params: &Params, half_step: u32) -> u32 {
    let [to_top, to_foot] = [horizon_v(params), u32::MAX - horizon_v(params)];
    let [up, down] = [to_top, to_foot].each(|room| (room / half_step).min(PAST_ANY_FRAME) as i32);
    // Row y has its centre at 2y + 1, so halving gives the first row whose centre is at or past an
    // edge. The end is the first such row past the foot.
    let [first, end] = [params.horizon - up, params.horizon + down + 1]
        .each(|edge| (edge >> TO_WHOLE_PIXELS).clamp(0, params.size[1] as i32) as u32);
    pack(first, end)
}

/// How far down a wall half a pixel goes at a depth, Q0.32. It saturates at a whole tile.
#[inline]
pub fn half_step_at(params: &Params, depth: u32) -> u32 {
    // Similar triangles: step / depth = half a pixel / focal length.
    mul_div(depth, HALF_PIXEL_Q8 << Q20_TO_Q32, params.focal[1]).max(1)
}

/// A wall at a depth, with no texture or light yet.
#[inline]
fn project_wall(params: &Params, depth: u32) -> Wall {
    let half_step = half_step_at(params, depth);
    Wall {
        rows: wall_rows(params, half_step),
        half_step,
        depth,
        mip_size: pack(1, 1),
        ..Wall::default()
    }
}

/// What a ray that hits nothing shows. Texel 0 is black, and with no transmittance only fog is seen.
#[inline]
pub fn far_wall(params: &Params) -> Wall {
    Wall {
        depth: NO_DEPTH,
        ..project_wall(params, params.far)
    }
}

/// Where on the map a ray meets a face, Q.20. It is kept within the ray's cell, whose light it takes.
#[inline]
pub fn hit_point(walk: &Walk, Crossing { axis, distance }: Crossing) -> [i32; 2] {
    let along = 1 - axis;
    // The ray's slope turns its way toward the face into its way along it.
    let sideways = mul_div(distance, walk.ray[along], walk.ray[axis]);
    let mut point = [0; 2];
    point[along] = walk.origin[along] + sideways as i32 * walk.sign[along];
    point[axis] = walk.origin[axis] + distance as i32 * walk.sign[axis];
    let corner = corner_of(walk.cell);
    [0, 1].each(|axis| point[axis].clamp(corner[axis], corner[axis] + FRACTION as i32))
}

/// How far across its texture a face is hit, Q.20.
#[inline]
pub fn wall_u(walk: &Walk, hit: Hit, point: [i32; 2]) -> u32 {
    let along = 1 - hit.crossing.axis;
    let u = (point[along] - hit.texture_origin[along]).clamp(0, FRACTION as i32) as u32;
    // A wall's picture runs to the viewer's right: against the map's axes for one who faces south
    // or west. A door's runs the way that it slides, from both sides.
    let is_reversed = if hit.door == NOT_A_DOOR {
        walk.side_ahead(hit.crossing.axis) >= SOUTH
    } else {
        hit.door == DOOR_TO_WEST_OR_NORTH
    };
    if is_reversed { FRACTION - u } else { u }
}

/// How much of `u` a pixel spans, Q.20, at most a tile.
#[inline]
pub fn wall_footprint(params: &Params, walk: &Walk, crossing: Crossing, depth: u32) -> u32 {
    // The nearest-texel filter has no anisotropy, and always takes the full size.
    if params.log2_anisotropy == 0 {
        return 0;
    }
    // The less of the ray that points into the face, the further along it a pixel is drawn out.
    mul_div(pixel_width_at(params, depth), UNIT, walk.ray[crossing.axis]).min(TILE)
}

/// The mip level follows the footprint's longer side, less what anisotropy allows across.
#[inline]
pub fn wall_mip(job: &Job<'_>, texture: u32, half_step: u32, footprint: u32) -> Mip {
    let down = half_step >> HALF_STEP_TO_FOOTPRINT;
    let across = footprint >> job.params.log2_anisotropy;
    job.tables
        .mip(texture, log2_size_for(&job.params, down.max(across)))
}

/// All that a column needs to draw a hit.
#[inline]
pub fn wall_for(job: &Job<'_>, walk: &Walk, hit: Hit, depth: u32) -> Wall {
    let (params, tables) = (&job.params, &job.tables);
    let mut wall = project_wall(params, depth);
    let mut point = hit_point(walk, hit.crossing);
    wall.u = wall_u(walk, hit, point);

    wall.footprint = wall_footprint(params, walk, hit.crossing, depth);
    let mip = wall_mip(job, texture_of(hit.face), wall.half_step, wall.footprint);
    (wall.mip_offset, wall.mip_size) = (mip.offset, mip.size);
    wall.top_texel = mip.offset + texel_along(wall.u, unpack(mip.size)[0]);

    // Light is read in front of the face, at three heights. `shade_wall` blends them.
    point[hit.crossing.axis] -= hit.light_offset as i32 * walk.sign[hit.crossing.axis];
    wall.transmittance = transmittance_at(params, depth);
    wall.foot_light = light_at(params, tables, point, FOOT, wall.transmittance);
    wall.middle_light = light_at(params, tables, point, MIDDLE, wall.transmittance);
    wall.top_light = light_at(params, tables, point, TOP, wall.transmittance);
    wall
}

/// How far down a wall a row is, Q0.32. Above the horizon the product is negative, and wraps.
#[inline]
fn wall_v(params: &Params, wall: &Wall, y: u32) -> u32 {
    let half_pixels = below_horizon(params, y) as u32;
    horizon_v(params).wrapping_add(wall.half_step.wrapping_mul(half_pixels))
}

/// A wall's texel in a row. Without smoothing, it lies straight down from the column's top texel.
fn wall_texel(job: &Job<'_>, wall: &Wall, y: u32) -> u32 {
    let v = wall_v(&job.params, wall, y) >> Q32_TO_Q20;
    let [width, height] = unpack(wall.mip_size);
    if job.features.smooth {
        let mip = MipView::new(wall.mip_offset, wall.mip_size);
        // The next wall may go on with this texture, but the floor does not.
        let wraps = [true, false];
        let footprint = [wall.footprint as i32, 0];
        let taps = taps_for(wall.footprint * width);
        anisotropic(job.tables.texels, mip, [wall.u, v], wraps, footprint, taps)
    } else {
        job.tables.texels[(wall.top_texel + texel_along(v, height) * width) as usize]
    }
}

/// Lights a wall's texel. Light bends from the middle toward each end as a parabola, which keeps
/// corner shade in the corner.
pub fn shade_wall(job: &Job<'_>, wall: &Wall, texel: u32, [x, y]: [u32; 2]) -> u32 {
    // From -1 at the top to 1 at the foot, Q.11, so its square is Q.22.
    let from_middle = (wall_v(&job.params, wall, y) >> Q32_TO_Q12) as i32 - MID_WALL_Q12 as i32;
    let weight = (from_middle * from_middle) as u32 >> Q22_TO_Q8;
    let end_light = if from_middle < 0 {
        wall.top_light
    } else {
        wall.foot_light
    };
    let light = blend_lights(wall.middle_light, end_light, weight);
    finish_pixel(job, texel, wall.depth, light, wall.transmittance, [x, y])
}

pub fn wall_pixel(job: &Job<'_>, wall: &Wall, [x, y]: [u32; 2]) -> u32 {
    shade_wall(job, wall, wall_texel(job, wall, y), [x, y])
}

/// The nearest see-through wall in front of `depth` that has no hole in this row, and its texel.
pub fn layer_before<'a>(
    job: &Job<'_>,
    cast: &'a Cast,
    depth: u32,
    y: u32,
) -> Option<(&'a Wall, u32)> {
    cast.layers[..cast.column.layers as usize]
        .iter()
        .filter(|wall| wall.depth < depth && span_contains(wall.rows, y))
        .map(|wall| (wall, wall_texel(job, wall, y)))
        .find(|&(_, texel)| passes_alpha_test(texel))
}
