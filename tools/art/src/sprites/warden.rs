//! The warden: a steel knight with a shield and an arcane gun. Its likeness also stands in halls.

use super::rig::{Act, Biped};
use crate::material::*;
use crate::math::repeat;
use crate::outline::{arch, emblem};
use crate::solid::{Model, place, turn};
use glam::{Vec3, vec2, vec3};

const FRAME: Biped = Biped {
    hip: vec3(6.4, 39., 0.),
    shoulder: vec3(14.5, 24., 0.),
    arm: 12.5,
    legs: [
        |m| {
            _ = m
                .limb([0., 4., 0.], [0., 14., 0.], [4.2, 5.4], STEEL)
                .dent(|p| (repeat(p.y, 4.) + 2.) * 0.15)
        },
        |m| {
            m.limb([0., 2., 0.], [0., 11., 0.], [3.6, 4.9], STEEL)
                .inlay(BRASS, |p| p.x.abs() < 0.5);
            m.egg([0., 17., 2.], [4.4, 4., 4.2], BRASS);
            m.rod([0., 17., 5.], [0., 19., 9.], [1.6, 0.1], STEEL);
        },
    ],
    arms: [
        |m| {
            m.limb([0., 3., 0.], [0., 10., 0.], [3.4, 4.], STEEL.shade(-0.3));
            m.ball([0.; 3], 3.8, BRASS);
        },
        |m| {
            m.rod([0., 2., 0.], [0., 10., 0.], [3., 4.4], STEEL)
                .inlay(BRASS, |p| p.y > 2.8);
            m.ball([0.; 3], 3.2, IRON);
        },
    ],
    foot: |m| {
        _ = m
            .egg([0., -4., 2.6], [4.6, 6., 8.4], STEEL)
            .dent(|p| (repeat(p.z, 2.6) + 1.3) * 0.2)
            .cut(|p| p.y + 1.)
    },
};

fn cuirass(m: &mut Model, lamp: Material, cloth: Material) {
    m.egg([0., 20., 0.5], [12.6, 11., 9.6], STEEL)
        .dent(|p| p.x.abs().min(6.) * 0.14);
    m.ring([0., 21., 9.4], Vec3::Z, [3.4, 1.], BRASS);
    m.ball([0., 21., 8.4], 3., lamp);
    for lame in 0..4 {
        let (y, radius) = (9. - lame as f32 * 3.6, 8. + lame as f32 * 1.1);
        m.rod(
            [0., y - 1., 0.],
            [0., y + 3., 0.],
            [radius + 0.8, radius - 0.6],
            if lame == 1 { BRASS } else { STEEL },
        );
    }
    m.blade(
        [0., 3., 11.6],
        &[[-4.6, 0.], [4.6, 0.], [5., -18.], [0., -23.], [-5., -18.]],
        0.6,
        cloth,
    )
    .inlay(GOLD, |p| emblem(vec2(p.x, -11. - p.y), 3.4) < 0.);
    m.both_sides(|m, _| {
        for (x, y, radius) in [(17.4, 20.5, 5.2), (16.4, 23., 6.4), (14.8, 26., 7.6)] {
            m.egg([x, y, 0.], [radius, radius * 0.85, radius], STEEL)
                .cut(|p| p.y + 2. + p.x * 0.3)
                .inlay(BRASS, |p| p.y + p.x * 0.3 < -0.7);
        }
        m.rod([16., 31., 0.], [20., 38., 0.], [2., 0.1], BRASS);
    });
    m.ring([0., 30., 0.], Vec3::Y, [5.6, 1.7], BRASS);
    let visor = |p: Vec3, margin: f32| {
        p.z > 0.
            && ((p.y - 6. - p.x.abs() * 0.2).abs() < 0.7 + margin && p.x.abs() < 4. + margin
                || p.x.abs() < 0.6 + margin && p.y < 6.)
    };
    m.lathe(
        [0., 30., 1.],
        &[[4.6, 0.], [5.2, 7.], [4.6, 10.], [2.6, 12.4], [0., 13.6]],
        STEEL,
    )
    .inlay(SOOT, move |p| visor(p, 0.55))
    .inlay(lamp, move |p| visor(p, 0.));
    m.egg([0., 43., -2.], [1.5, 5., 7.], cloth)
        .dent(|p| repeat(p.y.atan2(p.z), 0.35).abs() * 2.);
}

fn cape(m: &mut Model, cloth: Material) {
    m.rod([0., -20., -5.], [0., 28., -4.], [15., 8.], cloth)
        .flute(15., 1.3)
        .cut(|p| (-p.z - 3.).min(p.x.hypot(p.z) - 9. + p.y * 0.146))
        .inlay(BRASS, |p| p.y < -22.);
}

fn shield(m: &mut Model, field: Material) {
    let outline = |p: glam::Vec2| arch(p, 10., -2., 12.);
    m.cutout([0.; 3], [10.5, 17.5, 1.], field, outline)
        .inlay(BRASS, move |p| outline(p.truncate()) > -1.7)
        .inlay(IRON, |p| p.z < -0.9);
    m.cutout([0., 1., 1.], [7., 7., 0.6], GOLD, |p| {
        emblem(p * vec2(1., -1.), 6.6)
    });
}

pub fn build(m: &mut Model, act: Act) {
    let swing = act.step(1).z * 4.;
    let (gun, pitch, guard) = match act {
        Act::Aim => ([-11., 20., 18.], 0., [14., 14., 12.]),
        Act::Fire => ([-11., 20., 15.], 0., [14., 14., 12.]),
        Act::Recover => ([-13., 19., 14.], -22., [15., 12., 11.]),
        Act::Pain | Act::Stagger => ([-23., 18., 11.], -48., [23., 16., 9.]),
        Act::Kneel | Act::Topple | Act::Dead => ([-21., 3., 3.], 78., [20., 5., 8.]),
        Act::Stand | Act::Walk(_) => ([-17., 7., 9. - swing], 24., [15., 9., 11. + swing]),
    };
    let (lamp, cloth) = (act.lamp(arcane), matte(0x27707c));
    FRAME.pose(m, act, [guard.into(), gun.into()], |m| {
        cuirass(m, lamp, cloth);
        if !act.is_down() {
            cape(m, cloth);
        }
        m.within(
            place(guard) * turn(0., 26., 0.) * place([0., 0., 4.]),
            |m| shield(m, glossy(0x24586c)),
        );
        m.within(place(gun) * turn(90. + pitch, 6., 0.), |m| {
            m.lathe(
                [0.; 3],
                &[
                    [3., -5.],
                    [4.2, -2.],
                    [4.2, 4.],
                    [2.4, 5.],
                    [2.4, 14.],
                    [4., 17.],
                ],
                IRON,
            )
            .inlay(BRASS, |p| p.y > 14.)
            .inlay(lamp, |p| p.y > 17. && p.x.hypot(p.z) < 2.6);
            for y in [6.5, 9.5, 12.5] {
                m.ring([0., y, 0.], Vec3::Y, [2.9, 0.8], lamp);
            }
            if act == Act::Fire {
                m.flash([0., 21., 0.], 12., arcane);
            }
        });
    });
}

/// A knight at rest on a plinth, hands on the pommel of a sword.
fn vigil(m: &mut Model, plinth: Material, height: f32) {
    m.block([0., height / 2., 0.], [16., height / 2., 12.], 0.6, plinth);
    for y in [1.5, height - 1.] {
        m.block([0., y, 0.], [18., 1.6, 14.], 0.7, plinth);
    }
    m.scaled([0., height, -2.], 0.84, |m| {
        FRAME.pose(
            m,
            Act::Stand,
            [vec3(2., 11., 15.), vec3(-2., 8., 15.)],
            |m| {
                cuirass(m, SOOT, CRIMSON);
                cape(m, CRIMSON);
                m.blade(
                    [0., 3., 16.],
                    &[[-2.8, 0.], [2.8, 0.], [2.4, -34.], [0., -42.], [-2.4, -34.]],
                    1.,
                    SILVER,
                );
                m.limb([-8., 3.5, 16.], [8., 3.5, 16.], [1.3; 2], BRASS);
                m.ball([0., 15., 16.], 2., BRASS);
            },
        );
    });
}

pub fn armour(m: &mut Model) {
    vigil(m, WALNUT, 6.);
}

pub fn statue(m: &mut Model) {
    vigil(m, STONE, 17.);
    m.both_sides(|m, _| {
        for feather in 0..8 {
            let along = feather as f32;
            m.within(
                place([9. + along * 2.2, 72. + along * 2.6, -9. + along * 0.3])
                    * turn(0., 0., 2. + along * 1.6),
                |m| _ = m.egg([0., -12. - along, 0.], [2.8, 15. + along, 1.4], STONE),
            );
        }
    });
    m.recast(LIMESTONE);
    m.block([0., 80., 2.6], [3.2, 0.6, 0.8], 0.3, SOOT);
    m.block([0., 77.6, 2.6], [0.5, 2.4, 0.8], 0.3, SOOT);
    m.block([0., 8.5, 12.], [9., 3., 0.6], 0.4, BRASS);
}
