//! Truevision TGA: with a palette, in true colour or in grey, and each of those in runs.

use std::borrow::Cow;

use super::Raster;
use super::channels::{Masks, Rgba, little_endian, mend_unused_alpha, number, take};
use crate::error::{Result, refuse};

const HEADER_BYTES: usize = 18;

/// Values of the image type, and the flag in it for runs. Type 2 is true colour.
const WITH_PALETTE: u32 = 1;
const GREY: u32 = 3;
const IN_RUNS: u32 = 8;

/// Fields of the descriptor.
const ALPHA_BITS: u32 = 0x0F;
const RIGHT_TO_LEFT: u32 = 0x10;
const TOP_DOWN: u32 = 0x20;

/// In a packet's first byte, the flag for one pixel that is repeated. The rest is the count less 1.
const REPEATED: u8 = 0x80;

struct Header {
    label_bytes: usize,
    image_type: u32,
    /// The index of the palette's first colour, how many there are, and the bits of each.
    palette: [u32; 3],
    size: [u32; 2],
    bits: u32,
    descriptor: u32,
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self> {
        let field = |at, length| number(bytes, at, length);
        Ok(Self {
            label_bytes: field(0, 1)? as usize,
            image_type: field(2, 1)?,
            palette: match field(1, 1)? {
                0 => [0; 3],
                _ => [field(3, 2)?, field(5, 2)?, field(7, 1)?],
            },
            size: [field(12, 2)?, field(14, 2)?],
            bits: field(16, 1)?,
            descriptor: field(17, 1)?,
        })
    }

    fn colours(&self, stored: &[u8], bits: u32) -> Result<Vec<Rgba>> {
        let mut masks = Masks::usual(bits)?;
        if bits == 16 && self.descriptor & ALPHA_BITS == 1 {
            masks.0[3] = 0x8000;
        }
        let pixels = stored.chunks_exact(bytes_in(bits));
        Ok(pixels.map(|pixel| masks.colour(pixel)).collect())
    }

    fn looked_up(&self, indices: &[u8], palette: &[u8]) -> Result<Vec<Rgba>> {
        let [first, _, bits] = self.palette;
        let palette = self.colours(palette, bits)?;
        let colour = |index: u32| match palette.get(index.wrapping_sub(first) as usize) {
            Some(&colour) => Ok(colour),
            None => refuse!("its palette has no colour {index}"),
        };
        let indices = indices.chunks_exact(bytes_in(self.bits));
        indices.map(little_endian).map(colour).collect()
    }
}

pub fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    Ok(Header::read(bytes)?.size)
}

pub fn decode(mut bytes: &[u8]) -> Result<Raster> {
    let header = Header::read(bytes)?;
    let [width, height] = header.size.map(|side| side as usize);
    let [_, colour_count, colour_bits] = header.palette;
    let step = bytes_in(header.bits);
    take(&mut bytes, HEADER_BYTES + header.label_bytes)?;
    let palette = take(&mut bytes, colour_count as usize * bytes_in(colour_bits))?;
    let stored: Cow<[u8]> = match header.image_type & IN_RUNS {
        0 => take(&mut bytes, width * height * step)?.into(),
        _ => expand_runs(bytes, width * height * step, step)?.into(),
    };
    let grey = |pixel: &[u8]| [pixel[0], pixel[0], pixel[0], *pixel.get(1).unwrap_or(&255)];
    let mut pixels = match header.image_type & !IN_RUNS {
        WITH_PALETTE => header.looked_up(&stored, palette)?,
        GREY => stored.chunks_exact(step).map(grey).collect(),
        _ => header.colours(&stored, header.bits)?,
    };
    mend_unused_alpha(&mut pixels);

    // Reversing the whole picture mirrors it both ways.
    let is_bottom_up = header.descriptor & TOP_DOWN == 0;
    if is_bottom_up {
        pixels.reverse();
    }
    if is_bottom_up != (header.descriptor & RIGHT_TO_LEFT != 0) {
        pixels.chunks_exact_mut(width).for_each(<[_]>::reverse);
    }
    Ok(Raster {
        size: header.size,
        rgba: pixels.into_flattened(),
    })
}

fn bytes_in(bits: u32) -> usize {
    bits.div_ceil(8) as usize
}

/// Unpacks `length` bytes of pixels that take `step` each. A packet may run on into the next row.
fn expand_runs(mut packets: &[u8], length: usize, step: usize) -> Result<Vec<u8>> {
    let mut stored = Vec::new();
    while stored.len() < length {
        let head = take(&mut packets, 1)?[0];
        let count = usize::from(head & !REPEATED) + 1;
        if head & REPEATED == 0 {
            stored.extend(take(&mut packets, count * step)?);
        } else {
            let pixel = take(&mut packets, step)?;
            (0..count).for_each(|_| stored.extend(pixel));
        }
    }
    stored.truncate(length);
    Ok(stored)
}
