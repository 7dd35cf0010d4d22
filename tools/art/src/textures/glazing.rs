//! Walls that let light through.

use super::masonry::{archway, stone};
use super::relief::{Relief, Spot};
use super::substance::*;
use crate::material::*;
use crate::math::{floor, ramp, repeat};
use crate::outline::*;
use glam::{Vec2, vec2};

const ROSE: Vec2 = vec2(0., 80.);

/// A stone wall with two lancets and a rose cut through to `pane`.
fn traceried(s: Spot, rose: f32, pane: Relief) -> Relief {
    let p = s.mirrored();
    let mut wall = stone(s);
    let opening = archway(&mut wall, s, 72., 122., 218.);
    let lights = arch(p - vec2(36., 0.), 31., 144., 218.)
        .min(rose)
        .max(opening + 3.);
    let mut tracery = hewn(s, LIMESTONE.shade(-0.15), 0.35);
    tracery.carve(lights - 3.5, 3.5);
    tracery.carve(circle(p, [46., 93.], 6.), 3.);
    wall.lay(opening, 3., 0.2, tracery);
    wall.lay(lights, 0., 0.1, pane);
    wall
}

pub fn window(s: Spot) -> Relief {
    traceried(s, quatrefoil(s.mirrored() - ROSE, 33.), Relief::HOLE)
}

pub fn stained_glass(s: Spot) -> Relief {
    let (ruby, amber, teal, blue, cream) = (0xd82c3c, 0xffb534, 0x2cc4b8, 0x2c58c0, 0xffeeb8);
    let p = s.mirrored();
    let q = vec2((p.x - 36.).abs(), p.y - 170.);
    let rose = p - ROSE;
    let lattice = vec2(q.x * 1.5 + q.y, q.x * 1.5 - q.y) / 19.;
    let quarry = s.noise.fork(floor(lattice.x) * 31 + floor(lattice.y));
    let mut colour = rgb(quarry.pick(0, &[blue, blue, 0x3c80d8, 0x5048b0]));
    let mut lead = repeat(lattice.x, 1.).abs().min(repeat(lattice.y, 1.).abs()) * 10.5;
    let petal = radial(rose, 10);
    let border = (-arch(p - vec2(36., 0.), 31., 144., 218.) - 6.).max(34. - rose.length());
    let pieces = [
        (
            border,
            if floor(p.y / 11.) % 2 == 0 {
                ruby
            } else {
                amber
            },
        ),
        (quatrefoil(q, 23.), teal),
        (leaf(q, 10., 34.), ruby),
        (leaf(q - vec2(0., 4.), 5., 16.), amber),
        (diamond(q - vec2(0., -44.), [6., 9.]), cream),
        (rose.length() - 34., ruby),
        (leaf(vec2(petal.y, petal.x - 20.), 6., 13.), amber),
        (rose.length() - 12., teal),
        (rose.length() - 5.5, cream),
    ];
    for (shape, hex) in pieces {
        (colour, lead) = if shape < 0. {
            (rgb(hex), -shape)
        } else {
            (colour, lead.min(shape))
        };
    }
    let mut pane =
        Relief::from(luminous(colour).shade(s.clouds(70, 18, 3) * 0.3 - 0.4 * ramp(3.5, 0., lead)));
    pane.emboss(lead - 0.8, 0.8, SOOT);
    traceried(s, rose.length() - 34., pane)
}

pub fn bars(s: Spot) -> Relief {
    let x = repeat(s.p.x - 16., 32.);
    let y = s.centred().y.abs();
    let metal = beaten(s, STEEL.shade(-0.25), RUST);
    let mut grille = Relief::HOLE;
    grille.lay(stroke(x, 4.6), 5., 4.6, metal);
    grille.lay(rect(vec2(x, y), [0.; 2], [4., 2.]) - 3., 8., 4., BRASS);
    for (middle, half) in [(54., 6.), (122., 10.)] {
        grille.lay(stroke(y - middle, half), 8., 2., metal);
        grille.rivet(circle(vec2(x, y), [0., middle.min(120.)], 3.), 3., BRASS);
    }
    grille
}

pub fn fence(s: Spot) -> Relief {
    let picket = vec2(repeat(s.p.x, 32.), s.p.y);
    let gap = vec2(repeat(s.p.x - 16., 32.), s.p.y);
    let metal = iron(s);
    let mut fence = Relief::HOLE;
    fence.lay(
        stroke(circle(gap, [0., 103.], 11.5), 2.).min(stroke(arch(gap, 14., 196., 260.), 1.8)),
        3.,
        2.,
        metal,
    );
    fence.lay(stroke(picket.x, 3.).max(62. - s.p.y), 5., 3., metal);
    fence.lay(
        diamond(picket - vec2(0., 56.), [7., 22.]).max(s.p.y - 68.),
        8.,
        6.,
        BRASS,
    );
    fence.lay(
        circle(picket, [0., 71.], 5.).min(circle(picket, [0., 150.], 5.)),
        8.,
        4.,
        BRASS,
    );
    fence.lay(stroke((s.p.y - 103.).abs() - 15.5, 2.8), 7., 2., metal);
    let mut kerb = stone(s);
    kerb.lay(
        stroke(s.p.y - 220., 6.),
        6.,
        3.,
        hewn(s, LIMESTONE.shade(-0.2), 0.6),
    );
    fence.lay(214. - s.p.y, 8., 2., kerb);
    fence
}
