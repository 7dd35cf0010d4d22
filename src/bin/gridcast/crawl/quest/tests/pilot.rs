//! A player who presses keys, runs errands, and is recorded.

use std::time::Duration;

use gridcast::Side;

use crate::crawl::monster::Deed;
use crate::crawl::stance::{Millis, Stance, clockwise};
use crate::crawl::world::{TICK, World};
use crate::crawl::{Input, Quest};
use crate::relief::Spot;
use crate::stored::recording::CrawlRecording;
use crate::tile::Tile;
use crate::wires::Part;

const FURTHEST_STEPS: u32 = 200;
const MOST_MOVES: u32 = 600;
/// A blow that is nearer than this is dodged.
const DODGE_TIME: Millis = 320;
const READING_TIME: Millis = 2000;

#[derive(Debug, Clone, Copy)]
pub enum Errand {
    /// Walks there by the shortest way, and fights whatever comes alongside.
    Go(Tile),
    /// Each of these turns to a side first.
    Step(Side),
    Use(Side),
    Read(Side),
    Wait(Millis),
}

pub struct Pilot {
    pub quest: Quest,
    pub recording: CrawlRecording,
}

impl Pilot {
    pub fn new(quest: Quest) -> Self {
        let recording = CrawlRecording::new(&quest);
        Self { quest, recording }
    }

    pub fn world(&self) -> &World {
        &self.quest.crawl.world
    }

    pub fn stance(&self) -> Stance {
        self.world().player.motion.to
    }

    /// The level's number and the tile.
    pub fn place(&self) -> (u32, Tile) {
        (self.quest.number(), self.stance().tile)
    }

    pub fn wait(&mut self, millis: Millis) {
        for _ in 0..millis / TICK {
            let record = |command| self.recording.push(command);
            (self.quest.advance(Duration::from_millis(TICK), record)).unwrap();
        }
    }

    /// Taps each input, and waits for as long as a step takes, and until the player stands still.
    pub fn play(&mut self, inputs: &[Input]) {
        for &input in inputs {
            self.quest.crawl.tap(input);
            self.wait(280);
            while !self.world().player.motion.span.is_over(self.world().now) {
                self.wait(TICK);
            }
        }
    }

    pub fn run(&mut self, errands: &[Errand]) {
        for &errand in errands {
            assert!(self.quest.crawl.health() > 0, "fallen before {errand:?}");
            match errand {
                Errand::Go(tile) => self.go(tile),
                Errand::Step(side) => self.act_toward(side, Input::Forward),
                Errand::Use(side) => self.act_toward(side, Input::Use),
                Errand::Read(side) => {
                    self.face(side);
                    assert!(self.world().sign(self.quest.crawl.level()).is_some());
                    self.wait(READING_TIME);
                }
                Errand::Wait(millis) => self.wait(millis),
            }
        }
    }

    fn act_toward(&mut self, side: Side, input: Input) {
        self.face(side);
        self.play(&[input]);
    }

    fn face(&mut self, side: Side) {
        while self.stance().facing != side && self.quest.crawl.is_under_way() {
            let is_left = clockwise(self.stance().facing, 3) == side;
            self.play(&[if is_left {
                Input::TurnLeft
            } else {
                Input::TurnRight
            }]);
        }
    }

    fn go(&mut self, goal: Tile) {
        for _ in 0..MOST_MOVES {
            if !self.quest.crawl.is_under_way() {
                return;
            }
            match self.foe() {
                Some(side) => self.fight(side),
                None if self.stance().tile == goal => return,
                None => self.walk_toward(goal),
            }
        }
        panic!("stuck at {:?} on the way to {goal:?}", self.place());
    }

    /// The side that a monster is on.
    fn foe(&self) -> Option<Side> {
        let (world, here) = (self.world(), self.stance());
        let ways = world.maze.at(self.quest.crawl.level(), world.now);
        let mut sides = std::iter::once(here.facing).chain(Side::ALL);
        sides.find(|&side| {
            let next = ways.step(here.spot(), side);
            next.is_some_and(|next| world.monsters.iter().any(|it| it.stands_on(next)))
        })
    }

    fn fight(&mut self, side: Side) {
        self.face(side);
        let (world, level) = (self.world(), self.quest.crawl.level());
        let is_about_to_strike = world.target(level).is_some_and(|index| {
            let foe = &world.monsters[index];
            foe.deed == Deed::Aiming
                && foe.breed.reach == 1
                && foe.motion.span.is_over(world.now + DODGE_TIME)
        });
        let behind = (world.maze.at(level, world.now)).step(self.stance().spot(), side.opposite());
        let is_safe = |it: Spot| {
            world.wiring.damage_at(it.tile) == 0
                && world.wiring.teleporter_at(it.tile, 0).is_none()
                && world.wiring.passage_at(it.tile, 0).is_none()
        };
        if is_about_to_strike && behind.is_some_and(is_safe) {
            self.play(&[Input::Back]);
        } else {
            self.play(&[Input::Attack]);
        }
    }

    fn walk_toward(&mut self, goal: Tile) {
        let (world, here) = (self.world(), self.stance().spot());
        let mut unlocked = world.maze.clone();
        unlocked.doors.clear();
        let ways = unlocked.at(self.quest.crawl.level(), world.now);
        let distances = ways.distances(Spot::ground(goal), FURTHEST_STEPS);
        let steps_by = |side| Some((distances.steps_to(ways.step(here, side)?)?, side));
        let onward = Side::ALL
            .into_iter()
            .filter_map(steps_by)
            .min_by_key(|it| it.0);
        let (_, side) = onward.unwrap_or_else(|| panic!("no way from {here:?} to {goal:?}"));
        self.face(side);
        let (world, ahead) = (self.world(), self.stance().ahead());
        let ways = world.maze.at(self.quest.crawl.level(), world.now);
        if world.wiring.drives(Part::Door(ahead)) && ways.step(here, side).is_none() {
            self.wait(5 * TICK);
        } else {
            self.play(&[Input::Forward]);
        }
    }
}
