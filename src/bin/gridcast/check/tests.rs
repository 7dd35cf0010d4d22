//! `check` against play, on random terrain.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridcast::Level;

use super::faults;
use super::reach::Reach;
use super::rules::Rules;
use super::ways::Ways;
use crate::crawl::{Crawl, Input};
use crate::game::Phase;
use crate::game::testing::{Bot, campaign_in_memory, let_play, start};
use crate::tile::tile_at;

const SIDE: u8 = 5;

/// A yard of plain colours, with the start in one corner and the exit in the far one.
fn random_yard(dice: &mut Rng, features: &[&str]) -> String {
    let mut map = String::from("version = 2\nceiling = sky\nsky = #123\nfloor = #666\n[grid]\n");
    map += &format!("{}\n", ".".repeat(SIDE.into())).repeat(SIDE.into());
    map += "[places]\n0,0 = start\n4,4 = floor height=0.5 + exit floor\n";
    for at in 1..SIDE * SIDE - 1 {
        let floor = f64::from(dice.i8(-1..=3)) / 4.0;
        let over = f64::from(dice.u8(2..=4)) / 4.0;
        let feature = dice.choice(features).unwrap();
        let feature = feature.replace("OVER", &(floor + over).to_string());
        let (x, y) = (at % SIDE, at / SIDE);
        map += &format!("{x},{y} = floor height={floor} + {feature}\n");
    }
    map
}

fn reach<'a>(level: &'a Level, rules: &Rules) -> Reach<'a> {
    Reach::of(Ways::of(level, false), rules)
}

const FIXTURES: [&str; 6] = [
    "ambient #fff",
    "ambient #fff",
    "ambient #fff",
    "ambient #fff",
    "ceiling #444 height=OVER top=OVER",
    "wall #a00 height=OVER",
];

#[test]
fn the_bot_finishes_every_level_that_has_no_fault() {
    let features = [&FIXTURES[..], &["lift to=OVER seconds=0.5"]].concat();
    let (mut dice, mut passed) = (Rng::with_seed(13), 0);
    for _ in 0..150 {
        let map = random_yard(&mut dice, &features);
        let level = Level::from_text(&map).unwrap();
        let rules = Rules::Crawler(crate::crawl::Rules::built_in());
        if faults::find(&rules, &reach(&level, &rules)).is_empty() {
            let mut game = start(campaign_in_memory(&map, ""), 1, 1);
            let_play(&mut game, Bot::default());
            let player = game.player();
            assert_ne!(game.phase(), Phase::Playing, "{player:?} in\n{map}");
            passed += 1;
        }
    }
    assert!((10..140).contains(&passed), "{passed}");
}

#[test]
fn a_crawler_who_wanders_keeps_to_what_is_in_reach() {
    const STEPS: [Input; 4] = [
        Input::Forward,
        Input::Back,
        Input::StepLeft,
        Input::StepRight,
    ];
    let (mut dice, mut visits) = (Rng::with_seed(13), 0);
    for _ in 0..20 {
        let map = random_yard(&mut dice, &FIXTURES);
        let level = Level::from_text(&map).unwrap();
        let reach = reach(&level, &Rules::Crawler(crate::crawl::Rules::built_in()));
        let (mut crawl, mut visited) = (Crawl::new(level.clone(), None).unwrap(), BTreeSet::new());
        for _ in 0..100 {
            let step = dice.choice(STEPS).unwrap();
            crawl.press(step);
            crawl.release(step);
            for _ in 0..3 {
                crawl
                    .advance(std::time::Duration::from_millis(200))
                    .unwrap();
            }
            let player = crawl.player();
            let (tile, feet) = (tile_at(player.position()), player.elevation());
            visited.insert(reach.ways.relief.spot_at(tile, feet));
        }
        assert!(visited.iter().all(|&it| reach.contains(it)), "{map}");
        visits += visited.len();
    }
    assert!(visits > 50, "{visits}");
}
