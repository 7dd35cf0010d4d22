//! Sessions played on a host in memory, with no window.

mod files;
mod front;
mod hosted;
mod leaving;
mod outside;
mod surviving;

use std::time::Duration;

use gridcast::{Frame, Renderer};

use super::*;
use crate::app::input::{Action, Control};
use crate::app::settings::Settings;
use crate::app::stage::{BuiltIn, Play, Source};
use crate::app::testing;
use crate::host::Pad;
use crate::host::memory::MemoryHost;

const FRAME: f64 = 1.0 / 60.0;

struct Player {
    session: Session,
    host: Rc<MemoryHost>,
}

impl Player {
    fn new() -> Self {
        Self::on(testing::host())
    }

    /// At the first menu of a campaign of two levels.
    fn on(host: Rc<MemoryHost>) -> Self {
        let session = Session::new(
            host.clone(),
            testing::shooter(&host, None),
            testing::opening(),
        );
        Self { session, host }
    }

    /// At the title, as when no flag names a game.
    fn at_front_door(host: Rc<MemoryHost>) -> Self {
        let source = Source::new(host.clone(), BuiltIn::Stormgate.campaign());
        let opening = Opening {
            names_game: false,
            names_skill: false,
            ..testing::opening()
        };
        let stage = Box::new(Play::open(source, 1, 3).unwrap());
        let session = Session::new(host.clone(), stage, opening);
        Self { session, host }
    }

    fn menu(&self) -> &Menu {
        match &self.session.mode {
            Mode::Menu(menu) => menu,
            _ => panic!("no menu is showing"),
        }
    }

    /// The chosen row of the menu, with its notes.
    fn chosen(&self) -> String {
        let lines = self.menu().lines();
        lines
            .iter()
            .find_map(|line| line.strip_prefix("> "))
            .unwrap()
            .into()
    }

    /// Goes down to each of the rows that begin so, and chooses it.
    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            let lines = self.menu().lines();
            let found = lines.iter().any(|_| {
                let is_there = self.chosen().starts_with(label);
                self.tap(if is_there { "Enter" } else { "Down" });
                is_there
            });
            assert!(found, "{label} is not among {lines:?}");
        }
    }

    /// Starts a new game from the title of a player's own campaign.
    fn begin(&mut self) {
        self.choose(&["New game", "Hard", "Begin"]);
    }

    fn set(&mut self, name: &str, travel: f64) {
        self.session.set_control(name.parse().unwrap(), travel);
    }

    /// Presses and lets go of each control in turn, with a few frames after each.
    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.set(name, 1.0);
            self.set(name, 0.0);
            self.wait(3.0 * FRAME);
        }
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME).round() as u32 {
            self.host.let_pass(Duration::from_secs_f64(FRAME));
            self.session.advance(FRAME, true);
        }
    }

    fn hold(&mut self, name: &str, seconds: f64) {
        self.set(name, 1.0);
        self.wait(seconds);
        self.set(name, 0.0);
    }

    fn place(&self) -> String {
        self.session.stage.whereabouts().unwrap()
    }

    fn frame(&mut self, size: [u32; 2]) -> Frame {
        let mut frame = Frame::default();
        self.session
            .draw(size, 8192, &mut |scene, view| {
                Ok(Renderer::cpu().render_into(scene, view, &mut frame)?)
            })
            .unwrap();
        frame
    }

    fn saved_settings(&self) -> Settings {
        Settings::read(&*self.host.storage).unwrap()
    }
}

const START: &str = "--level 1 --at 1.5000,2.5000,0.000";

#[test]
fn a_campaign_is_played_from_the_menu_through_its_tally_to_victory_and_back() {
    let mut player = Player::new();
    player.hold("W", 0.5);
    assert_eq!(player.place(), START, "the menu takes the keys");
    player.begin();
    for (cards, next) in [(1, "--level 2 --at 1.5000,2.5000,0.000"), (2, START)] {
        player.hold("W", 1.0);
        player.tap("E");
        for _ in 0..cards {
            player.wait(3.0);
            player.tap("Enter");
        }
        assert_eq!(player.place(), next);
    }
    assert!(!player.session.wants_pointer(), "the first menu is back");
}

#[test]
fn the_start_of_a_later_level_stays_saved_through_a_new_game() {
    let mut player = Player::new();
    player.begin();
    player.hold("W", 1.0);
    player.tap("E");
    player.wait(3.0);
    player.tap("Enter");

    let mut player = Player::on(player.host);
    player.begin();
    player.tap("Escape");
    player.choose(&["Load game", "Level start"]);
    assert!(player.place().starts_with("--level 2"));
}

#[test]
fn a_full_slot_is_replaced_only_on_a_second_yes() {
    let mut player = Player::new();
    player.begin();
    player.tap("Escape");
    player.choose(&["Save game", "Slot 1"]);
    player.hold("D", 0.1);
    player.tap("Escape");
    player.choose(&["Save game", "Slot 1", "Keep it"]);
    player.tap("Escape");
    player.choose(&["Load game", "Slot 1"]);
    assert_eq!(player.place(), START);
}

#[test]
fn the_mouse_shows_on_the_very_next_frame() {
    let mut player = Player::new();
    player.begin();
    let before = player.frame([80, 50]);
    player.session.move_mouse([100.0, 0.0]);
    player.session.advance(0.0, true);
    assert!(
        player.place() == START && player.frame([80, 50]) != before,
        "no tick has run, yet the view has turned"
    );
    player.wait(0.1);
    assert!(player.place().ends_with(",350.000"));
}

#[test]
fn held_keys_do_the_same_at_any_frame_rate() {
    let places = [30, 60, 144].map(|rate| {
        let mut player = Player::new();
        player.begin();
        for (name, frames) in [("W", rate / 6), ("Left", rate / 2), ("K", rate / 2)] {
            player.set(name, 1.0);
            (0..frames).for_each(|_| player.session.advance(1.0 / f64::from(rate), true));
            player.set(name, 0.0);
        }
        player.place()
    });
    assert!(
        places[0].ends_with(",61.250") && places.iter().all(|place| *place == places[0]),
        "{places:?}"
    );
}

#[test]
fn losing_the_focus_pauses_and_leaves_no_key_down() {
    let mut player = Player::new();
    player.begin();
    player.set("W", 1.0);
    player.session.set_focus(false);
    assert!(!player.session.wants_pointer());
    let paused = player.frame([80, 50]);
    player.wait(1.0);
    assert!(player.frame([80, 50]) == paused);
    player.session.set_focus(true);
    player.wait(1.0);
    assert!(player.place() == START && player.session.wants_pointer());
}

#[test]
fn time_stands_still_in_a_hidden_window() {
    let mut player = Player::new();
    player.begin();
    player.set("W", 1.0);
    player.session.advance(60.0, false);
    assert_eq!(player.place(), START);
}

#[test]
fn the_wheel_is_bound_in_the_menu_and_still_works_after_a_restart() {
    let mut player = Player::new();
    player.tap("Up Up Enter Delete Enter");
    player.set("RightStickLeft", 0.3);
    player.tap("WheelDown");
    assert_eq!(
        player.saved_settings().controls.controls(Action::Forward),
        ["WheelDown".parse().unwrap()]
    );
    assert_eq!(
        player
            .saved_settings()
            .controls
            .actions(Control::Pad(Pad::RightStickLeft)),
        [Action::TurnLeft],
        "noise"
    );

    let mut player = Player::on(player.host);
    player.begin();
    player.tap("W");
    assert_eq!(player.place(), START);
    player.tap("WheelDown");
    assert_ne!(player.place(), START);
}

#[test]
fn options_are_changed_with_the_mouse_and_kept() {
    let mut player = Player::new();
    player.frame([800, 600]);
    for (label, offset) in [("Options", 0.0), ("Sound", 70.0)] {
        let [x, y] = player.menu().middle_of(label);
        player.session.point_at([x + offset, y]);
        player.tap("MouseLeft");
    }
    assert_eq!(player.saved_settings().effects_volume.get(), 70.0);
}

#[test]
fn a_pointer_chooses_a_row_only_by_moving() {
    let mut player = Player::new();
    player.frame([800, 600]);
    let ([x, y], first) = (player.menu().middle_of("Options"), player.chosen());
    player.session.point_at([x, y]);
    player.session.point_at([x, y]);
    assert_eq!(player.chosen(), first);
    player.session.point_at([x + 1.0, y]);
    assert_eq!(player.chosen(), "Options");
}

#[test]
fn keys_switch_the_look_show_the_map_crouch_and_look_up() {
    let mut plain = Player::new();
    plain.begin();
    plain.wait(0.3);
    let plain = plain.frame([80, 50]);
    for (key, changes) in [
        ("K", false),
        ("L", true),
        ("Tab", true),
        ("C", true),
        ("PageUp", true),
        ("T", true),
    ] {
        let mut player = Player::new();
        player.begin();
        player.hold(key, 0.3);
        // Below the line where news is shown.
        assert_eq!(
            player.frame([80, 50]).rgba()[4 * 80 * 20..] != plain.rgba()[4 * 80 * 20..],
            changes,
            "{key}"
        );
    }
}

#[test]
fn every_page_of_the_menu_draws_in_a_frame_of_any_shape() {
    for keys in [
        "K",
        "Enter",
        "Enter Enter",
        "Down Enter",
        "Down Enter Up Enter Enter",
        "Up Up Up Up Enter",
        "Up Up Up Enter Up",
        "Up Up Enter Enter",
        "Enter Enter Enter F5 Escape Down Enter",
        "Enter Enter Enter F5 Escape Down Down Enter",
        "Enter Enter Enter W Escape Up Enter",
    ] {
        let mut player = Player::new();
        player.tap(keys);
        for size in [[1, 1], [2, 300], [300, 2], [161, 99], [39, 76]] {
            assert_eq!(player.frame(size).size(), size);
        }
    }
}
