//! The ways out of a level.

use gridcast::{Level, Role, Side, Thing};

use crate::tile::{Tile, tile_at};

pub fn is_exit(level: &Level, tile: Tile) -> bool {
    exits(level).any(|exit| tile_at(exit.position()) == tile)
}

pub fn is_floor_exit(level: &Level, tile: Tile) -> bool {
    exits(level).any(|exit| exit.kind() == "floor" && tile_at(exit.position()) == tile)
}

/// The blocks that have a switch on this side.
pub fn switches(level: &Level, side: Side) -> impl Iterator<Item = Tile> {
    let name = ["north", "east", "south", "west"][side as usize];
    let has_switch = move |exit: &&Thing| {
        exit.kind() == "switch"
            && exit
                .property("sides")
                .is_none_or(|sides| sides.contains(name))
    };
    exits(level)
        .filter(has_switch)
        .map(|exit| tile_at(exit.position()))
}

fn exits(level: &Level) -> impl Iterator<Item = &Thing> {
    level
        .things()
        .iter()
        .filter(|thing| thing.role() == Role::Exit)
}
