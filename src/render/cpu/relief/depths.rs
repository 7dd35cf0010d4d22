//! Each pixel's depth in a strip, for the blocks in which a sprite or a see-through wall asks.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::{BlockSpans, ReliefColumns};
use super::roster::Listing;
use super::terraces::Terraces;
use crate::records::span_kind::OPEN_AIR;
use crate::records::{Billboard, NO_DEPTH, UnitRow, span};
use crate::render::cpu::lanes::{Strip, blocks_of, load, overlap, put, splat};
use crate::render::cpu::packing::rows_holding;
use crate::render::job::Job;
use crate::render::reference::terraces::{height_from_eye, terrace_depth};

/// Bounds on some depths.
#[derive(Clone, Copy)]
pub struct Reach {
    pub nearest: u32,
    pub deepest: u32,
}

impl Reach {
    const EMPTY: Self = Self {
        nearest: NO_DEPTH,
        deepest: 0,
    };

    #[cfg_attr(optimised, inline(always))]
    fn take_in(&mut self, depth: u32) {
        self.nearest = self.nearest.min(depth);
        self.deepest = self.deepest.max(depth);
    }
}

/// What stands in one block of a strip.
#[derive(Clone, Copy)]
pub struct Crowd {
    sprites: Reach,
    has_layers: bool,
    /// Of the world's pixels. It is measured only where there is a sprite or a see-through wall, and
    /// only a sprite that stands within it finds the pixels' own depths filled in.
    pub world: Reach,
}

/// Notes the sprites and the see-through walls in each block. `facades` are the strip's.
pub fn find_crowds(
    facades: &[Listing],
    billboards: &[Billboard],
    strip: &Strip<'_>,
    crowds: &mut Vec<Crowd>,
) {
    let nobody = Crowd {
        sprites: Reach::EMPTY,
        has_layers: false,
        world: Reach::EMPTY,
    };
    crowds.clear();
    crowds.resize(strip.across as usize, nobody);
    for listing in facades {
        crowds[usize::from(listing.block)].has_layers |= listing.is_layer;
    }
    for sprite in billboards {
        if !overlap(&span(sprite.rows), &strip.rows).is_empty() {
            for block in blocks_of(&span(sprite.columns)) {
                crowds[block as usize].sprites.take_in(sprite.depth);
            }
        }
    }
}

/// Measures the world behind each crowd, and fills in the blocks where that does not settle what shows.
#[cfg_attr(optimised, inline(always))]
pub fn fill<S: Simd>(
    simd: S,
    job: &Job<'_>,
    columns: &ReliefColumns,
    units: &[UnitRow],
    depths: &mut Strip<'_>,
    crowds: &mut [Crowd],
) {
    for (block, crowd) in crowds.iter_mut().enumerate() {
        let Crowd {
            sprites,
            has_layers,
            ..
        } = *crowd;
        if sprites.nearest > sprites.deepest && !has_layers {
            continue;
        }
        let spans = &columns.blocks[block];
        let world = &mut crowd.world;
        *world = measure_block(simd, job, spans, units, &depths.rows);
        if has_layers {
            world.nearest = 0;
        }
        if has_layers || (sprites.deepest > world.nearest && sprites.nearest <= world.deepest) {
            fill_block(simd, job, spans, units, depths, block as u32);
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn depth_in_row(job: &Job<'_>, band: &Terraces, unit: &UnitRow) -> u32 {
    match band.kind {
        OPEN_AIR => NO_DEPTH,
        _ => terrace_depth(
            &job.params,
            unit,
            height_from_eye(&job.params, band.surface),
        ),
    }
}

#[cfg_attr(optimised, inline(always))]
fn measure_block<S: Simd>(
    simd: S,
    job: &Job<'_>,
    spans: &BlockSpans,
    units: &[UnitRow],
    strip_rows: &Range<u32>,
) -> Reach {
    let mut world = Reach::EMPTY;
    for (index, bounds) in spans.solid.bounds.iter().enumerate() {
        if !overlap(&bounds.outer, strip_rows).is_empty() {
            world.take_in(load(simd, &spans.solid.bands[index].walls.depth).reduce_min());
            world.take_in(bounds.deepest);
        }
    }
    for (index, extent) in spans.extents.iter().enumerate() {
        for y in overlap(&extent.outer, strip_rows) {
            let unit = &units[(y - strip_rows.start) as usize];
            world.take_in(depth_in_row(job, &spans.terraces[index], unit));
        }
    }
    world
}

#[cfg_attr(optimised, inline(always))]
fn fill_block<S: Simd>(
    simd: S,
    job: &Job<'_>,
    spans: &BlockSpans,
    units: &[UnitRow],
    depths: &mut Strip<'_>,
    block: u32,
) {
    let strip_rows = depths.rows.clone();
    for (index, bounds) in spans.solid.bounds.iter().enumerate() {
        let walls = &spans.solid.bands[index].walls;
        for y in overlap(&bounds.outer, &strip_rows) {
            let mask = rows_holding(load(simd, &walls.rows), y);
            put(depths.at(block, y), mask, load(simd, &walls.depth));
        }
    }
    for (index, extent) in spans.extents.iter().enumerate() {
        let band = &spans.terraces[index];
        for y in overlap(&extent.outer, &strip_rows) {
            let depth = depth_in_row(job, band, &units[(y - strip_rows.start) as usize]);
            let mask = rows_holding(load(simd, &band.rows), y);
            put(depths.at(block, y), mask, splat(simd, depth));
        }
    }
}
