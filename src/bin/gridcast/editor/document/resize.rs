//! Adds cells to a map on any side, or cuts them off.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use gridcast::internal::editing::{MAP_SIDE, Part};

use super::index::Grid;
use super::line::{Body, Line};
use super::row::Row;
use super::symbols::Symbols;
use super::{Dirty, Document, places};
use crate::editor::feature::{Feature, KIND};
use crate::editor::rect::Rect;
use crate::editor::sort::Sort;

type Replacements = BTreeMap<usize, Vec<Rc<Line>>>;

impl Document {
    /// Makes a rectangle the whole map. Where it reaches off the old one, there is wall.
    pub fn resize(&mut self, kept: Rect) -> Result<()> {
        let [width, height] = kept.size();
        ensure!(
            width.max(height) <= MAP_SIDE as i32,
            "a map is at most {MAP_SIDE} cells on a side, and this would be {width} by {height}"
        );
        if kept == self.bounds() {
            return Ok(());
        }
        let main = self.index.main_grid().context("the map has no grid")?;
        let (mut symbols, mut replacements) = (Symbols::default(), Replacements::new());
        for grid in &self.index.grids {
            let blank = symbols.choose(self, grid, &[])?;
            let outside = match grid.rows == main.rows {
                true => symbols.choose(self, grid, &[self.usual_wall()])?,
                false => blank.clone(),
            };
            replacements.extend(self.resized_rows(grid, kept, [&blank, &outside]));
        }
        replacements.extend(self.moved_places(kept));
        for (number, lines) in replacements.into_iter().rev() {
            self.replace(number, lines);
        }
        self.done.dirty = Dirty::Everything;
        self.reindex();
        self.update_legend(symbols, &Default::default());
        self.keep_readable()
    }

    /// The commonest wall of the map's northern edge.
    pub fn usual_wall(&self) -> Feature {
        let edge = self.bounds().edge(gridcast::Side::North);
        let layers = self.layers(edge);
        let features = edge
            .tiles()
            .flat_map(|tile| layers.placed(tile))
            .map(|(it, _)| it);
        let walls =
            Vec::from_iter(features.filter(|it| it.sort() == Sort::Wall && it.kind.is_some()));
        let commonest = walls
            .iter()
            .max_by_key(|wall| walls.iter().filter(|it| it == wall).count());
        commonest.map_or_else(
            || Feature::of("wall").with(KIND, "stone"),
            |&wall| wall.clone(),
        )
    }

    fn resized_rows(&self, grid: &Grid, kept: Rect, [blank, outside]: [&str; 2]) -> Replacements {
        let mut replacements =
            Replacements::from_iter(grid.rows.iter().map(|&row| (row, Vec::new())));
        let separator = grid.separator(&self.lines);
        for strip in kept.rows() {
            // A new row is laid out as the nearest old one is.
            let y = strip.first[1];
            let nearest = y.clamp(0, grid.rows.len() as i32 - 1);
            let (number, is_old) = (grid.rows[nearest as usize], nearest == y);
            let line = &self.lines[number];
            let Body::Row(row) = &line.body else { continue };
            let symbols =
                strip
                    .tiles()
                    .map(|tile| match row.symbol(&line.text, tile[0] as usize) {
                        _ if !self.bounds().contains(tile) => outside,
                        symbol if is_old && !symbol.is_empty() => symbol,
                        _ => blank,
                    });
            let suffix = &line.text[row.end()..];
            let uncommented = suffix.split("//").next().unwrap_or_default().trim_end();
            let layout = [
                &line.text[..row.start()],
                separator,
                if is_old { suffix } else { uncommented },
            ];
            let (text, row) = Row::written(layout, symbols);
            let end = if is_old { line.end } else { self.line_end };
            let written = Line {
                text,
                end,
                body: Body::Row(row),
                is_ours: false,
            };
            replacements.entry(number).or_default().push(written.into());
        }
        for (y, &number) in (0..).zip(&grid.rows) {
            if !(kept.first[1]..=kept.last[1]).contains(&y) {
                replacements
                    .entry(number)
                    .or_default()
                    .extend(self.remains_of(number));
            }
        }
        replacements.retain(
            |&number, lines| !matches!(&lines[..], [only] if only.text == self.lines[number].text),
        );
        replacements
    }

    fn moved_places(&self, kept: Rect) -> Replacements {
        let mut replacements = Replacements::new();
        for (number, line) in self.lines.iter().enumerate() {
            let Body::Place(place) = &line.body else {
                continue;
            };
            let lines = match place
                .rect
                .overlap(kept)
                .map(|it| it.moved(kept.first.map(|at| -at)))
            {
                Some(rect) if rect == place.rect => continue,
                Some(rect) => {
                    let corners = places::corners(rect, place.offset);
                    vec![
                        line.with_sides(Part::Places, [&corners, &place.phrase.text])
                            .into(),
                    ]
                }
                None => self.remains_of(number),
            };
            replacements.insert(number, lines);
        }
        replacements
    }
}
