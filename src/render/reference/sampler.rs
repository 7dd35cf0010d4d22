//! Texture filtering. Twin of `shaders/sampler.wgsl`.
//!
//! Coordinates are Q.20, and only their fraction counts. A side is at most 2^10 texels, so a
//! coordinate or a footprint times a side fits.

use crate::each::Each;
use crate::fixed::{
    FRACTION, Q8_BITS, Q8_FRACTION, Q8_HALF, Q8_ONE, Q20_TO_Q8, Q32_TO_Q20, TILE, TILE_BITS,
};
use crate::records::{BYTE_BITS, FULL_SIZE, Params, unpack};

/// Red and blue, each with an empty byte above it to grow into.
pub const EVEN_BYTES: u32 = 0x00FF_00FF;
/// Times a number, gives that number in both halves of a word.
pub const BOTH_HALVES: u32 = 0x0001_0001;
/// The footprints, in Q.20 texels, from which two taps and four taps are taken.
pub const TWO_TAPS_FROM: u32 = TILE * 3 / 2;
pub const FOUR_TAPS_FROM: u32 = TILE * 3;
/// Taps lie on eighths of a footprint.
pub const TO_EIGHTHS: u32 = 3;
/// Divides a sum of four texels by four.
pub const TO_QUARTERS: u32 = 2;

/// Where one mip level lies in the table of texels.
#[derive(Clone, Copy)]
pub struct MipView {
    pub offset: u32,
    /// Width and height, packed.
    pub size: u32,
}

impl MipView {
    #[inline]
    pub fn new(offset: u32, size: u32) -> Self {
        Self { offset, size }
    }
}

/// Which axes blend with the opposite edge. The others stop at their last texel.
pub type Wraps = [bool; 2];

/// Chooses a mip level for a Q.20 footprint, and gives the logarithm of its size.
///
/// A pixel that covers 1 / 2^n of a texture wants a level 2^n texels across, and n is the number of
/// zeros that the footprint's fraction begins with.
#[inline]
pub fn log2_size_for(params: &Params, footprint: u32) -> u32 {
    let footprint = footprint.min(TILE);
    // Taking off a quarter makes a pixel span from 2/3 to 4/3 of a texel, and not from 1/2 to 1.
    let biased = footprint - (footprint >> TO_QUARTERS);
    let whole_bits = u32::BITS - TILE_BITS;
    (biased.leading_zeros() - whole_bits).clamp(params.min_log2_size, FULL_SIZE)
}

/// How many *taps*, or bilinear samples, to take along a footprint that is `texels` long, Q.20.
#[inline]
pub fn taps_for(texels: u32) -> u32 {
    if texels < TWO_TAPS_FROM {
        1
    } else if texels < FOUR_TAPS_FROM {
        2
    } else {
        4
    }
}

/// The coordinates of a pixel in a sprite or a blit, whose `start` and `step` are Q0.32.
#[inline]
pub fn rectangle_uv(start: [u32; 2], step: [u32; 2], from_corner: [u32; 2]) -> [u32; 2] {
    [0, 1].each(|axis| {
        start[axis].wrapping_add(step[axis].wrapping_mul(from_corner[axis])) >> Q32_TO_Q20
    })
}

/// The texel that a coordinate under 1 falls in, on a side of so many.
#[inline]
pub fn texel_along(coordinate: u32, side: u32) -> u32 {
    (coordinate * side) >> TILE_BITS
}

#[inline]
pub fn nearest(texels: &[u32], mip: MipView, [u, v]: [u32; 2]) -> u32 {
    let [width, height] = unpack(mip.size);
    let x = texel_along(u & FRACTION, width);
    let y = texel_along(v & FRACTION, height);
    texels[(mip.offset + y * width + x) as usize]
}

/// A texel's even bytes and its odd ones, spaced out so that one multiplication serves two.
#[inline]
fn split_bytes(texel: u32) -> [u32; 2] {
    [texel & EVEN_BYTES, texel >> BYTE_BITS & EVEN_BYTES]
}

/// Divides split bytes by 2^`bits`, to the nearest, and joins them into a texel.
#[inline]
fn join_bytes(sums: [u32; 2], bits: u32) -> u32 {
    let half = 1 << (bits - 1);
    let [even, odd] = sums.each(|sum| sum + half * BOTH_HALVES);
    even >> bits & EVEN_BYTES | odd << (BYTE_BITS - bits) & !EVEN_BYTES
}

/// From `a` to `b` by a Q.8 `weight` from 0 to 1, in all four bytes.
#[inline]
pub fn mix_texels(a: u32, b: u32, weight: u32) -> u32 {
    let (a, b) = (split_bytes(a), split_bytes(b));
    let sums = [0, 1].each(|half| a[half] * (Q8_ONE - weight) + b[half] * weight);
    join_bytes(sums, Q8_BITS)
}

/// The rounded mean of four texels.
#[inline]
pub fn average(four: [u32; 4]) -> u32 {
    let [a, b, c, d] = four.each(split_bytes);
    let sums = [0, 1].each(|half| a[half] + b[half] + c[half] + d[half]);
    join_bytes(sums, TO_QUARTERS)
}

/// The two texels whose centres lie either side of a coordinate, and the Q.8 weight of the second.
#[inline]
pub fn neighbours(coordinate: u32, side: u32, wraps: bool) -> [u32; 3] {
    // In texels, Q.8, from the centre of the texel before the first, so that it is never negative.
    let position = (((coordinate & FRACTION) * side) >> Q20_TO_Q8) + Q8_HALF;
    let after = position >> Q8_BITS;
    let [before_first, after_last] = if wraps { [side - 1, 0] } else { [0, side - 1] };
    [
        if after == 0 { before_first } else { after - 1 },
        if after == side { after_last } else { after },
        position & Q8_FRACTION,
    ]
}

#[inline]
fn bilinear(texels: &[u32], mip: MipView, [u, v]: [u32; 2], wraps: Wraps) -> u32 {
    let [width, height] = unpack(mip.size);
    let [left, right, across] = neighbours(u, width, wraps[0]);
    let [top, bottom, down] = neighbours(v, height, wraps[1]);
    let texel = |x: u32, y: u32| texels[(mip.offset + y * width + x) as usize];
    let upper = mix_texels(texel(left, top), texel(right, top), across);
    let lower = mix_texels(texel(left, bottom), texel(right, bottom), across);
    mix_texels(upper, lower, down)
}

/// For a surface that slants away: the mean of 1, 2 or 4 taps along the footprint's long axis.
///
/// ```text
///   eighths  -4  -3  -2  -1   0   1   2   3   4
///   1 tap     |               o               |
///   2 taps    |       o               o       |
///   4 taps    |   o       o       o       o   |
/// ```
#[inline]
pub fn anisotropic(
    texels: &[u32],
    mip: MipView,
    uv: [u32; 2],
    wraps: Wraps,
    footprint: [i32; 2],
    taps: u32,
) -> u32 {
    let eighth = footprint.each(|part| part >> TO_EIGHTHS);
    let tap = |eighths: i32| {
        let moved = [0, 1].each(|axis| uv[axis].wrapping_add_signed(eighth[axis] * eighths));
        bilinear(texels, mip, moved, wraps)
    };
    match taps {
        1 => tap(0),
        2 => mix_texels(tap(-2), tap(2), Q8_HALF),
        _ => average([tap(-3), tap(-1), tap(1), tap(3)]),
    }
}

/// For a surface that faces the eye: one sample.
#[inline]
pub fn isotropic(texels: &[u32], mip: MipView, uv: [u32; 2], wraps: Wraps, is_smooth: bool) -> u32 {
    if is_smooth {
        bilinear(texels, mip, uv, wraps)
    } else {
        nearest(texels, mip, uv)
    }
}
