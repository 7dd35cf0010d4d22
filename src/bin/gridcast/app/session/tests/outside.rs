//! Sessions worked by a page's own controls.

use super::*;
use crate::host::Key;

impl Player {
    fn touch(&mut self, action: Action, strength: f64, seconds: f64) {
        self.session.touch(action, strength);
        self.wait(seconds);
        self.session.touch(action, 0.0);
    }
}

/// How far east of the start a finger takes the player, with nothing bound to walking.
fn walked(strength: f64) -> f64 {
    let host = testing::host();
    (host.storage).put("settings/settings.toml", "[controls]\nforward = []");
    let mut player = Player::on(host);
    player.begin();
    player.touch(Action::Forward, strength, 0.3);
    let place = player.place();
    let x = place.split([' ', ',']).nth(3).unwrap();
    x.parse::<f64>().unwrap() - 1.5
}

#[test]
fn a_finger_walks_as_fast_as_it_pushes_whatever_is_bound() {
    let (whole, slight) = (walked(1.0), walked(0.15));
    assert!(whole > 0.5, "{whole}");
    assert!((slight / whole - 0.15).abs() < 0.02, "{slight} of {whole}");
}

#[test]
fn the_menu_button_opens_the_menu_goes_back_and_is_never_bound() {
    let mut player = Player::new();
    player.begin();
    player.touch(Action::Menu, 1.0, FRAME);
    assert_eq!(player.session.showing(), Showing::Menu);
    player.tap("Up Up Enter Enter");
    assert!(player.session.uses(Key::KeyZ), "a control is awaited");
    for _ in ["the binding", "the controls", "the menu"] {
        assert_eq!(player.session.showing(), Showing::Menu);
        player.touch(Action::Menu, 1.0, FRAME);
    }
    assert_eq!(player.session.showing(), Showing::Play);
    assert_eq!(player.session.preferences.settings, Settings::default());
}

#[test]
fn the_browser_keeps_the_keys_that_the_game_has_no_use_for() {
    let used = |player: &Player| {
        [Key::Tab, Key::F5, Key::Space, Key::KeyZ].map(|key| player.session.uses(key))
    };
    let mut player = Player::new();
    assert_eq!(used(&player), [false, false, true, false]);
    player.begin();
    assert_eq!(used(&player), [true, true, true, false]);
    player.session.interrupt();
    assert_eq!(used(&player), [false, true, true, false]);
}

#[test]
fn an_interruption_lets_go_of_every_key_and_leaves_an_open_menu_alone() {
    let mut player = Player::new();
    player.begin();
    player.set("W", 1.0);
    player.session.interrupt();
    player.tap("Up");
    player.session.interrupt();
    player.tap("Down Enter");
    assert_eq!(player.session.showing(), Showing::Play);
    assert_eq!(player.place(), START);
}

#[test]
fn a_finger_pans_and_zooms_the_map_in_both_views() {
    const SIZE: [u32; 2] = [640, 360];
    for view in ["free", "crawler"] {
        let host = testing::host();
        let map = format!("view = {view}\n{}", testing::MAP);
        host.storage.put(testing::MAP_PATH, map);
        let mut player = Player::on(host);
        player.begin();
        player.frame(SIZE);
        player.session.slide_map([0.5, 0.5]);
        assert!(!player.session.shows_map());

        player.touch(Action::Map, 1.0, FRAME);
        assert!(player.session.shows_map());
        let centre = |player: &mut Player| {
            let map = player.session.stage.open_map().unwrap().view();
            (map.centre([0.0; 2]), map.tile())
        };
        let (at_first, tile) = centre(&mut player);
        player.session.slide_map([-0.02, 0.0]);
        let ([east, south], _) = centre(&mut player);
        let pixels = east * tile * crate::ui::Canvas::unit(SIZE);
        assert!(at_first == [0.0; 2] && south == 0.0, "{view}");
        assert!((pixels - 12.8).abs() < 1e-6, "{view}: {pixels}");

        player.touch(Action::MapZoomIn, 1.0, FRAME);
        player.touch(Action::MapToPlayer, 1.0, FRAME);
        let (at_last, larger_tile) = centre(&mut player);
        assert!(at_last == at_first && larger_tile > tile, "{view}");

        player.touch(Action::Menu, 1.0, FRAME);
        assert!(!player.session.shows_map(), "a finger must reach the menu");
    }
}
