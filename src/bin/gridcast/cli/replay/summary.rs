//! How a recording ended, with hashes that tell one ending from any other.

use std::fmt::{self, Display};

use anyhow::Result;
use gridcast::Renderer;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::crawl::Quest;
use crate::game::{Game, Phase};
use crate::stored::recording::AnyPlayback;
use crate::ui::{Screen, Style};

/// The size of the last frame, whose hash ends the report.
const HASHED_SIZE: [u32; 2] = [320, 200];

#[derive(Serialize)]
pub struct Summary {
    level: String,
    outcome: &'static str,
    ticks: u64,
    score: u32,
    state_hash: String,
    picture_hash: String,
}

impl Summary {
    pub fn of(playback: &mut AnyPlayback, ticks: u64) -> Result<Self> {
        // The picture owes nothing to the frames that were drawn before it.
        if let AnyPlayback::Free(_, screen) = playback {
            **screen = Screen::default();
        }
        let frame = playback.render(&mut Renderer::cpu(), HASHED_SIZE, &Style::default())?;
        let (outcome, score, state_hash) = match playback {
            AnyPlayback::Free(playback, _) => {
                let game = &playback.game;
                (outcome_of_game(game), game.hud().score, game.state_hash())
            }
            AnyPlayback::Crawler(playback) => {
                let quest = &playback.quest;
                (
                    outcome_of_quest(quest),
                    quest.crawl.kit().gold,
                    quest.state_hash(),
                )
            }
        };
        Ok(Self {
            level: playback.level().name().into(),
            outcome,
            ticks,
            score,
            state_hash: format!("{state_hash:016x}"),
            picture_hash: format!("{:016x}", xxh3_64(frame.rgba())),
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

fn outcome_of_game(game: &Game) -> &'static str {
    match game.phase() {
        Phase::Tally(_) => "exit",
        Phase::Victory(_) => "victory",
        _ if game.hud().health == 0 => "death",
        _ if game.state().world.outcome.is_some() => "exit",
        _ => "playing",
    }
}

fn outcome_of_quest(quest: &Quest) -> &'static str {
    if quest.crawl.is_under_way() {
        "playing"
    } else if quest.is_won() {
        "victory"
    } else if quest.crawl.has_won() {
        "exit"
    } else {
        "death"
    }
}

impl Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}: {} after {} ticks, score {}, state {}, picture {}",
            self.level, self.outcome, self.ticks, self.score, self.state_hash, self.picture_hash
        )
    }
}
