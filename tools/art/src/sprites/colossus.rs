//! The colossus: a walking furnace that throws its fire.

use super::rig::{Act, Biped};
use crate::material::*;
use crate::math::repeat;
use crate::solid::{Model, place, turn};
use glam::{Vec3, vec3};

const PLATE: Material = Material {
    colour: rgb(0x6a6c78),
    ..IRON
};

/// A riveted brass band round the y axis.
fn hoop(m: &mut Model, y: f32, radius: f32) {
    m.rod([0., y - 1.2, 0.], [0., y + 1.2, 0.], [radius; 2], BRASS);
    m.around(10, |m, _| _ = m.ball([0., y, radius], 0.7, STEEL));
}

const FRAME: Biped = Biped {
    hip: vec3(10., 33., 0.),
    shoulder: vec3(24., 37., 0.),
    arm: 16.5,
    legs: [
        |m| {
            m.limb([0., 4., 0.], [0., 12., 0.], [5.4, 7.], PLATE);
            m.gear([0.; 3], Vec3::X, [6., 5.6], BRASS);
        },
        |m| {
            m.rod([0., 0., 0.], [0., 12., 0.], [7., 5.8], ENAMEL);
            hoop(m, 1.5, 7.3);
            m.egg([0., 14., 4.6], [4.6, 5., 3.], PLATE);
        },
    ],
    arms: [
        |m| {
            m.limb([0., 4., 0.], [0., 13., 0.], [4.4, 5.4], COPPER)
                .dent(|p| repeat(p.y, 2.2).abs() * 0.6);
            m.gear([0.; 3], Vec3::X, [5.8, 4.4], BRASS);
        },
        |m| {
            m.rod([0., 2., 0.], [0., 13., 0.], [7.2, 5.6], ENAMEL);
            hoop(m, 3., 7.4);
            m.ball([0.; 3], 5.2, IRON);
            m.around(5, |m, _| {
                m.bend(
                    &[[0., 1., 4.6], [0., -4., 6.], [0., -8., 3.4]],
                    [2.2, 1.],
                    STEEL,
                )
            });
        },
    ],
    foot: |m| {
        m.block([0., -1.5, 1.], [7., 2.8, 8.], 2., PLATE);
        for x in [-4.6, 0., 4.6] {
            m.limb([x, -1.6, 7.], [x * 1.15, -3., 12.], [2.5, 1.1], BRASS);
        }
    },
};

fn boiler(m: &mut Model, act: Act) {
    let lamp = act.lamp(fire);
    m.within(place([0., 16., 1.]), |m| {
        m.ball([0.; 3], 17., COPPER)
            .inlay(IRON, |p| repeat(p.x.atan2(p.z), 0.785).abs() < 0.04)
            .cut(|p| 11. - p.z);
        m.within(place([0., 0., 12.]) * turn(90., 0., 0.), |m| {
            m.ring([0.; 3], Vec3::Y, [12., 2.2], BRASS);
            m.around(14, |m, _| _ = m.ball([0., 2., 12.], 0.8, STEEL));
        });
        let hearth = m.egg([0., 0., 10.5], [11.5, 11.5, 2.], lamp);
        for step in (0..12).filter(|_| lamp.glow > 0.) {
            let level = step as f32 / 12.;
            hearth.inlay(fire(0.2 + level * 0.8).blend(lamp, 0.25), move |p| {
                p.x.hypot(p.y + 4. + (p.x * 1.3).sin() * 1.5) < 18. * (1. - level)
            });
        }
        for x in [-7.2f32, -2.4, 2.4, 7.2] {
            let y = (130. - x * x).sqrt();
            m.limb([x, -y, 13.4], [x, y, 13.4], [0.95; 2], IRON.shade(-0.5));
        }
    });
    m.block([0., 35., -2.], [19., 9., 12.], 7., PLATE)
        .inlay(BRASS, |p| (p.x.abs() - 10.).abs() < 1.);
    m.rod([0., -3., 0.], [0., 3., 0.], [12., 13.], IRON);
    m.around(9, |m, _| {
        m.within(place([0., 2., 13.]) * turn(-16., 0., 0.), |m| {
            _ = m.blade(
                [0.; 3],
                &[[-4.6, 0.], [4.6, 0.], [4.4, -8.], [0., -12.], [-4.4, -8.]],
                0.8,
                BRASS,
            )
        })
    });
    m.within(place([0., 26., -16.]) * turn(0., 0., m.phase * 36.), |m| {
        _ = m.gear([0.; 3], Vec3::Z, [11., 1.6], BRASS)
    });
    m.ball([0., 26., -17.], 3., lamp);
    m.both_sides(|m, _| {
        m.within(place([24., 39., 0.]) * turn(0., 0., -24.), |m| {
            m.egg([0.; 3], [10., 9., 10.], ENAMEL).cut(|p| p.y + 2.);
            hoop(m, -1.5, 10.2);
            m.around(3, |m, _| {
                _ = m.rod([4., 6., 0.], [7., 14., 0.], [2.2, 0.1], STEEL)
            });
        });
        m.lathe(
            [12., 26., -12.],
            &[[3.4, 0.], [3., 22.], [4.4, 24.], [4.4, 27.]],
            IRON,
        )
        .inlay(BRASS, |p| p.y > 22.);
        if lamp.glow > 0. {
            m.flame([12., 52., -12.], 4., 11.);
        }
    });
}

fn head(m: &mut Model, eye: Material) {
    m.egg([0., 4., 0.], [6.8, 7., 7.], BRASS)
        .inlay(SOOT, |p| {
            p.z > 0. && (p.y - 0.6 - p.x.abs() * 0.35).abs() < 1.9
        })
        .inlay(eye, |p| {
            p.z > 0.
                && (p.y - 0.6 - p.x.abs() * 0.35).abs() < 0.9
                && (1.2..4.8).contains(&p.x.abs())
        });
    m.block([0., -0.5, 3.], [5.6, 3., 4.8], 1.6, PLATE)
        .inlay(eye, |p| {
            p.z > 4. && p.y.abs() < 1.5 && repeat(p.x, 2.).abs() < 0.45
        });
    m.both_sides(|m, _| {
        m.bend(
            &[[5., 7., 0.], [9., 8., 2.], [11., 12., 4.], [9.6, 17., 5.]],
            [2.4, 0.3],
            BONE,
        )
    });
}

pub fn build(m: &mut Model, act: Act) {
    let swing = act.step(1).z * 9.;
    let hands = match act {
        Act::Aim => [[28., 18., 16.], [-28., 44., 19.]],
        Act::Fire => [[31., 14., -4.], [-15., 30., 27.]],
        Act::Recover => [[30., 12., 4.], [-24., 18., 22.]],
        Act::Pain | Act::Stagger => [[32., 28., 16.], [-32., 24., 16.]],
        Act::Kneel | Act::Topple | Act::Dead => [[29., 6., 6.], [-29., 7., 8.]],
        Act::Stand | Act::Walk(_) => [[32., 9., 7. + swing], [-32., 9., 7. - swing]],
    }
    .map(Vec3::from);
    // Fallen, it is longer across the corners than the cell is wide.
    let scale = if act.is_down() { 0.84 } else { 0.98 };
    m.scaled([0.; 3], scale, |m| {
        FRAME.pose(m, act, hands, |m| {
            boiler(m, act);
            m.within(place([0., 43., 7.]), |m| head(m, act.lamp(fire)));
            match act {
                Act::Aim => m.flash(hands[1] + vec3(0., 5., 6.), 10., fire),
                Act::Fire => m.flash(hands[1] + Vec3::Z * 9., 15., fire),
                _ => {}
            }
        });
    });
}
