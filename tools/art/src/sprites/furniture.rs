//! The keep's furnishings.

use super::{pickups, wilds};
use crate::material::*;
use crate::math::{ramp, repeat};
use crate::outline::{emblem, rect, stroke};
use crate::solid::{Model, place, turn};
use glam::{Vec3, Vec3Swizzles, vec2, vec3};

pub fn barrel(m: &mut Model) {
    let seam = |p: Vec3| repeat(p.x.atan2(p.z) + 0.15, 0.39).abs();
    let belly = [19., 37., 19.];
    m.egg([0., 23., 0.], belly, OAK)
        .dent(move |p| ramp(0.035, 0., seam(p)) * 0.6)
        .cut(|p| (23. - p.y.abs()).min((p.xz().length() - 13.4).max(21. - p.y)))
        .inlay(WALNUT.shade(-0.6), move |p| {
            if p.xz().length() < 13.4 {
                repeat(p.x + p.z, 7.).abs() < 0.3
            } else {
                seam(p) < 0.014
            }
        });
    m.egg([0., 23., 0.], belly.map(|r| r + 0.6), IRON)
        .cut(|p| -stroke((p.y.abs() - 14.).abs() - 5.6, 1.6));
    m.around(14, |m, _| {
        for (y, radius) in [(3.4, 16.7), (14.6, 19.1), (31.4, 19.1), (42.6, 16.7)] {
            m.ball([0., y, radius], 0.75, BRASS);
        }
    });
    m.rod([0., 23., 18.], [0., 23., 20.], [2.2; 2], WALNUT);
}

pub fn wooden_crate(m: &mut Model) {
    m.within(place([0., 21., 0.]) * turn(0., 28., 0.), |m| {
        m.block([0.; 3], [19.; 3], 0.3, OAK)
            .dent(|p| ramp(0.6, 0., repeat(p.x, 7.).abs().min(repeat(p.z, 7.).abs())) * 0.7);
        m.around(4, |m, _| {
            m.block([18., 0., 18.], [2.8, 20.5, 2.8], 0.5, OAK.shade(-0.2));
            m.within(turn(0., 0., 45.), |m| {
                _ = m.block([0., 0., 19.], [2.6, 24., 1.2], 0.4, OAK.shade(0.15))
            });
            for y in [-18., 18.] {
                m.within(turn(0., 0., 90.), |m| {
                    _ = m.block([y, 0., 18.], [2.7, 18., 2.7], 0.5, OAK.shade(-0.1))
                });
                m.block([17.4, y * 0.97, 17.4], [3.8; 3], 0.6, IRON);
                m.both_sides(|m, _| _ = m.ball([17., y * 0.96, 21.], 1., BRASS));
            }
        });
    });
}

pub fn pillar(m: &mut Model) {
    let stone = STONE.shade(0.2);
    m.rod([0., 10., 0.], [0., 90., 0.], [12.5, 11.5], stone)
        .flute(16., 1.1)
        .dent(|p| ramp(0.5, 0., repeat(p.y - 8., 16.).abs()) * 0.5);
    for (end, way) in [(0., 1.), (100., -1.)] {
        let y = |from_end: f32| end + way * from_end;
        m.block([0., y(2.5), 0.], [19., 3., 19.], 0.8, stone);
        m.block([0., y(7.), 0.], [17., 1.8, 17.], 0.8, stone);
        m.ring([0., y(10.8), 0.], Vec3::Y, [14., 2.3], LIMESTONE);
        m.rod([0., y(12.), 0.], [0., y(18.), 0.], [14.5, 12.4], stone);
        m.ring([0., y(18.5), 0.], Vec3::Y, [12.4, 1.1], BRASS);
        m.around(12, |m, _| {
            _ = m.egg([0., y(14.5), 13.2], [2.2, 3., 1.4], LIMESTONE)
        });
    }
}

pub fn table(m: &mut Model) {
    for plank in -2..=2 {
        m.within(
            place([0., 29., plank as f32 * 7.]) * turn(0., 0., 90.),
            |m| _ = m.block([0.; 3], [1.7, 34., 3.4], 0.6, OAK),
        );
    }
    m.block([0., 25., 0.], [28., 2.5, 13.], 0.4, WALNUT);
    m.rod([-26., 7., 0.], [26., 7., 0.], [1.5; 2], WALNUT);
    m.both_sides(|m, _| {
        for z in [-12., 12.] {
            m.lathe(
                [26., 0., z],
                &[
                    [2.6, 0.],
                    [2.6, 2.],
                    [1.3, 4.],
                    [2.4, 7.],
                    [1.3, 10.],
                    [3.2, 17.],
                    [1.5, 20.],
                    [2.6, 22.],
                    [2.6, 27.],
                ],
                WALNUT,
            );
        }
    });
    m.block([0., 24., 0.], [10., 7.1, 18.], 0.6, CRIMSON)
        .cut(|p| p.y + 7. - p.x.abs() * 0.4)
        .inlay(GOLD, |p| {
            stroke(p.x.abs() - 8.2, 0.5) < 0. || emblem(vec2(p.x, 1. - p.y), 4.) < 0.
        });
    m.scaled([-22., 30.7, 2.], 0.2, pickups::chalice);
    m.scaled([1., 31.2, 2.], 0.3, pickups::food);
    m.lathe(
        [23., 30.7, -3.],
        &[
            [3.4, 0.],
            [3.8, 7.],
            [3., 9.],
            [1., 11.],
            [1., 15.],
            [1.4, 15.5],
        ],
        glossy(0x2c6c54),
    )
    .inlay(BONE, |p| (2.5..6.).contains(&p.y));
}

pub fn urn(m: &mut Model) {
    let glaze = glossy(0x2c8088);
    m.egg([0., 24., 0.], [15., 18., 15.], glaze)
        .inlay(BONE, |p| (p.y - 2.).abs() < 5.)
        .inlay(ENAMEL, |p| {
            repeat(p.x.atan2(p.z) * 15., 7.85).abs() + (p.y - 2.).abs() < 3.6
        });
    m.lathe(
        [0.; 3],
        &[[9., 0.], [9., 1.5], [4.5, 4.], [5., 6.], [9., 10.]],
        BRASS,
    )
    .flute(18., 0.5);
    m.rod([0., 38., 0.], [0., 49., 0.], [5., 7.], glaze)
        .cut(|p| p.xz().length() - 4.);
    for (y, radius) in [(21., 14.7), (31., 13.7), (40.5, 5.8), (49., 7.2)] {
        m.ring([0., y, 0.], Vec3::Y, [radius, 0.9], BRASS);
    }
    m.both_sides(|m, _| _ = m.ring([11.5, 39., 0.], Vec3::Z, [6.2, 1.1], BRASS));
}

/// A chain that hangs from the ceiling above `end`.
pub fn chain(m: &mut Model, end: Vec3, link: f32) {
    for i in 0..=((100. - end.y) / link) as i32 {
        let frame = place(end + Vec3::Y * (i as f32 + 0.5) * link)
            * turn(0., 20. + 80. * (i % 2) as f32, 0.);
        m.within(frame, |m| {
            m.cutout(
                [0.; 3],
                [link * 0.5, link * 0.8, link * 0.14],
                STEEL.shade(-0.3),
                move |p| {
                    stroke(
                        rect(p, [0.; 2], [0., link * 0.3]) - link * 0.32,
                        link * 0.14,
                    )
                },
            );
        });
    }
    m.rod(
        [end.x, 98., end.z],
        [end.x, 101., end.z],
        [link * 0.7, link * 1.4],
        IRON,
    );
}

pub fn chains(m: &mut Model) {
    for end in [vec3(-22., 52., 0.), vec3(0., 64., 0.), vec3(22., 44., 0.)] {
        chain(m, end, 3.8);
    }
    m.ring([-22., 47.5, 0.], Vec3::Z, [4.6, 1.3], STEEL);
    m.bend(
        &[
            [22., 44., 0.],
            [22., 39., 0.],
            [25., 35., 0.],
            [25., 31., 0.],
            [21., 29., 0.],
            [17.5, 31.5, 0.],
            [17.5, 36., 0.],
        ],
        [1.6, 0.5],
        STEEL,
    );
    m.around(8, |m, _| {
        m.bend(
            &[
                [0., 64., 0.],
                [2., 62., 5.],
                [3.4, 57., 8.5],
                [3.4, 40., 8.5],
            ],
            [0.6; 2],
            IRON,
        )
    });
    m.ring([0., 56., 0.], Vec3::Y, [9.2, 0.8], IRON);
    m.rod([0., 38., 0.], [0., 40.5, 0.], [9., 10.2], IRON);
    m.scaled([0., 40.5, 0.], 0.85, wilds::skull);
}
