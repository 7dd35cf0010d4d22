//! The palette: every substance in Emberkeep. Colours are linear, with a gamma of 2.

use glam::{Vec3, vec3};

/// The solid texture that a material has on a model.
#[derive(Clone, Copy)]
pub enum Grain {
    Plain,
    Tarnish,
    Wood,
    Stone,
}

#[derive(Clone, Copy)]
pub struct Material {
    pub colour: Vec3,
    pub gloss: f32,
    pub metal: f32,
    /// At 1 the colour is shown as it is, unlit.
    pub glow: f32,
    pub grain: Grain,
}

pub const fn rgb(hex: u32) -> Vec3 {
    const fn channel(bits: u32) -> f32 {
        let level = (bits & 255) as f32 / 255.;
        level * level
    }
    vec3(channel(hex >> 16), channel(hex >> 8), channel(hex))
}

/// The colour at `t` (0..1) along evenly spaced stops.
pub fn gradient(stops: &[u32], t: f32) -> Vec3 {
    let at = t.clamp(0., 0.9999) * (stops.len() - 1) as f32;
    rgb(stops[at as usize]).lerp(rgb(stops[at as usize + 1]), at.fract())
}

pub const fn matte(hex: u32) -> Material {
    finish(hex, 0.04, 0., Grain::Plain)
}

const fn finish(hex: u32, gloss: f32, metal: f32, grain: Grain) -> Material {
    Material {
        colour: rgb(hex),
        gloss,
        metal,
        glow: 0.,
        grain,
    }
}

pub const fn glossy(hex: u32) -> Material {
    finish(hex, 0.9, 0.3, Grain::Plain)
}

pub const fn luminous(colour: Vec3) -> Material {
    Material {
        colour,
        glow: 1.,
        ..matte(0)
    }
}

/// Burning at `heat`: 0 is a dull ember, 1 white hot.
pub fn fire(heat: f32) -> Material {
    luminous(gradient(
        &[0x5a0e08, 0xc42e0a, 0xf8700f, 0xffb22e, 0xffe27a, 0xfffbe0],
        heat,
    ))
}

/// The teal counterpart of [`fire`].
pub fn arcane(heat: f32) -> Material {
    luminous(gradient(
        &[0x083c52, 0x0f8394, 0x22ccc2, 0x7cf7e2, 0xe8fffa],
        heat,
    ))
}

pub const STONE: Material = finish(0x8791a1, 0.1, 0., Grain::Stone);
pub const LIMESTONE: Material = finish(0xb0a896, 0.08, 0., Grain::Stone);
pub const MARBLE: Material = finish(0xbdb9b2, 0.45, 0., Grain::Stone);
pub const CLAY: Material = finish(0xb46c48, 0.12, 0., Grain::Stone);
pub const OAK: Material = finish(0x9e744e, 0.15, 0., Grain::Wood);
pub const WALNUT: Material = finish(0x7a5034, 0.25, 0., Grain::Wood);
pub const BRASS: Material = finish(0xbe8e48, 0.8, 0.85, Grain::Tarnish);
pub const GOLD: Material = finish(0xf4b43c, 1., 0.9, Grain::Plain);
pub const COPPER: Material = finish(0xba714a, 0.7, 0.85, Grain::Tarnish);
pub const SILVER: Material = finish(0xc4d0e0, 1., 0.9, Grain::Plain);
pub const STEEL: Material = finish(0x8e9aac, 0.8, 0.85, Grain::Tarnish);
pub const IRON: Material = finish(0x565b68, 0.5, 0.65, Grain::Tarnish);
pub const ENAMEL: Material = finish(0xae242c, 0.85, 0.3, Grain::Tarnish);
pub const CRIMSON: Material = matte(0xac2632);
pub const LEATHER: Material = finish(0x684028, 0.25, 0., Grain::Stone);
pub const BONE: Material = finish(0xdccca6, 0.2, 0., Grain::Stone);
pub const SOOT: Material = matte(0x201d22);
pub const MOSS: Material = matte(0x5c7840);
pub const VERDIGRIS: Material = matte(0x55988a);
pub const RUST: Material = matte(0x905230);

impl Material {
    pub fn blend(self, other: Self, t: f32) -> Self {
        let mix = |a, b| crate::math::mix(a, b, t);
        Self {
            colour: self.colour.lerp(other.colour, t),
            gloss: mix(self.gloss, other.gloss),
            metal: mix(self.metal, other.metal),
            glow: mix(self.glow, other.glow),
            grain: self.grain,
        }
    }

    /// Lighter or darker by `change`, a fraction.
    pub fn shade(self, change: f32) -> Self {
        Self {
            colour: self.colour * (1. + change).max(0.),
            ..self
        }
    }
}
