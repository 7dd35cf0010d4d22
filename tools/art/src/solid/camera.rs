//! Draws models. Each part is traced alone inside its own box, into a shared depth buffer.

use super::model::{Billboard, Model, Part};
use crate::lighting::{self, Fragment, Tiling};
use crate::material::{Grain, Material};
use crate::math::ramp;
use crate::noise::Noise;
use crate::picture::{Grid, OVERSAMPLE, Picture, sample_centre};
use glam::{Affine3A, Mat3, Vec2, Vec3, vec2, vec3};

#[derive(Clone, Copy)]
pub struct Camera {
    /// The side of the square picture, in texels.
    size: usize,
    /// From the model to the camera, which looks down -z.
    view: Affine3A,
    /// Texels a unit, at z = 0.
    scale: f32,
    /// The point of the plane z = 0 in the middle of the picture.
    centre: Vec2,
    /// One over the eye's z; 0 is orthographic.
    convergence: f32,
}

fn textured(material: Material, p: Vec3, noise: Noise) -> (Material, Vec3) {
    let at = |scale: Vec3| noise.solid(p * scale + 40.);
    let (broad, fine) = (at(Vec3::splat(0.22)), at(Vec3::splat(0.9)));
    let (change, roughness) = match material.grain {
        Grain::Plain => (0., 0.),
        Grain::Tarnish => (
            broad * 0.12 - ramp(0.1, 0.9, broad * 0.6 + fine * 0.6) * 0.3,
            0.03,
        ),
        Grain::Wood => (
            at(vec3(1.3, 0.06, 1.3)) * 0.32 + at(vec3(0.3, 0.03, 0.3)) * 0.2,
            0.03,
        ),
        Grain::Stone => (broad * 0.2 + fine * 0.12, 0.13),
    };
    (
        material.shade(change),
        vec3(fine, broad, fine * broad) * roughness,
    )
}

/// Where a ray first meets a part, in multiples of `direction`, if that is before `limit`.
fn trace(part: &Part, origin: Vec3, direction: Vec3, limit: f32) -> Option<f32> {
    let [a, b] = [-part.bounds, part.bounds].map(|corner| (corner - origin) / direction);
    let (mut t, end) = (a.min(b).max_element(), a.max(b).min_element().min(limit));
    let speed = direction.length();
    for _ in 0..64 {
        if t > end {
            break;
        }
        let distance = (part.distance)(origin + direction * t);
        if distance < 0.02 {
            return Some(t);
        }
        t += distance / speed;
    }
    None
}

/// The first and last samples that anything covers, across and down.
fn extent(surface: &Grid<Fragment>) -> (Vec2, Vec2) {
    let covered = (0..surface.cells.len()).filter(|&i| !surface.cells[i].is_empty());
    covered
        .map(|i| sample_centre(i % surface.width, i / surface.width))
        .fold((Vec2::MAX, Vec2::ZERO), |(low, high), p| {
            (low.min(p), high.max(p))
        })
}

impl Camera {
    /// Sees one tile: 100 units wide, from the floor to the ceiling.
    pub fn tile(size: usize, view: Affine3A) -> Self {
        Self {
            size,
            view,
            scale: size as f32 / 100.,
            centre: vec2(0., 50.),
            convergence: 0.,
        }
    }

    /// Sees the same width about the origin, from an eye `distance` away.
    pub fn perspective(size: usize, distance: f32) -> Self {
        Self {
            centre: Vec2::ZERO,
            convergence: 1. / distance,
            ..Self::tile(size, Affine3A::IDENTITY)
        }
    }

    pub fn draw(self, model: &Model) -> Picture {
        lighting::bake(&self.survey(model, self.size), Tiling::None)
    }

    /// Draws the model with its lowest point on the bottom edge.
    pub fn draw_standing(self, model: &Model) -> Picture {
        let deep = self.survey(model, self.size * 3 / 2);
        let bottom = (extent(&deep).1.y * OVERSAMPLE as f32) as usize + 1;
        let surface = Grid::from_fn(deep.width, deep.width, |x, y| {
            (y + bottom)
                .checked_sub(deep.width)
                .map_or(Fragment::EMPTY, |y| deep.at(x, y))
        });
        lighting::bake(&surface, Tiling::None)
    }

    /// Draws the model standing, as large as fits.
    pub fn draw_filling(self, model: &Model) -> Picture {
        let wide = Self {
            scale: self.scale * 0.7,
            centre: vec2(0., 20.),
            ..self
        };
        let (low, high) = extent(&wide.survey(model, self.size));
        let scale = wide.scale * (self.size as f32 - 4.) / (high - low).max_element();
        Self {
            scale,
            centre: wide.unproject(low.midpoint(high)),
            ..self
        }
        .draw_standing(model)
    }

    fn unproject(self, texel: Vec2) -> Vec2 {
        (texel - self.size as f32 / 2.) * vec2(1., -1.) / self.scale + self.centre
    }

    fn project(self, p: Vec3) -> Vec2 {
        let flat = p.truncate() / (1. - p.z * self.convergence).max(0.05);
        (flat - self.centre) * vec2(1., -1.) * self.scale + self.size as f32 / 2.
    }

    /// Calls `visit` on each sample that a box may cover, with the ray through it at z = 0.
    fn scan(
        self,
        surface: &mut Grid<Fragment>,
        frame: Affine3A,
        half: Vec3,
        visit: impl Fn(&mut Fragment, Vec3, Vec3),
    ) {
        let corner =
            |i: usize| half * Vec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -1. } else { 1. }));
        let corners =
            (0..8).map(|i| self.project(frame.transform_point3(corner(i))) * OVERSAMPLE as f32);
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), p| {
            (low.min(p), high.max(p + 1.))
        });
        for y in low.y as usize..(high.y as usize).min(surface.height) {
            for x in low.x as usize..(high.x as usize).min(surface.width) {
                let flat = self.unproject(sample_centre(x, y));
                visit(
                    &mut surface.cells[y * surface.width + x],
                    flat.extend(0.),
                    (flat * self.convergence).extend(-1.),
                );
            }
        }
    }

    fn survey(self, model: &Model, height: usize) -> Grid<Fragment> {
        let mut surface = Grid::sampled(self.size, height, |_| Fragment::EMPTY);
        for (index, part) in (0..).zip(&model.parts) {
            let frame = self.view * part.frame;
            let inverse = frame.inverse();
            self.scan(
                &mut surface,
                frame,
                part.bounds,
                |fragment, origin, direction| {
                    let (origin, direction) = (
                        inverse.transform_point3(origin),
                        inverse.transform_vector3(direction),
                    );
                    if let Some(t) = trace(part, origin, direction, -fragment.height / self.scale) {
                        let p = origin + direction * t;
                        let corners = [
                            vec3(1., -1., -1.),
                            vec3(-1., 1., -1.),
                            vec3(-1., -1., 1.),
                            Vec3::ONE,
                        ];
                        let slope: Vec3 = corners
                            .map(|k| k * (part.distance)(p + k * 0.08))
                            .iter()
                            .sum();
                        let (material, bump) =
                            textured((part.material)(p), p, model.noise.fork(index));
                        let normal =
                            Mat3::from(frame.matrix3) * (slope.normalize_or(Vec3::Z) + bump);
                        *fragment = Fragment {
                            height: -t * self.scale,
                            normal: normal.normalize(),
                            material,
                        };
                    }
                },
            );
        }
        for Billboard {
            centre,
            radius,
            paint,
        } in &model.billboards
        {
            let centre = self.view.transform_point3(*centre);
            let height = centre.z * self.scale;
            self.scan(
                &mut surface,
                super::place(centre),
                vec3(*radius, *radius, 0.),
                |fragment, origin, direction| {
                    let p = (origin - direction * centre.z - centre).truncate() / radius;
                    if let Some(material) = paint(p).filter(|_| height > fragment.height) {
                        *fragment = Fragment {
                            height,
                            normal: Vec3::Z,
                            material,
                        };
                    }
                },
            );
        }
        surface
    }
}
