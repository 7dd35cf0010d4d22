//! How much of each thing a level holds.

use gridcast::{Level, Role};
use serde::Serialize;

use crate::things::with_role;

#[derive(Serialize)]
pub struct Census {
    name: String,
    doors: usize,
    enemies: usize,
    secrets: usize,
    treasures: usize,
    statics: usize,
}

impl Census {
    pub fn of(level: &Level) -> Self {
        let count = |role| with_role(level, role).count();
        Self {
            name: level.name().into(),
            doors: count(Role::Door),
            enemies: count(Role::Enemy),
            secrets: count(Role::Secret),
            treasures: count(Role::Treasure),
            statics: count(Role::Decoration) + count(Role::Pickup) + count(Role::Treasure),
        }
    }
}

impl std::fmt::Display for Census {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            name,
            doors,
            enemies,
            secrets,
            treasures,
            statics,
        } = self;
        let name = name.replace(char::is_control, " ");
        write!(
            formatter,
            "{name}: doors {doors}, enemies {enemies}, secrets {secrets}, treasures {treasures}, statics {statics}"
        )
    }
}
