//! The rules. The same level and the same inputs at the same ticks give the same world.

mod fight;
mod hands;
mod lifts;
mod memory;
mod tally;
mod wired;

use std::collections::BTreeSet;
use std::sync::Arc;

use gridcast::{Level, Role, Side};
use serde::{Deserialize, Serialize};

pub use memory::Memory;
pub use tally::Tally;
pub use wired::Transit;

use super::exits::is_floor_exit;
use super::input::{Command, Input, Inputs};
use super::maze::Maze;
use super::monster::Monster;
use super::rules::Rules;
use super::stance::{Millis, Motion, Span, Stance, clockwise};
use crate::game::Key;
use crate::itinerary::is_secret_exit;
use crate::relief::Spot;
use crate::things::{TileIndex, is_loot};
use crate::tile::{Tile, beside};
use crate::wires::{Circuit, Part, Passage, Wiring};

pub const TICK: Millis = 20;
pub const TICKS_PER_SECOND: u32 = (1000 / TICK) as u32;
pub const FULL_HEALTH: u32 = 100;
const STEP_TIME: Millis = 260;
const TURN_TIME: Millis = 240;
const MESSAGE_TIME: Millis = 4000;
const ENDING_TIME: Millis = 1200;
/// How far ahead the map fills in.
const SIGHT_TILES: usize = 3;

/// What the player takes from level to level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub health: u32,
    pub gold: u32,
    pub might: u32,
    /// The bit of each key. They go through passages, but not through exits.
    pub keys: u8,
}

impl Kit {
    pub fn has(self, key: Key) -> bool {
        self.keys & key.bit() != 0
    }
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            health: FULL_HEALTH,
            gold: 0,
            might: 0,
            keys: 0,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub kit: Kit,
    pub motion: Motion,
    /// The side of what the motion ran into.
    #[serde(skip)]
    pub bump: Option<Side>,
    pub swing: Span,
    pub hurt: Span,
    /// The side that the latest blow came from.
    #[serde(skip)]
    pub hurt_from: Option<Side>,
    /// Runs from one harm of the floor underfoot to the next.
    burn: Option<Span>,
    /// The tile that they were put on. Its teleporter or passage waits until they have left it.
    arrived_on: Option<Tile>,
    /// Fades from the view after an arrival.
    #[serde(skip)]
    pub veil: Option<(Transit, Span)>,
    pub seen: BTreeSet<Tile>,
    /// Whether nothing hurts them, as they try out a level of their own.
    #[serde(skip)]
    pub is_unhurt: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    pub is_won: bool,
    pub by_secret_exit: bool,
    /// The place among the level's things of the exit that was taken.
    pub exit: Option<usize>,
    pub fade: Span,
}

pub struct World {
    pub rules: Arc<Rules>,
    pub wiring: Arc<Wiring>,
    /// All that the wires lead to, but for lights.
    driven: Arc<[Part]>,
    pub circuit: Circuit,
    pub now: Millis,
    pub player: Player,
    pub maze: Maze,
    pub monsters: Vec<Monster>,
    /// Where each monster is going, stands or lies.
    pub haunts: TileIndex,
    /// Where the level's things were placed.
    pub things: TileIndex,
    /// The level's things that have been picked up.
    pub taken: BTreeSet<usize>,
    pub message: (String, Span),
    pub ending: Option<Ending>,
    /// The passage that the player has just stepped into, which is not the world's to follow.
    pub departure: Option<Passage>,
    pub sounds: Vec<String>,
    dice: fastrand::Rng,
}

impl World {
    /// `wiring` is that of the level as it was loaded.
    pub fn new(level: &Level, rules: Arc<Rules>, wiring: Arc<Wiring>) -> Self {
        let mut maze = Maze::new(level);
        let parts = wiring.senders().iter().flat_map(|sender| &sender.parts);
        let driven = BTreeSet::from_iter(parts.filter(|it| !matches!(it, Part::Light(_))));
        for &&part in &driven {
            match part {
                Part::Door(tile) if wiring.starts_on(part) => maze.fling_open(tile),
                Part::Lift(lift) => maze.relief.lifts[lift].send(false),
                _ => {}
            }
        }
        let (start, never) = (Stance::at(level.start(), &maze.relief), Span::default());
        let things = level.things().iter().enumerate();
        let monsters =
            (things.filter(|(_, thing)| thing.role() == Role::Enemy)).map(|(index, it)| {
                Monster::new(level, index, rules.breed(it.kind()).clone(), &maze.relief)
            });
        let mut world = Self {
            now: 0,
            player: Player {
                kit: Kit::default(),
                motion: Motion::at_rest(start),
                bump: None,
                is_unhurt: false,
                swing: never,
                hurt: never,
                hurt_from: None,
                burn: None,
                arrived_on: Some(start.tile),
                veil: None,
                seen: BTreeSet::new(),
            },
            monsters: monsters.collect(),
            maze,
            haunts: TileIndex::default(),
            things: TileIndex::of_things(level),
            taken: BTreeSet::new(),
            message: (String::new(), never),
            ending: None,
            departure: None,
            sounds: Vec::new(),
            dice: fastrand::Rng::with_seed(1),
            circuit: Circuit::default(),
            driven: driven.into_iter().copied().collect(),
            rules,
            wiring,
        };
        world.find_haunts();
        world.say(level.property("intro").unwrap_or(level.name()));
        world.look_around(level);
        world
    }

    /// Gives the new world of an edited level the player as they were, unless a wall is now there.
    pub fn take_player_from(&mut self, level: &Level, old: &Self) {
        (self.now, self.message) = (old.now, old.message.clone());
        let (start, Motion { from, to, .. }) = (self.player.motion, old.player.motion);
        if old.player.kit.health > 0 {
            self.player = old.player.clone();
        }
        let ways = self.maze.at(level, self.now);
        if ways.is_barred(to.spot()) || !ways.relief().has_room(to.spot()) {
            self.player.motion = start;
        } else if ways.is_barred(from.spot()) || !ways.relief().has_room(from.spot()) {
            self.player.motion = Motion::at_rest(to);
        }
        self.make_room(level);
    }

    fn find_haunts(&mut self) {
        let tiles = self.monsters.iter().map(|monster| monster.motion.to.tile);
        self.haunts = tiles.zip(0..).collect();
    }

    /// Gives what it took of the inputs.
    pub fn tick(&mut self, level: &Level, inputs: &mut Inputs) -> Command {
        self.now += TICK;
        if self.ending.is_some() {
            self.maze.relief.halt_lifts();
            return Command::Wait;
        }
        self.run_wires(level);
        self.move_lifts();
        let mut command = Command::Wait;
        if self.ending.is_none() && self.player.motion.span.is_over(self.now) {
            self.land();
            self.arrive(level);
            if self.departure.is_some() || !self.player.motion.span.is_over(self.now) {
                inputs.forget_taps();
                return command;
            }
            command = self.heed(level, inputs);
        }
        if self.ending.is_none() {
            self.move_monsters(level);
        }
        command
    }

    fn heed(&mut self, level: &Level, inputs: &mut Inputs) -> Command {
        let attacks = self.player.swing.is_over(self.now) && inputs.take_attack();
        if attacks {
            self.swing(level);
        }
        let input = inputs.take_move().filter(|_| self.ending.is_none());
        if let Some(input) = input {
            self.obey(level, input);
        }
        Command::of(attacks, input)
    }

    fn obey(&mut self, level: &Level, input: Input) {
        let here = self.player.motion.to;
        let side = |quarters| clockwise(here.facing, quarters);
        self.player.bump = None;
        match input {
            Input::Forward => self.step(level, side(0)),
            Input::StepRight => self.step(level, side(1)),
            Input::Back => self.step(level, side(2)),
            Input::StepLeft => self.step(level, side(3)),
            Input::TurnRight => self
                .player
                .motion
                .begin(here.turned(side(1)), self.now, TURN_TIME),
            Input::TurnLeft => self
                .player
                .motion
                .begin(here.turned(side(3)), self.now, TURN_TIME),
            Input::Use | Input::Attack => self.operate(level),
        }
    }

    fn step(&mut self, level: &Level, side: Side) {
        let here = self.player.motion.to;
        let ways = self.maze.at(level, self.now);
        if let Some(there) = ways
            .step(here.spot(), side)
            .filter(|&it| !self.is_taken(it))
        {
            let time = ways.time_of_step(here.spot(), there, STEP_TIME);
            return (self.player.motion).begin(here.moved_to(there), self.now, time);
        }
        let is_at_hand = side == here.facing && !self.is_fenced_in(level) && self.touches_ahead();
        match self.maze.doors.get(&here.ahead()).filter(|_| is_at_hand) {
            Some(door) if !door.is_open => self.operate(level),
            _ => self.sounds.push("bump".into()),
        }
        self.player.bump = Some(side);
        self.player.motion.begin(here, self.now, STEP_TIME);
    }

    /// Sounds the end of a drop, in the tick that it ends.
    fn land(&mut self) {
        let Motion { from, to, span } = self.player.motion;
        if self.maze.relief.is_drop(from.spot(), to.spot()) && !span.is_over(self.now - TICK) {
            self.sounds.push("landing".into());
        }
    }

    /// Takes what lies on the player's tile, and leaves by it if it is a way out.
    fn arrive(&mut self, level: &Level) {
        let spot = self.player.motion.to.spot();
        self.look_around(level);
        let is_here = |&index: &usize| self.maze.relief.spot_of(&level.things()[index]) == spot;
        let here = Vec::from_iter(self.things.at(spot.tile).filter(is_here));
        for &index in here.iter().filter(|&&it| is_loot(&level.things()[it])) {
            if self.alcove_of(&level.things()[index]).is_none() {
                self.take(level, index);
            }
        }
        let exit = (here.into_iter()).find(|&it| is_floor_exit(&level.things()[it]));
        if let Some(exit) = exit {
            self.leave_by(level, exit);
        }
        if self.ending.is_none() {
            self.take_floor(level);
        }
    }

    fn look_around(&mut self, level: &Level) {
        let (ways, here) = (self.maze.at(level, self.now), self.player.motion.to);
        let ahead = ways.line(here.spot(), here.facing).take(SIGHT_TILES);
        for tile in ahead.map(|it| it.spot.tile).chain([here.tile]) {
            let unwalled = Side::ALL
                .into_iter()
                .filter(|&side| !ways.has_inner_face(tile, side));
            self.player
                .seen
                .extend(unwalled.map(|side| beside(tile, side)).chain([tile]));
        }
    }

    fn is_taken(&self, spot: Spot) -> bool {
        self.player.motion.to.spot() == spot || self.monster_on(spot).is_some()
    }

    fn monster_on(&self, spot: Spot) -> Option<usize> {
        let mut here = self.haunts.at(spot.tile);
        here.find(|&index| self.monsters[index].stands_on(spot))
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = (
            message.into(),
            Span {
                start: self.now,
                length: MESSAGE_TIME,
            },
        );
    }

    fn end(&mut self, is_won: bool) {
        self.ending.get_or_insert(self.ending_now(is_won));
    }

    fn leave_by(&mut self, level: &Level, exit: usize) {
        self.ending.get_or_insert(Ending {
            by_secret_exit: is_secret_exit(&level.things()[exit]),
            exit: Some(exit),
            ..self.ending_now(true)
        });
    }

    fn ending_now(&self, is_won: bool) -> Ending {
        Ending {
            is_won,
            by_secret_exit: false,
            exit: None,
            fade: Span {
                start: self.now,
                length: ENDING_TIME,
            },
        }
    }
}
