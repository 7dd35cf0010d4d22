//! The parts that models are made of. Each part's own frame is centred on it.

use super::model::{Model, Part, along, place};
use crate::material::Material;
use crate::math::mix;
use crate::outline::{cog, polygon};
use glam::{Affine3A, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2, vec3};

/// The intersection of two shapes at right angles, with the edge rounded.
fn bevelled(a: f32, b: f32, bevel: f32) -> f32 {
    let d = vec2(a, b) + bevel;
    d.max(Vec2::ZERO).length() + d.max_element().min(0.) - bevel
}

fn reach(points: &[[f32; 2]]) -> Vec2 {
    points
        .iter()
        .fold(Vec2::ZERO, |most, &point| most.max(Vec2::from(point).abs()))
}

/// A frame halfway between two points, and half their distance.
fn between(from: Vec3, to: Vec3) -> (Affine3A, f32) {
    (along(from.midpoint(to), to), from.distance(to) / 2.)
}

impl Model {
    pub fn ball(&mut self, at: impl Into<Vec3>, radius: f32, material: Material) -> &mut Part {
        self.part(place(at), Vec3::splat(radius), material, move |p| {
            p.length() - radius
        })
    }

    pub fn egg(&mut self, at: impl Into<Vec3>, radii: [f32; 3], material: Material) -> &mut Part {
        let radii = Vec3::from(radii);
        self.part(place(at), radii, material, move |p| {
            let scaled = (p / radii).length();
            scaled * (scaled - 1.) / (p / radii / radii).length().max(1e-6)
        })
    }

    pub fn block(
        &mut self,
        at: impl Into<Vec3>,
        half: [f32; 3],
        bevel: f32,
        material: Material,
    ) -> &mut Part {
        self.part(place(at), half.into(), material, move |p| {
            let d = p.abs() - Vec3::from(half) + bevel;
            d.max(Vec3::ZERO).length() + d.max_element().min(0.) - bevel
        })
    }

    /// A tapering stick with round ends.
    pub fn limb(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radii: [f32; 2],
        material: Material,
    ) -> &mut Part {
        let (frame, half) = between(from.into(), to.into());
        self.part(
            frame,
            Vec3::Y * half + radii[0].max(radii[1]),
            material,
            move |p| {
                let y = p.y.clamp(-half, half);
                p.distance(Vec3::Y * y) - mix(radii[0], radii[1], 0.5 + 0.5 * y / half)
            },
        )
    }

    /// A tapering stick with flat ends.
    pub fn rod(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radii: [f32; 2],
        material: Material,
    ) -> &mut Part {
        let (frame, half) = between(from.into(), to.into());
        let widest = radii[0].max(radii[1]);
        let slant = vec2(2. * half, radii[1] - radii[0]).normalize().x;
        self.part(frame, vec3(widest, half, widest), material, move |p| {
            let side = p.xz().length() - mix(radii[0], radii[1], 0.5 + 0.5 * p.y / half);
            bevelled(
                side * slant,
                p.y.abs() - half,
                (widest.min(half) * 0.25).min(0.5),
            )
        })
    }

    /// A chain of limbs through `points`.
    pub fn bend(&mut self, points: &[[f32; 3]], radii: [f32; 2], material: Material) {
        let radius = |i: usize| mix(radii[0], radii[1], i as f32 / (points.len() - 1) as f32);
        for (i, ends) in points.windows(2).enumerate() {
            self.limb(ends[0], ends[1], [radius(i), radius(i + 1)], material);
        }
    }

    pub fn ring(
        &mut self,
        at: impl Into<Vec3>,
        axis: Vec3,
        [radius, wire]: [f32; 2],
        material: Material,
    ) -> &mut Part {
        let at = at.into();
        self.part(
            along(at, at + axis),
            vec3(radius, 0., radius) + wire,
            material,
            move |p| vec2(p.xz().length() - radius, p.y).length() - wire,
        )
    }

    pub fn gear(
        &mut self,
        at: impl Into<Vec3>,
        axis: Vec3,
        [radius, half]: [f32; 2],
        material: Material,
    ) -> &mut Part {
        let at = at.into();
        self.part(
            along(at, at + axis),
            vec3(radius, half, radius),
            material,
            move |p| {
                let web = if (0.3..0.6).contains(&(p.xz().length() / radius)) {
                    0.5
                } else {
                    1.
                };
                bevelled(cog(p.xz(), radius, 10), p.y.abs() - half * web, 0.2)
            },
        )
    }

    /// Turns a profile of (radius, height) points about the y axis.
    pub fn lathe(
        &mut self,
        at: impl Into<Vec3>,
        profile: &[[f32; 2]],
        material: Material,
    ) -> &mut Part {
        const ROUNDING: f32 = 0.4;
        let mut closed = profile.to_vec();
        closed.extend([[-1., profile[profile.len() - 1][1]], [-1., profile[0][1]]]);
        self.part(
            place(at),
            reach(profile).xyx() + ROUNDING,
            material,
            move |p| polygon(vec2(p.xz().length(), p.y), &closed) - ROUNDING,
        )
    }

    /// A flat shape in the xy plane; `half` bounds it and gives its thickness.
    pub fn cutout(
        &mut self,
        at: impl Into<Vec3>,
        half: [f32; 3],
        material: Material,
        shape: impl Fn(Vec2) -> f32 + Sync + 'static,
    ) -> &mut Part {
        self.part(place(at), half.into(), material, move |p| {
            bevelled(shape(p.xy()), p.z.abs() - half[2], (half[2] * 0.7).min(0.6))
        })
    }

    /// A polygon in the xy plane whose edges are ground sharp.
    pub fn blade(
        &mut self,
        at: impl Into<Vec3>,
        corners: &[[f32; 2]],
        half: f32,
        material: Material,
    ) -> &mut Part {
        let corners = corners.to_vec();
        self.part(
            place(at),
            reach(&corners).extend(half),
            material,
            move |p| (polygon(p.xy(), &corners) * 0.4 + p.z.abs() * 0.9).max(p.z.abs() - half),
        )
    }

    /// A six-sided prism with a point.
    pub fn shard(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radius: f32,
        material: Material,
    ) -> &mut Part {
        let (frame, half) = between(from.into(), to.into());
        self.part(
            frame,
            vec3(radius * 1.2, half, radius * 1.2),
            material,
            move |p| {
                let across = p.z.abs().max(p.z.abs() * 0.5 + p.x.abs() * 0.866);
                (across - radius * (0.85 + 0.15 * p.y / half))
                    .max(across * 0.82 + (p.y - half) * 0.57)
                    .max(-half - p.y)
            },
        )
    }
}
