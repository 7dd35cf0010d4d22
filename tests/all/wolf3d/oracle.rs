//! Frames and counts against those of Wolf4SDL on the shareware maps.

use std::collections::HashMap;

use gridcast::{Campaign, Frame, Role};

use crate::support::{succeeds, test_data};

/// The least share of pixels that must match: in the frame, and in each block.
const GATE: [f64; 2] = [0.975, 0.55];
const BLOCK: u32 = 40;
/// A pixel matches if its colour occurs this near to it, which allows for Wolf4SDL's coarse arithmetic.
const SLACK: u32 = 2;

fn rows(file: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(test_data(file)).unwrap();
    let mut lines = text.lines().map(|line| line.split(',').map(str::to_owned));
    let header = lines.next().unwrap();
    lines
        .map(|fields| header.clone().zip(fields).collect())
        .collect()
}

fn counted_from_one(field: &str) -> u32 {
    field.parse::<u32>().unwrap() + 1
}

/// The share of matching pixels in the frame and in its worst block.
fn scores(ours: &Frame, theirs: &Frame) -> [f64; 2] {
    let [width, height] = ours.size();
    let mut matches = vec![0; (width / BLOCK * height / BLOCK) as usize];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let near = |at: u32| at.saturating_sub(SLACK)..=at + SLACK;
        let is_ours = |(near_x, near_y)| theirs.pixel(near_x, near_y) == ours.pixel(x, y);
        let is_match = is_ours((x, y))
            || near(y)
                .flat_map(|y| near(x).map(move |x| (x, y)))
                .any(is_ours);
        matches[(y / BLOCK * (width / BLOCK) + x / BLOCK) as usize] += u32::from(is_match);
    }
    let worst = *matches.iter().min().unwrap();
    [
        f64::from(matches.iter().sum::<u32>()) / f64::from(width * height),
        f64::from(worst) / f64::from(BLOCK * BLOCK),
    ]
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn every_frame_passes_the_gate() {
    let (poses, folder) = (rows("oracle/poses.csv"), tempfile::tempdir().unwrap());
    let (data, output) = (
        test_data("wolf3d-shareware"),
        folder.path().join("frame.png"),
    );
    let mut failures = Vec::new();
    for pose in &poses {
        let mut flags = format!(
            "--level={} --skill=4 --size=640x400 --square-pixels --renderer=cpu",
            counted_from_one(&pose["map"])
        );
        for (flag, columns) in [
            ("at", "eye_x eye_y angle_deg"),
            ("door", "door_x door_y door_open"),
            ("push", "push_x push_y push_dir push_dist"),
        ] {
            let values: Vec<_> = columns
                .split(' ')
                .map(|column| pose[column].as_str())
                .collect();
            if !values[0].is_empty() {
                flags += &format!(" --{flag}={}", values.join(","));
            }
        }
        let flags: Vec<_> = flags.split(' ').collect();
        let mut args: Vec<&dyn AsRef<std::ffi::OsStr>> = vec![&"render", &data, &"-o", &output];
        args.extend(flags.iter().map(|flag| flag as &dyn AsRef<_>));
        succeeds(&args);
        let theirs =
            Frame::open(test_data(&format!("oracle/frames/{}.png", pose["name"]))).unwrap();
        let [whole, block] = scores(&Frame::open(&output).unwrap(), &theirs);
        let line = format!(
            "{}: {:.2}% of the frame, {:.1}% of its worst block",
            pose["name"],
            whole * 100.0,
            block * 100.0
        );
        println!("{line}");
        if whole < GATE[0] || block < GATE[1] {
            failures.push(line);
        }
    }
    assert_eq!((poses.len(), failures), (48, Vec::new()));
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn every_census_row_matches() {
    let (census, campaign) = (
        rows("oracle/census.csv"),
        Campaign::open(test_data("wolf3d-shareware")).unwrap(),
    );
    assert_eq!(census.len(), 40);
    for row in census {
        let level = campaign
            .level(
                counted_from_one(&row["map"]),
                counted_from_one(&row["difficulty"]),
            )
            .unwrap();
        let count = |roles: &[Role]| {
            level
                .things()
                .iter()
                .filter(|thing| roles.contains(&thing.role()))
                .count()
        };
        for (column, ours) in [
            ("doors", count(&[Role::Door])),
            ("kill_total", count(&[Role::Enemy])),
            ("secret_total", count(&[Role::Secret])),
            ("treasure_total", count(&[Role::Treasure])),
            (
                "statics",
                count(&[Role::Decoration, Role::Pickup, Role::Treasure]),
            ),
            ("start_x", level.start().position()[0] as usize),
            ("start_y", level.start().position()[1] as usize),
            ("start_angle", level.start().degrees() as usize),
        ] {
            assert_eq!(ours.to_string(), row[column], "{column} of {row:?}");
        }
        assert_eq!(level.notes(), [""; 0]);
    }
}
