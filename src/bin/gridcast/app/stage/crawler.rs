use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridcast::internal::cut_to_limit;
use gridcast::{Campaign, Level, Scene};

use super::{Flow, Kind, Request, Source, Stage, StageContext, campaign_title, feet_of};
use crate::app::input::{Action, Edge};
use crate::crawl::{Crawl, Input};
use crate::stored::saves::SaveFile;
use crate::ui::Canvas;

/// The stepped view. It is over when its level is, and [`Play`](super::Play) then goes on.
pub struct Crawler {
    source: Source,
    pub number: u32,
    pub skill: u32,
    pub crawl: Crawl,
    is_stirred: bool,
}

impl Crawler {
    /// `level` is the campaign's level `number`.
    pub fn new(source: Source, level: Level, number: u32, skill: u32) -> Result<Self> {
        let crawl = Crawl::new(level, source.pieces.as_deref())?;
        Ok(Self {
            source,
            number,
            skill,
            crawl,
            is_stirred: false,
        })
    }

    /// Plays on from a save of this view.
    pub fn resume(_source: Source, file: SaveFile) -> Result<Self> {
        anyhow::bail!("{}: this view has no saves", file.name().display())
    }

    /// Reads a level afresh, and the campaign's own file with it.
    pub fn read(&self, number: u32, skill: u32) -> Result<Level> {
        Ok(self.read_with_campaign(number, skill)?.0)
    }

    fn read_with_campaign(&self, number: u32, skill: u32) -> Result<(Level, Campaign)> {
        if self.source.is_lone_dungeon() {
            let dungeon = gridcast::crawler::dungeon(skill)?;
            return Ok((dungeon, self.source.campaign.clone()));
        }
        let campaign = self.source.reopen()?;
        Ok((campaign.level(number, skill)?, campaign))
    }

    /// Where the exit that was taken leads, unless to the ending.
    pub fn next_level(&self) -> Option<u32> {
        // The built-in dungeon is no level of the campaign, so nothing follows it.
        self.source.map.as_ref()?;
        self.crawl.onward(self.campaign(), self.number).level()
    }

    /// Goes on to the campaign's level `number`. A failure changes nothing.
    pub fn enter(&mut self, level: Level, number: u32) -> Result<()> {
        self.crawl.enter(level)?;
        self.number = number;
        Ok(())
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

    fn scene_mut(&mut self) -> Option<&mut Scene> {
        Some(self.crawl.scene_mut())
    }

    fn title(&self) -> &str {
        // A lone map goes by its own name, and so does the built-in dungeon.
        if self.source.map.is_none() || self.level().sources().first() == self.source.map.as_ref() {
            self.level().name()
        } else {
            campaign_title(self.campaign())
        }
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
        if self.crawl.has_won() && self.source.map.is_some() && self.next_level().is_none() {
            self.crawl.epilogue = self.campaign().ending().map(str::to_owned);
        }
        Ok(if self.crawl.is_finished() {
            Flow::Over
        } else {
            Flow::Continue
        })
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
        cut_to_limit(&mut picture.overlay);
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

    fn whereabouts(&self) -> Option<String> {
        let player = self.crawl.player();
        let ([x, y], degrees) = (player.position(), player.degrees());
        let feet = feet_of(player, self.level());
        Some(format!(
            "--level {} --at {x},{y},{degrees}{feet}",
            self.number
        ))
    }

    fn sources(&self) -> Vec<PathBuf> {
        self.crawl.sources()
    }

    fn reload(&mut self) -> Result<()> {
        let (level, campaign) = self.read_with_campaign(self.number, self.skill)?;
        self.crawl.reload(level)?;
        self.source.campaign = campaign;
        Ok(())
    }

    fn begin(&mut self, level: u32, skill: u32) -> Result<()> {
        *self = Self::new(self.source.clone(), self.read(level, skill)?, level, skill)?;
        Ok(())
    }
}
