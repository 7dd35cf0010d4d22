//! `--episode`, which picks a built-in campaign, or a part of Wolfenstein 3D's.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use gridcast::{Campaign, Files};

use crate::profile::{LEVELS_PER_EPISODE, Profile};

#[derive(clap::Args, Clone, Copy, Default)]
pub struct EpisodeArg {
    /// The episode, of the built-in game or of Wolfenstein 3D [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    pub episode: Option<u32>,
}

impl EpisodeArg {
    /// Opens the campaign that holds the episode.
    pub fn campaign(self, files: &Files, map: Option<&Path>) -> Result<Campaign> {
        let Some(path) = map else {
            return match self.episode {
                None | Some(1) => Ok(Campaign::built_in()),
                Some(2) => Campaign::built_in_named("stormgate").context("--episode 2 is missing"),
                Some(other) => bail!("--episode is {other}, but must be 1 or 2"),
            };
        };
        let campaign = Campaign::open_in(files, path)?;
        if let Some(episode) = self.episode {
            let (profile, path) = (Profile::of(&campaign), path.display());
            ensure!(
                profile.has_episodes,
                "--episode is {episode}, but {path} has no episodes; choose a level with --level alone"
            );
            match profile.episodes.len() as u32 {
                count if episode <= count => {}
                1 => bail!("--episode is {episode}, but {path} has only episode 1"),
                count => bail!("--episode is {episode}, but {path} has episodes 1 to {count}"),
            }
        }
        Ok(campaign)
    }

    /// How many levels of the campaign in a MAP come before the episode.
    pub fn levels_before(self) -> u32 {
        (self.episode).map_or(0, |episode| {
            (episode - 1).saturating_mul(LEVELS_PER_EPISODE)
        })
    }

    /// The episode's levels in a MAP that has it, or all of them.
    pub fn levels_in(self, campaign: &Campaign) -> RangeInclusive<u32> {
        let (before, count) = (self.levels_before(), campaign.level_count());
        let last = (self.episode).map_or(count, |_| count.min(before + LEVELS_PER_EPISODE));
        before + 1..=last
    }
}
