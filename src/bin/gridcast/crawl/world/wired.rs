//! What wires drive, and the floors that act on whoever steps there.

use gridcast::{Camera, Level};

use super::{STEP_TIME, World};
use crate::crawl::monster::Deed;
use crate::crawl::stance::{Millis, Motion, Span, Stance};
use crate::relief::Spot;
use crate::things::PUSH_TILES;
use crate::tile::{Tile, beside};
use crate::wires::{Part, Signal};

const BURN_INTERVAL: Millis = 1000;
const VEIL_TIME: Millis = 500;
/// How far a monster is moved, at most, to make room for a player who arrives.
const SHOVE_STEPS: u32 = 4;

/// How the player came to a place, other than by a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transit {
    Passage,
    Fall,
    Teleport,
}

impl World {
    /// Where the player's weight is: a step's end once it is over, and until then its start.
    fn footing(&self) -> Spot {
        let Motion { from, to, span } = self.player.motion;
        (if span.is_over(self.now) { to } else { from }).spot()
    }

    pub(super) fn run_wires(&mut self, level: &Level) {
        if self.wiring.is_empty() {
            return;
        }
        let spot = self.footing();
        let feet = self.maze.relief.floor(spot);
        let signals = (self.circuit).tick(&self.wiring, super::TICKS_PER_SECOND, spot.tile, feet);
        if signals.iter().any(|it| matches!(it, Signal::Pressed(_))) {
            self.sounds.push("plate".into());
        }
        // What is blocked tries again in each tick.
        for &part in self.driven.clone().iter() {
            let is_on = self.circuit.is_on(&self.wiring, part);
            match part {
                Part::Door(tile) => self.drive_door(tile, is_on),
                Part::Lift(lift) => self.maze.relief.lifts[lift].send(is_on),
                Part::Pushwall(tile) if is_on => self.drive_pushwall(level, tile),
                Part::Enemy(thing) if is_on => self.rouse(thing),
                _ => {}
            }
        }
        self.burn(spot);
    }

    /// Whether somebody is on a tile's ground, or the player has yet to get clear of it.
    fn is_in_the_way(&self, tile: Tile) -> bool {
        self.is_taken(Spot::ground(tile)) || self.footing() == Spot::ground(tile)
    }

    fn drive_door(&mut self, tile: Tile, is_open: bool) {
        let is_wrong = (self.maze.doors.get(&tile)).is_some_and(|door| door.is_open != is_open);
        if is_wrong
            && (is_open || !self.is_in_the_way(tile))
            && self.maze.toggle_door(tile, self.now)
        {
            self.sound_once(if is_open { "door_open" } else { "door_close" });
        }
    }

    fn drive_pushwall(&mut self, level: &Level, home: Tile) {
        let way = self.wiring.pushwall_way(home);
        let Some(side) = way.filter(|_| self.maze.is_unpushed(home)) else {
            return;
        };
        let path = std::iter::successors(Some(home), |&tile| Some(beside(tile, side)));
        let path = path.skip(1).take(PUSH_TILES);
        let taken = Vec::from_iter(path.filter(|&tile| self.is_in_the_way(tile)));
        let is_taken = |spot: Spot| taken.contains(&spot.tile);
        if self.maze.push(level, self.now, home, side, is_taken) {
            self.sound_once("pushwall");
        }
    }

    /// Wakes a monster, or lets it into the level once there is room.
    fn rouse(&mut self, thing: usize) {
        let Ok(index) = self.monsters.binary_search_by_key(&thing, |it| it.thing) else {
            return;
        };
        let monster = &self.monsters[index];
        let is_released = monster.deed == Deed::Held && !self.is_taken(monster.motion.to.spot());
        if is_released || monster.deed == Deed::Sleeping {
            if let Some(alert) = monster.breed.calls.alert.clone() {
                self.sound_once(&alert);
            }
            self.monsters[index].wake(self.now);
        }
    }

    /// One wire may drive many parts, which together sound no louder.
    fn sound_once(&mut self, name: &str) {
        if !self.sounds.iter().any(|heard| heard == name) {
            self.sounds.push(name.into());
        }
    }

    fn burn(&mut self, spot: Spot) {
        let damage = self.wiring.damage_at(spot.tile);
        // It runs on after a step off, so a harmful floor acts once a second at most.
        self.player.burn.take_if(|it| it.is_over(self.now));
        if damage > 0 && spot.is_ground() && self.player.burn.is_none() {
            self.player.burn = Some(Span {
                start: self.now,
                length: BURN_INTERVAL,
            });
            self.suffer(damage, None);
        }
    }

    /// Takes the teleporter, passage or hole underfoot, unless the player arrived on it.
    pub(super) fn take_floor(&mut self, level: &Level) {
        let spot = self.player.motion.to.spot();
        if self.player.arrived_on == Some(spot.tile) {
            return;
        }
        self.player.arrived_on = None;
        let feet = self.maze.relief.floor(spot);
        if let Some(place) = self.wiring.teleporter_at(spot.tile, feet) {
            let there = Stance::at(place, &self.maze.relief).spot();
            if !self.maze.at(level, self.now).is_closed(there) {
                self.put_player(level, place, Transit::Teleport);
            }
        } else if let Some(passage) = self.wiring.passage_at(spot.tile, feet) {
            self.departure = Some(passage.clone());
            self.player.arrived_on = Some(spot.tile);
        }
    }

    /// Stands the player somewhere, and gives them the time of a step to see where.
    pub fn put_player(&mut self, level: &Level, place: Camera, transit: Transit) {
        let stance = Stance::at(place, &self.maze.relief);
        let lasting = |length| Span {
            start: self.now,
            length,
        };
        self.player.motion = Motion {
            span: lasting(STEP_TIME),
            ..Motion::at_rest(stance)
        };
        self.player.veil = Some((transit, lasting(VEIL_TIME)));
        (self.player.arrived_on, self.player.bump) = (Some(stance.tile), None);
        self.make_room(level);
        self.look_around(level);
        self.sounds.push(match transit {
            Transit::Passage => "bump".into(),
            Transit::Fall => "landing".into(),
            Transit::Teleport => "teleport".into(),
        });
    }

    /// Opens a door that the player has appeared in, and moves a monster out of their place. One
    /// that has nowhere to go is slain.
    pub(super) fn make_room(&mut self, level: &Level) {
        let spot = self.player.motion.to.spot();
        if spot.is_ground() {
            self.maze.fling_open(spot.tile);
        }
        let Some(index) = self.monster_on(spot) else {
            return;
        };
        let near = self.maze.at(level, self.now).distances(spot, SHOVE_STEPS);
        let around = |at: i32| at - SHOVE_STEPS as i32..=at + SHOVE_STEPS as i32;
        let tiles = around(spot.tile[1]).flat_map(|y| around(spot.tile[0]).map(move |x| [x, y]));
        let free = (tiles.flat_map(Spot::both))
            .filter(|&it| !self.is_taken(it) && !self.maze.is_hole(it))
            .filter_map(|it| Some((near.steps_to(it)?, it)));
        match free.min() {
            Some((_, free)) => {
                let motion = &mut self.monsters[index].motion;
                *motion = Motion::at_rest(motion.to.moved_to(free));
                self.find_haunts();
            }
            None => self.wound(index, u32::MAX),
        }
    }
}
