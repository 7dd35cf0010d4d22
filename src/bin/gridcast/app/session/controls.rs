//! What a session does with each press.

use std::path::PathBuf;

use gridcast::Renderer;

use super::{Mode, Session};
use crate::app::input::{Action, Control, Edge};
use crate::app::menu::{Menu, Order, Page};
use crate::app::screenshot;
use crate::app::stage::Kind;
use crate::console;
use crate::host::{Key, MouseButton};
use crate::stored::saves::Slot;
use crate::ui::{Canvas, MAX_FRAME_SIDE};

impl Session {
    /// Play stops while the window lacks the focus, and no key stays down.
    pub fn set_focus(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.input.release_all();
        self.stage.release_all();
    }

    /// Takes a control's travel, from 0 to 1.
    pub fn set_control(&mut self, control: Control, travel: f64) {
        let settings = &self.preferences.settings;
        let edge = self
            .input
            .set(control, travel, settings.dead_zone.get() / 100.0);
        match edge {
            Some(Edge::Pressed) => self.press(control),
            Some(Edge::Released) => self
                .stage
                .act(&settings.controls.actions(control), Edge::Released),
            None => {}
        }
    }

    /// Unlike keys, gamepads reach a window that lacks the focus.
    pub(super) fn read_gamepads(&mut self) {
        for (control, travel) in self.host.gamepad_changes() {
            if self.is_focused {
                self.set_control(Control::Pad(control), travel);
            }
        }
    }

    /// Takes the system's repeat of a held key.
    pub fn repeat(&mut self, control: Control) {
        if matches!(&self.mode, Mode::Menu(menu) if menu.repeats(control)) {
            self.press(control);
        }
    }

    pub fn move_mouse(&mut self, counts: [f64; 2]) {
        if self.wants_pointer() {
            self.stage.aim(counts);
        }
    }

    pub fn point_at(&mut self, pixel: [f64; 2]) {
        self.pointer = pixel;
        if let Mode::Menu(menu) = &mut self.mode {
            menu.point_at(pixel.map(|along| along / Canvas::unit(self.size)));
        }
    }

    fn press(&mut self, control: Control) {
        let actions = self.preferences.settings.controls.actions(control);
        let is_binding = matches!(&self.mode, Mode::Menu(menu) if menu.is_binding());
        if !is_binding && actions.iter().any(|&action| self.shortcut(action)) {
            return;
        }
        let opens_menu = control == Control::Key(Key::Escape) || actions.contains(&Action::Menu);
        match &mut self.mode {
            Mode::Menu(menu) => {
                let order = menu.press(
                    control,
                    &*self.stage,
                    &mut self.preferences.settings,
                    &self.audio,
                );
                order.into_iter().for_each(|order| self.obey(order));
                if matches!(self.mode, Mode::Play) {
                    self.input.release(control);
                }
            }
            Mode::Title(_) => self.open_menu(),
            Mode::Play | Mode::Paused if opens_menu => self.open_menu(),
            Mode::Paused => self.mode = Mode::Play,
            Mode::Play if actions.contains(&Action::Pause) => self.mode = Mode::Paused,
            Mode::Play
                if self.stage.kind() == Kind::Crawler
                    && control == Control::Mouse(MouseButton::Left) =>
            {
                self.stage
                    .click(self.pointer.map(|along| along as i32), self.size);
            }
            Mode::Play => self.stage.act(&actions, Edge::Pressed),
            Mode::Quit => {}
        }
    }

    /// Does an action that is not the stage's, and says whether it was one.
    fn shortcut(&mut self, action: Action) -> bool {
        let is_in_game = matches!(self.mode, Mode::Play | Mode::Paused);
        let preferences = &mut self.preferences;
        match action {
            Action::Screenshot => self.take_screenshot(),
            Action::Fullscreen => preferences.is_fullscreen ^= true,
            Action::QuickLoad if self.idle_seconds.is_some() || is_in_game => {
                self.obey(Order::Load(Slot::Quick))
            }
            Action::QuickSave if is_in_game => self.obey(Order::Save(Slot::Quick)),
            Action::SwitchLook if is_in_game => self
                .notices
                .say(preferences.switch_look(self.stage.level())),
            Action::Torch if is_in_game => {
                preferences.style.torch ^= true;
                self.notices.say(if preferences.style.torch {
                    "Torch lit"
                } else {
                    "Torch out"
                });
            }
            _ => return false,
        }
        true
    }

    fn obey(&mut self, order: Order) {
        let (outcome, news) = match order {
            Order::Quit => return self.mode = Mode::Quit,
            Order::KeepSettings => {
                return self
                    .notices
                    .check(self.preferences.keep(&*self.host.storage()))
                    .unwrap_or_default();
            }
            Order::Play => (Ok(()), None),
            Order::Begin { level, skill } => {
                self.start = [level, skill];
                (self.stage.begin(level, skill), None)
            }
            Order::Save(slot) => (self.stage.save(slot), Some("Game saved")),
            Order::Load(slot) => (self.stage.load(slot), Some("Game loaded")),
        };
        if self.notices.check(outcome).is_some() {
            news.into_iter().for_each(|news| self.notices.say(news));
            (self.mode, self.idle_seconds) = (Mode::Play, None);
        }
    }

    pub(super) fn open_menu(&mut self) {
        let page = if self.idle_seconds.is_some() {
            Page::Title
        } else {
            Page::Pause
        };
        self.mode = Mode::Menu(Menu::open(page, &*self.stage, &self.preferences.settings));
        self.stage.release_all();
        self.audio.stop_effects();
    }

    /// Draws the frame again on the CPU, which gives the same bytes with no reading back.
    fn take_screenshot(&mut self) {
        let (storage, mut path) = (self.host.storage(), PathBuf::new());
        let outcome = self.draw(self.size, MAX_FRAME_SIDE, &mut |scene, view| {
            path = screenshot::save(&*storage, &Renderer::cpu().render(scene, view)?)?;
            Ok(())
        });
        if self.notices.check(outcome).is_some() {
            let place = self
                .stage
                .whereabouts()
                .map_or(String::new(), |flags| format!(" ({flags})"));
            console::tell(format_args!("saved {}{place}", path.display()));
            self.notices.say(format_args!("Saved {}", path.display()));
        }
    }
}
