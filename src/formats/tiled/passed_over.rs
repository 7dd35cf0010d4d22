//! Notes on what Tiled shows and a level cannot.

use std::mem::replace;

use super::grid::Grid;
use super::layers::Layer;
use super::meaning::{SURFACES, Subject};
use super::objects::Object;
use crate::Role;
use crate::formats::blueprint::feature::Feature;
use crate::formats::blueprint::{Blueprint, vocabulary};

pub const PROJECT_VALUE: &str = "that comes from the Tiled project, which is passed over there";
const OPACITY: &str = "opacity is passed over, so its tiles are drawn solid";
/// A sprite whose width is off by less than this share was resized by eye, and not stretched.
const SLIGHT_STRETCH: f64 = 0.1;

pub fn in_layers(layers: &[Layer], grid: Grid, blueprint: &mut Blueprint) {
    let file = blueprint.origin.file.clone();
    let place = |layer: &Layer| format!("{file}: layer {:?}", layer.name);
    for layer in layers {
        for news in attributes_of(layer, grid) {
            blueprint.note(place(layer), news);
        }
        for name in layer.unread.0.keys() {
            let meant =
                vocabulary::property_suggestion(name, &["skill"], blueprint.settings.version);
            blueprint.note(
                place(layer),
                format_args!(
                    "the property {name:?} means nothing on a layer, and is only kept for programs{meant}"
                ),
            );
        }
    }
    if let Some(layer) = first_to_hide_another(layers, grid) {
        let news = "where tiles of one class lie on each other, only the top one is drawn";
        blueprint.note(place(layer), news);
    }
}

fn attributes_of(layer: &Layer, grid: Grid) -> impl Iterator<Item = &'static str> {
    let element = layer.element;
    let has_tiles = layer.class.is_some() && layer.tiles().next().is_some();
    let shows_tiles = has_tiles
        || element.tag == "group"
        || element.all("object").any(|it| it.text("gid").is_some());
    let is_between_cells = (0..2).any(|axis| layer.offset[axis] % grid.cell_size[axis] != 0.0);
    // Tiled leaves the alpha out of a colour that is opaque.
    let has_faint_tint = element.text("tintcolor").is_some_and(|tint| {
        tint.len() == "#aarrggbb".len() && !tint.to_ascii_lowercase().starts_with("#ff")
    });
    [
        (element.tag == "imagelayer", "image layers are left out"),
        (
            has_tiles && is_between_cells,
            "the offset of a tile layer is rounded to whole cells",
        ),
        (
            shows_tiles && (element.has_factor("opacity") || has_faint_tint),
            OPACITY,
        ),
        (
            shows_tiles && element.text("mode").is_some_and(|mode| mode != "normal"),
            "blend modes are passed over",
        ),
        (
            element.has_factor("parallaxx") || element.has_factor("parallaxy"),
            "parallax is passed over",
        ),
    ]
    .into_iter()
    .filter_map(|(applies, news)| applies.then_some(news))
}

/// A cell has one picture on each surface, where Tiled would show the lower through the upper.
fn first_to_hide_another<'a>(layers: &'a [Layer], grid: Grid) -> Option<&'a Layer<'a>> {
    let [width, height] = grid.size.map(|side| side as usize);
    let mut taken = vec![[false; SURFACES.len()]; width * height];
    for layer in layers {
        let Some(surface) = SURFACES.iter().position(|&it| Some(it) == layer.class) else {
            continue;
        };
        for (cell, _) in layer.tiles() {
            let [x, y] = grid.middle_of(layer.shifted(cell));
            let is_on_map = (0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y);
            if is_on_map && replace(&mut taken[y as usize * width + x as usize][surface], true) {
                return Some(layer);
            }
        }
    }
    None
}

pub fn in_tile(subject: &Subject, features: &[Feature], place: &str, blueprint: &mut Blueprint) {
    let Some(tile) = subject.tile else { return };
    if tile.has_collision_shapes {
        let news = "the collision shapes of tiles are passed over; to stop movement, tick a property called solid";
        blueprint.note(place, news);
    }
    let is_enemy = |it: &Feature| matches!(it, Feature::Thing(it) if it.thing.role == Role::Enemy);
    if subject.tint.is_some() && features.iter().any(is_enemy) {
        blueprint.note(
            place,
            "a layer's tint is passed over for enemies, whose pictures come from the pack",
        );
    }
}

/// `is_point` says whether it has one position, and does not fill cells.
pub fn in_object(
    object: &Object,
    features: &[Feature],
    is_point: bool,
    place: &str,
    blueprint: &mut Blueprint,
) {
    if let Some(axis) = object.element.text("null") {
        blueprint.note(place, format_args!("{axis} is null, and is taken as 0"));
    }
    if is_point && object.outline.is_polyline() {
        blueprint.note(
            place,
            "it stands at the first point of its polyline, and the rest is passed over",
        );
    }
    let Some(tile) = &object.tile else { return };
    if object.element.has_factor("opacity") {
        blueprint.note(place, OPACITY);
    }
    let [across, down] = tile.scales_in(object.outline.size);
    let is_sprite = |it: &Feature| matches!(it, Feature::Thing(it) if it.rotations.is_some());
    if (across / down - 1.0).abs() > SLIGHT_STRETCH && features.iter().any(is_sprite) {
        blueprint.note(
            place,
            "a sprite keeps the shape of its picture, so only its height counts",
        );
    }
}
