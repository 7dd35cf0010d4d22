//! The objects and tiles that a text map's features stand for.

use std::rc::Rc;
use std::sync::Arc;

use crate::error::{Result, refuse};
use crate::formats::blueprint::clause::Clause;
use crate::formats::blueprint::feature::Feature;
use crate::formats::blueprint::register::Entry;
use crate::formats::blueprint::vocabulary;
use crate::formats::blueprint::{Blueprint, values};
use crate::level::Property;
use crate::{Camera, Object, Properties, Role, Thing, Tile};

/// Begins a feature of the maker's own class, as in `marker lever opens=gate`.
const MARKER: &str = "marker";

/// What a clause means, with the record of what it says. `properties` are its own, as written.
pub fn features(
    clause: Clause,
    properties: Properties,
    blueprint: &mut Blueprint,
    place: &str,
) -> Result<Vec<Feature>> {
    let mut object = Object {
        class: clause.class.clone(),
        name: properties.get("name").unwrap_or_default().into(),
        properties,
        ..Object::default()
    };
    if values::word(&clause.class) == MARKER {
        return Ok(vec![marker(clause, object).map_err(|it| it.at(place))?]);
    }
    let has_own_property = clause
        .values
        .0
        .keys()
        .any(|it| !vocabulary::is_property(it));
    if let Some(kind) = &clause.kind {
        let kind = Properties::new(vec![Property::plain("kind", kind)]);
        object.properties = object.properties.over(&kind);
    }

    let mut features = blueprint.features(clause, place)?;
    if features.is_empty() {
        return Ok(features);
    }
    let is_placed = features.iter().any(Feature::is_placed);
    if has_own_property && !is_placed {
        let surface = features.iter().find_map(Feature::surface);
        features.push(Feature::Tile(Arc::new(Tile {
            class: surface.map_or_else(|| values::word(&object.class).into(), Arc::from),
            layer: None,
            properties: object.properties.clone(),
        })));
    }
    if is_placed || !object.name.is_empty() || blueprint.has_id(&object) {
        let marker = None;
        features.insert(0, Feature::Object(Rc::new(Entry { object, marker })));
    }
    Ok(features)
}

fn marker(mut clause: Clause, object: Object) -> Result<Feature> {
    let Some(class) = clause.kind else {
        refuse!("marker needs a class of your own, as in marker lever");
    };
    let degrees = clause.values.take("facing", values::heading)?;
    let pose = Camera::at(0.0, 0.0).facing(degrees.unwrap_or(0.0));
    let marker = Thing {
        properties: clause.values.0,
        ..Thing::new(Role::Marker, values::word(&class), pose)
    };
    Ok(Feature::Object(Rc::new(Entry {
        object: Object { class, ..object },
        marker: Some(marker),
    })))
}
