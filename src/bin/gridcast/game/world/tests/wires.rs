//! Each word of wires, on a small map.

use super::*;
use crate::game::DEGREE;
use crate::game::testing::{FORWARD, OPERATE, lofty_map};
use crate::game::world::{Body, Hint, Outcome};
use crate::relief;

/// A flat corridor from 1,1 to 10,1. The player is at 2,1, and faces the wall at 2,0.
fn corridor(places: &[&str]) -> World {
    let grid = "############\n#.^........#\n############";
    let map = format!(
        "version = 2\n[grid]\n{grid}\n[places]\n{}",
        places.join("\n")
    );
    checked(&map)
}

/// See [`lofty_map`].
fn lofty(rows: &str, places: &[&str]) -> World {
    checked(&lofty_map(rows, places))
}

fn checked(map: &str) -> World {
    let world = world_in(map, "emberkeep", Mode::Live);
    assert_eq!(world.wiring().faults(), []);
    world
}

impl World {
    fn press_use(&mut self) {
        self.tick(IDLE);
        self.tick(OPERATE);
    }

    /// Stands the player in the middle of a tile of the corridor.
    fn stand_at(&mut self, x: i32, degrees: i32) {
        self.place_player(centre_of([x, 1]), degrees * DEGREE);
    }

    fn lift_height(&self) -> f64 {
        relief::in_tiles(self.grid.relief.lifts[0].height)
    }
}

#[test]
fn a_switch_opens_and_shuts_a_door_that_no_hand_moves() {
    let mut world = corridor(&["2,0 = switch target=a", "5,1 = door id=a key=gold"]);
    for (hint, opening) in [
        (Hint::DoorHeldShut, 0),
        (Hint::DoorHeldOpen, 0xFFFF),
        (Hint::DoorHeldShut, 0),
    ] {
        world.stand_at(4, 0);
        world.press_use();
        assert_eq!(world.signs.hint(), Some(hint));
        world.hold(IDLE, 500);
        assert_eq!(
            (world.doors[0].opening, world.signs.hint()),
            (opening, None)
        );
        world.stand_at(2, 90);
        world.press_use();
        assert!(world.heard("switch"));
        world.hold(IDLE, 70);
    }
}

#[test]
fn a_switch_works_once_if_it_says_so_and_only_from_its_own_face() {
    let mut world = corridor(&[
        "2,0 = switch target=a once",
        "4,1 = switch facing=east target=a",
        "8,1 = door id=a",
    ]);
    world.stand_at(3, 0);
    world.press_use();
    assert_eq!(world.doors[0].wire, Some(false));
    world.stand_at(2, 90);
    world.press_use();
    world.press_use();
    assert_eq!(
        (world.doors[0].wire, world.signs.hint()),
        (Some(true), Some(Hint::SpentSwitch))
    );
}

#[test]
fn a_switch_far_below_or_above_the_player_is_out_of_reach() {
    for (feet, foot, works) in [(0, 0, true), (2, 2, true), (2, 0, false), (0, 2, false)] {
        let places = [
            &format!("0,0 = floor height={feet}"),
            &format!("1,0 = floor height={foot} + wall stone height=5 + switch target=a"),
            "3,0 = lift id=a to=1",
        ];
        let mut world = lofty(">...", &places);
        world.press_use();
        world.hold(IDLE, 10);
        assert_eq!(world.lift_height() > 0.0, works, "from {feet} to {foot}");
    }
}

#[test]
fn a_door_that_starts_open_shuts_only_once_the_player_is_clear() {
    let mut world = corridor(&["5,1 = door id=a open", "5,1 = trigger target=a"]);
    assert!(world.doors[0].is_open());
    world.stand_at(5, 0);
    world.hold(IDLE, 200);
    assert_eq!(
        (world.doors[0].wire, world.doors[0].is_open()),
        (Some(false), true)
    );
    world.hold(FORWARD, 100);
    assert_eq!(world.doors[0].opening, 0);
}

#[test]
fn a_woken_enemy_cannot_open_a_wires_door() {
    let mut world = corridor(&[
        "2,0 = switch target=b",
        "9,0 = switch target=a",
        "5,1 = door id=a",
        "8,1 = sentry id=b facing=east",
    ]);
    world.hold(IDLE, 100);
    assert!(!world.actors[0].is_alert);
    world.press_use();
    assert!(world.actors[0].is_alert);
    world.hold(IDLE, 700);
    assert!(world.doors[0].opening == 0 && world.actors[0].goal[0] > 5);
}

#[test]
fn a_plate_clicks_and_releases_a_held_enemy_once_its_place_is_free() {
    let mut world = corridor(&["4,1 = plate target=a delay=1", "8,1 = hound id=a held"]);
    world.hold(IDLE, 100);
    assert_eq!((world.actors[0].body, world.kills.total), (Body::Gone, 1));
    world.stand_at(4, 0);
    world.tick(IDLE);
    assert!(world.heard("plate"));
    world.stand_at(8, 0);
    world.hold(IDLE, 200);
    assert_eq!((world.actors[0].body, world.kit.health), (Body::Gone, 100));
    world.stand_at(2, 0);
    world.tick(IDLE);
    assert!(world.actors[0].is_shootable() && world.actors[0].is_alert && world.heard("teleport"));
}

#[test]
fn wired_pushwalls_slide_together_and_not_by_hand() {
    let mut world = corridor(&[
        "2,0 = switch target=a",
        "4,1 = secret stone id=a",
        "8,1 = secret stone id=a",
    ]);
    world.stand_at(3, 0);
    world.press_use();
    assert!(world.pushwalls.is_empty());
    world.stand_at(2, 90);
    world.press_use();
    world.hold(IDLE, 260);
    let rears = Vec::from_iter(world.pushwalls.iter().map(|it| it.rear()[0]));
    assert_eq!((rears, world.secrets.found), (vec![6, 10], 2));
}

#[test]
fn a_wired_lift_heeds_no_rider_and_turns_round_when_it_is_told() {
    let mut world = lofty(
        ">..",
        &["0,0 = lift id=a to=0.75 seconds=2", "1,0 = switch target=a"],
    );
    world.hold(IDLE, 300);
    assert_eq!(world.lift_height(), 0.0);
    world.press_use();
    world.hold(IDLE, 600);
    assert_eq!(relief::in_tiles(world.player.altitude.feet), 0.75);
    world.press_use();
    world.hold(IDLE, 70);
    assert!((0.35..0.4).contains(&world.lift_height()));
    world.press_use();
    world.hold(IDLE, 80);
    assert_eq!(world.lift_height(), 0.75);
}

#[test]
fn a_wired_lift_lets_a_rider_off_rather_than_crush_them_and_then_goes_on() {
    let mut world = lofty(
        ">...",
        &[
            "0,0 = lift id=a to=1.5 + ceiling beams height=1.75",
            "0,0 = trigger target=a once",
        ],
    );
    world.wait_until(|it| it.lift_height() > 0.5);
    world.wait_until(|it| it.lift_height() == 0.0);
    world.hold(FORWARD, 20);
    assert!(world.player.tile[0] > 1);
    world.wait_until(|it| it.lift_height() == 1.5);
}

#[test]
fn a_loop_of_wires_goes_round_once_a_tick() {
    let mut world = corridor(&[
        "2,0 = switch id=a target=a,b,gate",
        "9,1 = trigger id=b target=a,b",
        "5,1 = door id=gate",
    ]);
    world.press_use();
    let wishes = [(); 4].map(|()| {
        world.tick(IDLE);
        world.doors[0].wire == Some(true)
    });
    assert_eq!(wishes, [false, true, false, true]);
}

#[test]
fn a_sign_is_read_from_the_next_cell_while_it_is_faced() {
    let mut world = corridor(&["2,0 = sign text=\"Mind the gap\""]);
    world.press_use();
    assert_eq!(
        (world.sign_ahead(), world.heard("nothing")),
        (Some("Mind the gap"), false)
    );
    world.stand_at(2, 0);
    assert_eq!(world.sign_ahead(), None);
}

#[test]
fn an_alcove_gives_up_what_is_of_use_and_only_to_use() {
    let mut world = corridor(&["2,0 = alcove facing=south + gold_key + medkit"]);
    world.hold(FORWARD, 30);
    assert_eq!(world.lying().len(), 2);
    world.press_use();
    assert_eq!((world.kit.keys, world.lying()), (1, vec!["medkit"]));
    world.press_use();
    assert_eq!(world.signs.hint(), Some(Hint::NoNeed));
    world.kit.health = 50;
    world.press_use();
    assert!(world.lying().is_empty() && world.kit.health > 50);
}

#[test]
fn teleporters_lead_to_each_other_with_nothing_to_interpolate() {
    let mut world = corridor(&[
        "3,1 = teleporter id=a target=b facing=west",
        "9,1 = teleporter id=b target=a facing=south",
    ]);
    world.stand_at(3, 0);
    world.tick(IDLE);
    let player = world.player;
    assert_eq!(
        [player.position, player.previous_position],
        [centre_of([9, 1]); 2]
    );
    assert_eq!([player.angle, player.previous_angle], [270 * DEGREE; 2]);
    assert!(world.heard("teleport"));
    world.hold(IDLE, 51);
    assert_eq!(world.player.tile, [9, 1]);
    for x in [8, 9] {
        world.stand_at(x, 0);
        world.tick(IDLE);
    }
    assert_eq!(world.player.tile, [3, 1]);
}

#[test]
fn a_teleporter_kills_whoever_stands_at_its_far_end_and_wakes_that_room() {
    let mut world = corridor(&[
        "3,1 = teleporter target=b",
        "5,1 = door",
        "8,1 = marker spot id=b + sentry",
        "10,1 = sentry facing=west",
    ]);
    world.stand_at(3, 0);
    world.tick(IDLE);
    assert_eq!((world.player.tile, world.kills.found), ([8, 1], 1));
    world.wait_until(|it| it.actors[1].is_alert);
}

#[test]
fn a_floor_does_damage_at_once_and_each_second_until_death() {
    let mut world = corridor(&["4,1 = floor lava damage=40"]);
    world.stand_at(4, 0);
    let healths = [1, 69, 1, 70].map(|ticks| {
        world.hold(IDLE, ticks);
        world.kit.health
    });
    assert_eq!(
        (healths, world.outcome),
        ([60, 60, 20, 0], Some(Outcome::Died))
    );
    assert_eq!(world.signs.blows().count(), 0);
}

#[test]
fn a_bridge_keeps_feet_off_a_floor_that_does_damage() {
    let places = [
        "0,0 = floor height=1.5",
        "1,0 to 9,0 = floor lava damage=9 + ceiling beams height=1.25 top=1.5",
    ];
    let mut world = lofty(">.........", &places);
    world.hold(FORWARD, 40);
    assert!(world.player.tile[0] > 3 && world.kit.health == 100);
}
