//! Draws bands of floor, ceiling, top and sky. All of a band's lanes show one surface.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::ReliefColumns;
use super::plane_light::PlaneLight;
use super::plane_rows::{PlaneRow, PlaneRows};
use crate::each::Each;
use crate::fixed::{FRACTION, Q8_BITS, Q28_TO_Q20};
use crate::records::span_kind::OPEN_AIR;
use crate::records::{Column, OPAQUE, Span};
use crate::render::cpu::lanes::{
    Block, LANES, Lanes, Strip, columns_of, load, overlap, put, splat,
};
use crate::render::cpu::light::Fog;
use crate::render::cpu::line::Line;
use crate::render::cpu::packing::rows_holding;
use crate::render::cpu::planes::PlaneMips;
use crate::render::cpu::sampler::{ColumnSampler, MipLanes};
use crate::render::job::Job;
use crate::render::reference::screen::below_horizon;

/// The [`Span`]s of a band.
#[repr(C, align(64))]
pub struct Terraces {
    pub rows: Block,
    pub cell: Block,
    pub first_cell: Block,
    pub kind: u32,
    pub surface: u32,
}

impl Terraces {
    /// A band with no rows.
    pub fn like(span: &Span) -> Self {
        Self {
            rows: Block::default(),
            cell: [span.cell; LANES as usize],
            first_cell: [span.cell; LANES as usize],
            kind: span.kind,
            surface: span.surface,
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, span: &Span) {
        self.rows[lane] = span.rows;
        self.cell[lane] = span.cell;
        self.first_cell[lane] = span.first_cell;
    }
}

/// The sky of a block's [`Column`]s.
#[derive(Default)]
pub struct Sky {
    u: Block,
    step: Block,
    height: Block,
}

impl Sky {
    pub fn set(&mut self, lane: usize, column: &Column) {
        self.u[lane] = column.sky_u;
        self.step[lane] = column.sky_step;
        self.height[lane] = column.sky_height;
    }

    #[cfg_attr(optimised, inline(always))]
    fn v_at<S: Simd>(&self, simd: S, above_horizon: u32) -> Lanes<S> {
        let rise = load(simd, &self.height).min(above_horizon) * load(simd, &self.step);
        FRACTION - (rise >> Q28_TO_Q20)
    }
}

/// The part of a band that lies in a strip.
struct Target<'a, 'b> {
    band: &'a Terraces,
    rows: Range<u32>,
    /// The rows in which no lane needs a mask.
    whole: Range<u32>,
    strip: &'a mut Strip<'b>,
    block: u32,
}

impl Target<'_, '_> {
    #[cfg_attr(optimised, inline(always))]
    fn take<S: Simd>(&mut self, y: u32, pixel: Lanes<S>) {
        if self.whole.contains(&y) {
            self.strip.write(self.block, y, pixel);
        } else {
            let mask = rows_holding(load(pixel.simd, &self.band.rows), y);
            put(self.strip.at(self.block, y), mask, pixel);
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn draw_sky<S: Simd, const SMOOTH: bool>(
    simd: S,
    job: &Job<'_>,
    sky: &Sky,
    mut target: Target<'_, '_>,
) {
    let (params, texels): (_, &[u32]) = (&job.params, job.tables.texels);
    let [top, bottom] = [target.rows.start, target.rows.end - 1].each(|y| below_horizon(params, y));
    // Only a span that a cap has stretched reaches the horizon, under which the sky is mirrored.
    let reach = match bottom {
        ..0 => [
            sky.v_at(simd, top.unsigned_abs()),
            sky.v_at(simd, bottom.unsigned_abs()),
        ],
        _ => [splat(simd, 0), splat(simd, FRACTION)],
    };
    let mips = MipLanes::splat(simd, params.sky_mip[0], params.sky_mip[1]);
    let wraps = [true, false];
    let mut sampler =
        ColumnSampler::<S, SMOOTH>::new(texels, &mips, load(simd, &sky.u), wraps, reach);
    for y in target.rows.clone() {
        let v = sky.v_at(simd, below_horizon(params, y).unsigned_abs());
        target.take(y, sampler.at(texels, v, wraps) | OPAQUE);
    }
}

/// `rows` are the plane's, for the target's rows.
#[cfg_attr(optimised, inline(always))]
fn draw_plane<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    rows: &[PlaneRow],
    mut target: Target<'_, '_>,
) {
    let (params, columns) = (&job.params, columns_of(simd, target.block));
    let mut plane_light = PlaneLight::new(simd, job, target.band);
    for (y, plane) in target.rows.clone().zip(rows) {
        let line = Line::new(simd, params, &plane.row);
        let points = line.under(columns);
        let mips = PlaneMips::uniform(simd, plane.mip_offset, plane.mip_size, plane.taps);
        let texel = mips.texels::<SMOOTH>(job, &plane.row, points);
        let pixel = if is_shaded {
            let transmittance = splat(simd, plane.row.transmittance);
            let light = match params.lit {
                0 => [transmittance << Q8_BITS; 3],
                _ => plane_light.at(points, line.block_width(), transmittance),
            };
            Fog::new(params, transmittance).shade(texel, light, y)
        } else {
            texel | OPAQUE
        };
        target.take(y, pixel);
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    columns: &ReliefColumns,
    plane_rows: &mut PlaneRows,
    strip: &mut Strip<'_>,
) {
    for (block, spans) in (0..).zip(&columns.blocks) {
        for (band, extent) in spans.terraces.iter().zip(&spans.extents) {
            let rows = overlap(&extent.outer, &strip.rows);
            if rows.is_empty() {
                continue;
            }
            let skipped = (rows.start - strip.rows.start) as usize;
            let target = Target {
                band,
                rows,
                whole: extent.inner.clone(),
                strip,
                block,
            };
            if band.kind == OPEN_AIR {
                draw_sky::<S, SMOOTH>(simd, job, &spans.sky, target);
            } else {
                let rows = &plane_rows.of(job, band.surface)[skipped..];
                draw_plane::<S, SMOOTH>(simd, is_shaded, job, rows, target);
            }
        }
    }
}
