//! Words that hold several fields, and the functions that pack and read them.
//! Twin of `shaders/packing.wgsl`.

use std::ops::Range;

use super::OverlayItem;
use crate::each::Each;
use crate::fixed::{Q8_ONE, Q20_TO_Q15, TILE};

// Two halves: a width and a height, a floor and a ceiling, or a span's first pixel and its end.

pub const HALF_BITS: u32 = 16;
pub const HALF_MASK: u32 = (1 << HALF_BITS) - 1;

#[inline]
pub fn pack(low: u32, high: u32) -> u32 {
    low | high << HALF_BITS
}

#[inline]
pub fn unpack(word: u32) -> [u32; 2] {
    [word & HALF_MASK, word >> HALF_BITS]
}

#[inline]
pub fn span(word: u32) -> Range<u32> {
    let [first, end] = unpack(word);
    first..end
}

#[inline]
pub fn span_contains(word: u32, pixel: u32) -> bool {
    span(word).contains(&pixel)
}

/// The top left pixel of a rectangle, given as two spans.
#[inline]
pub fn first_pixel(columns: u32, rows: u32) -> [u32; 2] {
    [span(columns).start, span(rows).start]
}

/// The texture of a cell's floor or ceiling.
#[inline]
pub fn plane_of(planes: u32, is_ceiling: bool) -> u32 {
    unpack(planes)[usize::from(is_ceiling)]
}

// A face is half a word: its texture's number, and a flag. A cell's four faces fill two words.

/// Set in a face whose texture has holes.
pub const SEE_THROUGH: u32 = 0x8000;
pub const NO_FACE: u32 = 0;

/// Sides are numbered clockwise from north, which is 0.
pub const EAST: u32 = 1;
pub const SOUTH: u32 = 2;

#[inline]
pub fn opposite_side(side: u32) -> u32 {
    side ^ SOUTH
}

pub fn pack_faces([north, east, south, west]: [u32; 4]) -> [u32; 2] {
    [pack(north, east), pack(south, west)]
}

#[inline]
pub fn face_on(faces: [u32; 2], side: u32) -> u32 {
    let (word, half) = (side / 2, side % 2);
    faces[word as usize] >> (half * HALF_BITS) & HALF_MASK
}

#[inline]
pub fn texture_of(face: u32) -> u32 {
    face & !SEE_THROUGH
}

#[inline]
pub fn is_see_through(face: u32) -> bool {
    face & SEE_THROUGH != 0
}

/// Whether there is a face, and it stops rays and light.
#[inline]
pub fn is_solid(face: u32) -> bool {
    face != NO_FACE && !is_see_through(face)
}

// Four bytes: red lowest, then green, blue and alpha.

pub const BYTE_BITS: u32 = 8;
pub const BYTE_MAX: u32 = 255;
pub const ALPHA_SHIFT: u32 = 3 * BYTE_BITS;
/// A pixel's alpha.
pub const OPAQUE: u32 = BYTE_MAX << ALPHA_SHIFT;
/// A texel's alpha byte holds two things. Up to this value it is coverage, from clear to solid.
/// The 128 values above are solid too, and glow more and more.
pub const FULL_COVERAGE: u32 = 127;
/// The least alpha byte at which a sprite's or a wall's texel is drawn.
pub const ALPHA_CUTOFF: u32 = 64;

#[inline]
pub fn pack_bytes([red, green, blue, alpha]: [u32; 4]) -> u32 {
    red | green << BYTE_BITS | blue << (2 * BYTE_BITS) | alpha << ALPHA_SHIFT
}

#[inline]
pub fn unpack_bytes(colour: u32) -> [u32; 4] {
    colour.to_le_bytes().each(u32::from)
}

#[inline]
pub fn alpha_of(colour: u32) -> u32 {
    colour >> ALPHA_SHIFT
}

#[inline]
pub fn with_alpha(colour: u32, alpha: u32) -> u32 {
    colour & !OPAQUE | alpha << ALPHA_SHIFT
}

/// From 0 to [`FULL_COVERAGE`].
#[inline]
pub fn coverage_of(texel: u32) -> u32 {
    alpha_of(texel).min(FULL_COVERAGE)
}

/// From 0 to 128.
#[inline]
pub fn glow_of(texel: u32) -> u32 {
    alpha_of(texel).max(FULL_COVERAGE) - FULL_COVERAGE
}

#[inline]
pub fn passes_alpha_test(texel: u32) -> bool {
    alpha_of(texel) >= ALPHA_CUTOFF
}

// A light: three channels in Q.8, red lowest. Ten bits each let it brighten almost four times.

pub const LIGHT_BITS: u32 = 10;
pub const LIGHT_MAX: u32 = (1 << LIGHT_BITS) - 1;
/// The light that leaves a texel as it is.
pub const WHITE_LIGHT: u32 = grey_light(Q8_ONE);

#[inline]
pub const fn pack_light([red, green, blue]: [u32; 3]) -> u32 {
    red | green << LIGHT_BITS | blue << (2 * LIGHT_BITS)
}

#[inline]
pub fn unpack_light(light: u32) -> [u32; 3] {
    [
        light & LIGHT_MAX,
        light >> LIGHT_BITS & LIGHT_MAX,
        light >> (2 * LIGHT_BITS),
    ]
}

/// A light with one level in all three channels.
#[inline]
pub const fn grey_light(level: u32) -> u32 {
    pack_light([1; 3]) * level
}

// A row's `sampling`: a byte of step bits, a byte of mip size, and half a word of footprint.

/// Step bits are a shift's count, so they are under 32.
pub const STEP_BITS_MASK: u32 = 31;

/// The footprint is Q.20. It is cut to a tile, and kept in Q.15.
#[inline]
pub fn pack_sampling(step_bits: u32, log2_size: u32, footprint: u32) -> u32 {
    pack(
        step_bits | log2_size << BYTE_BITS,
        footprint.min(TILE) >> Q20_TO_Q15,
    )
}

/// The fraction bits that a row's step has beyond Q.20.
#[inline]
pub fn step_bits_of(sampling: u32) -> u32 {
    sampling & STEP_BITS_MASK
}

/// The mip level that a row reads, by the logarithm of its size.
#[inline]
pub fn log2_size_of(sampling: u32) -> u32 {
    sampling >> BYTE_BITS & BYTE_MAX
}

/// The depth that a row spans from its top edge to its bottom one, Q.20.
#[inline]
pub fn footprint_of(sampling: u32) -> u32 {
    sampling >> HALF_BITS << Q20_TO_Q15
}

// An overlay's line has no texture, and keeps its shape in `start` and `step`.

/// A line's edge is Q.12, in pixels.
pub const LINE_EDGE_BITS: u32 = 12;

/// Gives an item's `start` and `step`.
pub fn pack_line(edge: i32, slope: i32, thickness: u32) -> [[u32; 2]; 2] {
    [[edge as u32, thickness], [slope as u32, 0]]
}

/// Where a line's low edge begins on its short axis, Q.12.
#[inline]
pub fn edge_of(line: &OverlayItem) -> i32 {
    line.start[0] as i32
}

/// How far that edge moves for each pixel of the long axis, Q.16, from -1 to 1.
#[inline]
pub fn slope_of(line: &OverlayItem) -> i32 {
    line.step[0] as i32
}

/// In pixels, on the short axis.
#[inline]
pub fn thickness_of(line: &OverlayItem) -> u32 {
    line.start[1]
}
