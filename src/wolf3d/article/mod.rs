//! Sets the text that ends an episode in pages, as the original does.

mod markup;
#[cfg(test)]
mod tests;

use super::font::Font;
use super::graphics::SCREEN;
use super::pages::Pixels;
use crate::error::Result;
use markup::Piece;

/// Colours.
const PAPER: u8 = 0x11;
const INK: u8 = 0;
const PAGE_NUMBER_INK: u8 = 0x4F;

/// Lengths, in pixels.
const MARGIN: usize = 16;
const LINE_HEIGHT: usize = 10;
const SPACE: usize = 7;
const AROUND_PICTURES: usize = 8;
/// Tab stops and the left sides of pictures fall on multiples of this.
const COLUMN: usize = 8;

const LINES: usize = 15;
const PAGE_NUMBER_AT: [usize; 2] = [213, 183];
/// Where the frame's four pictures go, in the order of their chunks.
const FRAME_AT: [[usize; 2]; 4] = [[0, 0], [0, 8], [312, 8], [8, 176]];

pub struct Typesetter<'a> {
    pub font: &'a Font,
    /// The chunk of the frame's first picture.
    pub frame: usize,
    /// Gives the width and the pixels of a chunk's picture.
    pub picture: &'a dyn Fn(usize) -> Result<(usize, Pixels)>,
}

impl Typesetter<'_> {
    /// Each page is a whole screen.
    pub fn set(&self, text: &[u8]) -> Result<Vec<Pixels>> {
        let pages = markup::pages(text)?;
        let set = |(number, pieces): (usize, &markup::Page<'_>)| {
            let mut page = Page::new(self.font);
            for (chunk, at) in (self.frame..).zip(FRAME_AT) {
                page.paste(&(self.picture)(chunk)?, at);
            }
            for &piece in pieces {
                self.add(&mut page, piece)?;
            }
            page.ink = PAGE_NUMBER_INK;
            let footer = format!("pg {number} of {}", pages.len());
            page.print(footer.as_bytes(), PAGE_NUMBER_AT);
            Ok(page.pixels)
        };
        (1..).zip(&pages).map(set).collect()
    }

    fn add(&self, page: &mut Page<'_>, piece: Piece<'_>) -> Result<()> {
        match piece {
            Piece::Word(word) => page.write(word),
            Piece::Space => page.x += SPACE,
            Piece::Tab => page.x = (page.x + 1).next_multiple_of(COLUMN),
            Piece::LineEnd => page.next_line(),
            Piece::Colour(colour) => page.ink = colour,
            Piece::MoveToMiddle => page.x = SCREEN[0] / 2,
            Piece::MoveTo([x, y]) => (page.x, page.line) = (x, line_at(y)),
            Piece::Wipe([x, y, width, height]) => {
                let [width, height] = [width.min(SCREEN[0]), height.min(SCREEN[1])];
                page.paste(&(width, vec![Some(PAPER); width * height]), [x, y]);
            }
            Piece::Picture {
                at: [x, y],
                chunk,
                moves_words,
            } => {
                let picture @ (width, _) = &(self.picture)(chunk)?;
                page.paste(picture, [x - x % COLUMN, y]);
                if moves_words {
                    page.make_room([x, y, *width, picture.1.len() / width]);
                }
            }
        }
        Ok(())
    }
}

fn line_at(y: usize) -> usize {
    y.saturating_sub(MARGIN) / LINE_HEIGHT
}

struct Page<'a> {
    font: &'a Font,
    pixels: Pixels,
    /// Where the words of each line begin and must end.
    margins: [[usize; 2]; LINES],
    /// Where the next word goes. Words past the last line are lost.
    line: usize,
    x: usize,
    ink: u8,
}

impl<'a> Page<'a> {
    fn new(font: &'a Font) -> Self {
        Self {
            font,
            pixels: vec![Some(PAPER); SCREEN[0] * SCREEN[1]],
            margins: [[MARGIN, SCREEN[0] - MARGIN]; LINES],
            line: 0,
            x: MARGIN,
            ink: INK,
        }
    }

    fn write(&mut self, word: &[u8]) {
        let width = self.font.width_of(word);
        while let Some(&[_, right]) = self.margins.get(self.line) {
            if self.x + width <= right {
                self.print(word, [self.x, MARGIN + LINE_HEIGHT * self.line]);
                self.x += width;
                return;
            }
            self.next_line();
        }
    }

    fn next_line(&mut self) {
        self.line += 1;
        self.x = self.margins.get(self.line).map_or(MARGIN, |it| it[0]);
    }

    /// Keeps the words to that side of an area which has more room.
    fn make_room(&mut self, [x, y, width, height]: [usize; 4]) {
        let lines = self.margins.iter_mut().take(line_at(y + height) + 1);
        for [left, right] in lines.skip(line_at(y)) {
            if x + width / 2 > SCREEN[0] / 2 {
                *right = x.saturating_sub(AROUND_PICTURES);
            } else {
                *left = x + width + AROUND_PICTURES;
            }
        }
        self.x = self
            .x
            .max(self.margins.get(self.line).map_or(0, |it| it[0]));
    }

    fn print(&mut self, word: &[u8], [mut x, y]: [usize; 2]) {
        for glyph in word.iter().map(|&code| self.font.glyph(code)) {
            let pixels = glyph.ink.iter().map(|&it| (it != 0).then_some(self.ink));
            self.paste(&(glyph.width, pixels.collect()), [x, y]);
            x += glyph.width;
        }
    }

    /// What falls off the screen is lost.
    fn paste(&mut self, (width, pixels): &(usize, Pixels), [left, top]: [usize; 2]) {
        let rows = self.pixels.chunks_mut(SCREEN[0]).skip(top);
        for (row, source) in rows.zip(pixels.chunks(*width.max(&1))) {
            for (pixel, source) in row.iter_mut().skip(left).zip(source) {
                *pixel = source.or(*pixel);
            }
        }
    }
}
