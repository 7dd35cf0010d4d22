//! How a recording ended, with hashes that tell one ending from any other.

use std::fmt::{self, Display};

use anyhow::Result;
use gridcast::Renderer;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::game::{Game, Phase};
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
    pub fn of(game: &mut Game, ticks: u64) -> Result<Self> {
        let frame = Screen::default().render(
            &mut Renderer::cpu(),
            game,
            HASHED_SIZE,
            &Style::default(),
            1.0,
        )?;
        Ok(Self {
            level: game.level().name().into(),
            outcome: match game.phase() {
                Phase::Tally(_) => "exit",
                Phase::Victory(_) => "victory",
                _ if game.hud().health == 0 => "death",
                _ if game.state().world.outcome.is_some() => "exit",
                _ => "playing",
            },
            ticks,
            score: game.hud().score,
            state_hash: format!("{:016x}", game.state_hash()),
            picture_hash: format!("{:016x}", xxh3_64(frame.rgba())),
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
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
