//! The edits that the page can ask for.

mod area;
mod clip;
mod features;
mod heights;
mod paint;
mod wires;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use gridcast::internal::side_named;
use gridcast::{Cell, Side};
use serde::{Deserialize, Serialize};

use super::contents::Item;
use super::document::{Document, Part};
use super::feature::Feature;
use super::live::Live;
use super::rect::{Rect, sum, within_reach};
use super::sort::is_later_picture;
use crate::tile::Tile;
use area::Area;
pub use clip::copy;
use heights::Surface;
use paint::Rubbed;
pub use paint::move_start;

/// A feature, by its cell and its place among that cell's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ref {
    pub cell: Tile,
    pub index: usize,
}

/// Where a wire is to lead.
#[derive(Debug, Deserialize)]
pub struct Target {
    cell: Tile,
    index: Option<usize>,
}

/// `web/src/edit` has the same as types, with what each does.
#[derive(Debug, Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub enum Edit {
    Paint {
        area: Area,
        feature: Feature,
        #[serde(default)]
        keep_walls: bool,
    },
    Erase {
        area: Area,
        what: Rubbed,
    },
    Room {
        rect: Rect,
        wall: String,
        floor: Option<String>,
        ceiling: Option<String>,
    },
    ThinWall {
        from: Tile,
        to: Tile,
        picture: Option<String>,
        seen_from: Option<String>,
    },
    Height {
        area: Area,
        of: Surface,
        to: Option<f64>,
        by: Option<f64>,
    },
    Stairs {
        rect: Rect,
        toward: String,
        from: Option<f64>,
        to: Option<f64>,
    },
    Lift {
        rect: Rect,
        to: f64,
    },
    Place {
        at: [f64; 2],
        feature: Feature,
    },
    MoveFeature {
        feature: Ref,
        to: [f64; 2],
    },
    Remove {
        feature: Ref,
    },
    Set {
        feature: Ref,
        name: String,
        value: Option<String>,
    },
    Wire {
        from: Ref,
        to: Target,
    },
    Unwire {
        from: Ref,
        target: String,
    },
    Move {
        rect: Rect,
        by: [i32; 2],
    },
    Paste {
        clip: String,
        at: Tile,
    },
    Resize {
        north: i32,
        east: i32,
        south: i32,
        west: i32,
    },
    Setting {
        name: String,
        value: Option<String>,
    },
    Picture {
        name: String,
        phrase: Option<String>,
    },
    Text {
        text: String,
    },
}

/// What an edit works with.
pub struct Editing<'a> {
    pub document: &'a mut Document,
    pub live: &'a Live,
    /// Cells as they were when an edit first asked. While a drag is previewed, the scene is ahead
    /// of the document.
    pub surveyed: &'a mut HashMap<Tile, Cell>,
}

impl Edit {
    /// What it is called in the history.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Paint { .. } => "paint",
            Self::Erase { .. } => "erase",
            Self::Room { .. } => "room",
            Self::ThinWall { .. } => "thin wall",
            Self::Height { .. } => "height",
            Self::Stairs { .. } => "stairs",
            Self::Lift { .. } => "lift",
            Self::Place { .. } => "place",
            Self::MoveFeature { .. } | Self::Move { .. } => "move",
            Self::Remove { .. } => "remove",
            Self::Set { .. } => "property",
            Self::Wire { .. } | Self::Unwire { .. } => "wire",
            Self::Paste { .. } => "paste",
            Self::Resize { .. } => "resize",
            Self::Setting { .. } => "setting",
            Self::Picture { .. } => "picture",
            Self::Text { .. } => "text",
        }
    }

    /// Whether it can be made to a map that does not load.
    pub fn may_mend(&self) -> bool {
        matches!(
            self,
            Self::Setting { .. } | Self::Picture { .. } | Self::Text { .. }
        )
    }
}

fn side(name: &str) -> Result<Side> {
    side_named(name).with_context(|| format!("{name:?} is not north, east, south or west"))
}

impl Editing<'_> {
    /// Gives the feature that the edit made or changed, if it is about one.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<Ref>> {
        match edit {
            Edit::Place { at, feature } => return self.place(feature, at),
            Edit::MoveFeature { feature, to } => return self.move_feature(feature, to),
            Edit::Set {
                feature,
                name,
                value,
            } => return self.set(feature, &name, value.as_deref()),
            Edit::Wire { from, to } => return self.wire(from, &to),
            Edit::Unwire { from, target } => return self.unwire(from, &target),
            Edit::Paint {
                area,
                feature,
                keep_walls,
            } => self.paint(&area.tiles(self.live), &feature, keep_walls),
            Edit::Erase { area, what } => self.erase(area.tiles(self.live), what),
            Edit::Room {
                rect,
                wall,
                floor,
                ceiling,
            } => self.room(rect, &wall, [floor, ceiling]),
            Edit::ThinWall {
                from,
                to,
                picture,
                seen_from,
            } => {
                let seen_from = seen_from.as_deref().map(side).transpose()?;
                self.thin_wall([from, to].map(within_reach), picture.as_deref(), seen_from)
            }
            Edit::Height { area, of, to, by } => {
                self.height(area.tiles(self.live), of, to, by.unwrap_or(0.0))
            }
            Edit::Stairs {
                rect,
                toward,
                from,
                to,
            } => self.stairs(rect, side(&toward)?, from, to),
            Edit::Lift { rect, to } => self.paint(
                &self.on_map(rect),
                &Feature::of("lift").with("to", to),
                false,
            ),
            Edit::Remove { feature } => self.remove(feature),
            Edit::Move { rect, by } => self.move_cells(rect, by),
            Edit::Paste { clip, at } => self.paste(&clip, within_reach(at)),
            Edit::Resize {
                north,
                east,
                south,
                west,
            } => self.resize([[west, north], [east, south]]),
            Edit::Setting { name, value } => self.define(Part::Settings, &name, value.as_deref()),
            Edit::Picture { name, phrase } => self.define(Part::Pictures, &name, phrase.as_deref()),
            Edit::Text { text } => {
                self.document.set_text(&text);
                Ok(())
            }
        }?;
        Ok(None)
    }

    fn resize(&mut self, added: [[i32; 2]; 2]) -> Result<()> {
        let [before, after] = added.map(within_reach);
        let (first, last) = (
            before.map(|cells| -cells),
            sum(self.document.bounds().last, after),
        );
        ensure!(
            first[0] <= last[0] && first[1] <= last[1],
            "that would leave the map no cells"
        );
        self.document.resize(Rect::between(first, last))
    }

    fn define(&mut self, part: Part, name: &str, value: Option<&str>) -> Result<()> {
        let takes_picture = part == Part::Pictures || matches!(name, "floor" | "ceiling" | "sky");
        let is_later = |value: &str| {
            matches!(name, "ceiling_height" | "wall_height")
                || takes_picture && value.split_whitespace().any(is_later_picture)
        };
        if value.is_some_and(is_later) {
            self.document.raise_version()?;
        }
        self.document.define(part, name, value)
    }

    /// Makes the map fit to hold a feature, if any map is.
    fn admit(&mut self, feature: &Feature) -> Result<()> {
        feature.check()?;
        match feature.needs_version_2() {
            true => self.document.raise_version(),
            false => Ok(()),
        }
    }

    fn item(
        &self,
        Ref {
            cell: cell @ [x, y],
            index,
        }: Ref,
    ) -> Result<Item> {
        let item = self
            .document
            .contents(within_reach(cell))
            .0
            .into_iter()
            .nth(index);
        item.with_context(|| format!("cell {x},{y} has no such feature"))
    }

    fn on_map(&self, rect: Rect) -> Vec<Tile> {
        rect.overlap(self.document.bounds())
            .into_iter()
            .flat_map(Rect::tiles)
            .collect()
    }

    fn survey(&mut self, tile: Tile) -> Cell {
        let cell = || self.live.cell(tile).map_or(Cell::open(), |(cell, _)| cell);
        *self.surveyed.entry(tile).or_insert_with(cell)
    }
}
