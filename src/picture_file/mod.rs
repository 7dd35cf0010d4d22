//! Picture files to RGBA rows. A file is known by its content, and decodes to the same bytes on
//! every machine. Colour profiles and gamma are not applied.
//!
//! Each format's module has a `size`, which reads only the header, and a `decode`.

#[cfg(feature = "pictures")]
mod bmp;
#[cfg(feature = "pictures")]
mod channels;
mod format;
#[cfg(feature = "pictures")]
mod gif;
#[cfg(feature = "pictures")]
mod jpeg;
pub mod png;
#[cfg(feature = "pictures")]
mod tga;
#[cfg(feature = "pictures")]
mod xpm;

use std::path::Path;

use crate::error::{Error, Result, refuse};
use crate::{Files, internal, limits};
use format::Format;

/// What pictures are called, for where a name alone must tell a file from a word. PNG comes first.
pub const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "bmp", "gif", "tga", "xpm"];

/// No encoder packs a picture tighter, so a short file cannot make us allocate much.
const MOST_PIXELS_PER_BYTE: u64 = 1 << 14;

/// A decoded picture.
pub struct Raster {
    pub size: [u32; 2],
    /// By rows from the top, with straight alpha.
    pub rgba: Vec<u8>,
}

struct Decoder {
    size: fn(&[u8]) -> Result<[u32; 2]>,
    decode: fn(&[u8]) -> Result<Raster>,
}

/// Whether a name ends as a picture's does, in any letter case.
pub fn has_picture_extension(name: impl AsRef<Path>) -> bool {
    internal::has_extension(name.as_ref(), &EXTENSIONS)
}

/// Decodes a picture that is at most `max_side` pixels on a side. Of an animation, it is the first frame.
pub fn decode(bytes: &[u8], max_side: u32) -> Result<Raster> {
    let format = format_of(bytes)?;
    let [width, height] = size(format, bytes, max_side)?;
    if u64::from(width) * u64::from(height) / MOST_PIXELS_PER_BYTE > bytes.len() as u64 {
        let cause = format_args!("it is cut short for a picture of {width}x{height}");
        return Err(unreadable(format)(Error::new(cause)));
    }
    (decoder(format)?.decode)(bytes).map_err(unreadable(format))
}

/// The width and height of a picture file, without decoding it. An error names the file.
pub fn size_of(files: &Files, path: &Path, max_side: u32) -> Result<[u32; 2]> {
    let mut bytes = files.read_start(path, png::HEADER_BYTES)?;
    // In the other formats, comments of any length may come before the size.
    if Format::of(&bytes) != Some(Format::Png) {
        bytes = files.read(path, limits::FILE_BYTES)?;
    }
    format_of(&bytes)
        .and_then(|format| size(format, &bytes, max_side))
        .map_err(|error| error.at(path.display()))
}

/// Whether a picture has more frames than the one that `decode` gives.
pub fn is_animated(bytes: &[u8]) -> bool {
    match Format::of(bytes) {
        Some(Format::Png) => png::is_animated(bytes),
        #[cfg(feature = "pictures")]
        Some(Format::Gif) => gif::is_animated(bytes),
        _ => false,
    }
}

/// The low bytes of a 16-bit picture, laid out as its [`Raster::rgba`] is. There are none if 8 bits
/// say everything.
pub fn low_bytes(bytes: &[u8]) -> Result<Vec<u8>> {
    match Format::of(bytes) {
        Some(Format::Png) => png::low_bytes(bytes).map_err(unreadable(Format::Png)),
        _ => Ok(Vec::new()),
    }
}

fn size(format: Format, bytes: &[u8], max_side: u32) -> Result<[u32; 2]> {
    let [width, height] = (decoder(format)?.size)(bytes).map_err(unreadable(format))?;
    if width.max(height) > max_side {
        refuse!("the picture is {width}x{height}, past the limit of {max_side} on a side");
    }
    if width.min(height) == 0 {
        refuse!("the picture is {width}x{height}, so it has no pixels");
    }
    Ok([width, height])
}

fn format_of(bytes: &[u8]) -> Result<Format> {
    const FORMATS: &str = "PNG, JPEG, BMP, GIF, TGA or XPM";
    match (Format::of(bytes), internal::file_kind(bytes)) {
        (Some(format), _) => Ok(format),
        _ if bytes.is_empty() => refuse!("the file is empty"),
        (None, Some(kind)) => refuse!("not a readable {FORMATS} picture: it is {kind}"),
        (None, None) => refuse!("not a readable {FORMATS} picture"),
    }
}

fn decoder(format: Format) -> Result<Decoder> {
    macro_rules! decoder_in {
        ($module:ident) => {
            Ok(Decoder {
                size: $module::size,
                decode: $module::decode,
            })
        };
    }
    match format {
        Format::Png => decoder_in!(png),
        #[cfg(feature = "pictures")]
        Format::Jpeg => decoder_in!(jpeg),
        #[cfg(feature = "pictures")]
        Format::Bmp => decoder_in!(bmp),
        #[cfg(feature = "pictures")]
        Format::Gif => decoder_in!(gif),
        #[cfg(feature = "pictures")]
        Format::Tga => decoder_in!(tga),
        #[cfg(feature = "pictures")]
        Format::Xpm => decoder_in!(xpm),
        #[cfg(not(feature = "pictures"))]
        other => refuse!(
            "{} pictures need gridcast's Cargo feature `pictures`; without it only PNG is read",
            other.name()
        ),
    }
}

fn unreadable(format: Format) -> impl Fn(Error) -> Error {
    move |cause| cause.at(format_args!("not a readable {}", format.name()))
}
