//! The places that a map marks, and their colours.

use gridcast::{Level, Role, Side, Thing};
use xxhash_rust::xxh3::xxh3_64;

use crate::tile::{Tile, door_slide, tile_at};
use crate::ui::theme::{Colour, MapTheme, NAMED_KEYS};
use crate::wires::{Part, Wiring};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Landmark<'a> {
    Exit,
    /// One that is still to be taken, by its name, such as `gold`.
    Key(&'a str),
    Door {
        key: Option<&'a str>,
        /// The side that it slides toward.
        slides: Option<Side>,
    },
    /// A door that only a wire opens.
    WiredDoor {
        slides: Option<Side>,
    },
    /// With no face, it is on every side of its block.
    Switch {
        face: Option<Side>,
    },
    Plate,
    Teleporter,
    Passage,
    Hole,
}

impl<'a> Landmark<'a> {
    /// The door on a tile, which takes `key`.
    pub fn door(level: &Level, tile: Tile, key: Option<&'a str>) -> Self {
        let slides = door_slide(level, tile);
        Self::Door { key, slides }
    }

    /// What a thing is on the map, if it is one of the parts of wires that can be seen.
    pub fn wired(level: &Level, wiring: &Wiring, thing: &Thing) -> Option<Self> {
        let tile = tile_at(thing.position());
        Some(match thing.role() {
            Role::Door if wiring.drives(Part::Door(tile)) => Self::WiredDoor {
                slides: door_slide(level, tile),
            },
            Role::Switch => {
                let has_lever = |&face: &Side| wiring.switch_at(tile, face).is_some();
                let mut faces = Side::ALL.into_iter().filter(has_lever);
                let face = faces.next().filter(|_| faces.next().is_none());
                Self::Switch { face }
            }
            Role::Plate => Self::Plate,
            Role::Teleporter => Self::Teleporter,
            Role::Passage => Self::Passage,
            Role::Hole => Self::Hole,
            _ => return None,
        })
    }

    /// The same, whichever way it faces.
    pub fn unturned(self) -> Self {
        match self {
            Self::Door { key, .. } => Self::Door { key, slides: None },
            Self::WiredDoor { .. } => Self::WiredDoor { slides: None },
            Self::Switch { .. } => Self::Switch { face: None },
            other => other,
        }
    }

    /// Where it comes in a legend, which has each key beside its lock.
    pub fn rank(self) -> (u8, &'a str, bool) {
        match self {
            Self::Exit => (0, "", false),
            Self::Door { key: None, .. } => (1, "", false),
            Self::WiredDoor { .. } => (2, "", false),
            Self::Switch { .. } => (3, "", false),
            Self::Plate => (4, "", false),
            Self::Teleporter => (5, "", false),
            Self::Passage => (6, "", false),
            Self::Hole => (7, "", false),
            Self::Key(key) => (8, key, false),
            Self::Door { key: Some(key), .. } => (8, key, true),
        }
    }

    pub(super) fn colour(self, theme: &MapTheme) -> Colour {
        match self {
            Self::Exit => theme.exit,
            Self::Key(key) | Self::Door { key: Some(key), .. } => key_colour(theme, key),
            Self::Door { key: None, .. } => theme.door,
            Self::WiredDoor { .. } | Self::Switch { .. } | Self::Plate => theme.wired,
            Self::Teleporter | Self::Passage | Self::Hole => theme.way_out,
        }
    }
}

/// A key that is not named for a colour has one all the same, which its doors share.
fn key_colour(theme: &MapTheme, key: &str) -> Colour {
    let key = key.to_lowercase();
    match (key.trim_end_matches("_key"), theme.other_keys) {
        ("gold", _) => theme.gold_door,
        ("silver", _) => theme.silver_door,
        (_, Some(colour)) => colour,
        (key, None) => {
            let named = NAMED_KEYS
                .iter()
                .position(|(names, _)| names.contains(&key));
            let drawn = xxh3_64(key.as_bytes()) % NAMED_KEYS.len() as u64;
            NAMED_KEYS[named.unwrap_or(drawn as usize)].1
        }
    }
}
