//! Gives the symbols of a grid their meanings: by the legend, by their numbers, or by a guess.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::grid::{Grid, Row, Style};
use super::{GridCell, Legend, Reader, Step, guess, numbers, shape};
use crate::error::{Result, refuse};
use crate::formats::blueprint::feature::Feature;
use crate::internal::suggestion;

const MAX_CELLS: usize = 1 << 23;
/// A grid with more unknown symbols than this is some other text.
const MAX_GUESSES: usize = 64;

/// Whatever its shape, a grid with only one unknown cell in so many is a map with markers in it.
const CELLS_PER_MARKER: usize = 25;

/// Which of a grid's unknown symbols are given a guess. The others are errors.
pub enum Guessing<'a> {
    /// The grid came from another program.
    All,
    /// The grid was written for gridcast, so an unknown symbol is a slip, unless it is one of these.
    Only(HashSet<&'a str>),
}

type Meanings<'a> = HashMap<&'a str, Option<Rc<[Feature]>>>;

impl Reader {
    pub(super) fn add_grid(&mut self, grid: &Grid, guessing: &Guessing) -> Result<()> {
        let file = self.blueprint.origin.file.clone();
        self.outline_rows(grid);
        let mut meanings = Meanings::new();
        for row in &grid.rows {
            self.count_cells(row)?;
            for &(_, symbol) in &row.symbols {
                meanings
                    .entry(symbol)
                    .or_insert_with(|| self.meaning(symbol));
            }
        }
        if let (Style::Tuples, [first, ..]) = (grid.style, &grid.rows[..]) {
            let news = "each cell has several numbers, and only its first is read";
            self.blueprint
                .note(format_args!("{file}:{}", first.line), news);
        }
        self.guess(grid, guessing, &mut meanings)?;

        let mut rows = Vec::new();
        for row in &grid.rows {
            let mut cells = Vec::<GridCell>::new();
            for &(column, symbol) in &row.symbols {
                // A symbol is reported where it first occurs, and is floor from then on.
                let features = meanings.entry(symbol).or_default().get_or_insert_with(|| {
                    self.report_unknown(symbol, [row.line, column]);
                    Rc::from([])
                });
                cells.push((Rc::clone(features), [row.line, column]));
            }
            rows.push(cells);
        }
        self.steps.push(Step::Grid(rows));
        Ok(())
    }

    pub(super) fn count_cells(&mut self, row: &Row) -> Result<()> {
        self.cells += row.symbols.len();
        if self.cells > MAX_CELLS {
            let (file, line) = (&self.blueprint.origin.file, row.line);
            refuse!("{file}:{line}: a map's grids hold at most {MAX_CELLS} cells in all");
        }
        Ok(())
    }

    fn meaning(&mut self, symbol: &str) -> Option<Rc<[Feature]>> {
        if symbol.is_empty() {
            return Some(Rc::from([]));
        }
        if let Some(features) = self.legend.get(symbol) {
            return Some(Rc::clone(features));
        }
        let number = u64::try_from(numbers::whole(symbol)?).ok()?;
        self.legend.get(&number.to_string()).cloned().or_else(|| {
            let wall = self
                .blueprint
                .pictures
                .add_named(numbers::wall(number), &self.blueprint.origin.file);
            Some(Rc::from([Feature::Wall(wall.ok()?)]))
        })
    }

    fn guess<'a>(
        &mut self,
        grid: &Grid<'a>,
        guessing: &Guessing,
        meanings: &mut Meanings<'a>,
    ) -> Result<()> {
        let is_wanted = |symbol: &str| match guessing {
            // A blank within a cell shows that the row was not split as its author meant.
            Guessing::All => !symbol.contains(char::is_whitespace),
            Guessing::Only(symbols) => symbols.contains(symbol),
        };
        let unknown = meanings
            .iter()
            .filter(|(symbol, meaning)| meaning.is_none() && is_wanted(symbol));
        let unknown: HashSet<&str> = unknown.map(|(&symbol, _)| symbol).collect();
        if unknown.is_empty() || unknown.len() > MAX_GUESSES {
            return Ok(());
        }
        let mut features = meanings.values().flatten().flat_map(|it| it.iter());
        let has_start = features.any(|feature| matches!(feature, Feature::Start(..)));
        for guess in guess::guesses(grid, |symbol| unknown.contains(symbol), has_start) {
            let [x, y] = guess.place;
            let (file, row) = (&self.blueprint.origin.file, &grid.rows[y]);
            let place = format!("{file}:{}:{}", row.line, row.symbols[x].0);
            let features = self.features(&guess.phrase, &place)?;
            self.outline_as_foreign();
            meanings.insert(guess.symbol, Some(features.into()));
            self.blueprint.note(
                place,
                format_args!(
                    "{:?} is not in the legend, and is taken to be {}",
                    guess.symbol, guess.meaning
                ),
            );
        }
        Ok(())
    }

    fn report_unknown(&mut self, symbol: &str, [line, column]: [u32; 2]) {
        if !self.blueprint.errors.is_full() {
            let meant = suggestion(symbol, self.legend.keys());
            let file = &self.blueprint.origin.file;
            self.blueprint.errors.add(format_args!(
                "{file}:{line}:{column}: {symbol:?} is not in the legend{meant}"
            ));
        }
    }
}

/// Whether a grid with no legend came from another program: it has a map's shape or few
/// unknown cells, but none of the arrows that mark gridcast's start.
pub fn is_foreign(grid: &Grid, legend: &Legend) -> bool {
    let is_arrow = |cell: shape::Cell| matches!(cell.symbol, "^" | ">" | "v" | "<");
    let is_known = |cell: &shape::Cell| {
        cell.symbol.is_empty()
            || legend.contains_key(cell.symbol)
            || numbers::whole(cell.symbol).is_some()
    };
    let unknown = shape::cells(&grid.rows)
        .filter(|cell| !is_known(cell))
        .count();
    let is_nearly_all_known = unknown * CELLS_PER_MARKER <= shape::cells(&grid.rows).count();
    (has_map_shape(grid) || is_nearly_all_known) && !shape::cells(&grid.rows).any(is_arrow)
}

pub fn has_map_shape(Grid { rows, style }: &Grid) -> bool {
    shape::resembles_map(rows)
        && (*style == Style::Drawing || shape::is_rectangular(rows) || shape::is_enclosed(rows))
}
