//! What one point light sees of one cell, with heights or without.

use super::Room;
use super::ambient::Irradiance;
use super::heights::shadows::{ALL_LIT, COUNTED_TICKS, LitTicks, NONE_LIT, lit_layers};
use super::heights::{Terrain, height_of, in_tiles};
use super::point_light::add_light;
use super::shadows::{Earlier, Visibility, visibility};
use super::vicinity::Vicinity;
use crate::records::PATCH_LAYER;
use crate::scene::Place;
use crate::scene::obstacles::Area;
use crate::{Light, Scene};

/// Most cells lie in no shadow or wholly in one, and store none.
#[derive(PartialEq)]
pub enum Sight {
    None,
    Full,
    /// With no heights, a shadow is the same from floor to ceiling.
    Upright(Box<Visibility>),
    /// With heights, each layer has its own.
    Layered(Box<[LitTicks]>),
}

impl Sight {
    /// Traces a cell of a scene with no heights. `earlier` is what was seen before some changes
    /// outside the cell, and only saves rays.
    pub fn upright(
        scene: &Scene,
        light: &Light,
        vicinity: &Vicinity,
        place: Place,
        earlier: Option<(&Self, &[Area])>,
    ) -> Self {
        let earlier = earlier.map(|(sight, changes)| Earlier {
            seen: sight.visibility(),
            changes,
        });
        match visibility(scene, light, vicinity, place, earlier) {
            Visibility::NONE => Self::None,
            Visibility::FULL => Self::Full,
            seen => Self::Upright(Box::new(seen)),
        }
    }

    /// Traces a cell of a scene with heights.
    pub fn layered(terrain: Terrain<'_>, light: &Light, vicinity: &Vicinity, place: Place) -> Self {
        let layers = lit_layers(terrain, light, vicinity, place);
        if layers.iter().all(|layer| *layer == NONE_LIT) {
            Self::None
        } else if layers.iter().all(|layer| *layer == ALL_LIT) {
            Self::Full
        } else {
            Self::Layered(layers.into())
        }
    }

    /// The same shadow at every height. A layered sight has none such.
    fn visibility(&self) -> &Visibility {
        match self {
            Self::None | Self::Layered(_) => &Visibility::NONE,
            Self::Full => &Visibility::FULL,
            Self::Upright(seen) => seen,
        }
    }

    /// The foot, middle and top of a room, if they have shadows of their own.
    fn layers_in(&self, room: &Room) -> Option<&[LitTicks]> {
        match self {
            Self::Layered(layers) => Some(&layers[room.storey?.first_layer..][..3]),
            _ => None,
        }
    }

    /// Whether the light may see any of one room of the cell.
    pub fn reaches(&self, room: &Room) -> bool {
        self.layers_in(room)
            .is_none_or(|layers| layers != [NONE_LIT; 3])
    }

    /// Adds the light to that of one room of the cell.
    pub fn add(&self, light: &Light, room: &Room, irradiance: &mut Irradiance) {
        let rises = match room.storey {
            Some(storey) => (storey.heights()).map(|height| in_tiles(height - height_of(light))),
            None => [0.0, 0.5, 1.0].map(|height| height - (light.elevation + light.height) as f32),
        };
        if let Some(layers) = self.layers_in(room) {
            let sources_at = |layer: usize| {
                let (mut sources, ticks) = ([0.0; PATCH_LAYER as usize], &layers[layer]);
                for sample in 0..sources.len() {
                    sources[sample] = f32::from(ticks[sample]) / f32::from(COUNTED_TICKS);
                }
                sources
            };
            let sources = [&sources_at(0), &sources_at(1), &sources_at(2)];
            add_light(light, room.place, rises, sources, irradiance);
        } else {
            let sources = self.visibility().counts();
            add_light(light, room.place, rises, [&sources; 3], irradiance);
        }
    }
}
