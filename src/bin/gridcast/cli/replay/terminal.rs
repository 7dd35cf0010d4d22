//! `replay` from a terminal.

use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;

use super::{Args, Summary};
use crate::cli::options;
use crate::console;
use crate::host::{self, EventLoop, Storage};
use crate::sound::{Mixer, WavFile};
use crate::stored::recording::{Playback, trace};
use crate::ui::Screen;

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
        console::report(Summary::of(&mut playback.game, ticks)?.to_json())?;
    } else if !args.trace {
        console::report(Summary::of(&mut playback.game, ticks)?)?;
    }
    Ok(ExitCode::SUCCESS)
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
                    .map_err(|error| options::blame_size(error, self.window.size()))?;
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
}
