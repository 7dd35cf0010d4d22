//! The player's turn: moving, using things and being hurt.

use serde::{Deserialize, Serialize};

use super::grid::{Feature, Shape};
use super::maths::*;
use super::signs::Face;
use super::weapons::Attack;
use super::{Mode, Outcome, Victory, World};
use crate::game::{Command, DEGREE};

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

    /// Moves the player to where they stood in another level, if there is room.
    pub fn carry_over(&mut self, player: &Player) {
        if !tiles_under(player.position, REACH)
            .any(|tile| self.grid.is_blocked(tile) && !self.grid.is_doorway(tile))
        {
            self.place_player(player.position, player.angle);
            tiles_under(player.position, REACH).for_each(|tile| self.fling_open(tile));
            self.areas.wake_from(self.player.area);
        }
    }

    pub(super) fn act_as_player(&mut self, mut command: Command) {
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
        if let Some(position) = choices
            .into_iter()
            .find(|&position| self.has_room_at(position))
        {
            self.player.position = position;
        }
        self.settle_player();
        if let Feature::Exit { secret } = self.grid.feature(self.player.tile) {
            self.reach_exit(secret);
        }
    }

    fn settle_player(&mut self) {
        self.player.tile = tile_of(self.player.position);
        self.player.area = self.grid.area(self.player.tile).or(self.player.area);
    }

    fn has_room_at(&self, position: Point) -> bool {
        let from = self.player.position;
        let blocks = |tile: Tile| match self.moving_wall() {
            Some(wall) if wall.rear() == tile => {
                self.grid.is_blocked(tile) && wall.touches(position)
            }
            _ => self.grid.is_blocked(tile),
        };
        let mut neighbours =
            tiles_under(position, REACH + TILE).filter_map(|tile| self.actor_marking(tile));
        !tiles_under(position, REACH).any(blocks)
            && !self.grid.is_box_fenced(from, position, REACH)
            && !neighbours.any(|actor| {
                // A live step is too short to leave an actor's square in one go.
                let gap = distance(actor.position, position);
                let is_escape = self.mode == Mode::Live && gap > distance(actor.position, from);
                actor.is_shootable() && gap <= TILE && !is_escape
            })
    }

    fn operate(&mut self, is_fresh: bool) {
        let (axis, sign) = match self.player.angle / DEGREE {
            45..135 => (1, -1),
            135..225 => (0, -1),
            225..316 => (1, 1),
            _ => (0, 1),
        };
        let step = on_axis(axis, sign, 0);
        let tile = add(self.player.tile, step);
        if self.grid.is_fenced(self.player.tile, step) {
            return;
        }
        match (self.grid.feature(tile), self.grid.shape(tile)) {
            (Feature::Pushwall, _) => self.push(tile, axis, sign),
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
            _ if is_fresh => self.sound(|sounds| &sounds.nothing, None),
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
    pub(super) fn watch_the_death(&mut self, boss: Point) {
        let angle = bearing(self.killed_from, boss);
        let mut places =
            (0..1024).map(|steps| subtract(boss, stride(angle, 81920 + 4096 * steps, rounded)));
        let place =
            places.find(|&place| !tiles_under(place, REACH).any(|tile| self.grid.is_blocked(tile)));
        self.place_player(place.unwrap_or(self.killed_from), angle);
        self.victory = Some(Victory::Replay);
    }

    pub(super) fn hurt_player(&mut self, damage: i32, from: Point, is_poison: bool) {
        if self.victory.is_some() {
            return;
        }
        let damage = damage.unsigned_abs() / if self.skill == 1 { 4 } else { 1 };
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
