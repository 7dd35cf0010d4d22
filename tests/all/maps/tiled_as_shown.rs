//! What Tiled shows is what opens, or else a note says what was passed over.

use gridcast::{Camera, Files, Look, Role};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::*;

const SIDE: i32 = 8;
const START: &str = r#"<objectgroup><object id="1" type="start" x="24" y="24"/></objectgroup>"#;
const SET: &str = r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>"#;
const COLOURS: [[u8; 4]; 2] = [[200, 100, 50, 255], [0, 0, 255, 255]];

/// Opens a map from memory, beside `set.png`: one plain tile of each of `COLOURS`.
fn try_level(name: &str, map: String, others: &[(&str, &str)]) -> Result<Level, gridcast::Error> {
    let rgba = Vec::from_iter((0..32 * 16).flat_map(|at| COLOURS[at % 32 / 16]));
    let set = Frame::from_rgba(32, 16, &rgba)?.to_png()?;
    let others = others.iter().map(|&(name, text)| (name, text.into()));
    let files = Files::memory(
        [(name, map.into_bytes()), ("set.png", set)]
            .into_iter()
            .chain(others),
    )?;
    Campaign::open_in(&files, name)?.level(1, 3)
}

/// A map of 8x8 cells of 16 pixels.
fn map(contents: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">{SET}{contents}</map>"#
    )
}

#[track_caller]
fn level(contents: &str) -> Level {
    try_level("a.tmx", map(contents), &[]).unwrap()
}

fn layer(name: &str, attributes: &str, tiles: &[([i32; 2], u32)]) -> String {
    let number = |at| {
        tiles
            .iter()
            .find(|tile| tile.0 == [at % SIDE, at / SIDE])
            .map_or(0, |tile| tile.1)
    };
    let data = Vec::from_iter((0..SIDE * SIDE).map(|at| number(at).to_string())).join(",");
    format!(
        r#"<layer name="{name}" width="8" height="8" {attributes}><data encoding="csv">{data}</data></layer>"#
    )
}

fn objects(objects: &str) -> String {
    format!("{START}<objectgroup>{objects}</objectgroup>")
}

fn solid_cells(level: &Level) -> Vec<[i32; 2]> {
    let [width, height] = level.scene().size().map(|side| side as i32);
    let cells = (0..width * height).map(|at| [at % width, at / width]);
    cells.filter(|&[x, y]| level.is_solid(x, y)).collect()
}

/// The cells that one object of the class `solid` fills.
fn filled_by(attributes: &str, shape: &str) -> Vec<[i32; 2]> {
    solid_cells(&level(&objects(&format!(
        r#"<object type="solid" {attributes}>{shape}</object>"#
    ))))
}

fn cells_where(is_in: impl Fn(f64, f64) -> bool) -> Vec<[i32; 2]> {
    let cells = (0..SIDE * SIDE).map(|at| [at % SIDE, at / SIDE]);
    let middle = |at: i32| f64::from(at * 16 + 8);
    cells
        .filter(|&[x, y]| is_in(middle(x), middle(y)))
        .collect()
}

fn drawn(cells: &[[i32; 2]]) -> String {
    let symbol = |x, y| if cells.contains(&[x, y]) { '#' } else { '.' };
    let rows = (0..4).map(|y| String::from_iter((0..6).map(|x| symbol(x, y))));
    Vec::from_iter(rows).join(" ")
}

#[track_caller]
fn assert_noted(level: &Level, words: &str) {
    let notes = level.notes();
    assert!(
        notes.iter().any(|note| note.contains(words)),
        "{words:?} is not in {notes:?}"
    );
}

fn wall_colour(level: &Level) -> Option<[u8; 4]> {
    let view = level.view(8, 8, Camera::at(1.5, 1.5), Look::Classic);
    let frame = Renderer::cpu().render(level.scene(), &view);
    frame.unwrap().pixel(4, 4)
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_rectangle_fills_the_same_cells_as_a_polygon_or_turned(
        [x, y] in [-20..120, -20..120],
        [width, height] in [1..90, 1..90],
    ) {
        let expected = filled_by(&format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#), "");
        let polygon = format!(r#"<polygon points="0,0 {width},0 {width},{height} 0,{height}"/>"#);
        prop_assert_eq!(&filled_by(&format!(r#"x="{x}" y="{y}""#), &polygon), &expected);
        let turned = format!(r#"x="{}" y="{y}" width="{height}" height="{width}" rotation="90""#, x + width);
        prop_assert_eq!(&filled_by(&turned, ""), &expected);
    }

    #[test]
    fn a_turned_rectangle_fills_the_cells_whose_middles_it_covers(
        degrees in 1.0..359.0_f64,
        [width, height] in [30.0..60.0_f64, 30.0..60.0],
    ) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let expected = cells_where(|x, y| {
            let [x, y] = [x - 63.0, y - 65.0];
            (0.0..width).contains(&(x * cos + y * sin)) && (0.0..height).contains(&(y * cos - x * sin))
        });
        let place = format!(r#"x="63" y="65" width="{width}" height="{height}" rotation="{degrees}""#);
        prop_assert_eq!(filled_by(&place, ""), expected);
    }

    #[test]
    fn groups_and_offsets_move_tiles_and_objects_together(
        cells in prop::collection::btree_set([2..SIDE, 2..SIDE], 1..12),
        [outer, inner] in [[-9..9, -9..9], [-9..9, -9..9]],
    ) {
        let tiles = Vec::from_iter(cells.iter().map(|&cell| (cell, 1)));
        let offset = |[x, y]: [i32; 2]| format!(r#"offsetx="{}" offsety="{}""#, 16 * x, 16 * y);
        let corner = layer("floor", &offset(inner), &[([0, 0], 2)]);
        let start = START.replace("<objectgroup", &format!("<objectgroup {}", offset(inner)));
        let walls = layer("walls", &offset(inner), &tiles);
        let moved = level(&format!("<group {}><group>{corner}{walls}</group>{start}</group>", offset(outer)));
        let [x, y] = moved.start().position().map(|at| at as i32 - 1);
        let mut found = Vec::from_iter(solid_cells(&moved).iter().map(|cell| [cell[0] - x, cell[1] - y]));
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(cells));
        prop_assert_eq!([x, y], [0, 1].map(|axis| (outer[axis] + inner[axis]).max(0)));
    }

    #[test]
    fn any_names_in_any_quotes_nest_nothing(name in "[a-z '>/]{1,12}") {
        let double = format!(r#"<object type="light" x="40" y="40" name="{name}"/>"#);
        let single = format!("<object type='light' x='40' y='40' name='{}'/>", name.replace('\'', "\""));
        let level = level(&objects(&format!("{double}<!-- <a> --><![CDATA[<b>]]>{single}").repeat(70)));
        prop_assert!(level.notes().is_empty());
    }
}

#[test]
fn real_nesting_is_refused_however_it_is_dressed() {
    for opening in [
        "<group>",
        r#"<group name="/>">"#,
        "<group><!-- </group> -->",
    ] {
        let deep = format!("{}{}", opening.repeat(100), "</group>".repeat(100));
        let error = try_level("a.tmx", map(&deep), &[]).unwrap_err();
        assert!(
            error.to_string().contains("nests past the limit"),
            "{error}"
        );
    }
}

#[test]
fn each_shape_fills_its_own_cells_in_both_syntaxes() {
    let bend = [[8, 8], [88, 8], [88, 56]];
    let hook = [[0, 0], [96, 0], [96, 64], [64, 64], [64, 16], [0, 16]];
    for (shape, points, expected) in [
        ("ellipse", &[][..], ".####. ###### ###### .####."),
        ("capsule", &[], ".####. ###### ###### .####."),
        ("polygon", &hook, "###### ....## ....## ....##"),
        (
            "polygon",
            &[[0, 0], [96, 0], [0, 64]],
            "#####. ####.. ##.... #.....",
        ),
        ("polyline", &bend, "###### .....# .....# .....#"),
        (
            "polyline",
            &[[8, 8], [56, 56]],
            "#..... .#.... ..#... ...#..",
        ),
        ("point", &[], "#..... ...... ...... ......"),
    ] {
        let as_text = Vec::from_iter(points.iter().map(|[x, y]| format!("{x},{y}"))).join(" ");
        let xml = filled_by(
            r#"width="96" height="64""#,
            &format!(r#"<{shape} points="{as_text}"/>"#),
        );
        assert_eq!(drawn(&xml), expected, "{shape}");
        let mut object = json!({ "type": "solid", "width": 96, "height": 64, "ellipse": false });
        object[shape] = match points {
            [] => json!(true),
            _ => points
                .iter()
                .map(|[x, y]| json!({ "x": x, "y": y.to_string() }))
                .collect(),
        };
        let layers = json!([{ "type": "objectgroup", "objects": [object] }]);
        let map = json!({ "type": "map", "width": 8, "height": 8, "tilewidth": 16, "tileheight": 16, "layers": layers });
        assert_eq!(
            solid_cells(&try_level("a.tmj", map.to_string(), &[]).unwrap()),
            xml
        );
    }
    let long = r#"width="128" height="48""#;
    assert_eq!(filled_by(long, "<capsule/>").len(), 24);
    assert_eq!(filled_by(long, "<ellipse/>").len(), 20);
}

#[test]
fn a_template_lends_its_shape_and_class_unless_the_object_has_its_own() {
    let template = r#"<template><object type="barrel"><polygon points="0,0 32,0 32,32 0,32"/></object></template>"#;
    let instances = objects(
        r#"<object template="t.tx" x="32" y="32"/>
           <object template="t.tx" x="40" y="72" class="urn"><point/></object>"#,
    );
    let level = try_level("a.tmx", map(&instances), &[("t.tx", template)]).unwrap();
    let things = level.things().iter().map(|it| (it.kind(), it.position()));
    assert_eq!(
        Vec::from_iter(things),
        [("barrel", [3.0, 3.0]), ("urn", [2.5, 4.5])]
    );
}

#[test]
fn a_file_property_starts_from_the_file_that_holds_it() {
    let template = r#"<template><object type="wall"><properties>
        <property name="picture" type="file" value="../set.png"/></properties></object></template>"#;
    let wall = objects(r#"<object template="parts/t.tx" x="40" y="24"/>"#);
    let level = try_level("a.tmx", map(&wall), &[("parts/t.tx", template)]).unwrap();
    assert_eq!(wall_colour(&level), Some(COLOURS[1]));
}

#[test]
fn a_tile_object_is_where_its_sets_alignment_and_offset_draw_it() {
    for (attributes, offset, expected) in [
        ("", "", [5.0, 3.0]),
        (r#"objectalignment="topright""#, "", [3.0, 5.0]),
        (
            r#"objectalignment="center""#,
            r#"<tileoffset x="8" y="-4"/>"#,
            [5.0, 3.5],
        ),
    ] {
        let set = SET.replace("><image", &format!(" {attributes}>{offset}<image"));
        let object = objects(r#"<object gid="1" x="64" y="64" width="32" height="32"/>"#);
        let level = try_level("a.tmx", map(&object).replace(SET, &set), &[]).unwrap();
        assert_eq!(level.things()[0].position(), expected);
    }
}

#[test]
fn a_tile_that_is_drawn_at_the_grids_size_is_one_cell_high() {
    let decor = START.to_owned() + &layer("decor", "", &[([3, 1], 1)]);
    let fitted = map(&decor)
        .replacen(
            r#"tilewidth="16" tileheight="16""#,
            r#"tilewidth="8" tileheight="8""#,
            1,
        )
        .replace(r#"x="24" y="24""#, r#"x="12" y="12""#)
        .replace("><image", r#" tilerendersize="grid"><image"#);
    assert!(frames(&try_level("a.tmx", fitted, &[]).unwrap()) == frames(&level(&decor)));
}

#[test]
fn the_tints_of_a_layer_and_its_group_multiply_its_tiles() {
    let walls = |tint| layer("walls", tint, &[([2, 1], 1)]) + START;
    assert_eq!(wall_colour(&level(&walls(""))), Some(COLOURS[0]));
    let tinted = walls(r##"tintcolor="#80ffff""##);
    assert_eq!(wall_colour(&level(&tinted)), Some([100, 100, 50, 255]));
    let grouped = level(&format!(
        r##"<group tintcolor="#ff80ff00">{tinted}</group>"##
    ));
    assert_eq!(wall_colour(&grouped), Some([50, 100, 0, 255]));
    assert!(grouped.notes().is_empty());
}

#[test]
fn what_a_level_cannot_show_earns_a_note() {
    let walls = |attributes| layer("walls", attributes, &[([2, 1], 1)]) + START;
    for (contents, words) in [
        (walls(r#"opacity="0.5""#), "opacity"),
        (walls(r##"tintcolor="#80ffffff""##), "opacity"),
        (walls(r#"mode="multiply""#), "blend modes"),
        (walls(r#"parallaxx="0.5""#), "parallax"),
        (walls(r#"offsety="-8""#), "rounded to whole cells"),
        (walls(r#"offsetx="1e12""#), "past the largest map"),
        (
            walls("") + &layer("Wall", "", &[([2, 1], 2)]),
            "only the top one",
        ),
        (
            walls("").replace(
                "<data",
                r#"<properties><property name="skil" value="2"/></properties><data"#,
            ),
            "did you mean \"skill\"",
        ),
        (
            format!(r#"{START}<imagelayer name="back"><image source="lost.png"/></imagelayer>"#),
            "image layers",
        ),
        (
            objects(r#"<object x="9" y="9"><text>Hello</text></object>"#),
            "text is left out",
        ),
        (
            objects(r#"<object type="hound" x="9" y="9"><polyline points="0,0 9,9"/></object>"#),
            "first point",
        ),
        (
            objects(r#"<object gid="1" x="64" y="64" width="48" height="16"/>"#),
            "only its height",
        ),
        (
            objects(r#"<object gid="1" x="64" y="64" opacity="0.5"/>"#),
            "opacity",
        ),
        (
            objects(r#"<object type="dor" x="9" y="9"/>"#),
            "did you mean \"door\"",
        ),
        (
            objects(
                r#"<object type="zone"><properties><property name="flor" value="grass"/></properties></object>"#,
            ),
            "did you mean \"floor\"",
        ),
        (
            objects(r#"<object type="wall" x="500" y="9" width="16" height="16"/>"#),
            "outside the map",
        ),
    ] {
        assert_noted(&level(&contents), words);
    }
    let plain = level(&walls(
        r#"visible="0" opacity="1" parallaxx="1" mode="normal""#,
    ));
    assert_eq!(
        (solid_cells(&plain), plain.notes()),
        (vec![[2, 1]], &[][..])
    );
    assert_eq!(solid_cells(&level(&walls(r#"offsety="-8""#))), [[2, 1]]);
}

#[test]
fn a_label_in_a_layer_of_walls_is_no_wall() {
    let label = r#"<objectgroup name="walls"><object x="64" y="64" width="32" height="16"><text>North wing</text></object></objectgroup>"#;
    assert!(solid_cells(&level(&format!("{START}{label}"))).is_empty());
}

#[test]
fn objects_of_the_users_own_classes_come_last_with_their_properties() {
    let level = level(&objects(
        r#"<object type="NPC" name="Old Man" x="40" y="56"><properties>
             <property name="maxHealth" value="3"/><property name="eye_color" value="red"/>
             <property name="lines" type="list"><item value="hi"/><item type="int" value="2"/></property>
           </properties></object>
           <object type="chest_of_drawers" gid="1" x="64" y="64"/>
           <object type="medkit" x="72" y="72"/>"#,
    ));
    let things = level.things().iter().map(|it| (it.role(), it.kind()));
    assert_eq!(
        Vec::from_iter(things),
        [
            (Role::Decoration, "chest_of_drawers"),
            (Role::Pickup, "medkit"),
            (Role::Marker, "npc")
        ]
    );
    let npc = &level.things()[2];
    assert_eq!((npc.position(), npc.sprite()), ([2.5, 3.5], None));
    let found = ["name", "maxHealth", "eye_color", "lines"].map(|name| npc.property(name));
    assert_eq!(found, ["Old Man", "3", "red", "hi,2"].map(Some));
    assert_noted(&level, "no class \"NPC\"");
}

#[test]
fn what_no_cell_shows_never_stops_a_map() {
    for (set, lost) in [
        (r#"<tileset firstgid="9" source="lost.tsx"/>"#, "lost.tsx"),
        (r#"<tileset firstgid="9" source="set.png"/>"#, "set.png"),
        (
            r#"<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="lost.png"/></tileset>"#,
            "lost.png",
        ),
        (
            r#"<tileset firstgid="9"><tile id="0"><image source="lost.png"/></tile></tileset>"#,
            "lost.png",
        ),
    ] {
        let with = |name| {
            format!(
                "{set}{START}{}",
                layer(name, "", &[([2, 1], 9), ([3, 1], 1)])
            )
        };
        let unseen = level(&with("collision"));
        assert_eq!(solid_cells(&unseen), [[2, 1], [3, 1]]);
        assert_noted(&unseen, lost);
        let error = try_level("a.tmx", map(&with("walls")), &[])
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("cell 2,1") && error.contains(lost),
            "{error}"
        );
    }
}

#[test]
fn every_error_is_given_and_each_cause_once() {
    let bad = r#"<object id="7" type="hound" x="9" y="9"><properties><property name="facing" value="up"/></properties></object>"#;
    let contents = format!(
        r#"<properties><property name="fog" value="grey"/></properties><tileset firstgid="9" source="lost.tsx"/>{}{}"#,
        layer("walls", "", &[([2, 1], 9), ([3, 1], 10), ([4, 1], 3)]),
        objects(&bad.repeat(3)),
    );
    let error = try_level("a.tmx", map(&contents), &[]).unwrap_err();
    let errors = gridcast::internal::each_error(&error);
    assert_eq!(errors.len(), 4, "{errors:?}");
    for (error, words) in errors
        .iter()
        .zip(["grey", "lost.tsx", "past the end", "object 7"])
    {
        assert!(
            error.starts_with("a.tmx") && error.contains(words),
            "{error}"
        );
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_tiles_classes_and_properties() {
    let set = json!({
        "firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, "image": "set.png",
        "tiles": { "1": { "type": "door" } },
        "tileproperties": { "1": { "key": "gold" } },
        "tilepropertytypes": { "1": { "key": "string" } },
    });
    let walls = json!({ "type": "tilelayer", "name": "walls", "width": 4, "height": 1, "data": [1, 2, 1, 0] });
    let map = json!({
        "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [set], "layers": [walls],
        "properties": { "name": "Old" }, "propertytypes": { "name": "string" },
    });
    let level = try_level("a.json", map.to_string(), &[]).unwrap();
    assert_eq!(
        (level.name(), level.things()[0].property("key")),
        ("Old", Some("gold"))
    );
}

#[test]
fn a_light_map_gives_cells_their_colours_and_no_lamps() {
    let red = r##"<tile id="0"><properties><property name="color" value="#ff400000"/></properties></tile></tileset>"##;
    let painted = map(&(layer("light_map", "", &[([2, 1], 1)]) + START)).replace("</tileset>", red);
    let zone = r##"<object type="zone" x="40" y="24"><properties><property name="ambient" value="#400000"/></properties></object>"##;
    assert!(frames(&try_level("a.tmx", painted, &[]).unwrap()) == frames(&level(&objects(zone))));
}

#[test]
fn json_that_a_script_wrote_opens_or_is_explained() {
    let walls = json!({ "type": "tilelayer", "name": "walls", "width": 3.0, "height": "1", "data": [0, 1.0, "2"] });
    let start =
        json!({ "type": "objectgroup", "objects": [{ "type": "start", "x": null, "y": 8 }] });
    let set = json!({ "firstgid": 1.0, "tilewidth": 16, "tileheight": 16, "image": "set.png" });
    let map = json!({ "width": 3.0, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [set], "layers": [walls, start] });
    let level = try_level("a.tmj", map.to_string(), &[]).unwrap();
    assert_eq!(solid_cells(&level), [[1, 0], [2, 0]]);
    assert_noted(&level, "x is null");
    for (text, words) in [
        (format!("// Cellar\n{map}"), "begins with '/'"),
        (" ".into(), "empty"),
    ] {
        let error = try_level("a.tmj", text, &[]).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
