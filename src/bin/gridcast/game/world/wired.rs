//! Carries out what a level's wires ask of its doors, lifts, pushwalls and enemies.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use gridcast::Level;
use serde::{Deserialize, Serialize};

use super::actor::{Acting, Body};
use super::grid::{Feature, Shape};
use super::maths::{Point, TILE, Tile, centre_of, distance};
use super::{Actor, TICS_PER_SECOND, World};
use crate::wires::{Circuit, Part, Signal, Wiring};

/// All that wires add to the state of play. Without them it is the default, and is not stored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Wired {
    pub(super) circuit: Circuit,
    /// The actors that have yet to be released, with the bodies that they will have.
    held: BTreeMap<usize, Body>,
    /// Where the teleporter leads that the player has arrived on, and has not left since.
    pub(super) idle_teleporter: Option<Point>,
    /// Tics until a floor can do damage again.
    pub(super) respite_tics: i32,
}

/// How a level's wiring meets a world's lists. It follows from the level, and is not stored.
#[derive(Debug, Default)]
pub struct Connections {
    pub wiring: Wiring,
    /// Of each enemy that is held or that a wire names: its place among the things, and its actor.
    enemies: Vec<(usize, usize)>,
    /// Those that a wire names.
    pushwalls: Vec<Tile>,
}

impl Connections {
    /// How many actors keep their places in the list, as wires name them by those.
    pub(super) fn fixed_actors(&self) -> usize {
        self.enemies.last().map_or(0, |&(_, actor)| actor + 1)
    }
}

impl World {
    /// Hands a new world over to its wires. `actors` has the actor of each thing that made one.
    pub(super) fn connect(&mut self, level: &Level, wiring: Wiring, actors: &[(usize, usize)]) {
        let parts = wiring.senders().iter().flat_map(|sender| &sender.parts);
        let parts = BTreeSet::from_iter(parts.copied());
        let mut connections = Connections {
            wiring,
            ..Connections::default()
        };
        for &(thing, actor) in actors {
            let is_held = crate::wires::is_held(level, &level.things()[thing]);
            if is_held {
                self.hold_back(actor);
            }
            if is_held || parts.contains(&Part::Enemy(thing)) {
                connections.enemies.push((thing, actor));
            }
        }
        for part in parts {
            let is_on = self.wired.circuit.is_on(&connections.wiring, part);
            self.obey(part, is_on);
            match part {
                Part::Door(tile) if is_on => self.fling_open(tile),
                Part::Pushwall(tile) => connections.pushwalls.push(tile),
                _ => {}
            }
        }
        self.connections = Arc::new(connections);
        self.sounds.clear();
    }

    /// Tells the circuit where the player stands, and does what it asks.
    pub(super) fn run_wires(&mut self) {
        if self.connections.wiring.is_empty() || self.outcome.is_some() || self.victory.is_some() {
            return;
        }
        let connections = self.connections.clone();
        let (wiring, player) = (&connections.wiring, self.player);
        let (circuit, rate) = (&mut self.wired.circuit, TICS_PER_SECOND);
        for signal in circuit.tick(wiring, rate, player.tile, player.altitude.feet) {
            match signal {
                Signal::Pressed(tile) => self.sound(|it| &it.plate, Some(centre_of(tile))),
                Signal::Changed(part, is_on) => self.obey(part, is_on),
            }
        }
        // These may find their way blocked, so they try in every tick.
        for &tile in &connections.pushwalls {
            if self.grid.feature(tile) == Feature::Pushwall
                && self.wired.circuit.is_on(wiring, Part::Pushwall(tile))
                && let Some(way) = wiring.pushwall_way(tile)
            {
                self.push_by_wire(tile, way);
            }
        }
        for &(thing, actor) in &connections.enemies {
            if self.wired.circuit.is_on(wiring, Part::Enemy(thing)) {
                self.release(actor);
                self.wake(actor);
            }
        }
        self.suffer_the_floor();
        self.take_teleporter();
    }

    /// Sets the lights and the levers of a level's scene as the wires have left them.
    pub fn show_wires(&self, level: &mut Level) -> Result<()> {
        self.wired.circuit.show(self.wiring(), level)
    }

    pub fn wiring(&self) -> &Wiring {
        &self.connections.wiring
    }

    /// Whether a stored world has all that its level's wires name.
    pub(super) fn fits_its_wires(&self) -> bool {
        let fixed = self.connections.fixed_actors();
        self.wired.circuit.is_consistent(self.wiring())
            && fixed <= self.actors.len()
            && self.wired.held.keys().all(|&actor| actor < fixed)
    }

    /// Passes a wire's order to a door or a lift, which keeps it until the next.
    fn obey(&mut self, part: Part, is_on: bool) {
        match part {
            Part::Door(tile) => {
                if let Shape::Door(door) = self.grid.shape(tile) {
                    self.drive_door(door as usize, is_on);
                }
            }
            Part::Lift(lift) => {
                if let Some(lift) = self.grid.relief.lifts.get_mut(lift) {
                    lift.send(is_on);
                }
            }
            Part::Pushwall(_) | Part::Light(_) | Part::Enemy(_) => {}
        }
    }

    fn hold_back(&mut self, actor: usize) {
        self.wired.held.insert(actor, self.actors[actor].body);
        Acting::run(self, actor, |actor| actor.vanish());
    }

    /// Brings a held actor into the world, unless something is in its place.
    fn release(&mut self, index: usize) {
        let actor = self.actors[index];
        let Some(&body) = self.wired.held.get(&index) else {
            return;
        };
        let player = &self.player;
        let is_taken = distance(actor.position, player.position) <= TILE
            && actor.altitude.is_level_with(&player.altitude)
            || self.grid.is_blocked_on(actor.spot())
            || (self.actor_marking(actor.spot())).is_some_and(Actor::is_shootable);
        if !is_taken {
            self.wired.held.remove(&index);
            self.actors[index].body = body;
            self.actors[index].is_activated = true;
            self.sound(|sounds| &sounds.teleport, Some(actor.position));
        }
    }

    fn wake(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        if actor.is_shootable() && !actor.is_alert {
            (actor.is_activated, actor.is_ambusher) = (true, false);
            Acting::run(self, index, |actor| actor.become_alert());
        }
    }
}
