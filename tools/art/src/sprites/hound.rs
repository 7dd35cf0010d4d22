//! The hound: a clockwork beast with a fire behind its ribs.

use super::rig::{Act, jointed};
use crate::material::*;
use crate::solid::{Model, place, turn};
use glam::{Vec3, vec3};

const LEG: [fn(&mut Model); 2] = [
    |m| {
        m.limb([0., 2., 0.], [0., 11., 0.], [2.2, 4.2], COPPER);
        m.gear([0.; 3], Vec3::X, [2.9, 1.8], BRASS);
    },
    |m| _ = m.limb([0., 2., 0.], [0., 10., 0.], [1.5, 2.2], STEEL),
];

fn head(m: &mut Model, gape: f32, eye: Material) {
    m.egg([0.; 3], [6.2, 5.6, 7.], BRASS);
    m.limb([0., 0., 4.], [0., -1., 12.], [4., 2.6], BRASS)
        .inlay(ENAMEL, |p| p.x.abs() < 1.2);
    m.ball([0., 0., 14.], 1.6, IRON);
    m.egg([0., -3.4, 4.], [2.8, 2., 4.4], eye);
    m.within(place([0., -3.6, 0.]) * turn(gape, 0., 0.), |m| {
        m.block([0., -1., 6.5], [3.1, 1.2, 6.5], 1.1, IRON);
        m.both_sides(|m, _| {
            for z in [7., 9.5, 12.] {
                m.rod([2.2, -0.4, z], [2.2, 2.6, z], [0.9, 0.1], SILVER);
            }
        });
    });
    m.both_sides(|m, _| {
        m.limb([2.6, 2., 6.], [4.8, 3., 3.8], [1.2, 1.1], eye);
        m.limb([1.6, 3.2, 6.4], [5.2, 4.8, 3.4], [0.9; 2], IRON);
        m.rod([3.8, 3., -2.], [6.4, 12.5, -5.], [2.6, 0.1], ENAMEL);
        m.gear([5.8, -1.6, -1.], Vec3::X, [3., 0.6], STEEL);
        for (z, length) in [(8., 5.4), (12., 7.)] {
            m.rod([2.3, -2., z], [2.3, -length, z], [1., 0.1], SILVER);
        }
    });
}

fn body(m: &mut Model, lamp: Material) {
    m.egg([0., 1., 9.], [9., 10., 10.], BRASS)
        .inlay(ENAMEL, |p| p.y > 3.);
    m.limb([0., 1., 4.], [0., 2.5, -12.], [6., 3.6], lamp);
    for rib in 0..4 {
        m.ring(
            [0., 1. + rib as f32 * 0.5, -0.5 - rib as f32 * 3.4],
            Vec3::Z,
            [7. - rib as f32 * 0.85, 1.15],
            IRON,
        );
    }
    m.egg([0., 2., -17.], [7., 6.6, 7.4], BRASS)
        .inlay(ENAMEL, |p| p.y > 2.6);
    for i in 0..8 {
        let root = vec3(0., 10. - i as f32 * 0.5, 12. - i as f32 * 4.4);
        m.rod(
            root - Vec3::Y,
            root + vec3(0., 6. - i as f32 * 0.3, -3.),
            [2., 0.1],
            STEEL,
        );
    }
    m.bend(
        &[
            [0., 4., -23.],
            [0., 6., -29.],
            [0., 11., -33.],
            [0., 17., -33.],
        ],
        [1.8, 0.9],
        IRON,
    );
    m.shard([0., 16., -33.], [0., 23., -31.], 1.7, BRASS);
    m.limb([0., 4., 14.], [0., 8., 21.], [5.6, 4.4], IRON);
    m.within(place([0., 6., 18.]) * turn(60., 0., 0.), |m| {
        m.ring([0.; 3], Vec3::Y, [6.2, 1.6], ENAMEL);
        m.around(9, |m, _| {
            _ = m.rod([0., 0., 7.], [0., -1., 11.5], [1.3, 0.1], STEEL)
        });
    });
}

pub fn build(m: &mut Model, act: Act) {
    // The body's height, pitch and roll, the jaw's gape, and how far the forepaws leave the ground.
    let (height, pitch, roll, gape, rear) = match act {
        Act::Stand => (27., 0., 0., 8., 0.),
        Act::Walk(frame) => (25.5 + f32::from(frame % 2) * 1.5, 2., 0., 16., 0.),
        Act::Aim => (20., 10., 0., 26., 0.),
        Act::Fire => (33., -24., 0., 50., 25.),
        Act::Recover => (27., -8., 0., 12., 7.),
        Act::Pain => (26., -12., 12., 38., 6.),
        Act::Stagger => (29., -26., -16., 44., 20.),
        Act::Kneel => (17., 14., 18., 26., 0.),
        Act::Topple => (20., 4., 52., 30., 3.),
        Act::Dead => (23., 0., 84., 34., 3.),
    };
    let lamp = act.lamp(fire);
    let chest = place([0., height, 0.]) * turn(pitch, 0., 0.);
    m.within(
        turn(0., roll * -0.8, roll) * place([0., -height * roll.abs() / 100., -2.]),
        |m| {
            m.both_sides(|m, side| {
                for (pair, z) in [10., -17.].into_iter().enumerate() {
                    let hip = chest.transform_point3(vec3(8. - pair as f32 * 1.4, 0., z));
                    let lift = if pair == 0 {
                        vec3(0., rear, rear * 0.7)
                    } else {
                        Vec3::ZERO
                    };
                    let paw = vec3(9., 2.4, z) + act.step(side + pair) * 8. + lift;
                    jointed(m, [hip, paw], 13.6, Vec3::NEG_Z, LEG);
                    m.gear(hip + Vec3::X * 3.4, Vec3::X, [4.6, 0.9], STEEL);
                    m.egg(paw + Vec3::Z, [3., 2.3, 3.8], BRASS);
                    for x in [-1.8, 0., 1.8] {
                        m.rod(
                            paw + vec3(x, 0., 3.),
                            paw + vec3(x * 1.3, -2., 7.),
                            [1., 0.1],
                            SILVER,
                        );
                    }
                }
            });
            m.within(chest, |m| {
                body(m, if act == Act::Dead { lamp } else { fire(0.4) });
                m.scaled([0., 10., 24.], 1.12, |m| {
                    m.within(turn(-pitch * 0.6 - gape * 0.3 + 6., 0., 0.), |m| {
                        head(m, gape, lamp)
                    })
                });
                act.damage(m, vec3(7., 4., 20.));
            });
        },
    );
}
