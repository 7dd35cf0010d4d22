//! Random input for a quarter of a minute on each map, or for `GRIDCAST_SOAK_MINUTES`.

use super::*;
use crate::game::world::maths::centre_of;

pub fn minutes() -> f64 {
    std::env::var("GRIDCAST_SOAK_MINUTES").map_or(0.25, |minutes| minutes.parse().unwrap())
}

fn soak(campaign: &Campaign) {
    let minutes = minutes();
    for level in 1..=campaign.level_count() {
        let (mut random, mut presenter) =
            (fastrand::Rng::with_seed(level.into()), Presenter::default());
        let mut game = start(campaign.clone(), level, 4);
        let (mut kills, mut games) = (0, 1);
        for (tick, command) in random_commands(level.into())
            .take((minutes * 60.0 * 70.0) as usize)
            .enumerate()
        {
            if game.level_number() != level
                || matches!(game.phase(), Phase::GameOver | Phase::Victory(_))
            {
                (game, games) = (start(campaign.clone(), level, random.u32(1..=4)), games + 1);
            }
            if tick % 350 == 0 && game.phase() == Phase::Playing {
                scatter(&mut game, &mut random);
                presenter.show(&mut game, random.f64(), 0).unwrap();
                assert!(game.state.world.is_consistent());
            }
            let before = game.state.world.kills.found;
            play(&mut game, [command]);
            kills += game.state.world.kills.found.saturating_sub(before);
            assert!(game.state.world.kit.health <= 100 && game.state.world.kit.ammo <= 99);
        }
        println!(
            "{}: {minutes} minutes, {games} games, {kills} kills",
            game.level().name()
        );
    }
}

/// Random input alone hardly leaves the first room, so the player is armed and moved about.
fn scatter(game: &mut Game, random: &mut fastrand::Rng) {
    let world = &mut game.state.world;
    (world.kit.ammo, world.kit.keys, world.kit.best_weapon) = (60, 3, 3);
    let [width, height] = world.grid.shapes.size();
    let mut tiles = std::iter::repeat_with(|| [random.i32(0..width), random.i32(0..height)]);
    let mut player = world.player;
    player.position = centre_of(tiles.find(|&tile| world.grid.area(tile).is_some()).unwrap());
    world.carry_over(&player);
}

#[test]
fn random_input_is_survived_in_our_own_levels() {
    soak(&Campaign::built_in());
}

/// Only a flat level has rooms, which a wire's door, a pushwall or a teleporter must keep in step.
#[test]
fn random_input_is_survived_in_a_flat_level_with_wires() {
    let map = "version = 2
[legend]
D = door id=gate
S = switch id=lever target=gate,slab,guard,lever delay=0.5
P = plate target=gate
? = secret stone id=slab facing=east
T = teleporter target=pad
U = teleporter id=pad target=pad
A = alcove + medkit
~ = floor lava damage=5
s = sentry id=guard held
h = hound id=guard
[grid]
##S##A#######
#>.P#.s.?...#
#.T.D..~#.U.#
#P..#h.P#..s#
##S##S#######";
    soak(&campaign_in_memory(map, ""));
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn random_input_is_survived_in_the_original_levels() {
    soak(&shareware());
    soak(&Campaign::open(test_data("spear-demo")).unwrap());
}
