//! Enemies that fly. They circle above the player, swoop along a straight line, and climb away.
//!
//! One marks no tile, so it stops nobody. In a level with no heights it skims the floor.

use serde::{Deserialize, Serialize};

use super::{Acting, Actor, Body};
use crate::game::DEGREE;
use crate::game::pack::sequence;
use crate::game::world::FLASH_TICS;
use crate::game::world::maths::{
    Heading, Point, TILE, add, bearing, centre_of, length, rounded, stride, subtract, tile_of,
    turn_between,
};
use crate::relief::{Gap, Height, ONE_TILE, STEP, Spot, TALL};

/// How far from the player it circles, and how far above. That is in view without looking up.
const CIRCLE_RADIUS: i32 = 4 * TILE;
const CIRCLE_HEIGHT: Height = ONE_TILE * 5 / 4;
/// It begins no swoop from further off, or from further above or below.
const LONGEST_SWOOP: i32 = 6 * TILE;
const DEEPEST_SWOOP: Height = 2 * ONE_TILE;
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
    is_clockwise: bool,
}

/// The part of a flight that is in hand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Leg {
    #[default]
    Perched,
    Pause {
        tics: i32,
    },
    Cruise(Aim),
    Swoop(Aim),
    /// Its swoop has struck, missed or met a wall.
    Spent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Aim {
    position: Point,
    feet: Height,
}

impl Actor {
    pub(super) fn is_aloft(&self) -> bool {
        self.body != Body::Corpse && self.wings.is_some_and(|wings| wings.leg != Leg::Perched)
    }
}

impl Acting<'_> {
    /// Flies round the player, and attacks with `chance` in 256 if it is well placed.
    pub(super) fn soar(&mut self, chance: i32) {
        let player = &self.world.player;
        let rise = self.me.altitude.feet - player.altitude.feet;
        let may_attack = chance > 0
            && self.world.victory.is_none()
            && length(subtract(player.position, self.me.position)) <= LONGEST_SWOOP
            && rise.abs() <= DEEPEST_SWOOP;
        if may_attack && self.world.random.draw() < chance && self.world.has_line_to(&self.me) {
            self.enter(sequence::ATTACK);
            return;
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
            _ => self.aim_through_player(),
        };
        self.begin(Leg::Swoop(aim));
        let from = self.me.position;
        self.fly_toward(aim, SWOOP_PACE, STEP);
        if self.gap() < TALON_REACH && self.world.has_line_to(&self.me) {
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

    fn aim_through_player(&mut self) -> Aim {
        let player = &self.world.player;
        self.me.angle = bearing(self.me.position, player.position);
        Aim {
            position: add(player.position, stride(self.me.angle, OVERSHOOT, rounded)),
            feet: player.altitude.feet,
        }
    }

    /// Returns the leg that follows this tick.
    fn cruise(&mut self, aim: Aim) -> Leg {
        let before = (self.me.position, self.me.altitude.feet);
        self.turn_toward(aim.position);
        self.fly_toward(aim, 1, 0);
        if self.me.position == aim.position {
            Leg::Pause { tics: 0 }
        } else if (self.me.position, self.me.altitude.feet) == before {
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

    /// One tick's flight at a multiple of its speed. It lifts over what is up to `skim` too high.
    fn fly_toward(&mut self, aim: Aim, pace: i32, skim: Height) {
        // No step is long enough to jump a wall.
        let most = (i32::from(self.kind.speed) * pace * self.world.tics()).min(TILE / 2);
        let (from, feet) = (self.me.position, self.me.altitude.feet);
        let here = self.world.air_around(from, feet);
        // A door may have shut on it, or a lift risen into it. Then it may leave by any way.
        let is_caught = !has_room(here, feet);
        let climbed = feet + (aim.feet - feet).clamp(-most / 2, most / 2);
        let feet = if here.size() >= TALL {
            climbed.clamp(here.floor, here.ceiling - TALL)
        } else {
            feet
        };

        let way = subtract(aim.position, from);
        let whole = i64::from(length(way).max(most).max(1));
        let [x, y] = way.map(|part| (i64::from(part) * i64::from(most) / whole) as i32);
        let slides = [[x, y], [x, 0], [0, y]].into_iter();
        // A swoop does not slide along walls.
        let mut choices = slides.take(if skim > 0 { 1 } else { 3 });
        let open = choices.find_map(|step| {
            let to = add(from, step);
            let air = self.world.air_around(to, feet);
            let lifted = air.floor.clamp(feet, feet + skim);
            let is_open = has_room(air, lifted) && !self.world.is_fenced_aloft(from, to, lifted);
            (step != [0; 2] && (is_open || is_caught && skim == 0)).then_some((to, lifted))
        });
        let (position, feet) = open.unwrap_or((from, feet));
        self.move_to(position, feet);
    }

    fn move_to(&mut self, position: Point, feet: Height) {
        let grid = &self.world.grid;
        let spot = grid.relief.spot_under(tile_of(position), feet);
        (self.me.position, self.me.goal) = (position, spot.tile);
        self.me.stature.storey = spot.storey;
        self.me.altitude.fly_to(feet);
        self.me.area = grid.area(spot.tile).or(self.me.area);
        self.me.heading = None;
    }

    /// A neighbouring tile: on round the player if it can see them, and otherwise toward them.
    fn choose_aim(&mut self) -> Option<Aim> {
        let (world, here) = (&*self.world, self.me.spot());
        let sees_player = world.has_line_to(&self.me);
        let ways = (!sees_player).then(|| world.airways_to_player());
        let steps_from = |spot: Spot| ways.as_ref().and_then(|ways| ways.steps_to(spot));
        let onward = Heading::ALL.into_iter().flat_map(|heading| {
            let spots = Spot::both(add(here.tile, heading.step()));
            spots.map(|spot| (spot, world.airway(here, spot)))
        });
        let aims = onward.filter_map(|(spot, air)| Some((spot, self.aim_at(spot, air?))));
        let (_, aim) = aims.min_by_key(|&(spot, aim)| {
            let cost = if sees_player {
                self.cost_of_circling(aim)
            } else {
                length(subtract(world.player.position, aim.position))
            };
            (steps_from(spot).unwrap_or(u32::MAX), cost)
        })?;
        if sees_player && self.progress_round(aim.position) <= 0 {
            let wings = self.me.wings.as_mut()?;
            wings.is_clockwise = !wings.is_clockwise;
        }
        Some(aim)
    }

    /// As near to its circling height as the air allows, with its picture under any ceiling.
    fn aim_at(&self, spot: Spot, air: Gap) -> Aim {
        let crown = self.me.stature.extent[1].max(TALL);
        let wanted = (self.world.player.altitude.feet + CIRCLE_HEIGHT).max(air.floor + STEP);
        let is_flat = self.world.grid.relief.is_flat();
        Aim {
            position: centre_of(spot.tile),
            feet: if is_flat {
                0
            } else {
                wanted.min(air.ceiling - crown).max(air.floor)
            },
        }
    }

    /// Least for a place that is on its circle, further round it, and no higher than need be.
    fn cost_of_circling(&self, aim: Aim) -> i32 {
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
        let is_clockwise = self.me.wings.is_some_and(|wings| wings.is_clockwise);
        if is_clockwise == self.index.is_multiple_of(2) {
            clockwise
        } else {
            -clockwise
        }
    }
}

fn has_room(air: Gap, feet: Height) -> bool {
    air.floor <= feet && feet + TALL <= air.ceiling
}
