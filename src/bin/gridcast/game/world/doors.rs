use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::World;
use super::grid::{Mark, Shape};
use super::maths::{Tile, add, centre_of, on_axis, tiles_under};
use super::player::REACH;
use super::signs::Hint;
use crate::game::pack::Key;
use crate::relief::Spot;
use crate::work;

pub const FULLY_OPEN: i32 = 0xFFFF;
const SLIDE_PER_TIC: i32 = 1024;
const OPEN_TICS: i32 = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    Closed,
    Opening,
    Open { tics: i32 },
    Closing,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Door {
    pub tile: Tile,
    /// The axis along which one walks through.
    pub axis: usize,
    pub lock: Option<Key>,
    pub motion: Motion,
    pub opening: i32,
    pub previous_opening: i32,
    /// Whether its wire wants it open. One that has a wire heeds nothing else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wire: Option<bool>,
}

impl Door {
    pub fn is_open(&self) -> bool {
        matches!(self.motion, Motion::Open { .. })
    }

    /// Whether it is shut, and was in the tick before.
    pub fn is_at_rest(&self) -> bool {
        self.motion == Motion::Closed && self.previous_opening == self.opening
    }

    fn neighbour(&self, steps: i32) -> Tile {
        add(self.tile, on_axis(self.axis, steps, 0))
    }
}

impl World {
    /// The places in the list of the doors that are not at rest.
    pub fn stirring_doors(&self) -> &BTreeSet<usize> {
        &self.lookups.stirring_doors
    }

    /// Tells a door to open, or to stay open for longer.
    pub(super) fn open_door(&mut self, index: usize) {
        let door = &mut self.doors[index];
        door.motion = if door.is_open() {
            Motion::Open { tics: 0 }
        } else {
            Motion::Opening
        };
        self.lookups.stirring_doors.insert(index);
    }

    /// A wire's order. A door that is told to shut waits until nobody is in its way.
    pub(super) fn drive_door(&mut self, index: usize, is_wanted_open: bool) {
        self.doors[index].wire = Some(is_wanted_open);
        if is_wanted_open {
            self.open_door(index);
        }
    }

    /// Whether a wire keeps a door shut on a spot, or is about to shut it.
    pub(super) fn is_wired_shut(&self, spot: Spot) -> bool {
        let is_shut = |door: u32| self.doors[door as usize].wire == Some(false);
        spot.is_ground() && matches!(self.grid.shape(spot.tile), Shape::Door(it) if is_shut(it))
    }

    /// Notes where the doors are as a tick begins.
    pub(super) fn note_door_openings(&mut self) {
        self.lookups.stirring_doors.retain(|&index| {
            let door = &mut self.doors[index];
            door.previous_opening = door.opening;
            !door.is_at_rest()
        });
    }

    pub(super) fn move_doors(&mut self) {
        for index in self.stirring_doors().clone() {
            work::count(1);
            match self.doors[index].motion {
                Motion::Closed => {}
                Motion::Opening => self.slide_open(index),
                Motion::Open { .. } if self.doors[index].wire == Some(true) => {}
                Motion::Open { .. } if self.doors[index].wire == Some(false) => {
                    self.try_to_close(index);
                }
                Motion::Open { tics } => {
                    let tics = OPEN_TICS.min(tics + self.tics());
                    self.doors[index].motion = Motion::Open { tics };
                    if tics == OPEN_TICS {
                        self.try_to_close(index);
                    }
                }
                Motion::Closing => self.slide_shut(index),
            }
        }
    }

    /// The player's use of a door.
    pub(super) fn operate_door(&mut self, index: usize) {
        let door = self.doors[index];
        if let Some(is_wanted_open) = door.wire {
            self.signs.give_hint(if is_wanted_open {
                Hint::DoorHeldOpen
            } else {
                Hint::DoorHeldShut
            });
            return self.sound(|sounds| &sounds.locked, None);
        }
        if let Some(key) = door.lock.filter(|key| self.kit.keys & key.bit() == 0) {
            self.signs.miss_key(key);
            return self.sound(|sounds| &sounds.locked, None);
        }
        match door.motion {
            Motion::Closed | Motion::Closing => self.open_door(index),
            Motion::Opening | Motion::Open { .. } => self.try_to_close(index),
        }
    }

    /// Opens the door of a tile at once, if it has one.
    pub(super) fn fling_open(&mut self, tile: Tile) {
        if let Shape::Door(index) = self.grid.shape(tile) {
            self.lookups.stirring_doors.insert(index as usize);
            while !self.doors[index as usize].is_open() {
                self.slide_open(index as usize);
            }
        }
    }

    fn slide_open(&mut self, index: usize) {
        let door = self.doors[index];
        if door.opening == 0 {
            if let Some(areas) = self.areas_beside(&door) {
                self.areas.join(areas);
                self.areas.wake_from(self.player.area);
            }
            if self.is_in_earshot(&door) {
                self.sound(|sounds| &sounds.door_open, Some(centre_of(door.tile)));
            }
        }
        let opening = FULLY_OPEN.min(door.opening + SLIDE_PER_TIC * self.tics());
        self.doors[index].opening = opening;
        if opening == FULLY_OPEN {
            self.doors[index].motion = Motion::Open { tics: 0 };
            self.grid.marks.set(door.tile, Mark::Empty);
        }
    }

    fn slide_shut(&mut self, index: usize) {
        let door = self.doors[index];
        if self.grid.mark(door.tile) != Mark::Door(index as u32) || self.is_player_in(&door) {
            return self.open_door(index);
        }
        let opening = 0.max(door.opening - SLIDE_PER_TIC * self.tics());
        self.doors[index].opening = opening;
        if opening == 0 {
            self.doors[index].motion = Motion::Closed;
            if let Some(areas) = self.areas_beside(&door) {
                self.areas.part(areas);
                self.areas.wake_from(self.player.area);
            }
        }
    }

    fn try_to_close(&mut self, index: usize) {
        let door = self.doors[index];
        if self.grid.mark(door.tile) != Mark::Empty
            || self.is_player_in(&door)
            || self.is_leaned_into(&door)
        {
            return;
        }
        self.doors[index].motion = Motion::Closing;
        self.grid.marks.set(door.tile, Mark::Door(index as u32));
        if self.is_in_earshot(&door) {
            self.sound(|sounds| &sounds.door_close, Some(centre_of(door.tile)));
        }
    }

    /// With heights, a doorway can be entered from any side and from above.
    fn is_player_in(&self, door: &Door) -> bool {
        let reach = if self.grid.relief.is_flat() { 0 } else { REACH };
        tiles_under(self.player.position, reach).any(|tile| tile == door.tile)
            && self.spot_under_player(door.tile).is_ground()
    }

    /// Whether someone beside the doorway reaches into it.
    fn is_leaned_into(&self, door: &Door) -> bool {
        let axis = door.axis;
        [-1, 1].into_iter().any(|sign| {
            let reaches_in = |coordinate: i32| (coordinate - sign * REACH) >> 16 == door.tile[axis];
            let is_in_line = self.player.tile[1 - axis] == door.tile[1 - axis]
                && self.spot_under_player(door.tile).is_ground();
            is_in_line && reaches_in(self.player.position[axis])
                || self
                    .actor_marking(Spot::ground(door.neighbour(sign)))
                    .is_some_and(|actor| reaches_in(actor.position[axis]))
        })
    }

    fn areas_beside(&self, door: &Door) -> Option<[u16; 2]> {
        // Doors in a row have no room between them, so each joins the rooms at the row's ends.
        let beyond = |sign: i32| {
            let is_end =
                |&tile: &Tile| self.grid.area(tile).is_some() || !self.grid.is_doorway(tile);
            self.grid.area(
                (1..)
                    .map(|steps| door.neighbour(sign * steps))
                    .find(is_end)?,
            )
        };
        Some([beyond(-1)?, beyond(1)?])
    }

    /// A wire's door is heard from any room, as that tells the player what a switch has done.
    fn is_in_earshot(&self, door: &Door) -> bool {
        let area = self.areas_beside(door).map(|areas| areas[0]);
        door.wire.is_some() || self.areas.is_awake(area)
    }
}
