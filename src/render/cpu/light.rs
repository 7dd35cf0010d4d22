//! The reference's shading, sixteen pixels at a time.

use fearless_simd::prelude::*;

use super::lanes::{Block, LANES, Lanes, load};
use super::packing::{Channels, glow_of, unpack_light};
use super::pairs::gather_pairs;
use crate::fixed::{FRACTION, Q8_BITS, Q8_FRACTION, Q8_ONE, Q16_BITS, Q16_HALF, Q24_TO_Q16};
use crate::records::{
    BYTE_BITS, BYTE_MAX, OPAQUE, PATCH_SAMPLES, PATCH_SIDE, Params, unpack_bytes,
};
use crate::render::reference::light::{GLOW_TO_Q8, TO_PATCH_STEPS_Q8, dither};

/// Where green and blue lie in a colour.
const GREEN_SHIFT: u32 = BYTE_BITS;
const BLUE_SHIFT: u32 = 2 * BYTE_BITS;
/// The brightest that a channel may be, Q.16.
const BRIGHTEST: u32 = ((BYTE_MAX + 1) << Q16_BITS) - 1;

/// For each row of the dither's pattern, its values across a block.
const DITHER: [Block; 4] = {
    let (mut rows, mut at) = ([[0; LANES as usize]; 4], 0);
    while at < 4 * LANES {
        rows[(at / LANES) as usize][(at % LANES) as usize] = dither([at % LANES, at / LANES]);
        at += 1;
    }
    rows
};

/// Light that changes evenly from one value toward another.
#[derive(Clone, Copy)]
pub struct Ramp<S: Simd> {
    from: Channels<S>,
    rise: Channels<S>,
}

impl<S: Simd> Ramp<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(from: Lanes<S>, to: Lanes<S>) -> Self {
        let (from, to) = (unpack_light(from), unpack_light(to));
        Self {
            from: [from[0] << Q8_BITS, from[1] << Q8_BITS, from[2] << Q8_BITS],
            rise: [to[0] - from[0], to[1] - from[1], to[2] - from[2]],
        }
    }

    /// Q.16, for a Q.8 weight from 0 to 1.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(&self, weight: Lanes<S>) -> Channels<S> {
        [
            self.from[0] + self.rise[0] * weight,
            self.from[1] + self.rise[1] * weight,
            self.from[2] + self.rise[2] * weight,
        ]
    }
}

/// The index of the first of the four samples around a point, at the foot of a patch.
#[cfg_attr(optimised, inline(always))]
pub fn first_sample<S: Simd>(patch: Lanes<S>, [x, y]: [Lanes<S>; 2]) -> Lanes<S> {
    let to_steps = TO_PATCH_STEPS_Q8 + Q8_BITS;
    patch * PATCH_SAMPLES + ((y & FRACTION) >> to_steps) * PATCH_SIDE + ((x & FRACTION) >> to_steps)
}

/// The light between four samples of a patch.
#[derive(Clone, Copy)]
pub struct Square<S: Simd> {
    upper: Ramp<S>,
    lower: Ramp<S>,
}

impl<S: Simd> Square<S> {
    /// Where the four are, from the first.
    pub const CORNERS: [u32; 4] = [0, 1, PATCH_SIDE, PATCH_SIDE + 1];

    #[cfg_attr(optimised, inline(always))]
    pub fn new([a, b, c, d]: [Lanes<S>; 4]) -> Self {
        Self {
            upper: Ramp::new(a, b),
            lower: Ramp::new(c, d),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn corners(samples: &[u32], first: Lanes<S>) -> [Lanes<S>; 4] {
        let ([a, b], [c, d]) = (
            gather_pairs(samples, first),
            gather_pairs(samples, first + PATCH_SIDE),
        );
        [a, b, c, d]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn gather(samples: &[u32], first: Lanes<S>) -> Self {
        Self::new(Self::corners(samples, first))
    }

    /// The reference's `light_in_patch` at a point in the square, Q.8.
    #[cfg_attr(optimised, inline(always))]
    pub fn light_at(&self, [x, y]: [Lanes<S>; 2], transmittance: Lanes<S>) -> Channels<S> {
        let (across, down) = (
            x >> TO_PATCH_STEPS_Q8 & Q8_FRACTION,
            y >> TO_PATCH_STEPS_Q8 & Q8_FRACTION,
        );
        let (mut light, lower) = (self.upper.at(across), self.lower.at(across));
        // Without link-time optimisation, `zip` would stay a call.
        for channel in 0..light.len() {
            let blended = (light[channel] << Q8_BITS) + (lower[channel] - light[channel]) * down;
            light[channel] = ((blended >> Q24_TO_Q16) * transmittance + Q16_HALF) >> Q16_BITS;
        }
        light
    }
}

/// What the fog does at one depth.
#[derive(Clone, Copy)]
pub struct Fog<S: Simd> {
    glow_scale: Lanes<S>,
    inscatter: Channels<S>,
}

impl<S: Simd> Fog<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(params: &Params, transmittance: Lanes<S>) -> Self {
        let (fog_share, [red, green, blue, _]) = (
            (Q8_ONE - transmittance) << Q8_BITS,
            unpack_bytes(params.fog_colour),
        );
        Self {
            glow_scale: transmittance << GLOW_TO_Q8.ilog2(),
            inscatter: [fog_share * red, fog_share * green, fog_share * blue],
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn shade(&self, texel: Lanes<S>, light: Channels<S>, y: u32) -> Lanes<S> {
        let dither = load(texel.simd, &DITHER[y as usize % 4]);
        let glow = glow_of(texel) * self.glow_scale;
        let red = (texel & BYTE_MAX) * light[0].max(glow);
        let green = (texel >> GREEN_SHIFT & BYTE_MAX) * light[1].max(glow);
        let blue = (texel >> BLUE_SHIFT & BYTE_MAX) * light[2].max(glow);
        let red = (red + self.inscatter[0] + dither).min(BRIGHTEST);
        let green = (green + self.inscatter[1] + dither).min(BRIGHTEST);
        let blue = (blue + self.inscatter[2] + dither).min(BRIGHTEST);
        // Each channel's whole part moves straight to its own byte, where blue's already is.
        red >> Q16_BITS
            | green >> (Q16_BITS - GREEN_SHIFT) & (BYTE_MAX << GREEN_SHIFT)
            | blue & (BYTE_MAX << BLUE_SHIFT)
            | OPAQUE
    }
}
