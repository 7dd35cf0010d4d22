//! Draws walls a block of columns at a time, with the columns' records held in registers.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::{Bounds, Columns, Walls};
use super::lanes::{LANES, Lanes, Strip, load, overlap, put, splat};
use super::light::{Fog, Ramp};
use super::packing::{passes_alpha_test, rows_holding};
use super::sampler::{ColumnSampler, MipLanes, SplitTexels, eighths_for};
use super::strip_height::STRIP_ROWS;
use crate::fixed::{FRACTION, Q22_TO_Q8, Q32_TO_Q12, Q32_TO_Q20, TILE_BITS};
use crate::records::{NO_DEPTH, OPAQUE};
use crate::render::job::Job;
use crate::render::reference::sampler::{FOUR_TAPS_FROM, TO_EIGHTHS, TWO_TAPS_FROM};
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
    shader: Shader<S>,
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
    shader: Shader<S>,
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

/// Turns the texels of rows that lie on one side of the walls' middles, or on both, into pixels.
struct Shader<S: Simd> {
    is_shaded: bool,
    upper: Ramp<S>,
    lower: Ramp<S>,
    fog: Fog<S>,
}

impl<S: Simd> Shader<S> {
    #[cfg_attr(optimised, inline(always))]
    fn new(simd: S, is_shaded: bool, job: &Job<'_>, walls: &Walls) -> Self {
        let middle = load(simd, &walls.middle_light);
        Self {
            is_shaded,
            upper: Ramp::new(middle, load(simd, &walls.top_light)),
            lower: Ramp::new(middle, load(simd, &walls.foot_light)),
            fog: Fog::new(&job.params, load(simd, &walls.transmittance)),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn pixel(&self, texel: Lanes<S>, v: Lanes<S>, y: u32) -> Lanes<S> {
        if !self.is_shaded {
            return texel | OPAQUE;
        }
        let from_middle = (v >> Q32_TO_Q12) - MID_WALL_Q12;
        let ramp = self
            .upper
            .or(&self.lower, from_middle.cast_signed().simd_lt(0));
        self.fog
            .shade(texel, ramp.at((from_middle * from_middle) >> Q22_TO_Q8), y)
    }
}

/// Samples some rows of a block of wall, at most a strip's.
#[cfg_attr(optimised, inline(always))]
pub fn paint<S: Simd, const SMOOTH: bool>(
    job: &Job<'_>,
    walls: &Walls,
    bounds: &Bounds,
    pinning: Pinning<S>,
    rows: Range<u32>,
    mut sink: impl Sink<S>,
) {
    let (simd, texels): (S, &[u32]) = (pinning.horizon_v.simd, job.tables.texels);
    let wraps = [true, pinning.wraps_down];
    let mips = MipLanes::unpacked(load(simd, &walls.mip_offset), load(simd, &walls.mip_size))
        .with_shared_mip(bounds.shared_mip);
    let half_step = load(simd, &walls.half_step);
    let step = half_step + half_step;
    let mut v = half_step * below_horizon(&job.params, rows.start) as u32 + pinning.horizon_v;
    // A lane whose wall ends within these rows wraps round, and so may need any of its texels.
    let last = v + step * rows.len() as u32;
    let goes_round = last.simd_lt(v) | half_step.simd_ge(WRAPPING_HALF_STEP);
    let span = [
        goes_round.select(splat(simd, 0), v >> Q32_TO_Q20),
        goes_round.select(splat(simd, FRACTION), last >> Q32_TO_Q20),
    ];
    let u = load(simd, &walls.u);
    if !SMOOTH {
        // Every row of a run has the texel of the run's first row, or that of the next run's.
        let sampler = ColumnSampler::<S, false>::new(texels, &mips, u, wraps, span);
        let mut row = texel_row(v, mips.height);
        let mut texel = sampler.fetch(texels, 0, row);
        let mut y = rows.start;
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
        return;
    }

    let footprint = load(simd, &walls.footprint);
    let length = (footprint * mips.width).cast_signed();
    let (needs_two, needs_four) = (
        length.simd_ge(TWO_TAPS_FROM as i32),
        length.simd_ge(FOUR_TAPS_FROM as i32),
    );
    if !needs_two.any_true() {
        let mut sampler = ColumnSampler::<S, true>::new(texels, &mips, u, wraps, span);
        for y in rows {
            let texel = sampler.at(texels, v >> Q32_TO_Q20, wraps);
            sink.take(y, v, texel);
            v += step;
        }
        return;
    }
    // A lane that needs fewer taps than its block repeats its own, which leaves their mean as it is.
    let taps = if needs_four.any_true() { 4 } else { 2 };
    let mut samplers = [ColumnSampler::<S, true>::new(texels, &mips, u, wraps, span); 4];
    for tap in 0..taps {
        let of_two = needs_two.select(splat(simd, eighths_for(tap % 2, 2) as u32), splat(simd, 0));
        let eighths = needs_four.select(splat(simd, eighths_for(tap, 4) as u32), of_two);
        samplers[tap as usize] = ColumnSampler::new(
            texels,
            &mips,
            u + (footprint >> TO_EIGHTHS) * eighths,
            wraps,
            span,
        );
    }
    for y in rows {
        let mut sum = SplitTexels::of(splat(simd, 0));
        for sampler in &mut samplers[..taps as usize] {
            sum = sum.plus(SplitTexels::of(sampler.at(texels, v >> Q32_TO_Q20, wraps)));
        }
        let texel = sum.mean_of(taps).joined();
        sink.take(y, v, texel);
        v += step;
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
    for (block, (bounds, walls)) in (0..).zip(columns.bounds.iter().zip(&columns.solid)) {
        let rows = overlap(&bounds.outer, &strip.rows);
        if bounds.inner.start <= rows.start && rows.end <= bounds.inner.end && !rows.is_empty() {
            paint::<S, SMOOTH>(
                job,
                walls,
                bounds,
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
                walls,
                bounds,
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
                    walls,
                    bounds,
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
