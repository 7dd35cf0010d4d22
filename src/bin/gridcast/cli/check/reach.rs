//! Where a player can get to, picking up keys on the way.

use std::collections::{HashMap, HashSet};

use gridcast::{Level, Role, Side, Thing};

use super::rules::{Rules, lock_of};
use crate::tile::{Tile, beside, side_name, tile_at};

/// How far a pushwall slides if it has the room, in both views.
const PUSH_TILES: usize = 2;

pub struct Reach {
    cells: HashSet<Tile>,
}

/// A cell that the player stands in, and the side of it that a pushed wall then shuts.
type Stand = (Tile, Option<Side>);

struct Search<'a> {
    level: &'a Level,
    contents: HashMap<Tile, Vec<&'a Thing>>,
    allows_scenery: bool,
}

impl Reach {
    /// With `allows_scenery`, every pushwall and every exit in the floor is a way through.
    pub fn of(level: &Level, rules: &Rules, allows_scenery: bool) -> Self {
        let search = Search::new(level, allows_scenery);
        let start = (tile_at(level.start().position()), None);
        let (mut stands, mut pending) = (HashSet::new(), vec![start]);
        let (mut held, mut locked) = (HashSet::new(), HashMap::<&str, Vec<Stand>>::new());
        while let Some(stand @ (cell, shut_side)) = pending.pop() {
            if !stands.insert(stand) {
                continue;
            }
            for key in search.things_in(cell).flat_map(|it| rules.keys_in(it)) {
                held.insert(key);
                pending.extend(locked.remove(key).unwrap_or_default());
            }
            // Behind a pushwall, the way back has been walked already.
            let is_new_way =
                |side: &Side| ![Some(*side), Some(side.opposite())].contains(&shut_side);
            for side in Side::ALL.into_iter().filter(is_new_way) {
                let lock = search.things_in(beside(cell, side)).find_map(lock_of);
                match lock.filter(|key| !held.contains(key)) {
                    Some(key) => locked.entry(key).or_default(),
                    None => &mut pending,
                }
                .extend(search.step(cell, side));
            }
        }
        Self {
            cells: stands.into_iter().map(|(cell, _)| cell).collect(),
        }
    }

    pub fn contains(&self, cell: Tile) -> bool {
        self.cells.contains(&cell)
    }

    /// A switch is used from beside it, and anything else is walked onto.
    pub fn gets_to(&self, thing: &Thing) -> bool {
        let cell = tile_at(thing.position());
        let works_from = |&side: &Side| {
            let sides = thing.property("sides");
            sides.is_none_or(|sides| sides.contains(side_name(side)))
        };
        match (thing.role(), thing.kind()) {
            (Role::Exit, "switch") => Side::ALL
                .into_iter()
                .filter(works_from)
                .any(|side| self.contains(beside(cell, side))),
            _ => self.contains(cell),
        }
    }
}

impl<'a> Search<'a> {
    fn new(level: &'a Level, allows_scenery: bool) -> Self {
        let mut contents = HashMap::<Tile, Vec<&Thing>>::new();
        for thing in level.things() {
            let cell = tile_at(thing.position());
            contents.entry(cell).or_default().push(thing);
        }
        Self {
            level,
            contents,
            allows_scenery,
        }
    }

    /// Where leaving a cell by one side can bring the player, if no door is locked.
    fn step(&self, from @ [x, y]: Tile, side: Side) -> Vec<Stand> {
        let next = beside(from, side);
        // The level ends on an exit in the floor, so nothing lies beyond it but more of that exit.
        let is_past_exit = self.is_floor_exit(from) && !self.is_floor_exit(next);
        if self.level.has_inner_face(x, y, side) || is_past_exit {
            Vec::new()
        } else if self.has(next, Role::Secret) && self.level.is_solid(next[0], next[1]) {
            self.push(next, side)
        } else {
            Vec::from_iter(self.is_clear(next).then_some((next, None)))
        }
    }

    /// The cells that a pushwall leaves. It then stands in the way ahead.
    fn push(&self, home: Tile, side: Side) -> Vec<Stand> {
        if self.allows_scenery {
            return vec![(home, None)];
        }
        let has_room = |&cell: &Tile| {
            let next = beside(cell, side);
            // Another pushwall may have been moved out of the way.
            (self.is_clear(next) || self.has(next, Role::Secret)) && !self.has(next, Role::Door)
        };
        let track = std::iter::successors(Some(home), |&cell| Some(beside(cell, side)));
        let left = track.take(PUSH_TILES).take_while(has_room);
        left.map(|cell| (cell, Some(side))).collect()
    }

    fn is_clear(&self, cell @ [x, y]: Tile) -> bool {
        !self.level.is_solid(x, y) && !self.things_in(cell).any(is_furniture)
    }

    fn is_floor_exit(&self, cell: Tile) -> bool {
        let is_exit = |thing: &Thing| (thing.role(), thing.kind()) == (Role::Exit, "floor");
        !self.allows_scenery && self.things_in(cell).any(is_exit)
    }

    fn has(&self, cell: Tile, role: Role) -> bool {
        self.things_in(cell).any(|thing| thing.role() == role)
    }

    fn things_in(&self, cell: Tile) -> impl Iterator<Item = &'a Thing> {
        self.contents.get(&cell).into_iter().flatten().copied()
    }
}

/// Whether a thing keeps the player out of its cell for good.
pub fn is_furniture(thing: &Thing) -> bool {
    thing.role() == Role::Decoration && thing.blocks()
}
