//! Heights of floors, ceilings, walls and roofs, and stairs.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use gridcast::Side;
use gridcast::internal::MAX_HEIGHT;
use serde::Deserialize;

use super::Editing;
use super::paint::lay_steps;
use crate::editor::contents::{Contents, Item};
use crate::editor::document::Document;
use crate::editor::feature::{Feature, names_sky, rounded};
use crate::editor::rect::Rect;
use crate::editor::sort::Sort;
use crate::tile::{Tile, beside, side_name};

/// The room that a raised floor keeps under its ceiling.
const STOREY: f64 = 1.0;
/// As high as a body climbs. It is also how thick a new roof is.
const STEP: f64 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Surface {
    Floor,
    Ceiling,
    Wall,
    /// That of a roof.
    Top,
}

/// The ceiling of a cell that says nothing of its own.
pub struct Headroom {
    is_roofed: bool,
    height: f64,
}

impl Headroom {
    pub fn of(document: &Document) -> Self {
        let height = document
            .setting("ceiling_height")
            .and_then(|it| it.parse().ok());
        Self {
            is_roofed: !document.setting("ceiling").is_some_and(|it| names_sky(&it)),
            height: height.unwrap_or(STOREY),
        }
    }

    /// `None` under the sky.
    fn ceiling(&self, cell: &Contents) -> Option<f64> {
        match cell.surface("ceiling") {
            Some(ceiling) => {
                (!ceiling.is_sky()).then(|| ceiling.number("height").unwrap_or(self.height))
            }
            None => self.is_roofed.then_some(self.height),
        }
    }

    /// Raises a ceiling that would be too low over a floor. One that can be walked on is left
    /// until the floor would pass it.
    pub fn make_over(&self, cell: &mut Contents, floor: f64) {
        let is_bridge = top_of(cell).is_some();
        let least = if is_bridge { floor } else { floor + STOREY }.min(MAX_HEIGHT);
        if self.ceiling(cell).is_some_and(|ceiling| ceiling < least) {
            set_ceiling(cell, least);
        }
    }
}

fn top_of(cell: &Contents) -> Option<f64> {
    cell.surface("ceiling")?.number("top")
}

fn say(cell: &mut Contents, class: &str, name: &str, height: f64) {
    cell.set_surface(class, name, Some(&rounded(height).to_string()));
}

/// The roof's top gives way to it.
fn set_ceiling(cell: &mut Contents, height: f64) {
    say(cell, "ceiling", "height", height);
    if top_of(cell).is_some_and(|top| top < height) {
        say(cell, "ceiling", "top", height);
    }
}

fn set_floor(cell: &mut Contents, height: f64) {
    cell.remove(|sort| sort == Sort::Stairs);
    let lifts = cell
        .0
        .iter_mut()
        .filter(|item| item.feature.sort() == Sort::Lift);
    lifts.for_each(|lift| lift.feature.set("from", None));
    let is_own = |item: &Item| item.feature.class != "floor" || !item.is_shared;
    // A door with no height takes that of the floor beside it.
    if height == 0.0 && cell.0.iter().all(is_own) && !cell.has(|sort| sort == Sort::Panel) {
        cell.set_surface("floor", "height", None);
    } else {
        say(cell, "floor", "height", height);
    }
}

fn set_wall(cell: &mut Contents, height: f64) {
    let own = cell
        .0
        .iter_mut()
        .find(|item| item.feature.sort() == Sort::Block);
    match own {
        Some(block) => block
            .feature
            .set("height", Some(&rounded(height).to_string())),
        None => say(cell, "wall", "height", height),
    }
}

impl Editing<'_> {
    /// Each cell goes to `to`, or else starts from its own height, and then rises by `by`.
    pub(super) fn height(
        &mut self,
        tiles: Vec<Tile>,
        surface: Surface,
        to: Option<f64>,
        by: f64,
    ) -> Result<()> {
        if to.is_none() && by == 0.0 {
            return Ok(());
        }
        let now = HashMap::<_, _>::from_iter(tiles.iter().map(|&tile| (tile, self.survey(tile))));
        let (headroom, mut has_changed) = (Headroom::of(self.document), false);
        let new = |old: f64| (to.unwrap_or(old) + by).clamp(-MAX_HEIGHT, MAX_HEIGHT);
        self.document.rewrite(tiles, |tile, cell| {
            let (before, floor, ground) = (
                cell.clone(),
                now[&tile].floor_height(),
                now[&tile].ground_height(),
            );
            let ceiling = headroom.ceiling(cell);
            match surface {
                _ if cell.is_block() != (surface == Surface::Wall) => {}
                Surface::Wall if new(ground) != ground => set_wall(cell, new(ground)),
                Surface::Floor if new(floor) != floor => {
                    set_floor(cell, new(floor));
                    if new(floor) > floor {
                        headroom.make_over(cell, new(floor));
                    }
                }
                Surface::Ceiling => {
                    let height = new(ceiling.unwrap_or(floor + STOREY)).max(floor);
                    if Some(height) != ceiling {
                        set_ceiling(cell, height);
                    }
                }
                Surface::Top => {
                    let top = new(top_of(cell).or(ceiling).unwrap_or(floor + STOREY)).max(floor);
                    if ceiling.is_none_or(|ceiling| ceiling > top) {
                        say(cell, "ceiling", "height", (top - STEP).max(floor));
                    }
                    say(cell, "ceiling", "top", top);
                }
                Surface::Wall | Surface::Floor => {}
            }
            has_changed |= *cell != before;
        })?;
        match has_changed {
            true => self.document.raise_version(),
            false => Ok(()),
        }
    }

    pub(super) fn stairs(
        &mut self,
        rect: Rect,
        toward: Side,
        from: Option<f64>,
        to: Option<f64>,
    ) -> Result<()> {
        let Some(rect) = rect.overlap(self.document.bounds()) else {
            return Ok(());
        };
        let first_steps = rect.edge(toward.opposite());
        let before = Vec::from_iter(
            first_steps
                .tiles()
                .map(|it| self.survey(beside(it, toward.opposite()))),
        );
        let landing = before.into_iter().find(|cell| !cell.is_block());
        let from = from.unwrap_or(
            landing
                .unwrap_or(self.survey(first_steps.first))
                .floor_height(),
        );
        let axis = usize::from(toward.step()[0] == 0);
        let count = f64::from(rect.size()[axis]);
        let to = to.unwrap_or(from + STEP * count);
        ensure!(
            from.abs().max(to.abs()) <= MAX_HEIGHT,
            "a height is from -{MAX_HEIGHT} to {MAX_HEIGHT}"
        );
        let stairs = Feature::of("stairs").with("facing", side_name(toward));
        let stairs = stairs.with("from", rounded(from)).with("to", rounded(to));
        self.admit(&stairs)?;
        let headroom = Headroom::of(self.document);
        self.document.rewrite(rect.tiles(), |_, cell| {
            lay_steps(cell, &stairs);
            headroom.make_over(cell, from.max(to));
        })
    }
}
