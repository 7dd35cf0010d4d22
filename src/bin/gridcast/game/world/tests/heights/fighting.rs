use super::*;

fn gazing(slope: Option<f64>, crouch: f64) -> Command {
    Command {
        gaze: Gaze::new(slope, crouch),
        ..IDLE
    }
}

fn target_of(world: &World, command: Command) -> Option<usize> {
    let mut world = world.clone();
    world.tick(command);
    world.exposed_target()
}

#[test]
fn a_shot_follows_the_crosshair_up_and_down() {
    // Four tiles off, the one is drawn from 2 to 3, and the other from -2 to -1.
    let up = lofty(">...8", &["4,0 = sentry"]);
    let down = lofty(">....", &["1,0 to 4,0 = floor height=-2", "4,0 = sentry"]);
    let hits = |world, slope| target_of(world, gazing(Some(slope), 0.0)).is_some();
    assert_eq!(
        [0.0, 0.3, 0.5, 0.7].map(|it| hits(&up, it)),
        [false, false, true, false]
    );
    assert_eq!(
        [0.0, -0.3, -0.5, -0.7].map(|it| hits(&down, it)),
        [false, false, true, false]
    );
}

#[test]
fn a_shot_is_helped_only_without_free_look_and_prefers_what_is_straight_ahead() {
    let high = "3,0 = sentry on=roof + ceiling beams height=1 top=1.125";
    let (one, both) = (
        lofty(">.....", &[high]),
        lofty(">.....", &[high, "5,0 = sentry"]),
    );
    assert_eq!(target_of(&one, IDLE), Some(0));
    assert_eq!(target_of(&one, gazing(Some(0.0), 0.0)), None);
    assert_eq!(target_of(&both, IDLE), Some(1));
    assert_eq!(target_of(&both, gazing(Some(0.4), 0.0)), Some(0));
}

#[test]
fn a_parapet_stops_low_shots_and_hides_one_who_crouches() {
    let mut world = lofty(">.....", &["1,0 = wall stone height=0.45", "5,0 = sentry"]);
    assert_eq!(target_of(&world, gazing(Some(0.0), 0.0)), Some(0));
    assert_eq!(target_of(&world, gazing(Some(-0.06), 0.0)), None);
    assert_eq!(target_of(&world, gazing(None, 1.0)), None);
    world.tick(gazing(None, 1.0));
    assert!(!world.has_line_to(&world.actors[0]));
}

#[test]
fn a_giant_is_hit_as_high_as_it_is_drawn() {
    let at_its_head = gazing(Some(0.3), 0.0);
    let hits = |sentry| target_of(&lofty(">...1", &[sentry]), at_its_head);
    assert_eq!(
        [hits("4,0 = sentry"), hits("4,0 = sentry scale=2")],
        [None, Some(0)]
    );
}

#[test]
fn a_blade_does_not_reach_a_high_ledge() {
    let health = |rows| {
        let mut world = lofty(rows, &["1,0 = sentry"]);
        (world.kit.weapon, world.kit.chosen_weapon) = (0, 0);
        world.hold(FIRE, 14);
        world.actors[0].health
    };
    assert!(health(">2") < 30 && health(">3") == 30);
}

#[test]
fn a_fireball_is_thrown_up_or_down_and_bursts_on_what_is_in_its_way() {
    let flight = |rows, places: &[&str], then: fn(&mut World)| {
        let mut world = lofty(rows, &[places, &["9,0 = colossus"]].concat());
        world.strike(0, 0);
        world.wait_until(|it| it.count_of("fireball") > 0);
        then(&mut world);
        world.kit.health = 100;
        while world.count_of("fireball") > 0 && world.count_of("blast") == 0 {
            world.actors[0].timer = 99;
            world.tick(IDLE);
        }
        world.kit.health < 100
    };
    assert!(flight(">........8", &[], |_| {}));
    assert!(flight(">....9....", &["0,0 = floor height=6"], |_| {}));
    let step_down = |world: &mut World| world.place_player(centre_of([1, 0]), 0);
    assert!(!flight(">........8", &["0,0 = floor height=2"], step_down));
}

#[test]
fn a_level_with_no_heights_takes_no_notice_of_the_gaze() {
    let [mut plain, mut nodding] = [(); 2].map(|()| live(&["#>..s#"], &["s = sentry"]));
    let gaze = Gaze::new(Some(0.4), 1.0);
    plain.hold(FIRE, 30);
    nodding.hold(Command { gaze, ..FIRE }, 30);
    assert_eq!(plain.play_hash(), nodding.play_hash());
}
