//! Tiled's JSON as [`Element`]s.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::element::{Element, SHAPES};
use crate::Error;
use crate::error::Result;

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| Error::new(cause).at("damaged or cut-short JSON"))
}

pub fn element(tag: &str, value: Value) -> Element {
    let mut own = Element::new(tag);
    let Value::Object(mut members) = value else {
        return own;
    };
    list_keyed_tiles(&mut members);
    list_keyed_properties(&mut members);
    for (name, value) in members {
        match (name.as_str(), value) {
            ("x" | "y", Value::Null) => own.set("null", name),
            (_, Value::Null) => {}
            (shape, value) if SHAPES.contains(&shape) => set_shape(&mut own, shape, &value),
            ("data", Value::Array(numbers)) => {
                let numbers = numbers.iter().map(|number| digits(number) + ",");
                own.set("data", String::from_iter(numbers));
            }
            // The members of a class are keyed by name, and have no types.
            ("value", Value::Object(members)) => {
                let member = |(name, value): (String, Value)| {
                    element("property", json!({ "name": name, "value": value }))
                };
                own.children.extend(members.into_iter().map(member));
            }
            ("value", Value::Array(items)) => {
                // A script that writes a list may leave its items' types out.
                let item = |item: Value| match item.get("value") {
                    Some(_) => element("item", item),
                    None => element("item", json!({ "value": item })),
                };
                own.children.extend(items.into_iter().map(item));
            }
            (_, Value::Array(items)) => {
                let items = items.into_iter();
                own.children
                    .extend(items.map(|item| element(child_tag(&name), item)));
            }
            (_, value @ Value::Object(_)) => own.children.push(element(&name, value)),
            (_, Value::String(text)) => own.set(&name, text),
            (_, other) => own.set(&name, other.to_string()),
        }
    }
    if tag == "layer" {
        let kind = own.attributes.remove("type");
        own.tag = kind.filter(|kind| kind != "tilelayer").unwrap_or(own.tag);
    }
    own
}

/// What XML calls each item of a list.
fn child_tag(list: &str) -> &str {
    match list {
        "properties" => "property",
        "animation" => "frame",
        plural => plural.strip_suffix('s').unwrap_or(plural),
    }
}

/// A script that writes a map may put a number in quotes.
fn digits(number: &Value) -> String {
    number
        .as_str()
        .map_or_else(|| number.to_string(), str::to_owned)
}

fn set_shape(object: &mut Element, shape: &str, value: &Value) {
    if *value != Value::Bool(false) {
        let points = value.as_array().into_iter().flatten();
        let points =
            points.map(|point| format!("{},{} ", digits(&point["x"]), digits(&point["y"])));
        object.set("shape", shape);
        object.set("points", String::from_iter(points));
        object.set("text", value["text"].as_str().unwrap_or_default());
    }
}

/// Before Tiled 1.2, a set's tiles were keyed by number, and their properties stood apart from them.
fn list_keyed_tiles(tileset: &mut Map<String, Value>) {
    let mut tiles = take_keyed(tileset, "tiles");
    for (apart, within) in [
        ("tileproperties", "properties"),
        ("tilepropertytypes", "propertytypes"),
    ] {
        for (id, value) in take_keyed(tileset, apart) {
            if let Value::Object(tile) = tiles.entry(id).or_insert_with(|| json!({})) {
                tile.insert(within.into(), value);
            }
        }
    }
    if !tiles.is_empty() {
        let numbered = |(id, mut tile): (String, Value)| {
            tile.as_object_mut()?.insert("id".into(), id.into());
            Some(tile)
        };
        let list = tiles.into_iter().filter_map(numbered).collect();
        tileset.entry("tiles").or_insert(list);
    }
}

/// Before Tiled 1.2, properties were keyed by name, and their types stood apart from them.
fn list_keyed_properties(owner: &mut Map<String, Value>) {
    let types = take_keyed(owner, "propertytypes");
    let properties = take_keyed(owner, "properties");
    if !properties.is_empty() {
        let typed = |(name, value): (String, Value)| json!({ "type": types.get(&name), "name": name, "value": value });
        let list = properties.into_iter().map(typed).collect();
        owner.insert("properties".into(), list);
    }
}

fn take_keyed(owner: &mut Map<String, Value>, name: &str) -> Map<String, Value> {
    let keyed = owner.get_mut(name).and_then(Value::as_object_mut);
    let keyed = keyed.map(std::mem::take);
    if keyed.is_some() {
        owner.remove(name);
    }
    keyed.unwrap_or_default()
}
