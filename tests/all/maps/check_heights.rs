//! What `check` knows of climbing and falling, and how the plan shows it.

use super::check::{assert_says, check};
use super::*;

/// A digit is a floor so many quarters of a tile high. The first row of the grid is line 21.
fn yard(rows: &str, places: &str) -> String {
    let floor = |digit: u8| format!("{digit} = floor height={}\n", f64::from(digit) / 4.0);
    format!(
        "version = 2\nceiling = sky\nsky = #123\nfloor = #666\nwall_height = 4\n[legend]\n{}\
         # = wall #777\n_ = floor height=-1\nX = exit floor\nG = door #960 key=gold jamb=none\n\
         [grid]\n{}\n[places]\n{places}",
        String::from_iter((1..=9).map(floor)),
        rows.replace(' ', "\n")
    )
}

/// Both views must find the same.
#[track_caller]
fn assert_faults(cases: &[(&str, &str, &[&str])]) {
    let folder = Folder::new();
    for (rows, places, expected) in cases {
        let map = folder.write("a.map", yard(rows, places));
        for view in ["free", "crawler"] {
            let output = crate::support::gridcast(&[&"check", &map, &"--view", &view]);
            let report = String::from_utf8_lossy(&output.stdout);
            let lines = report.lines();
            let faults = Vec::from_iter(lines.filter_map(|it| Some(it.split_once("a.map:")?.1)));
            assert_eq!(faults, *expected, "{rows} with {places}: {output:?}");
            assert_eq!(output.status.code(), Some(faults.len().min(1) as i32));
        }
    }
}

#[test]
fn the_exit_is_in_reach_by_what_a_body_can_climb() {
    const LOST: &[&str] = &["21:4: exit is unreachable from the start"];
    assert_faults(&[
        (">12X", "", &[]),
        (">.2X", "", LOST),
        (">..X", "1,0 to 2,0 = wall height=0.25", &[]),
        (">..X", "1,0 = ceiling #444 height=0.75", &[]),
        (">..X", "1,0 = ceiling #444 height=0.7", LOST),
        // Each cell has the room, but the way between them has not.
        (">.1X", "1,0 = ceiling #444 height=0.9", LOST),
        (">.8X", "1,0 = lift to=2", &[]),
        (">.8X", "1,0 = lift to=1.5", LOST),
        (">.8X", "1,0 = lift to=2 + ceiling #444 height=2.5", LOST),
    ]);
}

#[test]
fn a_bridge_has_two_storeys_each_with_its_own_things() {
    let bridge = "1,0 to 2,0 = ceiling #444 height=0.75 top=1\n";
    let [under, on] = ["", " on=roof"].map(|on| format!("{bridge}2,0 = exit floor{on}\n"));
    let from_above = |places: &str| format!("{places}0,0 = floor height=1");
    let lost: &[&str] = &["21:3: exit is unreachable from the start"];
    assert_faults(&[
        (">..", &under, &[]),
        (">..", &on, lost),
        (">..", &from_above(&under), lost),
        (">..", &from_above(&format!("{on}1,0 = barrel\n")), &[]),
        (">..", &format!("{under}1,0 = barrel on=roof"), &[]),
    ]);
}

#[test]
fn a_switch_or_a_pushwall_works_only_from_its_own_height() {
    let lost: &[&str] = &["21:3: exit is unreachable from the start"];
    let secret = "1,0 = secret #a00";
    assert_faults(&[
        (">1.", "2,0 = exit #0a0", &[]),
        (
            ">8.#",
            "0,0 = floor height=2\n2,0 = exit #0a0 + floor height=0",
            lost,
        ),
        (">#.. #X##", secret, &[]),
        (
            ">#1. #X##",
            secret,
            &["22:2: exit is unreachable from the start"],
        ),
    ]);
}

#[test]
fn a_pit_with_no_way_out_is_one_fault_at_its_edge() {
    const PIT: &str = "22:1: pit has no way out, after a drop of 1.00 from cell 0,0";
    assert_faults(&[
        (">.X ___", "", &[PIT]),
        (">.. ___", "", &[PIT]),
        (">.X ___", "1,1 = lift from=-1 to=0", &[]),
        (">.X ___", "2,1 = exit floor", &[]),
        (
            ">...X ____#",
            "0,1 to 3,1 = stairs west from=-1.25 to=-0.25",
            &[],
        ),
        // A drop that the level goes on from is no pit.
        (">.X", "0,0 = floor height=3", &[]),
    ]);
}

#[test]
fn a_drop_is_a_fault_if_the_key_can_be_left_behind() {
    let ledge = |key: &str| format!("0,0 to 2,0 = floor height=1\n{key} = gold_key");
    let pit = "21:4: pit has no way out without the gold key, after a drop of 1.00 from cell 2,0";
    assert_faults(&[
        (
            ".>..GX ######",
            &format!("{}\n4,0 = north #777", ledge("0,0")),
            &[pit],
        ),
        (
            ".>..GX ######",
            &format!("{}\n4,0 = north #777", ledge("2,0")),
            &[],
        ),
    ]);
}

#[test]
fn a_body_may_stand_on_a_wall_but_needs_headroom() {
    assert_faults(&[
        ("#X", "0,0 = start", &[]),
        (">X.", "2,0 = wall + hound", &[]),
        (
            ">X.",
            "2,0 = ceiling #444 height=0.5 + hound",
            &["21:3: hound has 0.50 of headroom, and needs 0.75"],
        ),
    ]);
}

#[test]
fn stairs_and_lifts_that_no_body_can_use_earn_a_note() {
    let folder = Folder::new();
    for (places, note) in [
        (
            "1,0 to 2,0 = stairs east to=1",
            "21:3: the stairs rise 0.50 a step",
        ),
        (
            "1,0 to 2,0 = stairs east to=0.5 + ceiling #444",
            "21:3: a step of the stairs is under",
        ),
        (
            "1,0 = lift to=0.5 + ceiling #444",
            "21:2: the top of the lift is under",
        ),
    ] {
        let map = folder.write("a.map", yard(">..", places));
        assert_says(check(&map, &[]), 0, &[note]);
    }
}

#[test]
fn the_plan_shows_heights() {
    let folder = tempfile::tempdir().unwrap();
    Level::write_starter(folder.path()).unwrap();
    let plan = folder.path().join("plan.png");
    let flags = ["--plan", plan.to_str().unwrap()];
    assert_says(check(&folder.path().join("heights.map"), &flags), 0, &[]);
    let plan = Frame::open(plan).unwrap();
    gridcast::testing::assert_golden(&plan, "tests/golden/plan-heights.png");
}

#[test]
fn the_keep_has_no_fault_in_either_view() {
    let keep = Path::new("highkeep");
    let (status, said) = check(keep, &["--skill", "4"]);
    assert_eq!((status, said.lines().count()), (0, 2), "{said}");
    assert_says(check(keep, &["--view", "crawler"]), 0, &["no faults"]);
}
