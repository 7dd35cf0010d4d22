//! What a texture painter works with. Lengths are in texels, and y runs down.

use crate::lighting::{self, Fragment, Tiling};
use crate::material::{Material, SOOT};
use crate::math::{mix, ramp};
use crate::noise::{Cell, Noise};
use crate::picture::{Grid, OVERSAMPLE, Picture};
use glam::{Vec2, vec2, vec3};

pub const SIZE: f32 = 256.;

pub type Painter = fn(Spot) -> Relief;

/// The point being painted.
#[derive(Clone, Copy)]
pub struct Spot {
    pub p: Vec2,
    pub noise: Noise,
    /// How far through the animation's loop, 0..1.
    pub phase: f32,
}

impl Spot {
    pub fn centred(self) -> Vec2 {
        self.p - SIZE / 2.
    }

    /// The position with x measured from the middle, to either side.
    pub fn mirrored(self) -> Vec2 {
        vec2(self.centred().x.abs(), self.p.y)
    }

    pub fn streaks(self, key: i32, cells: [i32; 2], octaves: i32) -> f32 {
        self.noise.fork(key).fractal(self.p / SIZE, cells, octaves)
    }

    pub fn clouds(self, key: i32, cells: i32, octaves: i32) -> f32 {
        self.streaks(key, [cells; 2], octaves)
    }

    pub fn cell(self, key: i32, cells: [i32; 2]) -> Cell {
        self.noise.fork(key).cell(self.p / SIZE, cells)
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self {
            p: self.p + by,
            ..self
        }
    }

    pub fn warped(self, cells: i32, reach: f32) -> Self {
        self.shifted(vec2(self.clouds(-1, cells, 3), self.clouds(-2, cells, 3)) * reach)
    }

    /// The same place in a different piece of material.
    pub fn with(self, noise: Noise) -> Self {
        Self { noise, ..self }
    }

    /// Swaps x and y, to turn grain.
    pub fn transposed(self) -> Self {
        Self {
            p: vec2(self.p.y, self.p.x),
            ..self
        }
    }
}

/// The surface at one point. Shapes are given as signed distances.
#[derive(Clone, Copy)]
pub struct Relief {
    pub height: f32,
    pub material: Material,
    hole: bool,
}

fn coverage(shape: f32) -> f32 {
    ramp(0.35, -0.35, shape)
}

/// A quarter round that rises from 0 at the shape's edge to 1 at `width` inside it.
pub fn rounded(shape: f32, width: f32) -> f32 {
    let t = 1. - (-shape / width).clamp(0., 1.);
    (1. - t * t).powf(0.7)
}

impl From<Material> for Relief {
    fn from(material: Material) -> Self {
        Self::new(0., material)
    }
}

impl Relief {
    pub const HOLE: Self = Self {
        height: -4.,
        material: SOOT,
        hole: true,
    };

    pub fn new(height: f32, material: Material) -> Self {
        Self {
            height,
            material,
            hole: false,
        }
    }

    /// Replaces the surface with a piece whose face is at `top` and whose edge is rounded.
    pub fn lay(&mut self, shape: f32, top: f32, bevel: f32, piece: impl Into<Self>) {
        if shape < 0.35 {
            let piece = piece.into();
            let height = top + piece.height - bevel * 0.8 * (1. - rounded(shape, bevel));
            let cover = if self.hole { 1. } else { coverage(shape) };
            *self = Self {
                height: mix(self.height, height, cover),
                material: self.material.blend(piece.material, cover),
                hole: piece.hole,
            };
        }
    }

    /// Adds a piece that follows the surface under it.
    pub fn emboss(&mut self, shape: f32, bevel: f32, piece: impl Into<Self>) {
        self.lay(shape, self.height + bevel * 0.9, bevel, piece);
    }

    /// Cuts a hollow with sloping sides.
    pub fn carve(&mut self, shape: f32, depth: f32) {
        self.height -= (-shape).clamp(0., depth);
    }

    pub fn paint(&mut self, shape: f32, material: Material) {
        self.stain(coverage(shape), material);
    }

    pub fn stain(&mut self, amount: f32, material: Material) {
        self.material = self.material.blend(material, amount.clamp(0., 1.));
    }

    pub fn shade(&mut self, change: f32) {
        self.material = self.material.shade(change);
    }

    /// A domed head with a ring of dirt round it.
    pub fn rivet(&mut self, shape: f32, radius: f32, material: Material) {
        self.shade(-0.4 * ramp(2., 0., shape));
        self.emboss(shape, radius, material);
    }
}

pub fn draw(painter: Painter, tiling: Tiling, noise: Noise, phase: f32) -> Picture {
    let field = Grid::sampled(SIZE as usize, SIZE as usize, |p| {
        painter(Spot { p, noise, phase })
    });
    let surface = Grid::from_fn(field.width, field.height, |x, y| {
        let Relief {
            height,
            material,
            hole,
        } = field.at(x, y);
        let at = |offset| tiling.look(&field, x, y, offset).height;
        let normal = vec3(
            at([-1, 0]) - at([1, 0]),
            at([0, 1]) - at([0, -1]),
            2. / OVERSAMPLE as f32,
        );
        if hole {
            Fragment::EMPTY
        } else {
            Fragment {
                height,
                normal: normal.normalize(),
                material,
            }
        }
    });
    lighting::bake(&surface, tiling)
}
