//! Draws walls a block of columns at a time, with the columns' records held in registers.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::column_sampler::ColumnSampler;
use super::columns::{Bounds, Columns, Walls};
use super::halves::doubled;
use super::lanes::{LANES, Lanes, Mask, Strip, load, overlap, put, splat};
use super::light::{Fog, Ramp};
use super::narrow::{NarrowFog, NarrowRamp, glows};
use super::packing::{passes_alpha_test, rows_holding};
use super::sampler::MipLanes;
use super::strip_height::STRIP_ROWS;
use super::wall_filter::WallFilter;
use crate::fixed::{FRACTION, Q22_TO_Q8, Q32_TO_Q12, Q32_TO_Q20, TILE_BITS};
use crate::records::{NO_DEPTH, OPAQUE, Params};
use crate::render::job::Job;
use crate::render::reference::screen::below_horizon;
use crate::render::reference::walls::{MID_WALL_Q12, horizon_v};

/// With a half step this long, one strip's rows take `v` all the way round, Q0.32.
const WRAPPING_HALF_STEP: u32 = (1 << 31) / STRIP_ROWS;

/// What becomes of a block of wall's texels.
pub trait Sink<S: Simd> {
    /// Takes each row in turn, from the top down. `v` is Q0.32.
    fn take(&mut self, y: u32, v: Lanes<S>, texel: Lanes<S>);
}

/// How pictures lie on a block of wall.
pub struct Pinning<S: Simd> {
    /// `v` on the horizon, Q0.32.
    pub horizon_v: Lanes<S>,
    /// Whether a picture's foot blends with its top.
    pub wraps_down: bool,
}

impl<S: Simd> Pinning<S> {
    #[cfg_attr(optimised, inline(always))]
    fn flat(simd: S, job: &Job<'_>) -> Self {
        Self {
            horizon_v: splat(simd, horizon_v(&job.params)),
            wraps_down: false,
        }
    }
}

/// Every pixel is wall.
struct Whole<'a, 'b, S: Simd> {
    shader: Shader<'a, S>,
    strip: &'a mut Strip<'b>,
    block: u32,
}

impl<S: Simd> Sink<S> for Whole<'_, '_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, y: u32, v: Lanes<S>, texel: Lanes<S>) {
        self.strip
            .write(self.block, y, self.shader.pixel(texel, v, y));
    }
}

/// Some are not. A see-through wall also notes its depth where it covers a pixel.
struct Partial<'a, 'b, 'c, S: Simd> {
    shader: Shader<'a, S>,
    strip: &'a mut Strip<'b>,
    depths: Option<&'a mut Strip<'c>>,
    walls: &'a Walls,
    block: u32,
}

impl<S: Simd> Sink<S> for Partial<'_, '_, '_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, y: u32, v: Lanes<S>, texel: Lanes<S>) {
        let (simd, pixel) = (texel.simd, self.shader.pixel(texel, v, y));
        let mut mask = rows_holding(load(simd, &self.walls.rows), y);
        if let Some(depths) = &mut self.depths {
            mask &= passes_alpha_test(texel);
            put(
                depths.at(self.block, y),
                mask,
                load(simd, &self.walls.depth),
            );
        }
        put(self.strip.at(self.block, y), mask, pixel);
    }
}

/// The row of texels that a Q0.32 `v` falls in.
#[cfg_attr(optimised, inline(always))]
fn texel_row<S: Simd>(v: Lanes<S>, height: Lanes<S>) -> Lanes<S> {
    ((v >> Q32_TO_Q20) * height) >> TILE_BITS
}

/// Whether a Q0.32 `v` is above the middle of its wall, and the Q.8 weight of the light at that end.
#[cfg_attr(optimised, inline(always))]
fn toward_end<S: Simd>(v: Lanes<S>) -> (Mask<S>, Lanes<S>) {
    let from_middle = (v >> Q32_TO_Q12) - MID_WALL_Q12;
    (
        from_middle.cast_signed().simd_lt(0),
        (from_middle * from_middle) >> Q22_TO_Q8,
    )
}

/// Turns the texels of a block of wall into pixels.
struct Shader<'a, S: Simd> {
    is_shaded: bool,
    params: &'a Params,
    walls: &'a Walls,
    /// From the middle to the top and to the foot, which are right if the light is narrow.
    ramps: [NarrowRamp<S>; 2],
    is_narrow: bool,
    fog: NarrowFog<S>,
}

impl<'a, S: Simd> Shader<'a, S> {
    #[cfg_attr(optimised, inline(always))]
    fn new(simd: S, is_shaded: bool, job: &'a Job<'_>, walls: &'a Walls) -> Self {
        let ends = [load(simd, &walls.top_light), load(simd, &walls.foot_light)];
        let (ramps, fits) = NarrowRamp::fork(load(simd, &walls.middle_light), ends);
        Self {
            is_shaded,
            params: &job.params,
            walls,
            ramps,
            is_narrow: fits.all_true(),
            fog: NarrowFog::new(&job.params, load(simd, &walls.transmittance)),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn pixel(&self, texel: Lanes<S>, v: Lanes<S>, y: u32) -> Lanes<S> {
        if !self.is_shaded {
            return texel | OPAQUE;
        }
        if !self.is_narrow || glows(texel).any_true() {
            return shade_brightly(self.params, self.walls, texel, v, y);
        }
        let ((is_upper, weight), [upper, lower]) = (toward_end(v), &self.ramps);
        self.fog
            .shade(texel, upper.or(lower, is_upper).at(doubled(weight)), y)
    }
}

#[cold]
#[inline(never)]
fn shade_brightly<S: Simd>(
    params: &Params,
    walls: &Walls,
    texel: Lanes<S>,
    v: Lanes<S>,
    y: u32,
) -> Lanes<S> {
    let simd = texel.simd;
    simd.vectorize(
        #[cfg_attr(optimised, inline(always))]
        || {
            let (is_upper, weight) = toward_end(v);
            let end = is_upper.select(load(simd, &walls.top_light), load(simd, &walls.foot_light));
            let light = Ramp::new(load(simd, &walls.middle_light), end).at(weight);
            Fog::new(params, load(simd, &walls.transmittance)).shade(texel, light, y)
        },
    )
}

/// How `v` goes down some rows of a block of wall.
pub struct Descent<S: Simd> {
    /// In the first row, and from each row to the next, Q0.32.
    pub v: Lanes<S>,
    pub step: Lanes<S>,
    pub wraps_down: bool,
    /// The lanes that may pass their picture's foot, and those that may go round it more than once.
    pub goes_round: Mask<S>,
    pub is_steep: Mask<S>,
    /// Every `v` lies from the first of these to the second, Q.20.
    pub span: [Lanes<S>; 2],
}

impl<S: Simd> Descent<S> {
    #[cfg_attr(optimised, inline(always))]
    fn new(params: &Params, walls: &Walls, pinning: Pinning<S>, rows: &Range<u32>) -> Self {
        let simd = pinning.horizon_v.simd;
        let half_step = load(simd, &walls.half_step);
        let step = half_step + half_step;
        let v = half_step * below_horizon(params, rows.start) as u32 + pinning.horizon_v;
        let last = v + step * rows.len() as u32;
        let is_steep = half_step.simd_ge(WRAPPING_HALF_STEP);
        let goes_round = last.simd_lt(v) | is_steep;
        Self {
            v,
            step,
            wraps_down: pinning.wraps_down,
            goes_round,
            is_steep,
            span: [
                goes_round.select(splat(simd, 0), v >> Q32_TO_Q20),
                goes_round.select(splat(simd, FRACTION), last >> Q32_TO_Q20),
            ],
        }
    }
}

/// Samples some rows of a block of wall, at most a strip's.
#[cfg_attr(optimised, inline(always))]
pub fn paint<S: Simd, const SMOOTH: bool>(
    job: &Job<'_>,
    filter: &mut WallFilter<S>,
    (walls, bounds): (&Walls, &Bounds),
    pinning: Pinning<S>,
    rows: Range<u32>,
    mut sink: impl Sink<S>,
) {
    let (simd, texels): (S, &[u32]) = (pinning.horizon_v.simd, job.tables.texels);
    let descent = Descent::new(&job.params, walls, pinning, &rows);
    let (mut v, step, mut y) = (descent.v, descent.step, rows.start);
    if SMOOTH {
        for &texel in filter.filter(texels, (walls, bounds), &descent, rows) {
            sink.take(y, v, texel);
            (v, y) = (v + step, y + 1);
        }
        return;
    }
    let mips = MipLanes::unpacked(load(simd, &walls.mip_offset), load(simd, &walls.mip_size))
        .with_shared_mip(bounds.shared_mip);
    let (u, wraps) = (load(simd, &walls.u), [true, descent.wraps_down]);
    let sampler = ColumnSampler::<S, false>::new(texels, &mips, u, wraps, descent.span);
    // Every row of a run has the texel of the run's first row, or that of the next run's.
    let mut row = texel_row(v, mips.height);
    let mut texel = sampler.fetch(texels, 0, row);
    while y < rows.end {
        let count = bounds.run.min(rows.end - y);
        let next_row = texel_row(v + step * count, mips.height);
        let next_texel = sampler.fetch(texels, 0, next_row);
        for y in y..y + count {
            let chosen = texel_row(v, mips.height)
                .simd_eq(row)
                .select(texel, next_texel);
            sink.take(y, v, chosen);
            v += step;
        }
        (row, texel, y) = (next_row, next_texel, y + count);
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn draw_solid<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    columns: &Columns,
    strip: &mut Strip<'_>,
) {
    let filter = &mut WallFilter::new(simd);
    for (block, (bounds, walls)) in (0..).zip(columns.bounds.iter().zip(&columns.solid)) {
        let rows = overlap(&bounds.outer, &strip.rows);
        if bounds.inner.start <= rows.start && rows.end <= bounds.inner.end && !rows.is_empty() {
            paint::<S, SMOOTH>(
                job,
                filter,
                (walls, bounds),
                Pinning::flat(simd, job),
                rows,
                Whole {
                    shader: Shader::new(simd, is_shaded, job, walls),
                    strip,
                    block,
                },
            );
        } else if !rows.is_empty() {
            paint::<S, SMOOTH>(
                job,
                filter,
                (walls, bounds),
                Pinning::flat(simd, job),
                rows,
                Partial {
                    shader: Shader::new(simd, is_shaded, job, walls),
                    strip,
                    depths: None,
                    walls,
                    block,
                },
            );
        }
    }
}

/// Within each block's `layer_rows`, leaves in `depths` the nearest see-through wall over each pixel.
#[cfg_attr(optimised, inline(always))]
pub fn draw_layers<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    columns: &Columns,
    strip: &mut Strip<'_>,
    depths: &mut Strip<'_>,
) {
    let filter = &mut WallFilter::new(simd);
    for (block, extras) in (0..).zip(&columns.extras) {
        let layer_rows = overlap(&extras.layer_rows, &strip.rows);
        if layer_rows.is_empty() {
            continue;
        }
        for y in layer_rows {
            *depths.at(block, y) = [NO_DEPTH; LANES as usize];
        }
        for (bounds, walls) in extras
            .layer_bounds
            .iter()
            .zip(&extras.layers)
            .take(extras.layer_count)
            .rev()
        {
            let rows = overlap(&bounds.outer, &strip.rows);
            if !rows.is_empty() {
                paint::<S, SMOOTH>(
                    job,
                    filter,
                    (walls, bounds),
                    Pinning::flat(simd, job),
                    rows,
                    Partial {
                        shader: Shader::new(simd, is_shaded, job, walls),
                        strip,
                        depths: Some(depths),
                        walls,
                        block,
                    },
                );
            }
        }
    }
}
