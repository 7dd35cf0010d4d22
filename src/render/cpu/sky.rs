//! Draws the sky down a block of columns, in each of which `u` is fixed.
//!
//! From its top to the horizon, `v` grows evenly down a column. So those rows are filtered as a wall is.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::column_sampler::ColumnSampler;
use super::columns::{Bounds, Columns, Walls};
use super::lanes::{Block, LANES, Lanes, Strip, load, splat};
use super::sampler::{MipLanes, bilinear_anywhere, nearest};
use super::wall_filter::WallFilter;
use super::walls::{self, Pinning, Sink};
use crate::fixed::{FRACTION, Q28_TO_Q20, Q32_TO_Q20};
use crate::records::{Column, OPAQUE, Params, pack, unpack};
use crate::render::job::Job;
use crate::render::reference::sampler::Wraps;
use crate::render::reference::screen::below_horizon;

const Q28_TO_Q32: u32 = Q32_TO_Q20 - Q28_TO_Q20;
/// The sky goes round the eye, and has a top and a foot.
const WRAPS: Wraps = [true, false];

/// The sky of a block's [`Column`]s.
#[derive(Clone, Default)]
pub struct Sky {
    u: Block,
    step: Block,
    height: Block,
}

impl Sky {
    #[inline]
    pub fn set(&mut self, lane: usize, column: &Column) {
        self.u[lane] = column.sky_u;
        self.step[lane] = column.sky_step;
        self.height[lane] = column.sky_height;
    }

    #[cfg_attr(optimised, inline(always))]
    fn v_at<S: Simd>(&self, simd: S, params: &Params, y: u32) -> Lanes<S> {
        let above_horizon = below_horizon(params, y).unsigned_abs();
        let rise = load(simd, &self.height).min(above_horizon) * load(simd, &self.step);
        FRACTION - (rise >> Q28_TO_Q20)
    }

    /// One row alone, for a block that is only partly sky.
    #[cfg_attr(optimised, inline(always))]
    pub fn row<S: Simd, const SMOOTH: bool>(&self, simd: S, job: &Job<'_>, y: u32) -> Lanes<S> {
        let (params, texels): (_, &[u32]) = (&job.params, job.tables.texels);
        let mips = MipLanes::splat(simd, params.sky_mip[0], params.sky_mip[1]);
        let (u, v) = (load(simd, &self.u), self.v_at(simd, params, y));
        let texel = if SMOOTH {
            bilinear_anywhere(texels, &mips, u, v, false).joined()
        } else {
            nearest(texels, &mips, u, v)
        };
        texel | OPAQUE
    }

    /// Whether some rows all lie between the sky's top and the horizon.
    #[cfg_attr(optimised, inline(always))]
    fn holds<S: Simd>(&self, simd: S, params: &Params, rows: &Range<u32>) -> bool {
        let highest = below_horizon(params, rows.start).unsigned_abs();
        below_horizon(params, rows.end - 1) < 0
            && load(simd, &self.height).simd_ge(highest).all_true()
    }

    /// The wall that has the sky's texels in rows that it [holds](Self::holds). Its bounds
    /// have only what the smooth filter reads.
    #[cfg_attr(optimised, inline(always))]
    fn as_wall<S: Simd>(&self, simd: S, params: &Params, rows: &Range<u32>) -> (Walls, Bounds) {
        let [offset, size] = params.sky_mip;
        let walls = Walls {
            half_step: (load(simd, &self.step) << Q28_TO_Q32).to_array(),
            rows: [pack(rows.start, rows.end); LANES as usize],
            u: self.u,
            mip_offset: [offset; LANES as usize],
            mip_size: [size; LANES as usize],
            ..Walls::default()
        };
        let bounds = Bounds {
            shared_mip: Some([offset, unpack(size)[0]]),
            ..Bounds::default()
        };
        (walls, bounds)
    }

    /// Samples some rows, at most a strip's. The sink must make the texels opaque.
    #[cfg_attr(optimised, inline(always))]
    pub fn paint<S: Simd, const SMOOTH: bool>(
        &self,
        simd: S,
        job: &Job<'_>,
        filter: &mut WallFilter<S>,
        rows: Range<u32>,
        mut sink: impl Sink<S>,
    ) {
        let (params, texels): (_, &[u32]) = (&job.params, job.tables.texels);
        if SMOOTH && self.holds(simd, params, &rows) {
            let (wall, bounds) = self.as_wall(simd, params, &rows);
            let on_horizon = Pinning {
                horizon_v: splat(simd, u32::MAX),
                wraps_down: false,
            };
            return walls::paint::<S, true>(job, filter, (&wall, &bounds), on_horizon, rows, sink);
        }
        // Under the horizon the sky is mirrored.
        let reach = match below_horizon(params, rows.end - 1) {
            ..0 => [
                self.v_at(simd, params, rows.start),
                self.v_at(simd, params, rows.end - 1),
            ],
            _ => [splat(simd, 0), splat(simd, FRACTION)],
        };
        let mips = MipLanes::splat(simd, params.sky_mip[0], params.sky_mip[1]);
        let mut sampler =
            ColumnSampler::<S, SMOOTH>::new(texels, &mips, load(simd, &self.u), WRAPS, reach);
        for y in rows {
            let v = self.v_at(simd, params, y);
            sink.take(y, v << Q32_TO_Q20, sampler.at(texels, v, WRAPS));
        }
    }
}

/// A bit for each row of a strip in which all of a block is sky, with the top row's lowest.
pub type SkyRows = u32;

/// The rows of one block that the planes have left to the sky.
struct LeftOpen<'a, 'b> {
    rows: SkyRows,
    strip: &'a mut Strip<'b>,
    block: u32,
}

impl<S: Simd> Sink<S> for LeftOpen<'_, '_> {
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, y: u32, _: Lanes<S>, texel: Lanes<S>) {
        if self.rows >> (y - self.strip.rows.start) & 1 == 1 {
            self.strip.write(self.block, y, texel | OPAQUE);
        }
    }
}

/// Draws the sky of a flat frame. `open` has an entry for each block.
#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool>(
    simd: S,
    job: &Job<'_>,
    columns: &Columns,
    open: &[SkyRows],
    strip: &mut Strip<'_>,
) {
    let (filter, top) = (&mut WallFilter::new(simd), strip.rows.start);
    for (block, &rows) in (0..).zip(open).filter(|&(_, &rows)| rows != 0) {
        let spanned = top + rows.trailing_zeros()..top + rows.ilog2() + 1;
        let sink = LeftOpen { rows, strip, block };
        columns.extras[block as usize]
            .sky
            .paint::<S, SMOOTH>(simd, job, filter, spanned, sink);
    }
}
