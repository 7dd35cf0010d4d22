//! Inner faces, see-through walls, large maps, and being where nothing should be.

use super::*;
use crate::game::DEGREE;
use crate::game::testing::{FIRE, FORWARD, OPERATE, random_commands};
use crate::game::world::player::REACH;

#[test]
fn an_inner_face_stops_the_player_from_its_own_side_only() {
    let mut world = live(&["#######", "#>.f..#", "#######"], &["f = west stone"]);
    world.hold(FORWARD, 40);
    assert_eq!(world.player.tile, [5, 1]);
    world.hold(
        Command {
            forward: -70,
            ..IDLE
        },
        60,
    );
    assert!((0..7000).contains(&(world.player.position[0] - REACH - 3 * TILE)));
}

#[test]
fn nobody_leaves_a_pen_of_inner_faces() {
    let legend = [
        "a = west stone + north stone + start",
        "b = east stone + north stone",
        "c = west stone + south stone",
        "d = east stone + south stone",
        "e = east stone + west stone + north stone + south stone + sentry",
    ];
    let mut world = live(
        &[
            "#######", "#.....#", "#.ab..#", "#.cd.e#", "#.....#", "#######",
        ],
        &legend,
    );
    world.strike(0, 0);
    world.actors[0].is_activated = true;
    for command in random_commands(1).take(5000) {
        world.tick(command);
        assert!(
            world.player.tile.iter().all(|part| (2..=3).contains(part)),
            "{:?}",
            world.player.tile
        );
    }
    assert_eq!((world.actors[0].goal, world.kit.health), ([5, 3], 100));
}

#[test]
fn sight_and_shots_cross_bars_but_no_opaque_face() {
    for (barrier, is_clear) in [
        ("bars", true),
        ("wall bars", true),
        ("east bars", true),
        ("east stone", false),
    ] {
        let mut world = live(
            &["#######", "#>.|.e#", "#######"],
            &[&format!("| = {barrier}"), "e = sentry facing=west"],
        );
        world.hold(FORWARD, 30);
        world.hold(FIRE, 12);
        assert!(world.player.tile[0] < 4, "{barrier}");
        assert_eq!(
            (world.actors[0].health < 30, world.grid.seen.get([5, 1])),
            (is_clear, Some(is_clear)),
            "{barrier}"
        );
    }
}

#[test]
fn a_fight_through_a_door_works_in_the_far_corner_of_the_largest_map() {
    let (wall, last) = ("#".repeat(1024), format!("{}#>D.e#", "#".repeat(1018)));
    let rows = [&[wall.as_str(); 1022][..], &[&last, &wall]].concat();
    let mut world = live(&rows, &["e = sentry facing=west"]);
    world.tick(OPERATE);
    world.wait_until(|world| world.kit.health < 100);
    assert_eq!(world.player.tile, [1019, 1022]);
}

#[test]
fn a_patroller_that_faces_a_wall_hollows_it_in_wolfenstein_alone() {
    let (rows, legend) = (
        ["#######", "#>#e#.#", "#######"],
        ["e = enemy guard facing=east patrol"],
    );
    let mut world = demo(&rows, &legend);
    world.wait_until(|world| world.actors[0].goal == [5, 1]);
    assert!(!world.grid.is_blocked([4, 1]));
    let mut world = live(&rows, &["e = sentry facing=east patrol"]);
    world.hold(IDLE, 300);
    assert!(world.grid.is_blocked([4, 1]));
}

#[test]
fn actors_and_players_in_walls_or_off_the_map_do_no_harm() {
    let legend = [
        "e = enemy guard facing=north patrol",
        "w = stone + enemy dog patrol",
        "b = enemy giftmacher",
    ];
    for position in [
        [0, 0],
        [-3 * TILE, TILE],
        centre_of([2, 1]),
        centre_of([0, 2]),
        [900 * TILE; 2],
    ] {
        let mut world = demo(&["e...b", "..w..", ">...."], &legend);
        world.place_player(position, 45 * DEGREE);
        random_commands(2)
            .take(600)
            .for_each(|command| world.tick(command));
        assert!(world.is_consistent() && world.clock == 2400);
    }
}
