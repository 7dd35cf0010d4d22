use serde::{Deserialize, Serialize};

use super::kit::{FULL_AMMO, FULL_HEALTH};
use super::maths::{Heading, Tile};
use super::{Outcome, World};
use crate::game::hash::is_default;
use crate::game::pack::Pickup;
use crate::relief::{Spot, Storey};

/// A pickup that lies in the level.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Item {
    /// Its place among the pack's pickups.
    pub kind: usize,
    pub tile: Tile,
    /// Its place among the level's things, unless it was dropped.
    pub thing: Option<usize>,
    pub is_treasure: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub storey: Storey,
    /// The way that the alcove opens which holds it. It is then taken only by Use.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alcove: Option<Heading>,
}

impl Item {
    pub fn spot(&self) -> Spot {
        let Self { tile, storey, .. } = *self;
        Spot { tile, storey }
    }
}

impl World {
    /// Leaves the first of `choices` that is not a weapon which the player has.
    pub(super) fn drop_one_of(&mut self, choices: &[String], Spot { tile, storey }: Spot) {
        let pickups = &self.pack.pickups;
        let is_new = |&kind: &usize| {
            self.pack
                .weapon_of(&pickups[kind])
                .is_none_or(|slot| !self.kit.owns(slot))
        };
        let Some(kind) = choices
            .iter()
            .filter_map(|name| pickups.find(name))
            .find(is_new)
        else {
            return;
        };
        let item = Some(Item {
            kind,
            tile,
            thing: None,
            is_treasure: false,
            storey,
            alcove: None,
        });
        let (count, most) = (self.items.len(), self.pack.rules.most_items);
        let free = self.items.iter().position(Option::is_none);
        match free {
            Some(free) => self.items[free] = item,
            None if most.is_none_or(|most| count + self.decorations < most) => {
                self.items.push(item)
            }
            None => return,
        }
        self.lookups.items.insert(tile, free.unwrap_or(count));
    }

    /// Saves what was dropped on a tile's ground from a wall that has come to rest there.
    pub(super) fn move_drops(&mut self, from: Tile, to: Tile) {
        for index in Vec::from_iter(self.lookups.items.at(from)) {
            let is_dropped = |item: &&mut Item| item.thing.is_none() && item.spot().is_ground();
            if let Some(item) = self.items[index].as_mut().filter(is_dropped) {
                item.tile = to;
                self.lookups.items.remove(from, index);
                self.lookups.items.insert(to, index);
            }
        }
    }

    pub(super) fn remove_item(&mut self, index: usize) {
        if let Some(item) = self.items[index].take() {
            self.lookups.items.remove(item.tile, index);
        }
    }

    /// Gives the player what an item holds. Returns false if it is left lying.
    pub(super) fn take(&mut self, item: Item) -> bool {
        let pack = self.pack.clone();
        let pickup = &pack.pickups[item.kind];
        if !self.wants(pickup) {
            return false;
        }
        let kit = &mut self.kit;
        kit.health = FULL_HEALTH.min(kit.health + u32::from(pickup.health));
        if kit.ammo == 0
            && pickup.ammo > 0
            && self.player.attack.is_none_or(|attack| attack.step == 0)
        {
            kit.weapon = kit.chosen_weapon;
        }
        kit.ammo = FULL_AMMO.min(kit.ammo + u32::from(pickup.ammo));
        if let Some(slot) = pack.weapon_of(pickup) {
            kit.gain_weapon(slot);
        }
        kit.keys |= pickup.key.map_or(0, |key| key.bit());
        kit.add_lives(pickup.lives.into());
        self.treasures.found += u32::from(item.is_treasure);
        self.play(&pickup.sound, None);
        self.award(pickup.points);
        self.signs.pick_up(pickup.grin);
        if pickup.finale {
            self.outcome = Some(Outcome::Finale);
        }
        true
    }

    /// What gives only health or ammunition is left until it is of use.
    pub(super) fn wants(&self, pickup: &Pickup) -> bool {
        let gives_more = pickup.weapon.is_some()
            || pickup.key.is_some()
            || pickup.lives > 0
            || pickup.points > 0
            || pickup.finale;
        gives_more
            || pickup.health > 0 && self.kit.health < pickup.below_health.unwrap_or(FULL_HEALTH)
            || pickup.ammo > 0 && self.kit.ammo < FULL_AMMO
    }

    pub fn award(&mut self, points: u32) {
        if self.kit.add_points(points) {
            self.sound(|sounds| &sounds.extra_life, None);
        }
    }
}
