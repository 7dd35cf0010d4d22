//! Edits of one feature.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use gridcast::Side;
use gridcast::internal::editing::property_name;

use super::heights::Headroom;
use super::paint::{make_room_for, move_start};
use super::{Editing, Ref};
use crate::editor::contents::{MIDDLE, Offset};
use crate::editor::feature::{Feature, KIND, rounded};
use crate::editor::sort::Sort;
use crate::tile::{Tile, beside, tile_at};

/// Positions are written to so many parts of a tile.
const POSITION_PARTS: f64 = 1000.0;

impl Editing<'_> {
    pub(super) fn place(&mut self, feature: Feature, position: [f64; 2]) -> Result<Option<Ref>> {
        let (tile, offset) = self.locate(position)?;
        self.admit(&feature)?;
        match feature.sort() {
            Sort::Start => move_start(self.document, &feature, tile, offset)?,
            sort if sort.is_point() => self.document.rewrite([tile], |_, cell| {
                make_room_for(cell, &feature);
                cell.add_at(feature.clone(), offset);
            })?,
            _ => self.paint(&[tile], &feature, false)?,
        }
        Ok(self.find(tile, &feature, offset))
    }

    pub(super) fn move_feature(&mut self, place: Ref, position: [f64; 2]) -> Result<Option<Ref>> {
        let (item, (tile, offset)) = (self.item(place)?, self.locate(position)?);
        let sort = item.feature.sort();
        ensure!(
            !sort.is_surface(),
            "a {} is painted, and cannot be moved by itself",
            item.feature.class
        );
        if tile == place.cell && (offset == item.offset || !sort.is_point()) {
            return Ok(Some(place));
        }
        // What was a wall with a switch in it is then a wall.
        let wall = (sort.is_block() || sort == Sort::Panel).then(|| self.wall_near(place.cell));
        self.document.rewrite([place.cell], |_, cell| {
            cell.0.remove(place.index);
            if let Some(wall) = wall.clone().filter(|_| !cell.is_block()) {
                cell.add(wall);
            }
        })?;
        if !sort.is_point() {
            return self.place(item.feature, position);
        }
        // Dragging a thing over a wall is not to open it.
        self.document
            .rewrite([tile], |_, cell| cell.add_at(item.feature.clone(), offset))?;
        Ok(self.find(tile, &item.feature, offset))
    }

    pub(super) fn remove(&mut self, place: Ref) -> Result<()> {
        let feature = self.item(place)?.feature;
        self.document.rewrite(
            self.cells_of(place.cell, &feature),
            |_, cell| match feature.sort() {
                Sort::Wall => cell.open(),
                sort if sort.is_surface() => {
                    cell.0.retain(|item| item.feature.class != feature.class)
                }
                _ if feature.spreads() => cell.0.retain(|item| item.feature != feature),
                _ => drop(cell.0.remove(place.index)),
            },
        )
    }

    pub(super) fn set(
        &mut self,
        place: Ref,
        name: &str,
        value: Option<&str>,
    ) -> Result<Option<Ref>> {
        let (item, name) = (self.item(place)?, property_name(name));
        let (old, mut new) = (&item.feature, item.feature.clone());
        new.set(&name, value);
        if name == KIND && new.kind.is_none() && new.is_bare() {
            new.set(KIND, new.usual_kind());
        }
        new.check()?;
        let mut said = Feature::of(&old.class);
        said.set(&name, new.get(&name));
        if !said.is_bare() && said.needs_version_2() {
            self.document.raise_version()?;
        }
        let is_floor = matches!(
            (old.sort(), &*name),
            (Sort::Floor, "height") | (Sort::Stairs | Sort::Lift, "from" | "to")
        );
        let raised = new
            .number(&name)
            .filter(|_| is_floor)
            .map(|it| (it, Headroom::of(self.document)));
        self.document
            .rewrite(self.cells_of(place.cell, old), |_, cell| {
                if old.sort().is_surface() {
                    cell.set_surface(&old.class, &name, new.get(&name));
                } else {
                    let items = cell.0.iter_mut().enumerate();
                    let own = items.filter(|(index, it)| {
                        it.feature == *old && (old.spreads() || *index == place.index)
                    });
                    own.for_each(|(_, item)| item.feature = new.clone());
                }
                if let Some((floor, headroom)) = raised.as_ref().filter(|_| !cell.is_block()) {
                    headroom.make_over(cell, *floor);
                }
            })?;
        Ok(self.find(place.cell, &new, item.offset))
    }

    /// The cells that have one feature between them.
    fn cells_of(&self, first: Tile, feature: &Feature) -> BTreeSet<Tile> {
        let (mut cells, mut unvisited) = (BTreeSet::from([first]), vec![first]);
        while let Some(tile) = unvisited.pop().filter(|_| feature.spreads()) {
            for next in Side::ALL.map(|side| beside(tile, side)) {
                if !cells.contains(&next)
                    && self
                        .document
                        .contents(next)
                        .features()
                        .any(|it| it == feature)
                {
                    cells.insert(next);
                    unvisited.push(next);
                }
            }
        }
        cells
    }

    /// The cell that a position is in, and where in it.
    fn locate(&self, position: [f64; 2]) -> Result<(Tile, Offset)> {
        let position = position.map(|at| (at * POSITION_PARTS).round() / POSITION_PARTS);
        let tile @ [x, y] = tile_at(position);
        ensure!(
            self.document.bounds().contains(tile),
            "{x},{y} is outside the map"
        );
        Ok((tile, position.map(|at| rounded(at - at.floor()))))
    }

    /// Where a feature has ended up among its cell's. Writing may reorder them, and respell it.
    pub(super) fn find(&self, cell: Tile, feature: &Feature, offset: Offset) -> Option<Ref> {
        let offset = if feature.sort().is_point() {
            offset
        } else {
            MIDDLE
        };
        let settled = self.document.contents(cell).settled().into_iter();
        let alike = settled.filter(|(_, item)| item.feature.class == feature.class);
        let (index, _) =
            alike.max_by_key(|(_, item)| (item.offset == offset, item.feature == *feature))?;
        Some(Ref { cell, index })
    }
}
