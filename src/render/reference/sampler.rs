//! Texture filtering. Coordinates are Q.20 and wrap. Twin of `shaders/sampler.wgsl`.

use crate::fixed::{FRACTION, TILE};
use crate::records::{DETAILS, Params, unpack};

/// Every other byte of a texel, so that one multiplication serves two channels.
pub const EVEN_BYTES: u32 = 0x00FF_00FF;

/// One mipmap's place in the table of texels.
#[derive(Clone, Copy)]
pub struct Picture {
    pub offset: u32,
    pub size: u32,
}

/// Which axes blend with the opposite edge. The others stop at their last texel.
pub type Wraps = [bool; 2];

/// The entry in the table of mipmaps that has about one texel for a footprint, given in Q.20.
#[inline]
pub fn detail_for(params: &Params, footprint: u32) -> u32 {
    let footprint = footprint.min(TILE);
    ((footprint - footprint / 4).leading_zeros() - 12).clamp(params.least_detail, DETAILS - 1)
}

/// How many points to sample along a footprint that is `texels` long, Q.20.
#[inline]
pub fn taps_for(texels: u32) -> u32 {
    if texels < TILE * 3 / 2 {
        1
    } else if texels < TILE * 3 {
        2
    } else {
        4
    }
}

#[inline]
pub fn nearest(texels: &[u32], picture: Picture, [u, v]: [u32; 2]) -> u32 {
    let [width, height] = unpack(picture.size);
    texels[(picture.offset
        + (((v & FRACTION) * height) >> 20) * width
        + (((u & FRACTION) * width) >> 20)) as usize]
}

/// From `a` to `b` by `weight`, 0 to 256, in all four bytes.
#[inline]
pub fn mix(a: u32, b: u32, weight: u32) -> u32 {
    let even = (a & EVEN_BYTES) * (256 - weight) + (b & EVEN_BYTES) * weight + 0x0080_0080;
    let odd = (a >> 8 & EVEN_BYTES) * (256 - weight) + (b >> 8 & EVEN_BYTES) * weight + 0x0080_0080;
    even >> 8 & EVEN_BYTES | odd & !EVEN_BYTES
}

/// The rounded mean of four texels.
#[inline]
pub fn average(four: [u32; 4]) -> u32 {
    let even = four.iter().map(|texel| texel & EVEN_BYTES).sum::<u32>() + 0x0002_0002;
    let odd = four
        .iter()
        .map(|texel| texel >> 8 & EVEN_BYTES)
        .sum::<u32>()
        + 0x0002_0002;
    even >> 2 & EVEN_BYTES | odd << 6 & !EVEN_BYTES
}

/// The two texels around a coordinate, and the weight of the second.
#[inline]
fn neighbours(coordinate: u32, side: u32, wraps: bool) -> [u32; 3] {
    let position = (((coordinate & FRACTION) * side) >> 12) + 128;
    let after = position >> 8;
    let [before_first, after_last] = if wraps { [side - 1, 0] } else { [0, side - 1] };
    [
        if after == 0 { before_first } else { after - 1 },
        if after == side { after_last } else { after },
        position & 255,
    ]
}

#[inline]
pub fn bilinear(texels: &[u32], picture: Picture, [u, v]: [u32; 2], wraps: Wraps) -> u32 {
    let [width, height] = unpack(picture.size);
    let [left, right, across] = neighbours(u, width, wraps[0]);
    let [top, bottom, down] = neighbours(v, height, wraps[1]);
    let texel = |x: u32, y: u32| texels[(picture.offset + y * width + x) as usize];
    mix(
        mix(texel(left, top), texel(right, top), across),
        mix(texel(left, bottom), texel(right, bottom), across),
        down,
    )
}

/// The mean of 1, 2 or 4 bilinear samples, evenly spaced along `extent`.
#[inline]
pub fn smooth(
    texels: &[u32],
    picture: Picture,
    at: [u32; 2],
    wraps: Wraps,
    extent: [i32; 2],
    taps: u32,
) -> u32 {
    let tap = |eighths: i32| {
        bilinear(
            texels,
            picture,
            [0, 1].map(|axis| at[axis].wrapping_add_signed((extent[axis] >> 3) * eighths)),
            wraps,
        )
    };
    match taps {
        1 => tap(0),
        2 => mix(tap(-2), tap(2), 128),
        _ => average([tap(-3), tap(-1), tap(1), tap(3)]),
    }
}

/// One sample, for a surface that faces the eye.
#[inline]
pub fn sample(
    texels: &[u32],
    picture: Picture,
    at: [u32; 2],
    wraps: Wraps,
    is_smooth: bool,
) -> u32 {
    if is_smooth {
        bilinear(texels, picture, at, wraps)
    } else {
        nearest(texels, picture, at)
    }
}
