//! Reads a class, a kind and properties, with which every format describes features.

use std::path::Path;
use std::rc::Rc;

use super::feature::{Feature, Panel, Spawn};
use super::picture::{Animation, PictureId};
use super::relief::HEIGHTS;
use super::values::{self, Values};
use super::vocabulary::{
    PROPERTIES, class_named, class_suggestion, needs_later_version, property_suggestion,
};
use super::{Blueprint, wire_words};
use crate::error::{Result, refuse, within};
use crate::formats::art::catalogue;
use crate::{Camera, Light, Role, Thing};

/// A phrase of a text map, such as `enemy sentry facing=west`, or a Tiled object or tile.
#[derive(Debug, Clone, Default)]
pub struct Clause {
    pub class: String,
    /// What sort of thing it is, or the name of its picture.
    pub kind: Option<String>,
    pub picture: Option<Animation>,
    pub values: Values,
    /// Properties that count if it has no such ones of its own, and that need not apply to it.
    pub inherited: Values,
    /// How many times its usual size a sprite is.
    pub zoom: Option<f64>,
    /// Whether it only gives heights to the walls or ceilings that are there, and makes none.
    pub only_shapes: bool,
}

const FLAGS: [&str; 3] = ["patrol", "ambush", "secret"];

impl Blueprint {
    /// Works out what a clause means. Errors and notes name `place`.
    pub fn features(&mut self, clause: Clause, place: &str) -> Result<Vec<Feature>> {
        let version = self.settings.version;
        if let Some(need) = needs_later_version(&clause.class, version) {
            let class = values::word(&clause.class);
            self.note(place, format_args!("{class} is left out{need}"));
            return Ok(Vec::new());
        }
        let mut reader = Reader {
            blueprint: self,
            clause,
            place,
        };
        let features = reader.read().map_err(|error| error.at(place))?;
        let unread = reader.clause.values.0.into_keys();
        let is_a_name = |name: &str| name == "name" || name == "id" && version.has_wires();
        for name in unread.filter(|name| !is_a_name(name)) {
            self.note(
                place,
                format_args!(
                    "the property {name:?} means nothing here, and is only kept for programs{}",
                    property_suggestion(&name, &PROPERTIES, version)
                ),
            );
        }
        Ok(features)
    }
}

pub(super) struct Reader<'a> {
    pub blueprint: &'a mut Blueprint,
    pub clause: Clause,
    pub place: &'a str,
}

impl Reader<'_> {
    fn read(&mut self) -> Result<Vec<Feature>> {
        let class = self.settle_class()?;
        if let Some(features) = self.fixture(class)? {
            return Ok(features);
        }
        let (relief, damage) = (self.relief(class)?, self.damage(class)?);
        // A clause with heights or damage, and no picture, leaves a cell the picture that it has.
        let keeps_picture = (relief.is_some() || damage.is_some()) && !self.has_picture();
        let mut features = match class {
            _ if self.clause.only_shapes => Vec::new(),
            "floor" | "stairs" | "lift" if keeps_picture => Vec::new(),
            "wall" if keeps_picture => vec![Feature::AnyWall(self.picture_or("stone")?)],
            "ceiling" if keeps_picture => vec![Feature::AnyCeiling(self.picture_or("vault")?)],
            _ => self.features(class)?,
        };
        features.extend(relief.map(|relief| Feature::Relief(relief.into())));
        features.extend(damage);
        Ok(features)
    }

    fn features(&mut self, class: &str) -> Result<Vec<Feature>> {
        let feature = match class {
            "wall" => Feature::Wall(self.picture_or("stone")?),
            "floor" | "stairs" | "lift" => Feature::Floor(self.picture_or("flagstone")?),
            "ceiling" if self.is_sky() => Feature::Ceiling(None),
            "ceiling" => Feature::Ceiling(Some(self.picture_or("vault")?)),
            "north" | "east" | "south" | "west" => {
                Feature::Face(values::side(class)?, self.picture_or("stone")?)
            }
            "ambient" => Feature::Ambient(self.colour()?),
            "solid" | "passable" => Feature::Solid(class == "solid"),
            "start" => Feature::Start(self.facing()?, self.stand()?),
            "light" => {
                let colour = self.colour()?;
                if self.blueprint.settings.version.has_wires() {
                    // A game reads it from the light's object.
                    self.clause.values.take_flag("off")?;
                }
                Feature::Light(self.light(colour)?, self.stand()?)
            }
            "fence" => self.panel(false)?,
            "door" => {
                return Ok(vec![
                    self.panel(true)?,
                    self.marker(Role::Door, "door", None)?,
                ]);
            }
            "secret" => return self.block(Role::Secret, "pushwall", "stone"),
            "exit" => return self.exit(),
            "waypoint" => self.marker(Role::Waypoint, "waypoint", None)?,
            "enemy" => self.sprite(Role::Enemy)?,
            "pickup" => self.sprite(Role::Pickup)?,
            "treasure" => self.sprite(Role::Treasure)?,
            _ => self.sprite(Role::Decoration)?,
        };
        Ok(vec![feature])
    }

    /// Fills in whatever the built-in art says of the clause's kind.
    fn settle_class(&mut self) -> Result<&'static str> {
        let (clause, version) = (&mut self.clause, self.blueprint.settings.version);
        clause.kind = clause.values.0.remove("kind").or(clause.kind.take());
        let mut class = match (
            class_named(&clause.class, version),
            catalogue::find_in(&values::word(&clause.class), version),
        ) {
            (Some(class), _) => class,
            (None, Some(entry)) if entry.class != "sky" => {
                if let Some(extra) = clause
                    .kind
                    .replace(entry.name.into())
                    .filter(|kind| kind != entry.name)
                {
                    refuse!(
                        "{extra:?} follows {}: join features with +, and write properties as name=value",
                        entry.name
                    );
                }
                entry.class
            }
            _ => refuse!(
                "{:?} is neither a class, such as wall, door or enemy, nor a built-in picture{}",
                clause.class,
                class_suggestion(&clause.class, version)
            ),
        };
        if class == "key" {
            let colour = clause
                .kind
                .as_deref()
                .map_or_else(|| "gold".into(), values::word);
            (class, clause.kind) = (
                "pickup",
                Some(format!("{}_key", colour.trim_end_matches("_key"))),
            );
        }
        let names_picture = clause.values.0.contains_key("picture");
        if let Some(name) = clause.values.0.remove("picture") {
            clause.picture = Some(self.blueprint.pictures.named(&name)?);
        }
        let Some(entry) = catalogue::find_in(&self.kind(), version) else {
            return Ok(class);
        };
        if (class, entry.class) == ("pickup", "treasure") {
            class = "treasure";
        }
        let is_sprite =
            |class: &str| matches!(class, "decoration" | "pickup" | "treasure" | "enemy");
        if entry.class == class || (is_sprite(class) && is_sprite(entry.class)) {
            // A Tiled tile shows one side of an enemy, and the built-in sheet has them all.
            self.clause.picture.take_if(|_| entry.class == "enemy");
            if names_picture && entry.class == "enemy" {
                let news = "picture has no effect on a built-in enemy; give it other art in a pack";
                self.blueprint.note(self.place, news);
            }
            entry
                .defaults()
                .for_each(|(name, value)| self.clause.values.set_default(name, value));
        }
        Ok(class)
    }

    fn kind(&self) -> String {
        values::word(self.clause.kind.as_deref().unwrap_or_default())
    }

    pub fn is_sky(&self) -> bool {
        matches!(self.kind().as_str(), "sky" | "none")
    }

    pub fn has_picture(&self) -> bool {
        self.clause.picture.is_some() || self.clause.kind.is_some()
    }

    pub fn picture_or(&mut self, usual: &str) -> Result<PictureId> {
        let pictures = &mut self.blueprint.pictures;
        match self.clause.picture.take() {
            Some(picture) => pictures.add(picture, self.place),
            None => pictures.add_named(self.clause.kind.as_deref().unwrap_or(usual), self.place),
        }
    }

    pub fn picture_in(&mut self, property: &str) -> Result<Option<PictureId>> {
        let pictures = &mut self.blueprint.pictures;
        let add = |name: &str| {
            (!values::is_none(name))
                .then(|| pictures.add_named(name, self.place))
                .transpose()
        };
        Ok(self.clause.values.take(property, add)?.flatten())
    }

    fn colour(&mut self) -> Result<[u8; 3]> {
        let property = self.clause.values.take("colour", values::colour)?;
        property.map_or_else(
            || values::colour(self.clause.kind.as_deref().unwrap_or("#fff")),
            Ok,
        )
    }

    /// `start north` says the same as `start facing=north`.
    fn facing(&mut self) -> Result<f64> {
        let own = self
            .clause
            .values
            .take("facing", values::heading)?
            .or(values::side(&self.kind())
                .and(values::heading(&self.kind()))
                .ok());
        Ok(own
            .or(self.clause.inherited.take("facing", values::heading)?)
            .unwrap_or(0.0))
    }

    fn light(&mut self, colour: [u8; 3]) -> Result<Light> {
        let (values, usual) = (
            &mut self.clause.values,
            Light::at(0.0, 0.0).with_colour(colour),
        );
        let mut light = Light {
            radius: values
                .take("radius", values::number)?
                .unwrap_or(usual.radius),
            strength: values
                .take("strength", values::number)?
                .unwrap_or(usual.strength),
            height: values
                .take("height", values::number)?
                .unwrap_or(usual.height),
            ..usual
        };
        if self.blueprint.settings.version.has_heights() {
            // A light's own height is within one tile, and its elevation takes the rest.
            let height = within("a light's height", light.height, HEIGHTS)?;
            light.height = height.clamp(0.0, 1.0);
            light.elevation = height - light.height;
        }
        light.check().map(|()| light)
    }

    fn panel(&mut self, opens: bool) -> Result<Feature> {
        let prefers_wall = !self.has_picture();
        let key = self
            .clause
            .values
            .0
            .remove("key")
            .filter(|key| !values::is_none(key));
        let key = key.map(|key| values::word(&key).trim_end_matches("_key").to_owned());
        let usual = match key.as_deref() {
            _ if !opens => "fence",
            None => "door_wood",
            Some("gold") => "door_gold",
            Some("silver") => "door_silver",
            Some(_) => "door_iron",
        };
        self.clause
            .values
            .0
            .extend(key.map(|key| ("key".into(), key)));
        if opens && prefers_wall {
            self.clause.values.set_default("jamb", "jamb");
        }
        let (picture, jamb) = (self.picture_or(usual)?, self.picture_in("jamb")?);
        let slides = self.clause.values.take("slides", values::side)?;
        Ok(Feature::Panel(Panel {
            opens,
            picture,
            prefers_wall,
            slides,
            jamb,
        }))
    }

    /// An exit with a picture is a switch. So is one with no kind, where it is put on a wall.
    fn exit(&mut self) -> Result<Vec<Feature>> {
        let kind = self.kind();
        self.clause
            .kind
            .take_if(|_| matches!(kind.as_str(), "floor" | "switch"));
        if kind == "floor" || (kind.is_empty() && !self.has_picture()) {
            return Ok(vec![self.marker(Role::Exit, &kind, None)?]);
        }
        if !self.has_picture() {
            self.clause.values.set_default("used", "exit_on");
        }
        self.block(Role::Exit, "switch", "exit_off")
    }

    /// A thing that is the block of its cell.
    fn block(&mut self, role: Role, kind: &str, usual: &str) -> Result<Vec<Feature>> {
        let (is_chosen, picture) = (self.has_picture(), self.picture_or(usual)?);
        let thing = self.marker(role, kind, Some(picture))?;
        Ok(is_chosen
            .then_some(Feature::Wall(picture))
            .into_iter()
            .chain([thing])
            .collect())
    }

    fn marker(&mut self, role: Role, kind: &str, wall: Option<PictureId>) -> Result<Feature> {
        let used = self.picture_in("used")?;
        Ok(Feature::Thing(Rc::new(Spawn {
            wall,
            used,
            ..self.spawn(role, kind)?
        })))
    }

    fn sprite(&mut self, role: Role) -> Result<Feature> {
        let name = self.clause.kind.clone().unwrap_or_default();
        let kind = values::word(
            &Path::new(&name)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let is_built_in = catalogue::find_in(&kind, self.blueprint.settings.version).is_some();
        let pictures = &mut self.blueprint.pictures;
        let picture = match self.clause.picture.take() {
            Some(picture) => Some(picture),
            None if name.is_empty() => refuse!("{} needs a kind or a picture", self.clause.class),
            None if name.contains(['.', '#']) || pictures.is_defined(&name) => {
                Some(pictures.named(&name)?)
            }
            None if is_built_in || role == Role::Decoration => Some(pictures.named(&kind)?),
            None => None,
        };

        let rotations = self.rotations(picture)?;
        let values = &mut self.clause.values;
        let scale = values.take_number("scale", 0.01..=64.0)?.unwrap_or(1.0)
            * self.clause.zoom.unwrap_or(1.0);
        let elevation = values
            .take_number("elevation", -64.0..=64.0)?
            .unwrap_or(0.0);
        let colour = values.take("light", values::optional_colour)?.flatten();
        let light = colour.map(|colour| self.light(colour)).transpose()?;
        Ok(Feature::Thing(Rc::new(Spawn {
            rotations,
            scale,
            elevation,
            light,
            ..self.spawn(role, &kind)?
        })))
    }

    fn rotations(&mut self, picture: Option<Animation>) -> Result<Option<[PictureId; 8]>> {
        let count = match self.clause.values.take("rotations", values::number)? {
            None | Some(1.0) => 1,
            Some(8.0) => 8,
            Some(other) => refuse!("rotations is {other}, but must be 1 or 8"),
        };
        let Some(picture) = picture else {
            return Ok(None);
        };
        let side = |side: usize| {
            picture
                .iter()
                .filter_map(|frame| frame.split(count).nth(side))
                .collect()
        };
        let add = |index: u32| {
            self.blueprint
                .pictures
                .add(side(index as usize), self.place)
        };
        let ids = (0..count).map(add).collect::<Result<Vec<_>>>()?;
        Ok(Some(std::array::from_fn(|side| ids[side % ids.len()])))
    }

    /// Takes the rest of the properties, which stay with the thing for a game to read.
    pub fn spawn(&mut self, role: Role, kind: &str) -> Result<Spawn> {
        let mut thing = Thing::new(role, kind, Camera::at(0.0, 0.0).facing(self.facing()?));
        let (stand, version) = (self.stand()?, self.blueprint.settings.version);
        let of_wires = match version.has_wires() {
            true => wire_words::properties_of(role),
            false => &[],
        };
        self.settle_wire_properties(of_wires)?;
        let Clause {
            values, inherited, ..
        } = &mut self.clause;
        let skills = values
            .take("skill", values::skills)?
            .or(inherited.take("skill", values::skills)?)
            .unwrap_or(1..=4);
        thing.blocks = values.take_flag("blocks")?;
        for name in FLAGS {
            if values.take_flag(name)? {
                values.set(name, "true");
            }
        }
        thing.properties = std::mem::take(&mut values.0);
        let known = [&["key", "name"], &FLAGS[..], of_wires].concat();
        let names = thing.properties.keys().map(String::as_str);
        for name in names.filter(|name| !known.contains(name)) {
            let news = if version.has_wires() && wire_words::PROPERTIES.contains(&name) {
                format!("the property {name:?} means nothing here, and is only kept for programs")
            } else {
                let meant = property_suggestion(name, &PROPERTIES, version);
                format!("gridcast itself has no property called {name:?}{meant}")
            };
            self.blueprint.note(self.place, news);
        }
        Ok(Spawn {
            thing,
            skills,
            rotations: None,
            stand,
            scale: 1.0,
            elevation: 0.0,
            light: None,
            wall: None,
            used: None,
            mount: None,
        })
    }
}
