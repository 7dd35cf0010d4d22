//! How the player's own body shows: stride, crouch, the torch and the weapon in hand.

use gridcast::{Camera, Lens, Light};

use super::Moment;
use crate::game::Gaze;

/// Degrees of the stride's cycle, two steps, in a second.
const STRIDE_RATE: f64 = 400.0;
/// The share of the way to a new pace that the stride goes in a second.
const STRIDE_EASING: f64 = 7.0;
const BOB_HEIGHT: f64 = 0.022;
/// The height of our own weapons, in frame heights.
const WEAPON_HEIGHT: f64 = 0.58;

#[derive(Default)]
pub struct Stride {
    seconds: f64,
    /// From 0, standing, to 1, running.
    swing: f64,
}

impl Stride {
    pub fn advance(&mut self, seconds: f64, pace: f64) {
        let elapsed = seconds - std::mem::replace(&mut self.seconds, seconds);
        self.swing += (pace - self.swing) * (elapsed * STRIDE_EASING).clamp(0.0, 1.0);
    }

    /// `fallen` runs from 0 to 1 as the player dies.
    pub fn carry(&self, lens: Lens, moment: &Moment, fallen: f64) -> Lens {
        let bob = BOB_HEIGHT * self.swing * sine(2.0 * STRIDE_RATE * self.seconds);
        let height =
            (lens.eye_height() - Gaze::CROUCH_DEPTH * moment.crouch + bob) * (1.0 - 0.75 * fallen);
        lens.with_eye_height(height.clamp(1.0 / 64.0, 63.0 / 64.0))
            .with_horizon(lens.horizon() + moment.pitch)
    }

    /// Swings the weapon's rectangle. It never rises, which would show its cut edge.
    pub fn sway(&self, [x, y, width, height]: [i32; 4], frame_height: i32) -> [i32; 4] {
        let across = sine(STRIDE_RATE * self.seconds);
        let reach = self.swing * f64::from(frame_height);
        [
            x + (0.03 * reach * across) as i32,
            y + (0.025 * reach * (1.0 - across * across)) as i32,
            width,
            height,
        ]
    }
}

/// Where a weapon of ours is held, with its muzzle just below the middle of the frame.
pub fn own_weapon([width, height]: [i32; 2]) -> [i32; 4] {
    let side = (f64::from(height.min(width)) * WEAPON_HEIGHT) as i32;
    [(width - side) / 2 + side / 40, height - side, side, side]
}

/// A flickering light at the player's shoulder.
pub fn torch(eye: Camera, seconds: f64) -> Light {
    let [x, y] = eye.position();
    let flicker = 0.03 * sine(410.0 * seconds) + 0.02 * sine(1130.0 * seconds);
    Light::at(x, y)
        .with_elevation(eye.elevation())
        .with_colour([255, 196, 140])
        .with_radius(4.5)
        .with_strength(0.5 + flicker)
}

/// The library's sine, which is the same on every machine.
pub fn sine(degrees: f64) -> f64 {
    -Camera::at(0.0, 0.0).facing(degrees).forward()[1]
}
