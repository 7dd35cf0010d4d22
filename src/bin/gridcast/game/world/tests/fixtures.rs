//! Doors, pushwalls and exits.

use super::*;
use crate::game::testing::{FIRE, FORWARD, OPERATE};
use crate::game::world::doors::Motion;
use crate::game::world::{FULLY_OPEN, Outcome, Shape, Victory};

#[test]
fn a_locked_door_needs_its_own_key() {
    let mut world = demo(&["#####", "#>G.#", "#####"], &["G = door_gold"]);
    world.kit.keys = 2;
    world.tick(OPERATE);
    assert!(world.heard("6"));
    assert_eq!(
        (
            world.doors[0].motion,
            world.signs.missing_key().unwrap().name()
        ),
        (Motion::Closed, "gold")
    );
    world.kit.keys = 1;
    world.tick(OPERATE);
    assert_eq!(
        world.doors[0].motion,
        Motion::Closed,
        "a held button is not fresh"
    );
    world.tick(IDLE);
    world.tick(OPERATE);
    assert_eq!(world.wait_until(|world| world.doors[0].is_open()), 16);
    assert_eq!(
        world.wait_until(|world| world.doors[0].motion == Motion::Closing),
        75
    );
}

#[test]
fn a_closing_door_can_be_reversed_but_an_opening_one_cannot() {
    let mut world = demo(&["#####", "#>D.#", "#####"], &[]);
    let press = |world: &mut World| {
        world.tick(IDLE);
        world.tick(OPERATE);
        world.doors[0].motion
    };
    assert_eq!([press(&mut world), press(&mut world)], [Motion::Opening; 2]);
    world.wait_until(|world| world.doors[0].is_open());
    assert_eq!(
        [press(&mut world), press(&mut world)],
        [Motion::Closing, Motion::Opening]
    );
    assert_eq!(world.doors[0].opening, FULLY_OPEN - 2 * 4096);
}

#[test]
fn a_corpse_holds_a_door_open() {
    let mut world = demo(
        &["########", "#>..De.#", "########"],
        &["e = enemy guard facing=west"],
    );
    world.strike(0, 0);
    world.actors[0].is_activated = true;
    world.wait_until(|world| tile_of(world.actors[0].position) == [4, 1]);
    world.strike(0, 99);
    world.hold(IDLE, 200);
    assert!(world.doors[0].is_open());
}

#[test]
fn doors_in_a_row_join_the_rooms_at_their_ends() {
    let mut world = live(&["######", "#>DD.#", "######"], &[]);
    assert!(!world.areas.is_awake(world.grid.area([4, 1])));
    world.hold(OPERATE, 2);
    assert!(world.areas.is_awake(world.grid.area([4, 1])));
}

#[test]
fn a_pushwall_goes_two_tiles_at_any_tick_length_unless_it_is_blocked() {
    for (row, stop, secrets) in [
        ("#>?....#", 4, 1),
        ("#>?.r..#", 3, 1),
        ("#>?.#..#", 3, 1),
        ("#>?r...#", 2, 0),
    ] {
        for mode in [Mode::Demo, Mode::Live] {
            let mut world = world_of(
                "wolf3d",
                mode,
                &["########", row, "########"],
                &["? = secret stone", "r = barrel"],
            );
            world.hold(OPERATE, 300);
            let first_wall = (2..).find(|&x| world.grid.shape([x, 1]) != Shape::Empty);
            assert_eq!(
                (first_wall, world.secrets.found),
                (Some(stop), secrets),
                "{row} in {mode:?}"
            );
            assert_eq!(world.grid.shape([stop, 1]), Shape::Wall);
        }
    }
}

#[test]
fn a_corpse_stops_a_push() {
    let mut world = demo(
        &["######", "#>?e.#", "######"],
        &["? = secret stone", "e = enemy guard"],
    );
    world.strike(0, 99);
    world.tick(IDLE);
    world.tick(OPERATE);
    assert_eq!(world.secrets.found, 0);
}

#[test]
fn the_player_follows_a_pushwall_into_the_tile_that_it_is_leaving() {
    let mut world = demo(&["######", "#>?..#", "######"], &["? = secret stone"]);
    world.tick(OPERATE);
    world.hold(Command { forward: 5, ..IDLE }, 24);
    let wall_face = 2 * TILE + 1024 * world.moving_wall().unwrap().offset();
    assert!((wall_face - 6000..wall_face).contains(&(world.player.position[0] + 22528)));
}

#[test]
fn a_floor_exit_ends_an_ordinary_level_at_once() {
    let mut world = live(&["#####", "#>x.#", "#####"], &["x = exit floor"]);
    world.hold(FORWARD, 4);
    assert_eq!(world.outcome, Some(Outcome::Exit { secret: false }));
}

#[test]
fn the_exit_marker_starts_the_victory_run() {
    let rows = [&["###"], &["#.#"; 7][..], &["#x#", "#^#", "###"]].concat();
    let mut world = demo(&rows, &["x = exit floor"]);
    world.tick(FORWARD);
    assert_eq!(
        (world.victory, world.count_of("hero")),
        (Some(Victory::Run), 1)
    );
    world.hurt_player(50, [0, 0], false);
    world.hold(FIRE, 26);
    assert_eq!((world.kit.health, world.kit.ammo), (100, 8));
    assert_eq!(
        (world.player.angle, world.player.position[1]),
        (270_000, 3 * TILE - 12288)
    );
    world.wait_until(|world| world.is_in(0, "leap"));
    assert_eq!(world.actors[0].position, centre_of([1, 4]));
    assert_eq!(
        world.wait_until(|world| world.outcome == Some(Outcome::Won)),
        (3 * 14 + 300_usize).div_ceil(4)
    );
}
