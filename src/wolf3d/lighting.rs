//! The enhanced look: lamps give light, and rooms with none are given a softer, colder one.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::maps::{Map, tile_index};
use super::objects::PUSHWALL;
use super::pages::{PAGE_SIDE, Pixels};
use super::palette::Palette;
use super::structure::Tile;
use crate::scene::{Place, moved};
use crate::{Light, Side};

pub const CORNER_SHADE: f64 = 0.55;
/// A colour, and the distance in tiles that it half hides.
pub const FOG: ([u8; 3], f64) = ([14, 16, 24], 26.0);
/// Each cell's own light.
pub const AMBIENT: [u8; 3] = [112, 112, 126];

/// No tile that the player can reach is this many steps from a light.
const DARK_STEPS: u32 = 7;
const FILL: Lamp = Lamp {
    colour: [226, 232, 255],
    radius: 6.5,
    strength: 0.62,
    height: 0.6,
};

#[derive(Clone, Copy)]
pub struct Lamp {
    colour: [u8; 3],
    radius: f64,
    strength: f64,
    height: f64,
}

impl Lamp {
    pub fn of(kind: &str) -> Option<Self> {
        let (colour, radius, strength, height) = match kind {
            "floor_lamp" => ([255, 210, 136], 6.0, 1.0, 0.7),
            "chandelier" => ([255, 200, 122], 7.0, 1.15, 0.75),
            "ceiling_light" => ([255, 232, 176], 6.5, 0.95, 0.8),
            "red_light" => ([255, 100, 70], 6.5, 1.2, 0.8),
            _ => return None,
        };
        Some(Self {
            colour,
            radius,
            strength,
            height,
        })
    }

    fn at(self, [x, y]: Place) -> Light {
        let light = Light::at(f64::from(x) + 0.5, f64::from(y) + 0.5).with_colour(self.colour);
        light
            .with_height(self.height)
            .with_radius(self.radius)
            .with_strength(self.strength)
    }
}

/// A lamp's bright texels glow. Those in its lower half are its foot or a painted pool of light.
pub fn glow_mask(pixels: &Pixels, palette: &Palette) -> Vec<u8> {
    let brightness = |pixel: &Option<u8>| {
        pixel.map_or(0, |index| {
            palette.colour(index).into_iter().fold(0, u8::max)
        })
    };
    let glow = |(at, pixel)| {
        if at / PAGE_SIDE < PAGE_SIDE / 2 {
            brightness(pixel).saturating_sub(128) * 2
        } else {
            0
        }
    };
    pixels.iter().enumerate().map(glow).collect()
}

/// The lamps' lights, and unseen ones in the most open of the places that they leave dark.
pub fn lights(map: &Map, start: Place, mut lamps: Vec<(Place, Lamp)>) -> Vec<Light> {
    let tile = |place| map.structure.get(place).map_or(Tile::Wall, Tile::of);
    let is_floor = |place| tile(place) == Tile::Floor;
    let mut from_start = Steps::new(map, u32::MAX);
    from_start.spread(start, |place| {
        tile(place) != Tile::Wall || map.objects.get(place) == Some(PUSHWALL)
    });
    let mut from_light = Steps::new(map, DARK_STEPS);
    lamps
        .iter()
        .for_each(|lamp| from_light.spread(lamp.0, is_floor));

    let places = map.structure.tiles().map(|(place, _)| place);
    let mut places: Vec<_> = places
        .filter(|&place| is_floor(place) && from_start.reaches(place))
        .collect();
    let openness = |[x, y]: Place, reach: i32| {
        (-reach..=reach)
            .flat_map(|dy| (-reach..=reach).filter(move |dx| is_floor([x + dx, y + dy])))
            .count()
    };
    places.sort_by_cached_key(|&place| Reverse([openness(place, 1), openness(place, 2)]));
    for place in places {
        if !from_light.reaches(place) {
            from_light.spread(place, is_floor);
            lamps.push((place, FILL));
        }
    }
    lamps
        .into_iter()
        .map(|(place, lamp)| lamp.at(place))
        .collect()
}

/// Each tile's steps from the nearest of some places, up to a limit.
struct Steps {
    steps: Vec<u32>,
    limit: u32,
}

impl Steps {
    fn new(map: &Map, limit: u32) -> Self {
        Self {
            steps: vec![limit; map.structure.0.len()],
            limit,
        }
    }

    fn reaches(&self, place: Place) -> bool {
        tile_index(place).is_some_and(|index| self.steps[index] < self.limit)
    }

    fn spread(&mut self, from: Place, is_open: impl Fn(Place) -> bool) {
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((place, steps)) = queue.pop_front() {
            if let Some(index) = tile_index(place).filter(|&index| steps < self.steps[index]) {
                self.steps[index] = steps;
                let neighbours = Side::ALL.into_iter().map(|side| moved(place, side, 1));
                queue.extend(
                    neighbours
                        .filter(|&place| is_open(place))
                        .map(|place| (place, steps + 1)),
                );
            }
        }
    }
}
