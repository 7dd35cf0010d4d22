use super::*;

/// Sets an enemy on the player, and waits for its first blow.
fn hunt(mut world: World) -> World {
    world.strike(0, 0);
    for _ in 0..3000 {
        world.tick(IDLE);
        if world.kit.health < 100 {
            return world;
        }
    }
    panic!("it got no further than {:?}", world.actors[0].goal);
}

#[test]
fn a_hound_goes_round_by_the_stairs() {
    let places = ["0,0 = floor height=1", "1,0 = hound"];
    let world = hunt(lofty(">..... 4..... 44321.", &places));
    assert_eq!(world.feet_of(0), 1.0);
}

#[test]
fn a_hound_crosses_a_bridge_and_passes_under_one() {
    let bridge = "1,0 to 5,0 = ceiling beams height=0.75 top=1";
    let over = [bridge, "0,0 = floor height=1", "6,0 = hound"];
    assert_eq!(hunt(lofty(">.....4", &over)).feet_of(0), 1.0);
    assert_eq!(
        hunt(lofty(">......", &[bridge, "6,0 = hound"])).feet_of(0),
        0.0
    );
}

#[test]
fn a_hound_jumps_down_one_tile_and_no_more() {
    assert_eq!(hunt(lofty(">....44", &["6,0 = hound"])).feet_of(0), 0.0);
    let mut world = lofty(">55", &["2,0 = hound"]);
    world.strike(0, 0);
    world.hold(IDLE, 500);
    assert_eq!((world.feet_of(0), world.kit.health), (1.25, 100));
}

#[test]
fn a_hound_calls_a_lift_and_rides_it() {
    let places = [
        "0,0 = floor height=2",
        "4,0 = floor height=2 + lift to=0 seconds=1",
        "7,0 = hound",
    ];
    assert_eq!(hunt(lofty(">888....", &places)).feet_of(0), 2.0);
}

#[test]
fn a_patrol_takes_stairs_and_stops_at_a_drop() {
    let places = ["1,0 = sentry facing=east patrol"];
    let mut world = lofty("..1234... 999999999 ...>.....", &places);
    world.hold(IDLE, 1500);
    assert_eq!((world.actors[0].goal, world.feet_of(0)), ([5, 0], 1.0));
}

#[test]
fn an_enemy_under_a_bridge_does_not_bar_the_way_over_it() {
    let places = [
        "0,0 = floor height=1",
        "1,0 to 5,0 = ceiling beams height=0.75 top=1",
        "3,0 = hound",
    ];
    let mut world = lofty(">.....4", &places);
    world.walk_to(6.5);
    assert_eq!((world.feet(), world.kit.health), (1.0, 100));
}

#[test]
fn sight_passes_over_a_low_wall_and_under_a_bridge_but_not_through_either() {
    let sees = |rows, place| {
        let world = lofty(rows, &["6,0 = sentry facing=west", place]);
        world.has_line_to(&world.actors[0])
    };
    assert!(sees(">..2...", "") && !sees(">..3...", ""));
    assert!(sees(">......", "3,0 = ceiling beams height=0.75 top=1"));
    assert!(!sees(">......", "3,0 = ceiling beams height=0.25 top=1"));
    assert!(sees(">.....8", "") && !sees(">..8888", ""));
    assert!(!sees(
        ">.....8",
        "2,0 to 4,0 = ceiling beams height=1 top=1.25"
    ));
}

#[test]
fn noise_goes_over_a_wall_but_not_through_a_roof_or_a_shut_door() {
    let wakes = |place: &str| {
        let mut world = lofty(
            "...#... >...... ...#...",
            &["6,1 = sentry facing=east", place],
        );
        world.player.angle = 180 * DEGREE;
        world.hold(FIRE, 120);
        world.actors[0].is_alert
    };
    let hall = "0,0 to 6,2 = ceiling beams height=2";
    assert!(wakes("3,1 = wall stone height=3") && wakes(hall));
    assert!(!wakes(&format!("{hall} \n 3,1 = door")));
    assert!(!wakes(&format!("{hall} \n 3,1 = wall stone")));
}
