//! The file of one save, in either view.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridcast::Campaign;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::label::{Details, Label, Stamp, Standing};
use super::waiting::Waiting;
use crate::game::{Game, Identity, State};
use crate::stored::{CRAWLER_VERSION, Stored};
use crate::views::ViewName;

const NAME: &str = "save";

/// Of the free view.
#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    summary: String,
    pub data: Identity,
    #[serde(default)]
    details: Details,
    pub state: State,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waiting: Option<Waiting>,
}

/// Of the crawler view.
#[derive(Serialize, Deserialize)]
pub(super) struct CrawlSave {
    summary: String,
    data: Place,
    details: Details,
    crawl: serde_json::Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waiting: Option<Waiting>,
}

#[derive(Serialize, Deserialize)]
struct Place {
    campaign: String,
    level: u32,
}

/// What both kinds have in common. Reading it passes over the game.
#[derive(Serialize, Deserialize)]
struct Head {
    summary: String,
    data: Place,
    #[serde(default)]
    details: Details,
    state: Option<StateHead>,
    #[serde(default, skip_serializing)]
    crawl: Option<IgnoredAny>,
    waiting: Option<Waiting>,
}

/// Where a save with no details has its skill.
#[derive(Serialize, Deserialize)]
struct StateHead {
    world: WorldHead,
}

#[derive(Serialize, Deserialize)]
struct WorldHead {
    skill: u32,
}

impl Stored for Save {
    const NAME: &str = NAME;

    fn has_heights(&self) -> bool {
        self.state.has_heights()
    }
}

impl Stored for CrawlSave {
    const NAME: &str = NAME;

    fn version(&self) -> u32 {
        CRAWLER_VERSION
    }
}

impl Stored for Head {
    const NAME: &str = NAME;
}

impl Save {
    pub fn of(game: &Game, stamp: Stamp, waiting: Option<Waiting>) -> Self {
        let hud = game.hud();
        let standing = Standing {
            campaign: game.campaign().name(),
            level: game.level_number(),
            level_name: game.level().name(),
            skill: game.skill(),
            seconds: hud.seconds,
            health: hud.health,
        };
        Self {
            summary: standing.summary(),
            data: game.identity(),
            details: Details::new(standing.skill, stamp),
            state: game.state().clone(),
            waiting,
        }
    }
}

impl CrawlSave {
    pub fn of(
        standing: Standing<'_>,
        state: &impl Serialize,
        stamp: Stamp,
        waiting: Option<Waiting>,
    ) -> Result<Self> {
        Ok(Self {
            summary: standing.summary(),
            data: Place {
                campaign: standing.campaign.into(),
                level: standing.level,
            },
            details: Details::new(standing.skill, stamp),
            crawl: serde_json::to_value(state)?,
            waiting,
        })
    }
}

/// A save that is whole, and whose game is yet to be loaded. Each of its errors names it.
pub struct SaveFile {
    name: PathBuf,
    bytes: Vec<u8>,
    head: Head,
}

impl SaveFile {
    pub fn new(name: &Path, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self {
            head: Head::from_bytes(&bytes).with_context(|| name.display().to_string())?,
            name: name.into(),
            bytes,
        })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn view(&self) -> ViewName {
        match self.head.crawl {
            Some(_) => ViewName::Crawler,
            None => ViewName::Free,
        }
    }

    pub fn waiting(&self) -> Option<&Waiting> {
        self.head.waiting.as_ref()
    }

    pub fn label(&self) -> Label {
        let Head {
            summary,
            data,
            details,
            state,
            ..
        } = &self.head;
        Label {
            campaign: data.campaign.clone(),
            level: data.level,
            summary: summary.clone(),
            skill: (details.skill).or(state.as_ref().map(|state| state.world.skill)),
            date: details.date(),
            picture: details.picture(),
        }
    }

    /// The game in a save of the free view.
    pub fn read_game(&self, campaign: Campaign, pack: Option<PathBuf>) -> Result<Game> {
        Save::from_bytes(&self.bytes)
            .and_then(|save| Game::resume(campaign, pack, &save.data, save.state))
            .with_context(|| self.name.display().to_string())
    }

    /// Hands `resume` the state in a save of the crawler view.
    pub fn read_crawl<State: DeserializeOwned, Resumed>(
        &self,
        resume: impl FnOnce(State) -> Result<Resumed>,
    ) -> Result<Resumed> {
        CrawlSave::from_bytes(&self.bytes)
            .and_then(|save| serde_json::from_value(save.crawl).context("it is damaged"))
            .and_then(resume)
            .with_context(|| self.name.display().to_string())
    }
}
