//! Uncut materials, and the ways of laying them in courses.

use super::relief::{Relief, SIZE, Spot};
use crate::material::*;
use crate::math::{floor, ramp};
use crate::noise::Noise;
use crate::outline::rect;
use glam::{Vec2, vec2};

/// One stone, brick or board of a bond.
pub struct Block {
    pub dice: Noise,
    /// From the block's centre.
    pub offset: Vec2,
    pub half: Vec2,
    pub shape: f32,
}

/// Which of `count` uneven spans `x` lies in: its index, the offset from its centre, its half size.
pub fn span(x: f32, count: i32, unevenness: f32, dice: Noise) -> (i32, f32, f32) {
    let joint = |i: i32| {
        let key = i.rem_euclid(count);
        (i as f32
            + if key == 0 {
                0.
            } else {
                dice.signed(key) * unevenness
            })
            * SIZE
            / count as f32
    };
    let guess = floor(x / SIZE * count as f32);
    let i = guess - i32::from(x < joint(guess)) + i32::from(x >= joint(guess + 1));
    let half = (joint(i + 1) - joint(i)) / 2.;
    (i.rem_euclid(count), x - joint(i) - half, half)
}

pub fn bond(s: Spot, [across, down]: [i32; 2], unevenness: f32) -> Block {
    let (row, y, half_height) = span(s.p.y, down, unevenness * 0.7, s.noise.fork(90));
    let course = s.noise.fork(100 + row);
    let stagger = (row as f32 * 0.5 + course.signed(-1) * unevenness * 0.5) * SIZE / across as f32;
    let (column, x, half_width) = span(s.p.x + stagger, across, unevenness, course);
    let (offset, half) = (vec2(x, y), vec2(half_width, half_height));
    Block {
        dice: course.fork(50 + column),
        offset,
        half,
        shape: rect(offset, [0.; 2], (half - 2.).into()) + 0.01 - 2.,
    }
}

/// Weathered stone: flaked in shallow terraces, pitted and cracked.
pub fn hewn(s: Spot, base: Material, roughness: f32) -> Relief {
    let (broad, fine) = (s.clouds(1, 6, 4), s.clouds(2, 44, 2));
    let flakes = ramp(0.1, 0.22, broad) + ramp(-0.3, -0.42, broad) * -0.8;
    let pits = ramp(0.62, 0.95, fine + 0.25 * broad);
    let crack = ramp(
        0.014,
        0.003,
        s.shifted(vec2(broad, fine * 0.2) * 5.)
            .cell(3, [3, 3])
            .edge
            .abs(),
    ) * ramp(0.05, 0.45, s.clouds(4, 4, 1));
    let mut face = Relief::new(
        (broad * 1.3 + flakes * 0.6 + fine * 0.27 - pits * 0.7 - crack * 1.2) * roughness,
        base,
    );
    face.stain(ramp(0.1, 0.9, s.clouds(5, 5, 3)) * 0.3, LIMESTONE);
    face.shade(broad * 0.2 + fine * 0.1 - pits * 0.2 - crack * 0.5);
    face
}

/// Sawn timber with the grain running down.
pub fn grained(s: Spot, base: Material) -> Relief {
    let knot = s.cell(6, [4, 2]);
    let swirl = ramp(0.3, 0., knot.offset.length()) * ramp(0.5, 0.6, knot.dice.unit(0));
    let figure = s.streaks(7, [7, 1], 2) * 13. + swirl * 9.;
    let rings = (0.5 + 0.5 * (figure + s.p.x / SIZE * 26. * std::f32::consts::TAU).sin()).powi(3);
    let fibres = s.streaks(8, [56, 4], 2);
    let split = ramp(0.68, 0.95, s.streaks(9, [48, 2], 1));
    let mut face = Relief::new(fibres * 0.22 - rings * 0.22 - split * 0.9, base);
    face.shade(
        fibres * 0.18 - rings * 0.27 + s.streaks(10, [8, 2], 2) * 0.22 + 0.08
            - split * 0.45
            - swirl.powi(6) * 0.6,
    );
    face
}

/// Beaten sheet metal, scratched and spotted with `patina`.
pub fn beaten(s: Spot, base: Material, patina: Material) -> Relief {
    let blotch = s.clouds(11, 5, 4);
    let scratch =
        ramp(0.04, 0., s.streaks(12, [3, 7], 1).abs()) * ramp(0.3, 0.6, s.clouds(13, 9, 1));
    let mut face = Relief::new(
        s.clouds(14, 14, 1) * 0.28 + s.clouds(15, 3, 1) * 1.1 - scratch * 0.2,
        base,
    );
    // Flat metal mirrors nothing, so bands of sheen are painted on.
    let sheen = s.shifted(vec2(s.p.y, 0.)).streaks(28, [5, 1], 2);
    face.shade(
        sheen * 0.38 + s.clouds(29, 40, 2) * 0.07 - blotch * 0.24
            + s.streaks(16, [40, 3], 2) * 0.07
            + scratch * 0.3,
    );
    face.stain(
        ramp(0.2, 0.8, blotch + s.streaks(17, [20, 2], 2) * 0.3) * 0.6,
        patina,
    );
    face
}

pub fn brass(s: Spot) -> Relief {
    beaten(s, BRASS, VERDIGRIS.shade(-0.3))
}

pub fn iron(s: Spot) -> Relief {
    beaten(s, IRON.shade(0.35), RUST)
}

/// Polished stone with veins.
pub fn veined(s: Spot, base: Material, vein: Material) -> Relief {
    let flow = s.shifted(vec2(s.p.y, 0.)).warped(3, 9.).warped(14, 2.5);
    let main = flow.streaks(18, [4, 1], 3).abs();
    let hair = ramp(0.07, 0., flow.streaks(19, [6, 3], 3).abs());
    let mut face = Relief::from(base.shade(flow.clouds(20, 4, 4) * 0.14));
    face.stain(
        ramp(0.07, 0., main) * 0.45 + ramp(0.4, 0., main) * 0.25 + hair * 0.2,
        vein,
    );
    face
}

pub fn mortar(s: Spot) -> Relief {
    let grit = s.clouds(21, 36, 2);
    Relief::new(grit * 0.45 - 2.6, matte(0x77736e).shade(grit * 0.2))
}

/// Sets a chipped, slightly crooked stone in the surface.
pub fn set_stone(wall: &mut Relief, s: Spot, block: &Block, tones: &[Material], bevel: f32) {
    let own = s.with(block.dice);
    let chips = ramp(0.15, 0.9, own.clouds(22, 11, 3));
    let shape = block.shape + 1.1 + chips * bevel * 0.5;
    let tone = block.dice.pick(1, tones).shade(block.dice.signed(2) * 0.17);
    let mut face = hewn(own, tone, 0.5 + bevel * 0.13);
    face.height +=
        block.offset.dot(block.dice.pair(3)) * 0.03 - ramp(-bevel * 2.6, 0., shape) * chips * 2.4;
    face.shade(-0.12 * block.offset.y / block.half.y);
    wall.lay(shape, 1.5 + block.dice.unit(4) * 1.2, bevel, face);
}

/// Rain streaks from above and damp from below.
pub fn weather(wall: &mut Relief, s: Spot) {
    wall.shade(-0.24 * ramp(0., 0.9, s.streaks(23, [18, 1], 3)) * ramp(260., 20., s.p.y));
    wall.stain(
        ramp(205., 275., s.p.y + s.clouds(24, 8, 3) * 22.) * 0.4,
        matte(0x4c5044),
    );
}

/// Grows moss, first in the hollows; `lushness` is about -1 (none) to 1 (everywhere).
pub fn overgrow(surface: &mut Relief, s: Spot, lushness: f32) {
    let tufts = s.clouds(25, 40, 2);
    let growth = lushness + s.clouds(26, 5, 4) * 0.7 + tufts * 0.16 - surface.height * 0.09;
    let cover = ramp(0., 0.22, growth);
    surface.stain(ramp(-0.45, 0.1, growth) * 0.3, MOSS.shade(-0.3));
    surface.stain(
        cover,
        MOSS.blend(
            matte(0x8c9c50),
            ramp(-0.4, 1., s.clouds(27, 12, 2) + tufts * 0.5),
        ),
    );
    surface.height += cover * (1. + tufts * 0.8);
}
