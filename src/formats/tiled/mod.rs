//! Maps from the Tiled editor, as XML or JSON.

mod element;
mod layers;
mod meaning;
mod objects;
mod tiles;
mod tileset;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use element::Element;
use layers::Layer;
use meaning::Subject;
use objects::Template;
use tileset::{Library, NUMBER_BITS, Palette, flip_of};

use super::art::Flip;
use super::blueprint::feature::Feature;
use super::blueprint::folder::Folder;
use super::blueprint::values::{self, Values};
use super::blueprint::{Blueprint, centre};
use crate::Files;
use crate::error::{Result, refuse, within};
use crate::limits::{MAP_SIDE, TEXTURES};

/// The size of the tiles in a layer called `spawns`, which mark things rather than picture them.
const MARKER_SCALE: &str = "0.5";
/// A figure on a tile that is not turned faces down the map.
const TILE_HEADING: f64 = 270.0;

pub fn read(files: &Files, path: &Path) -> Result<Blueprint> {
    let map = Element::open(files, path, "map")?;
    let folder = Folder::around(files, path);
    let (mut reader, layers) =
        Reader::new(&map, path, &folder).map_err(|error| error.at(path.display()))?;
    // Tiled shows nothing over a cell with no ceiling, and so do we.
    reader.blueprint.settings.ceiling = None;
    let mut settings = Values::default();
    map.add_properties(reader.folder, &mut settings)?;
    let version = settings.0.remove_entry("version");
    for (name, value) in version.into_iter().chain(settings.0) {
        reader.blueprint.set(&name, &value, &reader.file)?;
    }
    let (spawn_layers, others): (Vec<_>, Vec<_>) = layers
        .iter()
        .partition(|layer| values::word(layer.name) == "spawns");
    others
        .iter()
        .try_for_each(|layer| reader.place_tiles(layer, None))?;
    layers
        .iter()
        .try_for_each(|layer| reader.place_objects(layer))?;
    for layer in spawn_layers {
        let start = reader.guess_start_tile(layer);
        reader.place_tiles(layer, start)?;
    }
    if let Some(layer) = layers
        .iter()
        .find(|layer| layer.element.tag == "imagelayer")
    {
        reader.blueprint.note(
            format_args!("{}: layer {:?}", reader.file, layer.name),
            "image layers are left out",
        );
    }
    Ok(reader.blueprint)
}

struct Reader<'a> {
    blueprint: Blueprint,
    file: String,
    folder: &'a Folder,
    /// In pixels.
    cell_size: [f64; 2],
    /// Tiled's coordinates for our cell 0,0.
    corner: [i64; 2],
    palette: Palette,
    library: Library,
    templates: HashMap<PathBuf, Rc<Template>>,
}

impl<'a> Reader<'a> {
    fn new(map: &'a Element, path: &Path, folder: &'a Folder) -> Result<(Self, Vec<Layer<'a>>)> {
        if let Some(other) = map
            .text("orientation")
            .filter(|&orientation| orientation != "orthogonal")
        {
            refuse!("the map's orientation is {other}, but must be orthogonal");
        }
        let file = path.display().to_string();
        let mut blueprint = Blueprint::new(path, Some(folder.clone()))?;
        let (mut corner, mut size) = ([0; 2], [map.required("width")?, map.required("height")?]);
        if !map.is_set("infinite") {
            blueprint.lay_out(size)?;
        }
        let mut layers = layers::read(map, folder)?;
        if map.is_set("infinite") {
            (corner, size) = extent(&layers).unwrap_or((corner, size));
            blueprint.lay_out(size)?;
            if let [x, y] = corner
                && corner != [0; 2]
            {
                blueprint.note(
                    &file,
                    format_args!("cells are counted from Tiled's {x},{y}"),
                );
            }
        }
        layers::guess_classes(&mut layers, size[0] * size[1], &mut blueprint);
        let side = |name| within(name, map.required(name)?, 1..=u32::MAX).map(f64::from);
        let cell_size = [side("tilewidth")?, side("tileheight")?];
        let mut library = Library::default();
        let palette = Palette::read(map, folder, &mut library, &mut blueprint.pictures)?;
        Ok((
            Self {
                blueprint,
                file,
                folder,
                cell_size,
                corner,
                palette,
                library,
                templates: HashMap::new(),
            },
            layers,
        ))
    }

    fn place_tiles(&mut self, layer: &Layer, start: Option<u32>) -> Result<()> {
        let mut meanings = HashMap::new();
        for ([x, y], number) in layer.tiles() {
            let place =
                |reader: &Self| format!("{}: layer {:?}, cell {x},{y}", reader.file, layer.name);
            if !meanings.contains_key(&number) {
                within(
                    "the number of different tiles",
                    meanings.len(),
                    0..=TEXTURES,
                )
                .map_err(|error| error.at(place(self)))?;
                meanings.insert(
                    number,
                    self.tile_features(number, layer, start == Some(number), &place(self))?,
                );
            }
            let (features, cell) = (&meanings[&number], [x - self.corner[0], y - self.corner[1]]);
            if self.is_second_start(features) {
                self.blueprint
                    .note(place(self), "starts after the first are left out");
            } else {
                self.blueprint
                    .place(features, centre(cell.map(|at| at as i32)))
                    .map_err(|error| error.at(place(self)))?;
            }
        }
        Ok(())
    }

    fn tile_features(
        &mut self,
        number: u32,
        layer: &Layer,
        is_start: bool,
        place: &str,
    ) -> Result<Vec<Feature>> {
        let tile = self
            .palette
            .tile(number, &mut self.blueprint.pictures)
            .map_err(|error| error.at(place))?;
        if layer.class.is_none() {
            return Ok(Vec::new());
        }
        let mut subject = Subject {
            class: is_start.then_some("start"),
            name: None,
            layer_class: layer.class,
            values: tile.values.clone(),
            tile: Some(&tile),
            flip: flip_of(number),
            height: tile.size[1].into(),
        };
        if values::word(layer.name) == "spawns" && subject.own_class().is_none() {
            subject.values.set_default("scale", MARKER_SCALE);
        }
        let heading = match subject.flip {
            Flip {
                diagonal: true,
                horizontal: false,
                ..
            } => TILE_HEADING + 90.0,
            Flip {
                diagonal: true,
                horizontal: true,
                ..
            } => TILE_HEADING - 90.0,
            Flip { vertical: true, .. } => TILE_HEADING + 180.0,
            Flip {
                vertical: false, ..
            } => TILE_HEADING,
        };
        self.features(subject, heading, layer, place)
    }

    fn features(
        &mut self,
        subject: Subject,
        heading: f64,
        layer: &Layer,
        place: &str,
    ) -> Result<Vec<Feature>> {
        let mut features = Vec::new();
        for mut clause in subject.clauses(self.cell_size[1]) {
            clause.inherited.set("facing", &heading.to_string());
            clause
                .inherited
                .set("skill", layer.skill.as_deref().unwrap_or_default());
            features.extend(self.blueprint.features(clause, place)?);
        }
        Ok(features)
    }

    fn is_second_start(&self, features: &[Feature]) -> bool {
        self.blueprint.start.is_some()
            && features
                .iter()
                .any(|feature| matches!(feature, Feature::Start(_)))
    }

    /// Among tiles that say nothing of themselves, the player is one that is used once: a turned
    /// one if there is one, and else the first of its set.
    fn guess_start_tile(&mut self, layer: &Layer) -> Option<u32> {
        let mut uses = HashMap::<u32, Vec<([i64; 2], u32)>>::new();
        layer
            .tiles()
            .for_each(|tile| uses.entry(tile.1 & NUMBER_BITS).or_default().push(tile));
        let has_class = |&number: &u32| {
            self.palette
                .tile(number, &mut self.blueprint.pictures)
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

/// The corner and size of what is drawn in an infinite map. It reaches back to 0,0 if that fits.
fn extent(layers: &[Layer]) -> Option<([i64; 2], [u64; 2])> {
    let span = |axis: usize| {
        let cells = || {
            layers
                .iter()
                .flat_map(Layer::tiles)
                .map(move |(cell, _)| cell[axis])
        };
        let (first, last) = (cells().min()?, cells().max()?);
        let first = if last < MAP_SIDE.into() {
            first.min(0)
        } else {
            first
        };
        Some((first, (last - first + 1) as u64))
    };
    let ((left, width), (top, height)) = (span(0)?, span(1)?);
    Some(([left, top], [width, height]))
}
