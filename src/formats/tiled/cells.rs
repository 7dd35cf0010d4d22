//! Places the tiles of a tile layer.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::layers::Layer;
use super::meaning::Subject;
use super::tileset::{NUMBER_BITS, flip_of};
use super::{Reader, TILE_HEADING};
use crate::Object;
use crate::error::{Result, within};
use crate::formats::art::Flip;
use crate::formats::blueprint::feature::Feature;
use crate::formats::blueprint::register::Entry;
use crate::limits::TEXTURES;

impl Reader<'_> {
    /// `start` is the number of a tile that stands for the player.
    pub(super) fn place_tiles(&mut self, layer: &Layer, start: Option<u32>) -> Result<()> {
        self.keep_tiles(layer);
        if layer.class.is_none() {
            return Ok(());
        }
        let mut meanings = HashMap::new();
        for (cell @ [x, y], number) in layer.tiles() {
            let place =
                |reader: &Self| format!("{}: layer {:?}, cell {x},{y}", reader.file, layer.name);
            if !meanings.contains_key(&number) {
                if self.blueprint.errors.is_full() {
                    break;
                }
                let place = place(self);
                within(
                    "the number of different tiles",
                    meanings.len(),
                    0..=TEXTURES,
                )
                .map_err(|error| error.at(&place))?;
                let features = self.tile_features(number, layer, start == Some(number), &place);
                meanings.insert(number, self.keep(features, &place).unwrap_or_default());
            }
            let (features, position) =
                (&meanings[&number], self.grid.middle_of(layer.shifted(cell)));
            if !self.blueprint.contains(position) {
                let news = "tiles that an offset moves past the largest map are left out";
                self.blueprint.note(place(self), news);
            } else if self.is_second_start(features) {
                let news = "starts after the first are left out";
                self.blueprint.note(place(self), news);
            } else {
                self.blueprint
                    .place(features, position)
                    .map_err(|error| error.at(place(self)))?;
            }
        }
        Ok(())
    }

    /// Programs can read the tiles of any layer, even of one that is not shown.
    fn keep_tiles(&mut self, layer: &Layer) {
        let mut kept = HashMap::new();
        for (cell, number) in layer.tiles() {
            if let Some(written) = self.palette.written(number, &self.project) {
                let tile = kept.entry(number & NUMBER_BITS);
                let tile = tile.or_insert_with(|| Arc::new(self.in_layer(written, layer)));
                self.blueprint
                    .add_tile(tile, self.grid.middle_of(layer.shifted(cell)));
            }
        }
    }

    fn in_layer(&self, tile: &crate::Tile, layer: &Layer) -> crate::Tile {
        let defaults = self.project.written(Some(&tile.class), "tile");
        crate::Tile {
            class: tile.class.clone(),
            layer: Some(layer.written.clone()),
            properties: tile.properties.clone().over(&defaults),
        }
    }

    /// The object of a tile that makes a thing, a light or the start, or that has an id.
    fn tile_object(&self, number: u32, layer: &Layer) -> Object {
        let mut object = Object {
            layer: Some(layer.written.clone()),
            ..Object::default()
        };
        if let Some(written) = self.palette.written(number, &self.project) {
            let tile = self.in_layer(written, layer);
            (object.class, object.properties) = (tile.class.to_string(), tile.properties);
        }
        object
    }

    fn tile_features(
        &mut self,
        number: u32,
        layer: &Layer,
        is_start: bool,
        place: &str,
    ) -> Result<Vec<Feature>> {
        let tile = self.palette.tile(number, &self.project);
        let tile = tile.map_err(|error| error.at(place))?;
        if tile.layout.offset != [0.0; 2] {
            let news = "a tileset's drawing offset does not move tiles out of their cells";
            self.blueprint.note(place, news);
        }
        let defaults = self.project.defaults(tile.class.as_deref(), "tile");
        let properties = tile.properties.clone().with_defaults(defaults);
        let subject = Subject {
            class: is_start.then_some("start"),
            version: self.blueprint.settings.version,
            layer_class: layer.class,
            tile: Some(&tile),
            is_spawn_tile: layer.is_spawns(),
            flip: flip_of(number),
            tint: layer.tint,
            height: if tile.layout.fills_cell {
                tile.height_in(self.grid.cell_size)
            } else {
                tile.size[1].into()
            },
            ..Subject::default()
        };
        let setting = (layer, heading_of(subject.flip));
        let mut features = self.features(&subject, &properties, setting, place)?;
        let (object, marker) = (self.tile_object(number, layer), None);
        if features.iter().any(Feature::is_placed) || self.blueprint.has_id(&object) {
            features.insert(0, Feature::Object(Rc::new(Entry { object, marker })));
        }
        Ok(features)
    }

    /// Among tiles that say nothing of themselves, the player is one that is used once: a turned
    /// one if there is one, and else the first of its set.
    pub(super) fn guess_start_tile(&mut self, layer: &Layer) -> Option<u32> {
        let mut uses = HashMap::<u32, Vec<([i64; 2], u32)>>::new();
        layer
            .tiles()
            .for_each(|tile| uses.entry(tile.1 & NUMBER_BITS).or_default().push(tile));
        let has_class = |&number: &u32| {
            self.palette
                .tile(number, &self.project)
                .is_ok_and(|tile| tile.class.is_some())
        };
        if self.blueprint.start.is_some() || uses.keys().any(has_class) {
            return None;
        }
        let lone = uses
            .values()
            .filter(|uses| uses.len() == 1)
            .map(|uses| uses[0]);
        let ([x, y], number) =
            lone.min_by_key(|&(_, number)| (number <= NUMBER_BITS, number & NUMBER_BITS))?;
        let guess = format!(
            "there is no start, so it is guessed to be the tile at {x},{y} of the layer {:?}",
            layer.name
        );
        self.blueprint.note(&self.file, guess);
        Some(number)
    }
}

/// The way that the figure on a tile faces, once the tile is flipped.
fn heading_of(flip: Flip) -> f64 {
    match (flip.diagonal, flip.horizontal, flip.vertical) {
        (true, false, _) => TILE_HEADING + 90.0,
        (true, true, _) => TILE_HEADING - 90.0,
        (false, _, true) => TILE_HEADING + 180.0,
        (false, _, false) => TILE_HEADING,
    }
}
