//! The symbols of the full map. Each has a shape of its own, so that none is told by colour alone.

use gridcast::Side;

use super::Landmark;
use crate::ui::canvas::Canvas;
use crate::ui::scale::Area;

/// The thickness of a door's bar, in units.
const DOOR_BAR: f64 = 4.0;
/// The least and the most units across a symbol, however large a tile is.
const SIDES: [f64; 2] = [16.0, 30.0];
/// The most items of an overlay that [`draw`] takes.
pub(super) const MOST_ITEMS: usize = 8;

#[derive(Clone, Copy)]
enum Shape {
    Box,
    Oval,
}

#[derive(Clone, Copy)]
enum Paint {
    /// The landmark's colour.
    Own,
    Dark,
}

/// A piece of a symbol, and where it is in a square of [`GRID`] x [`GRID`].
type Piece = (Shape, Paint, [u8; 4]);
const GRID: f64 = 16.0;

use Paint::{Dark, Own};
use Shape::{Box, Oval};

const EXIT: &[Piece] = &[(Oval, Dark, [1, 1, 14, 14]), (Oval, Own, [3, 3, 10, 10])];
const KEY: &[Piece] = &[
    (Oval, Dark, [0, 2, 16, 12]),
    (Oval, Own, [0, 4, 8, 8]),
    (Oval, Dark, [2, 6, 4, 4]),
    (Box, Own, [7, 7, 9, 2]),
    (Box, Own, [10, 9, 2, 3]),
    (Box, Own, [14, 9, 2, 3]),
];
const PADLOCK: &[Piece] = &[
    (Oval, Dark, [1, 0, 14, 16]),
    (Oval, Own, [4, 1, 8, 10]),
    (Oval, Dark, [6, 3, 4, 6]),
    (Box, Own, [3, 7, 10, 7]),
    (Box, Dark, [7, 9, 2, 3]),
];
const BARS: &[Piece] = &[
    (Box, Own, [3, 3, 10, 10]),
    (Box, Dark, [5, 5, 2, 6]),
    (Box, Dark, [9, 5, 2, 6]),
];
const LEVER: &[Piece] = &[
    (Oval, Dark, [1, 0, 14, 16]),
    (Oval, Own, [5, 1, 6, 6]),
    (Box, Own, [7, 5, 2, 7]),
    (Box, Own, [3, 11, 10, 3]),
];
const PLATE: &[Piece] = &[(Box, Dark, [3, 3, 10, 10]), (Box, Own, [5, 5, 6, 6])];
const RINGS: &[Piece] = &[
    (Oval, Own, [1, 1, 14, 14]),
    (Oval, Dark, [3, 3, 10, 10]),
    (Oval, Own, [5, 5, 6, 6]),
];
const STEPS: &[Piece] = &[
    (Box, Own, [2, 10, 12, 4]),
    (Box, Own, [6, 6, 8, 4]),
    (Box, Own, [10, 2, 4, 4]),
];
const SHAFT: &[Piece] = &[(Box, Own, [2, 2, 12, 12]), (Box, Dark, [4, 4, 8, 8])];

fn pieces_of(landmark: Landmark<'_>) -> &'static [Piece] {
    match landmark {
        Landmark::Exit => EXIT,
        Landmark::Key(_) => KEY,
        Landmark::Door { key: None, .. } => &[],
        Landmark::Door { .. } => PADLOCK,
        Landmark::WiredDoor { .. } => BARS,
        Landmark::Switch { .. } => LEVER,
        Landmark::Plate => PLATE,
        Landmark::Teleporter => RINGS,
        Landmark::Passage => STEPS,
        Landmark::Hole => SHAFT,
    }
}

/// Draws a landmark whose tile is `square`.
pub fn draw(canvas: &mut Canvas<'_>, landmark: Landmark<'_>, square: Area) {
    let (own, dark) = (
        landmark.colour(&canvas.theme().map),
        canvas.palette().backing,
    );
    if let Some(bar) = bar_of(landmark, square) {
        canvas.fill(bar, own);
    }
    let [left, top, tile, _] = square;
    let side = tile.clamp(SIDES[0], SIDES[1]);
    let [east, south] = match landmark {
        Landmark::Switch { face: Some(face) } => face.step().map(f64::from),
        _ => [0.0; 2],
    };
    let corner = |start: f64, outward: f64| start + (tile * (1.0 + outward) - side) / 2.0;
    let [left, top] = [corner(left, east), corner(top, south)];
    for &(shape, paint, area) in pieces_of(landmark) {
        let [x, y, width, height] = area.map(|it| f64::from(it) * side / GRID);
        let area = [left + x, top + y, width, height];
        let colour = match paint {
            Own => own,
            Dark => dark,
        };
        match shape {
            Box => canvas.fill(area, colour),
            Oval => canvas.disc(area, colour),
        }
    }
}

/// Draws it as one item of the overlay, within its tile.
pub(super) fn draw_plainly(canvas: &mut Canvas<'_>, landmark: Landmark<'_>, square: Area) {
    let colour = landmark.colour(&canvas.theme().map);
    match bar_of(landmark, square) {
        Some(bar) => canvas.fill(bar, colour),
        None => canvas.disc(square, colour),
    }
}

/// A door's leaf, across its tile.
fn bar_of(landmark: Landmark<'_>, [left, top, side, _]: Area) -> Option<Area> {
    let (Landmark::Door { slides, .. } | Landmark::WiredDoor { slides }) = landmark else {
        return None;
    };
    let thickness = DOOR_BAR.min(side / 2.0);
    let centred = |start: f64| start + side / 2.0 - thickness / 2.0;
    Some(match slides {
        Some(Side::North | Side::South) => [centred(left), top, thickness, side],
        _ => [left, centred(top), side, thickness],
    })
}
