//! The title picture of Wolfenstein 3D's data, which takes turns with its demos.

use anyhow::Result;

use crate::app::stage::{Flow, Replay, Request, Stage, StageContext};
use crate::stored::recording::Playback;
use crate::ui::theme::BRASS;
use crate::ui::{Canvas, Subject};

const PICTURE_SECONDS: f64 = 15.0;

#[derive(Default)]
pub struct Title {
    /// How long the picture has been showing.
    seconds: f64,
    demos_shown: u32,
    demo: Option<Replay>,
}

impl Title {
    pub fn advance(&mut self, elapsed: f64, stage: &dyn Stage, context: &mut StageContext<'_>) {
        if let Some(demo) = &mut self.demo {
            context.audio.keep(None, demo.level(), context.settings);
            let flow = demo.advance(elapsed, context);
            self.demo
                .take_if(|_| context.notices.check(flow) != Some(Flow::Continue));
            return;
        }
        context
            .audio
            .keep(Some("title"), stage.level(), context.settings);
        self.seconds += elapsed;
        if self.seconds > PICTURE_SECONDS {
            // After the last demo comes the first. Data with none keeps its picture.
            let open = |number| {
                Some((
                    number,
                    Playback::demo(stage.campaign().clone(), number, None).ok()?,
                ))
            };
            let (number, playback) = open(self.demos_shown + 1).or_else(|| open(1)).unzip();
            *self = Self {
                seconds: 0.0,
                demos_shown: number.unwrap_or(0),
                demo: playback.map(Replay::new),
            };
        }
    }

    pub fn draw(&mut self, stage: &mut dyn Stage, request: Request<'_>) -> Result<()> {
        let Request {
            size,
            style,
            on_top: rest,
            draw,
            ..
        } = request;
        let has_demo = self.demo.is_some();
        let on_top = &|canvas: &mut Canvas<'_>| {
            let [width, height] = canvas.size();
            canvas.tag(
                "Press any key",
                [width / 2.0, if has_demo { 36.0 } else { height - 28.0 }],
                BRASS,
            );
            rest(canvas);
        };
        match &mut self.demo {
            Some(demo) => demo.draw(Request {
                size,
                style,
                instead: None,
                on_top,
                draw,
            }),
            None => stage.draw(Request {
                size,
                style,
                instead: Some(Subject::Title),
                on_top,
                draw,
            }),
        }
    }
}
