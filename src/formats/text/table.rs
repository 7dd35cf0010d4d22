//! Takes off what frames the cells of a table: its rules, and the numbers of its rows and columns.

use super::grid::Row;
use super::lines::Line;
use super::numbers;
use super::shape::LEAST_SIDE;

/// A shorter row that counts from 0 is more likely walls than the numbers of columns.
const LEAST_NUMBERED_COLUMNS: usize = 5;

/// What is within the outer bars of each row, if the lines are a ruled table such as Markdown's.
pub fn within_rules<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let is_rule =
        |line: &Line| line.text.contains('-') && line.text.chars().all(|it| "+-|: ".contains(it));
    let inside = |line: &Line<'a>| {
        let (before, text) = line.text.strip_suffix('|')?.split_once('|')?;
        let is_full = text.split('|').all(|field| !field.trim().is_empty());
        (is_full && before.trim().is_empty()).then_some(Line {
            text,
            skipped: line.skipped + before.len() as u32 + 1,
            ..*line
        })
    };
    if !lines.iter().any(is_rule) {
        return None;
    }
    let rows: Vec<Line> = lines
        .iter()
        .filter(|it| !is_rule(it))
        .map(inside)
        .collect::<Option<_>>()?;
    let fields = |line: &Line| line.text.split('|').count();
    let width = fields(rows.first()?);
    (width >= LEAST_SIDE && rows.iter().all(|row| fields(row) == width)).then_some(rows)
}

/// Removes the numbers that pandas writes above the columns and before the rows. Returns their line.
pub fn remove_numbering(rows: &mut Vec<Row>) -> Option<u32> {
    let (top, below) = rows
        .split_first()
        .filter(|(_, below)| below.len() >= LEAST_SIDE)?;
    let headings = Vec::from_iter(top.symbols.iter().map(|&(_, symbol)| symbol));
    let first_column = below
        .iter()
        .map(|row| row.symbols.first().map_or("", |it| it.1));
    let first_column = Vec::from_iter(first_column);
    let has_both = |first| match &headings[..] {
        ["", headings @ ..] => counts_from(first, headings) && counts_from(first, &first_column),
        _ => false,
    };
    let numbers_rows = has_both(0) || has_both(1);
    let is_separated = top.symbols.windows(2).all(|pair| pair[1].0 > pair[0].0 + 1);
    let numbers_columns =
        is_separated && headings.len() >= LEAST_NUMBERED_COLUMNS && counts_from(0, &headings);
    if !numbers_rows && !numbers_columns {
        return None;
    }
    let top = rows.remove(0);
    for row in rows.iter_mut().filter(|_| numbers_rows) {
        row.symbols.remove(0);
    }
    Some(top.line)
}

fn counts_from(first: i64, symbols: &[&str]) -> bool {
    symbols.len() >= LEAST_SIDE
        && (first..)
            .zip(symbols)
            .all(|(number, it)| numbers::whole(it) == Some(number))
}
