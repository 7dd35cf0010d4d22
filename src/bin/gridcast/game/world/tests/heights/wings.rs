use super::*;
use crate::game::testing::random_commands;
use crate::game::world::Body;
use crate::relief::{ONE_TILE, TALL};

/// An open field of 21 by 15, with the player in its middle and facing east.
fn field(places: &[&str]) -> World {
    let (row, middle) = (".".repeat(21), format!("{0}>{0}", ".".repeat(10)));
    let rows = [vec![row.clone(); 7], vec![middle], vec![row; 7]].concat();
    world_in(&lofty_map(&rows.join(" "), places), "stormgate", Mode::Live)
}

impl World {
    fn gap_to(&self, actor: usize) -> f64 {
        let offset = subtract(self.actors[actor].position, self.player.position);
        f64::from(length(offset)) / f64::from(TILE)
    }

    /// Waits for the harpy's warning, and then for the end of its hanging in the air.
    fn wait_for_swoop(&mut self) -> usize {
        self.wait_until(|it| it.heard("harpy_cry"));
        let hanging = self.actors[0].position;
        self.wait_until(|it| it.actors[0].position != hanging)
    }
}

#[test]
fn a_harpy_keeps_its_perch_until_the_player_is_near() {
    let perch = "20,0 = wall stone height=3 + harpy";
    let mut world = field(&[perch]);
    world.place_player(centre_of([2, 7]), 0);
    world.hold(IDLE, 300);
    assert!(!world.actors[0].is_alert && world.feet_of(0) == 3.0);
    world.place_player(centre_of([12, 7]), 0);
    world.wait_until(|it| it.heard("harpy_alert"));
    world.wait_until(|it| it.feet_of(0) < 2.0);
}

#[test]
fn a_harpy_warns_then_strikes_once_and_climbs_away() {
    let mut world = field(&["18,7 = wall stone height=3 + harpy"]);
    let warning = world.wait_for_swoop();
    assert!(warning >= 45, "{warning}");
    assert!(world.gap_to(0) > 3.0 && world.feet_of(0) >= 1.0);
    world.wait_until(|it| it.heard("harpy_attack"));
    let health = world.kit.health;
    assert!((85..=92).contains(&health) && world.feet_of(0) < 0.5);
    world.hold(IDLE, 70);
    assert_eq!(world.kit.health, health);
    assert!(world.gap_to(0) > 2.5 && world.feet_of(0) >= 1.0);
}

#[test]
fn a_harpy_comes_round_into_view_to_swoop_but_does_not_wait_for_ever() {
    let mut world = field(&["5,7 = harpy"]);
    world.wait_until(|it| it.heard("harpy_cry"));
    assert!(world.actors[0].sighting.is_visible);

    let mut world = field(&["5,7 = harpy", "11,0 to 11,14 = wall stone height=9"]);
    let tics = world.wait_until(|it| it.heard("harpy_cry"));
    assert!(!world.actors[0].sighting.is_visible && tics > 300, "{tics}");
}

#[test]
fn a_swoop_is_escaped_by_a_step_aside_or_a_shot_but_not_by_backing_away() {
    let is_hurt = |answer: fn(&mut World)| {
        let mut world = field(&["16,7 = harpy"]);
        world.wait_for_swoop();
        world.player.angle = bearing(world.player.position, world.actors[0].position);
        answer(&mut world);
        world.hold(IDLE, 60);
        world.kit.health < 100
    };
    const BACK: Command = Command {
        forward: -WALK,
        ..IDLE
    };
    const ASIDE: Command = Command {
        sideways: WALK,
        ..IDLE
    };
    assert!(is_hurt(|_| {}));
    assert!(is_hurt(|world| world.hold(BACK, 30)));
    assert!(!is_hurt(|world| world.hold(ASIDE, 30)));
    assert!(!is_hurt(|world| world.strike(0, 1)));
}

#[test]
fn a_harpy_flies_over_a_wall_and_a_gorge_and_in_at_a_doorway() {
    let obstacles: [&[&str]; 3] = [
        &["13,0 to 13,14 = wall stone height=4"],
        &["12,0 to 17,14 = floor height=-6"],
        &[
            "7,4 to 13,10 = ceiling beams height=1.5 top=2",
            "13,4 to 13,10 = wall stone",
            "7,4 to 12,4 = wall stone",
            "7,10 to 12,10 = wall stone",
        ],
    ];
    for places in obstacles {
        let mut world = field(&[places, &["19,7 = harpy"]].concat());
        world.strike(0, 0);
        world.wait_until(|it| {
            assert!(it.feet_of(0) >= 0.0, "it fell into {places:?}");
            it.heard("harpy_attack")
        });
    }
}

#[test]
fn a_harpy_that_is_shut_out_never_gets_in() {
    let cell = [
        "9,6 to 11,8 = ceiling beams height=1 top=1.25",
        "9,6 to 11,6 = wall stone",
        "9,8 to 11,8 = wall stone",
        "9,7 = fence bars",
        "11,7 = door",
        "4,7 = harpy",
    ];
    let mut world = field(&cell);
    world.strike(0, 0);
    world.hold(IDLE, 700);
    assert_eq!(world.kit.health, 100);
}

#[test]
fn a_harpy_is_shot_in_the_air_and_falls_to_the_ground() {
    let mut world = field(&["18,7 = wall stone height=2 + harpy"]);
    world.wait_until(|it| it.heard("harpy_cry"));
    world.player.angle = bearing(world.player.position, world.actors[0].position);
    world.kit.gain_weapon(4);
    world.tick(IDLE);
    world.tick(FIRE);
    assert!(world.actors[0].body == Body::Corpse && world.feet_of(0) > 0.9);
    world.hold(IDLE, 70);
    assert!(world.is_in(0, "dead") && world.feet_of(0) == 0.0);
}

#[test]
fn a_harpy_hunts_in_a_level_with_no_heights_and_leaves_its_walls_whole() {
    let rows = [
        "#########",
        "#>..#...#",
        "#...P..h#",
        "#.......#",
        "#########",
    ];
    let legend = ["h = enemy harpy", "P = pillar"];
    let mut world = world_of("stormgate", Mode::Live, &rows, &legend);
    let marks = world.grid.marks.values().to_vec();
    world.strike(0, 0);
    world.wait_until(|it| it.heard("harpy_attack"));
    assert_eq!(world.feet_of(0), 0.0);
    assert_eq!(world.grid.marks.values(), marks);
}

#[test]
fn harpies_stay_in_open_air_whatever_the_player_does() {
    let mut swoops = 0;
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut places = Vec::from_iter(["2,7", "18,7", "10,2"].map(|at| format!("{at} = harpy")));
        for (x, y) in (0..10).flat_map(|x| (0..5).map(move |y| (2 * x + 1, 3 * y + x % 3))) {
            let height = f64::from(random.u8(4..14)) / 4.0;
            let what = match random.u8(..5) {
                0 => format!("wall stone height={height}"),
                1 => format!("ceiling beams height={height} top={}", height + 0.5),
                2 => "fence bars".into(),
                3 => "pillar".into(),
                _ => continue,
            };
            places.push(format!("{x},{y} = {what}"));
        }
        let mut world = field(&Vec::from_iter(places.iter().map(String::as_str)));
        (0..3).for_each(|harpy| world.strike(harpy, 0));
        for command in random_commands(seed).take(900) {
            world.kit.health = 100;
            world.tick(Command {
                fire: false,
                ..command
            });
            swoops += u32::from(world.heard("harpy_cry"));
            for harpy in &world.actors {
                let feet = harpy.altitude.feet;
                let air = world.air_around(harpy.station());
                let fits = air.floor <= feet && feet + TALL <= air.ceiling;
                assert!(fits && feet < 5 * ONE_TILE, "seed {seed}: {harpy:?}");
            }
        }
    }
    assert!(swoops > 0);
}
