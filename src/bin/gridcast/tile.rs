//! A map's cells, by column and row.

use gridcast::{Level, Side};

/// It may lie off the map.
pub type Tile = [i32; 2];

pub fn tile_at(position: [f64; 2]) -> Tile {
    position.map(|at| at.floor() as i32)
}

pub fn beside([x, y]: Tile, side: Side) -> Tile {
    let [dx, dy] = side.step();
    [x + dx, y + dy]
}

/// The position of a tile's middle.
pub fn centre(tile: Tile) -> [f64; 2] {
    tile.map(|at| f64::from(at) + 0.5)
}

/// The side that a tile's door slides toward, if it has a door.
pub fn door_slide(level: &Level, [x, y]: Tile) -> Option<Side> {
    let (slides, _) = level.scene().cell(x, y)?.door()?;
    Some(slides)
}

/// The heading of a camera that faces a side.
pub fn degrees_toward(side: Side) -> f64 {
    [90.0, 0.0, 270.0, 180.0][side as usize]
}

/// A side as maps and messages spell it.
pub fn side_name(side: Side) -> &'static str {
    ["north", "east", "south", "west"][side as usize]
}
