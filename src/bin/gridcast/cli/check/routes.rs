//! Which levels lead to which, and whether the campaign comes to an end.

use std::collections::{BTreeMap, BTreeSet};

use gridcast::{Campaign, Role};

use crate::check::junctions::spread;
use crate::check::reach::Reach;
use crate::check::rules::Rules;
use crate::itinerary::{Itinerary, Onward};
use crate::things::file_of;

/// By the levels' numbers.
#[derive(Default)]
pub struct Routes(BTreeMap<u32, Stop>);

struct Stop {
    file: String,
    /// At least one.
    onward: Vec<Onward>,
}

impl Routes {
    /// Takes a level's ways out. Having none is a fault if another level follows.
    pub fn add(
        &mut self,
        campaign: &Campaign,
        number: u32,
        rules: &Rules,
        reach: &Reach<'_>,
        by_passages: &BTreeSet<u32>,
    ) -> Option<String> {
        let level = reach.ways.level;
        let itinerary = |by_secret_exit| Itinerary {
            campaign,
            level,
            usual_next: rules.usual_next(number, by_secret_exit),
        };
        // An exit that is out of reach is a fault already.
        let things = level.things().iter();
        let usable = things.filter(|thing| thing.role() == Role::Exit || reach.gets_to(thing));
        let mut onward = Vec::from_iter(usable.filter_map(|thing| rules.way_out(thing, itinerary)));
        onward.extend(by_passages.iter().copied().map(Onward::Level));
        let (file, mut fault) = (file_of(level), None);
        if onward.is_empty() {
            let next = itinerary(false).onward(false);
            fault = next
                .level()
                .map(|next| format!("{file}: the level has no exit, but level {next} follows it"));
            onward.push(next);
        }
        self.0.insert(number, Stop { file, onward });
        fault
    }

    pub fn has_every_level_of(&self, campaign: &Campaign) -> bool {
        self.0.len() == campaign.level_count() as usize
    }

    /// A note on each.
    pub fn levels_never_reached(&self) -> Vec<String> {
        let reached = self.reached();
        let lost = self
            .0
            .iter()
            .filter(|(number, _)| !reached.contains(number));
        lost.map(|(number, Stop { file, .. })| {
            format!("{file}: no exit leads to level {number}, so only --level opens it")
        })
        .collect()
    }

    /// A fault, if a player can come to levels that lead only to each other.
    pub fn endless_circle(&self) -> Option<String> {
        let mut earlier = BTreeMap::<Option<u32>, Vec<u32>>::new();
        for (&number, stop) in &self.0 {
            for next in &stop.onward {
                earlier.entry(next.level()).or_default().push(number);
            }
        }
        let before = |next| earlier.get(&next).cloned().unwrap_or_default();
        let ending = spread(before(None), |number| before(Some(number)));
        let reached = self.reached();
        let last = reached.difference(&ending).last()?;
        Some(format!(
            "{}: the campaign never ends, as this level leads back in a circle; next = end would end it",
            self.0[last].file
        ))
    }

    fn reached(&self) -> BTreeSet<u32> {
        spread(vec![1], |number| {
            let onward = self.0[&number].onward.iter();
            onward.filter_map(|next| next.level()).collect()
        })
    }
}
