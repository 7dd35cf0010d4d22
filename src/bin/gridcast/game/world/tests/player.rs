use super::*;
use crate::game::testing::{FIRE, FORWARD};
use crate::game::world::Face;

const ROOM: [&str; 3] = ["#####", "#>..#", "#####"];

#[test]
fn the_knife_reaches_a_tile_and_a_half_and_a_miss_is_silent() {
    for (row, hits) in [("#>e..#", true), ("#>.e.#", false)] {
        let mut world = demo(&["######", row, "######"], &["e = enemy hans"]);
        world.tick(Command {
            weapon: Some(0),
            ..FIRE
        });
        world.hold(IDLE, 2);
        let before = (world.actors[0].health, world.coming::<1>()[0]);
        world.advance_attack(world.player.attack.unwrap(), false);
        let damage = if hits { before.1 / 16 } else { 0 };
        assert_eq!(
            (
                before.0 - world.actors[0].health,
                world.is_noisy,
                world.kit.ammo
            ),
            (damage, hits, 8),
            "{row}"
        );
    }
}

#[test]
fn each_gun_has_its_rate_of_fire() {
    let spent = [1, 2, 3].map(|slot| {
        let mut world = demo(&ROOM, &[]);
        (world.kit.best_weapon, world.kit.ammo) = (3, 99);
        world.hold(
            Command {
                weapon: Some(slot),
                ..FIRE
            },
            31,
        );
        99 - world.kit.ammo
    });
    assert_eq!(spent, [1, 10, 19]);
}

#[test]
fn the_last_round_brings_out_the_knife_and_a_clip_the_gun() {
    let mut world = demo(&["######", "#>..c#", "######"], &["c = pickup clip"]);
    world.kit.ammo = 1;
    world.hold(FIRE, 8);
    world.tick(Command {
        weapon: Some(1),
        ..IDLE
    });
    assert_eq!((world.kit.weapon, world.kit.ammo), (0, 0));
    world.hold(FORWARD, 4);
    assert_eq!((world.kit.weapon, world.kit.ammo), (1, 8));
}

#[test]
fn pickups_are_left_until_they_are_of_use() {
    let after = |pickup: &str, health| {
        let mut world = demo(
            &["#####", "#>p.#", "#####"],
            &[&format!("p = pickup {pickup}")],
        );
        (world.kit.health, world.kit.ammo) = (health, 99);
        world.tick(FORWARD);
        (world.kit.health, world.kit.lives, world.lying().len())
    };
    assert_eq!(
        [after("first_aid", 100), after("first_aid", 90)],
        [(100, 3, 1), (100, 3, 0)]
    );
    assert_eq!(
        [after("gibs", 11), after("gibs", 10)],
        [(11, 3, 1), (11, 3, 0)]
    );
    assert_eq!(
        [after("clip", 50), after("extra_life", 1)],
        [(50, 3, 1), (100, 4, 0)]
    );
}

#[test]
fn the_chain_gun_stops_the_faces_draws_for_38_frames() {
    let mut world = demo(&["#####", "#>p.#", "#####"], &["p = pickup chain_gun"]);
    world.tick(FORWARD);
    let index = world.random.0;
    assert_eq!((world.signs.face, world.kit.weapon), (Face::Grin, 3));
    assert_eq!(world.wait_until(|world| world.random.0 != index), 39);
}

#[test]
fn each_40000_points_give_a_life_even_across_a_death() {
    let mut kit = Kit::default();
    assert_eq!(
        [39_999, 1, 80_000].map(|points| kit.add_points(points)),
        [false, true, true]
    );
    assert_eq!(kit.lives, 6);
    let mut kit = kit.after_death(0).unwrap();
    assert!(!kit.add_points(159_999));
    assert!(kit.add_points(u32::MAX));
    assert_eq!(kit.lives, 9);
}

#[test]
fn the_easiest_skill_takes_a_quarter_of_the_damage() {
    let healths = [1, 2].map(|skill| {
        let mut world = demo(&ROOM, &[]);
        world.skill = skill;
        world.hurt_player(43, [0, 0], false);
        (world.kit.health, world.signs.flash().unwrap().1)
    });
    assert_eq!(healths, [(90, 2.0 / 8.0), (57, 5.0 / 8.0)]);
}

#[test]
fn spears_face_winces_and_grows_bored() {
    let mut world = world_of("spear", Mode::Demo, &ROOM, &[]);
    assert_eq!(
        world.wait_until(|world| matches!(world.signs.face, Face::Idle(_))),
        526
    );
    world.hurt_player(31, [0, 0], false);
    assert_eq!(world.signs.face, Face::Wince);
}

#[test]
fn live_turns_are_finer_than_a_degree() {
    let mut world = live(&ROOM, &[]);
    world.hold(Command { turn: -7, ..IDLE }, 3);
    assert_eq!(world.player.angle, FULL_TURN - 21);
}

#[test]
fn a_live_player_can_back_out_of_an_enemys_square() {
    let mut world = live(&["######", "#.>e.#", "######"], &["e = sentry"]);
    world.player.position[0] += TILE / 3;
    world.hold(
        Command {
            forward: -35,
            ..IDLE
        },
        10,
    );
    assert!(world.player.position[0] < centre_of([2, 1])[0]);
}

#[test]
fn the_wildest_commands_stay_inside_the_walls() {
    let mut world = demo(&ROOM, &[]);
    for (turn, thrust) in [(i32::MAX, i16::MAX), (i32::MIN, i16::MIN)].repeat(50) {
        world.tick(Command {
            turn,
            forward: thrust,
            sideways: thrust,
            weapon: Some(255),
            ..IDLE
        });
        assert!(!world.grid.is_blocked(world.player.tile));
    }
}
