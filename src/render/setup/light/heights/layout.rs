//! Writes the table through which a pixel finds its patch, as `records/storeys.rs` lays it out.

use super::air::{Air, Gap};
use crate::journal::Table;
use crate::records::{
    CEILING_PLANE, FLOOR_PLANE, GAP_WORDS, LIT_PLANES, LOWER_GAP, MAX_STOREYS, ROOF_PLANE,
    STOREY_WORDS, UPPER_GAP,
};

/// Where an upper gap begins if a cell has none.
const NO_GAP: i32 = i32::MAX;
const CELL_WORDS: usize = (LIT_PLANES + STOREY_WORDS) as usize;
/// Stands for the lower gap of a cell that has no air, so that every cell can be read.
const SOLID: Gap = Gap {
    low: 0,
    high: 1,
    storeys: 1,
    has_ceiling: true,
};

pub struct Layout {
    pub words: Table<u32>,
}

impl Layout {
    pub fn new(cells: usize) -> Self {
        Self {
            words: vec![0; cells * CELL_WORDS].into(),
        }
    }

    /// `patches` has one for each storey that a cell may have.
    pub fn set(&mut self, cell: usize, air: &Air, patches: &[u32]) {
        let cells = self.words.len() / CELL_WORDS;
        let (lower, upper) = (air.gaps().first().unwrap_or(&SOLID), air.gaps().get(1));
        for (plane, storey) in [
            (FLOOR_PLANE, 0),
            (CEILING_PLANE, lower.storeys - 1),
            (ROOF_PLANE, upper.map_or(0, |_| lower.storeys)),
        ] {
            self.words
                .set(plane as usize * cells + cell, patches[storey as usize]);
        }

        let words_of = |gap: &Gap| [gap.low as u32, gap.high as u32, gap.storeys];
        let upper_words = upper.map_or([NO_GAP as u32, NO_GAP as u32, 0], words_of);
        let mut words = [0; STOREY_WORDS as usize];
        words[..MAX_STOREYS as usize].copy_from_slice(patches);
        for (first, gap) in [(LOWER_GAP, words_of(lower)), (UPPER_GAP, upper_words)] {
            words[first as usize..][..GAP_WORDS as usize].copy_from_slice(&gap);
        }
        let first = LIT_PLANES as usize * cells + cell * STOREY_WORDS as usize;
        self.words.write(first, &words);
    }
}
