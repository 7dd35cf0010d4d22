//! PNG bytes to RGBA rows and back.

use std::io::Cursor;

use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Reader, Transformations};

use super::Raster;
use crate::error::{Error, Result, refuse};

/// Ample for a PNG's signature and header.
pub(super) const HEADER_BYTES: u64 = 4096;
/// Deflate packs at most this many bytes into one.
const BEST_RATIO: usize = 1032;

pub(super) fn size(header: &[u8]) -> Result<[u32; 2]> {
    let mut decoder = Decoder::new(Cursor::new(header));
    let info = decoder.read_header_info().map_err(Error::new)?;
    Ok([info.width, info.height])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Raster> {
    let reader = open(bytes, Transformations::ALPHA | Transformations::STRIP_16)?;
    let (size, colour, samples) = first_frame(reader)?;
    let rgba = as_rgba(colour, samples);
    Ok(Raster { size, rgba })
}

pub(super) fn low_bytes(bytes: &[u8]) -> Result<Vec<u8>> {
    let reader = open(bytes, Transformations::ALPHA)?;
    if reader.info().bit_depth != BitDepth::Sixteen {
        return Ok(Vec::new());
    }
    let (_, colour, samples) = first_frame(reader)?;
    let samples = samples.as_chunks().0;
    // An 8-bit value is widened by repeating it.
    if samples.iter().all(|[high, low]| high == low) {
        return Ok(Vec::new());
    }
    let low_bytes = samples.iter().map(|&[_, low]| low).collect();
    Ok(as_rgba(colour, low_bytes))
}

pub(super) fn is_animated(bytes: &[u8]) -> bool {
    let reader = open(bytes, Transformations::IDENTITY);
    reader.is_ok_and(|reader| reader.info().animation_control.is_some())
}

fn open(bytes: &[u8], transformations: Transformations) -> Result<Reader<Cursor<&[u8]>>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(transformations);
    let reader = decoder.read_info().map_err(Error::new)?;
    // So a short file cannot make us allocate much.
    if reader.info().raw_bytes() / BEST_RATIO > bytes.len() {
        let (width, height) = reader.info().size();
        refuse!("it is cut short for a picture of {width}x{height}");
    }
    Ok(reader)
}

fn first_frame(mut reader: Reader<Cursor<&[u8]>>) -> Result<([u32; 2], ColorType, Vec<u8>)> {
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(Error::new)?;
    samples.truncate(frame.buffer_size());
    Ok(([frame.width, frame.height], frame.color_type, samples))
}

fn as_rgba(colour: ColorType, samples: Vec<u8>) -> Vec<u8> {
    if colour != ColorType::GrayscaleAlpha {
        return samples;
    }
    let pixels = samples.as_chunks().0.iter();
    pixels
        .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
        .collect()
}

/// A PNG of RGBA rows.
pub fn encode(size: [u32; 2], rgba: &[u8]) -> Result<Vec<u8>> {
    encode_samples(size, BitDepth::Eight, rgba)
}

/// A 16-bit PNG, from the high and the low bytes of RGBA rows.
pub fn encode_wide(size: [u32; 2], high: &[u8], low: &[u8]) -> Result<Vec<u8>> {
    let samples = high.iter().zip(low).flat_map(|(&high, &low)| [high, low]);
    encode_samples(size, BitDepth::Sixteen, &Vec::from_iter(samples))
}

fn encode_samples([width, height]: [u32; 2], depth: BitDepth, samples: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(depth);
    // Large frames are written for a look, and small ones to be kept.
    encoder.set_compression(if width * height > 1 << 21 {
        Compression::Fast
    } else {
        Compression::Balanced
    });
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer
        .write_image_data(samples)
        .and_then(|()| writer.finish())
        .map_err(Error::new)?;
    Ok(bytes)
}
