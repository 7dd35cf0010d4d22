//! The reference's light on a plane, down a band.
//!
//! A pixel blends the four samples at the corners of its *square* of the lightmap. A square is many
//! pixels wide and, near the eye, many rows high. So each lane holds its samples until it leaves it.

use fearless_simd::prelude::*;

use super::terraces::Terraces;
use crate::fixed::{FRACTION, Q16_TO_Q8, TILE_BITS};
use crate::records::span_kind::CEILING;
use crate::records::{PATCH_LAYER, PATCH_SAMPLES, PATCH_SIDE, PATCH_STEP_BITS, unpack};
use crate::render::cpu::lanes::{LANES, Lanes, gather, load, splat};
use crate::render::cpu::light::{Square, first_sample};
use crate::render::cpu::packing::{self, Channels};
use crate::render::job::Job;
use crate::render::reference::light::{FOOT, TOP};

/// From a point to its square, counted from the map's corner.
const TO_SQUARES: u32 = TILE_BITS - PATCH_STEP_BITS;
const SQUARES_IN_CELL: u32 = 1 << PATCH_STEP_BITS;
/// Where a block is more squares wide than this, each lane reads its own samples.
const FEW_SQUARES: u32 = 4;

pub struct PlaneLight<'a, S: Simd> {
    /// For each cell, the patch that lights this kind of plane, and their number in a row.
    patches: &'a [u32],
    across: u32,
    /// From the first sample at this plane's height.
    samples: &'a [u32],
    /// The corners of the cells that each lane's span crosses.
    low: [Lanes<S>; 2],
    high: [Lanes<S>; 2],
    /// The squares that are held, packed, with their samples as they were read and ready to blend.
    squares: Lanes<S>,
    corners: [Lanes<S>; 4],
    square: Square<S>,
}

impl<'a, S: Simd> PlaneLight<'a, S> {
    /// In a frame that is not lit it has no tables, and must not be asked.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(simd: S, job: &Job<'a>, band: &Terraces) -> Self {
        let [across, down] = job.params.map_size;
        let height = if band.kind == CEILING { TOP } else { FOOT };
        let (patches, samples): (&'a [u32], &'a [u32]) =
            (job.tables.patches, job.tables.light_samples);
        let from = packing::unpack(load(simd, &band.first_cell));
        let to = packing::unpack(load(simd, &band.cell));
        let corners = [splat(simd, 0); 4];
        Self {
            patches: (patches.get((band.kind * across * down) as usize..)).unwrap_or_default(),
            across,
            samples: (samples.get((height * PATCH_LAYER) as usize..)).unwrap_or_default(),
            low: [
                from[0].min(to[0]) << TILE_BITS,
                from[1].min(to[1]) << TILE_BITS,
            ],
            high: [
                from[0].max(to[0]) << TILE_BITS | FRACTION,
                from[1].max(to[1]) << TILE_BITS | FRACTION,
            ],
            squares: splat(simd, u32::MAX),
            corners,
            square: Square::new(corners),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn within_span(&self, coordinate: Lanes<S>, axis: usize) -> Lanes<S> {
        let above_low = coordinate.cast_signed().max(self.low[axis].cast_signed());
        above_low.cast_unsigned().min(self.high[axis])
    }

    /// Reads each square that a lane has moved into, once for all the lanes in it.
    #[cfg_attr(optimised, inline(always))]
    fn read_new_squares(&mut self, squares: Lanes<S>, mut moved: u64) {
        let (simd, by_lane) = (squares.simd, squares.to_array());
        while moved != 0 {
            let square = by_lane[(moved.trailing_zeros() % LANES) as usize];
            let [x, y] = unpack(square);
            let cell = y / SQUARES_IN_CELL * self.across + x / SQUARES_IN_CELL;
            let first = self.patches[cell as usize] * PATCH_SAMPLES
                + y % SQUARES_IN_CELL * PATCH_SIDE
                + x % SQUARES_IN_CELL;
            let samples = &self.samples[first as usize..][..PATCH_SIDE as usize + 2];
            let is_here = squares.simd_eq(square);
            for (number, corner) in self.corners.iter_mut().enumerate() {
                let offset = Square::<S>::CORNERS[number];
                *corner = is_here.select(splat(simd, samples[offset as usize]), *corner);
            }
            moved &= !is_here.to_bitmask();
        }
        self.square = Square::new(self.corners);
    }

    /// The light at a row's points, Q.16. `block_width` is about how far apart its ends are, Q.20.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(
        &mut self,
        [x, y]: [Lanes<S>; 2],
        block_width: u32,
        transmittance: Lanes<S>,
    ) -> Channels<S> {
        let [x, y] = [self.within_span(x, 0), self.within_span(y, 1)];
        let squares = packing::pack(x >> TO_SQUARES, y >> TO_SQUARES);
        let moved = (!squares.simd_eq(self.squares)).to_bitmask();
        if moved != 0 {
            if block_width >> TO_SQUARES < FEW_SQUARES {
                self.read_new_squares(squares, moved);
            } else {
                let patch = gather(
                    self.patches,
                    (y >> TILE_BITS) * self.across + (x >> TILE_BITS),
                );
                self.corners = Square::corners(self.samples, first_sample(patch, [x, y]));
                self.square = Square::new(self.corners);
            }
            self.squares = squares;
        }
        let [red, green, blue] = self.square.light_at([x, y], transmittance);
        [red << Q16_TO_Q8, green << Q16_TO_Q8, blue << Q16_TO_Q8]
    }
}
