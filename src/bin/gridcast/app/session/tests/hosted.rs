//! What a session does with its host: storage, watching, gamepads and sound.

use super::*;
use crate::app::testing::{MAP, MAP_PATH};
use crate::stored::recording::Playback;

const QUICK_SAVE: &str = "saves/map-keep-campaign/quick.save";
const SETTINGS: &str = "settings/settings.toml";

impl Player {
    /// Playing, some way from the start.
    pub(super) fn under_way() -> Self {
        let mut player = Self::new();
        player.begin();
        player.hold("W", 0.2);
        assert_ne!(player.place(), START);
        player
    }

    pub(super) fn fault(&self) -> &str {
        self.session.notices.fault().unwrap()
    }

    /// The loudest sample in the next quarter of a second.
    fn loudness(&self) -> Option<u16> {
        let frames = self.host.listen(0.25)?;
        frames
            .as_flattened()
            .iter()
            .map(|sample| sample.unsigned_abs())
            .max()
    }
}

#[test]
fn a_save_survives_into_a_new_session() {
    let mut player = Player::under_way();
    player.tap("F5");
    assert!(player.host.storage.get(QUICK_SAVE).is_some());

    let mut later = Player::on(player.host.clone());
    later.tap("F9");
    assert_eq!(later.place(), player.place());
}

#[test]
fn full_storage_is_told_of_and_loses_no_older_save() {
    let mut player = Player::under_way();
    player.tap("F5");
    let saved = player.place();
    player.host.storage.is_full.set(true);
    player.hold("D", 0.2);
    player.tap("F5");
    assert_eq!(
        player.fault(),
        "The game was not saved: the storage is full"
    );
    assert!(player.session.wants_pointer(), "play goes on");

    assert_ne!(player.place(), saved);
    player.tap("F9");
    assert_eq!(player.place(), saved);
}

#[test]
fn a_quick_load_with_nothing_or_a_damaged_file_to_load_says_so_with_no_path() {
    let mut player = Player::under_way();
    let place = player.place();
    player.tap("F9");
    let notices = &player.session.notices;
    assert_eq!(notices.news(), Some("There is no quick save yet"));
    assert_eq!(notices.fault(), None);

    player.host.storage.put(QUICK_SAVE, "scribble");
    player.tap("F9");
    assert_eq!(
        player.fault(),
        "The game was not loaded: it is not a gridcast save, or it is damaged"
    );
    assert!(player.place() == place && player.session.wants_pointer());

    player.tap("F5");
    assert_eq!(player.session.notices.fault(), None);
}

#[test]
fn a_screenshot_that_cannot_be_kept_is_told_of_and_spoils_no_frame() {
    let mut player = Player::under_way();
    player.host.storage.is_full.set(true);
    player.tap("F12");
    assert!(player.fault().starts_with("the screenshot was not saved"));
    assert_eq!(player.session.notices.undrawable, None);
}

#[test]
fn a_setting_that_cannot_be_kept_still_holds_for_the_session() {
    let mut player = Player::new();
    player.host.storage.is_full.set(true);
    player.tap("Up Up Up Enter Down Enter");
    assert!(
        player
            .fault()
            .ends_with("settings.toml: the storage is full")
    );
    assert!(player.session.preferences.is_fullscreen);
    assert_eq!(player.host.storage.get(SETTINGS), None);
}

#[test]
fn each_screenshot_takes_a_free_name() {
    let mut player = Player::under_way();
    player.host.storage.put("screenshots/gridcast.png", "older");
    let shown = player.frame([80, 50]);
    player.tap("F12");
    let [first, second] = ["gridcast.png", "gridcast-2.png"].map(|name| {
        player
            .host
            .storage
            .get(format!("screenshots/{name}"))
            .unwrap()
    });
    assert_eq!(first, b"older");
    assert!(second == shown.to_png().unwrap());
}

#[test]
fn a_recording_is_stored_and_plays_back() {
    let host = testing::host();
    let stage = testing::shooter(&host, Some("run.rec"));
    let session = Session::new(host.clone(), stage, testing::opening());
    let mut player = Player { session, host };
    player.begin();
    player.hold("W", 1.0);
    player.session.finish().unwrap();

    let (storage, campaign) = (&*player.host.storage, testing::campaign(&player.host));
    let mut playback = Playback::open(storage, "run.rec".as_ref(), campaign, None).unwrap();
    while playback.step().unwrap() {}
    assert!(playback.game.player().position()[0] > 3.0);
}

#[test]
fn a_watched_map_is_taken_up_once_it_settles_and_a_bad_one_is_survived() {
    let mut player = Player::under_way();
    let (place, storage) = (player.place(), player.host.storage.clone());
    let music = |player: &Player| {
        player
            .session
            .stage
            .level()
            .property("music")
            .map(str::to_owned)
    };
    storage.put(MAP_PATH, MAP.replace("[legend]", "music = title\n[legend]"));
    player.wait(0.1);
    assert_eq!(music(&player), None, "the editor may still be writing");
    player.wait(0.1);
    assert_eq!(music(&player).as_deref(), Some("title"));

    storage.put(MAP_PATH, MAP.replace('>', "\u{1}"));
    player.wait(0.2);
    let fault = player.session.notices.broken_level.clone().unwrap();
    assert!(fault.contains("room.map:7:2"), "{fault}");
    assert_eq!(
        music(&player).as_deref(),
        Some("title"),
        "the last good level is kept"
    );

    storage.put(MAP_PATH, MAP);
    player.wait(0.2);
    assert_eq!(player.session.notices.broken_level, None);
    assert_eq!((music(&player), player.place()), (None, place));
}

#[test]
fn a_gamepad_works_the_menu_and_walks_but_only_with_the_focus() {
    let mut player = Player::new();
    for _ in ["a new game", "its skill", "its briefing"] {
        player.host.move_gamepad(Pad::PadSouth, 1.0);
        player.host.move_gamepad(Pad::PadSouth, 0.0);
    }
    player.wait(FRAME);
    assert!(player.session.wants_pointer());

    player.session.set_focus(false);
    player.host.move_gamepad(Pad::LeftStickUp, 1.0);
    player.wait(0.2);
    player.session.set_focus(true);
    player.wait(0.2);
    assert_eq!(player.place(), START);

    player.host.move_gamepad(Pad::LeftStickUp, 0.9);
    player.wait(0.2);
    assert_ne!(player.place(), START);
}

#[test]
fn sound_reaches_the_output_until_the_session_ends() {
    let host = testing::host();
    host.storage.put(SETTINGS, "music_volume = 0");
    let mut player = Player::on(host.clone());
    player.wait(FRAME);
    assert_eq!(player.loudness(), Some(0));
    player.tap("Down");
    assert!(player.loudness() > Some(100), "the menu clicks");

    drop(player);
    assert_eq!(host.listen(0.25), None);
}

#[test]
fn a_muted_session_opens_no_output() {
    let host = testing::host();
    let opening = Opening {
        mute: true,
        ..testing::opening()
    };
    let _session = Session::new(host.clone(), testing::shooter(&host, None), opening);
    assert_eq!(host.listen(0.25), None);
}
