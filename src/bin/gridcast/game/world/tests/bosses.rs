use super::*;
use crate::game::DEGREE;
use crate::game::testing::FORWARD;
use crate::game::world::{Body, Face, Outcome, Victory};

#[test]
fn every_enemy_of_every_pack_can_hurt_the_player_and_be_killed() {
    let mut count = 0;
    for name in ["wolf3d", "spear", "emberkeep"] {
        let pack = Pack::layered(name, &[]).unwrap();
        for (enemy, _) in pack
            .actors
            .with_names()
            .filter(|(_, kind)| kind.health.is_some())
        {
            let mut world = duel(name, enemy);
            world.wait_until(|world| world.kit.health < 100);
            world.strike(0, 9999);
            world.wait_until(|world| world.is_in(0, "dead"));
            assert!(world.kit.score > 0, "{enemy}");
            count += 1;
        }
    }
    assert_eq!(count, 13 + 11 + 4);
}

#[test]
fn projectiles_do_their_own_damage_and_then_go() {
    let throwers = [
        ("wolf3d", "schabbs", "syringe", 20),
        ("wolf3d", "giftmacher", "rocket", 30),
        ("spear", "angel", "spark", 30),
    ];
    for (pack, enemy, projectile, least) in throwers {
        let mut world = duel(pack, enemy);
        world.wait_until(|world| world.count_of(projectile) == 1);
        assert_eq!(world.actors[1].angle, 180 * DEGREE);
        world.actors[0].timer = 0;
        world.wait_until(|world| world.count_of(projectile) == 0);
        assert!(
            (least..least + 32).contains(&(100 - world.kit.health)),
            "{projectile}"
        );
        world.wait_until(|world| world.actors.len() == 1);
    }
}

#[test]
fn death_by_syringe_has_its_own_face() {
    let mut world = duel("wolf3d", "schabbs");
    world.wait_until(|world| world.count_of("syringe") == 1);
    world.kit.health = 1;
    while world.outcome.is_none() {
        world.tick(IDLE);
    }
    assert_eq!(world.signs.face, Face::Poisoned);
}

#[test]
fn a_rocket_leaves_smoke_and_bursts_harmlessly_on_a_wall() {
    let mut world = duel("wolf3d", "giftmacher");
    world.wait_until(|world| world.count_of("rocket") == 1);
    (world.actors[0].timer, world.actors[1].angle) = (0, 90 * DEGREE);
    assert!(world.count_of("smoke") > 0);
    world.wait_until(|world| world.heard("86"));
    world.hold(IDLE, 10);
    assert_eq!((world.actors.len(), world.kit.health), (1, 100));
}

#[test]
fn flames_fly_as_fast_in_live_play_as_in_a_demo() {
    let covered = [Mode::Demo, Mode::Live].map(|mode| {
        // Long enough that the first flame is still flying when it is measured.
        let rows = [
            "#".repeat(24),
            format!("#>{}e#", ".".repeat(20)),
            "#".repeat(24),
        ];
        let mut world = world_of(
            "wolf3d",
            mode,
            &rows.each_ref().map(String::as_str),
            &["e = enemy fake_hitler"],
        );
        world.wait_until(|world| world.count_of("flame") == 1);
        let start = world.actors[1].position[0];
        world.hold(IDLE, 24 / world.tics() as usize);
        start - world.actors[1].position[0]
    });
    assert_eq!(covered, [4 * 4 * 4608; 2]);
}

#[test]
fn the_death_knight_aims_to_either_side() {
    let mut world = duel("spear", "death_knight");
    world.wait_until(|world| world.count_of("dark_rocket") == 2);
    let rockets = world
        .actors
        .iter()
        .filter(|actor| Some(actor.kind) == world.pack.actors.find("dark_rocket"));
    assert_eq!(
        Vec::from_iter(rockets.map(|rocket| rocket.angle / DEGREE)),
        [176, 184]
    );
}

#[test]
fn hitler_steps_out_of_his_armour_and_his_death_is_replayed() {
    let mut world = duel("wolf3d", "armoured_hitler");
    world.strike(0, 9999);
    world.wait_until(|world| world.count_of("hitler") == 1);
    assert!(world.actors[1].is_alert && world.actors[1].health == 900);
    world.strike(1, 9999);
    assert_eq!(
        (world.kills.found, world.kills.total, world.kit.score),
        (2, 1, 10_000)
    );
    world.wait_until(|world| world.victory == Some(Victory::Replay));
    assert_eq!(
        subtract(world.actors[1].position, world.player.position),
        [81920, 0]
    );
    assert_eq!(world.outcome, None);
    assert!(world.wait_until(|world| world.outcome == Some(Outcome::Won)) > 140 / 4);
}

#[test]
fn a_ghost_counts_as_killed_and_drains_by_touch() {
    let mut world = duel("wolf3d", "blinky");
    assert_eq!(
        (world.kills.found, world.kills.total, world.target()),
        (1, 1, None)
    );
    world.wait_until(|world| world.kit.health < 100);
    assert_eq!(world.kit.health, 92);
}

#[test]
fn a_spectre_returns_and_scores_once() {
    let mut world = duel("spear", "spectre");
    for kills in 1..=2 {
        world.strike(0, 99);
        assert_eq!((world.kills.found, world.kit.score), (kills, 200));
        assert!(world.wait_until(|world| world.actors[0].body == Body::Living) >= 340 / 4);
    }
}

#[test]
fn the_angel_rests_after_three_sparks_and_its_death_wins() {
    let mut world = duel("spear", "angel");
    world.wait_until(|world| world.heard("80"));
    assert_eq!(world.count_of("spark"), 0);
    world.strike(0, 9999);
    assert_eq!(
        world.wait_until(|world| world.outcome == Some(Outcome::Won)),
        (1 + 105 + 70 + 130_usize).div_ceil(4)
    );
}

#[test]
fn the_spear_calls_for_the_finale() {
    let mut world = world_of(
        "spear",
        Mode::Demo,
        &["#####", "#>s.#", "#####"],
        &["s = pickup spear"],
    );
    world.tick(FORWARD);
    assert_eq!(world.outcome, Some(Outcome::Finale));
}
