//! A map's cells, by column and row.

pub use gridcast::internal::degrees_toward;
use gridcast::{Cell, Level, Side};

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

/// Whether a tile is a wall whose top is open to stand on. No wall of a flat level is.
pub fn is_high_ground(level: &Level, [x, y]: Tile) -> bool {
    let has_open_top =
        |cell: Cell| cell.ceiling().is_none() || cell.ceiling_height() > Some(cell.ground_height());
    level.is_solid(x, y)
        && !level.is_barred(x, y)
        && level.scene().cell(x, y).is_some_and(has_open_top)
}

/// The height that one stands at on a tile, with lifts where they are now. Inside a wall it is that
/// of the wall's foot, and off the map that of the nearest tile.
pub fn ground_height(level: &Level, tile: Tile) -> f64 {
    let scene = level.scene();
    let [x, y] = [0, 1].map(|axis| tile[axis].clamp(0, scene.size()[axis] as i32 - 1));
    match scene.cell(x, y) {
        Some(cell) if cell.is_block() && !is_high_ground(level, tile) => cell.floor_height(),
        _ => scene.ground_height(x, y).unwrap_or(0.0),
    }
}

/// A side as maps and messages spell it.
pub fn side_name(side: Side) -> &'static str {
    ["north", "east", "south", "west"][side as usize]
}
