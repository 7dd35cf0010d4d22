//! Checks that a pack's entries agree with one another.

use anyhow::{Context, Result, ensure};

use super::entries::Reader;
use super::{Named, Pack};

impl Pack {
    pub(super) fn check_references(&self, reader: &mut Reader<'_>) {
        if !reader.has_dropped("weapons") {
            reader.keep("weapons", self.check_slots());
        }
        for (name, weapon) in self.weapons.with_names() {
            let entry = format!("weapons.{name}");
            let last_picture = weapon.pictures.into_iter().max().unwrap_or(0);
            reader.keep(&entry, weapon.art.check(last_picture.into()));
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
        let mut slots = Vec::from_iter(self.weapons.iter().map(|weapon| weapon.slot.get()));
        slots.sort();
        ensure!(
            slots == [1, 2, 3, 4],
            "there must be one in each slot from 1 to 4, but they are in {slots:?}"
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
