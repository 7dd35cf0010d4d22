//! A level alone, for tests.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridcast::Level;

use super::{Crawl, Options};

impl Crawl {
    pub fn new(level: Level, pieces: Option<&Path>) -> Result<Self> {
        let pieces = pieces.map(Path::to_owned);
        Self::open(level, Options { pieces, pack: None })
    }

    pub fn advance(&mut self, elapsed: Duration) -> Result<()> {
        self.world.sounds.clear();
        for _ in 0..self.due_ticks(elapsed) {
            self.tick()?;
        }
        self.settle()
    }

    pub(super) fn reload(&mut self, level: Level) -> Result<()> {
        let mut fresh = Self::open(level, self.options.clone())?;
        fresh.take_player_from(self)?;
        *self = fresh;
        Ok(())
    }
}
