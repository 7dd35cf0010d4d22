//! The passages that join a campaign's levels.

use std::collections::{BTreeMap, BTreeSet};

use gridcast::{Campaign, Level};

use super::rules::Rules;
use super::ways::Links;
use crate::crawl::passages::{arrival, destination};
use crate::wires::Wiring;

/// By the levels' numbers.
#[derive(Default)]
pub struct Junctions(BTreeMap<u32, Junction>);

#[derive(Clone, Default)]
pub struct Junction {
    /// What a player may bring to the level.
    pub links: Links,
    /// The levels that its passages lead to.
    pub onward: BTreeSet<u32>,
    /// Each begins with the place of a passage that leads nowhere.
    pub faults: Vec<String>,
}

impl Junctions {
    /// `load` gives a level that is played in the crawler. Why one does not load is told elsewhere.
    pub fn of(campaign: &Campaign, load: impl Fn(u32) -> Option<(Level, Rules)>) -> Self {
        let mut junctions = Self::default();
        let mut keys = BTreeMap::new();
        for number in 1..=campaign.level_count() {
            if let Some((level, rules)) = load(number) {
                let own = level.things().iter().flat_map(|it| rules.keys_in(it));
                keys.insert(number, BTreeSet::from_iter(own));
                junctions.follow_passages(campaign, &level, number, &load);
            }
        }
        for (&number, own) in &keys {
            for other in junctions.beyond(number) {
                junctions.0.entry(other).or_default().links.keys.extend(own);
            }
        }
        junctions
    }

    pub fn at(&self, number: u32) -> Junction {
        self.0.get(&number).cloned().unwrap_or_default()
    }

    fn follow_passages(
        &mut self,
        campaign: &Campaign,
        level: &Level,
        number: u32,
        load: impl Fn(u32) -> Option<(Level, Rules)>,
    ) {
        let (wiring, mut loaded) = (Wiring::of(level), BTreeMap::new());
        for passage in wiring.passages().iter().filter(|it| it.level.is_some()) {
            let followed = destination(campaign, level, number, passage).and_then(|to| {
                let there = loaded.entry(to).or_insert_with(|| load(to)).as_ref();
                let pose = there.map(|(there, _)| arrival(level, passage, there));
                Ok((to, pose.transpose()?))
            });
            let here = self.0.entry(number).or_default();
            match followed {
                Ok((to, pose)) => {
                    here.onward.insert(to);
                    self.0.entry(to).or_default().links.arrivals.extend(pose);
                }
                Err(cause) => here.faults.push(format!("{cause:#}")),
            }
        }
    }

    /// The other levels that passages lead to from one, by any number of them.
    fn beyond(&self, number: u32) -> BTreeSet<u32> {
        let onward =
            |number| Vec::from_iter(self.0.get(&number).iter().flat_map(|it| it.onward.clone()));
        let mut levels = spread(vec![number], onward);
        levels.remove(&number);
        levels
    }
}

/// These levels, and all that `neighbours` leads to from them.
pub fn spread(mut pending: Vec<u32>, neighbours: impl Fn(u32) -> Vec<u32>) -> BTreeSet<u32> {
    let mut found = BTreeSet::new();
    while let Some(number) = pending.pop() {
        if found.insert(number) {
            pending.extend(neighbours(number));
        }
    }
    found
}
