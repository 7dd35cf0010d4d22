//! The rules. The same level and the same inputs at the same ticks give the same world.

mod fight;
mod lifts;

use std::collections::BTreeSet;

use gridcast::{Level, Role, Side};

use super::exits::{is_floor_exit, is_switch};
use super::input::{Input, Inputs};
use super::maze::Maze;
use super::monster::Monster;
use super::rules;
use super::stance::{Millis, Motion, Span, Stance, clockwise};
use crate::itinerary::is_secret_exit;
use crate::relief::Spot;
use crate::things::TileIndex;
use crate::tile::{Tile, beside};

pub const TICK: Millis = 20;
pub const FULL_HEALTH: u32 = 100;
const STEP_TIME: Millis = 260;
const TURN_TIME: Millis = 240;
const MESSAGE_TIME: Millis = 4000;
const ENDING_TIME: Millis = 1200;
/// How far ahead the map fills in.
const SIGHT_TILES: usize = 3;

/// What the player takes from level to level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kit {
    pub health: u32,
    pub gold: u32,
    pub might: u32,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            health: FULL_HEALTH,
            gold: 0,
            might: 0,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    pub kit: Kit,
    pub keys: BTreeSet<&'static str>,
    pub motion: Motion,
    /// The side of what the motion ran into.
    pub bump: Option<Side>,
    pub swing: Span,
    pub hurt: Span,
    pub seen: BTreeSet<Tile>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    pub is_won: bool,
    pub by_secret_exit: bool,
    /// The place among the level's things of the exit that was taken.
    pub exit: Option<usize>,
    pub fade: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub struct World {
    pub now: Millis,
    pub player: Player,
    pub maze: Maze,
    pub monsters: Vec<Monster>,
    /// Where each monster is going, stands or lies.
    pub haunts: TileIndex,
    pub slain: usize,
    /// Where the level's things were placed.
    pub things: TileIndex,
    /// The level's things that have been picked up.
    pub taken: BTreeSet<usize>,
    pub message: (String, Span),
    pub ending: Option<Ending>,
    pub sounds: Vec<String>,
    dice: fastrand::Rng,
}

impl World {
    pub fn new(level: &Level, kit: Kit) -> Self {
        let (maze, start) = (Maze::new(level), level.start());
        let stance = Stance::nearest(start.position(), start.degrees());
        let spot = maze.relief.spot_at(stance.tile, start.elevation());
        let motion = Motion::at_rest(stance.moved_to(spot));
        let (keys, seen, never) = (BTreeSet::new(), BTreeSet::new(), Span::default());
        let enemies = level
            .things()
            .iter()
            .enumerate()
            .filter(|(_, thing)| thing.role() == Role::Enemy);
        let mut world = Self {
            now: 0,
            player: Player {
                kit,
                keys,
                motion,
                bump: None,
                swing: never,
                hurt: never,
                seen,
            },
            monsters: enemies
                .map(|(index, thing)| Monster::new(index, thing, &maze.relief))
                .collect(),
            maze,
            haunts: TileIndex::default(),
            slain: 0,
            things: TileIndex::of_things(level),
            taken: BTreeSet::new(),
            message: (String::new(), never),
            ending: None,
            sounds: Vec::new(),
            dice: fastrand::Rng::with_seed(1),
        };
        world.find_haunts();
        world.say(level.property("intro").unwrap_or(level.name()));
        world.look_around(level);
        world
    }

    /// A fresh world for an edited level, with the player as they were unless a wall is now there.
    pub fn carried_to(&self, level: &Level) -> Self {
        let mut world = Self {
            now: self.now,
            message: self.message.clone(),
            ..Self::new(level, Kit::default())
        };
        let (start, spot) = (world.player.motion, self.player.motion.to.spot());
        if self.player.kit.health > 0 {
            world.player = self.player.clone();
        }
        let ways = world.maze.at(level, world.now);
        if ways.is_barred(spot) || !ways.relief().has_room(spot) {
            world.player.motion = start;
        } else if !ways.relief().has_room(self.player.motion.from.spot()) {
            world.player.motion = Motion::at_rest(self.player.motion.to);
        }
        let spot = world.player.motion.to.spot();
        world.monsters.retain(|monster| !monster.stands_on(spot));
        world.find_haunts();
        world
            .maze
            .doors
            .entry(spot.tile)
            .and_modify(|door| door.is_open = true);
        world
    }

    fn find_haunts(&mut self) {
        let tiles = self.monsters.iter().map(|monster| monster.motion.to.tile);
        self.haunts = tiles.zip(0..).collect();
    }

    pub fn tick(&mut self, level: &Level, inputs: &mut Inputs) {
        self.now += TICK;
        if self.ending.is_some() {
            return self.maze.relief.halt_lifts();
        }
        self.move_lifts();
        if self.player.motion.span.is_over(self.now) {
            self.land();
            self.arrive(level);
            if self.player.swing.is_over(self.now) && inputs.take_attack() {
                self.swing(level);
            }
            if let Some(input) = inputs.take_move().filter(|_| self.ending.is_none()) {
                self.obey(level, input);
            }
        }
        if self.ending.is_none() {
            self.move_monsters(level);
        }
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

    /// Whether an inner face is straight ahead.
    fn is_fenced_in(&self, level: &Level) -> bool {
        let here = self.player.motion.to;
        here.spot().is_ground() && level.has_inner_face(here.tile[0], here.tile[1], here.facing)
    }

    fn touches_ahead(&self) -> bool {
        let (here, relief) = (self.player.motion.to, &self.maze.relief);
        relief.touches_from(relief.floor(here.spot()), here.ahead())
    }

    /// Works the door, pushwall or switch ahead, or else the lift underfoot.
    fn operate(&mut self, level: &Level) {
        let here = self.player.motion.to;
        let (ahead, monsters, haunts) = (here.ahead(), &self.monsters, &self.haunts);
        let is_taken = |spot: Spot| haunts.at(spot.tile).any(|it| monsters[it].stands_on(spot));
        let ways = self.maze.at(level, self.now);
        let switch = (self.things.at(ahead))
            .find(|&it| is_switch(&level.things()[it], here.facing.opposite()));
        let is_fenced = self.is_fenced_in(level) && !ways.is_block(ahead);
        let sound = if is_fenced || !self.touches_ahead() {
            "nothing"
        } else if let Some(switch) = switch {
            self.leave_by(level, switch);
            "switch"
        } else if let Some(door) = self.maze.doors.get(&ahead) {
            let was_open = door.is_open;
            if let Some(key) = door
                .key
                .clone()
                .filter(|key| !self.player.keys.contains(key.as_str()))
            {
                self.say(format!("Locked. It takes the {key} key."));
                "door_locked"
            } else if is_taken(Spot::ground(ahead)) || !self.maze.toggle_door(ahead, self.now) {
                return;
            } else if was_open {
                "door_close"
            } else {
                "door_open"
            }
        } else if self
            .maze
            .push(level, self.now, ahead, here.facing, is_taken)
        {
            self.say("The wall grinds away.");
            "pushwall"
        } else {
            "nothing"
        };
        match self.maze.relief.lift_at(here.spot()) {
            Some(lift) if sound == "nothing" => self.maze.relief.lifts[lift].hurry(),
            _ => self.sounds.push(sound.into()),
        }
    }

    /// Takes what lies on the player's tile, and leaves by it if it is an exit.
    fn arrive(&mut self, level: &Level) {
        let spot = self.player.motion.to.spot();
        self.look_around(level);
        let is_here = |&index: &usize| self.maze.relief.spot_of(&level.things()[index]) == spot;
        let here = Vec::from_iter(self.things.at(spot.tile).filter(is_here));
        for &index in &here {
            let thing = &level.things()[index];
            let is_pickup = matches!(thing.role(), Role::Pickup | Role::Treasure);
            let is_wanted =
                || rules::gift(thing.kind()).heals == 0 || self.player.kit.health < FULL_HEALTH;
            if is_pickup && is_wanted() && self.taken.insert(index) {
                self.receive(thing.kind());
            }
        }
        if let Some(exit) = here
            .into_iter()
            .find(|&it| is_floor_exit(&level.things()[it]))
        {
            self.leave_by(level, exit);
        }
    }

    fn receive(&mut self, kind: &str) {
        let (gift, kit) = (rules::gift(kind), &mut self.player.kit);
        kit.health = FULL_HEALTH.min(kit.health + gift.heals);
        kit.gold = kit.gold.saturating_add(gift.gold);
        kit.might += gift.might;
        self.player.keys.extend(gift.key.as_deref());
        self.sounds.push(gift.sound.clone());
        self.say(format!("You take the {}.", kind.replace('_', " ")));
        if gift.ends {
            self.end(true);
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

    fn say(&mut self, message: impl Into<String>) {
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
