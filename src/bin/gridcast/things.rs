//! Questions about the things that a level holds.

use gridcast::{Level, Role, Thing};

pub fn with_role(level: &Level, role: Role) -> impl Iterator<Item = &Thing> {
    level
        .things()
        .iter()
        .filter(move |thing| thing.role() == role)
}

/// Whether a property that is true or false is true.
pub fn has_flag(thing: &Thing, name: &str) -> bool {
    thing
        .property(name)
        .is_some_and(|value| value.eq_ignore_ascii_case("true"))
}
