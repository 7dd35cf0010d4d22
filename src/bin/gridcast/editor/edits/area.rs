//! The shapes in which cells are chosen.

use gridcast::internal::Flood;
use serde::Deserialize;

use crate::editor::live::Live;
use crate::editor::rect::{Rect, within_reach};
use crate::tile::{Tile, beside};

#[derive(Debug, Deserialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Area {
    Cells {
        cells: Vec<Tile>,
    },
    Line {
        from: Tile,
        to: Tile,
    },
    Rect {
        rect: Rect,
    },
    Outline {
        rect: Rect,
    },
    /// The cells that touch one and look like it.
    Fill {
        from: Tile,
    },
}

impl Area {
    /// Those that are on the map.
    pub fn tiles(self, live: &Live) -> Vec<Tile> {
        let bounds = live.bounds();
        let within = |rect: Rect| rect.overlap(bounds).into_iter().flat_map(Rect::tiles);
        let mut tiles = match self {
            Self::Cells { cells } => cells,
            Self::Line { from, to } => line(within_reach(from), within_reach(to)),
            Self::Rect { rect } => within(rect).collect(),
            Self::Outline { rect } => within(rect).filter(|&it| rect.is_on_outline(it)).collect(),
            Self::Fill { from } => fill(live, from),
        };
        tiles.retain(|&tile| bounds.contains(tile));
        tiles
    }
}

/// Each cell shares a side with the next, so a wall has no gaps at its corners and a corridor can be walked.
fn line(from: Tile, to: Tile) -> Vec<Tile> {
    let lengths = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
    let (mut tiles, mut here, mut steps) = (vec![from], from, [0, 0]);
    while here != to {
        // The line crosses the side that comes first.
        let axis = usize::from((2 * steps[0] + 1) * lengths[1] > (2 * steps[1] + 1) * lengths[0]);
        here[axis] += (to[axis] - from[axis]).signum();
        steps[axis] += 1;
        tiles.push(here);
    }
    tiles
}

/// Doors and thin walls bound it.
fn fill(live: &Live, from: Tile) -> Vec<Tile> {
    let likeness = |tile| {
        let (cell, _) = live.cell(tile)?;
        let wall = cell.face(gridcast::Side::North).filter(|_| cell.is_block());
        Some((
            wall,
            cell.door(),
            (!cell.is_block()).then(|| (cell.floor(), cell.floor_height())),
        ))
    };
    let Some(wanted) = likeness(from) else {
        return Vec::new();
    };
    let has_inner_face = |[x, y]: Tile, side| live.level().has_inner_face(x, y, side);
    let mut flood = Flood::new(live.level().scene().size(), from);
    flood.fill(|tile, side| {
        let next = beside(tile, side);
        likeness(next) == Some(wanted)
            && !has_inner_face(tile, side)
            && !has_inner_face(next, side.opposite())
    });
    flood.reached().iter().map(|visit| visit.place).collect()
}
