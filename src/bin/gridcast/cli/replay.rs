use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;
use gridcast::{Campaign, Renderer};
use indicatif::ProgressBar;
use xxhash_rust::xxh3::xxh3_64;

use super::play::WindowArgs;
use crate::console;
use crate::game::{Game, Phase};
use crate::host::{self, EventLoop, Storage};
use crate::sound::{Mixer, WavFile};
use crate::stored::recording::{Playback, trace};
use crate::ui::{Screen, Style};

/// The size of the last frame, whose hash ends the report.
const HASHED_SIZE: [u32; 2] = [320, 200];

/// Plays a recording of ours, or a demo of Wolfenstein 3D's
#[derive(clap::Args)]
#[command(after_help = "--trace, --frames, --wav and --json open no window.

Examples:
  gridcast replay --demo 1
  gridcast replay ~/wolf3d --demo 2 --trace > demo2.csv
  gridcast replay --demo run.rec --frames shots --every 2 --wav run.wav")]
pub struct Args {
    /// A map file, a campaign file or a folder of Wolfenstein 3D data [default: the built-in campaign]
    map: Option<PathBuf>,
    /// One of the campaign's own demos, from 1, or a file
    #[arg(long, value_name = "N|FILE")]
    demo: PathBuf,
    /// The pack that the recording was made with
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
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
    /// Plays to the end as fast as it can, and returns the number of ticks.
    fn play_through(&self, storage: &dyn Storage, playback: &mut Playback) -> Result<u64> {
        let mut film = self
            .frames
            .as_ref()
            .map(|folder| anyhow::Ok((folder, self.window.renderer.open()?)))
            .transpose()?;
        let mut sound = self
            .wav
            .as_ref()
            .map(|path| anyhow::Ok((WavFile::create(path)?, Mixer::new(playback.game.campaign()))))
            .transpose()?;
        let progress = if self.trace {
            ProgressBar::hidden()
        } else {
            console::progress(playback.ticks_left())
        };
        let (mut screen, mut tick) = (Screen::default(), 0);
        if self.trace {
            console::report(trace::HEADER)?;
        }
        while playback.step()? {
            let game = &mut playback.game;
            if self.trace {
                console::report(trace::row(tick, game))?;
            }
            if let Some((folder, renderer)) = film.as_mut().filter(|_| tick % self.every == 0) {
                let frame = screen
                    .render(
                        renderer,
                        game,
                        self.window.size(),
                        &self.window.style(),
                        1.0,
                    )
                    .map_err(|error| super::options::blame_size(error, self.window.size()))?;
                storage.replace(
                    &folder.join(format!("{:06}.png", tick / self.every)),
                    &frame.to_png()?,
                )?;
            }
            if let Some((file, mixer)) = &mut sound {
                mixer.keep_playing(game.music(), game.level());
                mixer.hear(game);
                file.record(mixer, game.state().world.tics() as u32)?;
            }
            tick += 1;
            progress.inc(1);
        }
        sound.map_or(Ok(()), |(file, _)| file.finish())?;
        Ok(tick)
    }

    fn sum_up(&self, game: &mut Game, ticks: u64) -> Result<()> {
        let frame = Screen::default().render(
            &mut Renderer::cpu(),
            game,
            HASHED_SIZE,
            &Style::default(),
            1.0,
        )?;
        let [state, picture] =
            [game.state_hash(), xxh3_64(frame.rgba())].map(|hash| format!("{hash:016x}"));
        let outcome = match game.phase() {
            Phase::Tally(_) => "exit",
            Phase::Victory(_) => "victory",
            _ if game.hud().health == 0 => "death",
            _ if game.state().world.outcome.is_some() => "exit",
            _ => "playing",
        };
        let (level, score) = (game.level().name(), game.hud().score);
        if self.json {
            return console::report(serde_json::json!({
                "level": level, "outcome": outcome, "ticks": ticks, "score": score, "state_hash": state, "picture_hash": picture,
            }));
        }
        console::report(format_args!(
            "{level}: {outcome} after {ticks} ticks, score {score}, state {state}, picture {picture}"
        ))
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let host = host::open();
    let storage = host.storage();
    let campaign = match &args.map {
        Some(path) => Campaign::open_in(&host.files(), path)?,
        None => Campaign::built_in(),
    };
    let mut playback = match args.demo.to_str().and_then(|number| number.parse().ok()) {
        Some(number) => Playback::demo(campaign, number, args.pack.clone()).context("--demo")?,
        None => Playback::open(&*storage, &args.demo, campaign, args.pack.clone())?,
    };
    if !(args.trace || args.json || args.frames.is_some() || args.wav.is_some()) {
        match EventLoop::connect() {
            Ok(events) => {
                return args
                    .window
                    .watch(events, host, playback)
                    .map(|()| ExitCode::SUCCESS);
            }
            Err(cause) => console::tell(format_args!("{cause}, so the recording is played unseen")),
        }
    }
    let ticks = args.play_through(&*storage, &mut playback)?;
    if !args.trace {
        args.sum_up(&mut playback.game, ticks)?;
    }
    Ok(ExitCode::SUCCESS)
}
