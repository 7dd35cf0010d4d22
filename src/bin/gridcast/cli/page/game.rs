//! A running game, as a page's scripts hold it. They are its event loop.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use wasm_bindgen::prelude::*;

use crate::app::stage::{Favours, Kind};
use crate::app::{App, Errand, Showing};
use crate::host::web::{PageHost, PageWindow, button_numbered, key_coded, thrown};
use crate::host::{Event, Next, Program, Scroll, Window};

/// A frame that is due this soon is drawn now, since the next chance is a whole refresh away.
const EARLINESS: Duration = Duration::from_millis(2);

#[wasm_bindgen]
pub struct Game {
    host: Rc<PageHost>,
    app: App,
    window: PageWindow,
}

impl Game {
    pub(super) fn start(host: Rc<PageHost>, app: App, window: PageWindow) -> Self {
        let mut game = Self { host, app, window };
        game.app.start(&mut game.window);
        game.handle(Event::Focused(true));
        game
    }

    fn handle(&mut self, event: Event) {
        self.app.handle(event);
        self.settle();
    }

    /// Lets the game say what it now wants of the window. A browser grants the pointer and the
    /// whole screen only while it is handling a press.
    fn settle(&mut self) -> Next {
        self.app.next(&mut self.window)
    }
}

/// Frames and sound.
#[wasm_bindgen]
impl Game {
    /// Takes the room for the canvas, in device pixels, and says whether a frame was due.
    pub fn frame(&mut self, width: u32, height: u32) -> Result<bool, JsError> {
        self.window.room = [width, height];
        let is_due = matches!(self.settle(), Next::FrameIn(wait) if wait <= EARLINESS);
        if !is_due || self.window.displays.is_behind() {
            return Ok(false);
        }
        self.app.frame(&mut self.window).map_err(thrown)?;
        self.settle();
        Ok(true)
    }

    /// The next frames of sound, left and right by turns.
    pub fn mix(&self, frames: usize) -> Vec<i16> {
        self.host.mix(frames).into_flattened()
    }

    /// Writes the recording so far, if one is being made.
    pub fn finish(&mut self) -> Result<(), JsError> {
        self.app.finish().map_err(thrown)
    }
}

/// What the player does.
#[wasm_bindgen]
impl Game {
    /// Says whether the key is the game's, and so not the browser's.
    pub fn key(&mut self, code: &str, is_down: bool, is_repeat: bool) -> bool {
        let Some(key) = key_coded(code) else {
            return false;
        };
        let is_used = self.app.session.uses(key);
        self.handle(if is_repeat {
            Event::KeyRepeated(key)
        } else {
            Event::Key { key, is_down }
        });
        is_used
    }

    pub fn button(&mut self, number: u16, is_down: bool) {
        let button = button_numbered(number);
        self.handle(Event::Button { button, is_down });
    }

    /// From 0 to 1 across the canvas and down it.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: f64, y: f64) {
        let [width, height] = self.window.size().map(f64::from);
        self.handle(Event::PointerAt([x * width, y * height]));
    }

    /// In a mouse's counts.
    pub fn look(&mut self, right: f64, down: f64) {
        self.app.session.move_mouse([right, down]);
    }

    /// In shares of the frame.
    #[wasm_bindgen(js_name = slideMap)]
    pub fn slide_map(&mut self, right: f64, down: f64) {
        self.app.session.slide_map([right, down]);
    }

    /// In pixels.
    pub fn scroll(&mut self, right: f64, down: f64) {
        self.handle(Event::Scrolled(Scroll::Pixels([-right, -down])));
    }

    pub fn pad(&mut self, control: &str, travel: f64) -> Result<(), JsError> {
        self.host.note_gamepad((named(control)?, travel));
        Ok(())
    }

    /// A touch control, which goes by its action's name in the settings file.
    pub fn action(&mut self, name: &str, strength: f64) -> Result<(), JsError> {
        self.app.session.touch(named(name)?, strength);
        self.settle();
        Ok(())
    }

    #[wasm_bindgen(js_name = setFocused)]
    pub fn set_focused(&mut self, is_focused: bool) {
        self.handle(Event::Focused(is_focused));
    }

    #[wasm_bindgen(js_name = setHidden)]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.handle(Event::Hidden(is_hidden));
    }

    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.window.wants_fullscreen = is_fullscreen;
        self.handle(Event::Fullscreen(is_fullscreen));
    }

    #[wasm_bindgen(js_name = setTouch)]
    pub fn set_touch(&mut self, is_showing: bool) {
        self.app.session.set_touch(is_showing);
    }

    /// What the player has asked of the page, in the game's menu, since the last call.
    #[wasm_bindgen(js_name = takeErrand)]
    pub fn take_errand(&mut self) -> Option<String> {
        Some(String::from(match self.app.session.take_errand()? {
            Errand::ShowFiles => "files",
            Errand::OpenEditor => "editor",
        }))
    }

    pub fn favour(&mut self, is_unhurt: bool, has_all_keys: bool) {
        self.app.session.favour(Favours {
            is_unhurt,
            has_all_keys,
        });
    }

    #[wasm_bindgen(js_name = openMenu)]
    pub fn open_menu(&mut self) {
        self.app.session.interrupt();
        self.settle();
    }

    #[wasm_bindgen(js_name = openSave)]
    pub fn open_save(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        let outcome = self.app.session.load_file(Path::new(name), bytes);
        self.settle();
        outcome.map_err(thrown)
    }
}

/// How things stand.
#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(getter)]
    pub fn mode(&self) -> String {
        String::from(match self.app.session.showing() {
            Showing::TitlePicture => "title",
            Showing::Menu => "menu",
            Showing::Play => "play",
            Showing::Pause => "paused",
            Showing::Nothing => "quit",
        })
    }

    #[wasm_bindgen(getter)]
    pub fn view(&self) -> String {
        String::from(match self.app.session.kind() {
            Kind::Shooter => "free",
            Kind::Crawler => "crawler",
            Kind::Replay => "replay",
        })
    }

    #[wasm_bindgen(getter = showsMap)]
    pub fn shows_map(&mut self) -> bool {
        self.app.session.shows_map()
    }

    #[wasm_bindgen(getter = builtIn)]
    pub fn built_in(&self) -> Option<String> {
        Some(self.app.session.built_in()?.query().into())
    }

    #[wasm_bindgen(getter = wouldLosePlay)]
    pub fn would_lose_play(&self) -> bool {
        self.app.session.would_lose_play()
    }

    #[wasm_bindgen(getter = soundRate)]
    pub fn sound_rate(&self) -> Option<u32> {
        self.host.sound_rate()
    }

    #[wasm_bindgen(getter = wantsPointer)]
    pub fn wants_pointer(&self) -> bool {
        self.window.wants_pointer
    }

    #[wasm_bindgen(getter = wantsFullscreen)]
    pub fn wants_fullscreen(&self) -> bool {
        self.window.wants_fullscreen
    }

    #[wasm_bindgen(getter)]
    pub fn display(&mut self) -> String {
        self.window.display().name().into()
    }

    #[wasm_bindgen(getter = isOnGpu)]
    pub fn is_on_gpu(&self) -> bool {
        self.window.displays.is_on_gpu()
    }

    #[wasm_bindgen(getter)]
    pub fn title(&self) -> String {
        self.window.title.clone()
    }

    #[wasm_bindgen(getter)]
    pub fn whereabouts(&self) -> Option<String> {
        self.app.session.whereabouts()
    }

    #[wasm_bindgen(getter = fixedSize)]
    pub fn fixed_size(&self) -> Option<Vec<u32>> {
        self.window.fixed_size.map(Vec::from)
    }
}

/// The variant of a plain enum that has this name in the settings file.
fn named<'a, T: Deserialize<'a>>(name: &'a str) -> Result<T, Error> {
    T::deserialize(StrDeserializer::new(name))
}
