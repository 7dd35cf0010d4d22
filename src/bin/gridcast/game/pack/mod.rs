//! The rules that are data: actors, weapons, pickups, sounds and the order of floors.
//! `docs/packs.md` describes each field.
//!
//! A pack is serialised only for [`Pack::play_hash`], so what does not bear on play is skipped.

mod art;
mod endings;
mod entries;
mod figure;
mod floors;
mod kind;
mod load;
mod named;
mod references;
mod script;
mod sheets;
mod sounds;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::num::NonZeroU8;
use std::path::PathBuf;

use gridcast::{Files, Role, Thing};
use serde::{Deserialize, Serialize};

use super::hash::hash_of;
pub use art::{Art, Glow};
pub use floors::Floors;
pub use kind::Kind;
pub use named::Named;
pub use script::{Action, Behaviour, Step, sequence};
pub use sheets::Cut;

/// A sound's number in Wolfenstein 3D's data, a built-in sound's name, or a file's path.
pub type SoundName = String;

/// There is a number key for each slot.
pub const MOST_WEAPONS: u8 = 9;
/// Every pack fills this many slots. A weapon in one of them brings those before it along.
pub const BASIC_WEAPONS: u8 = 4;

/// All that is wrong with one part of a pack.
type Faults = Vec<anyhow::Error>;

#[derive(Debug, Default)]
pub struct Pack {
    pub actors: Named<Kind>,
    pub pickups: Named<Pickup>,
    /// No two share a slot.
    pub weapons: Named<Weapon>,
    pub rules: Rules,
    pub sounds: Sounds,
    pub floors: Floors,
    /// A hash of all that its files say, art and sounds included.
    pub text_hash: u64,
    /// The user's files that it was read from, and the pictures and sounds that they name.
    pub sources: Vec<PathBuf>,
    /// Where those pictures and sounds are read from.
    pub files: Files,
    /// The name of the built-in pack that it is laid over.
    base: String,
    /// Whether that was chosen for the things in a level, and not by name.
    is_base_implied: bool,
    /// Its files, as a message begins with them.
    title: String,
}

impl Pack {
    /// A hash of the rules alone. Stored files hold it, so it may not change.
    pub fn play_hash(&self) -> u64 {
        hash_of(&(
            &self.actors,
            &self.pickups,
            &self.weapons,
            &self.rules,
            &self.floors,
        ))
    }

    /// Whether a thing only stands there: a decoration, or a picture of a kind that has no rules.
    pub fn is_scenery(&self, thing: &Thing) -> bool {
        match thing.role() {
            Role::Decoration => true,
            Role::Enemy | Role::Corpse | Role::Pickup | Role::Treasure => {
                !self.has_rules_for(thing) && thing.sprite().is_some()
            }
            _ => false,
        }
    }

    fn has_rules_for(&self, thing: &Thing) -> bool {
        match thing.role() {
            Role::Enemy | Role::Corpse => self.actors.find(thing.kind()).is_some(),
            _ => self.pickups.find(thing.kind()).is_some(),
        }
    }

    /// What is likely a slip, though the pack can be played. It reads each of the user's pictures.
    pub fn notes(&self) -> Vec<String> {
        let slips = self.actors.with_names().flat_map(|(name, kind)| {
            let slips = kind.slips().into_iter();
            slips.map(move |slip| format!("actors.{name}: {slip}"))
        });
        let notes = slips.chain(self.broken_sheets());
        notes
            .map(|note| format!("{}: {note}", self.title))
            .collect()
    }

    /// The weapon in a slot, from 0, that is known to have one.
    pub fn weapon(&self, slot: u8) -> &Weapon {
        (self.weapon_in(slot)).expect("a world's kit holds only its pack's weapons")
    }

    pub fn weapon_in(&self, slot: u8) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| weapon.slot() == slot)
    }

    /// The slots, from 0 and in order, that have weapons.
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = u8> {
        (0..MOST_WEAPONS).filter(|&slot| self.weapon_in(slot).is_some())
    }

    /// The slot, from 0, of the weapon that a pickup gives.
    pub fn weapon_of(&self, pickup: &Pickup) -> Option<u8> {
        Some(self.weapons[self.weapons.find(pickup.weapon.as_ref()?)?].slot())
    }

    /// These kinds of actor, and all that they can bring into a level.
    pub fn with_offspring(&self, kinds: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let (mut pending, mut found) = (Vec::from_iter(kinds), BTreeSet::new());
        while let Some(kind) = pending.pop() {
            if found.insert(kind) {
                pending.extend(
                    self.actors[kind]
                        .offspring()
                        .filter_map(|name| self.actors.find(name)),
                );
            }
        }
        found
    }

    /// The names of the keys that a thing is, or that it and its offspring may drop.
    pub fn keys_in(&self, thing: &Thing) -> Vec<&'static str> {
        let key_of = |pickup: &str| Some(self.pickups[self.pickups.find(pickup)?].key?.name());
        match thing.role() {
            Role::Pickup | Role::Treasure => Vec::from_iter(key_of(thing.kind())),
            Role::Enemy => {
                let kinds = self
                    .with_offspring(self.actors.find(thing.kind()))
                    .into_iter();
                kinds
                    .flat_map(|kind| &self.actors[kind].drops)
                    .filter_map(|name| key_of(name))
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// A switch thrown from this area is a secret exit.
    pub secret_area: Option<u16>,
    /// The actor whose run from a floor exit wins the game.
    pub runner: Option<String>,
    /// Drops are lost once there are this many pickups and decorations.
    pub most_items: Option<usize>,
    /// Whether the face winces and grows bored.
    pub lively_face: bool,
    /// Whether a patroller that is placed facing a wall walks into it.
    pub hollow_walls: bool,
    /// Whether one death cry in 256 on a secret floor is the rare one.
    pub rare_cries: bool,
    /// Shown while a boss's death is replayed.
    #[serde(skip_serializing)]
    pub replay_caption: Option<Art>,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sounds {
    pub door_open: Option<SoundName>,
    pub door_close: Option<SoundName>,
    pub locked: Option<SoundName>,
    pub pushwall: Option<SoundName>,
    pub switch: Option<SoundName>,
    pub nothing: Option<SoundName>,
    pub player_hurt: Option<SoundName>,
    pub player_death: Option<SoundName>,
    pub extra_life: Option<SoundName>,
    pub rare_cry: Option<SoundName>,
    pub lift: Option<SoundName>,
    pub lift_stop: Option<SoundName>,
    pub landing: Option<SoundName>,
    pub plate: Option<SoundName>,
    pub teleport: Option<SoundName>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mechanism {
    Blade,
    /// One shot for each press.
    Single,
    /// A shot every second step while fire is down.
    Automatic,
    /// A shot every step while fire is down.
    Double,
    /// One silent bolt at the very start of each attack.
    Bolt,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    slot: NonZeroU8,
    pub mechanism: Mechanism,
    pub step_tics: NonZeroU8,
    /// Percent of the usual damage.
    pub power: u16,
    /// What a shot uses, if not 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ammo: Option<NonZeroU8>,
    #[serde(skip_serializing)]
    pub sound: Option<SoundName>,
    #[serde(skip_serializing)]
    pub art: Art,
    /// It takes the place of the ammunition's icon in the HUD.
    #[serde(skip_serializing)]
    pub icon: Option<Art>,
    /// Ready, then the four steps of an attack.
    #[serde(skip_serializing)]
    pub pictures: [u16; 5],
    #[serde(skip_serializing)]
    pub flash: Option<Glow>,
}

impl Weapon {
    /// From 0.
    pub fn slot(&self) -> u8 {
        self.slot.get() - 1
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pickup {
    pub health: u8,
    /// Its health is of use only to a player with less than this.
    pub below_health: Option<u32>,
    pub ammo: u8,
    pub weapon: Option<String>,
    pub key: Option<Key>,
    pub lives: u8,
    pub points: u32,
    pub grin: bool,
    pub finale: bool,
    #[serde(skip_serializing)]
    pub sound: Option<SoundName>,
    /// How it looks when it is dropped, or when the map gives it no picture.
    #[serde(skip_serializing)]
    pub art: Option<Art>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Gold,
    Silver,
    Third,
    Fourth,
}

impl Key {
    pub const ALL: [Self; 4] = [Self::Gold, Self::Silver, Self::Third, Self::Fourth];
    pub const ALL_BITS: u8 = (1 << Self::ALL.len()) - 1;

    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim_end_matches("_key");
        let mut keys = Self::ALL.into_iter();
        keys.find(|key| key.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        ["gold", "silver", "third", "fourth"][self as usize]
    }

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}
