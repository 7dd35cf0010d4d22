//! The sentry: a rifleman in crimson enamel and brass, wound by a key in its back.

use super::rig::{Act, Biped};
use crate::material::*;
use crate::math::repeat;
use crate::solid::{Model, place, turn};
use glam::{Vec3, vec3};

const FRAME: Biped = Biped {
    hip: vec3(4.8, 39., 0.),
    shoulder: vec3(11., 21., 0.),
    arm: 11.5,
    legs: [
        |m| {
            m.limb([0., 5., 0.], [0., 14., 0.], [2.9, 4.], STEEL.shade(-0.3));
            m.gear([0.; 3], Vec3::X, [3.6, 2.6], BRASS);
        },
        |m| {
            m.rod([0., 1., 0.], [0., 14., 0.], [2.4, 3.8], ENAMEL)
                .inlay(BRASS, |p| p.y.abs() > 5.2);
            m.egg([0., 16., 2.6], [2.7, 3.6, 2.], BRASS);
        },
    ],
    arms: [
        |m| {
            m.limb([0., 3., 0.], [0., 9., 0.], [2.3, 2.8], ENAMEL);
            m.ball([0.; 3], 2.6, BRASS);
        },
        |m| {
            m.rod([0., 2., 0.], [0., 9., 0.], [2.8, 2.2], ENAMEL)
                .inlay(BRASS, |p| p.y < -1.8);
            m.ball([0.; 3], 2.4, STEEL);
        },
    ],
    foot: |m| {
        _ = m
            .egg([0., -4., 2.2], [3.4, 5., 6.6], IRON)
            .cut(|p| p.y + 1.)
            .inlay(BRASS, |p| p.z > 3.)
    },
};

fn head(m: &mut Model, eye: Material) {
    m.egg([0., 4., 0.], [4.6, 5.4, 4.8], BRASS)
        .inlay(SOOT, |p| {
            p.z > 0.
                && ((p.y - 0.8).abs() < 1.7
                    || (p.y < -1.8 && p.x.abs() < 2.6 && repeat(p.x, 1.4).abs() < 0.35))
        });
    m.both_sides(|m, _| {
        m.ball([1.9, 4.7, 3.7], 1.3, eye);
        m.gear([4.6, 4., 0.], Vec3::X, [2.4, 0.7], STEEL);
    });
    m.egg([0., 7., 0.], [5.3, 6., 5.6], ENAMEL).cut(|p| p.y);
    m.egg([0., 7., 0.6], [7., 0.9, 7.8], BRASS);
    m.egg([0., 10., -0.5], [0.9, 5.4, 6.], BRASS)
        .cut(|p| p.y + 2.);
}

fn rifle(m: &mut Model) {
    m.limb([0., -1., -8.], [0., 1., 1.], [2.4, 1.4], WALNUT);
    m.limb([0., 1., 5.], [0., 1.4, 17.], [1.7, 1.4], WALNUT);
    m.block([0., 2., 3.], [1.6, 2., 4.], 0.7, BRASS);
    m.rod([0., 2.8, 5.], [0., 2.8, 25.], [1.1; 2], STEEL);
    m.rod([0., 2.8, 23.], [0., 2.8, 27.], [1.2, 2.4], BRASS)
        .inlay(SOOT, |p| p.y > 1.8 && p.x.hypot(p.z) < 1.6);
}

fn torso(m: &mut Model, lamp: Material) {
    m.rod([0., 2., 0.], [0., 28., 0.], [4.4, 2.], IRON)
        .dent(|p| repeat(p.y, 1.8).abs() * 0.7);
    m.egg([0., 17.5, 0.], [9.6, 9., 7.], ENAMEL)
        .inlay(BRASS, |p| {
            p.y < -6.4 || (p.z > 0. && (p.x.abs() - 3.4 - p.y * 0.3).abs() < 0.55)
        });
    m.ring([0., 25., 0.], Vec3::Y, [3.8, 1.2], BRASS);
    m.gear([0., 19., 6.6], Vec3::Z, [3.7, 0.9], BRASS);
    m.ball([0., 19., 6.6], 1.9, lamp);
    m.rod([0., -8., -0.5], [0., 4., 0.], [10.4, 6.2], CRIMSON)
        .flute(12., 0.6)
        .cut(|p| (p.x.abs() - 2.6 + p.y * 0.35).max(-p.z))
        .inlay(BRASS, |p| p.y < -4.6);
    m.rod([0., 3., 0.], [0., 5.6, 0.], [6.7; 2], LEATHER);
    m.block([0., 4.3, 6.5], [1.9, 1.6, 0.7], 0.4, GOLD);
    m.both_sides(|m, _| {
        m.egg([11.4, 22., 0.], [5., 4.6, 4.8], BRASS)
            .cut(|p| p.y + 1.6 + p.x * 0.3)
            .flute(10., 0.35);
        m.rod([4., 20., -8.], [5., 32., -9.], [1.1, 1.5], IRON)
            .inlay(COPPER, |p| p.y > 4.);
    });
}

fn mainspring(m: &mut Model) {
    m.limb([0., 13., -7.], [0., 20., -7.], [4.8; 2], COPPER)
        .inlay(IRON, |p| (p.y.abs() - 3.).abs() < 0.7);
    m.within(
        place([0., 17., -11.]) * turn(0., 0., m.phase * 180. + 30.),
        |m| {
            m.rod([0.; 3], [0., 0., -5.], [1.; 2], BRASS);
            m.both_sides(|m, _| _ = m.ring([3.4, 0., -5.], Vec3::Y, [2.6, 0.9], GOLD));
        },
    );
}

pub fn build(m: &mut Model, act: Act) {
    let (grip, pitch, yaw) = match act {
        Act::Aim => ([-3.5, 19.5, 11.], 0., 4.),
        Act::Fire => ([-3.5, 19.5, 9.], 1., 4.),
        Act::Recover => ([-4., 17., 10.], -16., 12.),
        Act::Pain | Act::Stagger => ([-9., 14., 10.], -52., 40.),
        Act::Kneel | Act::Topple | Act::Dead => ([-15., 3., 3.], 80., 10.),
        Act::Stand | Act::Walk(_) => ([-6., 9., 9.], -28., 68.),
    };
    let held = place(grip) * turn(pitch, yaw, 0.);
    let fallen = matches!(act, Act::Kneel | Act::Topple | Act::Dead);
    let free_hand = if fallen {
        vec3(22., 8., 2.)
    } else {
        held.transform_point3(Vec3::Z * 9.)
    };
    FRAME.pose(m, act, [free_hand, grip.into()], |m| {
        torso(m, act.lamp(fire));
        if !act.is_down() {
            mainspring(m);
        }
        m.within(
            place([0., 26., 0.5]) * turn(0., 0., if fallen { 22. } else { 0. }),
            |m| head(m, act.lamp(fire)),
        );
        m.within(held, |m| {
            rifle(m);
            if act == Act::Fire {
                m.flash([0., 2.8, 30.], 11., fire);
            }
        });
    });
}
