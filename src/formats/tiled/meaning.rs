//! Decides which clauses a tile or an object stands for.

use super::tileset::Tile;
use super::zone;
use crate::error::Result;
use crate::formats::art::{Flip, catalogue};
use crate::formats::blueprint::clause::Clause;
use crate::formats::blueprint::picture::{Animation, Cut};
use crate::formats::blueprint::values::{self, Values};
use crate::formats::blueprint::vocabulary;
use crate::formats::version::Version;

/// Classes that are just a picture on some face of a cell.
pub const SURFACES: [&str; 7] = ["wall", "floor", "ceiling", "north", "east", "south", "west"];
/// Classes that a ticked property of the same name also gives.
const TICKED: [&str; 7] = [
    "door", "fence", "exit", "secret", "pushwall", "enemy", "pickup",
];
/// Classes that do not show their tile.
const UNSEEN: [&str; 7] = [
    "start", "light", "waypoint", "solid", "passable", "ambient", "trigger",
];
/// The size of the tiles in a layer called `spawns`, which mark things rather than picture them.
const SPAWN_TILE_SCALE: &str = "0.5";

/// All that is said of one tile or object.
#[derive(Clone, Default)]
pub struct Subject<'a> {
    pub version: Version,
    pub class: Option<&'a str>,
    pub name: Option<&'a str>,
    pub layer_class: Option<&'static str>,
    pub values: Values,
    pub tile: Option<&'a Tile>,
    pub is_spawn_tile: bool,
    pub flip: Flip,
    pub tint: Option<[u8; 3]>,
    /// As drawn, in pixels.
    pub height: f64,
}

#[derive(Default)]
pub struct Meaning {
    /// None, if it has no class that gridcast knows.
    pub clauses: Vec<Clause>,
    /// What is passed over.
    pub remarks: Vec<String>,
}

impl<'a> Subject<'a> {
    /// The class that it has whatever layer it is in. A wall's tile is a door in a layer of doors.
    pub fn own_class(&self) -> Option<&str> {
        let of_tile = self
            .tile
            .and_then(|tile| tile.class.as_deref())
            .filter(|&class| !is_surface(class));
        let named = [self.class, of_tile, self.name].into_iter().flatten();
        let is_ticked = |name: &&str| {
            self.values
                .0
                .get(*name)
                .is_some_and(|value| values::flag(value) == Ok(true))
        };
        named
            .filter(|name| self.is_known(name))
            .chain(TICKED.into_iter().filter(is_ticked))
            .next()
    }

    fn is_known(&self, class: &str) -> bool {
        vocabulary::is_known(class, self.version) || class.eq_ignore_ascii_case("zone")
    }

    /// `cell_height` is in pixels.
    pub fn meaning(mut self, cell_height: f64) -> Result<Meaning> {
        let mut meaning = Meaning::default();
        let Some(class) = self.settled_class() else {
            return Ok(meaning);
        };
        if self.is_spawn_tile && self.own_class().is_none() {
            self.values.set_default("scale", SPAWN_TILE_SCALE);
        }
        self.take_cell_properties(class == "zone", &mut meaning);
        let version = self.version;
        if class == "zone" {
            if version.has_heights() {
                zone::take_heights(&mut self.values, &mut meaning.clauses);
                zone::take_damage(&mut self.values, &mut meaning.clauses);
            }
            meaning.remarks.extend(self.values.0.keys().map(|name| {
                let meant = zone::suggestion(name, version);
                format!("the property {name:?} means nothing in a zone, and is only kept for programs{meant}")
            }));
            if meaning.clauses.is_empty() {
                let remark = "a zone with no floor, ceiling, wall or ambient does nothing";
                meaning.remarks.push(remark.into());
            }
            return Ok(meaning);
        }
        self.values.0.retain(|name, _| {
            vocabulary::class_named(name, version) != Some(&class) || name == "light"
        });
        let mut kind = self.take_kind(&class);
        if let Some(own) = self.users_class()
            && kind != Some(values::word(own))
        {
            let meant = vocabulary::class_suggestion(own, version);
            let remark = format!("gridcast has no class {own:?}, so it is taken as {class}{meant}");
            meaning.remarks.push(remark);
            kind = kind.or((class == "decoration").then(|| values::word(own)));
        }
        let is_built_in = catalogue::find_in(kind.as_deref().unwrap_or(&class), version).is_some();
        let usual_height = |tile: &Tile| {
            if is_built_in {
                tile.size[1].into()
            } else {
                cell_height
            }
        };
        let clause = Clause {
            picture: self.picture(&class)?,
            zoom: self.tile.map(|tile| self.height / usual_height(tile)),
            class,
            kind,
            values: self.values,
            ..Clause::default()
        };
        meaning.clauses.insert(0, clause);
        Ok(meaning)
    }

    /// Its own class, or else its layer's. Floors, ceilings and faces are only pictures, whatever
    /// class their tiles have.
    fn settled_class(&self) -> Option<String> {
        let is_flat_layer = self
            .layer_class
            .is_some_and(|class| class != "wall" && is_surface(class));
        let own_class = self
            .own_class()
            .filter(|_| !is_flat_layer || self.class.is_some());
        let class = own_class
            .or(self.layer_class.filter(|&class| class != "decoration"))
            .or(self.tile.map(|_| "decoration"))?;
        Some(
            vocabulary::class_named(class, self.version)
                .map_or_else(|| values::word(class), str::to_owned),
        )
    }

    /// The class that it has in Tiled, if that is none of gridcast's.
    fn users_class(&self) -> Option<&'a str> {
        let of_tile = self.tile.and_then(|tile| tile.class.as_deref());
        let class = self.class.or(of_tile);
        class.filter(|class| !self.is_known(class))
    }

    /// A picture that cannot be had is an error only if it would be seen.
    fn picture(&self, class: &str) -> Result<Option<Animation>> {
        let Some(tile) = self.tile.filter(|_| !UNSEEN.contains(&class)) else {
            return Ok(None);
        };
        let as_shown = |frame| Cut {
            flip: self.flip,
            tint: self.tint,
            ..frame
        };
        Ok(Some(
            tile.picture.clone()?.into_iter().map(as_shown).collect(),
        ))
    }

    /// A name is often a mere label, so it counts only where it can be nothing else.
    fn take_kind(&mut self, class: &str) -> Option<String> {
        let needs_kind = matches!(class, "enemy" | "pickup" | "treasure");
        let is_art = |name: &&str| {
            catalogue::find_in(name, self.version).is_some()
                || matches!(*name, "gold" | "silver" | "switch")
        };
        let name = self
            .name
            .map(values::word)
            .filter(|name| name != class && (needs_kind || is_art(&name.as_str())));
        let other_class = self
            .class
            .or(self.tile.and_then(|tile| tile.class.as_deref()));
        let other_class = other_class
            .filter(|&name| needs_kind && vocabulary::class_named(name, self.version).is_none());
        let is_art_itself = vocabulary::class_named(class, self.version).is_none();
        let kind = self
            .values
            .0
            .remove("kind")
            .or(name)
            .or(other_class.map(values::word));
        kind.or((needs_kind && self.tile.is_some()).then(|| "unnamed".into()))
            .filter(|_| !is_art_itself)
    }

    /// Any tile or object may light its cell or block it. A zone also gives its cells' surfaces.
    fn take_cell_properties(&mut self, is_zone: bool, meaning: &mut Meaning) {
        for class in SURFACES.into_iter().filter(|_| is_zone).chain(["ambient"]) {
            if let Some(kind) = self.values.0.remove(class) {
                meaning.clauses.push(Clause {
                    class: class.into(),
                    kind: Some(kind),
                    ..Clause::default()
                });
            }
        }
        for name in ["solid", "blocked"] {
            match self.values.take(name, values::flag) {
                Ok(Some(is_solid)) => meaning.clauses.push(Clause {
                    class: if is_solid { "solid" } else { "passable" }.into(),
                    ..Clause::default()
                }),
                Ok(None) => {}
                Err(cause) => meaning.remarks.push(format!("{cause}, and is left out")),
            }
        }
    }
}

pub fn is_surface(class: &str) -> bool {
    vocabulary::class_named(class, Version::Flat).is_some_and(|class| SURFACES.contains(&class))
}
