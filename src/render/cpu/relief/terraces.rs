//! Draws bands of floor, ceiling, top and sky. All of a band's lanes show one surface.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::ReliefColumns;
use super::plane_light::PlaneLight;
use super::plane_rows::{Plane, PlaneRow, PlaneRows};
use super::roster::{BANDS_AHEAD, Listing};
use crate::fixed::Q8_BITS;
use crate::records::span_kind::OPEN_AIR;
use crate::records::{OPAQUE, Span};
use crate::render::cpu::lanes::{
    Block, LANES, Lanes, Strip, ask_for, columns_of, load, overlap, put, splat,
};
use crate::render::cpu::light::Fog;
use crate::render::cpu::line::Line;
use crate::render::cpu::packing::rows_holding;
use crate::render::cpu::plane_filter::{PlaneFilter, Taps};
use crate::render::cpu::sampler::{MipLanes, gather_nearest};
use crate::render::cpu::strip_height::STRIP_ROWS;
use crate::render::cpu::wall_filter::WallFilter;
use crate::render::cpu::walls::Sink;
use crate::render::cpu::window::Window;
use crate::render::job::Job;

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

/// A band of sky, which takes no light or fog.
struct OpenAir<'a, 'b>(Target<'a, 'b>);

impl<S: Simd> Sink<S> for OpenAir<'_, '_> {
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, y: u32, _: Lanes<S>, texel: Lanes<S>) {
        self.0.take(y, texel | OPAQUE);
    }
}

/// The smooth filter's work on a band, by row of the strip.
struct Filtered<'a> {
    taps: &'a mut [Taps],
    texels: [Block; STRIP_ROWS as usize],
}

impl Filtered<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn fill<S: Simd>(&mut self, simd: S, job: &Job<'_>, plane: &Plane, target: &Target<'_, '_>) {
        let (params, top) = (&job.params, target.strip.rows.start);
        let numbers = (target.rows.start - top) as usize..(target.rows.end - top) as usize;
        for number in numbers.clone() {
            let PlaneRow { row, .. } = &plane.rows[number];
            let points = Line::new(simd, params, row).points(target.block);
            plane.rows[number]
                .filter(job)
                .aim(params, row, points, &mut self.taps[number]);
        }
        for number in numbers {
            let PlaneRow { row, .. } = &plane.rows[number];
            let (filter, line) = (plane.rows[number].filter(job), Line::new(simd, params, row));
            (filter.texels(params, row, &line, target.block, &self.taps[number]))
                .store_array(&mut self.texels[number]);
        }
    }
}

impl PlaneRow {
    #[cfg_attr(optimised, inline(always))]
    fn filter<'a>(&self, job: &Job<'a>) -> PlaneFilter<'a> {
        PlaneFilter::new(
            job.tables.texels,
            [self.mip_offset, self.mip_size, self.taps],
        )
    }
}

#[cfg_attr(optimised, inline(always))]
fn draw_plane<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    plane: &Plane,
    filtered: &mut Filtered<'_>,
    mut target: Target<'_, '_>,
) {
    if SMOOTH {
        filtered.fill(simd, job, plane, &target);
    }
    let (params, columns) = (&job.params, columns_of(simd, target.block));
    let mut plane_light = PlaneLight::new(simd, job, target.band);
    let texels: &[u32] = job.tables.texels;
    let windows = if !SMOOTH && Window::is_quick(simd) {
        Some(plane.lanes.windows(simd, params, target.block))
    } else {
        None
    };
    for y in target.rows.clone() {
        let number = (y - target.strip.rows.start) as usize;
        let &PlaneRow {
            ref row,
            mip_offset,
            mip_size,
            ..
        } = &plane.rows[number];
        let line = Line::new(simd, params, row);
        let points = line.under(columns);
        let texel = if SMOOTH {
            load(simd, &filtered.texels[number])
        } else if let Some(windows) = &windows
            && let Some(texel) = windows.nearest(texels, number, mip_size, points)
        {
            texel
        } else {
            gather_nearest(texels, &MipLanes::splat(simd, mip_offset, mip_size), points)
        };
        let pixel = if is_shaded {
            let transmittance = splat(simd, row.transmittance);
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
    listings: &[Listing],
    (plane_rows, taps): (&mut PlaneRows, &mut Vec<Taps>),
    strip: &mut Strip<'_>,
) {
    if SMOOTH {
        taps.resize_with(STRIP_ROWS as usize, Taps::default);
    }
    let filtered = &mut Filtered {
        taps,
        texels: [[0; _]; _],
    };
    let sky_filter = &mut WallFilter::new(simd);
    for (turn, listing) in listings.iter().enumerate() {
        if let Some(later) = listings.get(turn + BANDS_AHEAD) {
            let (spans, index) = (
                &columns.blocks[usize::from(later.block)],
                usize::from(later.band),
            );
            ask_for(simd, &spans.terraces[index].kind);
            ask_for(simd, &spans.extents[index]);
        }
        let (spans, index) = (
            &columns.blocks[usize::from(listing.block)],
            usize::from(listing.band),
        );
        let band = &spans.terraces[index];
        let target = Target {
            band,
            rows: overlap(&listing.rows(), &strip.rows),
            whole: spans.extents[index].inner.clone(),
            strip,
            block: listing.block.into(),
        };
        if band.kind == OPEN_AIR {
            let rows = target.rows.clone();
            (spans.sky).paint::<S, SMOOTH>(simd, job, sky_filter, rows, OpenAir(target));
        } else {
            let plane = plane_rows.of(job, band.surface);
            draw_plane::<S, SMOOTH>(simd, is_shaded, job, plane, filtered, target);
        }
    }
}
