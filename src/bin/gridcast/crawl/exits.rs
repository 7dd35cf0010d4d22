//! The ways out of a level.

use gridcast::{Level, Role, Side, Thing};

use crate::things::with_role;
use crate::tile::{Tile, side_name, tile_at};

/// The exit that is taken by stepping on a tile.
pub fn floor_exit(level: &Level, tile: Tile) -> Option<&Thing> {
    exits(level).find(|exit| exit.kind() == "floor" && tile_at(exit.position()) == tile)
}

/// The exits that are blocks with a switch on this side.
pub fn switches(level: &Level, side: Side) -> impl Iterator<Item = &Thing> {
    let name = side_name(side);
    exits(level).filter(move |exit| {
        exit.kind() == "switch"
            && exit
                .property("sides")
                .is_none_or(|sides| sides.contains(name))
    })
}

pub fn exits(level: &Level) -> impl Iterator<Item = &Thing> {
    with_role(level, Role::Exit)
}
