//! The fixed camera path: from the start to the farthest cell, looking from side to side.

use gridcast::internal::Flood;
use gridcast::{Camera, Level, Side};

use crate::tile::{Tile, beside, centre, degrees_toward, ground_height, tile_at};

/// Each view looks this far from the way ahead, in turn.
const GLANCES: [f64; 7] = [0.0, 25.0, -50.0, 170.0, -10.0, 60.0, -130.0];

/// Each cell of the way, and the side by which it was entered.
fn way(level: &Level) -> Vec<(Tile, Side)> {
    let start = tile_at(level.start().position());
    let mut flood = Flood::new(level.scene().size(), start);
    flood.fill(|[x, y], side| !level.is_walled(x, y, side));
    let farthest = flood.reached().last().map_or(start, |visit| visit.place);
    let cells = flood.way_to(farthest);
    let steps = cells.windows(2).filter_map(|pair| {
        let side = Side::ALL
            .into_iter()
            .find(|&side| beside(pair[0], side) == pair[1])?;
        Some((pair[1], side))
    });
    // In a doorway the eye would be in the shut door.
    let is_open = |&([x, y], _): &(Tile, Side)| {
        let cell = level.scene().cell(x, y);
        cell.is_some_and(|cell| cell.door().is_none())
    };
    std::iter::once((start, Side::East))
        .chain(steps.filter(is_open))
        .collect()
}

pub fn through(level: &Level, views: u32) -> Vec<Camera> {
    let way = way(level);
    let eyes = (0..views as usize).map(|view| {
        let (cell, heading) = way[view * way.len() / views as usize];
        let [x, y] = centre(cell);
        let degrees = degrees_toward(heading) + GLANCES[view % GLANCES.len()];
        let camera = Camera::at(x, y).facing(degrees.rem_euclid(360.0));
        level.eye(camera.with_elevation(ground_height(level, cell)))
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
