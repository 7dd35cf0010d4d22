//! The little map of what the player has seen, with north at the top.

use gridcast::{Level, Side};

use super::exits::is_exit;
use super::world::World;
use crate::tile::Tile;

/// Tiles along one side. The player is in the middle.
pub const SIDE: i32 = 11;

const WALL: [u8; 4] = [150, 124, 84, 255];
/// An inner face on each side of its tile.
const FACES: [[f64; 4]; 4] = [
    [0.0, 0.0, 1.0, 0.25],
    [0.75, 0.0, 0.25, 1.0],
    [0.0, 0.75, 1.0, 0.25],
    [0.0, 0.0, 0.25, 1.0],
];

/// Rectangles in tiles from the chart's top left, with their colours.
pub fn marks(level: &Level, world: &World) -> Vec<([f64; 4], [u8; 4])> {
    let ([x, y], ways) = (world.player.motion.to.tile, world.maze.at(level, world.now));
    let mut marks = Vec::new();
    for (column, row) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
        let tile = [x + column - SIDE / 2, y + row - SIDE / 2];
        if !world.player.seen.contains(&tile) {
            continue;
        }
        let (left, top) = (f64::from(column), f64::from(row));
        marks.push(([left, top, 1.0, 1.0], colour(level, world, tile)));
        for side in Side::ALL
            .into_iter()
            .filter(|&side| ways.has_inner_face(tile, side))
        {
            let [x, y, width, height] = FACES[side as usize];
            marks.push(([left + x, top + y, width, height], WALL));
        }
    }
    marks
}

fn colour(level: &Level, world: &World, tile: Tile) -> [u8; 4] {
    let ways = world.maze.at(level, world.now);
    match world
        .maze
        .doors
        .get(&tile)
        .filter(|door| !door.is_open)
        .map(|door| door.key.as_deref())
    {
        Some(Some("gold")) => [255, 206, 60, 255],
        Some(Some(_)) => [170, 196, 240, 255],
        Some(None) => [170, 80, 44, 255],
        None if is_exit(level, tile) => [60, 210, 170, 255],
        None if ways.is_block(tile) => WALL,
        None if ways.is_solid(tile) => [60, 80, 104, 255],
        None => [56, 46, 40, 255],
    }
}
