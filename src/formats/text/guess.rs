//! Guesses what the symbols mean in a grid that was written for some other program.

use std::collections::HashMap;

use super::grid::{Grid, Row, Style};
use super::{numbers, shape};

/// What marks the start if it occurs only once, the likeliest first.
const STARTS: [&str; 14] = [
    "@", "p", "player", "start", "s", "n", "*", "x", "-1", "e", "w", "a", "o", "j",
];
/// Only so many of [`STARTS`] may stand in the outer wall, as the entrance of a maze does.
const ENTRANCES: usize = 5;
/// What marks the end of a maze that begins at `S`.
const EXITS: [&str; 6] = ["e", "g", "f", "end", "exit", "goal"];
const FLOORS: [&str; 14] = [
    "_", "·", "░", "⬜", "false", "none", "null", "nil", "empty", "floor", "space", "air", "path",
    "open",
];
const COMPASS: [(&str, &str, [isize; 2]); 4] = [
    ("S", "south", [0, 1]),
    ("W", "west", [-1, 0]),
    ("N", "north", [0, -1]),
    ("E", "east", [1, 0]),
];

pub struct Guess<'a> {
    pub symbol: &'a str,
    /// The cell in which it first occurs.
    pub place: [usize; 2],
    /// What a legend would say after its `=`.
    pub phrase: String,
    /// The same in words.
    pub meaning: &'static str,
}

/// How a symbol is used.
#[derive(Default)]
struct Usage<'a> {
    symbol: &'a str,
    first: [usize; 2],
    count: usize,
    on_border: usize,
    /// How many of its cells have another to their east or south.
    in_line: usize,
}

/// A meaning for each symbol that `is_unknown`, in the order that they occur.
pub fn guesses<'a>(
    grid: &Grid<'a>,
    is_unknown: impl Fn(&str) -> bool,
    has_start: bool,
) -> Vec<Guess<'a>> {
    let all = usages(&grid.rows);
    let unknown = Vec::from_iter(all.iter().filter(|usage| is_unknown(usage.symbol)));
    let start = start(&unknown).filter(|_| !has_start);
    let floor = floor(&all, &unknown);
    let is_maze = start.is_some_and(|start| name(start.symbol).starts_with('s'));

    let mut walls = 0;
    let mut guess = |usage: &Usage<'a>| {
        let (symbol, name) = (usage.symbol, name(usage.symbol));
        let is_floor = Some(symbol) == floor || FLOORS.contains(&name.as_str());
        let (phrase, meaning) = if let Some(start) = start.filter(|it| it.symbol == symbol) {
            let facing = facing(start, &grid.rows, floor, unknown.len() == 1);
            (format!("start {facing}"), "the start")
        } else if is_maze && usage.count == 1 && EXITS.contains(&name.as_str()) {
            ("exit floor".into(), "the exit")
        } else if name.contains("door") {
            ("door".into(), "a door")
        } else if !is_floor
            && grid.style != Style::Drawing
            && (name.contains("wall") || usage.is_like_wall())
        {
            walls += 1;
            (format!("wall {}", numbers::wall(walls)), "a wall")
        } else {
            (String::new(), "floor")
        };
        Guess {
            symbol,
            place: usage.first,
            phrase,
            meaning,
        }
    };
    // Where the floor is -1, as Tiled exports it, 0 is the first wall.
    let is_zero_a_wall = floor.and_then(numbers::whole) == Some(-1);
    let zeros = all
        .iter()
        .filter(|it| is_zero_a_wall && numbers::whole(it.symbol) == Some(0));
    unknown
        .iter()
        .copied()
        .chain(zeros)
        .map(&mut guess)
        .collect()
}

fn usages<'a>(rows: &[Row<'a>]) -> Vec<Usage<'a>> {
    let (mut usages, mut indices) = (Vec::<Usage>::new(), HashMap::new());
    for cell in shape::cells(rows) {
        let index = *indices.entry(cell.symbol).or_insert_with(|| {
            usages.push(Usage {
                symbol: cell.symbol,
                first: cell.place,
                ..Usage::default()
            });
            usages.len() - 1
        });
        let [x, y] = cell.place;
        let is_same = |place| symbol_at(rows, place) == Some(cell.symbol);
        let usage = &mut usages[index];
        usage.count += 1;
        usage.on_border += usize::from(cell.is_on_border);
        usage.in_line += usize::from(is_same([x + 1, y]) || is_same([x, y + 1]));
    }
    usages
}

fn start<'u, 'a>(unknown: &[&'u Usage<'a>]) -> Option<&'u Usage<'a>> {
    let rank = |usage: &Usage| {
        let rank = STARTS.iter().position(|it| *it == name(usage.symbol))?;
        (usage.count == 1 && (usage.on_border == 0 || rank < ENTRANCES)).then_some(rank)
    };
    let ranked = unknown
        .iter()
        .filter_map(|&usage| Some((rank(usage)?, usage)));
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, usage)| usage)
}

/// The commonest symbol that keeps off the border, if it is commoner than the usual floor.
fn floor<'a>(all: &[Usage<'a>], unknown: &[&Usage<'a>]) -> Option<&'a str> {
    let border: usize = all.iter().map(|usage| usage.on_border).sum();
    let usual = all
        .iter()
        .filter(|usage| shape::is_usual_floor(usage.symbol));
    let usual: usize = usual.map(|usage| usage.count - usage.on_border).sum();
    let inner = unknown
        .iter()
        .filter(|it| it.on_border * 4 < border && it.count > usual);
    inner
        .max_by_key(|usage| usage.count)
        .map(|usage| usage.symbol)
}

/// A lone compass letter faces its way, as in cub3D. Any other start faces the longest view.
fn facing(start: &Usage, rows: &[Row], floor: Option<&str>, is_lone: bool) -> &'static str {
    let is_open = |symbol: &str| {
        shape::is_usual_floor(symbol)
            || Some(symbol) == floor
            || FLOORS.contains(&name(symbol).as_str())
    };
    let view = |[east, south]: [isize; 2]| {
        let [x, y] = start.first;
        let ahead = |steps: isize| {
            [
                x.wrapping_add_signed(east * steps),
                y.wrapping_add_signed(south * steps),
            ]
        };
        (1..)
            .take_while(|&steps| symbol_at(rows, ahead(steps)).is_some_and(is_open))
            .count()
    };
    let merit = |&(letter, _, step): &(&str, &str, [isize; 2])| {
        (
            is_lone && letter == start.symbol && view(step) > 0,
            view(step),
        )
    };
    COMPASS
        .into_iter()
        .max_by_key(merit)
        .map_or("east", |(_, side, _)| side)
}

impl Usage<'_> {
    /// Walls run round the map or in lines, while things stand by themselves.
    fn is_like_wall(&self) -> bool {
        self.on_border * 4 >= self.count || self.in_line * 3 >= self.count
    }
}

fn symbol_at<'a>(rows: &[Row<'a>], [x, y]: [usize; 2]) -> Option<&'a str> {
    Some(rows.get(y)?.symbols.get(x)?.1)
}

/// `Tile.Wall` and `Tile::WALL` are both `wall`.
fn name(symbol: &str) -> String {
    symbol
        .rsplit(['.', ':'])
        .next()
        .unwrap_or(symbol)
        .to_lowercase()
}
