//! The player's own files: browsed for, dropped, and opened again.

use super::*;
use crate::app::testing::{CAMPAIGN, MAP};

fn at_home() -> Player {
    let host = testing::host();
    for (path, text) in [
        ("home/Tower/campaign.toml", CAMPAIGN),
        ("home/Tower/room.map", MAP),
        ("home/Tower/wall.png", ""),
        ("home/attic/.hidden.map", MAP),
        ("home/bad.map", "#>\u{1}#"),
        ("home/Hall.MAP", MAP),
    ] {
        host.storage.put(path, text);
    }
    Player::at_front_door(host)
}

fn title_of(player: &Player) -> &str {
    player.session.stage.title()
}

#[test]
fn a_folder_lists_its_folders_and_then_what_may_be_played() {
    let mut player = at_home();
    player.choose(&["Your files", "Home"]);
    assert_eq!(
        player.menu().lines(),
        ["..", "> attic", "Tower", "bad.map", "Hall.MAP"]
    );
    player.tap("Right");
    assert_eq!(player.menu().lines(), ["> .."]);
    player.tap("Left Down PadRight");
    assert_eq!(
        player.menu().lines(),
        ["> Play this folder", "..", "campaign.toml", "room.map"]
    );
    player.tap("PadWest");
    assert_eq!(player.chosen(), "Tower", "the way up keeps the place");
    player.tap("Escape");
    assert!(player.chosen().starts_with("Home"));
}

#[test]
fn the_mouse_alone_opens_a_campaign_in_a_frame_of_any_shape() {
    for size in [[160, 100], [78, 152]] {
        let mut player = at_home();
        player.frame(size);
        for label in [
            "Your files",
            "Home",
            "Tower",
            "Play this folder",
            "New game",
            "Hard",
            "Begin",
        ] {
            player.session.point_at(player.menu().middle_of(label));
            player.tap("MouseLeft");
        }
        assert_eq!(
            (player.session.showing(), &*player.place()),
            (Showing::Play, START)
        );
    }
}

#[test]
fn a_long_folder_is_crossed_a_screen_at_a_time() {
    let mut player = at_home();
    (0..500).for_each(|it| {
        player
            .host
            .storage
            .put(format!("home/attic/{it:03}.map"), "")
    });
    player.frame([160, 100]);
    player.choose(&["Your files", "Home", "attic"]);
    for (keys, row) in [
        ("RightBumper", "013.map"),
        ("End PageDown", "499.map"),
        ("Home", ".."),
    ] {
        player.tap(keys);
        assert_eq!(player.chosen(), row);
        player.session.point_at(player.menu().middle_of(row));
        assert_eq!(player.chosen(), row, "it shows");
    }
}

#[test]
fn a_bad_file_gives_its_message_and_only_good_ones_are_remembered() {
    let mut player = at_home();
    player.choose(&["Your files", "Home", "bad.map"]);
    assert!(
        player.fault().starts_with("home/bad.map:1:3"),
        "{}",
        player.fault()
    );
    player.choose(&["Hall.MAP"]);
    assert_eq!(
        (title_of(&player), player.session.notices.fault()),
        ("Hall", None)
    );
    player.choose(&[
        "Other games",
        "Your files",
        "Home",
        "Tower",
        "campaign.toml",
    ]);

    let mut later = Player::at_front_door(player.host);
    later.choose(&["Your files"]);
    let recent = [
        "> Tower | home/Tower/campaign.toml",
        "Hall.MAP | home/Hall.MAP",
        "Home | home",
    ];
    assert_eq!(later.menu().lines()[..3], recent);
    later.host.storage.remove("home/Tower");
    later.tap("Enter");
    assert!(later.fault().starts_with("home/Tower/campaign.toml: "));
    later.tap("Delete Enter");
    assert_eq!(title_of(&later), "Hall");
}

#[test]
fn a_drop_opens_the_map_among_its_pictures_or_a_save_of_another_game() {
    let mut player = at_home();
    player.choose(&["Episode 1", "Hard", "Begin"]);
    player.hold("W", 0.2);
    player.tap("F5");
    let saved = player.place();

    let session = &mut player.session;
    session.take_dropped(vec![
        "home/Tower/wall.png".into(),
        "home/Tower/room.map".into(),
    ]);
    assert_eq!(
        (session.stage.title(), session.showing()),
        ("room", Showing::Menu)
    );
    session.take_dropped(vec!["saves/map-emberkeep/quick.save".into()]);
    assert_eq!((title_of(&player), player.place()), ("Emberkeep", saved));
}
