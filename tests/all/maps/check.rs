use super::*;
use crate::support::{command, gridcast, succeeds};

const LEGEND: &str = "[legend]\nX = exit switch\nG = door key=gold\nk = gold_key\n? = secret\n$ = coins\ns = sentry\nb = barrel\n[grid]\n";

#[test]
fn each_fault_is_found_at_its_place() {
    let folder = Folder::new();
    for (grid, faults) in [
        ("########\n#>kG?..#\n#####X##", &[][..]),
        // A pushwall with no room stays put, and one in a corridor goes on blocking it.
        (
            "######\n#>kG?X\n######",
            &["11:6: exit is unreachable from the start"],
        ),
        (
            "#######\n#>?...X\n#######",
            &["11:7: exit is unreachable from the start"],
        ),
        (
            "######\n#>..k#\n######\n[places]\n2,1 to 3,1 = exit floor",
            &["11:5: gold key is unreachable from the start"],
        ),
        ("#####\n#>..X\n#####\n[places]\n2,1 = medkit blocks", &[]),
        (
            "#####\n#>b.X\n#####",
            &["11:5: exit is unreachable from the start"],
        ),
        (
            "####\n#>.#\n####\n[places]\n1,1 = barrel",
            &["11:2: start is stuck in the barrel"],
        ),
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

/// The status, and all that is printed.
pub fn check(path: &Path, flags: &[&str]) -> (i32, String) {
    let output = command()
        .arg("check")
        .arg(path)
        .args(flags)
        .output()
        .unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

#[track_caller]
pub fn assert_says((status, said): (i32, String), expected: i32, words: &[&str]) {
    assert_eq!(status, expected, "{said}");
    for word in words {
        assert!(said.contains(word), "{word:?} is not in: {said}");
    }
}

/// A corridor in plain colours, which is quick to load.
fn corridor(settings: &str, places: &str) -> String {
    format!(
        "floor = #444\nceiling = #222\n{settings}\n[legend]\nW = wall #a53\n[grid]\nWWWWWW\nW>...W\nWWWWWW\n[places]\n{places}"
    )
}

fn check_campaign(folder: &Folder, levels: &[String], flags: &[&str]) -> (i32, String) {
    let names = &["a.map", "b.map", "c.map"][..levels.len()];
    for (name, level) in names.iter().zip(levels) {
        folder.write(name, level);
    }
    let campaign = folder.write("campaign.toml", format!("version = 1\nlevels = {names:?}"));
    check(&campaign, flags)
}

#[test]
fn a_missing_exit_is_a_fault_only_where_another_level_follows() {
    let (folder, bare) = (Folder::new(), corridor("", ""));
    let before_bare =
        |first, flags: &[&str]| check_campaign(&folder, &[first, bare.clone()], flags);
    let fault = "a.map: the level has no exit, but level 2 follows it\n";
    assert_says(before_bare(bare.clone(), &[]), 1, &[fault, "1 fault"]);
    assert_says(before_bare(corridor("", "4,1 = exit floor"), &[]), 0, &[]);
    assert_says(
        before_bare(corridor("next = end", ""), &[]),
        0,
        &["b.map: no exit leads to level 2"],
    );

    let crawler = ["--view", "crawler", "--level", "1"];
    assert_says(
        before_bare(corridor("", "4,1 = pickup spear picture=#fff"), &crawler),
        0,
        &[],
    );
    let walled_in = corridor("", "3,1 = wall #fff\n4,1 = pickup spear picture=#fff");
    assert_says(before_bare(walled_in, &crawler), 1, &[fault]);

    folder.write(
        "boss.toml",
        "version = 1\nactors.hound.steps.die = ['5 die win', 'goto dead']",
    );
    let boss = corridor("pack = boss.toml", "4,1 = hound");
    assert_says(before_bare(boss, &["--level", "1"]), 0, &[]);
}

#[test]
fn a_campaign_is_followed_by_its_next_and_secret_exits() {
    let folder = Folder::new();
    let (exit, both) = ("4,1 = exit floor", "4,1 = exit floor\n2,0 = exit secret");
    let check = |levels: [(&str, &str); 3]| {
        let levels = levels.map(|(settings, places)| corridor(settings, places));
        check_campaign(&folder, &levels, &["--view", "crawler"])
    };
    let (status, said) = check([
        ("secret_next = c", both),
        ("next = end", exit),
        ("next = b", exit),
    ]);
    assert!(status == 0 && !said.contains("no exit leads"), "{said}");
    let circle = check([
        ("secret_next = c", both),
        ("next = end", exit),
        ("next = c", exit),
    ]);
    assert_says(circle, 1, &["c.map: the campaign never ends", "1 fault"]);
}

#[test]
fn the_view_and_the_pack_may_be_named() {
    let folder = Folder::new();
    let pack = folder.write(
        "keys.toml",
        "version = 1\nactors.hound.drops = ['gold_key']",
    );
    let pack = pack.to_str().unwrap();
    let map = folder.write("a.map", corridor("", "2,1 = hound\n3,1 = door key=gold"));
    assert_says(check(&map, &[]), 1, &["needs the gold key"]);
    assert_says(check(&map, &["--pack", pack]), 0, &[]);
    let crawled = check(&map, &["--pack", pack, "--view", "crawler"]);
    assert_says(crawled, 0, &["no faults"]);
    let without_pack = check(&map, &["--view", "crawler"]);
    assert_says(without_pack, 1, &["needs the gold key"]);
    let dungeon = succeeds(&[&"check", &"--view", &"crawler"]);
    assert_eq!(dungeon.lines().count(), 2, "{dungeon}");
}

#[test]
fn every_sound_that_cannot_be_heard_is_a_fault() {
    let folder = Folder::new();
    folder.write("noise.wav", "not a sound");
    folder.write(
        "rules.toml",
        "version = 1\nactors.sentry.sounds.alert = 'halt.wav'\nsounds = { door_open = 'dor_open', switch = 'noise.wav' }",
    );
    let map = folder.write("a.map", corridor("pack = rules.toml\nmusic = lost.wav", ""));
    let words = ["halt.wav", "dor_open", "noise.wav", "lost.wav", "4 faults"];
    assert_says(check(&map, &[]), 1, &words);
}

#[test]
fn every_error_of_every_level_is_given_at_once() {
    let levels = [
        corridor("fog = grey", "2,1 = barel\n3,1 = wall lost.png"),
        corridor("", "4,1 = exit floor"),
        corridor("", "2,1 = enemy sentri\n3,1 = pickup medkitt"),
    ];
    let (status, said) = check_campaign(&Folder::new(), &levels, &[]);
    assert!(
        !said.contains("more error") && !said.contains("no faults"),
        "{said}"
    );
    let words = [
        "grey",
        "\"barrel\"?",
        "lost.png",
        "2. b: doors 0",
        "\"sentry\"?",
        "\"medkit\"?",
    ];
    assert_says((status, said), 2, &words);
}

#[test]
fn what_play_would_tell_is_told() {
    let folder = Folder::new();
    let map = folder.write(
        "a.map",
        corridor("view = crawler\npar = 30\nfogg = none", ""),
    );
    assert_says(check(&map, &[]), 0, &["par", "did you mean \"fog\"?"]);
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
