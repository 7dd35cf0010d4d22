//! Blends of texels, sixteen at a time.

use fearless_simd::prelude::*;

use super::halves::{Halves, Weight, doubled, mix_by_q8};
use super::lanes::{Lanes, Mask};
use super::packing::alpha_of;
use super::pairs::Pairs;
use crate::records::{BYTE_BITS, BYTE_MAX, OPAQUE};
use crate::render::reference::overlay::ALPHA_TOP_BIT;
use crate::render::reference::sampler::EVEN_BYTES;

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
        self.mix_by_halves(other, doubled(weight))
    }

    /// The same, with the weight in both halves of each lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn mix_by_halves(self, other: Self, weight: Halves<S>) -> Self {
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

/// A colour laid over opaque pixels, by its alpha.
#[cfg_attr(optimised, inline(always))]
pub fn laid_over<S: Simd>(under: Lanes<S>, colour: Lanes<S>) -> Lanes<S> {
    let alpha = alpha_of(colour);
    let weight = alpha + (alpha >> ALPHA_TOP_BIT);
    SplitTexels::of(under)
        .mix(SplitTexels::of(colour), weight)
        .joined()
        | OPAQUE
}
