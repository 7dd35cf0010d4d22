//! What each built-in picture is, when a map names it.

use crate::formats::version::Version;

/// An enemy's sheet has a column for each side, and stands in the first of this many rows.
pub const ENEMY_ROWS: u32 = 13;

pub struct Entry {
    pub name: &'static str,
    /// The class of feature that its name alone stands for.
    pub class: &'static str,
    /// How many frames lie side by side, and the milliseconds that each is shown.
    pub animation: Option<[u32; 2]>,
    /// Properties that hold unless the map gives others, as `name=value` words.
    defaults: &'static str,
}

impl Entry {
    /// Its name as a [`Sheet`](super::Sheet).
    pub fn path(&self) -> String {
        let folder = match self.class {
            "door" | "fence" | "exit" => "walls",
            "treasure" => "pickups",
            "enemy" => "enemies",
            "sky" => "sky",
            class => return format!("{class}s/{}", self.name),
        };
        format!("{folder}/{}", self.name)
    }

    pub fn defaults(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.defaults
            .split_whitespace()
            .filter_map(|word| word.split_once('='))
    }

    const fn animated(self, frames: u32, millis: u32) -> Self {
        Self {
            animation: Some([frames, millis]),
            ..self
        }
    }
}

pub fn find(name: &str) -> Option<&'static Entry> {
    find_in(name, Version::Heights)
}

pub fn find_in(name: &str, version: Version) -> Option<&'static Entry> {
    entries_in(version).find(|entry| entry.name.eq_ignore_ascii_case(name))
}

pub fn all() -> impl Iterator<Item = &'static Entry> {
    entries_in(Version::Heights)
}

/// In a map of version 1, the name of a later picture is free for its maker's own use.
pub fn entries_in(version: Version) -> impl Iterator<Item = &'static Entry> {
    let later = LATER_ENTRIES
        .iter()
        .filter(move |_| version != Version::Flat);
    ENTRIES.iter().chain(later)
}

const fn entry(class: &'static str, name: &'static str, defaults: &'static str) -> Entry {
    Entry {
        name,
        class,
        animation: None,
        defaults,
    }
}

pub const ENTRIES: &[Entry] = &[
    entry("wall", "stone", ""),
    entry("wall", "stone_banner", ""),
    entry("wall", "stone_moss", ""),
    entry("wall", "stone_runes", ""),
    entry("wall", "stained_glass", ""),
    entry("wall", "brick", ""),
    entry("wall", "brick_arch", ""),
    entry("wall", "wood", ""),
    entry("wall", "bookshelf", ""),
    entry("wall", "marble", ""),
    entry("wall", "marble_relief", ""),
    entry("wall", "brass_panel", ""),
    entry("wall", "pipes", ""),
    entry("wall", "gears", "").animated(4, 120),
    entry("wall", "furnace", "").animated(4, 130),
    entry("wall", "cave", ""),
    entry("wall", "cave_crystal", ""),
    entry("wall", "jamb", ""),
    entry("wall", "exit_on", ""),
    entry("exit", "exit_off", "used=exit_on"),
    entry("door", "door_wood", "jamb=jamb"),
    entry("door", "door_iron", "jamb=jamb"),
    entry("door", "door_exit", "jamb=jamb"),
    entry("door", "door_gold", "jamb=jamb key=gold"),
    entry("door", "door_silver", "jamb=jamb key=silver"),
    entry("fence", "bars", ""),
    entry("fence", "fence", ""),
    entry("fence", "window", ""),
    entry("floor", "flagstone", ""),
    entry("floor", "cobble", ""),
    entry("floor", "carpet", ""),
    entry("floor", "marble_tiles", ""),
    entry("floor", "planks", ""),
    entry("floor", "grate", ""),
    entry("floor", "dirt", ""),
    entry("floor", "grass", ""),
    entry("floor", "water", "").animated(4, 220),
    entry("floor", "lava", "").animated(4, 260),
    entry("ceiling", "vault", ""),
    entry("ceiling", "beams", ""),
    entry("ceiling", "panels", ""),
    entry("ceiling", "rock", ""),
    entry("sky", "dusk", ""),
    entry("decoration", "armour", "blocks=true"),
    entry("decoration", "barrel", "blocks=true"),
    entry("decoration", "bones", ""),
    entry("decoration", "chains", ""),
    entry("decoration", "crate", "blocks=true"),
    entry("decoration", "pillar", "blocks=true"),
    entry("decoration", "plant", "blocks=true"),
    entry("decoration", "statue", "blocks=true"),
    entry("decoration", "table", "blocks=true"),
    entry("decoration", "tree", "blocks=true"),
    entry("decoration", "urn", "blocks=true"),
    entry(
        "decoration",
        "brazier",
        "blocks=true light=#ff9a4a radius=5 strength=1.5 height=0.5",
    )
    .animated(4, 110),
    entry(
        "decoration",
        "candelabra",
        "blocks=true light=#ffc078 radius=4 strength=1.2 height=0.6",
    )
    .animated(4, 140),
    entry(
        "decoration",
        "chandelier",
        "light=#ffd49a radius=5.5 strength=1.2 height=0.7",
    ),
    entry(
        "decoration",
        "lamp",
        "light=#ffbe70 radius=4.5 strength=1.2 height=0.65",
    ),
    entry(
        "decoration",
        "crystal",
        "blocks=true light=#48e0e8 radius=4.5 strength=1.3 height=0.35",
    ),
    entry("pickup", "food", "scale=0.28"),
    entry("pickup", "medkit", "scale=0.26"),
    entry("pickup", "ammo", "scale=0.16"),
    entry("pickup", "ammo_box", "scale=0.28"),
    entry("pickup", "gold_key", "scale=0.26 elevation=0.15"),
    entry("pickup", "silver_key", "scale=0.26 elevation=0.15"),
    entry("pickup", "repeater", "scale=0.42"),
    entry("pickup", "cannon", "scale=0.45"),
    entry("treasure", "coins", "scale=0.2"),
    entry("treasure", "chalice", "scale=0.24"),
    entry("treasure", "chest", "scale=0.36"),
    entry("treasure", "crown", "scale=0.25"),
    entry("treasure", "life", "scale=0.26 elevation=0.15"),
    entry("enemy", "sentry", "rotations=8"),
    entry("enemy", "hound", "rotations=8"),
    entry("enemy", "warden", "rotations=8"),
    entry("enemy", "colossus", "rotations=8"),
];

/// The pictures that came with version 2 of the map format.
pub const LATER_ENTRIES: &[Entry] = &[
    entry("wall", "lever", ""),
    entry("wall", "lever_thrown", ""),
    entry("wall", "notice_board", ""),
    entry("wall", "wall_niche", ""),
    entry("floor", "pressure_plate", ""),
    entry("floor", "teleporter_pad", "").animated(4, 110),
    entry("floor", "open_hole", ""),
    entry("floor", "passage_steps", ""),
    entry("floor", "spikes", ""),
    entry("wall", "ashlar", ""),
    entry("wall", "ashlar_window", ""),
    entry("wall", "cliff", ""),
    entry("wall", "waterfall", "").animated(4, 90),
    entry("wall", "mine_wall", ""),
    entry("floor", "rails", ""),
    entry("floor", "rails_across", ""),
    entry("sky", "morning", ""),
    entry("sky", "storm", ""),
    entry("decoration", "mine_cart", "blocks=true"),
    entry("decoration", "hanging_banner", ""),
    entry("decoration", "pine", "blocks=true"),
    entry(
        "decoration",
        "lantern_post",
        "blocks=true light=#ffc880 radius=5 strength=1.3 height=0.8",
    ),
    entry("pickup", "crossbow", "scale=0.45"),
    entry("enemy", "harpy", "rotations=8"),
];
