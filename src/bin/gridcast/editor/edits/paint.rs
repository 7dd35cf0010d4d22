//! Painting and erasing: what a new feature takes the place of.

use anyhow::{Result, ensure};
use gridcast::Side;
use serde::Deserialize;

use super::Editing;
use super::heights::Headroom;
use crate::editor::contents::{Contents, MIDDLE, Offset, SHAPE_PROPERTIES};
use crate::editor::document::Document;
use crate::editor::feature::{Feature, KIND};
use crate::editor::rect::Rect;
use crate::editor::sort::Sort;
use crate::tile::{Tile, beside, side_name};

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rubbed {
    /// The things if there are any, else what is built, else the surfaces.
    Top,
    Things,
    Walls,
    All,
}

impl Editing<'_> {
    pub(super) fn paint(
        &mut self,
        tiles: &[Tile],
        feature: &Feature,
        keep_walls: bool,
    ) -> Result<()> {
        let Some(&last) = tiles.last() else {
            return Ok(());
        };
        self.admit(feature)?;
        let sort = feature.sort();
        if sort == Sort::Start {
            return move_start(self.document, feature, last, MIDDLE);
        }
        let wall = matches!(sort, Sort::Block | Sort::Fixture).then(|| self.wall_near(last));
        let headroom = Headroom::of(self.document);
        let highest = ["from", "to"]
            .into_iter()
            .filter_map(|end| feature.number(end))
            .reduce(f64::max);
        self.document
            .rewrite(tiles.iter().copied(), |_, cell| match sort {
                Sort::Wall => build_wall(cell, feature),
                Sort::Floor | Sort::Ceiling | Sort::Ambient | Sort::Face => {
                    if sort == Sort::Floor && !keep_walls {
                        cell.open();
                    }
                    cover(cell, feature);
                }
                Sort::Block | Sort::Fixture => build_block(cell, feature, wall.as_ref()),
                Sort::Stairs | Sort::Lift => {
                    lay_steps(cell, feature);
                    highest.inspect(|&floor| headroom.make_over(cell, floor));
                }
                _ if cell
                    .0
                    .iter()
                    .any(|it| it.feature == *feature && it.offset == MIDDLE) => {}
                _ => put(cell, feature),
            })
    }

    /// The picture of a cell's wall, or that of one beside it.
    pub(super) fn wall_near(&self, tile: Tile) -> Feature {
        let layers = self.document.layers(Rect::of(tile).grown(1));
        let mut near = [tile]
            .into_iter()
            .chain(Side::ALL.map(|side| beside(tile, side)));
        let wall = near.find_map(|tile| layers.contents(tile).surface("wall")?.kind);
        Feature::of("wall").with(KIND, wall.unwrap_or("stone".into()))
    }

    pub(super) fn erase(&mut self, tiles: Vec<Tile>, what: Rubbed) -> Result<()> {
        let is_built = |sort: Sort| {
            sort.is_block() || matches!(sort, Sort::Panel | Sort::Face | Sort::Solidity)
        };
        let is_on_top = |sort: Sort| sort.is_thing() || sort == Sort::Fixture;
        self.document.rewrite(tiles, |_, cell| match what {
            Rubbed::Things => cell.remove(is_on_top),
            Rubbed::Walls => cell.remove(is_built),
            Rubbed::Top if cell.has(is_on_top) => cell.remove(is_on_top),
            Rubbed::Top if cell.has(is_built) => cell.remove(is_built),
            Rubbed::Top | Rubbed::All => cell.0.clear(),
        })
    }

    pub(super) fn room(
        &mut self,
        rect: Rect,
        wall: &str,
        [floor, ceiling]: [Option<String>; 2],
    ) -> Result<()> {
        let wall = Feature::of("wall").with(KIND, wall);
        let surfaces = [("floor", floor), ("ceiling", ceiling)].into_iter();
        let surfaces = Vec::from_iter(
            surfaces.filter_map(|(class, it)| Some(Feature::of(class).with(KIND, it?))),
        );
        surfaces
            .iter()
            .chain([&wall])
            .try_for_each(|feature| self.admit(feature))?;
        self.document.rewrite(self.on_map(rect), |tile, cell| {
            if !rect.is_on_outline(tile) {
                cell.open();
                surfaces.iter().for_each(|surface| cover(cell, surface));
            } else if !cell.has(|sort| matches!(sort, Sort::Panel | Sort::Block | Sort::Fixture)) {
                build_wall(cell, &wall);
            }
        })
    }

    /// `ends` are corners of cells: `[x, y]` is the north-west one of that cell.
    pub(super) fn thin_wall(
        &mut self,
        [from, to]: [Tile; 2],
        picture: Option<&str>,
        seen_from: Option<Side>,
    ) -> Result<()> {
        let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let before = [Side::North, Side::West][along];
        let sides = [before, before.opposite()];
        ensure!(
            seen_from.is_none_or(|side| sides.contains(&side)),
            "that wall can be seen only from the {} or the {}",
            side_name(sides[0]),
            side_name(sides[1])
        );
        let after = (from[along].min(to[along])..from[along].max(to[along])).map(|at| {
            let mut tile = from;
            tile[along] = at;
            tile
        });
        for side in sides {
            let class = side_name(side.opposite());
            let is_seen = seen_from.is_none_or(|seen_from| seen_from == side);
            let face = picture
                .filter(|_| is_seen)
                .map(|it| Feature::of(class).with(KIND, it));
            if picture.is_none() && !is_seen {
                continue;
            }
            face.iter().try_for_each(|face| self.admit(face))?;
            let tiles = after.clone().map(|tile| {
                if side == before {
                    beside(tile, before)
                } else {
                    tile
                }
            });
            self.document.rewrite(tiles, |_, cell| match &face {
                _ if cell.is_block() => {}
                Some(face) => cover(cell, face),
                None => cell.0.retain(|item| item.feature.class != class),
            })?;
        }
        Ok(())
    }
}

/// Puts the start in a cell, and takes it from where it was. It keeps its heading unless given one.
pub fn move_start(
    document: &mut Document,
    start: &Feature,
    tile: Tile,
    offset: Offset,
) -> Result<()> {
    let mut start = start.clone();
    if let Some(old) = document.start() {
        let contents = document.contents(old);
        let heading = contents
            .features()
            .find(|it| it.class == "start")
            .and_then(|it| it.get("facing"));
        if start.get("facing").is_none() {
            start.set("facing", heading);
        }
        document.rewrite([old], |_, cell| cell.remove(|sort| sort == Sort::Start))?;
    }
    document.rewrite([tile], |_, cell| {
        make_room_for(cell, &start);
        cell.add_at(start.clone(), offset);
    })
}

/// Gives a surface a picture and properties. It keeps its heights, but not what went with the old picture.
fn cover(cell: &mut Contents, surface: &Feature) {
    let class = &*surface.class;
    if let Some(old) = cell.surface(class).filter(|_| surface.kind.is_some()) {
        let lasts = |name| {
            surface.get(name).is_some() || SHAPE_PROPERTIES.contains(&name) && !surface.is_sky()
        };
        for (name, _) in old.entries().filter(|&(name, _)| !lasts(name)) {
            cell.set_surface(class, name, None);
        }
    }
    for (name, value) in surface.entries() {
        cell.set_surface(class, name, Some(value));
    }
}

/// Takes out what cannot be in a block. The start stays, so that it is not lost unseen.
fn wall_up(cell: &mut Contents) {
    if !cell.is_block() {
        cell.remove(|sort| {
            !matches!(
                sort,
                Sort::Floor | Sort::Ceiling | Sort::Ambient | Sort::Start
            )
        });
    }
}

fn build_wall(cell: &mut Contents, wall: &Feature) {
    wall_up(cell);
    if wall.kind.is_some() {
        cell.0
            .retain(|item| item.feature.sort() != Sort::Face && item.feature.class != "exit");
        // A pushwall's own picture would hide the new one.
        let pushwalls = cell
            .0
            .iter_mut()
            .filter(|item| item.feature.class == "secret");
        pushwalls.for_each(|item| item.feature.kind = None);
    }
    cover(cell, wall);
}

/// `wall` is for one that has no picture of its own, and no block yet.
fn build_block(cell: &mut Contents, feature: &Feature, wall: Option<&Feature>) {
    wall_up(cell);
    let is_on_one_face = feature.sort() == Sort::Fixture && feature.facing_side().is_some();
    cell.0.retain(|item| match item.feature.sort() {
        Sort::Block => false,
        Sort::Fixture => {
            is_on_one_face
                && item
                    .feature
                    .facing_side()
                    .is_some_and(|it| Some(it) != feature.facing_side())
        }
        _ => true,
    });
    if feature.sort() == Sort::Block && feature.kind.is_some() {
        cell.remove(|sort| matches!(sort, Sort::Wall | Sort::Face));
    } else if let Some(wall) = wall.filter(|_| !cell.is_block()) {
        cover(cell, wall);
    }
    cell.add(feature.clone());
}

pub(super) fn lay_steps(cell: &mut Contents, feature: &Feature) {
    cell.open();
    // A lift starts from its cell's floor, which stairs have none of.
    if feature.class == "stairs" {
        cell.set_surface("floor", "height", None);
    }
    cell.remove(|sort| matches!(sort, Sort::Panel | Sort::Stairs | Sort::Lift));
    cell.add(feature.clone());
}

/// Puts in what replaces only its own sort.
fn put(cell: &mut Contents, feature: &Feature) {
    let sort = feature.sort();
    make_room_for(cell, feature);
    cell.0.retain(|item| match item.feature.sort() {
        Sort::Lift | Sort::Sprite | Sort::Pad if sort == Sort::Panel => false,
        Sort::Unseen => {
            (&item.feature.class, &item.feature.kind) != (&feature.class, &feature.kind)
        }
        own => own != sort || item.offset != MIDDLE,
    });
    cell.add(feature.clone());
}

/// Opens a block for what cannot be in one. A wall with a height of its own is ground to stand on.
pub(super) fn make_room_for(cell: &mut Contents, feature: &Feature) {
    let is_ground = || {
        cell.surface("wall")
            .is_some_and(|wall| wall.get("height").is_some())
    };
    let is_shelved = matches!(&*feature.class, "pickup" | "treasure")
        && cell.features().any(|it| it.class == "alcove");
    let needs_room = match feature.sort() {
        Sort::Panel => true,
        Sort::Sprite | Sort::Start | Sort::Pad => {
            !is_shelved && !is_ground() && feature.get("on").is_none()
        }
        _ => false,
    };
    if needs_room {
        cell.open();
    }
}
