//! A quest as saves and recordings hold it.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use gridcast::Campaign;
use serde::{Deserialize, Serialize};

use super::Quest;
use crate::crawl::world::{Memory, Tally};
use crate::crawl::{Checkpoint, Crawl, Options};
use crate::game::hash_of;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The campaign's name.
    pub campaign: String,
    skill: u32,
    here: Visit,
    checkpoint: Checkpoint,
    left: Vec<Visit>,
}

/// A level that the player is in, or has left.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Visit {
    pub level: u32,
    level_name: String,
    pub fingerprint: u64,
    pub tally: Tally,
    pub memory: Memory,
}

impl Quest {
    pub(super) fn visit(&self) -> Visit {
        let Crawl { level, world, .. } = &self.crawl;
        Visit {
            level: self.number,
            level_name: level.name().into(),
            fingerprint: self.fingerprint,
            tally: world.tally(),
            memory: world.memory(level),
        }
    }

    /// It leaves out an ending, so it is for a level that is under way.
    pub fn state(&self) -> State {
        State {
            campaign: self.campaign.name().into(),
            skill: self.skill,
            here: self.visit(),
            checkpoint: self.crawl.checkpoint.clone(),
            left: self.left.values().cloned().collect(),
        }
    }

    /// A hash of how play stands, without names and texts. Recordings hold it, so it may not change.
    pub fn state_hash(&self) -> u64 {
        let Crawl { level, world, .. } = &self.crawl;
        let left = self.left.values().map(|it| (it.level, &it.memory));
        hash_of(&(
            (self.number, world.memory(level)),
            world.ending.map(|ending| ending.is_won),
            Vec::from_iter(left),
        ))
    }

    /// Every level that it has been to must be as it was then.
    pub fn resume(campaign: Campaign, options: Options, state: State) -> Result<Self> {
        let open = |visit: &Visit| {
            let (number, name) = (visit.level, &visit.level_name);
            let mismatch = format!(
                "it belongs to other data: level {number} ({name:?}) of {:?}",
                state.campaign
            );
            ensure!((1..=campaign.level_count()).contains(&number), mismatch);
            let level = campaign.level(number, state.skill)?;
            let quest = Self::new(
                campaign.clone(),
                options.clone(),
                level,
                number,
                state.skill,
            )?;
            ensure!(
                quest.fingerprint == visit.fingerprint,
                "{mismatch}, as its map and pack were then"
            );
            Ok(quest)
        };
        let mut quest = open(&state.here)?;
        // Whatever is wrong with the checkpoint is found now, and not at the player's death.
        quest.crawl.checkpoint = state.checkpoint;
        quest.crawl.restart()?;
        quest.crawl.recall(&state.here.memory)?;
        let mut left = BTreeMap::new();
        for visit in state.left {
            ensure!(
                visit.level != quest.number && !left.contains_key(&visit.level),
                "it is damaged: it has level {} twice",
                visit.level
            );
            open(&visit)?.crawl.recall(&visit.memory)?;
            left.insert(visit.level, visit);
        }
        quest.left = left;
        quest.count_elsewhere();
        Ok(quest)
    }
}
