//! What a session does with each press.

use anyhow::Context;
use gridcast::{Frame, Renderer};

use super::{Mode, Session};
use crate::app::input::{Action, Control, Edge, Wheel};
use crate::app::menu::{Facts, Menu, Order, Page};
use crate::app::screenshot;
use crate::app::stage::Kind;
use crate::console;
use crate::host::{Key, MouseButton};
use crate::stored::saves::Slot;
use crate::ui::MAX_FRAME_SIDE;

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
            menu.point_at(pixel);
        }
    }

    fn press(&mut self, control: Control) {
        self.lobby.uses_gamepad = matches!(control, Control::Pad(_));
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
        if matches!(self.mode, Mode::Play) && !opens_menu && !actions.contains(&Action::Pause) {
            self.note_actions(&actions);
        }
        match &mut self.mode {
            Mode::Menu(menu) => {
                let order = menu.press(
                    control,
                    &*self.stage,
                    &self.lobby,
                    &mut self.preferences.settings,
                    &self.audio,
                );
                order.into_iter().for_each(|order| self.obey(order));
                if matches!(self.mode, Mode::Play) {
                    self.input.release(control);
                }
            }
            Mode::Play if opens_menu && self.stage.escape() => {}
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
        let Some(source) = self.stage.source() else {
            return self.notices.say("A recording has no saves");
        };
        // The title's backdrop may be of another game than the one that was played.
        let to_continue = self
            .idle_seconds
            .and_then(|_| self.lobby.save_to_continue(source));
        let game = to_continue.map_or_else(|| source.recipe(), |save| save.game);
        let saves = if game == source.recipe() {
            source.saves()
        } else {
            source.other(game.clone()).and_then(|game| game.saves())
        };
        if saves.is_ok_and(|saves| !saves.has(Slot::Quick)) {
            self.notices.say("There is no quick save yet");
        } else {
            self.obey(Order::Load(game, Slot::Quick));
        }
    }

    pub(super) fn open_menu(&mut self) {
        let page = if self.idle_seconds.is_some() {
            Page::Title
        } else {
            Page::Pause
        };
        let facts = Facts {
            stage: &*self.stage,
            lobby: &self.lobby,
            settings: &self.preferences.settings,
        };
        self.mode = Mode::Menu(Menu::open(page, self.size, facts).into());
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
