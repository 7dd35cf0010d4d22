//! A whole game in the crawler view: the level in play, and those that were left.

mod fingerprint;
mod state;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};
use gridcast::{Campaign, Level};

pub use state::State;

use super::input::Command;
use super::world::{Kit, Transit};
use super::{Crawl, Options, passages};
use crate::wires::Passage;
use fingerprint::fingerprint;
use state::Visit;

pub struct Quest {
    campaign: Campaign,
    number: u32,
    skill: u32,
    pub crawl: Crawl,
    fingerprint: u64,
    /// The levels that a passage may lead back to, by their numbers.
    left: BTreeMap<u32, Visit>,
    /// Why the last passage could not be taken.
    mishap: Option<anyhow::Error>,
}

impl Quest {
    /// `level` is the campaign's level `number`.
    pub fn new(
        campaign: Campaign,
        options: Options,
        level: Level,
        number: u32,
        skill: u32,
    ) -> Result<Self> {
        let crawl = Crawl::open(level, options)?;
        Ok(Self {
            campaign,
            number,
            skill,
            fingerprint: fingerprint(&crawl.level, &crawl.world),
            crawl,
            left: BTreeMap::new(),
            mishap: None,
        })
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn skill(&self) -> u32 {
        self.skill
    }

    /// Where the exit that was taken leads, unless to the ending.
    pub fn next_level(&self) -> Option<u32> {
        self.crawl.onward(&self.campaign, self.number).level()
    }

    /// Whether the last level is won.
    pub fn is_won(&self) -> bool {
        self.crawl.has_won() && self.next_level().is_none()
    }

    /// What kept the player from taking a passage, once. Play goes on where it was.
    pub fn take_mishap(&mut self) -> Option<anyhow::Error> {
        self.mishap.take()
    }

    /// Plays for some time by what is pressed. `record` is given the command of each tick.
    pub fn advance(&mut self, elapsed: Duration, mut record: impl FnMut(Command)) -> Result<()> {
        for _ in 0..self.crawl.due_ticks(elapsed) {
            record(self.crawl.tick()?);
            self.follow_up();
        }
        self.crawl.settle()
    }

    /// Plays one tick of a recording. The scene is left for [`Crawl::settle`] to move.
    pub fn obey(&mut self, command: Command) -> Result<()> {
        if command == Command::GoOn && self.crawl.has_won() {
            let next = self.next_level().context("it goes on past the ending")?;
            return self.enter(self.campaign.level(next, self.skill)?, next);
        }
        self.crawl.obey(command)?;
        self.follow_up();
        Ok(())
    }

    fn follow_up(&mut self) {
        if let Some(passage) = self.crawl.world.departure.take() {
            self.mishap = self.take_passage(&passage).err();
        }
        if self.crawl.epilogue.is_none() && self.is_won() {
            self.crawl.epilogue = self.campaign.ending().map(str::to_owned);
        }
    }

    /// A failure changes nothing.
    fn take_passage(&mut self, passage: &Passage) -> Result<()> {
        let from = &self.crawl.level;
        let number = passages::destination(&self.campaign, from, self.number, passage)?;
        let transit = if passage.is_hole {
            Transit::Fall
        } else {
            Transit::Passage
        };
        if number == self.number {
            let place = passages::arrival(from, passage, from)?;
            self.crawl.world.put_player(from, place, transit);
            self.crawl.inputs.forget_taps();
            return Ok(());
        }
        let dead_end = |cause: anyhow::Error| passages::dead_end(from, passage, cause);
        let level = self.campaign.level(number, self.skill);
        let level = level.map_err(|cause| dead_end(cause.into()))?;
        let place = passages::arrival(from, passage, &level)?;
        let kit = self.crawl.world.player.kit;
        let mut next = self.prepare(level, number, kit).map_err(dead_end)?;
        next.crawl.arrive(place, transit);
        next.crawl.take_over_from(&mut self.crawl);
        self.move_to(next, true);
        Ok(())
    }

    /// Goes on by an exit, with health and gold but no keys. A failure changes nothing.
    pub fn enter(&mut self, level: Level, number: u32) -> Result<()> {
        let kit = Kit {
            keys: 0,
            ..self.crawl.world.player.kit
        };
        let mut next = self.prepare(level, number, kit)?;
        if self.left.contains_key(&number) {
            let start = next.crawl.level.start();
            next.crawl.arrive(start, Transit::Passage);
        }
        next.crawl.since_tick = self.crawl.since_tick;
        let is_joined = !self.left.is_empty() || !self.crawl.world.wiring.passages().is_empty();
        self.move_to(next, is_joined && number != self.number);
        Ok(())
    }

    /// A level as the player left it, unless it is new to them or has been edited since.
    fn prepare(&self, level: Level, number: u32, kit: Kit) -> Result<Self> {
        let (campaign, options) = (self.campaign.clone(), self.crawl.options.clone());
        let mut next = Self::new(campaign, options, level, number, self.skill)?;
        let visit = self.left.get(&number);
        if let Some(visit) = visit.filter(|it| it.fingerprint == next.fingerprint) {
            next.crawl.recall(&visit.memory)?;
            next.crawl.world.say(next.crawl.level.name());
        }
        next.crawl.equip(kit);
        Ok(next)
    }

    fn move_to(&mut self, next: Self, remembers_this_level: bool) {
        if remembers_this_level {
            self.left.insert(self.number, self.visit());
        }
        self.left.remove(&next.number);
        (self.number, self.fingerprint, self.crawl) = (next.number, next.fingerprint, next.crawl);
        self.count_elsewhere();
    }

    fn count_elsewhere(&mut self) {
        self.crawl.elsewhere = self.left.values().map(|visit| visit.tally).sum();
    }

    /// Takes up an edited campaign, and keeps the player. A failure changes nothing.
    pub fn reload(&mut self, campaign: Campaign) -> Result<()> {
        let level = campaign.level(self.number, self.skill)?;
        let options = self.crawl.options.clone();
        let mut fresh = Self::new(campaign, options, level, self.number, self.skill)?;
        fresh.crawl.take_player_from(&mut self.crawl)?;
        fresh.left = std::mem::take(&mut self.left);
        *self = fresh;
        self.forget_edited_levels();
        Ok(())
    }

    /// A save that held one could not be loaded.
    fn forget_edited_levels(&mut self) {
        let (campaign, options) = (&self.campaign, &self.crawl.options);
        self.left.retain(|&number, visit| {
            let level = campaign.level(number, self.skill).ok();
            let crawl = level.and_then(|level| Crawl::open(level, options.clone()).ok());
            crawl.is_some_and(|it| fingerprint(&it.level, &it.world) == visit.fingerprint)
        });
        self.count_elsewhere();
    }
}
