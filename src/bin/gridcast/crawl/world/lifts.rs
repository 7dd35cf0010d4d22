//! Lifts, and who rides them.

use super::World;
use crate::crawl::stance::Motion;
use crate::relief::{ENDLESS, LiftSound, Load, Spot};

/// The crawler's sounds come from nowhere, so a lift further off than this is silent.
const EARSHOT_TILES: i32 = 6;

impl World {
    pub(super) fn move_lifts(&mut self) {
        let here = self.player.motion.to.spot();
        for index in 0..self.maze.relief.lifts.len() {
            let relief = &self.maze.relief;
            let (mut lift, feet) = (relief.lifts[index], relief.floor(here));
            let presence = relief.presence(index, here.tile, feet);
            let sound = lift.tick(presence, || self.load_on(index));
            self.maze.relief.lifts[index] = lift;
            let is_heard = (0..2).all(|it| (lift.tile[it] - here.tile[it]).abs() <= EARSHOT_TILES);
            match sound.filter(|_| is_heard) {
                Some(LiftSound::Rattle) => self.sounds.push("lift".into()),
                Some(LiftSound::Stop) => self.sounds.push("lift_stop".into()),
                None => {}
            }
        }
    }

    fn load_on(&self, lift: usize) -> Load {
        let relief = &self.maze.relief;
        let is_on = |spot: Spot| relief.lift_at(spot) == Some(lift);
        let living = self.monsters.iter().filter(|it| it.is_about());
        let mut motions = living.map(|it| it.motion).chain([self.player.motion]);
        let ridden = (motions.clone().map(|it| it.to.spot())).filter(|&spot| is_on(spot));
        let straddles = |Motion { from, to, span }: Motion| {
            !span.is_over(self.now) && is_on(from.spot()) != is_on(to.spot())
        };
        Load {
            ceiling: (ridden.map(|spot| relief.gap(spot).ceiling).min()).unwrap_or(ENDLESS),
            is_straddled: motions.any(straddles),
        }
    }
}
