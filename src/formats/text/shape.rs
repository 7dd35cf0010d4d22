//! Tells a grid from whatever else a file holds: prose, figures and other arrays.

use std::collections::HashMap;
use std::hash::Hash;

use super::grid::Row;
use super::numbers;

/// A smaller grid has no inside.
pub const LEAST_SIDE: usize = 3;
/// In a map, the two commonest symbols fill at least this many cells in a hundred.
const COMMON_PERCENT: usize = 40;

/// Whether a text has a word of prose in it, as opposed to a run of letters such as `WWeWW`.
pub fn has_word(text: &str) -> bool {
    let is_word = |word: &str| {
        let letters = Vec::from_iter(word.chars().flat_map(char::to_lowercase));
        let counts = tally(&letters);
        let has_run = |three: &[char]| three[0] == three[1] && three[1] == three[2];
        counts.len() >= 3
            && counts.len() * 2 > letters.len()
            && !letters.windows(3).any(has_run)
            && letters
                .iter()
                .any(|letter| "aeiouy".contains(*letter) || !letter.is_ascii())
    };
    text.split(|mark: char| !mark.is_alphabetic()).any(is_word)
}

/// Whether about half of some marks are the same one, as in a row of a grid.
pub fn is_repetitive(marks: &[&str]) -> bool {
    let most = tally(marks).into_values().max().unwrap_or(0);
    most >= 3 && most * 9 >= marks.len() * 4
}

/// Whether rows are large enough for a map, and mostly wall and floor as a map is.
pub fn resembles_map(rows: &[Row]) -> bool {
    let mut counts = Vec::from_iter(tally(cells(rows).map(|cell| cell.symbol)).into_values());
    counts.sort_unstable();
    let commonest: usize = counts.iter().rev().take(2).sum();
    rows.len() >= LEAST_SIDE
        && width(rows) >= LEAST_SIDE
        && commonest * 100 >= counts.iter().sum::<usize>() * COMMON_PERCENT
}

/// Whether walls run round a floor: some symbol is common inside and rare on the border.
pub fn is_enclosed(rows: &[Row]) -> bool {
    let symbols = |on_border| {
        let cells = cells(rows).filter(move |cell| cell.is_on_border == on_border);
        tally(cells.map(|cell| cell.symbol))
    };
    let (border, inside) = (symbols(true), symbols(false));
    let [border_cells, inside_cells] = [&border, &inside].map(|it| it.values().sum::<usize>());
    let is_rare_on_border = |count: usize| count * 4 < border_cells;
    is_rare_on_border(gaps_in_border(rows))
        && inside.iter().any(|(symbol, count)| {
            count * 5 >= inside_cells && is_rare_on_border(*border.get(symbol).unwrap_or(&0))
        })
}

/// How many cells of floor lie on the border.
pub fn gaps_in_border(rows: &[Row]) -> usize {
    cells(rows)
        .filter(|cell| cell.is_on_border && is_usual_floor(cell.symbol))
        .count()
}

pub fn is_rectangular(rows: &[Row]) -> bool {
    let width = width(rows);
    rows.iter().all(|row| row.symbols.len() == width)
}

pub fn width(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0)
}

/// The commonest length of a row.
pub fn usual_width(rows: &[Row]) -> usize {
    let counts = tally(rows.iter().map(|row| row.symbols.len()));
    let commonest = counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, width));
    commonest.map_or(0, |(width, _)| width)
}

/// Whether the inside has more blanks than zeros, and zeros stand in the outer wall.
pub fn has_blanks_for_floor(rows: &[Row]) -> bool {
    let count = |symbol: &str, on_border: bool| {
        cells(rows)
            .filter(|cell| cell.symbol == symbol && cell.is_on_border == on_border)
            .count()
    };
    count("0", true) > 0 && count("", false) > count("0", false)
}

pub fn is_usual_floor(symbol: &str) -> bool {
    matches!(symbol, "" | ".") || numbers::whole(symbol) == Some(0)
}

/// A symbol at its place in a grid.
pub struct Cell<'a> {
    pub symbol: &'a str,
    pub place: [usize; 2],
    /// Whether it is in the first or last row, or at an end of its own.
    pub is_on_border: bool,
}

/// Every cell but the blanks that indent a row.
pub fn cells<'a>(rows: &[Row<'a>]) -> impl Iterator<Item = Cell<'a>> {
    rows.iter().enumerate().flat_map(move |(y, row)| {
        let symbols = row.symbols.iter().map(|&(_, symbol)| symbol);
        let indent = symbols.clone().take_while(|it| it.is_empty()).count();
        let cell = move |(x, symbol)| Cell {
            symbol,
            place: [x, y],
            is_on_border: y == 0
                || y + 1 == rows.len()
                || x == indent
                || x + 1 == row.symbols.len(),
        };
        symbols.enumerate().skip(indent).map(cell)
    })
}

/// How often each item occurs.
pub fn tally<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
