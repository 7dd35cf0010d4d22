//! Tiled's XML and JSON, read into one kind of tree.
//!
//! The tree has XML's tags and JSON's flat attributes: `<image source>` becomes `image`, and
//! `<properties>`, `<animation>` and `<data>` give their contents to their parents. An object that is
//! no rectangle has the attribute `shape`, and perhaps `points` or `text`. `null` names a
//! coordinate that is JSON's null.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use super::{json, xml};
use crate::error::{Result, refuse};
use crate::formats::blueprint::values;
use crate::formats::read_text;
use crate::{Error, Files};

/// What an object may be, besides a rectangle or a tile.
pub const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

#[derive(Debug, Clone, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self {
            tag: tag.into(),
            ..Self::default()
        }
    }

    /// Reads a file that must hold a `map`, a `tileset` or a `template`.
    pub fn open(files: &Files, path: &Path, tag: &str) -> Result<Self> {
        Self::parse(&read_text(files, path)?, tag).map_err(|error| error.at(path.display()))
    }

    pub fn parse(text: &str, tag: &str) -> Result<Self> {
        let root = match text.trim_start().chars().next() {
            Some('{') => json::element(tag, json::parse(text)?),
            Some('<') => xml::parse(text)?,
            Some(other) => refuse!(
                "the file begins with {other:?}, but a Tiled {tag} is XML, which begins with <, or JSON, which begins with {{"
            ),
            None => refuse!("the file is empty"),
        };
        let found = root
            .text("type")
            .filter(|_| root.tag == tag)
            .unwrap_or(&root.tag);
        if found != tag {
            refuse!("this is not a Tiled {tag}, but a {found}");
        }
        Ok(root)
    }

    /// An attribute that is not empty.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes
            .get(name)
            .map(String::as_str)
            .filter(|text| !text.is_empty())
    }

    pub fn name(&self) -> &str {
        self.text("name").unwrap_or_default()
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let wrong = |text| {
            Error::new(format_args!(
                "{name} is {text:?}, which is not a whole number in range"
            ))
        };
        self.text(name)
            .map(|text| whole_number(text).ok_or_else(|| wrong(text)))
            .transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.whole(name)?
            .ok_or_else(|| Error::new(format_args!("the Tiled {} has no {name}", self.tag)))
    }

    /// A number that is 0 unless given.
    pub fn number(&self, name: &str) -> Result<f64> {
        self.text(name)
            .map_or(Ok(0.0), values::number)
            .map_err(|error| error.at(name))
    }

    pub fn pair(&self, [first, second]: [&str; 2]) -> Result<[f64; 2]> {
        Ok([self.number(first)?, self.number(second)?])
    }

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.text(name), Some("1" | "true"))
    }

    /// Whether a factor such as `opacity` is given, and is not 1.
    pub fn has_factor(&self, name: &str) -> bool {
        self.text(name)
            .is_some_and(|text| values::number(text) != Ok(1.0))
    }

    /// An object's or a tile's class. Tiled 1.9 alone says `class`.
    pub fn class(&self) -> Option<&str> {
        self.text("type").or(self.text("class"))
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.insert(name.into(), value.into());
    }
}

/// A script that writes a map may give 6 as `6.0`.
pub fn whole_number<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}
