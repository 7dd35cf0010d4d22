//! The classes and properties that each version of a map knows, and what to suggest for other words.

use super::{height_words, values, wire_words};
use crate::formats::art::catalogue;
use crate::formats::version::{NEEDS_HEIGHTS, NEEDS_WIRES, Version};
use crate::internal::suggestion;

/// Every property that some class has in a flat map.
pub(super) const PROPERTIES: [&str; 20] = [
    "kind",
    "picture",
    "colour",
    "facing",
    "radius",
    "strength",
    "height",
    "key",
    "jamb",
    "slides",
    "used",
    "scale",
    "elevation",
    "light",
    "rotations",
    "skill",
    "blocks",
    "patrol",
    "ambush",
    "secret",
];

/// Each class, then its other names.
const CLASSES: &[&[&str]] = &[
    &["wall", "block"],
    &["floor", "ground"],
    &["ceiling", "ceil"],
    &["north"],
    &["east"],
    &["south"],
    &["west"],
    &["ambient"],
    &["solid", "collision"],
    &["passable"],
    &["door"],
    &["fence"],
    &["secret", "pushwall"],
    &["exit", "goal"],
    &[
        "start",
        "player",
        "player_start",
        "playerstart",
        "player_spawn",
        "spawn",
    ],
    &["light"],
    &["decoration", "sprite", "prop"],
    &["pickup", "item"],
    &["key"],
    &["treasure"],
    &["enemy", "monster"],
    &["waypoint"],
];

fn classes(version: Version) -> impl Iterator<Item = &'static [&'static str]> {
    let of_heights = height_words::CLASSES.iter();
    let of_heights = of_heights.filter(move |_| version.has_heights());
    let of_wires = wire_words::CLASSES.iter();
    let of_wires = of_wires.filter(move |_| version.has_wires());
    CLASSES.iter().chain(of_heights).chain(of_wires).copied()
}

/// The class that a word names.
pub fn class_named(name: &str, version: Version) -> Option<&'static str> {
    let name = values::word(name);
    classes(version)
        .find(|names| names.contains(&name.as_str()))
        .map(|names| names[0])
}

/// Whether a clause can begin with a word: a class, or the name of some built-in art.
pub fn is_known(name: &str, version: Version) -> bool {
    class_named(name, version).is_some()
        || catalogue::find_in(&values::word(name), version)
            .is_some_and(|entry| entry.class != "sky")
}

/// The end of a message on a word that is not [known](is_known), with the nearest one that is.
pub fn class_suggestion(word: &str, version: Version) -> String {
    if let Some(need) = needs_later_version(word, version) {
        return need.into();
    }
    let classes = classes(version).flatten().copied();
    let art = catalogue::entries_in(version).map(|entry| entry.name);
    suggestion(word, classes.chain(art))
}

/// The end of a message on a word that is no class in this version, and would be one in a later.
pub(super) fn needs_later_version(word: &str, version: Version) -> Option<&'static str> {
    if is_known(word, version) || !is_known(word, Version::Heights) {
        return None;
    }
    let is_among = |classes: &[&[&str]]| {
        let class = class_named(word, Version::Heights);
        classes.iter().any(|names| Some(names[0]) == class)
    };
    Some(if is_among(height_words::CLASSES) {
        NEEDS_HEIGHTS
    } else if is_among(wire_words::CLASSES) {
        NEEDS_WIRES
    } else {
        "; this picture needs version = 2"
    })
}

/// Whether some class has a property, which is then not the maker's own.
pub fn is_property(name: &str) -> bool {
    name == "name" || PROPERTIES.contains(&name) || height_words::PROPERTIES.contains(&name)
}

/// The end of a note on a property that has no effect. `known` are those that a flat map could have there.
pub fn property_suggestion(name: &str, known: &[&str], version: Version) -> String {
    let (of_heights, of_wires) = (height_words::PROPERTIES, wire_words::PROPERTIES);
    match version.has_heights() {
        true => suggestion(name, known.iter().chain(&of_heights).chain(&of_wires)),
        false if of_wires.contains(&name) => NEEDS_WIRES.into(),
        false if of_heights.contains(&name) => NEEDS_HEIGHTS.into(),
        false => suggestion(name, known),
    }
}
