//! Floors, stairs, lifts and the tops of walls.

use super::{Filling, STOREY, Terrain, around, beside};
use crate::Lift;
use crate::formats::blueprint::relief::{Floor, Stairs};
use crate::internal::Flood;
use crate::scene::{Place, moved};
use crate::{Scene, limits};

impl Terrain<'_> {
    pub(super) fn lay_floors(&mut self) {
        for place in self.places() {
            let relief = self.relief(place);
            let shape = self.shape_mut(place);
            (shape.sides, shape.above) = (relief.sides, relief.above);
            match relief.floor {
                Some(Floor::Level(height)) => shape.floor = height,
                Some(Floor::Stairs(stairs)) => self.lay_flight_from(place, stairs),
                None => {}
            }
        }
        for place in self.places() {
            let is_in_a_room = !matches!(self.filling(place), Some(Filling::Air | Filling::Wall));
            if is_in_a_room && self.relief(place).floor.is_none() {
                self.shape_mut(place).floor = self.floor_beside(place);
            }
        }
    }

    /// Does nothing unless `first` is the first step of its flight.
    fn lay_flight_from(&mut self, first: Place, stairs: Stairs) {
        let step = |number| moved(first, stairs.toward, number);
        let is_step = |number: &i32| self.relief(step(*number)).stairs() == Some(stairs);
        if is_step(&-1) {
            return;
        }
        let count = (0..).take_while(is_step).count() as i32;
        for number in 0..count {
            let rise = (stairs.to - stairs.from) * f64::from(number + 1) / f64::from(count);
            let height = (stairs.from + rise).clamp(-limits::HEIGHT, limits::HEIGHT);
            self.shape_mut(step(number)).floor = height;
        }
    }

    /// Of the open floors beside a cell, that nearest to 0. So a door between two rooms upstairs is
    /// upstairs too, and a fence beside a pit is not in it.
    fn floor_beside(&self, place: Place) -> f64 {
        let is_faced = |&next: &Place| match self.filling(place) {
            Some(Filling::Fixture(Some(face))) => next == moved(place, face, 1),
            _ => true,
        };
        let faced = beside(place).filter(is_faced);
        let open = faced.filter(|&next| self.filling(next) == Some(Filling::Air));
        let floors = open.filter_map(|next| Some(self.shape(next)?.floor));
        let nearest = floors.min_by(|one, other| one.abs().total_cmp(&other.abs()));
        nearest.unwrap_or(0.0)
    }

    pub(super) fn raise_walls(&mut self) {
        for place in self.places() {
            let Some(filling) = self.filling(place).filter(|it| it.is_block()) else {
                continue;
            };
            let (said, usual) = (self.relief(place).wall, self.usual_wall_top(place));
            let shape = self.shape_mut(place);
            let top = match said {
                Some(top) => top,
                None if filling == Filling::Wall || usual > shape.floor => usual,
                None => (shape.floor + STOREY).min(limits::HEIGHT),
            };
            // A floor's height is often given to a whole rectangle, walls and all.
            (shape.floor, shape.wall) = (shape.floor.min(top), Some(top));
        }
    }

    /// The highest ceiling that touches a cell, even at a corner, so that no gap opens under it.
    /// A roof with a top has sky over it too, so a wall beside a bridge is as high as its neighbours.
    fn usual_wall_top(&self, place: Place) -> f64 {
        let wall_height = self.blueprint.settings.wall_height;
        let is_under_a_top = self.is_roofed(place) && self.relief(place).top.is_some();
        let overhead = |next| {
            if self.filling(next)?.is_block() {
                return self.said_gap_over_wall(next);
            }
            Some(match self.shape(next)?.roof {
                Some(roof) if roof.top.is_none() || is_under_a_top => roof.ceiling,
                Some(bridge) => bridge.ceiling.max(wall_height),
                None => wall_height,
            })
        };
        let highest = around(place, 1).filter_map(overhead).reduce(f64::max);
        highest.or(self.own_ceiling(place)).unwrap_or(wall_height)
    }

    /// The ceiling over a low wall, if the map gives the heights of both.
    fn said_gap_over_wall(&self, place: Place) -> Option<f64> {
        let relief = self.relief(place);
        let top = relief.wall.filter(|_| self.is_roofed(place))?;
        relief.ceiling.filter(|&ceiling| ceiling > top)
    }

    /// Cells that touch, and travel alike, are one lift.
    pub(super) fn lifts(&self, scene: &Scene) -> Vec<Lift> {
        let journey = |place| Some((self.relief(place).lift?, self.shape(place)?.floor));
        let (mut lifts, mut flood) = (Vec::new(), None);
        for first in self.places() {
            let Some((travel, floor)) = journey(first) else {
                continue;
            };
            let flood = flood.get_or_insert_with(|| Flood::dry(scene.size()));
            let earlier_cells = flood.reached().len();
            if flood.start_at(first) {
                flood.fill(|place, side| journey(moved(place, side, 1)) == journey(first));
                let visits = flood.reached()[earlier_cells..].iter();
                let mut cells = Vec::from_iter(visits.map(|visit| visit.place));
                cells.sort_by_key(|&[x, y]| [y, x]);
                lifts.push(Lift {
                    cells,
                    ends: [floor, travel.to].map(super::as_drawn),
                    seconds: travel.seconds,
                });
            }
        }
        lifts
    }
}
