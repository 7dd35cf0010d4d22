//! What each kind of monster and pickup does.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use gridcast::internal::parse_toml;
use gridcast::{Role, Thing};
use serde::Deserialize;

use super::stance::Millis;

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules: Rules = parse_toml(include_str!("../../../../assets/crawler/rules.toml"))
        .expect("the built-in rules are valid");
    // The file is released, so what it lacks is added here.
    for key in ["third", "fourth"] {
        let gift = Gift {
            key: Some(key.into()),
            ..rules.pickups["gold_key"].clone()
        };
        rules.pickups.insert(format!("{key}_key"), gift);
    }
    for breed in &mut rules.monsters {
        if breed.kinds.iter().any(|kind| kind == "mecha_hitler") {
            breed.kinds.push("armoured_hitler".into());
        }
    }
    rules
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

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gift {
    pub heals: u32,
    pub gold: u32,
    pub might: u32,
    pub key: Option<String>,
    pub ends: bool,
    pub sound: String,
}

pub fn monster_kinds() -> impl Iterator<Item = &'static String> {
    RULES.monsters.iter().flat_map(|breed| &breed.kinds)
}

pub fn pickup_kinds() -> impl Iterator<Item = &'static String> {
    RULES.pickups.keys()
}

/// A kind that the rules do not know counts as the first that they do.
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
    gift_in(thing)?.key.as_deref()
}

/// Whether taking or slaying a thing wins the level.
pub fn ends_level(thing: &Thing) -> bool {
    let is_boss = thing.role() == Role::Enemy && breed(thing.kind()).ends;
    is_boss || gift_in(thing).is_some_and(|gift| gift.ends)
}

fn gift_in(thing: &Thing) -> Option<&'static Gift> {
    let kind = match thing.role() {
        Role::Pickup | Role::Treasure => thing.kind(),
        Role::Enemy => breed(thing.kind()).drops.as_deref()?,
        _ => return None,
    };
    Some(gift(kind))
}
