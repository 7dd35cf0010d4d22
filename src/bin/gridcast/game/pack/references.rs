//! Checks that a pack's entries agree with one another.

use anyhow::{Context, Result, bail, ensure};

use super::entries::Reader;
use super::{BASIC_WEAPONS, MOST_WEAPONS, Named, Pack};

impl Pack {
    pub(super) fn check_references(&self, reader: &mut Reader<'_>) {
        if !reader.has_dropped("weapons") {
            reader.keep("weapons", self.check_slots());
        }
        for (name, weapon) in self.weapons.with_names() {
            let entry = format!("weapons.{name}");
            let last_picture = weapon.pictures.into_iter().max().unwrap_or(0);
            reader.keep(&entry, weapon.art.check(last_picture.into()));
            reader.keep(&entry, weapon.icon.iter().try_for_each(|it| it.check(0)));
            reader.keep(&entry, weapon.flash.map_or(Ok(()), |it| it.check()));
        }
        for (name, pickup) in self.pickups.with_names() {
            let entry = format!("pickups.{name}");
            if let Some(weapon) = &pickup.weapon {
                require(reader, &entry, ("weapon", &self.weapons), weapon);
            }
            reader.keep(&entry, pickup.art.iter().try_for_each(|it| it.check(0)));
        }
        for (name, kind) in self.actors.with_names() {
            let entry = format!("actors.{name}");
            for actor in kind.offspring() {
                require(reader, &entry, ("actor", &self.actors), actor);
            }
            for name in &kind.drops {
                if let Some(pickup) = require(reader, &entry, ("pickup", &self.pickups), name) {
                    let lack = || format!("it drops {name}, which has no art");
                    reader.keep(&entry, pickup.art.as_ref().with_context(lack));
                }
            }
        }
        if let Some(runner) = &self.rules.runner {
            require(reader, "rules", ("actor", &self.actors), runner);
        }
        let mut caption = self.rules.replay_caption.iter();
        reader.keep("rules", caption.try_for_each(|it| it.check(0)));
    }

    fn check_slots(&self) -> Result<()> {
        let count = self.weapons.len();
        ensure!(
            count <= MOST_WEAPONS.into(),
            "there are {count}, past the limit of {MOST_WEAPONS}, which is one for each number key"
        );
        let mut holders = [None; MOST_WEAPONS as usize];
        let free = (0..MOST_WEAPONS).find(|&slot| self.weapon_in(slot).is_none());
        let free = free.map_or(MOST_WEAPONS, |slot| slot + 1);
        for (name, weapon) in self.weapons.with_names() {
            let slot = weapon.slot;
            let Some(holder) = holders.get_mut(usize::from(weapon.slot())) else {
                bail!(
                    "{name} has slot {slot}, but slots run from 1 to {MOST_WEAPONS}; {free} is free"
                )
            };
            if let Some(other) = holder.replace(name) {
                bail!(
                    "{other} and {name} both have slot {slot}, but there can be only one in each slot; {free} is free"
                );
            }
        }
        ensure!(
            free > BASIC_WEAPONS,
            "slot {free} is empty, but there must be one in each slot from 1 to {BASIC_WEAPONS}"
        );
        Ok(())
    }
}

/// The entry that `entry` refers to. One that was dropped for its own faults earns no further one.
fn require<'a, T>(
    reader: &mut Reader<'_>,
    entry: &str,
    (what, list): (&str, &'a Named<T>),
    name: &str,
) -> Option<&'a T> {
    if reader.errors.is_full() || reader.has_dropped(&format!("{what}s.{name}")) {
        return None;
    }
    Some(&list[reader.keep(entry, list.require(what, name))?])
}
