//! `replay`, as a user runs it.

use std::ffi::OsStr;

use gridcast::{Campaign, Frame};
use serde_json::Value;

use crate::support::{refuses, succeeds, test_data};

fn shareware_trace(demo: &dyn AsRef<OsStr>) -> String {
    succeeds(&[
        &"replay",
        &test_data("wolf3d-shareware"),
        &"--demo",
        demo,
        &"--trace",
    ])
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn every_trace_matches_wolf4sdl_in_every_column_of_every_frame() {
    let demos = (0..4).map(|demo| {
        (
            format!("demo{demo}"),
            shareware_trace(&(demo + 1).to_string()),
        )
    });
    let recordings = [1, 3, 5, 7, 9, 10]
        .map(|floor| format!("bot/floor{floor}"))
        .into_iter();
    let recordings = recordings.map(|name| {
        (
            name.clone(),
            shareware_trace(&test_data(&format!("oracle/{name}.dem"))),
        )
    });
    let mut frames = 0;
    for (name, ours) in demos.chain(recordings) {
        let theirs = std::fs::read_to_string(test_data(&format!("oracle/{name}.csv"))).unwrap();
        ours.lines()
            .zip(theirs.lines())
            .for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{name}"));
        assert_eq!(ours.lines().count(), theirs.lines().count(), "{name}");
        frames += ours.lines().count() - 1;
    }
    assert_eq!(frames, 23_714);
}

#[test]
fn each_levels_demo_reaches_its_exit() {
    let campaign = Campaign::built_in();
    for number in 1..=campaign.level_count() {
        let report: Value = serde_json::from_str(&succeeds(&[
            &"replay",
            &"--demo",
            &number.to_string(),
            &"--json",
        ]))
        .unwrap();
        assert_eq!(report["level"], campaign.level(number, 3).unwrap().name());
        assert!(
            report["outcome"] == "exit" || report["outcome"] == "victory",
            "{report}"
        );
    }
}

#[test]
fn frames_are_written_in_order_and_alike_on_each_back_end() {
    let [cpu, gpu] = ["cpu", "gpu"].map(|renderer| {
        let folder = tempfile::tempdir().unwrap();
        let (map, demo) = (
            "tests/formats/pack-1.map",
            "--demo=tests/formats/recording-1.rec",
        );
        let flags = ["--every=50", "--size=96x60", "--json"];
        let report = succeeds(&[
            &"replay",
            &map,
            &demo,
            &"--frames",
            &folder.path(),
            &flags[0],
            &flags[1],
            &flags[2],
            &"--renderer",
            &renderer,
        ]);
        let count = serde_json::from_str::<Value>(&report).unwrap()["ticks"]
            .as_u64()
            .unwrap()
            .div_ceil(50);
        assert_eq!(folder.path().read_dir().unwrap().count() as u64, count);
        Vec::from_iter(
            (0..count)
                .map(|frame| Frame::open(folder.path().join(format!("{frame:06}.png"))).unwrap()),
        )
    });
    assert!(cpu == gpu && cpu[0] != cpu[1]);
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn a_demos_wav_has_music_throughout_and_each_shot_at_its_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let trace = succeeds(&[
        &"replay",
        &test_data("wolf3d-shareware"),
        &"--demo=1",
        &"--trace",
        &"--wav",
        &file.path(),
    ]);
    let ammo = Vec::from_iter(
        trace
            .lines()
            .skip(1)
            .map(|row| row.split(',').nth(5).unwrap().parse::<u32>().unwrap()),
    );
    let mut wav = hound::WavReader::open(file.path()).unwrap();
    let samples_in_tick = (2 * wav.spec().sample_rate * 4 / 70) as usize;
    let samples = Vec::from_iter(
        wav.samples::<i16>()
            .map(|sample| f64::from(sample.unwrap())),
    );
    assert_eq!(samples.len(), ammo.len() * samples_in_tick);

    let loudness = |ticks: std::ops::Range<usize>| {
        let part = &samples[ticks.start * samples_in_tick..ticks.end * samples_in_tick];
        (part.iter().map(|sample| sample * sample).sum::<f64>() / part.len() as f64).sqrt()
    };
    let music = (0..ammo.len() - 35)
        .step_by(35)
        .map(|tick| loudness(tick..tick + 35))
        .fold(f64::MAX, f64::min);
    assert!(music > 100.0, "the quietest two seconds are at {music}");
    let shots =
        Vec::from_iter((2..ammo.len() - 2).filter(|&tick| ammo[tick] + 1 == ammo[tick - 1]));
    assert!(shots.len() >= 10);
    shots.iter().for_each(|&tick| {
        assert!(
            loudness(tick..tick + 1) > 2.5 * music,
            "the shot of tick {tick}"
        )
    });
    assert!(
        loudness(shots[0]..shots[0] + 1) > 3.0 * loudness(shots[0] - 1..shots[0]),
        "the first shot begins in its own tick"
    );
}

#[test]
fn a_demo_that_cannot_be_played_is_named() {
    refuses(
        &[&"replay", &"--demo=0", &"--trace"],
        &["--demo", "from 1 to 4"],
    );
    refuses(
        &[&"replay", &"--demo=absent.rec", &"--trace"],
        &["absent.rec"],
    );
    refuses(
        &[&"replay", &"--demo=Cargo.toml", &"--trace"],
        &["Cargo.toml", "not a recording"],
    );
    refuses(
        &[
            &"replay",
            &"--demo=tests/formats/recording-1.rec",
            &"--trace",
        ],
        &["recording-1.rec", "other data"],
    );
}
