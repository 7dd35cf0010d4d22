//! Tiled's XML and JSON, read into one kind of tree.
//!
//! The tree has XML's tags and JSON's flat attributes: `<image source>` becomes `image`, and
//! `<properties>`, `<animation>` and `<data>` give their contents to their parents.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use serde_json::Value;

use crate::error::{Result, refuse};
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::values::{self, Values};
use crate::formats::read_text;
use crate::{Error, Files};

/// The XML parser recurses.
const MAX_DEPTH: usize = 64;
const MAX_XML_NODES: u32 = 1 << 23;

#[derive(Debug, Clone, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
}

impl Element {
    /// Reads a file that must hold a `map`, a `tileset` or a `template`.
    pub fn open(files: &Files, path: &Path, tag: &str) -> Result<Self> {
        Self::parse(&read_text(files, path)?, tag).map_err(|error| error.at(path.display()))
    }

    pub fn parse(text: &str, tag: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let root = if text.trim_start().starts_with('{') {
            let value = serde_json::from_str(text)
                .map_err(|cause| Error::new(cause).at("damaged or cut-short JSON"))?;
            from_json(tag, value)
        } else {
            check_nesting(text)?;
            let options = roxmltree::ParsingOptions {
                allow_dtd: true,
                nodes_limit: MAX_XML_NODES,
                ..Default::default()
            };
            let damaged = |cause: roxmltree::Error| {
                // A fault that shows only at the file's end comes with no position.
                let line = if cause.pos() == roxmltree::TextPos::new(1, 1) {
                    text.lines().count()
                } else {
                    cause.pos().row as usize
                };
                Error::new(cause).at(format_args!(
                    "line {}: the XML is damaged or cut short",
                    line.max(1)
                ))
            };
            from_xml(
                roxmltree::Document::parse_with_options(text, options)
                    .map_err(damaged)?
                    .root_element(),
            )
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

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let wrong = |text| {
            Error::new(format_args!(
                "{name} is {text:?}, which is not a whole number in range"
            ))
        };
        self.text(name)
            .map(|text| text.trim().parse().map_err(|_| wrong(text)))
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

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.text(name), Some("1" | "true"))
    }

    /// Tiled 1.9 alone says `class`.
    pub fn class(&self) -> Option<&str> {
        self.text("type").or(self.text("class"))
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Adds the custom properties to `values`. Files are relative to `folder`.
    pub fn add_properties(&self, folder: &Folder, values: &mut Values) -> Result<()> {
        for property in self.all("property") {
            property.add_properties(folder, values)?;
            let (Some(name), Some(value)) = (property.text("name"), property.text("value")) else {
                continue;
            };
            match property.text("type") {
                Some("file") => values.set(name, &folder.absolute(value)?),
                _ => values.set(name, value),
            }
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.insert(name.into(), value.into());
    }
}

/// Counts generously, as it does not know comments or quotes.
fn check_nesting(xml: &str) -> Result<()> {
    if xml.contains("<!ENTITY") {
        refuse!("the XML defines entities, which Tiled never does");
    }
    let mut depth = 0_usize;
    for tag in xml.split('<').skip(1) {
        let is_bare_end = |&(at, _): &(usize, &str)| {
            tag[..at].matches('"').count() % 2 == 0 && !tag[..at].contains('\'')
        };
        let is_empty = tag
            .match_indices('>')
            .take(64)
            .find(is_bare_end)
            .is_some_and(|(at, _)| tag[..at].ends_with('/'));
        match tag.chars().next() {
            Some('/') => depth = depth.saturating_sub(1),
            Some('?' | '!') => {}
            _ => depth += usize::from(!is_empty),
        }
        if depth > MAX_DEPTH {
            refuse!("the XML nests past the limit of {MAX_DEPTH} levels");
        }
    }
    Ok(())
}

fn from_xml(node: roxmltree::Node) -> Element {
    let mut element = Element {
        tag: node.tag_name().name().into(),
        ..Element::default()
    };
    node.attributes()
        .for_each(|attribute| element.set(attribute.name(), attribute.value()));
    let holds_tiles = matches!(element.tag.as_str(), "data" | "chunk");
    let text = || {
        node.children()
            .filter(|child| child.is_text())
            .filter_map(|child| child.text())
            .collect::<String>()
    };
    if holds_tiles {
        let tiles = node.children().filter(|child| child.has_tag_name("tile"));
        let numbers: Vec<&str> = tiles
            .map(|tile| tile.attribute("gid").unwrap_or("0"))
            .collect();
        element.set(
            "data",
            if numbers.is_empty() {
                text()
            } else {
                numbers.join(",")
            },
        );
    } else if element.tag == "property" && !node.has_attribute("value") {
        element.set("value", text());
    }
    for child in node
        .children()
        .filter(|child| child.is_element() && !(holds_tiles && child.has_tag_name("tile")))
    {
        let child = from_xml(child);
        match child.tag.as_str() {
            "properties" | "animation" => element.children.extend(child.children),
            "data" => {
                element.attributes.extend(child.attributes);
                element.children.extend(child.children);
            }
            "image" => {
                element.set("image", child.text("source").unwrap_or_default());
                element.set("transparentcolor", child.text("trans").unwrap_or_default());
            }
            _ => element.children.push(child),
        }
    }
    element
}

fn from_json(tag: &str, value: Value) -> Element {
    let mut element = Element {
        tag: tag.into(),
        ..Element::default()
    };
    let Value::Object(members) = value else {
        return element;
    };
    for (name, value) in members {
        let child_tag = match name.as_str() {
            "properties" | "value" => "property",
            "animation" => "frame",
            name => name.strip_suffix('s').unwrap_or(name),
        };
        match value {
            Value::Array(numbers) if name == "data" => {
                element.set(
                    "data",
                    numbers
                        .iter()
                        .map(|number| format!("{number},"))
                        .collect::<String>(),
                );
            }
            Value::Array(items) => element
                .children
                .extend(items.into_iter().map(|item| from_json(child_tag, item))),
            // The members of a class, and all properties before Tiled 1.2, are keyed by name.
            Value::Object(members) if child_tag == "property" => {
                let property = |(name, value)| {
                    from_json(
                        "property",
                        serde_json::json!({"name": name, "value": value}),
                    )
                };
                element.children.extend(
                    members
                        .into_iter()
                        .map::<_, fn((String, Value)) -> Element>(property),
                );
            }
            Value::Object(_) => element.children.push(from_json(child_tag, value)),
            Value::String(text) => element.set(&name, text),
            Value::Null => {}
            other => element.set(&name, other.to_string()),
        }
    }
    if tag == "layer" {
        let kind = element
            .attributes
            .remove("type")
            .filter(|kind| kind != "tilelayer");
        element.tag = kind.unwrap_or(element.tag);
    }
    element
}
