//! Places the objects of a layer.

use std::path::Path;
use std::rc::Rc;

use super::element::Element;
use super::layers::Layer;
use super::meaning::Subject;
use super::tileset::{Palette, Tile, flip_of};
use super::{Reader, TILE_HEADING};
use crate::error::{Result, refuse};
use crate::fixed::direction;
use crate::formats::blueprint::feature::Feature;
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::values::Values;

/// An object in a file of its own, which others take what they do not say from.
pub struct Template {
    object: Element,
    values: Values,
    palette: Palette,
}

impl Reader<'_> {
    pub(super) fn place_objects(&mut self, layer: &Layer) -> Result<()> {
        for object in layer.element.all("object") {
            let id = object.text("id").unwrap_or("with no id");
            let place = format!("{}: layer {:?}, object {id}", self.file, layer.name);
            let (object, tile, values) = self.complete(object).map_err(|error| error.at(&place))?;
            self.place_object(&object, tile, values, layer, &place)?;
        }
        Ok(())
    }

    /// The object over its template, with its tile and everyone's properties.
    fn complete(&mut self, own: &Element) -> Result<(Element, Option<Tile>, Values)> {
        let template = own
            .text("template")
            .map(|name| self.template(&self.folder.path(name)))
            .transpose()?;
        let mut object = Element::default();
        for source in template
            .iter()
            .map(|template| &template.object)
            .chain([own])
        {
            object.attributes.extend(source.attributes.clone());
        }
        let palette = template
            .as_ref()
            .filter(|_| own.text("gid").is_none())
            .map_or(&self.palette, |it| &it.palette);
        let number = object.whole("gid")?.filter(|&number| number != 0);
        let tile = number
            .map(|number| palette.tile(number, &mut self.blueprint.pictures))
            .transpose()?;
        let mut values = tile
            .as_ref()
            .map(|tile| tile.values.clone())
            .unwrap_or_default();
        values.0.extend(
            template
                .iter()
                .flat_map(|template| template.values.0.clone()),
        );
        own.add_properties(self.folder, &mut values)?;
        Ok((object, tile, values))
    }

    fn template(&mut self, path: &Path) -> Result<Rc<Template>> {
        if let Some(template) = self.templates.get(path) {
            return Ok(Rc::clone(template));
        }
        let root = Element::open(&self.folder.files, path, "template")?;
        let folder = &Folder::around(&self.folder.files, path);
        let Some(object) = root.all("object").next().cloned() else {
            refuse!("{}: the template has no object", path.display());
        };
        let mut values = Values::default();
        object.add_properties(folder, &mut values)?;
        let palette = Palette::read(
            &root,
            folder,
            &mut self.library,
            &mut self.blueprint.pictures,
        );
        let template = Rc::new(Template {
            object,
            values,
            palette: palette.map_err(|error| error.at(path.display()))?,
        });
        self.blueprint.pictures.sources.push(path.into());
        self.templates.insert(path.into(), Rc::clone(&template));
        Ok(template)
    }

    fn place_object(
        &mut self,
        object: &Element,
        tile: Option<Tile>,
        values: Values,
        layer: &Layer,
        place: &str,
    ) -> Result<()> {
        let outline = self
            .outline(object, tile.as_ref(), layer)
            .map_err(|error| error.at(place))?;
        let flip = flip_of(object.whole("gid")?.unwrap_or(0));
        let (class, name, height) = (object.class(), object.text("name"), outline.height);
        let subject = Subject {
            class,
            name,
            layer_class: layer.class,
            values,
            tile: tile.as_ref(),
            flip,
            height,
        };
        let heading = outline.turn + if tile.is_some() { TILE_HEADING } else { 0.0 };
        let features = self.features(subject, heading, layer, place)?;
        let skipped = if features.is_empty() {
            "objects with no class that gridcast knows"
        } else if !self.blueprint.contains(outline.middle) {
            "objects outside the map"
        } else if self.is_second_start(&features) {
            "starts after the first"
        } else {
            let is_point = |feature: &Feature| match feature {
                Feature::Thing(spawn) => !spawn.fills_cell(),
                other => matches!(other, Feature::Start(_) | Feature::Light(_)),
            };
            let corners = if features.iter().any(is_point) {
                [outline.middle; 2]
            } else {
                outline.cells
            };
            return self
                .blueprint
                .fill(&features, corners)
                .map_err(|error| error.at(place));
        };
        self.blueprint
            .note(place, format_args!("{skipped} are left out"));
        Ok(())
    }

    /// An object turns about its anchor: the top left of a shape, and as a rule the bottom left of a tile.
    fn outline(&self, object: &Element, tile: Option<&Tile>, layer: &Layer) -> Result<Outline> {
        let side = |name, axis: usize| match (object.number(name)?, tile) {
            (0.0, Some(tile)) => Ok::<_, crate::Error>(f64::from(tile.size[axis])),
            (side, _) => Ok(side),
        };
        let (size, anchor) = (
            [side("width", 0)?, side("height", 1)?],
            tile.map_or([0.0; 2], |tile| tile.anchor),
        );
        let (origin, turn) = (
            [object.number("x")?, object.number("y")?],
            0.0 - object.number("rotation")?,
        );
        let [cos, sin] = direction(turn);
        let [across, down] = [0, 1].map(|axis| (0.5 - anchor[axis]) * size[axis]);
        let to_middle = [across * cos - down * sin, across * sin + down * cos];
        let extent = [
            (size[0] * cos).abs() + (size[1] * sin).abs(),
            (size[0] * sin).abs() + (size[1] * cos).abs(),
        ];
        let middle = [0, 1].map(|axis| {
            (origin[axis] + layer.offset[axis] + to_middle[axis]) / self.cell_size[axis]
                - self.corner[axis] as f64
        });
        let span = |axis: usize| {
            let reach = extent[axis] / self.cell_size[axis] / 2.0;
            let last_cell = f64::from(self.blueprint.size[axis] - 1);
            let (first, last) = (
                (middle[axis] - reach - 0.5).ceil(),
                (middle[axis] + reach - 0.5).ceil() - 1.0,
            );
            if first <= last {
                [first.max(0.0) + 0.5, last.min(last_cell) + 0.5]
            } else {
                [middle[axis]; 2]
            }
        };
        let ([left, right], [top, bottom]) = (span(0), span(1));
        Ok(Outline {
            middle,
            cells: [[left, top], [right, bottom]],
            turn,
            height: size[1],
        })
    }
}

struct Outline {
    /// In tiles.
    middle: [f64; 2],
    /// The first and last of the cells whose middles it covers, or else the one that it is in.
    cells: [[f64; 2]; 2],
    /// In degrees, anticlockwise.
    turn: f64,
    /// In pixels.
    height: f64,
}
