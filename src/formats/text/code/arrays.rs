//! Everything in a program that could be a grid: lists in a row, strings in a row, and flat lists.

use std::ops::Range;

use super::constants::Constants;
use super::tokens::{Kind, Token};
use crate::formats::text::Legend;
use crate::formats::text::grid::{Grid, Row};
use crate::formats::text::lines::Line;
use crate::formats::text::shape::{self, LEAST_SIDE};

/// The most tokens between two rows, as in `); map.push_back(`.
const MOST_BETWEEN_ROWS: usize = 8;
/// What ends a list of pointers in C and its like.
const TERMINATORS: [&str; 4] = ["NULL", "nullptr", "nil", "0"];

pub struct Array<'a> {
    pub grid: Grid<'a>,
    /// The index of its first token.
    pub start: usize,
    /// Whether it is rows and nothing else, as calls that happen to follow each other are not.
    pub is_plain: bool,
    /// The line of a row that belongs to it, but holds more than values.
    pub unread_line: Option<u32>,
}

pub struct Program<'p, 'a> {
    pub tokens: &'p [Token<'a>],
    pub constants: Constants<'a>,
    pub legend: &'p Legend,
}

impl<'a> Program<'_, 'a> {
    pub fn arrays(&self) -> Vec<Array<'a>> {
        let lists = self.lists();
        let is_string = |&at: &usize| self.tokens[at].kind == Kind::Text;
        let strings = Vec::from_iter(
            (0..self.tokens.len())
                .filter(is_string)
                .map(|at| at..at + 1),
        );

        let nested = runs(&lists).into_iter().map(|run| self.nested(run));
        let flat = lists
            .iter()
            .filter_map(|list| self.flat(list, lists.len() == 1));
        let rows_of_text = runs(&strings)
            .into_iter()
            .filter_map(|run| self.rows_of_text(run));
        let long_texts = strings
            .chunks(1)
            .filter_map(|string| self.rows_of_text(string));
        let arrays = nested.chain(flat).chain(rows_of_text).chain(long_texts);
        arrays
            .filter(|array| shape::resembles_map(&array.grid.rows))
            .collect()
    }

    /// The tokens of each list that holds only values, with its brackets.
    fn lists(&self) -> Vec<Range<usize>> {
        let (mut lists, mut open) = (Vec::new(), None);
        for (at, token) in self.tokens.iter().enumerate() {
            match token.kind {
                Kind::Open => open = Some(at),
                Kind::Word | Kind::Text => {}
                Kind::Close => {
                    let start = open.take().filter(|start| at - start > LEAST_SIDE);
                    lists.extend(start.map(|start| start..at + 1));
                }
                Kind::Define | Kind::Other => open = None,
            }
        }
        lists
    }

    fn items(&self, list: &Range<usize>) -> &[Token<'a>] {
        &self.tokens[list.start + 1..list.end - 1]
    }

    fn row(&self, items: &[Token<'a>]) -> Row<'a> {
        let symbol = |item: &Token<'a>| (item.column, self.constants.symbol(item));
        Row {
            line: items[0].line,
            symbols: items.iter().map(symbol).collect(),
        }
    }

    /// `{{1, 1, 1}, {1, 0, 1}, {1, 1, 1}}`
    fn nested(&self, run: &[Range<usize>]) -> Array<'a> {
        let between = run[1].start - run[0].end;
        let kind = |at: usize| self.tokens.get(at).map(|token| token.kind);
        let follows_comma = |at: usize| self.tokens.get(at).is_some_and(|it| it.follows_comma);
        // The rows' own lead-in, such as `vec!`, begins each row.
        let (start, end) = (run[0].start.saturating_sub(between), run[run.len() - 1].end);
        let unread_above = (follows_comma(start)
            && kind(start.wrapping_sub(1)) == Some(Kind::Close))
        .then(|| start - 1);
        let unread_below =
            (follows_comma(end) && kind(end + between) == Some(Kind::Open)).then_some(end);
        Array {
            grid: Grid::of(run.iter().map(|list| self.row(self.items(list))).collect()),
            start: run[0].start,
            is_plain: between == 0 || follows_comma(run[0].end),
            unread_line: unread_above
                .or(unread_below)
                .map(|at| self.tokens[at].line)
                .or_else(|| self.computed_row(run)),
        }
    }

    /// The line of a row such as `[1] * 5` or `"#" + inside`, just before or after rows that only commas part.
    fn computed_row(&self, run: &[Range<usize>]) -> Option<u32> {
        let [first, second, .., last] = run else {
            return None;
        };
        if first.end != second.start || !self.tokens[second.start].follows_comma {
            return None;
        }
        let is_operator =
            |token: &Token| token.kind == Kind::Other && matches!(token.text, "+" | "*");
        let before = self.tokens[..first.start].last();
        let above =
            before.filter(|token| self.tokens[first.start].follows_comma || is_operator(token));
        let below = self.tokens.get(last.end).filter(|token| {
            let is_item = token.kind != Kind::Close && !TERMINATORS.contains(&token.text);
            (token.follows_comma && is_item) || is_operator(token)
        });
        above.or(below).map(|token| token.line)
    }

    /// `{1, 1, 1, 1, 0, 1, 1, 1, 1}`, whose width is that of its lines, a constant's or a square's.
    fn flat(&self, list: &Range<usize>, is_only_list: bool) -> Option<Array<'a>> {
        let items = self.items(list);
        let lines = Vec::from_iter(items.chunk_by(|a, b| a.line == b.line));
        let line_width =
            Some(lines[0].len()).filter(|&first| lines.iter().all(|line| line.len() == first));
        let square = Some(items.len().isqrt()).filter(|side| side * side == items.len());
        let fits = |&width: &usize| {
            width >= LEAST_SIDE
                && items.len().is_multiple_of(width)
                && items.len() / width >= LEAST_SIDE
        };
        let declared = self.constants.widths.iter().copied();
        let widths = Vec::from_iter(
            line_width
                .into_iter()
                .chain(declared)
                .chain(square)
                .filter(fits),
        );
        let rows = |&width: &usize| Vec::from_iter(items.chunks(width).map(|it| self.row(it)));
        let enclosed = widths
            .iter()
            .map(rows)
            .filter(|rows| shape::is_enclosed(rows))
            .min_by_key(|rows| shape::gaps_in_border(rows));
        let evident = widths
            .first()
            .filter(|&&width| is_only_list || Some(width) == line_width);
        // With a cell too many or too few no width fits, but the lines are still the rows.
        let by_lines = || {
            let rows = Vec::from_iter(lines.iter().map(|line| self.row(line)));
            Some(rows).filter(|rows| shape::is_enclosed(rows))
        };
        Some(Array {
            grid: Grid::of(enclosed.or_else(by_lines).or_else(|| evident.map(rows))?),
            start: list.start,
            is_plain: true,
            unread_line: None,
        })
    }

    /// Strings that are each a row, or one string of many lines.
    fn rows_of_text(&self, run: &[Range<usize>]) -> Option<Array<'a>> {
        let strings = Vec::from_iter(run.iter().map(|string| &self.tokens[string.start]));
        // Strings side by side with no brackets round them are the fields of a CSV file.
        let is_in_brackets = self.tokens[run[0].start.saturating_sub(1)].kind == Kind::Open;
        if !is_in_brackets && strings.windows(2).any(|pair| pair[0].line == pair[1].line) {
            return None;
        }
        let lines = Vec::from_iter(strings.into_iter().flat_map(lines_of));
        let is_row = |line: &Line| line.text.len() >= LEAST_SIDE && !shape::has_word(line.text);
        let lines = &lines[lines.iter().position(is_row)?..=lines.iter().rposition(is_row)?];
        let rows = lines.iter().filter(|line| is_row(line)).count();
        if rows < LEAST_SIDE || rows * 3 < lines.len() * 2 {
            return None;
        }
        let grid = Grid::split(lines, self.legend).ok()?;
        Some(Array {
            is_plain: shape::is_rectangular(&grid.rows),
            grid,
            start: run[0].start,
            unread_line: self.computed_row(run),
        })
    }
}

/// The stretches of three or more spans that have as many tokens between each two.
fn runs(spans: &[Range<usize>]) -> Vec<&[Range<usize>]> {
    let gaps = Vec::from_iter(spans.windows(2).map(|pair| pair[1].start - pair[0].end));
    let (mut runs, mut first) = (Vec::new(), 0);
    for alike in gaps.chunk_by(|a, b| a == b) {
        if alike.len() + 1 >= LEAST_SIDE && alike[0] <= MOST_BETWEEN_ROWS {
            runs.push(&spans[first..=first + alike.len()]);
        }
        first += alike.len();
    }
    runs
}

/// The lines of a string that are not blank, whether they end with `\n` or with a real line end.
fn lines_of<'a>(string: &Token<'a>) -> impl Iterator<Item = Line<'a>> {
    let lines = (0..)
        .zip(string.text.lines())
        .flat_map(move |(below, text)| {
            let line = move |text: &'a str| Line {
                number: string.line + below,
                skipped: if below == 0 { string.column - 1 } else { 0 },
                text: text.trim_end_matches('\\').trim_end(),
            };
            text.split("\\n").map(line)
        });
    lines.filter(|line| !line.text.is_empty())
}
