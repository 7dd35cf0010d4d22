//! The rules, on small maps. The traces of the original's demos cover the common ones; these cover the rest.

mod bosses;
mod cost;
mod crossbow;
mod enemies;
mod fixtures;
mod heights;
mod player;
mod sight;
mod walls;
mod wires;

use std::sync::Arc;

use gridcast::Level;

use super::maths::*;
use super::{Kit, Mode, Setup, World};
use crate::game::Command;
use crate::game::pack::Pack;
use crate::game::testing::IDLE;

/// The rows of a map, and the lines of its legend.
fn world_of(pack: &str, mode: Mode, rows: &[&str], legend: &[&str]) -> World {
    let text = format!(
        "version = 1\n[legend]\n{}\n[grid]\n{}\n",
        legend.join("\n"),
        rows.join("\n")
    );
    world_in(&text, pack, mode)
}

fn world_in(map: &str, pack: &str, mode: Mode) -> World {
    let setup = Setup {
        mode,
        skill: 4,
        seed: 0,
        kit: Kit::default(),
        is_secret_level: false,
    };
    World::new(
        &Level::from_text(map).unwrap(),
        Arc::new(Pack::layered(pack, &[]).unwrap()),
        setup,
    )
    .unwrap()
}

/// Under the rules of the original's demos, where a tick is 4 tics.
fn demo(rows: &[&str], legend: &[&str]) -> World {
    world_of("wolf3d", Mode::Demo, rows, legend)
}

fn live(rows: &[&str], legend: &[&str]) -> World {
    world_of("emberkeep", Mode::Live, rows, legend)
}

/// The player faces one enemy, five tiles down a corridor.
fn duel(pack: &str, enemy: &str) -> World {
    world_of(
        pack,
        Mode::Demo,
        &["##########", "#.>....e.#", "##########"],
        &[&format!("e = enemy {enemy} facing=west")],
    )
}

impl World {
    fn hold(&mut self, command: Command, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(command));
    }

    /// Waits, in full health, and returns how many ticks it took.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> usize {
        let tick = |_: &usize| {
            let is_done = is_done(self);
            if !is_done {
                self.kit.health = 100;
                self.outcome
                    .take_if(|outcome| *outcome == super::Outcome::Died);
                self.tick(IDLE);
            }
            is_done
        };
        (0..5000).find(tick).expect("it never happened")
    }

    fn strike(&mut self, actor: usize, damage: i32) {
        super::Acting::run(self, actor, |actor| actor.suffer(damage));
    }

    fn is_in(&self, actor: usize, sequence: &str) -> bool {
        let actor = &self.actors[actor];
        self.pack.actors[actor.kind].states.start_of(sequence) == Some(actor.step)
    }

    fn count_of(&self, kind: &str) -> usize {
        self.actors
            .iter()
            .filter(|actor| Some(actor.kind) == self.pack.actors.find(kind))
            .count()
    }

    fn lying(&self) -> Vec<&str> {
        let name = |kind| self.pack.pickups.with_names().nth(kind).unwrap().0.as_str();
        self.items
            .iter()
            .flatten()
            .map(|item| name(item.kind))
            .collect()
    }

    fn heard(&self, name: &str) -> bool {
        self.sounds.iter().any(|sound| sound.0 == name)
    }

    /// The random numbers that come next.
    fn coming<const N: usize>(&self) -> [i32; N] {
        let mut random = self.random;
        [(); N].map(|()| random.draw())
    }
}
