//! Floors that do something to the player: those that do damage, and teleporters.

use gridcast::Camera;

use super::actor::Acting;
use super::altitude::Altitude;
use super::maths::{
    Point, TILE, add, centre_of, distance, from_degrees, from_tiles, rounded, stride, tile_of,
};
use super::player::REACH;
use super::{TICS_PER_SECOND, World};
use crate::relief::Height;

impl World {
    /// A floor does its damage at once, and then each second. Hopping off and on brings no more.
    pub(super) fn suffer_the_floor(&mut self) {
        self.wired.respite_tics = self.wired.respite_tics.saturating_sub(self.tics()).max(0);
        let damage = self.damage_underfoot();
        if damage == 0 || self.wired.respite_tics > 0 {
            return;
        }
        self.wired.respite_tics = TICS_PER_SECOND as i32;
        // The dead turn toward what killed them, and so stay as they are.
        let ahead = add(
            self.player.position,
            stride(self.player.angle, TILE, rounded),
        );
        // The easiest skill must not round a weak floor down to nothing.
        let damage = damage.max(self.damage_divisor());
        self.hurt_player(damage.try_into().unwrap_or(i32::MAX), ahead, false);
    }

    pub(super) fn damage_underfoot(&self) -> u32 {
        let spot = self.player_spot();
        if spot.is_ground() && self.player.altitude.feet <= self.grid.relief.floor(spot) {
            self.wiring().damage_at(spot.tile)
        } else {
            0
        }
    }

    /// A teleporter whose far end is shut, as by a door, does nothing until that is clear.
    pub(super) fn take_teleporter(&mut self) {
        let Some(target) = self.teleporter_underfoot() else {
            self.wired.idle_teleporter = None;
            return;
        };
        if self.wired.idle_teleporter == Some(from_tiles(target.position())) {
            return;
        }
        let Some((position, feet)) = self.landing_at(target).filter(|_| self.outcome.is_none())
        else {
            return;
        };
        self.player.altitude = Altitude::standing_at(feet);
        self.place_player(position, from_degrees(target.degrees()));
        self.note_arrival();
        self.crush_those_in_the_way();
        self.signs.teleport();
        self.sound(|sounds| &sounds.teleport, None);
    }

    /// Follows any move of the player's that is not a step.
    pub(super) fn note_arrival(&mut self) {
        self.areas.wake_from(self.player.area);
        let target = self.teleporter_underfoot();
        self.wired.idle_teleporter = target.map(|it| from_tiles(it.position()));
    }

    /// Where a teleporter's target has room for the player, with any lift under it as it is now.
    pub(super) fn landing_at(&self, target: Camera) -> Option<(Point, Height)> {
        let (relief, exact) = (&self.grid.relief, from_tiles(target.position()));
        let floor = relief.floor(relief.spot_at(tile_of(exact), target.elevation()));
        let is_blocked = |spot| self.grid.is_blocked_on(spot);
        [exact, centre_of(tile_of(exact))]
            .into_iter()
            .find_map(|place| Some((place, self.footing_at(place, floor, is_blocked)?)))
    }

    fn teleporter_underfoot(&self) -> Option<Camera> {
        (self.wiring()).teleporter_at(self.player.tile, self.player.altitude.feet)
    }

    /// Waiting for them to leave would let one who stands guard there shut the way for good.
    fn crush_those_in_the_way(&mut self) {
        for index in 0..self.actors.len() {
            let actor = self.actors[index];
            if actor.is_shootable()
                && distance(actor.position, self.player.position) < 2 * REACH
                && actor.altitude.is_level_with(&self.player.altitude)
            {
                Acting::run(self, index, |acting| acting.die());
            }
        }
    }
}
