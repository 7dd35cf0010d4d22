//! What tells the player how things stand: the face, the flashes, hints and the blows taken.

use serde::{Deserialize, Serialize};

use super::Random;
use super::maths::turn_between;
use crate::game::DEGREE;
use crate::game::pack::Key;

const GRIN_TICS: i32 = 152;
const IDLE_TICS: i32 = 2100;
const WINCE_ABOVE: u32 = 30;
const GOLD_TICS: i32 = 18;
/// How long a missing key or a hint is told of.
const MESSAGE_TICS: i32 = 140;
const TELEPORT_TICS: i32 = 35;
const BLOW_TICS: i32 = 105;
const MOST_BLOWS: usize = 4;
/// Blows from nearer directions than this show as one.
const BLOWS_APART: i32 = 30 * DEGREE;

/// Why Use has done nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    DoorHeldShut,
    DoorHeldOpen,
    SpentSwitch,
    /// An alcove holds only what is of no use yet.
    NoNeed,
}

/// Damage that the player has lately taken.
#[derive(Debug, Clone, Copy, Default)]
pub struct Blow {
    /// The way toward where it came from.
    pub angle: i32,
    tics_left: i32,
}

impl Blow {
    /// From 1 as it lands to 0.
    pub fn freshness(&self) -> f64 {
        f64::from(self.tics_left) / f64::from(BLOW_TICS)
    }
}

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
    /// These bear on no rule, and stay out of saves and hashes.
    #[serde(skip)]
    hint: Option<(Hint, i32)>,
    #[serde(skip)]
    teleport_tics: i32,
    #[serde(skip)]
    blows: [Blow; MOST_BLOWS],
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
        hint: None,
        teleport_tics: 0,
        blows: [Blow {
            angle: 0,
            tics_left: 0,
        }; MOST_BLOWS],
    };

    /// The colour that tints the screen, and how strongly.
    pub fn flash(&self) -> Option<([u8; 3], f64)> {
        if self.red_tics > 0 {
            return Some(([255, 0, 0], f64::from(6.min(self.red_tics / 10 + 1)) / 8.0));
        }
        if self.teleport_tics > 0 {
            let share = f64::from(self.teleport_tics) / f64::from(TELEPORT_TICS);
            return Some(([120, 230, 255], 0.4 * share));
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

    pub fn hint(&self) -> Option<Hint> {
        self.hint.map(|(hint, _)| hint)
    }

    pub fn blows(&self) -> impl Iterator<Item = &Blow> {
        self.blows.iter().filter(|blow| blow.tics_left > 0)
    }

    pub(super) fn fade(&mut self, tics: i32) {
        self.teleport_tics = 0.max(self.teleport_tics - tics);
        for blow in &mut self.blows {
            blow.tics_left = 0.max(blow.tics_left - tics);
        }
        self.hint = aged(self.hint, tics);
        self.red_tics = 0.max(self.red_tics - tics);
        self.gold_tics = 0.max(self.gold_tics - tics);
        self.missing_key = aged(self.missing_key, tics);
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
        (self.missing_key, self.hint) = (Some((key, MESSAGE_TICS)), None);
    }

    pub(super) fn give_hint(&mut self, hint: Hint) {
        (self.missing_key, self.hint) = (None, Some((hint, MESSAGE_TICS)));
    }

    /// Directions from before it mean nothing in the new place.
    pub(super) fn teleport(&mut self) {
        (self.teleport_tics, self.blows) = (TELEPORT_TICS, Default::default());
    }

    /// It takes the place of a blow from about the same way, or else of the oldest.
    pub(super) fn note_blow(&mut self, angle: i32) {
        let is_apart = |old: &Blow| turn_between(old.angle, angle).abs() >= BLOWS_APART;
        let blows = self.blows.iter_mut();
        if let Some(old) =
            blows.min_by_key(|old| (old.tics_left == 0 || is_apart(old), old.tics_left))
        {
            (old.angle, old.tics_left) = (angle, BLOW_TICS);
        }
    }
}

/// A message with the tics that it has left, after some more have passed.
fn aged<T>(message: Option<(T, i32)>, tics: i32) -> Option<(T, i32)> {
    let (message, left) = message?;
    (left > tics).then(|| (message, left - tics))
}
