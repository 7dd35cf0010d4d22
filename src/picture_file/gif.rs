//! The first frame of a GIF.

use gif::{ColorOutput, DecodeOptions, Decoder, Frame};

use super::Raster;
use crate::error::{Error, Result, refuse};

pub fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    let (decoder, frame) = open(bytes)?;
    Ok(canvas_size(&decoder, &frame))
}

/// What the frame does not cover is transparent.
pub fn decode(bytes: &[u8]) -> Result<Raster> {
    let (mut decoder, frame) = open(bytes)?;
    let size = canvas_size(&decoder, &frame);
    let mut patch = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut patch).map_err(Error::new)?;

    let [width, height] = size.map(|side| side as usize);
    let mut rgba = vec![0; width * height * 4];
    let rows = rgba.chunks_exact_mut(width * 4).skip(frame.top.into());
    for (row, part) in rows.zip(patch.chunks_exact(usize::from(frame.width) * 4)) {
        row[usize::from(frame.left) * 4..][..part.len()].copy_from_slice(part);
    }
    Ok(Raster { size, rgba })
}

pub fn is_animated(bytes: &[u8]) -> bool {
    open(bytes).is_ok_and(|(mut decoder, _)| matches!(decoder.next_frame_info(), Ok(Some(_))))
}

/// A decoder that is about to read the first frame's pixels, and that frame's header.
fn open(bytes: &[u8]) -> Result<(Decoder<&[u8]>, Frame<'static>)> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(Error::new)?;
    let frame = decoder.next_frame_info().map_err(Error::new)?.cloned();
    match frame.filter(|frame| frame.width > 0 && frame.height > 0) {
        Some(frame) => Ok((decoder, frame)),
        None => refuse!("it has no frame"),
    }
}

/// As in a browser, a canvas that is too small for the first frame grows.
fn canvas_size(decoder: &Decoder<&[u8]>, frame: &Frame<'_>) -> [u32; 2] {
    let side = |canvas: u16, from: u16, length: u16| {
        u32::from(canvas).max(u32::from(from) + u32::from(length))
    };
    [
        side(decoder.width(), frame.left, frame.width),
        side(decoder.height(), frame.top, frame.height),
    ]
}
