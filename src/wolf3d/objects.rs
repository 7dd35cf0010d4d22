//! What the codes of a map's second plane place.

use Static::{Obstacle, Pickup, Scenery, Treasure};

use super::Edition;
use crate::Role;

/// What a code places, before it has a place or textures.
#[derive(Clone, Copy)]
pub struct Object {
    pub role: Role,
    pub kind: &'static str,
    pub degrees: f64,
    /// The number of its sprite, or of the first of its 8 rotations.
    pub sprite: Option<u32>,
    pub rotates: bool,
    pub blocks: bool,
    pub stance: Option<Stance>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    /// Lies in ambush if its tile says so.
    Standing,
    Patrolling,
    /// Always lies in ambush.
    Boss,
}

#[derive(Clone, Copy, PartialEq)]
enum Static {
    Scenery,
    Obstacle,
    Pickup,
    Treasure,
}

const FIRST_STATIC: u16 = 23;
pub const PUSHWALL: u16 = 98;

#[rustfmt::skip]
const STATICS: [(&str, Static); 48] = [
    ("puddle", Scenery), ("green_barrel", Obstacle), ("table_and_chairs", Obstacle), ("floor_lamp", Obstacle),
    ("chandelier", Scenery), ("hanging_skeleton", Obstacle), ("dog_food", Pickup), ("pillar", Obstacle),
    ("tree", Obstacle), ("skeleton", Scenery), ("sink", Obstacle), ("plant", Obstacle),
    ("urn", Obstacle), ("table", Obstacle), ("ceiling_light", Scenery), ("utensils", Scenery),
    ("armour", Obstacle), ("cage", Obstacle), ("skeleton_cage", Obstacle), ("bones", Scenery),
    ("gold_key", Pickup), ("silver_key", Pickup), ("bed", Obstacle), ("basket", Scenery),
    ("food", Pickup), ("first_aid", Pickup), ("clip", Pickup), ("machine_gun", Pickup),
    ("chain_gun", Pickup), ("cross", Treasure), ("chalice", Treasure), ("chest", Treasure),
    ("crown", Treasure), ("extra_life", Treasure), ("gibs", Pickup), ("barrel", Obstacle),
    ("well", Obstacle), ("empty_well", Obstacle), ("gibs", Pickup), ("flag", Obstacle),
    ("sign", Obstacle), ("debris", Scenery), ("debris", Scenery), ("debris", Scenery),
    ("pots", Scenery), ("stove", Obstacle), ("spear_rack", Obstacle), ("vines", Scenery),
];

struct Soldier {
    kind: &'static str,
    /// The first code at every skill, and the step to those for skill 3 and then 4. From each, four
    /// codes stand and four patrol, facing east, north, west and south.
    codes: (u16, u16),
    /// Dogs cannot stand.
    standing_sprite: Option<u32>,
    walking_sprite: u32,
}

const SOLDIERS: [Soldier; 5] = [
    Soldier {
        kind: "guard",
        codes: (108, 36),
        standing_sprite: Some(50),
        walking_sprite: 58,
    },
    Soldier {
        kind: "officer",
        codes: (116, 36),
        standing_sprite: Some(238),
        walking_sprite: 246,
    },
    Soldier {
        kind: "ss",
        codes: (126, 36),
        standing_sprite: Some(138),
        walking_sprite: 146,
    },
    Soldier {
        kind: "dog",
        codes: (134, 36),
        standing_sprite: None,
        walking_sprite: 99,
    },
    Soldier {
        kind: "mutant",
        codes: (216, 18),
        standing_sprite: Some(187),
        walking_sprite: 195,
    },
];
const DEAD_GUARD_SPRITE: u32 = 95;

/// Code, kind and sprite.
#[rustfmt::skip]
const WOLF_BOSSES: &[(u16, &str, u32)] = &[
    (160, "fake_hitler", 321), (178, "armoured_hitler", 334), (179, "fettgesicht", 396), (196, "schabbs", 307),
    (197, "gretel", 385), (214, "hans", 296), (215, "giftmacher", 360),
    (224, "blinky", 288), (225, "clyde", 292), (226, "pinky", 290), (227, "inky", 294),
];
#[rustfmt::skip]
const SPEAR_BOSSES: &[(u16, &str, u32)] = &[
    (106, "spectre", 377), (107, "angel", 385), (125, "trans", 326), (142, "ubermutant", 349), (143, "wilhelm", 337),
    (161, "death_knight", 362),
];

/// The heading of a player's start.
pub fn start_degrees(code: u16) -> Option<f64> {
    [90.0, 0.0, 270.0, 180.0]
        .get(usize::from(code.checked_sub(19)?))
        .copied()
}

impl Object {
    /// `skill` runs from 1 to 4.
    pub fn of(code: u16, edition: Edition, skill: u32) -> Option<Self> {
        // Spear's four extra statics come before the soldiers' sprites.
        let shift = if edition.is_spear() { 4 } else { 0 };
        match code {
            FIRST_STATIC..=74 => Self::of_static(code, edition),
            90..=97 => Some(Self {
                degrees: f64::from(code - 90) * 45.0,
                ..Self::unseen(Role::Waypoint, "arrow")
            }),
            PUSHWALL => Some(Self::unseen(Role::Secret, "pushwall")),
            99 => Some(Self::unseen(Role::Exit, "floor")),
            124 => Some(Self {
                sprite: Some(DEAD_GUARD_SPRITE + shift),
                ..Self::unseen(Role::Corpse, "guard")
            }),
            _ => Self::of_boss(code, edition).or_else(|| Self::of_soldier(code, skill, shift)),
        }
    }

    fn unseen(role: Role, kind: &'static str) -> Self {
        Self {
            role,
            kind,
            degrees: 0.0,
            sprite: None,
            rotates: false,
            blocks: false,
            stance: None,
        }
    }

    fn of_static(code: u16, edition: Edition) -> Option<Self> {
        let (kind, class) = match (code, edition.is_spear()) {
            (33 | 38 | 45 | 67..=69, true) => ("gore", Obstacle),
            (63, true) => ("red_light", Scenery),
            (71, true) => ("marble_pillar", Obstacle),
            (72, true) => ("ammo_box", Pickup),
            (73, true) => ("truck", Obstacle),
            (74, true) => ("spear", Pickup),
            _ => *STATICS.get(usize::from(code - FIRST_STATIC))?,
        };
        let role = match class {
            Scenery | Obstacle => Role::Decoration,
            Pickup => Role::Pickup,
            Treasure => Role::Treasure,
        };
        Some(Self {
            sprite: Some(u32::from(code) - 21),
            blocks: class == Obstacle,
            ..Self::unseen(role, kind)
        })
    }

    fn of_boss(code: u16, edition: Edition) -> Option<Self> {
        let bosses = if edition.is_spear() {
            SPEAR_BOSSES
        } else {
            WOLF_BOSSES
        };
        let &(_, kind, sprite) = bosses.iter().find(|boss| boss.0 == code)?;
        Some(Self {
            sprite: Some(sprite),
            stance: Some(Stance::Boss),
            ..Self::unseen(Role::Enemy, kind)
        })
    }

    fn of_soldier(code: u16, skill: u32, sprite_shift: u32) -> Option<Self> {
        let tiers = 0..=skill.saturating_sub(2) as u16;
        let (soldier, variant) = SOLDIERS.iter().find_map(|soldier| {
            let (first, step) = soldier.codes;
            let mut variants = tiers
                .clone()
                .filter_map(|tier| code.checked_sub(first + tier * step));
            Some((soldier, variants.find(|&variant| variant < 8)?))
        })?;
        let (stance, sprite) = match variant {
            ..4 => (Stance::Standing, soldier.standing_sprite?),
            _ => (Stance::Patrolling, soldier.walking_sprite),
        };
        Some(Self {
            degrees: f64::from(variant % 4) * 90.0,
            sprite: Some(sprite + sprite_shift),
            rotates: true,
            stance: Some(stance),
            ..Self::unseen(Role::Enemy, soldier.kind)
        })
    }
}
