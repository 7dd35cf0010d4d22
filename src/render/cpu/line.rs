//! The line across the map that a row of floor or ceiling shows, and its runs of blocks within a cell.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Block, LANES, Lanes, columns_of, splat};
use super::sampler::texel_along;
use super::window::{Height, SIDE, Window};
use crate::each::Each;
use crate::fixed::{TILE, cell_of};
use crate::records::{Params, Row, step_bits_of, unpack};

/// With a longer step a block's points may wrap round, and then its ends say nothing of the rest.
const LONGEST_STEP: u32 = (1 << 31) / (2 * LANES);

/// Whether a block's points all lie between those at its two ends, given its row's step.
#[inline]
pub fn is_steady(step: [i32; 2]) -> bool {
    step[0].unsigned_abs().max(step[1].unsigned_abs()) < LONGEST_STEP
}

#[derive(Clone, Copy)]
pub struct Line<S: Simd> {
    pub simd: S,
    width: u32,
    centre: [i32; 2],
    step: [i32; 2],
    step_bits: u32,
}

impl<S: Simd> Line<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(simd: S, params: &Params, row: &Row) -> Self {
        Self {
            simd,
            width: params.size[0],
            centre: row.centre,
            step: row.step,
            step_bits: step_bits_of(row.sampling),
        }
    }

    /// The first half of the reference's `point_on`, which grows evenly from block to block.
    #[cfg_attr(optimised, inline(always))]
    pub fn products(&self, columns: Lanes<S>) -> [Lanes<S>; 2] {
        let half_pixels = columns + columns + 1_u32.wrapping_sub(self.width);
        [
            half_pixels * self.step[0] as u32,
            half_pixels * self.step[1] as u32,
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn next_block(&self, [x, y]: [Lanes<S>; 2]) -> [Lanes<S>; 2] {
        [
            x + (self.step[0] as u32).wrapping_mul(2 * LANES),
            y + (self.step[1] as u32).wrapping_mul(2 * LANES),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn points_of(&self, [x, y]: [Lanes<S>; 2]) -> [Lanes<S>; 2] {
        let [x, y] = [
            x.cast_signed() >> self.step_bits,
            y.cast_signed() >> self.step_bits,
        ];
        [
            (x + self.centre[0]).cast_unsigned(),
            (y + self.centre[1]).cast_unsigned(),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn under(&self, columns: Lanes<S>) -> [Lanes<S>; 2] {
        self.points_of(self.products(columns))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn points(&self, block: u32) -> [Lanes<S>; 2] {
        self.under(columns_of(self.simd, block))
    }

    /// How far a block's pixels reach along the two axes together, Q.20.
    #[cfg_attr(optimised, inline(always))]
    pub fn block_width(&self) -> u32 {
        let step = self.step[0]
            .unsigned_abs()
            .saturating_add(self.step[1].unsigned_abs());
        step.saturating_mul(2 * LANES) >> self.step_bits
    }

    /// The points at a block's two ends, if all of its points lie in the cells of those.
    #[cfg_attr(optimised, inline(always))]
    pub fn ends_in_two_cells(&self, block: u32) -> Option<[[i32; 2]; 2]> {
        let [x, y] = self.points(block);
        let ends = [0, LANES as usize - 1].each(|lane| [x[lane] as i32, y[lane] as i32]);
        let [from, to] = ends.each(cell_of);
        let steps = from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]);
        (steps <= 1 && is_steady(self.step)).then_some(ends)
    }

    /// As many of these blocks as lie in the cell where they begin, up to sixteen.
    #[cfg_attr(optimised, inline(always))]
    pub fn run(&self, blocks: Range<u32>) -> Option<Run<S>> {
        let columns = (columns_of(self.simd, 0) + blocks.start) * LANES;
        let (first, last) = (
            self.under(columns),
            self.under((columns + (LANES - 1)).min(self.width - 1)),
        );
        let start = [first[0][0], first[1][0]];
        let strays =
            first[0] ^ start[0] | first[1] ^ start[1] | last[0] ^ start[0] | last[1] ^ start[1];
        let length = (strays.simd_lt(TILE).to_bitmask().trailing_ones() as usize).min(blocks.len());
        (length > 0 && is_steady(self.step)).then_some(Run {
            length,
            start,
            first,
            last,
        })
    }
}

/// Blocks in one cell. A lane is a block here, and not a pixel.
pub struct Run<S: Simd> {
    pub length: usize,
    pub start: [u32; 2],
    /// The points at each block's two ends. The others lie between them.
    first: [Lanes<S>; 2],
    last: [Lanes<S>; 2],
}

/// A [`Window`] for each block of a run.
pub struct Windows {
    /// Where each begins in the table of texels.
    pub corners: Block,
    /// Added to a texel's row times a window's side, plus its column, gives its index in the window.
    pub biases: Block,
    /// Of the mip level.
    pub size: [u32; 2],
}

impl<S: Simd> Run<S> {
    /// `None` unless a mip level is magnified enough for every block's texels to fit a window.
    #[cfg_attr(optimised, inline(always))]
    pub fn windows(&self, offset: u32, size: u32) -> Option<(Windows, Height)> {
        let (simd, [width, height]) = (self.first[0].simd, unpack(size));
        if !Window::is_quick(simd) {
            return None;
        }
        let ([left, across], [top, down]) =
            (self.texels_along(0, width), self.texels_along(1, height));
        let (corners, biases) = (
            (top * width + left + offset).to_array(),
            (splat(simd, 0) - top * SIDE - left).to_array(),
        );
        Some((
            Windows {
                corners,
                biases,
                size: [width, height],
            },
            Height::to_hold(across, down)?,
        ))
    }

    /// Each block's least texel on an axis, and how many more it reaches.
    #[cfg_attr(optimised, inline(always))]
    fn texels_along(&self, axis: usize, side: u32) -> [Lanes<S>; 2] {
        let simd = self.first[0].simd;
        let (from, to) = (
            texel_along(self.first[axis], splat(simd, side)),
            texel_along(self.last[axis], splat(simd, side)),
        );
        let is_in_run = columns_of(simd, 0).simd_lt(self.length as u32);
        [
            from.min(to),
            is_in_run.select(from.max(to) - from.min(to), splat(simd, 0)),
        ]
    }
}
