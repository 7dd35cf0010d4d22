//! Says what each line of a text map is, so that an editor can change one and keep the others.

use std::path::Path;

use super::grid::{Grid, Style};
use super::lines::{self, Section};
pub(crate) use super::numbers::{wall, whole};
pub(crate) use super::phrases::{clauses, corners};
use super::{Reader, USUAL_LEGEND};
use crate::error::Result;
use crate::formats::blueprint::folder::Folder;

/// A sort of section.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// `[settings]`, or the top of the file.
    Settings,
    /// `[pictures]`
    Pictures,
    /// `[legend]`
    Legend,
    /// `[grid]`
    Grid,
    /// `[heights]`
    Heights,
    /// `[places]`
    Places,
}

/// What a line is, if it is neither blank nor a comment.
#[derive(Debug, Clone, PartialEq)]
pub enum LineRole {
    /// The start of a section.
    Heading(Part),
    /// `LEFT = RIGHT`, in a section.
    Definition(Part),
    /// A row of a grid, or of the heights.
    Row(GridRow),
    /// A title, or what the reader leaves out.
    Prose,
}

/// Each cell's column in the line, from 1, and its symbol. That of a blank is empty.
pub type GridRow = Vec<(u32, String)>;

/// The lines of a text map, as its reader took them.
#[derive(Debug, Default)]
pub struct Outline {
    /// By their numbers, from 1.
    pub lines: std::collections::BTreeMap<u32, LineRole>,
    /// Whether its cells had to be worked out from code, from a drawing or by a guess.
    pub is_foreign: bool,
    /// Whether it says `version = 2`.
    pub is_version_2: bool,
}

/// Fails only if the reader could not go on to the end.
pub fn of(text: &str, file: &Path, folder: Folder) -> Result<Outline> {
    let mut reader = Reader::new(file, Some(folder))?;
    reader.outline = Some(Outline::default());
    reader.read(text, file)?;
    let mut outline = reader.outline.unwrap_or_default();
    outline.is_version_2 = reader.blueprint.settings.version.has_heights();

    let first_row = outline.lines.keys().next().copied();
    let sections = lines::sections(text, file).unwrap_or_default();
    let mut headings = lines::numbered(text).filter(|line| line.is_heading());
    for (section, lines) in sections {
        let part = match section {
            Section::Head | Section::Settings | Section::Unknown(_) => Part::Settings,
            Section::Pictures => Part::Pictures,
            Section::Legend => Part::Legend,
            Section::Grid => Part::Grid,
            Section::Heights(_) => Part::Heights,
            Section::Places => Part::Places,
        };
        if section != Section::Head {
            let heading = headings
                .next()
                .map(|it| (it.number, LineRole::Heading(part)));
            outline.lines.extend(heading);
        }
        for line in lines {
            let is_definition = match part {
                // What follows a bare grid is left out.
                Part::Settings if section == Section::Head => {
                    line.setting().is_some() && first_row.is_none_or(|row| line.number < row)
                }
                Part::Settings | Part::Pictures | Part::Heights => line.setting().is_some(),
                Part::Legend | Part::Places => line.definition().is_some(),
                Part::Grid => false,
            };
            let role = match is_definition {
                true => LineRole::Definition(part),
                false => LineRole::Prose,
            };
            outline.lines.entry(line.number).or_insert(role);
        }
    }
    Ok(outline)
}

pub fn usual_legend() -> impl Iterator<Item = (&'static str, &'static str)> {
    lines::numbered(USUAL_LEGEND).filter_map(|line| line.definition())
}

impl Reader {
    /// Keeps a grid's rows for the outline, if one is wanted.
    pub(super) fn outline_rows(&mut self, grid: &Grid) {
        let Some(outline) = &mut self.outline else {
            return;
        };
        outline.is_foreign |= grid.style != Style::Symbols;
        for row in &grid.rows {
            let cells = row.symbols.iter().map(|&(at, it)| (at, it.to_owned()));
            outline
                .lines
                .insert(row.line, LineRole::Row(cells.collect()));
        }
    }

    pub(super) fn outline_as_foreign(&mut self) {
        if let Some(outline) = &mut self.outline {
            outline.is_foreign = true;
        }
    }
}
