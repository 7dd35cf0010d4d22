//! Fire in flight.

use crate::material::fire;
use crate::solid::Model;
use glam::vec2;
use std::f32::consts::TAU;

pub fn fireball(m: &mut Model) {
    let (noise, phase) = (m.noise, m.phase);
    m.billboard([0.; 3], 49., move |p| {
        let radius = p.length();
        let licks = noise.fractal(
            vec2(p.to_angle() / TAU + radius * 0.14, radius * 0.6 - phase),
            [11, 3],
            3,
        );
        let heat = 1. - radius / 0.76 + licks * radius * 0.5 * (1. - radius.powi(4));
        (heat > 0. && radius < 1.).then(|| fire(0.2 + heat * 1.15))
    });
}

pub fn burst(m: &mut Model) {
    let (noise, age) = (m.noise, m.phase / 0.75);
    m.billboard([0.; 3], 27. + 22. * age.sqrt(), move |p| {
        let swirl = noise.fractal(p * 0.4, [6; 2], 4);
        let billow = 0.55 - noise.cell(p * 0.4 + swirl * 0.02, [8; 2]).offset.length();
        let body = 0.8 - p.length() + billow * 0.36 + swirl * 0.08;
        let burnt_out = age * age * (1.05 - p.length()) - 0.36 - billow * 0.9 - swirl * 0.3;
        (body > 0. && (age < 0.5 || burnt_out < 0.) && p.length() < 1.)
            .then(|| fire(0.42 + body * (1. - age) + billow * 0.6 + swirl * 0.15 - age * 0.2))
    });
    for i in 0..14 {
        let way = noise.pair(i).normalize() * (26. + 20. * age) * (0.8 + 0.2 * noise.unit(i + 20));
        m.flash(way.extend(1.), 3.5 - age, fire);
    }
}
