//! Recordings: how a game began, its commands, and a hash of how it ended.

pub mod original;
#[cfg(test)]
mod tests;
pub mod trace;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridcast::Campaign;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::game::{Command, Game, Identity, Mode, Start, State};
use crate::host::Storage;
use crate::profile::Profile;
use crate::stored::{self, Stored};

/// The skill at which the original plays its demos.
const DEMO_SKILL: u32 = 4;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/demos");

#[derive(Clone, Serialize, Deserialize)]
enum Beginning {
    New { skill: u32, seed: u8 },
    Saved(Box<State>),
}

#[derive(Clone, Serialize, Deserialize)]
struct Recording {
    data: Identity,
    beginning: Beginning,
    /// Each command, after the number of ticks that it lasts.
    commands: Vec<(u16, Command)>,
    end_hash: u64,
}

impl Stored for Recording {
    const NAME: &str = "recording";
    const VERSION: u32 = 1;
}

pub struct Recorder(Recording);

impl Recorder {
    /// Starts from a game as it stands.
    pub fn new(game: &Game) -> Self {
        let beginning = match game.untouched_seed() {
            Some(seed) => Beginning::New {
                skill: game.skill(),
                seed,
            },
            None => Beginning::Saved(Box::new(game.state().clone())),
        };
        Self(Recording {
            data: game.identity(),
            beginning,
            commands: Vec::new(),
            end_hash: 0,
        })
    }

    pub fn push(&mut self, command: Command) {
        match self.0.commands.last_mut() {
            Some((ticks, last)) if *last == command && *ticks < u16::MAX => *ticks += 1,
            _ => self.0.commands.push((1, command)),
        }
    }

    /// The file so far. `game` is the game after the last command.
    pub fn to_bytes(&self, game: &Game) -> Result<Vec<u8>> {
        let recording = Recording {
            end_hash: game.state_hash(),
            ..self.0.clone()
        };
        recording.to_bytes()
    }
}

/// A game that a recording plays.
pub struct Playback {
    pub game: Game,
    name: String,
    /// What is left to play, last first.
    commands: Vec<(u16, Command)>,
    /// The original's demos have none.
    end_hash: Option<u64>,
}

impl Playback {
    /// One of the demos that come with a campaign, from 1.
    pub fn demo(campaign: Campaign, number: u32, pack: Option<PathBuf>) -> Result<Self> {
        let bytes = match Profile::of(&campaign).original_demos {
            Some(data) => data.demo(number)?,
            None => {
                ensure!(
                    campaign.name() == Campaign::built_in().name(),
                    "{} comes with no demos",
                    campaign.name()
                );
                let (demo, count) = (
                    BUILT_IN.get_file(format!("{number}.rec")),
                    BUILT_IN.files().count(),
                );
                demo.with_context(|| {
                    format!("there is no demo {number}: they run from 1 to {count}")
                })?
                .contents()
                .to_vec()
            }
        };
        Self::from_bytes(format!("demo {number}"), &bytes, campaign, pack)
    }

    /// A recording of ours, or a demo of the original's.
    pub fn open(
        storage: &dyn Storage,
        path: &Path,
        campaign: Campaign,
        pack: Option<PathBuf>,
    ) -> Result<Self> {
        Self::from_bytes(
            path.display().to_string(),
            &storage.read(path, stored::MOST_BYTES)?,
            campaign,
            pack,
        )
    }

    fn from_bytes(
        name: String,
        bytes: &[u8],
        campaign: Campaign,
        pack: Option<PathBuf>,
    ) -> Result<Self> {
        let load = || {
            if !stored::is_marked(bytes) {
                let (level, commands) = original::parse(bytes)?;
                ensure!(
                    Profile::of(&campaign).original_demos.is_some(),
                    "it is no gridcast recording; the original's demos need its data as MAP"
                );
                let game = Game::in_mode(
                    campaign,
                    Start {
                        level,
                        skill: DEMO_SKILL,
                        seed: 0,
                        pack,
                    },
                    Mode::Demo,
                )?;
                return Ok((
                    game,
                    Vec::from_iter(commands.into_iter().map(|command| (1, command))),
                    None,
                ));
            }
            let Recording {
                data,
                beginning,
                commands,
                end_hash,
            } = Recording::from_bytes(bytes)?;
            let game = match beginning {
                Beginning::New { skill, seed } => Game::matching(
                    campaign,
                    &data,
                    Start {
                        level: data.level,
                        skill,
                        seed,
                        pack,
                    },
                ),
                Beginning::Saved(state) => Game::resume(campaign, pack, &data, *state),
            };
            Ok((game?, commands, Some(end_hash)))
        };
        let (mut game, mut commands, end_hash) = load().with_context(|| name.clone())?;
        commands.retain(|&(ticks, _)| ticks > 0);
        commands.reverse();
        game.is_watched = true;
        Ok(Self {
            game,
            name,
            commands,
            end_hash,
        })
    }

    /// At most how many more ticks there are.
    pub fn ticks_left(&self) -> u64 {
        self.commands
            .iter()
            .map(|&(ticks, _)| u64::from(ticks))
            .sum()
    }

    /// Plays one tick. Returns false instead when the recording is over, or an error if the game
    /// has then not ended as it did when it was recorded.
    pub fn step(&mut self) -> Result<bool> {
        let is_demo_over = self.end_hash.is_none() && self.game.state().world.outcome.is_some();
        let Some((ticks, command)) = self.commands.last_mut().filter(|_| !is_demo_over) else {
            let is_faithful = self
                .end_hash
                .is_none_or(|hash| hash == self.game.state_hash());
            ensure!(
                is_faithful,
                "{}: the game ended otherwise than it was recorded; has a level or pack changed?",
                self.name
            );
            return Ok(false);
        };
        self.game.tick(*command)?;
        *ticks -= 1;
        self.commands.pop_if(|(ticks, _)| *ticks == 0);
        Ok(true)
    }
}
