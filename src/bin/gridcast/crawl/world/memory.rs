//! What play has changed in a level. Saves and recordings hold it, so its form is fixed.

use anyhow::{Result, ensure};
use gridcast::Level;
use serde::{Deserialize, Serialize};

use super::{FULL_HEALTH, Player, World};
use crate::crawl::maze::MazeMemory;
use crate::crawl::monster::Deed;
use crate::crawl::stance::{Millis, Motion, Span};
use crate::things::is_loot;
use crate::tile::Tile;
use crate::wires::Circuit;

/// Over thirty years, and far from overflow.
const LONGEST_STAY: Millis = 1 << 40;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    now: Millis,
    pub player: Player,
    maze: MazeMemory,
    monsters: Vec<MonsterMemory>,
    /// By their places among the level's pickups, so that a new decoration shifts none.
    taken: Vec<usize>,
    circuit: Circuit,
    dice: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct MonsterMemory {
    health: u32,
    deed: Deed,
    motion: Motion,
    flinch: Span,
}

impl World {
    pub fn memory(&self, level: &Level) -> Memory {
        let pickups = pickups_of(level);
        let monsters = self.monsters.iter().map(|it| MonsterMemory {
            health: it.health,
            deed: it.deed,
            motion: it.motion,
            flinch: it.flinch,
        });
        Memory {
            now: self.now,
            player: self.player.clone(),
            maze: self.maze.memory(),
            monsters: monsters.collect(),
            taken: Vec::from_iter(self.taken.iter().flat_map(|it| pickups.binary_search(it))),
            circuit: self.circuit.clone(),
            dice: self.dice.get_seed(),
        }
    }

    /// Makes a new world as it is remembered. A failure leaves it unfit for play.
    pub fn recall(&mut self, level: &Level, memory: &Memory) -> Result<()> {
        let pickups = pickups_of(level);
        ensure!(
            self.could_become(level, memory)
                && memory.taken.iter().all(|&it| it < pickups.len())
                && self.maze.recall(&memory.maze, memory.now),
            "it is damaged: its parts do not agree"
        );
        for (monster, was) in self.monsters.iter_mut().zip(&memory.monsters) {
            (monster.health, monster.deed) = (was.health, was.deed);
            (monster.motion, monster.flinch) = (was.motion, was.flinch);
        }
        self.now = memory.now;
        self.player = memory.player.clone();
        self.taken = memory.taken.iter().map(|&it| pickups[it]).collect();
        self.circuit = memory.circuit.clone();
        self.dice.seed(memory.dice);
        self.find_haunts();
        Ok(())
    }

    fn could_become(&self, level: &Level, memory: &Memory) -> bool {
        let (player, now) = (&memory.player, memory.now);
        let is_on_map = |[x, y]: Tile| level.scene().cell(x, y).is_some();
        let is_possible = |Motion { from, to, span }: Motion| {
            is_on_map(from.tile) && is_on_map(to.tile) && span.is_possible_at(now)
        };
        let mut spans = [player.swing, player.hurt].into_iter().chain(player.burn);
        let mut monsters = self.monsters.iter().zip(&memory.monsters);
        now < LONGEST_STAY
            && (1..=FULL_HEALTH).contains(&player.kit.health)
            && is_possible(player.motion)
            && spans.all(|span| span.is_possible_at(now))
            && self.monsters.len() == memory.monsters.len()
            && monsters.all(|(new, was)| {
                was.health <= new.health
                    && is_possible(was.motion)
                    && was.flinch.is_possible_at(now)
            })
            && memory.circuit.is_consistent(&self.wiring)
    }
}

/// Their places among the level's things.
fn pickups_of(level: &Level) -> Vec<usize> {
    let things = level.things().iter().enumerate();
    Vec::from_iter(things.filter_map(|(index, thing)| is_loot(thing).then_some(index)))
}
