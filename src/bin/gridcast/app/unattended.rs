//! A stage that runs with no player, window or sound, on the default settings.

use anyhow::Result;
use gridcast::{Scene, View};

use super::audio::Audio;
use super::input::Input;
use super::notices::Notices;
use super::settings::Settings;
use super::stage::{Flow, Request, Stage, StageContext};
use crate::ui::Style;

pub struct Unattended {
    stage: Box<dyn Stage>,
    style: Style,
    settings: Settings,
    input: Input,
    audio: Audio,
    notices: Notices,
}

impl Unattended {
    pub fn new(stage: Box<dyn Stage>, style: Style) -> Self {
        Self {
            stage,
            style,
            settings: Settings::default(),
            input: Input::default(),
            audio: Audio::default(),
            notices: Notices::default(),
        }
    }

    /// Runs for some seconds.
    pub fn advance(&mut self, elapsed: f64) -> Result<Flow> {
        let mut context = StageContext {
            input: &self.input,
            settings: &self.settings,
            style: &self.style,
            audio: &self.audio,
            notices: &mut self.notices,
        };
        self.stage.advance(elapsed, &mut context)
    }

    /// Describes the frame that a window would show, and hands it to `draw`.
    pub fn draw(
        &mut self,
        size: [u32; 2],
        draw: &mut dyn FnMut(&Scene, &View<'_>) -> Result<()>,
    ) -> Result<()> {
        self.stage.draw(Request {
            size,
            style: &self.style,
            instead: None,
            on_top: &|_| {},
            draw,
        })
    }
}
