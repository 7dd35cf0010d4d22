//! What the player can pick up. The camera fits each to its square, so any size under 70 will do.

use crate::material::*;
use crate::math::{ramp, repeat};
use crate::outline::*;
use crate::solid::{Model, place, turn};
use glam::{Vec3, Vec3Swizzles, vec2};

const RUBY: Material = glossy(0xe82440);
const JADE: Material = glossy(0x20c8b4);

pub fn food(m: &mut Model) {
    let roast = Material {
        gloss: 0.6,
        colour: rgb(0xb0602c),
        ..CLAY
    };
    m.lathe([0.; 3], &[[22., 0.], [32., 3.]], SILVER);
    m.egg([-2., 15., -2.], [20., 14., 14.], roast);
    for z in [-13., 11.] {
        m.limb([1., 14., z], [15., 24., z * 0.8], [8.5, 3.], roast);
        m.limb([15., 24., z * 0.8], [22., 30., z * 0.7], [1.6, 2.6], BONE);
    }
    m.ball([-19., 9., 15.], 6., glossy(0xc83030));
    m.ball([21., 8., 13.], 5.4, glossy(0x9cb840));
    m.around(11, |m, _| {
        _ = m.egg([0., 4.5, 22.], [6., 1.6, 5.], MOSS.shade(0.4))
    });
}

pub fn medkit(m: &mut Model) {
    m.within(turn(0., -20., 0.), |m| {
        m.block([0., 19., 0.], [27., 19., 10.], 3., glossy(0xe0d8c4));
        m.cutout([0., 19., 10.], [13., 13., 1.2], glossy(0x28a860), |p| {
            rect(p, [0.; 2], [12., 4.]).min(rect(p, [0.; 2], [4., 12.]))
        });
        m.ring([0., 38., 0.], Vec3::Z, [9., 1.9], LEATHER);
        m.both_sides(|m, _| {
            m.block([19., 19., 0.], [2.8, 19.7, 10.7], 1.5, LEATHER);
            m.block([19., 27., 10.6], [3.8, 3.4, 1.], 0.8, BRASS);
        });
    });
}

fn cartridge(m: &mut Model) {
    m.lathe(
        [0.; 3],
        &[
            [6., 0.],
            [6., 1.],
            [5., 2.],
            [5.4, 28.],
            [4., 32.],
            [4., 35.],
        ],
        GOLD,
    );
    m.egg([0., 35., 0.], [4., 13., 4.], COPPER);
}

pub fn ammo(m: &mut Model) {
    m.within(turn(0., -14., 0.), |m| {
        for x in [-19.5, -6.5, 6.5, 19.5] {
            m.within(place([x, 0., 0.]), cartridge);
            m.rod([x, 9., 0.], [x, 19., 0.], [6.8; 2], ENAMEL);
        }
    });
}

pub fn ammo_box(m: &mut Model) {
    m.within(turn(0., -22., 0.), |m| {
        m.block([0., 14., 0.], [27., 14., 14.], 1., OAK)
            .dent(|p| ramp(0.8, 0., repeat(p.y - 4.6, 9.3).abs()) * 0.7);
        m.cutout([0., 14., 14.], [11., 11., 1.], GOLD, |p| {
            emblem(p * vec2(1., -1.), 10.5)
        });
        m.both_sides(|m, _| _ = m.block([23., 14., 0.], [2.6, 14.6, 14.6], 0.7, IRON));
        for i in 0..10 {
            m.scaled(
                [
                    (i % 5) as f32 * 8.4 - 16.8,
                    14. + (i / 5) as f32 * 3.,
                    6. - (i / 5) as f32 * 12.,
                ],
                0.68,
                cartridge,
            );
        }
    });
}

fn key(m: &mut Model, metal: Material, gem: Material) {
    m.within(turn(-12., 0., 38.), |m| {
        m.cutout([0., 46., 0.], [18., 18., 2.4], metal, |p| {
            stroke(quatrefoil(p, 14.), 2.8)
        });
        m.ball([0., 46., 0.], 6.6, gem);
        m.lathe(
            [0., -12., 0.],
            &[
                [1., 0.],
                [2.8, 2.],
                [2.8, 33.],
                [5., 35.],
                [2.8, 37.],
                [5., 41.],
                [3., 44.],
            ],
            metal,
        );
        m.cutout([-8., -1., 0.], [8., 8., 2.], metal, |p| {
            rect(p, [0.; 2], [7., 7.5]).max(-rect(p, [-6., 0.], [5., 2.2]))
        });
    });
}

pub fn gold_key(m: &mut Model) {
    key(m, GOLD, RUBY);
}

pub fn silver_key(m: &mut Model) {
    key(m, SILVER, glossy(0x3870e8));
}

fn coin(m: &mut Model) {
    m.rod([0.; 3], [0., 2.8, 0.], [9.; 2], GOLD)
        .dent(|p| ramp(-0.4, 0.4, emblem(p.xz(), 6.5)) * ramp(7.8, 7.2, p.xz().length()) * 0.6);
}

pub fn coins(m: &mut Model) {
    for (x, z, count) in [
        (-3., -9., 13),
        (-19., 2., 7),
        (16., -2., 9),
        (20., 17., 2),
        (-17., 20., 1),
    ] {
        for i in 0..count {
            let slip = m.noise.fork(count).pair(i) * 1.3;
            m.within(place([x + slip.x, i as f32 * 3., z + slip.y]), coin);
        }
    }
    m.within(place([0., 8., 15.]) * turn(58., -14., 0.), coin);
}

pub fn chalice(m: &mut Model) {
    m.lathe(
        [0.; 3],
        &[
            [14., 0.],
            [14., 1.5],
            [5., 6.],
            [2.2, 12.],
            [5.4, 17.],
            [2.2, 21.],
            [3., 27.],
            [8., 30.],
        ],
        GOLD,
    );
    m.egg([0., 54., 0.], [18., 27., 18.], GOLD)
        .cut(|p| (-p.y).min((p.xz().length() - 16.).max(-3. - p.y)))
        .inlay(RUBY.shade(-0.6), |p| p.y > -3.2 && p.xz().length() < 15.8);
    m.ring([0., 54., 0.], Vec3::Y, [17.4, 1.3], GOLD);
    m.ring([0., 39., 0.], Vec3::Y, [15., 1.], GOLD);
    m.around(8, |m, i| {
        _ = m.egg(
            [0., 46., 16.8],
            [3., 3.8, 2.2],
            [RUBY, JADE][i as usize % 2],
        )
    });
}

pub fn chest(m: &mut Model) {
    m.within(turn(0., -20., 0.), |m| {
        m.block([0., 12., 0.], [26., 12., 15.], 1., WALNUT);
        m.block([0., 23., 0.], [27., 1.8, 16.], 0.7, BRASS);
        m.block([0., 18., 16.], [4.6, 5.6, 1.], 1., GOLD)
            .inlay(SOOT, |p| p.xy().length() < 1.8);
        m.both_sides(|m, _| _ = m.block([20., 12., 0.], [2.8, 12.6, 15.7], 0.7, BRASS));
        m.within(place([0., 24., -15.]) * turn(-58., 0., 0.), |m| {
            m.rod([-26., 0., 15.], [26., 0., 15.], [15.; 2], WALNUT)
                .inlay(BRASS, |p| (p.y.abs() - 20.).abs() < 2.8 || p.y.abs() > 25.)
                .cut(|p| -p.x)
                .inlay(CRIMSON, |p| {
                    p.x > -0.1 && p.y.abs() < 23. && p.z.abs() < 12.
                });
        });
        m.egg([0., 24., 0.], [24., 8., 13.], GOLD);
        for i in 0..46 {
            let (at, tip) = (m.noise.pair(i), m.noise.pair(i + 99) * 35.);
            m.within(
                place([at.x * 20., 32. - at.length_squared() * 4.5, at.y * 11.])
                    * turn(tip.x + 20., 0., tip.y),
                |m| match i % 9 {
                    0 => _ = m.ball([0., 1., 0.], 3.2, [RUBY, JADE][i as usize % 2]),
                    _ => m.scaled([0.; 3], 0.42, coin),
                },
            );
        }
    });
}

pub fn crown(m: &mut Model) {
    m.egg([0., 14., 0.], [20., 19., 20.], CRIMSON)
        .flute(8., 1.5)
        .cut(|p| p.y + 8.);
    m.rod([0.; 3], [0., 12., 0.], [22., 23.], GOLD);
    m.ball([0., 36., 0.], 4., GOLD);
    for y in [1., 12.] {
        m.ring([0., y, 0.], Vec3::Y, [22.6, 1.6], GOLD);
    }
    m.around(8, |m, i| {
        m.egg(
            [0., 6.5, 22.4],
            [3.6, 3.4, 2.2],
            [RUBY, JADE][i as usize % 2],
        );
        m.within(place([0., 11., 21.5]) * turn(14., 0., 0.), |m| {
            m.blade(
                [0.; 3],
                &[
                    [-9., 0.],
                    [9., 0.],
                    [2.4, 9.],
                    [5., 14.],
                    [0., 22.],
                    [-5., 14.],
                    [-2.4, 9.],
                ],
                1.2,
                GOLD,
            );
            m.ball([0., 22., 0.], 2.2, glossy(0xf4ecdc));
        });
    });
}

pub fn life(m: &mut Model) {
    m.within(turn(-14., 0., 0.), |m| {
        m.cutout([0., 30., -5.], [31., 31., 2.], GOLD, |p| {
            cog(p, 30., 14).max(21. - p.length())
        });
        m.rod([0., 30., -7.], [0., 30., -5.], [22.; 2], arcane(0.4));
        m.both_sides(|m, _| _ = m.limb([7.5, 36., 0.], [0., 15., 0.], [10.5, 2.], RUBY));
    });
}
