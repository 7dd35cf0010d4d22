//! Casts the rays, and lays their records out for SIMD.

use std::ops::Range;

use rayon::prelude::*;

use super::lanes::{Block, LANES, blocks_of, overlap};
use super::probes::ProbeWalls;
use super::sky::Sky;
use crate::each::Each;
use crate::fixed::Q32_TO_Q20;
use crate::limits;
use crate::records::{MAX_LAYERS, Wall, pack, span, unpack};
use crate::render::job::Job;
use crate::render::reference::rays::trace;
use crate::render::reference::rows::probe_column;
use crate::render::setup::sprites::Occluder;

/// Blocks that a thread casts at least, to be worth its waking.
pub const BLOCKS_IN_TASK: usize = 8;

/// One texel in Q.32, less a margin for the bits that `v` loses before it meets a height.
const ALMOST_A_TEXEL: u64 = (1 << 32) - ((limits::TEXTURE_SIDE as u64) << Q32_TO_Q20);

/// Empty in such a way that widening it gives the other span.
const NO_ROWS: Range<u32> = Range {
    start: u32::MAX,
    end: 0,
};

/// The [`Wall`]s of a block of columns. Unlit, unfiltered drawing reads only the first fields.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Walls {
    pub half_step: Block,
    pub mip_size: Block,
    pub rows: Block,
    pub depth: Block,
    pub u: Block,
    pub mip_offset: Block,
    pub footprint: Block,
    pub foot_light: Block,
    pub middle_light: Block,
    pub top_light: Block,
    pub transmittance: Block,
}

impl Walls {
    #[inline]
    fn set(&mut self, lane: usize, wall: &Wall) {
        macro_rules! copy {
            ($($field:ident)*) => { $(self.$field[lane] = wall.$field;)* };
        }
        copy!(half_step mip_size rows depth u footprint mip_offset foot_light middle_light top_light transmittance);
    }
}

/// The rows that any of a block's spans covers, and that all of them do.
pub struct Extent {
    pub outer: Range<u32>,
    pub inner: Range<u32>,
}

impl Extent {
    #[inline]
    pub fn of(spans: &Block) -> Self {
        let (mut outer, mut inner) = (NO_ROWS, 0..u32::MAX);
        for &rows in spans {
            let rows = span(rows);
            if !rows.is_empty() {
                outer = outer.start.min(rows.start)..outer.end.max(rows.end);
            }
            inner = overlap(&inner, &rows);
        }
        Self { outer, inner }
    }
}

/// What a block's walls have in common.
#[derive(Clone, Default)]
pub struct Bounds {
    /// Their [`Extent`].
    pub outer: Range<u32>,
    pub inner: Range<u32>,
    /// Within this many rows, none moves on by more than one texel. At least 1.
    pub run: u32,
    pub deepest: u32,
    /// The offset and width of their mip level, if they have only one.
    pub shared_mip: Option<[u32; 2]>,
}

impl Bounds {
    pub fn of(walls: &Walls) -> Self {
        let Extent { outer, inner } = Extent::of(&walls.rows);
        let (mut bounds, mut steepest) = (
            Self {
                outer,
                inner,
                ..Self::default()
            },
            1,
        );
        for lane in 0..LANES as usize {
            bounds.deepest = bounds.deepest.max(walls.depth[lane]);
            steepest = steepest.max(
                2 * u64::from(walls.half_step[lane]) * u64::from(unpack(walls.mip_size[lane])[1]),
            );
        }
        let [offset, width] = [walls.mip_offset[0], unpack(walls.mip_size[0])[0]];
        bounds.shared_mip =
            (walls.mip_offset == [offset; LANES as usize]).then_some([offset, width]);

        Self {
            run: (ALMOST_A_TEXEL / steepest).max(1) as u32,
            ..bounds
        }
    }
}

/// What only some scenes need of a block.
#[derive(Clone, Default)]
pub struct Extras {
    pub sky: Sky,
    pub layer_count: usize,
    /// The rows that any see-through wall covers.
    pub layer_rows: Range<u32>,
    pub layer_bounds: [Bounds; MAX_LAYERS],
    /// A column that has fewer than its block has walls of no height for the rest.
    pub layers: [Walls; MAX_LAYERS],
}

#[derive(Default)]
pub struct Columns {
    pub bounds: Vec<Bounds>,
    pub solid: Vec<Walls>,
    pub extras: Vec<Extras>,
    pub at_probes: Vec<ProbeWalls>,
    deepest: u32,
}

impl Columns {
    pub fn cast(&mut self, job: &Job<'_>) {
        let count = job.params.size[0].div_ceil(LANES) as usize;
        self.bounds.resize_with(count, Bounds::default);
        self.solid.resize_with(count, Walls::default);
        self.extras.resize_with(count, Extras::default);
        let blocks = (&mut self.bounds, &mut self.solid, &mut self.extras)
            .into_par_iter()
            .enumerate();
        blocks
            .with_min_len(BLOCKS_IN_TASK)
            .for_each(|(block, (bounds, solid, extras))| {
                cast_block(job, block as u32, solid, extras);
                *bounds = Bounds::of(solid);
            });
        self.deepest = self
            .bounds
            .iter()
            .map(|bounds| bounds.deepest)
            .max()
            .unwrap_or(0);

        let probes = job.params.probes_across();
        self.at_probes
            .resize_with(probes.div_ceil(LANES) as usize, ProbeWalls::default);
        for probe in 0..probes {
            let [(block, lane), (x_block, x_lane)] = [probe, probe_column(&job.params, probe)]
                .each(|at| ((at / LANES) as usize, (at % LANES) as usize));
            let (to, from) = (&mut self.at_probes[block], &self.solid[x_block]);
            (to.depth[lane], to.foot_light[lane], to.top_light[lane]) = (
                from.depth[x_lane],
                from.foot_light[x_lane],
                from.top_light[x_lane],
            );
        }
    }
}

fn cast_block(job: &Job<'_>, block: u32, solid: &mut Walls, extras: &mut Extras) {
    let mut layer_count = 0;
    for lane in 0..LANES as usize {
        // Lanes past the frame's edge repeat its last column.
        let x = (block * LANES + lane as u32).min(job.params.size[0] - 1);
        let column = trace(job, x, |layer, wall| {
            match layer.map(|layer| layer as usize) {
                Some(layer) => {
                    if layer == layer_count {
                        extras.layers[layer] = Walls {
                            mip_size: [pack(1, 1); LANES as usize],
                            ..Walls::default()
                        };
                        layer_count += 1;
                    }
                    extras.layers[layer].set(lane, &wall);
                }
                None => solid.set(lane, &wall),
            }
        });
        if job.features.sky {
            extras.sky.set(lane, &column);
        }
    }
    if job.features.layers {
        (extras.layer_count, extras.layer_rows) = (layer_count, NO_ROWS);
        for (bounds, walls) in extras
            .layer_bounds
            .iter_mut()
            .zip(&extras.layers[..layer_count])
        {
            *bounds = Bounds::of(walls);
            extras.layer_rows = extras.layer_rows.start.min(bounds.outer.start)
                ..extras.layer_rows.end.max(bounds.outer.end);
        }
    }
}

impl Occluder for Columns {
    fn deepest(&self) -> u32 {
        self.deepest
    }

    fn hides(&self, columns: Range<u32>, top_row: Option<u32>, depth: u32) -> bool {
        let blocks = blocks_of(&columns);
        self.bounds[blocks.start as usize..blocks.end as usize]
            .iter()
            .all(|bounds| {
                bounds.deepest < depth && top_row.is_none_or(|top| top >= bounds.inner.start)
            })
    }
}
