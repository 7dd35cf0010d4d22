//! A square of texels held in registers. Where a picture is magnified, a block of pixels needs only
//! a few neighbouring texels, and a shuffle finds them far sooner than a gather.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x8};

use super::lanes::{Lanes, Mask};

/// Texels along a side.
pub const SIDE: u32 = 8;
/// Texels in the two registers that one shuffle reads.
const SHUFFLED: u32 = SIDE * SIDE / 2;
/// A texel's index times the first, plus the second, gives the indices of its four bytes.
const TO_BYTE_INDICES: u32 = u32::from_le_bytes([4; 4]);
const BYTES_IN_ORDER: u32 = u32::from_le_bytes([0, 1, 2, 3]);

/// How many of a window's rows are read.
#[derive(Clone, Copy, PartialEq)]
pub enum Height {
    Half,
    Whole,
}

impl Height {
    /// In which lanes it holds a column and a row, counted from a window's corner.
    #[cfg_attr(optimised, inline(always))]
    pub fn holds<S: Simd>(self, across: Lanes<S>, down: Lanes<S>) -> Mask<S> {
        match self {
            // Halving the columns lets one comparison test both axes.
            Self::Half => (across >> 1 | down).simd_lt(SIDE / 2),
            Self::Whole => (across | down).simd_lt(SIDE),
        }
    }

    /// The least that holds them in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn to_hold<S: Simd>(across: Lanes<S>, down: Lanes<S>) -> Option<Self> {
        if Self::Half.holds(across, down).all_true() {
            Some(Self::Half)
        } else {
            (Self::Whole.holds(across, down).all_true()).then_some(Self::Whole)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Window<S: Simd> {
    /// Two rows each.
    pairs: [Lanes<S>; 4],
}

impl<S: Simd> Window<S> {
    /// Whether any window is worth opening. Other levels have no quick shuffle of this width.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_quick(simd: S) -> bool {
        match simd.level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512(_) => true,
            _ => false,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn open(simd: S, texels: &[u32], corner: u32, width: u32, height: Height) -> Option<Self> {
        let width = width as usize;
        let texels = texels
            .get(corner as usize..)?
            .get(..(SIDE as usize - 1) * width + SIDE as usize)?;
        macro_rules! pair {
            ($first:literal) => {
                u32x8::load_array_ref(simd, texels[$first * width..].first_chunk()?).combine(
                    u32x8::load_array_ref(simd, texels[($first + 1) * width..].first_chunk()?),
                )
            };
        }
        let [a, b] = [pair!(0), pair!(2)];
        Some(Self {
            pairs: if height == Height::Half {
                [a, b, a, b]
            } else {
                [a, b, pair!(4), pair!(6)]
            },
        })
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn at(&self, column: Lanes<S>, row: Lanes<S>) -> Lanes<S> {
        self.at_index(row * SIDE + column)
    }

    /// Indices are counted along the rows.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_index(&self, index: Lanes<S>) -> Lanes<S> {
        let bytes: u8x64<S> =
            ((index & (SHUFFLED - 1)) * TO_BYTE_INDICES + BYTES_IN_ORDER).bitcast();
        let [a, b, c, d] = self.pairs;
        index.simd_lt(SHUFFLED).select(
            a.concat_swizzle_dyn(b, bytes),
            c.concat_swizzle_dyn(d, bytes),
        )
    }
}

/// The least of lanes that only rise or only fall.
#[cfg_attr(optimised, inline(always))]
pub fn least_end<S: Simd>(lanes: Lanes<S>) -> u32 {
    lanes.min(lanes.reverse())[0]
}
