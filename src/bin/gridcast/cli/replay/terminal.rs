//! `replay` from a terminal.

use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;

use super::{Args, Summary};
use crate::cli::options;
use crate::console;
use crate::crawl::TICKS_PER_SECOND;
use crate::host::{self, EventLoop, Storage};
use crate::sound::{Mixer, WavFile};
use crate::stored::recording::AnyPlayback;

/// Sound is mixed in the free view's tics.
const TICS_PER_SECOND: u64 = 70;

pub fn run(args: Args) -> Result<ExitCode> {
    let host = host::open();
    let mut playback = args.open(&*host)?;
    if !args.writes_results() {
        match EventLoop::connect() {
            Ok(events) => {
                args.launch(host, playback)?.run(events)?;
                return Ok(ExitCode::SUCCESS);
            }
            Err(cause) => console::tell(format_args!("{cause}, so the recording is played unseen")),
        }
    }
    let ticks = args.play_through(&*host.storage(), &mut playback)?;
    if args.json {
        console::report(Summary::of(&mut playback, ticks)?.to_json())?;
    } else if !args.trace {
        console::report(Summary::of(&mut playback, ticks)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// Plays to the end as fast as it can, and returns the number of ticks.
    fn play_through(&self, storage: &dyn Storage, playback: &mut AnyPlayback) -> Result<u64> {
        let mut film = self
            .frames
            .as_ref()
            .map(|folder| anyhow::Ok((folder, self.window.renderer.open()?)))
            .transpose()?;
        let mut sound = self
            .wav
            .as_ref()
            .map(|path| anyhow::Ok((WavFile::create(path)?, Mixer::new(playback.campaign()))))
            .transpose()?;
        let progress = if self.trace {
            ProgressBar::hidden()
        } else {
            console::progress(playback.ticks_left())
        };
        let mut tick = 0;
        if self.trace {
            console::report(playback.trace_header())?;
        }
        while playback.step()? {
            if self.trace {
                console::report(playback.trace_row(tick))?;
            }
            if let Some((folder, renderer)) = film.as_mut().filter(|_| tick % self.every == 0) {
                let frame = playback
                    .render(renderer, self.window.size(), &self.window.style())
                    .map_err(|error| options::blame_size(error, self.window.size()))?;
                storage.replace(
                    &folder.join(format!("{:06}.png", tick / self.every)),
                    &frame.to_png()?,
                )?;
            }
            if let Some((file, mixer)) = &mut sound {
                let tics = hear(mixer, playback, tick);
                file.record(mixer, tics)?;
            }
            tick += 1;
            progress.inc(1);
        }
        sound.map_or(Ok(()), |(file, _)| file.finish())?;
        Ok(tick)
    }
}

/// Gives a mixer the sounds of the latest tick, and says how many tics they are to be mixed for.
fn hear(mixer: &mut Mixer, playback: &mut AnyPlayback, tick: u64) -> u32 {
    match playback {
        AnyPlayback::Free(playback, _) => {
            let game = &playback.game;
            mixer.keep_playing(game.music(), game.level());
            mixer.hear(game);
            game.state().world.tics() as u32
        }
        AnyPlayback::Crawler(playback) => {
            let crawl = &mut playback.quest.crawl;
            let sounds = crawl.take_sounds();
            mixer.keep_playing(None, crawl.level());
            mixer.hear_named(crawl.sound_files(), &sounds);
            let tics_until = |tick| tick * TICS_PER_SECOND / u64::from(TICKS_PER_SECOND);
            (tics_until(tick + 1) - tics_until(tick)) as u32
        }
    }
}
