//! Signed distances to flat shapes: negative inside.

use crate::math::repeat;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

pub fn circle(p: Vec2, centre: [f32; 2], radius: f32) -> f32 {
    p.distance(centre.into()) - radius
}

pub fn rect(p: Vec2, centre: [f32; 2], half: [f32; 2]) -> f32 {
    let d = (p - Vec2::from(centre)).abs() - Vec2::from(half);
    d.max(Vec2::ZERO).length() + d.max_element().min(0.)
}

pub fn diamond(p: Vec2, half: [f32; 2]) -> f32 {
    (p.abs() - vec2(half[0], 0.)).dot(vec2(half[1], half[0]).normalize())
}

pub fn segment(p: Vec2, from: impl Into<Vec2>, to: impl Into<Vec2>) -> f32 {
    let from = from.into();
    let (p, run) = (p - from, to.into() - from);
    p.distance(run * (p.dot(run) / run.length_squared().max(1e-9)).clamp(0., 1.))
}

/// A line of half width `half` along the edge of a shape.
pub fn stroke(distance: f32, half: f32) -> f32 {
    distance.abs() - half
}

pub fn polygon(p: Vec2, corners: &[[f32; 2]]) -> f32 {
    let (mut nearest, mut sign) = (f32::MAX, 1.);
    let mut a = Vec2::from(corners[corners.len() - 1]);
    for b in corners.iter().copied().map(Vec2::from) {
        nearest = nearest.min(segment(p, a, b));
        if (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) {
            sign = -sign;
        }
        a = b;
    }
    nearest * sign
}

/// A pointed arch about x = 0 that springs at y = `spring` and stands on `foot`; y runs down.
pub fn arch(p: Vec2, half_width: f32, spring: f32, foot: f32) -> f32 {
    let from_centre = vec2(p.x.abs() + half_width * 0.6, (p.y - spring).min(0.));
    (from_centre.length() - half_width * 1.6).max(p.y - foot)
}

/// Turns `p` into the nearest of `count` sectors, so that a shape on the x axis repeats round.
pub fn radial(p: Vec2, count: u32) -> Vec2 {
    Vec2::from_angle(repeat(p.to_angle(), TAU / count as f32)) * p.length()
}

pub fn cog(p: Vec2, radius: f32, teeth: u32) -> f32 {
    let depth = radius * 2.4 / teeth as f32;
    let q = radial(p, teeth);
    let flank = q.y.abs() - depth * 0.36 + (q.x - radius) * 0.3;
    (p.length() - radius + depth).min(flank.max(q.x - radius))
}

pub fn quatrefoil(p: Vec2, radius: f32) -> f32 {
    circle(
        vec2(p.abs().max_element(), p.abs().min_element()),
        [radius * 0.52, 0.],
        radius * 0.48,
    )
    .min(p.length() - radius * 0.5)
}

/// A pointed leaf along y.
pub fn leaf(p: Vec2, half_width: f32, half_length: f32) -> f32 {
    let radius = (half_length * half_length + half_width * half_width) / (2. * half_width);
    circle(p.abs(), [half_width - radius, 0.], radius)
}

/// The arms of the keep: a flame in a cog. y runs down.
pub fn emblem(p: Vec2, radius: f32) -> f32 {
    let p = p / radius;
    let wheel = cog(p, 1., 12).max(0.66 - p.length());
    let q = vec2(p.x + 0.07 * (p.y * 7.).sin() * (0.5 - p.y), p.y);
    let drop = |q: Vec2| {
        circle(q, [0., 0.2], 0.33).min(diamond(q - vec2(0., 0.14), [0.34, 0.76]).max(q.y - 0.14))
    };
    wheel.min(drop(q).max(-drop((q - vec2(0., 0.27)) * 2.2) / 2.2)) * radius
}
