//! What the menus know beyond the game that is open: the other games, their saves and the player.

mod history;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::stage::{BuiltIn, Origin, Recipe, Source};
use crate::console;
use crate::host::Host;
use crate::stored::saves::{Label, Slot};
use history::History;

/// What the player plays with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Gamepad,
    Touch,
}

pub struct Lobby {
    pub host: Rc<dyn Host>,
    /// Whether the player asked for the open game, so that Continue must not lead out of it.
    pub is_game_named: bool,
    /// The skill that a new game offers first.
    pub skill: u32,
    /// The level of the open game whose episode it offers first.
    pub first_level: u32,
    /// Whether the last press came from a gamepad.
    pub uses_gamepad: bool,
    /// Whether touch controls are showing.
    pub uses_touch: bool,
}

/// A slot that is taken.
pub struct SavedGame {
    pub game: Recipe,
    pub title: String,
    pub slot: Slot,
    /// `None` if the file cannot be read.
    pub label: Option<Label>,
}

impl Lobby {
    pub fn device(&self) -> Device {
        match (self.uses_gamepad, self.uses_touch) {
            (true, _) => Device::Gamepad,
            (false, true) => Device::Touch,
            (false, false) => Device::Keyboard,
        }
    }

    /// The newest save of what was played last. If that has none, it is the newest of any game.
    pub fn save_to_continue(&self, open: &Source) -> Option<SavedGame> {
        let newest = |games: &[Source]| saves_of(games).into_iter().find(|it| it.label.is_some());
        if self.is_game_named {
            return newest(std::slice::from_ref(open));
        }
        newest(self.last_played(open).as_slice()).or_else(|| newest(&built_in_games(open)))
    }

    /// The built-in games, and the player's own if that was played last.
    pub fn all_games(&self, open: &Source) -> Vec<Source> {
        let own = self.last_played(open).filter(|it| it.built_in().is_none());
        Vec::from_iter(built_in_games(open).into_iter().chain(own))
    }

    /// A page holds only the files of the game that is open, and reopens the player's own itself.
    fn last_played(&self, open: &Source) -> Option<Source> {
        let recipe = self.history().last_played?;
        let is_in_reach = !self.host.is_page() || matches!(recipe.origin, Origin::BuiltIn(_));
        is_in_reach.then(|| open.other(recipe).ok())?
    }

    pub fn recent_files(&self) -> Vec<PathBuf> {
        self.history().files
    }

    pub fn note_opened(&self, source: &Source) {
        if let (Origin::Own(path), false) = (source.recipe().origin, self.host.is_page()) {
            self.update(|history| history.add_file(&path));
        }
    }

    pub fn note_played(&self, source: &Source) {
        self.update(|history| history.last_played = Some(source.recipe()));
    }

    pub fn forget_file(&self, path: &Path) {
        self.update(|history| history.forget_file(path));
    }

    fn history(&self) -> History {
        History::read(&*self.host.storage())
    }

    /// The history is only a convenience, so its loss does not interrupt the player.
    fn update(&self, change: impl FnOnce(&mut History)) {
        if let Err(cause) = History::update(&*self.host.storage(), change) {
            console::tell(format_args!("what was played is not remembered: {cause:#}"));
        }
    }
}

fn built_in_games(open: &Source) -> Vec<Source> {
    Vec::from_iter(
        BuiltIn::ALL
            .iter()
            .flat_map(|&it| open.other(open.recipe_for(it))),
    )
}

/// The newest first.
pub fn saves_of(games: &[Source]) -> Vec<SavedGame> {
    let mut found = Vec::from_iter(
        games
            .iter()
            .flat_map(|game| Slot::all().filter_map(move |slot| SavedGame::in_slot(game, slot))),
    );
    found.sort_by_key(|save| Reverse(save.label.as_ref().map(|label| label.date)));
    found
}

/// Whether any slot is taken, which is quicker to learn than what they hold.
pub fn has_saves(game: &Source) -> bool {
    (game.saves()).is_ok_and(|saves| Slot::all().any(|slot| saves.has(slot)))
}

impl SavedGame {
    pub fn in_slot(game: &Source, slot: Slot) -> Option<Self> {
        let saves = game.saves().ok().filter(|saves| saves.has(slot))?;
        Some(Self {
            game: game.recipe(),
            title: game.title().into(),
            slot,
            label: saves.label(slot).ok(),
        })
    }
}
