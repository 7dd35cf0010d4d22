//! What stands about the courtyard, the bridge and the mine.

use super::furniture::chain;
use crate::material::*;
use crate::math::repeat;
use crate::outline::{emblem, polygon, stroke};
use crate::solid::{Model, place, turn};
use glam::{Vec3, Vec3Swizzles, vec2, vec3};

pub fn mine_cart(m: &mut Model) {
    m.within(turn(0., 24., 0.), |m| {
        let side = [[-24., -11.], [24., -11.], [30., 11.], [-30., 11.]];
        m.cutout([0., 24., 0.], [30., 11., 17.], IRON.shade(0.3), move |p| {
            polygon(p, &side)
        })
        .inlay(RUST, |p| repeat(p.x - 8., 16.).abs() < 0.5);
        m.block([0., 35., 0.], [31., 1.6, 18.], 0.8, COPPER);
        m.block([0., 11.5, 0.], [28., 2., 13.], 0.6, WALNUT);
        m.both_sides(|m, _| {
            for z in [-17., 17.] {
                m.ring([15., 8., z], Vec3::Z, [6.6, 1.6], STEEL);
                m.gear([15., 8., z], Vec3::Z, [6., 1.], BRASS);
                m.limb([24., 13., z], [29.5, 34., z], [1.4; 2], COPPER);
            }
            for x in [4., 12., 20.] {
                m.ball([x, 31., 17.], 1., BRASS);
            }
        });
        for i in 0..34 {
            let dice = m.noise.fork(i);
            let at = dice.pair(0) * vec2(23., 11.);
            let centre = vec3(at.x, 43. - at.length() * 0.27, at.y);
            if i % 3 == 0 {
                let tip = centre + vec3(at.x * 0.2, 8., dice.signed(1) * 4.);
                m.shard(centre, tip, 2.6, fire(0.5 + dice.unit(2) * 0.25));
            } else {
                m.ball(centre, 5.6, STONE.shade(-0.55))
                    .dent(move |p| 1. + dice.solid(p * 0.4));
            }
        }
    });
}

pub fn hanging_banner(m: &mut Model) {
    const BLUE: Material = matte(0x2c4c98);
    m.both_sides(|m, _| {
        chain(m, vec3(17., 91., 0.), 2.2);
        m.shard([22., 90., 0.], [28., 90., 0.], 1.8, GOLD);
    });
    m.rod([-23., 90., 0.], [23., 90., 0.], [1.2; 2], BRASS);
    let swallowtail = [
        [-19., 34.],
        [19., 34.],
        [19., -34.],
        [0., -22.],
        [-19., -34.],
    ];
    let bolt = [
        [2., 9.],
        [-5., -1.],
        [-1., -1.],
        [-3., -9.],
        [5., 2.],
        [1., 2.],
    ];
    let thread = Material { metal: 0.4, ..GOLD };
    m.cutout([0., 56., 0.], [19., 34., 2.4], BLUE, move |p| {
        polygon(p, &swallowtail)
    })
    .dent(|p| (1. + (p.x * 0.55 + p.y * 0.04).sin()) * (0.55 - p.y * 0.012))
    .inlay(thread, move |p| {
        let hem = stroke(polygon(p.xy(), &swallowtail) + 3.2, 0.7);
        let arms = emblem(vec2(p.x, 13. - p.y), 11.);
        hem.min(arms).min(polygon(p.xy() + vec2(0., 9.), &bolt)) < 0.
    });
}

pub fn pine(m: &mut Model) {
    const TIERS: i32 = 11;
    m.limb([0., 2., 0.], [0., 90., 0.], [3.6, 0.6], WALNUT)
        .flute(7., 0.4);
    for tier in 0..TIERS {
        let up = tier as f32 / (TIERS - 1) as f32;
        let (y, reach) = (25. + up * 70., 26. - up * 22.5);
        m.within(place([0., y, 0.]) * turn(0., tier as f32 * 47., 0.), |m| {
            m.around(9, |m, i| {
                let dice = m.noise.fork(tier * 16 + i);
                let tip = vec3(0., -0.42, 1.) * reach * (0.85 + dice.unit(0) * 0.25);
                for sprig in 1..=6 {
                    let out = sprig as f32 / 6.;
                    let shade = out * 0.6 + dice.unit(sprig) * 0.3;
                    let needles = Material {
                        colour: gradient(&[0x1c4034, 0x2c6440, 0x5c944c], shade),
                        ..LEATHER
                    };
                    let spread = vec3((1.15 - out) * reach * 0.3 + 0.6, -2.6, 3.);
                    m.both_sides(|m, _| {
                        _ = m.rod(tip * (out - 0.2), tip * out + spread, [1.9, 0.2], needles)
                    });
                }
            });
        });
    }
    m.rod([0., 92., 0.], [0., 99.5, 0.], [1.8, 0.1], MOSS);
}

pub fn lantern_post(m: &mut Model) {
    let post = [
        [8., 0.],
        [8., 3.],
        [5., 5.],
        [4., 16.],
        [2., 19.],
        [1.6, 62.],
        [3.4, 65.],
        [1.6, 67.],
        [6., 70.],
    ];
    m.lathe([0.; 3], &post, IRON).flute(10., 0.3);
    for (y, radius) in [(17., 3.6), (44., 2.), (64., 3.)] {
        m.ring([0., y, 0.], Vec3::Y, [radius, 0.9], BRASS);
    }
    m.billboard([0., 79., 0.], 9., |p| {
        (p.x.abs() < 0.72 + p.y * 0.16).then(|| fire(1.1 - p.length() * 0.62))
    });
    m.around(6, |m, _| {
        m.limb([5.6, 70., 0.], [8.4, 87., 0.], [0.65; 2], IRON);
    });
    let roof = [
        [10.5, 0.],
        [10.5, 0.6],
        [4., 5.],
        [1., 7.],
        [1.6, 9.],
        [0., 11.5],
    ];
    m.lathe([0., 87., 0.], &roof, COPPER).flute(12., 0.4);
}
