//! Every back end draws the reference's bytes.

use fastrand::Rng;
use gridcast::Renderer;
use gridcast::testing::{assert_backends_agree, difference};

use super::random::{World, size};

/// `GRIDCAST_ROUNDS` multiplies the work, for the whole suite.
fn rounds() -> u64 {
    std::env::var("GRIDCAST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn compare_worlds(
    seeds: std::ops::Range<u64>,
    views: u32,
    every_effect: bool,
    size: impl Fn(&mut Rng) -> [u32; 2],
) {
    for seed in seeds {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        let mut world = World::new(&mut random);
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
    compare_worlds(0..40 * rounds(), 5, false, size);
}

#[test]
fn random_views_with_every_effect() {
    compare_worlds(1_000_000..1_000_000 + 10 * rounds(), 5, true, size);
}

#[test]
#[ignore = "slow"]
fn random_views_at_4k_and_8k() {
    for (first, size) in [(2_000_000, [3841, 2161]), (3_000_000, [7680, 4320])] {
        compare_worlds(first..first + rounds().div_ceil(4), 1, false, |_| size);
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

#[test]
fn a_renderer_that_follows_edits_draws_as_a_fresh_one() {
    for seed in 0..12 * rounds() {
        let mut random = Rng::with_seed(seed);
        let (mut world, mut follower) = (World::new(&mut random), Renderer::cpu());
        for _ in 0..6 {
            world.stir(&mut random);
            world.view(&mut random, [96, 64], false, |view| {
                let view = view.with_lighting(true);
                let [followed, fresh] = [&mut follower, &mut Renderer::cpu()]
                    .map(|renderer| renderer.render(&world.scene, &view).unwrap());
                assert_eq!(
                    difference(&fresh, &followed).map(|found| found.to_string()),
                    None,
                    "seed {seed}"
                );
            });
        }
    }
}
