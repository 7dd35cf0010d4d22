//! The tile numbers of a layer, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;

use super::element::{Element, whole_number};
use crate::Error;
use crate::error::{Result, refuse, within};
use crate::limits::MAP_SIDE;

/// In all of a map's layers and chunks.
pub const MAX_TILES: usize = 1 << 24;

/// A rectangle of a layer: all of it, or a chunk.
pub struct Patch {
    corner: [i64; 2],
    width: usize,
    numbers: Vec<u32>,
}

impl Patch {
    /// Each tile's cell and its number, which has the flip bits.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let cell = |at: usize| {
            [
                self.corner[0] + (at % self.width) as i64,
                self.corner[1] + (at / self.width) as i64,
            ]
        };
        self.numbers
            .iter()
            .enumerate()
            .filter(|&(_, &number)| number != 0)
            .map(move |(at, &number)| (cell(at), number))
    }
}

/// `total` counts the tiles of the map so far.
pub fn read(layer: &Element, is_infinite: bool, total: &mut usize) -> Result<Vec<Patch>> {
    let mut patch = |holder: &Element, corner: [i64; 2]| {
        let width = within(
            "its width",
            holder.required("width")?,
            1..=MAP_SIDE as usize,
        )?;
        let height = within(
            "its height",
            holder.required("height")?,
            1..=MAP_SIDE as usize,
        )?;
        *total += width * height;
        if *total > MAX_TILES {
            refuse!("the layers unpack past the limit of {MAX_TILES} tiles");
        }
        let numbers = decode(
            layer,
            holder.text("data").unwrap_or_default(),
            width * height,
        )?;
        if numbers.len() != width * height {
            let fault = if numbers.len() < width * height {
                "short"
            } else {
                "long"
            };
            refuse!(
                "its data is too {fault}: it has {} tiles, and {width}x{height} takes {}",
                numbers.len(),
                width * height
            );
        }
        Ok(Patch {
            corner,
            width,
            numbers,
        })
    };
    let has_own_data = layer
        .text("data")
        .is_some_and(|data| !data.trim().is_empty());
    if (has_own_data || !is_infinite) && layer.all("chunk").next().is_none() {
        return Ok(vec![patch(layer, [0, 0])?]);
    }
    let chunk = |chunk: &Element| {
        let [x, y]: [i32; 2] = [chunk.required("x")?, chunk.required("y")?];
        patch(chunk, [x.into(), y.into()])
            .map_err(|error| error.at(format_args!("the chunk at {x},{y}")))
    };
    layer.all("chunk").map(chunk).collect()
}

fn decode(layer: &Element, data: &str, count: usize) -> Result<Vec<u32>> {
    match layer.text("encoding") {
        None | Some("csv") => {
            let fields = data
                .split(|mark: char| mark == ',' || mark.is_whitespace())
                .filter(|field| !field.is_empty());
            let wrong = |at, field| {
                Error::new(format_args!(
                    "tile {at} of its data is {field:?}, not a tile number"
                ))
            };
            (1..)
                .zip(fields)
                .map(|(at, field)| whole_number(field).ok_or_else(|| wrong(at, field)))
                .collect()
        }
        Some("base64") => {
            let letters: String = data.split_whitespace().collect();
            let packed = base64::prelude::BASE64_STANDARD.decode(letters);
            let packed = packed.map_err(|cause| Error::new(cause).at("its data is not base64"))?;
            let bytes = unpack(layer.text("compression"), &packed, 4 * count)?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .map(|&number| u32::from_le_bytes(number))
                .collect())
        }
        Some(other) => refuse!("its encoding is {other:?}, not csv or base64"),
    }
}

fn unpack(compression: Option<&str>, packed: &[u8], limit: usize) -> Result<Vec<u8>> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(cause).at("its packed data is damaged or cut short")
    };
    let reader: Box<dyn Read> = match compression {
        None => return Ok(packed.to_vec()),
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(packed)),
        Some("zstd") => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?,
        ),
        Some(other) => refuse!("its compression is {other:?}, not zlib, gzip or zstd"),
    };
    let mut bytes = Vec::new();
    reader
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| damaged(&cause))?;
    if bytes.len() > limit {
        refuse!(
            "its data unpacks past the limit of {limit} bytes, which is all that its tiles take"
        );
    }
    Ok(bytes)
}
