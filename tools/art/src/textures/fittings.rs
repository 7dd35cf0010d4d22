//! What the player works or treads on: levers, notices, plates and ways down.
//! The walls are set in `stone` and the floors in `flagstone`, so that each joins its neighbours.

use super::masonry::{GREYS, archway, coursed, stone};
use super::ornament::rune;
use super::paving::flagstone;
use super::relief::{Relief, Spot};
use super::substance::*;
use super::timber::boards;
use crate::material::*;
use crate::math::{floor, ramp, repeat};
use crate::outline::*;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

const PARCHMENT: Material = matte(0xe6d4a4);
/// Unlike soot, it shows no glint, so it reads as depth.
const ABYSS: Material = Material {
    gloss: 0.,
    ..matte(0x050508)
};

fn green_lamp(heat: f32) -> Material {
    luminous(gradient(&[0x0c4a1c, 0x28b03c, 0x84f070, 0xf0ffd8], heat))
}

/// It swings from left to right, so that nobody takes it for the exit's.
pub fn lever(s: Spot, thrown: bool) -> Relief {
    const PIVOT: Vec2 = vec2(0., 50.);
    let c = s.centred();
    let mut wall = stone(s);
    let panel = rect(c, [0., 0.], [70., 66.]) - 12.;
    wall.shade(-0.4 * ramp(16., 4., panel));
    wall.lay(panel - 6., 9., 4., brass(s));
    wall.lay(panel + 2., 5., 0.4, beaten(s, IRON.shade(-0.45), SOOT));
    wall.rivet(circle(c.abs(), [69., 65.], 4.), 4., BRASS);

    let light: fn(f32) -> Material = if thrown { green_lamp } else { fire };
    let q = c - PIVOT;
    let quadrant =
        |half: f32| stroke(q.length() - 62., half).max(q.x.abs() * 0.7 + q.y * 0.7 - half);
    wall.lay(quadrant(10.), 9., 2.5, brass(s));
    wall.lay(quadrant(4.5), 6., 0.3, light(0.55));
    let lamp = c - vec2(0., -52.);
    wall.lay(cog(lamp, 20., 12), 9., 2., BRASS);
    let heat = 0.95 - lamp.distance(vec2(-2., -3.)) / 22.;
    wall.lay(lamp.length() - 12., 11., 3., light(heat));

    let way = vec2(if thrown { 0.53 } else { -0.53 }, -0.85);
    wall.lay(cog(q, 26., 12), 11., 2., brass(s));
    wall.lay(segment(q, [0.; 2], way * 90.) - 5.5, 20., 5.5, SILVER);
    wall.lay(segment(q, way * 76., way * 81.) - 7.5, 23., 5., BRASS);
    let knob = ENAMEL.shade(0.7).blend(fire(0.22), 0.2);
    wall.lay(q.distance(way * 97.) - 15., 31., 15., knob);
    wall.lay(q.length() - 13., 23., 6., BRASS);
    wall.rivet(q.length() - 5., 5., STEEL);
    wall
}

/// A sheet with lines of script on it. It shines a little, to be found in a dark passage.
fn notice(s: Spot, q: Vec2, half: Vec2) -> Relief {
    let edge = rect(q, [0.; 2], half.into());
    let mut sheet = Relief::new(s.clouds(70, 7, 2) * 0.9, PARCHMENT);
    sheet.shade(s.clouds(71, 9, 3) * 0.1 - 0.3 * ramp(-9., 0., edge));
    let line = floor(q.y / 11. + 0.5);
    let length = half.x - 11. - s.noise.fork(line).unit(0).powi(3) * half.x * 0.6;
    let hand = (q.x * 1.25).sin() * s.clouds(72, 60, 1) * 4.;
    let is_word = s.noise.fork(line).unit(floor(q.x / 5.)) > 0.17;
    let is_written = (-half.y + 28.0..half.y - 14.).contains(&(line as f32 * 11.));
    if is_word && is_written && (11. - half.x..length).contains(&q.x) {
        sheet.paint(stroke(repeat(q.y, 11.) + hand, 1.3), matte(0x3c2c24));
    }
    let heading = rect(q, [0., 17. - half.y], [half.x * 0.6, 4.5]);
    let letters = s.noise.fork(floor(q.x / 9. + 0.5));
    let capital = rune(vec2(repeat(q.x, 9.), q.y - 17. + half.y) / 5., letters) * 5.;
    sheet.paint((capital - 1.2).max(heading - 2.), CRIMSON);
    sheet.material.glow = 0.14;
    sheet
}

pub fn notice_board(s: Spot) -> Relief {
    let c = s.centred();
    let mut wall = stone(s);
    let board = rect(c, [0., -2.], [88., 70.]);
    wall.lay(board, 6., 1., boards(s, 9, WALNUT));
    let grain = if c.x.abs() - 88. > (c.y + 2.).abs() - 70. {
        s
    } else {
        s.transposed()
    };
    wall.lay(stroke(board, 6.5), 11., 3., grained(grain, OAK.shade(0.2)));
    let corner = (c + vec2(0., 2.)).abs();
    wall.lay(rect(corner, [87., 69.], [9., 9.]), 13., 2., brass(s));
    wall.rivet(circle(corner, [87., 69.], 3.5), 3.5, IRON);
    for (centre, half, tilt, top) in [
        (vec2(52., 10.), vec2(24., 38.), -0.1, 8.),
        (vec2(-20., -2.), vec2(52., 57.), 0.035, 10.),
    ] {
        let q = Vec2::from_angle(tilt).rotate(c - centre);
        let torn = rect(q, [0.; 2], half.into()) + s.clouds(73, 24, 2) * 1.3;
        wall.lay(torn, top, 0.8, notice(s, q, half));
        wall.rivet(circle(q, [0., 5. - half.y], 3.), 3., IRON);
    }
    let seal = c - vec2(12., 42.);
    let ribbons = segment(seal.abs() * vec2(1., seal.y.signum()), [2., 0.], [8., 21.]);
    wall.lay(ribbons - 3., 12., 1., CRIMSON);
    wall.lay(cog(seal, 11., 14), 14., 2.5, ENAMEL.shade(0.4));
    wall.carve(stroke(seal.length() - 5.5, 1.), 1.);
    wall
}

/// It is empty: what an alcove holds is a sprite, which stands on the sill.
pub fn wall_niche(s: Spot) -> Relief {
    const SILL: f32 = 180.;
    let p = s.mirrored();
    let mut wall = stone(s);
    for x in [-48., 48.] {
        let q = s.centred() - vec2(x, SILL - 114.);
        let corbel = polygon(
            q,
            &[[-10., 0.], [10., 0.], [10., 10.], [0., 26.], [-10., 10.]],
        );
        wall.lay(corbel, 8., 4., hewn(s, LIMESTONE.shade(-0.15), 0.6));
    }
    let opening = archway(&mut wall, s, 58., 108., SILL);
    let mut back = coursed(s, [6, 12], 0.1, &GREYS, 2.2);
    back.shade(-0.72 - 0.2 * ramp(-30., 0., arch(p, 58., 108., 999.)));
    let halo = ramp(78., 0., p.distance(vec2(0., SILL - 18.)));
    back.stain(halo * halo * 0.3, fire(0.62));
    wall.lay(opening, -12., 0.1, back);
    wall
}

pub fn pressure_plate(s: Spot) -> Relief {
    let c = s.centred();
    let mut floor = flagstone(s);
    let plate = rect(c, [0.; 2], [76., 76.]) - 6.;
    floor.lay(plate - 21., 4., 3., hewn(s, STONE.shade(-0.5), 0.6));
    floor.lay(
        plate - 8.,
        -2.,
        0.3,
        fire(0.25 + 0.35 * ramp(8., 0., plate)),
    );
    floor.lay(plate, 10., 5., brass(s));
    floor.lay(plate + 14., 8., 0.5, beaten(s, COPPER.shade(-0.45), SOOT));
    floor.emboss(emblem(c, 56.), 2.6, GOLD);
    floor.rivet(circle(c.abs(), [73., 73.], 4.), 4., STEEL);
    floor
}

pub fn teleporter_pad(s: Spot) -> Relief {
    const ARMS: f32 = 4.;
    let c = s.centred();
    let radius = c.length();
    let mut floor = flagstone(s);
    floor.lay(radius - 118., 6., 4., brass(s));
    floor.lay(radius - 109., 4.5, 0.5, hewn(s, STONE.shade(-0.8), 0.5));
    let sector = crate::math::floor(c.to_angle() / TAU * 12. + 0.5).rem_euclid(12);
    let q = radial(c, 12);
    let stave = rune(vec2(q.y, 94. - q.x) / 9., s.noise.fork(sector)) * 9.;
    floor.paint(stave - 2.2, arcane(0.7));
    floor.lay(radius - 80., 7., 3., BRASS);
    let swirl = (c.to_angle() * ARMS + radius * 0.13 + s.phase * TAU).sin();
    let heat = 0.3 + 0.7 * ramp(52., 0., radius) + 0.3 * ramp(62., 74., radius);
    let pool = arcane(heat + swirl * 0.2 * ramp(0., 24., radius));
    floor.lay(radius - 73., 3., 0.3, pool);
    floor
}

pub fn open_hole(s: Spot) -> Relief {
    let c = s.centred();
    let mut floor = flagstone(s);
    let kerb = rect(c, [0.; 2], [112., 112.]) - 4.;
    let mut rim = mortar(s);
    let pale = [LIMESTONE, LIMESTONE.shade(-0.15)];
    set_stone(&mut rim, s, &bond(s.warped(6, 1.), [5, 5], 0.1), &pale, 3.);
    floor.lay(kerb, 4., 2., rim);
    // The shaft's walls close in on the middle, a course at a time.
    let mouth = rect(c, [0.; 2], [90., 90.]) - 6. + s.clouds(74, 9, 3) * 4.;
    let (far, near) = (c.abs().max_element(), c.abs().min_element());
    let course = (98. / far.max(1.)).ln() * 7.;
    let along = near / far.max(1.) * 2. + crate::math::floor(course) as f32 * 0.5;
    let joint = repeat(course, 1.).abs().min(repeat(along, 1.).abs() * 2.);
    let mut shaft = hewn(s, STONE.shade(-0.45), 0.5);
    shaft.shade(-0.7 * ramp(0.14, 0.04, joint));
    shaft.stain(ramp(104., 52., far).sqrt(), ABYSS);
    floor.lay(mouth, -14., 0.1, shaft);
    floor
}

/// A spiral stair looks right from whichever side the player comes.
pub fn passage_steps(s: Spot) -> Relief {
    const STEPS: f32 = 12.;
    let c = s.centred();
    let radius = c.length();
    let mut floor = flagstone(s);
    floor.lay(radius - 122., 3., 1., mortar(s));
    let joint = 0.8 - radial(c, 16).y.abs();
    let kerb = hewn(s, LIMESTONE, 0.6);
    floor.lay((radius - 121.).max(joint), 6., 3., kerb);
    let descent = (c.to_angle() / TAU + 0.5) * STEPS;
    let (step, across) = (descent.floor(), descent.fract());
    let mut tread = hewn(
        s.with(s.noise.fork(step as i32)),
        LIMESTONE.shade(0.15),
        0.5,
    );
    tread.shade(-0.75 * ramp(0.4, 0., across) + 0.3 * ramp(0.8, 0.95, across));
    tread.stain(ramp(-1., STEPS, step).powf(0.7) * 0.96, ABYSS);
    // Torchlight comes up from the level below, which tells the stair from a hole.
    let torchlight = ramp(STEPS - 4., STEPS, step) * ramp(0.1, 0.9, across);
    tread.stain(torchlight * 0.45, fire(0.55));
    floor.lay(radius - 105., 2. - step * 1.6, 0.1, tread);
    floor.lay(radius - 21., 8., 5., kerb);
    floor.rivet(radius - 10., 8., BRASS);
    floor
}

pub fn spikes(s: Spot) -> Relief {
    const PITCH: f32 = 52.;
    let c = s.centred();
    let mut floor = flagstone(s);
    let pit = rect(c, [0.; 2], [106., 106.]);
    floor.lay(pit - 14., 5., 2., iron(s));
    if (0.0..12.).contains(&pit) {
        floor.paint(stroke(repeat(c.x + c.y, 32.), 8.), matte(0xd8a028));
    }
    let embers = ramp(-0.4, 0.9, s.clouds(75, 8, 3));
    floor.lay(pit, -6., 0.2, ABYSS.blend(fire(0.12), 0.25 + embers * 0.5));
    let q = vec2(
        repeat(c.x - PITCH / 2., PITCH),
        repeat(c.y - PITCH / 2., PITCH),
    );
    // Four blades meet in each point.
    let blade = radial(Vec2::from_angle(TAU / 8.).rotate(q), 4);
    let star = diamond(blade, [30., 10.]);
    let mut spike = Relief::new(-star * 2.4, SILVER);
    spike.stain(ramp(8., 30., q.length()) * 0.7, RUST.shade(-0.4));
    spike.shade(0.8 * ramp(7., 0., q.length()));
    floor.lay(star.max(pit), -2., 0.3, spike);
    floor
}
