//! A map's layers, out of their groups, and what each is for.

use super::element::Element;
use super::tiles::{self, Patch};
use crate::error::Result;
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::values::{self, Values};
use crate::formats::blueprint::{Blueprint, clause};

/// Names of layers that are not simply a class or its plural.
const THING_LAYERS: [&str; 6] = [
    "objects", "things", "entities", "spawns", "scenery", "decor",
];

pub struct Layer<'a> {
    pub element: &'a Element,
    pub name: &'a str,
    /// The class of whatever in it has none of its own.
    pub class: Option<&'static str>,
    /// In pixels, with those of its groups.
    pub offset: [f64; 2],
    /// The layer's or a group's `skill`, which its things inherit.
    pub skill: Option<String>,
    pub patches: Vec<Patch>,
}

impl Layer<'_> {
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        self.patches.iter().flat_map(Patch::tiles)
    }
}

/// All but the groups, from the bottom up. Hidden ones count.
pub fn read<'a>(map: &'a Element, folder: &Folder) -> Result<Vec<Layer<'a>>> {
    let top = Layer {
        element: map,
        name: "",
        class: None,
        offset: [0.0; 2],
        skill: None,
        patches: Vec::new(),
    };
    let mut layers = Vec::new();
    gather(&top, folder, &mut layers)?;
    let mut total = 0;
    for layer in layers
        .iter_mut()
        .filter(|layer| layer.element.tag == "layer")
    {
        let patches = tiles::read(layer.element, map.is_set("infinite"), &mut total);
        layer.patches =
            patches.map_err(|error| error.at(format_args!("layer {:?}", layer.name)))?;
    }
    Ok(layers)
}

fn gather<'a>(group: &Layer<'a>, folder: &Folder, layers: &mut Vec<Layer<'a>>) -> Result<()> {
    let is_layer = |child: &&Element| {
        matches!(
            child.tag.as_str(),
            "layer" | "objectgroup" | "imagelayer" | "group"
        )
    };
    for element in group.element.children.iter().filter(is_layer) {
        let name = element.text("name").unwrap_or_default();
        let mut values = Values::default();
        element.add_properties(folder, &mut values)?;
        let layer = Layer {
            element,
            name,
            class: class_of(name)
                .or(element.class().and_then(class_of))
                .or(group.class),
            offset: [
                group.offset[0] + element.number("offsetx")?,
                group.offset[1] + element.number("offsety")?,
            ],
            skill: values.0.remove("skill").or(group.skill.clone()),
            patches: Vec::new(),
        };
        if element.tag == "group" {
            gather(&layer, folder, layers)?;
        } else {
            layers.push(layer);
        }
    }
    Ok(())
}

fn class_of(name: &str) -> Option<&'static str> {
    let name = values::word(name)
        .replace("enemies", "enemy")
        .replace("light_source", "light");
    if THING_LAYERS.contains(&name.as_str()) {
        return Some("decoration");
    }
    clause::class_named(&name).or_else(|| clause::class_named(name.strip_suffix('s')?))
}

/// Gives a use to tile layers whose names say none, and tells the map's maker.
pub fn guess_classes(layers: &mut [Layer], cells: u64, blueprint: &mut Blueprint) {
    let mut layers: Vec<&mut Layer> = layers
        .iter_mut()
        .filter(|layer| layer.tiles().next().is_some())
        .collect();
    let mut taken: Vec<&str> = layers.iter().filter_map(|layer| layer.class).collect();
    layers.retain(|layer| layer.class.is_none());
    let count = layers.len();
    for (index, layer) in layers.into_iter().enumerate() {
        let is_mostly_full = layer.tiles().count() as u64 * 4 > cells * 3;
        let has_walls_above = index + 1 < count && !taken.contains(&"wall");
        layer.class = match layer
            .name
            .split(|mark: char| !mark.is_alphabetic())
            .find_map(class_of)
        {
            Some(class) => Some(class).filter(|class| !taken.contains(class)),
            None if !taken.contains(&"floor") && (is_mostly_full || has_walls_above) => {
                Some("floor")
            }
            None if is_mostly_full => None,
            None if !taken.contains(&"wall") => Some("wall"),
            None => Some("decoration"),
        };
        taken.extend(layer.class);
        let guess = layer.class.map_or_else(
            || "left out".into(),
            |class| format!("guessed to hold {class} tiles"),
        );
        let file = blueprint.origin.file.clone();
        blueprint.note(
            file,
            format_args!(
                "the layer {:?} has no name that gridcast knows, so it is {guess}",
                layer.name
            ),
        );
    }
}
