//! What a level does in answer to its player. Both views and `check` share these rules.
//!
//! A *sender* is a switch, a plate or a trigger, and its *wires* lead to the *parts* that it drives.
//! [`Wiring`] is what the map says of them, which never changes. [`Circuit`] is their state in play.

mod circuit;
mod fingerprint;
mod fixtures;
mod names;
mod senders;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use gridcast::internal::harmful_floors;
use gridcast::{Camera, Level, LightId, Side, Thing};

pub use circuit::{Circuit, Signal};
pub use fixtures::{Alcove, Passage};
pub use senders::{Action, Sender, SenderId, SenderKind};

use crate::relief::Height;
use crate::things::has_flag;
use crate::tile::Tile;
use fixtures::{Fixtures, Footing};
use names::Names;

/// Something that a wire can drive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Door(Tile),
    /// By its place among the level's lifts.
    Lift(usize),
    Pushwall(Tile),
    Light(LightId),
    /// By its place among the level's things.
    Enemy(usize),
}

impl Part {
    /// Whether it stays on for good, once it has been turned on.
    pub fn latches(self) -> bool {
        matches!(self, Self::Pushwall(_) | Self::Enemy(_))
    }
}

/// What is known of a part that some wire leads to.
#[derive(Debug, Clone, Copy)]
struct Driven {
    /// What a save calls it. Parts are numbered in the order that the map first names them.
    number: usize,
    starts_on: bool,
}

/// Something that a map says of its wires, and that cannot work.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Miswiring {
    pub tile: Tile,
    pub cause: String,
}

#[derive(Debug, Clone, Default)]
pub struct Wiring {
    senders: Vec<Sender>,
    /// The plates and triggers of each tile.
    treads: BTreeMap<Tile, Vec<(SenderId, Footing)>>,
    switches: BTreeMap<Tile, Vec<SenderId>>,
    driven: BTreeMap<Part, Driven>,
    /// The strength of each driven light while it is on.
    strengths: Vec<(LightId, f64)>,
    pushwall_ways: BTreeMap<Tile, Side>,
    /// Where each driven enemy is placed. Unlike its place among the things, no decoration moves that.
    enemy_tiles: BTreeMap<usize, Tile>,
    fixtures: Fixtures,
    damage: BTreeMap<Tile, u32>,
    faults: Vec<Miswiring>,
}

impl Wiring {
    /// `level` must be as it was loaded, with nothing in it moved.
    pub fn of(level: &Level) -> Self {
        let mut wiring = Self::default();
        if level.version() > 1 {
            let names = Names::of(level);
            wiring.damage = harmful_floors(level).collect();
            wiring.fixtures = Fixtures::of(level, &names, &mut wiring.faults);
            wiring.lay_wires(level, &names);
        }
        wiring
    }

    /// Whether the level has none of the words of wires.
    pub fn is_empty(&self) -> bool {
        self.senders.is_empty() && self.fixtures.is_empty() && self.damage.is_empty()
    }

    pub fn senders(&self) -> &[Sender] {
        &self.senders
    }

    pub fn faults(&self) -> &[Miswiring] {
        &self.faults
    }

    /// Whether some wire leads to a part, which then heeds nothing else.
    pub fn drives(&self, part: Part) -> bool {
        self.driven.contains_key(&part)
    }

    pub fn starts_on(&self, part: Part) -> bool {
        self.driven.get(&part).is_some_and(|it| it.starts_on)
    }

    /// `face` is the side of the block that the player sees.
    pub fn switch_at(&self, tile: Tile, face: Side) -> Option<SenderId> {
        let mut switches = self.switches.get(&tile)?.iter().copied();
        switches.find(|&id| self.senders[id].face.is_none_or(|own| own == face))
    }

    /// The plates and triggers that a player stands on.
    pub fn underfoot(&self, tile: Tile, feet: Height) -> impl Iterator<Item = SenderId> {
        let treads = self.treads.get(&tile).into_iter().flatten();
        treads.filter_map(move |(id, footing)| footing.contains(&feet).then_some(*id))
    }

    /// The side that a driven pushwall slides toward, if it has room to.
    pub fn pushwall_way(&self, tile: Tile) -> Option<Side> {
        self.pushwall_ways.get(&tile).copied()
    }

    /// The health that the ground of a tile takes in a second.
    pub fn damage_at(&self, tile: Tile) -> u32 {
        self.damage.get(&tile).copied().unwrap_or(0)
    }

    fn fault(&mut self, tile: Tile, cause: String) {
        self.faults.push(Miswiring { tile, cause });
    }
}

/// Whether an enemy is out of the level until a wire releases it. In a map of version 1, the word is
/// its maker's own.
pub fn is_held(level: &Level, enemy: &Thing) -> bool {
    level.version() > 1 && has_flag(enemy, "held")
}

/// The position, heading and elevation of what has an id, or why nobody can be put there.
pub fn find_arrival(level: &Level, name: &str) -> Result<Camera, String> {
    Names::of(level).arrival(name)
}

pub fn arrival(level: &Level, name: &str) -> Option<Camera> {
    find_arrival(level, name).ok()
}
