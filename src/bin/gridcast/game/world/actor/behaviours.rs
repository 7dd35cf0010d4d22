//! What an actor does in every tick of a step.

use super::walk::{Course, Gait};
use super::{Acting, Body};
use crate::game::pack::{Behaviour, sequence};
use crate::game::world::maths::{TILE, subtract};

/// Nearer than this, the player is noticed even through a wall.
const SENSED_WITHIN: i32 = TILE * 3 / 2;
/// A thrower backs away when the player is fewer tiles off.
const FLEES_WITHIN: i32 = 4;
const TURNS_BEFORE_LEAP: u8 = 6;
const LEAP_SPEED: i32 = 680;

impl Acting<'_> {
    pub(super) fn behave(&mut self, behaviour: Behaviour) {
        let (speed, tics) = (self.kind.speed, self.world.tics());
        let chance = i32::from(self.kind.aggression) * tics;
        match behaviour {
            Behaviour::Look => drop(self.notice()),
            Behaviour::Patrol => {
                if !self.notice() {
                    self.walk(Gait::new(self.kind.patrol_speed, Course::Patrol));
                }
            }
            Behaviour::Chase if self.world.victory.is_some() => {}
            Behaviour::Chase => {
                let is_arriving = self.me.awaited_door.is_some() || self.me.left_to_go < TILE / 4;
                let range = self.range();
                let is_certain = range == 0 || range == 1 && is_arriving;
                if let Some(course) =
                    self.attack_or_course(if is_certain { 256 } else { chance / range })
                {
                    self.walk(Gait::new(speed, course));
                }
            }
            Behaviour::Bombard => {
                if let Some(course) = self.attack_or_course(chance) {
                    let onward = if self.range() < FLEES_WITHIN {
                        Course::Flee
                    } else {
                        course
                    };
                    self.walk(Gait {
                        onward,
                        storms_doors: true,
                        ..Gait::new(speed, course)
                    });
                }
            }
            Behaviour::Weave => {
                if self.attack_or_course(chance).is_some() {
                    self.walk(Gait::new(speed, Course::Dodge));
                }
            }
            Behaviour::Hunt => self.walk(Gait {
                pounces: true,
                ..Gait::new(speed, Course::Stalk)
            }),
            Behaviour::Haunt => self.walk(Gait::new(speed, Course::Direct)),
            Behaviour::Fly => self.fly(tics),
            Behaviour::Run => self.run_out(),
            Behaviour::Leap if self.me.left_to_go > 0 => self.advance(LEAP_SPEED * tics),
            Behaviour::Leap => {}
            Behaviour::Soar => self.soar(chance),
            Behaviour::Climb => self.soar(0),
            Behaviour::Hover => self.hover(),
            Behaviour::Swoop => self.swoop(),
        }
    }

    /// Returns whether it became alert.
    fn notice(&mut self) -> bool {
        if self.me.reaction > 0 {
            self.me.reaction = 0.max(self.me.reaction - self.world.tics());
            if self.me.reaction == 0 {
                self.become_alert();
            }
            return self.me.reaction == 0;
        }
        let hears = || {
            self.world.is_noisy && !self.me.is_ambusher && self.world.is_in_hearing(self.me.spot())
        };
        if self.is_awake() && (hears() || self.sees_player()) {
            self.me.is_ambusher = false;
            self.me.reaction = 1.max(self.kind.reaction.roll(|| self.world.random.draw()));
        }
        false
    }

    fn sees_player(&self) -> bool {
        let offset = subtract(self.world.player.position, self.me.position);
        let is_behind = self.me.heading.is_some_and(|heading| {
            heading
                .axis()
                .is_some_and(|a| offset[a] * heading.step()[a] < 0)
        });
        let is_too_far = (self.kind.sight).is_some_and(|tiles| self.range() > tiles.into());
        self.gap() < SENSED_WITHIN || !is_behind && !is_too_far && self.world.has_line_to(&self.me)
    }

    /// Starts an attack, with `chance` in 256 if it has a line to the player, or says how to walk.
    fn attack_or_course(&mut self, chance: i32) -> Option<Course> {
        self.me.is_hidden = !self.world.has_line_to(&self.me);
        if self.me.is_hidden {
            return Some(Course::Direct);
        }
        if self.world.random.draw() >= chance {
            return Some(Course::Dodge);
        }
        self.me.count = 0;
        self.enter(sequence::ATTACK);
        None
    }

    pub fn vanish(&mut self) {
        if self.me.body != Body::Airborne {
            self.unmark();
        }
        self.me.body = Body::Gone;
    }

    /// The hero's run out of the last door. It goes on counting turns even when it is blocked.
    fn run_out(&mut self) {
        let mut allowance = i32::from(self.kind.speed) * self.world.tics();
        while allowance > 0 && self.reach_goal(&mut allowance) {
            self.choose(Course::Patrol);
            self.me.count = self.me.count.saturating_add(1);
            if self.me.count == TURNS_BEFORE_LEAP {
                self.enter(sequence::LEAP);
                return;
            }
        }
    }
}
