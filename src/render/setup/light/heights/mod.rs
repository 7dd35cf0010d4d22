//! What differs in the light of a scene with heights.
//!
//! | File | Answers |
//! |---|---|
//! | [`air`] | At which heights has a cell samples? |
//! | [`ambient`] | What surrounds a storey, and how much of the sky's light comes down to it? |
//! | [`shadows`] | Which samples does a point light see, over the ground and under the roofs? |
//! | [`layout`] | How does a pixel find its patch? |
//!
//! Heights are Q.10. Only their differences are ever rounded, so raising a level changes no sample.

pub mod air;
pub mod ambient;
pub mod layout;
pub mod shadows;

use crate::fixed::quantise_height;
use crate::records::{HEIGHT_BITS, HeightCell};
use crate::scene::Place;
use crate::scene::heights::Shape;
use crate::{Light, Scene};

/// One tile.
const HEIGHT_ONE: i32 = 1 << HEIGHT_BITS;

/// A scene, with the table of heights that its frame is drawn from.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub scene: &'a Scene,
    /// It is empty if the frame is drawn with no heights.
    pub heights: &'a [HeightCell],
}

impl Terrain<'_> {
    pub fn has_heights(&self) -> bool {
        !self.heights.is_empty()
    }

    /// [`Scene::shape`], at the price of a look-up.
    #[inline]
    pub(super) fn shape(&self, place: Place) -> Shape {
        match self.scene.index(place) {
            Some(index) => Shape::of(&self.heights[index]),
            None => self.scene.shape(place),
        }
    }
}

/// How high a light is.
pub fn height_of(light: &Light) -> i32 {
    quantise_height(light.elevation) + quantise_height(light.height)
}

/// A difference of heights, in tiles.
pub fn in_tiles(rise: i32) -> f32 {
    rise as f32 / HEIGHT_ONE as f32
}
