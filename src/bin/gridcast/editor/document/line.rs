//! One line of a text map, with what the library's reader takes it for.

use std::path::Path;
use std::rc::Rc;

use gridcast::Files;
use gridcast::internal::editing::{self, LineRole, Outline, Part, definition};

use super::row::Row;
use crate::editor::contents::Offset;
use crate::editor::feature::{Feature, rounded};
use crate::editor::rect::Rect;
use crate::tile::tile_at;

/// Each grid has a legend of its own. A map with more is edited only as text.
const MOST_GRIDS: usize = 64;

#[derive(Debug, Clone)]
pub struct Line {
    pub text: String,
    /// Empty if it ended the file.
    pub end: &'static str,
    pub body: Body,
    /// Whether an edit added it. The editor may drop or merge those, but not the map's own.
    pub is_ours: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Body {
    /// Nothing, or only a comment.
    Blank,
    /// A title, or what the reader leaves out.
    Prose,
    Heading(Part),
    /// A setting, a picture, or the `step` or `base` of heights.
    Named(Part),
    Symbol(Rc<str>, Rc<Phrase>),
    Place(Place),
    Row(Row),
}

/// The right side of a line of the legend or the places.
#[derive(Debug, Default, PartialEq)]
pub struct Phrase {
    pub text: String,
    pub features: Vec<Feature>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub rect: Rect,
    pub offset: Offset,
    pub phrase: Rc<Phrase>,
}

/// How far a text's lines could be told apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reading {
    Understood,
    Foreign,
    Failed,
}

impl Phrase {
    pub fn of(text: &str) -> Rc<Self> {
        Rc::new(Self {
            text: text.into(),
            features: Feature::all_in(text),
        })
    }
}

impl Body {
    pub fn definition(part: Part, text: &str) -> Self {
        let Some([left, right]) = definition(text).map(|sides| sides.map(|side| &text[side]))
        else {
            return Self::Prose;
        };
        match (part, editing::corners(left)) {
            (Part::Legend, _) => Self::Symbol(left.into(), Phrase::of(right)),
            (Part::Places, Ok([first, last])) => Self::Place(Place {
                rect: Rect::between(tile_at(first), tile_at(last)),
                offset: first.map(|at| rounded(at - at.floor())),
                phrase: Phrase::of(right),
            }),
            (Part::Places, Err(_)) => Self::Prose,
            _ => Self::Named(part),
        }
    }
}

impl Line {
    /// The two sides of its `=`.
    pub fn sides(&self) -> Option<[&str; 2]> {
        Some(definition(&self.text)?.map(|side| &self.text[side]))
    }

    /// The same line with other sides, and its own blanks and comment.
    pub fn with_sides(&self, part: Part, sides: [&str; 2]) -> Self {
        let mut text = self.text.clone();
        if let Some([left, right]) = definition(&self.text) {
            text.replace_range(right, sides[1]);
            text.replace_range(left, sides[0]);
        }
        Self {
            body: Body::definition(part, &text),
            text,
            ..*self
        }
    }

    /// From its `//` on.
    pub fn comment(&self) -> Option<&str> {
        let said = match &self.body {
            Body::Row(row) => row.end(),
            _ => definition(&self.text).map_or(0, |[_, right]| right.end),
        };
        let rest = &self.text[said..];
        rest.find("//").map(|start| &rest[start..])
    }

    pub fn phrase(&self) -> Option<&Phrase> {
        match &self.body {
            Body::Symbol(_, phrase) | Body::Place(Place { phrase, .. }) => Some(phrase),
            _ => None,
        }
    }
}

pub fn read(text: &str, files: &Files, path: &Path) -> (Vec<Rc<Line>>, Reading) {
    let (mut roles, reading) = match editing::outline(text, files, path) {
        Ok(outline) if grid_count(&outline) > MOST_GRIDS => (Default::default(), Reading::Failed),
        Ok(outline) if !outline.is_foreign => (outline.lines, Reading::Understood),
        Ok(_) => (Default::default(), Reading::Foreign),
        Err(_) => (Default::default(), Reading::Failed),
    };
    let line = |(number, (text, end)): (u32, (&str, &'static str))| {
        let body = match roles.remove(&number) {
            None => Body::Blank,
            Some(LineRole::Prose) => Body::Prose,
            Some(LineRole::Heading(part)) => Body::Heading(part),
            Some(LineRole::Definition(part)) => Body::definition(part, text),
            Some(LineRole::Row(cells)) => Body::Row(Row::find(text, &cells)),
        };
        Rc::new(Line {
            text: text.into(),
            end,
            body,
            is_ours: false,
        })
    };
    ((1..).zip(split(text)).map(line).collect(), reading)
}

fn grid_count(outline: &Outline) -> usize {
    let roles = outline.lines.values();
    roles
        .filter(|role| matches!(role, LineRole::Heading(Part::Grid)))
        .count()
}

/// Each line, and what ends it.
fn split(mut text: &str) -> impl Iterator<Item = (&str, &'static str)> {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let end = ["\r\n", "\n", "\r"]
            .into_iter()
            .find(|end| rest.starts_with(end));
        let end = end.unwrap_or_default();
        text = &rest[end.len()..];
        (!line.is_empty() || !end.is_empty()).then_some((line, end))
    })
}
