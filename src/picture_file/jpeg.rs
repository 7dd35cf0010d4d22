//! JPEG, turned upright as a viewer shows it.
//!
//! The crate's feature `platform_independent` takes out its SIMD paths, which round otherwise.
//! Features only add up, so no other dependency of a user's can bring them back.

use jpeg_decoder::{Decoder, ImageInfo, PixelFormat};

use super::Raster;
use crate::error::{Error, Result, refuse};

const START_OF_SCAN: [u8; 2] = [0xFF, 0xDA];
/// Each scan goes over the whole picture, and may take only a few bytes. Encoders write about ten.
const MAX_SCANS: usize = 500;
const ORIENTATION_TAG: u32 = 0x112;
const EXIF_ENTRY_BYTES: usize = 12;

pub fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    let (decoder, info) = open(bytes)?;
    Ok(Orientation::of(&decoder).size(info))
}

pub fn decode(bytes: &[u8]) -> Result<Raster> {
    let scans = bytes.windows(2).filter(|&pair| pair == START_OF_SCAN);
    if scans.count() > MAX_SCANS {
        refuse!("it is past the limit of {MAX_SCANS} scans");
    }
    let (mut decoder, info) = open(bytes)?;
    let orientation = Orientation::of(&decoder);
    let to_rgba: fn(&[u8]) -> [u8; 4] = match info.pixel_format {
        PixelFormat::L8 => |grey| [grey[0], grey[0], grey[0], 255],
        PixelFormat::RGB24 => |rgb| [rgb[0], rgb[1], rgb[2], 255],
        PixelFormat::CMYK32 => from_inks,
        PixelFormat::L16 => refuse!("it has more than 8 bits to a sample"),
    };
    let samples = decoder.decode().map_err(Error::new)?;
    let step = info.pixel_format.pixel_bytes();
    if samples.len() != usize::from(info.width) * usize::from(info.height) * step {
        refuse!("it does not have 8 bits to a sample");
    }
    let size @ [width, height] = orientation.size(info);
    let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [x, y] = orientation.stored_place([x, y], size);
        rgba.extend(to_rgba(
            &samples[(y * u32::from(info.width) + x) as usize * step..],
        ));
    }
    Ok(Raster { size, rgba })
}

fn open(bytes: &[u8]) -> Result<(Decoder<&[u8]>, ImageInfo)> {
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(Error::new)?;
    let Some(info) = decoder.info() else {
        refuse!("it has no frame")
    };
    Ok((decoder, info))
}

fn from_inks(cmyk: &[u8]) -> [u8; 4] {
    let light = |ink: u8| u32::from(255 - ink);
    let channel = |index: usize| ((light(cmyk[index]) * light(cmyk[3]) + 127) / 255) as u8;
    [channel(0), channel(1), channel(2), 255]
}

/// Exif's number, from 1 to 8, for how a camera was held.
#[derive(Clone, Copy)]
struct Orientation(u32);

impl Orientation {
    fn of(decoder: &Decoder<&[u8]>) -> Self {
        Self(decoder.exif_data().and_then(orientation_tag).unwrap_or(1))
    }

    fn is_transposed(self) -> bool {
        matches!(self.0, 5..=8)
    }

    fn size(self, stored: ImageInfo) -> [u32; 2] {
        self.transposed([stored.width.into(), stored.height.into()])
    }

    /// Where the file keeps a pixel of the upright picture.
    fn stored_place(self, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> [u32; 2] {
        let mirrored = |is: bool, at: u32, side: u32| if is { side - 1 - at } else { at };
        self.transposed([
            mirrored(matches!(self.0, 2 | 3 | 6 | 7), x, width),
            mirrored(matches!(self.0, 3 | 4 | 7 | 8), y, height),
        ])
    }

    fn transposed(self, [x, y]: [u32; 2]) -> [u32; 2] {
        if self.is_transposed() { [y, x] } else { [x, y] }
    }
}

/// Exif is a TIFF file: a byte order, and the offset of a counted list of tags.
fn orientation_tag(exif: &[u8]) -> Option<u32> {
    let number = |at: usize, length: usize| {
        let digits = exif.get(at..)?.get(..length)?.iter();
        let append = |sum: u32, &digit: &u8| sum << 8 | u32::from(digit);
        Some(match exif.starts_with(b"MM") {
            true => digits.fold(0, append),
            false => digits.rev().fold(0, append),
        })
    };
    let list = number(4, 4)? as usize;
    let entry = (0..number(list, 2)? as usize)
        .map(|index| list + 2 + index * EXIF_ENTRY_BYTES)
        .find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))?;
    number(entry + 8, 2)
}
