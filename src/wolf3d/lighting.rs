//! The enhanced look: lamps give light, and rooms with none are given a softer, colder one.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::maps::{Map, SIDE};
use super::objects::PUSHWALL;
use super::pages::Square;
use super::palette::Palette;
use super::structure::Tile;
use crate::Light;
use crate::internal::Flood;
use crate::scene::{Place, moved};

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
pub fn glow_mask(sprite: &Square, palette: &Palette) -> Vec<u8> {
    let brightness = |pixel: &Option<u8>| {
        pixel.map_or(0, |index| {
            palette.colour(index).into_iter().fold(0, u8::max)
        })
    };
    let glow = |(at, pixel)| {
        if at / sprite.side < sprite.side / 2 {
            brightness(pixel).saturating_sub(128) * 2
        } else {
            0
        }
    };
    sprite.pixels.iter().enumerate().map(glow).collect()
}

/// The lamps' lights, and unseen ones in the most open of the places that they leave dark.
pub fn lights(map: &Map, start: Place, mut lamps: Vec<(Place, Lamp)>) -> Vec<Light> {
    let tile = |place| map.structure.get(place).map_or(Tile::Wall, Tile::of);
    let is_floor = |place| tile(place) == Tile::Floor;
    let mut from_start = Flood::new([SIDE as u32; 2], start);
    from_start.fill(|from, side| {
        let place = moved(from, side, 1);
        tile(place) != Tile::Wall || map.objects.get(place) == Some(PUSHWALL)
    });
    let mut lit = HashSet::new();
    for &(place, _) in &lamps {
        lit.extend(lit_from(place, is_floor));
    }

    let places = map.structure.tiles().map(|(place, _)| place);
    let mut places: Vec<_> = places
        .filter(|&place| is_floor(place) && from_start.contains(place))
        .collect();
    let openness = |[x, y]: Place, reach: i32| {
        (-reach..=reach)
            .flat_map(|dy| (-reach..=reach).filter(move |dx| is_floor([x + dx, y + dy])))
            .count()
    };
    places.sort_by_cached_key(|&place| Reverse([openness(place, 1), openness(place, 2)]));
    for place in places {
        if !lit.contains(&place) {
            lit.extend(lit_from(place, is_floor));
            lamps.push((place, FILL));
        }
    }
    lamps
        .into_iter()
        .map(|(place, lamp)| lamp.at(place))
        .collect()
}

/// The tiles that a lamp keeps from being dark.
fn lit_from(lamp: Place, is_floor: impl Fn(Place) -> bool) -> Vec<Place> {
    let mut flood = Flood::near(lamp, DARK_STEPS - 1);
    flood.fill(|from, side| is_floor(moved(from, side, 1)));
    flood.reached().iter().map(|visit| visit.place).collect()
}
