//! Each pixel's depth in a strip, for the blocks in which a sprite or a see-through wall asks.

use fearless_simd::prelude::*;

use super::columns::{BlockSpans, ReliefColumns};
use crate::records::span_kind::OPEN_AIR;
use crate::records::{Billboard, NO_DEPTH, UnitRow, span};
use crate::render::cpu::lanes::{Strip, blocks_of, load, overlap, put, splat};
use crate::render::cpu::packing::rows_holding;
use crate::render::job::Job;
use crate::render::reference::terraces::{height_from_eye, terrace_depth};

/// Leaves in `deepest` a [`NO_DEPTH`] for each block whose depths are needed, and 0 for the rest.
pub fn mark_needed(
    columns: &ReliefColumns,
    billboards: &[Billboard],
    strip: &Strip<'_>,
    deepest: &mut Vec<u32>,
) {
    let crosses_strip = |rows| !overlap(&rows, &strip.rows).is_empty();
    deepest.clear();
    deepest.extend(columns.blocks.iter().map(|spans| {
        let mut layers = spans.layers.bounds.iter();
        if layers.any(|bounds| crosses_strip(bounds.outer.clone())) {
            NO_DEPTH
        } else {
            0
        }
    }));
    for sprite in billboards {
        if crosses_strip(span(sprite.rows)) {
            let blocks = blocks_of(&span(sprite.columns));
            deepest[blocks.start as usize..blocks.end as usize].fill(NO_DEPTH);
        }
    }
}

/// Fills in the blocks that [`mark_needed`] chose, and leaves in `deepest` the greatest depth of each.
#[cfg_attr(optimised, inline(always))]
pub fn fill<S: Simd>(
    simd: S,
    job: &Job<'_>,
    columns: &ReliefColumns,
    units: &[UnitRow],
    depths: &mut Strip<'_>,
    deepest: &mut [u32],
) {
    for ((block, spans), deepest) in (0..).zip(&columns.blocks).zip(deepest) {
        if *deepest != 0 {
            *deepest = fill_block(simd, job, spans, units, depths, block);
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn fill_block<S: Simd>(
    simd: S,
    job: &Job<'_>,
    spans: &BlockSpans,
    units: &[UnitRow],
    depths: &mut Strip<'_>,
    block: u32,
) -> u32 {
    let (params, strip_rows, mut deepest) = (&job.params, depths.rows.clone(), 0);
    for (band, bounds) in spans.solid.bands.iter().zip(&spans.solid.bounds) {
        for y in overlap(&bounds.outer, &strip_rows) {
            let mask = rows_holding(load(simd, &band.walls.rows), y);
            put(depths.at(block, y), mask, load(simd, &band.walls.depth));
            deepest = deepest.max(bounds.deepest);
        }
    }
    for (band, extent) in spans.terraces.iter().zip(&spans.extents) {
        let height = height_from_eye(params, band.surface);
        for y in overlap(&extent.outer, &strip_rows) {
            let depth = match band.kind {
                OPEN_AIR => NO_DEPTH,
                _ => terrace_depth(params, &units[(y - strip_rows.start) as usize], height),
            };
            let mask = rows_holding(load(simd, &band.rows), y);
            put(depths.at(block, y), mask, splat(simd, depth));
            deepest = deepest.max(depth);
        }
    }
    deepest
}
