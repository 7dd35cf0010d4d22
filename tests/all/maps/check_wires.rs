//! What `check` says of wires and passages, and how the plan shows them.

use super::check::{assert_says, check};
use super::*;

#[test]
fn the_plan_shows_wires() {
    let folder = tempfile::tempdir().unwrap();
    Level::write_starter(folder.path()).unwrap();
    let (map, plan) = (
        folder.path().join("wires.map"),
        folder.path().join("plan.png"),
    );
    for view in ["free", "crawler"] {
        let (status, said) = check(&map, &["--view", view, "--plan", plan.to_str().unwrap()]);
        assert_eq!((status, said.lines().count()), (0, 2), "{said}");
    }
    let plan = Frame::open(plan).unwrap();
    gridcast::testing::assert_golden(&plan, "tests/golden/plan-wires.png");
}

fn corridor(places: &str) -> String {
    format!("version = 2\nview = crawler\n[grid]\n########\n#>.....#\n########\n[places]\n{places}")
}

#[test]
fn a_name_that_leads_nowhere_is_a_fault_at_its_place() {
    let folder = Folder::new();
    let map = folder.write(
        "a.map",
        corridor("3,1 = door id=gate\n2,1 = plate target=gaet"),
    );
    let fault =
        "a.map:5:3: plate leads nowhere: nothing has the id \"gaet\"; did you mean \"gate\"?";
    assert_says(check(&map, &[]), 1, &[fault]);
}

#[test]
fn passages_are_followed_from_level_to_level() {
    // The exit lies behind a wall and a locked door, and the way there is through the cellar.
    let upstairs = "2,1 = hole level=b.map target=under\n3,1 = wall\n4,1 = marker spot id=top\n\
                    5,1 = door key=gold\n6,1 = exit floor";
    let cellar = "2,1 = marker spot id=under\n3,1 = gold_key\n6,1 = passage level=a.map target=top";
    let folder = Folder::new();
    let map = folder.write("a.map", corridor(upstairs));
    for (from, to, status, said) in [
        ("", "", 0, "no faults"),
        ("gold_key", "coins", 1, "door needs the gold key"),
        ("id=under", "id=other", 1, "a.map:5:3: hole leads nowhere"),
        (
            "3,1 =",
            "5,1 = wall\n3,1 =",
            1,
            "b.map:5:7: passage is unreachable",
        ),
        ("target=top", "", 1, "a.map:5:7: exit is unreachable"),
    ] {
        folder.write("b.map", corridor(&cellar.replace(from, to)));
        assert_says(check(&map, &[]), status, &[said]);
    }
}
