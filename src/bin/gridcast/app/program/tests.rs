//! The program, run by an event loop of the test's own.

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

    /// Takes the first answer on each page that leads to a new game.
    fn begin(&mut self) {
        for _ in ["a new game", "its skill", "its briefing"] {
            self.tap(Key::Enter);
        }
    }

    fn press_together(&mut self, keys: &[Key]) {
        for is_down in [true, false] {
            for &key in keys {
                self.send(Event::Key { key, is_down });
            }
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
    running.begin();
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

#[test]
fn the_fullscreen_key_follows_what_the_window_manager_has_done() {
    let mut running = Loop::new();
    running.window.is_fullscreen = true;
    running.send(Event::Fullscreen(true));
    assert!(running.window.is_fullscreen);
    running.tap(Key::F11);
    assert!(!running.window.is_fullscreen);
}

#[test]
fn the_usual_chords_fill_the_screen_and_do_nothing_else() {
    for chord in [
        &[Key::AltLeft, Key::Enter][..],
        &[Key::AltRight, Key::NumpadEnter],
        &[Key::ControlLeft, Key::SuperLeft, Key::KeyF],
    ] {
        let mut running = Loop::new();
        running.send(Event::Focused(true));
        running.press_together(chord);
        assert!(running.window.is_fullscreen, "{chord:?}");
        assert!(!running.window.holds_pointer, "the menu is still there");
        running.begin();
        running.press_together(chord);
        assert!(!running.window.is_fullscreen && running.window.holds_pointer);
    }
}

#[test]
fn alt_and_enter_keep_to_other_work_that_a_player_has_given_them() {
    for binding in ["run = ['AltLeft']", "fire = ['Enter']", "fullscreen = []"] {
        let mut running = Loop::with_settings(&format!("[controls]\n{binding}"));
        running.begin();
        running.press_together(&[Key::AltLeft, Key::Enter]);
        assert!(!running.window.is_fullscreen, "{binding}");
    }
}

#[test]
fn the_alt_of_alt_tab_does_not_end_a_pause() {
    let mut running = Loop::new();
    running.send(Event::Focused(true));
    running.begin();
    for key in [Key::KeyP, Key::AltLeft, Key::SuperLeft] {
        running.tap(key);
    }
    assert!(!running.window.holds_pointer);
    running.tap(Key::KeyK);
    assert!(running.window.holds_pointer);
}

#[test]
fn the_wheel_does_nothing_in_a_window_that_lacks_the_focus() {
    let mut running = Loop::new();
    running.send(Event::Focused(true));
    running.send(Event::Focused(false));
    running.send(Event::Scrolled(Scroll::Notches([0.0, 1.0])));
    running.send(Event::Focused(true));
    running.begin();
    assert!(
        running.window.holds_pointer,
        "New game was still the choice"
    );
}

#[test]
fn a_display_that_gives_out_is_replaced_within_the_frame_and_the_player_is_told() {
    let mut running = Loop::new();
    running.turn();
    let window = &mut running.window;
    (window.failing_displays, window.spare_displays, window.frame) = (2, 2, None);
    running.turn();
    assert!(running.window.frame.is_some());
    assert_eq!(running.window.replaced, [true, false]);
    assert_eq!(
        running.app.session.notices.fault(),
        Some("the card was lost; now drawing on memory")
    );

    running.window.failing_displays = 1;
    let ending = running.app.frame(&mut running.window).unwrap_err();
    assert_eq!(
        format!("{ending:#}"),
        "the card was lost: no display is left"
    );
}

#[test]
fn a_slow_machine_draws_fewer_pixels_of_the_part_that_its_window_shrinks() {
    for (setting, scaling, drawn, title) in [
        ("100", Scaling::World, [480, 300], " ms"),
        ("'auto'", Scaling::World, [480, 300], " ms, scale 83%"),
        ("'auto'", Scaling::Nothing, [480, 300], " ms"),
        ("'auto'", Scaling::WholeFrame, [400, 250], " ms"),
        ("50", Scaling::WholeFrame, [240, 150], " ms"),
    ] {
        let mut running = Loop::with_settings(&format!("render_scale = {setting}"));
        (running.window.size, running.window.scaling) = ([480, 300], scaling);
        for _ in 0..5 {
            running.host.let_pass(Duration::from_millis(200));
            running.turn();
        }
        assert_eq!(running.window.frame.as_ref().unwrap().size(), drawn);
        assert!(
            running.window.title.ends_with(title),
            "{}",
            running.window.title
        );

        // From a corner onto the middle of Quit.
        running.send(Event::PointerAt([0.0, 0.0]));
        running.send(Event::PointerAt([60.0, 174.0]));
        running.send(Event::Key {
            key: Key::Enter,
            is_down: true,
        });
        assert_eq!(running.turn(), None);
    }
}

#[test]
fn a_render_scale_coarsens_the_world_and_leaves_the_lettering_sharp() {
    let [whole, halved] = [100, 50].map(|per_cent| {
        let mut running = Loop::with_settings(&format!("render_scale = {per_cent}"));
        running.window.size = [960, 600];
        running.turn();
        running.window.frame.unwrap()
    });
    let is_doubled = |frame: &gridcast::Frame| {
        (900..960).all(|x| (300..360).all(|y| frame.pixel(x, y) == frame.pixel(x & !1, y & !1)))
    };
    assert!(is_doubled(&halved) && !is_doubled(&whole));
    let [lettering, same] = [whole, halved].map(|frame| {
        let is_brass = |&(x, y): &(u32, u32)| frame.pixel(x, y) == Some(crate::ui::theme::BRASS);
        Vec::from_iter(
            (0..400)
                .flat_map(|x| (20..100).map(move |y| (x, y)))
                .filter(is_brass),
        )
    });
    assert!(lettering.len() > 1000 && lettering == same);
}

#[test]
fn a_page_that_got_no_frames_while_hidden_makes_no_jump() {
    let mut running = Loop::new();
    running.app.handle(Event::Hidden(true));
    running.host.let_pass(Duration::from_secs(60));
    running.app.handle(Event::Hidden(false));
    running.turn();
    assert!(
        running.window.title.ends_with(" 0 fps"),
        "no second has passed"
    );
    assert_eq!(running.turn(), Some(Duration::from_millis(20)));
}

#[test]
fn the_close_button_asks_once_and_only_if_play_would_be_lost() {
    for (keys, requests) in [(&[][..], 1), (&[Key::KeyW], 2)] {
        let mut running = Loop::new();
        running.begin();
        keys.iter().for_each(|&key| running.tap(key));
        for _ in 0..requests {
            assert!(running.turn().is_some());
            running.app.handle(Event::CloseRequested);
        }
        assert_eq!(running.turn(), None);
    }
}
