//! The grid of a `.cub` file, as a rectangle of characters.

use crate::Side;
use crate::error::{Result, refuse};
use crate::formats::text::Line;
use crate::limits::MAP_SIDE;
use crate::scene::{Place, moved};

pub const WALL: char = '1';
pub const FLOOR: char = '0';
pub const OUTSIDE: char = ' ';

/// How many cells a tab stands for, given how many come before it. Editors and authors differ.
const TAB_WIDTHS: [fn(usize) -> usize; 4] = [|at| 4 - at % 4, |_| 4, |_| 1, |at| 8 - at % 8];
/// A row with a blank after each cell, and its margin, fit in this.
const MAX_ROW_CHARACTERS: usize = 4 * MAP_SIDE as usize;

pub struct Plan {
    /// Each cell's symbol, with its line and column.
    pub rows: Vec<Vec<(char, [u32; 2])>>,
}

impl Plan {
    /// An error begins with its line.
    pub fn of(lines: &[Line]) -> Result<Self> {
        let too_wide = lines
            .iter()
            .find(|line| line.text.chars().count() > MAX_ROW_CHARACTERS);
        if let Some(line) = lines.get(MAP_SIDE as usize).or(too_wide) {
            refuse!(
                "{}: the grid is past the limit of {MAP_SIDE} cells on a side",
                line.number
            );
        }
        // The right width for a tab is the one that closes the walls.
        let mut best = Self::with_tabs(lines, TAB_WIDTHS[0]);
        if lines.iter().any(|line| line.text.contains('\t')) {
            for other in TAB_WIDTHS[1..]
                .iter()
                .map(|&width| Self::with_tabs(lines, width))
            {
                if other.leaks().count() < best.leaks().count() {
                    best = other;
                }
            }
        }
        Ok(best)
    }

    fn with_tabs(lines: &[Line], tab_width: fn(usize) -> usize) -> Self {
        let row = |line: &Line| {
            let mut row = Vec::new();
            for (column, mark) in (1..).zip(line.text.chars()) {
                let cells = if mark == '\t' {
                    tab_width(row.len())
                } else {
                    1
                };
                let symbol = if mark.is_whitespace() { OUTSIDE } else { mark };
                row.extend(std::iter::repeat_n((symbol, [line.number, column]), cells));
            }
            row
        };
        let mut plan = Self {
            rows: lines.iter().map(row).collect(),
        };
        plan.close_up();
        plan
    }

    /// Takes out the margin, and the blank that early versions of the exercise put after each cell.
    fn close_up(&mut self) {
        let columns = || {
            self.cells()
                .filter(|&(_, it)| it != OUTSIDE)
                .map(|([x, _], _)| x as usize)
        };
        let margin = columns().min().unwrap_or(0);
        let is_spaced = columns().all(|x| (x - margin).is_multiple_of(2));
        for row in &mut self.rows {
            *row = row
                .iter()
                .copied()
                .skip(margin)
                .step_by(1 + usize::from(is_spaced))
                .collect();
        }
    }

    pub fn size(&self) -> [u64; 2] {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        [width as u64, self.rows.len() as u64]
    }

    /// What is past the end of a row is outside, as a blank is.
    pub fn at(&self, [x, y]: Place) -> char {
        let row = self.rows.get(y as usize);
        row.and_then(|row| row.get(x as usize))
            .map_or(OUTSIDE, |cell| cell.0)
    }

    /// The cells that are written, by rows.
    pub fn cells(&self) -> impl Iterator<Item = (Place, char)> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, cell)| ([x, y], cell.0)))
    }

    pub fn beside(&self, place: Place, side: Side) -> char {
        self.at(moved(place, side, 1))
    }

    pub fn touches(&self, place: Place, symbol: char) -> bool {
        Side::ALL
            .iter()
            .any(|&side| self.beside(place, side) == symbol)
    }

    /// Whether a cell has walls on two opposite sides, and none on the other two.
    pub fn is_doorway(&self, place: Place) -> bool {
        let walls = Side::ALL.map(|side| self.beside(place, side) == WALL);
        matches!(
            walls,
            [true, false, true, false] | [false, true, false, true]
        )
    }

    fn leaks(&self) -> impl Iterator<Item = (Place, char)> {
        self.cells()
            .filter(|&(place, symbol)| symbol == FLOOR && self.touches(place, OUTSIDE))
    }
}
