//! What BMP and TGA share: little-endian numbers, and pixels whose channels are fields of bits.

use crate::error::{Result, refuse};

pub type Rgba = [u8; 4];

/// The bits of red, green, blue and alpha in a pixel. With none for alpha, it is opaque.
#[derive(Clone, Copy)]
pub struct Masks(pub [u32; 4]);

impl Masks {
    /// The usual layout for a depth: blue in the lowest bits.
    pub fn usual(bits: u32) -> Result<Self> {
        Ok(Self(match bits {
            15 | 16 => [0x7C00, 0x03E0, 0x001F, 0],
            24 => [0xFF_0000, 0xFF00, 0xFF, 0],
            32 => [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000],
            _ => refuse!("it has {bits} bits to a colour"),
        }))
    }

    pub fn colour(self, pixel: &[u8]) -> Rgba {
        let pixel = little_endian(pixel);
        let channel = |mask: u32, absent: u8| match u64::from(mask) {
            0 => absent,
            full => ((u64::from(pixel & mask) * 255 + full / 2) / full) as u8,
        };
        let [red, green, blue, alpha] = self.0;
        [
            channel(red, 0),
            channel(green, 0),
            channel(blue, 0),
            channel(alpha, 255),
        ]
    }
}

/// Many programs write 0 in place of an alpha that they do not use.
pub fn mend_unused_alpha(pixels: &mut [Rgba]) {
    if pixels.iter().all(|pixel| pixel[3] == 0) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }
}

pub fn little_endian(bytes: &[u8]) -> u32 {
    let digits = bytes.iter().rev();
    digits.fold(0, |sum, &digit| sum << 8 | u32::from(digit))
}

pub fn part(bytes: &[u8], at: usize, length: usize) -> Result<&[u8]> {
    match bytes.get(at..).and_then(|rest| rest.get(..length)) {
        Some(part) => Ok(part),
        None => refuse!("it is cut short"),
    }
}

/// The number of `length` bytes at an offset.
pub fn number(bytes: &[u8], at: usize, length: usize) -> Result<u32> {
    part(bytes, at, length).map(little_endian)
}

/// Takes `length` bytes from the front.
pub fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    let front = part(bytes, 0, length)?;
    *bytes = &bytes[length..];
    Ok(front)
}
