//! The reference's light at the probes of a row, a block of probes at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::lanes::{Block, LANES, Lanes, blocks_of, columns_of, gather, load, splat};
use super::light::{Square, first_sample};
use super::line::Line;
use super::packing::{Channels, pack_light, unpack_light};
use crate::each::Each;
use crate::fixed::{Q8_BITS, Q8_FRACTION, TILE_BITS};
use crate::records::{BLOCK_PATCH, PATCH_LAYER, Params, Row, grey_light};
use crate::render::job::Job;
use crate::render::reference::light::{FOOT, TOP};
use crate::render::reference::rows::JUST_BEHIND;

/// What the solid walls in a block of probes' columns tell the floor and ceiling.
#[derive(Clone, Default)]
pub struct ProbeWalls {
    pub depth: Block,
    pub foot_light: Block,
    pub top_light: Block,
}

/// One row's lights: red, green and blue, by probe.
#[derive(Default)]
pub struct Probes([Vec<u32>; 3]);

impl Probes {
    /// Works out the probes that some blocks of pixels lie between.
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
        let (shift, last) = (job.params.probe_shift, job.params.probes_across() - 1);
        // The spare block is for pixels past the frame's edge.
        let room = (columns.at_probes.len() + 1) * LANES as usize;
        for probes in &mut self.0 {
            probes.resize(room, 0);
        }
        let mut done = 0;
        for gap in gaps {
            let wanted = blocks_of(
                &((gap.start * LANES) >> shift
                    ..(((gap.end * LANES - 1) >> shift) + 1).min(last) + 1),
            );
            for block in wanted.start.max(done)..wanted.end {
                let lights = unpack_light(probe_lights(
                    simd,
                    job,
                    &columns.at_probes[block as usize],
                    row,
                    is_ceiling,
                    block,
                ));
                for (channel, probes) in self.0.iter_mut().enumerate() {
                    let place = &mut probes[(block * LANES) as usize..][..LANES as usize];
                    lights[channel].store_slice(place);
                }
            }
            done = wanted.end;
        }
    }

    /// The light of a block of pixels, Q.16.
    #[cfg_attr(optimised, inline(always))]
    pub fn across<S: Simd>(&self, simd: S, params: &Params, block: u32) -> Channels<S> {
        let probe = ((block * LANES) >> params.probe_shift) as usize;
        let weight = columns_of(simd, block) << (Q8_BITS - params.probe_shift) & Q8_FRACTION;
        // In a narrow frame, a block holds two probes.
        let is_past_next = (columns_of(simd, 0) >> params.probe_shift).simd_gt(0);
        let mut light = [weight; 3];
        for (channel, light) in light.iter_mut().enumerate() {
            let probes = &self.0[channel][probe..probe + 3];
            let (first, next) = (splat(simd, probes[0]), splat(simd, probes[1]));
            let (from, to) = (
                is_past_next.select(next, first),
                is_past_next.select(splat(simd, probes[2]), next),
            );
            *light = (from << Q8_BITS) + (to - from) * weight;
        }
        light
    }
}

#[cfg_attr(optimised, inline(always))]
fn probe_lights<S: Simd>(
    simd: S,
    job: &Job<'_>,
    walls: &ProbeWalls,
    row: &Row,
    is_ceiling: bool,
    block: u32,
) -> Lanes<S> {
    let (params, samples): (&Params, &[u32]) = (&job.params, job.tables.light_samples);
    if params.lit == 0 {
        return splat(simd, grey_light(row.transmittance));
    }
    let column = (columns_of(simd, block) << params.probe_shift).min(params.size[0] - 1);
    let [x, y] = Line::new(simd, params, row).under(column);
    let [width, height] = params.map_size.each(|side| side as i32);
    let cell = (y.cast_signed() >> TILE_BITS).max(0).min(height - 1) * width
        + (x.cast_signed() >> TILE_BITS).max(0).min(width - 1);
    let patch = gather(job.tables.patches, cell.cast_unsigned());

    let height = if is_ceiling { TOP } else { FOOT };
    let square = Square::gather(samples, first_sample(patch, [x, y]) + height * PATCH_LAYER);
    let light = pack_light(square.light_at([x, y], splat(simd, row.transmittance)));

    let depth = load(simd, &walls.depth);
    let is_at_wall =
        (row.depth - depth).simd_lt(depth >> JUST_BEHIND.ilog2()) | patch.simd_eq(BLOCK_PATCH);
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
