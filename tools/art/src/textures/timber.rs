//! Woodwork.

use super::relief::{Relief, Spot};
use super::substance::*;
use crate::material::*;
use crate::math::{floor, ramp, repeat};
use crate::outline::*;
use glam::{Vec2, vec2};

/// `count` upright boards, each from a different tree.
pub fn boards(s: Spot, count: i32, base: Material) -> Relief {
    let (index, x, half) = span(s.p.x, count, 0.1, s.noise);
    let dice = s.noise.fork(index + 60);
    let mut wall = Relief::new(-3., SOOT);
    wall.lay(
        x.abs() - half + 0.6,
        dice.unit(0),
        2.,
        grained(s.with(dice), base.shade(dice.signed(1) * 0.2)),
    );
    wall
}

pub fn wood(s: Spot) -> Relief {
    let p = s.mirrored();
    let (upright, rail) = (
        grained(s, WALNUT.shade(0.3)),
        grained(s.transposed(), WALNUT.shade(0.3)),
    );
    let mut wall = boards(s, 8, OAK.shade(0.2));
    let bay = vec2(repeat(s.p.x - 32., 64.), s.p.y);
    let lancet = arch(bay, 26., 58., 160.);
    wall.lay(-lancet, 5., 3., upright);
    wall.emboss(stroke(lancet - 2., 1.5), 1.5, grained(s, OAK));
    wall.carve(quatrefoil(vec2(repeat(p.x, 64.), p.y - 28.), 8.), 3.);
    let panel = rect(bay, [0., 205.], [24., 24.]);
    wall.carve(panel, 4.);
    wall.lay(panel + 6., 4., 3., grained(s, OAK));
    wall.carve(quatrefoil(bay - vec2(0., 205.), 12.), 2.);
    for (y, half) in [(5., 10.), (166., 7.), (250., 12.)] {
        wall.lay(stroke(p.y - y, half), 9., 3., rail);
        wall.rivet(
            circle(vec2(repeat(p.x, 64.), p.y), [0., y.clamp(7., 247.)], 2.8),
            2.6,
            BRASS,
        );
    }
    wall
}

fn book(s: Spot, shelf: i32, above_shelf: f32) -> (f32, Relief) {
    let row = s.noise.fork(300 + shelf);
    let (index, x, half) = span(s.p.x, 23, 0.25, row);
    let dice = row.fork(index + 40);
    let tall = if dice.unit(5) < 0.07 {
        -1.
    } else {
        31. + dice.unit(0) * 15.
    };
    let hide = dice.pick(
        1,
        &[
            0xa83034, 0x9c3a2c, 0x357a78, 0x41588c, 0xb08a4c, 0x587840, 0x8c5a38, 0xcdbc94,
        ],
    );
    let mut spine = Relief::from(
        Material {
            gloss: 0.3,
            ..matte(hide)
        }
        .shade(s.clouds(50, 24, 2) * 0.2 + 0.15),
    );
    let from_middle = (above_shelf - tall / 2.).abs();
    spine.emboss(
        stroke(from_middle - tall * (0.3 + dice.unit(2) * 0.12), 0.9),
        0.8,
        GOLD,
    );
    let badge = vec2(x, above_shelf - tall * 0.58);
    match dice.unit(3) {
        ..0.4 => spine.paint(rect(badge, [0.; 2], [half - 2.2, 3.5]), BONE),
        ..0.75 => spine.paint(diamond(badge, [2.4, 4.]), GOLD),
        _ => spine.carve(stroke(repeat(from_middle, 5.), 0.8), 0.6),
    }
    spine.height += dice.unit(4) * 3.;
    ((x.abs() - half + 0.3).max(above_shelf - tall), spine)
}

pub fn bookshelf(s: Spot) -> Relief {
    let p = s.mirrored();
    let mut case = boards(s, 6, WALNUT.shade(-0.4));
    case.height -= 10.;
    let shelf = floor((p.y - 14.) / 57.);
    let above_shelf = 64. + shelf as f32 * 57. - p.y;
    let (shape, spine) = book(s, shelf, above_shelf);
    case.lay(shape, 0., 3.5, spine);
    let rail = grained(s.transposed(), OAK.shade(0.15));
    case.lay(above_shelf, 6., 1.5, rail);
    case.lay(116. - p.x, 8., 2., grained(s, OAK));
    case.carve(stroke(p.x - 124., 1.6), 1.5);
    case.lay(114. - (p.y - 127.).abs(), 10., 3., rail);
    case.rivet(
        circle(vec2(repeat(p.x, 32.), (p.y - 127.5).abs()), [0., 121.], 2.4),
        2.4,
        BRASS,
    );
    case
}

pub fn planks(s: Spot) -> Relief {
    let board = bond(s, [2, 8], 0.22);
    let mut floor = Relief::new(-3., SOOT);
    let tone = OAK
        .blend(matte(0x9c8466), board.dice.unit(2) * 0.6)
        .shade(board.dice.signed(1) * 0.2);
    floor.lay(
        board.shape + 0.6,
        board.dice.unit(0),
        1.8,
        grained(s.transposed().with(board.dice), tone),
    );
    floor.rivet(
        circle(
            board.offset.abs(),
            [board.half.x - 6., board.half.y * 0.5],
            1.7,
        ),
        1.2,
        IRON,
    );
    floor.shade(s.clouds(51, 3, 3) * 0.14);
    floor
}

pub fn beams(s: Spot) -> Relief {
    let mut roof = boards(s, 8, OAK);
    let joist = repeat(s.p.y - 64., 128.).abs();
    let girder = s.centred().x.abs();
    roof.shade(-0.4 * ramp(38., 12., joist.min(girder - 8.)));
    roof.lay(
        joist - 14.,
        9.,
        3.5,
        grained(s.transposed(), WALNUT.shade(0.25)),
    );
    roof.lay(girder - 22., 15., 4., grained(s, WALNUT.shade(0.35)));
    let q = Vec2::new(girder, joist);
    roof.lay(rect(q, [0.; 2], [23., 9.]), 17., 1.5, iron(s));
    roof.rivet(
        circle(vec2(repeat(girder, 15.), joist), [0.; 2], 3.2).max(girder - 20.),
        3.,
        BRASS,
    );
    roof
}
