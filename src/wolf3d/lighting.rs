//! The enhanced look: lamps give light, and what they do not reach is still bright enough to play in.

use std::collections::VecDeque;

use super::maps::{Plane, tile_index};
use super::pages::{PAGE_SIDE, Pixels};
use super::palette::Palette;
use super::structure::Tile;
use crate::scene::moved;
use crate::{Light, Side};

pub const CORNER_SHADE: f64 = 0.55;
/// A colour, and the distance in tiles that it half hides.
pub const FOG: ([u8; 3], f64) = ([14, 16, 24], 24.0);

/// A cell's own light beside a lamp, and far from any.
const AMBIENT: [[u8; 3]; 2] = [[92, 94, 112], [186, 186, 200]];
/// The steps from a lamp over which the one turns into the other.
const AMBIENT_STEPS: [u32; 2] = [3, 9];

pub struct Lamp {
    colour: [u8; 3],
    radius: f64,
    strength: f64,
    height: f64,
}

impl Lamp {
    pub fn of(kind: &str) -> Option<Self> {
        let (colour, radius, strength, height) = match kind {
            "floor_lamp" => ([255, 216, 150], 5.5, 1.2, 0.7),
            "chandelier" => ([255, 206, 136], 7.0, 1.35, 0.75),
            "ceiling_light" => ([250, 246, 214], 6.0, 1.2, 0.8),
            "red_light" => ([255, 110, 84], 6.0, 1.35, 0.8),
            _ => return None,
        };
        Some(Self { colour, radius, strength, height })
    }

    pub fn light(&self, [x, y]: [f64; 2]) -> Light {
        let light = Light::at(x, y).with_colour(self.colour).with_height(self.height);
        light.with_radius(self.radius).with_strength(self.strength)
    }
}

/// A lamp's bright texels glow. Those in its lower half are its foot or a painted pool of light.
pub fn glow_mask(pixels: &Pixels, palette: &Palette) -> Vec<u8> {
    let brightness = |pixel: &Option<u8>| pixel.map_or(0, |index| palette.colour(index).into_iter().fold(0, u8::max));
    let glow = |(at, pixel)| if at / PAGE_SIDE < PAGE_SIDE / 2 { brightness(pixel).saturating_sub(128) * 2 } else { 0 };
    pixels.iter().enumerate().map(glow).collect()
}

/// Each tile's own light, by rows.
pub fn ambient(structure: &Plane, lamps: impl Iterator<Item = [i32; 2]>) -> Vec<[u8; 3]> {
    let [near, far] = AMBIENT_STEPS;
    let mut steps = vec![far; structure.0.len()];
    let mut queue: VecDeque<_> = lamps.map(|place| (place, 0)).collect();
    while let Some((place, distance)) = queue.pop_front() {
        let Some(index) = tile_index(place).filter(|&index| distance < steps[index]) else { continue };
        steps[index] = distance;
        if Tile::of(structure.0[index]) == Tile::Floor {
            queue.extend(Side::ALL.map(|side| (moved(place, side, 1), distance + 1)));
        }
    }
    let blend = |steps: u32, channel: usize| {
        let [dim, bright] = AMBIENT.map(|light| u32::from(light[channel]));
        (dim + (bright - dim) * steps.saturating_sub(near) / (far - near)) as u8
    };
    steps.into_iter().map(|steps| [0, 1, 2].map(|channel| blend(steps, channel))).collect()
}
