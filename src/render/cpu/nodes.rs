//! The reference's light at the nodes of a row, a block of nodes at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::lanes::{Block, LANES, Lanes, blocks_of, columns_of, gather, load, splat};
use super::light::{Channels, Ramp, channels};
use super::line::Line;
use crate::fixed::FRACTION;
use crate::records::{BLOCK_PATCH, PATCH, PATCH_LAYER, PATCH_SIDE, Params, Row, WHITE_LIGHT};
use crate::render::job::Job;
use crate::render::reference::light::{FOOT, TOP};

/// What the solid walls in a block of nodes' columns tell the floor and ceiling.
#[derive(Clone, Default)]
pub struct NodeWalls {
    pub depth: Block,
    pub foot_light: Block,
    pub top_light: Block,
}

/// One row's lights: red, green and blue, by node.
#[derive(Default)]
pub struct Nodes([Vec<Block>; 3]);

impl Nodes {
    /// Works out the nodes that some blocks of pixels lie between.
    #[cfg_attr(optimised, inline(always))]
    pub fn light<S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'_>,
        columns: &Columns,
        row: &Row,
        is_ceiling: bool,
        gaps: &[Range<u32>],
    ) {
        let (shift, last) = (job.params.node_shift, job.params.nodes_across() - 1);
        // The spare block is for pixels past the frame's edge.
        self.0
            .iter_mut()
            .for_each(|channel| channel.resize(columns.at_nodes.len() + 1, Block::default()));
        let mut done = 0;
        for gap in gaps {
            let wanted = blocks_of(
                &((gap.start * LANES) >> shift
                    ..(((gap.end * LANES - 1) >> shift) + 1).min(last) + 1),
            );
            for block in wanted.start.max(done)..wanted.end {
                let lights = channels(node_lights(
                    simd,
                    job,
                    &columns.at_nodes[block as usize],
                    row,
                    is_ceiling,
                    block,
                ));
                for (light, channel) in lights.into_iter().zip(&mut self.0) {
                    light.store_array(&mut channel[block as usize]);
                }
            }
            done = wanted.end;
        }
    }

    /// The light of a block of pixels, Q.16.
    #[cfg_attr(optimised, inline(always))]
    pub fn across<S: Simd>(&self, simd: S, params: &Params, block: u32) -> Channels<S> {
        let node = ((block * LANES) >> params.node_shift) as usize;
        let weight = columns_of(simd, block) << (8 - params.node_shift) & 255;
        // In a narrow frame, a block holds two nodes.
        let is_past_next = (columns_of(simd, 0) >> params.node_shift).simd_gt(0);
        let mut light = [weight; 3];
        for (light, channel) in light.iter_mut().zip(&self.0) {
            let nodes = &channel.as_flattened()[node..node + 3];
            let (first, next) = (splat(simd, nodes[0]), splat(simd, nodes[1]));
            let (from, to) = (
                is_past_next.select(next, first),
                is_past_next.select(splat(simd, nodes[2]), next),
            );
            *light = (from << 8) + (to - from) * weight;
        }
        light
    }
}

#[cfg_attr(optimised, inline(always))]
fn node_lights<S: Simd>(
    simd: S,
    job: &Job<'_>,
    walls: &NodeWalls,
    row: &Row,
    is_ceiling: bool,
    block: u32,
) -> Lanes<S> {
    let (params, samples): (&Params, &[u32]) = (&job.params, job.tables.light_samples);
    if params.lit == 0 {
        return splat(simd, WHITE_LIGHT / 256 * row.clarity);
    }
    let column = (columns_of(simd, block) << params.node_shift).min(params.size[0] - 1);
    let [x, y] = Line::new(simd, params, row).under(column);
    let [width, height] = params.map_size.map(|side| side as i32);
    let cell = (y.cast_signed() >> 20).max(0).min(height - 1) * width
        + (x.cast_signed() >> 20).max(0).min(width - 1);
    let patch = gather(job.tables.patches, cell.cast_unsigned());

    let (x, y) = ((x & FRACTION) >> 9, (y & FRACTION) >> 9);
    let first = patch * PATCH
        + (y >> 8) * PATCH_SIDE
        + (x >> 8)
        + PATCH_LAYER * if is_ceiling { TOP } else { FOOT };
    let upper = Ramp::new(gather(samples, first), gather(samples, first + 1)).at(x & 255);
    let lower = Ramp::new(
        gather(samples, first + PATCH_SIDE),
        gather(samples, first + PATCH_SIDE + 1),
    )
    .at(x & 255);
    let mut light = splat(simd, 0);
    for channel in 0..3 {
        let blended = (upper[channel] << 8) + (lower[channel] - upper[channel]) * (y & 255);
        light |= (((blended >> 8) * row.clarity + 0x8000) >> 16) << (10 * channel as u32);
    }

    let depth = load(simd, &walls.depth);
    let is_at_wall = (row.depth - depth).simd_lt(depth >> 2) | patch.simd_eq(BLOCK_PATCH);
    (depth.simd_lt(row.depth) & is_at_wall).select(
        load(
            simd,
            if is_ceiling {
                &walls.top_light
            } else {
                &walls.foot_light
            },
        ),
        light,
    )
}
