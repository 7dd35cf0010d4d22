//! What surrounds each layer of a storey: the light of the cells around, as much of it as the sky
//! lets down, and the steps and walls that shade it.

use std::ops::Range;

use super::air::Storey;
use super::{HEIGHT_ONE, Terrain};
use crate::Side;
use crate::each::Each;
use crate::records::ENDLESS;
use crate::render::setup::light::ambient::{
    CORNERS, FULL_WALL, Layer, SHADE_REACH, Surroundings, corners_of,
};
use crate::scene::heights::Shape;
use crate::scene::{Place, moved};

/// A storey's surroundings depend on the cells up to this far away.
pub const REACH: i32 = 2;
/// The share of a cell's light that the sky gives, and a roof with a top takes away.
const SKY_SHARE: f32 = 0.45;
/// What stands within this height of a layer shades it.
const SHADING_HEIGHT: i32 = (SHADE_REACH * HEIGHT_ONE as f32) as i32;

pub fn surroundings_of(terrain: Terrain<'_>, place: Place, storey: &Storey) -> Surroundings {
    let gap = storey.gap;
    let layers = storey.heights().each(|height| {
        let band = (height - SHADING_HEIGHT).max(gap.low)..(height + SHADING_HEIGHT).min(gap.high);
        layer_at(terrain, place, height.min(gap.high - 1), &band)
    });
    Surroundings {
        layers,
        has_floor: storey.number == 0,
        has_ceiling: gap.has_ceiling && storey.number == gap.storeys - 1,
    }
}

fn layer_at(terrain: Terrain<'_>, place: Place, height: i32, band: &Range<i32>) -> Layer {
    let is_open = |place, side| closed_part(terrain, place, side, &(height..height + 1)) == 0;
    let corners = corners_of(place, &is_open, &|place| own_light(terrain, place, height));
    let wall = |place, side| {
        let share = closed_part(terrain, place, side, band) * i32::from(FULL_WALL);
        (share / (band.end - band.start)) as u8
    };
    Layer {
        corner_lights: corners.each(|corner| corner.light),
        walls: Side::ALL.each(|side| wall(place, side)),
        outer_corners: CORNERS.each(|[a, b]| {
            let [round_a, round_b] = [wall(moved(place, a, 1), b), wall(moved(place, b, 1), a)];
            round_a.max(round_b)
        }),
    }
}

/// How much of a band of heights is closed to one who leaves a cell by a side.
fn closed_part(terrain: Terrain<'_>, place: Place, side: Side, band: &Range<i32>) -> i32 {
    let beyond = moved(place, side, 1);
    let shape = terrain.shape(beyond);
    let mut solid_to = shape.ground;
    for (place, side) in [(place, side), (beyond, side.opposite())] {
        if terrain.scene.obstacles(place).panels[side as usize] {
            solid_to = solid_to.max(terrain.shape(place).wall_top);
        }
    }
    let below = |height: i32| height.clamp(band.start, band.end) - band.start;
    below(solid_to) + below(shape.top.max(solid_to)) - below(shape.ceiling.max(solid_to))
}

/// A cell's own light at a height at which it has air.
fn own_light(terrain: Terrain<'_>, place: Place, height: i32) -> [u8; 3] {
    let share = 1.0 - SKY_SHARE * hidden_sky(terrain, place, height);
    (terrain.scene.nearest_cell(place).light)
        .each(|channel| (f32::from(channel) * share + 0.5) as u8)
}

/// How much of the sky is hidden, from 0 to 1. A room whose roof has no top knows of no sky, and
/// keeps all of its light, as it does in a scene with no heights.
fn hidden_sky(terrain: Terrain<'_>, place: Place, height: i32) -> f32 {
    let shape = terrain.shape(place);
    if shape.ceiling != ENDLESS && height < shape.ceiling {
        return if shape.top == ENDLESS { 0.0 } else { 1.0 };
    }
    let hidden_toward = |side| match skyline(terrain.shape(moved(place, side, 1))) {
        ENDLESS => 1.0,
        // A neighbour that rises one tile hides half of the sky on its side.
        top => {
            let rise = (top - height).max(0);
            rise as f32 / (rise + HEIGHT_ONE) as f32
        }
    };
    let [north, east, south, west] = Side::ALL.each(hidden_toward);
    (north + east + south + west) / Side::ALL.len() as f32
}

/// The height of all that is solid in a cell.
fn skyline(shape: Shape) -> i32 {
    if shape.ceiling == ENDLESS {
        shape.ground
    } else {
        shape.top
    }
}
