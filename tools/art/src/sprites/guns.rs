//! Guns, pointing down -z, with the top of the grip at the origin.

use crate::material::*;
use crate::math::{ramp, repeat};
use crate::solid::{Model, place, turn};
use glam::Vec3;

fn grip(m: &mut Model) {
    m.limb([0., 0., 0.], [0., -12., 4.], [2.6, 3.2], WALNUT);
    m.ring([0., -2., -5.], Vec3::X, [3.4, 0.5], BRASS);
}

/// A band round a barrel whose axis is at height `y`.
fn collar(m: &mut Model, y: f32, z: f32, radius: f32) {
    m.rod([0., y, z - 1.], [0., y, z + 1.], [radius; 2], BRASS);
}

fn sights(m: &mut Model, y: f32, front: f32, rear: f32) {
    m.block([0., y, front], [0.4, 1.6, 1.2], 0.3, GOLD);
    m.both_sides(|m, _| _ = m.block([1.3, y, rear], [0.6, 1.3, 0.7], 0.3, IRON));
}

pub fn pistol(m: &mut Model) {
    grip(m);
    m.block([0., 3.5, -5.], [2.3, 4.8, 8.5], 2., BRASS);
    m.within(
        place([0., 3.6, -7.]) * turn(90., 0., 0.) * turn(0., m.phase * 60., 0.),
        |m| {
            m.rod([0., -4.5, 0.], [0., 4.5, 0.], [5.; 2], STEEL)
                .flute(6., 0.7);
            m.around(6, |m, _| {
                _ = m.rod([3.3, 4., 0.], [3.3, 4.9, 0.], [1.1; 2], COPPER)
            });
        },
    );
    m.rod([0., 6., -12.], [0., 6., -36.], [2.3, 2.], STEEL.shade(-0.3));
    m.rod([0., 2., -12.], [0., 2., -28.], [1.4; 2], COPPER);
    for z in [-15., -25., -35.] {
        collar(m, 6., z, 2.7);
    }
    m.block([0., 8.3, -7.], [1.3, 0.4, 6.], 0.3, ENAMEL);
    m.bend(
        &[[0., 4., 3.], [0., 7., 4.6], [0., 7.8, 6.6]],
        [1.1, 0.8],
        STEEL,
    );
    m.both_sides(|m, _| _ = m.gear([2.5, 3., 0.5], Vec3::X, [2.6, 0.5], STEEL));
    sights(m, 9.4, -35., 1.);
}

pub fn repeater(m: &mut Model) {
    grip(m);
    m.block([0., 4., -6.], [3.8, 4.4, 12.], 1.6, BRASS);
    m.limb([0., 6.8, -15.], [0., 6.8, 0.], [2.8; 2], ENAMEL)
        .inlay(BRASS, |p| repeat(p.y, 5.).abs() < 0.4);
    m.limb([0., 2., 6.], [0., -2., 20.], [2.6, 4.4], WALNUT);
    m.limb([0., 0.5, -18.], [0., 1., -36.], [3.4, 2.8], WALNUT);
    let vent = |p: Vec3| repeat(p.y, 3.).hypot(repeat(p.x.atan2(p.z), 0.785) * 3.4) - 0.9;
    m.rod([0., 5., -18.], [0., 5., -42.], [3.4; 2], STEEL)
        .dent(move |p| ramp(0.2, -0.2, vent(p)) * 0.4)
        .inlay(SOOT, move |p| vent(p) < 0.);
    m.rod([0., 5., -42.], [0., 5., -52.], [1.6, 2.4], IRON);
    for z in [-19., -30., -42.] {
        collar(m, 5., z, 4.);
    }
    m.rod([0., -3., -17.], [0., -3., -11.], [9.; 2], IRON);
    m.gear([0., -3., -10.6], Vec3::Z, [8., 0.6], COPPER);
    m.both_sides(|m, _| {
        m.limb([4.4, 6., -13.], [4.4, 6., 0.], [1.2; 2], arcane(0.5));
        for z in [-13., -6.5, 0.] {
            m.ring([4.4, 6., z], Vec3::Z, [1.2, 0.65], IRON);
            m.ball([2.9, 8., z + 1.], 0.55, STEEL);
        }
    });
    sights(m, 9.8, -42., 2.);
}

pub fn cannon(m: &mut Model) {
    grip(m);
    m.within(place([0., 4., 0.]) * turn(-90., 0., 0.), |m| {
        m.lathe(
            [0.; 3],
            &[[3., -5.], [7., -3.5], [9., 0.], [9., 16.], [7., 18.]],
            ENAMEL,
        )
        .inlay(BRASS, |p| p.y < -1.);
        m.gear([0., -5., 0.], Vec3::Y, [5., 0.8], STEEL);
        for y in [1., 15.] {
            m.ring([0., y, 0.], Vec3::Y, [9.2, 1.1], BRASS);
        }
        m.around(14, |m, _| {
            m.ball([0., -2., 8.2], 0.7, STEEL);
            m.limb([0., 5., 9.], [0., 11., 9.], [0.7; 2], fire(0.42));
        });
        m.within(turn(0., m.phase * 60. + 15., 0.), |m| {
            m.around(6, |m, _| {
                _ = m
                    .rod([5.4, 16., 0.], [5.4, 52., 0.], [2.1; 2], STEEL)
                    .cut(|p| p.x.hypot(p.z) - 1.3)
            });
            for y in [28., 46.] {
                m.rod([0., y, 0.], [0., y + 2.4, 0.], [8.2; 2], BRASS);
            }
        });
    });
    m.both_sides(|m, _| {
        m.limb([11., 1., -2.], [11., 1., -15.], [3.4; 2], COPPER);
        m.ring([11., 1., -5.], Vec3::Z, [3.4, 0.7], BRASS);
    });
}

/// `draw` runs from 0, with the string loosed, to 1.
pub fn crossbow(m: &mut Model, draw: f32, has_bolt: bool) {
    const BOW: f32 = -38.;
    grip(m);
    m.block([0., 3., -17.], [2.4, 2.6, 25.], 1.2, WALNUT);
    m.limb([0., 2., 6.], [0., -2., 20.], [2.6, 4.4], WALNUT);
    m.block([0., 5.6, -21.], [1.3, 0.4, 20.], 0.3, BRASS);
    m.block([0., 3.6, 0.], [3.1, 3.4, 5.], 1.2, BRASS);
    m.block([0., 3.4, BOW], [3.6, 3.2, 3.], 1., BRASS);
    m.ring([0., 3., BOW - 7.], Vec3::Y, [4.4, 0.7], IRON);
    let tip = [25. - 3. * draw, 6., BOW + 5. + 6. * draw];
    let nock = [0., 6.8, tip[2] + (-7. - tip[2]) * draw];
    m.both_sides(|m, _| {
        let limb = [
            [2., 4., BOW],
            [10., 4.6, BOW + draw],
            [18. - draw, 5.4, BOW + 2. + 3. * draw],
            tip,
        ];
        m.bend(&limb, [2.3, 1.1], STEEL);
        m.ring(limb[1], Vec3::X, [2., 0.7], BRASS);
        m.gear(tip, Vec3::Y, [3., 1.], BRASS);
        m.limb(tip, nock, [0.4; 2], arcane(0.7));
        m.gear([3.3, 3.6, 0.], Vec3::X, [3.8, 0.6], STEEL);
    });
    if has_bolt {
        m.rod(nock, [0., 6.8, BOW - 5.], [0.7; 2], SILVER);
        m.shard([0., 6.8, BOW - 4.], [0., 6.8, BOW - 13.], 1.9, arcane(0.6));
        m.both_sides(|m, _| {
            _ = m.limb(
                [0.4, 7., nock[2] - 6.],
                [2., 8.4, nock[2] - 1.],
                [0.4, 0.9],
                CRIMSON,
            )
        });
    }
}
