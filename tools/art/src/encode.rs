//! Turns pictures into PNG bytes.

use crate::picture::{Picture, Pixel};
use crate::quantise::{Rgba, quantise};
use png::{ColorType, Compression, Encoder, EncodingError, Filter};

type Png = Result<Vec<u8>, EncodingError>;

#[derive(Clone, Copy)]
pub enum Colours {
    /// A palette of at most this many entries.
    Indexed(usize),
    Full,
}

fn straight(pixel: &Pixel) -> Rgba {
    let alpha = pixel.rgba.w;
    let colour = (pixel.rgba.truncate() / alpha.max(1e-6)).map(f32::sqrt);
    colour
        .extend(alpha)
        .to_array()
        .map(|level| (level * 255.).round() as u8)
}

fn png(picture: &Picture, kind: ColorType, palette: &[Rgba], data: &[u8]) -> Png {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(kind);
    encoder.set_compression(Compression::High);
    if kind != ColorType::Rgb {
        encoder.set_filter(Filter::NoFilter);
    }
    if kind == ColorType::Indexed {
        encoder.set_palette(
            palette
                .iter()
                .flat_map(|c| [c[0], c[1], c[2]])
                .collect::<Vec<_>>(),
        );
    }
    let alphas: Vec<_> = palette
        .iter()
        .map(|c| c[3])
        .take_while(|&alpha| alpha < 255)
        .collect();
    if !alphas.is_empty() {
        encoder.set_trns(alphas);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(bytes)
}

pub fn colour(picture: &Picture, colours: Colours) -> Png {
    let pixels: Vec<_> = picture.cells.iter().map(straight).collect();
    match colours {
        Colours::Indexed(count) => {
            let (palette, indices) = quantise(&pixels, count);
            png(picture, ColorType::Indexed, &palette, &indices)
        }
        Colours::Full => {
            let data: Vec<_> = pixels.iter().flat_map(|c| &c[..3]).copied().collect();
            png(picture, ColorType::Rgb, &[], &data)
        }
    }
}

/// The glow mask in 16 greys, if anything glows.
pub fn glow(picture: &Picture) -> Option<Png> {
    let grey = |pixel: &Pixel| (pixel.glow / pixel.rgba.w.max(1e-6) * 15.).round() as u8 * 17;
    let mask: Vec<_> = picture.cells.iter().map(grey).collect();
    mask.iter()
        .any(|&level| level > 0)
        .then(|| png(picture, ColorType::Grayscale, &[], &mask))
}
