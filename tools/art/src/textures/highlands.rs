//! The towers, the gorge and the mine. A wall here that is listed as stacking repeats upward too.

use super::ground::{churn, crags, dirt};
use super::masonry::coursed;
use super::relief::{Relief, Spot};
use super::substance::*;
use crate::material::*;
use crate::math::{ramp, repeat};
use crate::outline::*;
use glam::vec2;

const CREAMS: [Material; 4] = [
    matte(0xc8bca2),
    matte(0xc2b69e),
    matte(0xccc2ac),
    matte(0xbcb09c),
];

pub fn ashlar(s: Spot) -> Relief {
    let mut wall = coursed(s, [2, 4], 0.12, &CREAMS, 2.6);
    wall.shade(-0.14 * ramp(0., 0.9, s.streaks(23, [14, 1], 3)));
    wall
}

/// A lit lancet, for the upper floors of a tower.
pub fn ashlar_window(s: Spot) -> Relief {
    let p = s.mirrored();
    let mut wall = ashlar(s);
    let opening = super::masonry::archway(&mut wall, s, 30., 92., 196.);
    let pane = vec2(repeat(p.x + p.y * 0.6, 15.), repeat(p.x - p.y * 0.6, 15.));
    let heat = 0.42 + 0.4 * ramp(90., 0., p.distance(vec2(0., 160.))) + s.clouds(40, 16, 1) * 0.08;
    let mut glass = Relief::from(fire(heat));
    glass.paint(pane.abs().min_element() - 0.9, SOOT);
    glass.lay(p.x.min((p.y - 112.).abs()) - 2.4, 3., 2., IRON);
    wall.lay(opening, -5., 0.1, glass);
    wall
}

pub fn cliff(s: Spot) -> Relief {
    let s = s.with(s.noise.fork(41));
    let mut face = crags(s, [4, 2]);
    let beds = s.warped(3, 7.).streaks(42, [1, 9], 3);
    face.height += ramp(-0.1, 0.1, beds) * 2.2;
    face.stain(ramp(-0.3, 0.7, beds) * 0.35, matte(0xa88462));
    face.shade(-0.12);
    if face.height < 4. {
        overgrow(&mut face, s, -0.25);
    }
    face
}

pub fn waterfall(s: Spot) -> Relief {
    // The foam repeats twice a tile, so that four frames move it in steps that the eye can follow.
    let falling = Spot {
        p: vec2(
            s.p.x + churn(s, 43, 4, 1) * 1.2,
            s.p.y * 2. - s.phase * 256.,
        ),
        ..s
    };
    let ropes = s.streaks(45, [9, 1], 3);
    let foam = falling.streaks(46, [26, 1], 3) + falling.streaks(47, [8, 2], 1) * 0.35;
    let colour = gradient(
        &[0x24587c, 0x3a86a4, 0x6cb8cc, 0xb8e4ec, 0xf4fcff],
        0.48 + ropes * 0.3 + foam * 0.36,
    );
    Relief::from(Material {
        colour: colour * 0.8,
        glow: 0.2,
        ..matte(0)
    })
}

pub fn mine_wall(s: Spot) -> Relief {
    let p = s.mirrored();
    let mut wall = crags(s.with(s.noise.fork(48)), [4, 5]);
    wall.shade(-0.42);
    let seam = (s.warped(4, 16.).centred().dot(vec2(0.42, 0.9)) - 22.).abs();
    let nugget = s.warped(12, 2.).cell(49, [20, 20]);
    if nugget.dice.unit(0) < ramp(34., 2., seam) * 0.75 + 0.015 {
        let facet = nugget.offset.dot(nugget.dice.pair(1)).signum() * 0.09;
        let heat = 0.58 + nugget.dice.signed(2) * 0.14 + facet;
        wall.emboss((0.13 - nugget.edge) * 12.8, 2., fire(heat));
    }
    let timber = OAK.shade(-0.25);
    let brace = segment(p, [116., 84.], [58., 20.]);
    wall.lay(
        brace - 9.,
        22.,
        2.5,
        grained(s.shifted(vec2(p.y, 0.)), timber),
    );
    wall.lay(108. - p.x, 26., 4., grained(s, timber));
    wall.lay(p.y - 30., 29., 4., grained(s.transposed(), timber));
    for y in [15., 96., 226.] {
        wall.lay(rect(p, [128., y], [21., 7.]), 31., 1.5, iron(s));
        wall.rivet(circle(p, [117., y], 3.), 3., STEEL);
    }
    wall
}

/// A track that runs from the top of the picture to the bottom.
pub fn rails(s: Spot) -> Relief {
    let p = s.mirrored();
    let mut floor = dirt(s);
    floor.shade(-0.35);
    let dice = s.noise.fork(50 + crate::math::floor(s.p.y / 64.));
    let tie = vec2(
        s.centred().x + dice.signed(0) * 5.,
        repeat(s.p.y - 32., 64.),
    );
    let wood = grained(
        s.transposed().with(dice),
        WALNUT.shade(dice.signed(1) * 0.2),
    );
    floor.lay(rect(tie, [0.; 2], [92., 13.]), 6., 2.5, wood);
    let seat = vec2(p.x - 56., tie.y);
    floor.lay(rect(seat, [0.; 2], [17., 8.]), 8., 1.2, iron(s));
    floor.rivet(circle(seat.abs(), [13., 0.], 2.6), 2.4, STEEL);
    floor.lay(stroke(seat.x, 8.5), 10., 1.5, beaten(s, IRON, RUST));
    floor.lay(stroke(seat.x, 4.5), 15., 2.5, SILVER);
    floor
}
