//! What tells the player how things stand: the face, the flashes and the missing key.

use serde::{Deserialize, Serialize};

use super::Random;
use crate::game::pack::Key;

const GRIN_TICS: i32 = 152;
const IDLE_TICS: i32 = 2100;
const WINCE_ABOVE: u32 = 30;
const GOLD_TICS: i32 = 18;
const MISSING_KEY_TICS: i32 = 140;

/// The look on the status bar's face.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    /// From 0 to 2.
    Glance(u8),
    Grin,
    Dead,
    /// Dead of a syringe.
    Poisoned,
    /// 0 or 1.
    Idle(u8),
    Wince,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Signs {
    pub face: Face,
    /// The face draws random numbers, so these three are part of the rules.
    face_tics: i32,
    grin_tics: i32,
    idle_tics: i32,
    red_tics: i32,
    gold_tics: i32,
    missing_key: Option<(Key, i32)>,
}

impl Signs {
    pub const CALM: Self = Self {
        face: Face::Glance(0),
        face_tics: 0,
        grin_tics: 0,
        idle_tics: 0,
        red_tics: 0,
        gold_tics: 0,
        missing_key: None,
    };

    /// The colour that tints the screen, and how strongly.
    pub fn flash(&self) -> Option<([u8; 3], f64)> {
        if self.red_tics > 0 {
            return Some(([255, 0, 0], f64::from(6.min(self.red_tics / 10 + 1)) / 8.0));
        }
        (self.gold_tics > 0).then(|| {
            (
                [255, 248, 0],
                f64::from(3.min(self.gold_tics / 6 + 1)) / 20.0,
            )
        })
    }

    pub fn missing_key(&self) -> Option<Key> {
        self.missing_key.map(|(key, _)| key)
    }

    pub(super) fn fade(&mut self, tics: i32) {
        self.red_tics = 0.max(self.red_tics - tics);
        self.gold_tics = 0.max(self.gold_tics - tics);
        self.missing_key = self
            .missing_key
            .map(|(key, left)| (key, left - tics))
            .filter(|&(_, left)| left > 0);
    }

    pub(super) fn glance(&mut self, tics: i32, random: &mut Random) {
        if self.grin_tics > 0 {
            self.grin_tics -= tics;
            return;
        }
        self.face_tics += tics;
        if self.face_tics > random.draw() {
            self.face_tics = 0;
            self.face = Face::Glance([0, 1, 2, 1][random.draw() as usize / 64]);
        }
    }

    /// Grows bored when the player has long stood still.
    pub(super) fn idle(&mut self, tics: i32, has_thrust: bool, random: &mut Random) {
        self.idle_tics = tics + if has_thrust { 0 } else { self.idle_tics };
        if self.idle_tics > IDLE_TICS {
            (self.face, self.face_tics, self.idle_tics) =
                (Face::Idle(random.draw() as u8 % 2), 0, 0);
        }
    }

    pub(super) fn hurt(&mut self, damage: u32, may_wince: bool) {
        self.red_tics = self.red_tics.saturating_add_unsigned(damage);
        if may_wince && damage > WINCE_ABOVE {
            (self.face, self.face_tics) = (Face::Wince, 0);
        }
    }

    pub(super) fn pick_up(&mut self, grin: bool) {
        self.gold_tics = GOLD_TICS;
        if grin {
            (self.face, self.face_tics, self.grin_tics) = (Face::Grin, 0, GRIN_TICS);
        }
    }

    pub(super) fn miss_key(&mut self, key: Key) {
        self.missing_key = Some((key, MISSING_KEY_TICS));
    }
}
