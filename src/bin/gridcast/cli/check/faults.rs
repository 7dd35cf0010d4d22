//! What would spoil a level for its player.

use std::collections::HashSet;

use gridcast::{Level, Role, Thing};

use super::reach::{Reach, is_furniture};
use super::rules::{Rules, lock_of};
use crate::things::with_role;
use crate::tile::{Tile, beside, door_slide, side_name, tile_at};

pub struct Fault {
    pub cell: Tile,
    pub cause: String,
}

impl Fault {
    pub fn line(&self, level: &Level) -> String {
        let [x, y] = self.cell;
        format!("{}: {}", level.locate(x, y), self.cause)
    }
}

/// Wolfenstein 3D's maps have switches and locked doors that are mere scenery. With
/// `allows_scenery`, one exit that can be reached is enough.
pub fn find(level: &Level, rules: &Rules, reach: &Reach, allows_scenery: bool) -> Vec<Fault> {
    let at = |thing: &Thing, cause: String| Fault {
        cell: tile_at(thing.position()),
        cause,
    };
    let mut faults = Vec::new();

    let start @ [x, y] = tile_at(level.start().position());
    if level.is_solid(x, y) {
        faults.push(Fault {
            cell: start,
            cause: "start is inside a wall".into(),
        });
    }
    // In the crawler view one can step out of anything.
    if matches!(rules, Rules::Free(_)) {
        let traps = level.things().iter().filter(|thing| {
            tile_at(thing.position()) == start
                && (thing.role() == Role::Door || is_furniture(thing))
        });
        faults.extend(traps.map(|trap| {
            let what = Some(trap.kind()).filter(|kind| !kind.is_empty());
            at(
                trap,
                format!("start is stuck in the {}", what.unwrap_or("decoration")),
            )
        }));
    }
    for enemy in with_role(level, Role::Enemy).filter(|_| !allows_scenery) {
        let [x, y] = tile_at(enemy.position());
        faults.extend(
            level
                .is_solid(x, y)
                .then(|| at(enemy, format!("{} is inside a wall", enemy.kind()))),
        );
    }
    let present: HashSet<&str> = level
        .things()
        .iter()
        .flat_map(|thing| rules.keys_in(thing))
        .collect();
    for door in with_role(level, Role::Door) {
        faults.extend(
            open_sides(level, door)
                .map(|side| at(door, format!("door has no wall on its {side} side"))),
        );
        if let Some(key) = lock_of(door).filter(|key| !present.contains(key) && !allows_scenery) {
            faults.push(at(
                door,
                format!("door needs the {key} key, which is not in the level"),
            ));
        }
    }
    for key in with_role(level, Role::Pickup).filter(|key| !reach.gets_to(key)) {
        faults.extend(
            rules
                .keys_in(key)
                .into_iter()
                .map(|name| at(key, format!("{name} key is unreachable from the start"))),
        );
    }
    if !(allows_scenery && with_role(level, Role::Exit).any(|exit| reach.gets_to(exit))) {
        let lost = with_role(level, Role::Exit).filter(|exit| !reach.gets_to(exit));
        faults.extend(lost.map(|exit| at(exit, "exit is unreachable from the start".into())));
    }
    faults
}

/// The ends of a door that meet no wall, fence or other door.
fn open_sides(level: &Level, door: &Thing) -> impl Iterator<Item = &'static str> {
    let cell @ [x, y] = tile_at(door.position());
    let scene_cell = |[x, y]: Tile| level.scene().cell(x, y);
    let ends = door_slide(level, cell).map(|slides| [slides, slides.opposite()]);
    let is_framed = move |side| match scene_cell(beside(cell, side)) {
        Some(next) if next.is_block() || next.door().is_some() => true,
        _ => level.has_inner_face(x, y, side),
    };
    ends.into_iter()
        .flatten()
        .filter(move |&side| !is_framed(side))
        .map(side_name)
}
