//! The harpy: a clockwork bird of prey, with blades for feathers.

use super::rig::{Act, jointed};
use crate::material::*;
use crate::solid::{Model, place, turn};
use glam::{Vec3, vec3};

const VIOLET: Material = Material {
    colour: rgb(0x8436ac),
    ..ENAMEL
};
/// Where the body is in the picture while it flies, which leaves room for the wings.
const FLYING_HEIGHT: f32 = 42.;

const LEG: [fn(&mut Model); 2] = [
    |m| {
        m.limb([0., 2., 0.], [0., 9., 0.], [2.2, 4.2], VIOLET);
        m.gear([0.; 3], Vec3::X, [2.4, 1.5], BRASS);
    },
    |m| _ = m.limb([0., 1., 0.], [0., 9., 0.], [1.3, 1.7], GOLD),
];

/// All angles are in degrees.
struct Wing {
    raise: f32,
    /// How far back it is swept.
    sweep: f32,
    /// How far its outer half is bent down.
    droop: f32,
    /// From 0, with the feathers closed, to 1.
    spread: f32,
}

/// A feather that hangs from `root`, turned outward by `splay`.
fn feather(m: &mut Model, root: [f32; 3], splay: f32, length: f32, material: Material) {
    m.within(place(root) * turn(0., 0., splay) * turn(0., 14., 0.), |m| {
        let outline = [
            [-1.6, 0.],
            [1.6, 0.],
            [2.9, -0.65 * length],
            [0., -length],
            [-2.9, -0.65 * length],
        ];
        m.blade([0.; 3], &outline, 0.9, material)
            .inlay(GOLD, move |p| p.y < -0.84 * length);
    });
}

fn wing(m: &mut Model, pose: &Wing) {
    const ARM: f32 = 13.;
    const HAND: f32 = 9.;
    let shoulder = place([6., 7., -2.]) * turn(0., pose.sweep, 0.) * turn(0., 0., pose.raise);
    m.within(shoulder, |m| {
        m.gear([0.; 3], Vec3::Z, [4.2, 2.2], BRASS);
        m.limb([0.; 3], [ARM, 0., 0.], [2.6, 2.], BRASS);
        for i in 0..4 {
            let (x, splay) = (2.5 + i as f32 * 3.3, i as f32 * 4. * pose.spread);
            feather(m, [x, 0., 0.], splay, 17. + i as f32, STEEL.shade(0.3));
            for z in [-1.2, 1.2] {
                feather(m, [x, 0., z], splay, 10., VIOLET);
            }
        }
        m.within(place([ARM, 0., 0.]) * turn(0., 0., -pose.droop), |m| {
            m.gear([0.; 3], Vec3::Z, [3., 2.2], COPPER);
            m.limb([0.; 3], [HAND, 0., 0.], [2., 1.3], BRASS);
            m.rod([0., 1., 0.], [2., 7., 0.], [1.4, 0.1], SILVER);
            for i in 0..6 {
                let out = i as f32 / 5.;
                let splay = 92. - (1. - out) * 72. * pose.spread;
                let (x, length) = (1. + out * (HAND - 1.), 22. + (out * 2.6).sin() * 2.);
                feather(m, [x, 0., 0.], splay, length, STEEL.shade(0.3));
                for z in [-1.2, 1.2] {
                    feather(m, [x, 0., z], splay, 11., VIOLET);
                }
            }
        });
    });
}

fn head(m: &mut Model, gape: f32, eye: Material) {
    m.egg([0.; 3], [5., 5.2, 5.8], SILVER);
    let hook = [
        [0., 0.4, 4.],
        [0., 0.2, 8.6],
        [0., -1.6, 11.],
        [0., -4.2, 11.2],
    ];
    m.bend(&hook, [2.9, 0.3], GOLD);
    m.egg([0., -2.8, 3.6], [2.2, 1.8, 3.], eye);
    m.within(place([0., -3., 2.]) * turn(gape, 0., 0.), |m| {
        m.limb([0.; 3], [0., -0.6, 7.], [2.3, 0.5], GOLD);
    });
    m.both_sides(|m, _| {
        m.limb([2.4, 1.2, 4.8], [4.2, 2., 3.], [1.3, 1.2], eye);
        m.limb([1.2, 2.3, 5.6], [4.8, 4., 2.8], [0.8; 2], IRON);
        m.rod([3.4, 3., -1.], [8., 10., -5.], [2., 0.1], VIOLET);
        m.gear([4.8, -1., -1.], Vec3::X, [2.5, 0.5], BRASS);
    });
    for (y, z) in [(12., -1.), (11.5, -6.5), (7., -10.)] {
        m.rod([0., 3., -1.], [0., y, z], [2.2, 0.1], ENAMEL);
    }
}

fn body(m: &mut Model, heart: Material, tail_spread: f32) {
    m.egg([0., 3., 0.], [8., 9.5, 7.4], BRASS)
        .inlay(VIOLET, |p| p.z < -1.);
    m.ball([0., 3.5, 5.6], 3.2, heart);
    m.ring([0., 3.5, 6.9], Vec3::Z, [3.4, 0.9], IRON);
    for band in 0..3 {
        let (y, radius) = (-5. - band as f32 * 2.6, 6.2 - band as f32);
        m.rod([0., y - 3., 0.], [0., y, 0.], [radius, radius - 0.8], STEEL);
    }
    m.limb([0., 10., 0.], [0., 15., 1.5], [3.2, 2.6], IRON);
    m.around(10, |m, _| {
        _ = m.rod([0., 13., 2.5], [0., 8., 7.6], [1.9, 0.2], SILVER)
    });
    m.within(place([0., -9., -3.]) * turn(32., 0., 0.), |m| {
        for i in -2..=2 {
            let tone = if i % 2 == 0 { VIOLET } else { STEEL };
            feather(m, [0.; 3], i as f32 * tail_spread, 19., tone);
        }
    });
}

fn talons(m: &mut Model) {
    m.ball([0.; 3], 2., BRASS);
    for yaw in [-38., 0., 38., 180.] {
        m.within(turn(0., yaw, 0.), |m| {
            m.limb([0.; 3], [0., 0., 4.], [1.2, 1.], GOLD);
            m.bend(
                &[[0., 0., 4.], [0., -0.8, 6.4], [0., -3.2, 7.4]],
                [1., 0.2],
                SILVER,
            );
        });
    }
}

/// Whether a pose is drawn in mid air, and not on the picture's bottom edge.
pub fn is_aloft(act: Act) -> bool {
    !matches!(act, Act::Stand | Act::Topple | Act::Dead)
}

pub fn build(m: &mut Model, act: Act) {
    // The body's lean and roll, the beak's gape, and then the wings' raise, sweep, droop and spread.
    let (lean, roll, gape, [raise, sweep, droop, spread]) = match act {
        Act::Stand => (12., 0., 4., [52., 34., 128., 0.45]),
        Act::Walk(0) => (30., 0., 8., [52., 30., 6., 0.9]),
        Act::Walk(1) => (28., 0., 8., [16., 14., -6., 1.]),
        Act::Walk(2) => (26., 0., 8., [-24., -22., 22., 0.8]),
        Act::Walk(_) => (28., 0., 8., [22., 18., 56., 0.6]),
        Act::Aim => (-6., 0., 46., [42., 14., -12., 1.]),
        Act::Fire => (-14., 0., 38., [66., 42., 8., 0.7]),
        Act::Recover => (6., 0., 14., [-14., -32., 26., 0.9]),
        Act::Pain => (-16., 14., 40., [30., -12., 44., 0.9]),
        Act::Stagger => (-28., -24., 44., [58., 10., 50., 1.]),
        Act::Kneel => (24., 52., 30., [64., 24., 70., 0.5]),
        Act::Topple => (58., 24., 30., [40., 30., 50., 0.7]),
        Act::Dead => (88., 0., 26., [6., -14., 40., 0.7]),
    };
    let pose = Wing {
        raise,
        sweep,
        droop,
        spread,
    };
    let foot = match act {
        Act::Stand => vec3(5.5, -27., 6.),
        Act::Aim => vec3(8., -22., 8.),
        Act::Fire => vec3(10., -11., 18.),
        _ => vec3(5.5, -23., 3.),
    };
    let eye = match act {
        Act::Aim => fire(0.6),
        _ => act
            .lamp(fire)
            .blend(fire(0.35), if act == Act::Dead { 0. } else { 0.5 }),
    };
    // It turns as it falls, so that the wreck lies across the view from the front.
    let (yaw, nod) = if act.is_down() {
        (lean * 0.7, -50.)
    } else {
        (0., -lean * 0.8 - gape * 0.2 + 8.)
    };
    let frame = place([0., FLYING_HEIGHT, 0.]) * turn(0., 0., roll) * turn(lean, yaw, 0.);
    m.within(frame, |m| {
        body(m, act.lamp(arcane), 8. + 12. * spread);
        m.both_sides(|m, _| {
            wing(m, &pose);
            jointed(m, [vec3(4.4, -9., 1.), foot], 10., Vec3::NEG_Z, LEG);
            let grasp = match act {
                Act::Fire => -62.,
                Act::Stand => -lean,
                _ => 20.,
            };
            m.within(place(foot) * turn(grasp, 12., 0.), talons);
        });
        m.scaled([0., 19., 2.], 1.15, |m| {
            m.within(turn(nod, 0., 0.), |m| head(m, gape, eye))
        });
        act.damage(m, vec3(3., 4., 9.));
    });
}
