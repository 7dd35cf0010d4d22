//! Recordings of the crawler view: the game as it stood, its commands, and a hash of how it ended.

use anyhow::{Context, Result, ensure};
use gridcast::Campaign;
use serde::{Deserialize, Serialize};

use super::{Runs, unfaithful};
use crate::console;
use crate::crawl::{Command, Options, Quest, State};
use crate::stored::{CRAWLER_VERSION, Stored};

#[derive(Serialize, Deserialize)]
pub struct CrawlRecording {
    crawl: State,
    commands: Runs<Command>,
    end_hash: u64,
}

impl Stored for CrawlRecording {
    const NAME: &str = "recording";

    fn version(&self) -> u32 {
        CRAWLER_VERSION
    }
}

impl CrawlRecording {
    /// Starts from a quest as it stands.
    pub fn new(quest: &Quest) -> Self {
        Self {
            crawl: quest.state(),
            commands: Runs::default(),
            end_hash: 0,
        }
    }

    pub fn push(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// The file so far. `quest` is the quest after the last command.
    pub fn file(&mut self, quest: &Quest) -> Result<Vec<u8>> {
        self.end_hash = quest.state_hash();
        self.to_bytes()
    }
}

/// A quest that a recording plays.
pub struct CrawlPlayback {
    pub quest: Quest,
    name: String,
    commands: Runs<Command>,
    end_hash: u64,
}

impl CrawlPlayback {
    /// Errors call the recording `name`.
    pub fn new(
        name: String,
        recording: CrawlRecording,
        campaign: Campaign,
        options: Options,
    ) -> Result<Self> {
        Ok(Self {
            quest: Quest::resume(campaign, options, recording.crawl)
                .with_context(|| name.clone())?,
            name,
            commands: recording.commands,
            end_hash: recording.end_hash,
        })
    }

    pub fn ticks_left(&self) -> u64 {
        self.commands.ticks()
    }

    /// Plays one tick. Returns false instead when the recording is over, or an error if the quest
    /// has then not ended as it did when it was recorded.
    pub fn step(&mut self) -> Result<bool> {
        let Some(command) = self.commands.next() else {
            ensure!(
                self.end_hash == self.quest.state_hash(),
                unfaithful(&self.name)
            );
            return Ok(false);
        };
        // What nobody has listened to by now is not heard.
        self.quest.crawl.take_sounds();
        (self.quest.obey(command)).with_context(|| self.name.clone())?;
        if let Some(cause) = self.quest.take_mishap() {
            console::tell(format_args!("{cause:#}"));
        }
        Ok(true)
    }
}
