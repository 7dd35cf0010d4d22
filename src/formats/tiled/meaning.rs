//! Decides which clauses a tile or an object stands for.

use super::tileset::Tile;
use crate::formats::art::{Flip, catalogue};
use crate::formats::blueprint::clause::{self, Clause};
use crate::formats::blueprint::values::{self, Values};

/// Classes that are just a picture on some face of a cell.
const SURFACES: [&str; 7] = ["wall", "floor", "ceiling", "north", "east", "south", "west"];
/// Classes that a ticked property of the same name also gives.
const TICKED: [&str; 7] = [
    "door", "fence", "exit", "secret", "pushwall", "enemy", "pickup",
];

/// All that is said of one tile or object.
#[derive(Default)]
pub struct Subject<'a> {
    pub class: Option<&'a str>,
    pub name: Option<&'a str>,
    pub layer_class: Option<&'static str>,
    pub values: Values,
    pub tile: Option<&'a Tile>,
    pub flip: Flip,
    /// As drawn, in pixels.
    pub height: f64,
}

impl Subject<'_> {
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
        let is_known = |name: &&str| clause::is_known(name) || name.eq_ignore_ascii_case("zone");
        named
            .filter(is_known)
            .chain(TICKED.into_iter().filter(is_ticked))
            .next()
    }

    /// Nothing, if it has no meaning. `cell_height` is in pixels.
    pub fn clauses(mut self, cell_height: f64) -> Vec<Clause> {
        let is_flat_layer = self
            .layer_class
            .is_some_and(|class| class != "wall" && is_surface(class));
        let own_class = self
            .own_class()
            .filter(|_| !is_flat_layer || self.class.is_some())
            .map(values::word);
        let layer_class = self.layer_class.filter(|&class| class != "decoration");
        let Some(class) = own_class.or(layer_class
            .or(self.tile.map(|_| "decoration"))
            .map(str::to_owned))
        else {
            return Vec::new();
        };
        let mut clauses = self.take_cell_properties(class == "zone");
        if class == "zone" {
            return clauses;
        }
        let class = clause::class_named(&class).map_or(class, str::to_owned);
        self.values
            .0
            .retain(|name, _| clause::class_named(name) != Some(&class) || name == "light");
        let kind = self.take_kind(&class);
        let is_built_in = [kind.as_deref().unwrap_or(&class)]
            .into_iter()
            .any(|name| catalogue::find(name).is_some());
        let zoom = self.tile.map(|tile| {
            self.height
                / if is_built_in {
                    tile.size[1].into()
                } else {
                    cell_height
                }
        });
        let mut picture = self.tile.map(|tile| tile.picture.clone());
        picture
            .iter_mut()
            .flatten()
            .for_each(|frame| frame.flip = self.flip);
        if is_surface(&class) {
            self.values.0.retain(|name, _| name == "picture");
        }
        clauses.insert(
            0,
            Clause {
                class,
                kind,
                picture,
                values: self.values,
                zoom,
                ..Clause::default()
            },
        );
        clauses
    }

    /// A name is often a mere label, so it counts only where it can be nothing else.
    fn take_kind(&mut self, class: &str) -> Option<String> {
        let needs_kind = matches!(class, "enemy" | "pickup" | "treasure");
        let is_art = |name: &&str| {
            catalogue::find(name).is_some() || matches!(*name, "gold" | "silver" | "switch")
        };
        let name = self
            .name
            .map(values::word)
            .filter(|name| name != class && (needs_kind || is_art(&name.as_str())));
        let other_class = self
            .class
            .or(self.tile.and_then(|tile| tile.class.as_deref()));
        let other_class =
            other_class.filter(|&name| needs_kind && clause::class_named(name).is_none());
        let is_art_itself = clause::class_named(class).is_none();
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
    fn take_cell_properties(&mut self, is_zone: bool) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for class in SURFACES.into_iter().filter(|_| is_zone).chain(["ambient"]) {
            if let Some(kind) = self.values.0.remove(class) {
                clauses.push(Clause {
                    class: class.into(),
                    kind: Some(kind),
                    ..Clause::default()
                });
            }
        }
        for name in ["solid", "blocked"] {
            if let Some(Ok(is_solid)) = self.values.0.remove(name).as_deref().map(values::flag) {
                clauses.push(Clause {
                    class: if is_solid { "solid" } else { "passable" }.into(),
                    ..Clause::default()
                });
            }
        }
        clauses
    }
}

fn is_surface(class: &str) -> bool {
    clause::class_named(class).is_some_and(|class| SURFACES.contains(&class))
}
