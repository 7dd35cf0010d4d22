//! The reference's texture filtering, sixteen pixels at a time.

use fearless_simd::prelude::*;

use super::halves::{Halves, Weight, doubled, mix_by_q8};
use super::lanes::{Lanes, Mask, gather, splat};
use super::packing::unpack;
use super::pairs::{Pairs, gather_apart, gather_pairs};
use super::window::{Height, Window, least_end};
use crate::fixed::{FRACTION, TILE, TILE_BITS};
use crate::records::{self, BYTE_BITS, BYTE_MAX};
use crate::render::reference::sampler::{EVEN_BYTES, TO_QUARTERS, Wraps};

/// Q.20.
pub const HALF_TEXEL: u32 = TILE / 2;

/// A mip level for each lane.
#[derive(Clone, Copy)]
pub struct MipLanes<S: Simd> {
    pub offset: Lanes<S>,
    pub width: Lanes<S>,
    pub height: Lanes<S>,
    /// The offset and width, if all lanes are known to have one mip level.
    shared_mip: Option<[u32; 2]>,
}

impl<S: Simd> MipLanes<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, offset: u32, size: u32) -> Self {
        let [width, height] = records::unpack(size);
        Self {
            offset: splat(simd, offset),
            width: splat(simd, width),
            height: splat(simd, height),
            shared_mip: Some([offset, width]),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn unpacked(offset: Lanes<S>, size: Lanes<S>) -> Self {
        let [width, height] = unpack(size);
        Self {
            offset,
            width,
            height,
            shared_mip: None,
        }
    }

    /// `shared_mip` is the offset and width, if all lanes have one mip level.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_shared_mip(self, shared_mip: Option<[u32; 2]>) -> Self {
        Self { shared_mip, ..self }
    }

    /// A window that holds all from one column and row to another, and its own column and row.
    #[cfg_attr(optimised, inline(always))]
    pub fn window(
        &self,
        texels: &[u32],
        from: [Lanes<S>; 2],
        to: [Lanes<S>; 2],
    ) -> Option<(Window<S>, [u32; 2])> {
        let [offset, width] = self
            .shared_mip
            .filter(|_| Window::is_quick(self.offset.simd))?;
        let (left, top) = (least_end(from[0]), least_end(from[1]));
        let (across, down) = (
            (from[0] - left) | (to[0] - left),
            (from[1] - top) | (to[1] - top),
        );
        let window = Window::open(
            across.simd,
            texels,
            offset + top * width + left,
            width,
            Height::to_hold(across, down)?,
        )?;
        Some((window, [left, top]))
    }
}

/// The texel that a coordinate falls in.
#[cfg_attr(optimised, inline(always))]
pub fn texel_along<S: Simd>(coordinate: Lanes<S>, side: Lanes<S>) -> Lanes<S> {
    ((coordinate & FRACTION) * side) >> TILE_BITS
}

#[cfg_attr(optimised, inline(always))]
pub fn nearest<S: Simd>(texels: &[u32], mips: &MipLanes<S>, u: Lanes<S>, v: Lanes<S>) -> Lanes<S> {
    let (column, row) = (texel_along(u, mips.width), texel_along(v, mips.height));
    match mips.window(texels, [column, row], [column, row]) {
        Some((window, [left, top])) => window.at(column - left, row - top),
        None => gather(texels, mips.offset + row * mips.width + column),
    }
}

/// The same with no window.
#[cfg_attr(optimised, inline(always))]
pub fn gather_nearest<S: Simd>(
    texels: &[u32],
    mips: &MipLanes<S>,
    [u, v]: [Lanes<S>; 2],
) -> Lanes<S> {
    let (column, row) = (texel_along(u, mips.width), texel_along(v, mips.height));
    gather(texels, mips.offset + row * mips.width + column)
}

/// Texels with each byte in 16 bits: the even bytes, then the odd ones.
#[derive(Clone, Copy)]
pub struct SplitTexels<S: Simd>(Halves<S>, Halves<S>);

impl<S: Simd> SplitTexels<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn of(texels: Lanes<S>) -> Self {
        Self(
            (texels & EVEN_BYTES).bitcast(),
            texels.bitcast::<Halves<S>>() >> BYTE_BITS,
        )
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn joined(self) -> Lanes<S> {
        (self.0 | self.1 << BYTE_BITS).bitcast()
    }

    /// By a Q.8 weight from 0 to 1.
    #[cfg_attr(optimised, inline(always))]
    pub fn mix(self, other: Self, weight: Lanes<S>) -> Self {
        let weight = doubled(weight);
        Self(
            mix_by_q8(self.0, other.0, weight),
            mix_by_q8(self.1, other.1, weight),
        )
    }

    /// The same, and quicker, by a weight under 1.
    #[cfg_attr(optimised, inline(always))]
    pub fn toward(self, other: Self, weight: Weight<S>) -> Self {
        Self(weight.mix(self.0, other.0), weight.mix(self.1, other.1))
    }

    /// Between the two texels of each pair.
    #[cfg_attr(optimised, inline(always))]
    pub fn between([left, right]: Pairs<S>, weight: Weight<S>) -> Self {
        Self::of(left).toward(Self::of(right), weight)
    }

    /// These in the lanes that a mask chooses, and the others in the rest.
    #[cfg_attr(optimised, inline(always))]
    pub fn or(self, other: Self, mask: Mask<S>) -> Self {
        Self(
            mask.select(self.0.bitcast::<Lanes<S>>(), other.0.bitcast())
                .bitcast(),
            mask.select(self.1.bitcast::<Lanes<S>>(), other.1.bitcast())
                .bitcast(),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    /// The product of two colours, in which 255 is one.
    #[cfg_attr(optimised, inline(always))]
    pub fn times(self, other: Self) -> Self {
        Self(
            (self.0 * other.0 + BYTE_MAX as u16) >> BYTE_BITS,
            (self.1 * other.1 + BYTE_MAX as u16) >> BYTE_BITS,
        )
    }

    /// The rounded mean, of a sum of 1, 2 or 4.
    #[cfg_attr(optimised, inline(always))]
    pub fn mean_of(self, count: u32) -> Self {
        // For these counts, half the count is also its logarithm.
        let half = count / 2;
        Self(
            (self.0 + half as u16) >> half,
            (self.1 + half as u16) >> half,
        )
    }
}

/// The two texels around a coordinate, and the weight of the second.
#[cfg_attr(optimised, inline(always))]
fn neighbours<S: Simd>(
    coordinate: Lanes<S>,
    side: Lanes<S>,
    wraps: bool,
) -> ([Lanes<S>; 2], Weight<S>) {
    let position = (coordinate & FRACTION) * side + HALF_TEXEL;
    let (after, last) = (position >> TILE_BITS, side - 1);
    // Unsigned minima catch the index that went below zero, and the one that went past the last.
    let pair = if wraps {
        [(after - 1).min(last), after.min(after - side)]
    } else {
        [after.max(1) - 1, after.min(last)]
    };
    (pair, Weight::of_fraction(position))
}

/// Whether each lane's second column comes straight after its first, as it does but at a picture's edge.
#[cfg_attr(optimised, inline(always))]
fn are_adjacent<S: Simd>([left, right]: [Lanes<S>; 2]) -> bool {
    right.simd_eq(left + 1).all_true()
}

/// The texels in two columns of the rows that begin at `row`.
#[cfg_attr(optimised, inline(always))]
fn fetch_columns<S: Simd>(
    texels: &[u32],
    row: Lanes<S>,
    [left, right]: [Lanes<S>; 2],
    are_adjacent: bool,
) -> Pairs<S> {
    if are_adjacent {
        gather_pairs(texels, row + left)
    } else {
        gather_apart(texels, [row + left, row + right])
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn bilinear<S: Simd>(
    texels: &[u32],
    mips: &MipLanes<S>,
    u: Lanes<S>,
    v: Lanes<S>,
    wraps_down: bool,
) -> SplitTexels<S> {
    let (columns @ [left, right], across) = neighbours(u, mips.width, true);
    let ([top, bottom], down) = neighbours(v, mips.height, wraps_down);
    let [upper, lower] = match mips.window(texels, [left, top], [right, bottom]) {
        Some((window, [x, y])) => {
            let [left, right, top, bottom] = [left - x, right - x, top - y, bottom - y];
            [
                [window.at(left, top), window.at(right, top)],
                [window.at(left, bottom), window.at(right, bottom)],
            ]
        }
        None => {
            let are_adjacent = are_adjacent(columns);
            [
                fetch_columns(
                    texels,
                    mips.offset + top * mips.width,
                    columns,
                    are_adjacent,
                ),
                fetch_columns(
                    texels,
                    mips.offset + bottom * mips.width,
                    columns,
                    are_adjacent,
                ),
            ]
        }
    };
    SplitTexels::between(upper, across).toward(SplitTexels::between(lower, across), down)
}

/// The same out of line, for where it is seldom needed.
#[cold]
#[inline(never)]
pub fn bilinear_anywhere<S: Simd>(
    texels: &[u32],
    mips: &MipLanes<S>,
    u: Lanes<S>,
    v: Lanes<S>,
    wraps_down: bool,
) -> SplitTexels<S> {
    u.simd.vectorize(
        #[cfg_attr(optimised, inline(always))]
        || bilinear(texels, mips, u, v, wraps_down),
    )
}

/// Where the `tap`th of 1, 2 or 4 samples lies, in eighths of the footprint.
#[cfg_attr(optimised, inline(always))]
pub fn eighths_for(tap: u32, taps: u32) -> i32 {
    let log2_taps = taps / 2;
    ((2 * tap + 1) as i32 - taps as i32) << (TO_QUARTERS - log2_taps)
}

/// The first and last rows of texels that are blended between two values of `v`.
#[cfg_attr(optimised, inline(always))]
fn rows_blended<S: Simd>(
    first: Lanes<S>,
    last: Lanes<S>,
    height: Lanes<S>,
    wraps: bool,
) -> [Lanes<S>; 2] {
    let ([top, second], _) = neighbours(first, height, wraps);
    let ([last_but_one, bottom], _) = neighbours(last, height, wraps);
    if !wraps {
        return [top, bottom];
    }
    let goes_round = second.simd_lt(top) | bottom.simd_lt(last_but_one);
    [
        goes_round.select(splat(top.simd, 0), top),
        goes_round.select(height - 1, bottom),
    ]
}

/// Samples down a block of columns whose `u` is fixed. A magnified picture repeats its texels for
/// many rows, and they are fetched once.
#[derive(Clone, Copy)]
pub struct ColumnSampler<S: Simd, const SMOOTH: bool> {
    mips: MipLanes<S>,
    /// The columns to each side, and the weight of the second.
    across: [Lanes<S>; 2],
    weight: Weight<S>,
    are_adjacent: bool,
    window: Option<(Window<S>, [u32; 2])>,
    /// The rows that are held, and their texels.
    rows: [Lanes<S>; 2],
    held: [Lanes<S>; 2],
}

impl<S: Simd, const SMOOTH: bool> ColumnSampler<S, SMOOTH> {
    /// Every `v` that is asked for must lie from `first` to `last`.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(
        texels: &[u32],
        mips: &MipLanes<S>,
        u: Lanes<S>,
        [wraps_across, wraps_down]: Wraps,
        [first, last]: [Lanes<S>; 2],
    ) -> Self {
        let (across, weight) = if SMOOTH {
            neighbours(u, mips.width, wraps_across)
        } else {
            ([texel_along(u, mips.width); 2], Weight::of_fraction(u))
        };
        let [top, bottom] = if SMOOTH {
            rows_blended(first, last, mips.height, wraps_down)
        } else {
            [
                texel_along(first, mips.height),
                texel_along(last, mips.height),
            ]
        };
        let (window, none) = (
            mips.window(texels, [across[0], top], [across[1], bottom]),
            [splat(u.simd, u32::MAX); 2],
        );
        Self {
            mips: *mips,
            across,
            weight,
            are_adjacent: SMOOTH && are_adjacent(across),
            window,
            rows: none,
            held: none,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn fetch(&self, texels: &[u32], side: usize, row: Lanes<S>) -> Lanes<S> {
        match &self.window {
            Some((window, [left, top])) => window.at(self.across[side] - *left, row - *top),
            None => gather(
                texels,
                self.mips.offset + row * self.mips.width + self.across[side],
            ),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn has_window(&self) -> bool {
        self.window.is_some()
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn are_adjacent(&self) -> bool {
        self.are_adjacent
    }

    /// The columns to each side, and the weight of the second.
    #[cfg_attr(optimised, inline(always))]
    pub fn columns(&self) -> ([Lanes<S>; 2], Weight<S>) {
        (self.across, self.weight)
    }

    /// Each lane's row of texels, blended across.
    #[cfg_attr(optimised, inline(always))]
    pub fn blended_line(&self, texels: &[u32], row: Lanes<S>) -> SplitTexels<S> {
        let pairs = if self.window.is_some() {
            [self.fetch(texels, 0, row), self.fetch(texels, 1, row)]
        } else {
            let row = self.mips.offset + row * self.mips.width;
            fetch_columns(texels, row, self.across, self.are_adjacent)
        };
        SplitTexels::between(pairs, self.weight)
    }

    #[cfg_attr(optimised, inline(always))]
    fn line(&self, texels: &[u32], row: Lanes<S>) -> Lanes<S> {
        if SMOOTH {
            self.blended_line(texels, row).joined()
        } else {
            self.fetch(texels, 0, row)
        }
    }

    /// `wraps` is as it was for [`new`](Self::new). Given again, it can stay a constant.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(&mut self, texels: &[u32], v: Lanes<S>, [_, wraps_down]: Wraps) -> Lanes<S> {
        if !SMOOTH {
            let row = texel_along(v, self.mips.height);
            if !row.simd_eq(self.rows[0]).all_true() {
                (self.rows[0], self.held[0]) = (row, self.line(texels, row));
            }
            return self.held[0];
        }
        let ([top, bottom], down) = neighbours(v, self.mips.height, wraps_down);
        let is_same = top.simd_eq(self.rows[0]);
        if !(is_same & bottom.simd_eq(self.rows[1])).all_true() {
            let is_held = is_same | top.simd_eq(self.rows[1]);
            let upper = if is_held.all_true() {
                is_same.select(self.held[0], self.held[1])
            } else {
                self.line(texels, top)
            };
            (self.rows, self.held) = ([top, bottom], [upper, self.line(texels, bottom)]);
        }
        SplitTexels::of(self.held[0])
            .toward(SplitTexels::of(self.held[1]), down)
            .joined()
    }
}
