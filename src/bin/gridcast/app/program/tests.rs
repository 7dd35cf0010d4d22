//! The program, run by an event loop of the test's own.

use std::time::Duration;

use super::*;
use crate::app::testing;
use crate::host::memory::{MemoryHost, MemoryWindow};
use crate::host::{Key, Scroll};

struct Loop {
    host: Rc<MemoryHost>,
    window: MemoryWindow,
    app: App,
}

impl Loop {
    /// At the first menu, on a screen of 50 frames a second.
    fn with_settings(settings: &str) -> Self {
        let host = testing::host();
        host.storage.put("settings/settings.toml", settings);
        let mut app = App::new(
            host.clone(),
            testing::shooter(&host, None),
            testing::opening(),
        );
        let mut window = MemoryWindow {
            size: [32, 20],
            refresh_rate: Some(50.0),
            ..MemoryWindow::default()
        };
        app.start(&mut window);
        Self { host, window, app }
    }

    fn new() -> Self {
        Self::with_settings("")
    }

    /// Waits for the next frame and draws it. Returns the wait, or `None` if the program has quit.
    fn turn(&mut self) -> Option<Duration> {
        let Next::FrameIn(wait) = self.app.next(&mut self.window) else {
            return None;
        };
        self.host.let_pass(wait);
        self.app.frame(&mut self.window).unwrap();
        Some(wait)
    }

    fn rate(&mut self) -> f64 {
        self.turn();
        self.turn().unwrap().as_secs_f64().recip().round()
    }

    fn send(&mut self, event: Event) {
        self.app.handle(event);
        self.turn();
    }

    fn tap(&mut self, key: Key) {
        for is_down in [true, false] {
            self.send(Event::Key { key, is_down });
        }
    }
}

#[test]
fn frames_keep_to_the_screen_or_a_lower_cap_and_the_title_tells_the_rate() {
    assert_eq!(Loop::with_settings("frame_cap = 30").rate(), 30.0);
    assert_eq!(
        Loop::with_settings("vsync = false").turn(),
        Some(Duration::ZERO)
    );

    let mut running = Loop::with_settings("frame_cap = 90");
    assert_eq!(running.window.title, "gridcast - memory - 0 fps");
    for _ in 0..60 {
        running.turn();
    }
    assert_eq!(
        running.window.title,
        "gridcast - memory - 50 fps, p99 20.0 ms"
    );
}

#[test]
fn a_window_that_is_hidden_or_has_lost_the_focus_idles() {
    let mut running = Loop::new();
    running.send(Event::Focused(false));
    assert_eq!(running.rate(), 50.0, "it has never had the focus");
    running.send(Event::Focused(true));
    running.send(Event::Focused(false));
    assert_eq!(running.rate(), IDLE_RATE);

    running.send(Event::Focused(true));
    running.window.frame = None;
    running.send(Event::Hidden(true));
    assert_eq!(running.rate(), IDLE_RATE);
    assert!(running.window.frame.is_none());
    running.send(Event::Hidden(false));
    assert_eq!(running.rate(), 50.0);
}

#[test]
fn the_pointer_is_held_only_in_play_and_with_the_focus() {
    let mut running = Loop::new();
    running.tap(Key::Enter);
    assert!(!running.window.holds_pointer);
    running.send(Event::Focused(true));
    assert!(running.window.holds_pointer);
    running.tap(Key::Escape);
    assert!(!running.window.holds_pointer);
}

#[test]
fn fullscreen_follows_the_settings_and_its_key() {
    let mut running = Loop::with_settings("fullscreen = true");
    running.turn();
    assert!(running.window.is_fullscreen);
    running.tap(Key::F11);
    assert!(!running.window.is_fullscreen);
}

#[test]
fn the_wheel_and_a_held_key_move_through_the_menu_to_quit() {
    let mut running = Loop::new();
    running.send(Event::Scrolled(Scroll::Notches([0.0, 2.0])));
    running.send(Event::KeyRepeated(Key::ArrowDown));
    running.tap(Key::Enter);
    assert_eq!(running.turn(), None);
}

#[test]
fn a_window_with_no_pixels_gets_no_frame_and_a_huge_one_gets_the_largest() {
    let sizes = [[0, 0], [0, 60], [1, 1], [100, 28]].map(|size| {
        let mut running = Loop::new();
        (running.window.size, running.window.max_side) = (size, Some(64));
        running.turn();
        running.window.frame.map(|frame| frame.size())
    });
    assert_eq!(sizes, [None, None, Some([1, 1]), Some([64, 28])]);
}
