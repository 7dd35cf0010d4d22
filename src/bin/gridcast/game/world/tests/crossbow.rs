use super::*;
use crate::game::testing::{FIRE, lofty_map};

const CROSSBOW: u8 = 4;
const LEGEND: [&str; 2] = ["w = warden facing=east", "s = sentry facing=east"];

fn armed(mut world: World, slot: u8) -> World {
    world.kit.gain_weapon(slot);
    world.tick(IDLE);
    world
}

fn range(rows: &[&str], slot: u8) -> World {
    armed(world_of("stormgate", Mode::Live, rows, &LEGEND), slot)
}

fn healths(world: &World) -> Vec<i32> {
    Vec::from_iter(world.actors.iter().map(|it| it.health.max(0)))
}

#[test]
fn a_bolt_flies_at_once_to_any_range_and_kills_a_warden_that_is_unaware() {
    let mut world = range(&[&format!("#>{}w#", ".".repeat(30))], CROSSBOW);
    world.tick(FIRE);
    assert!(world.heard("crossbow"));
    assert_eq!((healths(&world), world.kit.ammo), (vec![0], 6));
}

#[test]
fn a_bolt_goes_through_all_in_its_line_until_a_wall() {
    let mut world = range(&["#>..s..s..#.s#", "#........s####"], CROSSBOW);
    world.tick(FIRE);
    assert_eq!(healths(&world), [0, 0, 30, 30]);

    let places = ["3,0 = sentry", "5,0 = sentry", "7,0 = sentry"];
    let steps = world_in(&lofty_map(">......8", &places), "stormgate", Mode::Live);
    let mut world = armed(steps, CROSSBOW);
    world.tick(FIRE);
    assert_eq!(healths(&world), [0, 0, 30]);
}

#[test]
fn a_bolt_wakes_nobody_and_a_bullet_does() {
    let wakes = |slot| {
        let mut world = range(&["#>...s..#", "#.......#", "#.....s.#"], slot);
        world.hold(FIRE, 100);
        world.actors[1].is_alert
    };
    assert_eq!([wakes(CROSSBOW), wakes(1)], [false, true]);
}

#[test]
fn the_last_round_makes_a_bolt_and_then_the_blade_is_drawn() {
    let mut world = range(&["#>...s#"], CROSSBOW);
    world.kit.ammo = 1;
    world.hold(FIRE, 60);
    assert_eq!(healths(&world), [0]);
    assert_eq!((world.kit.ammo, world.kit.weapon), (0, 0));
}
