use serde::{Deserialize, Serialize};

use super::actor::{Acting, Actor};
use super::maths::{TILE, distance};
use super::{FLASH_TICS, World};
use crate::game::pack::{Mechanism, Weapon};

/// How far from the middle of the view a target may be, in columns.
const AIM_COLUMNS: i32 = 30;
const BLADE_REACH: i32 = TILE * 3 / 2;

/// An attack has four steps. What it does, it does as a step ends.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Attack {
    pub step: u8,
    timer: i32,
}

impl World {
    /// The slots, in order, of the weapons that the player can take in hand.
    pub fn weapons_carried(&self) -> impl DoubleEndedIterator<Item = u8> {
        self.pack.slots().filter(|&slot| self.kit.owns(slot))
    }

    pub(super) fn choose_weapon(&mut self, slot: u8) {
        if self.kit.ammo > 0 && self.weapons_carried().any(|it| it == slot) {
            (self.kit.weapon, self.kit.chosen_weapon) = (slot, slot);
        }
    }

    pub(super) fn start_attack(&mut self) {
        let pack = self.pack.clone();
        let weapon = pack.weapon(self.kit.weapon);
        self.player.attack = Some(Attack {
            step: 0,
            timer: weapon.step_tics.get().into(),
        });
        if weapon.mechanism == Mechanism::Bolt && self.kit.ammo > 0 {
            self.loose_bolt(weapon);
        }
    }

    pub(super) fn advance_attack(&mut self, mut attack: Attack, fire: bool) {
        let pack = self.pack.clone();
        let weapon = pack.weapon(self.kit.weapon);
        attack.timer -= self.tics();
        while attack.timer <= 0 {
            let Some(step) = self.end_step(attack.step, weapon, fire) else {
                self.kit.weapon = if self.kit.ammo == 0 {
                    0
                } else {
                    self.kit.chosen_weapon
                };
                self.player.attack = None;
                return;
            };
            attack = Attack {
                step,
                timer: attack.timer + i32::from(weapon.step_tics.get()),
            };
        }
        self.player.attack = Some(attack);
    }

    /// Returns the next step, or `None` when the attack is over.
    fn end_step(&mut self, step: u8, weapon: &Weapon, fire: bool) -> Option<u8> {
        let again = if fire { 1 } else { 3 };
        Some(match (step, weapon.mechanism) {
            (0, _) => 1,
            (1 | 2, Mechanism::Bolt) => step + 1,
            (1, Mechanism::Blade) => {
                self.stab(weapon);
                2
            }
            (1 | 2, _) if self.kit.ammo == 0 => 3,
            (1, _) => {
                self.shoot(weapon);
                2
            }
            (2, Mechanism::Blade | Mechanism::Single) => 3,
            (2, Mechanism::Automatic) => again,
            (2, Mechanism::Double) => {
                self.shoot(weapon);
                again
            }
            _ => return None,
        })
    }

    fn stab(&mut self, weapon: &Weapon) {
        self.play(&weapon.sound, None);
        let is_in_reach = |actor: &Actor| {
            actor.sighting.depth <= BLADE_REACH
                && actor.altitude.is_level_with(&self.player.altitude)
        };
        if let Some(target) = self.target().filter(|&it| is_in_reach(&self.actors[it])) {
            let damage = self.random.draw() / 16;
            self.wound(target, damage, weapon);
        }
    }

    /// The last of the ammunition makes a whole shot, however little it is.
    pub(super) fn discharge(&mut self, weapon: &Weapon) {
        self.play(&weapon.sound, None);
        let cost = weapon.ammo.map_or(1, |ammo| ammo.get().into());
        self.kit.ammo = self.kit.ammo.saturating_sub(cost);
        self.player.flash_tics = FLASH_TICS;
    }

    fn shoot(&mut self, weapon: &Weapon) {
        self.discharge(weapon);
        self.is_noisy = true;
        let Some(target) = self.exposed_target() else {
            return;
        };
        let range = self.range_of(&self.actors[target]);
        if range < 4 || self.random.draw() / 12 >= range {
            let damage = self.random.draw() / if range < 2 { 4 } else { 6 };
            self.wound(target, damage, weapon);
        }
    }

    fn wound(&mut self, target: usize, damage: i32, weapon: &Weapon) {
        self.is_noisy = true;
        Acting::run(self, target, |actor| {
            actor.suffer(damage * i32::from(weapon.power) / 100)
        });
    }

    /// Whole tiles between an actor's goal and the player's tile, across or up and down.
    pub(super) fn range_of(&self, actor: &Actor) -> i32 {
        let rise = (actor.altitude.feet - self.player.altitude.feet).abs() / TILE;
        distance(actor.goal, self.player.tile).max(rise)
    }

    /// The actor that a shot would fly at.
    pub(super) fn exposed_target(&self) -> Option<usize> {
        let is_flat = self.grid.relief.is_flat();
        (self.target()).filter(|&it| !is_flat || self.has_clear_line(self.actors[it].position))
    }

    /// The nearest actor in the sights, and the earliest of equals. There is no second choice.
    pub(super) fn target(&self) -> Option<usize> {
        let in_sights = self.actors.iter().enumerate().filter(|(_, actor)| {
            actor.is_shootable()
                && actor.sighting.is_visible
                && actor.sighting.column.abs() < AIM_COLUMNS
        });
        if !self.grid.relief.is_flat() {
            return self.pick_by_height(in_sights);
        }
        in_sights
            .min_by_key(|(_, actor)| actor.sighting.depth)
            .map(|(index, _)| index)
    }
}
