//! Places the objects of a layer.

use std::path::Path;
use std::rc::Rc;

use super::element::{Element, whole_number};
use super::layers::Layer;
use super::meaning::Subject;
use super::outline::{Outline, Run};
use super::properties::Properties;
use super::tileset::{Palette, Tile, flip_of};
use super::{Reader, TILE_HEADING, passed_over, written};
use crate::error::{Result, refuse};
use crate::formats::art::catalogue;
use crate::formats::blueprint::feature::Feature;
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::register::Owner;
use crate::formats::blueprint::{centre, values, vocabulary};
use crate::formats::version::Version;
use crate::level::Source;
use crate::{Camera, Role, Thing};

const OUTSIDE: &str = "objects outside the map are left out of play";

/// An object in a file of its own, which others take what they do not say from.
pub struct Template {
    element: Element,
    properties: Properties,
    written: crate::Properties,
    palette: Palette,
}

/// An object with all that it takes from its template, its tile and its class.
pub struct Object {
    pub element: Element,
    pub tile: Option<Tile>,
    pub outline: Outline,
    properties: Properties,
    written: crate::Properties,
    /// Its tile's number, with the flips.
    number: u32,
}

impl Object {
    fn subject(&self, layer: &Layer, version: Version) -> Subject<'_> {
        let size = self.outline.size;
        let mut subject = Subject {
            version,
            class: self.element.class(),
            name: self.element.text("name"),
            layer_class: layer.class,
            values: self.properties.shown(),
            tile: self.tile.as_ref(),
            is_spawn_tile: false,
            flip: flip_of(self.number),
            tint: layer.tint,
            height: self.tile.as_ref().map_or(size[1], |it| it.height_in(size)),
        };
        // A label in a layer of walls is no wall.
        if self.is_text() && layer.class != Some("start") {
            subject.layer_class = None;
        }
        subject
    }

    /// What programs are told of it.
    fn as_written(&self, layer: &Layer) -> crate::Object {
        let of_tile = self.tile.as_ref().and_then(|tile| tile.class.as_deref());
        crate::Object {
            id: self.element.text("id").and_then(whole_number),
            class: self.element.class().or(of_tile).unwrap_or_default().into(),
            name: self.element.name().into(),
            text: self.element.text("text").unwrap_or_default().into(),
            layer: Some(layer.written.clone()),
            figure: self.outline.figure(),
            properties: self.written.clone(),
            ..crate::Object::default()
        }
    }

    fn heading(&self) -> f64 {
        self.outline.turn + self.tile.as_ref().map_or(0.0, |_| TILE_HEADING)
    }

    fn is_text(&self) -> bool {
        self.element.text("shape") == Some("text")
    }
}

impl Reader<'_> {
    pub(super) fn place_objects(&mut self, layer: &Layer) -> Result<()> {
        for own in layer.element.all("object") {
            if self.blueprint.errors.is_full() {
                break;
            }
            let id = own.text("id").unwrap_or("with no id");
            let place = format!("{}: layer {:?}, object {id}", self.file, layer.name);
            let object = self.complete(own, layer).map_err(|error| error.at(&place));
            let Some(object) = self.keep(object, &place) else {
                continue;
            };
            let owner = self.blueprint.add_object(object.as_written(layer));
            let subject = object.subject(layer, self.blueprint.settings.version);
            let setting = (layer, object.heading());
            let features = self.features(&subject, &object.properties, setting, &place);
            match self.keep(features, &place).as_deref() {
                Some([]) if subject.own_class().is_none() => {
                    self.keep_as_marker(&object, owner, &place)
                }
                Some([]) | None => {}
                Some(features) => self
                    .place_object(&object, owner, features, &place)
                    .map_err(|error| error.at(&place))?,
            }
        }
        Ok(())
    }

    fn complete(&mut self, own: &Element, layer: &Layer) -> Result<Object> {
        let template = own
            .text("template")
            .map(|name| self.template(&self.folder.path(name)));
        let template = template.as_deref().map(Result::as_ref).transpose();
        let template = template.map_err(Clone::clone)?;

        let mut element = Element::new("object");
        let sources = template.map(|it| &it.element).into_iter().chain([own]);
        let class = sources.clone().filter_map(Element::class).next_back();
        sources.for_each(|source| element.attributes.extend(source.attributes.clone()));
        element.set("type", class.unwrap_or_default());

        let palette = template
            .filter(|_| own.text("gid").is_none())
            .map_or(&self.palette, |template| &template.palette);
        let number = element.whole("gid")?.unwrap_or(0);
        let tile = (number != 0).then(|| palette.tile(number, &self.project));
        let tile = tile.transpose()?;

        let mut properties = Properties::of(own, self.folder, &self.project)?;
        let inherited = [
            template.map(|it| &it.properties),
            tile.as_ref().map(|it| &it.properties),
        ];
        for under in inherited.into_iter().flatten() {
            properties = properties.over(under);
        }
        let class = class.or(tile.as_ref().and_then(|tile| tile.class.as_deref()));
        let (name, version) = (
            values::word(element.name()),
            self.blueprint.settings.version,
        );
        let is_named_for_kind = catalogue::find_in(&name, version).is_some();
        let defaults = self.project.defaults(class, "object");

        let written_tile = palette.written(number, &self.project);
        let inherited = [
            template.map(|it| &it.written),
            written_tile.map(|it| &it.properties),
            Some(&self.project.written(class, "object")),
            Some(
                &self
                    .project
                    .written(written_tile.map(|it| &*it.class), "tile"),
            ),
        ];
        let written = written::properties(own, self.folder, &self.project);
        Ok(Object {
            written: inherited
                .into_iter()
                .flatten()
                .fold(written, crate::Properties::over),
            properties: properties
                .with_defaults(defaults.filter(|&(name, _)| name != "kind" || !is_named_for_kind)),
            outline: Outline::of(&element, tile.as_ref(), layer.offset, self.grid)?,
            element,
            tile,
            number,
        })
    }

    fn template(&mut self, path: &Path) -> Rc<Result<Template>> {
        if !self.templates.contains_key(path) {
            let template = Rc::new(self.read_template(path));
            self.templates.insert(path.into(), template);
        }
        Rc::clone(&self.templates[path])
    }

    fn read_template(&mut self, path: &Path) -> Result<Template> {
        let root = Element::open(&self.folder.files, path, "template")?;
        let folder = &Folder::around(&self.folder.files, path);
        let Some(element) = root.all("object").next().cloned() else {
            refuse!("{}: the template has no object", path.display());
        };
        let palette = Palette::read(&root, folder, &mut self.library, &mut self.blueprint);
        self.blueprint.pictures.sources.push(path.into());
        Ok(Template {
            properties: Properties::of(&element, folder, &self.project)?,
            written: written::properties(&element, folder, &self.project),
            palette: palette.map_err(|error| error.at(path.display()))?,
            element,
        })
    }

    /// A sprite, a light or a start has one position. Anything else fills cells.
    fn place_object(
        &mut self,
        object: &Object,
        owner: Owner,
        features: &[Feature],
        place: &str,
    ) -> Result<()> {
        let is_point = features.iter().any(|feature| match feature {
            Feature::Thing(spawn) => !spawn.fills_cell(),
            other => matches!(other, Feature::Start(..) | Feature::Light(..)),
        });
        passed_over::in_object(object, features, is_point, place, &mut self.blueprint);
        let position = object.outline.position();
        let runs = if is_point {
            Vec::new()
        } else {
            object.outline.cells(&mut self.steps)?
        };
        if runs.is_empty() && !(is_point && self.blueprint.contains(position)) {
            self.blueprint.note(place, OUTSIDE);
        } else if self.is_second_start(features) {
            self.blueprint
                .note(place, "starts after the first are left out");
        } else if is_point {
            self.blueprint.fill_for(owner, features, [position; 2])?;
        }
        runs.into_iter().try_for_each(|Run { row, columns }| {
            let ends = [[columns.start, row], [columns.end - 1, row]];
            self.blueprint.fill_for(owner, features, ends.map(centre))
        })
    }

    /// An object of the user's own class, or with only a name, is among the level's things too.
    fn keep_as_marker(&mut self, object: &Object, owner: Owner, place: &str) {
        let (class, name) = (object.element.class(), object.element.text("name"));
        let position @ [x, y] = object.outline.position();
        let news = match (class, name) {
            (None, _) if object.is_text() => "text is left out of play".into(),
            (None, None) => "objects with no class and no name are left out of play".into(),
            _ if !self.blueprint.contains(position) => OUTSIDE.into(),
            (Some(kind), _) | (None, Some(kind)) => {
                let pose = Camera::at(x, y).facing(object.heading().rem_euclid(360.0));
                let mut marker = Thing::new(Role::Marker, values::word(kind), pose);
                let mut properties = object.properties.shown();
                if let Some(name) = name {
                    properties.set_default("name", name);
                }
                (marker.properties, marker.object) = (properties.0, Source(owner));
                self.blueprint.markers.push(marker);
                class.map_or_else(
                    || "objects with no class do nothing in play".into(),
                    |class| {
                        let meant =
                            vocabulary::class_suggestion(class, self.blueprint.settings.version);
                        format!(
                            "gridcast has no class {class:?}, so it does nothing in play{meant}"
                        )
                    },
                )
            }
        };
        self.blueprint.note(place, news);
    }
}
