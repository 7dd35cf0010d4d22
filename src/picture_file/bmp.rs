//! Windows and OS/2 bitmaps: with a palette, in runs, in true colour or in fields of bits.

use super::Raster;
use super::channels::{Masks, Rgba, mend_unused_alpha, number, part, take};
use crate::error::{Result, refuse};

/// The second header, which begins with its own length, follows the file's.
const FILE_HEADER_BYTES: usize = 14;
/// The lengths of the second header: the oldest, the usual one, and the first with a mask for alpha.
const CORE_HEADER_BYTES: usize = 12;
const INFO_HEADER_BYTES: usize = 40;
const ALPHA_HEADER_BYTES: usize = 56;

/// Values of the header's `compression`.
const PLAIN: u32 = 0;
const RUNS_OF_8_BITS: u32 = 1;
const RUNS_OF_4_BITS: u32 = 2;
const BIT_FIELDS: u32 = 3;
const BIT_FIELDS_WITH_ALPHA: u32 = 6;

/// In runs, what a count of 0 may be followed by. Any more is a count of plain pixels.
const END_OF_ROW: usize = 0;
const END_OF_PICTURE: usize = 1;
const JUMP: usize = 2;

const BLACK: Rgba = [0, 0, 0, 255];

struct Header {
    length: usize,
    pixels_at: usize,
    size: [u32; 2],
    is_top_down: bool,
    bits: u32,
    compression: u32,
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self> {
        let field = |at, length| number(bytes, at, length);
        let length = field(FILE_HEADER_BYTES, 4)? as usize;
        let (width, height, bits) = match length {
            CORE_HEADER_BYTES => (field(18, 2)?, field(20, 2)?, field(24, 2)?),
            16 | 40 | 52 | 56 | 64 | 108 | 124 => (field(18, 4)?, field(22, 4)?, field(28, 2)?),
            _ => refuse!("no version of the format has a header of {length} bytes"),
        };
        Ok(Self {
            length,
            pixels_at: field(10, 4)? as usize,
            size: [width, height.cast_signed().unsigned_abs()],
            is_top_down: height.cast_signed() < 0,
            bits,
            compression: match length {
                INFO_HEADER_BYTES.. => field(30, 4)?,
                _ => PLAIN,
            },
        })
    }

    /// A colour for every index. Those that the file lacks are black.
    fn palette(&self, bytes: &[u8]) -> Result<Vec<Rgba>> {
        let start = FILE_HEADER_BYTES + self.length;
        let entry_bytes = match self.length {
            CORE_HEADER_BYTES => 3,
            _ => 4,
        };
        let entries = part(bytes, start, self.pixels_at.saturating_sub(start))?;
        if entries.is_empty() {
            refuse!("it has no palette");
        }
        let colours = entries.chunks_exact(entry_bytes);
        let colours = colours.map(|bgr| [bgr[2], bgr[1], bgr[0], 255]);
        Ok(colours.chain([BLACK; 256]).take(256).collect())
    }

    fn masks(&self, bytes: &[u8]) -> Result<Masks> {
        if self.compression == PLAIN {
            return Masks::usual(self.bits);
        }
        let mask =
            |index: usize| number(bytes, FILE_HEADER_BYTES + INFO_HEADER_BYTES + 4 * index, 4);
        let has_alpha =
            self.length >= ALPHA_HEADER_BYTES || self.compression == BIT_FIELDS_WITH_ALPHA;
        let alpha = if has_alpha { mask(3)? } else { 0 };
        Ok(Masks([mask(0)?, mask(1)?, mask(2)?, alpha]))
    }

    /// The stored rows, less the padding that makes each a multiple of 4 bytes.
    fn rows<'a>(&self, data: &'a [u8]) -> Result<impl Iterator<Item = &'a [u8]> + use<'a>> {
        let [width, height] = self.size.map(|side| side as usize);
        let length = (width * self.bits as usize).div_ceil(8);
        let stride = length.next_multiple_of(4);
        // Some programs leave out the last row's padding.
        let data = part(data, 0, stride * (height - 1) + length)?;
        Ok(data.chunks(stride).map(move |row| &row[..length]))
    }
}

pub fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    Ok(Header::read(bytes)?.size)
}

pub fn decode(bytes: &[u8]) -> Result<Raster> {
    let header = Header::read(bytes)?;
    let (width, bits) = (header.size[0] as usize, header.bits as usize);
    let data = bytes.get(header.pixels_at..).unwrap_or_default();
    let mut pixels: Vec<Rgba> = match (header.compression, bits) {
        (PLAIN, 1 | 2 | 4 | 8) => {
            let (palette, rows) = (header.palette(bytes)?, header.rows(data)?);
            let indices = rows.flat_map(|row| (0..width).map(move |x| index_at(row, x, bits)));
            indices.map(|index| palette[usize::from(index)]).collect()
        }
        (RUNS_OF_8_BITS, 8) | (RUNS_OF_4_BITS, 4) => {
            let palette = header.palette(bytes)?;
            let indices = expand_runs(data, header.size, bits)?.into_iter();
            indices.map(|index| palette[usize::from(index)]).collect()
        }
        (PLAIN | BIT_FIELDS | BIT_FIELDS_WITH_ALPHA, 16 | 24 | 32) => {
            let (masks, rows) = (header.masks(bytes)?, header.rows(data)?);
            let pixels = rows.flat_map(|row| row.chunks_exact(bits / 8));
            pixels.map(|pixel| masks.colour(pixel)).collect()
        }
        (compression, _) => refuse!("it has compression {compression} with {bits} bits to a pixel"),
    };
    mend_unused_alpha(&mut pixels);
    if !header.is_top_down {
        pixels.reverse();
        pixels.chunks_exact_mut(width).for_each(<[_]>::reverse);
    }
    Ok(Raster {
        size: header.size,
        rgba: pixels.into_flattened(),
    })
}

/// Indices are packed from the top of each byte.
fn index_at(packed: &[u8], x: usize, bits: usize) -> u8 {
    packed[x * bits / 8] << (x * bits % 8) >> (8 - bits)
}

/// The palette index of every pixel. Those that are jumped over have 0, and runs stop at the edge.
fn expand_runs(mut data: &[u8], size: [u32; 2], bits: usize) -> Result<Vec<u8>> {
    let [width, height] = size.map(|side| side as usize);
    let mut indices = vec![0; width * height];
    let (mut x, mut y) = (0, 0);
    while y < height && (x < width || y < height - 1) {
        let pair = take(&mut data, 2)?;
        let room = indices[y * width..][..width].iter_mut().skip(x);
        match (usize::from(pair[0]), usize::from(pair[1])) {
            (0, END_OF_ROW) => (x, y) = (0, y + 1),
            (0, END_OF_PICTURE) => break,
            (0, JUMP) => {
                let by = take(&mut data, 2)?;
                (x, y) = (x + usize::from(by[0]), y + usize::from(by[1]));
            }
            (0, count) => {
                let packed = take(&mut data, (count * bits).div_ceil(8).next_multiple_of(2))?;
                for (at, index) in (0..count).zip(room) {
                    *index = index_at(packed, at, bits);
                }
                x += count;
            }
            (count, _) => {
                // A run of 4-bit pixels takes turns with the two halves of its byte.
                for (at, index) in (0..count).zip(room) {
                    *index = index_at(&pair[1..], at % (8 / bits), bits);
                }
                x += count;
            }
        }
        x = x.min(width);
    }
    Ok(indices)
}
