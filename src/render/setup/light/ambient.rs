//! A cell's own light, blended with its neighbours', and the shade in its corners (ambient occlusion).

use super::patches::Patch;
use crate::fixed::Q8_ONE;
use crate::records::{LIGHT_MAX, PATCH_LAYER, PATCH_SAMPLES, PATCH_SIDE, pack_light};
use crate::scene::{Place, moved};
use crate::{Scene, Side};

/// How far from a wall its shade reaches, in tiles.
const SHADE_REACH: f32 = 0.45;
/// A cell's corners, in the order of `x + 2y`, by the sides that meet there.
const CORNERS: [[Side; 2]; 4] = [
    [Side::West, Side::North],
    [Side::East, Side::North],
    [Side::West, Side::South],
    [Side::East, Side::South],
];

/// Light for each sample of a patch, by channel. 1 leaves a texel as it is.
pub type Irradiance = [[f32; PATCH_SAMPLES as usize]; 3];

pub const DARKNESS: Irradiance = [[0.0; PATCH_SAMPLES as usize]; 3];

/// Where a sample is in its cell, from 0 to 1 each way.
pub fn sample_position(sample: u32) -> [f32; 2] {
    [sample % PATCH_SIDE, sample / PATCH_SIDE].map(|step| step as f32 / (PATCH_SIDE - 1) as f32)
}

/// All that a cell's light depends on, apart from point lights. Cells that are alike share a patch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Surroundings {
    corner_lights: [[u8; 3]; 4],
    /// Clockwise from north.
    walls: [bool; 4],
    /// Corners that a wall of another cell touches.
    outer_corners: [bool; 4],
    has_ceiling: bool,
}

impl Surroundings {
    pub fn of(scene: &Scene, place: Place) -> Self {
        let nearest_cell = |place: Place| scene.nearest_cell(place);
        let is_open = |place: Place, side: Side| !scene.obstacles(place).walls[side as usize];
        let walls = Side::ALL.map(|side| !is_open(place, side));
        let mut outer_corners = [false; 4];
        let corner_lights = [0, 1, 2, 3].map(|corner| {
            let [a, b] = CORNERS[corner];
            let [beside_a, beside_b] = [a, b].map(|side| moved(place, side, 1));
            let [open_a, open_b] = [a, b].map(|side| !walls[side as usize]);
            let [round_a, round_b] = [
                open_a && is_open(beside_a, b),
                open_b && is_open(beside_b, a),
            ];
            outer_corners[corner] = open_a && open_b && !(round_a && round_b);
            let joined = [
                (place, true),
                (beside_a, open_a),
                (beside_b, open_b),
                (moved(beside_a, b, 1), round_a || round_b),
            ];
            let (mut sums, mut count) = ([0; 3], 0);
            for (place, _) in joined.into_iter().filter(|&(_, is_joined)| is_joined) {
                let light = nearest_cell(place).light;
                sums = [0, 1, 2].map(|channel| sums[channel] + u32::from(light[channel]));
                count += 1;
            }
            sums.map(|sum| ((sum + count / 2) / count) as u8)
        });
        Self {
            corner_lights,
            walls,
            outer_corners,
            has_ceiling: nearest_cell(place).ceiling.is_some(),
        }
    }

    pub fn irradiance(&self) -> Irradiance {
        let mut irradiance = DARKNESS;
        for sample in 0..PATCH_LAYER {
            // A smoothstep, so that no crease shows along a cell's edge.
            let [x, y] = sample_position(sample).map(|part| part * part * (3.0 - 2.0 * part));
            let weights = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
            for (channel, plane) in irradiance.iter_mut().enumerate() {
                let light: f32 = (0..4)
                    .map(|corner| weights[corner] * f32::from(self.corner_lights[corner][channel]))
                    .sum();
                (0..3).for_each(|height| {
                    plane[(height * PATCH_LAYER + sample) as usize] = light / 255.0
                });
            }
        }
        irradiance
    }

    /// Packs light into a patch, darkened in the corners by `strength`, from 0 to 1.
    pub fn shaded(&self, irradiance: &Irradiance, strength: f32) -> Patch {
        let unoccluded = |distance: f32| {
            let closeness = (1.0 - distance / SHADE_REACH).max(0.0);
            1.0 - strength * closeness * closeness
        };
        let mut patch = [0; PATCH_SAMPLES as usize];
        for sample in 0..PATCH_LAYER {
            let [x, y] = sample_position(sample);
            let to_wall = |side: Side, distance: f32| {
                if self.walls[side as usize] {
                    distance
                } else {
                    1.0
                }
            };
            let across = to_wall(Side::West, x).min(to_wall(Side::East, 1.0 - x));
            let down = to_wall(Side::North, y).min(to_wall(Side::South, 1.0 - y));
            let to_outer_corner = (0..4).filter(|&corner| self.outer_corners[corner]).fold(
                1.0,
                |least: f32, corner| {
                    let [dx, dy] = [x - (corner & 1) as f32, y - (corner >> 1) as f32];
                    least.min((dx * dx + dy * dy).sqrt())
                },
            );
            // Half way up, only the corner between two walls is dark.
            let middle = unoccluded(across.max(down));
            let foot = unoccluded(across.min(down).min(to_outer_corner)) * middle;
            for (height, share) in
                (0..).zip([foot, middle, if self.has_ceiling { foot } else { middle }])
            {
                let at = (height * PATCH_LAYER + sample) as usize;
                let level = |channel: usize| irradiance[channel][at] * share * Q8_ONE as f32;
                patch[at] = pack_light(
                    [0, 1, 2].map(|channel| ((level(channel) + 0.5) as u32).min(LIGHT_MAX)),
                );
            }
        }
        patch
    }
}
