//! The title, and the way from it into each game.

use super::*;
use crate::app::menu::Errand;
use crate::app::testing::{MAP, MAP_PATH};

const EMBERKEEP: [&str; 3] = ["Episode 1", "Steady", "Begin"];

#[test]
fn a_new_player_is_offered_episode_2_at_a_gentle_skill_and_told_the_goal() {
    let mut player = Player::at_front_door(testing::host());
    let games = [
        "> Episode 2: Stormgate",
        "Episode 1: Emberkeep",
        "Dungeon: Undercroft",
    ];
    assert_eq!(player.menu().lines()[..3], games);
    player.tap("Enter");
    assert_eq!(
        player.chosen(),
        "Gentle | Few enemies, and their blows barely hurt"
    );
    player.tap("Enter");
    let briefing = player.menu().prose();
    assert!(
        briefing.contains("Your goal: ") && briefing.contains("W A S D"),
        "{briefing}"
    );
    player.tap("Enter F5 Escape");
    player.choose(&["Load game"]);
    assert!(player.chosen().contains("| Gentle · 4 May 2031, 21:30"));
}

#[test]
fn a_skill_that_the_flags_name_is_offered_first() {
    let mut player = Player::new();
    player.tap("Enter");
    assert!(player.chosen().starts_with("Hard"));
}

#[test]
fn every_built_in_game_can_be_reached_and_continued_in_a_later_run() {
    let host = testing::host();
    for game in BuiltIn::ALL {
        let mut player = Player::at_front_door(host.clone());
        player.choose(&["More games", game.label(), "Steady", "Begin"]);
        player.hold("Left", 0.1);
        player.wait(0.5);
        player.tap("F5");
        assert_eq!(player.session.notices.fault(), None, "{game:?}");

        let mut later = Player::at_front_door(host.clone());
        assert!(later.chosen().starts_with("Continue"));
        later.tap("Enter");
        assert_eq!(
            (later.session.built_in(), later.place()),
            (Some(game), player.place())
        );
    }
}

#[test]
fn continue_takes_the_newest_save_that_can_be_read_of_what_was_played_last() {
    let host = testing::host();
    let mut own = Player::on(host.clone());
    own.begin();
    own.hold("W", 0.2);
    own.tap("F5");
    let mut other = Player::at_front_door(host.clone());
    other.choose(&EMBERKEEP);
    other.tap("F5");
    let offer = || Player::at_front_door(host.clone()).chosen();
    assert_eq!(offer(), "Continue | Emberkeep: Quick save");

    let mut named = Player::on(host.clone());
    assert_eq!(named.chosen(), "Continue | campaign: Quick save");
    named.tap("Enter");
    assert_eq!(offer(), "Continue | campaign: Quick save");
    let mut later = Player::at_front_door(host.clone());
    later.tap("Enter");
    assert_eq!(later.place(), own.place());

    host.storage
        .put("saves/map-keep-campaign/quick.save", "scribble");
    assert_eq!(offer(), "Continue | campaign: Level start");
    host.storage.remove("keep");
    assert_eq!(offer(), "Continue | Emberkeep: Quick save");
}

#[test]
fn the_title_lists_the_saves_of_every_game_with_their_pictures() {
    let mut player = Player::at_front_door(testing::host());
    player.choose(&EMBERKEEP);
    player.tap("F5 Escape");
    player.choose(&["Other games", "Highkeep", "Hard", "Begin"]);

    let mut player = Player::at_front_door(player.host);
    player.choose(&["Load game"]);
    let lines = player.menu().lines();
    let names = Vec::from_iter(lines.iter().flat_map(|line| line.split(" | ").next()));
    assert_eq!(
        names,
        [
            "> Highkeep: Level start",
            "Emberkeep: Quick save",
            "Emberkeep: Level start"
        ]
    );
    player.frame([160, 100]);
    let pictures = player.menu().pictures();
    let shown = pictures
        .iter()
        .filter_map(|it| player.session.easel.find(it));
    assert_eq!(shown.count(), 3);
    player.choose(&["Emberkeep: Quick"]);
    assert_eq!(player.session.built_in(), Some(BuiltIn::Emberkeep));
}

#[test]
fn a_map_tells_its_intro_and_the_controls_of_the_device_in_hand() {
    let briefing = |is_touch: bool, presses: &str| {
        let host = testing::host();
        host.storage
            .put(MAP_PATH, format!("intro = Mind the well.\n{MAP}"));
        let mut player = Player::on(host);
        player.session.set_touch(is_touch);
        player.tap(presses);
        player.menu().prose()
    };
    let (on_phone, on_pad) = (
        briefing(true, "Enter Enter"),
        briefing(false, "PadSouth PadSouth"),
    );
    assert!(
        on_phone.contains("Mind the well.\nYour goal: throw the exit switch."),
        "{on_phone}"
    );
    assert!(on_phone.contains("Drag at left") && !on_phone.contains("W A S D"));
    assert!(on_pad.contains("Left stick") && !on_pad.contains("W A S D"));
}

#[test]
fn only_a_page_has_the_editor_and_it_shows_the_files_itself() {
    let host = testing::host();
    let has_editor = |player: &Player| player.menu().lines().contains(&"Editor".into());
    assert!(!has_editor(&Player::at_front_door(host.clone())));
    host.is_page.set(true);
    let mut player = Player::at_front_door(host);
    for (label, errand) in [
        ("Your files", Errand::ShowFiles),
        ("Editor", Errand::OpenEditor),
    ] {
        player.choose(&[label]);
        assert_eq!(player.session.take_errand(), Some(errand));
    }
    assert_eq!(player.session.take_errand(), None);
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn wolfenstein_opens_from_the_title_on_its_own_picture_and_skills() {
    let host = testing::host();
    for file in crate::game::testing::test_data("wolf3d-shareware")
        .read_dir()
        .unwrap()
        .flatten()
    {
        let path = std::path::Path::new("home/wolf").join(file.file_name());
        std::fs::read(file.path())
            .into_iter()
            .for_each(|bytes| host.storage.put(&path, bytes));
    }
    let mut player = Player::at_front_door(host);
    player.choose(&["Your files", "Home", "wolf", "Play this folder"]);
    assert_eq!(player.session.showing(), Showing::TitlePicture);
    player.tap("Enter Enter");
    assert!(
        player
            .chosen()
            .starts_with(crate::ui::original::SKILL_NAMES[0])
    );
    player.tap("Enter Enter");
    assert_eq!(player.session.showing(), Showing::Play);

    // The place of level 1, given to level 11 too, makes a second episode.
    let mut head = player.host.storage.get("home/wolf/MAPHEAD.WL1").unwrap();
    head.copy_within(2..6, 42);
    player.host.storage.put("home/wolf/MAPHEAD.WL1", head);
    player.session.take_dropped(vec!["home/wolf".into()]);
    player.tap("Enter");
    player.choose(&["New game", "Episode 2", "Bring", "Begin"]);
    assert!(player.place().starts_with("--level 11 "));
}

#[test]
fn the_title_shows_the_high_scores_of_each_game_that_has_any() {
    let mut player = Player::at_front_door(testing::host());
    let source = player.session.stage.source().unwrap().clone();
    for (game, points) in [(BuiltIn::Emberkeep, 700), (BuiltIn::Highkeep, 900)] {
        let saves = source.other(source.recipe_for(game)).unwrap().saves();
        let score = crate::stored::scores::Score::of(points);
        saves.unwrap().scores().enter(score).unwrap();
    }
    player.choose(&["High scores"]);
    for (title, points) in [
        ("Emberkeep", "[700]"),
        ("Highkeep", "[900]"),
        ("Emberkeep", "[700]"),
    ] {
        let card = player.menu().prose();
        assert!(card.starts_with(title) && card.ends_with(points), "{card}");
        player.choose(&["Next game"]);
    }
    player.tap("Right Enter");
    assert_eq!(player.chosen(), "High scores");
}

#[test]
fn play_shows_an_intro_unless_a_briefing_has_shown_all_of_it() {
    let long = format!("intro = {}", "Find the lever. ".repeat(28));
    let [short, long, none] = ["intro = Find the lever.", &long, ""].map(|intro| {
        let host = testing::host();
        host.storage.put(MAP_PATH, format!("{intro}\n{MAP}"));
        let mut player = Player::on(host);
        player.begin();
        player.wait(1.0);
        let after_briefing = player.frame([320, 180]);
        player.tap("F5 F9");
        (after_briefing, player.frame([320, 180]))
    });
    assert!(short.0 == none.0 && long.0 != none.0);
    assert!(short.1 != none.1, "a save has no briefing");
}
