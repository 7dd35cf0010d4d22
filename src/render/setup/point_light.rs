//! What a point light adds to one cell, with soft shadows.

use std::ops::RangeInclusive;

use super::ambient::{Irradiance, sample_position};
use crate::fixed::{FRACTION, TILE, cell_of, corner_of, quantise};
use crate::records::{NO_SLAB, PATCH_LAYER, PATCH_SIDE, face_on, is_solid, opposite_side};
use crate::render::reference::walk::Walk;
use crate::scene::Place;
use crate::{Light, Scene};

/// A light shines from these points around it, in 64ths of a tile, which softens its shadows.
const SOURCES: [[i32; 2]; 4] = [[7, 3], [-3, 7], [-7, -3], [3, -7]];
/// Rays end this far inside their cell, so that its own walls do not shadow it. Q.20.
const INSET: i32 = TILE as i32 / 64;
/// At the edge of its reach, the inverse square alone would dim a light by one more than this.
const FALLOFF: f32 = 5.0;
/// The corners, edges and middle of a patch. If they agree, the other samples are not traced.
const SPOT_CHECKS: [u32; 9] = [0, 4, 8, 36, 40, 44, 72, 76, 80];

/// The columns and rows of the map and its padding that a light may reach.
pub fn reach(scene: &Scene, light: &Light) -> [RangeInclusive<i32>; 2] {
    [0, 1].map(|axis| {
        let [first, last] = [-light.radius, light.radius]
            .map(|offset| (light.position[axis] + offset).floor() as i32);
        first.max(-1)..=last.min(scene.size()[axis] as i32)
    })
}

/// Whether nothing solid stands between two points, given in padded Q.20.
fn is_clear(scene: &Scene, from: [i32; 2], to: [i32; 2]) -> bool {
    let map = &scene.ray_map;
    let offset = [0, 1].map(|axis| to[axis] - from[axis]);

    let mut walk = Walk::start_at(from, offset);
    let steps: i32 = (0..2)
        .map(|axis| (cell_of(to)[axis] - walk.cell[axis]).abs())
        .sum();
    // A light inside a block shines out of it, as a furnace would.
    let leaves_block = scene
        .standing_block(walk.cell.map(|part| part - 1))
        .is_some();
    let mut entered_by = None;
    for step in 0..=steps {
        let cell = walk.contents(&map.cells, map.size).unwrap_or_default();
        let exit = walk.side_ahead(walk.next_crossing().axis);
        if entered_by.is_some_and(|side| is_solid(face_on(cell.faces, side)))
            || step < steps && is_solid(face_on(cell.faces, exit))
        {
            return false;
        }
        if let Some(slab) = cell
            .slab
            .checked_sub(1)
            .map(|slab| &map.slabs[slab as usize])
            && let Some(crossing) = walk.enter(slab)
            && crossing.distance < offset[crossing.axis].unsigned_abs()
            && is_solid(face_on(
                slab.faces,
                opposite_side(walk.side_ahead(crossing.axis)),
            ))
        {
            return false;
        }
        entered_by = (step > 0 || !leaves_block).then_some(opposite_side(exit));
        walk.advance();
    }
    true
}

/// For each sample of a cell, how many of a light's sources see it, or `None` if it is all dark.
fn visibility(scene: &Scene, light: &Light, place: Place) -> Option<[u8; PATCH_LAYER as usize]> {
    let centre = light.position.map(|part| quantise(part + 1.0));
    let inside = |point: i32, cell: i32| point.clamp(cell + INSET, cell + TILE as i32 - INSET);
    let sources = SOURCES.map(|offset| {
        [0, 1].map(|axis| {
            inside(
                centre[axis] + offset[axis] * INSET,
                centre[axis] & !(FRACTION as i32),
            )
        })
    });
    let corner = corner_of(place.map(|part| part + 1));
    let target = |sample: u32| {
        let steps = [sample % PATCH_SIDE, sample / PATCH_SIDE];
        [0, 1].map(|axis| {
            inside(
                corner[axis] + (steps[axis] * TILE / (PATCH_SIDE - 1)) as i32,
                corner[axis],
            )
        })
    };
    // A door may shadow part of its own cell and miss every spot check.
    let has_slab = scene.ray_map.cells[scene.ray_map.index(place)].slab != NO_SLAB;
    let mut seen = [0; PATCH_LAYER as usize];
    for source in sources {
        let first = is_clear(scene, source, target(SPOT_CHECKS[0]));
        let is_even = !has_slab
            && SPOT_CHECKS[1..]
                .iter()
                .all(|&check| is_clear(scene, source, target(check)) == first);
        for (sample, seen) in (0..).zip(&mut seen) {
            *seen += u8::from(if is_even {
                first
            } else {
                is_clear(scene, source, target(sample))
            });
        }
    }
    seen.iter().any(|&count| count > 0).then_some(seen)
}

/// Adds a light to a cell's, and says whether any of it arrived.
pub fn add_light(scene: &Scene, light: &Light, place: Place, irradiance: &mut Irradiance) -> bool {
    let within = [0, 1].map(|axis| (light.position[axis] - f64::from(place[axis])) as f32);
    let per_area = (1.0 / (light.radius * light.radius)) as f32;
    let [gap_x, gap_y] = within.map(|part| part - part.clamp(0.0, 1.0));
    if (gap_x * gap_x + gap_y * gap_y) * per_area >= 1.0 {
        return false;
    }
    let Some(seen) = visibility(scene, light, place) else {
        return false;
    };
    let colour = light
        .colour
        .map(|channel| f32::from(channel) / 255.0 * light.strength as f32 / SOURCES.len() as f32);
    for height in 0..3 {
        let dz = height as f32 / 2.0 - light.height as f32;
        for sample in 0..PATCH_LAYER {
            let [x, y] = sample_position(sample);
            let [dx, dy] = [x - within[0], y - within[1]];
            // An inverse square, tamed at the light and faded to nothing at its radius.
            let square = (dx * dx + dy * dy + dz * dz) * per_area;
            let fade = (1.0 - square).max(0.0);
            let amount = fade * fade / (1.0 + FALLOFF * square) * f32::from(seen[sample as usize]);
            (0..3).for_each(|channel| {
                irradiance[channel][(height * PATCH_LAYER + sample) as usize] +=
                    amount * colour[channel]
            });
        }
    }
    true
}
