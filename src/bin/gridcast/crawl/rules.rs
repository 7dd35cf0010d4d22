//! What each kind of monster and pickup does.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use gridcast::{Role, Thing};
use serde::Deserialize;

use super::stance::Millis;

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../assets/crawler/rules.toml"))
        .expect("the built-in rules are valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    monsters: Vec<Breed>,
    pickups: BTreeMap<String, Gift>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    kinds: Vec<String>,
    pub health: u32,
    pub damage: u32,
    pub reach: usize,
    pub step: Millis,
    pub aim: Millis,
    pub voice: String,
    pub drops: Option<String>,
    #[serde(default)]
    pub ends: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gift {
    pub heals: u32,
    pub gold: u32,
    pub might: u32,
    pub key: Option<String>,
    pub ends: bool,
    pub sound: String,
}

pub fn breed(kind: &str) -> &'static Breed {
    RULES
        .monsters
        .iter()
        .find(|breed| breed.kinds.iter().any(|other| other == kind))
        .unwrap_or(&RULES.monsters[0])
}

/// A kind that the rules do not know counts as a few coins.
pub fn gift(kind: &str) -> &'static Gift {
    RULES.pickups.get(kind).unwrap_or(&RULES.pickups["coins"])
}

/// The key that a thing is, or that its slayer gets.
pub fn key_in(thing: &Thing) -> Option<&'static str> {
    let kind = match thing.role() {
        Role::Pickup | Role::Treasure => thing.kind(),
        Role::Enemy => breed(thing.kind()).drops.as_deref()?,
        _ => return None,
    };
    gift(kind).key.as_deref()
}
