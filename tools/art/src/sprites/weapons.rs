//! Weapons in the player's hand. Frame 0 is ready and 1 to 4 are the attack.

use super::guns;
use crate::material::*;
use crate::math::repeat;
use crate::solid::{Model, along, place, turn};
use glam::{Affine3A, Vec3, vec3};

/// From the eye to the plane where the picture is 100 units wide.
pub const EYE: f32 = 110.;

/// A right fist closed round the y axis, with its forearm running to `elbow`.
fn gauntlet(m: &mut Model, elbow: Vec3) {
    m.egg([2.2, 0., 2.], [4.2, 5.8, 5.], LEATHER);
    m.egg([3.6, 0.5, 2.], [3.4, 5.4, 5.2], STEEL);
    for finger in 0..4 {
        let y = 3.9 - finger as f32 * 2.6;
        m.bend(
            &[
                [4.6, y, -1.5],
                [2., y, -4.6],
                [-2., y, -4.2],
                [-3.8, y, -1.2],
                [-3.4, y, 1.],
            ],
            [1.6, 1.25],
            STEEL,
        );
        m.ball([5.4, y, -1.4], 1.4, BRASS);
    }
    let thumb = [
        [1., 1., 6.],
        [-2.4, 3.4, 4.4],
        [-4.2, 4.8, 1.],
        [-4., 5., -2.],
    ];
    m.bend(&thumb, [2.6, 1.4], STEEL);
    m.ball(thumb[1], 2.4, BRASS);
    m.within(along(vec3(2., -1., 5.), elbow), |m| {
        for lame in 0..4 {
            let (y, radius) = (lame as f32 * 2.6, 4.2 + lame as f32 * 0.45);
            m.rod([0., y, 0.], [0., y + 3., 0.], [radius, radius + 0.9], STEEL)
                .inlay(BRASS, |p| p.y > 0.8);
        }
        m.rod([0., 10., 0.], [0., 50., 0.], [6.4, 8.], ENAMEL)
            .flute(12., 0.4)
            .inlay(BRASS, |p| repeat(p.y, 10.).abs() < 0.6);
        m.ring([0., 11., 0.], Vec3::Y, [6.5, 0.8], BRASS);
        m.around(12, |m, _| _ = m.ball([0., 13.4, 6.5], 0.6, BRASS));
    });
}

pub fn blade(m: &mut Model, frame: usize) {
    let (at, pitch, roll) = [
        ([13., -22., 36.], -26., 14.),
        ([20., -21., 34.], -16., 0.),
        ([7., -12., 26.], -42., 26.),
        ([0., -19., 28.], -44., 54.),
        ([8., -26., 34.], -34., 28.),
    ][frame];
    let hand = place(at) * turn(0., 0., roll) * turn(pitch, -12., 0.);
    m.within(hand, |m| {
        gauntlet(m, hand.inverse().transform_point3(vec3(30., -58., 52.)));
        m.rod([0., -8., 0.], [0., 7., 0.], [2.; 2], LEATHER);
        m.ball([0., -9., 0.], 2.8, BRASS);
        let edge = [
            [-4.4, 0.],
            [4.4, 0.],
            [3.6, 8.],
            [4.8, 40.],
            [0., 58.],
            [-4.8, 40.],
            [-3.6, 8.],
        ];
        m.blade([0., 8., 0.], &edge, 1.6, STEEL.shade(0.2))
            .inlay(arcane(0.55), |p| {
                p.y < 38. && p.x.abs() < 0.9 - repeat(p.y, 4.).abs() * 0.35
            });
        m.both_sides(|m, _| {
            m.bend(
                &[[0., 7.5, 0.], [6., 7.5, 0.], [10., 9., 0.], [12., 12., 0.]],
                [2., 0.8],
                BRASS,
            )
        });
        m.gear([0., 9., 0.], Vec3::Z, [4.4, 2.], BRASS);
        m.ball([0., 9., 1.4], 2., glossy(0xe82440));
    });
}

/// Holds a gun whose muzzle is `length` ahead; `flash` is a radius, or 0 for none.
fn shoot(m: &mut Model, gun: fn(&mut Model), at: [f32; 3], length: f32, kick: f32, flash: f32) {
    m.within(
        place(Vec3::from(at) + vec3(0., -0.6, 3.) * kick) * turn(27. + kick * 5., 13., 0.),
        |m| {
            gun(m);
            m.within(place([0., -6., 2.]) * turn(-15., 0., 0.), |m| {
                gauntlet(m, vec3(12., -20., 24.))
            });
            if flash > 0. {
                m.flash([0., 6., -length - 3.], flash, fire);
            }
        },
    );
}

/// The left hand, closed on a handle that sticks out at `at`.
fn steady(m: &mut Model, at: [f32; 3]) {
    m.within(
        place(at) * Affine3A::from_scale(vec3(-1., 1., 1.)) * turn(-20., 0., -20.),
        |m| {
            m.limb([0., -6., 0.], [0., 7., 0.], [2.2; 2], WALNUT);
            m.limb([0., 7., 0.], [-9., 7., 0.], [1.8; 2], BRASS);
            gauntlet(m, vec3(4., -30., 20.));
        },
    );
}

pub fn pistol(m: &mut Model, frame: usize) {
    shoot(
        m,
        guns::pistol,
        [7., -10.5, 62.],
        36.,
        [0., 0.5, 1.6, 1., 0.3][frame],
        [0., 20., 11., 0., 0.][frame],
    );
}

pub fn repeater(m: &mut Model, frame: usize) {
    let held = |m: &mut Model| {
        guns::repeater(m);
        steady(m, [-9., -6., -26.]);
    };
    shoot(
        m,
        held,
        [10., -19., 60.],
        52.,
        [0., 0.7, 0.3, 0.8, 0.2][frame],
        [0., 26., 14., 23., 0.][frame],
    );
}

pub fn cannon(m: &mut Model, frame: usize) {
    let held = |m: &mut Model| {
        guns::cannon(m);
        steady(m, [-17., 3., -18.]);
    };
    shoot(
        m,
        held,
        [10., -23., 54.],
        53.,
        [0., 0.5, 0.2, 0.6, 0.2][frame],
        [0., 31., 23., 32., 20.][frame],
    );
}

/// It is loosed in frame 1, and the rest wind it again.
pub fn crossbow(m: &mut Model, frame: usize) {
    let (draw, kick, dip) = [
        (1., 0., 0.),
        (0., 1., 0.),
        (0.1, 0.2, 5.),
        (0.6, 0., 9.),
        (1., 0., 4.),
    ][frame];
    let at = vec3(5., -16. - dip * 0.3, 56. + kick * 3.);
    m.within(place(at) * turn(29. + kick * 4. - dip, 6., dip), |m| {
        guns::crossbow(m, draw, frame == 0 || frame == 4);
        m.within(place([0., -6., 2.]) * turn(-15., 0., 0.), |m| {
            gauntlet(m, vec3(12., -20., 24.))
        });
        if frame == 1 {
            m.flash([0., 7., -50.], 9., arcane);
        }
    });
}
