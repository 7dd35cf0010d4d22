//! A map's cells, by column and row.

use gridcast::Side;

/// It may lie off the map.
pub type Tile = [i32; 2];

pub fn tile_at(position: [f64; 2]) -> Tile {
    position.map(|at| at.floor() as i32)
}

pub fn beside([x, y]: Tile, side: Side) -> Tile {
    let [dx, dy] = side.step();
    [x + dx, y + dy]
}
