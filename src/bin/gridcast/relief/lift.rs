//! A lift's mind. It needs no switch: it comes to whoever stands beside it, and leaves with
//! whoever stands on it. One that a wire drives heeds that wire alone.

use serde::{Deserialize, Serialize};

use super::column::{Height, STEP, TALL, height_of};
use crate::tile::Tile;

/// How long it waits for a rider who has just stepped on, and for one who stays on at the far end.
const BOARDING_TENTHS: u32 = 5;
const ALIGHTING_TENTHS: u32 = 30;
/// It heeds an enemy only after such a rest, so that its last rider has time to get off.
const REST_TENTHS: u32 = 10;
const RATTLE_TENTHS: u32 = 5;

/// Where the player is, to one lift.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Away,
    /// Where it can be boarded, once it is at this height.
    Beside(Height),
    Aboard,
}

/// What the bodies on a lift mean to it.
#[derive(Debug, Clone, Copy)]
pub struct Load {
    /// The lowest ceiling over any of them.
    pub ceiling: Height,
    /// Whether one is in the middle of a step on or off.
    pub is_straddled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LiftSound {
    Rattle,
    Stop,
}

/// What a wire has asked of a lift, and how far the lift has obeyed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Drive {
    wants_far_end: bool,
    /// Whether the lift is at its far end or is bound for it.
    is_outbound: bool,
    /// Whether it has turned back from a rider's head, and has yet to let them off.
    is_backing_off: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lift {
    /// One of its cells, which its sounds come from.
    pub tile: Tile,
    pub height: Height,
    pub previous_height: Height,
    /// The end that it is at or is bound for, and then the other.
    ends: [Height; 2],
    /// For each tick.
    speed: Height,
    ticks_per_second: u32,
    /// Ticks until it leaves with the player.
    countdown: u32,
    /// Ticks since it started, or stopped, or the player last needed it.
    age: u32,
    is_called: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    drive: Option<Drive>,
}

impl Lift {
    pub(super) fn new(plan: &gridcast::Lift, ticks_per_second: u32) -> Self {
        let ends @ [rest, far] = plan.ends().map(height_of);
        let ticks = plan.seconds() * f64::from(ticks_per_second);
        let speed = (f64::from((far - rest).abs()) / ticks).ceil() as Height;
        Self {
            tile: plan.cells()[0],
            height: rest,
            previous_height: rest,
            ends,
            // Any faster, and it would leave its riders behind.
            speed: speed.clamp(1, STEP),
            ticks_per_second,
            countdown: ticks_per_second * BOARDING_TENTHS / 10,
            age: 0,
            is_called: false,
            drive: None,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.height != self.ends[0]
    }

    /// Whether a stored lift has a speed that it could have been given.
    pub(super) fn is_consistent(&self) -> bool {
        (1..=STEP).contains(&self.speed)
    }

    /// Whether a stored lift is this new one, at some point of its way.
    pub fn could_become(&self, stored: &Self) -> bool {
        let [rest, far] = self.ends;
        let way = rest.min(far)..=rest.max(far);
        let plan = |it: &Self| (it.tile, it.speed, it.ticks_per_second, it.drive.is_some());
        plan(self) == plan(stored)
            && [[rest, far], [far, rest]].contains(&stored.ends)
            && way.contains(&stored.height)
            && way.contains(&stored.previous_height)
    }

    /// The heights that a body can count on: either end, or the one that a wire has chosen.
    pub(super) fn stops(&self) -> [Height; 2] {
        match self.drive {
            Some(_) => [self.ends[0]; 2],
            None => self.ends,
        }
    }

    /// A wire's order, which stands until the next. From the first on, no rider or caller moves it.
    pub fn send(&mut self, to_far_end: bool) {
        self.drive.get_or_insert_default().wants_far_end = to_far_end;
    }

    /// Whether it is about to leave with the player, or is on its way.
    pub fn is_departing(&self) -> bool {
        self.is_moving() || self.countdown < self.ticks(BOARDING_TENTHS)
    }

    /// Cuts short its wait for the player to get off.
    pub fn hurry(&mut self) {
        self.countdown = self.countdown.min(self.ticks(BOARDING_TENTHS));
    }

    /// An enemy's call to the other end, which the player's wishes come before.
    pub(super) fn call(&mut self) {
        self.is_called = !self.is_moving();
    }

    /// `load` is asked for only when it would move.
    pub fn tick(&mut self, player: Presence, load: impl FnOnce() -> Load) -> Option<LiftSound> {
        (self.previous_height, self.age) = (self.height, self.age.saturating_add(1));
        if self.is_moving() {
            if self.is_sent_elsewhere() {
                self.turn_round(false);
            }
            return self.travel(load());
        }
        let is_wanted_elsewhere = match &mut self.drive {
            Some(drive) => {
                drive.is_backing_off &= self.age < self.countdown;
                self.is_sent_elsewhere()
            }
            None => self.is_wanted_elsewhere(player),
        };
        if !is_wanted_elsewhere || load().is_straddled {
            return None;
        }
        self.turn_round(false);
        self.age = 0;
        self.is_moving().then_some(LiftSound::Rattle)
    }

    fn is_sent_elsewhere(&self) -> bool {
        (self.drive).is_some_and(|it| it.wants_far_end != it.is_outbound && !it.is_backing_off)
    }

    fn turn_round(&mut self, is_backing_off: bool) {
        self.ends.reverse();
        if let Some(drive) = &mut self.drive {
            (drive.is_outbound, drive.is_backing_off) = (!drive.is_outbound, is_backing_off);
        }
    }

    fn is_wanted_elsewhere(&mut self, player: Presence) -> bool {
        let is_called = std::mem::take(&mut self.is_called);
        self.countdown = match player {
            Presence::Aboard => self.countdown.saturating_sub(1),
            _ => self.ticks(BOARDING_TENTHS),
        };
        if player != Presence::Away {
            self.age = 0;
        }
        match player {
            Presence::Aboard => self.countdown == 0,
            Presence::Beside(landing) => landing != self.height,
            Presence::Away => is_called && self.age >= self.ticks(REST_TENTHS),
        }
    }

    /// It turns back rather than press a head against a ceiling.
    fn travel(&mut self, load: Load) -> Option<LiftSound> {
        let rise = (self.ends[0] - self.height).clamp(-self.speed, self.speed);
        if rise > 0 && self.height + rise + TALL > load.ceiling {
            self.turn_round(true);
        } else {
            self.height += rise;
        }
        if self.is_moving() {
            let is_due = self.age.is_multiple_of(self.ticks(RATTLE_TENTHS));
            return is_due.then_some(LiftSound::Rattle);
        }
        (self.countdown, self.age) = (self.ticks(ALIGHTING_TENTHS), 0);
        Some(LiftSound::Stop)
    }

    fn ticks(&self, tenths_of_a_second: u32) -> u32 {
        self.ticks_per_second * tenths_of_a_second / 10
    }
}
