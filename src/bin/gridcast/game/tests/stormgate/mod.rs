//! Stormgate, the second episode: its demos, their recorder, and its promise to a new player.

mod routes;

use std::path::Path;
use std::rc::Rc;

use gridcast::Renderer;
use gridcast::testing::compare;

use super::*;
use crate::game::world::TICS_PER_SECOND;
use crate::host::memory::MemoryStorage;
use crate::stored::recording::Playback;
use crate::stored::saves::{Saves, Slot};
use crate::ui::{Moment, Screen, Style};
use routes::ROUTES;

const HARDEST_SKILL: u32 = 4;
const MINE: u32 = 4;

fn stormgate() -> Campaign {
    Campaign::built_in_named("stormgate").unwrap()
}

/// Plays a level's demo to its exit, and has every back end draw a frame of each second.
fn assert_demo_is_drawn_alike(level: u32) {
    const SIZE: [u32; 2] = [64, 40];
    let mut playback = Playback::demo(stormgate(), level, None).unwrap();
    let game = &playback.game;
    assert_eq!((game.level_number(), game.skill()), (level, HARDEST_SKILL));
    assert_eq!(game.player(), game.level().start());

    let (mut screen, style, moment) = (Screen::default(), Style::default(), Moment::default());
    let mut reference = Renderer::reference();
    let mut others = [Renderer::cpu(), Renderer::gpu().unwrap()];
    while playback.step().unwrap() {
        if !playback.ticks_left().is_multiple_of(TICS_PER_SECOND.into()) {
            continue;
        }
        let difference = screen.compose(
            &mut playback.game,
            SIZE,
            &style,
            &moment,
            |_| {},
            |scene, view| Ok(compare(&mut reference, &mut others, scene, view)?),
        );
        if let Some(difference) = difference.unwrap() {
            let name = format!("stormgate-{level}");
            difference.save("target/gridcast", &name).unwrap();
            panic!("after {} s, {difference}", playback.game.hud().seconds);
        }
    }
    assert!(matches!(playback.game.phase(), Phase::Tally(tally) if tally.floor == level));
}

#[test]
fn the_demo_of_the_courtyard_is_drawn_alike_up_to_its_exit() {
    assert_demo_is_drawn_alike(1);
}

#[test]
fn the_demo_of_the_hall_is_drawn_alike_up_to_its_exit() {
    assert_demo_is_drawn_alike(2);
}

#[test]
fn the_demo_of_the_gorge_is_drawn_alike_up_to_its_exit() {
    assert_demo_is_drawn_alike(3);
}

#[test]
fn the_demo_of_the_mine_is_drawn_alike_up_to_its_exit() {
    assert_demo_is_drawn_alike(MINE);
}

/// The last step checks the hash of the end, which the demo got with no save on its way.
#[test]
fn a_save_in_the_middle_of_each_ride_in_the_mine_goes_on_to_the_same_end() {
    const TICKS_INTO_RIDE: u32 = TICS_PER_SECOND;
    let storage = Rc::new(MemoryStorage::default());
    let saves = Saves::for_campaign(storage, &stormgate(), None).unwrap();
    let mut playback = Playback::demo(stormgate(), MINE, None).unwrap();
    let (mut ticks_ridden, mut saves_made) = (0, 0);
    while playback.step().unwrap() {
        let world = &playback.game.state().world;
        let carries_player = |lift: &crate::relief::Lift| {
            lift.is_moving() && lift.height == world.player.altitude.feet
        };
        let is_riding = world.grid.relief.lifts.iter().any(carries_player);
        ticks_ridden = if is_riding { ticks_ridden + 1 } else { 0 };
        if ticks_ridden == TICKS_INTO_RIDE {
            saves.write(Slot::Quick, &playback.game).unwrap();
            playback.game = saves.read(Slot::Quick, stormgate(), None).unwrap();
            saves_made += 1;
        }
    }
    assert!(saves_made >= 4, "the demo takes only {saves_made} rides");
    assert!(matches!(playback.game.phase(), Phase::Tally(_)));
}

#[test]
fn nobody_is_hurt_in_the_first_minute_by_walking_straight_on() {
    const OUTER_DOOR: i32 = 54;
    const GATE: i32 = 46;
    for skill in 1..=HARDEST_SKILL {
        for presses_use in [false, true] {
            let mut game = start(stormgate(), 1, skill);
            let full_health = game.hud().health;
            for tick in 0..60 * TICS_PER_SECOND {
                let command = Command {
                    operate: presses_use && tick % (TICS_PER_SECOND / 2) == 0,
                    ..FORWARD
                };
                game.tick(command).unwrap();
                assert_eq!(game.state().world.kit.health, full_health, "skill {skill}");
            }
            // A door stops them, and what they need to open it is right there.
            let row_ahead = game.state().world.player.tile[1] - 1;
            assert_eq!(row_ahead, if presses_use { GATE } else { OUTER_DOOR });
        }
    }
}

/// The recorder. It reads the maps from their files, which are the built-in ones.
#[test]
#[ignore = "with GRIDCAST_UPDATE_DEMOS=1, it writes assets/demos/stormgate"]
fn the_bot_follows_each_route_to_the_exit() {
    let campaign = Campaign::open("assets/maps/stormgate.toml").unwrap();
    for (level, route) in (1..).zip(ROUTES) {
        let recording = record_errands(&campaign, level, route);
        if std::env::var_os("GRIDCAST_UPDATE_DEMOS").is_some_and(|it| it == "1") {
            let path = Path::new("assets/demos/stormgate").join(format!("{level}.rec"));
            std::fs::write(path, recording).unwrap();
        }
    }
}
