//! What a release wrote and drew, today's program still reads and draws. `scripts/freeze-release`
//! made the samples with the release's own program, and nothing here can write them.
//!
//! Where the release drew a frame wrongly, `corrections.json` has the new hash beside the old. The
//! program's `ui::corrections` shows which pixels differ.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use gridcast::Frame;
use serde::Deserialize;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::support::{command, test_data};

/// Each release, with the hash of its manifest, which in turn holds the hash of every released file.
const RELEASES: [(&str, &str); 1] = [("13efe18", "656f6e770d4625a0")];

/// Stands for the folder of other people's data in a run's command.
const DATA: &str = "$GRIDCAST_TEST_DATA/";

#[derive(Deserialize)]
struct Manifest {
    runs: Vec<Run>,
    files: BTreeMap<String, String>,
}

/// A command, and what the release made of it.
#[derive(Deserialize)]
struct Run {
    name: String,
    command: String,
    /// What `replay --json` printed.
    report: Option<Value>,
    /// The hash of each frame's pixels.
    frames: Vec<String>,
}

/// A frame that the release drew wrongly.
#[derive(Deserialize)]
struct Correction {
    run: String,
    frame: usize,
    released: String,
    corrected: String,
}

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

fn manifests() -> impl Iterator<Item = Manifest> {
    RELEASES.into_iter().map(|(commit, expected)| {
        let bytes = std::fs::read(format!("tests/released/{commit}/manifest.json")).unwrap();
        assert_eq!(
            hash(&bytes),
            expected,
            "the manifest of {commit} has changed"
        );
        let mut manifest: Manifest = serde_json::from_slice(&bytes).unwrap();
        let bytes = std::fs::read(format!("tests/released/{commit}/corrections.json")).unwrap();
        for correction in serde_json::from_slice::<Vec<Correction>>(&bytes).unwrap() {
            let run = manifest
                .runs
                .iter_mut()
                .find(|run| run.name == correction.run);
            let frame = &mut run.expect(&correction.run).frames[correction.frame];
            assert_eq!(*frame, correction.released, "{}", correction.run);
            *frame = correction.corrected;
        }
        manifest
    })
}

impl Run {
    fn arguments(&self, frames: &Path) -> Vec<OsString> {
        let in_data = |word: &str| {
            word.strip_prefix(DATA)
                .map_or(word.into(), |path| test_data(path).into())
        };
        let output: [OsString; 2] = match self.report {
            Some(_) => ["--frames".into(), frames.into()],
            None => ["--output".into(), frames.join("frame.png").into()],
        };
        self.command.split(' ').map(in_data).chain(output).collect()
    }

    fn assert_unchanged(&self) {
        let (name, folder) = (&self.name, tempfile::tempdir().unwrap());
        let output = command()
            .args(self.arguments(folder.path()))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{name}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        if let Some(report) = &self.report {
            assert_eq!(
                &serde_json::from_slice::<Value>(&output.stdout).unwrap(),
                report,
                "{name}"
            );
        }
        let mut paths = Vec::from_iter(
            folder
                .path()
                .read_dir()
                .unwrap()
                .map(|entry| entry.unwrap().path()),
        );
        paths.sort();
        let frames = Vec::from_iter(
            paths
                .iter()
                .map(|path| hash(Frame::open(path).unwrap().rgba())),
        );
        assert_eq!(frames, self.frames, "{name}: gridcast {}", self.command);
    }
}

fn assert_runs_unchanged(is_wanted: impl Fn(&Run) -> bool) {
    let runs = Vec::from_iter(
        manifests()
            .flat_map(|manifest| manifest.runs)
            .filter(is_wanted),
    );
    assert!(!runs.is_empty());
    runs.iter().for_each(Run::assert_unchanged);
}

#[test]
fn no_released_file_has_changed() {
    for (path, expected) in manifests().flat_map(|manifest| manifest.files) {
        let bytes = std::fs::read(&path).expect(&path);
        assert_eq!(
            hash(&bytes),
            expected,
            "{path} is released: put new content beside it"
        );
    }
}

#[test]
fn released_recordings_end_as_they_did_through_the_same_frames() {
    assert_runs_unchanged(|run| run.report.is_some() && !run.command.contains(DATA));
}

#[test]
fn released_levels_look_as_they_did() {
    assert_runs_unchanged(|run| run.report.is_none() && !run.command.contains(DATA));
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn wolfenstein_3d_plays_and_looks_as_it_did() {
    assert_runs_unchanged(|run| run.command.contains(DATA));
}
