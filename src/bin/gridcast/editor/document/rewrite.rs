//! Gives cells new contents, by changing the lines that gave them the old.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::index::Grid;
use super::line::{Body, Line};
use super::places::Placings;
use super::symbols::Symbols;
use super::{Dirty, Document};
use crate::editor::contents::{Contents, Item, MIDDLE};
use crate::editor::feature::Feature;
use crate::editor::rect::Rect;
use crate::tile::Tile;

/// What is to be written, gathered while the lines still have their numbers.
#[derive(Default)]
struct Rewrite {
    symbols: Symbols,
    /// For each line that is a row, the cells that get another symbol.
    rows: BTreeMap<usize, Vec<(usize, String)>>,
    /// For each line of the places, what it is to say of the cells for which that changes.
    places: BTreeMap<usize, Placings>,
    added: Placings,
}

impl Document {
    /// Lets `change` have each of these cells once. Those that are off the map are passed over.
    pub fn rewrite(
        &mut self,
        tiles: impl IntoIterator<Item = Tile>,
        mut change: impl FnMut(Tile, &mut Contents),
    ) -> Result<()> {
        ensure!(
            self.is_understood(),
            "the map has errors, so mend its text first"
        );
        let bounds = self.bounds();
        let tiles = BTreeSet::from_iter(tiles.into_iter().filter(|&tile| bounds.contains(tile)));
        let Some(rect) = Rect::around(tiles.iter().copied()) else {
            return Ok(());
        };
        let (layers, mut shared) = (self.layers(rect), BTreeMap::new());
        let (mut rewrite, mut changed) = (Rewrite::default(), Vec::new());
        for &tile in &tiles {
            let mut old = layers.contents(tile);
            for item in &mut old.0 {
                let Some(line) = item.line else { continue };
                item.is_shared = *shared
                    .entry(line)
                    .or_insert_with(|| self.reaches_beyond(line, &tiles));
            }
            let mut new = old.clone();
            change(tile, &mut new);
            if new != old {
                self.plan_cell(tile, &old, new, &mut rewrite)?;
                changed.push(tile);
            }
        }
        let Some(dirty) = Rect::around(changed) else {
            return Ok(());
        };
        self.done.dirty = self.done.dirty.and(Dirty::Cells(dirty));
        self.write(rewrite)
    }

    /// Whether a line is the map's own, and fills more cells than these.
    fn reaches_beyond(&self, line: usize, tiles: &BTreeSet<Tile>) -> bool {
        match &*self.lines[line] {
            Line {
                body: Body::Place(place),
                is_ours: false,
                ..
            } => place.rect.tiles().any(|tile| !tiles.contains(&tile)),
            _ => false,
        }
    }

    fn plan_cell(
        &self,
        tile: Tile,
        old: &Contents,
        mut new: Contents,
        rewrite: &mut Rewrite,
    ) -> Result<()> {
        self.move_to_heights(tile, &mut new);
        self.move_to_grid(tile, &mut new);
        let said = |contents: &Contents, line| {
            let items = contents.0.iter().filter(|item| item.line == Some(line));
            Vec::from_iter(items.map(|item| item.feature.clone()))
        };
        let lines = BTreeSet::from_iter(old.0.iter().chain(&new.0).filter_map(|item| item.line));
        for line in lines
            .into_iter()
            .filter(|&line| said(old, line) != said(&new, line))
        {
            let features = said(&new, line);
            match self.grid_of(line) {
                Some(grid) => {
                    let symbol = rewrite.symbols.choose(self, grid, &features)?;
                    rewrite
                        .rows
                        .entry(line)
                        .or_default()
                        .push((tile[0] as usize, symbol));
                }
                None => rewrite
                    .places
                    .entry(line)
                    .or_default()
                    .add(tile, MIDDLE, features),
            }
        }
        rewrite
            .added
            .add_items(tile, new.0.into_iter().filter(|item| item.line.is_none()));
        Ok(())
    }

    fn grid_of(&self, line: usize) -> Option<&Grid> {
        self.index
            .grids
            .iter()
            .find(|grid| grid.rows.binary_search(&line).is_ok())
    }

    /// Gives a grid of heights the floor's height if it can say it, and takes it away if it cannot.
    fn move_to_heights(&self, [x, y]: Tile, contents: &mut Contents) {
        for grid in self.index.grids.iter().filter(|grid| grid.is_heights()) {
            let Some(&row) = grid.rows.get(y as usize) else {
                continue;
            };
            let fits = |item: &Item| {
                bare_height(&item.feature)
                    .is_some_and(|it| grid.key.symbol_for_height(it).is_some())
            };
            let is_unchanged = |item: &Item, symbol| {
                grid.key
                    .meaning(symbol)
                    .is_some_and(|it| it.features == [item.feature.clone()])
            };
            let gives_height = |item: &&Item| {
                item.feature.class == "floor" && item.feature.get("height").is_some()
            };
            let is_the_only = contents.0.iter().filter(gives_height).count() == 1;
            for item in &mut contents.0 {
                if item.line == Some(row)
                    && !fits(item)
                    && !is_unchanged(item, self.symbol_at(row, x as usize))
                {
                    item.line = None;
                } else if item.line.is_none() && is_the_only && fits(item) {
                    item.line = Some(row);
                }
            }
        }
    }

    /// Gives the first grid the new features that suit it, or all of them if a symbol means just that.
    fn move_to_grid(&self, [_, y]: Tile, contents: &mut Contents) {
        let Some(grid) = self.index.main_grid() else {
            return;
        };
        let Some(&row) = grid.rows.get(y as usize) else {
            return;
        };
        // The grid is laid first, so it cannot amend what a later line says.
        let is_later = |item: &&Item| item.line.is_some_and(|line| line != row);
        let later = Vec::from_iter(
            contents
                .0
                .iter()
                .filter(is_later)
                .map(|it| it.feature.sort()),
        );
        let may_move = |item: &Item| {
            let sort = item.feature.sort();
            let is_amended = sort.is_surface() && later.contains(&sort);
            item.line.is_none() && item.offset == MIDDLE && !is_amended
        };
        let together = contents
            .0
            .iter()
            .filter(|item| item.line == Some(row) || may_move(item));
        let together = Vec::from_iter(together.map(|item| item.feature.clone()));
        let has_symbol = self.symbol_meaning(grid, &together).is_some();
        for item in &mut contents.0 {
            if may_move(item) && (has_symbol || item.feature.suits_grid()) {
                item.line = Some(row);
            }
        }
    }

    fn write(&mut self, rewrite: Rewrite) -> Result<()> {
        let Rewrite {
            mut symbols,
            rows,
            places,
            added,
        } = rewrite;
        let (mut replacements, mut dropped) = (BTreeMap::new(), BTreeSet::new());
        for (number, changes) in rows {
            let (line, Some(grid)) = (&self.lines[number], self.grid_of(number)) else {
                continue;
            };
            let Body::Row(row) = &line.body else { continue };
            let is_longer = changes.iter().any(|&(x, _)| x > row.width());
            let filler = if is_longer {
                symbols.choose(self, grid, &[])?
            } else {
                String::new()
            };
            dropped.extend(
                changes
                    .iter()
                    .map(|&(x, _)| row.symbol(&line.text, x).to_owned()),
            );
            let (text, row) =
                row.changed(&line.text, &changes, [grid.separator(&self.lines), &filler]);
            let line = Line {
                text,
                body: Body::Row(row),
                ..**line
            };
            replacements.insert(number, vec![Rc::new(line)]);
        }
        for (number, placings) in places {
            replacements.insert(number, self.split_place(number, placings));
        }
        for (number, lines) in replacements.into_iter().rev() {
            self.replace(number, lines);
        }
        self.reindex();
        self.add_places(added);
        self.update_legend(symbols, &dropped);
        self.keep_readable()
    }
}

/// The height of a floor that says nothing else.
pub(super) fn bare_height(feature: &Feature) -> Option<f64> {
    feature
        .number("height")
        .filter(|_| feature.class == "floor" && feature.entries().count() == 1)
}
