//! A benchmark: it prints times and judges none of them.

use std::time::{Duration, Instant};

use super::*;

const SIDE: usize = 100;

/// An open hall in which every enemy has seen the player.
fn horde(count: usize) -> World {
    let mut cells = vec![b'.'; SIDE * SIDE];
    cells[..count]
        .iter_mut()
        .zip(b"shw".iter().cycle())
        .for_each(|(cell, &enemy)| *cell = enemy);
    fastrand::Rng::with_seed(1).shuffle(&mut cells[..SIDE * SIDE - 1]);
    cells[SIDE * SIDE - 1] = b'>';
    cells.swap(SIDE * SIDE - 1, SIDE * (SIDE + 1) / 2);
    let rows = Vec::from_iter(cells.chunks(SIDE).map(|row| str::from_utf8(row).unwrap()));
    let mut world = live(&rows, &["s = sentry", "h = hound", "w = warden"]);
    (0..count).for_each(|actor| world.strike(actor, 0));
    world
}

#[test]
#[ignore = "a benchmark"]
fn tick_cost() {
    let mut worlds = [0, 100, 1000].map(horde);
    let mut times = [const { Vec::<Duration>::new() }; 3];
    for _ in 0..1000 {
        for (world, times) in worlds.iter_mut().zip(&mut times) {
            world.kit.health = 100;
            let start = Instant::now();
            world.tick(IDLE);
            times.push(start.elapsed());
        }
    }
    assert_eq!(
        worlds.map(|world| world.actors.iter().filter(|actor| actor.is_alert).count()),
        [0, 100, 1000]
    );
    let [none, hundred, thousand] =
        times.map(|mut times| times.select_nth_unstable(500).1.as_secs_f64() * 1e6);
    println!(
        "median tick: {none:.0} us with no enemies, {hundred:.0} us with 100, {thousand:.0} us with 1000"
    );
    println!(
        "1000 against 100: {:.1}x, or {:.1}x for the enemies alone",
        thousand / hundred,
        (thousand - none) / (hundred - none)
    );
}
