//! `--episode`, with the built-in game and with Wolfenstein 3D's data.

use std::path::Path;

use super::synthetic::{Files, Map};
use crate::support::command;

/// The exit status, and all that is printed.
fn run(args: &str, folder: &Path) -> (i32, String) {
    let output = command()
        .args(args.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat());
    (output.status.code().unwrap(), printed.unwrap())
}

fn picture(args: &str, folder: &Path) -> Vec<u8> {
    let (status, message) = run(
        &format!("render --size 32x20 --renderer cpu -o a.png{args}"),
        folder,
    );
    assert_eq!(status, 0, "{message}");
    std::fs::read(folder.join("a.png")).unwrap()
}

#[test]
fn the_flag_picks_a_built_in_episode_and_the_first_needs_none() {
    let folder = tempfile::tempdir().unwrap();
    let [plain, first, second, named] =
        ["", " --episode 1", " --episode 2", " stormgate"].map(|args| picture(args, folder.path()));
    assert!(plain == first && first != second && second == named);
}

#[test]
fn a_level_counts_within_an_episode_of_the_original() {
    let maps = vec![Map::room(); 23];
    let folder = Files::wolf("WL6").with_maps(&maps, true).save();
    let checked = |flags: &str| {
        let (_, printed) = run(&format!("check . {flags}"), folder.path());
        let numbers = printed
            .lines()
            .filter_map(|line| line.split_once(". ")?.0.parse().ok());
        numbers.collect::<Vec<u32>>()
    };
    assert_eq!(checked("--episode 2 --level 3"), [13]);
    assert_eq!(checked("--episode 3"), [21, 22, 23]);
    assert_eq!(checked("--level 13"), [13]);
}

#[test]
fn an_episode_that_is_not_there_is_refused_by_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let twelve = vec![Map::room(); 12];
    for (name, files) in [
        ("one", Files::wolf("WL1")),
        ("two", Files::wolf("WL6").with_maps(&twelve, true)),
        ("spear", Files::spear("SOD")),
    ] {
        std::fs::create_dir(folder.join(name)).unwrap();
        files.save_in(&folder.join(name), str::to_owned);
    }
    let assert_refused = |args: &str, cause: &str| {
        let (status, message) = run(args, folder);
        assert!(status == 2 && message.contains(cause), "{args}: {message}");
    };
    for command in [
        "play",
        "render -o a.png",
        "check",
        "compare",
        "bench",
        "replay --demo 1",
    ] {
        assert_refused(
            &format!("{command} --episode 3"),
            "--episode is 3, but must be 1 or 2",
        );
    }
    for (flags, cause) in [
        ("--episode 0", "--episode"),
        ("one --episode 2", "one has only episode 1"),
        ("two --episode 4294967295", "two has episodes 1 to 2"),
        (
            "two --episode 1 --level 11",
            "--level is 11, but must be from 1 to 10",
        ),
        ("spear --episode 1", "spear has no episodes"),
        ("highkeep --episode 2", "highkeep has no episodes"),
        ("--view crawler --episode 2", "dungeon has no episodes"),
    ] {
        assert_refused(&format!("render -o a.png {flags}"), cause);
    }
}
