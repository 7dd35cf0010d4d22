//! Mazes and plans drawn with lines: `+--+`, `|_|` and Unicode's box drawing.
//!
//! Each stroke becomes a wall. A maze is brought to one cell for each passage, at whatever scale it
//! was drawn.

use super::Legend;
use super::grid::{Row, characters, margin};
use super::lines::Line;
use crate::error::{Result, refuse};
use crate::limits::MAP_SIDE;

/// The sides of its character that a stroke reaches.
type Arms = u8;
const NORTH: Arms = 1;
const EAST: Arms = 2;
const SOUTH: Arms = 4;
const WEST: Arms = 8;
const ACROSS: Arms = EAST | WEST;
const UPRIGHT: Arms = NORTH | SOUTH;
const ALL: Arms = ACROSS | UPRIGHT;

const STROKES: [(&str, Arms); 15] = [
    ("|¦│┃║╎╏┆┇┊┋╽╿", UPRIGHT),
    ("-=_–—─━═╌╍┄┅┈┉╼╾", ACROSS),
    ("+┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬█▓■", ALL),
    ("┌┍┎┏╒╓╔╭", EAST | SOUTH),
    ("┐┑┒┓╕╖╗╮", SOUTH | WEST),
    ("└┕┖┗╘╙╚╰", NORTH | EAST),
    ("┘┙┚┛╛╜╝╯", NORTH | WEST),
    ("├┝┞┟┠┡┢┣╞╟╠", UPRIGHT | EAST),
    ("┤┥┦┧┨┩┪┫╡╢╣", UPRIGHT | WEST),
    ("┬┭┮┯┰┱┲┳╤╥╦", ACROSS | SOUTH),
    ("┴┵┶┷┸┹┺┻╧╨╩", ACROSS | NORTH),
    ("╵╹", NORTH),
    ("╶╺", EAST),
    ("╷╻", SOUTH),
    ("╴╸", WEST),
];

/// The symbol that strokes become, so that a legend can choose their picture.
const WALL: &str = "#";
/// Enough for the largest map, drawn four characters to a passage.
const MAX_CHARACTERS: usize = 1 << 22;
/// With fewer posts than this, wide spaces between them are rooms and not passages.
const MAZE_POSTS: usize = 4;
/// The widest spacing of posts that is a maze's even if there are only three.
const USUAL_PITCH: usize = 4;

#[derive(Clone, Copy)]
struct Spot<'a> {
    /// None, unless it is a stroke.
    arms: Arms,
    symbol: &'a str,
    line: u32,
    column: u32,
}

/// Rows of one length.
type Canvas<'a> = Vec<Vec<Spot<'a>>>;

/// The rows of a drawing, if the lines are one. An error begins with its line.
pub fn rows<'a>(lines: &[Line<'a>], legend: &Legend) -> Option<Result<Vec<Row<'a>>>> {
    canvas(lines, legend).map(rows_of)
}

fn rows_of<'a>(mut canvas: Canvas<'a>) -> Result<Vec<Row<'a>>> {
    if canvas[0].iter().any(|spot| spot.symbol == "_") {
        canvas = with_underscores_as_rows(&canvas);
    }
    // Once across, and once down.
    for _ in 0..2 {
        canvas = rescaled(canvas)?;
        canvas = transposed(&canvas);
    }
    let symbol = |spot: &Spot<'a>| (spot.column, if spot.arms == 0 { spot.symbol } else { WALL });
    let row = |spots: &Vec<Spot<'a>>| Row {
        line: spots[0].line,
        symbols: spots.iter().map(symbol).collect(),
    };
    Ok(canvas.iter().map(row).collect())
}

fn canvas<'a>(lines: &[Line<'a>], legend: &Legend) -> Option<Canvas<'a>> {
    let top = characters(lines.first()?.text).map(|(_, mark)| mark);
    let top = Vec::from_iter(top.filter(|mark| !mark.is_empty()));
    // Some mazes have posts of their own, as in `o---o`.
    let post = top.first().filter(|_| top.get(1) == Some(&"-"));
    let arms = |mark: &str| match STROKES.iter().find(|(marks, _)| marks.contains(mark)) {
        _ if mark.is_empty() || legend.contains_key(mark) => 0,
        Some(&(_, arms)) => arms,
        None if Some(&mark) == post => ALL,
        None => 0,
    };
    let strokes = top.iter().filter(|mark| arms(mark) != 0).count();
    let has_top_wall = strokes * 2 > top.len() && top.iter().any(|it| arms(it) & ACROSS != 0);
    // Without bars, `-` and `+` are some other grid's floor and wall.
    let has_side_wall = |line: &Line| line.text.contains('|') || !line.text.is_ascii();
    if !has_top_wall || lines.len() < 2 || !lines.iter().any(has_side_wall) {
        return None;
    }

    let indent = margin(lines);
    let width = lines.iter().map(|line| line.text.chars().count()).max()? - indent as usize;
    let row = |line: &Line<'a>| {
        let marks = characters(line.text)
            .map(|(_, mark)| mark)
            .skip(indent as usize);
        let spot = |(column, symbol)| Spot {
            arms: arms(symbol),
            symbol,
            line: line.number,
            column,
        };
        let marks = marks.chain(std::iter::repeat("")).take(width);
        (line.skipped + indent + 1..).zip(marks).map(spot).collect()
    };
    (width.saturating_mul(lines.len()) <= MAX_CHARACTERS).then(|| lines.iter().map(row).collect())
}

/// An underscore is a wall below its cell, so each line of text is a row of cells and a row of walls.
fn with_underscores_as_rows<'a>(canvas: &Canvas<'a>) -> Canvas<'a> {
    let pitch = pitch(&posts(canvas));
    let mut rows = Canvas::new();
    for (y, row) in canvas.iter().enumerate() {
        let is_underscore = |x: usize| row.get(x).is_some_and(|spot| spot.symbol == "_");
        let cell = |x: usize| {
            if is_underscore(x) {
                row[x].with_arms(0)
            } else {
                row[x]
            }
        };
        let wall = |x: usize| {
            let below = canvas.get(y + 1).map_or(0, |row| row[x].arms);
            let is_post = pitch > 1 && x.is_multiple_of(pitch);
            let meets_underscore = is_underscore(x + 1) || is_underscore(x.wrapping_sub(1));
            row[x].with_arms(match (row[x].arms | below) & UPRIGHT {
                0 if is_underscore(x) => ACROSS,
                0 if !(is_post && meets_underscore) => 0,
                _ => ALL,
            })
        };
        if y > 0 {
            rows.push((0..row.len()).map(cell).collect());
        }
        rows.push((0..row.len()).map(wall).collect());
    }
    rows
}

/// Gives each passage that runs north and south a width of one cell.
fn rescaled(canvas: Canvas) -> Result<Canvas> {
    let line = canvas[0][0].line;
    let check_side = |cells: usize| {
        if cells > MAP_SIDE as usize {
            refuse!(
                "{line}: a drawing with {cells} cells on a side is past the limit of {MAP_SIDE}"
            );
        }
        Ok(())
    };
    let are_unjoined = |pair: &[Spot]| {
        pair[0].arms != 0
            && pair[1].arms != 0
            && pair[0].arms & EAST == 0
            && pair[1].arms & WEST == 0
    };
    if canvas.iter().any(|row| row.windows(2).any(are_unjoined)) {
        check_side(2 * canvas[0].len() - 1)?;
        return Ok(canvas.iter().map(|row| spread(row)).collect());
    }
    let posts = posts(&canvas);
    let pitch = pitch(&posts);
    let is_maze = posts.len() >= MAZE_POSTS || (posts.len() > 2 && pitch <= USUAL_PITCH);
    let narrowed: Option<Canvas> = if is_maze && pitch > 2 {
        canvas.iter().map(|row| narrowed(row, pitch)).collect()
    } else {
        None
    };
    let canvas = narrowed.unwrap_or(canvas);
    check_side(canvas[0].len()).map(|()| canvas)
}

/// Puts a cell between each two characters, for the passage between strokes that do not join.
fn spread<'a>(row: &[Spot<'a>]) -> Vec<Spot<'a>> {
    let mut spots = vec![row[0]];
    for pair in row.windows(2) {
        let (left, right) = (pair[0], pair[1]);
        let is_joined = (left.arms & EAST != 0 && !right.is_blank())
            || (right.arms & WEST != 0 && !left.is_blank());
        spots.extend([left.with_arms(if is_joined { ACROSS } else { 0 }), right]);
    }
    spots
}

/// Merges what lies between each two posts, unless that would lose some of it.
fn narrowed<'a>(row: &[Spot<'a>], pitch: usize) -> Option<Vec<Spot<'a>>> {
    let mut spots = Vec::new();
    for bay in row.chunks(pitch) {
        let (&post, between) = bay.split_first()?;
        spots.push(post);
        let mut symbols = between
            .iter()
            .filter(|spot| spot.arms == 0 && !spot.is_blank());
        let Some(&kept) = symbols.next().or(between.first()) else {
            break;
        };
        let is_partly_open =
            between.iter().any(|spot| spot.is_blank()) && between.iter().any(|spot| spot.arms != 0);
        if is_partly_open || symbols.any(|other| other.symbol != kept.symbol) {
            return None;
        }
        spots.push(kept);
    }
    Some(spots)
}

/// The columns that have an upright stroke.
fn posts(canvas: &Canvas) -> Vec<usize> {
    let is_post = |&x: &usize| canvas.iter().any(|row| row[x].arms & UPRIGHT != 0);
    (0..canvas[0].len()).filter(is_post).collect()
}

/// The widest spacing that all the posts keep to.
fn pitch(posts: &[usize]) -> usize {
    fn common_divisor(a: usize, b: usize) -> usize {
        if b == 0 { a } else { common_divisor(b, a % b) }
    }
    posts.iter().copied().fold(0, common_divisor)
}

fn transposed<'a>(canvas: &Canvas<'a>) -> Canvas<'a> {
    let turned = |spot: Spot<'a>| {
        let swaps = [(NORTH, WEST), (WEST, NORTH), (EAST, SOUTH), (SOUTH, EAST)];
        let arms = swaps.iter().filter(|(from, _)| spot.arms & from != 0);
        Spot {
            arms: arms.map(|(_, to)| to).sum(),
            ..spot
        }
    };
    let column = |x: usize| canvas.iter().map(|row| turned(row[x])).collect();
    (0..canvas[0].len()).map(column).collect()
}

impl Spot<'_> {
    fn is_blank(self) -> bool {
        self.arms == 0 && self.symbol.is_empty()
    }

    /// A stroke in the same place, or with no arms a blank.
    fn with_arms(self, arms: Arms) -> Self {
        Self {
            arms,
            symbol: "",
            ..self
        }
    }
}
