use gridcast::{Frame, Look, Renderer, Sprite};

use super::*;

fn draw(game: &Game, shot: &Shot, sprites: &[Sprite]) -> Frame {
    let view = game
        .level()
        .view(96, 60, shot.eye, Look::Classic)
        .with_sprites(sprites);
    Renderer::reference()
        .render(game.level().scene(), &view)
        .unwrap()
}

#[test]
fn the_frame_rate_changes_nothing() {
    let hashes = [30.0, 60.0, 144.0].map(|rate| {
        let (mut game, mut clock, mut presenter) = (
            start(sample_campaign(), 1, 3),
            Clock::default(),
            Presenter::default(),
        );
        let mut commands = random_commands(3).take(1400).peekable();
        let mut frames = 0.0;
        while commands.peek().is_some() {
            let due = clock.advance(1.0 / rate, game.tick_seconds());
            play(&mut game, commands.by_ref().take(due as usize));
            presenter.show(&mut game, clock.fraction(), 0).unwrap();
            frames += 1.0;
        }
        assert!((frames - 20.0 * rate).abs() <= 1.0);
        game.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn the_eye_moves_evenly_in_every_frame_and_turns_at_once() {
    let (_folder, campaign) = campaign("", &[("", "#>..........#")]);
    let (mut game, mut clock, mut presenter) = (
        start(campaign, 1, 3),
        Clock::default(),
        Presenter::default(),
    );
    let eyes = Vec::from_iter((0..60).map(|_| {
        let due = clock.advance(1.0 / 144.0, game.tick_seconds());
        hold(&mut game, FORWARD, due as usize);
        presenter
            .show(&mut game, clock.fraction(), 0)
            .unwrap()
            .eye
            .position()[0]
    }));
    let stride = 10_499.0 / 65_536.0 * 70.0 / 144.0;
    assert!(
        eyes[3..]
            .windows(2)
            .all(|pair| (pair[1] - pair[0] - stride).abs() < 1e-9),
        "{eyes:?}"
    );
    assert_eq!(
        presenter.show(&mut game, 0.0, 250).unwrap().eye.degrees(),
        0.25
    );
}

#[test]
fn a_long_stall_is_not_caught_up_on() {
    assert_eq!(Clock::default().advance(3600.0, 1.0 / 70.0), 17);
}

#[test]
fn the_first_frame_is_the_level_as_it_spawns() {
    let mut game = start(Campaign::built_in(), 1, 3);
    let shot = Presenter::default().show(&mut game, 0.5, 0).unwrap();
    assert_eq!(
        (shot.eye, shot.seconds, shot.sprites.len()),
        (game.level().start(), 0.0, game.level().sprites().len())
    );
    assert!(draw(&game, &shot, &shot.sprites) == draw(&game, &shot, &game.level().sprites()));
}

#[test]
fn doors_and_pushwalls_are_drawn_where_they_have_got_to() {
    for (row, ticks) in [("#>D..#", 32), ("#>?..#", 63), ("#>?..#", 300)] {
        let (_folder, campaign) = campaign("", &[("", row)]);
        let (mut game, mut expected) = (start(campaign.clone(), 1, 3), start(campaign, 1, 3));
        hold(&mut game, OPERATE, ticks + 1);
        let shot = Presenter::default().show(&mut game, 1.0, 0).unwrap();
        let scene = expected.scene_mut();
        match ticks {
            32 => scene.set_door(2, 1, 32768.0 / 65535.0).unwrap(),
            _ => scene
                .slide_block(
                    2,
                    1,
                    gridcast::Side::East,
                    if ticks == 63 { 0.5 } else { 2.0 },
                )
                .unwrap(),
        }
        assert!(
            draw(&game, &shot, &[]) == draw(&expected, &shot, &[]),
            "{row} after {ticks}"
        );
    }
}

#[test]
fn shots_and_fireballs_give_light() {
    let (_folder, campaign) = campaign("", &[("", "#>......c#")]);
    let (mut game, mut presenter) = (start(campaign, 1, 1), Presenter::default());
    let mut lights_after = |game: &mut Game, command, sound: &str| {
        while !game.sounds().any(|heard| heard.name == sound) {
            play(game, [command]);
        }
        presenter.show(game, 1.0, 0).unwrap().lights.len()
    };
    assert_eq!(
        lights_after(&mut game, FIRE, "pistol"),
        2,
        "the muzzle and the colossus's furnace"
    );
    assert_eq!(
        lights_after(&mut game, IDLE, "fireball"),
        2,
        "the colossus and its fireball"
    );
}
