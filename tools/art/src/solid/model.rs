//! A model: a list of parts, each in its own frame.

use crate::material::Material;
use crate::noise::Noise;
use glam::{Affine3A, EulerRot, Mat3, Quat, Vec2, Vec3, vec3};

type Field<T> = Box<dyn Fn(Vec3) -> T + Sync>;

pub struct Part {
    pub(super) frame: Affine3A,
    /// Half the size of a box about the frame's origin that holds the part.
    pub(super) bounds: Vec3,
    pub(super) distance: Field<f32>,
    pub(super) material: Field<Material>,
}

/// A flat picture that faces the camera; `paint` gets the square -1..1, y up.
pub(super) struct Billboard {
    pub centre: Vec3,
    pub radius: f32,
    pub paint: Box<dyn Fn(Vec2) -> Option<Material> + Sync>,
}

pub struct Model {
    pub noise: Noise,
    /// How far through the animation's loop, 0..1.
    pub phase: f32,
    pub(super) frame: Affine3A,
    pub(super) parts: Vec<Part>,
    pub(super) billboards: Vec<Billboard>,
}

pub fn place(at: impl Into<Vec3>) -> Affine3A {
    Affine3A::from_translation(at.into())
}

/// Rolls about z, then pitches about x, then yaws about y, in degrees.
pub fn turn(pitch: f32, yaw: f32, roll: f32) -> Affine3A {
    Affine3A::from_quat(Quat::from_euler(
        EulerRot::YXZ,
        yaw.to_radians(),
        pitch.to_radians(),
        roll.to_radians(),
    ))
}

/// A frame at `from` whose y axis points at `to`.
pub fn along(from: Vec3, to: Vec3) -> Affine3A {
    let y = (to - from).normalize();
    let z = Vec3::X.cross(y).normalize_or(Vec3::Z);
    Affine3A::from_mat3_translation(Mat3::from_cols(y.cross(z), y, z), from)
}

impl Part {
    fn reshape(&mut self, change: impl Fn(Vec3, f32) -> f32 + Sync + 'static) -> &mut Self {
        let before = std::mem::replace(&mut self.distance, Box::new(|_| 0.));
        self.distance = Box::new(move |p| change(p, before(p)));
        self
    }

    /// Removes whatever is inside `shape`. Like the methods below, it works in the part's frame.
    pub fn cut(&mut self, shape: impl Fn(Vec3) -> f32 + Sync + 'static) -> &mut Self {
        self.reshape(move |p, distance| distance.max(-shape(p)))
    }

    /// Sinks the surface by `depth`, which must not be negative.
    pub fn dent(&mut self, depth: impl Fn(Vec3) -> f32 + Sync + 'static) -> &mut Self {
        self.reshape(move |p, distance| (distance + depth(p)) * 0.8)
    }

    /// Cuts `count` grooves round the y axis.
    pub fn flute(&mut self, count: f32, depth: f32) -> &mut Self {
        self.dent(move |p| depth * (p.x.atan2(p.z) * count / 2.).sin().abs())
    }

    pub fn inlay(
        &mut self,
        inlay: Material,
        within: impl Fn(Vec3) -> bool + Sync + 'static,
    ) -> &mut Self {
        let before = std::mem::replace(&mut self.material, Box::new(move |_| inlay));
        self.material = Box::new(move |p| if within(p) { inlay } else { before(p) });
        self
    }
}

impl Model {
    pub fn build(noise: Noise, phase: f32, build: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self {
            noise,
            phase,
            frame: Affine3A::IDENTITY,
            parts: Vec::new(),
            billboards: Vec::new(),
        };
        build(&mut model);
        model
    }

    pub fn within(&mut self, frame: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame;
        build(self);
        self.frame = outer;
    }

    pub fn scaled(&mut self, at: impl Into<Vec3>, scale: f32, build: impl FnOnce(&mut Self)) {
        self.within(place(at) * Affine3A::from_scale(Vec3::splat(scale)), build);
    }

    /// Builds twice: as given (side 0) and mirrored in x (side 1).
    pub fn both_sides(&mut self, build: impl Fn(&mut Self, usize)) {
        build(self, 0);
        self.within(Affine3A::from_scale(vec3(-1., 1., 1.)), |m| build(m, 1));
    }

    /// Builds `count` times round the y axis.
    pub fn around(&mut self, count: i32, build: impl Fn(&mut Self, i32)) {
        for i in 0..count {
            self.within(turn(0., 360. * i as f32 / count as f32, 0.), |m| {
                build(m, i)
            });
        }
    }

    /// Makes everything built so far of one material.
    pub fn recast(&mut self, material: Material) {
        for part in &mut self.parts {
            part.material = Box::new(move |_| material);
        }
    }

    pub(super) fn part(
        &mut self,
        frame: Affine3A,
        bounds: Vec3,
        material: Material,
        distance: impl Fn(Vec3) -> f32 + Sync + 'static,
    ) -> &mut Part {
        let index = self.parts.len();
        self.parts.push(Part {
            frame: self.frame * frame,
            bounds: bounds + 0.1,
            distance: Box::new(distance),
            material: Box::new(move |_| material),
        });
        &mut self.parts[index]
    }
}
