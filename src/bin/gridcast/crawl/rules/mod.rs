//! What each kind of monster and pickup does.

mod from_pack;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use gridcast::internal::parse_toml;
use gridcast::{Level, Role, Thing};
use serde::{Deserialize, Serialize};

pub use from_pack::wind_up_steps;

use super::stance::Millis;
use crate::game::{Key, Pack};

static BUILT_IN: LazyLock<Arc<Rules>> = LazyLock::new(|| Arc::new(Rules::parse_built_in()));

/// What stands in for a kind that the rules do not know.
const USUAL_MONSTER: &str = "guard";
const USUAL_PICKUP: &str = "coins";

#[derive(Clone)]
pub struct Rules {
    breeds: BTreeMap<String, Arc<Breed>>,
    gifts: BTreeMap<String, Gift>,
    /// What a pack plays in place of a built-in sound.
    sounds: BTreeMap<&'static str, String>,
    pack: Option<Arc<Pack>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    monsters: Vec<Breed>,
    pickups: BTreeMap<String, Gift>,
}

/// It is serialised only for a fingerprint, so what does not bear on play is skipped.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    #[serde(skip_serializing)]
    kinds: Vec<String>,
    pub health: u32,
    pub damage: u32,
    pub reach: usize,
    pub step: Millis,
    pub aim: Millis,
    /// The built-in enemy that it sounds like, and looks like if it has no picture.
    #[serde(skip_serializing)]
    pub voice: String,
    pub drops: Option<String>,
    #[serde(default)]
    pub ends: bool,
    /// Whether it only turns on the spot.
    #[serde(skip_deserializing)]
    pub is_rooted: bool,
    #[serde(skip_deserializing)]
    pub is_ambusher: bool,
    #[serde(skip)]
    pub calls: Calls,
}

/// The names of a monster's sounds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Calls {
    pub alert: Option<String>,
    pub attack: Option<String>,
    pub pain: Option<String>,
    pub death: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gift {
    pub heals: u32,
    pub gold: u32,
    pub might: u32,
    pub key: Option<Key>,
    pub ends: bool,
    #[serde(skip_serializing)]
    pub sound: Option<String>,
}

impl Gift {
    /// Such a gift is left until the player is hurt.
    pub fn only_heals(&self) -> bool {
        self.heals > 0 && self.gold == 0 && self.might == 0 && self.key.is_none() && !self.ends
    }
}

impl Rules {
    pub fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    /// The built-in rules, with what the level's pack and the user's change.
    pub fn for_level(level: &Level, user_pack: Option<&Path>) -> Result<Arc<Self>> {
        let named = level.property("pack");
        let base = from_pack::base_of(named);
        if user_pack.is_none() && named.is_none_or(|name| name == base) {
            return Ok(Self::built_in());
        }
        let (pack, base) = (
            Pack::for_level(level, user_pack)?,
            Pack::layered(base, &[])?,
        );
        Ok(Arc::new(BUILT_IN.changed_by(pack, &base)))
    }

    fn parse_built_in() -> Self {
        let text = include_str!("../../../../../assets/crawler/rules.toml");
        let file: RulesFile = parse_toml(text).expect("the built-in rules are valid");
        let (mut breeds, mut gifts) = (BTreeMap::new(), file.pickups);
        for breed in file.monsters {
            let call = |name| Some(format!("{}_{name}", breed.voice));
            let calls = Calls {
                alert: call("alert"),
                attack: call("attack"),
                pain: call("pain"),
                death: call("death"),
            };
            let breed = Arc::new(Breed { calls, ..breed });
            breeds.extend(breed.kinds.iter().map(|it| (it.clone(), breed.clone())));
        }
        // The file is released, so what it lacks is added here.
        breeds.insert("armoured_hitler".into(), breeds["mecha_hitler"].clone());
        for key in [Key::Third, Key::Fourth] {
            let gift = Gift {
                key: Some(key),
                ..gifts["gold_key"].clone()
            };
            gifts.insert(format!("{}_key", key.name()), gift);
        }
        Self {
            breeds,
            gifts,
            sounds: BTreeMap::new(),
            pack: None,
        }
    }

    /// `None` unless the level or the user names a pack of their own.
    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_deref()
    }

    pub fn monster_kinds(&self) -> impl Iterator<Item = &String> {
        self.breeds.keys()
    }

    pub fn pickup_kinds(&self) -> impl Iterator<Item = &String> {
        self.gifts.keys()
    }

    pub fn breed(&self, kind: &str) -> &Arc<Breed> {
        (self.breeds.get(kind)).unwrap_or_else(|| &self.breeds[USUAL_MONSTER])
    }

    pub fn gift(&self, kind: &str) -> &Gift {
        (self.gifts.get(kind)).unwrap_or_else(|| &self.gifts[USUAL_PICKUP])
    }

    /// The sound to play when the game calls for one.
    pub fn sound(&self, name: String) -> String {
        self.sounds.get(name.as_str()).cloned().unwrap_or(name)
    }

    /// The key that a thing is, or that its slayer gets.
    pub fn key_in(&self, thing: &Thing) -> Option<&'static str> {
        Some(self.gift_in(thing)?.key?.name())
    }

    /// Whether taking or slaying a thing wins the level.
    pub fn ends_level(&self, thing: &Thing) -> bool {
        let is_boss = thing.role() == Role::Enemy && self.breed(thing.kind()).ends;
        is_boss || self.gift_in(thing).is_some_and(|gift| gift.ends)
    }

    pub fn gift_in(&self, thing: &Thing) -> Option<&Gift> {
        let kind = match thing.role() {
            Role::Pickup | Role::Treasure => thing.kind(),
            Role::Enemy => self.breed(thing.kind()).drops.as_deref()?,
            _ => return None,
        };
        Some(self.gift(kind))
    }
}
