use super::*;
use crate::game::testing::FIRE;
use crate::game::world::Body;

#[test]
fn health_follows_the_skill() {
    let pack = Pack::layered("wolf3d", &[]).unwrap();
    let health = |name| {
        [1, 2, 3, 4].map(|skill| {
            pack.actors[pack.actors.find(name).unwrap()]
                .health
                .unwrap()
                .at(skill)
        })
    };
    assert_eq!(
        ["officer", "mutant", "hans"].map(health),
        [[50; 4], [45, 55, 55, 65], [850, 950, 1050, 1200]]
    );
}

#[test]
fn an_officer_reacts_in_two_tics_without_a_draw() {
    let mut world = duel("wolf3d", "officer");
    world.hold(IDLE, 2);
    assert!(world.actors[0].is_alert && world.heard("66"));
    assert_eq!(world.random.0, 2, "the face alone has drawn");
    let start = world.actors[0].position[0];
    world.wait_until(|world| world.actors[0].position[0] != start);
    assert_eq!(start - world.actors[0].position[0], 4 * 2560);
}

#[test]
fn each_attack_fires_at_its_own_times() {
    let schedules: [(&str, &str, &[usize]); 4] = [
        ("officer", "58", &[7]),
        ("mutant", "58", &[2, 9]),
        ("ss", "60", &[10, 15, 20, 25]),
        ("hans", "59", &[10, 13, 15, 18, 20, 23]),
    ];
    for (enemy, sound, expected) in schedules {
        let mut world = duel("wolf3d", enemy);
        world.wait_until(|world| world.is_in(0, "attack"));
        let shots = (1..=expected[expected.len() - 1] + 2).filter(|_| {
            world.tick(IDLE);
            world.heard(sound)
        });
        assert_eq!(Vec::from_iter(shots), expected, "{enemy}");
    }
}

#[test]
fn an_ambusher_ignores_noise_but_not_sight() {
    let legend = [
        "e = enemy guard facing=east",
        "a = enemy guard facing=east ambush",
    ];
    let mut world = demo(&["#########", "#<..e.a.#", "#########"], &legend);
    world.hold(FIRE, 25);
    assert_eq!(
        [0, 1].map(|index| world.actors[index].is_alert),
        [true, false]
    );
    world.place_player(centre_of([7, 1]), 0);
    assert!(world.wait_until(|world| world.actors[1].is_alert) <= 18);
}

#[test]
fn noise_stops_at_a_shut_door() {
    let mut world = demo(
        &["#######", "#<.D.e#", "#######"],
        &["e = enemy guard facing=west"],
    );
    world.hold(FIRE, 40);
    assert!(!world.actors[0].is_alert);
}

#[test]
fn a_surprised_enemy_takes_double_damage_and_flinches_by_its_health() {
    let mut world = duel("wolf3d", "mutant");
    world.strike(0, 10);
    assert!(world.actors[0].health == 45 && world.is_in(0, "pain"));
    world.strike(0, 9);
    assert!(world.actors[0].health == 36 && world.is_in(0, "pain_even"));
}

#[test]
fn each_enemy_gives_its_points_and_its_drop() {
    let cases: [(&str, u8, u32, &[&str]); 6] = [
        ("officer", 1, 400, &["dropped_clip"]),
        ("mutant", 1, 700, &["dropped_clip"]),
        ("ss", 1, 500, &["machine_gun"]),
        ("ss", 2, 500, &["dropped_clip"]),
        ("dog", 1, 200, &[]),
        ("hans", 1, 5000, &["gold_key"]),
    ];
    for (enemy, best_weapon, points, drops) in cases {
        let mut world = duel("wolf3d", enemy);
        world.kit.best_weapon = best_weapon;
        world.strike(0, 600);
        world.wait_until(|world| world.is_in(0, "dead"));
        assert_eq!(
            (world.kit.score, world.kills.found, world.actors[0].body),
            (points, 1, Body::Corpse),
            "{enemy}"
        );
        assert_eq!((world.lying(), world.outcome), (drops.to_vec(), None));
    }
}

#[test]
fn a_drop_is_lost_among_400_items() {
    let mut world = duel("wolf3d", "guard");
    world.decorations = 400;
    world.strike(0, 99);
    assert!(world.lying().is_empty());
}

#[test]
fn only_the_full_games_secret_floors_draw_for_the_rare_cry() {
    for (pack, is_secret_level, draws) in [
        ("wolf3d-shareware", true, 1),
        ("wolf3d", false, 1),
        ("wolf3d", true, 2),
    ] {
        let mut world = duel(pack, "guard");
        world.is_secret_level = is_secret_level;
        world.strike(0, 99);
        (0..4).for_each(|_| super::super::Acting::run(&mut world, 0, |actor| actor.take_turn()));
        assert_eq!(world.random.0, draws, "{pack}");
    }
}

#[test]
fn a_hound_cannot_open_a_door_and_a_sentry_can() {
    let opens = ["hound", "sentry"].map(|enemy| {
        let mut world = live(
            &["#######", "#>.D.e#", "#######"],
            &[&format!("e = {enemy}")],
        );
        world.strike(0, 0);
        world.actors[0].is_activated = true;
        world.hold(IDLE, 200);
        world.doors[0].opening > 0
    });
    assert_eq!(opens, [false, true]);
}

#[test]
fn a_patroller_follows_waypoints() {
    let legend = [
        "e = sentry facing=east patrol",
        "s = waypoint facing=south",
        "w = waypoint facing=west",
    ];
    let mut world = live(&["#######", "#>#e.s#", "###..w#", "#######"], &legend);
    world.hold(IDLE, 800);
    assert_eq!(world.actors[0].position, centre_of([3, 2]));
}
