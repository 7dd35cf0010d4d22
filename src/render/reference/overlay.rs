//! Lays the overlay's fills, blits and lines over the world. Twin of `shaders/overlay.wgsl`.
//!
//! `setup/overlay.rs` has clipped each item to a rectangle of the frame.

use super::sampler::{MipView, isotropic, mix_texels, rectangle_uv};
use crate::each::Each;
use crate::fixed::{Q16_BITS, Q16_TO_Q12};
use crate::records::overlay_kind::{BLIT, FILL, SMOOTH_BLIT, STEEP_LINE};
use crate::records::{
    BYTE_BITS, BYTE_MAX, LINE_EDGE_BITS, OPAQUE, OverlayItem, alpha_of, coverage_of, edge_of,
    first_pixel, pack_bytes, slope_of, thickness_of, unpack_bytes,
};

pub const TRANSPARENT: u32 = 0;
/// The top bit of a coverage, and of an alpha. Adding it in stretches a range by one at its top.
pub const COVERAGE_TOP_BIT: u32 = 6;
pub const ALPHA_TOP_BIT: u32 = 7;

/// Along either axis, the pixel of a smaller world that lies under the centre of one of the frame's.
#[inline]
pub fn world_pixel_under(world_step: u32, pixel: u32) -> u32 {
    // A step of at most 2^16 times at most 2^14 pixels fits.
    (pixel * world_step + world_step / 2) >> Q16_BITS
}

/// A texel times a colour, with its coverage as an alpha. White changes nothing.
#[inline]
fn tinted(texel: u32, tint: u32) -> u32 {
    let ([red, green, blue, _], coverage) = (unpack_bytes(texel), coverage_of(texel));
    // From 0..=127 to 0..=255.
    let alpha = 2 * coverage + (coverage >> COVERAGE_TOP_BIT);
    let (colour, tint) = ([red, green, blue, alpha], unpack_bytes(tint));
    // Rounding up makes a division by 256 exact where either factor is 0 or 255.
    pack_bytes([0, 1, 2, 3].each(|byte| (colour[byte] * tint[byte] + BYTE_MAX) >> BYTE_BITS))
}

#[inline]
fn blit_colour(texels: &[u32], blit: &OverlayItem, from_corner: [u32; 2]) -> u32 {
    let uv = rectangle_uv(blit.start, blit.step, from_corner);
    let mip = MipView::new(blit.mip_offset, blit.mip_size);
    let texel = isotropic(texels, mip, uv, [false; 2], blit.kind == SMOOTH_BLIT);
    tinted(texel, blit.colour)
}

/// A line's first pixel on its short axis, `along` pixels down its long one.
#[inline]
pub fn line_edge(line: &OverlayItem, along: u32) -> i32 {
    // A slope of at most 2^16 times at most 2^14 pixels fits.
    let rise = (slope_of(line) * along as i32) >> Q16_TO_Q12;
    (edge_of(line) + rise) >> LINE_EDGE_BITS
}

/// At each step of its long axis, a line covers its thickness in pixels from its edge.
#[inline]
fn line_colour(line: &OverlayItem, pixel: [u32; 2], from_corner: [u32; 2]) -> u32 {
    let long_axis = usize::from(line.kind == STEEP_LINE);
    let past_edge = pixel[1 - long_axis] as i32 - line_edge(line, from_corner[long_axis]);
    // A pixel before the edge wraps round to a large number.
    if (past_edge as u32) < thickness_of(line) {
        line.colour
    } else {
        TRANSPARENT
    }
}

/// An item's RGBA at a pixel of its rectangle.
#[inline]
fn overlay_colour(texels: &[u32], item: &OverlayItem, [x, y]: [u32; 2]) -> u32 {
    let [left, top] = first_pixel(item.columns, item.rows);
    let from_corner = [x - left, y - top];
    match item.kind {
        FILL => item.colour,
        BLIT | SMOOTH_BLIT => blit_colour(texels, item, from_corner),
        _ => line_colour(item, [x, y], from_corner),
    }
}

/// Blends an item over the pixel `under` it.
#[inline]
pub fn overlay_pixel(texels: &[u32], item: &OverlayItem, under: u32, pixel: [u32; 2]) -> u32 {
    let colour = overlay_colour(texels, item, pixel);
    // From 0..=255 to a weight of 0..=256.
    let alpha = alpha_of(colour);
    mix_texels(under, colour, alpha + (alpha >> ALPHA_TOP_BIT)) | OPAQUE
}
