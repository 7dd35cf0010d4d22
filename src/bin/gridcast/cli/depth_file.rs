//! A frame's depths as a file.

use std::path::Path;

use anyhow::{Context, Result};
use gridcast::Frame;

/// Levels of grey to a tile in a PNG.
const PNG_STEPS: f64 = 256.0;

/// Writes a 16-bit grey PNG if `path` ends in `.png`, and otherwise a Portable Float Map.
pub fn save(frame: &Frame, path: &Path) -> Result<()> {
    let is_png = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let bytes = if is_png {
        grey_png(frame)?
    } else {
        float_map(frame)
    };
    std::fs::write(path, bytes).with_context(|| path.display().to_string())
}

fn row(frame: &Frame, y: u32) -> impl Iterator<Item = f64> {
    (0..frame.size()[0]).filter_map(move |x| frame.depth(x, y))
}

fn grey_png(frame: &Frame) -> Result<Vec<u8>> {
    let [width, height] = frame.size();
    let depths = (0..height).flat_map(|y| row(frame, y));
    let samples: Vec<u8> = depths
        .flat_map(|depth| ((depth * PNG_STEPS).round() as u16).to_be_bytes())
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_depth(png::BitDepth::Sixteen);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    writer.finish()?;
    Ok(bytes)
}

/// The format runs from the bottom row up, and a negative scale means little-endian.
fn float_map(frame: &Frame) -> Vec<u8> {
    let [width, height] = frame.size();
    let mut bytes = format!("Pf\n{width} {height}\n-1.0\n").into_bytes();
    bytes.extend(
        (0..height)
            .rev()
            .flat_map(|y| row(frame, y))
            .flat_map(|depth| (depth as f32).to_le_bytes()),
    );
    bytes
}
