//! The words of a clause with which a level answers its player. Only a map of version 2 has them.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::clause::{Clause, Reader};
use super::feature::{Feature, Mount, Spawn};
use super::values::{self, SIDES};
use crate::Role;
use crate::error::{Result, refuse};
use crate::formats::art::catalogue;
use crate::internal::suggestion;

/// Each class, then its other names.
pub const CLASSES: &[&[&str]] = &[
    &["switch"],
    &["plate"],
    &["trigger"],
    &["sign"],
    &["alcove"],
    &["teleporter", "teleport"],
    &["passage"],
    &["hole"],
];
pub const PROPERTIES: [&str; 12] = [
    "id", "target", "action", "delay", "text", "holds", "level", "damage", "once", "open", "off",
    "held",
];
/// The properties that a text map may write with no value.
pub const FLAGS: [&str; 4] = ["once", "open", "off", "held"];

const DELAY_SECONDS: RangeInclusive<f64> = 0.0..=600.0;
const DAMAGE: RangeInclusive<f64> = 0.0..=1000.0;

/// The properties of wires that a thing may have.
pub fn properties_of(role: Role) -> &'static [&'static str] {
    match role {
        Role::Switch | Role::Plate | Role::Trigger => &["id", "target", "action", "delay", "once"],
        Role::Sign => &["id", "text"],
        Role::Teleporter => &["id", "target"],
        Role::Passage | Role::Hole => &["id", "target", "level"],
        Role::Door => &["id", "open"],
        Role::Enemy => &["id", "held", "off"],
        Role::Decoration | Role::Pickup | Role::Treasure => &["id", "off"],
        _ => &["id"],
    }
}

impl Reader<'_> {
    /// What a clause of one of the [`CLASSES`] makes, or `None` for any other.
    pub(super) fn fixture(&mut self, class: &str) -> Result<Option<Vec<Feature>>> {
        if matches!(class, "switch" | "sign" | "alcove") {
            self.take_side_from_kind();
        }
        let spawn = match class {
            "switch" => self.switch()?,
            "sign" => self.on_wall(Role::Sign, class, "notice_board")?,
            "alcove" => return self.alcove().map(Some),
            "plate" => self.on_floor(Role::Plate, class, "pressure_plate")?,
            "teleporter" => self.on_floor(Role::Teleporter, class, "teleporter_pad")?,
            "passage" => self.on_floor(Role::Passage, class, "passage_steps")?,
            "hole" => self.on_floor(Role::Hole, class, "open_hole")?,
            "trigger" => self.spawn(Role::Trigger, class)?,
            _ => return Ok(None),
        };
        Ok(Some(vec![Feature::Thing(Rc::new(spawn))]))
    }

    /// Takes `damage`, if the clause is a floor's.
    pub(super) fn damage(&mut self, class: &str) -> Result<Option<Feature>> {
        if class != "floor" || !self.blueprint.settings.version.has_wires() {
            return Ok(None);
        }
        let damage = self.clause.values.take_number("damage", DAMAGE)?;
        Ok(damage.map(|health| Feature::Damage(health.ceil() as u16)))
    }

    /// Checks the properties of wires, and leaves each in the one spelling that a game reads.
    pub(super) fn settle_wire_properties(&mut self, known: &[&str]) -> Result<()> {
        let values = &mut self.clause.values;
        for name in FLAGS.into_iter().filter(|name| known.contains(name)) {
            if values.take_flag(name)? {
                values.set(name, "true");
            }
        }
        if !known.contains(&"action") {
            return Ok(());
        }
        if let Some(seconds) = values.take_number("delay", DELAY_SECONDS)? {
            values.set("delay", &seconds.to_string());
        }
        if let Some(action) = values.take("action", action)? {
            values.set("action", action);
        }
        Ok(())
    }

    fn switch(&mut self) -> Result<Spawn> {
        let kind = self.clause.kind.as_deref().map(values::word);
        if !self.has_picture() || kind.as_deref() == Some("lever") {
            self.clause.values.set_default("used", "lever_thrown");
        }
        let used = self.picture_in("used")?;
        let spawn = self.on_wall(Role::Switch, "switch", "lever")?;
        Ok(Spawn { used, ..spawn })
    }

    /// `alcove gold_key` says the same as `alcove holds=gold_key`, and as `alcove + gold_key`.
    fn alcove(&mut self) -> Result<Vec<Feature>> {
        let is_loot = |kind: &mut String| {
            let entry = catalogue::find(&values::word(kind));
            entry.is_some_and(|entry| matches!(entry.class, "pickup" | "treasure"))
        };
        let named = self.clause.values.0.remove("holds");
        let held = named.or_else(|| self.clause.kind.take_if(is_loot));
        let alcove = self.on_wall(Role::Alcove, "alcove", "wall_niche")?;
        let mut features = vec![Feature::Thing(Rc::new(alcove))];
        if let Some(kind) = held.filter(|kind| !values::is_none(kind)) {
            let clause = Clause {
                class: "pickup".into(),
                kind: Some(kind),
                ..Clause::default()
            };
            features.extend(self.blueprint.features(clause, self.place)?);
        }
        Ok(features)
    }

    /// `switch north` says the same as `switch facing=north`.
    fn take_side_from_kind(&mut self) {
        if let Some(side) = self.clause.kind.take_if(|it| values::side(it).is_ok()) {
            self.clause.values.set_default("facing", &side);
        }
    }

    fn on_wall(&mut self, role: Role, kind: &str, usual: &str) -> Result<Spawn> {
        let face = self.clause.values.take("facing", values::side)?;
        if let Some(face) = face {
            self.clause.values.set("facing", SIDES[face as usize]);
        }
        let picture = self.picture_or(usual)?;
        Ok(Spawn {
            wall: Some(self.blueprint.pictures.add_named("stone", self.place)?),
            mount: Some(Mount::Wall(picture, face)),
            ..self.spawn(role, kind)?
        })
    }

    fn on_floor(&mut self, role: Role, kind: &str, usual: &str) -> Result<Spawn> {
        let picture = self.picture_or(usual)?;
        Ok(Spawn {
            mount: Some(Mount::Floor(picture)),
            ..self.spawn(role, kind)?
        })
    }
}

fn action(text: &str) -> Result<&'static str> {
    const ACTIONS: [&str; 5] = ["toggle", "open", "shut", "on", "off"];
    match values::word(text).as_str() {
        "toggle" => Ok("toggle"),
        "open" | "on" => Ok("open"),
        "shut" | "close" | "off" => Ok("shut"),
        _ => refuse!(
            "{text:?} is not toggle, open, shut, on or off{}",
            suggestion(text, ACTIONS)
        ),
    }
}
