//! Importing, campaigns, pictures, links and snapshots.

use std::io::Write;

use base64::Engine;
use gridcast::{Campaign, Files, Frame, Role};
use serde_json::json;

use super::{STARTER, downloaded, frame, opened};
use crate::editor::{Editor, File};

fn png(side: u32) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let rgba = (0..side * side).flat_map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), 255]);
    Frame::from_rgba(side, side, &Vec::from_iter(rgba))
        .unwrap()
        .to_png()
        .unwrap()
}

fn assert_imports_as_the_same_level(campaign: &Campaign, name: &str) {
    let level = campaign.level(1, 3).unwrap();
    let editor = Editor::open_campaign(campaign).unwrap();
    let imported = downloaded(&editor);
    assert_eq!(imported.things().len(), level.things().len(), "{name}");
    for degrees in [0.0, 100.0, 200.0, 290.0] {
        let [expected, actual] =
            [&level, &imported].map(|it| frame(it, &it.sprites(), it.start().facing(degrees)));
        assert!(expected == actual, "{name} at {degrees}\n{}", editor.text());
    }
}

#[test]
fn other_formats_import_as_the_same_level() {
    let folder = tempfile::tempdir().unwrap();
    gridcast::Level::write_starter(folder.path()).unwrap();
    let cub = "NO wall.png\nSO wall.png\nWE wall.png\nEA wall.png\nF 20,30,40\nC 90,90,200\n\n11111\n10N01\n11111\n";
    let code = "int map[3][4] = {{1,1,2,1}, {1,0,0,3}, {1,1,1,1}};";
    for (name, bytes) in [
        ("a.cub", cub.into()),
        ("a.c", code.into()),
        ("wall.png", png(8)),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    for name in ["level.tmx", "heights.tmx", "a.cub", "a.c"] {
        assert_imports_as_the_same_level(&Campaign::open(folder.path().join(name)).unwrap(), name);
    }
    assert_imports_as_the_same_level(&Campaign::built_in(), "built in");
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn wolfenstein_imports_with_its_walls_and_says_what_is_lost() {
    let data = std::path::PathBuf::from(std::env::var("GRIDCAST_TEST_DATA").unwrap());
    let campaign = Campaign::open(data.join("wolf3d-shareware")).unwrap();
    let mut editor = Editor::open_campaign(&campaign).unwrap();
    let levels = [campaign.level(1, 3).unwrap(), downloaded(&editor)];
    for role in [
        Role::Enemy,
        Role::Door,
        Role::Secret,
        Role::Treasure,
        Role::Exit,
    ] {
        let [theirs, ours] = [0, 1].map(|it| {
            levels[it]
                .things()
                .iter()
                .filter(|it| it.role() == role)
                .count()
        });
        assert_eq!(theirs, ours, "{role:?}");
    }
    let through_one_lens = |level: &gridcast::Level| {
        let view = gridcast::View::new(160, 100, level.start());
        gridcast::Renderer::cpu()
            .render(level.scene(), &view)
            .unwrap()
    };
    assert!(through_one_lens(&levels[0]) == through_one_lens(&levels[1]));
    let project = editor.ask(json!({"op": "project"}));
    assert_eq!(project["levels"].as_array().unwrap().len(), 10);
    assert!(project["losses"][0].as_str().unwrap().contains("enemies"));
}

#[test]
fn a_campaign_keeps_its_comments_and_its_exits_when_reordered() {
    let campaign = "# Mine\r\nversion = 1\r\nlevels = ['./a.map', 'b.map'] # in order\r\n";
    let files = [
        ("a.map", "next = 2\n#>.#\n"),
        ("b.map", "#.<#\n"),
        ("campaign.toml", campaign),
    ];
    let files: Vec<File> = files.map(|(name, text)| (name.into(), text.into())).into();
    let mut editor = Editor::open_dropped(files.clone()).unwrap();
    assert_eq!(editor.files(), files);
    editor.ask(json!({"op": "move_level", "level": 1, "to": 0}));
    editor.ask(json!({"op": "campaign", "name": "name", "value": "A \"keep\""}));
    assert_eq!(editor.text(), "next = 1\n#>.#\n");
    let written = String::from_utf8(editor.files().pop().unwrap().1).unwrap();
    assert!(written.starts_with(
        "# Mine\r\nversion = 1\r\nlevels = [\"b.map\", \"a.map\"] # in order\r\nname = "
    ));
    assert_eq!(editor.ask(json!({"op": "add_level"}))["level"], 2);
    for copy in [
        Editor::from_snapshot(&editor.snapshot()),
        Editor::from_link(&editor.link().unwrap().text),
    ] {
        assert_eq!(copy.unwrap().files(), editor.files());
    }
    (0..3).for_each(|_| drop(editor.ask(json!({"op": "undo"}))));
    assert_eq!(editor.files(), files);
}

#[test]
fn a_dropped_picture_mends_its_map_and_goes_in_the_zip() {
    let mut editor = opened("[legend]\nW = wall art/mine.png\n[grid]\nW>.W\n");
    assert!(editor.add_picture("mine.png", b"no picture").is_err());
    let change = editor.add_picture("mine.png", &png(8)).unwrap();
    assert!(
        change.contains(r#""errors":[]"#) && change.contains(r#""picture":"art/mine.png""#),
        "{change}"
    );
    assert_eq!(editor.download().unwrap().0, "level.zip");
    assert!(downloaded(&editor).is_solid(0, 0));
    assert_eq!(editor.thumbnail("#102030", 1).unwrap(), [16, 32, 48, 255]);

    editor.add_picture("unused noise.png", &png(160)).unwrap();
    let link = editor.link().unwrap();
    assert_eq!(link.left_out.len(), 1);
    assert!(Editor::from_link(&link.text).unwrap().errors.is_empty());
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    let link = |bundle: &[u8]| {
        let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), Default::default());
        encoder.write_all(bundle).unwrap();
        format!(
            "1.{}",
            base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(encoder.finish().unwrap())
        )
    };
    let named = |name: &str| {
        link(format!("{}\n#>#", json!({"files": [[name, 3]], "levels": [name]})).as_bytes())
    };
    assert!(Editor::from_link(&named("a.map")).is_ok());
    let good = opened(STARTER).link().unwrap().text;
    for (link, cause) in [
        (String::new(), "not a link"),
        (good.replacen('1', "2", 1), "newer"),
        (good[..good.len() / 2].into(), "cut short"),
        ("1.".repeat(40_000), "limit of 60000"),
        (link(&vec![0; 3 << 20]), "limit of 2 MiB"),
        (named("../a.map"), "cannot be the name"),
        (named("/a.map"), "cannot be the name"),
        (named("a.html"), "holds only maps"),
        (named("C:\\a.map"), "cannot be the name"),
    ] {
        let error = format!("{:#}", Editor::from_link(&link).err().unwrap());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_trial_starts_where_the_eye_is_and_changes_nothing() {
    let editor = opened(STARTER);
    let eye = gridcast::Camera::at(10.25, 2.5).facing(45.0);
    let (files, number) = editor.trial(Some(eye)).unwrap();
    let campaign = Campaign::open_in(&Files::memory(files).unwrap(), "campaign.toml").unwrap();
    assert_eq!(campaign.level(number, 3).unwrap().start(), eye);
    assert_eq!(editor.text(), STARTER);
    let view = editor
        .level()
        .view(64, 40, editor.live.start(), editor.level().look());
    assert!(editor.pick(&view, 32, 20).contains(r#""part":"door""#));
}

#[test]
fn the_first_forms_of_a_snapshot_and_a_link_still_open() {
    let bundle = "{\"files\":[[\"a.map\",4]],\"levels\":[\"a.map\"],\"shown\":0}\n#>.#";
    let editor = Editor::from_snapshot(format!("gridcast project 1\n{bundle}").as_bytes()).unwrap();
    assert_eq!(editor.download().unwrap(), ("a.map".into(), b"#>.#".into()));
    assert_eq!(
        Editor::from_link("1.q1ZKy8xJLVayio5WStTLTSxQ0jGJjdVRykktS80BCUNFgULFGfnleUpWBrVcynZ6ygA")
            .unwrap()
            .text(),
        "#>.#"
    );
}

#[test]
fn a_zip_opens_again_as_the_same_project() {
    let files = Editor::open_campaign(&Campaign::built_in())
        .unwrap()
        .files();
    let zipped = crate::editor::zip(&files).unwrap();
    assert_eq!(
        Editor::open_dropped(vec![("keep.zip".into(), zipped)])
            .unwrap()
            .files(),
        files
    );
}
