//! What an actor does as a step ends.

use gridcast::internal::Placing;

use super::climb::Stature;
use super::{Acting, Actor, Body};
use crate::game::DEGREE;
use crate::game::pack::{Action, sequence};
use crate::game::world::grid::Mark;
use crate::game::world::maths::{TILE, bearing, tiles_under};
use crate::game::world::player::REACH;
use crate::game::world::{Altitude, FLASH_TICS, Outcome, Victory};
use crate::relief::Spot;

/// The pace at which the player becomes harder to hit, for each tick.
const RUNNING_PACE: i32 = 6000;
/// A lurch covers one frame of a demo whatever the tick, so that flames keep their speed in live play.
const LURCH_TICS: i32 = 4;
const THROWS_BEFORE_REST: u8 = 3;

impl Acting<'_> {
    pub(super) fn perform(&mut self, action: &Action) {
        match action {
            Action::Shoot => self.shoot(),
            Action::Bite => {
                self.call(&self.kind.sounds.attack);
                if self.gap() <= 2 * TILE && self.world.random.draw() < 180 {
                    let damage = self.kind.damage.roll(|| self.world.random.draw());
                    self.hurt_player(damage);
                }
            }
            Action::Crush if self.range() <= 1 && self.is_level_with_player() => {
                let damage = self.kind.damage.roll(|| self.world.random.draw());
                self.hurt_player(damage);
            }
            Action::Crush => {}
            Action::Throw { kind, degrees } => {
                let angle = bearing(self.me.position, self.world.player.position)
                    + i32::from(*degrees) * DEGREE;
                let slope = self.slope_to_player();
                self.me.flash_tics = FLASH_TICS;
                self.release(kind, |actor| Actor {
                    angle,
                    timer: actor.timer.min(1),
                    stature: Stature {
                        slope,
                        ..actor.stature
                    },
                    ..actor
                });
            }
            Action::Leave(kind) => self.release(kind, |actor| actor),
            Action::Become(kind) => self.hand_over_to(kind),
            Action::Lurch => self.fly(LURCH_TICS),
            Action::Cry => self.cry(),
            Action::Sound(name) => self
                .world
                .sounds
                .push((name.clone(), Some(self.me.position))),
            Action::Tire => {
                self.me.count = self.me.count.saturating_add(1);
                if self.me.count >= THROWS_BEFORE_REST {
                    self.enter(sequence::REST);
                } else if self.world.random.draw() % 2 == 1 {
                    self.enter(sequence::CHASE);
                }
            }
            Action::Revive => self.revive(),
            Action::Replay if self.world.victory != Some(Victory::Replay) => {
                self.world
                    .watch_the_death(self.me.position, self.me.altitude.feet);
                self.enter(sequence::ENCORE);
            }
            Action::Replay | Action::Win => self.world.outcome = Some(Outcome::Won),
            Action::Vanish => self.vanish(),
        }
    }

    fn shoot(&mut self) {
        if !self.is_awake() {
            return;
        }
        self.call(&self.kind.sounds.attack);
        self.me.flash_tics = FLASH_TICS;
        if !self.world.has_line_to(&self.me) {
            return;
        }
        let range = if self.kind.marksman {
            self.range() * 2 / 3
        } else {
            self.range()
        };
        let point_blank = if self.world.player.pace >= RUNNING_PACE {
            160
        } else {
            256
        };
        // A player who can see the shot coming is taken to dodge.
        let loss_per_tile = if self.me.sighting.is_visible { 16 } else { 8 };
        if self.world.random.draw() < point_blank - loss_per_tile * range {
            let divisor = match range {
                ..2 => 4,
                2..4 => 8,
                _ => 16,
            };
            let damage = self.world.random.draw() / divisor;
            self.hurt_player(damage * i32::from(self.kind.power) / 100);
        }
    }

    /// The kind of that name, if there is room for one more actor.
    fn kind_to_spawn(&self, name: &str) -> Option<usize> {
        self.world
            .pack
            .actors
            .find(name)
            .filter(|_| self.world.actors.len() < self.world.most_actors)
    }

    /// Starts another actor from where this one is.
    fn release(&mut self, name: &str, adjust: impl FnOnce(Actor) -> Actor) {
        let Some(kind) = self.kind_to_spawn(name) else {
            return;
        };
        let pack = self.world.pack.clone();
        let new = Actor::new(
            &pack,
            kind,
            sequence::START,
            self.world.skill,
            self.me.position,
        );
        self.call(&pack.actors[kind].sounds.start);
        self.world.add_actor(adjust(Actor {
            goal: self.me.goal,
            area: self.me.area,
            is_activated: true,
            altitude: Altitude::standing_at(self.me.altitude.feet),
            stature: Stature {
                extent: self.world.extent_of(kind, Placing::default()),
                slope: 0,
                ..self.me.stature
            },
            ..new
        }));
    }

    /// Starts another actor that takes up this one's chase.
    fn hand_over_to(&mut self, name: &str) {
        let Some(index) = self.kind_to_spawn(name) else {
            return;
        };
        let Actor {
            kind,
            step,
            timer,
            body,
            health,
            stature,
            wings,
            ..
        } = self.world.new_actor(index, sequence::CHASE, self.me.spot());
        self.world.add_actor(Actor {
            kind,
            step,
            timer,
            body,
            health,
            stature,
            wings,
            is_alert: true,
            has_scored: false,
            ..self.me
        });
    }

    fn cry(&mut self) {
        let may_be_rare = self.world.pack.rules.rare_cries && self.world.is_secret_level;
        if may_be_rare && self.world.random.draw() == 0 && self.kind.rare_cry {
            return self
                .world
                .sound(|sounds| &sounds.rare_cry, Some(self.me.position));
        }
        let cries = &self.kind.sounds.death;
        let choice = if cries.len() > 1 {
            self.world.random.draw() as usize % cries.len()
        } else {
            0
        };
        self.call(&cries.get(choice).cloned());
    }

    fn revive(&mut self) {
        let is_taken = |tile| {
            let spot = (self.world.grid.relief).spot_under(tile, self.me.altitude.feet);
            self.world.grid.is_blocked_on(spot)
                || self
                    .world
                    .actor_marking(spot)
                    .is_some_and(Actor::is_shootable)
        };
        if self.me.body == Body::Corpse
            && self.gap() > TILE
            && !tiles_under(self.me.position, REACH).any(is_taken)
        {
            self.me = Actor {
                body: Body::Living,
                heading: None,
                is_ambusher: true,
                is_alert: false,
                ..self.me
            };
            self.enter(sequence::START);
        }
    }

    /// Clears every mark that names it, since another actor may take its place in the list.
    pub(super) fn unmark(&mut self) {
        for spot in tiles_under(self.me.position, 2 * TILE).flat_map(Spot::both) {
            if self.world.grid.mark_on(spot) == Mark::Actor(self.index as u32) {
                self.world.grid.set_mark(spot, Mark::Empty);
            }
        }
    }
}
