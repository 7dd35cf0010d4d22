//! Splits the rows of a grid into symbols, however they are separated.

use super::lines::{Line, unquoted};
use super::shape::LEAST_SIDE;
use super::{Legend, drawing, numbers, table};
use crate::error::{Result, refuse};
use crate::limits::MAP_SIDE;

/// What spreadsheets put between cells. One that the legend defines is a symbol instead.
pub const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];
/// Among blanks, more digits than this in a row are several cells.
const MOST_DIGITS: usize = 3;

/// A column, from 1, and what is written there. A blank is empty.
pub type Symbol<'a> = (u32, &'a str);

pub struct Row<'a> {
    pub line: u32,
    pub symbols: Vec<Symbol<'a>>,
}

pub struct Grid<'a> {
    pub rows: Vec<Row<'a>>,
    pub style: Style,
}

/// How a grid's cells were written.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Symbols,
    /// With lines for walls.
    Drawing,
    /// Each as several numbers, such as `24,0,3`, of which the first is its symbol.
    Tuples,
}

impl<'a> Grid<'a> {
    pub fn of(rows: Vec<Row<'a>>) -> Self {
        Self {
            rows,
            style: Style::Symbols,
        }
    }

    /// An error begins with its line.
    pub fn split(lines: &[Line<'a>], legend: &Legend) -> Result<Self> {
        let table = table::within_rules(lines).filter(|_| !legend.contains_key("|"));
        let lines = table.as_deref().unwrap_or(lines);
        let (rows, style) = if let Some(rows) = drawing::rows(lines, legend) {
            (rows?, Style::Drawing)
        } else if let Some(rows) = rows_of_tuples(lines).filter(|_| !legend.contains_key(",")) {
            (rows, Style::Tuples)
        } else {
            (written_rows(lines, legend)?, Style::Symbols)
        };
        let mut grid = Self { rows, style };
        for Row { symbols, .. } in &mut grid.rows {
            let last = symbols.iter().rposition(|symbol| !symbol.1.is_empty());
            symbols.truncate(last.map_or(0, |last| last + 1));
        }
        grid.check_size().map(|()| grid)
    }

    /// An error begins with its line.
    pub fn check_size(&self) -> Result<()> {
        check_height(self.rows.iter().map(|row| row.line))?;
        match self
            .rows
            .iter()
            .find(|row| row.symbols.len() > MAP_SIDE as usize)
        {
            Some(Row { line, symbols }) => refuse!(
                "{line}: a row of {} cells is past the limit of {MAP_SIDE}",
                symbols.len()
            ),
            None => Ok(()),
        }
    }
}

fn check_height(mut line_numbers: impl Iterator<Item = u32>) -> Result<()> {
    match line_numbers.nth(MAP_SIDE as usize) {
        Some(line) => refuse!("{line}: the grid is past the limit of {MAP_SIDE} rows"),
        None => Ok(()),
    }
}

fn rows_of_tuples<'a>(lines: &[Line<'a>]) -> Option<Vec<Row<'a>>> {
    let symbol = |(column, tuple): Symbol<'a>| {
        let (first, _) = tuple.split_once(',')?;
        let are_numbers = tuple.split(',').all(|it| numbers::whole(it).is_some());
        are_numbers.then_some((column, first))
    };
    let row = |line: &Line<'a>| {
        let tuples = with_columns(line.text.split([' ', '\t', ';'])).filter(|it| !it.1.is_empty());
        let symbols: Vec<Symbol> = tuples.map(symbol).collect::<Option<_>>()?;
        (symbols.len() >= LEAST_SIDE).then_some(Row {
            line: line.number,
            symbols,
        })
    };
    let rows: Vec<Row> = lines.iter().map(row).collect::<Option<_>>()?;
    Some(rows).filter(|rows| !rows.is_empty())
}

fn written_rows<'a>(lines: &[Line<'a>], legend: &Legend) -> Result<Vec<Row<'a>>> {
    // That is how a spreadsheet may write an empty row.
    let is_row = |line: &Line| line.text != "\"\"" || legend.contains_key("\"");
    let mut lines = Vec::from_iter(lines.iter().copied().filter(is_row));
    let is_used = |mark: &&str| {
        !legend.contains_key(*mark) && lines.iter().all(|line| line.text.trim().contains(mark))
    };
    let delimiter = DELIMITERS.into_iter().find(is_used);
    if let Some(mark) = delimiter {
        lines.retain(|line| fields(line.text, mark).any(|field| !field.1.is_empty()));
    }
    check_height(lines.iter().map(|line| line.number))?;
    let rows: Vec<Vec<Symbol>> = match delimiter {
        Some(mark) => lines
            .iter()
            .map(|line| fields(line.text, mark).collect())
            .collect(),
        None => undelimited(&lines, legend),
    };
    let row = |(line, mut symbols): (&Line, Vec<Symbol<'a>>)| {
        symbols
            .iter_mut()
            .for_each(|(column, _)| *column += line.skipped);
        Row {
            line: line.number,
            symbols,
        }
    };
    Ok(lines.iter().zip(rows).map(row).collect())
}

/// Cells stand one to a character, unless blanks keep every symbol apart.
fn undelimited<'a>(lines: &[Line<'a>], legend: &Legend) -> Vec<Vec<Symbol<'a>>> {
    let words: Vec<Vec<Symbol>> = lines.iter().map(|line| words(line.text)).collect();
    let is_apart = |row: &Vec<Symbol>| {
        row.iter()
            .all(|(_, word)| word.chars().count() == 1 || legend.contains_key(*word))
    };
    let is_even = words
        .iter()
        .all(|row| row.len() == words[0].len() && row.len() > 1);
    if is_even && words.first().is_some_and(is_apart) && words.last().is_some_and(is_apart) {
        return words;
    }
    if are_numbers(&words) {
        return words;
    }
    let indent = margin(lines);
    let is_spaced = words.iter().all(is_apart) && words.iter().any(|row| row.len() > 1);
    let on_every_other_column =
        |&(column, word): &Symbol| word.chars().count() == 1 && (column - indent) % 2 == 1;
    if is_spaced && !words.iter().flatten().all(on_every_other_column) {
        return words;
    }
    // A first row that follows a string's opening quote has no margin of its own.
    let indent_after_first = lines
        .get(1..)
        .filter(|rest| !rest.is_empty())
        .map_or(indent, margin);
    let hangs = indent == 0
        && lines.first().is_some_and(|line| line.number == 1)
        && indent_after_first >= 4;
    let row = |(index, line): (usize, &Line<'a>)| {
        let indent = if hangs && index > 0 {
            indent_after_first
        } else {
            indent
        };
        characters(line.text)
            .skip(indent as usize)
            .step_by(1 + usize::from(is_spaced))
            .collect()
    };
    lines.iter().enumerate().map(row).collect()
}

/// Whether words such as `12` are each one number, and not a cell for each digit.
fn are_numbers(rows: &[Vec<Symbol>]) -> bool {
    let width = rows.first().map_or(0, Vec::len);
    let words = || rows.iter().flatten().map(|&(_, word)| word);
    let is_long = |word: &&str| word.chars().nth(1).is_some();
    let is_number = |word: &str| {
        let whole_part = word.split(['.', 'x']).next().unwrap_or(word);
        numbers::whole(word).is_some() && whole_part.trim_start_matches('-').len() <= MOST_DIGITS
    };
    let could_be_cells =
        |word: &str| word.len() >= MOST_DIGITS && word.chars().all(|it| "01".contains(it));
    // If every word were a wall, the blanks between them must be the floor.
    let may_be_floor = |word: &str| !is_long(&word) || word.contains(['0', '-']);
    width >= LEAST_SIDE
        && words().any(may_be_floor)
        && rows.iter().filter(|row| row.len() == width).count() * 3 > rows.len() * 2
        && words().filter(is_long).all(is_number)
        && !words().filter(is_long).all(could_be_cells)
}

/// The characters of a line, but for blanks, quotes and delimiters.
pub fn marks(text: &str) -> Vec<&str> {
    let is_mark = |mark: &&str| !matches!(*mark, "" | "\"") && !DELIMITERS.contains(mark);
    characters(text)
        .map(|(_, mark)| mark)
        .filter(is_mark)
        .collect()
}

/// The blanks that every line begins with.
pub fn margin(lines: &[Line]) -> u32 {
    lines
        .iter()
        .map(|line| {
            line.text
                .chars()
                .take_while(|mark| mark.is_whitespace())
                .count() as u32
        })
        .min()
        .unwrap_or(0)
}

pub fn characters(text: &str) -> impl Iterator<Item = Symbol<'_>> {
    (1..).zip(text.split_inclusive(|_| true).map(str::trim))
}

fn words(text: &str) -> Vec<Symbol<'_>> {
    with_columns(text.split(char::is_whitespace))
        .filter(|word| !word.1.is_empty())
        .collect()
}

fn fields<'a>(text: &'a str, delimiter: &str) -> impl Iterator<Item = Symbol<'a>> {
    with_columns(text.split(delimiter))
        .map(|(column, field)| (column, unquoted(field.trim()).trim()))
}

/// Pieces that had one character between each two.
fn with_columns<'a>(pieces: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Symbol<'a>> {
    pieces.scan(1, |next, piece| {
        Some((
            std::mem::replace(next, *next + piece.chars().count() as u32 + 1),
            piece,
        ))
    })
}
