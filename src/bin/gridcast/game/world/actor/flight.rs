//! Projectiles.

use super::Acting;
use crate::game::pack::sequence;
use crate::game::world::grid::{Mark, Shape};
use crate::game::world::maths::{
    Point, TILE, add, length, rounded, stride, subtract, tile_of, tiles_under,
};
use crate::game::world::sightline::Vantage;
use crate::relief::{EYE, Height, ONE_TILE, Spot};

const PROJECTILE_REACH: i32 = TILE / 8;
const PROJECTILE_HITS_WITHIN: i32 = TILE * 3 / 4;
const STEEPEST_THROW: i64 = 4 * ONE_TILE as i64;
/// It bursts here, above anything that a map can hold.
const HIGHEST_FLIGHT: Height = 40 * ONE_TILE;

impl Acting<'_> {
    /// The slope of a throw that would bring a projectile level with the player.
    pub(super) fn slope_to_player(&self) -> Height {
        let player = &self.world.player;
        let run = length(subtract(player.position, self.me.position));
        let rise = i64::from(player.altitude.feet - self.me.altitude.feet);
        let slope = rise * i64::from(TILE) / i64::from(run.max(1));
        slope.clamp(-STEEPEST_THROW, STEEPEST_THROW) as Height
    }

    pub(super) fn fly(&mut self, tics: i32) {
        let (from, length) = (self.me.position, i32::from(self.kind.speed) * tics);
        let step = stride(self.me.angle, length, rounded);
        let to = add(from, step.map(|part| part.clamp(-TILE, TILE)));
        let rise = rounded(length, self.me.stature.slope);
        if self.is_flight_stopped(to, rise) {
            self.call(&self.kind.sounds.burst);
            match self.kind.states.start_of(sequence::BURST) {
                Some(step) => self.me.step = step,
                None => self.vanish(),
            }
            return;
        }
        self.me.position = to;
        self.me.altitude.feet += rise;
        if self.gap() < PROJECTILE_HITS_WITHIN {
            let damage = self.kind.damage.roll(|| self.world.random.draw());
            self.hurt_player(damage);
            self.vanish();
        } else {
            self.me.goal = tile_of(to);
            self.me.stature.storey = self.spot_in_flight(self.middle()).storey;
        }
    }

    fn is_flight_stopped(&self, position: Point, rise: Height) -> bool {
        let (grid, from) = (&self.world.grid, self.middle());
        if grid.relief.is_flat() {
            return tiles_under(position, PROJECTILE_REACH)
                .any(|tile| grid.is_blocked(tile) && grid.shape(tile) != Shape::SeeThrough)
                || grid.is_box_fenced(from.position, position, PROJECTILE_REACH);
        }
        let height = from.height + rise;
        let to = Vantage { position, height };
        let spot = self.spot_in_flight(to);
        let has_furniture = grid.mark_on(spot) == Mark::Solid
            && (grid.shape(spot.tile) != Shape::SeeThrough || !spot.is_ground());
        !self.world.is_line_clear(from, to)
            || has_furniture && height < grid.relief.floor(spot) + ONE_TILE
            || height > HIGHEST_FLIGHT
    }

    /// A projectile is drawn about the height of its thrower's eye.
    fn middle(&self) -> Vantage {
        Vantage {
            position: self.me.position,
            height: self.me.altitude.feet + EYE,
        }
    }

    fn spot_in_flight(&self, at: Vantage) -> Spot {
        let tile = tile_of(at.position);
        let storey = self.world.grid.relief.column(tile).storey_at(at.height);
        Spot { tile, storey }
    }
}
