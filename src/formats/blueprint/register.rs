//! Keeps what a map's maker wrote, while the rest of the blueprint works out what it means.

use std::sync::Arc;

use super::Blueprint;
use super::feature::Feature;
use crate::level::{Figure, MapData, Property, Source};
use crate::{Camera, Object, Properties, Thing, Tile};

/// The memory that a map's objects may take. A template or a legend can make many of few words.
const MAX_OBJECT_BYTES: usize = 256 << 20;

/// Where an object is in the register, if there was room for it.
pub type Owner = Option<usize>;

/// An object that has no place yet.
#[derive(Debug)]
pub struct Entry {
    pub object: Object,
    /// The thing that stands for it, if it is of the maker's own class.
    pub marker: Option<Thing>,
}

#[derive(Default)]
pub struct Register {
    pub data: MapData,
    /// A text map's, which come one at a time.
    pub settings: Vec<Property>,
    object_bytes: usize,
}

impl Register {
    /// A cell of a text map has one tile of each class. `cell` counts by rows, up to `cell_count`.
    pub fn add_tile(&mut self, tile: &Arc<Tile>, cell: usize, cell_count: usize) {
        self.data.tiles.resize(cell_count, Vec::new());
        if tile.layer.is_none() {
            self.take_up_tile(&tile.class, cell);
        }
        self.data.tiles[cell].push(Arc::clone(tile));
    }

    /// In a text map, a floor that is laid over lava is no longer lava.
    pub fn take_up_tile(&mut self, class: &str, cell: usize) {
        if let Some(pile) = self.data.tiles.get_mut(cell)
            && pile.first().is_some_and(|tile| tile.layer.is_none())
        {
            pile.retain(|tile| *tile.class != *class);
        }
    }

    /// `things` are the level's, each with its owner.
    pub fn finish(self, things: &[Thing]) -> MapData {
        let mut data = self.data;
        data.properties = Properties::new(self.settings).over(&data.properties);
        // Layers are not placed in the order that they lie in.
        for pile in &mut data.tiles {
            pile.sort_by_key(|tile| tile.layer.as_ref().map(|layer| layer.height));
        }
        for (index, thing) in things.iter().enumerate() {
            if let Some(owner) = thing.object.0 {
                data.objects[owner].things.push(index);
            }
        }
        for (index, object) in data.objects.iter().enumerate() {
            if let Some(id) = object.id {
                data.ids.entry(id).or_insert(index);
            }
            let id = object.property("id").filter(|&id| id != object.name);
            for name in id
                .into_iter()
                .chain([object.name()])
                .filter(|it| !it.is_empty())
            {
                data.names.entry(name.into()).or_default().push(index);
            }
        }
        data
    }
}

impl Blueprint {
    /// One that is off the map is in no cell.
    pub fn add_tile(&mut self, tile: &Arc<Tile>, position: [f64; 2]) {
        if self.contains(position) {
            let cell = self.index(position);
            self.register.add_tile(tile, cell, self.plots.len());
        }
    }

    /// Whether a wire could name an object by its property `id`.
    pub fn has_id(&self, object: &Object) -> bool {
        self.settings.version.has_wires() && object.property("id").is_some_and(|id| !id.is_empty())
    }

    pub fn add_object(&mut self, object: Object) -> Owner {
        let register = &mut self.register;
        register.object_bytes = register.object_bytes.saturating_add(object.bytes());
        if self.is_register_full() {
            let news = format_args!(
                "objects past the limit of {} MiB are not kept for programs",
                MAX_OBJECT_BYTES >> 20
            );
            self.note(self.origin.file.clone(), news);
            return None;
        }
        self.register.data.objects.push(object);
        Some(self.register.data.objects.len() - 1)
    }

    /// Adds the objects among features that fill a rectangle, and gives them in the same order.
    pub(super) fn add_entries(
        &mut self,
        features: &[Feature],
        corners: [[f64; 2]; 2],
    ) -> Vec<Owner> {
        let mut owners = Vec::new();
        for feature in features {
            if let Feature::Object(entry) = feature
                && !self.is_register_full()
            {
                owners.push(self.add_entry(entry, corners));
            }
        }
        owners
    }

    fn add_entry(&mut self, entry: &Entry, corners: [[f64; 2]; 2]) -> Owner {
        let figure = match corners {
            [first, last] if first == last => Figure::point(first),
            _ => Figure::cells(corners),
        };
        let [x, y] = figure.position;
        // Unlike an object, a marker has a copy of its properties.
        let copied = entry.marker.iter().flat_map(|it| &it.properties);
        let copied =
            copied.map(|(name, value)| size_of::<[String; 2]>() + name.len() + value.len());
        self.register.object_bytes += copied.sum::<usize>();
        let owner = self.add_object(Object {
            figure,
            ..entry.object.clone()
        });
        if let Some(marker) = &entry.marker {
            self.markers.push(Thing {
                pose: Camera::at(x, y).facing(marker.degrees()),
                object: Source(owner),
                ..marker.clone()
            });
        }
        owner
    }

    fn is_register_full(&self) -> bool {
        self.register.object_bytes > MAX_OBJECT_BYTES
    }
}
