//! `check` follows wires, teleporters and alcoves.

use gridcast::Level;

use super::faults_of;
use super::reach::Reach;
use super::rules::Rules;
use super::ways::Ways;
use crate::views::ViewName;

const LOST: &str = "exit is unreachable from the start, by any order of switches";

/// Three rooms in a row, with the doors `a` at 4,1 and `b` at 8,1, and the exit at 11,1.
fn rooms(places: &str) -> Level {
    let walls = "#############";
    let map = format!(
        "version = 2\nceiling_height = 3\n[grid]\n{walls}\n#>..........#\n{walls}\n[places]\n\
         4,1 = door id=a\n8,1 = door id=b\n11,1 = exit floor\n{places}"
    );
    Level::from_text(&map).unwrap()
}

#[track_caller]
fn assert_faults(cases: &[(&str, &[&str])]) {
    for (places, expected) in cases {
        for view in [ViewName::Free, ViewName::Crawler] {
            let faults = faults_of(&rooms(places), view, Default::default()).unwrap();
            let causes = Vec::from_iter(faults.iter().map(|fault| &fault.cause));
            assert_eq!(causes, *expected, "{places}");
        }
    }
}

#[test]
fn a_driven_door_opens_only_by_a_sender_in_reach() {
    assert_faults(&[
        ("2,0 = switch target=a", &[]),
        ("6,0 = switch target=a", &[LOST]),
        ("2,0 = switch north target=a", &[LOST]),
        ("2,1 = plate target=a action=shut", &[LOST]),
        (
            "2,0 = switch target=r\n0,0 = trigger id=r target=a delay=3",
            &[],
        ),
        ("2,0 = switch target=c\n6,1 = door id=c key=gold", &[]),
        (
            "2,0 = switch target=z",
            &["switch leads nowhere: nothing has the id \"z\""],
        ),
    ]);
}

#[test]
fn the_order_of_switches_counts() {
    let seesaw = "6,1 = door id=c open\n2,0 = switch target=a,c";
    assert_faults(&[
        (seesaw, &[LOST]),
        (&format!("{seesaw}\n5,0 = switch target=c"), &[]),
        (&format!("{seesaw}\n3,0 = switch target=a once"), &[]),
        // The way to the door leads over a trigger that shuts it.
        (
            "2,0 = switch target=b\n6,1 = trigger target=b action=shut",
            &[LOST],
        ),
        (
            "2,0 = switch target=b\n6,1 = trigger target=b action=shut once",
            &[],
        ),
        (
            "2,0 = switch target=b once\n6,1 = trigger target=b action=shut once",
            &[],
        ),
        (
            "2,0 = switch target=b\n6,1 = trigger target=b action=shut delay=2",
            &[],
        ),
    ]);
}

#[test]
fn lifts_and_pushwalls_wait_for_their_wires() {
    let ledge = "9,1 = lift to=1 id=up\n10,1 to 11,1 = floor height=1\n";
    assert_faults(&[
        (&format!("{ledge}9,0 = switch target=up"), &[]),
        // It leaves before the player is on it.
        (&format!("{ledge}2,0 = switch target=up"), &[LOST]),
        (&format!("{ledge}2,0 = switch target=up delay=5"), &[]),
        // It still stands in the corridor where it comes to rest.
        ("5,1 = secret id=p\n2,0 = switch target=p", &[LOST]),
    ]);
}

#[test]
fn teleporters_and_alcoves_are_ways_to_things() {
    let (shut, pad) = ("10,0 = switch target=a\n", "= teleporter target=there\n");
    let vault = "6,1 = door key=gold\n";
    assert_faults(&[
        (&format!("{shut}2,1 {pad}6,1 = marker spot id=there"), &[]),
        // Nobody walks over a teleporter.
        (
            &format!("3,1 {pad}2,1 = marker spot id=there"),
            &["exit is unreachable from the start"],
        ),
        (&format!("{vault}2,0 = alcove gold_key"), &[]),
        (
            &format!("{vault}7,0 = alcove gold_key"),
            &[
                "gold key is unreachable from the start",
                "exit is unreachable from the start",
            ],
        ),
    ]);
}

#[test]
fn a_hole_is_mere_floor_in_the_free_view() {
    let level = rooms("3,1 = hole target=back\n2,1 = marker spot id=back");
    let count = |view| faults_of(&level, view, Default::default()).unwrap().len();
    assert_eq!([ViewName::Free, ViewName::Crawler].map(count), [0, 1]);
}

/// A row of rooms, each with a switch for the door to the next.
fn switchyard(count: usize, last: &str) -> Level {
    let (walls, floor) = ("#".repeat(2 * count + 6), ".".repeat(2 * count + 3));
    let room = |it: usize| {
        format!(
            "{},0 = switch target=d{it}\n{},1 = door id=d{it}\n",
            2 * it + 1,
            2 * it + 2
        )
    };
    let (places, end) = (String::from_iter((0..count).map(room)), 2 * count + 1);
    let last = last.replace('X', &end.to_string());
    let last = last.replace('Y', &(end + 1).to_string());
    let map = format!(
        "version = 2\n[grid]\n{walls}\n#>{floor}#\n{walls}\n[places]\n{places}{},1 = exit floor\n{last}",
        end + 3
    );
    Level::from_text(&map).unwrap()
}

#[test]
fn a_hall_of_switches_is_given_up_on_before_it_fills_the_memory() {
    let hall = format!("{}\n.{}\n", ".".repeat(150), "S".repeat(149)).repeat(70);
    let level = Level::from_text(&format!(
        "version = 2\n[legend]\nS = switch target=a\n[grid]\n{hall}[places]\n0,0 = start\n\
         5,0 = door id=a"
    ));
    let level = level.unwrap();
    let rules = Rules::of(&level, ViewName::Free, None).unwrap();
    assert!(!Reach::of(Ways::of(&level, false), &rules).is_certain);
}

#[test]
fn many_switches_do_not_hang_the_search() {
    let verdict = |level: Level| {
        let rules = Rules::of(&level, ViewName::Free, None).unwrap();
        let reach = Reach::of(Ways::of(&level, false), &rules);
        (reach.is_certain, super::faults::find(&rules, &reach).len())
    };
    assert_eq!(verdict(switchyard(60, "")), (true, 0));
    let behind_itself = "Y,1 = door id=z\nY,0 = switch target=z";
    assert_eq!(verdict(switchyard(60, behind_itself)), (true, 1));
    let hopeless = "Y,1 = door id=z open\nX,1 = trigger target=z action=shut";
    assert_eq!(verdict(switchyard(4, hopeless)), (true, 1));
    assert_eq!(verdict(switchyard(60, hopeless)), (false, 0));
}
