use super::*;
use crate::game::pack::Pack;

fn tally(game: &Game) -> Tally {
    match game.phase() {
        Phase::Tally(tally) | Phase::Victory(tally) => tally,
        phase => panic!("no tally in {phase:?} at {:?}", game.player()),
    }
}

/// Runs to the end of the row, throws the switch there, and leaves the tally.
fn finish(game: &mut Game) -> Tally {
    hold(game, FORWARD, 70);
    hold(game, OPERATE, 9);
    let tally = tally(game);
    play(game, [IDLE, FIRE]);
    tally
}

fn die(game: &mut Game) {
    game.state.world.kit.health = 1;
    while game.phase() == Phase::Playing {
        play(game, [IDLE]);
    }
    while let Phase::Dying { .. } = game.phase() {
        play(game, [FIRE]);
    }
}

#[test]
fn an_exit_gives_bonuses_takes_the_keys_and_leads_on_to_victory() {
    let (_folder, campaign) = campaign("", &[("par = 11", "#>k$.X"), ("", "#>...X")]);
    let mut game = start(campaign, 1, 3);
    let serial = game.serial();
    let expected = Tally {
        floor: 1,
        seconds: 1,
        par: Some(11),
        kills: 0,
        secrets: 0,
        treasures: 100,
        bonus: 15_000,
    };
    assert_eq!(finish(&mut game), expected);
    assert!(game.is_at_level_start() && game.serial() != serial);
    hold(&mut game, FIRE, 30);
    assert_eq!(
        (
            game.level_number(),
            game.hud().score,
            game.hud().keys,
            game.hud().ammo
        ),
        (2, 15_100, 0, 8)
    );
    finish(&mut game);
    assert_eq!(
        game.phase(),
        Phase::Victory(Tally {
            floor: 2,
            seconds: 2,
            par: None,
            treasures: 50,
            bonus: 0,
            ..expected
        })
    );
}

#[test]
fn a_secret_exit_leads_where_the_map_says() {
    let (_folder, campaign) = campaign(
        "",
        &[
            ("secret_next = 3", "#>.S"),
            ("next = end", "#>.X"),
            ("next = 2", "#>.X"),
        ],
    );
    let mut game = start(campaign, 1, 3);
    assert_eq!([(); 3].map(|()| finish(&mut game).floor), [1, 3, 2]);
    assert!(matches!(game.phase(), Phase::Victory(_)));
}

#[test]
fn death_restarts_the_level_until_the_lives_run_out() {
    let (_folder, campaign) = campaign("", &[("", "#>$...s#")]);
    let mut game = start(campaign, 1, 3);
    hold(&mut game, FORWARD, 5);
    assert_eq!(game.hud().score, 100);
    for lives in [2, 1, 0] {
        die(&mut game);
        let hud = game.hud();
        assert_eq!(
            (hud.lives, hud.score, hud.health, hud.ammo, hud.treasures),
            (lives, 0, 100, 8, [0, 1])
        );
    }
    die(&mut game);
    assert_eq!(
        (game.phase(), game.hud().face),
        (Phase::GameOver, Face::Dead)
    );
}

#[test]
fn the_finale_keeps_the_players_place_and_keys_and_gives_its_key_after_a_death() {
    let pack = "pickups.portal.finale = true\nfloors.finale = { level = 2, shown_as = 18, key = \"silver\" }";
    let (_folder, campaign) = campaign(pack, &[("", "#>k.p...#"), ("", "#>.....s#")]);
    let mut game = start(campaign, 1, 3);
    while game.level_number() == 1 {
        play(&mut game, [FORWARD]);
    }
    assert!(game.player().position()[0] > 3.5);
    assert_eq!((game.hud().floor, game.hud().keys), (18, 1));
    die(&mut game);
    assert_eq!(game.hud().keys, 2);
}

#[test]
fn the_original_games_have_their_order_of_floors() {
    let wolf = Pack::layered("wolf3d", &[]).unwrap().floors;
    let back = [10, 20, 30, 40, 50, 60].map(|secret| wolf.shown(wolf.after(secret, false)));
    assert_eq!(back, [2, 2, 8, 4, 6, 4]);
    assert_eq!(
        [
            wolf.after(1, true),
            wolf.after(1, false),
            wolf.after(53, true)
        ],
        [10, 2, 60]
    );
    assert_eq!(
        [wolf.par(1), wolf.par(9), wolf.par(58)],
        [Some(90), None, Some(510)]
    );
    let spear = Pack::layered("spear", &[]).unwrap().floors;
    assert_eq!(
        [4, 19, 12, 20].map(|level| spear.after(level, true)),
        [19, 5, 20, 13]
    );
    assert!((1..=21).all(|level| spear.par(level).is_none() == spear.has_flat_bonus(level)));
}

#[test]
fn a_reload_keeps_the_player_unless_a_wall_is_there_now() {
    let (_folder, first) = campaign("", &[("", "#>k..#")]);
    for (row, is_kept) in [("#>...s#", true), ("#>..D.#", true), ("#>..##", false)] {
        let mut game = start(first.clone(), 1, 3);
        hold(&mut game, FORWARD, 19);
        let (place, (_edited_folder, edited)) = (game.player(), campaign("", &[("", row)]));
        game.reload(edited).unwrap();
        assert_eq!(
            (game.player() == place, game.hud().keys),
            (is_kept, 1),
            "{row}"
        );
        hold(
            &mut game,
            Command {
                forward: -70,
                ..IDLE
            },
            40,
        );
        assert!(game.player().position()[0] < 1.6, "stuck in {row}");
    }
}

#[test]
fn a_failed_reload_changes_nothing() {
    let (_folder, good) = campaign("", &[("", "#>..#")]);
    let (_bad_folder, bad) = campaign("", &[("", "#>p.#")]);
    let mut game = start(good, 1, 3);
    let before = (game.state_hash(), game.serial());
    let message = format!("{:#}", game.reload(bad).unwrap_err());
    assert!(
        message.contains("0.map: cell 2,1: the pack has no pickup called \"portal\""),
        "{message}"
    );
    assert_eq!((game.state_hash(), game.serial()), before);
}

#[test]
fn a_player_who_dies_while_the_map_is_broken_begins_the_last_good_level() {
    let (folder, campaign) = campaign("", &[("", "#>$...s#")]);
    let mut game = start(campaign, 1, 3);
    std::fs::write(folder.path().join("0.map"), "[grid").unwrap();
    for lives in [2, 1] {
        hold(&mut game, FORWARD, 5);
        die(&mut game);
        assert_eq!((game.hud().lives, game.hud().treasures), (lives, [0, 1]));
    }
}

#[test]
fn a_users_pack_adds_an_enemy_and_its_drop() {
    let mut game = start(sample_campaign(), 1, 3);
    let_play(&mut game, Bot::default());
    assert_eq!(game.hud().score - tally(&game).bonus, 777 + 23);
    assert!(
        game.sources()
            .iter()
            .any(|path| path.ends_with("pack-1.toml"))
    );
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn wolfenstein_is_played_to_each_kind_of_ending() {
    for (takes_secret_exit, next) in [(false, 2), (true, 10)] {
        let mut game = start(shareware(), 1, 1);
        let_play(
            &mut game,
            Bot {
                pushes_walls: takes_secret_exit,
                takes_secret_exit,
            },
        );
        assert_eq!(tally(&game).par, Some(90));
        play(&mut game, [IDLE, FIRE]);
        assert_eq!(game.level_number(), next);
    }
    let mut game = start(shareware(), 9, 1);
    // The bot is no match for Hans without help.
    for _ in 0..70 * 300 {
        game.state.world.kit.health = 100;
        let command = Bot {
            pushes_walls: true,
            ..Bot::default()
        }
        .command(&game.state.world);
        play(&mut game, [command]);
    }
    assert!(
        matches!(game.phase(), Phase::Victory(Tally { kills: 100, .. })),
        "{:?}",
        game.hud()
    );
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn spears_demo_ends_after_its_second_floor() {
    let mut game = start(Campaign::open(test_data("spear-demo")).unwrap(), 1, 1);
    for floor in [1, 2] {
        let_play(&mut game, Bot::default());
        assert_eq!(tally(&game).floor, floor);
        play(&mut game, [IDLE, FIRE]);
    }
    assert!(matches!(game.phase(), Phase::Victory(_)));
}
