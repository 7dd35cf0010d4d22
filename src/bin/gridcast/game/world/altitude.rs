//! How high a body is: standing, climbing, riding and falling.

use serde::{Deserialize, Serialize};

use super::World;
use super::maths::{Point, tiles_under};
use crate::relief::{ENDLESS, Gap, Height, ONE_TILE, Relief, STEP, TALL};

/// What a tic adds to the speed of a fall, which is 12 tiles a second in each second.
const GRAVITY: Height = 160;
const FASTEST_FALL: Height = ONE_TILE / 4;
/// The speed after a fall of half a tile. A slower landing is not heard.
const HARD_LANDING: Height = 20 * GRAVITY;
/// The share of a glide that is left after a tic, in fifths.
const GLIDE_FIFTHS: Height = 4;

/// In a level with no heights it is always the default, and is not stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Altitude {
    pub feet: Height,
    /// How far a step has put the feet above where they are shown.
    glide: Height,
    /// 0 when it stands on something.
    fall_speed: Height,
    pub previously_shown: Height,
}

impl Altitude {
    pub fn standing_at(feet: Height) -> Self {
        Self {
            feet,
            previously_shown: feet,
            ..Self::default()
        }
    }

    /// Where the feet are drawn, and what the eye is above.
    pub fn shown(&self) -> Height {
        self.feet - self.glide
    }

    pub fn is_falling(&self) -> bool {
        self.fall_speed > 0
    }

    /// Whether two bodies share some height, and so can meet.
    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.feet - other.feet).abs() < TALL
    }

    /// Whether it can move into a gap. Nothing climbs in mid air, so nothing runs across a pit.
    pub(super) fn fits(&self, gap: Gap) -> bool {
        let body = Gap {
            floor: self.feet,
            ceiling: ENDLESS,
        };
        body.leads_to(gap) && (gap.floor <= self.feet || !self.is_falling())
    }

    /// Takes a floor that has moved under it, or else begins to fall.
    pub(super) fn ride(&mut self, floor: Height) {
        if floor > self.feet || !self.is_falling() && self.feet - floor <= STEP {
            (self.feet, self.fall_speed) = (floor, 0);
        } else {
            self.fall_speed = self.fall_speed.max(1);
        }
    }

    /// The same for a floor that it has walked onto, which it is shown to reach by and by.
    pub(super) fn step_onto(&mut self, floor: Height) {
        let shown = self.shown();
        self.ride(floor);
        self.glide = self.feet - shown;
    }

    pub(super) fn fly_to(&mut self, feet: Height) {
        (self.feet, self.glide, self.fall_speed) = (feet, 0, 0);
    }

    /// One tic over a floor. Returns whether it has landed hard.
    pub(super) fn settle(&mut self, floor: Height) -> bool {
        self.step_onto(floor);
        // The limit keeps the eye out of a low ceiling.
        self.glide = (self.glide * GLIDE_FIFTHS / 5).clamp(-STEP, STEP);
        if !self.is_falling() {
            return false;
        }
        self.fall_speed = FASTEST_FALL.min(self.fall_speed + GRAVITY);
        self.feet = floor.max(self.feet - self.fall_speed);
        self.feet == floor && std::mem::take(&mut self.fall_speed) >= HARD_LANDING
    }

    /// The gaps of the cells under a square, in the storeys that these feet would take.
    pub(super) fn gaps_under(
        &self,
        relief: &Relief,
        centre: Point,
        reach: i32,
    ) -> impl Iterator<Item = Gap> {
        tiles_under(centre, reach).map(|tile| relief.gap(relief.spot_under(tile, self.feet)))
    }

    /// The highest floor under a square that holds these feet up. A wall that the square overlaps,
    /// as when a map puts a thing against it, does not.
    pub(super) fn support(&self, relief: &Relief, centre: Point, reach: i32) -> Height {
        let floors = self.gaps_under(relief, centre, reach).map(|gap| gap.floor);
        let beneath = floors.filter(|&floor| floor <= self.feet + STEP);
        beneath.max().unwrap_or(self.feet)
    }
}

impl World {
    /// Lets every body find its floor, at the end of a tick.
    pub(super) fn settle_bodies(&mut self) {
        if self.grid.relief.is_flat() {
            return;
        }
        let relief = &self.grid.relief;
        for actor in self.actors.iter_mut().filter(|actor| actor.has_weight()) {
            let floor = actor.support(relief);
            actor.altitude.settle(floor);
        }
        let floor = self.player.support(relief);
        if self.player.altitude.settle(floor) {
            self.sound(|sounds| &sounds.landing, None);
        }
        if self.outcome.is_none() && self.victory.is_none() {
            self.take_floor_exit();
        }
    }
}
