//! What the page draws the plan from.

use std::collections::HashMap;

use gridcast::internal::editing::{built_in_picture, heading, number_of};
use gridcast::{Cell, Light, Side, TextureId};
use serde::Serialize;

use super::contents::Offset;
use super::document::Document;
use super::edits::Ref;
use super::feature::Feature;
use super::live::{Facts, Live};
use super::rect::Rect;
use super::sort::Sort;
use crate::tile::{Tile, side_name};

/// Begins the name of a texture of the scene, which its number follows.
pub const TEXTURE_MARK: char = '@';
/// So many rows are looked at together, which bounds the memory that a large map takes.
const BAND_ROWS: usize = 16;
/// More than a map can have of sprites and lights. A rectangle of markers or lifts could make millions.
const MOST_THINGS: usize = 100_000;

#[derive(Debug, Serialize)]
pub struct Plan {
    pub rect: Rect,
    pub looks: Vec<Look>,
    /// For each cell by rows, the number of its look.
    pub cells: Vec<usize>,
    pub things: Vec<Thing>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Look {
    wall: Option<String>,
    floor: String,
    ceiling: Option<String>,
    faces: [Option<String>; 4],
    panel: Option<Panel>,
    solid: bool,
    ground: f64,
    ceiling_height: Option<f64>,
    top: Option<f64>,
    stairs: Option<&'static str>,
    lift: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Panel {
    picture: String,
    slides: &'static str,
}

/// A feature that is no plain surface.
#[derive(Debug, Serialize)]
pub struct Thing {
    r#ref: Ref,
    class: String,
    kind: Option<String>,
    at: [f64; 2],
    degrees: Option<f64>,
    picture: Option<String>,
    light: Option<Glow>,
    key: Option<String>,
    id: Option<String>,
    targets: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Glow {
    colour: String,
    radius: f64,
}

impl Plan {
    /// Without a document it has no things.
    pub fn of(live: &Live, document: Option<&Document>, rect: Rect) -> Self {
        let (mut looks, mut numbers) = (Vec::new(), HashMap::new());
        let mut number_of = |(cell, facts)| {
            *numbers.entry((cell, facts)).or_insert_with(|| {
                looks.push(Look::of(cell, facts));
                looks.len() - 1
            })
        };
        let cells = rect
            .tiles()
            .filter_map(|tile| live.cell(tile))
            .map(&mut number_of)
            .collect();
        let things = document
            .map(|document| things_in(document, rect))
            .unwrap_or_default();
        Self {
            rect,
            looks,
            cells,
            things,
        }
    }
}

fn things_in(document: &Document, rect: Rect) -> Vec<Thing> {
    let mut things = Vec::new();
    for rows in Vec::from_iter(rect.rows()).chunks(BAND_ROWS) {
        let layers = document.layers(rows[0].union(rows[rows.len() - 1]));
        for cell in layers.rect.tiles() {
            for (index, (feature, offset)) in layers.placed(cell).enumerate() {
                let sort = feature.sort();
                if things.len() < MOST_THINGS
                    && !sort.is_surface()
                    && !matches!(sort, Sort::Stairs | Sort::Solidity)
                {
                    things.push(Thing::of(Ref { cell, index }, feature, offset));
                }
            }
        }
    }
    things
}

pub fn position(tile: Tile, offset: Offset) -> [f64; 2] {
    [0, 1].map(|axis| f64::from(tile[axis]) + offset[axis])
}

impl Look {
    pub fn of(cell: Cell, facts: Facts) -> Self {
        let name = |texture: TextureId| format!("{TEXTURE_MARK}{}", number_of(texture));
        let faces = Side::ALL.map(|side| cell.face(side));
        let count = |face: &Option<TextureId>| faces.iter().filter(|it| *it == face).count();
        let wall = faces
            .into_iter()
            .max_by_key(count)
            .flatten()
            .filter(|_| cell.is_block());
        let is_jamb = |side: Side| {
            cell.door()
                .is_some_and(|(slides, _)| [slides, slides.opposite()].contains(&side))
        };
        let own_face = |side| {
            cell.face(side)
                .filter(|&face| Some(face) != wall && !is_jamb(side))
        };
        Self {
            wall: wall.map(name),
            floor: name(cell.floor()),
            ceiling: cell.ceiling().map(name),
            faces: Side::ALL.map(|side| own_face(side).map(name)),
            panel: cell.door().map(|(slides, picture)| Panel {
                picture: name(picture),
                slides: side_name(slides),
            }),
            solid: facts.is_solid,
            ground: cell.ground_height(),
            ceiling_height: cell.ceiling_height(),
            top: cell.roof_top(),
            stairs: facts.stairs.map(side_name),
            lift: facts.is_lift,
        }
    }
}

impl Thing {
    fn of(place: Ref, feature: &Feature, offset: Offset) -> Self {
        let sort = feature.sort();
        let colour = match sort {
            Sort::Light => Some(feature.kind.as_deref().unwrap_or("#ffffff")),
            Sort::Sprite => feature
                .get_or_default("light")
                .filter(|it| !it.eq_ignore_ascii_case("none")),
            _ => None,
        };
        let faces_east = matches!(&*feature.class, "start" | "enemy" | "waypoint").then_some(0.0);
        let has_own_picture = |kind: &&str| {
            built_in_picture(kind).is_some() || kind.contains('.') || feature.class == "decoration"
        };
        let picture = feature
            .get("picture")
            .or(feature.kind.as_deref().filter(has_own_picture));
        Self {
            r#ref: place,
            class: feature.class.clone(),
            kind: feature.kind.clone(),
            at: position(place.cell, offset),
            degrees: feature.get("facing").and_then(heading).or(faces_east),
            picture: picture
                .filter(|_| feature.class != "marker")
                .map(String::from),
            light: colour.map(|colour| Glow {
                colour: format!("#{}", colour.trim_start_matches('#')),
                radius: feature
                    .number("radius")
                    .unwrap_or(Light::at(0.0, 0.0).radius()),
            }),
            key: feature
                .get_or_default("key")
                .filter(|&key| key != "none")
                .map(String::from),
            id: feature.id().or(feature.get("name").map(str::to_lowercase)),
            targets: feature.targets(),
        }
    }
}
