use super::*;
use crate::game::world::Outcome;

fn after_running(rows: &str, places: &[&str]) -> World {
    let mut world = lofty(rows, places);
    world.hold(FORWARD, 120);
    world
}

#[test]
fn a_step_of_a_quarter_is_climbed_and_a_higher_one_is_not() {
    assert_eq!(after_running(">.1234", &[]).stand(), (5, 1.0));
    assert_eq!(after_running(">.1344", &[]).stand(), (2, 0.25));
    let world = after_running(">...", &["2,0 = floor height=0.251"]);
    assert_eq!(world.stand(), (1, 0.0));
}

#[test]
fn the_eye_glides_up_and_down_stairs_and_the_feet_never_leave_them() {
    let mut world = lofty(">.1234321..", &[]);
    let mut eyes = Vec::new();
    for _ in 0..200 {
        world.tick(STROLL);
        assert!(!world.player.altitude.is_falling());
        eyes.push(world.player_eye().height);
    }
    let jumps = eyes.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    assert!(jumps.max().unwrap() < TILE / 16);
    assert!(*eyes.iter().max().unwrap() > TILE * 14 / 10);
    assert_eq!(eyes.last(), Some(&(TILE / 2)));
}

#[test]
fn a_fall_gathers_speed_and_ends_with_a_thud_and_no_harm() {
    let mut world = lofty(">...", &["0,0 = floor height=3"]);
    world.walk_to(1.5);
    let mut drops = Vec::new();
    while world.player.altitude.is_falling() {
        let before = world.feet();
        world.tick(IDLE);
        drops.push(before - world.feet());
    }
    drops.pop();
    assert!(
        (40..55).contains(&drops.len()) && drops.is_sorted(),
        "{drops:?}"
    );
    assert!(world.heard("landing"));
    assert_eq!((world.feet(), world.kit.health), (0.0, 100));
}

#[test]
fn a_pit_cannot_be_run_across() {
    let world = after_running(">.....", &["3,0 = floor height=-1"]);
    assert_eq!(world.stand(), (3, -1.0));
}

#[test]
fn a_body_needs_three_quarters_of_headroom_across_both_cells() {
    let under = |rows, height| {
        let lintel = format!("2,0 = ceiling beams height={height}");
        after_running(rows, &[&lintel]).stand().0
    };
    assert_eq!([under(">....", 0.75), under(">....", 0.74)], [4, 1]);
    // The lintel is high enough over its own floor, but not over the step before it.
    assert_eq!([under(">1...", 1.0), under(">1...", 0.9)], [4, 1]);
}

#[test]
fn a_bridge_is_walked_on_and_under_even_over_what_is_solid() {
    let bridge = "2,0 to 3,0 = ceiling beams height=0.75 top=1";
    assert_eq!(after_running(">....", &[bridge]).stand(), (4, 0.0));
    let places = [
        bridge,
        "0,0 = floor height=1",
        "2,0 = solid",
        "3,0 = barrel",
    ];
    assert_eq!(after_running(">4..4", &places).stand(), (4, 1.0));
    let blocked = [bridge, places[1], "3,0 = barrel on=roof"];
    assert_eq!(after_running(">4..4", &blocked).stand(), (2, 1.0));
}

#[test]
fn the_top_of_a_wall_can_be_stood_on() {
    let world = after_running(">123..", &["4,0 to 5,0 = wall stone height=1"]);
    assert_eq!(world.stand(), (5, 1.0));
}

#[test]
fn pickups_and_exits_are_for_those_on_their_own_storey() {
    let outcome = |start: &str, storey: &str| {
        let things = format!("2,0 = coins {storey} \n 3,0 = exit floor {storey}");
        let bridge = "1,0 to 4,0 = ceiling beams height=0.75 top=1";
        let world = after_running(">....", &[bridge, start, &things]);
        (world.treasures.found, world.outcome)
    };
    let (high, done) = (
        "0,0 = floor height=1",
        Some(Outcome::Exit { secret: false }),
    );
    assert_eq!([outcome("", ""), outcome(high, "on=roof")], [(1, done); 2]);
    assert_eq!([outcome(high, ""), outcome("", "on=roof")], [(0, None); 2]);
}

#[test]
fn a_door_neither_stops_nor_answers_one_who_is_on_top_of_it() {
    let door = "2,1 = door + floor height=0 + ceiling beams height=1 top=2";
    let mut world = lofty("..#.. >8.88 ..#..", &[door, "0,1 = floor height=2"]);
    world.walk_to(1.5);
    world.tick(OPERATE);
    assert!(world.heard("nothing") && world.doors[0].is_at_rest());
    world.walk_to(4.5);
    assert_eq!(world.feet(), 2.0);
}

#[test]
fn a_pushwall_stops_at_a_step() {
    for (rows, slid) in [(">...1", Some(3)), (">..11", Some(2)), (">.111", None)] {
        let mut world = lofty(rows, &["1,0 = secret stone"]);
        world.hold(FORWARD, 10);
        assert_eq!(world.stand(), (0, 0.0));
        world.hold(OPERATE, 300);
        assert_eq!(world.pushwalls.first().map(|it| it.rear()[0]), slid);
    }
}

#[test]
fn a_corpse_stops_nothing_in_a_map_of_version_2() {
    let play = |version: u32, row: &str| {
        let legend = "[legend]\n? = secret stone\ns = sentry\n";
        let map = format!("version = {version}\n{legend}[grid]\n#######\n{row}\n#######");
        let mut world = world_in(&map, "emberkeep", Mode::Live);
        world.hold(FORWARD, 1);
        world.actors[0].is_activated = true;
        if row.contains('D') {
            world.actors[0].position = centre_of([2, 1]);
            world.fling_open([2, 1]);
            world.place_player(centre_of([1, 1]), 0);
        }
        world.strike(0, 1000);
        world.hold(IDLE, 50);
        world.hold(if row.contains('D') { IDLE } else { OPERATE }, 400);
        world
    };
    assert_eq!([1, 2].map(|it| play(it, "#>?s..#").secrets.found), [0, 1]);
    assert_eq!(
        [1, 2].map(|it| play(it, "#>Ds..#").doors[0].is_open()),
        [true, false]
    );
    // The wall comes to rest where the sentry fell, and what it dropped is not lost.
    let world = play(2, "#>?.s.#");
    assert_eq!(world.items[0].unwrap().tile, [3, 1]);
}

#[test]
fn a_reload_puts_the_player_on_the_nearest_floor() {
    let mut world = lofty(">123", &[]);
    world.walk_to(3.5);
    for (rows, feet) in [(">...", 0.0), (">..8", 2.0)] {
        let mut edited = lofty(rows, &[]);
        edited.carry_over(&world.player);
        assert_eq!(edited.stand(), (3, feet));
    }
}

#[test]
fn the_map_fills_in_over_a_low_wall_and_not_behind_a_high_one() {
    let is_seen = |rows| {
        let mut world = lofty(rows, &[]);
        world.tick(IDLE);
        [2, 5].map(|x| world.grid.seen.get([x, 0]).unwrap())
    };
    assert_eq!(
        [is_seen(">.2..."), is_seen(">.8...")],
        [[true, true], [true, false]]
    );
}
