//! The player's turn: moving, using things and being hurt.

use serde::{Deserialize, Serialize};

use super::altitude::Altitude;
use super::grid::{Feature, Shape};
use super::maths::*;
use super::signs::Face;
use super::weapons::Attack;
use super::{Actor, Body, Mode, Outcome, Victory, World};
use crate::game::hash::is_default;
use crate::game::{Command, DEGREE, Gaze};
use crate::relief::{Gap, Height, Relief, STEP, Spot};
use crate::wires::Part;

/// How far the player's box reaches each way.
pub const REACH: i32 = 22528;
/// Just under the box's width, so that no step can jump a wall.
const LONGEST_STEP: i32 = 2 * REACH - 1;

/// The buttons that were down in the tick before.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Held {
    pub fire: bool,
    pub operate: bool,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Player {
    pub position: Point,
    pub previous_position: Point,
    pub angle: i32,
    pub previous_angle: i32,
    /// The tile and area after the latest thrust.
    pub tile: Tile,
    pub area: Option<u16>,
    /// The length of this tick's thrusts, blocked or not. A fast player is harder to hit.
    pub pace: i32,
    pub attack: Option<Attack>,
    pub held: Held,
    pub flash_tics: i32,
    /// Where the latest damage came from.
    pub attacker: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub altitude: Altitude,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gaze: Gaze,
    #[serde(default, skip_serializing_if = "is_default")]
    pub previous_gaze: Gaze,
}

impl Player {
    /// The floor that the player stands on or falls to.
    pub(super) fn support(&self, relief: &Relief) -> Height {
        self.altitude.support(relief, self.position, REACH)
    }

    /// The axis that the player faces most nearly along, and which way.
    pub(super) fn quarter(&self) -> (usize, i32) {
        match self.angle / DEGREE {
            45..135 => (1, -1),
            135..225 => (0, -1),
            225..316 => (1, 1),
            _ => (0, 1),
        }
    }
}

impl World {
    /// Puts the player somewhere at once, with nothing for a frame to interpolate.
    pub(super) fn place_player(&mut self, position: Point, angle: i32) {
        let angle = angle.rem_euclid(FULL_TURN);
        self.player = Player {
            position,
            previous_position: position,
            angle,
            previous_angle: angle,
            ..self.player
        };
        self.settle_player();
    }

    /// Moves the player to where they stood in another level, on the nearest floor that has room.
    pub fn carry_over(&mut self, player: &Player) {
        let spots = tiles_under(player.position, REACH).flat_map(Spot::both);
        let floors = spots.map(|spot| self.grid.relief.floor(spot));
        let is_blocked = |spot: Spot| {
            self.grid.is_blocked_on(spot) && !(spot.is_ground() && self.grid.is_doorway(spot.tile))
        };
        let footings = floors.filter_map(|feet| self.footing_at(player.position, feet, is_blocked));
        if let Some(feet) = footings.min_by_key(|feet| (feet - player.altitude.feet).abs()) {
            self.place_player(player.position, player.angle);
            self.player.altitude = Altitude::standing_at(feet);
            tiles_under(player.position, REACH).for_each(|tile| self.fling_open(tile));
            self.note_arrival();
        }
    }

    /// The floor that the player's box would rest on, if there is room for it at about some height.
    pub(super) fn footing_at(
        &self,
        position: Point,
        feet: Height,
        is_blocked: impl Fn(Spot) -> bool,
    ) -> Option<Height> {
        let (relief, body) = (&self.grid.relief, Altitude::standing_at(feet));
        let gap = (body.gaps_under(relief, position, REACH)).reduce(Gap::shared_with)?;
        let mut spots = tiles_under(position, REACH).map(|tile| relief.spot_under(tile, feet));
        (body.fits(gap) && !spots.any(is_blocked)).then_some(gap.floor)
    }

    pub(super) fn player_spot(&self) -> Spot {
        self.spot_under_player(self.player.tile)
    }

    /// The storey of a tile that the player is in, or would walk into.
    pub(super) fn spot_under_player(&self, tile: Tile) -> Spot {
        self.grid.relief.spot_under(tile, self.player.altitude.feet)
    }

    pub(super) fn act_as_player(&mut self, mut command: Command) {
        if !self.grid.relief.is_flat() {
            self.player.gaze = command.gaze;
        }
        let (tics, Player { attack, held, .. }) = (self.tics(), self.player);
        if self.victory.is_none() || self.victory == Some(Victory::Run) && attack.is_some() {
            self.signs.glance(tics, &mut self.random);
        }
        match (self.victory, attack) {
            (Some(Victory::Replay), _) => {}
            (Some(Victory::Run), _) => self.watch_the_run(),
            (None, Some(attack)) => {
                // A press that begins during an attack is kept fresh until the attack is over.
                command.fire &= held.fire;
                command.operate &= held.operate;
                self.steer(command);
                if self.victory.is_none() {
                    self.advance_attack(attack, command.fire);
                }
            }
            (None, None) => {
                if let Some(slot) = command.weapon {
                    self.choose_weapon(slot);
                }
                if command.operate {
                    self.operate(!held.operate);
                }
                if command.fire && !held.fire {
                    self.start_attack();
                }
                self.steer(command);
            }
        }
        self.player.held = Held {
            fire: command.fire,
            operate: command.operate,
        };
    }

    fn steer(&mut self, command: Command) {
        self.player.angle = (self.player.angle + command.turn % FULL_TURN).rem_euclid(FULL_TURN);
        self.player.pace = 0;
        let [sideways, forward] =
            [command.sideways, command.forward].map(|input| i32::from(input) * self.tics());
        if sideways != 0 {
            self.thrust(-90 * sideways.signum(), 150 * sideways.abs());
        }
        match forward {
            0 => {}
            1.. => self.thrust(0, 150 * forward),
            _ => self.thrust(180, -100 * forward),
        }
    }

    fn thrust(&mut self, degrees_left: i32, length: i32) {
        self.player.pace += length;
        let [x, y] = stride(
            self.player.angle + degrees_left * DEGREE,
            length.min(LONGEST_STEP),
            truncated,
        );
        let choices = [[x, y], [x, 0], [0, y]].map(|step| add(self.player.position, step));
        let open = choices.into_iter().find(|&it| self.has_room_at(it));
        self.move_player_to(open.unwrap_or(self.player.position));
        self.take_floor_exit();
    }

    pub(super) fn move_player_to(&mut self, position: Point) {
        self.player.position = position;
        let floor = self.player.support(&self.grid.relief);
        self.player.altitude.step_onto(floor);
        self.settle_player();
    }

    pub(super) fn take_floor_exit(&mut self) {
        let spot = self.player_spot();
        if let Feature::Exit { secret } = self.grid.feature_on(spot)
            && self.player.altitude.feet - self.grid.relief.floor(spot) <= STEP
        {
            self.reach_exit(secret);
        }
    }

    fn settle_player(&mut self) {
        self.player.tile = tile_of(self.player.position);
        self.player.area = self.grid.area(self.player.tile).or(self.player.area);
    }

    pub(super) fn has_room_at(&self, position: Point) -> bool {
        let (from, altitude) = (self.player.position, self.player.altitude);
        let blocks = |spot: Spot| match self.moving_wall_in(spot.tile) {
            Some(wall) if Spot::ground(wall.rear()) == spot => {
                self.grid.is_blocked_on(spot) && wall.touches(position)
            }
            _ => self.grid.is_blocked_on(spot),
        };
        let is_fenced =
            self.player_spot().is_ground() && self.grid.is_box_fenced(from, position, REACH);
        let gaps = altitude.gaps_under(&self.grid.relief, position, REACH);
        let mut neighbours = (tiles_under(position, REACH + TILE).flat_map(Spot::both))
            .filter_map(|spot| self.actor_marking(spot))
            .filter(|actor| actor.altitude.is_level_with(&altitude));
        !tiles_under(position, REACH).any(|tile| blocks(self.spot_under_player(tile)))
            && (gaps.reduce(Gap::shared_with)).is_some_and(|gap| altitude.fits(gap))
            && !is_fenced
            && !neighbours.any(|actor| {
                // A live step is too short to leave an actor's square in one go.
                let gap = distance(actor.position, position);
                let is_escape = self.mode == Mode::Live && gap > distance(actor.position, from);
                actor.is_shootable() && gap <= TILE && !is_escape
            })
    }

    /// The next cell ahead, unless it is fenced off, too high or too low.
    pub(super) fn tile_in_reach(&self) -> Option<Tile> {
        let (axis, sign) = self.player.quarter();
        let step = on_axis(axis, sign, 0);
        let tile = add(self.player.tile, step);
        let is_in_reach = !self.grid.is_fenced_on(self.player_spot(), step)
            && (self.grid.relief).touches_from(self.player.altitude.feet, tile);
        is_in_reach.then_some(tile)
    }

    fn operate(&mut self, is_fresh: bool) {
        let (axis, sign) = self.player.quarter();
        let step = on_axis(axis, sign, 0);
        let tile = add(self.player.tile, step);
        if self.grid.is_fenced_on(self.player_spot(), step) {
            return;
        }
        let has_used_fixture = is_fresh && self.use_fixture();
        let ahead = if self.tile_in_reach().is_some() {
            (self.grid.feature(tile), self.grid.shape(tile))
        } else {
            (Feature::None, Shape::Empty)
        };
        match ahead {
            (Feature::Pushwall, _) if !self.wiring().drives(Part::Pushwall(tile)) => {
                self.push_by_hand(tile, axis, sign);
            }
            (
                Feature::Switch {
                    secret,
                    east_west_only,
                },
                _,
            ) if is_fresh && (axis == 0 || !east_west_only) => {
                let secret = self
                    .pack
                    .rules
                    .secret_area
                    .map_or(secret, |area| self.player.area == Some(area));
                self.thrown_switch = Some(tile);
                self.outcome = Some(Outcome::Exit { secret });
                self.sound(|sounds| &sounds.switch, None);
            }
            (_, Shape::Door(door)) if is_fresh => self.operate_door(door as usize),
            _ if is_fresh && !has_used_fixture => match self.players_lift() {
                Some(lift) => self.grid.relief.lifts[lift].hurry(),
                None => self.sound(|sounds| &sounds.nothing, None),
            },
            _ => {}
        }
    }

    fn reach_exit(&mut self, secret: bool) {
        let Some(runner) = self
            .pack
            .rules
            .runner
            .as_ref()
            .and_then(|name| self.pack.actors.find(name))
        else {
            self.outcome = Some(Outcome::Exit { secret });
            return;
        };
        // The original starts a runner for each thrust, so a demo may have two.
        if self.victory.replace(Victory::Run).is_none() || self.mode == Mode::Demo {
            self.spawn_runner(runner);
        }
    }

    /// Backs away to the north, turning to face the runner.
    fn watch_the_run(&mut self) {
        let (tics, player) = (self.tics(), &mut self.player);
        player.angle += (270 * DEGREE - player.angle).clamp(-3 * DEGREE * tics, 3 * DEGREE * tics);
        let stop = (player.tile[1] - 5) * TILE - 12288;
        player.position[1] = stop.max(player.position[1] - 4096 * tics);
    }

    /// Stands the player before a dying boss, on the line from where the kill was made.
    pub(super) fn watch_the_death(&mut self, boss: Point, feet: Height) {
        let angle = bearing(self.killed_from, boss);
        let mut places =
            (0..1024).map(|steps| subtract(boss, stride(angle, 81920 + 4096 * steps, rounded)));
        let is_blocked = |spot| self.grid.is_blocked_on(spot);
        let (place, feet) = places
            .find_map(|place| Some((place, self.footing_at(place, feet, is_blocked)?)))
            .unwrap_or((self.killed_from, self.player.altitude.feet));
        self.place_player(place, angle);
        self.player.altitude = Altitude::standing_at(feet);
        self.victory = Some(Victory::Replay);
    }

    /// The easiest skill takes a quarter of all damage.
    pub(super) fn damage_divisor(&self) -> u32 {
        if self.skill == 1 { 4 } else { 1 }
    }

    /// Notes where an actor's damage came from, for the HUD.
    pub(super) fn note_blow(&mut self, attacker: &Actor, damage: i32) {
        // A missile may strike well off centre, so its course says more than its place.
        let is_missile = attacker.body == Body::Airborne && attacker.heading.is_none();
        let angle = if is_missile {
            attacker.angle + FULL_TURN / 2
        } else {
            bearing(self.player.position, attacker.position)
        };
        if damage != 0 && self.victory.is_none() {
            self.signs.note_blow(angle);
        }
    }

    pub(super) fn hurt_player(&mut self, damage: i32, from: Point, is_poison: bool) {
        if self.victory.is_some() || self.is_unhurt {
            return;
        }
        let damage = damage.unsigned_abs() / self.damage_divisor();
        self.kit.health = self.kit.health.saturating_sub(damage);
        self.player.attacker = from;
        self.signs.hurt(damage, self.pack.rules.lively_face);
        if self.kit.health == 0 {
            self.signs.face = if is_poison {
                Face::Poisoned
            } else {
                Face::Dead
            };
            if self.outcome.replace(Outcome::Died) != Some(Outcome::Died) {
                self.sound(|sounds| &sounds.player_death, None);
            }
        } else if damage > 0 {
            self.sound(|sounds| &sounds.player_hurt, None);
        }
    }

    /// One tick of the dead player's turn toward the killer.
    pub fn turn_to_killer(&mut self) {
        let most = 2 * DEGREE * self.tics();
        let turn = turn_between(
            self.player.angle,
            bearing(self.player.position, self.player.attacker),
        );
        self.player.angle = (self.player.angle + turn.clamp(-most, most)).rem_euclid(FULL_TURN);
    }
}
