//! The ways out of a level.

use gridcast::{Role, Side, Thing};

use crate::tile::side_name;

/// Whether a thing is an exit that is taken by stepping on its tile.
pub fn is_floor_exit(thing: &Thing) -> bool {
    thing.role() == Role::Exit && thing.kind() == "floor"
}

/// Whether a thing is an exit that is a block with a switch on this side.
pub fn is_switch(thing: &Thing, side: Side) -> bool {
    let sides = thing.property("sides");
    thing.role() == Role::Exit
        && thing.kind() == "switch"
        && sides.is_none_or(|sides| sides.contains(side_name(side)))
}
