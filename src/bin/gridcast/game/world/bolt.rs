//! A crossbow's bolt. It makes no noise, carries to any range, and goes through all in its line.

use super::World;
use super::actor::{Acting, Actor};
use super::maths::{TILE, length, subtract};
use crate::game::pack::Weapon;

const BOLT_DAMAGE: i32 = 60;
/// How far to one side of the line an actor behind the first may be.
const BOLT_REACH: i64 = TILE as i64 / 2;

impl World {
    pub(super) fn loose_bolt(&mut self, weapon: &Weapon) {
        self.discharge(weapon);
        let Some(first) = self.exposed_target() else {
            return;
        };
        let is_struck = |&index: &usize| {
            index == first || self.is_in_line_behind(&self.actors[index], &self.actors[first])
        };
        let damage = BOLT_DAMAGE * i32::from(weapon.power) / 100;
        for index in Vec::from_iter((0..self.actors.len()).filter(is_struck)) {
            Acting::run(self, index, |actor| actor.suffer(damage));
        }
    }

    /// Whether the line from the player's eye through the middle of `first` goes on to an actor.
    fn is_in_line_behind(&self, actor: &Actor, first: &Actor) -> bool {
        let eye = self.player_eye();
        let offsets = [first, actor].map(|it| subtract(it.position, eye.position));
        let range = i64::from(length(offsets[0]).max(1));
        let [[aim_x, aim_y], [x, y]] = offsets.map(|offset| offset.map(i64::from));
        let (ahead, aside) = (
            (aim_x * x + aim_y * y) / range,
            (aim_x * y - aim_y * x) / range,
        );
        if !actor.is_shootable() || ahead < range || aside.abs() > BOLT_REACH {
            return false;
        }
        if self.grid.relief.is_flat() {
            return self.has_clear_line(actor.position);
        }
        let [foot, crown] = first.extent();
        let rise = i64::from(foot.midpoint(crown) - eye.height) * ahead / range;
        let (height, [foot, crown]) = (i64::from(eye.height) + rise, actor.extent());
        (foot.into()..=crown.into()).contains(&height) && self.can_see(actor, height as i32)
    }
}
