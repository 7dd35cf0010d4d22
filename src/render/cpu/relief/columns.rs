//! Casts the rays of a frame with heights, and lays their spans out in bands.

use std::ops::Range;

use fearless_simd::Simd;
use rayon::prelude::*;

use super::bands::Sorter;
use super::facades::{Facades, light_rungs};
use super::roster::Roster;
use super::terraces::Terraces;
use crate::records::Span;
use crate::records::span_kind::{OPEN_AIR, VOID};
use crate::render::cpu::OutOfLine;
use crate::render::cpu::columns::{BLOCKS_IN_TASK, Bounds, Extent};
use crate::render::cpu::lanes::{LANES, blocks_of};
use crate::render::cpu::sky::Sky;
use crate::render::job::Job;
use crate::render::reference::facades::{Facade, facade_for};
use crate::render::reference::rays::ray_for;
use crate::render::reference::sky::sky_for;
use crate::render::reference::spans::trace_spans;
use crate::render::reference::terraces::{height_from_eye, terrace_depth, unit_row_for};
use crate::render::reference::walk::Walk;
use crate::render::setup::sprites::Occluder;

/// Bands of walls. Their bounds are kept apart, as each strip reads those of all.
#[derive(Default)]
pub struct FacadeBands {
    pub bounds: Vec<Bounds>,
    pub bands: Vec<Facades>,
}

impl FacadeBands {
    #[inline]
    fn add(&mut self, band: usize, lane: usize, facade: &Facade) {
        if band == self.bands.len() {
            self.bands.push(Facades::like(facade));
        }
        self.bands[band].set(lane, facade);
    }

    fn find_bounds(&mut self) {
        self.bounds.clear();
        self.bounds
            .extend(self.bands.iter().map(|band| Bounds::of(&band.walls)));
    }
}

/// All that the rays of sixteen columns found.
#[derive(Default)]
pub struct BlockSpans {
    pub solid: FacadeBands,
    /// Nearest first.
    pub layers: FacadeBands,
    /// Planes and the sky, and the rows of each band.
    pub terraces: Vec<Terraces>,
    pub extents: Vec<Extent>,
    /// It is set only in the lanes that have any.
    pub sky: Sky,
    /// From the first of these rows down there is no sky, and nothing deeper than the second.
    skyline: u32,
    deepest: u32,
}

impl BlockSpans {
    #[inline]
    pub fn walls(&self, is_layer: bool) -> &FacadeBands {
        if is_layer { &self.layers } else { &self.solid }
    }

    fn cast(&mut self, job: &Job<'_>, block: u32, [walls, planes]: &mut [Sorter; 2]) {
        self.solid.bands.clear();
        self.layers.bands.clear();
        self.terraces.clear();
        walls.clear();
        planes.clear();
        for lane in 0..LANES as usize {
            // Lanes past the frame's edge repeat its last column.
            let x = (block * LANES + lane as u32).min(job.params.size[0] - 1);
            let walk = Walk::start_at(job.params.eye, ray_for(&job.params, x));
            trace_spans(job, walk, |layer, span| {
                if span.kind >= VOID {
                    self.add_facade(job, &walk, lane, layer, &span, walls);
                } else {
                    self.add_terrace(job, &walk, lane, &span, planes);
                }
            });
        }
        self.solid.find_bounds();
        self.layers.find_bounds();
        self.extents.clear();
        self.extents
            .extend(self.terraces.iter().map(|band| Extent::of(&band.rows)));
        if !job.view.sprites.is_empty() {
            self.find_deepest(job);
        }
    }

    fn add_facade(
        &mut self,
        job: &Job<'_>,
        walk: &Walk,
        lane: usize,
        layer: Option<u32>,
        span: &Span,
        sorter: &mut Sorter,
    ) {
        let facade = facade_for(job, walk, span);
        // Each lane has its own texture and depth, so any two walls can share a band.
        let (bands, band) = match layer {
            Some(layer) => (&mut self.layers, layer as usize),
            None => (&mut self.solid, sorter.band_for([0; 2], lane, span.rows)),
        };
        bands.add(band, lane, &facade);
    }

    #[inline]
    fn add_terrace(
        &mut self,
        job: &Job<'_>,
        walk: &Walk,
        lane: usize,
        span: &Span,
        sorter: &mut Sorter,
    ) {
        let band = sorter.band_for([span.kind, span.surface], lane, span.rows);
        if band == self.terraces.len() {
            self.terraces.push(Terraces::like(span));
        }
        self.terraces[band].set(lane, span);
        if span.kind == OPEN_AIR {
            self.sky.set(lane, &sky_for(&job.params, walk));
        }
    }

    fn find_deepest(&mut self, job: &Job<'_>) {
        let params = &job.params;
        let walls = self.solid.bounds.iter().map(|bounds| bounds.deepest);
        (self.skyline, self.deepest) = (0, walls.max().unwrap_or(0));
        for (band, Extent { outer, .. }) in self.terraces.iter().zip(&self.extents) {
            if band.kind == OPEN_AIR {
                self.skyline = self.skyline.max(outer.end);
                continue;
            }
            // A plane is deepest in its row that is nearest the horizon.
            let y = ((params.horizon / 2).max(0) as u32).clamp(outer.start, outer.end - 1);
            let height = height_from_eye(params, band.surface);
            let depth = terrace_depth(params, &unit_row_for(params, y), height);
            self.deepest = self.deepest.max(depth);
        }
    }
}

#[derive(Default)]
pub struct ReliefColumns {
    pub blocks: Vec<BlockSpans>,
    /// Each block's solid walls, and then its see-through ones from far to near.
    pub facades: Roster,
    pub terraces: Roster,
}

impl ReliefColumns {
    pub fn cast(&mut self, job: &Job<'_>, finish: &(dyn Fn(&mut Facades) + Sync)) {
        let count = job.params.size[0].div_ceil(LANES) as usize;
        self.blocks.resize_with(count, BlockSpans::default);
        let blocks = self.blocks.par_iter_mut().enumerate();
        blocks.with_min_len(BLOCKS_IN_TASK).for_each_init(
            <[Sorter; 2]>::default,
            |sorters, (block, spans)| {
                spans.cast(job, block as u32, sorters);
                if job.features.shaded {
                    let (solid, layers) = (&mut spans.solid.bands, &mut spans.layers.bands);
                    solid.iter_mut().chain(layers).for_each(finish);
                }
            },
        );
        self.list_bands();
    }

    fn list_bands(&mut self) {
        self.facades.clear();
        self.terraces.clear();
        for (block, spans) in self.blocks.iter().enumerate() {
            for (band, bounds) in spans.solid.bounds.iter().enumerate() {
                self.facades.add(block, band, false, &bounds.outer);
            }
            for (band, bounds) in spans.layers.bounds.iter().enumerate().rev() {
                self.facades.add(block, band, true, &bounds.outer);
            }
            for (band, extent) in spans.extents.iter().enumerate() {
                self.terraces.add(block, band, false, &extent.outer);
            }
        }
    }

    /// Casts the rays, and lights their walls at a SIMD level.
    pub fn cast_with<S: Simd>(&mut self, simd: S, job: &Job<'_>) {
        self.cast(job, &|band| {
            simd.run_pass(
                #[cfg_attr(optimised, inline(always))]
                || light_rungs(simd, job, band),
            )
        });
    }
}

impl Occluder for ReliefColumns {
    fn hides(&self, columns: Range<u32>, top_row: Option<u32>, depth: u32) -> bool {
        let blocks = blocks_of(&columns);
        self.blocks[blocks.start as usize..blocks.end as usize]
            .iter()
            .all(|block| block.deepest < depth && top_row.is_none_or(|top| top >= block.skyline))
    }
}
