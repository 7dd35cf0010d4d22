//! Every back end draws the reference's bytes.

use fastrand::Rng;
use gridcast::Renderer;
use gridcast::testing::{assert_backends_agree, difference};

use super::random::{World, size};
use super::relief::Relief;

/// `GRIDCAST_ROUNDS` multiplies the work, for the whole suite.
pub fn rounds() -> u64 {
    std::env::var("GRIDCAST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

pub fn with_heights(random: &mut Rng) -> World {
    let relief = Relief::new(random);
    World::with_heights(random, relief)
}

fn compare_worlds(
    world: fn(&mut Rng) -> World,
    seeds: std::ops::Range<u64>,
    views: u32,
    every_effect: bool,
    size: impl Fn(&mut Rng) -> [u32; 2],
) {
    for seed in seeds {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        let mut world = world(&mut random);
        for _ in 0..views {
            world.stir(&mut random);
            let size = size(&mut random);
            world.view(&mut random, size, every_effect, |view| {
                assert_backends_agree(&world.scene, view)
            });
        }
    }
}

#[test]
fn random_views_with_any_mix_of_effects() {
    compare_worlds(World::new, 0..40 * rounds(), 5, false, size);
}

#[test]
fn random_views_with_every_effect() {
    compare_worlds(
        World::new,
        1_000_000..1_000_000 + 10 * rounds(),
        5,
        true,
        size,
    );
}

#[test]
fn random_views_of_heights_with_any_mix_of_effects() {
    compare_worlds(
        with_heights,
        5_000_000..5_000_000 + 30 * rounds(),
        3,
        false,
        size,
    );
}

#[test]
fn random_views_of_heights_with_every_effect() {
    compare_worlds(
        with_heights,
        6_000_000..6_000_000 + 6 * rounds(),
        3,
        true,
        size,
    );
}

#[test]
#[ignore = "slow"]
fn a_thousand_random_scenes_with_heights() {
    let small = |random: &mut Rng| [random.u32(1..80), random.u32(1..64)];
    compare_worlds(with_heights, 7_000_000..7_001_000, 1, false, small);
}

#[test]
#[ignore = "slow"]
fn random_views_at_4k_and_8k() {
    for (first, size) in [(2_000_000, [3841, 2161]), (3_000_000, [7680, 4320])] {
        for world in [World::new, with_heights] {
            compare_worlds(world, first..first + rounds().div_ceil(4), 1, false, |_| {
                size
            });
        }
    }
}

#[test]
fn the_short_strips_of_many_threads_change_no_pixel() {
    for (seed, threads) in (4_000_000..).zip([12, 24, 40, 56, 96, 160]) {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let mut random = Rng::with_seed(seed);
        let world = World::new(&mut random);
        world.view(&mut random, [7679, 37], true, |view| {
            for view in [true, false].map(|supersampled| view.with_supersampling(supersampled)) {
                let expected = Renderer::reference().render(&world.scene, &view).unwrap();
                let actual = pool
                    .install(|| Renderer::cpu().render(&world.scene, &view))
                    .unwrap();
                assert_eq!(
                    difference(&expected, &actual).map(|found| found.to_string()),
                    None,
                    "seed {seed}"
                );
            }
        });
    }
}
