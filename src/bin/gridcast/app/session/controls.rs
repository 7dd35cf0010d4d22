//! What a session does with each press.

use std::path::Path;

use anyhow::{Context, Result};
use gridcast::{Frame, Renderer};

use super::{Mode, Session};
use crate::app::input::{Action, Control, Edge, Wheel};
use crate::app::menu::{Menu, Order, Page};
use crate::app::notices::plainly;
use crate::app::screenshot;
use crate::app::stage::Kind;
use crate::console;
use crate::host::{Key, MouseButton, Shelf};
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
        let dead_zone = match control {
            Control::Touch(_) => 0.0,
            _ => settings.dead_zone.get() / 100.0,
        };
        match self.input.set(control, travel, dead_zone) {
            Some(Edge::Pressed) => self.press(control),
            Some(Edge::Released) => self
                .stage
                .act(&settings.controls.actions(control), Edge::Released),
            None => {}
        }
    }

    /// Many systems send the wheel to whichever window is under the pointer.
    pub fn turn_wheel(&mut self, notch: Wheel) {
        if self.is_focused {
            self.set_control(Control::Wheel(notch), 1.0);
            self.set_control(Control::Wheel(notch), 0.0);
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
        self.stage.point_at(pixel, self.size);
        if let Mode::Menu(menu) = &mut self.mode {
            menu.point_at(pixel.map(|along| along / Canvas::unit(self.size)));
        }
    }

    fn press(&mut self, control: Control) {
        let bindings = &self.preferences.settings.controls;
        let mut actions = bindings.actions(control);
        let is_binding = matches!(&self.mode, Mode::Menu(menu) if menu.is_binding());
        if !is_binding && self.input.completes_fullscreen_chord(control, bindings) {
            self.input.release(control);
            actions = vec![Action::Fullscreen];
        }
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
            Mode::Play | Mode::Paused if opens_menu => self.open_menu(),
            Mode::Title(_) | Mode::Paused
                if control.begins_system_chord() && !actions.contains(&Action::Pause) => {}
            Mode::Title(_) => self.open_menu(),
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
            Action::QuickLoad if self.idle_seconds.is_some() || is_in_game => self.quick_load(),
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

    fn quick_load(&mut self) {
        if self.stage.describe(Slot::Quick).is_some() {
            self.obey(Order::Load(Slot::Quick));
        } else if self.stage.can_load() {
            self.notices.say("There is no quick save yet");
        } else {
            self.notices.say("This view has no saves");
        }
    }

    fn obey(&mut self, order: Order) {
        let is_done = match order {
            Order::Quit => return self.mode = Mode::Quit,
            Order::KeepSettings => {
                return self
                    .notices
                    .check(self.preferences.keep(&*self.host.storage()))
                    .unwrap_or_default();
            }
            Order::Play => true,
            Order::Begin { level, skill } => {
                let is_begun = self.notices.check(self.stage.begin(level, skill)).is_some();
                if is_begun {
                    self.start = [level, skill];
                }
                is_begun
            }
            Order::ChangeTo(other) => {
                // Its first menu follows, from which its own saves can be loaded.
                if self.notices.check(self.stage.change_to(other)).is_some() {
                    (self.start[0], self.idle_seconds) = (1, Some(0.0));
                    self.open_menu();
                }
                false
            }
            Order::Save(slot) => {
                let outcome = self.stage.save(slot);
                self.report_slot("saved", outcome)
            }
            Order::Load(slot) => {
                let outcome = self.stage.load(slot);
                self.report_slot("loaded", outcome)
            }
        };
        if is_done {
            (self.mode, self.idle_seconds) = (Mode::Play, None);
        }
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
        let mut frame = Frame::default();
        let drawn = self.draw(self.size, MAX_FRAME_SIDE, &mut |scene, view| {
            Ok(Renderer::cpu().render_into(scene, view, &mut frame)?)
        });
        let saved = drawn
            .and_then(|()| screenshot::save(&*self.host.storage(), &frame))
            .context("the screenshot was not saved");
        if let Some(path) = self.notices.check(saved) {
            let place = self
                .stage
                .whereabouts()
                .map_or(String::new(), |flags| format!(" ({flags})"));
            console::tell(format_args!("saved {}{place}", path.display()));
            self.notices.say(format_args!("Saved {}", path.display()));
        }
    }
}

/// A message, less the name of a file in `folder` if it begins with one.
fn without_file_in<'a>(folder: &Path, message: &'a str) -> &'a str {
    let rest = message.strip_prefix(&*folder.to_string_lossy());
    rest.and_then(|rest| rest.split_once(": "))
        .map_or(message, |(_, cause)| cause)
}
