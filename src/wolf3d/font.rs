//! The proportional font of the texts.

use super::bytes::{slice, u16_at};
use crate::error::{Result, within};

/// After the height come an offset of two bytes for each code, and then a width of one.
const OFFSETS: usize = 2;
const WIDTHS: usize = OFFSETS + 2 * 256;
const TALLEST: usize = 32;

pub struct Font {
    /// By code.
    glyphs: Vec<Glyph>,
}

pub struct Glyph {
    /// It is the advance too.
    pub width: usize,
    /// Row by row. Any byte but 0 is ink.
    pub ink: Vec<u8>,
}

impl Font {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let height = within("damaged: its height", u16_at(bytes, 0)?, 1..=TALLEST)?;
        let glyph = |(code, &width): (usize, &u8)| {
            let (start, width) = (u16_at(bytes, OFFSETS + 2 * code)?, usize::from(width));
            let ink = match width {
                0 => Vec::new(),
                _ => slice(bytes, start, width * height)?.to_vec(),
            };
            Ok(Glyph { width, ink })
        };
        let glyphs = slice(bytes, WIDTHS, 256)?.iter().enumerate().map(glyph);
        Ok(Self {
            glyphs: glyphs.collect::<Result<_>>()?,
        })
    }

    pub fn glyph(&self, code: u8) -> &Glyph {
        &self.glyphs[usize::from(code)]
    }

    pub fn width_of(&self, word: &[u8]) -> usize {
        word.iter().map(|&code| self.glyph(code).width).sum()
    }
}
