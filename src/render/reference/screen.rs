//! Where a pixel is, seen from the eye. Twin of `shaders/screen.wgsl`.
//!
//! Pixel n reaches from n to n + 1, so its centre is 2n + 1 half pixels from the frame's edge.

use crate::fixed::{Q8_HALF, Q8_ONE, mul_div};
use crate::records::Params;

/// Lengths on the screen, in the format of a focal length.
pub const PIXEL_Q8: u32 = Q8_ONE;
pub const HALF_PIXEL_Q8: u32 = Q8_HALF;
/// Turns half pixels into whole ones, rounding down.
pub const TO_WHOLE_PIXELS: u32 = 1;

/// How far a column's centre is to the right of the frame's middle, in half pixels.
#[inline]
pub fn right_of_middle(params: &Params, x: u32) -> i32 {
    (2 * x + 1) as i32 - params.size[0] as i32
}

/// How far a row's centre is below the horizon, in half pixels.
#[inline]
pub fn below_horizon(params: &Params, y: u32) -> i32 {
    (2 * y + 1) as i32 - params.horizon
}

/// A vector on the map, turned a quarter clockwise: from forward to right.
#[inline]
pub fn turned_right([x, y]: [i32; 2]) -> [i32; 2] {
    [-y, x]
}

/// How much of the world one pixel spans from side to side at a depth, Q.20.
#[inline]
pub fn pixel_width_at(params: &Params, depth: u32) -> u32 {
    // Similar triangles: width / depth = one pixel / focal length.
    mul_div(depth, PIXEL_Q8, params.focal[0])
}
