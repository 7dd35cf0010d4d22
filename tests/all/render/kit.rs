//! Golden tests, `compare` and `bench`, as users meet them.

use std::panic::catch_unwind;
use std::path::Path;

use gridcast::testing::{assert_golden, difference};
use gridcast::{Camera, Frame, Renderer, Scene, View};
use serde_json::Value;

use crate::support::{command, refuses, succeeds, test_data};

fn failure_of(frame: &Frame, golden: &Path) -> String {
    *catch_unwind(|| assert_golden(frame, golden))
        .expect_err("the golden test passed")
        .downcast()
        .unwrap()
}

#[test]
fn one_level_of_one_pixel_fails_a_golden_test_and_leaves_three_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let (golden, frame) = (
        folder.path().join("one-pixel.png"),
        Frame::from_rgba(3, 2, &[100; 24]).unwrap(),
    );
    assert!(failure_of(&frame, &golden).contains("GRIDCAST_UPDATE_GOLDENS=1") && !golden.exists());
    frame.save(&golden).unwrap();
    for byte in 16..20 {
        let mut rgba = frame.rgba().to_vec();
        rgba[byte] += 1;
        let changed = Frame::from_rgba(3, 2, &rgba).unwrap();
        let message = failure_of(&changed, &golden);
        assert!(
            message.contains("1 pixel differs: the first, at 1,1"),
            "{message}"
        );
        let pattern = message.split_once("\nsee ").unwrap().1;
        let [expected, actual, picture] = ["expected", "actual", "difference"]
            .map(|kind| Frame::open(pattern.replace('*', kind)).unwrap());
        assert!(
            expected == frame
                && actual == changed
                && picture.pixel(1, 1) == Some([255, 0, 255, 255])
        );
    }
    assert_golden(&frame, &golden);
}

#[test]
fn frames_that_differ_in_depth_alone_differ() {
    let scene = Scene::from_text("[legend]\n# = wall #fff\n[grid]\n#>..#").unwrap();
    let [near, far] = [2.5, 1.5].map(|x| {
        Renderer::cpu()
            .render(
                &scene,
                &View::new(1, 1, Camera::at(x, 0.5)).with_depth(true),
            )
            .unwrap()
    });
    assert_eq!(near.rgba(), far.rgba());
    assert_eq!(
        difference(&near, &far).unwrap().to_string(),
        "1 pixel differs: the first, at 0,0, has depth 2.5, not 1.5"
    );
}

#[test]
fn compare_finds_no_difference() {
    let report: Value =
        serde_json::from_str(&succeeds(&[&"compare", &"--poses=22", &"--json"])).unwrap();
    assert_eq!(
        (&report["views"], &report["differing_pixels"]),
        (&22.into(), &0.into())
    );
}

#[test]
fn compares_report_has_the_driver_each_effect_and_each_pass() {
    let page = tempfile::NamedTempFile::new().unwrap();
    let printed = succeeds(&[
        &"compare",
        &"--poses=22",
        &"--size=96x60",
        &"--json",
        &"--report",
        &page.path(),
    ]);
    let report: Value = serde_json::from_str(&printed).unwrap();
    let page = std::fs::read_to_string(page.path()).unwrap();
    assert!(
        page.contains(report["adapter"].as_str().unwrap())
            && page.contains("<td>The Gatehouse<td>6"),
        "{page}"
    );
    for part in [
        "<td>Driver<td>",
        "<td>Moving lights<td>exact<td>exact<td>exact",
        "Effects: 0 pixels differ in 45 views",
        "Highkeep at 96x60",
        "<td>Whole frame<td>",
        "<td>Played frame, with its HUD<td>",
    ] {
        assert!(page.contains(part), "{part} is not in {page}");
    }
    assert!(page.contains("<td>Pass: played overlay<td>") != page.contains("no timestamps"));
    assert!(!page.contains("class=\"fail\""), "{page}");
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn compare_finds_no_difference_on_the_real_maps() {
    for (data, renderer) in [
        ("wolf3d-shareware", "gpu"),
        ("spear-demo", "gpu"),
        ("wolf3d-shareware", "cpu"),
    ] {
        let verdict = succeeds(&[
            &"compare",
            &test_data(data),
            &"--poses=60",
            &"--renderer",
            &renderer,
        ]);
        assert!(
            verdict.starts_with("0 pixels differ in 60 views"),
            "{verdict}"
        );
    }
}

#[test]
fn compare_fails_without_an_adapter_and_with_nothing_to_compare() {
    let output = command()
        .args(["compare", "--poses=1"])
        .env("WGPU_ADAPTER_NAME", "no such card")
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("no such card")
    );
    refuses(&[&"compare", &"--poses=0"], &["--poses"]);
    refuses(&[&"compare", &"--renderer=reference"], &["itself"]);
}

#[test]
fn bench_reports_every_contender() {
    let report: Value = serde_json::from_str(&succeeds(&[
        &"bench",
        &"--size=64x40",
        &"--frames=3",
        &"--json",
    ]))
    .unwrap();
    let levels = gridcast::internal::simd_renderers();
    let at_levels = levels
        .iter()
        .map(|(level, _)| format!("cpu_{}", level.to_lowercase()));
    let on_tour = ["gpu", "gpu_fill", "cpu", "cpu_fill", "textbook"];
    let played = ["game", "cpu_played", "cpu_bare", "gpu_played", "gpu_bare"];
    for name in
        &Vec::from_iter(at_levels.chain([on_tour, played].concat().into_iter().map(String::from)))
    {
        assert!(
            report["median_ms"][name].as_f64().unwrap() <= report["p99_ms"][name].as_f64().unwrap(),
            "{report}"
        );
    }
    assert!(report["adapter"].is_string() && report["ratios"]["cpu/cpu_fill"].is_f64());
    for ratio in [
        "gpu/gpu_mesh",
        "gpu/gpu_mesh_aniso",
        "gpu_played/gpu_bare",
        "cpu_played_p99/cpu_played",
    ] {
        assert!(report["ratios"][ratio].is_f64(), "{report}");
    }
    assert_eq!(report["recording"], "demo 1, in The Gatehouse");
}

#[test]
fn bench_plays_the_recording_that_is_named_and_does_without_one() {
    let recording = |flag: &dyn AsRef<std::ffi::OsStr>| {
        let output = succeeds(&[
            &"bench",
            &"--size=16x10",
            &"--frames=1",
            &"--renderer=cpu",
            &"--json",
            flag,
        ]);
        serde_json::from_str::<Value>(&output).unwrap()["recording"].take()
    };
    let named = recording(&"--demo=assets/demos/2.rec");
    assert!(
        named
            .as_str()
            .unwrap()
            .starts_with("assets/demos/2.rec, in ")
    );
    assert_eq!(recording(&"assets/crawler/dungeon.map"), Value::Null);
    refuses(&[&"bench", &"--demo=9"], &["--demo", "from 1 to 4"]);
}
