//! Finds the map in a program's source, or in JSON. It knows no one language: it looks at every
//! array, and takes the one that is most like a map.

mod arrays;
mod constants;
mod tokens;

use std::cmp::Reverse;

use arrays::{Array, Program};
use constants::Constants;
use tokens::{MAX_TOKENS, Token};

use super::grid::Grid;
use super::{Legend, Line, numbered, shape};
use crate::error::{Result, refuse};

/// Parts of the names that programs give to their maps.
const MAP_NAMES: [&str; 9] = [
    "map", "level", "maze", "world", "grid", "board", "wall", "layout", "dungeon",
];
/// How many tokens before an array are searched for its name.
const NAME_REACH: usize = 14;
/// Smaller arrays are more often matrices or lists of colours.
const ROOMY_CELLS: usize = 25;

pub struct Found<'a> {
    pub grid: Grid<'a>,
    /// The line of the next array whose shape is just as like a map's.
    pub rival_line: Option<u32>,
    /// Whether it has neither a map's walls nor a map's name.
    pub is_doubtful: bool,
}

/// How like a map an array is. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_roomy: bool,
    is_enclosed: bool,
    has_map_name: bool,
}

/// The grid, if the text is code that holds one. An error begins with its line.
pub fn find<'a>(source: &'a str, legend: &Legend) -> Result<Option<Found<'a>>> {
    if !source.contains(['[', '{', '(', '"', '\'', '`']) {
        return Ok(None);
    }
    let tokens = tokens::tokens(source);
    if let Some(last) = tokens.get(MAX_TOKENS - 1) {
        refuse!(
            "{}: the code is past the limit of {MAX_TOKENS} words and signs",
            last.line
        );
    }
    let program = Program {
        tokens: &tokens,
        constants: Constants::of(&tokens),
        legend,
    };
    let rated = program
        .arrays()
        .into_iter()
        .map(|it| (merit(&it, &tokens), it));
    let mut rated = Vec::from_iter(rated.filter(|(merit, it)| it.is_plain || merit.is_enclosed));
    rated.sort_by_key(|(merit, array)| (Reverse(*merit), array.start));
    let mut rated = rated.into_iter();
    let Some((best_merit, best)) = rated.next() else {
        return refuse_abridged(source).map(|()| None);
    };
    if let Some(line) = best.unread_line {
        refuse!(
            "{line}: this row of the array is not a list of three or more plain values; write out each of its cells"
        );
    }
    let last_line = best.grid.rows.last().map(|row| row.line);
    let rivals = rated.take_while(|(merit, _)| {
        (merit.is_roomy, merit.is_enclosed) == (best_merit.is_roomy, best_merit.is_enclosed)
    });
    let mut rival_lines = rivals.map(|(_, rival)| rival.grid.rows[0].line);
    Ok(Some(Found {
        rival_line: rival_lines.find(|&line| Some(line) > last_line),
        is_doubtful: !best_merit.is_enclosed && !best_merit.has_map_name,
        grid: best.grid,
    }))
}

fn merit(array: &Array, tokens: &[Token]) -> Merit {
    let rows = &array.grid.rows;
    let is_map_name = |token: &Token| {
        let word = token.text.to_lowercase();
        MAP_NAMES.iter().any(|name| word.contains(name))
    };
    let before = &tokens[array.start.saturating_sub(NAME_REACH)..array.start];
    Merit {
        is_roomy: rows.len().saturating_mul(shape::width(rows)) >= ROOMY_CELLS,
        is_enclosed: shape::is_enclosed(rows),
        has_map_name: before.iter().any(is_map_name),
    }
}

/// numpy prints only the corners of an array of more than a thousand numbers.
fn refuse_abridged(source: &str) -> Result<()> {
    let is_abridged = |line: &Line| line.text.contains("[[") && line.text.contains(" ...");
    match numbered(source).find(is_abridged) {
        Some(line) => refuse!(
            "{}: \"...\" stands for cells that were left out; write the whole array with numpy.savetxt",
            line.number
        ),
        None => Ok(()),
    }
}
