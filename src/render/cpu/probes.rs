//! The reference's light at the probes of a row, a block of probes at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::halves::doubled;
use super::lanes::{Block, LANES, Lanes, blocks_of, columns_of, gather, load, splat};
use super::light::{Ramp, Square, first_sample};
use super::line::Line;
use super::narrow::{NarrowLight, NarrowRamp};
use super::packing::{Channels, pack_light};
use super::window::Window;
use crate::each::Each;
use crate::fixed::{Q8_BITS, Q8_FRACTION, TILE_BITS};
use crate::records::{BLOCK_PATCH, PATCH_LAYER, Params, Row, grey_light};
use crate::render::job::Job;
use crate::render::reference::light::{FOOT, TOP};
use crate::render::reference::rows::JUST_BEHIND;
use fearless_simd::u32x8;

/// What the solid walls in a block of probes' columns tell the floor and ceiling.
#[derive(Clone, Default)]
pub struct ProbeWalls {
    pub depth: Block,
    pub foot_light: Block,
    pub top_light: Block,
}

/// The [`NarrowRamp`] from each of a block of probes to the next probe.
#[derive(Clone, Default)]
struct Ramps {
    base: [Block; 2],
    start: [Block; 2],
    rise: [Block; 2],
    /// A bit for each that is right.
    fits: u64,
}

/// One row's lights.
#[derive(Default)]
pub struct Probes {
    /// Packed, by probe.
    lights: Vec<u32>,
    ramps: Vec<Ramps>,
}

/// Probes are at least this many pixels apart.
const HALF_BLOCK: u32 = LANES / 2;

/// One value in the first half of a block, and another in the second.
#[cfg_attr(optimised, inline(always))]
fn side_by_side<S: Simd>(simd: S, first: u32, second: u32) -> Lanes<S> {
    // Where a block is one register, a mask is quicker than putting two halves together.
    if Window::is_quick(simd) {
        let is_first = columns_of(simd, 0).simd_lt(HALF_BLOCK);
        return is_first.select(splat(simd, first), splat(simd, second));
    }
    u32x8::splat(simd, first).combine(u32x8::splat(simd, second))
}

/// The probes before the two halves of a block of pixels.
#[cfg_attr(optimised, inline(always))]
fn probes_before(params: &Params, block: u32) -> [usize; 2] {
    [0, HALF_BLOCK].each(|lane| ((block * LANES + lane) >> params.probe_shift) as usize)
}

/// How far each pixel is toward the probe after it, Q.8.
#[cfg_attr(optimised, inline(always))]
fn weights<S: Simd>(simd: S, params: &Params, block: u32) -> Lanes<S> {
    columns_of(simd, block) << (Q8_BITS - params.probe_shift) & Q8_FRACTION
}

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
        let blocks = columns.at_probes.len() + 1;
        self.lights.resize(blocks * LANES as usize, 0);
        self.ramps.resize_with(blocks, Ramps::default);
        let mut done = 0;
        for gap in gaps {
            let wanted = blocks_of(
                &((gap.start * LANES) >> shift
                    ..(((gap.end * LANES - 1) >> shift) + 1).min(last) + 1),
            );
            for block in wanted.start.max(done)..wanted.end {
                let walls = &columns.at_probes[block as usize];
                let place = &mut self.lights[(block * LANES) as usize..][..LANES as usize];
                probe_lights(simd, job, walls, row, is_ceiling, block).store_slice(place);
            }
            for block in wanted.clone() {
                self.join_up(simd, block as usize);
            }
            done = wanted.end;
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn join_up<S: Simd>(&mut self, simd: S, block: usize) {
        let lights = &self.lights[block * LANES as usize..][..=LANES as usize];
        let (ramp, fits) = NarrowRamp::new(
            Lanes::from_slice(simd, &lights[..LANES as usize]),
            Lanes::from_slice(simd, &lights[1..]),
        );
        let ramps = &mut self.ramps[block];
        for half in 0..ramp.base.len() {
            ramps.base[half] = ramp.base[half].bitcast::<Lanes<S>>().to_array();
            ramps.start[half] = ramp.start[half].bitcast::<Lanes<S>>().to_array();
            ramps.rise[half] = ramp.rise[half].bitcast::<Lanes<S>>().to_array();
        }
        ramps.fits = fits.to_bitmask();
    }

    /// The light of a block of pixels, if it is narrow.
    #[cfg_attr(optimised, inline(always))]
    pub fn narrow_across<S: Simd>(
        &self,
        simd: S,
        params: &Params,
        block: u32,
    ) -> Option<NarrowLight<S>> {
        let probes = probes_before(params, block);
        // If they are two, the first is even, so both are in one block of probes.
        let ramps = &self.ramps[probes[0] / LANES as usize];
        let [first, second] = probes.each(|probe| probe % LANES as usize);
        if ramps.fits >> first & ramps.fits >> second & 1 == 0 {
            return None;
        }
        macro_rules! spread {
            ($field:ident) => {
                [
                    side_by_side(simd, ramps.$field[0][first], ramps.$field[0][second]).bitcast(),
                    side_by_side(simd, ramps.$field[1][first], ramps.$field[1][second]).bitcast(),
                ]
            };
        }
        let ramp = NarrowRamp {
            base: spread!(base),
            start: spread!(start),
            rise: spread!(rise),
        };
        Some(ramp.at(doubled(weights(simd, params, block))))
    }

    /// The light of any block of pixels, Q.16.
    #[cfg_attr(optimised, inline(always))]
    pub fn across<S: Simd>(&self, simd: S, params: &Params, block: u32) -> Channels<S> {
        let [first, second] = probes_before(params, block);
        let from = side_by_side(simd, self.lights[first], self.lights[second]);
        let to = side_by_side(simd, self.lights[first + 1], self.lights[second + 1]);
        Ramp::new(from, to).at(weights(simd, params, block))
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
