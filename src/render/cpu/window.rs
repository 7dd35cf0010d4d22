//! A square of texels held in registers. Where a picture is magnified, a block of pixels needs only
//! a few neighbouring texels, and a shuffle finds them far sooner than a gather.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x8};

use super::lanes::Lanes;

/// Texels along a side.
const SIDE: u32 = 8;

#[derive(Clone, Copy)]
pub struct Window<S: Simd> {
    /// Two rows each.
    pairs: [Lanes<S>; 4],
}

impl<S: Simd> Window<S> {
    /// Whether any window is worth opening. Other levels have no quick shuffle of this width.
    #[inline(always)]
    pub fn is_quick(simd: S) -> bool {
        match simd.level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512(_) => true,
            _ => false,
        }
    }

    /// `reach` is the OR of every column and row that will be asked for, counted from `corner`.
    #[inline(always)]
    pub fn open(texels: &[u32], corner: u32, width: u32, reach: Lanes<S>) -> Option<Self> {
        if !reach.simd_lt(SIDE).all_true() {
            return None;
        }
        let (simd, width) = (reach.simd, width as usize);
        let texels = texels.get(corner as usize..)?.get(..7 * width + SIDE as usize)?;
        macro_rules! pair {
            ($first:literal) => {
                u32x8::load_array_ref(simd, texels[$first * width..].first_chunk()?)
                    .combine(u32x8::load_array_ref(simd, texels[($first + 1) * width..].first_chunk()?))
            };
        }
        Some(Self { pairs: [pair!(0), pair!(2), pair!(4), pair!(6)] })
    }

    #[inline(always)]
    pub fn at(&self, column: Lanes<S>, row: Lanes<S>) -> Lanes<S> {
        let bytes: u8x64<S> = (((row & 3) << 3 | column) * 0x0404_0404 + 0x0302_0100).bitcast();
        let [a, b, c, d] = self.pairs;
        row.simd_lt(4).select(a.concat_swizzle_dyn(b, bytes), c.concat_swizzle_dyn(d, bytes))
    }
}

/// The least of lanes that only rise or only fall.
#[inline(always)]
pub fn least_end<S: Simd>(lanes: Lanes<S>) -> u32 {
    lanes.min(lanes.reverse())[0]
}
