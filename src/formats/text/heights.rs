//! The `[heights]` section: a grid with the height of each cell's floor, counted in steps.

use std::rc::Rc;

use super::grid::{Grid, Style};
use super::lines::Line;
use super::{Legend, Reader, Step};
use crate::error::{Error, Result, refuse, within};
use crate::formats::blueprint::feature::Feature;
use crate::formats::blueprint::relief::{Floor, HEIGHTS, Relief};
use crate::formats::blueprint::values::{self, Values};
use crate::formats::blueprint::{Blueprint, centre};
use crate::formats::version::NEEDS_HEIGHTS;
use crate::internal::suggestion;

/// As high as a body climbs.
const USUAL_STEP: f64 = 0.25;
/// The digits, and then the letters.
const SYMBOLS: u32 = 36;
/// These leave a cell's floor as it is, so that the grid can begin as a copy of the map's.
const SKIPS: [&str; 3] = ["", ".", "#"];

pub struct Row {
    line: u32,
    floors: Vec<Option<f64>>,
}

/// How a count of steps becomes a height.
struct Scale {
    step: f64,
    base: f64,
}

impl Reader {
    pub(super) fn read_heights(&mut self, heading: Line, lines: &[Line]) -> Result<()> {
        if !self.blueprint.settings.version.has_heights() {
            let news = format_args!("[heights] is left out{NEEDS_HEIGHTS}");
            self.blueprint.note(self.place(heading), news);
            return Ok(());
        }
        let (settings, rows): (Vec<Line>, Vec<Line>) =
            lines.iter().partition(|line| line.setting().is_some());
        let mut scale = Scale {
            step: USUAL_STEP,
            base: 0.0,
        };
        for line in settings {
            scale.set(line).map_err(|it| it.at(self.place(line)))?;
        }
        let grid = Grid::split(&rows, &legend_of(&rows)).map_err(|it| self.in_file(it))?;
        if grid.style != Style::Symbols {
            let place = self.place(heading);
            refuse!("{place}: [heights] has one symbol or one number for each cell");
        }
        self.outline_rows(&grid);
        let mut rows = Vec::new();
        for row in &grid.rows {
            self.count_cells(row)?;
            let floor = |&(column, symbol): &(u32, &str)| {
                let at = |it: Error| self.in_file(it.at(format_args!("{}:{column}", row.line)));
                scale.height(symbol).map_err(at)
            };
            let floors = row.symbols.iter().map(floor).collect();
            rows.push(Row {
                line: row.line,
                floors: self.blueprint.errors.keep(floors).unwrap_or_default(),
            });
        }
        self.steps.push(Step::Heights(rows));
        Ok(())
    }
}

impl Scale {
    fn set(&mut self, line: Line) -> Result<()> {
        let mut values = Values::default();
        if let Some((name, value)) = line.setting() {
            values.set(name, value);
        }
        self.step = values.take_number("step", HEIGHTS)?.unwrap_or(self.step);
        self.base = values.take_number("base", HEIGHTS)?.unwrap_or(self.base);
        match values.0.keys().next() {
            Some(name) => refuse!(
                "{name:?} is not step or base{}",
                suggestion(name, ["step", "base"])
            ),
            None => Ok(()),
        }
    }

    fn height(&self, symbol: &str) -> Result<Option<f64>> {
        if SKIPS.contains(&symbol) {
            return Ok(None);
        }
        let Some(steps) = steps(symbol) else {
            refuse!("{symbol:?} is not a height: use 0 to 9 and a to z, or . to leave a cell alone")
        };
        within("the height", self.base + steps * self.step, HEIGHTS).map(Some)
    }
}

fn steps(symbol: &str) -> Option<f64> {
    let digit = symbol
        .parse()
        .ok()
        .and_then(|it: char| it.to_digit(SYMBOLS));
    digit.map(f64::from).or(values::number(symbol).ok())
}

/// The words that stand for one cell each, if blanks keep them apart.
fn legend_of(rows: &[Line]) -> Legend {
    // A longer run of digits and points is as many cells.
    let is_one_number = |word: &&str| {
        let whole_part = word.trim_start_matches('-').split('.').next();
        let has_padding = word.starts_with('0') && word.len() > 1 && !word.starts_with("0.");
        whole_part.is_some_and(|digits| (1..=2).contains(&digits.len()))
            && !has_padding
            && !word.ends_with('.')
            && values::number(word).is_ok()
    };
    let words = rows.iter().flat_map(|row| row.text.split_whitespace());
    let none: Rc<[Feature]> = Rc::from([]);
    let entry = |word: &str| (word.into(), Rc::clone(&none));
    words.filter(is_one_number).map(entry).collect()
}

pub fn place(rows: &[Row], blueprint: &mut Blueprint, file: &str) -> Result<()> {
    for (y, row) in (0..).zip(rows) {
        let place: Rc<str> = format!("{file}:{}", row.line).into();
        for (x, floor) in (0..).zip(&row.floors) {
            let Some(height) = *floor else { continue };
            let relief = Relief {
                floor: Some(Floor::Level(height)),
                place: Some(Rc::clone(&place)),
                ..Relief::default()
            };
            blueprint
                .place(&[Feature::Relief(relief.into())], centre([x, y]))
                .map_err(|error| error.at(&place))?;
        }
    }
    // Blank lines are passed over, so one that was meant as a row would move all below it.
    if let Some(first) = rows
        .first()
        .filter(|_| rows.len() < blueprint.size[1] as usize)
    {
        let news = format!(
            "[heights] has {} rows, and the map has {}; it is laid from the top",
            rows.len(),
            blueprint.size[1]
        );
        blueprint.note(format_args!("{file}:{}", first.line), news);
    }
    Ok(())
}
