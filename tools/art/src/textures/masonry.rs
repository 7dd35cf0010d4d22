//! Stone and brick.

use super::relief::{Relief, Spot};
use super::substance::*;
use crate::material::*;
use crate::math::{floor, ramp, repeat};
use crate::outline::*;
use glam::{Vec2, vec2};

pub const GREYS: [Material; 5] = [
    STONE,
    STONE,
    matte(0x7b889c),
    matte(0x93969c),
    matte(0x7f8e98),
];
const REDS: [Material; 6] = [
    CLAY,
    CLAY,
    matte(0xaa5c42),
    matte(0xc2825a),
    matte(0x965644),
    matte(0xb87656),
];

pub fn coursed(
    s: Spot,
    counts: [i32; 2],
    unevenness: f32,
    tones: &[Material],
    bevel: f32,
) -> Relief {
    let mut wall = mortar(s);
    set_stone(
        &mut wall,
        s,
        &bond(s.warped(6, bevel * 0.25), counts, unevenness),
        tones,
        bevel,
    );
    wall
}

pub fn stone(s: Spot) -> Relief {
    let mut wall = coursed(s, [3, 6], 0.26, &GREYS, 4.5);
    weather(&mut wall, s);
    wall
}

pub fn stone_moss(s: Spot) -> Relief {
    let mut wall = stone(s);
    overgrow(&mut wall, s, ramp(90., 280., s.p.y) * 0.65 - 0.2);
    for strand in 0..5 {
        let dice = s.noise.fork(200 + strand);
        let length = 70. + dice.unit(0) * 120.;
        let stem_x =
            |y: f32| 30. + strand as f32 * 48. + (y * 0.045 + dice.unit(1) * 6.).sin() * 9.;
        wall.lay(
            (s.p.x - stem_x(s.p.y)).abs().max(s.p.y - length) - 0.9,
            5.,
            1.,
            WALNUT.shade(-0.3),
        );
        let nearest = floor(s.p.y / 7.);
        for i in (nearest - 2..=nearest + 2).filter(|&i| (i as f32) * 7. < length) {
            let y = i as f32 * 7.;
            let turn = Vec2::from_angle(if i % 2 == 0 { 0.9 } else { -0.9 } + dice.signed(i) * 0.4);
            let q = turn.rotate(s.p - vec2(stem_x(y), y)) - vec2(0., 7.);
            let green =
                matte(0x5c8c3c).shade(dice.signed(i + 99) * 0.45 - ramp(0.9, 0., q.x.abs()) * 0.3);
            wall.lay(leaf(q, 4., 7.), 7. + q.x.abs() * 0.3, 1.5, green);
        }
    }
    wall
}

pub fn brick(s: Spot) -> Relief {
    let mut wall = mortar(s);
    wall.material = LIMESTONE.shade(-0.1);
    wall.height += 1.6;
    set_stone(
        &mut wall,
        s,
        &bond(s.warped(8, 0.6), [5, 12], 0.06),
        &REDS,
        2.4,
    );
    wall.stain(ramp(0.35, 1., s.clouds(30, 4, 5)) * 0.35, matte(0xcdbca6));
    weather(&mut wall, s);
    wall
}

/// Frames a pointed opening with wedge stones and a sill, and returns the opening.
pub fn archway(wall: &mut Relief, s: Spot, half_width: f32, spring: f32, foot: f32) -> f32 {
    let p = s.mirrored();
    let opening = arch(p, half_width, spring, foot);
    let sides = arch(p, half_width, spring, 999.);
    let along = if p.y > spring {
        p.y - spring
    } else {
        (p.y - spring).atan2(p.x + half_width * 0.6) * half_width * 1.7
    };
    let index = floor(along / 24.);
    let depth = if index % 2 == 0 { 10.5 } else { 8. };
    let band = stroke(sides - depth, depth).max(p.y - foot);
    let dice = s.noise.fork(index * 2 + i32::from(s.p.x > 128.));
    wall.lay(band - 1., 4., 1., mortar(s));
    let joint = 0.7 - repeat(along, 24.).abs().min(p.x);
    wall.lay(
        band.max(joint),
        7.,
        3.,
        hewn(
            s.with(dice),
            LIMESTONE.shade(dice.signed(0) * 0.15 - 0.1),
            0.6,
        ),
    );
    wall.lay(
        rect(p, [0., foot + 7.], [half_width + 23., 7.]),
        11.,
        3.,
        hewn(s, LIMESTONE, 0.6),
    );
    opening
}

pub fn brick_arch(s: Spot) -> Relief {
    let mut wall = brick(s);
    let opening = archway(&mut wall, s, 54., 108., 208.);
    let mut back = coursed(s, [8, 18], 0.05, &REDS, 1.8);
    back.shade(-0.22 - 0.6 * ramp(-34., 0., arch(s.mirrored(), 54., 108., 999.)));
    wall.lay(opening, -12., 0.1, back);
    let p = s.mirrored();
    let handles = stroke(circle(p, [19., 148.], 9.), 1.8);
    wall.lay(handles, -3., 2., BRASS);
    let girth = 6.
        + 18. * ramp(200., 168., p.y) * ramp(132., 162., p.y)
        + 7. * ramp(142., 126., p.y)
        + 9. * ramp(198., 208., p.y);
    let mut urn = brass(s);
    urn.height = (girth * girth - p.x * p.x).max(0.).sqrt() * 0.7;
    urn.paint(stroke(p.y - 166., 5.), ENAMEL);
    urn.emboss(stroke((p.y - 166.).abs() - 6., 1.), 1., GOLD);
    wall.lay((p.x - girth).max((p.y - 167.).abs() - 41.), -6., 1., urn);
    wall
}

pub fn vault(s: Spot) -> Relief {
    let c = s.centred();
    let (far, near) = (c.abs().max_element(), c.abs().min_element());
    let web = if c.x.abs() > c.y.abs() {
        s.transposed()
    } else {
        s
    };
    let mut roof = coursed(web, [6, 12], 0.1, &GREYS, 2.2);
    let diagonal = (far - near) * 0.707;
    roof.shade(-0.4 * ramp(34., 4., diagonal.min(128. - far)));
    let rib = hewn(s, LIMESTONE.shade(-0.3), 0.4);
    for (distance, along) in [(128. - far, near), (diagonal, far)] {
        roof.lay(distance - 10., 7., 3., rib);
        roof.emboss(distance - 4.5, 4., rib);
        if distance < 10. {
            roof.shade(-0.5 * ramp(1., 0.3, repeat(along - 16., 32.).abs()));
        }
    }
    roof.lay(c.length() - 29., 14., 5., rib);
    roof.carve(c.length() - 23., 2.);
    roof.emboss(circle(radial(c, 8), [13., 0.], 7.), 4., brass(s));
    roof.rivet(c.length() - 7., 6., ENAMEL);
    roof
}
