//! The question before play is lost.

use super::*;

impl Player {
    fn is_asked_before(&mut self, labels: &[&str]) -> bool {
        self.tap("Escape");
        self.choose(labels);
        !self.session.has_quit() && self.menu().prose().contains("would be lost")
    }
}

#[test]
fn quitting_asks_only_if_something_was_done_since_the_last_save_or_load() {
    for (keys, is_asked) in [
        ("K Tab Tab P P", false),
        ("W", true),
        ("E", true),
        ("W F5", false),
        ("W F5 F", true),
        ("F5 W F9", false),
    ] {
        let mut player = Player::new();
        player.begin();
        player.tap(keys);
        assert_eq!(player.is_asked_before(&["Quit"]), is_asked, "{keys}");
    }
}

#[test]
fn walking_on_through_a_save_is_play_too() {
    let mut player = Player::under_way();
    player.set("W", 1.0);
    player.tap("F5");
    player.set("W", 0.0);
    assert!(player.is_asked_before(&["Quit"]));
}

#[test]
fn neither_the_start_of_a_level_nor_the_ending_has_anything_to_lose() {
    let mut player = Player::under_way();
    for _ in ["the second level", "the ending"] {
        player.hold("W", 1.0);
        player.tap("E");
        player.wait(3.0);
        assert!(player.session.would_lose_play(), "a tally is not saved");
        player.tap("Enter");
        assert!(!player.session.would_lose_play());
    }
}

#[test]
fn each_answer_does_as_it_says() {
    let mut player = Player::under_way();
    let place = player.place();
    assert!(player.is_asked_before(&["Quit"]));
    player.choose(&["Keep playing"]);
    assert!(player.is_asked_before(&["Other games", "Highkeep", "Hard"]));
    player.choose(&["Keep playing"]);
    assert_eq!(
        (player.session.showing(), player.place()),
        (Showing::Play, place.clone())
    );

    player.host.storage.is_full.set(true);
    assert!(
        player.is_asked_before(&["Quit", "Save and quit"]),
        "a failed save loses nothing"
    );
    player.host.storage.is_full.set(false);
    player.choose(&["Save and quit"]);
    assert!(player.session.has_quit());

    let mut later = Player::on(player.host);
    later.choose(&["Continue"]);
    assert_eq!(later.place(), place);
    later.tap("W");
    assert!(later.is_asked_before(&["New game", "Hard"]));
    later.choose(&["Leave without saving", "Begin"]);
    assert_eq!(later.place(), START);
}

#[test]
fn a_dropped_game_asks_first_and_a_bad_one_only_says_why() {
    let mut player = Player::under_way();
    player.session.take_dropped(vec!["nowhere.map".into()]);
    assert!(player.fault().starts_with("nowhere.map") && player.session.wants_pointer());
    player.session.take_dropped(vec![testing::MAP_PATH.into()]);
    assert_eq!(player.chosen(), "Save and leave");
}
