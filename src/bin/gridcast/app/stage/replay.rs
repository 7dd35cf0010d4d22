use anyhow::Result;
use gridcast::{Campaign, Level};

use super::{Flow, Kind, Request, Stage, StageContext};
use crate::app::input::{Action, Edge, MapControls};
use crate::game::Clock;
use crate::stored::recording::Playback;
use crate::ui::{Moment, Screen, Subject};

/// A recording, played at its own speed.
pub struct Replay {
    playback: Playback,
    screen: Screen,
    clock: Clock,
    map: MapControls,
}

impl Replay {
    pub fn new(playback: Playback) -> Self {
        Self {
            playback,
            screen: Screen::default(),
            clock: Clock::default(),
            map: MapControls::default(),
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
        let (game, bindings) = (&self.playback.game, &context.settings.controls);
        let player = game.player().position();
        (self.map).advance(elapsed, context.input, bindings, game.level(), player);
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
        let subject = request.instead.unwrap_or(if self.map.is_open() {
            Subject::Map
        } else {
            Subject::Play
        });
        let moment = Moment {
            fraction: self.clock.fraction(),
            subject,
            ..Moment::default()
        };
        self.screen.map.clone_from(self.map.view());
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
        self.map.act(actions, edge);
    }

    fn release_all(&mut self) {
        self.map.release_all();
    }
}
