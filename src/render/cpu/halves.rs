//! Arithmetic on the two 16-bit halves of each lane, which does two channels of a colour at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};

use super::lanes::Lanes;
use crate::fixed::{Q8_BITS, Q8_HALF, Q20_TO_Q8};

pub type Halves<S> = u16x32<S>;

pub const HIGH_BYTE: u16 = 0xFF00;
const Q8_TO_Q15: u32 = 15 - Q8_BITS;

/// A shuffle that gives each lane these of its own bytes. It counts within 16 bytes.
const fn within_lanes(bytes: [u8; 4]) -> [u8; 64] {
    let (mut sources, mut byte) = ([0; 64], 0);
    while byte < sources.len() {
        sources[byte] = (byte % 16 / 4 * 4) as u8 + bytes[byte % 4];
        byte += 1;
    }
    sources
}

const LOW_HALF_TWICE: [u8; 64] = within_lanes([0, 1, 0, 1]);

/// Each lane's low half, in both of its halves.
#[cfg_attr(optimised, inline(always))]
pub fn doubled<S: Simd>(lanes: Lanes<S>) -> Halves<S> {
    let sources = u8x64::load_array_ref(lanes.simd, &LOW_HALF_TWICE);
    lanes.swizzle_dyn_within_blocks(sources).bitcast()
}

/// One byte of each lane, in all four of its bytes.
#[cfg_attr(optimised, inline(always))]
fn throughout<S: Simd, const BYTE: u8>(lanes: Lanes<S>) -> Halves<S> {
    let sources = u8x64::load_array(lanes.simd, const { within_lanes([BYTE; 4]) });
    lanes.swizzle_dyn_within_blocks(sources).bitcast()
}

/// One byte of each lane, in both of its halves.
#[cfg_attr(optimised, inline(always))]
pub fn byte_of<S: Simd, const BYTE: u8>(lanes: Lanes<S>) -> Halves<S> {
    throughout::<S, BYTE>(lanes) & !HIGH_BYTE
}

/// A Q.8 weight under 1 for each lane, held as Q.15 in both halves.
#[derive(Clone, Copy)]
pub struct Weight<S: Simd>(Halves<S>);

impl<S: Simd> Weight<S> {
    /// The first eight bits of a Q.20 number's fraction.
    #[cfg_attr(optimised, inline(always))]
    pub fn of_fraction(number: Lanes<S>) -> Self {
        Self::of_byte::<0>(number >> Q20_TO_Q8)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn of_byte<const BYTE: u8>(lanes: Lanes<S>) -> Self {
        Self((throughout::<S, BYTE>(lanes) & HIGH_BYTE) >> 1)
    }

    /// From one byte to another, to the nearest, as the reference's `mix_texels` does.
    #[cfg_attr(optimised, inline(always))]
    pub fn mix(self, from: Halves<S>, to: Halves<S>) -> Halves<S> {
        #[cfg(target_arch = "x86_64")]
        if let Some(rise) = x86::rounded_product(to - from, self.0) {
            return from + rise;
        }
        mix_by_q8(from, to, self.0 >> Q8_TO_Q15)
    }
}

/// The same for a Q.8 weight from 0 to 1.
///
/// 256a + (b - a)w is the reference's a(256 - w) + bw, and what wraps on the way comes back.
#[cfg_attr(optimised, inline(always))]
pub fn mix_by_q8<S: Simd>(from: Halves<S>, to: Halves<S>, weight: Halves<S>) -> Halves<S> {
    ((from << Q8_BITS) + (to - from) * weight + Q8_HALF as u16) >> Q8_BITS
}

/// The top 16 bits of each product.
#[cfg_attr(optimised, inline(always))]
pub fn high_product<S: Simd>(a: Halves<S>, b: Halves<S>) -> Halves<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(product) = x86::high_product(a, b) {
        return product;
    }
    let (first, second) = a.widening_mul(b);
    first
        .bitcast::<Halves<S>>()
        .unzip_high(second.bitcast::<Halves<S>>())
}

/// Two instructions that `fearless_simd` has no name for. Each gives `None` at a level that lacks it.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Level, kernel, u16x8, u16x16, u16x32};

    use super::Halves;

    /// Defines a function that applies each level's instruction to each of its registers.
    macro_rules! by_level {
        ($(#[$doc:meta])* $name:ident: $($level:ident $instruction:ident $register:ident $length:literal),*) => {
            $(#[$doc])*
            #[cfg_attr(optimised, inline(always))]
            pub fn $name<S: Simd>(a: Halves<S>, b: Halves<S>) -> Option<Halves<S>> {
                match a.simd.level() {
                    $(Level::$level(token) => {
                        kernel!(
                            #[inline(always)]
                            fn apply(token: $level, a: &mut [u16], b: &[u16]) {
                                let result: $register<_> = $instruction(
                                    $register::from_slice(token, a).into(),
                                    $register::from_slice(token, b).into(),
                                )
                                .simd_into(token);
                                result.store_slice(a);
                            }
                        );
                        let (mut result, others) = (a.to_array(), b.to_array());
                        for (at, part) in result.as_chunks_mut::<$length>().0.iter_mut().enumerate() {
                            apply(token, part, &others[at * $length..][..$length]);
                        }
                        Some(Halves::load_array(a.simd, result))
                    })*
                    _ => None,
                }
            }
        };
    }

    by_level!(
        /// Signed products, as Q.15 and to the nearest.
        rounded_product:
        Avx512 _mm512_mulhrs_epi16 u16x32 32,
        Avx2 _mm256_mulhrs_epi16 u16x16 16,
        Sse4_2 _mm_mulhrs_epi16 u16x8 8
    );
    by_level!(
        high_product:
        Avx512 _mm512_mulhi_epu16 u16x32 32,
        Avx2 _mm256_mulhi_epu16 u16x16 16,
        Sse4_2 _mm_mulhi_epu16 u16x8 8
    );
}
