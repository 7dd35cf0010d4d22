//! Sessions played on a host in memory, with no window.

mod hosted;
mod outside;
mod surviving;

use gridcast::{Frame, Renderer};

use super::*;
use crate::app::input::{Action, Control};
use crate::app::settings::Settings;
use crate::app::stage::{Play, Source};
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
        (0..(seconds / FRAME).round() as u32).for_each(|_| self.session.advance(FRAME, true));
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
    player.tap("S Enter");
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
    player.tap("Enter");
    player.hold("W", 1.0);
    player.tap("E");
    player.wait(3.0);
    player.tap("Enter");

    let mut player = Player::on(player.host);
    player.tap("Enter Escape Down Down Enter Down Enter");
    assert!(player.place().starts_with("--level 2"));
}

#[test]
fn a_full_slot_is_replaced_only_on_a_second_yes() {
    let mut player = Player::new();
    player.tap("Enter Escape Down Enter Enter");
    player.hold("D", 0.1);
    player.tap("Escape Down Enter Enter Down Enter Escape Down Enter Down Down Enter");
    assert_eq!(player.place(), START);
}

#[test]
fn the_mouse_shows_on_the_very_next_frame() {
    let mut player = Player::new();
    player.tap("Enter");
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
        player.tap("Enter");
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
    player.tap("Enter");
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
    player.tap("Enter");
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
    player.tap("Enter W");
    assert_eq!(player.place(), START);
    player.tap("WheelDown");
    assert_ne!(player.place(), START);
}

#[test]
fn options_are_changed_with_the_mouse_and_kept() {
    let mut player = Player::new();
    player.frame([800, 600]);
    for point in [[100.0, 365.0], [372.0, 235.0]] {
        player.session.point_at(point);
        player.tap("MouseLeft");
    }
    assert_eq!(player.saved_settings().effects_volume.get(), 70.0);
}

#[test]
fn keys_switch_the_look_show_the_map_crouch_and_look_up() {
    let mut plain = Player::new();
    plain.tap("Enter");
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
        player.tap("Enter");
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
        "Down Enter",
        "Down Down Enter",
        "Up Up Up Enter Up",
        "Up Up Enter Enter",
        "Enter Escape Down Enter",
    ] {
        let mut player = Player::new();
        player.tap(keys);
        for size in [[1, 1], [2, 300], [300, 2], [161, 99]] {
            assert_eq!(player.frame(size).size(), size);
        }
    }
}

#[test]
fn the_menu_changes_between_the_built_in_campaigns_and_each_keeps_its_saves() {
    let (host, campaign) = (testing::host(), gridcast::Campaign::built_in());
    let level = campaign.level(1, 3).unwrap();
    let source = Source {
        host: host.clone(),
        campaign,
        map: None,
        view: None,
        pack: None,
        pieces: None,
        record_to: None,
    };
    let stage = Box::new(Play::new(source, level, 1, 3).unwrap());
    let session = Session::new(host.clone(), stage, testing::opening());
    let mut player = Player { session, host };
    let choose_campaign = "Up Up Up Up Enter";

    player.tap(&format!("{choose_campaign} Down Enter"));
    assert_eq!(player.session.subtitle(), "Highkeep");
    player.tap("Enter");
    player.hold("W", 0.2);
    player.tap("F5");
    let saved = player.place();
    assert!(
        player
            .host
            .storage
            .get("saves/map-highkeep/quick.save")
            .is_some()
    );

    player.tap(&format!("Escape {choose_campaign} Enter F9"));
    assert_eq!(player.session.subtitle(), "Emberkeep");
    player.tap(&format!("{choose_campaign} Down Enter F9"));
    assert_eq!(player.place(), saved);
}
