use std::time::Duration;

use anyhow::Result;
use gridcast::{Campaign, Level, Scene};

use super::{Flow, Kind, Request, Stage, StageContext, crawl_view};
use crate::app::input::{Action, Edge, MapControls};
use crate::stored::recording::CrawlPlayback;

/// A recording of the crawler view, played at its own speed.
pub struct CrawlReplay {
    playback: CrawlPlayback,
    map: MapControls,
}

impl CrawlReplay {
    pub fn new(playback: CrawlPlayback) -> Self {
        let map = MapControls::default();
        Self { playback, map }
    }
}

impl Stage for CrawlReplay {
    fn kind(&self) -> Kind {
        Kind::Replay
    }

    fn campaign(&self) -> &Campaign {
        self.playback.quest.campaign()
    }

    fn level(&self) -> &Level {
        self.playback.quest.crawl.level()
    }

    fn scene_mut(&mut self) -> Option<&mut Scene> {
        Some(self.playback.quest.crawl.scene_mut())
    }

    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        let passed = Duration::from_secs_f64(elapsed);
        for _ in 0..self.playback.quest.crawl.due_ticks(passed) {
            if !self.playback.step()? {
                return Ok(Flow::Over);
            }
            crawl_view::hear(&mut self.playback.quest.crawl, context);
        }
        let crawl = &mut self.playback.quest.crawl;
        crawl.settle()?;
        crawl_view::pan(crawl, &mut self.map, elapsed, context);
        Ok(Flow::Continue)
    }

    fn draw(&mut self, request: Request<'_>) -> Result<()> {
        crawl_view::draw(&self.playback.quest.crawl, &self.map, request)
    }

    fn act(&mut self, actions: &[Action], edge: Edge) {
        self.map.act(actions, edge);
    }

    fn release_all(&mut self) {
        self.map.release_all();
    }
}
