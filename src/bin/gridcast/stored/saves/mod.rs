//! Saved games. Each campaign has a folder of its own.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use gridcast::Campaign;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Identity, State};
use crate::host::{Shelf, Storage};
use crate::profile::Profile;
use crate::stored::{self, Stored};

pub const NUMBERED_SLOTS: u8 = 10;
const SLUG_LETTERS: usize = 28;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Quick,
    LevelStart,
    Numbered(u8),
}

#[derive(Serialize, Deserialize)]
struct Save {
    summary: String,
    data: Identity,
    state: State,
}

impl Stored for Save {
    const NAME: &str = "save";

    fn has_heights(&self) -> bool {
        self.state.has_heights()
    }
}

pub struct Saves {
    storage: Rc<dyn Storage>,
    folder: PathBuf,
}

impl Saves {
    /// `path` is where the campaign was opened from.
    pub fn for_campaign(
        storage: Rc<dyn Storage>,
        campaign: &Campaign,
        path: Option<&Path>,
    ) -> Result<Self> {
        let home = match campaign.files().zip_path() {
            // As if it were unpacked to a folder of its name.
            Some(zip) => zip
                .file_stem()
                .map(|stem| stem.to_string_lossy().into_owned()),
            None => path.and_then(|path| storage.folder_name(path)),
        };
        let folder = storage
            .folder(Shelf::Saves)?
            .join(folder_name(campaign, home.as_deref()));
        Ok(Self { storage, folder })
    }

    pub fn write(&self, slot: Slot, game: &Game) -> Result<()> {
        let hud = game.hud();
        let (name, minutes, seconds) = (game.level().name(), hud.seconds / 60, hud.seconds % 60);
        let summary = format!("{name}, {minutes}:{seconds:02}, {}%", hud.health);
        let save = Save {
            summary,
            data: game.identity(),
            state: game.state().clone(),
        };
        self.storage.replace(&self.path(slot), &save.to_bytes()?)
    }

    pub fn read(&self, slot: Slot, campaign: Campaign, pack: Option<PathBuf>) -> Result<Game> {
        let path = self.path(slot);
        let bytes = self.storage.read(&path, stored::MOST_BYTES)?;
        resume(&path, &bytes, campaign, pack)
    }

    /// Puts a save from elsewhere in the first empty slot, unless a slot has it already.
    pub fn keep(&self, bytes: &[u8]) -> Result<()> {
        let paths = (1..=NUMBERED_SLOTS).map(|number| self.path(Slot::Numbered(number)));
        let (full, empty): (Vec<_>, Vec<_>) = paths.partition(|path| self.storage.exists(path));
        let mut kept = (full.iter()).flat_map(|path| self.storage.read(path, stored::MOST_BYTES));
        if kept.any(|kept| kept == bytes) {
            return Ok(());
        }
        (self.storage).replace(empty.first().context("no slot is empty")?, bytes)
    }

    /// A line for a menu, or `None` if the slot is empty.
    pub fn describe(&self, slot: Slot) -> Option<String> {
        let path = Some(self.path(slot)).filter(|path| self.storage.exists(path))?;
        let save = self
            .storage
            .read(&path, stored::MOST_BYTES)
            .and_then(|bytes| Save::from_bytes(&bytes));
        Some(save.map_or_else(|_| "(unreadable)".into(), |save| save.summary))
    }

    fn path(&self, slot: Slot) -> PathBuf {
        self.folder.join(match slot {
            Slot::Quick => "quick.save".into(),
            Slot::LevelStart => "level-start.save".into(),
            Slot::Numbered(number) => format!("slot-{number}.save"),
        })
    }
}

/// The game in a save's bytes. Errors call the file `name`.
pub fn resume(
    name: &Path,
    bytes: &[u8],
    campaign: Campaign,
    pack: Option<PathBuf>,
) -> Result<Game> {
    Save::from_bytes(bytes)
        .and_then(|save| Game::resume(campaign, pack, &save.data, save.state))
        .with_context(|| name.display().to_string())
}

/// Maps go by `home`, their folder's name, too, as many are called `level`.
fn folder_name(campaign: &Campaign, home: Option<&str>) -> String {
    if let Some(name) = Profile::of(campaign).saves_folder() {
        return name;
    }
    let names = ["map"].into_iter().chain(home).chain([campaign.name()]);
    Vec::from_iter(names.map(slug)).join("-")
}

/// A name as any file system takes it.
fn slug(name: &str) -> String {
    let plain = |letter: char| {
        if letter.is_alphanumeric() {
            letter
        } else {
            '-'
        }
    };
    name.to_lowercase()
        .chars()
        .take(SLUG_LETTERS)
        .map(plain)
        .collect()
}
