//! Where a player can get to, picking up keys on the way.

use std::collections::{HashMap, HashSet};

use gridcast::{Level, Role, Side, Thing};

use super::keys::{Keys, lock_of};
use crate::tile::{beside, tile_at};

pub struct Reach {
    cells: HashSet<[i32; 2]>,
}

impl Reach {
    /// A pushwall counts as a way through, whatever lies behind it.
    pub fn of(level: &Level, keys: &Keys) -> Self {
        let mut contents = HashMap::<[i32; 2], Vec<&Thing>>::new();
        level.things().iter().for_each(|thing| {
            contents
                .entry(tile_at(thing.position()))
                .or_default()
                .push(thing)
        });
        let things_in = |cell: [i32; 2]| contents.get(&cell).into_iter().flatten().copied();
        let is_open = |cell @ [x, y]: [i32; 2]| {
            let is_secret = things_in(cell).any(|thing| thing.role() == Role::Secret);
            is_secret
                || !(level.is_solid(x, y)
                    || things_in(cell).any(|thing| thing.blocks() && thing.role() != Role::Enemy))
        };

        let start = tile_at(level.start().position());
        let (mut cells, mut edge) = (HashSet::from([start]), vec![start]);
        let (mut held, mut locked) = (HashSet::new(), HashMap::<&str, Vec<[i32; 2]>>::new());
        while let Some(cell @ [x, y]) = edge.pop() {
            for key in things_in(cell).flat_map(|thing| keys.in_thing(thing)) {
                held.insert(key);
                edge.extend(
                    locked
                        .remove(key)
                        .into_iter()
                        .flatten()
                        .filter(|&door| cells.insert(door)),
                );
            }
            for side in Side::ALL
                .into_iter()
                .filter(|&side| !level.has_inner_face(x, y, side))
            {
                let next = beside(cell, side);
                match things_in(next)
                    .find_map(lock_of)
                    .filter(|key| !held.contains(key))
                {
                    Some(key) => locked.entry(key).or_default().push(next),
                    None if is_open(next) && cells.insert(next) => edge.push(next),
                    None => {}
                }
            }
        }
        Self { cells }
    }

    pub fn contains(&self, cell: [i32; 2]) -> bool {
        self.cells.contains(&cell)
    }

    /// A switch is used from beside it, and anything else is walked onto.
    pub fn gets_to(&self, thing: &Thing) -> bool {
        let cell = tile_at(thing.position());
        match (thing.role(), thing.kind()) {
            (Role::Exit, "switch") => Side::ALL
                .into_iter()
                .any(|side| self.contains(beside(cell, side))),
            _ => self.contains(cell),
        }
    }
}
