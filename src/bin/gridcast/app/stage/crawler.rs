use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use gridcast::{Campaign, Level};

use super::{Flow, Kind, Request, Stage, StageContext};
use crate::app::input::{Action, Edge};
use crate::crawl::{Crawl, Input};
use crate::host::Host;
use crate::itinerary::Onward;
use crate::ui::Canvas;

/// Where a crawl's levels and pictures come from.
#[derive(Clone)]
pub struct CrawlSource {
    pub host: Rc<dyn Host>,
    pub campaign: Campaign,
    /// The campaign's path. With none, the built-in dungeon is played.
    pub map: Option<PathBuf>,
    pub pieces: Option<PathBuf>,
}

/// The stepped view.
pub struct Crawler {
    source: CrawlSource,
    number: u32,
    skill: u32,
    crawl: Crawl,
    is_stirred: bool,
}

impl Crawler {
    /// `level` is the campaign's level `number`.
    pub fn new(source: CrawlSource, level: Level, number: u32, skill: u32) -> Result<Self> {
        let crawl = Crawl::new(level, source.pieces.as_deref())?;
        Ok(Self {
            source,
            number,
            skill,
            crawl,
            is_stirred: false,
        })
    }

    fn read(&self, number: u32, skill: u32) -> Result<Level> {
        match &self.source.map {
            Some(path) => {
                Ok(Campaign::open_in(&self.source.host.files(), path)?.level(number, skill)?)
            }
            None => Ok(gridcast::crawler::dungeon(skill)?),
        }
    }
}

fn input(action: Action) -> Option<Input> {
    Some(match action {
        Action::Forward => Input::Forward,
        Action::Back => Input::Back,
        Action::StepLeft => Input::StepLeft,
        Action::StepRight => Input::StepRight,
        Action::TurnLeft | Action::CrawlerTurnLeft => Input::TurnLeft,
        Action::TurnRight | Action::CrawlerTurnRight => Input::TurnRight,
        Action::Use => Input::Use,
        Action::Fire => Input::Attack,
        _ => return None,
    })
}

impl Stage for Crawler {
    fn kind(&self) -> Kind {
        Kind::Crawler
    }

    fn campaign(&self) -> &Campaign {
        &self.source.campaign
    }

    fn level(&self) -> &Level {
        self.crawl.level()
    }

    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        // With no HUD the level waits as it spawned, which is what `render` draws.
        if context.style.hud || self.is_stirred {
            self.crawl.advance(Duration::from_secs_f64(elapsed))?;
        }
        self.crawl
            .take_sounds()
            .iter()
            .for_each(|name| context.audio.play(name, None));
        if self.crawl.is_finished() {
            // The built-in dungeon is no level of the campaign, so nothing follows it.
            let onward = self.crawl.onward(&self.source.campaign, self.number);
            let (Some(_), Onward::Level(next)) = (&self.source.map, onward) else {
                return Ok(Flow::Over);
            };
            self.crawl.enter(self.read(next, self.skill)?)?;
            self.number = next;
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, request: Request<'_>) -> Result<()> {
        let kit = self.crawl.ui_kit();
        let (size, look) = (request.size, request.style.look(self.level()));
        let has_panel = request.style.hud && request.instead.is_none();
        let mut picture = if has_panel {
            self.crawl.frame(size, look)
        } else {
            self.crawl.still(size, look, None)
        };
        (request.on_top)(&mut Canvas::new(&mut picture.overlay, kit, size));
        (request.draw)(
            self.level().scene(),
            &picture
                .view(self.level())
                .with_supersampling(request.style.supersample),
        )
    }

    fn act(&mut self, actions: &[Action], edge: Edge) {
        let chosen = actions.iter().max_by_key(|action| action.is_crawlers());
        self.is_stirred = true;
        match (chosen.copied().and_then(input), edge) {
            (Some(input), Edge::Pressed) => self.crawl.press(input),
            (Some(input), Edge::Released) => self.crawl.release(input),
            (None, _) => {}
        }
    }

    fn release_all(&mut self) {
        self.crawl.release_all();
    }

    fn click(&mut self, at: [i32; 2], size: [u32; 2]) {
        self.is_stirred = true;
        self.crawl.click(at, size);
    }

    fn sources(&self) -> Vec<PathBuf> {
        self.crawl.sources()
    }

    fn reload(&mut self) -> Result<()> {
        self.crawl.reload(self.read(self.number, self.skill)?)?;
        Ok(())
    }

    fn begin(&mut self, level: u32, skill: u32) -> Result<()> {
        *self = Self::new(self.source.clone(), self.read(level, skill)?, level, skill)?;
        Ok(())
    }
}
