//! A part of a map, written as a small map of its own.

use std::fmt::Write;
use std::rc::Rc;

use gridcast::internal::editing::Part;

use super::layers::{Layer, Layers};
use super::line::Body;
use super::{Document, places};
use crate::editor::rect::Rect;

impl Document {
    /// The settings and the pictures, which hold for every cell.
    pub fn head(&self) -> String {
        self.section(Part::Settings) + &self.section(Part::Pictures)
    }

    /// All the settings or all the pictures, under their heading.
    pub fn section(&self, part: Part) -> String {
        let lines = self
            .lines
            .iter()
            .filter(|it| matches!(it.body, Body::Named(own) if own == part));
        let heading = self.heading(part);
        [&heading]
            .into_iter()
            .chain(lines)
            .flat_map(|line| [&line.text, "\n"])
            .collect()
    }
}

impl Layers {
    /// What follows a [head](Document::head) to make a map of just these cells. It ends in `[places]`.
    pub fn to_text(&self) -> String {
        let [width, height] = self.rect.size().map(|side| side as usize);
        let row = ".".repeat(width) + "\n";
        let mut text = format!("[grid]\n{}[places]\n", row.repeat(height));
        for (y, row) in (0..).zip(self.cells.chunks(width)) {
            for depth in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
                let mut x = 0;
                for run in row.chunk_by(|one, next| are_alike(one.get(depth), next.get(depth))) {
                    let rect = Rect::between([x, y], [x + run.len() as i32 - 1, y]);
                    if let Some(Layer { phrase, offset, .. }) = run[0].get(depth) {
                        _ = writeln!(text, "{} = {}", places::corners(rect, *offset), phrase.text);
                    }
                    x += run.len() as i32;
                }
            }
        }
        text
    }
}

fn are_alike(one: Option<&Layer>, other: Option<&Layer>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => Rc::ptr_eq(&one.phrase, &other.phrase),
        (one, other) => one.is_none() && other.is_none(),
    }
}
