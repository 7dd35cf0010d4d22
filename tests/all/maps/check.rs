use super::*;
use crate::support::{gridcast, succeeds};

const LEGEND: &str = "[legend]\nX = exit switch\nG = door key=gold\nk = gold_key\n? = secret\n$ = coins\ns = sentry\nb = barrel\n[grid]\n";

#[test]
fn each_fault_is_found_at_its_place() {
    let folder = Folder::new();
    for (grid, faults) in [
        ("######\n#>kG?X\n######", &[][..]),
        (
            "######\n#>.#.X\n######",
            &["11:6: exit is unreachable from the start"],
        ),
        (
            "######\n#>.Gk#\n######",
            &["11:5: gold key is unreachable from the start"],
        ),
        (
            "######\n#>.G.#\n######",
            &["11:4: door needs the gold key, which is not in the level"],
        ),
        (
            "######\n#>.D.#\n#....#\n######",
            &["11:4: door has no wall on its south side"],
        ),
        (
            "####\n#>.#\n####\n[places]\n1,1 = stone",
            &["11:2: start is inside a wall"],
        ),
    ] {
        let output = gridcast(&[
            &"check",
            &folder.write("keep.map", format!("{LEGEND}{grid}")),
        ]);
        let report = String::from_utf8(output.stdout).unwrap();
        assert_eq!(
            Vec::from_iter(
                report
                    .lines()
                    .filter_map(|line| Some(line.split_once("keep.map:")?.1))
            ),
            faults
        );
        assert_eq!(output.status.code(), Some(faults.len() as i32));
    }
}

#[test]
fn keys_come_from_the_rules_that_the_level_is_played_with() {
    let folder = Folder::new();
    let pack = "version = 1\n[actors]\nsentry.drops = ['gold_key']\ncolossus.drops = []\n\
                hound.steps.die = ['5 die become:sentry', 'goto dead']\n[pickups]\nseal.key = 'gold'\nseal.art.sheet = 'pickups/crown'";
    folder.write("pack.toml", pack);
    for (settings, thing, gives_key) in [
        ("", "colossus", true),
        ("", "sentry", false),
        ("pack = pack.toml", "colossus", false),
        ("pack = pack.toml", "sentry", true),
        ("pack = pack.toml", "hound", true),
        ("pack = pack.toml", "pickup seal", true),
        ("view = crawler", "colossus", true),
        ("view = crawler", "gold_key", true),
        ("view = crawler", "sentry", false),
    ] {
        let map = format!("{settings}\n{LEGEND}######\n#>.G.X\n######\n[places]\n2,1 = {thing}");
        let output = gridcast(&[&"check", &folder.write("keep.map", map)]);
        assert_eq!(
            output.status.code(),
            Some(i32::from(!gives_key)),
            "{settings}: {thing}: {output:?}"
        );
    }
}

#[test]
fn json_has_the_counts() {
    let (folder, map) = (
        Folder::new(),
        format!("name = A \"B\"\n{LEGEND}##########\n#>kG$$s?b#\n##########"),
    );
    let report: serde_json::Value = serde_json::from_str(&succeeds(&[
        &"check",
        &folder.write("a.map", map),
        &"--json",
    ]))
    .unwrap();
    let level = &report["levels"][0];
    assert_eq!(
        ["doors", "enemies", "secrets", "treasures", "statics"]
            .map(|key| level[key].as_u64().unwrap()),
        [1, 1, 1, 2, 4]
    );
    assert_eq!(level["name"], "A \"B\"");
}

#[test]
fn the_plan_rings_the_faults() {
    let folder = Folder::new();
    let (map, plan) = (
        folder.write(
            "keep.map",
            format!("{LEGEND}########\n#>s.#k.X\n#.D.####\n########"),
        ),
        folder.write("plan.png", ""),
    );
    assert_eq!(
        gridcast(&[&"check", &map, &"--plan", &plan]).status.code(),
        Some(1)
    );
    gridcast::testing::assert_golden(&Frame::open(plan).unwrap(), "tests/golden/plan.png");
}

#[test]
fn our_own_levels_have_no_faults_or_notes_at_any_skill() {
    for skill in ["1", "4"] {
        let output = gridcast(&[&"check", &"--skill", &skill]);
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}
