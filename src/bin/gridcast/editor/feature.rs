//! One feature of a cell, in one spelling however its map has it.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use anyhow::{Result, ensure};
use gridcast::Side;
use gridcast::internal::editing::{
    Words, built_in_picture, class_named, property_name, word, words_in,
};
use gridcast::internal::side_named;
use serde::{Deserialize, Serialize};

use super::sort::Sort;
use crate::tile::side_name;

/// What a feature's second word is called where it is treated as one of its properties.
pub const KIND: &str = "kind";
/// The properties that may be written with no value.
const FLAGS: [&str; 8] = [
    "patrol", "ambush", "secret", "blocks", "once", "open", "off", "held",
];

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Sent", into = "Sent")]
pub struct Feature {
    pub class: String,
    /// Its picture, its colour, or what sort of thing it is.
    pub kind: Option<String>,
    /// In the order that they are written.
    properties: Vec<(String, String)>,
}

/// A feature on its way to or from the page.
#[derive(Serialize, Deserialize)]
struct Sent {
    class: String,
    #[serde(default)]
    kind: Option<String>,
    #[serde(default)]
    properties: BTreeMap<String, String>,
}

impl From<Sent> for Feature {
    fn from(sent: Sent) -> Self {
        Self::from(Words {
            class: sent.class,
            kind: sent.kind,
            properties: sent.properties.into_iter().collect(),
        })
    }
}

impl From<Feature> for Sent {
    fn from(feature: Feature) -> Self {
        Self {
            class: feature.class,
            kind: feature.kind,
            properties: feature.properties.into_iter().collect(),
        }
    }
}

impl From<Words> for Feature {
    fn from(words: Words) -> Self {
        let mut feature = match (class_named(&words.class), built_in_picture(&words.class)) {
            (Some(class), _) => Self::of(class),
            (None, Some(picture)) => Self::of(picture.class).with(KIND, picture.name),
            (None, None) => Self::of(&word(&words.class)),
        };
        let kind = words.kind.map(|kind| (KIND.to_owned(), kind));
        for (name, value) in kind.into_iter().chain(words.properties) {
            feature.set(&property_name(&name), Some(&value));
        }
        feature.respell();
        feature
    }
}

/// The order of properties makes no difference.
impl PartialEq for Feature {
    fn eq(&self, other: &Self) -> bool {
        (&self.class, &self.kind) == (&other.class, &other.kind)
            && self.properties.len() == other.properties.len()
            && self
                .properties
                .iter()
                .all(|it| other.properties.contains(it))
    }
}

impl Feature {
    pub fn of(class: &str) -> Self {
        Self {
            class: class.into(),
            kind: None,
            properties: Vec::new(),
        }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, Some(&value.to_string()));
        self
    }

    /// The features of the right side of a line. One that is wrong has none.
    pub fn all_in(phrase: &str) -> Vec<Self> {
        let words = words_in(phrase, true).or_else(|_| words_in(phrase, false));
        words.into_iter().flatten().map(Self::from).collect()
    }

    /// Of the ways that a map can say one thing, keeps one.
    fn respell(&mut self) {
        if self.class == "key" {
            let colour = word(self.kind.as_deref().unwrap_or("gold"));
            self.kind = Some(format!("{}_key", colour.trim_end_matches("_key")));
            self.class = "pickup".into();
        }
        let side = self.kind.as_deref().and_then(side_named);
        let takes_side =
            matches!(&*self.class, "start" | "waypoint" | "stairs") || self.sort() == Sort::Fixture;
        if let Some(side) = side.filter(|_| takes_side && self.get("facing").is_none()) {
            self.kind = None;
            self.properties
                .insert(0, ("facing".into(), side_name(side).into()));
        }
        let other_name = match &*self.class {
            "light" | "ambient" => "colour",
            _ if self.sort().is_surface() => "picture",
            _ => return,
        };
        if let Some(kind) = self.get(other_name).map(str::to_owned) {
            self.set(other_name, None);
            self.kind = Some(kind);
        }
        if self.is_bare() {
            self.kind = self.usual_kind().map(String::from);
        }
    }

    /// What a surface shows if it names no picture.
    pub fn usual_kind(&self) -> Option<&'static str> {
        match self.sort() {
            Sort::Wall | Sort::Face => Some("stone"),
            Sort::Floor => Some("flagstone"),
            Sort::Ceiling => Some("vault"),
            Sort::Ambient => Some("#ffffff"),
            _ => None,
        }
    }

    pub fn sort(&self) -> Sort {
        Sort::of(self)
    }

    /// Whether it is only its class.
    pub fn is_bare(&self) -> bool {
        self.kind.is_none() && self.properties.is_empty()
    }

    pub fn is_sky(&self) -> bool {
        self.kind.as_deref().is_some_and(names_sky)
    }

    /// Its kind, and then its properties.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let properties = self
            .properties
            .iter()
            .map(|(name, value)| (&**name, &**value));
        self.kind
            .as_deref()
            .map(|kind| (KIND, kind))
            .into_iter()
            .chain(properties)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.entries()
            .find(|entry| entry.0 == name)
            .map(|entry| entry.1)
    }

    /// What its built-in kind implies, where it says nothing itself.
    pub fn defaults(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let picture = self.kind.as_deref().and_then(built_in_picture);
        let is_its_own = |class: &str| {
            class == self.class || [Self::of(class).sort(), self.sort()] == [Sort::Sprite; 2]
        };
        let picture = picture.filter(|picture| is_its_own(picture.class));
        picture.into_iter().flat_map(|picture| picture.defaults())
    }

    pub fn get_or_default(&self, name: &str) -> Option<&str> {
        let default = || self.defaults().find(|it| it.0 == name).map(|it| it.1);
        self.get(name).or_else(default)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.get_or_default(name)?.parse().ok()
    }

    pub fn facing_side(&self) -> Option<Side> {
        side_named(self.get("facing")?)
    }

    /// Its `id`, as wires compare it.
    pub fn id(&self) -> Option<String> {
        self.get("id").map(str::to_lowercase)
    }

    /// The ids that its wires lead to.
    pub fn targets(&self) -> Vec<String> {
        let names = self
            .get("target")
            .unwrap_or_default()
            .split(',')
            .map(str::trim);
        names
            .filter(|name| !name.is_empty())
            .map(str::to_lowercase)
            .collect()
    }

    /// `None` takes a property out, as does an empty value.
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        let value = value.map(|it| one_line(&it.replace(['"', '“', '”'], "'")));
        let value = value.filter(|value| !value.is_empty());
        let place = self.properties.iter().position(|it| it.0 == name);
        match (place, value) {
            (_, value) if name == KIND => self.kind = value,
            (Some(place), Some(value)) => self.properties[place].1 = value,
            (Some(place), None) => drop(self.properties.remove(place)),
            (None, Some(value)) => self.properties.push((name.into(), value)),
            (None, None) => {}
        }
    }

    /// Refuses one that a map would read as something else.
    pub fn check(&self) -> Result<()> {
        let mut respelt = self.clone();
        respelt.respell();
        let text = self.to_string();
        ensure!(
            Self::all_in(&text) == [respelt] && one_line(&text) == text,
            "a map cannot say {text:?}"
        );
        Ok(())
    }
}

pub fn names_sky(picture: &str) -> bool {
    matches!(&*word(picture), "sky" | "none")
}

/// Text that neither ends its line in a map, nor begins a comment.
pub fn one_line(text: &str) -> String {
    let mut line = String::new();
    for mark in text.trim().chars() {
        let starts_comment = mark == '/'
            && line
                .strip_suffix('/')
                .is_some_and(|it| it.is_empty() || it.ends_with(char::is_whitespace));
        if starts_comment {
            line.push(' ');
        }
        line.push(if mark.is_control() { ' ' } else { mark });
    }
    line.trim().into()
}

/// A value as one word of a phrase.
pub fn quoted(value: &str) -> String {
    let is_break = |mark: char| mark.is_whitespace() || mark == '+';
    match value.contains(is_break) {
        true => format!("\"{value}\""),
        false => value.into(),
    }
}

/// As short as people write it.
impl Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture = self.kind.as_deref().and_then(built_in_picture);
        let is_implied = picture.is_some_and(|it| {
            it.class == self.class
                && Some(it.name) == self.kind.as_deref()
                && class_named(it.name).is_none()
        });
        let leads_with_side = matches!(&*self.class, "start" | "stairs") && self.kind.is_none();
        let side = self
            .get("facing")
            .filter(|&it| leads_with_side && side_named(it).map(side_name) == Some(it));
        let mut words = Vec::new();
        if !is_implied || self.sort().is_surface() {
            words.push(self.class.clone());
        }
        words.extend(side.map(String::from));
        for (name, value) in self.entries() {
            let is_plain_word = !value.contains('=') && !FLAGS.contains(&&*word(value));
            words.push(match name {
                "facing" if side.is_some() => continue,
                KIND if is_plain_word => quoted(value),
                _ if value == "true" && FLAGS.contains(&name) => name.into(),
                _ => format!("{name}={}", quoted(value)),
            });
        }
        formatter.write_str(&words.join(" "))
    }
}

/// Features as the right side of a line.
pub fn phrase_of(features: &[Feature]) -> String {
    Vec::from_iter(features.iter().map(Feature::to_string)).join(" + ")
}

/// A height or a position, without the noise of arithmetic.
pub fn rounded(number: f64) -> f64 {
    const PARTS: f64 = 1e9;
    // Adding zero turns -0 into 0.
    (number * PARTS).round() / PARTS + 0.0
}
