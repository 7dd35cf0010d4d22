//! Lays the overlay over the world. Twin of `shaders/compose.wgsl`.

use super::sampler::{Picture, mix, sample};
use crate::records::{OPAQUE, SOLID, Stamp, stamp, unpack};

/// A texel times a colour, with its cover as an alpha. White changes nothing.
#[inline]
pub fn tinted(texel: u32, tint: u32) -> u32 {
    let cover = (texel >> 24).min(SOLID);
    let (texel, tint) = (
        (texel & !OPAQUE | (2 * cover + (cover >> 6)) << 24).to_le_bytes(),
        tint.to_le_bytes(),
    );
    u32::from_le_bytes(
        [0, 1, 2, 3]
            .map(|byte| ((u32::from(texel[byte]) * u32::from(tint[byte]) + 255) >> 8) as u8),
    )
}

/// The first pixel of a line across its short axis, `along` pixels from its first.
#[inline]
pub fn line_edge(line: &Stamp, along: u32) -> i32 {
    (line.start[0] as i32 + ((line.step[0] as i32 * along as i32) >> 4)) >> 12
}

/// A stamp's RGBA at one of its pixels.
#[inline]
fn stamp_colour(texels: &[u32], item: &Stamp, pixel: [u32; 2]) -> u32 {
    let from_corner = [
        pixel[0] - unpack(item.columns)[0],
        pixel[1] - unpack(item.rows)[0],
    ];
    match item.kind {
        stamp::FILL => item.colour,
        stamp::BLIT | stamp::SMOOTH_BLIT => {
            let at = [0, 1].map(|axis| {
                item.start[axis].wrapping_add(item.step[axis].wrapping_mul(from_corner[axis])) >> 12
            });
            let picture = Picture {
                offset: item.mip_offset,
                size: item.mip_size,
            };
            tinted(
                sample(
                    texels,
                    picture,
                    at,
                    [false; 2],
                    item.kind == stamp::SMOOTH_BLIT,
                ),
                item.colour,
            )
        }
        _ => {
            let long = usize::from(item.kind == stamp::STEEP_LINE);
            let across = pixel[1 - long] as i32 - line_edge(item, from_corner[long]);
            if (across as u32) < item.start[1] {
                item.colour
            } else {
                0
            }
        }
    }
}

#[inline]
pub fn stamp_pixel(texels: &[u32], item: &Stamp, under: u32, pixel: [u32; 2]) -> u32 {
    let colour = stamp_colour(texels, item, pixel);
    mix(under, colour, (colour >> 24) + (colour >> 31)) | OPAQUE
}
