//! A recording of either view, for `replay`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridcast::{Campaign, Frame, Level, Renderer};

use super::{CrawlPlayback, CrawlRecording, Head, OF_THE_CRAWLER, Playback, read_named};
use crate::app::stage::BuiltIn;
use crate::crawl::Options;
use crate::host::Storage;
use crate::stored::Stored;
use crate::ui::{Screen, Style};
use crate::views::ViewName;

pub enum AnyPlayback {
    Free(Box<Playback>, Box<Screen>),
    Crawler(Box<CrawlPlayback>),
}

/// What the user's flags say that a recording is to be played with.
pub struct Venue {
    pub campaign: Campaign,
    /// If it is not, a recording of any built-in campaign is played there.
    pub is_campaign_named: bool,
    pub view: Option<ViewName>,
    pub options: Options,
}

impl AnyPlayback {
    /// What `--demo` names: one of a campaign's demos by its number, or a file.
    pub fn named(storage: &dyn Storage, name: &Path, venue: Venue) -> Result<Self> {
        let (name, bytes) = read_named(storage, name, &venue.campaign)?;
        // Whatever is wrong with a file that has no head, the free view's reader says it.
        let head = Head::from_bytes(&bytes).ok();
        let recorded_in = head.as_ref().and_then(Head::campaign_name);
        let built_in = recorded_in
            .filter(|_| !venue.is_campaign_named)
            .and_then(built_in_called);
        let campaign = built_in.unwrap_or(venue.campaign);
        if head.is_some_and(|head| head.is_of_crawler()) {
            ensure!(
                venue.view != Some(ViewName::Free),
                "{name}: {OF_THE_CRAWLER}"
            );
            let recording = CrawlRecording::from_bytes(&bytes).with_context(|| name.clone())?;
            let playback = CrawlPlayback::new(name, recording, campaign, venue.options)?;
            return Ok(Self::Crawler(playback.into()));
        }
        let playback = Playback::from_bytes(name, &bytes, campaign, venue.options.pack)?;
        ensure!(
            venue.view != Some(ViewName::Crawler),
            "{}: it was recorded in the free view, not the crawler view",
            playback.name
        );
        Ok(Self::Free(playback.into(), Box::default()))
    }

    /// Plays one tick, or says that there is none left.
    pub fn step(&mut self) -> Result<bool> {
        match self {
            Self::Free(playback, _) => playback.step(),
            Self::Crawler(playback) => playback.step(),
        }
    }

    pub fn ticks_left(&self) -> u64 {
        match self {
            Self::Free(playback, _) => playback.ticks_left(),
            Self::Crawler(playback) => playback.ticks_left(),
        }
    }

    pub fn campaign(&self) -> &Campaign {
        match self {
            Self::Free(playback, _) => playback.game.campaign(),
            Self::Crawler(playback) => playback.quest.campaign(),
        }
    }

    pub fn level(&self) -> &Level {
        match self {
            Self::Free(playback, _) => playback.game.level(),
            Self::Crawler(playback) => playback.quest.crawl.level(),
        }
    }

    /// The frame of the latest tick.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        size: [u32; 2],
        style: &Style,
    ) -> Result<Frame> {
        match self {
            Self::Free(playback, screen) => {
                screen.render(renderer, &mut playback.game, size, style, 1.0)
            }
            Self::Crawler(playback) => playback.quest.crawl.render(renderer, size, style),
        }
    }
}

fn built_in_called(name: &str) -> Option<Campaign> {
    BuiltIn::named(name).map(BuiltIn::campaign)
}
