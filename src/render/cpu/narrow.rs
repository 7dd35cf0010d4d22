//! The reference's shading in 16-bit arithmetic, which takes half the work.
//!
//! A Q.16 light needs 18 bits. So it is split into a *base*, which is Q.8 and the same for many
//! pixels, and a Q.16 *excess* under 1. Then
//!
//! ```text
//!   (texel * light) >> 8 = texel * base + ((texel * excess) >> 8)
//! ```
//!
//! exactly, and every term fits 16 bits. Fog and dither have no bits in the eight that were dropped.
//! Light that cannot be split so, and texels that glow, are left to [`light`](super::light).

use fearless_simd::prelude::*;

use super::halves::{HIGH_BYTE, Halves, doubled, high_product};
use super::lanes::{Block, LANES, Lanes, Mask, load, splat};
use super::packing::{pack, unpack_light};
use crate::fixed::{Q8_BITS, Q8_ONE};
use crate::records::{BYTE_BITS, BYTE_MAX, OPAQUE, Params};
use crate::render::reference::light::dither;
use crate::render::reference::sampler::{BOTH_HALVES, EVEN_BYTES};

/// With a brighter base, a byte times it would not fit.
const BRIGHTEST_BASE: u16 = u16::MAX / BYTE_MAX as u16;

/// For each row of the dither's pattern, its values across a block, Q.8 in both halves.
const DITHER: [Block; 4] = {
    let (mut rows, mut at) = ([[0; LANES as usize]; 4], 0);
    while at < 4 * LANES {
        rows[(at / LANES) as usize][(at % LANES) as usize] =
            (dither([at % LANES, at / LANES]) >> Q8_BITS) * BOTH_HALVES;
        at += 1;
    }
    rows
};

/// Red with blue, then green with alpha, as a texel's bytes lie.
pub type Paired<S> = [Halves<S>; 2];

/// A packed light's Q.8 channels.
#[cfg_attr(optimised, inline(always))]
pub fn paired_light<S: Simd>(light: Lanes<S>) -> Paired<S> {
    let [red, green, blue] = unpack_light(light);
    [pack(red, blue).bitcast(), green.bitcast()]
}

/// Which lanes have a texel that glows. Those have alpha's top bit set.
#[cfg_attr(optimised, inline(always))]
pub fn glows<S: Simd>(texel: Lanes<S>) -> Mask<S> {
    texel.cast_signed().simd_lt(0)
}

/// Light that changes evenly from one value toward another.
#[derive(Clone, Copy)]
pub struct NarrowRamp<S: Simd> {
    pub base: Paired<S>,
    /// The excess where the ramp starts.
    pub start: Paired<S>,
    /// Q.8, and negative values wrap.
    pub rise: Paired<S>,
}

impl<S: Simd> NarrowRamp<S> {
    /// The ramps from one packed light toward each of two others, which differ only in their rise,
    /// and the lanes in which they are right.
    #[cfg_attr(optimised, inline(always))]
    pub fn fork(from: Lanes<S>, [one, other]: [Lanes<S>; 2]) -> ([Self; 2], Mask<S>) {
        let (from, one, other) = (paired_light(from), paired_light(one), paired_light(other));
        let blank = Self {
            base: from,
            start: from,
            rise: from,
        };
        let (mut ramps, mut greatest_excess) = ([blank; 2], Halves::splat(from[0].simd, 0));
        for half in 0..from.len() {
            let (from, one, other) = (from[half], one[half], other[half]);
            let base = from.min(one).min(other).min(BRIGHTEST_BASE);
            greatest_excess |= from.max(one).max(other) - base;
            for ramp in &mut ramps {
                (ramp.base[half], ramp.start[half]) = (base, (from - base) << Q8_BITS);
            }
            (ramps[0].rise[half], ramps[1].rise[half]) = (one - from, other - from);
        }
        let whole_part: Lanes<S> = (greatest_excess & HIGH_BYTE).bitcast();
        (ramps, whole_part.simd_eq(0))
    }

    /// The same for one ramp.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(from: Lanes<S>, to: Lanes<S>) -> (Self, Mask<S>) {
        let ([ramp, _], fits) = Self::fork(from, [to; 2]);
        (ramp, fits)
    }

    /// This ramp of a fork in the lanes that a mask chooses, and the other in the rest.
    #[cfg_attr(optimised, inline(always))]
    pub fn or(&self, other: &Self, mask: Mask<S>) -> Self {
        let mut chosen = *self;
        for (half, rise) in chosen.rise.iter_mut().enumerate() {
            let [mine, theirs]: [Lanes<S>; 2] = [rise.bitcast(), other.rise[half].bitcast()];
            *rise = mask.select(mine, theirs).bitcast();
        }
        chosen
    }

    /// For a Q.8 weight from 0 to 1, in both halves.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(&self, weight: Halves<S>) -> NarrowLight<S> {
        NarrowLight {
            base: self.base,
            excess: [
                self.start[0] + self.rise[0] * weight,
                self.start[1] + self.rise[1] * weight,
            ],
        }
    }
}

#[derive(Clone, Copy)]
pub struct NarrowLight<S: Simd> {
    pub base: Paired<S>,
    pub excess: Paired<S>,
}

/// What the fog adds at one depth, Q.8. For alpha it adds enough to make a pixel opaque.
#[derive(Clone, Copy)]
pub struct NarrowFog<S: Simd>(Paired<S>);

impl<S: Simd> NarrowFog<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(params: &Params, transmittance: Lanes<S>) -> Self {
        let (simd, share) = (transmittance.simd, doubled(Q8_ONE - transmittance));
        let even: Halves<S> = splat(simd, params.fog_colour & EVEN_BYTES).bitcast();
        let green: Halves<S> = splat(simd, params.fog_colour >> BYTE_BITS & BYTE_MAX).bitcast();
        Self([
            even * share,
            (green * share) | splat(simd, OPAQUE).bitcast::<Halves<S>>(),
        ])
    }

    /// No texel may [glow](glows).
    #[cfg_attr(optimised, inline(always))]
    pub fn shade(&self, texel: Lanes<S>, light: NarrowLight<S>, y: u32) -> Lanes<S> {
        let dither: Halves<S> = load(texel.simd, &DITHER[y as usize % 4]).bitcast();
        let texel: Halves<S> = texel.bitcast();
        let bytes = [texel & BYTE_MAX as u16, texel >> BYTE_BITS];
        let mut sums = [texel << BYTE_BITS, texel & HIGH_BYTE];
        for (half, sum) in sums.iter_mut().enumerate() {
            *sum = high_product(*sum, light.excess[half])
                .saturating_add(bytes[half] * light.base[half])
                .saturating_add(self.0[half] + dither);
        }
        (sums[0] >> BYTE_BITS | sums[1] & HIGH_BYTE).bitcast()
    }
}
