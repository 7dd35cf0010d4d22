//! Recordings: how a game began, its commands, and a hash of how it ended.

mod crawl;
mod either;
mod head;
pub mod original;
mod runs;
#[cfg(test)]
mod tests;
pub mod trace;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridcast::Campaign;
use gridcast::internal::dungeon_campaign;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

pub use crawl::{CrawlPlayback, CrawlRecording};
pub use either::{AnyPlayback, Venue};

use crate::game::{Command, Game, Gaze, Identity, Mode, Start, State};
use crate::host::Storage;
use crate::profile::Profile;
use crate::stored::{self, Stored};
use head::Head;
use runs::Runs;

/// The skill at which the original plays its demos.
const DEMO_SKILL: u32 = 4;

/// The demos of the dungeon that is in no campaign.
const DUNGEON_DEMOS: &str = "dungeon";
const OF_THE_CRAWLER: &str = "it was recorded in the crawler view, not the free view";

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
    commands: Runs<Command>,
    end_hash: u64,
}

impl Stored for Recording {
    const NAME: &str = "recording";

    fn has_heights(&self) -> bool {
        matches!(&self.beginning, Beginning::Saved(state) if state.has_heights())
            || has_gaze(&self.commands)
    }
}

fn has_gaze(commands: &Runs<Command>) -> bool {
    commands.commands().any(|it| it.gaze != Gaze::HELPED)
}

/// Writes a [`Recording`] in two parts. The beginning may hold a whole map, so it is packed once.
pub struct Recorder {
    data: Identity,
    /// The file from its second line up to its commands.
    head: Vec<u8>,
    begins_with_heights: bool,
    commands: Runs<Command>,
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
            commands: Runs::default(),
        })
    }

    pub fn push(&mut self, command: Command) {
        self.commands.push(command);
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
        let owner = match folder.path().to_str() {
            Some(DUNGEON_DEMOS) => Some(dungeon_campaign()),
            name => name.and_then(Campaign::built_in_named),
        };
        owner.is_some_and(is_ours)
    };
    (is_ours(Campaign::built_in()).then_some(&BUILT_IN))
        .or_else(|| BUILT_IN.dirs().find(is_its_folder))
}

/// One of the demos that come with a campaign, from 1.
fn demo_file(campaign: &Campaign, number: u32) -> Result<Vec<u8>> {
    if let Some(data) = Profile::of(campaign).original_demos {
        return Ok(data.demo(number)?);
    }
    let demos = built_in_demos(campaign)
        .with_context(|| format!("{} comes with no demos", campaign.name()))?;
    let demo = BUILT_IN.get_file(demos.path().join(format!("{number}.rec")));
    let count = demos.files().count();
    let demo =
        demo.with_context(|| format!("there is no demo {number}: they run from 1 to {count}"))?;
    Ok(demo.contents().to_vec())
}

/// What messages call the recording that `--demo` names, and its bytes.
fn read_named(
    storage: &dyn Storage,
    name: &Path,
    campaign: &Campaign,
) -> Result<(String, Vec<u8>)> {
    Ok(
        match name.to_str().and_then(|number| number.parse::<u32>().ok()) {
            Some(number) => (
                format!("demo {number}"),
                demo_file(campaign, number).context("--demo")?,
            ),
            None => (
                name.display().to_string(),
                storage.read(name, stored::MOST_BYTES)?,
            ),
        },
    )
}

fn unfaithful(name: &str) -> String {
    format!("{name}: the game ended otherwise than it was recorded; has a level or pack changed?")
}

/// A game that a recording plays.
pub struct Playback {
    pub game: Game,
    pub name: String,
    /// What is left to play.
    commands: Runs<Command>,
    /// The hash of its end, and the level that it began on. The original's demos have neither.
    end: Option<(u64, Identity)>,
}

impl Playback {
    /// One of the demos that come with a campaign, from 1.
    pub fn demo(campaign: Campaign, number: u32, pack: Option<PathBuf>) -> Result<Self> {
        let bytes = demo_file(&campaign, number)?;
        Self::from_bytes(format!("demo {number}"), &bytes, campaign, pack)
    }

    /// What `--demo` names: one of a campaign's demos by its number, or a file.
    pub fn named(
        storage: &dyn Storage,
        name: &Path,
        campaign: Campaign,
        pack: Option<PathBuf>,
    ) -> Result<Self> {
        let (name, bytes) = read_named(storage, name, &campaign)?;
        Self::from_bytes(name, &bytes, campaign, pack)
    }

    /// A recording of ours, or a demo of the original's.
    #[cfg(test)]
    pub fn open(
        storage: &dyn Storage,
        path: &Path,
        campaign: Campaign,
        pack: Option<PathBuf>,
    ) -> Result<Self> {
        Self::named(storage, path, campaign, pack)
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
                return Ok((game, Runs::from_iter(commands), None));
            }
            let Recording {
                data,
                beginning,
                commands,
                end_hash,
            } = Recording::from_bytes(bytes).map_err(|cause| match Head::from_bytes(bytes) {
                Ok(head) if head.is_of_crawler() => anyhow::anyhow!(OF_THE_CRAWLER),
                _ => cause,
            })?;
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
        let (mut game, commands, end) = load().with_context(|| name.clone())?;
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
        self.commands.ticks()
    }

    /// Plays one tick. Returns false instead when the recording is over, or an error if the game
    /// has then not ended as it did when it was recorded.
    pub fn step(&mut self) -> Result<bool> {
        let is_demo_over = self.end.is_none() && self.game.state().world.outcome.is_some();
        let Some(command) = self.commands.next().filter(|_| !is_demo_over) else {
            let is_faithful =
                (self.end.as_ref()).is_none_or(|(hash, data)| *hash == self.game.end_hash(data));
            ensure!(is_faithful, unfaithful(&self.name));
            return Ok(false);
        };
        self.game.tick(command)?;
        Ok(true)
    }
}
