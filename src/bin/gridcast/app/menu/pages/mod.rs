//! What each page of the menu holds.

mod briefing;
mod files;
mod front;
mod new_game;
mod options;
mod saves;
mod scores;

use std::path::PathBuf;

pub use files::is_playable;

use super::sheet::{Order, Sheet};
use crate::app::lobby::Lobby;
use crate::app::settings::Settings;
use crate::app::stage::{BuiltIn, Source, Stage};
use crate::stored::saves::Slot;

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    /// Before play has begun.
    Title,
    Pause,
    Games,
    Files,
    Folder(PathBuf),
    Episodes,
    /// Of a built-in game, or else of the one that is open.
    Skills {
        game: Option<BuiltIn>,
        level: u32,
    },
    /// The goal and the controls, before a new game.
    Briefing,
    Save,
    Overwrite(Slot),
    Load {
        of_all_games: bool,
    },
    Scores {
        of_all_games: bool,
        index: usize,
    },
    /// Asks before an order that would lose play.
    Leaving(Order),
    Options,
    Controls,
}

/// All that pages are filled from.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub stage: &'a dyn Stage,
    pub lobby: &'a Lobby,
    pub settings: &'a Settings,
}

impl Facts<'_> {
    /// The game that is open, or all that share its title.
    fn games(self, are_all_wanted: bool) -> Vec<Source> {
        match self.stage.source() {
            Some(open) if are_all_wanted => self.lobby.all_games(open),
            open => Vec::from_iter(open.cloned()),
        }
    }
}

impl Page {
    pub(super) fn sheet(&self, facts: Facts<'_>) -> Sheet {
        match self {
            Self::Title => front::title(facts),
            Self::Pause => front::pause(facts),
            Self::Games => front::games(facts),
            Self::Leaving(order) => front::leaving(order),
            Self::Files => files::own_files(facts.lobby),
            Self::Folder(path) => files::folder(&*facts.lobby.host.storage(), path),
            Self::Episodes => new_game::episodes(facts),
            &Self::Skills { game, level } => new_game::skills(facts, game, level),
            Self::Briefing => briefing::sheet(facts),
            Self::Save => saves::to_save(facts),
            &Self::Overwrite(slot) => saves::overwrite(facts, slot),
            &Self::Load { of_all_games } => saves::to_load(facts, of_all_games),
            &Self::Scores {
                of_all_games,
                index,
            } => scores::sheet(facts, of_all_games, index),
            Self::Options => options::options(facts.settings),
            Self::Controls => options::controls(facts.settings),
        }
    }
}
