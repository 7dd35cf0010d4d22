//! Fire on a model, drawn flat.

use super::model::{Billboard, Model};
use crate::material::{Material, fire};
use glam::{Vec2, Vec3, vec2};
use std::f32::consts::TAU;

impl Model {
    pub fn billboard(
        &mut self,
        at: impl Into<Vec3>,
        radius: f32,
        paint: impl Fn(Vec2) -> Option<Material> + Sync + 'static,
    ) {
        let centre = self.frame.transform_point3(at.into());
        let radius = radius * self.frame.x_axis.length();
        self.billboards.push(Billboard {
            centre,
            radius,
            paint: Box::new(paint),
        });
    }

    /// A flame standing on `base`. Big ones break into tongues.
    pub fn flame(&mut self, base: impl Into<Vec3>, half_width: f32, height: f32) {
        let (noise, phase) = (self.noise.fork(self.billboards.len() as i32), self.phase);
        let wildness = (half_width / 10.).min(1.);
        self.billboard(base.into() + Vec3::Y * height / 2., height / 2., move |p| {
            let up = p.y * 0.5 + 0.5;
            let sway = ((up * 0.9 - phase + noise.unit(0)) * TAU).sin() * 0.3 * up;
            let x = p.x * height / 2. / half_width + sway;
            let tongues = noise.fractal(vec2(x * 0.4, up * 0.6 - phase), [6, 4], 3) * wildness;
            let body = vec2(
                x * (1. + up * up * 1.2),
                (up - 0.24)
                    / if up < 0.24 {
                        0.25
                    } else {
                        0.76 - wildness * 0.2
                    },
            );
            let heat = 1. - body.length() + tongues * up * (1. - up.powi(4));
            (heat > 0.).then(|| fire(0.28 + heat * 0.75 + (1. - wildness) * 0.25))
        });
    }

    /// A ragged star: a muzzle flash or a shower of sparks.
    pub fn flash(&mut self, at: impl Into<Vec3>, radius: f32, light: fn(f32) -> Material) {
        let noise = self.noise.fork((radius * 16.) as i32);
        self.billboard(at, radius, move |p| {
            let angle = p.to_angle() / TAU;
            let spike = 1. - (angle * TAU * 2.5 + noise.unit(0) * 3.).sin().abs();
            let reach = 0.54
                + 0.32 * spike * spike
                + 0.22 * noise.fractal(vec2(angle, p.length() * 0.5), [15, 2], 3);
            let heat = 1. - p.length() / reach.min(1.);
            (heat > 0.).then(|| light(0.3 + heat * 1.2))
        });
    }
}
