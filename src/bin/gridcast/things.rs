//! Questions about the things that a level holds.

use std::collections::BTreeSet;

use gridcast::{Level, Role, Thing};

use crate::tile::{Tile, tile_at};
use crate::work;

/// How far a pushwall slides if it has the room, in both views.
pub const PUSH_TILES: usize = 2;
/// The skill whose things a level has when nobody has chosen one.
pub const USUAL_SKILL: u32 = 3;

/// Visits every thing of the level, so it is not for use in each tick.
pub fn with_role(level: &Level, role: Role) -> impl Iterator<Item = &Thing> {
    work::count(level.things().len());
    level
        .things()
        .iter()
        .filter(move |thing| thing.role() == role)
}

/// The file to name in a message about a whole level.
pub fn file_of(level: &Level) -> String {
    let file = level.sources().first();
    file.map_or(level.name().into(), |path| path.display().to_string())
}

/// Whether a thing is one that the player can pick up.
pub fn is_loot(thing: &Thing) -> bool {
    matches!(thing.role(), Role::Pickup | Role::Treasure)
}

/// Whether a property that is true or false is true.
pub fn has_flag(thing: &Thing, name: &str) -> bool {
    thing
        .property(name)
        .is_some_and(|value| value.eq_ignore_ascii_case("true"))
}

/// Finds the entries of some list by the tiles that they stand on.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TileIndex(BTreeSet<(Tile, usize)>);

impl TileIndex {
    /// The places of a level's things among [`Level::things`].
    pub fn of_things(level: &Level) -> Self {
        let tiles = level.things().iter().map(|it| tile_at(it.position()));
        tiles.zip(0..).collect()
    }

    pub fn insert(&mut self, tile: Tile, entry: usize) {
        self.0.insert((tile, entry));
    }

    pub fn remove(&mut self, tile: Tile, entry: usize) {
        self.0.remove(&(tile, entry));
    }

    /// In the list's order.
    pub fn at(&self, tile: Tile) -> impl Iterator<Item = usize> {
        self.in_column(tile, tile)
    }

    /// All that are at most `reach` tiles across and down from `middle`, in the list's order.
    pub fn around(&self, [x, y]: Tile, [across, down]: [i32; 2]) -> Vec<usize> {
        let column = |x| self.in_column([x, y - down], [x, y + down]);
        let mut entries = Vec::from_iter((x - across..=x + across).flat_map(column));
        entries.sort_unstable();
        entries
    }

    fn in_column(&self, first: Tile, last: Tile) -> impl Iterator<Item = usize> {
        let entries = self.0.range((first, 0)..=(last, usize::MAX));
        entries.map(|&(_, entry)| entry).inspect(|_| work::count(1))
    }
}

impl FromIterator<(Tile, usize)> for TileIndex {
    fn from_iter<I: IntoIterator<Item = (Tile, usize)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}
