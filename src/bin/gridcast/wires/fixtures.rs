//! Signs, alcoves, teleporters and passages, which need no wire.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use gridcast::internal::side_named;
use gridcast::{Camera, Level, Role, Side, Thing};

use super::names::Names;
use super::{Miswiring, Wiring};
use crate::relief::{Height, STEP, height_of};
use crate::things::TileIndex;
use crate::tile::{Tile, tile_at};

/// The heights of feet that are on something.
pub(super) type Footing = RangeInclusive<Height>;

#[derive(Debug, Clone)]
struct Sign {
    face: Option<Side>,
    text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alcove {
    pub tile: Tile,
    pub face: Side,
    /// By their places among the level's things.
    pub held: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Teleporter {
    pub tile: Tile,
    /// Its place among the level's things.
    pub thing: usize,
    pub arrival: Camera,
    footing: Footing,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passage {
    pub tile: Tile,
    /// Its place among the level's things.
    pub thing: usize,
    /// The file that the map names, if it leads out of the level.
    pub level: Option<String>,
    /// Empty if it leads to the level's start.
    pub target: String,
    pub is_hole: bool,
    footing: Footing,
}

/// The lists are in the order of their tiles.
#[derive(Debug, Clone, Default)]
pub(super) struct Fixtures {
    signs: BTreeMap<Tile, Vec<Sign>>,
    alcoves: Vec<Alcove>,
    teleporters: Vec<Teleporter>,
    passages: Vec<Passage>,
}

impl Fixtures {
    pub fn of(level: &Level, names: &Names<'_>, faults: &mut Vec<Miswiring>) -> Self {
        let (mut fixtures, contents) = (Self::default(), TileIndex::of_things(level));
        let mut arrivals = BTreeMap::new();
        for (index, thing) in level.things().iter().enumerate() {
            let tile = tile_at(thing.position());
            let mut fault = |cause| faults.push(Miswiring { tile, cause });
            let (kind, target) = (thing.kind(), thing.property("target").unwrap_or_default());
            let mut arrive = || {
                let found = arrivals
                    .entry(target)
                    .or_insert_with(|| names.arrival(target));
                match found.clone() {
                    _ if target.is_empty() => Err(format!("{kind} has no target")),
                    found => found.map_err(|cause| format!("{kind} leads nowhere: {cause}")),
                }
            };
            match thing.role() {
                Role::Sign => match text_of(level, thing) {
                    Some(text) => fixtures.add_sign(tile, face_of(thing), text),
                    None => fault("sign has no text".into()),
                },
                Role::Alcove => {
                    let is_loot = |&index: &usize| {
                        matches!(level.things()[index].role(), Role::Pickup | Role::Treasure)
                    };
                    let held = Vec::from_iter(contents.at(tile).filter(is_loot));
                    let face = face_of(thing).unwrap_or(Side::South);
                    fixtures.alcoves.push(Alcove { tile, face, held });
                }
                Role::Teleporter => match arrive() {
                    Ok(arrival) => fixtures.teleporters.push(Teleporter {
                        tile,
                        thing: index,
                        arrival,
                        footing: footing_of(level, thing),
                    }),
                    Err(cause) => fault(cause),
                },
                Role::Passage | Role::Hole => {
                    let file = thing.property("level");
                    match file.map_or_else(|| arrive().map(drop), |_| Ok(())) {
                        Ok(()) => fixtures.passages.push(Passage {
                            tile,
                            thing: index,
                            level: file.map(String::from),
                            target: target.into(),
                            is_hole: thing.role() == Role::Hole,
                            footing: footing_of(level, thing),
                        }),
                        Err(cause) => fault(cause),
                    }
                }
                _ => {}
            }
        }
        fixtures.alcoves.sort_by_key(|it| it.tile);
        fixtures.teleporters.sort_by_key(|it| it.tile);
        fixtures.passages.sort_by_key(|it| it.tile);
        fixtures
    }

    pub fn is_empty(&self) -> bool {
        self.signs.is_empty()
            && self.alcoves.is_empty()
            && self.teleporters.is_empty()
            && self.passages.is_empty()
    }

    fn add_sign(&mut self, tile: Tile, face: Option<Side>, text: &str) {
        let text = text.into();
        self.signs
            .entry(tile)
            .or_default()
            .push(Sign { face, text });
    }
}

/// `face` is the side of a block that the player sees, and `feet` is where the player stands.
impl Wiring {
    pub fn sign_at(&self, tile: Tile, face: Side) -> Option<&str> {
        let mut signs = self.fixtures.signs.get(&tile)?.iter();
        let sign = signs.find(|sign| sign.face.is_none_or(|own| own == face))?;
        Some(&sign.text)
    }

    pub fn alcove_at(&self, tile: Tile, face: Side) -> Option<&Alcove> {
        in_tile(self.alcoves(), tile, |it| it.tile).find(|alcove| alcove.face == face)
    }

    pub fn teleporter_at(&self, tile: Tile, feet: Height) -> Option<Camera> {
        let mut teleporters = in_tile(self.teleporters(), tile, |it| it.tile);
        Some(teleporters.find(|it| it.footing.contains(&feet))?.arrival)
    }

    pub fn passage_at(&self, tile: Tile, feet: Height) -> Option<&Passage> {
        in_tile(self.passages(), tile, |it| it.tile).find(|it| it.footing.contains(&feet))
    }

    pub fn alcoves(&self) -> &[Alcove] {
        &self.fixtures.alcoves
    }

    pub fn teleporters(&self) -> &[Teleporter] {
        &self.fixtures.teleporters
    }

    pub fn passages(&self) -> &[Passage] {
        &self.fixtures.passages
    }
}

fn in_tile<T>(sorted: &[T], tile: Tile, tile_of: fn(&T) -> Tile) -> impl Iterator<Item = &T> {
    let first = sorted.partition_point(|it| tile_of(it) < tile);
    (sorted[first..].iter()).take_while(move |it| tile_of(it) == tile)
}

/// The one side of its block that a thing is on, if it is not on all.
pub(super) fn face_of(thing: &Thing) -> Option<Side> {
    side_named(thing.property("facing")?)
}

/// A text object in Tiled has its own words.
fn text_of<'a>(level: &'a Level, sign: &'a Thing) -> Option<&'a str> {
    let drawn = || Some(level.object_of(sign)?.text()).filter(|text| !text.is_empty());
    sign.property("text").or_else(drawn)
}

/// Within a step of the floor that a thing lies on. On a lift, that is anywhere along its way.
pub(super) fn footing_of(level: &Level, thing: &Thing) -> Footing {
    let ([x, y], own) = (tile_at(thing.position()), thing.elevation());
    let has_tile = |cells: &[Tile]| {
        cells
            .binary_search_by_key(&[y, x], |&[x, y]| [y, x])
            .is_ok()
    };
    let mut lifts = level.lifts().iter();
    let lift = lifts.find(|lift| lift.ends()[0] == own && has_tile(lift.cells()));
    let [near, far] = lift.map_or([own; 2], |lift| lift.ends()).map(height_of);
    near.min(far) - STEP..=near.max(far) + STEP
}
