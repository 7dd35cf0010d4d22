//! Numbers that are small enough to write in a cell.

use super::{Canvas, Colour};

/// Of a glyph, in dots.
const COLUMNS: usize = 3;
const ROWS: usize = 5;
/// An octal digit for each row from the top, whose highest bit is the leftmost dot.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
];
const MINUS: u16 = 0o00700;
const POINT: u16 = 0o00004;

/// Writes a number to two places at most, across the middle of a cell, if it fits there.
pub fn write(canvas: &mut Canvas, middle: [f64; 2], number: f64, colour: Colour) {
    let text = ((number * 100.0).round() / 100.0).to_string();
    let columns = Vec::from_iter(text.chars().flat_map(columns_of));
    let width = (columns.len() - 1) as f64;
    let dot_pixels = (canvas.zoom / width).floor().min(2.0);
    if dot_pixels < 1.0 {
        return;
    }
    let dots_per_tile = canvas.zoom / dot_pixels;
    // The quarter keeps the middles of pixels off the borders between dots.
    let dot = |offset: f64, extent: f64| (offset * dots_per_tile + extent / 2.0 + 0.25).floor();
    canvas.paint(middle, 0.5, colour, |x, y| {
        let [column, row] = [dot(x, width), dot(y, ROWS as f64)];
        let dots = columns.get(column as usize);
        column >= 0.0 && row >= 0.0 && dots.and_then(|it| it.get(row as usize)) == Some(&true)
    });
}

/// The dots of a glyph, and the blank after it.
fn columns_of(mark: char) -> impl Iterator<Item = [bool; ROWS]> {
    let (glyph, width) = match mark.to_digit(10) {
        Some(digit) => (DIGITS[digit as usize], COLUMNS),
        None if mark == '.' => (POINT, 1),
        None => (MINUS, COLUMNS),
    };
    let is_set = move |column, row| glyph >> (COLUMNS * (ROWS - row) - 1 - column) & 1 != 0;
    let columns = (0..width).map(move |column| std::array::from_fn(|row| is_set(column, row)));
    columns.chain([[false; ROWS]])
}
