//! The fixed camera path: from the start to the farthest cell, looking from side to side.

use std::collections::{HashMap, VecDeque};

use gridcast::{Camera, Level, Side};

use crate::tile::{beside, centre, degrees_toward, tile_at};

/// Each view looks this far from the way ahead, in turn.
const GLANCES: [f64; 7] = [0.0, 25.0, -50.0, 170.0, -10.0, 60.0, -130.0];

/// Each cell of the way, and the side by which it was entered.
fn way(level: &Level) -> Vec<([i32; 2], Side)> {
    let start = tile_at(level.start().position());
    let (mut entered, mut edge, mut last) = (
        HashMap::from([(start, Side::East)]),
        VecDeque::from([start]),
        start,
    );
    while let Some(cell @ [x, y]) = edge.pop_front() {
        last = cell;
        for side in Side::ALL
            .into_iter()
            .filter(|&side| !level.is_walled(x, y, side))
        {
            let next = beside(cell, side);
            entered.entry(next).or_insert_with(|| {
                edge.push_back(next);
                side
            });
        }
    }
    let back = |&cell: &[i32; 2]| (cell != start).then(|| beside(cell, entered[&cell].opposite()));
    // In a doorway the eye would be in the shut door.
    let is_open = |&cell @ [x, y]: &[i32; 2]| {
        cell == start
            || level
                .scene()
                .cell(x, y)
                .is_some_and(|cell| cell.door().is_none())
    };
    let mut way = Vec::from_iter(
        std::iter::successors(Some(last), back)
            .filter(is_open)
            .map(|cell| (cell, entered[&cell])),
    );
    way.reverse();
    way
}

pub fn through(level: &Level, views: u32) -> Vec<Camera> {
    let way = way(level);
    let eyes = (0..views as usize).map(|view| {
        let (cell, heading) = way[view * way.len() / views as usize];
        let [x, y] = centre(cell);
        let degrees = degrees_toward(heading) + GLANCES[view % GLANCES.len()];
        level.eye(Camera::at(x, y).facing(degrees.rem_euclid(360.0)))
    });
    eyes.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tour_goes_through_doors_to_the_far_end() {
        let level = Level::from_text("######\n#>D..#\n####.#\n######").unwrap();
        let eyes = Vec::from_iter(
            through(&level, 4)
                .iter()
                .map(|eye| (eye.position(), eye.degrees())),
        );
        assert_eq!(
            eyes,
            [
                ([1.5, 1.5], 0.0),
                ([3.5, 1.5], 25.0),
                ([4.5, 1.5], 310.0),
                ([4.5, 2.5], 80.0)
            ]
        );
    }
}
