//! The figures that other raycasters write around a grid: its size, the player's place and so on.

use super::Legend;
use super::grid::{self, Grid, Row};
use super::lines::Line;
use super::shape::{self, LEAST_SIDE};

/// A line with more numbers than this, or with a longer one, is a row.
const MOST_FIGURES: usize = 6;
const MOST_DIGITS: usize = 4;

/// The lines without the one or two that begin them by giving the grid's size, if they do.
pub fn without_size<'l, 'a>(lines: &'l [Line<'a>], legend: &Legend) -> &'l [Line<'a>] {
    let grid_below = |count: usize| {
        let (above, below) = lines.split_at_checked(count)?;
        let size = above.iter().map(|line| figures(line.text));
        let size = size.collect::<Option<Vec<_>>>()?.concat();
        let is_plausible = size.len() <= 2 && size.iter().all(|&side| side >= 2.0);
        if !is_plausible || indent(above[0]) > indent(*below.first()?) {
            return None;
        }
        let rows = split(without_asides(below, legend), legend)?;
        let [width, height] = [shape::width(&rows), rows.len()].map(|side| side as f64);
        let fits = match size[..] {
            [side] => side == width && side == height,
            _ => size == [width, height] || size == [height, width],
        };
        (fits && width > size.len() as f64).then_some(below)
    };
    grid_below(2).or_else(|| grid_below(1)).unwrap_or(lines)
}

/// The lines without those at either end that are too short to be rows of a rectangular grid.
pub fn without_asides<'l, 'a>(lines: &'l [Line<'a>], legend: &Legend) -> &'l [Line<'a>] {
    let Some(&middle) = lines.get(lines.len() / 2) else {
        return lines;
    };
    let is_aside = |line: &&Line| is_aside(**line, middle, legend);
    let start = lines.iter().take_while(is_aside).count();
    let end = lines.len() - lines[start..].iter().rev().take_while(is_aside).count();
    let body = &lines[start..end];
    let is_rectangle = |rows: Vec<Row>| {
        // Blanks in the middle row may be floor, and then its words are not its cells.
        let is_split_as_judged = [1, shape::width(&rows)].contains(&words(middle.text).count());
        rows.len() >= LEAST_SIDE && shape::is_rectangular(&rows) && is_split_as_judged
    };
    if body.len() < lines.len() && split(body, legend).is_some_and(is_rectangle) {
        body
    } else {
        lines
    }
}

fn is_aside(line: Line, row: Line, legend: &Legend) -> bool {
    let (marks, row_marks) = (grid::marks(line.text), grid::marks(row.text));
    // The short top row of a shaped map is indented, or all of one wall.
    let is_one_wall = marks.iter().all(|mark| *mark == marks[0]) && marks.len() > 1;
    let is_usual_wall = marks == ["1"] || marks == ["#"];
    if indent(line) > indent(row) || is_one_wall || is_usual_wall {
        return false;
    }
    let row_words = words(row.text).count();
    let is_separated = row_words >= LEAST_SIDE;
    match figures(line.text) {
        Some(figures) if is_separated => row_words > figures.len(),
        Some(figures) => row_words == 1 && figures.len() > 1 && line.text.len() < row.text.len(),
        None => {
            marks.len() * 2 <= row_marks.len()
                && marks
                    .iter()
                    .any(|&it| !legend.contains_key(it) && !row_marks.contains(&it))
        }
    }
}

/// The numbers of a line such as `15 13`, `15x13` or `2.5, 3.5`.
fn figures(text: &str) -> Option<Vec<f64>> {
    let figure = |word: &str| {
        let digits = word.split('.').next()?.trim_start_matches('-');
        let is_short = (1..=MOST_DIGITS).contains(&digits.len()) && !word.ends_with('.');
        let is_plain = !word.contains(char::is_alphabetic);
        word.parse().ok().filter(|_| is_short && is_plain)
    };
    // An empty first cell is the corner of a table.
    if text.starts_with([',', ';']) {
        return None;
    }
    let words = words(text).flat_map(|word| word.split(['x', '×']));
    let figures: Vec<f64> = words
        .filter(|it| !it.is_empty())
        .map(figure)
        .collect::<Option<_>>()?;
    (1..=MOST_FIGURES)
        .contains(&figures.len())
        .then_some(figures)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';'])
        .filter(|it| !it.is_empty())
}

fn indent(line: Line) -> usize {
    line.text.len() - line.text.trim_start().len()
}

fn split<'a>(lines: &[Line<'a>], legend: &Legend) -> Option<Vec<Row<'a>>> {
    Grid::split(lines, legend).ok().map(|grid| grid.rows)
}
