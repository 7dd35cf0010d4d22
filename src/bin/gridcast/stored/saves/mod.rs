//! Saved games, of both views. Each campaign has a folder of its own.

mod file;
mod label;
#[cfg(test)]
mod tests;
mod waiting;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use gridcast::Campaign;
use serde::Serialize;

pub use file::SaveFile;
pub use label::{Label, PICTURE_SIZE, Stamp, Standing};
pub use waiting::Waiting;

use crate::game::Game;
use crate::host::{Shelf, Storage};
use crate::profile::Profile;
use crate::stored::scores::Scores;
use crate::stored::{self, Stored};
use crate::views::ViewName;
use file::{CrawlSave, Save};

const NUMBERED_SLOTS: u8 = 10;
const SLUG_LETTERS: usize = 28;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Quick,
    LevelStart,
    Numbered(u8),
}

impl Slot {
    pub fn numbered() -> impl Iterator<Item = Self> {
        (1..=NUMBERED_SLOTS).map(Self::Numbered)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Quick, Self::LevelStart]
            .into_iter()
            .chain(Self::numbered())
    }
}

#[derive(Clone)]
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

    /// The campaign's high scores, which lie beside its saves.
    pub fn scores(&self) -> Scores {
        Scores::in_folder(self.storage.clone(), &self.folder)
    }

    /// The saves of the same campaign for a view that is not its own. Older programs had only
    /// saves of the free view and did not set them apart, so a folder that holds any stays theirs.
    pub fn apart_for(mut self, view: ViewName) -> Self {
        let has_view = |slot| self.has(slot) && self.open(slot).is_ok_and(|it| it.view() == view);
        let suffix = match view {
            ViewName::Free if Slot::all().any(has_view) => "",
            ViewName::Free => ".free",
            ViewName::Crawler => ".crawler",
        };
        self.folder.as_mut_os_string().push(suffix);
        self
    }

    pub fn write_game(
        &self,
        slot: Slot,
        game: &Game,
        stamp: Stamp,
        waiting: Option<Waiting>,
    ) -> Result<()> {
        self.store(slot, &Save::of(game, stamp, waiting))
    }

    pub fn write_crawl(
        &self,
        slot: Slot,
        standing: Standing<'_>,
        state: &impl Serialize,
        stamp: Stamp,
        waiting: Option<Waiting>,
    ) -> Result<()> {
        self.store(slot, &CrawlSave::of(standing, state, stamp, waiting)?)
    }

    fn store(&self, slot: Slot, save: &impl Stored) -> Result<()> {
        self.storage.replace(&self.path(slot), &save.to_bytes()?)
    }

    pub fn open(&self, slot: Slot) -> Result<SaveFile> {
        let path = self.path(slot);
        SaveFile::new(&path, self.storage.read(&path, stored::MOST_BYTES)?)
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.storage.exists(&self.path(slot))
    }

    /// What a slot holds. A save that has no date of its own goes by its file's.
    pub fn label(&self, slot: Slot) -> Result<Label> {
        let mut label = self.open(slot)?.label();
        label.date = (label.date).or_else(|| self.storage.date_of(&self.path(slot)));
        Ok(label)
    }

    /// Whether a new game may save its start. It can be had again, so it displaces only another
    /// first level.
    pub fn has_room_for_new_game(&self, level: u32) -> bool {
        let is_first = || {
            self.open(Slot::LevelStart)
                .is_ok_and(|it| it.label().level == 1)
        };
        !self.has(Slot::LevelStart) || level == 1 && is_first()
    }

    /// Puts a save from elsewhere in the first empty slot, unless a slot has it already.
    pub fn keep(&self, bytes: &[u8]) -> Result<()> {
        let paths = Slot::numbered().map(|slot| self.path(slot));
        let (full, empty): (Vec<_>, Vec<_>) = paths.partition(|path| self.storage.exists(path));
        let mut kept = (full.iter()).flat_map(|path| self.storage.read(path, stored::MOST_BYTES));
        if kept.any(|kept| kept == bytes) {
            return Ok(());
        }
        (self.storage).replace(empty.first().context("no slot is empty")?, bytes)
    }

    fn path(&self, slot: Slot) -> PathBuf {
        self.folder.join(match slot {
            Slot::Quick => "quick.save".into(),
            Slot::LevelStart => "level-start.save".into(),
            Slot::Numbered(number) => format!("slot-{number}.save"),
        })
    }
}

#[cfg(test)]
impl Saves {
    pub fn write(&self, slot: Slot, game: &Game) -> Result<()> {
        self.write_game(slot, game, Stamp::default(), None)
    }

    pub fn read(&self, slot: Slot, campaign: Campaign, pack: Option<PathBuf>) -> Result<Game> {
        self.open(slot)?.read_game(campaign, pack)
    }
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
