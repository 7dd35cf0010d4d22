//! A map's layers, with what they take from their groups, and what each is for.

use std::sync::Arc;

use super::element::Element;
use super::project::Project;
use super::properties::Properties;
use super::tiles::{self, Patch};
use super::written;
use crate::error::{Errors, Result};
use crate::formats::art::tinted;
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::values::{self, Values};
use crate::formats::blueprint::{Blueprint, height_words, vocabulary};
use crate::formats::version::Version;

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
    /// How many cells its tiles are moved by: the offset, to the nearest cell.
    pub shift: [i64; 2],
    /// The colour that its tiles are multiplied by, with those of its groups.
    pub tint: Option<[u8; 3]>,
    /// The layer's or a group's `skill`, which its things inherit.
    pub skill: Option<String>,
    /// The words of heights that it and its groups give to all that is in it.
    pub heights: Values,
    /// Its other properties.
    pub unread: Values,
    pub patches: Vec<Patch>,
    /// What programs are told of it.
    pub written: Arc<crate::Layer>,
}

impl Layer<'_> {
    /// Each tile's cell, before the shift, and its number.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        self.patches.iter().flat_map(Patch::tiles)
    }

    pub fn shifted(&self, [x, y]: [i64; 2]) -> [i64; 2] {
        [x + self.shift[0], y + self.shift[1]]
    }

    pub fn is_spawns(&self) -> bool {
        values::word(self.name) == "spawns"
    }
}

/// What reading a layer takes from its map.
pub struct Context<'a> {
    pub folder: &'a Folder,
    pub project: &'a Project,
    /// In pixels.
    pub cell_size: [f64; 2],
    pub version: Version,
}

/// The layers from the bottom up, each group before what it holds. Hidden ones count.
pub fn read<'a>(map: &'a Element, context: &Context) -> Result<Vec<Layer<'a>>> {
    let mut layers = Vec::new();
    gather(map, None, context, &mut layers)?;
    let (mut total, mut errors) = (0, Errors::default());
    for layer in layers.iter_mut().filter(|it| it.element.tag == "layer") {
        let patches = tiles::read(layer.element, map.is_set("infinite"), &mut total)
            .map_err(|error| error.at(format_args!("layer {:?}", layer.name)));
        layer.patches = errors.keep(patches).unwrap_or_default();
        if total > tiles::MAX_TILES {
            break;
        }
    }
    errors.finish().map(|()| layers)
}

/// `group` is where the holder is among `layers`, unless it is the map.
fn gather<'a>(
    holder: &'a Element,
    group: Option<usize>,
    context: &Context,
    layers: &mut Vec<Layer<'a>>,
) -> Result<()> {
    let is_layer = |child: &&Element| {
        matches!(
            child.tag.as_str(),
            "layer" | "objectgroup" | "imagelayer" | "group"
        )
    };
    for element in holder.children.iter().filter(is_layer) {
        let layer = describe(
            element,
            group.map(|index| &layers[index]),
            layers.len(),
            context,
        )
        .map_err(|error| error.at(format_args!("layer {:?}", element.name())))?;
        layers.push(layer);
        if element.tag == "group" {
            gather(element, Some(layers.len() - 1), context, layers)?;
        }
    }
    Ok(())
}

/// `height` is how many layers are under it.
fn describe<'a>(
    element: &'a Element,
    group: Option<&Layer>,
    height: usize,
    context: &Context,
) -> Result<Layer<'a>> {
    let properties = Properties::of(element, context.folder, context.project)?
        .with_defaults(context.project.defaults(element.class(), "layer"));
    let mut unread = properties.saved();
    let shown_skill = properties.shown().0.remove("skill");
    let saved_skill = unread.0.remove("skill");
    let skill = shown_skill
        .filter(|skill| values::skills(skill).is_ok())
        .or(saved_skill);
    let mut heights = group.map(|it| it.heights.clone()).unwrap_or_default();
    if context.version.has_heights() {
        let mut shown = properties.shown();
        for name in height_words::INHERITED {
            unread.0.remove(name);
            heights.0.extend(shown.0.remove_entry(name));
        }
    }

    let [x, y] = element.pair(["offsetx", "offsety"])?;
    let [group_x, group_y] = group.map_or([0.0; 2], |group| group.offset);
    let offset = [group_x + x, group_y + y];
    // Early versions of Tiled moved a tile layer by cells, and not by pixels.
    let cells = element.pair(["x", "y"]).unwrap_or_default();
    let shift =
        [0, 1].map(|axis| nearest_cell(cells[axis] + offset[axis] / context.cell_size[axis]));

    let own_tint = element
        .text("tintcolor")
        .and_then(|it| values::colour(it).ok());
    let tints = own_tint
        .into_iter()
        .chain(group.and_then(|group| group.tint));
    let class_of = |name| class_of(name, context.version);
    Ok(Layer {
        element,
        name: element.name(),
        class: class_of(element.name())
            .or(element.class().and_then(class_of))
            .or(group.and_then(|group| group.class)),
        offset,
        shift,
        tint: tints.reduce(tinted).filter(|&tint| tint != [u8::MAX; 3]),
        skill: skill.or(group.and_then(|group| group.skill.clone())),
        heights,
        unread,
        patches: Vec::new(),
        written: Arc::new(as_written(element, group, height, context)),
    })
}

fn as_written(
    element: &Element,
    group: Option<&Layer>,
    height: usize,
    context: &Context,
) -> crate::Layer {
    let class = element.class();
    let mut properties = written::properties(element, context.folder, context.project)
        .over(&context.project.written(class, "layer"));
    if let Some(group) = group {
        properties = properties.over(&group.written.properties);
    }
    crate::Layer {
        name: element.name().into(),
        class: class.unwrap_or_default().into(),
        properties,
        height,
    }
}

/// Half a cell is not enough to move a tile.
fn nearest_cell(cells: f64) -> i64 {
    i64::from(((cells.abs() - 0.5).ceil() * cells.signum()) as i32)
}

fn class_of(name: &str, version: Version) -> Option<&'static str> {
    let name = values::word(name)
        .replace("enemies", "enemy")
        .replace("light_source", "light");
    if THING_LAYERS.contains(&name.as_str()) {
        return Some("decoration");
    }
    let class_named = |name| vocabulary::class_named(name, version);
    class_named(&name).or_else(|| class_named(name.strip_suffix('s')?))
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
            .find_map(|word| class_of(word, blueprint.settings.version))
        {
            // A light map gives each cell its colour, and holds no lamps.
            Some("light") if values::word(layer.name).contains("map") => Some("ambient"),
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
