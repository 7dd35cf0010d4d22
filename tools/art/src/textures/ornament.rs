//! The decorated surfaces of the halls.

use super::masonry::stone;
use super::relief::{Relief, Spot};
use super::substance::*;
use crate::material::*;
use crate::math::{floor, ramp, repeat};
use crate::noise::Noise;
use crate::outline::*;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

pub fn stone_banner(s: Spot) -> Relief {
    let mut wall = stone(s);
    let sway = s.streaks(40, [9, 1], 1) * ramp(0., 200., s.p.y);
    let c = vec2(s.centred().x + sway * 1.6, s.p.y);
    let p = c.abs();
    let shape = polygon(
        c,
        &[
            [-58., 14.],
            [58., 14.],
            [58., 200.],
            [0., 238.],
            [-58., 200.],
        ],
    );
    let folds = (c.x * 0.19 + sway * 3.).sin() * (0.7 + s.p.y * 0.008) + sway * 2.5;
    let thread = Material {
        metal: 0.4,
        gloss: 0.3,
        ..GOLD
    };
    wall.lay(
        (shape - 6.)
            .max(201. - p.y)
            .max(repeat(p.x, 3.).abs() - 1.1)
            .max(p.x - 58.),
        7.,
        1.,
        thread,
    );
    let mut cloth = Relief::new(
        folds,
        CRIMSON.shade(s.clouds(41, 6, 3) * 0.15 + folds * 0.07),
    );
    let damask = quatrefoil(vec2(repeat(c.x, 19.), repeat(c.y, 19.)), 7.);
    cloth.shade(-0.16 * ramp(0.6, -0.6, damask));
    let trim = stroke(shape + 6., 2.).min(stroke(shape + 11.5, 0.6));
    let drops = diamond(p - vec2(0., 184.), [8., 17.]).min(diamond(p - vec2(20., 176.), [4.5, 9.]));
    let crown = diamond(vec2(repeat(p.x, 16.), p.y - 48.), [5., 9.]).max(p.x - 40.);
    cloth.emboss(
        trim.min(drops)
            .min(crown)
            .min(emblem(c - vec2(0., 112.), 40.)),
        0.9,
        thread,
    );
    wall.lay(rect(p, [0., 17.], [72., 3.2]), 9., 3.2, BRASS);
    wall.lay(
        circle(p, [74., 17.], 6.).min(diamond(p - vec2(82., 17.), [9., 3.5])),
        11.,
        5.,
        BRASS,
    );
    wall.lay(
        shape.max(-rect(
            vec2(repeat(p.x - 13., 26.), p.y),
            [0., 14.],
            [5., 9.],
        )),
        11.,
        1.5,
        cloth,
    );
    wall
}

/// Distance to a random stave about 2 units high.
pub fn rune(p: Vec2, dice: Noise) -> f32 {
    (0..3).fold(segment(p, [0., -1.], [0., 1.]), |nearest, i| {
        let root = vec2(0., [-1., -0.1, 0.6][i as usize]);
        let tip = vec2(
            dice.pick(i, &[-0.6, 0.6]),
            dice.pick(i + 3, &[-0.5, 0.4]) + root.y * 0.55,
        );
        nearest.min(segment(p, root, tip))
    })
}

pub fn stone_runes(s: Spot) -> Relief {
    let mut wall = stone(s);
    let c = s.centred();
    let radius = c.length();
    wall.lay(radius - 103., 7., 4., hewn(s, STONE, 0.8));
    wall.lay(radius - 93., 4.5, 0.5, hewn(s, STONE.shade(-0.72), 0.7));
    wall.emboss(stroke(radius - 60., 3.), 2., hewn(s, STONE, 0.4));
    wall.rivet(circle(radial(c, 8), [98., 0.], 3.), 3., BRASS);
    let sector = floor(c.to_angle() / TAU * 14. + 0.5).rem_euclid(14);
    let q = radial(c, 14);
    let staves = rune(vec2(q.y, 78. - q.x) / 9.5, s.noise.fork(sector)) * 9.5;
    let star =
        [c, Vec2::from_angle(TAU / 8.).rotate(c)].map(|q| (q.abs().max_element() - 36.).abs());
    let sigil = star[0]
        .min(star[1])
        .min((radius - 51.).abs())
        .min((radius - 17.).abs());
    let lines = staves.min(sigil).min(diamond(c, [4., 8.]).max(0.));
    wall.carve(lines - 2.8, 2.);
    wall.paint(
        lines - 1.6,
        arcane(0.85 - lines * 0.25 + s.clouds(42, 6, 2) * 0.2),
    );
    wall
}

pub fn white_marble(s: Spot) -> Relief {
    veined(s, MARBLE.shade(-0.05), matte(0x5c6478))
}

pub fn green_marble(s: Spot) -> Relief {
    veined(
        s.transposed(),
        Material {
            colour: rgb(0x345a5c),
            ..MARBLE
        },
        matte(0x7a9c94),
    )
}

/// Cornice, dado and pilasters; returns the wall and the shape of the panel between them.
fn marble_bay(s: Spot) -> (Relief, f32) {
    let p = s.mirrored();
    let (white, green) = (white_marble(s), green_marble(s));
    let mut wall = white;
    let panel = rect(p, [0., 112.], [90., 68.]);
    wall.paint(stroke(panel - 4., 4.), green.material);
    wall.emboss(stroke(panel, 1.6), 1.6, BRASS);
    wall.lay(111. - p.x, 5., 2., white);
    wall.carve(
        segment(vec2(repeat(128. - p.x, 9.), p.y), [0., 46.], [0., 180.]).max(114. - p.x) - 2.8,
        2.,
    );
    for y in [34., 192.] {
        wall.lay(rect(p, [128., y], [20., 4.]), 8., 3., brass(s));
    }
    wall.lay(p.y - 30., 7., 2., green);
    wall.emboss(
        rect(vec2(repeat(p.x, 16.), p.y), [0., 17.], [4.5, 6.]),
        2.,
        white,
    );
    wall.lay(197. - p.y, 6., 1., green);
    wall.emboss(
        stroke(
            quatrefoil(vec2(repeat(p.x - 21.33, 42.67), p.y - 224.), 13.),
            1.2,
        ),
        1.2,
        BRASS,
    );
    for (y, half) in [(3., 7.), (27., 3.), (201., 4.), (252., 9.)] {
        wall.lay(stroke(p.y - y, half), 11., 3., white);
    }
    (wall, panel)
}

pub fn marble(s: Spot) -> Relief {
    let (mut wall, panel) = marble_bay(s);
    // Book-matched: the slab's two halves mirror each other.
    let slab = white_marble(
        Spot {
            p: s.mirrored(),
            ..s
        }
        .with(s.noise.fork(43)),
    );
    wall.lay(panel + 7., 2.5, 3., slab);
    wall
}

pub fn marble_relief(s: Spot) -> Relief {
    let (mut wall, panel) = marble_bay(s);
    let white = white_marble(s).material.blend(MARBLE, 0.7);
    wall.lay(panel + 1.6, -3., 0.2, green_marble(s));
    let p = s.mirrored() - vec2(0., 108.);
    for (reach, top) in [(1., 1.5), (0.68, 3.5), (0.42, 5.5)] {
        for feather in (0..8).rev() {
            let turn = Vec2::from_angle(-0.95 - feather as f32 * 0.23);
            let length = (41. - feather as f32 * 2.4) * reach;
            let q = turn.rotate(vec2(p.x - 16., -p.y + 2.) * vec2(-1., 1.)) - vec2(0., length);
            wall.lay(
                leaf(q, 6., length),
                top - q.x.abs() * 0.25 + q.x * 0.2,
                2.,
                white,
            );
        }
    }
    let blade = polygon(p, &[[-6., 0.], [6., 0.], [6., 52.], [0., 68.], [-6., 52.]]);
    wall.lay(blade, 8. - p.x * 0.6, 1., white);
    wall.lay(
        rect(p, [0., -44.], [3., 12.])
            .min(rect(p, [0., -36.], [17., 2.8]))
            .min(circle(p, [0., -56.], 5.)),
        8.,
        3.,
        BRASS,
    );
    wall.lay(p.length() - 31., 10., 4., white);
    wall.paint(p.length() - 26.5, ENAMEL.shade(-0.3));
    wall.emboss(emblem(s.p - vec2(128., 108.), 24.), 1.8, GOLD);
    wall
}

pub fn coffers(s: Spot) -> Relief {
    let q = vec2(repeat(s.p.x - 64., 128.), repeat(s.p.y - 64., 128.));
    let frame = grained(
        if q.x.abs() > q.y.abs() {
            s
        } else {
            s.transposed()
        },
        OAK.shade(-0.15),
    );
    let well = q.abs().max_element() - 52.;
    let mut roof = frame;
    roof.carve(well, 4.);
    roof.carve(well + 9., 4.);
    roof.paint(well + 13., matte(0x3c6478).shade(s.clouds(44, 8, 3) * 0.2));
    roof.emboss(
        stroke(well + 6.5, 1.6).min(stroke(quatrefoil(q, 33.), 1.3)),
        1.5,
        brass(s),
    );
    let petal = radial(q, 8);
    roof.emboss(leaf(vec2(petal.y, petal.x - 11.), 3.8, 10.), 3., GOLD);
    roof.rivet(q.length() - 4.5, 4., ENAMEL);
    roof.rivet(circle(q.abs(), [64., 64.], 7.), 6., BRASS);
    roof
}
