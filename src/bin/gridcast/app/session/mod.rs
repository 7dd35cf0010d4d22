//! One sitting: a stage, the menus over it and the player's input. It needs no window.

mod controls;
mod drawing;
mod easel;
mod leaving;
mod orders;
mod outside;
#[cfg(test)]
mod tests;
mod title;

use std::rc::Rc;

use anyhow::Result;

use super::audio::Audio;
use super::input::Input;
use super::lobby::Lobby;
use super::menu::{Errand, Menu};
use super::notices::Notices;
use super::preferences::Preferences;
use super::reloader::Reloader;
use super::stage::{Flow, Kind, Stage, StageContext};
use crate::host::{Date, Host};
use crate::profile::Profile;
use crate::ui::Style;
use drawing::Sparing;
use easel::Easel;
pub use outside::Showing;
use title::Title;

/// What a new game offers first, unless the player has named a skill.
const GENTLE_SKILL: u32 = 1;

/// How a session begins.
pub struct Opening {
    pub style: Style,
    pub fullscreen: bool,
    pub mute: bool,
    pub skips_menus: bool,
    /// The level and skill of the game that follows an ending.
    pub start: [u32; 2],
    /// Whether the player's flags name the game, and whether they name its skill.
    pub names_game: bool,
    pub names_skill: bool,
}

enum Mode {
    Title(Box<Title>),
    Menu(Box<Menu>),
    Play,
    Paused,
    Quit,
}

pub struct Session {
    host: Rc<dyn Host>,
    stage: Box<dyn Stage>,
    mode: Mode,
    pub preferences: Preferences,
    input: Input,
    audio: Audio,
    pub notices: Notices,
    reloader: Reloader,
    sparing: Sparing,
    lobby: Lobby,
    easel: Easel,
    /// What the page has yet to be asked.
    errand: Option<Errand>,
    /// When the player last changed the game, unless they have saved it since.
    last_unsaved_act: Option<Date>,
    /// Seconds spent before play began, or `None` once it has.
    idle_seconds: Option<f64>,
    is_focused: bool,
    /// The last frame's size, and the pointer within it.
    size: [u32; 2],
    pointer: [f64; 2],
    start: [u32; 2],
}

impl Session {
    pub fn new(host: Rc<dyn Host>, stage: Box<dyn Stage>, opening: Opening) -> Self {
        let audio = if opening.mute {
            Audio::default()
        } else {
            Audio::open(&*host, stage.campaign())
        };
        let mut notices = Notices::default();
        let preferences = Preferences::open(
            &*host.storage(),
            opening.style,
            opening.fullscreen,
            &mut notices,
        );
        let [level, skill] = opening.start;
        let lobby = Lobby {
            host: host.clone(),
            is_game_named: opening.names_game,
            skill: if opening.names_skill {
                skill
            } else {
                GENTLE_SKILL
            },
            first_level: level,
            uses_gamepad: false,
            uses_touch: false,
        };
        stage.source().inspect(|source| lobby.note_opened(source));
        let mut session = Self {
            mode: Mode::Play,
            idle_seconds: None,
            input: Input::default(),
            reloader: Reloader::default(),
            sparing: Sparing::default(),
            easel: Easel::default(),
            errand: None,
            last_unsaved_act: None,
            is_focused: true,
            size: [1, 1],
            pointer: [0.0; 2],
            start: opening.start,
            host,
            stage,
            preferences,
            audio,
            notices,
            lobby,
        };
        if opening.skips_menus {
            session.note_played();
        } else {
            session.show_title();
        }
        session
    }

    /// Opens the first menu, or the picture that the game has before it.
    fn show_title(&mut self) {
        self.idle_seconds = Some(0.0);
        let has_picture = Profile::of(self.stage.campaign()).has_title_picture;
        if has_picture && self.stage.kind() == Kind::Shooter {
            self.mode = Mode::Title(Box::default());
        } else {
            self.open_menu();
        }
    }

    pub fn has_quit(&self) -> bool {
        matches!(self.mode, Mode::Quit)
    }

    /// Whether nothing moves that the player is watching.
    pub fn is_idle(&self) -> bool {
        !self.is_focused && !self.is_running()
    }

    pub fn wants_pointer(&self) -> bool {
        self.is_running() && self.stage.kind() == Kind::Shooter
    }

    fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Play) && (self.is_focused || self.stage.kind() == Kind::Replay)
    }

    /// Lets some seconds pass. Play waits while the window is hidden.
    pub fn advance(&mut self, elapsed: f64, is_visible: bool) {
        self.read_gamepads();
        self.notices.advance(elapsed);
        self.sparing.retry.advance(elapsed);
        let (host, stage) = (&*self.host, &mut *self.stage);
        let is_reloaded = (self.reloader).advance(elapsed, host, stage, &mut self.notices);
        if is_reloaded {
            (self.sparing, self.easel) = Default::default();
            self.audio.forget_files();
        }
        if is_visible && self.is_running() {
            self.note_held_actions();
        }
        self.idle_seconds = self.idle_seconds.map(|seconds| seconds + elapsed);
        let Preferences {
            settings, style, ..
        } = &self.preferences;
        let is_running = is_visible && self.sparing.shows_level() && self.is_running();
        let mut context = StageContext {
            input: &self.input,
            settings,
            style,
            audio: &self.audio,
            notices: &mut self.notices,
        };
        if let Mode::Title(title) = &mut self.mode {
            return title.advance(
                if is_visible { elapsed } else { 0.0 },
                &*self.stage,
                &mut context,
            );
        }
        let music = if self.idle_seconds.is_some() {
            Some("menu")
        } else {
            self.stage.music()
        };
        self.audio.keep(music, self.stage.level(), settings);
        if !is_running {
            return;
        }
        let flow = self.stage.advance(elapsed, &mut context);
        match self.notices.check(flow) {
            Some(Flow::Continue) => {}
            Some(Flow::Over) if self.stage.kind() == Kind::Replay => self.mode = Mode::Quit,
            Some(Flow::Over) => {
                self.notices
                    .check(self.stage.begin(self.start[0], self.start[1]));
                (self.idle_seconds, self.last_unsaved_act) = (Some(0.0), None);
                self.open_menu();
            }
            None => self.open_menu(),
        }
    }

    pub fn finish(&mut self) -> Result<()> {
        self.stage.finish()
    }
}
