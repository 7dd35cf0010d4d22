//! Finds the rows of a grid that has no heading, among the titles and prose around it.

use std::collections::HashSet;
use std::ops::Range;

use super::Legend;
use super::grid::{DELIMITERS, characters, marks};
use super::lines::{Line, MAX_LINE_BYTES, numbered};
use super::shape::{has_word, is_repetitive};

/// A row that is as long as this is known by its own look, whatever the next row's length.
const TELLING_MARKS: usize = 5;

/// The lines that come before any heading, divided.
#[derive(Default)]
pub struct Head<'a> {
    pub settings: Vec<Line<'a>>,
    pub title: Option<Line<'a>>,
    /// What is neither a setting, nor the title, nor a row.
    pub strays: Vec<Line<'a>>,
    pub rows: Vec<Line<'a>>,
    /// The first rows, if they are of letters that could pass for a title.
    pub lettered_rows: Vec<Line<'a>>,
    /// Whether there was prose below the first line that could be a row.
    pub is_among_prose: bool,
}

impl<'a> Head<'a> {
    /// The head of a map whose grid has a heading of its own.
    pub fn without_grid(lines: &[Line<'a>]) -> Self {
        let (settings, titles): (_, Vec<Line>) =
            lines.iter().partition(|line| line.setting().is_some());
        Self {
            settings,
            title: titles.first().copied(),
            strays: titles.into_iter().skip(1).collect(),
            ..Self::default()
        }
    }

    /// `own_symbols` are those that the map's legends will add to the `usual` one.
    pub fn with_grid(lines: &[Line<'a>], usual: &Legend, own_symbols: &HashSet<&str>) -> Self {
        let is_plain_row = |line: &Line| line.setting().is_none() && !is_title(line.text, usual);
        let first_plain = lines.iter().position(is_plain_row).unwrap_or(lines.len());
        let is_known = |symbol: &str| usual.contains_key(symbol) || own_symbols.contains(symbol);
        let is_row = |&index: &usize| is_lettered_row(lines[index], lines.get(index + 1), is_known);
        let first = first_plain - (0..first_plain).rev().take_while(is_row).count();
        let mut head = Self {
            lettered_rows: lines[first..first_plain].into(),
            ..Self::without_grid(&lines[..first])
        };

        // A legend may give any word a meaning, so a map with one has no prose among its rows.
        let rest = &lines[first..];
        let rows = if own_symbols.is_empty() {
            main_stretch(rest)
        } else {
            0..rest.len()
        };
        head.strays
            .extend(rest[..rows.start].iter().chain(&rest[rows.end..]));
        head.is_among_prose = rows.len() < rest.len();
        head.rows = rest[rows].into();
        head
    }

    /// Whether the title is so like the rows that its maker should hear how it was taken.
    pub fn title_could_be_row(&self) -> bool {
        let (Some(title), Some(first)) = (self.title, self.rows.first()) else {
            return false;
        };
        let is_as_long = self.rows.iter().all(|&row| length(row) == length(title));
        let has_as_many_cells = |delimiter: &&str| {
            let cells = |text: &str| {
                text.split(delimiter)
                    .filter(|it| !it.trim().is_empty())
                    .count()
            };
            cells(title.text) > 1 && cells(title.text) == cells(first.text)
        };
        (is_as_long && !title.text.contains(' ')) || DELIMITERS.iter().any(has_as_many_cells)
    }
}

/// Whether a text is only settings and titles, and then rows of known symbols. Such a text is not code,
/// whatever quotes and brackets its settings and comments hold.
pub fn is_plain_map(text: &str, legend: &Legend) -> bool {
    let is_above_grid = |line: &Line| {
        line.text.len() <= MAX_LINE_BYTES
            && (line.setting().is_some() || is_title(line.text, legend))
    };
    let is_known =
        |mark: &str| mark.is_empty() || DELIMITERS.contains(&mark) || legend.contains_key(mark);
    let mut rows = numbered(text).skip_while(is_above_grid).peekable();
    rows.peek().is_some() && rows.all(|row| characters(row.text).all(|(_, mark)| is_known(mark)))
}

/// Whether a line before a bare grid is prose, and not a row with a slip in it.
fn is_title(text: &str, legend: &Legend) -> bool {
    let marks = marks(text);
    let has_letter = marks
        .iter()
        .any(|mark| mark.starts_with(char::is_alphabetic));
    let unknown = marks.iter().filter(|&&mark| !legend.contains_key(mark));
    let has_vowel_word = text
        .split(|mark: char| !mark.is_alphabetic())
        .any(|word| word.len() > 2 && word.contains(['a', 'e', 'i', 'o', 'u']));
    // One letter over and over, perhaps with a door in it, is a wall that the legend lacks.
    let is_wall = marks.len() > 2
        && marks.iter().collect::<HashSet<_>>().len() <= 2
        && marks.first() == marks.last();
    marks.is_empty()
        || (has_letter && !is_wall && unknown.count() * 2 >= marks.len())
        || (has_vowel_word && text.contains(' '))
}

/// Whether a line that [`is_title`] is a row after all, by its likeness to the row below.
fn is_lettered_row(line: Line, below: Option<&Line>, is_known: impl Fn(&str) -> bool) -> bool {
    let own_marks = marks(line.text);
    if line.setting().is_some() || own_marks.is_empty() {
        return false;
    }
    let is_separator = |mark: char| mark == ' ' || DELIMITERS.iter().any(|it| it.starts_with(mark));
    let words = Vec::from_iter(line.text.split(is_separator).filter(|it| !it.is_empty()));
    if words.len() > 2 && words.iter().all(|word| is_known(word)) {
        return true;
    }
    let is_as_long = below.is_some_and(|&below| {
        length(below) == length(line) || marks(below.text).len() == own_marks.len()
    });
    // A title such as `--- E1M1 ---` is repetitive too.
    let has_blanks = |line: &Line| line.text.trim().contains(' ');
    let is_banner = !own_marks[0].starts_with(char::is_alphanumeric)
        && !is_known(own_marks[0])
        && (!is_as_long || (has_blanks(&line) && !below.is_some_and(has_blanks)));
    let looks_like_row = !is_banner && !has_word(line.text) && is_repetitive(&own_marks);
    ((is_as_long || below.is_none()) && own_marks.iter().all(|mark| is_known(mark)))
        || (looks_like_row && (is_as_long || own_marks.len() >= TELLING_MARKS))
}

/// The first stretch of lines with no prose in it, unless a later one is much larger. What follows a
/// map is often its floor and its ceiling, which are about its size.
fn main_stretch(lines: &[Line]) -> Range<usize> {
    let mut stretches = Vec::new();
    let mut start = 0;
    for (index, &line) in lines.iter().enumerate() {
        let above = (index > start).then(|| lines[index - 1]);
        if line.is_fence() || (index > 0 && is_prose(line, above)) {
            stretches.push(start..index);
            start = index + 1;
        }
    }
    stretches.push(start..lines.len());
    let size = |stretch: &Range<usize>| lines[stretch.clone()].iter().map(|it| it.text.len()).sum();
    let largest: usize = stretches.iter().map(size).max().unwrap_or(0);
    let mut stretches = stretches.into_iter();
    stretches
        .find(|stretch| size(stretch) * 2 >= largest)
        .unwrap_or_default()
}

/// A row that happens to spell a word still lines up with the row above.
fn is_prose(line: Line, row_above: Option<Line>) -> bool {
    let lines_up = row_above.is_some_and(|above| {
        length(above) == length(line) && above.text.chars().next() == line.text.chars().next()
    });
    let is_label = line.text.starts_with(char::is_alphabetic) && line.text.contains(": ");
    !lines_up && (has_word(line.text) || is_label || line.setting().is_some())
}

fn length(line: Line) -> usize {
    line.text.chars().count()
}
