//! A monster's mind: wake, close in, wind up, strike.

use std::sync::Arc;

use gridcast::{Level, Side};
use serde::{Deserialize, Serialize};

use super::maze::Ways;
use super::rules::Breed;
use super::stance::{Millis, Motion, Span, Stance};
use crate::relief::{Relief, Spot, Spread};

/// How many steps away the player is followed, noticed, and noticed from an ambush.
pub const CHASE_STEPS: u32 = 10;
const NOTICE_STEPS: u32 = 4;
const AMBUSH_STEPS: u32 = 2;
const FLINCH_TIME: Millis = 200;
const DYING_TIME: Millis = 540;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    /// Not in the level until a wire releases it.
    Held,
    Sleeping,
    Waiting,
    Walking,
    Aiming,
    Striking,
    Dead,
}

/// What the world has to answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Act {
    Woke,
    Struck { hit: bool },
    Called { lift: usize },
}

/// What a monster can tell of the world.
pub struct Senses<'a> {
    pub ways: Ways<'a>,
    pub now: Millis,
    pub player: Spot,
    pub distances: &'a Spread,
    pub is_taken: &'a dyn Fn(Spot) -> bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Monster {
    /// Its place among the level's things.
    pub thing: usize,
    pub breed: Arc<Breed>,
    pub health: u32,
    pub deed: Deed,
    /// Its span times every deed, whether or not the monster moves.
    pub motion: Motion,
    pub flinch: Span,
    notice_steps: u32,
}

impl Monster {
    pub fn new(level: &Level, index: usize, breed: Arc<Breed>, relief: &Relief) -> Self {
        let thing = &level.things()[index];
        let stance = Stance::nearest(thing.position(), thing.degrees());
        let is_ambusher = breed.is_ambusher || thing.property("ambush").is_some();
        Self {
            thing: index,
            health: breed.health,
            breed,
            deed: if crate::wires::is_held(level, thing) {
                Deed::Held
            } else {
                Deed::Sleeping
            },
            motion: Motion::at_rest(stance.moved_to(relief.spot_of(thing))),
            flinch: Span::default(),
            notice_steps: if is_ambusher {
                AMBUSH_STEPS
            } else {
                NOTICE_STEPS
            },
        }
    }

    /// Whether it is in the level, and alive.
    pub fn is_about(&self) -> bool {
        !matches!(self.deed, Deed::Dead | Deed::Held)
    }

    pub fn stands_on(&self, spot: Spot) -> bool {
        self.is_about() && self.motion.to.spot() == spot
    }

    pub fn wake(&mut self, now: Millis) {
        self.deed = Deed::Waiting;
        self.motion.begin(self.motion.to, now, self.breed.step / 2);
    }

    /// Takes a blow. A flinch does not spoil its aim, or a quick hand would never be hit.
    pub fn wound(&mut self, damage: u32, now: Millis) {
        self.health = self.health.saturating_sub(damage);
        self.flinch = Span {
            start: now,
            length: FLINCH_TIME,
        };
        if self.health == 0 {
            self.deed = Deed::Dead;
            self.motion.begin(self.motion.to, now, DYING_TIME);
        } else if self.deed == Deed::Sleeping {
            self.deed = Deed::Waiting;
        }
    }

    pub fn think(&mut self, senses: &Senses<'_>) -> Option<Act> {
        let (here, breed) = (self.motion.to, &*self.breed);
        if !self.is_about() || !self.motion.span.is_over(senses.now) {
            return None;
        }
        let (spot, ways) = (here.spot(), senses.ways);
        let reaches = |side: Side| {
            let first_taken = senses
                .ways
                .line(spot, side)
                .take(breed.reach)
                .find(|it| it.is_in_line && (senses.is_taken)(it.spot));
            first_taken.is_some_and(|it| it.spot == senses.player)
        };
        let steps = senses.distances.steps_to(spot).unwrap_or(u32::MAX);
        let way_closer = |side: Side| {
            let is_way = |&next: &Spot| {
                !breed.is_rooted
                    && senses.distances.is_nearer(next, spot)
                    && ways.leads(spot, side, next)
                    && !(senses.is_taken)(next)
            };
            Some((side, spot.beside(side).into_iter().find(is_way)?))
        };
        let straight_on_first = || std::iter::once(here.facing).chain(Side::ALL);
        let (deed, stance, length, act) = match self.deed {
            Deed::Sleeping if steps > self.notice_steps && !reaches(here.facing) => return None,
            Deed::Sleeping => (Deed::Waiting, here, breed.step / 2, Some(Act::Woke)),
            Deed::Aiming => (
                Deed::Striking,
                here,
                breed.aim,
                Some(Act::Struck {
                    hit: reaches(here.facing),
                }),
            ),
            _ => match (
                straight_on_first().find(|&side| reaches(side)),
                straight_on_first().find_map(way_closer),
            ) {
                (Some(side), _) if side == here.facing => (Deed::Aiming, here, breed.aim, None),
                (None, Some((side, next))) if side == here.facing => {
                    match ways.relief().awaited_lift(spot, next) {
                        Some(lift) => (Deed::Waiting, here, 0, Some(Act::Called { lift })),
                        None => {
                            let time = ways.time_of_step(spot, next, breed.step);
                            (Deed::Walking, here.moved_to(next), time, None)
                        }
                    }
                }
                (Some(side), _) | (None, Some((side, _))) => {
                    (Deed::Walking, here.turned(side), breed.step / 2, None)
                }
                (None, None) => (Deed::Waiting, here, breed.step / 2, None),
            },
        };
        self.deed = deed;
        self.motion.begin(stance, senses.now, length);
        act
    }
}
