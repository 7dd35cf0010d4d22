//! A bot that is told where to go and what to use, and does the walking and fighting itself.

use super::combat::{BLADE_RANGE, Foe};
use super::way::{Range, STRAIGHT, Way};
use super::{beside, follow, is_needed_at, is_perched, nod_toward, operate_toward, turn_toward};
use crate::game::world::grid::Feature;
use crate::game::world::maths::*;
use crate::game::world::{TICS_PER_SECOND, World};
use crate::game::{Command, Gaze};
use crate::relief::{Spot, Storey};

/// It gives an errand up after this long in all, or this long with no way.
const PATIENCE_TICS: u32 = 180 * TICS_PER_SECOND;
const WAYLESS_TICS: u32 = 30 * TICS_PER_SECOND;
/// It searches for supplies, for prey and for a way that was shut only this often.
const SEARCH_TICS: u32 = 20;
/// A fight in which no enemy is hurt for this long is broken off, for as long again.
const STALEMATE_TICS: u32 = 4 * TICS_PER_SECOND;
/// The health and the ammunition below which it goes some steps out of its way for more.
const SUPPLIES: [(u32, u32, u32); 2] = [(80, 75, 8), (45, 12, 24)];
const HUNTING_STEPS: u32 = 30;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Errand {
    /// Walks onto a cell's ground or a wall's top, such as a plate, a lift, a teleporter or a key.
    Go(Tile),
    /// The same for the top of a roof or a bridge.
    GoAloft(Tile),
    /// As `Go`, with no stop for enemies or supplies.
    Dash(Tile),
    /// Walks up to a switch, an alcove, a sign or a pushwall, and uses it.
    Use(Tile),
    /// Stands and looks one way. `slope` is the rise of the line of sight for each tile ahead.
    Look {
        degrees: f64,
        slope: f64,
        seconds: f64,
    },
    Wait(f64),
    /// Kills all that it can walk to nearby, with no drop, lift, plate or trigger on the way.
    Hunt,
    /// Takes the nearest exit.
    Leave,
}

/// Runs errands in order. Between them and during them it fights, and picks up what it needs.
pub struct Courier<'a> {
    /// The one in hand comes first.
    errands: &'a [Errand],
    task: Task,
    detour: Option<Way>,
    /// The health of all enemies, and the clock when that last changed or no fight was on.
    progress: (i32, u32),
}

/// How the errand in hand stands.
#[derive(Default)]
struct Task {
    way: Option<Way>,
    /// All tics, those with no way, and those spent standing as it was told to.
    tics: u32,
    wayless_tics: u32,
    standing_tics: u32,
}

impl<'a> Courier<'a> {
    pub fn new(errands: &'a [Errand]) -> Self {
        Self {
            errands,
            task: Task::default(),
            detour: None,
            progress: (0, 0),
        }
    }

    pub fn errands_left(&self) -> usize {
        self.errands.len()
    }

    /// The next tick's command, or why the errand in hand cannot be done.
    pub fn command(&mut self, world: &World) -> Result<Command, &'static str> {
        let errand = *self.errands.first().ok_or("no errand is left")?;
        self.task.tics += 1;
        if self.task.wayless_tics > WAYLESS_TICS {
            return Err("there is no way");
        } else if self.task.tics > PATIENCE_TICS {
            return Err("it is stuck");
        }
        let is_hurried = matches!(errand, Errand::Dash(_)) || world.damage_underfoot() > 0;
        let command = match self.foe(world) {
            Some(foe) if !is_hurried => foe.engage(world),
            Some(foe) if distance(foe.actor.position, world.player.position) < BLADE_RANGE => {
                let walk = self.run(world, errand);
                Command {
                    forward: walk.forward,
                    sideways: walk.sideways,
                    ..foe.engage(world)
                }
            }
            _ if is_hurried => self.run(world, errand),
            _ => (self.fetch_supplies(world)).unwrap_or_else(|| self.run(world, errand)),
        };
        let has_gaze = command.gaze != Gaze::HELPED;
        Ok(Command {
            gaze: if has_gaze {
                command.gaze
            } else {
                nod_toward(world, None)
            },
            ..command
        })
    }

    fn foe<'w>(&mut self, world: &'w World) -> Option<Foe<'w>> {
        let health = world.actors.iter().map(|it| it.health.max(0)).sum();
        let stale_tics = world.clock - self.progress.1;
        let is_broken_off = (STALEMATE_TICS..2 * STALEMATE_TICS).contains(&stale_tics);
        let foe = Foe::of(world, if is_broken_off { 2 * TILE } else { i32::MAX });
        if health != self.progress.0
            || foe.is_none() && !is_broken_off
            || stale_tics >= 2 * STALEMATE_TICS
        {
            self.progress = (health, world.clock);
        }
        foe
    }

    fn fetch_supplies(&mut self, world: &World) -> Option<Command> {
        let is_wanted = |way: &Way| {
            SUPPLIES
                .iter()
                .any(|it| is_needed_at(world, way.end, it.0, it.1))
        };
        self.detour
            .take_if(|way| !way.keep_up(world) || !is_wanted(way));
        let is_steady = world.players_lift().is_none() && !is_perched(world);
        if self.detour.is_none() && is_steady && world.clock.is_multiple_of(SEARCH_TICS) {
            let needs = SUPPLIES.into_iter();
            self.detour = needs
                .filter(|it| world.kit.health < it.0 || world.kit.ammo < it.1)
                .find_map(|(health, ammo, steps)| {
                    let is_needed = |spot| is_needed_at(world, spot, health, ammo);
                    Way::to(world, Range::Detour(steps * STRAIGHT), is_needed)
                });
        }
        Some(follow(world, &self.detour.as_ref()?.route()))
    }

    fn run(&mut self, world: &World, errand: Errand) -> Command {
        let (command, is_done) = match errand {
            Errand::Go(tile) | Errand::Dash(tile) => self.go(world, Spot::ground(tile)),
            Errand::GoAloft(tile) => {
                let storey = Storey::Roof;
                self.go(world, Spot { tile, storey })
            }
            Errand::Use(tile) => self.work(world, |spot, step| {
                add(spot.tile, step) == tile && is_usable(world, spot, step)
            }),
            Errand::Look {
                degrees,
                slope,
                seconds,
            } => {
                let look = Command {
                    turn: turn_toward(world, from_degrees(degrees)),
                    gaze: nod_toward(world, Gaze::new(Some(slope), 0.0).slope),
                    ..Command::default()
                };
                (look, self.has_stood(seconds))
            }
            Errand::Wait(seconds) => (Command::default(), self.has_stood(seconds)),
            Errand::Hunt => self.hunt(world),
            Errand::Leave => (self.leave(world), false),
        };
        if is_done {
            (self.errands, self.task) = (&self.errands[1..], Task::default());
        }
        command
    }

    fn has_stood(&mut self, seconds: f64) -> bool {
        self.task.standing_tics += 1;
        f64::from(self.task.standing_tics) >= seconds * f64::from(TICS_PER_SECOND)
    }

    /// The way to a goal, which is searched for again once it has been left or is shut.
    fn way(&mut self, world: &World, is_goal: impl Fn(Spot) -> bool) -> Option<&Way> {
        let task = &mut self.task;
        task.way.take_if(|way| !way.keep_up(world));
        if task.way.is_none() && task.wayless_tics.is_multiple_of(SEARCH_TICS) {
            task.way = Way::to(world, Range::Anywhere, is_goal);
        }
        task.wayless_tics = if task.way.is_some() {
            0
        } else {
            task.wayless_tics + 1
        };
        task.way.as_ref()
    }

    /// It ends in the middle of its cell, so that it rides a lift and takes what lies there.
    fn go(&mut self, world: &World, goal: Spot) -> (Command, bool) {
        let Some(way) = self.way(world, |spot| spot == goal) else {
            return (Command::default(), false);
        };
        let is_central = distance(world.player.position, centre_of(way.end.tile)) < TILE / 4;
        let is_done = way.is_done() && is_central && !is_perched(world);
        let mut command = follow(world, &way.route());
        if way.is_done() {
            command.turn = 0;
        }
        (if is_done { Command::default() } else { command }, is_done)
    }

    /// Uses the nearest block that is wanted, by where it stands and the step toward the block.
    fn work(&mut self, world: &World, is_wanted: impl Fn(Spot, Tile) -> bool) -> (Command, bool) {
        let target = |spot| beside(world, spot).find(|&(step, _)| is_wanted(spot, step));
        let Some(way) = self.way(world, |spot| target(spot).is_some()) else {
            return (Command::default(), false);
        };
        match target(way.end).filter(|_| way.is_done() && !is_perched(world)) {
            Some((step, tile)) => {
                let mut command = operate_toward(world, step);
                command.operate &=
                    world.player.attack.is_none() && world.tile_in_reach() == Some(tile);
                (command, command.operate)
            }
            None => (follow(world, &way.route()), false),
        }
    }

    fn hunt(&mut self, world: &World) -> (Command, bool) {
        let is_prey = |spot| (world.actors.iter()).any(|it| it.is_shootable() && it.spot() == spot);
        let way = &mut self.task.way;
        way.take_if(|way| {
            !way.keep_up(world) || way.is_done() || world.clock.is_multiple_of(SEARCH_TICS)
        });
        if way.is_none() {
            *way = Way::to(world, Range::Detour(HUNTING_STEPS * STRAIGHT), is_prey);
        }
        way.as_ref().map_or((Command::default(), true), |way| {
            (follow(world, &way.route()), false)
        })
    }

    fn leave(&mut self, world: &World) -> Command {
        let is_switch = |spot: Spot, step: Tile| match world.grid.feature(add(spot.tile, step)) {
            Feature::Switch { east_west_only, .. } => step[1] == 0 || !east_west_only,
            _ => false,
        };
        let has_switch = |spot| beside(world, spot).any(|(step, _)| is_switch(spot, step));
        let is_exit = |spot| matches!(world.grid.feature_on(spot), Feature::Exit { .. });
        match self.way(world, |spot| has_switch(spot) || is_exit(spot)) {
            Some(way) if is_exit(way.end) || !way.is_done() => follow(world, &way.route()),
            Some(_) => self.work(world, is_switch).0,
            None => Command::default(),
        }
    }
}

/// Whether Use does something to a block that is a step ahead.
fn is_usable(world: &World, from: Spot, step: Tile) -> bool {
    let (axis, tile) = (usize::from(step[0] == 0), add(from.tile, step));
    let (wiring, face) = (world.wiring(), side_toward(axis, -step[axis]));
    let has_fixture = wiring.switch_at(tile, face).is_some()
        || wiring.alcove_at(tile, face).is_some()
        || wiring.sign_at(tile, face).is_some();
    has_fixture && world.grid.relief.reaches_fixture_from(from, tile)
        || match world.grid.feature(tile) {
            Feature::Pushwall => world.has_way_for(tile, add(tile, step)),
            Feature::Switch { .. } => true,
            _ => false,
        }
}
