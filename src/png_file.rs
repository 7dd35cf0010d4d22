//! PNG bytes to RGBA rows and back.

use std::io::Cursor;

use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Transformations};

use crate::Error;
use crate::error::{Result, refuse};

/// Ample for a PNG's signature and header.
pub const HEADER_BYTES: u64 = 4096;

/// The width and height of a PNG, from its first bytes.
pub fn size(header: &[u8]) -> Result<[u32; 2]> {
    let mut decoder = Decoder::new(Cursor::new(header));
    let info = decoder.read_header_info().map_err(unreadable)?;
    Ok([info.width, info.height])
}

/// The size and RGBA bytes of a PNG that is at most `max_side` pixels on a side.
pub fn decode(bytes: &[u8], max_side: u32) -> Result<([u32; 2], Vec<u8>)> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if width.max(height) > max_side {
        refuse!("the picture is {width}x{height}, past the limit of {max_side} on a side");
    }
    // Deflate packs at most 1032 bytes into one, so a short file cannot make us allocate much.
    if reader.info().raw_bytes() / 1032 > bytes.len() {
        refuse!("not a readable PNG: it is cut short for a picture of {width}x{height}");
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
    samples.truncate(frame.buffer_size());
    if frame.color_type == ColorType::GrayscaleAlpha {
        samples = samples
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Ok(([frame.width, frame.height], samples))
}

fn unreadable(cause: png::DecodingError) -> Error {
    Error::new(cause).at("not a readable PNG")
}

/// A PNG of RGBA rows.
pub fn encode([width, height]: [u32; 2], rgba: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    // Large frames are written for a look, and small ones to be kept.
    encoder.set_compression(if width * height > 1 << 21 {
        Compression::Fast
    } else {
        Compression::Balanced
    });
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer
        .write_image_data(rgba)
        .and_then(|()| writer.finish())
        .map_err(Error::new)?;
    Ok(bytes)
}
