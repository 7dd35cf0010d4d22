//! The smooth filter, down a block of wall.
//!
//! A column's `u` is fixed, so it blends each row of texels across only once. That gives a *line*.
//! Each lane counts lines from its own first, and neighbouring columns go down their lines at nearly
//! one pace. So for a row of pixels all lanes find their two lines among the same three.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::column_sampler::ColumnSampler;
use super::columns::{Bounds, Walls};
use super::halves::{Halves, Weight};
use super::lanes::{Lanes, load, splat};
use super::packing::{pack, unpack};
use super::pairs::{REACH, Reach, ShortIndices};
use super::sampler::{HALF_TEXEL, MipLanes, Neighbours, bilinear_anywhere, eighths_by_lane};
use super::split_texels::SplitTexels;
use super::strip_height::STRIP_ROWS;
use super::walls::Descent;
use crate::fixed::{FRACTION, Q32_TO_Q20, TILE_BITS};
use crate::render::reference::sampler::{FOUR_TAPS_FROM, TO_EIGHTHS, TWO_TAPS_FROM};

/// A mip level has under two texels for each pixel, unless it is the smallest.
const MAX_LINES: usize = 2 * STRIP_ROWS as usize + 4;
/// The bits of a Q0.32 `v` that filtering drops.
const UNUSED_BITS: u32 = (1 << Q32_TO_Q20) - 1;

/// Memory for filtering, which one block after another uses.
pub struct WallFilter<S: Simd> {
    /// For each line, where each lane finds its left texel and its right one.
    indices: [ShortIndices; MAX_LINES],
    lines: [SplitTexels<S>; MAX_LINES],
    /// For each row, the sum of the taps so far.
    sums: [SplitTexels<S>; STRIP_ROWS as usize],
    texels: [Lanes<S>; STRIP_ROWS as usize],
}

/// How a block's rows go down its lines. Positions are Q.20, and 0 is each lane's first line.
struct Course<S: Simd> {
    /// Each lane's first row of texels, before it is wrapped or clamped.
    first_line: Lanes<S>,
    start: Lanes<S>,
    line_count: usize,
    /// No lane goes less far for each row of pixels than the first, or further than the second.
    paces: [u32; 2],
}

impl<S: Simd> Course<S> {
    /// `None` where lines would be no help, or would be wrong.
    #[cfg_attr(optimised, inline(always))]
    fn new(
        descent: &Descent<S>,
        walls: &Walls,
        height: Lanes<S>,
        rows: &Range<u32>,
    ) -> Option<Self> {
        let (simd, v, step) = (height.simd, descent.v, descent.step);
        if descent.is_steep.any_true() {
            return None;
        }
        let position = (v >> Q32_TO_Q20) * height + HALF_TEXEL;
        let mut first_line = (position >> TILE_BITS) - 1;
        if !descent.wraps_down && descent.goes_round.any_true() {
            // A clamped picture's ends do not blend, so it may go round only where it does not show.
            let [first, end] = unpack(load(simd, &walls.rows));
            let first = first.max(rows.start).min(rows.end - 1);
            let last = end.min(rows.end).max(first + 1) - 1;
            let first_v = v + step * (first - rows.start);
            if (v + step * (last - rows.start)).simd_lt(first_v).any_true() {
                return None;
            }
            first_line = first_v.simd_lt(v).select(first_line - height, first_line);
        }
        let pace = (step >> Q32_TO_Q20) * height;
        // The bits of `v` that were dropped can add up to one more step of Q.20.
        let paces = [pace.reduce_min(), (pace + height).reduce_max()];
        let furthest = FRACTION + paces[1] * (rows.len() as u32 - 1);
        let line_count = (furthest >> TILE_BITS) as usize + 2;
        (line_count < MAX_LINES).then_some(Self {
            first_line,
            start: position & FRACTION,
            line_count,
            paces,
        })
    }
}

/// Each lane's rows of texels, line by line.
struct LineRows<S: Simd> {
    next: Lanes<S>,
    height: Lanes<S>,
    wraps: bool,
}

impl<S: Simd> LineRows<S> {
    #[cfg_attr(optimised, inline(always))]
    fn new(descent: &Descent<S>, course: &Course<S>, height: Lanes<S>) -> Self {
        Self {
            next: course.first_line,
            height,
            wraps: descent.wraps_down,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn next(&mut self) -> Lanes<S> {
        let (next, last) = (self.next, self.height - 1);
        if self.wraps {
            // Unsigned minima catch the row that is below zero, and the one past the last.
            let row = next.min(next - self.height).min(last);
            self.next = row + 1;
            row
        } else {
            self.next = next + 1;
            next.cast_signed().max(0).cast_unsigned().min(last)
        }
    }
}

/// Where a [`Reach`] should start to hold the first lane's mip level, or the part of it around a row.
#[cfg_attr(optimised, inline(always))]
fn near_start<S: Simd>(mips: &MipLanes<S>, row: Lanes<S>) -> u32 {
    let [offset, width, height] = [mips.offset[0], mips.width[0], mips.height[0]];
    let spare = (width * height).saturating_sub(REACH);
    let middle = (row[0] as i32).max(0) as u32 * width;
    offset + middle.saturating_sub(REACH / 2).min(spare)
}

impl<S: Simd> WallFilter<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(simd: S) -> Self {
        let black = splat(simd, 0);
        Self {
            indices: [ShortIndices::default(); _],
            lines: [SplitTexels::of(black); _],
            sums: [SplitTexels::of(black); _],
            texels: [black; _],
        }
    }

    /// The texels of some rows, at most a strip's. It stays out of line, to be compiled only once.
    #[inline(never)]
    pub fn filter(
        &mut self,
        texels: &[u32],
        (walls, bounds): (&Walls, &Bounds),
        descent: &Descent<S>,
        rows: Range<u32>,
    ) -> &[Lanes<S>] {
        descent.v.simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || self.take_taps(texels, walls, bounds, descent, &rows),
        );
        &self.texels[..rows.len()]
    }

    #[cfg_attr(optimised, inline(always))]
    fn take_taps(
        &mut self,
        texels: &[u32],
        walls: &Walls,
        bounds: &Bounds,
        descent: &Descent<S>,
        rows: &Range<u32>,
    ) {
        let simd = descent.v.simd;
        let mips = MipLanes::unpacked(load(simd, &walls.mip_offset), load(simd, &walls.mip_size))
            .with_shared_mip(bounds.shared_mip);
        let course = Course::new(descent, walls, mips.height, rows);
        let footprint = load(simd, &walls.footprint);
        let length = (footprint * mips.width).cast_signed();
        let (needs_two, needs_four) = (
            length.simd_ge(TWO_TAPS_FROM as i32),
            length.simd_ge(FOUR_TAPS_FROM as i32),
        );
        let taps = 1 + u32::from(needs_two.any_true()) + 2 * u32::from(needs_four.any_true());
        for tap in 0..taps {
            let eighths = eighths_by_lane(simd, tap, [needs_two, needs_four]);
            let u = load(simd, &walls.u) + (footprint >> TO_EIGHTHS) * eighths;
            let tally = Tally { tap, taps };
            match &course {
                Some(course) => {
                    self.read_lines(texels, &mips, u, descent, course);
                    self.blend_lines(descent, mips.height, course, rows.len(), tally);
                }
                None => {
                    for row in 0..rows.len() {
                        let v = (descent.v + descent.step * row as u32) >> Q32_TO_Q20;
                        let sample = bilinear_anywhere(texels, &mips, u, v, descent.wraps_down);
                        self.add(row, sample, tally);
                    }
                }
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn read_lines(
        &mut self,
        texels: &[u32],
        mips: &MipLanes<S>,
        u: Lanes<S>,
        descent: &Descent<S>,
        course: &Course<S>,
    ) {
        let wraps = [true, descent.wraps_down];
        let sampler = ColumnSampler::<S, true>::new(texels, mips, u, wraps, descent.span);
        if !sampler.has_window()
            && self
                .read_near_lines(texels, mips, &sampler.across, descent, course)
                .is_some()
        {
            return;
        }
        let mut rows = LineRows::new(descent, course, mips.height);
        for line in &mut self.lines[..course.line_count] {
            *line = sampler.blended_line(texels, rows.next());
        }
    }

    /// The same with no test of bounds, if all the texels are within one [`Reach`].
    #[cfg_attr(optimised, inline(always))]
    fn read_near_lines(
        &mut self,
        texels: &[u32],
        mips: &MipLanes<S>,
        across: &Neighbours<S>,
        descent: &Descent<S>,
        course: &Course<S>,
    ) -> Option<()> {
        let (simd, [left, right]) = (mips.width.simd, across.pair);
        let mut rows = LineRows::new(descent, course, mips.height);
        let (reach, start) = Reach::from(texels, near_start(mips, course.first_line))?;
        let mut all_bits = splat(simd, 0);
        for indices in &mut self.indices[..course.line_count] {
            let row = rows.next() * mips.width + (mips.offset - start);
            all_bits |= (row + left) | (row + right);
            pack(row + left, row + right)
                .bitcast::<Halves<S>>()
                .store_array(indices);
        }
        if !(all_bits & !(REACH - 1)).simd_eq(0).all_true() {
            return None;
        }
        for (number, line) in self.lines[..course.line_count].iter_mut().enumerate() {
            let mut pairs = reach.pairs(simd, &self.indices[number], 0);
            if !across.are_adjacent {
                pairs[1] = reach.pairs(simd, &self.indices[number], 1)[0];
            }
            *line = SplitTexels::between(pairs, across.weight);
        }
        Some(())
    }

    #[cfg_attr(optimised, inline(always))]
    fn blend_lines(
        &mut self,
        descent: &Descent<S>,
        height: Lanes<S>,
        course: &Course<S>,
        row_count: usize,
        tally: Tally,
    ) {
        let mut travelled = descent.v & UNUSED_BITS;
        let [mut hindmost, mut foremost] = [0, FRACTION];
        for row in 0..row_count.min(STRIP_ROWS as usize) {
            let position = (travelled >> Q32_TO_Q20) * height + course.start;
            let line = (position >> TILE_BITS).cast_signed();
            let mut number = (hindmost >> TILE_BITS) as usize;
            let (mut upper, mut lower) = (self.lines[number], self.lines[number + 1]);
            loop {
                let is_further = line.simd_gt(number as i32);
                number += 1;
                upper = self.lines[number].or(upper, is_further);
                lower = self.lines[number + 1].or(lower, is_further);
                if number >= (foremost >> TILE_BITS) as usize {
                    break;
                }
            }
            self.add(
                row,
                upper.toward(lower, Weight::of_fraction(position)),
                tally,
            );
            travelled += descent.step;
            hindmost += course.paces[0];
            foremost += course.paces[1];
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn add(&mut self, row: usize, sample: SplitTexels<S>, Tally { tap, taps }: Tally) {
        if taps == 1 {
            self.texels[row] = sample.joined();
        } else if tap == 0 {
            self.sums[row] = sample;
        } else if tap + 1 < taps {
            self.sums[row] = self.sums[row].plus(sample);
        } else {
            self.texels[row] = self.sums[row].plus(sample).mean_of(taps).joined();
        }
    }
}

/// Which tap is being taken, of how many.
#[derive(Clone, Copy)]
struct Tally {
    tap: u32,
    taps: u32,
}
