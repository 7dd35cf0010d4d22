//! In a campaign that mixes the views, a save holds the game that waits in the other one.

use std::path::Path;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::file::{CrawlSave, Save, SaveFile};
use super::label::{Stamp, Standing};
use crate::game::Game;
use crate::stored::Stored;

/// A view as the player left it, with what they carry there. It is a save's file, in base 64.
#[derive(Clone, Serialize, Deserialize)]
pub struct Waiting(String);

impl Waiting {
    pub fn game(game: &Game) -> Result<Self> {
        Self::of(&Save::of(game, Stamp::default(), None))
    }

    pub fn crawl(standing: Standing<'_>, state: &impl Serialize) -> Result<Self> {
        Self::of(&CrawlSave::of(standing, state, Stamp::default(), None)?)
    }

    fn of(save: &impl Stored) -> Result<Self> {
        Ok(Self(BASE64.encode(save.to_bytes()?)))
    }

    /// `name` is that of the save which holds it.
    pub fn open(&self, name: &Path) -> Result<SaveFile> {
        let damaged = || format!("{}: it is damaged", name.display());
        SaveFile::new(name, BASE64.decode(&self.0).with_context(damaged)?)
    }
}
