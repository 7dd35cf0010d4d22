//! Chooses how much of a map to load, so that the cells round an edit come out as in the whole.

use gridcast::Side;

use super::Live;
use crate::editor::document::{Document, Layers};
use crate::editor::rect::Rect;
use crate::tile::Tile;

/// How far one cell bears on another. A switch takes its wall from its neighbour, a door its floor,
/// a wall its top from the door's, the next door its lintel from that wall, and a roof its top from that.
const INFLUENCE: i32 = 5;

pub struct Excerpt {
    /// The cells that the edit may have changed.
    pub wanted: Rect,
    /// The cells that the text has.
    pub rect: Rect,
    pub text: String,
    /// The start's cell, if it is in the excerpt.
    pub start: Option<Tile>,
}

impl Live {
    pub(super) fn excerpt(&self, document: &Document, edited: Rect) -> Excerpt {
        let bounds = document.bounds();
        let grown = |rect: Rect, cells| rect.grown(cells).overlap(bounds).unwrap_or(bounds);
        let wanted = grown(
            with_whole_flights(document, grown(edited, 1)),
            INFLUENCE - 1,
        );
        // The outermost cells bear on none that are wanted, which leaves room for the witness.
        let rect = with_whole_flights(document, grown(wanted, INFLUENCE + 1));
        let mut layers = document.layers(rect);
        let start = rect
            .tiles()
            .find(|&tile| layers.has(tile, |it| it.class == "start"));
        let has_start = self.add_witness(&mut layers, bounds) != start && start.is_some();
        let mut text = self.head.clone().unwrap_or_default() + &layers.to_text();
        // Where the start is a guess, it takes a guess to learn whether there is room for one.
        if !has_start && self.start_cell.is_some_and(|cell| !wanted.contains(cell)) {
            text.push_str("0,0 = start\n");
        }
        Excerpt {
            wanted,
            rect,
            text,
            start,
        }
    }

    /// Puts a cell on a cut edge that stands for the heights and the sky of the rest of the map.
    fn add_witness(&self, layers: &mut Layers, bounds: Rect) -> Option<Tile> {
        let is_cut = |&side: &Side| !bounds.edge(side).contains(layers.rect.edge(side).first);
        let side = Side::ALL
            .into_iter()
            .find(is_cut)
            .filter(|_| self.level.has_heights())?;
        let phrase = match self.census.under_sky {
            0 => "floor #000 height=-0.25 + ceiling #000 height=1",
            _ => "floor #000 height=-0.25 + ceiling sky",
        };
        let tile = layers.rect.edge(side).first;
        layers.overwrite(tile, phrase);
        Some(tile)
    }
}

/// Grows a rectangle until no stairs cross its edge. A flight shares its rise among all its steps.
fn with_whole_flights(document: &Document, mut rect: Rect) -> Rect {
    let bounds = document.bounds();
    loop {
        let beyond = |side: Side| {
            let edge = rect.edge(side);
            let beyond = edge.moved(side.step()).overlap(bounds)?;
            let layers = document.layers(edge);
            let is_step = |tile| layers.has(tile, |feature| feature.class == "stairs");
            edge.tiles().any(is_step).then_some(beyond)
        };
        match Side::ALL.into_iter().filter_map(beyond).reduce(Rect::union) {
            Some(more) => rect = rect.union(more),
            None => return rect,
        }
    }
}
