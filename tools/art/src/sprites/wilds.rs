//! Things that grew, or died.

use crate::material::*;
use crate::math::repeat;
use crate::noise::Noise;
use crate::outline::leaf;
use crate::solid::{Model, along, place, turn};
use glam::{Vec3, vec3};

fn scatter(dice: Noise) -> Vec3 {
    vec3(dice.signed(0), dice.signed(1), dice.signed(2))
}

fn foliage(m: &mut Model, from: Vec3, to: Vec3, colour: Vec3) {
    let half = from.distance(to) / 2.;
    m.within(along(from, to), |m| {
        m.cutout(
            [0., half, 0.],
            [half * 0.5, half, 0.3],
            Material { colour, ..LEATHER },
            move |p| leaf(p, half * 0.42, half),
        );
    });
}

pub fn plant(m: &mut Model) {
    m.lathe(
        [0.; 3],
        &[
            [7., 0.],
            [7., 1.],
            [6., 2.],
            [10., 9.],
            [11., 15.],
            [12., 15.5],
            [12., 18.],
        ],
        CLAY,
    )
    .inlay(BONE, |p| {
        (p.y - 11. - repeat(p.x.atan2(p.z) * 6., 3.).abs()).abs() < 0.6
    })
    .inlay(SOOT, |p| p.y > 18. && p.x.hypot(p.z) < 10.5);
    m.around(21, |m, frond| {
        let dice = m.noise.fork(frond);
        let rise = 0.25 + (frond % 3) as f32 * 0.33 + dice.unit(0) * 0.12;
        let point = |t: f32| {
            vec3(
                0.,
                18. + t * (24. + rise * 34.) - t * t * (32. - rise * 10.),
                t * (34. - rise * 14.),
            )
        };
        for i in 0..12 {
            let t = i as f32 / 12.;
            let (at, next) = (point(t), point(t + 1. / 12.));
            m.limb(at, next, [0.4; 2], MOSS);
            let colour = gradient(
                &[0x34683c, 0x54943c, 0x98c058],
                t * 0.7 + dice.unit(1) * 0.3,
            );
            m.both_sides(|m, _| {
                foliage(
                    m,
                    next,
                    next + vec3(t.sqrt() * (1.2 - t) * 15. + 1., -1.5, 0.) + (next - at) * 0.8,
                    colour,
                )
            });
        }
    });
}

fn bough(m: &mut Model, from: Vec3, reach: Vec3, radius: f32, dice: Noise) {
    let to = from + reach;
    m.limb(from, to, [radius, radius * 0.66], WALNUT)
        .flute(7., radius * 0.14);
    if radius < 2.4 {
        for i in 0..34 {
            let at = to + scatter(dice.fork(i + 9)) * vec3(7.5, 5., 7.5);
            let colour = gradient(
                &[0x8c2428, 0xc4482c, 0xe48434, 0xf4bc50],
                (at.y - to.y) * 0.05 + (at.y - 36.) / 80. + dice.unit(i) * 0.25,
            );
            foliage(
                m,
                at,
                at + (scatter(dice.fork(i + 99)) * vec3(1., 0.8, 0.4) - Vec3::Y * 0.3).normalize()
                    * 5.5,
                colour,
            );
        }
    }
    if radius > 1.3 {
        for i in 0..3 {
            let spread =
                turn(0., i as f32 * 120. + dice.unit(5) * 70., 0.).transform_vector3(Vec3::X);
            let heading = (reach.normalize() + spread * 0.8 + Vec3::Y * 0.16).normalize();
            bough(
                m,
                to,
                heading * reach.length() * (0.66 + dice.unit(i) * 0.16),
                radius * 0.62,
                dice.fork(i),
            );
        }
    }
}

pub fn tree(m: &mut Model) {
    m.around(6, |m, _| {
        m.bend(
            &[[0., 14., 0.], [1., 4., 5.], [3., 1., 12.]],
            [4.6, 1.2],
            WALNUT,
        )
    });
    m.limb([0., 4., 0.], [-2., 20., 0.], [6., 5.], WALNUT)
        .flute(9., 0.7);
    bough(m, vec3(-2., 18., 0.), vec3(2., 26., 0.), 5., m.noise);
    for (key, from, reach) in [
        (1, vec3(-2., 28., 0.), vec3(-14., 13., 4.)),
        (2, vec3(-1., 33., 0.), vec3(15., 12., 5.)),
    ] {
        bough(m, from, reach, 3., m.noise.fork(key + 50));
    }
}

pub fn skull(m: &mut Model) {
    let socket = |p: Vec3| vec3(p.x.abs() - 2.3, p.y + 1., p.z - 5.).length() - 2.;
    m.egg([0., 7., 0.], [5.4, 5.4, 6.2], BONE)
        .cut(socket)
        .inlay(SOOT, move |p| socket(p) < 0.1 && p.z < 4.6);
    m.block([0., 2.6, 3.], [3., 2.6, 2.6], 1.3, BONE)
        .inlay(SOOT, |p| {
            (p.y + 0.9).abs() < 0.2
                || (p.y < 0.2 && repeat(p.x, 1.1).abs() < 0.15)
                || (p.y > 0.9 && p.x.abs() < (2.9 - p.y) * 0.45)
        });
}

pub fn bones(m: &mut Model) {
    m.within(place([-16., 0., 8.]) * turn(-14., 22., -8.), |m| {
        m.scaled([0.; 3], 1.2, skull)
    });
    for i in 0..12 {
        m.ball([i as f32 * 2.4 - 8., 1.5, 0.], 1.6, BONE);
    }
    for (i, radius) in [5., 6.5, 7.2, 7., 6.2, 5.].into_iter().enumerate() {
        m.ring(
            [i as f32 * 3.2 - 3., radius, 0.],
            vec3(1., -0.2, 0.45),
            [radius, 0.75],
            BONE,
        )
        .cut(move |p| p.z + radius * 0.85);
    }
    for (at, yaw, roll) in [
        ([12., 1.5, 13.], 14., 0.),
        ([22., 3., 5.], -50., 12.),
        ([-25., 1.5, 0.], 40., 0.),
        ([-3., 1.5, 17.], -20., 4.),
    ] {
        m.within(place(at) * turn(0., yaw, roll), |m| {
            m.both_sides(|m, _| {
                m.limb([0.; 3], [8., 0., 0.], [0.9, 1.2], BONE);
                for z in [-1., 1.] {
                    m.ball([9., z * 0.4, z], 1.6, BONE);
                }
            });
        });
    }
}

pub fn crystal(m: &mut Model) {
    let glass = |heat: f32| Material {
        glow: 0.3,
        gloss: 1.,
        metal: 1.,
        ..arcane(heat)
    };
    let grow = |m: &mut Model, tip: Vec3, radius: f32| {
        let part = m.shard(
            tip * vec3(0.25, 0., 0.25) + Vec3::Y * 3.,
            tip,
            radius,
            glass(0.2),
        );
        for step in 1..16 {
            let level = step as f32 / 16.;
            part.inlay(glass(0.1 + level * level * 0.62), move |p| {
                (p.y + p.x * 0.8) / tip.length() + 0.5 > level
            });
        }
    };
    grow(m, vec3(2., 64., -2.), 7.5);
    m.around(9, |m, i| {
        let (dice, noise) = (m.noise.fork(i), m.noise);
        let tall = (i % 2) as f32 * 0.6 + dice.unit(0) * 0.4;
        grow(
            m,
            vec3(26. - tall * 9., 18. + tall * 30., 5.),
            3. + tall * 2.4,
        );
        m.egg(
            [12., 2., 0.],
            [8., 5. + dice.unit(1) * 3., 7.],
            STONE.shade(-0.4),
        )
        .dent(move |p| 1. + noise.solid(p * 0.35))
        .cut(|p| p.y + 2.);
    });
}
