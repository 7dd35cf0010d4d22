//! Drawing above the original's status bar, in its pixels and its large letters.

use std::collections::BTreeMap;

use gridcast::wolf3d::Picture;
use gridcast::{Overlay, TextureId};

use crate::ui::status_bar::Fit;
use crate::ui::theme::Colour;

/// Words are placed on a grid of this many pixels.
const CELL: i32 = 8;
const LETTER_HEIGHT: i32 = 2 * CELL;

/// The 320 x 160 pixels above the status bar.
pub struct Placard<'a> {
    pub overlay: &'a mut Overlay,
    pub fit: Fit,
}

impl Placard<'_> {
    pub fn put(&mut self, picture: TextureId, area: [i32; 4]) {
        self.overlay.blit(picture, self.fit.above_bar(area));
    }

    pub fn fill(&mut self, area: [i32; 4], colour: Colour) {
        self.overlay.fill(self.fit.above_bar(area), colour);
    }
}

pub struct Lettering(BTreeMap<char, TextureId>);

impl Lettering {
    /// `None` unless every letter is there.
    pub fn from_pictures(mut add: impl FnMut(Picture) -> Option<TextureId>) -> Option<Self> {
        let letters = ('a'..='z').chain('0'..='9').chain([':', '%', '!']);
        let added = letters.map(|letter| Some((letter, add(Picture::TallyLetter(letter))?)));
        added.collect::<Option<_>>().map(Self)
    }

    /// Writes from a column and a row of the grid.
    pub fn write(&self, placard: &mut Placard<'_>, words: &str, [mut column, row]: [i32; 2]) {
        for letter in words.chars() {
            if let Some(&picture) = self.0.get(&letter) {
                let width = CELL * cells_of(letter);
                placard.put(picture, [CELL * column, CELL * row, width, LETTER_HEIGHT]);
            }
            column += cells_of(letter);
        }
    }

    /// Writes so that the words end before a column.
    pub fn write_up_to(&self, placard: &mut Placard<'_>, words: &str, [end, row]: [i32; 2]) {
        let cells: i32 = words.chars().map(cells_of).sum();
        self.write(placard, words, [end - cells, row]);
    }
}

fn cells_of(letter: char) -> i32 {
    match letter {
        ':' | '!' => 1,
        _ => 2,
    }
}
