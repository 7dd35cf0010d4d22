//! Laid floors.

use super::masonry::{GREYS, coursed};
use super::ornament::{green_marble, white_marble};
use super::relief::{Relief, Spot, rounded};
use super::substance::*;
use crate::material::*;
use crate::math::{floor, repeat};
use crate::outline::*;
use glam::vec2;

pub fn flagstone(s: Spot) -> Relief {
    let tones = [
        matte(0x8a8c92),
        matte(0x928e88),
        matte(0x7f8794),
        matte(0x888a8a),
    ];
    let mut floor = coursed(s.with(s.noise.fork(80)), [3, 4], 0.3, &tones, 3.4);
    if floor.height < -0.5 {
        overgrow(&mut floor, s, -0.2);
    }
    floor
}

pub fn cobble(s: Spot) -> Relief {
    let cell = s.warped(8, 1.8).cell(81, [7, 8]);
    let mut floor = mortar(s);
    floor.stain(0.6, matte(0x77644c));
    let tone = cell
        .dice
        .pick(0, &GREYS)
        .blend(matte(0xa8947c), cell.dice.unit(1).powi(2))
        .shade(cell.dice.signed(2) * 0.2 + 0.1);
    let mut sett = hewn(
        s.with(cell.dice),
        Material {
            gloss: 0.25,
            ..tone
        },
        0.65,
    );
    let shape = 1. - cell.edge * 34.;
    sett.height += rounded(shape, 14.) * 3.5;
    floor.lay(shape, 0.5, 3.5, sett);
    overgrow(&mut floor, s, -0.5);
    floor
}

pub fn marble_tiles(s: Spot) -> Relief {
    let c = s.centred();
    let (u, v) = (c.x + c.y + 64., c.x - c.y + 64.);
    let (i, j) = (floor(u / 128.), floor(v / 128.));
    let slab = s.with(
        s.noise
            .fork((i + j).rem_euclid(4) * 4 + (i - j).rem_euclid(4)),
    );
    let tile = if (i + j) % 2 == 0 {
        white_marble(slab)
    } else {
        green_marble(slab)
    };
    let joint = vec2(repeat(u, 128.), repeat(v, 128.)).abs() * 0.707;
    let mut floor = Relief::new(-1., SOOT);
    floor.lay(0.5 - joint.min_element(), 1., 1.4, tile);
    floor.paint(stroke(joint.min_element() - 6., 0.7), BRASS);
    floor.lay(joint.element_sum() - 13., 1.4, 1., brass(s));
    floor.paint(joint.element_sum() - 9., ENAMEL.shade(-0.2));
    floor
}

pub fn grate(s: Spot) -> Relief {
    let q = vec2(repeat(s.p.x - 64., 128.), repeat(s.p.y - 64., 128.));
    let metal = beaten(s, STEEL, RUST);
    let mut floor = Relief::new(-8., matte(0x3c3836));
    floor.lay(stroke(q.y - 14., 13.), -2., 12., COPPER);
    let mesh = vec2(repeat(q.x + q.y, 26.), repeat(q.x - q.y, 26.)).abs() * 0.707;
    floor.lay(mesh.min_element() - 3.2, 4., 2., metal);
    let edge = q.abs().max_element();
    floor.lay(stroke(edge - 57., 6.4), 6.5, 2., metal);
    floor.rivet(
        circle(
            vec2(edge, repeat(q.abs().min_element(), 28.5)),
            [57., 0.],
            2.8,
        ),
        2.6,
        BRASS,
    );
    floor
}

pub fn carpet(s: Spot) -> Relief {
    let c = s.centred();
    let corner = 128. - c.abs();
    let (wine, thread, navy) = (matte(0x86202e), matte(0xd8a858), matte(0x2e5866));
    let mut rug = Relief::from(matte(0xa83438));
    rug.paint(
        quatrefoil(vec2(repeat(c.x, 16.), repeat(c.y, 16.)), 4.5),
        wine.shade(0.3),
    );
    for (q, size) in [(c, 74.), (corner, 44.)] {
        let lobes = quatrefoil(q, size).min(q.abs().max_element() - size * 0.62);
        rug.paint(lobes, wine);
        rug.paint(q.length() - size * 0.52, navy);
        let petal = radial(q, 8);
        let flower = leaf(
            vec2(petal.y, petal.x - size * 0.27),
            size * 0.07,
            size * 0.19,
        );
        let beads = circle(radial(q, 16), [size * 0.62, 0.], size * 0.035).min(diamond(
            radial(q, 4) - vec2(size * 0.8, 0.),
            [size * 0.09, size * 0.06],
        ));
        let lines = stroke(lobes, 2.)
            .min(stroke(lobes - 6., 0.8))
            .min(stroke(q.length() - size * 0.52, 1.2));
        rug.emboss(lines.min(flower).min(beads), 0.6, thread);
    }
    let sprig = vec2(corner.min_element(), c.abs().min_element());
    rug.emboss(
        stroke(diamond(sprig, [24., 34.]), 1.4).min(quatrefoil(sprig, 11.)),
        0.6,
        thread,
    );
    let pile = s.clouds(82, 64, 1);
    rug.height += pile * 0.25;
    rug.shade(pile * 0.1 + s.clouds(83, 4, 3) * 0.14 + 0.1);
    rug
}
