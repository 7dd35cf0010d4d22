//! Splits the rows of a grid into symbols, however they are separated.

use std::collections::HashSet;

use super::Legend;
use super::lines::{Line, unquoted};
use crate::error::{Result, refuse};
use crate::limits::MAP_SIDE;

/// What spreadsheets put between cells. One that the legend defines is a symbol instead.
const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

/// A column, from 1, and what is written there. A blank is empty.
pub type Symbol<'a> = (u32, &'a str);

/// Whether a line before a bare grid is prose, and not a row with a slip in it.
pub fn is_title(text: &str, legend: &Legend) -> bool {
    let is_mark = |mark: &&str| !matches!(*mark, "" | "\"") && !DELIMITERS.contains(mark);
    let marks = || characters(text).map(|(_, mark)| mark).filter(is_mark);
    let is_letter = |mark: &&str| mark.starts_with(char::is_alphabetic);
    let (letters, unknown) = (
        marks().filter(is_letter).count(),
        marks().filter(|&mark| !legend.contains_key(mark)),
    );
    let has_word = text
        .split(|mark: char| !mark.is_alphabetic())
        .any(|word| word.len() > 2 && word.contains(['a', 'e', 'i', 'o', 'u']));
    // One letter over and over, perhaps with a door in it, is a wall that the legend lacks.
    let is_wall = marks().count() > 2
        && marks().collect::<HashSet<_>>().len() <= 2
        && marks().next() == marks().last();
    marks().next().is_none()
        || (letters > 0 && !is_wall && unknown.count() * 2 >= marks().count())
        || (has_word && text.contains(' '))
}

/// Each row's line number and symbols.
pub fn split<'a>(
    lines: &[Line<'a>],
    legend: &Legend,
    file: &str,
) -> Result<Vec<(u32, Vec<Symbol<'a>>)>> {
    // That is how a spreadsheet may write an empty row.
    let lines = Vec::from_iter(
        lines
            .iter()
            .filter(|line| line.text != "\"\"" || legend.contains_key("\""))
            .copied(),
    );
    let is_used = |mark: &&str| {
        !legend.contains_key(*mark) && lines.iter().all(|line| line.text.trim().contains(mark))
    };
    let delimiter = DELIMITERS.into_iter().find(is_used);
    let is_blank = |line: &&Line| {
        delimiter.is_some_and(|mark| fields(line.text, mark).all(|field| field.1.is_empty()))
    };
    let lines: Vec<Line> = lines
        .iter()
        .filter(|line| !is_blank(line))
        .copied()
        .collect();
    if let Some(line) = lines.get(MAP_SIDE as usize) {
        refuse!(
            "{file}:{}: the grid is past the limit of {MAP_SIDE} rows",
            line.number
        );
    }
    let mut rows: Vec<Vec<Symbol>> = match delimiter {
        Some(mark) => lines
            .iter()
            .map(|line| fields(line.text, mark).collect())
            .collect(),
        None => undelimited(&lines, legend),
    };
    for (row, line) in rows.iter_mut().zip(&lines) {
        row.truncate(
            row.iter()
                .rposition(|symbol| !symbol.1.is_empty())
                .map_or(0, |last| last + 1),
        );
        if row.len() > MAP_SIDE as usize {
            refuse!(
                "{file}:{}: a row of {} cells is past the limit of {MAP_SIDE}",
                line.number,
                row.len()
            );
        }
    }
    Ok(lines.iter().map(|line| line.number).zip(rows).collect())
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

/// The blanks that every line begins with.
fn margin(lines: &[Line]) -> u32 {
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

fn characters(text: &str) -> impl Iterator<Item = Symbol<'_>> {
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
