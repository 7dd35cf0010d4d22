//! What heights add to an actor: storeys, drops, lifts and the way round to the player.

use gridcast::Side;
use serde::{Deserialize, Serialize};

use super::{Acting, Actor, Body};
use crate::game::world::maths::{Heading, Tile, add, subtract};
use crate::game::world::player::REACH;
use crate::relief::{Height, Relief, STEP, Spot, Storey};

/// In a level with no heights it is always the default, and is not stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stature {
    /// The storey of its goal.
    pub storey: Storey,
    /// Where its picture begins and ends, above its feet. That is what a shot can hit.
    pub extent: [Height; 2],
    /// How far it rises for each tile that it flies.
    pub slope: Height,
}

/// How far down an actor will step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Daring {
    /// No further than it could climb back.
    Stairs,
    /// As far as the way to the player leads.
    Leaps,
}

impl Actor {
    /// Its goal.
    pub fn spot(&self) -> Spot {
        Spot {
            tile: self.goal,
            storey: self.stature.storey,
        }
    }

    /// The heights between which it is drawn.
    pub fn extent(&self) -> [Height; 2] {
        self.stature.extent.map(|it| it + self.altitude.shown())
    }

    /// All but what flies, or hangs in the air, goes by the floor.
    pub fn has_weight(&self) -> bool {
        (self.body != Body::Airborne || self.heading.is_some()) && !self.is_aloft()
    }

    /// The floor that it stands on or falls to. A corpse does not cling to a ledge.
    pub fn support(&self, relief: &Relief) -> Height {
        let reach = if self.body == Body::Corpse { 0 } else { REACH };
        self.altitude.support(relief, self.position, reach)
    }

    /// The spots that it is walking from and to.
    pub fn step_in_hand(&self, relief: &Relief) -> Option<[Spot; 2]> {
        let heading = self.heading.filter(|_| self.left_to_go > 0)?;
        let from = subtract(self.goal, heading.step());
        Some([relief.spot_under(from, self.altitude.feet), self.spot()])
    }
}

impl Acting<'_> {
    /// Where a step ends, if heights allow it. Both corners of a diagonal follow.
    pub(super) fn footing(&self, [x, y]: Tile, daring: Daring) -> Option<[Spot; 3]> {
        let (relief, here) = (&self.world.grid.relief, self.me.spot());
        let goal = add(here.tile, [x, y]);
        let step = |from: Spot, tile: Tile| {
            let is_dared = |&to: &Spot| daring == Daring::Leaps || !relief.is_drop(from, to);
            relief.step(from, tile).filter(is_dared)
        };
        if self.me.altitude.is_falling() {
            return None;
        }
        if x == 0 || y == 0 {
            return step(here, goal).map(|spot| [spot; 3]);
        }
        let corner = |offset| step(here, add(here.tile, offset));
        let spots @ [end, left, right] = [step(here, goal)?, corner([x, 0])?, corner([0, y])?];
        let is_even = [left, right].iter().all(|&it| step(it, goal) == Some(end));
        let has_lift = (spots.iter().chain([&here])).any(|&it| relief.lift_at(it).is_some());
        (is_even && !has_lift).then_some(spots)
    }

    /// Whether the way to the player is longer than it would be across level, open ground.
    pub(super) fn must_go_round(&self) -> bool {
        if self.world.grid.relief.is_flat() {
            return false;
        }
        let [x, y] = subtract(self.world.player.tile, self.me.goal).map(i32::unsigned_abs);
        let steps = self.world.ways_to_player().steps_to(self.me.spot());
        let rise = self.world.player.altitude.feet - self.me.altitude.feet;
        steps.is_some_and(|steps| steps > x + y || rise.abs() > STEP)
    }

    /// Takes the next step of the way to the player, or waits for a lift that is on that way.
    /// Returns whether it has stepped, or `None` if it can do neither.
    pub(super) fn follow_trail(&mut self) -> Option<bool> {
        let (relief, here) = (&self.world.grid.relief, self.me.spot());
        if relief.is_flat() {
            return None;
        }
        let ways = self.world.ways_to_player();
        let neighbours = Side::ALL.into_iter().flat_map(|side| here.beside(side));
        let mut onward = Vec::from_iter(
            neighbours
                .filter(|&next| ways.is_nearer(next, here) && relief.leads_safely(here, next)),
        );
        // Closing the wider gap first keeps it near the straight line.
        let offset = subtract(self.world.player.tile, here.tile);
        onward.sort_by_key(|next| offset[usize::from(next.tile[0] == here.tile[0])].abs());
        let mut has_called = false;
        for next in onward.into_iter().rev() {
            let heading = Heading::toward(subtract(next.tile, here.tile))?;
            if let Some(lift) = self.world.grid.relief.awaited_lift(here, next) {
                self.world.grid.relief.call(lift);
                has_called = true;
            } else if self.step(heading, Daring::Leaps) {
                return Some(true);
            }
        }
        (has_called || self.me.altitude.is_falling()).then_some(false)
    }
}
