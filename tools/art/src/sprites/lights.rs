//! Lamps, candles and fires.

use super::furniture::chain;
use crate::material::*;
use crate::solid::{Model, place, turn};
use glam::{Vec3, vec3};

fn candle(m: &mut Model, at: [f32; 3], height: f32) {
    m.within(place(at), |m| {
        let wax = matte(0xf0e2c0).blend(fire(0.8), 0.2);
        m.lathe([0.; 3], &[[0.6, -2.], [1.2, -1.], [2.8, 0.]], BRASS);
        m.rod([0.; 3], [0., height, 0.], [1.5; 2], wax);
        m.limb(
            [0.8, height - 0.6, 1.],
            [0.9, height * 0.5, 1.],
            [0.5, 0.6],
            wax,
        );
        m.flame([0., height, 0.], 1.7, 7.);
    });
}

pub fn lamp(m: &mut Model) {
    chain(m, vec3(0., 89., 0.), 2.6);
    m.lathe(
        [0., 82., 0.],
        &[[9.5, 0.], [9.5, 0.6], [5., 3.], [2., 6.], [1., 7.5]],
        BRASS,
    )
    .flute(12., 0.4);
    m.billboard([0., 75.5, 0.], 8., |p| {
        (p.x.abs() < 0.82 + p.y * 0.14).then(|| fire(1.1 - p.length() * 0.62))
    });
    m.around(6, |m, _| {
        m.limb([7.8, 82., 0.], [5.8, 68., 0.], [0.65; 2], BRASS.shade(-0.4));
        m.ball([9.6, 82.6, 0.], 1., BRASS);
    });
    m.lathe(
        [0., 62., 0.],
        &[[0., 0.], [1.3, 1.6], [0.6, 3.], [6.6, 5.6], [6.6, 6.4]],
        BRASS,
    );
}

pub fn chandelier(m: &mut Model) {
    chain(m, vec3(0., 90., 0.), 2.6);
    m.lathe(
        [0., 63., 0.],
        &[
            [0., 0.],
            [1.4, 2.],
            [4.6, 6.],
            [1.2, 10.],
            [1., 17.],
            [2.8, 20.],
            [1., 23.],
            [1.8, 27.],
        ],
        BRASS,
    );
    // Tipped, because it is seen from below.
    m.within(place([0., 72., 0.]) * turn(-10., 11., 0.), |m| {
        m.ring([0.; 3], Vec3::Y, [27., 1.3], BRASS);
        m.around(8, |m, _| {
            m.bend(
                &[[2., -2., 0.], [9., -5., 0.], [17., -4., 0.], [27., 0., 0.]],
                [0.9; 2],
                BRASS,
            );
            m.limb([27., 0., 0.], [0., 19., 0.], [0.4; 2], IRON);
            m.shard([27., -1., 0.], [27., -7., 0.], 1.1, glossy(0xd83040));
            candle(m, [27., 3., 0.], 6.5);
        });
    });
}

pub fn brazier(m: &mut Model) {
    m.around(3, |m, _| {
        m.bend(
            &[
                [0., 27., 10.],
                [0., 20., 6.],
                [0., 12., 7.],
                [0., 5., 13.],
                [0., 2., 15.],
            ],
            [1.6, 1.9],
            IRON,
        );
        m.egg([0., 2., 15.5], [2.8, 2., 3.4], BRASS);
    });
    m.ring([0., 15., 0.], Vec3::Y, [6.8, 1.3], BRASS);
    m.egg([0., 35., 0.], [17., 12., 17.], BRASS)
        .flute(20., 0.8)
        .cut(|p| -p.y);
    m.ring([0., 35., 0.], Vec3::Y, [17., 1.5], IRON);
    m.around(10, |m, i| {
        m.rod([0., 35., 17.], [0., 42., 19.], [1.4, 0.2], IRON);
        let noise = m.noise.fork(i);
        m.ball([3., 36., 11.], 3.8, SOOT)
            .inlay(fire(0.4), move |p| noise.solid(p * 0.6) > 0.1);
    });
    m.flame([0., 32., 0.], 15., 50.);
    m.flame([0., 33., 7.], 10., 28.);
}

pub fn candelabra(m: &mut Model) {
    let stem = [
        [9., 0.],
        [9., 1.],
        [4., 3.5],
        [1.3, 7.],
        [2.8, 10.],
        [1., 13.],
        [0.9, 26.],
        [2.4, 28.],
        [0.9, 30.],
        [0.9, 40.],
        [2.2, 42.],
        [0.8, 45.],
        [0.8, 57.],
    ];
    m.lathe([0.; 3], &stem, BRASS);
    candle(m, [0., 58., 0.], 10.);
    for (radius, y) in [(8.5, 53.), (17., 50.)] {
        m.ring([0., y, 0.], Vec3::Z, [radius, 0.95], BRASS)
            .cut(|p| p.z);
        m.both_sides(|m, side| candle(m, [radius, y + 1.5, 0.], 8. + side as f32 * 1.5));
    }
    m.both_sides(|m, _| _ = m.ring([4., 39., 0.], Vec3::Z, [3., 0.6], BRASS));
}
