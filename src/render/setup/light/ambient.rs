//! A cell's own light, blended with its neighbours', and the shade in its corners (ambient occlusion).

use super::patches::Patch;
use crate::each::Each;
use crate::fixed::Q8_ONE;
use crate::records::{LIGHT_MAX, PATCH_LAYER, PATCH_SAMPLES, PATCH_SIDE, pack_light};
use crate::scene::{Place, moved};
use crate::{Scene, Side};

/// How far from a wall its shade reaches, in tiles.
pub const SHADE_REACH: f32 = 0.45;
/// A wall that gives all of its shade. A low step gives less, as if it stood further off.
pub const FULL_WALL: u8 = u8::MAX;
/// A cell's corners, in the order of `x + 2y`, by the sides that meet there.
pub const CORNERS: [[Side; 2]; 4] = [
    [Side::West, Side::North],
    [Side::East, Side::North],
    [Side::West, Side::South],
    [Side::East, Side::South],
];
const SAMPLES: usize = PATCH_LAYER as usize;

/// Light for each sample of a patch, by channel. 1 leaves a texel as it is.
pub type Irradiance = [[f32; PATCH_SAMPLES as usize]; 3];

pub const DARKNESS: Irradiance = [[0.0; PATCH_SAMPLES as usize]; 3];

/// A number for each sample of a layer. Plain loops over these become SIMD.
pub type PerSample = [f32; SAMPLES];

/// Where the samples are in their cell, from 0 to 1: each one's x, and then each one's y.
pub static SAMPLE_POSITIONS: [PerSample; 2] = {
    let (mut positions, mut sample) = ([[0.0; SAMPLES]; 2], 0);
    let (side, last) = (PATCH_SIDE as usize, (PATCH_SIDE - 1) as f32);
    while sample < SAMPLES {
        positions[0][sample] = (sample % side) as f32 / last;
        positions[1][sample] = (sample / side) as f32 / last;
        sample += 1;
    }
    positions
};

/// The whole part of a level of light, up to [`LIGHT_MAX`]. A cast would keep its loop from SIMD.
#[inline]
fn whole_level(level: f32) -> u32 {
    // Added to this, a small number is rounded to a whole one, which is the sum's lowest bits.
    const ROUNDER: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    let level = level.clamp(0.0, LIGHT_MAX as f32);
    let rounded = level + ROUNDER;
    (rounded.to_bits() & LIGHT_MAX).wrapping_sub(u32::from(rounded - ROUNDER > level))
}

pub struct Corner {
    /// The mean of the cells that meet here with no wall between.
    pub light: [u8; 3],
    /// A wall of another cell touches it.
    is_outer: bool,
}

/// `is_open` says whether a cell can be left by a side.
#[inline]
pub fn corners_of(
    place: Place,
    is_open: &impl Fn(Place, Side) -> bool,
    light_of: &impl Fn(Place) -> [u8; 3],
) -> [Corner; 4] {
    CORNERS.each(|[a, b]| {
        let [beside_a, beside_b] = [moved(place, a, 1), moved(place, b, 1)];
        let [open_a, open_b] = [is_open(place, a), is_open(place, b)];
        let [round_a, round_b] = [
            open_a && is_open(beside_a, b),
            open_b && is_open(beside_b, a),
        ];
        let joined = [
            (place, true),
            (beside_a, open_a),
            (beside_b, open_b),
            (moved(beside_a, b, 1), round_a || round_b),
        ];
        let (mut sums, mut count) = ([0; 3], 0);
        for (place, _) in joined.into_iter().filter(|&(_, is_joined)| is_joined) {
            let light = light_of(place);
            sums = [0, 1, 2].each(|channel| sums[channel] + u32::from(light[channel]));
            count += 1;
        }
        Corner {
            light: sums.each(|sum| ((sum + count / 2) / count) as u8),
            is_outer: open_a && open_b && !(round_a && round_b),
        }
    })
}

/// What surrounds the samples at one height.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layer {
    pub corner_lights: [[u8; 3]; 4],
    /// Clockwise from north, each up to [`FULL_WALL`].
    pub walls: [u8; 4],
    /// The walls of other cells that touch each corner.
    pub outer_corners: [u8; 4],
}

/// The share of its light that each sample of a layer keeps.
struct Shade {
    /// In the air, only the corner between two walls is dark.
    in_air: PerSample,
    on_plane: PerSample,
}

impl Layer {
    /// Writes the layer's own light into a patch's, from a sample on.
    fn light_into(&self, irradiance: &mut Irradiance, first: usize) {
        // A smoothstep, so that no crease shows along a cell's edge.
        let eased = |part: f32| part * part * (3.0 - 2.0 * part);
        for (channel, samples) in irradiance.iter_mut().enumerate() {
            let [north_west, north_east, south_west, south_east] =
                self.corner_lights.each(|light| f32::from(light[channel]));
            let samples = &mut samples[first..][..SAMPLES];
            for sample in 0..SAMPLES {
                let [x, y] = [0, 1].each(|axis| eased(SAMPLE_POSITIONS[axis][sample]));
                let light = (1.0 - x) * (1.0 - y) * north_west
                    + x * (1.0 - y) * north_east
                    + (1.0 - x) * y * south_west
                    + x * y * south_east;
                samples[sample] = light / 255.0;
            }
        }
    }

    fn shade(&self, strength: f32) -> Shade {
        let unoccluded = |distance: f32| {
            let closeness = (1.0 - distance / SHADE_REACH).max(0.0);
            1.0 - strength * closeness * closeness
        };
        let setback = |wall: u8| f32::from(FULL_WALL - wall) / f32::from(FULL_WALL) * SHADE_REACH;
        let [north, east, south, west] = self.walls.each(setback);
        let [xs, ys] = &SAMPLE_POSITIONS;
        let mut to_outer_corner: PerSample = [1.0; SAMPLES];
        for corner in (0..4).filter(|&corner| self.outer_corners[corner] > 0) {
            let [x, y] = [corner & 1, corner >> 1].each(|edge| edge as f32);
            let further = setback(self.outer_corners[corner]);
            for sample in 0..SAMPLES {
                let [dx, dy] = [xs[sample] - x, ys[sample] - y];
                let distance = (dx * dx + dy * dy).sqrt() + further;
                to_outer_corner[sample] = to_outer_corner[sample].min(distance);
            }
        }
        let mut shade = Shade {
            in_air: [0.0; SAMPLES],
            on_plane: [0.0; SAMPLES],
        };
        for sample in 0..SAMPLES {
            let [x, y] = [xs[sample], ys[sample]];
            let across = (x + west).min(1.0 - x + east);
            let down = (y + north).min(1.0 - y + south);
            let in_air = unoccluded(across.max(down));
            shade.in_air[sample] = in_air;
            shade.on_plane[sample] =
                unoccluded(across.min(down).min(to_outer_corner[sample])) * in_air;
        }
        shade
    }
}

/// All that a patch depends on, apart from point lights. Rooms that are alike share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Surroundings {
    /// At the foot, half way up and at the top.
    pub layers: [Layer; 3],
    pub has_floor: bool,
    pub has_ceiling: bool,
}

impl Surroundings {
    /// Those of a cell in a scene with no heights.
    pub fn of(scene: &Scene, place: Place) -> Self {
        let is_open = |place: Place, side: Side| !scene.obstacles(place).walls[side as usize];
        let corners = corners_of(place, &is_open, &|place| scene.nearest_cell(place).light);
        let wall = |is_there: bool| u8::from(is_there) * FULL_WALL;
        let layer = Layer {
            corner_lights: corners.each_ref().map(|corner| corner.light),
            walls: scene.obstacles(place).walls.map(wall),
            outer_corners: corners.each_ref().map(|corner| wall(corner.is_outer)),
        };
        Self {
            layers: [layer; 3],
            has_floor: true,
            has_ceiling: scene.nearest_cell(place).ceiling.is_some(),
        }
    }

    /// Whether a layer is like the one below it, which saves working it out.
    fn repeats_at(&self, layer: usize) -> bool {
        layer > 0 && self.layers[layer] == self.layers[layer - 1]
    }

    pub fn irradiance(&self) -> Irradiance {
        let mut irradiance = DARKNESS;
        for (index, layer) in self.layers.iter().enumerate() {
            let first = index * SAMPLES;
            if self.repeats_at(index) {
                for channel in &mut irradiance {
                    channel.copy_within(first - SAMPLES..first, first);
                }
            } else {
                layer.light_into(&mut irradiance, first);
            }
        }
        irradiance
    }

    /// Packs light into a patch, darkened in the corners by `strength`, from 0 to 1.
    pub fn shaded(&self, irradiance: &Irradiance, strength: f32) -> Patch {
        let mut patch = [0; PATCH_SAMPLES as usize];
        let mut shade = self.layers[0].shade(strength);
        let planes = [self.has_floor, false, self.has_ceiling];
        for (index, is_plane) in planes.into_iter().enumerate() {
            if index > 0 && !self.repeats_at(index) {
                shade = self.layers[index].shade(strength);
            }
            let shares = if is_plane {
                &shade.on_plane
            } else {
                &shade.in_air
            };
            let first = index * SAMPLES;
            let [red, green, blue] =
                [0, 1, 2].each(|channel| &irradiance[channel][first..][..SAMPLES]);
            let packed = &mut patch[first..][..SAMPLES];
            for sample in 0..SAMPLES {
                let level = |light: &[f32]| {
                    whole_level(light[sample] * shares[sample] * Q8_ONE as f32 + 0.5)
                };
                packed[sample] = pack_light([level(red), level(green), level(blue)]);
            }
        }
        patch
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_level_is_what_a_cast_gives() {
        for half in 0..2 * LIGHT_MAX + 9 {
            let middle = half as f32 / 2.0;
            for level in [middle.next_down(), middle, middle.next_up(), middle * 1e9] {
                assert_eq!(whole_level(level), (level as u32).min(LIGHT_MAX), "{level}");
            }
        }
    }
}
