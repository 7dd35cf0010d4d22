//! What is in a cell, and what is under a pixel of the 3D view.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use gridcast::{Surface, View};
use serde_json::{Value, json};

use super::contents::Item;
use super::document::Document;
use super::edits::Ref;
use super::live::Live;
use super::plan::{Look, position};
use super::sort::Sort;
use crate::tile::{Tile, side_name};

pub fn cell(document: &Document, live: &Live, tile @ [x, y]: Tile) -> Result<Value> {
    let (cell, facts) = live
        .cell(tile)
        .with_context(|| format!("{x},{y} is outside the map"))?;
    let described = |(index, item): (usize, Item)| {
        json!({
            "ref": Ref { cell: tile, index },
            "at": position(tile, item.offset),
            "defaults": BTreeMap::from_iter(item.feature.defaults()),
            "text": item.feature.to_string(),
            "feature": item.feature,
        })
    };
    let features = Vec::from_iter(document.contents(tile).settled().into_iter().map(described));
    Ok(
        json!({ "features": features, "look": Look::of(cell, facts), "line": document.line_of(tile) }),
    )
}

pub fn pixel(document: &Document, live: &Live, view: &View, [x, y]: [u32; 2]) -> Option<Value> {
    let hit = live.level().scene().pick(view, x, y).ok()??;
    let (part, cell) = match hit.surface() {
        Surface::Sprite(number) => ("thing", live.cell_of_sprite(number)?),
        Surface::Door => ("door", hit.cell()),
        Surface::Floor => ("floor", hit.cell()),
        Surface::Ceiling => ("ceiling", hit.cell()),
        _ => ("wall", hit.cell()),
    };
    live.cell(cell)?;
    // The nearer to 0, the likelier that it is what is meant.
    let remoteness = |item: &Item| match (part, item.feature.sort()) {
        ("thing", Sort::Sprite) => {
            let ([x, y], [hit_x, hit_y, _]) = (position(cell, item.offset), hit.point());
            Some((x - hit_x).hypot(y - hit_y))
        }
        ("wall", Sort::Fixture) => item
            .feature
            .facing_side()
            .is_none_or(|it| Some(it) == hit.side())
            .then_some(0.0),
        ("wall", Sort::Face) => {
            (hit.side().map(side_name) == Some(&item.feature.class)).then_some(1.0)
        }
        ("door", Sort::Panel) | ("wall", Sort::Block) | ("floor", Sort::Pad) => Some(0.0),
        ("floor" | "wall", Sort::Lift | Sort::Stairs) => Some(2.0),
        ("floor" | "wall", Sort::Wall) => Some(3.0),
        ("floor", Sort::Floor) | ("ceiling", Sort::Ceiling) => Some(4.0),
        _ => None,
    };
    let settled = document.contents(cell).settled().into_iter();
    let candidates = settled.filter_map(|(index, item)| Some((index, remoteness(&item)?)));
    let likeliest = candidates.min_by(|one, other| one.1.total_cmp(&other.1));
    let feature = likeliest.map(|(index, _)| Ref { cell, index });
    Some(
        json!({ "cell": cell, "part": part, "face": hit.side().map(side_name), "feature": feature }),
    )
}
