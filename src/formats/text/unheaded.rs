//! Reads what has no heading: a title, a bare grid or a program's array. It tells what it leaves out.

use std::fmt::Arguments;

use super::bare::Head;
use super::grid::Row;
use super::lines::Line;
use super::symbols::{self, Guessing};
use super::{NO_GRID, Reader, code, figures, grid, numbers, shape, table};
use crate::error::{Result, refuse};

/// How much of a line a note repeats.
const QUOTED_CHARACTERS: usize = 60;
/// The number whose picture a wall of zeros has. No other digit has it.
const ZERO_WALL: u64 = 10;

impl Reader {
    pub(super) fn read_title(&mut self, head: &Head) {
        if let Some(line) = head
            .title
            .filter(|line| !line.is_fence() && !line.is_heading())
        {
            let is_trim = |symbol: char| symbol.is_whitespace() || "#,;=-\"".contains(symbol);
            let title = line.text.trim_matches(is_trim);
            self.blueprint.settings.name = Some(title.into()).filter(|_| !title.is_empty());
            if head.title_could_be_row() {
                let news = format_args!("{title:?} is taken to be the level's name, and not a row");
                self.blueprint.note(self.place(line), news);
            }
        }
        let has_marks = |line: &&Line| !grid::marks(line.text).is_empty();
        self.note_left_out(&Vec::from_iter(
            head.strays.iter().filter(has_marks).copied(),
        ));
    }

    fn note_left_out(&mut self, lines: &[Line]) {
        let more = match lines.len() {
            0 => return,
            1 => String::new(),
            count => format!(", with {} more of the kind", count - 1),
        };
        let text: String = lines[0]
            .text
            .trim()
            .chars()
            .take(QUOTED_CHARACTERS)
            .collect();
        self.blueprint.note(
            self.place(lines[0]),
            format_args!(
                "{text:?} is not NAME = VALUE or a row of the grid, and is left out{more}"
            ),
        );
    }

    pub(super) fn read_bare_grid(&mut self, head: &Head, has_legend: bool) -> Result<()> {
        let lines = figures::without_size(&head.rows, &self.legend);
        let rows = figures::without_asides(lines, &self.legend);
        let is_aside =
            |line: &Line| !(rows[0].number..=rows[rows.len() - 1].number).contains(&line.number);
        self.note_left_out(&Vec::from_iter(lines.iter().copied().filter(is_aside)));
        let mut grid = self.split(rows)?;
        if let Some(line) = table::remove_numbering(&mut grid.rows) {
            let place = format!("{}:{line}", self.blueprint.origin.file);
            self.blueprint
                .note(place, "this line numbers the columns, and is left out");
        }
        let is_known = |cell: shape::Cell| self.legend.contains_key(cell.symbol);
        let is_stray_sign = !head.strays.is_empty() && !shape::cells(&grid.rows).any(is_known);
        if (head.is_among_prose || is_stray_sign) && !symbols::has_map_shape(&grid) {
            refuse!("{}: {NO_GRID}", self.blueprint.origin.file);
        }
        let guessing = if !has_legend && symbols::is_foreign(&grid, &self.legend) {
            Guessing::All
        } else {
            // A map with such rows has always opened, so their letters cannot be errors.
            let last_lettered = head.lettered_rows.last().map(|line| line.number);
            let lettered = grid
                .rows
                .iter()
                .take_while(|row| Some(row.line) <= last_lettered);
            Guessing::Only(
                lettered
                    .flat_map(|row| &row.symbols)
                    .map(|it| it.1)
                    .collect(),
            )
        };
        self.add_grid(&grid, &guessing)
    }

    pub(super) fn read_array(&mut self, found: &code::Found) -> Result<()> {
        found
            .grid
            .check_size()
            .map_err(|error| self.in_file(error))?;
        let rows = &found.grid.rows;
        if let Some(rival) = found.rival_line {
            self.note_at(
                &rows[0],
                format_args!(
                    "this array is taken to be the map; another, on line {rival}, is left out"
                ),
            );
        } else if found.is_doubtful {
            self.note_at(
                &rows[0],
                format_args!("this array is taken to be the map, though no wall runs round it"),
            );
        }
        let usual = shape::usual_width(rows);
        if let Some(odd) = rows.iter().find(|row| row.symbols.len() != usual) {
            let cells = odd.symbols.len();
            self.note_at(
                odd,
                format_args!("this row has {cells} cells, where most have {usual}"),
            );
        }
        if shape::has_blanks_for_floor(rows) {
            self.note_at(
                &rows[0],
                format_args!("blanks are the floor, so \"0\" is taken to be a wall"),
            );
            let wall = self.features(&format!("wall {}", numbers::wall(ZERO_WALL)), "")?;
            self.legend.insert("0".into(), wall.into());
        }
        self.add_grid(&found.grid, &Guessing::All)
    }

    fn note_at(&mut self, row: &Row, news: Arguments) {
        let place = format!("{}:{}", self.blueprint.origin.file, row.line);
        self.blueprint.note(place, news);
    }
}
