//! Random edits of many sorts of map. What is saved is what is shown, and undo gives the first bytes.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridcast::internal::editing::Pixels;
use gridcast::{Camera, Renderer};
use serde_json::{Value, json};

use super::{STARTER, downloaded, feature, frame, frame_by, opened};
use crate::editor::Editor;
use crate::editor::document::Dirty;
use crate::editor::live::Live;
use crate::editor::sample;

const EDITS: usize = 40;

#[rustfmt::skip]
const FEATURES: [&str; 40] = [
    "wall brick", "wall stone", "wall #123456", "wall bars", "wall wood height=0.5", "floor grass", "floor lava damage=5",
    "floor #802020", "ceiling sky", "ceiling rock", "ceiling beams height=2 top=2.5", "ambient #405060", "north marble",
    "east stone_moss", "solid", "passable", "door", "door_gold", "window", "secret", "secret brick", "exit switch", "exit floor",
    "start west", "light #f80 radius=3", "lamp", "barrel", "gold_key", "hound facing=south skill=1-2", "waypoint", "marker spot",
    "switch", "switch facing=south", "plate once", "trigger", "sign text=\"Mind + the = step\"", "alcove coins", "teleporter",
    "lift to=1.5", "stairs east to=1",
];

const PROPERTIES: [(&str, &str); 12] = [
    ("kind", "planks"),
    ("height", "0.5"),
    ("height", "-40"),
    ("facing", "north"),
    ("radius", "2.5"),
    ("key", "silver"),
    ("text", "a \"quoted\" // word\nand more"),
    ("side", "brick"),
    ("to", "0.75"),
    ("on", "roof"),
    ("skill", "4"),
    ("mine", "x y"),
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Some reach off the map, and some ask for what cannot be.
fn random_edit(rng: &mut Rng, editor: &mut Editor) -> Value {
    let [width, height] = editor.live.bounds().size();
    let mut cell = || [rng.i32(-1..=width), rng.i32(-1..=height)];
    let (at @ [x, y], far) = (cell(), cell());
    let near @ [right, bottom] = [x + rng.i32(-3..5), y + rng.i32(-3..5)];
    let rect = [x, y, right, bottom];
    let area = match rng.u8(..8) {
        0 => json!({"shape": "line", "from": at, "to": near}),
        1 | 2 => json!({"shape": "rect", "rect": rect}),
        3 => json!({"shape": "outline", "rect": rect}),
        4 if width * height < 500 => json!({"shape": "fill", "from": at}),
        _ => json!({"shape": "cells", "cells": [at]}),
    };
    let things = editor.ask(json!({"op": "plan"}))["plan"]["things"].take();
    let mut thing = || match rng
        .choice(things.as_array().unwrap())
        .filter(|_| rng.u8(..4) > 0)
    {
        Some(thing) => thing["ref"].clone(),
        None => json!({"cell": at, "index": 0}),
    };
    let (one, other) = (thing(), thing());
    let (side, amount) = (
        pick(rng, &["north", "east", "south", "west"]),
        f64::from(rng.i8(-3..9)) / 4.0,
    );
    let position = at.map(|at| f64::from(at) + pick(rng, &[0.0, 0.3, 0.5]));
    let (phrase, (name, value)) = (pick(rng, &FEATURES), pick(rng, &PROPERTIES));
    match rng.u8(..28) {
        0..8 => {
            json!({"edit": "paint", "area": area, "feature": feature(phrase), "keep_walls": rng.bool()})
        }
        8 | 9 => {
            json!({"edit": "erase", "area": area, "what": pick(rng, &["top", "things", "walls", "all"])})
        }
        10 => json!({"edit": "room", "rect": rect, "wall": "marble", "floor": "carpet"}),
        11 => {
            json!({"edit": "thin_wall", "from": at, "to": near, "picture": rng.bool().then_some("wood"), "seen_from": rng.bool().then_some(side)})
        }
        12..15 => {
            json!({"edit": "height", "area": area, "of": pick(rng, &["floor", "floor", "ceiling", "wall", "top"]), "by": amount})
        }
        15 => {
            json!({"edit": "stairs", "rect": [x, y, far[0], bottom], "toward": side, "to": amount})
        }
        16 => json!({"edit": "lift", "rect": rect, "to": amount}),
        17 => json!({"edit": "place", "at": position, "feature": feature(phrase)}),
        18 => json!({"edit": "move_feature", "feature": one, "to": position}),
        19 => json!({"edit": "remove", "feature": one}),
        20 | 21 => {
            json!({"edit": "set", "feature": one, "name": name, "value": (rng.u8(..4) > 0).then_some(value)})
        }
        22 => json!({"edit": "wire", "from": one, "to": other}),
        23 => json!({"edit": "move", "rect": rect, "by": [rng.i32(-2..3), rng.i32(-2..3)]}),
        24 => {
            json!({"edit": "paste", "clip": editor.attempt(&json!({"op": "copy", "rect": rect})).unwrap_or("?".into()), "at": far})
        }
        25 => {
            let [north, east, south, west] = [(); 4].map(|()| rng.i32(-2..3));
            json!({"edit": "resize", "north": north, "east": east, "south": south, "west": west})
        }
        26 => {
            let settings = [
                ("ceiling", "sky"),
                ("ambient", "#333"),
                ("ceiling_height", "3"),
                ("name", "A // B"),
                ("fog", "what"),
            ];
            let (name, value) = pick(rng, &settings);
            json!({"edit": "setting", "name": name, "value": rng.bool().then_some(value)})
        }
        _ => json!({"edit": "text", "text": format!("// Edit {}\n{}", rng.u8(..), editor.text())}),
    }
}

/// All of a shown level, in words that do not depend on the numbers of its textures.
fn description(live: &Live) -> Vec<String> {
    let (scene, mut names) = (live.level().scene(), std::collections::HashMap::new());
    let mut name = |texture: Option<gridcast::TextureId>| {
        let hash = || {
            Some(
                xxhash_rust::xxh3::xxh3_64(Pixels::of(scene, texture?)?.rgba.as_flattened()) as u16,
            )
        };
        *names.entry(texture).or_insert_with(hash)
    };
    let mut lines = Vec::from_iter(live.bounds().tiles().map(|tile| {
        let (cell, facts) = live.cell(tile).unwrap();
        let others = [
            Some(cell.floor()),
            cell.ceiling(),
            cell.door().map(|it| it.1),
            cell.roof(),
            cell.sides(),
            cell.roof_sides(),
        ];
        let pictures = (
            gridcast::Side::ALL.map(|side| name(cell.face(side))),
            others.map(&mut name),
        );
        let heights = (
            cell.floor_height(),
            cell.ground_height(),
            cell.ceiling_height(),
            cell.roof_top(),
        );
        format!(
            "{tile:?} {facts:?} {heights:?} {pictures:?} {:?}",
            cell.door().map(|it| it.0)
        )
    }));
    let mut placed = Vec::from_iter(scene.lights().map(|(_, light)| format!("{light:.6?}")));
    placed.extend(
        live.sprites()
            .iter()
            .map(|sprite| format!("sprite at {:.6?}", sprite.position())),
    );
    placed.sort();
    lines.extend(placed);
    lines
}

/// `renderer` has seen each earlier state of the scene, so it lights only what has changed.
fn assert_shows_what_is_saved(
    editor: &Editor,
    renderer: &mut Renderer,
    fresh: &mut Live,
    rng: &mut Rng,
    story: &str,
) {
    let saved = opened_as_saved(editor);
    fresh
        .update(&saved, Dirty::Everything)
        .unwrap_or_else(|error| panic!("{error}\n{story}"));
    let (shown, loaded) = (description(&editor.live), description(fresh));
    let difference = shown
        .iter()
        .zip(&loaded)
        .find(|(shown, loaded)| shown != loaded);
    assert_eq!((difference, shown.len()), (None, loaded.len()), "{story}");
    if saved.start().is_some() {
        assert_eq!(
            format!("{:.6?}", editor.live.start()),
            format!("{:.6?}", fresh.start()),
            "{story}"
        );
    }
    let [x, y] = editor
        .live
        .bounds()
        .size()
        .map(|side| rng.f64() * f64::from(side));
    let eye = Camera::at(x, y)
        .facing(rng.f64() * 360.0)
        .with_elevation(pick(rng, &[0.0, 0.0, 1.5]));
    let seen = frame_by(renderer, editor.level(), editor.sprites(), eye);
    assert!(
        seen == frame(fresh.level(), fresh.sprites(), eye),
        "{eye:?}\n{story}"
    );
}

fn opened_as_saved(editor: &Editor) -> crate::editor::document::Document {
    let document = editor.document();
    crate::editor::document::Document::open(&document.name, &document.bytes(), &document.files)
}

fn comments(text: &str) -> BTreeSet<String> {
    let comment = |line: &str| {
        line.strip_prefix("//")
            .or(line.split_once(" //").map(|it| it.1))
            .map(String::from)
    };
    text.lines().filter_map(comment).collect()
}

fn edit_at_random(map: &[u8], seed: u64) {
    let (mut editor, mut rng) = (opened(map), Rng::with_seed(seed));
    assert_eq!(editor.download().unwrap().1, map);
    let first_comments = comments(&editor.text());
    let (mut renderer, mut fresh, mut taken) = (Renderer::cpu(), Live::new(3), 0);
    for _ in 0..EDITS {
        let (before, mut edit) = (editor.text(), random_edit(&mut rng, &mut editor));
        if rng.u8(..4) == 0 {
            (edit["gesture"], edit["replace"]) =
                (json!(1), json!(rng.bool() && edit["edit"] != "text"));
        }
        match editor.attempt_edit(edit.clone()) {
            Ok(_) if editor.text() != before => taken += 1,
            Ok(_) => {}
            Err(_) => assert_eq!(editor.text(), before, "{edit}"),
        }
        if rng.u8(..8) == 0 {
            editor.ask(json!({"op": pick(&mut rng, &["undo", "undo", "redo"])}));
        }
        let story = format!("seed {seed}: {edit}\n{before}\nbecame\n{}", editor.text());
        assert!(
            comments(&editor.text()).is_superset(&first_comments),
            "{story}"
        );
        assert_shows_what_is_saved(&editor, &mut renderer, &mut fresh, &mut rng, &story);
    }
    assert!(taken >= EDITS / 5, "only {taken} edits changed anything");

    let (level, last) = (downloaded(&editor), editor.download().unwrap().1);
    let start = level.start().facing(33.0);
    assert!(
        frame(&level, &level.sprites(), start) == frame(editor.level(), editor.sprites(), start)
    );
    let steps = editor.history.done.len();
    (0..steps).for_each(|_| drop(editor.ask(json!({"op": "undo"}))));
    assert_eq!(editor.download().unwrap().1, map, "seed {seed}");
    assert_shows_what_is_saved(&editor, &mut renderer, &mut fresh, &mut rng, "all undone");
    let undone = editor.history.undone.len();
    let redone = (0..undone).map(|_| {
        editor.ask(json!({"op": "redo"}));
        editor.download().unwrap().1
    });
    assert!(
        last == map || Vec::from_iter(redone).contains(&last),
        "seed {seed}"
    );
}

/// `GRIDCAST_EDITOR_ROUNDS` asks for a longer run.
fn edit_each(maps: &[&[u8]]) {
    let rounds = std::env::var("GRIDCAST_EDITOR_ROUNDS").map_or(1, |it| it.parse().unwrap());
    for round in 0..rounds {
        for (number, map) in (0..).zip(maps) {
            edit_at_random(map, round * 100 + number);
        }
    }
}

#[test]
fn maps_with_sections_save_as_they_are_shown() {
    let utf16 = format!("\u{feff}{}", STARTER.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    let layered = "\u{feff}version = 2\nceiling = sky\n[legend]\n/ = east wood\n. = floor dirt\ng = floor grass\n[grid]\n\
        \t########\n\t#>.//..# // row\n\t#......#\n\t########\n[legend]\ng = barrel\n[grid]\n..\n.g..g\n\
        [heights]\nstep = 0.125\n########\n#.1122.#\n#..3...#\n[places]\n1.25,2.75 to 3,2 = lamp // lamps";
    edit_each(&[STARTER.as_bytes(), &utf16, layered.as_bytes()]);
}

#[test]
fn loosely_written_grids_save_as_they_are_shown() {
    edit_each(&[
        b"#######\n#>.D..#\n#######",
        b"The Hall\r\n\r\n  ########\r\n  #>     #\r\n  #  ##\r\n  #####\r\n",
        b"5 4\n12 12 12 12 12\n12  0  0  0  7\n12  0  0  0  7\n12 12 12 12 12\n",
        b"1,1,1,1,1,1\r1,,>,,,1\r1,0,0,\"2\",0,1\r1,1,1,1,1,1\r",
        b"# # # # # #\n# > . k . #\n# . . . . #\n# # # # # #\n[legend]\nk = gold_key // the key\n",
        b"[legend]\nrock = cave\n[grid]\nrock rock rock rock\nrock >    .    rock\nrock rock rock rock\n",
        b"| 1 | 1 | 1 | 1 |\n|---|---|---|---|\n| 1 | > | 0 | 1 |\n| 1 | 1 | 1 | 1 |\n",
    ]);
}

/// Only these are larger than an excerpt.
#[test]
fn large_maps_are_patched_as_they_would_be_loaded() {
    let highkeep = include_bytes!("../../../../../assets/maps/highkeep.map");
    edit_each(&[highkeep, sample::map(40, 9).unwrap().as_bytes()]);
}
