//! The reference's texture filtering, sixteen pixels at a time.

use fearless_simd::prelude::*;

use super::halves::Weight;
use super::lanes::{Lanes, Mask, gather, splat};
use super::packing::unpack;
use super::pairs::{gather_apart, gather_pairs};
use super::split_texels::SplitTexels;
use super::window::{Height, Window, least_end};
use crate::fixed::{FRACTION, TILE, TILE_BITS};
use crate::records;
use crate::render::reference::sampler::TO_QUARTERS;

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

/// The two columns, or rows, of texels around a coordinate.
#[derive(Clone, Copy)]
pub struct Neighbours<S: Simd> {
    pub pair: [Lanes<S>; 2],
    /// Of the second.
    pub weight: Weight<S>,
    /// Whether each lane's second comes straight after its first, as it does but at a picture's edge.
    pub are_adjacent: bool,
}

impl<S: Simd> Neighbours<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(coordinate: Lanes<S>, side: Lanes<S>, wraps: bool) -> Self {
        let position = (coordinate & FRACTION) * side + HALF_TEXEL;
        let (after, last) = (position >> TILE_BITS, side - 1);
        // Unsigned minima catch the index that went below zero, and the one that went past the last.
        let pair = if wraps {
            [(after - 1).min(last), after.min(after - side)]
        } else {
            [after.max(1) - 1, after.min(last)]
        };
        Self {
            pair,
            weight: Weight::of_fraction(position),
            are_adjacent: pair[1].simd_eq(pair[0] + 1).all_true(),
        }
    }

    /// The same for the smooth filter, and otherwise the nearest texel twice.
    #[cfg_attr(optimised, inline(always))]
    pub fn for_filter<const SMOOTH: bool>(
        coordinate: Lanes<S>,
        side: Lanes<S>,
        wraps: bool,
    ) -> Self {
        if SMOOTH {
            return Self::new(coordinate, side, wraps);
        }
        Self {
            pair: [texel_along(coordinate, side); 2],
            weight: Weight::of_fraction(coordinate),
            are_adjacent: false,
        }
    }

    /// Blends these columns in the rows of texels that begin at `row`.
    #[cfg_attr(optimised, inline(always))]
    pub fn blend(&self, texels: &[u32], row: Lanes<S>) -> SplitTexels<S> {
        let [left, right] = self.pair;
        let pairs = if self.are_adjacent {
            gather_pairs(texels, row + left)
        } else {
            gather_apart(texels, [row + left, row + right])
        };
        SplitTexels::between(pairs, self.weight)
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
    let across = Neighbours::new(u, mips.width, true);
    let down = Neighbours::new(v, mips.height, wraps_down);
    let ([left, right], [top, bottom]) = (across.pair, down.pair);
    let [upper, lower] = match mips.window(texels, [left, top], [right, bottom]) {
        Some((window, [x, y])) => {
            let [left, right, top, bottom] = [left - x, right - x, top - y, bottom - y];
            [
                SplitTexels::between([window.at(left, top), window.at(right, top)], across.weight),
                SplitTexels::between(
                    [window.at(left, bottom), window.at(right, bottom)],
                    across.weight,
                ),
            ]
        }
        None => [
            across.blend(texels, mips.offset + top * mips.width),
            across.blend(texels, mips.offset + bottom * mips.width),
        ],
    };
    upper.toward(lower, down.weight)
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

/// The same where lanes differ in their taps. A lane that needs fewer than its block repeats its
/// own, which leaves their mean as it is.
#[cfg_attr(optimised, inline(always))]
pub fn eighths_by_lane<S: Simd>(
    simd: S,
    tap: u32,
    [needs_two, needs_four]: [Mask<S>; 2],
) -> Lanes<S> {
    let of_two = needs_two.select(splat(simd, eighths_for(tap % 2, 2) as u32), splat(simd, 0));
    needs_four.select(splat(simd, eighths_for(tap, 4) as u32), of_two)
}
