//! Enemies, projectiles and whatever else runs a pack's script.

mod actions;
mod behaviours;
mod climb;
mod flight;
mod walk;
mod wings;

use serde::{Deserialize, Serialize};

use super::World;
use super::altitude::Altitude;
use super::grid::Mark;
use super::maths::{Heading, Point, Tile, distance, tile_of};
use super::view::Sighting;
use crate::game::hash::is_default;
use crate::game::pack::{Kind, Pack, SoundName, sequence};
use climb::Stature;
use wings::Wings;

/// How an actor takes up room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    /// It blocks movement and can be shot.
    Living,
    /// It marks its tile, which holds a door or a pushwall, but blocks nobody.
    Harmless,
    /// The same, but it never replaces or clears a mark. In a map of version 2 it marks nothing.
    Corpse,
    /// It marks nothing.
    Airborne,
    Gone,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Actor {
    /// Its place among the pack's actors, and in that kind's steps.
    pub kind: usize,
    pub step: usize,
    /// Tics left in the step. At 0 the step never ends.
    pub(super) timer: i32,
    pub body: Body,
    pub health: i32,
    pub position: Point,
    pub previous_position: Point,
    /// The tile that it is walking to, or stands on. Its mark, area and range all go by this.
    pub goal: Tile,
    pub(super) area: Option<u16>,
    pub(super) heading: Option<Heading>,
    /// The way it faces or flies.
    pub angle: i32,
    pub(super) left_to_go: i32,
    pub(super) awaited_door: Option<u32>,
    /// Once it has been in view, it acts even in an area that is not awake.
    pub(super) is_activated: bool,
    pub(super) is_ambusher: bool,
    pub is_alert: bool,
    /// Tics until it becomes alert, once it has noticed the player.
    reaction: i32,
    may_turn_back: bool,
    /// Whether its latest look for a line to the player found none.
    is_hidden: bool,
    /// Throws in this attack, chances to swoop that it has let go by, or turns in the victory run.
    count: u8,
    has_scored: bool,
    pub flash_tics: i32,
    pub(super) sighting: Sighting,
    #[serde(default, skip_serializing_if = "is_default")]
    pub altitude: Altitude,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) stature: Stature,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wings: Option<Wings>,
}

impl Actor {
    pub(super) fn new(
        pack: &Pack,
        kind: usize,
        sequence: &str,
        skill: u32,
        position: Point,
    ) -> Self {
        let Kind {
            states,
            health,
            airborne,
            ..
        } = &pack.actors[kind];
        let step = states
            .start_of(sequence)
            .or(states.start_of(sequence::START))
            .unwrap_or(0);
        Self {
            kind,
            step,
            timer: states.steps[step].tics.into(),
            body: match health {
                _ if *airborne => Body::Airborne,
                Some(_) => Body::Living,
                None => Body::Harmless,
            },
            health: health.map_or(0, |health| health.at(skill)),
            position,
            previous_position: position,
            goal: tile_of(position),
            area: None,
            heading: None,
            angle: 0,
            left_to_go: 0,
            awaited_door: None,
            is_activated: false,
            is_ambusher: false,
            is_alert: false,
            reaction: 0,
            may_turn_back: false,
            is_hidden: false,
            count: 0,
            has_scored: false,
            flash_tics: 0,
            sighting: Sighting::NEVER,
            altitude: Altitude::default(),
            stature: Stature::default(),
            wings: pack.actors[kind].has_wings().then(Wings::default),
        }
    }

    /// Whether it is of a sort that marks its tile.
    pub(super) fn takes_room(&self) -> bool {
        self.body != Body::Airborne && self.wings.is_none()
    }

    pub fn is_shootable(&self) -> bool {
        self.body == Body::Living
    }
}

/// An actor while it acts, with the world that it acts on.
pub struct Acting<'a> {
    me: Actor,
    index: usize,
    kind: &'a Kind,
    world: &'a mut World,
}

impl Acting<'_> {
    pub(super) fn run(world: &mut World, index: usize, act: impl FnOnce(&mut Acting)) {
        let (pack, me) = (world.pack.clone(), world.actors[index]);
        let mut acting = Acting {
            me,
            index,
            kind: &pack.actors[me.kind],
            world,
        };
        act(&mut acting);
        acting.world.actors[index] = acting.me;
    }

    pub(super) fn take_turn(&mut self) {
        if matches!(self.me.body, Body::Living | Body::Harmless) && self.me.takes_room() {
            self.world.grid.set_mark(self.me.spot(), Mark::Empty);
        }
        self.run_timer();
        if let Some(behaviour) = self.kind.states.steps[self.me.step]
            .behaviour
            .filter(|_| self.me.body != Body::Gone)
        {
            self.behave(behaviour);
        }
        let marks = match self.me.body {
            Body::Living | Body::Harmless => true,
            Body::Corpse => {
                self.world.corpses_block && self.world.grid.mark_on(self.me.spot()) == Mark::Empty
            }
            Body::Airborne | Body::Gone => false,
        };
        if marks && self.me.takes_room() {
            let mark = Mark::Actor(self.index as u32);
            self.world.grid.set_mark(self.me.spot(), mark);
        }
    }

    /// An action that enters a sequence has that sequence's first step passed over, but not its time.
    fn run_timer(&mut self) {
        if self.me.timer == 0 {
            return;
        }
        let steps = &self.kind.states.steps;
        self.me.timer -= self.world.tics();
        while self.me.timer <= 0 && self.me.body != Body::Gone {
            steps[self.me.step]
                .actions
                .iter()
                .for_each(|action| self.perform(action));
            self.me.step = steps[self.me.step].next;
            match steps[self.me.step].tics {
                0 => return self.me.timer = 0,
                tics => self.me.timer += i32::from(tics),
            }
        }
    }

    /// Starts a sequence. Returns false, and changes nothing, if this kind has none of that name.
    fn enter(&mut self, sequence: &str) -> bool {
        let Some(step) = self.kind.states.start_of(sequence) else {
            return false;
        };
        (self.me.step, self.me.timer) = (step, self.kind.states.steps[step].tics.into());
        true
    }

    pub(super) fn become_alert(&mut self) {
        self.call(&self.kind.sounds.alert);
        self.enter(sequence::CHASE);
        (self.me.is_alert, self.me.may_turn_back) = (true, true);
        if self.me.awaited_door.take().is_some() {
            self.me.left_to_go = 0;
        }
    }

    pub(super) fn suffer(&mut self, damage: i32) {
        self.me.health =
            self.me
                .health
                .saturating_sub(if self.me.is_alert { damage } else { 2 * damage });
        if self.me.health <= 0 {
            return self.die();
        }
        if !self.me.is_alert {
            self.become_alert();
        }
        self.call(&self.kind.sounds.pain);
        if self.me.health % 2 != 0 || !self.enter(sequence::PAIN_EVEN) {
            self.enter(sequence::PAIN);
        }
    }

    /// Where corpses block, the mark on its old goal, if that was another tile, stays behind.
    pub(super) fn die(&mut self) {
        if !std::mem::replace(&mut self.me.has_scored, true) {
            self.world.award(self.kind.points);
        }
        self.world.kills.found += 1;
        self.world.killed_from = self.world.player.position;
        (self.me.body, self.me.goal) = (Body::Corpse, tile_of(self.me.position));
        let spot = (self.world.grid.relief).spot_under(self.me.goal, self.me.altitude.feet);
        self.me.stature.storey = spot.storey;
        self.world.drop_one_of(&self.kind.drops, spot);
        if self.world.corpses_block && self.me.takes_room() {
            self.world.grid.set_mark(spot, Mark::Empty);
        } else {
            self.unmark();
        }
        self.enter(sequence::DIE);
    }

    fn call(&mut self, sound: &Option<SoundName>) {
        self.world.play(sound, Some(self.me.position));
    }

    fn hurt_player(&mut self, damage: i32) {
        self.world.note_blow(&self.me, damage);
        self.world
            .hurt_player(damage, self.me.position, self.kind.poison);
    }

    fn is_awake(&self) -> bool {
        self.world.areas.is_awake(self.me.area)
    }

    fn range(&self) -> i32 {
        self.world.range_of(&self.me)
    }

    /// The distance between its true position and the player's.
    fn gap(&self) -> i32 {
        self.gap_from(self.me.position)
    }

    /// A player who is wholly above or below it is as good as far away.
    fn gap_from(&self, position: Point) -> i32 {
        if self.is_level_with_player() {
            distance(position, self.world.player.position)
        } else {
            i32::MAX
        }
    }

    fn is_level_with_player(&self) -> bool {
        self.me.altitude.is_level_with(&self.world.player.altitude)
    }
}
