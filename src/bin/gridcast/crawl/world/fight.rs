//! Blows given and taken.

use gridcast::{Level, Side};

use super::World;
use crate::crawl::monster::{Act, CHASE_STEPS, Senses};
use crate::crawl::stance::{Millis, Span};

const SWING_TIME: Millis = 600;
const HURT_TIME: Millis = 360;
const BLOW: std::ops::RangeInclusive<u32> = 5..=9;

impl World {
    /// The monster that a swing would hit.
    pub fn target(&self, level: &Level) -> Option<usize> {
        let here = self.player.motion.to;
        let ahead = self
            .maze
            .at(level, self.now)
            .line(here.spot(), here.facing)
            .next()?;
        self.monster_on(ahead.spot).filter(|_| ahead.is_in_line)
    }

    pub(super) fn swing(&mut self, level: &Level) {
        self.player.swing = Span {
            start: self.now,
            length: SWING_TIME,
        };
        self.sounds.push("blade".into());
        let Some(index) = self.target(level) else {
            return;
        };
        let facing = self.monsters[index].motion.to.facing;
        let is_flanked = facing != self.player.motion.to.facing.opposite();
        let blow = self.dice.u32(BLOW).saturating_add(self.player.kit.might);
        self.wound(index, blow.saturating_mul(if is_flanked { 2 } else { 1 }));
    }

    pub(super) fn wound(&mut self, index: usize, damage: u32) {
        let monster = &mut self.monsters[index];
        monster.wound(damage, self.now);
        let breed = monster.breed.clone();
        if monster.health > 0 {
            return self.sounds.extend(breed.calls.pain.clone());
        }
        self.sounds.extend(breed.calls.death.clone());
        if let Some(kind) = &breed.drops {
            self.receive(kind);
        }
        if breed.ends {
            self.end(true);
        }
    }

    pub(super) fn move_monsters(&mut self, level: &Level) {
        let (now, player) = (self.now, self.player.motion.to.spot());
        let distances = self.maze.at(level, now).distances(player, CHASE_STEPS);
        // One that is further off has nothing to do but wait.
        for index in self.haunts.around(player.tile, [CHASE_STEPS as i32 + 2; 2]) {
            let mut monster = self.monsters[index].clone();
            let (ways, is_taken) = (self.maze.at(level, now), |spot| self.is_taken(spot));
            let act = monster.think(&Senses {
                ways,
                now,
                player,
                distances: &distances,
                is_taken: &is_taken,
            });
            let before = std::mem::replace(&mut self.monsters[index], monster.clone());
            self.haunts.remove(before.motion.to.tile, index);
            self.haunts.insert(monster.motion.to.tile, index);
            match act {
                Some(Act::Woke) => self.sounds.extend(monster.breed.calls.alert.clone()),
                Some(Act::Struck { hit }) => {
                    self.sounds.extend(monster.breed.calls.attack.clone());
                    if hit {
                        let from = monster.motion.to.facing.opposite();
                        self.suffer(monster.breed.damage, Some(from));
                    }
                }
                Some(Act::Called { lift }) => self.maze.relief.call(lift),
                None => {}
            }
        }
    }

    pub(super) fn suffer(&mut self, damage: u32, from: Option<Side>) {
        self.player.hurt_from = from;
        if self.player.is_unhurt {
            return;
        }
        self.player.kit.health = self.player.kit.health.saturating_sub(damage);
        self.player.hurt = Span {
            start: self.now,
            length: HURT_TIME,
        };
        self.sounds.push(
            if self.player.kit.health > 0 {
                "player_hurt"
            } else {
                "player_death"
            }
            .into(),
        );
        if self.player.kit.health == 0 {
            self.end(false);
        }
    }
}
