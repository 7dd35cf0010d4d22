//! Whole games in levels with wires: the bot, saves, reloads, frames and a soak.

use gridcast::Renderer;

use super::Errand::*;
use super::*;
use crate::game::world::maths::centre_of;
use crate::host::Storage;
use crate::host::memory::MemoryStorage;
use crate::stored::recording::Playback;
use crate::ui::{Screen, Style};

const WATERWORKS: &str = include_str!("wires.map");
const ERRANDS: [Errand; 11] = [
    Use([1, 0]),
    Use([3, 0]),
    Go([7, 1]),
    Hunt,
    Use([12, 2]),
    Use([15, 0]),
    Look {
        degrees: 180.0,
        slope: -0.2,
        seconds: 1.0,
    },
    Go([17, 5]),
    Dash([9, 8]),
    Wait(0.5),
    Leave,
];

fn waterworks() -> Campaign {
    campaign_in_memory(WATERWORKS, "")
}

/// The game that a save of another would give, after some change to its JSON.
fn reopened(
    game: &Game,
    campaign: Campaign,
    change: impl Fn(&mut serde_json::Value),
) -> anyhow::Result<Game> {
    let mut state = serde_json::to_value(game.state())?;
    change(&mut state);
    Game::resume(
        campaign,
        None,
        &game.identity(),
        serde_json::from_value(state)?,
    )
}

#[test]
fn the_bot_records_a_level_that_has_every_kind_of_wire() {
    let (storage, path) = (MemoryStorage::default(), "run.rec".as_ref());
    (storage.replace(path, &record_errands(&waterworks(), 1, &ERRANDS))).unwrap();
    let mut playback = Playback::open(&storage, path, waterworks(), None).unwrap();
    while playback.step().unwrap() {
        let world = &playback.game.state.world;
        assert_eq!(world.wiring().damage_at(world.player.tile), 0);
    }
    assert!(matches!(playback.game.phase(), Phase::Tally(_)));
    assert_eq!(playback.game.hud().kills, [3, 3]);
}

#[test]
fn the_bot_says_which_errand_has_no_way() {
    let failure =
        run_errands(&mut start(waterworks(), 1, 4), &[Go([2, 2]), Go([7, 1])]).unwrap_err();
    assert!(
        failure.starts_with("errand 1, Some(Go([7, 1])): there is no way"),
        "{failure}"
    );
}

#[test]
fn the_bot_reaches_a_bridge_by_a_lift_that_it_calls() {
    let places = [
        "1,0 = lift to=1.5",
        "2,0 to 3,0 = ceiling beams height=1.25 top=1.5",
    ];
    let mut game = start(campaign_in_memory(&lofty_map(">...", &places), ""), 1, 4);
    run_errands(&mut game, &[GoAloft([3, 0])]).unwrap();
    assert_eq!(game.player().elevation(), 1.5);
}

#[test]
fn the_bot_shoots_down_released_harpies_and_keeps_to_its_causeway() {
    let places = [
        "0,0 to 11,2 = floor lava damage=50",
        "0,4 to 11,6 = floor lava damage=50",
        "0,3 to 11,3 = floor height=0.25",
        "1,3 = ammo_box",
        "2,3 = crossbow",
        "4,3 = trigger target=flock once",
        "9,0 = harpy id=flock held",
        "9,6 = harpy id=flock held",
    ];
    let (lava, causeway) = ("............ ".repeat(3), ">........... ");
    let map = lofty_map(format!("{lava}{causeway}{lava}").trim(), &places);
    let mut game = start(campaign_in_memory(&map, ""), 1, 4);
    run_errands(&mut game, &[Go([4, 3]), Wait(2.0), Hunt, Go([11, 3])]).unwrap();
    let hud = game.hud();
    assert!(hud.kills == [2, 2] && hud.health > 50, "{hud:?}");
}

#[test]
fn a_save_in_a_wires_delay_or_a_lifts_ride_goes_on_to_the_same_end() {
    let mut straight = start(waterworks(), 1, 2);
    let commands = run_errands(&mut straight, &ERRANDS).unwrap();
    let mut broken = start(waterworks(), 1, 2);
    let (mut in_delays, mut in_rides) = (0, 0);
    for (tick, &command) in commands.iter().enumerate() {
        if tick % 45 == 0 {
            let state = serde_json::to_value(broken.state()).unwrap();
            let pulses = state["world"]["wired"]["circuit"]["pulses"].as_array();
            in_delays += usize::from(pulses.is_some_and(|it| !it.is_empty()));
            in_rides += usize::from(broken.state.world.grid.relief.lifts[0].is_moving());
            broken = reopened(&broken, waterworks(), |_| {}).unwrap();
        }
        play(&mut broken, [command]);
    }
    assert!(in_delays > 0 && in_rides > 0);
    assert!(matches!(broken.phase(), Phase::Tally(_)));
    assert_eq!(broken.state_hash(), straight.state_hash());
}

#[test]
fn a_save_fits_a_level_only_while_its_wires_are_the_same() {
    let game = start(waterworks(), 1, 4);
    for (from, to, fits) in [
        ("delay=1", "delay=2", false),
        ("gate,lamp", "lamp,gate", false),
        ("ambush once", "ambush", false),
        ("ambush held", "ambush", false),
        ("damage=15", "damage=16", false),
        ("1,8 = marker", "2,8 = marker", false),
        ("alcove facing=south", "alcove facing=east", false),
        ("slab facing=east", "slab facing=west", false),
        ("Keep off", "Beware of", true),
        ("[places]", "[places]\n1,2 = bones", true),
    ] {
        let edited = campaign_in_memory(&WATERWORKS.replace(from, to), "");
        assert_eq!(reopened(&game, edited, |_| {}).is_ok(), fits, "{to}");
    }
}

#[test]
fn a_save_that_names_wires_which_the_level_lacks_is_refused() {
    use serde_json::json;
    let game = start(waterworks(), 1, 4);
    for (path, value) in [
        ("/wired/circuit/pulses", json!([[99, 0]])),
        ("/wired/circuit/flipped", json!([99])),
        ("/wired/held", json!({"99": "Living"})),
        ("/actors", json!([])),
        ("/grid/relief/lifts/0/speed", json!(-1)),
    ] {
        let damage = |state: &mut serde_json::Value| {
            *state["world"].pointer_mut(path).unwrap() = value.clone();
        };
        let refusal = reopened(&game, waterworks(), damage).err().unwrap();
        assert!(refusal.to_string().contains("damaged"), "{path}: {refusal}");
    }
}

#[test]
fn a_reload_takes_up_the_new_wires_and_shuts_no_door_on_the_player() {
    let mut game = start(waterworks(), 1, 1);
    run_errands(&mut game, &[Use([3, 0]), Dash([6, 3])]).unwrap();
    let edited = WATERWORKS.replace("3,0 = switch", "4,0 = switch");
    game.reload(campaign_in_memory(&edited, "")).unwrap();
    hold(&mut game, IDLE, 20);
    assert!(game.state.world.doors[0].is_open());
    run_errands(&mut game, &[Dash([4, 2]), Wait(2.0)]).unwrap();
    assert_eq!(game.state.world.doors[0].opening, 0);
    run_errands(&mut game, &[Use([4, 0]), Dash([7, 3])]).unwrap();
}

#[test]
fn a_frame_shows_a_thrown_lever_and_a_lit_lamp_even_after_a_load() {
    let mut game = start(waterworks(), 1, 4);
    let looks = |game: &mut Game| {
        Presenter::default().show(game, 1.0, 0).unwrap();
        let lamp = game
            .level()
            .objects()
            .iter()
            .find_map(|it| it.lights().first());
        let scene = game.level().scene();
        (
            scene.cell(3, 0),
            scene.light(*lamp.unwrap()).unwrap().strength() > 0.0,
        )
    };
    let (lever, is_lit) = looks(&mut game);
    run_errands(&mut game, &[Use([3, 0])]).unwrap();
    let thrown = looks(&mut game);
    assert!(!is_lit && thrown.1 && thrown.0 != lever);
    assert_eq!(
        looks(&mut reopened(&game, waterworks(), |_| {}).unwrap()),
        thrown
    );
}

#[test]
fn damage_is_marked_on_the_side_that_it_came_from_and_only_in_live_play() {
    const SIZE: [u32; 2] = [160, 120];
    let map = "[legend]\ns = sentry facing=west\n[grid]\n#########\n#...^..s#\n#########";
    let [live, watched] = [false, true].map(|is_watched| {
        let mut game = start(campaign_in_memory(map, ""), 1, 2);
        game.is_watched = is_watched;
        let is_hurt = |_: &u32| {
            play(&mut game, [IDLE]);
            game.hud().health < 100
        };
        (0..1000).find(is_hurt).unwrap();
        let frame = Screen::default().render(
            &mut Renderer::cpu(),
            &mut game,
            SIZE,
            &Style::default(),
            1.0,
        );
        frame.unwrap()
    });
    let pixels = (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)));
    let marked = Vec::from_iter(pixels.filter(|&(x, y)| live.pixel(x, y) != watched.pixel(x, y)));
    assert!(marked.len() > 50);
    assert!(
        marked
            .iter()
            .all(|&(x, y)| x > 105 && (40..80).contains(&y))
    );
}

#[test]
fn random_input_among_wires_leaves_nobody_in_a_solid() {
    let mut game = start(waterworks(), 1, 4);
    let (fresh, mut random) = (game.state.world.clone(), fastrand::Rng::with_seed(7));
    let (mut commands, mut presenter) = (random_commands(7), Presenter::default());
    let haunts = [
        [3, 1],
        [6, 3],
        [7, 2],
        [12, 3],
        [15, 1],
        [17, 4],
        [9, 8],
        [11, 8],
    ];
    for round in 0..(super::soak::minutes() * 160.0) as usize {
        if round % 20 == 19 {
            game = start(waterworks(), 1, 4);
        }
        let (world, tile) = (&mut game.state.world, *random.choice(&haunts).unwrap());
        let mut player = fresh.player;
        (player.position, player.angle) = (centre_of(tile), 90 * DEGREE);
        world.carry_over(&player);
        for command in commands.by_ref().take(200) {
            (world.kit.health, world.outcome) = (100, None);
            world.tick(command);
            // The player may follow a sliding wall into the tile that it is leaving.
            if world.pushwalls.iter().all(|wall| !wall.is_moving) {
                super::heights::assert_nobody_is_in_a_solid(world);
            }
        }
        assert!(world.is_consistent());
        presenter.show(&mut game, random.f64(), 0).unwrap();
    }
}
