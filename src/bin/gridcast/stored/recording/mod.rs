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

use crate::game::{Command, Game, Gaze, Identity, Mode, Start, State};
use crate::host::Storage;
use crate::profile::Profile;
use crate::stored::{self, Stored};

/// The skill at which the original plays its demos.
const DEMO_SKILL: u32 = 4;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/demos");

#[derive(Serialize, Deserialize)]
enum Beginning {
    New { skill: u32, seed: u8 },
    Saved(Box<State>),
}

#[derive(Serialize, Deserialize)]
struct Recording {
    data: Identity,
    beginning: Beginning,
    /// Each command, after the number of ticks that it lasts.
    commands: Vec<(u16, Command)>,
    end_hash: u64,
}

impl Stored for Recording {
    const NAME: &str = "recording";

    fn has_heights(&self) -> bool {
        matches!(&self.beginning, Beginning::Saved(state) if state.has_heights())
            || has_gaze(&self.commands)
    }
}

fn has_gaze(commands: &[(u16, Command)]) -> bool {
    commands.iter().any(|(_, it)| it.gaze != Gaze::HELPED)
}

/// Writes a [`Recording`] in two parts. The beginning may hold a whole map, so it is packed once.
pub struct Recorder {
    data: Identity,
    /// The file from its second line up to its commands.
    head: Vec<u8>,
    begins_with_heights: bool,
    commands: Vec<(u16, Command)>,
}

impl Recorder {
    /// Starts from a game as it stands.
    pub fn new(game: &Game) -> Result<Self> {
        let data = game.identity();
        let beginning = match game.untouched_seed() {
            Some(seed) => Beginning::New {
                skill: game.skill(),
                seed,
            },
            None => Beginning::Saved(Box::new(game.state().clone())),
        };
        let head = format!(
            r#"{{"data":{},"beginning":{},"#,
            serde_json::to_string(&data)?,
            serde_json::to_string(&beginning)?
        );
        Ok(Self {
            data,
            head: stored::append_packed(Vec::new(), head.as_bytes())?,
            begins_with_heights: game.state().has_heights(),
            commands: Vec::new(),
        })
    }

    pub fn push(&mut self, command: Command) {
        match self.commands.last_mut() {
            Some((ticks, last)) if *last == command && *ticks < u16::MAX => *ticks += 1,
            _ => self.commands.push((1, command)),
        }
    }

    /// The file so far. `game` is the game after the last command.
    pub fn to_bytes(&self, game: &Game) -> Result<Vec<u8>> {
        let tail = format!(
            r#""commands":{},"end_hash":{}}}"#,
            serde_json::to_string(&self.commands)?,
            game.end_hash(&self.data)
        );
        let has_heights =
            self.begins_with_heights || game.state().has_heights() || has_gaze(&self.commands);
        let file = [&Recording::first_line(has_heights)[..], &self.head].concat();
        stored::append_packed(file, tail.as_bytes())
    }
}

/// The first campaign's demos lie loose, and each later one's in a folder that is named after it.
fn built_in_demos(campaign: &Campaign) -> Option<&'static Dir<'static>> {
    let is_ours = |other: Campaign| other.name() == campaign.name();
    let is_its_folder = |folder: &&Dir| {
        let owner = folder.path().to_str().and_then(Campaign::built_in_named);
        owner.is_some_and(is_ours)
    };
    (is_ours(Campaign::built_in()).then_some(&BUILT_IN))
        .or_else(|| BUILT_IN.dirs().find(is_its_folder))
}

/// A game that a recording plays.
pub struct Playback {
    pub game: Game,
    pub name: String,
    /// What is left to play, last first.
    commands: Vec<(u16, Command)>,
    /// The hash of its end, and the level that it began on. The original's demos have neither.
    end: Option<(u64, Identity)>,
}

impl Playback {
    /// One of the demos that come with a campaign, from 1.
    pub fn demo(campaign: Campaign, number: u32, pack: Option<PathBuf>) -> Result<Self> {
        let bytes = match Profile::of(&campaign).original_demos {
            Some(data) => data.demo(number)?,
            None => {
                let demos = built_in_demos(&campaign)
                    .with_context(|| format!("{} comes with no demos", campaign.name()))?;
                let (demo, count) = (
                    BUILT_IN.get_file(demos.path().join(format!("{number}.rec"))),
                    demos.files().count(),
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

    /// What `--demo` names: one of a campaign's demos by its number, or a file.
    pub fn named(
        storage: &dyn Storage,
        name: &Path,
        campaign: Campaign,
        pack: Option<PathBuf>,
    ) -> Result<Self> {
        match name.to_str().and_then(|number| number.parse().ok()) {
            Some(number) => Self::demo(campaign, number, pack).context("--demo"),
            None => Self::open(storage, name, campaign, pack),
        }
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
                let demo = original::parse(bytes);
                let takes_demos = Profile::of(&campaign).original_demos.is_some();
                ensure!(
                    takes_demos || demo.is_ok(),
                    "it is not a recording, which would begin with `gridcast recording`"
                );
                let (level, commands) = demo?;
                ensure!(
                    takes_demos,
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
            Ok((game?, commands, Some((end_hash, data))))
        };
        let (mut game, mut commands, end) = load().with_context(|| name.clone())?;
        commands.retain(|&(ticks, _)| ticks > 0);
        commands.reverse();
        game.is_watched = true;
        Ok(Self {
            game,
            name,
            commands,
            end,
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
        let is_demo_over = self.end.is_none() && self.game.state().world.outcome.is_some();
        let Some((ticks, command)) = self.commands.last_mut().filter(|_| !is_demo_over) else {
            let is_faithful =
                (self.end.as_ref()).is_none_or(|(hash, data)| *hash == self.game.end_hash(data));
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
