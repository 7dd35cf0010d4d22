//! The engine rooms.

use super::masonry::{brick, stone};
use super::relief::{Relief, Spot};
use super::substance::*;
use crate::material::*;
use crate::math::{mix, ramp, repeat};
use crate::outline::*;
use glam::{Vec2, vec2};
use std::f32::consts::{PI, TAU};

/// Riveted sheets, `counts` across and down.
pub fn plating(s: Spot, counts: [i32; 2], metal: fn(Spot) -> Relief) -> Relief {
    let plate = bond(s, counts, 0.);
    let mut wall = Relief::new(-2., SOOT);
    let mut sheet = metal(s.with(plate.dice));
    sheet.shade(
        plate.dice.signed(0) * 0.15
            - 0.3 * ramp(-9., 0., plate.shape)
            - 0.15 * plate.offset.y / plate.half.y,
    );
    wall.lay(plate.shape + 0.6, 1., 2., sheet);
    let seats = plate.half - 6.5;
    let q = vec2(repeat(plate.offset.x, seats.x / 3.), plate.offset.y.abs());
    wall.rivet(
        circle(q, [0., seats.y], 2.3),
        2.3,
        sheet.material.shade(0.5),
    );
    wall
}

/// Iron rails along the top and bottom of a wall.
fn rails(wall: &mut Relief, s: Spot) {
    let y = s.centred().y.abs();
    wall.lay(113. - y, 20., 3., iron(s));
    wall.rivet(
        circle(vec2(repeat(s.p.x - 16., 32.), y), [0., 121.], 3.2),
        3.,
        BRASS,
    );
}

fn gauge(wall: &mut Relief, q: Vec2, radius: f32, top: f32) {
    wall.lay(q.length() - radius, top, 3., BRASS);
    let mut dial = Relief::from(BONE);
    dial.paint(
        stroke(q.length() - radius * 0.6, radius * 0.1)
            .max(radius * 0.3 - q.x)
            .max(q.y - 2.),
        CRIMSON,
    );
    dial.paint(
        segment(radial(q, 12), [radius * 0.55, 0.], [radius * 0.7, 0.]) - 0.5,
        SOOT,
    );
    dial.emboss(
        (segment(q, [0.; 2], vec2(-0.35, -0.5) * radius) - 0.8).min(q.length() - 2.),
        0.8,
        SOOT,
    );
    wall.lay(q.length() - radius * 0.8, top - 2., 0.2, dial);
}

pub fn brass_panel(s: Spot) -> Relief {
    let (p, c) = (s.mirrored(), s.centred());
    let mut wall = plating(s, [2, 3], brass);
    let inset = rect(c, [0.; 2], [62., 62.]) - 14.;
    wall.lay(inset - 7., 6., 3., brass(s));
    wall.lay(inset, 2., 0.5, beaten(s, ENAMEL.shade(-0.25), SOOT));
    wall.emboss(stroke(inset + 6., 0.9), 0.9, BRASS);
    let vent = segment(vec2(c.x, repeat(c.y, 9.)), [-44., 0.], [44., 0.])
        .max((c.y - 49.5).abs() - 13.5)
        - 2.4;
    wall.emboss(vent - 1.6, 1.4, BRASS);
    wall.lay(vent.max((c.y - 49.5).abs() - 14.5), -1., 0.2, SOOT);
    wall.emboss(emblem(c + vec2(0., 18.), 43.), 2.6, brass(s));
    wall.rivet(circle(c.abs(), [59., 59.], 3.5), 3.5, BRASS);
    wall.lay(119. - p.x, 8., 3., iron(s));
    wall.rivet(
        circle(vec2(p.x, repeat(p.y, 32.)), [128., 0.], 3.2),
        3.,
        BRASS,
    );
    rails(&mut wall, s);
    wall
}

pub fn pipes(s: Spot) -> Relief {
    let mut wall = plating(s, [2, 4], |s| beaten(s, STEEL.shade(-0.25), RUST));
    let (copper, yellow) = (beaten(s, COPPER, VERDIGRIS), brass(s));
    for y in [58., 204.] {
        wall.lay(stroke(s.p.y - y, 7.), 8., 7., yellow);
    }
    let elbow = stroke(rect(s.p, [172., 0.], [6., 150.]) - 16., 6.);
    wall.lay(elbow, 13., 6., copper);
    for (x, radius, metal, joint) in [
        (32., 17., copper, 84.),
        (70., 9., yellow, 40.),
        (108., 15., copper, 70.),
        (230., 13., yellow, 92.),
    ] {
        let q = vec2(s.p.x - x, (s.p.y - 128.).abs() - joint);
        wall.lay(stroke(q.x, radius), 6. + radius, radius, metal);
        let collar = Relief::new(-q.x * q.x / radius * 0.35, BRASS);
        wall.lay(
            rect(q.abs(), [0., 3.], [radius + 3., 2.8]),
            9. + radius,
            2.,
            collar,
        );
    }
    gauge(&mut wall, s.p - vec2(172., 104.), 24., 20.);
    let q = s.p - vec2(108., 136.);
    wall.lay(
        stroke(q.length() - 22., 3.4).min((radial(q, 5).y.abs() - 2.2).max(q.length() - 22.)),
        30.,
        3.4,
        ENAMEL,
    );
    wall.lay(q.length() - 5.5, 33., 4., BRASS);
    rails(&mut wall, s);
    wall
}

pub fn gears(s: Spot) -> Relief {
    let mut wall = plating(s, [2, 4], iron);
    let (yellow, red, grey) = (
        brass(s).material,
        beaten(s, COPPER, VERDIGRIS).material,
        STEEL.shade(s.clouds(60, 8, 3) * 0.2),
    );
    // Centre, teeth, direction, first tooth's phase, level, metal. A loop turns each by one tooth.
    let train = [
        ([20., 60.], 20, 1., 0., 5., grey.shade(-0.3)),
        ([150., 200.], 18, -1., 0., 5., grey.shade(-0.3)),
        ([170., 40.], 12, -1., 0.3, 5., red.shade(-0.3)),
        ([100., 128.], 24, 1., 0., 13., yellow),
        ([208., 128.], 12, -1., 0.5, 13., red),
        ([20., 208.], 13, -1., 0.2, 13., grey),
        ([208., 53.], 12, 1., 0.5, 13., yellow),
        ([208., 128.], 7, -1., 0., 18., grey),
    ];
    for (centre, teeth, direction, start, top, metal) in train {
        let radius = teeth as f32 * 3. + 3.4;
        let from_axle = vec2(repeat(s.p.x - centre[0], 256.), s.p.y - centre[1]);
        if from_axle.length() > radius + 1. {
            continue;
        }
        let q =
            Vec2::from_angle((s.phase * direction + start) * TAU / teeth as f32).rotate(from_axle);
        // One slot a tooth, so that the loop closes.
        let slots = segment(radial(q, teeth), [radius * 0.45, 0.], [radius * 0.66, 0.])
            - q.length() * PI / teeth as f32 * 0.55;
        let mut face = Relief::from(metal.shade(0.25 * (2. * from_axle.to_angle() - 1.6).cos()));
        face.carve(stroke(q.length() - radius * 0.54, radius * 0.22), 1.5);
        wall.lay(
            cog(q, radius, teeth).max(if teeth > 8 { -slots } else { -9. }),
            top,
            1.8,
            face,
        );
        wall.emboss(q.length() - radius * 0.24, 2., IRON);
        wall.rivet(q.length() - radius * 0.12, radius * 0.12, BRASS);
    }
    rails(&mut wall, s);
    wall
}

pub fn furnace(s: Spot) -> Relief {
    let p = s.mirrored();
    let mut wall = brick(s);
    wall.shade(-0.65 * ramp(110., 20., p.x) * ramp(130., 20., p.y));
    let mouth = arch(p, 66., 132., 204.);
    wall.lay(mouth - 21., 8., 3., iron(s));
    wall.emboss(
        stroke(mouth - 2., 3.).min(stroke(mouth - 19., 1.5)),
        2.,
        brass(s),
    );
    let around = radial(p - vec2(-39.6, 132.), 36);
    let studs = if p.y < 132. {
        vec2(mouth - 11.5, around.y)
    } else {
        vec2(mouth - 11.5, repeat(p.y - 132., 21.))
    };
    wall.rivet((studs.length() - 2.8).max(p.y - 204.), 2.8, BRASS);
    if mouth < 0. {
        let tongues = s
            .shifted(vec2(0., s.phase * 256.))
            .warped(6, 7.)
            .streaks(61, [12, 3], 3);
        let mut hearth = Relief::from(fire(mix(
            0.02,
            0.95,
            ramp(40., 200., p.y + tongues * 52. + p.x * -0.3),
        )));
        let coal = s.cell(62, [17, 22]);
        if p.y - coal.offset.y * 11.6 > 184. {
            let pulse = ((s.phase + coal.dice.unit(0)) * TAU).sin();
            hearth.material =
                fire(0.7 + pulse * 0.1).blend(fire(0.08 + pulse * 0.08), ramp(0., 0.2, coal.edge));
        }
        wall.lay(mouth, -4., 0.1, hearth);
        wall.lay(
            stroke(repeat(p.x - 11., 22.), 2.8)
                .min(stroke(p.y - 150., 3.))
                .max(mouth),
            5.,
            2.8,
            IRON.shade(-0.6),
        );
    }
    wall.lay(rect(p, [0., 228.], [96., 17.]), 11., 3., iron(s));
    wall.lay(
        segment(vec2(repeat(p.x, 16.), p.y), [0., 222.], [0., 234.]).max(p.x - 70.) - 2.8,
        7.,
        0.3,
        fire(0.3),
    );
    wall.rivet(circle(p, [85., 228.], 4.), 4., BRASS);
    wall
}

pub fn exit_lever(s: Spot, thrown: bool) -> Relief {
    let c = s.centred();
    let p = vec2(c.x.abs(), c.y);
    let mut wall = stone(s);
    let panel = arch(p, 64., -22., 106.);
    wall.lay(panel - 5., 9., 4., brass(s));
    wall.lay(panel + 6., 6., 0.4, iron(s));
    wall.rivet(
        circle(vec2(p.x, repeat(p.y, 28.)), [63., 0.], 2.4).max((p.y - 28.).abs() - 66.),
        2.4,
        BRASS,
    );
    let light = if thrown {
        arcane
    } else {
        |heat| fire(heat * 0.4)
    };
    let lamp = circle(p, [0., -62.], 17.);
    wall.lay(cog(p + vec2(0., 62.), 28., 14), 10., 2., BRASS);
    wall.lay(lamp, 12., 3., light(1. - c.distance(vec2(-3., -66.)) / 26.));
    wall.lay(rect(p, [0., 32.], [17., 50.]) - 4., 9., 2., brass(s));
    wall.lay(segment(p, [0., -8.], [0., 72.]) - 6., 2., 0.3, SOOT);
    let chevron = segment(
        vec2((p.x - 39.).abs(), repeat(p.y - 32., 20.)),
        [0., 4.],
        [7., -3.],
    )
    .max((p.y - 32.).abs() - 48.);
    wall.paint(chevron - 2.2, light(0.6));
    let grip = if thrown { 76. } else { -12. };
    wall.lay(segment(p, [0., 32.], [0., grip]) - 4., 17., 4., STEEL);
    wall.lay(rect(p, [0., 32.], [13., 7.]), 17., 6., BRASS);
    wall.lay(segment(p, [0., grip], [22., grip]) - 7., 25., 7., ENAMEL);
    wall.lay(rect(p, [22., grip], [2.5, 8.]), 26., 2.5, BRASS);
    wall
}
