//! Turns the span of a wall of any height into a [`Facade`], once for each column, and a facade into
//! pixels. Twin of `shaders/facades.wgsl`.
//!
//! It differs from a [wall](super::walls) of one storey in two ways. Its picture repeats each tile, up
//! and down from the height that it stands on. And its light comes from a [ladder](super::ladders).

use super::ladders::{climb_to, ladder_at, rung_light, rung_under};
use super::light::{blend_lights, finish_pixel, transmittance_at};
use super::rays::Hit;
use super::sampler::{MipView, anisotropic, nearest, taps_for};
use super::screen::below_horizon;
use super::walk::{Crossing, Walk};
use super::walls::{half_step_at, hit_point, wall_footprint, wall_mip, wall_u};
use crate::fixed::{Q8_BITS, Q32_TO_Q20, TILE_BITS, corner_of, mul_div};
use crate::records::span_kind::{VOID, WALL_X};
use crate::records::{
    HEIGHT_BITS, NO_DEPTH, NO_SLAB, NOT_A_DOOR, Params, Span, pack, surface_height,
    surface_texture, unpack,
};
use crate::render::job::Job;

/// From a height to `v`.
pub const Q10_TO_Q32: u32 = 32 - HEIGHT_BITS;
/// A Q0.32 step over a Q.10 length has this many bits more than a climb.
pub const Q22_TO_Q20: u32 = Q10_TO_Q32 - TILE_BITS;

/// One wall of any height in one screen column. Fields that a `Wall` has too mean the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Facade {
    pub rows: u32,
    pub half_step: u32,
    /// `v` on the horizon, Q0.32.
    pub horizon_v: u32,
    pub mip_size: u32,
    pub depth: u32,
    pub u: u32,
    pub footprint: u32,
    pub mip_offset: u32,
    pub transmittance: u32,
    /// The rest is for a lit frame. These two are its ladder's.
    pub storeys: u32,
    pub top_rung: u32,
    /// The climb on the horizon, and what it loses for each half pixel below, Q.20.
    pub horizon_climb: i32,
    pub half_descent: u32,
    /// Where its light is read, Q.20. Only the fractions count.
    pub point: [i32; 2],
}

/// What lies past the far limit. Texel 0 is black, and with no transmittance only fog is seen.
#[inline]
pub fn void_facade(rows: u32) -> Facade {
    Facade {
        rows,
        depth: NO_DEPTH,
        mip_size: pack(1, 1),
        top_rung: 1,
        ..Facade::default()
    }
}

/// The hit that a wall's span stands for, and the ray as it was there.
#[inline]
fn hit_of(job: &Job<'_>, mut walk: Walk, span: &Span) -> (Walk, Hit) {
    let [x, y] = unpack(span.cell);
    walk.cell = [x as i32, y as i32];
    let mut hit = Hit {
        face: surface_texture(span.surface),
        crossing: Crossing {
            axis: usize::from(span.kind != WALL_X),
            distance: span.distance,
        },
        texture_origin: corner_of(walk.cell),
        door: NOT_A_DOOR,
        light_offset: 0,
    };
    if span.slab != NO_SLAB {
        let slab = &job.tables.slabs[span.slab as usize - 1];
        (hit.texture_origin, hit.door) = (slab.origin, slab.door);
        hit.light_offset = slab.light_offset;
    }
    (walk, hit)
}

#[inline]
fn horizon_v_for(params: &Params, span: &Span) -> u32 {
    let to_anchor = (surface_height(span.surface) - params.eye_height) << Q10_TO_Q32;
    // A step is rounded down, so `v` lags by up to one for each half pixel below the horizon. That
    // could take the first row of a low wall back over its top, to the foot of its picture.
    let lag = below_horizon(params, unpack(span.rows)[0]).max(0);
    to_anchor.wrapping_add(lag) as u32
}

/// The height of a facade's middle row, Q.10.
#[inline]
fn middle_height(params: &Params, facade: &Facade) -> i32 {
    let [first, end] = unpack(facade.rows);
    let below = (first + end) as i32 - params.horizon;
    let fall = mul_div(below.unsigned_abs(), facade.half_step, 1 << Q10_TO_Q32);
    params.eye_height - fall as i32 * below.signum()
}

/// All that a column needs to draw a span of a wall, or of the void. `walk` is the column's ray.
#[inline]
pub fn facade_for(job: &Job<'_>, walk: &Walk, span: &Span) -> Facade {
    if span.kind == VOID {
        return void_facade(span.rows);
    }
    let (params, (walk, hit)) = (&job.params, hit_of(job, *walk, span));
    let point = hit_point(&walk, hit.crossing);
    let half_step = half_step_at(params, span.depth);
    let footprint = wall_footprint(params, &walk, hit.crossing, span.depth);
    let mip = wall_mip(job, hit.face, half_step, footprint);
    let mut facade = Facade {
        rows: span.rows,
        half_step,
        horizon_v: horizon_v_for(params, span),
        mip_size: mip.size,
        depth: span.depth,
        u: wall_u(&walk, hit, point),
        footprint,
        mip_offset: mip.offset,
        transmittance: transmittance_at(params, span.depth),
        ..Facade::default()
    };
    if params.lit != 0 {
        // Light is read in front of the face. No span reaches past a roof that is there.
        let axis = hit.crossing.axis;
        facade.point = point;
        facade.point[axis] -= hit.light_offset as i32 * walk.sign[axis];
        let ladder = ladder_at(job, facade.point, middle_height(params, &facade));
        (facade.storeys, facade.top_rung) = (ladder.storeys, ladder.top_rung);
        facade.horizon_climb = climb_to(&ladder, params.eye_height);
        facade.half_descent = mul_div(half_step, ladder.top_rung, ladder.length << Q22_TO_Q20);
    }
    facade
}

/// A facade's texel in a row. A solid one's picture blends into the next tile's above and below.
/// A layer's does not, or its foot would show as a line over its top.
pub fn facade_texel(job: &Job<'_>, facade: &Facade, is_layer: bool, y: u32) -> u32 {
    let half_pixels = below_horizon(&job.params, y) as u32;
    let fall = facade.half_step.wrapping_mul(half_pixels);
    let uv = [facade.u, facade.horizon_v.wrapping_add(fall) >> Q32_TO_Q20];
    let mip = MipView::new(facade.mip_offset, facade.mip_size);
    if job.features.smooth {
        let (wraps, footprint) = ([true, !is_layer], [facade.footprint as i32, 0]);
        let taps = taps_for(facade.footprint * unpack(mip.size)[0]);
        anisotropic(job.tables.texels, mip, uv, wraps, footprint, taps)
    } else {
        nearest(job.tables.texels, mip, uv)
    }
}

/// The climb to a row of a facade, Q.20.
#[inline]
pub fn climb_in_row(params: &Params, facade: &Facade, y: u32) -> i32 {
    let descent = (facade.half_descent as i32).wrapping_mul(below_horizon(params, y));
    facade.horizon_climb.wrapping_sub(descent)
}

/// A facade's light in a row, Q.16.
fn facade_light(job: &Job<'_>, facade: &Facade, y: u32) -> [u32; 3] {
    let (point, transmittance) = (facade.point, facade.transmittance);
    if job.params.lit == 0 {
        return [transmittance << Q8_BITS; 3];
    }
    let [rung, weight] = rung_under(facade.top_rung, climb_in_row(&job.params, facade, y));
    let light_on = |rung: u32| rung_light(job, facade.storeys, rung, point, transmittance);
    blend_lights(light_on(rung), light_on(rung + 1), weight)
}

pub fn shade_facade(job: &Job<'_>, facade: &Facade, texel: u32, [x, y]: [u32; 2]) -> u32 {
    let light = facade_light(job, facade, y);
    finish_pixel(
        job,
        texel,
        facade.depth,
        light,
        facade.transmittance,
        [x, y],
    )
}
