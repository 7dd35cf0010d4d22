//! One text map, as its lines. An edit replaces only those that it must, so the rest stay as written.
//!
//! | Module | Job |
//! |---|---|
//! | `encoding`, `line`, `row` | From bytes to lines, and back |
//! | `index`, `layers` | Which lines put what in which cells |
//! | `rewrite`, `places`, `symbols` | Giving cells new contents |
//! | `definitions`, `resize` | The other edits |
//! | `tidy` | Keeping a grid that was loosely written readable |
//! | `excerpt` | A part of the map, as a map |

mod definitions;
mod encoding;
mod excerpt;
mod index;
mod layers;
mod line;
mod places;
mod resize;
mod rewrite;
mod row;
mod symbols;
mod tidy;

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use gridcast::Files;
use gridcast::internal::decode_text;
pub use gridcast::internal::editing::Part;

use super::rect::Rect;
use crate::tile::Tile;
pub use encoding::Encoding;
use index::Index;
pub use layers::Layers;
use line::{Body, Line, Reading};

#[derive(Clone)]
pub struct Document {
    /// Its path among the project's files.
    pub name: String,
    /// The pictures and the like that it can name.
    pub files: Files,
    encoding: Encoding,
    /// What ends a line that an edit adds.
    line_end: &'static str,
    lines: Vec<Rc<Line>>,
    reading: Reading,
    index: Index,
    /// What has been done since it was last asked for.
    done: Delta,
}

/// Which cells an edit may have changed. Settings, pictures and the size are not counted.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Dirty {
    #[default]
    Nothing,
    Cells(Rect),
    Everything,
}

impl Dirty {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (Self::Cells(one), Self::Cells(other)) => Self::Cells(one.union(other)),
            _ => Self::Everything,
        }
    }
}

/// What undoes some edits: the lines that they took out, and no others.
#[derive(Clone, Default)]
pub struct Delta {
    /// In the order done: where the new lines are, and the old.
    splices: Vec<(Range<usize>, Vec<Rc<Line>>)>,
    /// The earlier one, if it was replaced.
    reading: Option<Reading>,
    pub dirty: Dirty,
}

impl Delta {
    pub fn is_empty(&self) -> bool {
        self.splices.is_empty()
    }

    /// How many lines it keeps.
    #[cfg(test)]
    pub fn weight(&self) -> usize {
        self.splices.iter().map(|(_, old)| old.len()).sum()
    }
}

impl Document {
    /// Any bytes will do. If they are no map, only the whole text can be edited.
    pub fn open(name: &str, bytes: &[u8], files: &Files) -> Self {
        let (encoding, text) = Encoding::decode(bytes);
        let (lines, reading) = line::read(&text, files, Path::new(name));
        let mut line_ends = lines.iter().map(|line| line.end);
        Self {
            name: name.into(),
            files: files.clone(),
            encoding,
            line_end: line_ends.find(|end| !end.is_empty()).unwrap_or("\n"),
            index: Index::of(&lines),
            lines,
            reading,
            done: Delta::default(),
        }
    }

    /// With each line's own end.
    fn written(&self) -> String {
        let last = self.lines.len().saturating_sub(1);
        let pieces = self.lines.iter().enumerate().flat_map(|(number, line)| {
            let lacks_end = line.end.is_empty() && number != last;
            [
                &*line.text,
                if lacks_end { self.line_end } else { line.end },
            ]
        });
        pieces.collect()
    }

    /// With `\n` for each line's end.
    pub fn text(&self) -> String {
        self.written().replace("\r\n", "\n").replace('\r', "\n")
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.written())
    }

    /// The text as gridcast would read it from the saved file.
    pub fn saved_text(&self) -> Result<String, gridcast::Error> {
        decode_text(&self.bytes(), &self.name)
    }

    pub fn size(&self) -> [i32; 2] {
        self.index.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.size())
    }

    /// Whether it is known what each line is.
    pub fn is_understood(&self) -> bool {
        self.reading == Reading::Understood
    }

    /// Whether it is a grid for some other program, which must be imported before it is edited.
    pub fn is_foreign(&self) -> bool {
        self.reading == Reading::Foreign
    }

    /// The cell that a message means by a line and a column, both from 1.
    pub fn cell_at(&self, line: usize, column: Option<usize>) -> Option<Tile> {
        let number = line.checked_sub(1)?;
        let line = self.lines.get(number)?;
        match &line.body {
            Body::Place(place) => Some(place.rect.first),
            Body::Row(row) => {
                let mut grids = self.index.grids.iter();
                let y = grids.find_map(|grid| grid.rows.binary_search(&number).ok())?;
                Some([row.cell_in_column(&line.text, column?) as i32, y as i32])
            }
            _ => None,
        }
    }

    /// The line of a cell's row in the first grid, from 1.
    pub fn line_of(&self, [_, y]: Tile) -> Option<usize> {
        Some(self.index.main_grid()?.rows.get(y as usize)? + 1)
    }

    /// Takes a whole new text. The lines that are still there keep their own ends.
    pub fn set_text(&mut self, text: &str) {
        let (mut new, reading) = line::read(text, &self.files, Path::new(&self.name));
        let pairs = |from_end: bool| {
            let (old, new) = (self.lines.iter(), new.iter());
            let is_same = |(old, new): &(&Rc<Line>, &Rc<Line>)| {
                old.text == new.text
                    && old.body == new.body
                    && old.end.is_empty() == new.end.is_empty()
            };
            match from_end {
                false => old.zip(new).take_while(is_same).count(),
                true => old.rev().zip(new.rev()).take_while(is_same).count(),
            }
        };
        let before = pairs(false);
        let after = pairs(true).min(self.lines.len().min(new.len()) - before);
        let mut changed = Vec::from_iter(new.drain(before..new.len() - after));
        for line in changed.iter_mut().filter(|line| !line.end.is_empty()) {
            Rc::make_mut(line).end = self.line_end;
        }
        let old = before..self.lines.len() - after;
        if !old.is_empty() || !changed.is_empty() {
            self.splice(old, changed);
            self.done.reading.get_or_insert(self.reading);
            (self.reading, self.done.dirty) = (reading, Dirty::Everything);
            self.reindex();
        }
    }

    /// What has been done since this was last called.
    pub fn take_delta(&mut self) -> Delta {
        std::mem::take(&mut self.done)
    }

    /// Takes back the latest edits, and gives what takes that back in turn.
    pub fn revert(&mut self, delta: Delta) -> Delta {
        for (new, old) in delta.splices.into_iter().rev() {
            self.splice(new, old);
        }
        self.done.reading = delta
            .reading
            .map(|it| std::mem::replace(&mut self.reading, it));
        self.done.dirty = delta.dirty;
        self.reindex();
        self.take_delta()
    }

    /// Every change of the lines goes through here. The index is stale until [`Self::reindex`].
    fn splice(&mut self, old: Range<usize>, new: Vec<Rc<Line>>) {
        let place = old.start..old.start + new.len();
        let removed = self.lines.splice(old, new).collect();
        self.done.splices.push((place, removed));
    }

    fn insert(&mut self, at: usize, lines: Vec<Rc<Line>>) {
        self.splice(at..at, lines);
    }

    fn replace(&mut self, at: usize, lines: Vec<Rc<Line>>) {
        self.splice(at..at + 1, lines);
    }

    fn reindex(&mut self) {
        self.index = Index::of(&self.lines);
    }

    /// A line that an edit adds.
    fn new_line(&self, text: String, body: Body) -> Rc<Line> {
        Rc::new(Line {
            text,
            end: self.line_end,
            body,
            is_ours: true,
        })
    }

    fn new_definition(&self, part: Part, left: &str, right: &str) -> Rc<Line> {
        let text = format!("{left} = {right}").trim_end().to_owned();
        let body = Body::definition(part, &text);
        self.new_line(text, body)
    }

    fn blank_line(&self) -> Rc<Line> {
        self.new_line(String::new(), Body::Blank)
    }

    fn heading(&self, part: Part) -> Rc<Line> {
        let text = format!("[{part:?}]").to_lowercase();
        self.new_line(text, Body::Heading(part))
    }

    /// What is left of a line that is taken out: its comment, if it has one.
    fn remains_of(&self, number: usize) -> Vec<Rc<Line>> {
        let comment = self.lines[number].comment();
        Vec::from_iter(comment.map(|text| self.new_line(text.into(), Body::Blank)))
    }

    /// Just after the last line that says anything, of the section that a line is in.
    fn end_of_section(&self, within: usize) -> usize {
        let rest = self.lines.iter().enumerate().skip(within + 1);
        let section = rest.take_while(|(_, line)| !matches!(line.body, Body::Heading(_)));
        let said = section.filter(|(_, line)| line.body != Body::Blank);
        said.last().map_or(within, |(number, _)| number) + 1
    }

    /// The line of a heading, or that of the first of the comments that stand directly over it.
    fn above_comments(&self, heading: usize) -> usize {
        let above = self.lines[..heading].iter().rev();
        let is_comment = |line: &&Rc<Line>| line.body == Body::Blank && line.comment().is_some();
        heading - above.take_while(is_comment).count()
    }
}
