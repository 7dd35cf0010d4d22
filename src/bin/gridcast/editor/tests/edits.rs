//! What each edit does to the text.

use serde_json::{Value, json};

use super::{STARTER, downloaded, feature, opened};
use crate::editor::Editor;

fn paint(editor: &mut Editor, rect: [i32; 4], phrase: &str) -> Value {
    let area = json!({"shape": "rect", "rect": rect});
    editor.make(json!({"edit": "paint", "area": area, "feature": feature(phrase)}))
}

/// The lines that are only in the old text, each after `-`, and those only in the new after `+`.
fn diff(old: &str, new: &str) -> Vec<String> {
    let only = |mark: char, one: &str, other: &str| {
        let lines = one
            .lines()
            .filter(|line| !other.lines().any(|it| it == *line));
        Vec::from_iter(lines.map(|line| format!("{mark}{line}")))
    };
    [only('-', old, new), only('+', new, old)].concat()
}

#[test]
fn an_edit_is_a_small_diff() {
    let cases: [([i32; 4], &str, &[&str]); 5] = [
        (
            [1, 3, 1, 3],
            "gold_key",
            &["-#.......#....#", "+#k......#....#"],
        ),
        (
            [1, 3, 1, 3],
            "wall pipes",
            &["-#.......#....#", "+P = wall pipes", "+#P......#....#"],
        ),
        ([2, 7, 3, 7], "floor dirt", &["+2,7 to 3,7 = floor dirt"]),
        (
            [4, 1, 4, 3],
            "floor planks",
            &["-4,1 to 4,3 = floor carpet", "+4,1 to 4,3 = floor planks"],
        ),
        (
            [1, 3, 1, 3],
            "floor height=-1",
            &["-version = 1", "+version = 2", "+1,3 = floor height=-1"],
        ),
    ];
    for (rect, phrase, expected) in cases {
        let mut editor = opened(STARTER);
        paint(&mut editor, rect, phrase);
        assert_eq!(diff(STARTER, &editor.text()), expected);
    }
}

#[test]
fn a_bare_grid_keeps_its_own_symbols_and_separators() {
    let mut editor = opened("1, 1, 1, 1\r\n1, >, 0, 1\r\n1, 0, 0, 1\r\n1, 1, 1, 1");
    paint(&mut editor, [2, 2, 2, 2], "wall stone");
    assert_eq!(
        editor.download().unwrap().1,
        b"1, 1, 1, 1\r\n1, >, 0, 1\r\n1, 0, 1, 1\r\n1, 1, 1, 1"
    );
}

#[test]
fn a_stroke_is_one_line_and_one_step() {
    let mut editor = opened(STARTER);
    for x in 9..13 {
        let area = json!({"shape": "cells", "cells": [[x, 3]]});
        editor.make(
            json!({"edit": "paint", "area": area, "feature": feature("floor dirt"), "gesture": 7}),
        );
    }
    assert_eq!(diff(STARTER, &editor.text()), ["+9,3 to 12,3 = floor dirt"]);
    assert_eq!(editor.ask(json!({"op": "undo"}))["undo"], Value::Null);
    assert_eq!(editor.text(), STARTER);
}

#[test]
fn a_preview_starts_from_the_heights_before_its_drag() {
    let mut editor = opened(STARTER);
    for by in [0.25, 1.0, 0.5] {
        let area = json!({"shape": "rect", "rect": [1, 6, 2, 7]});
        editor.make(json!({"edit": "height", "area": area, "of": "floor", "by": by, "gesture": 1, "replace": true}));
    }
    assert_eq!(editor.level().scene().ground_height(1, 6), Some(0.5));
    editor.ask(json!({"op": "cancel", "gesture": 1}));
    assert_eq!(editor.text(), STARTER);
}

#[test]
fn symbols_do_not_run_out_and_spent_ones_are_forgotten() {
    let mut editor = Editor::new();
    let first = editor.text();
    for number in 0..90 {
        let [x, y] = [number % 24, number / 24];
        paint(&mut editor, [x, y, x, y], &format!("wall #{number:06}"));
    }
    let scene = downloaded(&editor).scene().clone();
    let walls = (0..90).map(|it| {
        scene
            .cell(it % 24, it / 24)
            .unwrap()
            .face(gridcast::Side::North)
    });
    assert_eq!(std::collections::BTreeSet::from_iter(walls).len(), 90);
    paint(&mut editor, [0, 0, 23, 3], "wall stone");
    assert_eq!(diff(&first, &editor.text()), ["+[legend]"]);
}

#[test]
fn a_level_is_built_wired_and_copied_with_no_faults() {
    let mut editor = Editor::new();
    editor
        .make(json!({"edit": "room", "rect": [9, 5, 16, 11], "wall": "brick", "floor": "carpet"}));
    paint(&mut editor, [9, 8, 9, 8], "door");
    paint(&mut editor, [16, 6, 16, 6], "exit switch");
    editor.make(json!({"edit": "stairs", "rect": [11, 10, 14, 10], "toward": "east"}));
    editor.make(json!({"edit": "thin_wall", "from": [4, 7], "to": [6, 7], "picture": "wood", "seen_from": "south"}));
    let lever =
        editor.make(json!({"edit": "place", "at": [5.5, 11.5], "feature": feature("switch")}));
    editor.make(json!({"edit": "wire", "from": lever["made"], "to": {"cell": [9, 8]}}));
    assert_eq!(
        editor.ask(json!({"op": "check"})),
        json!([]),
        "{}",
        editor.text()
    );
    let level = downloaded(&editor);
    assert_eq!(level.scene().ground_height(14, 10), Some(1.0));
    assert!(
        level.has_inner_face(4, 7, gridcast::Side::North)
            && !level.has_inner_face(4, 6, gridcast::Side::South)
    );

    let clip = editor.ask(json!({"op": "copy", "rect": [2, 5, 10, 11]}));
    editor.make(json!({"edit": "resize", "north": 0, "east": 0, "south": 4, "west": 0}));
    editor.make(json!({"edit": "paste", "clip": clip, "at": [2, 13]}));
    let level = downloaded(&editor);
    let named = |name| Vec::from_iter(level.things().iter().filter_map(|it| it.property(name)));
    assert_eq!([named("id"), named("target")], [["door1", "door2"]; 2]);
    assert_eq!(level.start().position(), [4.5, 8.5]);
}

#[test]
fn a_fault_and_an_error_each_have_their_cell() {
    let mut editor = opened(STARTER);
    editor.make(
        json!({"edit": "erase", "area": {"shape": "cells", "cells": [[4, 1]]}, "what": "things"}),
    );
    let fault = editor.ask(json!({"op": "check"}))[0].take();
    assert_eq!(
        (&fault["severity"], &fault["cell"]),
        (&json!("fault"), &json!([8, 2]))
    );

    let broken = STARTER.replace("#.s.", "#.Z.");
    let mut editor = opened(&broken);
    assert_eq!(
        editor.ask(json!({"op": "plan"}))["errors"][0]["cell"],
        json!([2, 2])
    );
    assert_eq!(editor.download().unwrap().1, broken.as_bytes());
    assert_eq!(
        editor.make(json!({"edit": "text", "text": STARTER}))["errors"],
        json!([])
    );
}

#[test]
fn an_edit_of_a_large_map_touches_only_what_is_near() {
    let mut editor = opened(crate::editor::sample::map(128, 100).unwrap());
    let change = paint(&mut editor, [50, 50, 50, 50], "wall brick");
    assert_eq!(
        (&change["whole"], &change["plan"]["rect"]),
        (&json!(false), &json!([50, 50, 50, 50]))
    );
    let crate::editor::history::Act::Lines(_, delta) = &editor.history.done[0].acts[0] else {
        panic!("a painted cell changes lines");
    };
    assert_eq!(delta.weight(), 1);
}

#[test]
fn a_cancelled_drag_leaves_redo_as_it_was() {
    let mut editor = opened(STARTER);
    paint(&mut editor, [1, 3, 1, 3], "barrel");
    let painted = editor.text();
    editor.ask(json!({"op": "undo"}));
    editor.make(json!({"edit": "room", "rect": [1, 1, 5, 5], "wall": "wood", "gesture": 1}));
    editor.ask(json!({"op": "cancel", "gesture": 1}));
    editor.ask(json!({"op": "redo"}));
    assert_eq!(editor.text(), painted);
}

#[test]
fn pasted_code_becomes_a_map_at_its_first_edit() {
    let mut editor = Editor::new();
    let code = "// From a tutorial\nint map[3][4] = {{1,1,1,1}, {1,0,0,1}, {1,1,1,1}};";
    editor.make(json!({"edit": "text", "text": code}));
    paint(&mut editor, [1, 1, 1, 1], "barrel");
    assert!(editor.text().starts_with("// From a tutorial\n"));
    assert_eq!(downloaded(&editor).things()[0].kind(), "barrel");
    editor.ask(json!({"op": "undo"}));
    assert_eq!(editor.text(), code);
}

#[test]
fn a_level_with_errors_does_not_show_another() {
    let mut editor = opened(STARTER);
    editor.ask(json!({"op": "add_level"}));
    editor.make(json!({"edit": "text", "text": "[nonsense]"}));
    editor.ask(json!({"op": "select_level", "level": 0}));
    let change = editor.ask(json!({"op": "select_level", "level": 1}));
    assert_eq!(
        (&change["whole"], &change["size"]),
        (&json!(true), &json!([1, 1]))
    );
}
