//! The reference's shading, sixteen pixels at a time.

use fearless_simd::prelude::*;

use super::lanes::{Block, LANES, Lanes, Mask, load};
use crate::records::{OPAQUE, Params, SOLID};
use crate::render::reference::light::dither;

/// Red, green and blue.
pub type Channels<S> = [Lanes<S>; 3];

/// For each row of the dither's pattern, its values across a block.
const DITHER: [Block; 4] = {
    let (mut rows, mut at) = ([[0; LANES as usize]; 4], 0);
    while at < 4 * LANES {
        rows[(at / LANES) as usize][(at % LANES) as usize] = dither([at % LANES, at / LANES]);
        at += 1;
    }
    rows
};

#[cfg_attr(optimised, inline(always))]
pub fn channels<S: Simd>(light: Lanes<S>) -> Channels<S> {
    [light & 1023, light >> 10 & 1023, light >> 20]
}

/// Light that changes evenly from one value toward another.
#[derive(Clone, Copy)]
pub struct Ramp<S: Simd> {
    from: Channels<S>,
    rise: Channels<S>,
}

impl<S: Simd> Ramp<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(from: Lanes<S>, to: Lanes<S>) -> Self {
        let (from, to) = (channels(from), channels(to));
        Self {
            from: [from[0] << 8, from[1] << 8, from[2] << 8],
            rise: [to[0] - from[0], to[1] - from[1], to[2] - from[2]],
        }
    }

    /// This ramp in the lanes that a mask chooses, and in the rest another that starts where it does.
    #[cfg_attr(optimised, inline(always))]
    pub fn or(&self, other: &Self, mask: Mask<S>) -> Self {
        let [mine, theirs] = [self.rise, other.rise];
        let rise = [
            mask.select(mine[0], theirs[0]),
            mask.select(mine[1], theirs[1]),
            mask.select(mine[2], theirs[2]),
        ];
        Self {
            from: self.from,
            rise,
        }
    }

    /// Q.16, for a weight from 0 to 256.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(&self, weight: Lanes<S>) -> Channels<S> {
        [
            self.from[0] + self.rise[0] * weight,
            self.from[1] + self.rise[1] * weight,
            self.from[2] + self.rise[2] * weight,
        ]
    }
}

/// What the fog does at one depth.
#[derive(Clone, Copy)]
pub struct Fog<S: Simd> {
    glow_scale: Lanes<S>,
    haze: Channels<S>,
}

impl<S: Simd> Fog<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(params: &Params, clarity: Lanes<S>) -> Self {
        let (thickness, [red, green, blue, _]) = (
            (256 - clarity) << 8,
            params.fog_colour.to_le_bytes().map(u32::from),
        );
        Self {
            glow_scale: clarity << 1,
            haze: [thickness * red, thickness * green, thickness * blue],
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn shade(&self, texel: Lanes<S>, light: Channels<S>, y: u32) -> Lanes<S> {
        let dither = load(texel.simd, &DITHER[y as usize % 4]);
        let glow = ((texel >> 24).max(SOLID) - SOLID) * self.glow_scale;
        let red = ((texel & 255) * light[0].max(glow) + self.haze[0] + dither).min(0xFF_FFFF);
        let green =
            ((texel >> 8 & 255) * light[1].max(glow) + self.haze[1] + dither).min(0xFF_FFFF);
        let blue =
            ((texel >> 16 & 255) * light[2].max(glow) + self.haze[2] + dither).min(0xFF_FFFF);
        red >> 16 | green >> 8 & 0xFF00 | blue & 0xFF_0000 | OPAQUE
    }
}
