//! Poses, and the two-legged skeleton that takes them.

use crate::material::{BRASS, IRON, Material, SOOT, fire};
use crate::solid::{Model, along, place, turn};
use glam::{Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, PI};

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Stand,
    Walk(u8),
    Aim,
    Fire,
    Recover,
    Pain,
    Stagger,
    Kneel,
    Topple,
    Dead,
}

use Act::*;

/// The rows of a sheet.
pub const ACTS: [Act; 13] = [
    Stand,
    Walk(0),
    Walk(1),
    Walk(2),
    Walk(3),
    Aim,
    Fire,
    Recover,
    Pain,
    Stagger,
    Kneel,
    Topple,
    Dead,
];

impl Act {
    /// On its back, where anything worn there would prop it off the floor.
    pub fn is_down(self) -> bool {
        matches!(self, Topple | Dead)
    }

    /// A lamp of this colour, which goes out as the machine dies.
    pub fn lamp(self, light: fn(f32) -> Material) -> Material {
        match self {
            Dead => SOOT,
            Kneel | Topple => light(0.2),
            Fire | Pain => light(0.85),
            _ => light(0.6),
        }
    }

    /// Where a foot is, from its place at rest, for a stride of 1. Odd legs are half a cycle on.
    pub fn step(self, leg: usize) -> Vec3 {
        let lead = if leg.is_multiple_of(2) { 1. } else { -1. };
        match self {
            Walk(frame) => {
                let (sin, cos) = (f32::from(frame) * FRAC_PI_2 + leg as f32 * PI).sin_cos();
                vec3(0., (-sin).max(0.) * 0.7 + (-cos).max(0.) * 0.2, cos)
            }
            Stand => vec3(0., 0., 0.12 * lead),
            Kneel => vec3(0., 0., lead * 0.9 - 0.6),
            Topple => vec3(0.1, 0.9 + lead * 0.4, 0.7),
            Dead => vec3(0.3, 0.2 + lead * 0.2, -0.3),
            _ => vec3(0.15, 0., 0.55 * lead),
        }
    }

    /// Sparks at `wound` when hit, and flying cogs when it breaks.
    pub fn damage(self, m: &mut Model, wound: Vec3) {
        let (spread, flash) = match self {
            Pain => (0., 8.),
            Stagger => (14., 14.),
            Kneel => (22., 7.),
            _ => return,
        };
        m.flash(wound, flash, fire);
        for i in 0..6 {
            let way = m.noise.pair(i).normalize().extend(m.noise.signed(i + 9));
            m.flash(wound + way * (8. + spread * 0.6), 2., fire);
            if spread > 0. {
                m.gear(
                    wound + vec3(way.y, way.x.abs(), way.z) * spread,
                    way + Vec3::Z,
                    [2.4, 0.4],
                    BRASS,
                );
            }
        }
    }
}

/// Joins `root` to `end` with two bones of `length`, bent towards `bend`. Each builder gets a
/// frame at the bone's lower end with y running up it.
pub fn jointed(
    m: &mut Model,
    [root, end]: [Vec3; 2],
    length: f32,
    bend: Vec3,
    [upper, lower]: [fn(&mut Model); 2],
) {
    let slack = (length * length - root.distance_squared(end) / 4.)
        .max(0.)
        .sqrt();
    let joint = root.midpoint(end) + bend.reject_from(end - root).normalize() * slack;
    m.limb(root, joint, [length * 0.13; 2], IRON);
    m.limb(joint, end, [length * 0.11; 2], IRON);
    m.within(along(joint, root), upper);
    m.within(along(end, joint), lower);
}

pub struct Biped {
    /// The hip and shoulder at +x: the hip from the ground, the shoulder from the waist.
    pub hip: Vec3,
    pub shoulder: Vec3,
    /// The length of each arm bone.
    pub arm: f32,
    pub legs: [fn(&mut Model); 2],
    pub arms: [fn(&mut Model); 2],
    pub foot: fn(&mut Model),
}

impl Biped {
    /// Builds the limbs, then calls `body` in the waist's frame. `hands` are in that frame too:
    /// the one at +x first.
    pub fn pose(&self, m: &mut Model, act: Act, hands: [Vec3; 2], body: impl FnOnce(&mut Model)) {
        // Crouch as a share of the leg, then the chest's lean, twist and sway, then the fall.
        let (crouch, lean, twist, sway, fall) = match act {
            Stand => (0., 0., 0., 0., 0.),
            Walk(frame) => {
                let (sin, cos) = (f32::from(frame) * FRAC_PI_2).sin_cos();
                (0.05 * cos.abs(), 5., cos * 7., sin * -3., 0.)
            }
            Aim => (0.06, 3., 0., 0., 0.),
            Fire => (0.07, -3., 0., 0., 0.),
            Recover => (0.05, -5., -4., 0., 0.),
            Pain => (0.08, -15., 16., 7., 0.),
            Stagger => (0.14, -22., -20., -8., 6.),
            Kneel => (0.42, 18., 12., 9., 0.),
            Topple => (0.2, 6., -14., 0., 52.),
            Dead => (0., -4., 14., 6., 88.),
        };
        let waist = Vec3::Y * self.hip.y * (1. - crouch);
        // It turns as it falls, so that the wreck lies across the view from the front.
        let root =
            place(waist) * turn(-fall, fall * 0.72, 0.) * place(-waist - Vec3::Y * fall * 0.04);
        m.within(root, |m| {
            m.both_sides(|m, side| {
                let ankle = vec3(self.hip.x * 1.25, self.hip.y * 0.13, 0.)
                    + act.step(side) * self.hip.y * 0.3;
                jointed(
                    m,
                    [waist + Vec3::X * self.hip.x, ankle],
                    self.hip.y * 0.445,
                    vec3(0.15, 0., 1.),
                    self.legs,
                );
                m.within(
                    place(ankle) * turn(act.step(side).y * 30., 10., 0.),
                    self.foot,
                );
            });
            m.within(place(waist) * turn(lean, twist, sway), |m| {
                m.both_sides(|m, side| {
                    let hand = hands[side] * vec3([1., -1.][side], 1., 1.);
                    jointed(
                        m,
                        [self.shoulder, hand],
                        self.arm,
                        vec3(0.7, -0.6, -0.6),
                        self.arms,
                    );
                });
                body(m);
                act.damage(m, vec3(3., self.shoulder.y * 0.8, self.shoulder.x * 0.9));
            });
        });
    }
}
