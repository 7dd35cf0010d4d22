//! Wires from senders to their targets, and the ids that they need.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::{Editing, Ref, Target};
use crate::editor::document::Document;
use crate::editor::feature::{Feature, KIND};
use crate::editor::rect::within_reach;
use crate::editor::sort::Sort;
use crate::tile::centre;

/// The classes that a wire can drive or fire, the likeliest first. A lamp is a decoration.
const DRIVEN: [&str; 9] = [
    "door",
    "lift",
    "secret",
    "enemy",
    "light",
    "decoration",
    "trigger",
    "plate",
    "switch",
];
/// The classes that a teleporter is likeliest to be meant to lead to.
const ARRIVALS: [&str; 5] = ["marker", "teleporter", "passage", "start", "waypoint"];

/// The names that a map's features have or lead to.
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn of(document: &Document) -> Self {
        let names = |feature: &Feature| {
            let name = feature.get("name").map(str::to_lowercase);
            feature
                .targets()
                .into_iter()
                .chain(feature.id())
                .chain(name)
        };
        Self(document.features().flat_map(names).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn add(&mut self, names: impl IntoIterator<Item = String>) {
        self.0.extend(names);
    }

    /// Such as `door3`.
    pub fn make(&mut self, stem: &str) -> String {
        let stem = stem.trim_end_matches(|mark: char| mark.is_ascii_digit());
        let free = (1..)
            .map(|number| format!("{stem}{number}"))
            .find(|name| !self.has(name));
        let name = free.unwrap_or_default();
        self.0.insert(name.clone());
        name
    }
}

fn is_driven(feature: &Feature) -> bool {
    let shines = feature
        .get_or_default("light")
        .is_some_and(|colour| colour != "none");
    DRIVEN.contains(&&*feature.class) && (feature.class != "decoration" || shines)
}

impl Editing<'_> {
    pub(super) fn wire(&mut self, from: Ref, to: &Target) -> Result<Option<Ref>> {
        let sender = self.item(from)?;
        let is_journey = matches!(&*sender.feature.class, "teleporter" | "passage" | "hole");
        ensure!(
            is_journey || matches!(&*sender.feature.class, "switch" | "plate" | "trigger"),
            "a wire begins at a switch, a plate, a trigger, a teleporter, a passage or a hole"
        );
        let target = match is_journey {
            true => self.arrival(to)?,
            false => self.driven(to)?,
        };
        ensure!(target != from, "a wire cannot lead back to where it begins");
        let feature = self.item(target)?.feature;
        let id = feature.id().unwrap_or_else(|| {
            let kind = feature
                .kind
                .as_deref()
                .filter(|_| matches!(feature.sort(), Sort::Sprite | Sort::Unseen));
            let is_word = |kind: &&str| kind.chars().all(|it| it.is_ascii_lowercase() || it == '_');
            Names::of(self.document).make(kind.filter(is_word).unwrap_or(&feature.class))
        });
        if feature.id().is_none() {
            self.set(target, "id", Some(&id))?;
        }
        let mut targets = if is_journey {
            Vec::new()
        } else {
            sender.feature.targets()
        };
        if !targets.contains(&id) {
            targets.push(id);
        }
        let from = self
            .find(from.cell, &sender.feature, sender.offset)
            .unwrap_or(from);
        self.set(from, "target", Some(&targets.join(",")))
    }

    pub(super) fn unwire(&mut self, from: Ref, target: &str) -> Result<Option<Ref>> {
        let mut targets = self.item(from)?.feature.targets();
        targets.retain(|name| *name != target.to_lowercase());
        self.set(from, "target", Some(&targets.join(",")))
    }

    /// Of the features that the user may mean, the one whose class comes first.
    fn likeliest(
        &self,
        to: &Target,
        classes: &[&str],
        fits: impl Fn(&Feature) -> bool,
    ) -> Option<Ref> {
        let (cell, contents) = (to.cell, self.document.contents(within_reach(to.cell)));
        let rank = |&(index, feature): &(usize, &Feature)| {
            let place = classes.iter().position(|&class| class == feature.class);
            (to.index != Some(index), place.unwrap_or(classes.len()))
        };
        let (index, _) = contents
            .features()
            .enumerate()
            .filter(|(_, it)| fits(it))
            .min_by_key(rank)?;
        Some(Ref { cell, index })
    }

    fn driven(&self, to: &Target) -> Result<Ref> {
        self.likeliest(to, &DRIVEN, is_driven).context(
            "a wire leads to a door, a lift, a pushwall, an enemy, a light, or another switch, plate or trigger",
        )
    }

    /// What is in the cell, or else a new marker there.
    fn arrival(&mut self, to: &Target) -> Result<Ref> {
        if let Some(found) = self.likeliest(to, &ARRIVALS, |it| ARRIVALS.contains(&&*it.class)) {
            return Ok(found);
        }
        let marker = self.place(Feature::of("marker").with(KIND, "spot"), centre(to.cell))?;
        marker.context("there is nothing there to lead to")
    }
}
