//! What would spoil a level for its player.

use std::collections::HashSet;

use gridcast::{Level, Role, Thing};

use super::pits;
use super::reach::Reach;
use super::rules::Rules;
use super::ways::{Ways, is_furniture};
use crate::relief::{Spot, TALL, in_tiles};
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

/// Wolfenstein 3D's maps have switches and locked doors that are mere scenery. Where that is
/// allowed, one exit that can be reached is enough.
pub fn find(rules: &Rules, reach: &Reach<'_>) -> Vec<Fault> {
    let ways = &reach.ways;
    let (level, allows_scenery) = (ways.level, ways.allows_scenery);
    let at = |thing: &Thing, cause: String| Fault {
        cell: tile_at(thing.position()),
        cause,
    };
    let mut faults = Vec::from_iter(misplaced(ways, "start", ways.start()));
    faults.extend(ways.wiring.faults().iter().map(|miswiring| Fault {
        cell: miswiring.tile,
        cause: miswiring.cause.clone(),
    }));
    let lost = |what: &str| match ways.has_gates() {
        true => format!("{what} is unreachable from the start, by any order of switches"),
        false => format!("{what} is unreachable from the start"),
    };

    // In the crawler view one can step out of anything.
    if matches!(rules, Rules::Free(_)) {
        let things = ways.things_on(ways.start());
        let traps = things.filter(|thing| thing.role() == Role::Door || is_furniture(thing));
        faults.extend(traps.map(|trap| {
            let what = Some(trap.kind()).filter(|kind| !kind.is_empty());
            at(
                trap,
                format!("start is stuck in the {}", what.unwrap_or("decoration")),
            )
        }));
    }
    for enemy in with_role(level, Role::Enemy).filter(|_| !allows_scenery) {
        faults.extend(misplaced(ways, enemy.kind(), ways.spot_of(enemy)));
    }
    let present: HashSet<&str> = level
        .things()
        .iter()
        .flat_map(|thing| rules.keys_in(thing))
        .chain(ways.carried_keys())
        .collect();
    for door in with_role(level, Role::Door) {
        faults.extend(
            open_sides(ways, door)
                .map(|side| at(door, format!("door has no wall on its {side} side"))),
        );
        let lock = ways.lock_on(ways.spot_of(door));
        if let Some(key) = lock.filter(|key| !present.contains(key) && !allows_scenery) {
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
                .map(|name| at(key, lost(&format!("{name} key")))),
        );
    }
    if !(allows_scenery && with_role(level, Role::Exit).any(|exit| reach.gets_to(exit))) {
        let exits = with_role(level, Role::Exit).filter(|exit| !reach.gets_to(exit));
        faults.extend(exits.map(|exit| at(exit, lost("exit"))));
    }
    let passages = ways.passages_out();
    let (passages, out_of_reach): (Vec<_>, Vec<_>) = passages.partition(|it| reach.gets_to(it));
    faults.extend(out_of_reach.into_iter().map(|it| at(it, lost(it.kind()))));
    let ends = level.things().iter().filter(|it| rules.ends_level(it));
    let goals = Vec::from_iter(
        ends.chain(passages)
            .flat_map(|thing| ways.stands_for(thing)),
    );
    faults.extend(pits::find(reach, rules, &goals));
    faults
}

/// The fault of a body that is placed where it has no room.
fn misplaced(ways: &Ways<'_>, who: &str, spot: Spot) -> Option<Fault> {
    let cause = if ways.is_in_wall(spot) {
        format!("{who} is inside a wall")
    } else if !ways.relief.has_room(spot) {
        let [room, tall] = [ways.relief.gap(spot).size(), TALL].map(in_tiles);
        format!("{who} has {room:.2} of headroom, and needs {tall}")
    } else {
        return None;
    };
    let cell = spot.tile;
    Some(Fault { cell, cause })
}

/// The ends of a door that meet no wall, fence or other door, and no ground as high as a wall.
fn open_sides(ways: &Ways<'_>, door: &Thing) -> impl Iterator<Item = &'static str> {
    let (level, cell @ [x, y]) = (ways.level, tile_at(door.position()));
    let column = |tile| ways.relief.column(tile);
    let scene_cell = |[x, y]: Tile| level.scene().cell(x, y);
    let ends = door_slide(level, cell).map(|slides| [slides, slides.opposite()]);
    let is_framed = move |side| match scene_cell(beside(cell, side)) {
        Some(next) if next.is_block() || next.door().is_some() => true,
        Some(_) if column(beside(cell, side)).ground >= column(cell).ground + TALL => true,
        _ => level.has_inner_face(x, y, side),
    };
    ends.into_iter()
        .flatten()
        .filter(move |&side| !is_framed(side))
        .map(side_name)
}
