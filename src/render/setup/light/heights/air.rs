//! Cuts the air in a cell into storeys.
//!
//! ```text
//!   - - - - - - -  as high as the walls around
//!     storey 3       upper gap
//!   #############  roof
//!     storey 2
//!     storey 1       lower gap
//!     storey 0
//!   #############  ground
//! ```
//!
//! A storey has a *layer* of samples at its foot, its middle and its top. It shares its foot with
//! the storey below it in the same gap.

use super::{HEIGHT_ONE, Terrain};
use crate::records::{ENDLESS, MAX_STOREYS};
use crate::render::setup::light::places_in;
use crate::scene::Place;

/// A wall with no top is lit this far up. Higher, it keeps the light that it has there.
const ENDLESS_WALL: i32 = 4 * HEIGHT_ONE;

/// A run of air that stands on the ground or on a roof.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub low: i32,
    pub high: i32,
    pub storeys: u32,
    pub has_ceiling: bool,
}

impl Gap {
    /// It has as many storeys as it is tiles high, if a cell may have so many.
    fn new(low: i32, high: i32, has_ceiling: bool) -> Self {
        let tiles = (high - low + HEIGHT_ONE / 2) / HEIGHT_ONE;
        Self {
            low,
            high,
            storeys: (tiles as u32).clamp(1, MAX_STOREYS),
            has_ceiling,
        }
    }

    /// The air under the sky. It ends a whole number of tiles up, so that the layers of most
    /// neighbours line up, and above every wall that can be seen from the cell.
    fn open(terrain: Terrain<'_>, place: Place, low: i32) -> Self {
        let top_of = |place: Place| {
            let shape = terrain.shape(place);
            match (shape.ceiling, shape.top) {
                (ENDLESS, _) if terrain.scene.obstacles(place).is_block => shape.wall_top,
                (ENDLESS, _) => shape.ground,
                (ceiling, ENDLESS) => (low + ENDLESS_WALL).max(ceiling + HEIGHT_ONE),
                (_, top) => top,
            }
        };
        let tallest = places_in(place.map(|at| at - 1..=at + 1))
            .map(|place| top_of(place) - low)
            .fold(HEIGHT_ONE, i32::max);
        let whole_tiles = (tallest as u32).next_multiple_of(HEIGHT_ONE as u32);
        Self::new(low, low + whole_tiles as i32, false)
    }

    pub fn layers(&self) -> u32 {
        2 * self.storeys + 1
    }
}

/// One patch's part of a gap.
#[derive(Clone, Copy)]
pub struct Storey {
    pub gap: Gap,
    /// Counted from the foot of the gap.
    pub number: u32,
    /// Its foot, among all the layers of the cell.
    pub first_layer: usize,
}

impl Storey {
    /// Of its foot, middle and top.
    pub fn heights(&self) -> [i32; 3] {
        let Gap { low, high, .. } = self.gap;
        let steps = 2 * self.gap.storeys as i32;
        [0, 1, 2].map(|layer| low + (high - low) * (2 * self.number as i32 + layer) / steps)
    }
}

/// A cell's gaps, from the bottom up.
#[derive(Default)]
pub struct Air {
    gaps: [Gap; 2],
    count: usize,
}

impl Air {
    pub fn of(terrain: Terrain<'_>, place: Place) -> Self {
        let (shape, mut air) = (terrain.shape(place), Self::default());
        if shape.ceiling == ENDLESS {
            air.push(Gap::open(terrain, place, shape.ground));
        } else if shape.ground < shape.ceiling {
            air.push(Gap::new(shape.ground, shape.ceiling, true));
        }
        if shape.top != ENDLESS {
            air.push(Gap::open(terrain, place, shape.top));
        }
        let [lower, upper] = &mut air.gaps;
        while lower.storeys + upper.storeys > MAX_STOREYS {
            if lower.storeys > upper.storeys {
                lower.storeys -= 1;
            } else {
                upper.storeys -= 1;
            }
        }
        air
    }

    fn push(&mut self, gap: Gap) {
        self.gaps[self.count] = gap;
        self.count += 1;
    }

    /// A cell that is solid all the way up has none.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps[..self.count]
    }

    /// The storey with a number, counted from the bottom of the cell.
    pub fn storey(&self, mut number: u32) -> Option<Storey> {
        let mut layers_below = 0;
        for &gap in self.gaps() {
            if number < gap.storeys {
                return Some(Storey {
                    gap,
                    number,
                    first_layer: (layers_below + 2 * number) as usize,
                });
            }
            number -= gap.storeys;
            layers_below += gap.layers();
        }
        None
    }
}
