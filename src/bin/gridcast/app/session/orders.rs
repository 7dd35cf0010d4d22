//! What a session does when the menu asks: saving, loading, and going from one game to another.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridcast::internal::has_extension;

use super::{Mode, Session};
use crate::app::menu::{Errand, Facts, Order, Page, is_playable};
use crate::app::notices::plainly;
use crate::app::stage::{BuiltIn, Origin, Play, Recipe, Source, Stage};
use crate::host::Shelf;
use crate::stored::saves::{SaveFile, Slot};
use crate::{console, stored};

impl Session {
    /// Asks first, if the order would lose play.
    pub(super) fn obey(&mut self, order: Order) {
        self.easel.clear(&mut *self.stage);
        let ends_game = matches!(
            order,
            Order::Begin { .. } | Order::Open(_) | Order::Send(Errand::OpenEditor) | Order::Quit
        );
        if !ends_game || !self.would_lose_play() {
            return self.carry_out(order);
        }
        // A file that does not open costs nothing, so it earns its message and no question.
        if let Order::Open(path) = &order
            && !is_save(path)
            && self.notices.check(self.own_game(path)).is_none()
        {
            return;
        }
        self.ask_before(order);
    }

    fn carry_out(&mut self, order: Order) {
        let outcome = match order {
            Order::Quit => return self.mode = Mode::Quit,
            Order::Play => return self.play(),
            Order::Send(errand) => return self.errand = Some(errand),
            Order::Leave { saves_first, then } => {
                if !saves_first || self.save(Slot::Quick) {
                    self.carry_out(*then);
                }
                return;
            }
            Order::Save(slot) => {
                if self.save(slot) {
                    self.play();
                }
                return;
            }
            Order::Load(game, slot) => {
                let outcome = self.load(game, slot);
                if self.report_slot("loaded", outcome) {
                    self.play_from_save();
                }
                return;
            }
            Order::KeepSettings => self.preferences.keep(&*self.host.storage()),
            Order::Begin { game, level, skill } => self.begin(game, level, skill),
            Order::Open(path) => self.open(&path),
        };
        self.notices.check(outcome);
    }

    /// Of several files, such as a map and its pictures, the likeliest is opened.
    pub fn take_dropped(&mut self, paths: Vec<PathBuf>) {
        let is_campaign = |path: &Path| has_extension(path, &["toml"]);
        let rank = |path: &PathBuf| (!is_playable(path), !is_campaign(path));
        if let Some(path) = paths.into_iter().min_by_key(rank) {
            self.obey(Order::Open(path));
        }
    }

    pub(super) fn play(&mut self) {
        self.mode = Mode::Play;
        if self.idle_seconds.take().is_some() {
            self.note_played();
        }
    }

    fn play_from_save(&mut self) {
        (self.mode, self.idle_seconds, self.last_unsaved_act) = (Mode::Play, None, None);
        self.note_played();
    }

    pub(super) fn note_played(&self) {
        self.stage.source().inspect(|it| self.lobby.note_played(it));
    }

    fn begin(&mut self, game: Option<BuiltIn>, level: u32, skill: u32) -> Result<()> {
        match game {
            Some(game) => {
                let open = self.source()?;
                self.change_to(Play::open(
                    open.other(open.recipe_for(game))?,
                    level,
                    skill,
                )?);
            }
            None => self.stage.begin(level, skill)?,
        }
        (self.start, self.lobby.skill) = ([level, skill], skill);
        (self.idle_seconds, self.last_unsaved_act) = (Some(0.0), None);
        self.stage.note_briefing();
        self.open_menu();
        if let Mode::Menu(menu) = &mut self.mode {
            let facts = Facts {
                stage: &*self.stage,
                lobby: &self.lobby,
                settings: &self.preferences.settings,
            };
            menu.turn_to(Page::Briefing, facts);
        }
        Ok(())
    }

    /// Shows the title of the player's own game, or plays on from their save.
    fn open(&mut self, path: &Path) -> Result<()> {
        if is_save(path) {
            return self.load_file(path, &self.host.storage().read(path, stored::MOST_BYTES)?);
        }
        self.change_to(self.own_game(path)?);
        self.lobby.is_game_named = true;
        self.notices.clear_fault();
        self.show_title();
        Ok(())
    }

    fn own_game(&self, path: &Path) -> Result<Play> {
        let source = self
            .source()?
            .other(Recipe::plain(Origin::Own(path.into())))?;
        Play::open(source, 1, self.lobby.skill)
    }

    fn source(&self) -> Result<&Source> {
        (self.stage.source()).context("a recording is playing, so nothing else can be opened")
    }

    fn change_to(&mut self, play: Play) {
        self.notices.check(self.stage.finish());
        self.audio.change_to(play.campaign());
        play.source().inspect(|it| self.lobby.note_opened(it));
        self.stage = Box::new(play);
        (self.start[0], self.lobby.first_level) = (1, 1);
        (self.sparing, self.last_unsaved_act) = Default::default();
    }

    fn save(&mut self, slot: Slot) -> bool {
        let outcome = self.stage.save(slot);
        self.last_unsaved_act.take_if(|_| outcome.is_ok());
        self.report_slot("saved", outcome)
    }

    fn load(&mut self, game: Recipe, slot: Slot) -> Result<()> {
        let open = self.source()?;
        if open.recipe() == game {
            return self.stage.load(slot);
        }
        self.change_to(Play::saved_in(open.other(game)?, slot)?);
        Ok(())
    }

    /// Plays on from a save that the player has brought, of the open game or of a built-in one. A
    /// failure changes nothing.
    pub fn load_file(&mut self, name: &Path, bytes: &[u8]) -> Result<()> {
        self.easel.clear(&mut *self.stage);
        let campaign = SaveFile::new(name, bytes.into())?.label().campaign;
        match BuiltIn::named(&campaign).filter(|_| campaign != self.stage.campaign().name()) {
            Some(game) => {
                let open = self.source()?;
                let mut play = Play::open(open.other(open.recipe_for(game))?, 1, self.lobby.skill)?;
                play.load_file(name, bytes, &mut self.notices)?;
                self.change_to(play);
            }
            None => self.stage.load_file(name, bytes, &mut self.notices)?,
        }
        self.notices.say("Game loaded");
        self.play_from_save();
        Ok(())
    }

    /// Says how a save or a load went, and whether that was well. The player chose a slot and not a
    /// file, so only standard error names the file.
    fn report_slot(&mut self, done: &str, outcome: Result<()>) -> bool {
        let Err(cause) = outcome else {
            self.notices.clear_fault();
            self.notices.say(format_args!("Game {done}"));
            return true;
        };
        let cause = plainly(&cause);
        console::tell(format_args!("the game was not {done}: {cause}"));
        let saves = self.host.storage().folder(Shelf::Saves);
        let cause = saves.map_or(&*cause, |folder| without_file_in(&folder, &cause));
        self.notices
            .show_fault(format!("The game was not {done}: {cause}"));
        false
    }
}

fn is_save(path: &Path) -> bool {
    has_extension(path, &["save"])
}

/// A message, less the name of a file in `folder` if it begins with one.
fn without_file_in<'a>(folder: &Path, message: &'a str) -> &'a str {
    let rest = message.strip_prefix(&*folder.to_string_lossy());
    rest.and_then(|rest| rest.split_once(": "))
        .map_or(message, |(_, cause)| cause)
}
