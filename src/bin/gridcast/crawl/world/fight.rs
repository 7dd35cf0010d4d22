//! Blows given and taken.

use gridcast::Level;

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
        let monster = &mut self.monsters[index];
        let is_flanked = monster.motion.to.facing != self.player.motion.to.facing.opposite();
        monster.wound(
            (self.dice.u32(BLOW) + self.player.kit.might) << u32::from(is_flanked),
            self.now,
        );
        let (breed, is_slain) = (monster.breed, monster.health == 0);
        self.slain += usize::from(is_slain);
        self.sounds.push(format!(
            "{}_{}",
            breed.voice,
            if is_slain { "death" } else { "pain" }
        ));
        if let Some(kind) = breed.drops.as_ref().filter(|_| is_slain) {
            self.receive(kind);
        }
        if is_slain && breed.ends {
            self.end(true);
        }
    }

    pub(super) fn move_monsters(&mut self, level: &Level) {
        let (now, player) = (self.now, self.player.motion.to.spot());
        let distances = self.maze.at(level, now).distances(player, CHASE_STEPS);
        // One that is further off has nothing to do but wait.
        for index in self.haunts.around(player.tile, [CHASE_STEPS as i32 + 2; 2]) {
            let mut monster = self.monsters[index];
            let (ways, is_taken) = (self.maze.at(level, now), |spot| self.is_taken(spot));
            let act = monster.think(&Senses {
                ways,
                now,
                player,
                distances: &distances,
                is_taken: &is_taken,
            });
            let before = std::mem::replace(&mut self.monsters[index], monster);
            self.haunts.remove(before.motion.to.tile, index);
            self.haunts.insert(monster.motion.to.tile, index);
            match act {
                Some(Act::Woke) => self.sounds.push(format!("{}_alert", monster.breed.voice)),
                Some(Act::Struck { hit }) => {
                    self.sounds.push(format!("{}_attack", monster.breed.voice));
                    if hit {
                        self.suffer(monster.breed.damage);
                    }
                }
                Some(Act::Called { lift }) => self.maze.relief.call(lift),
                None => {}
            }
        }
    }

    fn suffer(&mut self, damage: u32) {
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
