//! A level's goal in one sentence, worked out from what is in it.

use std::collections::BTreeSet;

use gridcast::{Level, Role, Thing};

use crate::itinerary::is_secret_exit;
use crate::things::with_role;
use crate::tile::tile_at;
use crate::wires::{Part, Wiring};

/// More keys than this are not named.
const MOST_KEYS: usize = 3;

pub fn of(level: &Level) -> String {
    let has = |role| with_role(level, role).next().is_some();
    let exit = with_role(level, Role::Exit).min_by_key(|exit| is_secret_exit(exit));
    let end = match exit {
        Some(exit) if exit.kind() == "floor" => "reach the exit",
        Some(_) => "throw the exit switch",
        None if has(Role::Passage) || has(Role::Hole) => "find the way to the next level",
        None if has(Role::Enemy) => "defeat those who guard this place",
        None => return "This level has no exit, so explore it as you like.".into(),
    };
    let wires = match (has(Role::Switch), has(Role::Plate)) {
        (true, _) => Some("pull the levers that open the way".into()),
        (false, true) => Some("step on the plates that open the way".into()),
        (false, false) => None,
    };
    let steps = keys(level).into_iter().chain(wires).chain([end.into()]);
    format!("Your goal: {}.", listed(steps.collect(), ", then "))
}

fn keys(level: &Level) -> Option<String> {
    // A door that a wire drives takes no key.
    let wiring = Wiring::of(level);
    let is_by_hand = |door: &&Thing| !wiring.drives(Part::Door(tile_at(door.position())));
    let doors = with_role(level, Role::Door).filter(is_by_hand);
    let locks = doors.filter_map(|door| door.property("key"));
    let names = Vec::from_iter(BTreeSet::from_iter(locks.map(str::to_lowercase)));
    Some(match names.len() {
        0 => return None,
        1 => format!("find the {} key", names[0]),
        2..=MOST_KEYS => format!("find the {} keys", listed(names, " and ")),
        _ => "find the keys".into(),
    })
}

/// Joins items with commas, and the last of them with `before_last`.
fn listed(mut items: Vec<String>, before_last: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        items.join(", ") + before_last + &last
    }
}

#[cfg(test)]
mod tests {
    use gridcast::{Campaign, Files};

    use super::*;

    fn goal_of(row: &str) -> String {
        let legend = "X = exit switch\nx = exit floor\nG = door key=gold\nS = door key=silver\n\
            s = sentry\nL = switch target=a\nA = door id=a key=gold";
        let wall = "#".repeat(row.len());
        let map = format!("version = 2\n[legend]\n{legend}\n[grid]\n{wall}\n{row}\n{wall}\n");
        let files = Files::memory([("a.map", map.into_bytes())]).unwrap();
        of(&Campaign::open_in(&files, "a.map")
            .unwrap()
            .level(1, 3)
            .unwrap())
    }

    #[test]
    fn the_goal_names_the_keys_the_levers_and_the_way_out() {
        for (row, goal) in [
            ("#>.X", "Your goal: throw the exit switch."),
            (
                "#>.G.x#",
                "Your goal: find the gold key, then reach the exit.",
            ),
            (
                "L>.S.G.A.X",
                "Your goal: find the gold and silver keys, pull the levers that open the way, \
                then throw the exit switch.",
            ),
            (
                "L>.A.x#",
                "Your goal: pull the levers that open the way, then reach the exit.",
            ),
            ("#>.s#", "Your goal: defeat those who guard this place."),
            ("#>.#", "This level has no exit, so explore it as you like."),
        ] {
            assert_eq!(goal_of(row), goal);
        }
    }
}
