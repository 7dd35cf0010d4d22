//! Loads neighbouring words of a table together. A filter wants two side by side, and one load of
//! eight bytes costs no more than one of four.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::lanes::{LANES, Lanes, gather};
use crate::journal::Table;

/// The words at each lane's index, and the words after those.
pub type Pairs<S> = [Lanes<S>; 2];

/// Two indices for each lane. They are quicker to read from memory than to pick out of a register,
/// and quickest if they were written a while before.
pub type ShortIndices = [u16; 2 * LANES as usize];

/// How many pairs a [`Reach`] holds.
pub const REACH: u32 = 1 << u16::BITS;

/// Within each four words, a shuffle that swaps the middle two.
const SWAP_MIDDLES: [u8; 64] = {
    let (mut sources, mut byte) = ([0; 64], 0);
    while byte < sources.len() {
        sources[byte] = [0, 2, 1, 3][byte / 4 % 4] * 4 + byte as u8 % 4;
        byte += 1;
    }
    sources
};

/// A stretch of a table that holds a pair for every 16-bit index. Its loads need no test of their
/// bounds, which would take longer than they do.
#[derive(Clone, Copy)]
pub struct Reach<'a>(&'a [u32; REACH as usize + 1]);

impl<'a> Reach<'a> {
    /// The one that begins at `start`, or as near it as the table's end allows, and where it begins.
    #[cfg_attr(optimised, inline(always))]
    pub fn from(table: &'a [u32], start: u32) -> Option<(Self, u32)> {
        let start = start.min((table.len() as u32).checked_sub(REACH + 1)?);
        Some((Self(table[start as usize..].first_chunk()?), start))
    }

    /// The pairs at the indices in one half of each lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn pairs<S: Simd>(self, simd: S, indices: &ShortIndices, half: usize) -> Pairs<S> {
        load_pairs(
            simd,
            #[cfg_attr(optimised, inline(always))]
            |lane| {
                let index = usize::from(indices[2 * lane + half]);
                u64::from(self.0[index]) | u64::from(self.0[index + 1]) << u32::BITS
            },
        )
    }
}

#[cfg_attr(optimised, inline(always))]
fn load_pairs<S: Simd>(simd: S, pair_for: impl Fn(usize) -> u64) -> Pairs<S> {
    // Written out, so that the values go straight into a register. Each 16 bytes of the result
    // hold the first words of two lanes, and then their second words.
    macro_rules! sorted {
        ($($lane:literal)*) => {
            u64x8::load_array(simd, [$(pair_for($lane)),*])
                .swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, &SWAP_MIDDLES))
        };
    }
    let (a, b) = (sorted!(0 1 4 5 8 9 12 13), sorted!(2 3 6 7 10 11 14 15));
    let firsts = a.slide_within_blocks::<1>(a).slide_within_blocks::<1>(b);
    let seconds = a.slide_within_blocks::<1>(b.slide_within_blocks::<1>(b));
    [firsts.bitcast(), seconds.bitcast()]
}

/// A table of texels with room for a [`Reach`]: the table itself, or a copy of it in `padded`.
pub fn long_enough<'a>(texels: &'a Table<u32>, padded: &'a mut Table<u32>) -> &'a Table<u32> {
    let length = REACH as usize + 1;
    if texels.len() >= length {
        return texels;
    }
    if padded.is_empty() {
        *padded = vec![0; length].into();
    }
    padded.write(0, texels);
    padded
}

/// The pairs at any indices.
#[cfg_attr(optimised, inline(always))]
pub fn gather_pairs<S: Simd>(table: &[u32], indices: Lanes<S>) -> Pairs<S> {
    let in_memory = indices.to_array();
    let in_memory = black_box(&in_memory);
    load_pairs(
        indices.simd,
        #[cfg_attr(optimised, inline(always))]
        |lane| {
            let index = in_memory[lane] as usize;
            let pair = &table[index..index + 2];
            u64::from(pair[0]) | u64::from(pair[1]) << u32::BITS
        },
    )
}

/// The words at two indices for each lane, wherever they are.
#[cold]
#[inline(never)]
pub fn gather_apart<S: Simd>(table: &[u32], [first, second]: [Lanes<S>; 2]) -> Pairs<S> {
    first.simd.vectorize(
        #[cfg_attr(optimised, inline(always))]
        || [gather(table, first), gather(table, second)],
    )
}
