mod summary;
#[cfg(not(target_family = "wasm"))]
pub mod terminal;

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use clap::value_parser;
use gridcast::internal::dungeon_campaign;

pub use summary::Summary;

use super::episode::EpisodeArg;
use super::options::ViewArgs;
use super::play::{Launch, WindowArgs};
use crate::app::stage::{CrawlReplay, Replay, Stage};
use crate::crawl::Options;
use crate::host::Host;
use crate::stored::recording::{AnyPlayback, Venue};
use crate::views::ViewName;

/// Plays a recording of ours, or a demo of Wolfenstein 3D's
#[derive(clap::Args)]
#[command(after_help = "--trace, --frames, --wav and --json open no window.

Examples:
  gridcast replay --demo 1
  gridcast replay undercroft --demo 1
  gridcast replay ~/wolf3d --demo 2 --trace > demo2.csv
  gridcast replay --demo run.rec --frames shots --every 2 --wav run.wav")]
pub struct Args {
    /// A map file, a campaign file or a folder of Wolfenstein 3D data [default: the built-in campaign]
    map: Option<PathBuf>,
    #[command(flatten)]
    episode: EpisodeArg,
    /// One of the campaign's own demos, from 1, or a file
    #[arg(long, value_name = "N|FILE")]
    demo: PathBuf,
    /// The pack that the recording was made with
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    #[command(flatten)]
    view: ViewArgs,
    /// Prints a CSV row for each tick
    #[arg(long)]
    trace: bool,
    /// Writes each tick's picture into a folder, from 000000.png on
    #[arg(long, value_name = "DIR")]
    frames: Option<PathBuf>,
    /// Writes only every Nth tick's picture
    #[arg(long, value_name = "N", default_value_t = 1, requires = "frames", value_parser = value_parser!(u64).range(1..))]
    every: u64,
    /// Writes the sound and music
    #[arg(long, value_name = "FILE.wav", value_parser = super::output::wav())]
    wav: Option<PathBuf>,
    /// Prints {"level", "outcome", "ticks", "score", "state_hash", "picture_hash"}
    #[arg(long, conflicts_with = "trace")]
    json: bool,
    #[command(flatten)]
    window: WindowArgs,
}

impl Args {
    pub fn open(&self, host: &dyn Host) -> Result<AnyPlayback> {
        let is_campaign_named = self.map.is_some() || self.episode.episode.is_some();
        let view = self.view.chosen();
        let campaign = match view {
            Some(ViewName::Crawler) if !is_campaign_named => dungeon_campaign(),
            _ => self.episode.campaign(&host.files(), self.map.as_deref())?,
        };
        let venue = Venue {
            campaign,
            is_campaign_named,
            view,
            options: Options {
                pieces: self.view.pieces.clone(),
                pack: self.pack.clone(),
            },
        };
        AnyPlayback::named(&*host.storage(), &self.demo, venue)
    }

    /// For watching the recording in a window.
    pub fn launch(&self, host: Rc<dyn Host>, playback: AnyPlayback) -> Result<Launch> {
        ensure!(
            !self.writes_results(),
            "--trace, --frames, --wav and --json need a terminal"
        );
        let (start, stage): (_, Box<dyn Stage>) = match playback {
            AnyPlayback::Free(playback, _) => (
                [playback.game.level_number(), playback.game.skill()],
                Box::new(Replay::new(*playback)),
            ),
            AnyPlayback::Crawler(playback) => (
                [playback.quest.number(), playback.quest.skill()],
                Box::new(CrawlReplay::new(*playback)),
            ),
        };
        self.window.launch(host, stage, true, start)
    }

    fn writes_results(&self) -> bool {
        self.trace || self.json || self.frames.is_some() || self.wav.is_some()
    }
}
