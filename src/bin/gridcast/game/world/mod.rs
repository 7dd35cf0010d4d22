//! One level in play. It is all integers, and depends on nothing but its commands.
//!
//! Several rules look like mistakes, and were. The original's demos depend on them.

mod actor;
mod aim;
mod airspace;
mod altitude;
mod areas;
mod bolt;
#[cfg(test)]
pub mod bot;
mod doors;
mod fixtures;
mod floors;
mod grid;
mod hashes;
mod items;
mod kit;
mod lifts;
mod lookups;
pub mod maths;
mod obstacles;
mod player;
mod pushwall;
mod rays;
mod sight;
mod sightline;
mod signs;
mod spawn;
mod tables;
#[cfg(test)]
mod tests;
mod trails;
mod view;
mod weapons;
mod wired;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use actor::{Actor, Body};
pub use altitude::Altitude;
pub use doors::FULLY_OPEN;
pub use grid::Shape;
pub use kit::Kit;
pub use pushwall::TICS_PER_TILE;
pub use signs::{Blow, Face, Hint};
pub use spawn::Setup;

use super::Command;
use super::hash::is_default;
use super::pack::{Pack, SoundName, Sounds};
use crate::relief::Spot;
use actor::Acting;
use grid::{Grid, Mark};
use lookups::Lookups;
use maths::{Point, Tile};

pub const TICS_PER_SECOND: u32 = 70;
/// How long a shot lights its surroundings.
pub const FLASH_TICS: i32 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// A tick is one tic.
    Live,
    /// A tick is four tics, and none of the original's faults is mended.
    Demo,
}

/// How a level ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Exit {
        secret: bool,
    },
    Died,
    Won,
    /// A pickup carries the player to the last level.
    Finale,
}

/// A scene that the player watches before the win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Victory {
    Run,
    /// The boss dies once more, in close-up.
    Replay,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Count {
    pub found: u32,
    pub total: u32,
}

/// A place in the table of random numbers.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Random(pub u8);

impl Random {
    /// From 0 to 255.
    fn draw(&mut self) -> i32 {
        self.0 = self.0.wrapping_add(1);
        tables::RANDOM[usize::from(self.0)].into()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct World {
    pub mode: Mode,
    /// From 1 to 4.
    pub skill: u32,
    is_secret_level: bool,
    /// Tics since the level began.
    pub clock: u32,
    pub random: Random,
    pub grid: Grid,
    areas: areas::Areas,
    pub doors: Vec<doors::Door>,
    pub pushwalls: Vec<pushwall::Pushwall>,
    pub thrown_switch: Option<Tile>,
    /// A drop takes the first free place, and pickups are taken in this order.
    pub items: Vec<Option<items::Item>>,
    decorations: usize,
    pub actors: Vec<Actor>,
    /// How many actors there may be, with those that are spawned in play.
    most_actors: usize,
    pub player: player::Player,
    pub kit: Kit,
    pub signs: signs::Signs,
    pub kills: Count,
    pub secrets: Count,
    pub treasures: Count,
    /// Where the player stood at the latest kill.
    killed_from: Point,
    pub victory: Option<Victory>,
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "is_default")]
    wired: wired::Wired,

    #[serde(skip)]
    pub pack: Arc<Pack>,
    /// What was heard in the latest tick, and where, unless at the player.
    #[serde(skip)]
    pub sounds: Vec<(SoundName, Option<Point>)>,
    /// Whether a gun was fired or an actor was hit in this tick.
    #[serde(skip)]
    is_noisy: bool,
    #[serde(skip)]
    visible: rays::VisibleTiles,
    #[serde(skip)]
    lookups: Lookups,
    #[serde(skip)]
    trails: trails::Trails,
    #[serde(skip)]
    setting: Option<Arc<sightline::Setting>>,
    #[serde(skip)]
    connections: Arc<wired::Connections>,
    /// Whether a corpse holds a door open and a pushwall back, as it does in a map of version 1.
    #[serde(skip)]
    corpses_block: bool,
    /// Whether nothing hurts the player, who is trying out a level of their own.
    #[serde(skip)]
    pub is_unhurt: bool,
}

impl World {
    /// The length of a tick.
    pub fn tics(&self) -> i32 {
        match self.mode {
            Mode::Live => 1,
            Mode::Demo => 4,
        }
    }

    pub fn tick(&mut self, command: Command) {
        self.begin_tick();
        if self.victory.is_none() {
            self.move_doors();
        }
        self.move_pushwalls();
        self.move_lifts();
        self.update_setting();
        self.act_as_player(command);
        self.run_wires();
        // An actor that is spawned on the way acts in this same tick.
        let mut index = 0;
        while let Some(actor) = self.actors.get(index) {
            if actor.body != Body::Gone && (actor.is_activated || self.areas.is_awake(actor.area)) {
                Acting::run(self, index, |actor| actor.take_turn());
            }
            index += 1;
        }
        self.sweep_away_the_gone();
        self.settle_bodies();
        self.look_around();
        if self.pack.rules.lively_face && self.outcome.is_none() {
            self.signs
                .idle(self.tics(), self.player.pace > 0, &mut self.random);
        }
        self.clock = self.clock.saturating_add_signed(self.tics());
    }

    /// A tick after the level has ended, in which nothing moves. Returns whether a button is newly down.
    pub fn wait(&mut self, Command { fire, operate, .. }: Command) -> bool {
        self.begin_tick();
        let held = std::mem::replace(&mut self.player.held, player::Held { fire, operate });
        fire && !held.fire || operate && !held.operate
    }

    fn begin_tick(&mut self) {
        let tics = self.tics();
        self.sounds.clear();
        (self.is_noisy, self.trails) = Default::default();
        self.signs.fade(tics);
        let player = &mut self.player;
        (player.previous_position, player.previous_angle) = (player.position, player.angle);
        (player.altitude.previously_shown, player.previous_gaze) =
            (player.altitude.shown(), player.gaze);
        player.flash_tics = 0.max(player.flash_tics - tics);
        self.note_door_openings();
        self.pushwalls
            .iter_mut()
            .for_each(|wall| wall.previous_clock = wall.clock);
        self.grid.relief.halt_lifts();
        for actor in &mut self.actors {
            actor.altitude.previously_shown = actor.altitude.shown();
            (actor.previous_position, actor.flash_tics) =
                (actor.position, 0.max(actor.flash_tics - tics));
        }
    }

    /// Marks name actors by their places in the list, so it closes up only past the last that has one.
    fn sweep_away_the_gone(&mut self) {
        let is_marking = |actor: &Actor| !matches!(actor.body, Body::Airborne | Body::Gone);
        let tail = self
            .actors
            .iter()
            .rposition(is_marking)
            .map_or(0, |last| last + 1)
            .max(self.connections.fixed_actors());
        self.actors
            .extract_if(tail.., |actor| actor.body == Body::Gone)
            .for_each(drop);
    }

    fn actor_marking(&self, spot: Spot) -> Option<&Actor> {
        match self.grid.mark_on(spot) {
            Mark::Actor(index) => self.actors.get(index as usize),
            _ => None,
        }
    }

    fn sound(&mut self, pick: fn(&Sounds) -> &Option<SoundName>, at: Option<Point>) {
        self.sounds
            .extend(pick(&self.pack.sounds).clone().map(|name| (name, at)));
    }

    fn play(&mut self, name: &Option<SoundName>, at: Option<Point>) {
        self.sounds.extend(name.clone().map(|name| (name, at)));
    }

    /// Gives a stored world what is not stored, from a new world of the same level.
    pub fn restore(&mut self, fresh: &Self) {
        (self.pack, self.corpses_block) = (fresh.pack.clone(), fresh.corpses_block);
        self.lookups = Lookups::of(self, fresh.lookups.obstacles.clone());
        self.setting.clone_from(&fresh.setting);
        self.connections = fresh.connections.clone();
        // A pickup's place among the level's things moves as decorations come and go.
        for (item, placed) in self.items.iter_mut().zip(&fresh.items) {
            if let Some(item) = item.as_mut().filter(|item| item.thing.is_some()) {
                item.thing = placed.and_then(|placed| placed.thing);
            }
        }
    }

    /// Whether every place in a list that a stored world names exists.
    pub fn is_consistent(&self) -> bool {
        let (pack, doors) = (&self.pack, self.doors.len() as u32);
        let is_sound = |actor: &Actor| {
            pack.actors
                .get(actor.kind)
                .is_some_and(|kind| actor.step < kind.states.steps.len())
                && actor.awaited_door.is_none_or(|door| door < doors)
        };
        (1..=4).contains(&self.skill)
            && self.kit.suits(pack)
            && self.grid.relief.is_consistent()
            && self.fits_its_wires()
            && self.actors.iter().all(is_sound)
            && self
                .items
                .iter()
                .flatten()
                .all(|item| item.kind < pack.pickups.len())
            && self.doors.iter().all(|door| door.axis < 2)
            && self.pushwalls.iter().all(|wall| wall.axis < 2)
            && !self
                .grid
                .shapes
                .values()
                .iter()
                .any(|shape| matches!(*shape, Shape::Door(door) if door >= doors))
            && !self
                .grid
                .marks
                .values()
                .iter()
                .any(|mark| matches!(*mark, Mark::Door(door) if door >= doors))
    }
}
