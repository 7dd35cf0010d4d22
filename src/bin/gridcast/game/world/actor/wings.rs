//! Enemies that fly. They circle above the player, swoop along a straight line, and climb away.
//!
//! One marks no tile, so it stops nobody. In a level with no heights it skims the floor.

use serde::{Deserialize, Serialize};

use super::{Acting, Actor, Body};
use crate::game::DEGREE;
use crate::game::pack::sequence;
use crate::game::world::FLASH_TICS;
use crate::game::world::airspace::{Manner, Station};
use crate::game::world::maths::{
    Heading, Point, TILE, add, bearing, centre_of, distance, length, rounded, stride, subtract,
    tile_of, turn_between,
};
use crate::relief::{Gap, Height, ONE_TILE, STEP, Spot, TALL};

/// How far from the player it circles, and how far above. That is in view without looking up.
const CIRCLE_RADIUS: i32 = 4 * TILE;
const CIRCLE_HEIGHT: Height = ONE_TILE;
/// It begins no swoop from further off.
const LONGEST_SWOOP: i32 = 6 * TILE;
/// It lets so many chances go by while it is out of the player's view, which is about one circle.
const UNSEEN_CHANCES: u8 = 12;
/// A swoop is tried out in so many steps of this length.
const TRIAL_STEPS: usize = 36;
const TRIAL_STEP: i32 = TILE / 3;
/// A swoop is so many times as fast as its flight.
const SWOOP_PACE: i32 = 3;
/// It goes on past where the player stood, so the way to escape it is sideways.
const OVERSHOOT: i32 = 2 * TILE;
const TALON_REACH: i32 = TILE * 3 / 4;
/// How long it hangs in the air when it finds no way, as looking for one is costly.
const PAUSE_TICS: i32 = 20;
const TURN_IN_A_TIC: i32 = 8 * DEGREE;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wings {
    leg: Leg,
    /// Whether it circles the other way from how it began.
    is_reversed: bool,
}

/// The part of a flight that is in hand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Leg {
    #[default]
    Perched,
    Pause {
        tics: i32,
    },
    Cruise(Station),
    Swoop(Station),
    /// Its swoop has struck, missed or met a wall.
    Spent,
}

impl Actor {
    pub fn station(&self) -> Station {
        Station {
            position: self.position,
            feet: self.altitude.feet,
        }
    }

    pub(super) fn is_aloft(&self) -> bool {
        self.body != Body::Corpse && self.wings.is_some_and(|wings| wings.leg != Leg::Perched)
    }
}

impl Acting<'_> {
    /// Flies round the player, and attacks with `chance` in 256 if it is well placed.
    pub(super) fn soar(&mut self, chance: i32) {
        let may_attack = chance > 0
            && self.world.victory.is_none()
            && length(subtract(self.world.player.position, self.me.position)) <= LONGEST_SWOOP;
        if may_attack
            && self.world.random.draw() < chance
            && self.has_clear_swoop(self.me.station())
            && self.world.has_line_to(&self.me)
        {
            if self.me.sighting.is_visible || self.me.count >= UNSEEN_CHANCES {
                self.me.count = 0;
                self.enter(sequence::ATTACK);
                return;
            }
            self.me.count += 1;
        }
        let tics = self.world.tics();
        let next = match self.leg() {
            Leg::Pause { tics: left } if left > 0 => Leg::Pause { tics: left - tics },
            Leg::Cruise(aim) => self.cruise(aim),
            _ => match self.choose_aim() {
                Some(aim) => self.cruise(aim),
                None => Leg::Pause { tics: PAUSE_TICS },
            },
        };
        self.begin(next);
    }

    /// Hangs in the air, facing the player and lit by its flash.
    pub(super) fn hover(&mut self) {
        self.begin(Leg::Pause { tics: 0 });
        self.me.flash_tics = FLASH_TICS;
        self.turn_toward(self.world.player.position);
    }

    /// Dives at where the player was as it began. The step ends as soon as the swoop does.
    pub(super) fn swoop(&mut self) {
        let aim = match self.leg() {
            Leg::Swoop(aim) => aim,
            Leg::Spent => return self.end_swoop(),
            _ => {
                self.me.angle = bearing(self.me.position, self.world.player.position);
                Station {
                    position: add(
                        self.world.player.position,
                        stride(self.me.angle, OVERSHOOT, rounded),
                    ),
                    feet: self.world.player.altitude.feet,
                }
            }
        };
        self.begin(Leg::Swoop(aim));
        let from = self.me.position;
        self.fly_toward(aim, SWOOP_PACE, Manner::Swoop);
        if self.is_on_player(self.me.station()) && self.world.has_line_to(&self.me) {
            self.call(&self.kind.sounds.attack);
            let damage = self.kind.damage.roll(|| self.world.random.draw());
            self.hurt_player(damage);
            self.end_swoop();
        } else if self.me.position == from {
            self.end_swoop();
        }
    }

    /// Comes down, for a step in which it walks.
    pub(super) fn alight(&mut self) {
        self.begin(Leg::Perched);
    }

    fn leg(&self) -> Leg {
        self.me.wings.unwrap_or_default().leg
    }

    fn begin(&mut self, leg: Leg) {
        if let Some(wings) = &mut self.me.wings {
            wings.leg = leg;
        }
    }

    fn end_swoop(&mut self) {
        self.begin(Leg::Spent);
        self.me.timer = 1;
    }

    fn is_on_player(&self, Station { position, feet }: Station) -> bool {
        let player = &self.world.player;
        distance(position, player.position) < TALON_REACH
            && (feet - player.altitude.feet).abs() < TALL
    }

    /// Whether a swoop from some place would reach a player who stood still.
    fn has_clear_swoop(&self, from: Station) -> bool {
        let aim = Station {
            position: self.world.player.position,
            feet: self.world.player.altitude.feet,
        };
        let path = std::iter::successors(Some(from), |&at| {
            let next = self.world.flown(at, aim, TRIAL_STEP, Manner::Swoop);
            (next.position != at.position).then_some(next)
        });
        path.take(TRIAL_STEPS).any(|at| self.is_on_player(at))
    }

    /// Returns the leg that follows this tick.
    fn cruise(&mut self, aim: Station) -> Leg {
        let before = self.me.station();
        self.turn_toward(aim.position);
        self.fly_toward(aim, 1, Manner::Cruise);
        if self.me.position == aim.position {
            Leg::Pause { tics: 0 }
        } else if self.me.station() == before {
            Leg::Pause { tics: PAUSE_TICS }
        } else {
            Leg::Cruise(aim)
        }
    }

    fn turn_toward(&mut self, point: Point) {
        let most = TURN_IN_A_TIC * self.world.tics();
        let turn = turn_between(self.me.angle, bearing(self.me.position, point));
        self.me.angle = (self.me.angle + turn.clamp(-most, most)).rem_euclid(360 * DEGREE);
    }

    /// One tick's flight at a multiple of its speed.
    fn fly_toward(&mut self, aim: Station, pace: i32, manner: Manner) {
        let most = i32::from(self.kind.speed) * pace * self.world.tics();
        let Station { position, feet } = self.world.flown(self.me.station(), aim, most, manner);
        let grid = &self.world.grid;
        let spot = grid.relief.spot_under(tile_of(position), feet);
        (self.me.position, self.me.goal) = (position, spot.tile);
        self.me.stature.storey = spot.storey;
        self.me.altitude.fly_to(feet);
        self.me.area = grid.area(spot.tile).or(self.me.area);
        self.me.heading = None;
    }

    /// A neighbouring tile: on round the player if it could swoop from there, or else toward them.
    fn choose_aim(&mut self) -> Option<Station> {
        let here = self.me.spot();
        let neighbours = (Heading::ALL.into_iter())
            .flat_map(|heading| Spot::both(add(here.tile, heading.step())));
        let mut aims = Vec::from_iter(neighbours.filter_map(|spot| {
            let air = self.world.airway(here, spot)?;
            Some((spot, self.aim_at(spot, air)))
        }));
        aims.sort_by_cached_key(|&(_, aim)| self.cost_of_circling(aim));
        if let Some(&(_, aim)) = aims.iter().find(|&&(_, aim)| self.has_clear_swoop(aim)) {
            let is_turned_back = self.progress_round(aim.position) <= 0;
            self.me.wings.as_mut()?.is_reversed ^= is_turned_back;
            return Some(aim);
        }
        let ways = self.world.airways_to_player();
        let (_, aim) = aims.into_iter().min_by_key(|&(spot, aim)| {
            let range = length(subtract(self.world.player.position, aim.position));
            (ways.steps_to(spot).unwrap_or(u32::MAX), range)
        })?;
        Some(aim)
    }

    /// As near to its circling height as the air allows, with its picture under any ceiling.
    fn aim_at(&self, spot: Spot, air: Gap) -> Station {
        let crown = self.me.stature.extent[1].max(TALL);
        let wanted = (self.world.player.altitude.feet + CIRCLE_HEIGHT).max(air.floor + STEP);
        let is_flat = self.world.grid.relief.is_flat();
        Station {
            position: centre_of(spot.tile),
            feet: if is_flat {
                0
            } else {
                wanted.min(air.ceiling - crown).max(air.floor)
            },
        }
    }

    /// Least for a place that is on its circle, further round it, and no higher than need be.
    fn cost_of_circling(&self, aim: Station) -> i32 {
        let player = &self.world.player;
        // Each of a flock keeps a circle of its own.
        let radius = CIRCLE_RADIUS + (self.index % 3) as i32 * TILE / 2;
        let off_circle = (length(subtract(aim.position, player.position)) - radius).abs();
        let too_high = (aim.feet - player.altitude.feet - CIRCLE_HEIGHT).max(0);
        off_circle + too_high - self.progress_round(aim.position) / 2
    }

    /// How far a move would take it round the player, in the way that it circles.
    fn progress_round(&self, to: Point) -> i32 {
        let outward = subtract(self.me.position, self.world.player.position);
        let [[out_x, out_y], [x, y]] =
            [outward, subtract(to, self.me.position)].map(|pair| pair.map(i64::from));
        let clockwise = ((out_x * y - out_y * x) / i64::from(length(outward).max(1))) as i32;
        let is_reversed = self.me.wings.is_some_and(|wings| wings.is_reversed);
        if is_reversed == self.index.is_multiple_of(2) {
            clockwise
        } else {
            -clockwise
        }
    }
}
