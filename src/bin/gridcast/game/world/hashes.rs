//! The hashes that tie a save or a recording to its level, and a recording to its end.
//! Stored files hold them, so none may change.

use super::World;
use crate::game::hash::hash_of;

impl World {
    /// A hash of all that bears on play in a level and its pack. It is meant for a new world.
    pub fn play_fingerprint(&self) -> u64 {
        // Decorations that stop nobody count only where they use up the room for drops.
        let decorations = self.pack.rules.most_items.map(|_| self.decorations);
        let plan = hash_of(&(
            self.pack.play_hash(),
            &self.grid,
            &self.doors,
            self.items_in_play(),
            decorations,
            self.actors_as_placed(),
            self.player.position,
        ));
        self.with_wires(self.with_heights(plan), || {
            (self.wiring().fingerprint(), &self.wired)
        })
    }

    /// The fingerprint in files of version 1, which the pack's art and some decorations change too.
    pub fn strict_fingerprint(&self) -> u64 {
        hash_of(&(
            self.pack.text_hash,
            &self.grid,
            &self.doors,
            &self.items,
            self.actors_as_placed(),
            self.player.position,
        ))
    }

    /// A hash of how play stands. It leaves out the tiles, which follow from the rest, so that
    /// writing a recording visits none of them.
    pub fn play_hash(&self) -> u64 {
        let actors = self.actors.iter().map(|it| {
            let doing = (it.step, it.timer, it.goal, it.is_alert);
            (it.kind, it.body, it.health, it.position, doing)
        });
        let doors = self.stirring_doors().iter().map(|&it| &self.doors[it]);
        let plan = hash_of(&(
            (self.clock, self.random, self.victory, self.outcome),
            (self.player, self.kit),
            (self.kills, self.secrets, self.treasures),
            Vec::from_iter(actors),
            Vec::from_iter(doors.filter(|door| !door.is_at_rest())),
            &self.pushwalls,
        ));
        self.with_wires(self.with_heights(plan), || &self.wired)
    }

    /// Adds something to a hash, in a level that has wires.
    fn with_wires<T: serde::Serialize>(&self, plan: u64, addition: impl FnOnce() -> T) -> u64 {
        if self.wiring().is_empty() {
            return plan;
        }
        hash_of(&(plan, addition()))
    }

    /// Adds how high everything is to a hash, in a level that has heights.
    fn with_heights(&self, plan: u64) -> u64 {
        if self.grid.relief.is_flat() {
            return plan;
        }
        hash_of(&(
            plan,
            &self.grid.relief.lifts,
            self.player.altitude,
            Vec::from_iter(self.actors.iter().map(|it| (it.altitude, it.stature))),
            Vec::from_iter(self.items.iter().flatten().map(|it| it.storey)),
        ))
    }

    fn items_in_play(&self) -> impl serde::Serialize {
        let items = self.items.iter().flatten();
        Vec::from_iter(items.map(|it| (it.kind, it.tile, it.is_treasure)))
    }

    fn actors_as_placed(&self) -> impl serde::Serialize {
        let actors = self.actors.iter();
        Vec::from_iter(actors.map(|it| (it.kind, it.step, it.position, it.heading, it.is_ambusher)))
    }
}
