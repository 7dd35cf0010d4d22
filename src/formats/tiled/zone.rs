//! The heights and the damage that a zone gives its cells.

use super::meaning::SURFACES;
use crate::formats::blueprint::clause::Clause;
use crate::formats::blueprint::values::Values;
use crate::formats::blueprint::vocabulary;
use crate::formats::version::{NEEDS_HEIGHTS, Version};

/// The properties that say whose height they are, each with that class.
const HEIGHTS: [(&str, &str); 3] = [
    ("floor_height", "floor"),
    ("ceiling_height", "ceiling"),
    ("wall_height", "wall"),
];

/// Moves the words of heights from a zone's properties to clauses. `clauses` has those of its pictures.
pub fn take_heights(values: &mut Values, clauses: &mut Vec<Clause>) {
    let names = |class: &str| clauses.iter().any(|clause| clause.class == class);
    let is_only_ceiling = names("ceiling") && !names("floor");
    let lined = if is_only_ceiling { "ceiling" } else { "floor" };
    let or_wall = |class| if names("wall") { "wall" } else { class };
    let covered = match names("ceiling") || values.0.contains_key("top") {
        true => "ceiling",
        false => or_wall("ceiling"),
    };
    let plain = [
        ("height", or_wall(lined)),
        ("side", lined),
        ("top", "ceiling"),
        ("above", covered),
    ];
    let plain = plain.map(|(property, class)| (property, class, property));
    let heights = HEIGHTS.map(|(property, class)| (property, class, "height"));
    for (property, class, word) in plain.into_iter().chain(heights) {
        if let Some(value) = values.0.remove(property) {
            let mut clause = Clause {
                class: class.into(),
                only_shapes: true,
                ..Clause::default()
            };
            clause.values.set(word, &value);
            clauses.push(clause);
        }
    }
}

/// The same for the harm that its floor does.
pub fn take_damage(values: &mut Values, clauses: &mut Vec<Clause>) {
    if let Some(damage) = values.0.remove("damage") {
        let mut clause = Clause {
            class: "floor".into(),
            ..Clause::default()
        };
        clause.values.set("damage", &damage);
        clauses.push(clause);
    }
}

/// The end of a note on a property that a zone does not have.
pub fn suggestion(name: &str, version: Version) -> String {
    let heights = HEIGHTS.map(|(property, _)| property);
    if heights.contains(&name) {
        return NEEDS_HEIGHTS.into();
    }
    let known = [&SURFACES[..], &["ambient"], &heights].concat();
    vocabulary::property_suggestion(name, &known, version)
}
