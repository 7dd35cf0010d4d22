//! Copying, pasting and moving cells with all that is in them. A clip is a small text map.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::Editing;
use super::wires::Names;
use crate::editor::contents::{Contents, Offset};
use crate::editor::document::{Document, Part};
use crate::editor::feature::Feature;
use crate::editor::rect::{Rect, sum};
use crate::editor::sort::Sort;
use crate::tile::Tile;

type Placed = Vec<(Feature, Offset)>;
/// What is in each cell.
type Cells = BTreeMap<Tile, Placed>;

pub fn copy(document: &Document, rect: Rect) -> Result<String> {
    let rect = rect
        .overlap(document.bounds())
        .context("there is nothing there to copy")?;
    Ok(document.head() + &document.layers(rect).to_text())
}

fn placed(contents: &Contents) -> Placed {
    contents
        .settled()
        .into_iter()
        .map(|(_, item)| (item.feature, item.offset))
        .collect()
}

/// The cells of a rectangle, each under the place that it is to go to.
fn lifted(document: &Document, rect: Rect, by: [i32; 2]) -> Cells {
    let layers = document.layers(rect);
    rect.tiles()
        .map(|tile| (sum(tile, by), placed(&layers.contents(tile))))
        .collect()
}

fn features_mut(cells: &mut Cells) -> impl Iterator<Item = &mut Feature> {
    cells.values_mut().flatten().map(|(feature, _)| feature)
}

impl Editing<'_> {
    /// Leaves open floor behind.
    pub(super) fn move_cells(&mut self, rect: Rect, by: [i32; 2]) -> Result<()> {
        let bounds = self.document.bounds();
        let Some(rect) = rect.overlap(bounds) else {
            return Ok(());
        };
        ensure!(
            bounds.union(rect.moved(by)) == bounds,
            "that would move cells off the map; make the map larger first"
        );
        let mut cells = Cells::from_iter(rect.tiles().map(|tile| (tile, Vec::new())));
        cells.extend(lifted(self.document, rect, by));
        self.put_down(&cells)
    }

    pub(super) fn paste(&mut self, clip: &str, at: Tile) -> Result<()> {
        let clip = Document::open(&self.document.name, clip.as_bytes(), &self.document.files);
        ensure!(
            clip.is_understood() && clip.size()[0] > 0,
            "what was copied is not a part of a map"
        );
        let Some(landing) = clip.bounds().moved(at).overlap(self.document.bounds()) else {
            return Ok(());
        };
        let mut cells = lifted(&clip, landing.moved(at.map(|at| -at)), at);
        // A map has one start, and the one that it has stays.
        let mut wants_start = self
            .document
            .start()
            .is_none_or(|start| landing.contains(start));
        for placed in cells.values_mut() {
            placed.retain(|(feature, _)| {
                feature.sort() != Sort::Start || std::mem::take(&mut wants_start)
            });
        }
        self.rename_ids(&mut cells);
        self.adopt_pictures(&clip, &mut cells)?;
        if clip.is_version_2() && features_mut(&mut cells).any(|it| it.needs_version_2()) {
            self.document.raise_version()?;
        }
        self.put_down(&cells)
    }

    /// So that the copy of a switch opens the copy of its door.
    fn rename_ids(&self, cells: &mut Cells) {
        let mut names = Names::of(self.document);
        let ids = BTreeSet::from_iter(features_mut(cells).filter_map(|feature| feature.id()));
        let taken = Vec::from_iter(ids.iter().filter(|id| names.has(id)).cloned());
        names.add(ids);
        let renamed =
            BTreeMap::from_iter(taken.into_iter().map(|id| (id.clone(), names.make(&id))));
        for feature in features_mut(cells) {
            if let Some(id) = feature.id().and_then(|id| renamed.get(&id)) {
                feature.set("id", Some(id));
            }
            let targets = feature.targets();
            if feature.get("level").is_none() && targets.iter().any(|it| renamed.contains_key(it)) {
                let targets = targets
                    .iter()
                    .map(|target| &**renamed.get(target).unwrap_or(target));
                feature.set("target", Some(&Vec::from_iter(targets).join(",")));
            }
        }
    }

    /// Defines the pictures that the cells use and the map lacks.
    fn adopt_pictures(&mut self, clip: &Document, cells: &mut Cells) -> Result<()> {
        let mut used = BTreeSet::new();
        for feature in features_mut(cells) {
            used.extend(feature.entries().map(|(_, value)| value.to_lowercase()));
        }
        let own = self.document.definitions(Part::Pictures);
        for (name, phrase) in clip.definitions(Part::Pictures) {
            if used.contains(&name) && !own.contains_key(&name) {
                self.document.define(Part::Pictures, &name, Some(&phrase))?;
            }
        }
        Ok(())
    }

    fn put_down(&mut self, cells: &Cells) -> Result<()> {
        self.document.rewrite(cells.keys().copied(), |tile, cell| {
            if placed(cell) != cells[&tile] {
                cell.0.clear();
                cells[&tile]
                    .iter()
                    .for_each(|(feature, offset)| cell.add_at(feature.clone(), *offset));
            }
        })
    }
}
