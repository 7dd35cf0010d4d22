use anyhow::Result;
use gridcast::{Campaign, Level};

use super::{Flow, Kind, Request, Stage, StageContext};
use crate::app::input::{Action, Edge};
use crate::game::Clock;
use crate::stored::recording::Playback;
use crate::ui::{Moment, Screen, Subject};

/// A recording, played at its own speed.
pub struct Replay {
    playback: Playback,
    screen: Screen,
    clock: Clock,
    shows_map: bool,
}

impl Replay {
    pub fn new(playback: Playback) -> Self {
        Self {
            playback,
            screen: Screen::default(),
            clock: Clock::default(),
            shows_map: false,
        }
    }
}

impl Stage for Replay {
    fn kind(&self) -> Kind {
        Kind::Replay
    }

    fn campaign(&self) -> &Campaign {
        self.playback.game.campaign()
    }

    fn level(&self) -> &Level {
        self.playback.game.level()
    }

    fn music(&self) -> Option<&'static str> {
        self.playback.game.music()
    }

    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        for _ in 0..self
            .clock
            .advance(elapsed, self.playback.game.tick_seconds())
        {
            if !self.playback.step()? {
                return Ok(Flow::Over);
            }
            context.audio.hear(&self.playback.game);
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, request: Request<'_>) -> Result<()> {
        let subject = request.instead.unwrap_or(if self.shows_map {
            Subject::Map
        } else {
            Subject::Play
        });
        let moment = Moment {
            fraction: self.clock.fraction(),
            subject,
            ..Moment::default()
        };
        self.screen.compose(
            &mut self.playback.game,
            request.size,
            request.style,
            &moment,
            request.on_top,
            request.draw,
        )
    }

    fn act(&mut self, actions: &[Action], edge: Edge) {
        self.shows_map ^= edge == Edge::Pressed && actions.contains(&Action::Map);
    }
}
