//! The custom types of the Tiled project that a map belongs to. A map saves only what differs from
//! its classes' defaults, and may save an enum's choice as a number.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::element::Element;
use super::json;
use super::meaning::is_surface;
use super::properties::Properties;
use super::written;
use crate::Files;
use crate::error::{Result, within};
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::values::{self, Values};
use crate::formats::blueprint::{Blueprint, vocabulary};
use crate::formats::read_text;

const EXTENSION: &str = "tiled-project";
/// A project is looked for beside the map, and this many folders above it.
const FOLDERS_UP: usize = 3;
const MAX_BYTES: usize = 1 << 20;
/// How far a class's defaults are followed into those of its members' classes.
const NESTING: usize = 4;
const MAX_MEMBERS: usize = 256;

/// Defaults that only repeat gridcast's own. They must not hide a layer's `skill`, or what a built-in
/// picture implies, such as the key of `door_gold`.
const PLAIN_DEFAULTS: [(&str, &str); 12] = [
    ("colour", "#ffffffff"),
    ("elevation", "0"),
    ("height", "0.5"),
    ("key", "none"),
    ("radius", "6"),
    ("scale", "1"),
    ("skill", "1"),
    ("strength", "1"),
    ("once", "false"),
    ("open", "false"),
    ("off", "false"),
    ("held", "false"),
];
const KEYS: [&str; 4] = ["gold", "silver", "third", "fourth"];

#[derive(Default)]
pub struct Project {
    /// Classes may share a name if they have different uses, such as `object` and `property`.
    classes: HashMap<String, Vec<Class>>,
    /// Only those that are saved as numbers.
    enums: HashMap<String, Enum>,
}

pub struct Class {
    uses: Vec<String>,
    /// Has a `property` for each member.
    definition: Element,
    defaults: Values,
    /// Its members with their defaults, as they are written.
    pub written: crate::Properties,
}

struct Enum {
    choices: Vec<String>,
    /// Whether each choice is one bit of the number.
    are_flags: bool,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct ProjectFile {
    folders: Vec<String>,
    object_types_file: String,
    property_types: Vec<CustomType>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct CustomType {
    name: String,
    r#type: String,
    storage_type: String,
    values: Vec<String>,
    values_as_flags: bool,
    use_as: Option<Vec<String>>,
    members: Vec<Member>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Member {
    name: String,
    r#type: String,
    property_type: String,
    value: Value,
}

impl Project {
    /// With no project, or one that cannot be read, there are no custom types.
    pub fn of_map(files: &Files, map: &Path, blueprint: &mut Blueprint) -> Self {
        for (path, way_to_map) in candidates(files, map) {
            match Self::read(files, &path, &way_to_map, blueprint) {
                Ok(Some(project)) => return project,
                Ok(None) => {}
                Err(cause) => blueprint.note(cause, "the project's custom types are passed over"),
            }
        }
        Self::default()
    }

    /// The class of this name, if it can be used as `usage`.
    pub fn class(&self, name: &str, usage: &str) -> Option<&Class> {
        let is_usable = |class: &&Class| class.uses.iter().any(|it| it == usage);
        self.classes.get(name)?.iter().find(is_usable)
    }

    /// What a `map`, `layer`, `tile` or `object` takes from its class.
    pub fn defaults(&self, class: Option<&str>, usage: &str) -> impl Iterator<Item = (&str, &str)> {
        let class = class.and_then(|name| self.class(name, usage));
        class.into_iter().flat_map(Class::defaults)
    }

    /// The same, as its class has it written.
    pub fn written(&self, class: Option<&str>, usage: &str) -> crate::Properties {
        let class = class.and_then(|name| self.class(name, usage));
        class.map(|it| it.written.clone()).unwrap_or_default()
    }

    /// The choice that a number stands for, or the ticked ones with commas between them.
    pub fn choice(&self, enum_name: &str, number: &str) -> Option<String> {
        let Enum { choices, are_flags } = self.enums.get(enum_name)?;
        let number: u32 = number.parse().ok()?;
        if !are_flags {
            return choices.get(number as usize).cloned();
        }
        let ticked = (0..u32::BITS)
            .zip(choices)
            .filter(|(bit, _)| number >> bit & 1 != 0);
        Some(Vec::from_iter(ticked.map(|(_, choice)| choice.as_str())).join(","))
    }

    /// `None` if the map is in none of the project's folders.
    fn read(
        files: &Files,
        path: &Path,
        way_to_map: &Path,
        blueprint: &mut Blueprint,
    ) -> Result<Option<Self>> {
        let text = read_text(files, path)?;
        let file: ProjectFile = within("its size in bytes", text.len(), 0..=MAX_BYTES)
            .and_then(|_| json::parse(&text))
            .map_err(|error| error.at(path.display()))?;
        let holds_map = |folder: &String| folder == "." || way_to_map.starts_with(folder);
        if !way_to_map.as_os_str().is_empty() && !file.folders.iter().any(holds_map) {
            return Ok(None);
        }
        blueprint.pictures.sources.push(path.into());
        if !file.object_types_file.is_empty() {
            blueprint.note(
                path.display(),
                "its object types file is passed over; save the project in Tiled 1.9 or later to make classes of them",
            );
        }
        let mut project = Self::default();
        file.property_types
            .into_iter()
            .for_each(|custom| project.define(custom));
        for _ in 0..NESTING {
            project
                .inherit_defaults(&Folder::around(files, path))
                .map_err(|error| error.at(path.display()))?;
        }
        project.drop_idle_defaults(path, blueprint);
        Ok(Some(project))
    }

    fn define(&mut self, custom: CustomType) {
        if custom.r#type == "class" {
            let mut definition = Element::new("class");
            definition.children = custom.members.into_iter().map(Member::property).collect();
            self.classes.entry(custom.name).or_default().push(Class {
                // Before Tiled 1.9, a class could only be the type of a property.
                uses: custom.use_as.unwrap_or_else(|| vec!["property".into()]),
                definition,
                defaults: Values::default(),
                written: crate::Properties::default(),
            });
        } else if custom.storage_type == "int" {
            let (choices, are_flags) = (custom.values, custom.values_as_flags);
            self.enums.insert(custom.name, Enum { choices, are_flags });
        }
    }

    /// Gives each class the defaults that the classes of its members have so far.
    fn inherit_defaults(&mut self, folder: &Folder) -> Result<()> {
        let mut found = Vec::new();
        for class in self.classes.values().flatten() {
            let defaults = Properties::of(&class.definition, folder, self)?.shown();
            let count = defaults.0.len().max(class.definition.children.len());
            within("the number of a class's members", count, 0..=MAX_MEMBERS)?;
            found.push((
                defaults,
                written::properties(&class.definition, folder, self),
            ));
        }
        for (class, defaults) in self.classes.values_mut().flatten().zip(found) {
            (class.defaults, class.written) = defaults;
        }
        Ok(())
    }

    /// Leaves gridcast's classes only the defaults that it can act on, and that change something.
    fn drop_idle_defaults(&mut self, path: &Path, blueprint: &mut Blueprint) {
        let version = blueprint.settings.version;
        let ours = self
            .classes
            .iter_mut()
            .filter(|it| vocabulary::is_known(it.0, version));
        let ours = ours.flat_map(|(name, classes)| classes.iter_mut().map(move |it| (name, it)));
        for (class, Class { defaults, .. }) in ours {
            // The plain height is a light's, and no floor's.
            let keeps_height = version.has_heights() && is_surface(class);
            let is_kept = |name: &str| keeps_height && name == "height";
            defaults
                .0
                .retain(|name, value| is_kept(name) || !is_plain(name, value));
            let is_key = |key: &String| KEYS.contains(&values::word(key).trim_end_matches("_key"));
            if !defaults.0.get("key").is_none_or(is_key) {
                defaults.0.remove("key");
                let news = "a default key that is not gold, silver, third or fourth is passed over";
                blueprint.note(path.display(), news);
            }
        }
    }
}

impl Class {
    pub fn member(&self, name: &str) -> Option<&Element> {
        self.definition.children.iter().find(|it| it.name() == name)
    }

    pub fn defaults(&self) -> impl Iterator<Item = (&str, &str)> {
        let defaults = self.defaults.0.iter();
        defaults.map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl Member {
    /// The member as a map would save it.
    fn property(self) -> Element {
        let property = serde_json::json!({
            "name": self.name,
            "type": self.r#type,
            "propertytype": self.property_type,
            "value": self.value,
        });
        json::element("property", property)
    }
}

fn is_plain(name: &str, value: &str) -> bool {
    let is_same = |plain: &str| {
        plain.eq_ignore_ascii_case(value)
            || values::number(plain).is_ok_and(|plain| values::number(value) == Ok(plain))
    };
    PLAIN_DEFAULTS
        .iter()
        .any(|&(member, plain)| member == name && is_same(plain))
}

/// Project files, nearest first, each with the way from its folder to the map's. Within a folder, one
/// that is named as the map is comes first.
fn candidates(files: &Files, map: &Path) -> Vec<(PathBuf, PathBuf)> {
    let map = PathBuf::from(files.absolute(map).unwrap_or_default());
    let (mut found, mut way_to_map) = (Vec::new(), PathBuf::new());
    for folder in map.ancestors().skip(1).take(1 + FOLDERS_UP) {
        let names = files.list(folder).unwrap_or_else(|_| {
            // A site's folders cannot be listed, so the likeliest name is tried.
            let namesake = map.with_extension(EXTENSION);
            let namesake = namesake.file_name().map(ToOwned::to_owned);
            Vec::from_iter(namesake.filter(|name| files.exists(&folder.join(name))))
        });
        let is_project = |path: &PathBuf| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
        };
        let paths = names.into_iter().map(|name| folder.join(name));
        let mut projects = Vec::from_iter(paths.filter(is_project));
        projects.sort_by_key(|project| project.file_stem() != map.file_stem());
        found.extend(projects.into_iter().map(|it| (it, way_to_map.clone())));
        let Some(name) = folder.file_name() else {
            break;
        };
        way_to_map = Path::new(name).join(way_to_map);
    }
    found
}
