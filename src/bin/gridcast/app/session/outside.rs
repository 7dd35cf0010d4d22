//! What is asked of a session by controls that lie outside its frame, as those of a page do.

#![allow(dead_code, reason = "a desktop has no such controls")]

use super::{Mode, Session};
use crate::app::input::{Action, Control};
use crate::app::menu::Errand;
use crate::app::stage::{BuiltIn, Favours, Kind};
use crate::host::Key;

/// What the player has before them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    TitlePicture,
    Menu,
    Play,
    Pause,
    Nothing,
}

impl Session {
    pub fn showing(&self) -> Showing {
        match self.mode {
            Mode::Title(_) => Showing::TitlePicture,
            Mode::Menu(_) => Showing::Menu,
            Mode::Play => Showing::Play,
            Mode::Paused => Showing::Pause,
            Mode::Quit => Showing::Nothing,
        }
    }

    pub fn kind(&self) -> Kind {
        self.stage.kind()
    }

    /// The flags that put `render` where the player stands.
    pub fn whereabouts(&self) -> Option<String> {
        self.stage.whereabouts()
    }

    /// Whether a key is the game's just now. If not, the platform may put it to its own use.
    pub fn uses(&self, key: Key) -> bool {
        let control = Control::Key(key);
        let actions = self.preferences.settings.controls.actions(control);
        let has_begun = self.idle_seconds.is_none();
        let is_shortcut = actions.iter().any(|action| match action {
            Action::Screenshot | Action::Fullscreen | Action::QuickLoad => true,
            // In a browser its key would reload the page, and lose the game behind the menu.
            Action::QuickSave => has_begun,
            _ => false,
        });
        match &self.mode {
            Mode::Play | Mode::Paused => !actions.is_empty(),
            Mode::Menu(menu) => is_shortcut || menu.uses(control),
            Mode::Title(_) => is_shortcut,
            Mode::Quit => false,
        }
    }

    /// Takes how hard a finger asks for an action, from 0 to 1.
    pub fn touch(&mut self, action: Action, strength: f64) {
        self.set_control(Control::Touch(action), strength);
    }

    /// Whether the full map is open, with no menu over it.
    pub fn shows_map(&mut self) -> bool {
        self.showing() == Showing::Play && self.stage.open_map().is_some()
    }

    /// Moves the full map with a finger, by shares of the frame's width and height.
    pub fn slide_map(&mut self, shares: [f64; 2]) {
        let pixels = [0, 1].map(|axis| shares[axis] * f64::from(self.size[axis]));
        if let Some(map) = self.stage.open_map() {
            map.slide(pixels, self.size);
        }
    }

    /// Opens the menu over a game that is being played.
    pub fn interrupt(&mut self) {
        if matches!(self.mode, Mode::Play | Mode::Paused) {
            self.input.release_all();
            self.open_menu();
        }
    }

    /// Says whether touch controls are showing, so that the menus speak of those.
    pub fn set_touch(&mut self, is_showing: bool) {
        self.lobby.uses_touch = is_showing;
    }

    pub fn favour(&mut self, favours: Favours) {
        self.stage.favour(favours);
    }

    /// What the player has asked of the page since the last call.
    pub fn take_errand(&mut self) -> Option<Errand> {
        self.errand.take()
    }

    /// The game that is open, if it is a built-in one.
    pub fn built_in(&self) -> Option<BuiltIn> {
        self.stage.source()?.built_in()
    }
}
