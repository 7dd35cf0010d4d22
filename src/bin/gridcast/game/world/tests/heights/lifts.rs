use super::*;

const LIFT: &str = "2,0 = lift to=2 seconds=1";

#[test]
fn a_lift_leaves_with_its_rider_and_is_heard() {
    let mut world = lofty(">..88", &[LIFT]);
    world.walk_to(2.5);
    assert!(world.wait_until(|it| it.heard("lift")) < 35);
    let ticks = world.wait_until(|it| {
        assert_eq!(it.player.altitude.shown(), it.grid.relief.lifts[0].height);
        it.heard("lift_stop")
    });
    assert_eq!((ticks, world.feet()), (70, 2.0));
    world.walk_to(4.5);
    world.hold(IDLE, 400);
    assert_eq!((world.stand(), world.lift()), ((4, 2.0), 2.0));
}

#[test]
fn a_lift_goes_back_with_one_who_stays_on_and_sooner_if_it_is_used() {
    for (command, wait) in [(IDLE, 210), (OPERATE, 35)] {
        let mut world = lofty(">...", &[LIFT]);
        world.walk_to(2.5);
        world.wait_until(|it| it.feet() == 2.0);
        world.tick(command);
        assert!(world.wait_until(|it| it.feet() < 2.0).abs_diff(wait) <= 1);
        world.wait_until(|it| {
            assert!(!it.player.altitude.is_falling());
            it.feet() == 0.0
        });
    }
}

#[test]
fn a_lift_comes_to_whoever_stands_beside_it_at_either_end() {
    let mut above = lofty(">8...", &[LIFT, "0,0 = floor height=2"]);
    above.hold(IDLE, 200);
    assert_eq!(above.lift(), 0.0);
    above.walk_to(1.3);
    above.hold(IDLE, 200);
    assert_eq!(above.lift(), 2.0);

    let mut below = lofty(">...", &["2,0 = floor height=2 + lift to=0 seconds=1"]);
    below.hold(FORWARD, 20);
    assert_eq!(below.stand(), (1, 0.0));
    below.wait_until(|it| it.lift() == 0.0);
}

#[test]
fn a_rider_on_the_edge_is_drawn_clear_of_the_landing_and_the_lintel() {
    let down = ["0,0 = floor height=2", "2,0 = floor height=2 + lift to=0"];
    let up = [LIFT, "1,0 = ceiling beams height=1"];
    for (rows, places, end) in [(">8..", down, 0.0), (">..8", up, 2.0)] {
        let mut world = lofty(rows, &places);
        world.walk_to(2.1);
        world.wait_until(|it| it.heard("lift_stop"));
        assert_eq!(world.stand(), (2, end));
    }
}

#[test]
fn a_lift_turns_back_rather_than_crush() {
    let mut world = lofty(">...", &[LIFT, "2,0 = ceiling beams height=2"]);
    world.walk_to(2.5);
    world.wait_until(|it| it.feet() > 1.2);
    world.wait_until(|it| {
        assert!(it.feet() <= 1.25);
        it.feet() == 0.0
    });
    world.walk_to(3.5);
    assert_eq!(world.kit.health, 100);
}

#[test]
fn one_who_falls_down_the_shaft_is_brought_back_up() {
    let mut world = lofty(
        ">8..",
        &["2,0 = lift to=2 seconds=4", "0,0 = floor height=2"],
    );
    world.walk_to(2.5);
    world.wait_until(|it| !it.player.altitude.is_falling());
    assert!(world.feet() < 1.0);
    world.wait_until(|it| it.feet() == 2.0);
    world.walk_to(0.5);
}

#[test]
fn a_corpse_and_what_it_dropped_ride_too() {
    let places = [LIFT, "0,0 = floor height=2", "2,0 = sentry"];
    let mut world = lofty(">8..", &places);
    world.strike(0, 1000);
    world.walk_to(1.6);
    assert_eq!(world.lying(), ["dropped_ammo"]);
    world.wait_until(|it| it.lift() == 2.0);
    assert_eq!(world.feet_of(0), 2.0);
    world.walk_to(2.4);
    assert!(world.lying().is_empty());
}
