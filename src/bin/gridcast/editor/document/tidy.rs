//! The reader guesses how a loosely written grid is meant, and an edit can change its guess. Such a
//! grid is read again after each edit, and written out plainly if it no longer reads as it should.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail};
use gridcast::internal::editing::Part;

use super::Document;
use super::index::{Grid, Key};
use super::line::{self, Body, Line, Reading};
use super::row::Row;
use super::symbols::Symbols;

/// A larger map is written out plainly at its first edit, as reading it again would be slow.
const MOST_LOOSE_CELLS: usize = 64 * 64;
/// A narrower row can pass for the figures that give a grid's size.
const LEAST_PLAIN_WIDTH: i32 = 6;
const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

impl Document {
    pub(super) fn keep_readable(&mut self) -> Result<()> {
        if self.is_plain() || self.is_small() && self.reads_back() {
            return Ok(());
        }
        self.give_grid_a_heading();
        for must_delimit in [false, true] {
            self.write_grids_plainly(must_delimit)?;
            if (must_delimit || self.is_small() || self.is_plain()) && self.reads_back() {
                return Ok(());
            }
        }
        bail!("this map's grid cannot be written so that it reads as it should; edit its text")
    }

    fn is_small(&self) -> bool {
        self.bounds().area() <= MOST_LOOSE_CELLS
    }

    /// Whether the reader has nothing to guess.
    fn is_plain(&self) -> bool {
        self.size()[0] >= LEAST_PLAIN_WIDTH
            && self.index.grids.iter().all(|it| self.is_plain_grid(it))
    }

    fn is_plain_grid(&self, grid: &Grid) -> bool {
        let (Some(heading), separator) = (grid.heading, grid.separator(&self.lines)) else {
            return false;
        };
        let is_delimited = DELIMITERS.contains(&separator.trim_matches(' '));
        let is_plain_line = |line: &Rc<Line>| match &line.body {
            Body::Row(row) => {
                let is_other_line = ["[", "//"]
                    .iter()
                    .any(|it| line.text[row.start()..].starts_with(it));
                let is_whole =
                    row.width() as i32 == self.size()[0] || separator.is_empty() && row.width() > 0;
                let is_indented = line.text[..row.start()].trim().is_empty();
                is_whole
                    && is_indented
                    && (is_delimited || !(is_other_line || row.has_blanks || row.has_words))
            }
            body => !matches!(body, Body::Prose),
        };
        (is_delimited || separator.trim().is_empty())
            && self.lines[heading..self.end_of_section(heading)]
                .iter()
                .all(is_plain_line)
    }

    /// Whether the reader takes each line as it is meant.
    fn reads_back(&self) -> bool {
        let (lines, reading) = line::read(&self.written(), &self.files, Path::new(&self.name));
        let is_same = |(read, meant): (&Rc<Line>, &Rc<Line>)| match (&read.body, &meant.body) {
            (Body::Row(one), Body::Row(other)) => {
                one.symbols(&read.text).eq(other.symbols(&meant.text))
            }
            (read, meant) => read == meant,
        };
        reading == Reading::Understood
            && lines.len() == self.lines.len()
            && lines.iter().zip(&self.lines).all(is_same)
    }

    /// Moves a bare grid under `[grid]`, and so after its legend, if that follows it.
    fn give_grid_a_heading(&mut self) {
        let Some(Grid {
            heading: None,
            rows,
            ..
        }) = self.index.grids.first()
        else {
            return;
        };
        let rows = rows[0]..self.end_of_section(rows[0]);
        let legend = self
            .first_heading()
            .filter(|&it| self.lines[it].body == Body::Heading(Part::Legend));
        match legend {
            Some(legend) => {
                let heading = [self.blank_line(), self.heading(Part::Grid)];
                self.insert(
                    self.end_of_section(legend),
                    [&heading, &self.lines[rows.clone()]].concat(),
                );
                self.splice(rows.start..legend, self.lines[rows.end..legend].to_vec());
            }
            None => self.insert(rows.start, vec![self.heading(Part::Grid)]),
        }
        self.reindex();
    }

    /// Gives each row all its cells, with a symbol for each blank. What else is among them becomes a comment.
    fn write_grids_plainly(&mut self, must_delimit: bool) -> Result<()> {
        let (mut symbols, mut rewritten) = (Symbols::default(), Vec::new());
        for grid in self
            .index
            .grids
            .iter()
            .filter(|grid| must_delimit || !self.is_plain_grid(grid))
        {
            let filler = symbols.choose(self, grid, &[])?;
            let separator = match must_delimit {
                true => free_delimiter(grid),
                false => grid.separator(&self.lines).trim_matches('"'),
            };
            let heading = grid.heading.unwrap_or_default();
            for number in heading..self.end_of_section(heading) {
                let line = &self.lines[number];
                let (text, body) = match &line.body {
                    Body::Row(row) => {
                        let symbols =
                            (0..self.size()[0] as usize).map(|x| row.symbol(&line.text, x));
                        let symbols =
                            symbols.map(|symbol| if symbol.is_empty() { &filler } else { symbol });
                        let comment = line
                            .comment()
                            .map(|it| format!(" {it}"))
                            .unwrap_or_default();
                        let (text, row) = Row::written(["", separator, &comment], symbols);
                        (text, Body::Row(row))
                    }
                    Body::Prose => (format!("// {}", line.text), Body::Blank),
                    _ => continue,
                };
                if text != line.text || body != line.body {
                    rewritten.push((
                        number,
                        Rc::new(Line {
                            text,
                            body,
                            ..**line
                        }),
                    ));
                }
            }
        }
        for (number, line) in rewritten {
            self.replace(number, vec![line]);
        }
        self.reindex();
        self.update_legend(symbols, &Default::default());
        Ok(())
    }
}

/// One that is no symbol of the grid.
fn free_delimiter(grid: &Grid) -> &'static str {
    let is_free =
        |mark: &&str| !matches!(&grid.key, Key::Legend(legend) if legend.contains_key(*mark));
    DELIMITERS.into_iter().find(is_free).unwrap_or("\t")
}
