//! The smooth filter's quickest case: a floor or ceiling whose sides are powers of two, up to 256.
//!
//! A coordinate is then held as Q8.24 texels, where it wraps by itself. Its top byte is the texel
//! before it, and the next byte is the weight of the texel after it.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::halves::{Halves, Weight, byte_of};
use super::lanes::{Block, Lanes, load, splat};
use super::pairs::{Pairs, Reach, ShortIndices};
use super::sampler::HALF_TEXEL;
use super::split_texels::SplitTexels;
use crate::fixed::TILE_BITS;
use crate::records::{BYTE_BITS, pack, unpack};

const FRACTION_BITS: u32 = 24;
const TEXEL_BYTE: u8 = 3;
const WEIGHT_BYTE: u8 = 2;
const Q20_TO_Q24: u32 = FRACTION_BITS - TILE_BITS;

/// Where a block of pixels takes one bilinear sample.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Tap {
    /// Of the upper and lower pairs of texels.
    indices: ShortIndices,
    position: [Block; 2],
}

/// A mip level that repeats in each cell.
#[derive(Clone, Copy)]
pub struct Tiling<'a> {
    reach: Reach<'a>,
    /// The index of its first texel in `reach`.
    first: u16,
    log2_sides: [u32; 2],
}

impl<'a> Tiling<'a> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(texels: &'a [u32], offset: u32, size: u32) -> Option<Self> {
        let [width, height] = unpack(size);
        let suits = |side: u32| side.is_power_of_two() && (2..=1 << BYTE_BITS).contains(&side);
        if !suits(width) || !suits(height) {
            return None;
        }
        let (reach, start) = Reach::from(texels, offset)?;
        Some(Self {
            reach,
            first: (offset - start) as u16,
            log2_sides: [width.trailing_zeros(), height.trailing_zeros()],
        })
    }

    /// A Q.20 way across the map, as Q8.24 texels.
    #[cfg_attr(optimised, inline(always))]
    pub fn scaled<S: Simd>(&self, [x, y]: [Lanes<S>; 2]) -> [Lanes<S>; 2] {
        let [across, down] = self.log2_sides;
        [x << (across + Q20_TO_Q24), y << (down + Q20_TO_Q24)]
    }

    /// A point of the map, as Q8.24 texels from the centre of the first.
    #[cfg_attr(optimised, inline(always))]
    pub fn position<S: Simd>(&self, point: [Lanes<S>; 2]) -> [Lanes<S>; 2] {
        let ([u, v], half_texel) = (self.scaled(point), HALF_TEXEL << Q20_TO_Q24);
        [u - half_texel, v - half_texel]
    }

    #[cfg_attr(optimised, inline(always))]
    fn last_texels(&self) -> [u16; 2] {
        let [across, down] = self.log2_sides;
        [(1 << across) - 1, (1 << down) - 1]
    }

    /// Works out a tap. Taking it must wait for these stores, so there should be other work between.
    #[cfg_attr(optimised, inline(always))]
    pub fn aim<S: Simd>(&self, [u, v]: [Lanes<S>; 2], tap: &mut Tap) {
        let [last_column, last_row] = self.last_texels();
        let upper_and_lower: Halves<S> = splat(u.simd, pack(0, 1)).bitcast();
        let rows = (byte_of::<S, TEXEL_BYTE>(v) + upper_and_lower) & last_row;
        let column = byte_of::<S, TEXEL_BYTE>(u) & last_column;
        ((rows << self.log2_sides[0]) + column + self.first).store_array(&mut tap.indices);
        u.store_array(&mut tap.position[0]);
        v.store_array(&mut tap.position[1]);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn take<S: Simd>(&self, simd: S, tap: &Tap) -> SplitTexels<S> {
        let (u, v) = (load(simd, &tap.position[0]), load(simd, &tap.position[1]));
        let last_column = u32::from(self.last_texels()[0]) << FRACTION_BITS;
        let [upper, lower] = if (u & last_column).simd_eq(last_column).any_true() {
            self.pairs_round_the_edge(simd, &tap.indices)
        } else {
            [
                self.reach.pairs(simd, &tap.indices, 0),
                self.reach.pairs(simd, &tap.indices, 1),
            ]
        };
        let across = Weight::of_byte::<WEIGHT_BYTE>(u);
        SplitTexels::between(upper, across).toward(
            SplitTexels::between(lower, across),
            Weight::of_byte::<WEIGHT_BYTE>(v),
        )
    }

    /// In the last column a lane takes the end of the pair before it, and the start of its row.
    #[cfg_attr(optimised, inline(always))]
    fn pairs_round_the_edge<S: Simd>(&self, simd: S, indices: &ShortIndices) -> [Pairs<S>; 2] {
        let (indices, last_column) = (Halves::load_array_ref(simd, indices), self.last_texels()[0]);
        let column = (indices - self.first) & last_column;
        let is_at_edge = column
            .bitcast::<Lanes<S>>()
            .simd_eq(pack(last_column.into(), last_column.into()));
        let starts = indices - column;
        let in_memory = [
            (starts + column.min(last_column - 1)).to_array(),
            starts.to_array(),
        ];
        let [inside, starts] = black_box(&in_memory);
        let mut found = [[splat(simd, 0); 2]; 2];
        for (half, pair) in found.iter_mut().enumerate() {
            let [first, second] = self.reach.pairs(simd, inside, half);
            let [start, _] = self.reach.pairs(simd, starts, half);
            *pair = [
                is_at_edge.select(second, first),
                is_at_edge.select(start, second),
            ];
        }
        found
    }
}
