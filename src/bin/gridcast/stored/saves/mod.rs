//! Saved games. Each campaign has a folder of its own.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridcast::Campaign;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::game::{Game, Identity, State};
use crate::stored::{self, Stored};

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
    const VERSION: u32 = 1;
}

pub struct Saves {
    folder: PathBuf,
}

impl Saves {
    #[cfg(test)]
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// `path` is where the campaign was opened from.
    pub fn for_campaign(campaign: &Campaign, path: Option<&Path>) -> Result<Self> {
        Ok(Self {
            folder: files::data_folder()?
                .join("saves")
                .join(folder_name(campaign, path)),
        })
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
        files::write_atomically(&self.path(slot), &save.to_bytes()?)
    }

    pub fn read(&self, slot: Slot, campaign: Campaign, pack: Option<PathBuf>) -> Result<Game> {
        let path = self.path(slot);
        let save = Save::from_bytes(&files::read(&path, stored::MOST_BYTES)?);
        let game = save.and_then(|save| Game::resume(campaign, pack, &save.data, save.state));
        game.with_context(|| path.display().to_string())
    }

    /// A line for a menu, or `None` if the slot is empty.
    pub fn describe(&self, slot: Slot) -> Option<String> {
        let path = Some(self.path(slot)).filter(|path| path.exists())?;
        let save =
            files::read(&path, stored::MOST_BYTES).and_then(|bytes| Save::from_bytes(&bytes));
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

/// Wolfenstein 3D's data goes by its contents, so that its saves survive a move and no mod shares them.
/// Maps go by their folder's name too, as many are called `level`.
fn folder_name(campaign: &Campaign, path: Option<&Path>) -> String {
    match campaign.wolf3d() {
        Some(data) => format!("wolf3d-{:016x}", data.hash()),
        None => {
            let plain = |letter: char| {
                if letter.is_alphanumeric() {
                    letter
                } else {
                    '-'
                }
            };
            let path = path
                .and_then(|path| path.canonicalize().ok())
                .unwrap_or_default();
            let home = if path.is_dir() {
                Some(&*path)
            } else {
                path.parent()
            }
            .and_then(Path::file_name);
            let names = home
                .map(|home| home.to_string_lossy())
                .into_iter()
                .chain([campaign.name().into()]);
            names.fold("map".into(), |whole, name| {
                format!(
                    "{whole}-{}",
                    String::from_iter(name.to_lowercase().chars().take(28).map(plain))
                )
            })
        }
    }
}
