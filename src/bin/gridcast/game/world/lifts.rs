//! Lifts, and the bodies that ride them.

use super::World;
use super::altitude::Altitude;
use super::maths::{Point, TILE, add, centre_of, on_axis, tile_of, tiles_under};
use super::player::REACH;
use crate::relief::{ENDLESS, Height, LiftSound, Load, Presence, Spot};

/// How far a lift draws its rider in from its edge, in a tic.
const DRAW_IN: i32 = TILE / 64;

impl World {
    pub(super) fn move_lifts(&mut self) {
        let mut has_any_moved = false;
        for index in 0..self.grid.relief.lifts.len() {
            let (mut lift, player) = (self.grid.relief.lifts[index], self.presence_at(index));
            let (sound, at) = (
                lift.tick(player, || self.load_on(index)),
                Some(centre_of(lift.tile)),
            );
            self.grid.relief.lifts[index] = lift;
            match sound {
                Some(LiftSound::Rattle) => self.sound(|sounds| &sounds.lift, at),
                Some(LiftSound::Stop) => self.sound(|sounds| &sounds.lift_stop, at),
                None => {}
            }
            has_any_moved |= lift.height != lift.previous_height;
        }
        if has_any_moved {
            self.carry_riders();
        }
        if let Some(lift) = self.players_lift()
            && self.grid.relief.lifts[lift].is_departing()
            && self.victory.is_none()
        {
            self.draw_player_onto(lift);
        }
    }

    /// The lift that the player is aboard.
    pub(super) fn players_lift(&self) -> Option<usize> {
        let lift = self.grid.relief.lift_at(self.player_spot());
        lift.filter(|&lift| self.presence_at(lift) == Presence::Aboard)
    }

    fn presence_at(&self, lift: usize) -> Presence {
        let (tile, altitude) = (self.player.tile, self.player.altitude);
        if altitude.is_falling() {
            Presence::Away
        } else {
            self.grid.relief.presence(lift, tile, altitude.feet)
        }
    }

    fn load_on(&self, lift: usize) -> Load {
        let living = self.actors.iter().filter(|actor| actor.is_shootable());
        let bodies = (living.clone().map(|it| (it.position, it.altitude)))
            .chain([(self.player.position, self.player.altitude)]);
        let ceilings = bodies.filter_map(|(at, altitude)| self.ceiling_on(lift, at, altitude));
        let is_on = |spot: Spot| self.grid.relief.lift_at(spot) == Some(lift);
        let mut steps = living.filter_map(|actor| actor.step_in_hand(&self.grid.relief));
        Load {
            ceiling: ceilings.min().unwrap_or(ENDLESS),
            is_straddled: steps.any(|[from, to]| is_on(from) != is_on(to)),
        }
    }

    /// The lowest ceiling over a body, if any of it is over a lift.
    fn ceiling_on(&self, lift: usize, centre: Point, altitude: Altitude) -> Option<Height> {
        let relief = &self.grid.relief;
        let is_lift = |tile| relief.lift_at(relief.spot_under(tile, altitude.feet)) == Some(lift);
        let ceilings = (altitude.gaps_under(relief, centre, REACH)).map(|gap| gap.ceiling);
        (tiles_under(centre, REACH).any(is_lift)).then(|| ceilings.min())?
    }

    fn carry_riders(&mut self) {
        let relief = &self.grid.relief;
        for actor in self.actors.iter_mut().filter(|actor| actor.has_weight()) {
            let floor = actor.support(relief);
            actor.altitude.ride(floor);
        }
        let floor = self.player.support(relief);
        self.player.altitude.ride(floor);
    }

    /// Eases the player clear of the landing, which would keep their feet or catch their head.
    fn draw_player_onto(&mut self, lift: usize) {
        for (axis, sign) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let position = self.player.position;
            let edge = add(position, on_axis(axis, sign * REACH, 0));
            let corners = [-REACH, REACH].map(|across| add(edge, on_axis(axis, 0, across)));
            let is_off = |point| self.grid.relief.column(tile_of(point)).lift != Some(lift as u32);
            // One corner alone may be off by the other axis, so it counts only inside a bend.
            let is_in_bend = |&corner: &Point| {
                is_off(corner) && !is_off(on_axis(axis, position[axis], corner[1 - axis]))
            };
            let inward = add(position, on_axis(axis, -sign * DRAW_IN, 0));
            if (is_off(edge) || corners.iter().any(is_in_bend)) && self.has_room_at(inward) {
                self.move_player_to(inward);
            }
        }
    }
}
