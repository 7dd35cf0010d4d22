//! The maker's own objects, tiles and properties.

use gridcast::{Files, Object, Properties, Role, Shape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

/// The first of the files is the map.
fn level_of(files: &[(&str, &str)], skill: u32) -> Level {
    let picture = Frame::from_rgba(32, 16, &[200; 32 * 16 * 4]).unwrap();
    let texts = files.iter().map(|&(name, text)| (name, Vec::from(text)));
    let all = Files::memory(texts.chain([("set.png", picture.to_png().unwrap())])).unwrap();
    let campaign = Campaign::open_in(&all, files[0].0).unwrap();
    campaign.level(1, skill).unwrap()
}

/// A map of 8x8 cells, each of 16x16 pixels.
fn xml(contents: &str) -> String {
    format!(r#"<map width="8" height="8" tilewidth="16" tileheight="16">{contents}</map>"#)
}

fn json_objects(objects: Value) -> String {
    let layers = json!([{ "type": "objectgroup", "name": "all", "objects": objects }]);
    let set = json!({ "firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "set.png" });
    json!({ "width": 8, "height": 8, "tilewidth": 16, "tileheight": 16, "layers": layers, "tilesets": [set] })
        .to_string()
}

/// The same objects as XML and as JSON, beside these other files.
fn in_both(as_xml: &str, as_json: Value, others: &[(&str, &str)]) -> [Level; 2] {
    let set = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>"#;
    let as_xml = xml(&format!(
        r#"{set}<objectgroup name="all">{as_xml}</objectgroup>"#
    ));
    [("a.tmx", &*as_xml), ("a.tmj", &json_objects(as_json))]
        .map(|map| level_of(&[&[map], others].concat(), 3))
}

fn ids(objects: Vec<&Object>) -> Vec<u32> {
    objects.iter().map(|it| it.id().unwrap()).collect()
}

fn listed(properties: &Properties) -> String {
    let pairs = properties
        .iter()
        .map(|(name, value)| format!("{name}={value}"));
    Vec::from_iter(pairs).join(" ")
}

#[test]
fn every_shape_is_kept_in_tiles_and_turned() {
    let as_xml = r#"
        <object id="1" type="NPC" name="Old Man" x="24" y="40"><point/></object>
        <object id="2" x="32" y="16" width="32" height="16" rotation="90"/>
        <object id="3" x="16" y="16" width="32" height="16"><ellipse/></object>
        <object id="4" x="16" y="16"><polygon points="0,0 32,0 0,16"/></object>
        <object id="5" x="16" y="16" rotation="-90"><polyline points="0,0 16,0 16,32"/></object>
        <object id="6" x="-64" y="0" width="16" height="16"><text> Fish &amp; chips
</text></object>
        <object id="7" gid="1" x="16" y="32" width="16" height="16"/>"#;
    let points =
        |points: &[[i32; 2]]| Vec::from_iter(points.iter().map(|[x, y]| json!({ "x": x, "y": y })));
    let as_json = json!([
        { "id": 1, "type": "NPC", "name": "Old Man", "x": 24, "y": 40, "point": true },
        { "id": 2, "x": 32, "y": 16, "width": 32, "height": 16, "rotation": 90 },
        { "id": 3, "x": 16, "y": 16, "width": 32, "height": 16, "ellipse": true },
        { "id": 4, "x": 16, "y": 16, "polygon": points(&[[0, 0], [32, 0], [0, 16]]) },
        { "id": 5, "x": 16, "y": 16, "rotation": -90, "polyline": points(&[[0, 0], [16, 0], [16, 32]]) },
        { "id": 6, "x": -64, "y": 0, "width": 16, "height": 16, "text": { "text": " Fish & chips\n" } },
        { "id": 7, "gid": 1, "x": 16, "y": 32, "width": 16, "height": 16 },
    ]);
    type Points<'a> = &'a [[i32; 2]];
    let expected: [(Shape, [f64; 2], f64, Points); 6] = [
        (
            Shape::Rectangle,
            [2.0, 1.0],
            270.0,
            &[[2, 1], [2, 3], [1, 3], [1, 1]],
        ),
        (
            Shape::Ellipse,
            [2.0, 1.0],
            0.0,
            &[[1, 1], [3, 1], [3, 2], [1, 2]],
        ),
        (Shape::Polygon, [2.0, 1.0], 0.0, &[[1, 1], [3, 1], [1, 2]]),
        (Shape::Polyline, [1.0, 2.0], 90.0, &[[1, 1], [1, 0], [3, 0]]),
        (
            Shape::Text,
            [1.0, 1.0],
            0.0,
            &[[-4, 0], [-3, 0], [-3, 1], [-4, 1]],
        ),
        (
            Shape::Tile,
            [1.0, 1.0],
            0.0,
            &[[1, 1], [2, 1], [2, 2], [1, 2]],
        ),
    ];
    for level in in_both(as_xml, as_json, &[]) {
        let [man, rest @ ..] = level.objects() else {
            panic!("there are no objects")
        };
        assert_eq!(
            (man.id(), man.class(), man.name()),
            (Some(1), "NPC", "Old Man")
        );
        assert_eq!(
            (man.shape(), man.points()),
            (Shape::Point, &[[1.5, 2.5]][..])
        );
        assert_eq!(level.things()[man.things()[0]].role(), Role::Marker);
        assert_eq!(rest.len(), expected.len());
        for (object, (shape, size, degrees, points)) in rest.iter().zip(expected) {
            assert_eq!(
                (object.shape(), object.size(), object.degrees()),
                (shape, size, degrees)
            );
            assert_eq!(
                object.points(),
                Vec::from_iter(points.iter().map(|it| it.map(f64::from)))
            );
        }
        assert_eq!(level.object(6).unwrap().text(), " Fish & chips\n");
    }
}

#[test]
fn references_are_followed_by_id_by_name_and_through_lists() {
    let as_xml = r#"
        <object id="1"><properties>
          <property name="opens" type="object" value="2"/><property name="unset" type="object" value="0"/>
          <property name="lost" type="object" value="99"/><property name="target" value="gate"/>
          <property name="numbered" value="2"/><property name="old" type="int" value="3"/>
          <property name="route" type="list"><item type="object" value="4"/><item type="object" value="2"/></property>
          <property name="link" type="class"><properties><property name="to" type="object" value="3"/></properties></property>
        </properties></object>
        <object id="2" name="gate"/><object id="3" name="gate"/><object id="4" name="2"/><object id="5" name="0"/>"#;
    let typed = |name, sort, value: Value| json!({ "name": name, "type": sort, "value": value });
    let as_json = json!([
        { "id": 1, "properties": [
            typed("opens", "object", json!(2)), typed("unset", "object", json!(0)),
            typed("lost", "object", json!(99)), typed("target", "string", json!("gate")),
            typed("numbered", "string", json!("2")), typed("old", "int", json!(3)),
            typed("route", "list", json!([{ "type": "object", "value": 4 }, { "type": "object", "value": 2 }])),
            typed("link", "class", json!({ "to": 3 })),
        ] },
        { "id": 2, "name": "gate" }, { "id": 3, "name": "gate" }, { "id": 4, "name": "2" }, { "id": 5, "name": "0" },
    ]);
    let expected: [(&str, &[u32]); 9] = [
        ("opens", &[2]),
        ("unset", &[]),
        ("lost", &[]),
        ("absent", &[]),
        ("target", &[2, 3]),
        ("numbered", &[4]),
        ("old", &[3]),
        ("route", &[4, 2]),
        ("link.to", &[3]),
    ];
    for level in in_both(as_xml, as_json, &[]) {
        for (name, objects) in expected {
            let found = level.follow(level.objects()[0].properties(), name);
            assert_eq!(ids(found), objects, "{name}");
        }
    }
}

#[test]
fn properties_are_inherited_member_by_member_and_stay_as_they_were_written() {
    let member = |name, sort, custom, value: Value| json!({ "name": name, "type": sort, "propertyType": custom, "value": value });
    let int = |name, value: i32| member(name, "int", "", json!(value));
    let project = json!({ "propertyTypes": [
        { "type": "enum", "name": "Mood", "storageType": "int", "values": ["calm", "cross"] },
        { "type": "class", "name": "Stats", "useAs": ["property"], "members": [
            int("armour", 1), int("health", 1), member("mood", "int", "Mood", json!(0)), int("reach", 1), int("speed", 1),
        ] },
        { "type": "class", "name": "Slime", "useAs": ["object"], "members": [
            int("scale", 1), member("stats", "class", "Stats", json!({ "armour": 2 })),
        ] },
    ] });
    let template = r#"<template><object type="Slime" name="Gloop"><properties>
        <property name="maxHealth" value="9"/><property name="says" value="Blub"/>
        <property name="drops" type="list"><item value="a"/><item value="b"/></property>
        <property name="cry" type="file" value="cry.wav"/>
        <property name="stats" type="class" propertytype="Stats"><properties><property name="speed" value="3"/></properties></property>
        </properties></object></template>"#;
    let as_xml = r#"<object id="1" template="parts/slime.tx"><properties>
        <property name="maxHealth" value="3"/><property name="maxhealth" value=" 4 "/><property name="says" value=""/>
        <property name="drops" type="list"><item value="gold, lots"/></property>
        <property name="stats" type="class" propertytype="Stats"><properties>
          <property name="health" value="4"/><property name="mood" type="int" propertytype="Mood" value="1"/>
        </properties></property></properties></object>"#;
    let as_json = json!([{ "id": 1, "template": "parts/slime.tx", "properties": [
        { "name": "maxHealth", "value": 3 }, { "name": "maxhealth", "value": " 4 " }, { "name": "says", "value": "" },
        { "name": "drops", "type": "list", "value": ["gold, lots"] },
        { "name": "stats", "type": "class", "propertytype": "Stats", "value": { "health": 4, "mood": 1 } },
    ] }]);
    let project = project.to_string();
    let others = [
        ("a.tiled-project", &*project),
        ("parts/slime.tx", template),
        ("parts/cry.wav", "RIFF"),
    ];
    for level in in_both(as_xml, as_json, &others) {
        let slime = level.object(1).unwrap();
        assert_eq!((slime.class(), slime.name()), ("Slime", "Gloop"));
        let found = [
            "maxHealth",
            "maxhealth",
            "says",
            "Scale",
            "stats.armour",
            "drops.0",
        ]
        .map(|it| slime.property(it));
        assert_eq!(found, ["3", " 4 ", "", "1", "2", "gold, lots"].map(Some));
        assert_eq!(
            [slime.property("drops.1"), slime.property("armour")],
            [None; 2]
        );
        assert_eq!(
            listed(&slime.properties().members("stats")),
            "health=4 mood=cross speed=3 armour=2 reach=1"
        );
        assert_eq!(
            level
                .files()
                .read(slime.property("cry").unwrap(), 9)
                .unwrap(),
            b"RIFF"
        );
    }
}

#[test]
fn a_class_that_holds_itself_is_read_at_once() {
    let member = |index| json!({ "name": format!("m{index}"), "type": "class", "propertyType": "Knot", "value": {} });
    let knot = json!({ "type": "class", "name": "Knot", "useAs": ["property", "object"], "members": Vec::from_iter((0..200).map(member)) });
    let project = json!({ "propertyTypes": [knot] }).to_string();
    let map = xml(r#"<objectgroup><object type="Knot"/></objectgroup>"#);
    let level = level_of(&[("a.tmx", &map), ("a.tiled-project", &project)], 3);
    assert_eq!(
        level.objects()[0]
            .properties()
            .members("m1.m2")
            .iter()
            .count(),
        200
    );
    assert!(format!("{:?}", level.objects()).contains("m199"));
}

const DESCRIBED_SET: &str = r##"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="set.png"/>
    <tile id="0" type="Lava"><properties><property name="damagePerSecond" value="5"/></properties></tile>
    <tile id="1" type="light"><properties><property name="colour" value="#f00"/><property name="flicker" value="2"/></properties></tile>
    </tileset>"##;

/// A layer whose first row begins with these tiles.
fn row(name: &str, tiles: &str) -> String {
    let count = tiles.split(',').count();
    format!(
        r#"<layer name="{name}" width="{count}" height="1"><data encoding="csv">{tiles}</data></layer>"#
    )
}

#[test]
fn a_cell_leads_to_its_tiles_and_they_to_their_layers() {
    let flipped_lava = 0x8000_0001_u32;
    let map = xml(&format!(
        r#"<properties><property name="timeLimit" value="90"/><property name="fog" value="none"/></properties>{DESCRIBED_SET}
        {}<group name="Upper" class="Storey" offsetx="16"><properties><property name="echo" value="2"/></properties>{}</group>{}"#,
        row("floor", &format!("1,{flipped_lava}")),
        row("ceiling", "1,0,0"),
        row("second floor", "0,1,0"),
    ));
    let level = level_of(&[("a.tmx", &map)], 3);
    let layers = |x| Vec::from_iter(level.tiles(x, 0).map(|tile| tile.layer().unwrap().name()));
    assert_eq!(layers(1), ["second floor", "ceiling", "floor"]);
    assert_eq!([-1, 0, 2, i32::MAX].map(|x| layers(x).len()), [0, 1, 0, 0]);
    let lava = level.tiles(1, 0).nth(1).unwrap();
    assert_eq!(
        (lava.class(), &*listed(lava.properties())),
        ("Lava", "damagePerSecond=5")
    );
    assert_eq!(listed(lava.layer().unwrap().properties()), "echo=2");
    assert!(
        level
            .layers()
            .map(|it| it.class())
            .eq(["", "Storey", "", ""])
    );
    assert_eq!(listed(level.properties()), "timeLimit=90 fog=none");
}

#[test]
fn an_object_leads_to_its_own_lights_and_things_at_any_skill() {
    let map = xml(&format!(
        r#"{DESCRIBED_SET}{}<objectgroup>
        <object id="1" type="hound" x="8" y="24"><properties><property name="skill" value="4"/></properties></object>
        <object id="2" type="brazier" x="24" y="24"/>
        <object id="3" type="door" x="32" y="32" width="32" height="16"/>
        <object id="4" gid="2" x="64" y="80"><properties><property name="flicker" value="7"/></properties></object>
        </objectgroup>"#,
        row("lights", "0,2"),
    ));
    for skill in [3, 4] {
        let level = level_of(&[("a.tmx", &map)], skill);
        let made = |it: &Object| [it.things().len(), it.lights().len()];
        let hounds = usize::from(skill == 4);
        assert!(
            level
                .objects()
                .iter()
                .map(made)
                .eq([[0, 1], [hounds, 0], [1, 1], [2, 0], [0, 1]])
        );
        for object in level.objects() {
            for &light in object.lights() {
                assert_eq!(
                    level.scene().light(light).unwrap().position(),
                    object.position()
                );
            }
            for thing in object.things().iter().map(|&index| &level.things()[index]) {
                let [x, y] = thing.position();
                assert!(object.contains(x, y));
                assert_eq!(level.object_of(thing).unwrap().id(), object.id());
            }
        }
        let lights = level.objects().iter().filter(|it| it.class() == "light");
        let lights = lights.map(|it| listed(it.properties()));
        assert!(lights.eq(["colour=#f00 flicker=2", "flicker=7 colour=#f00"]));
    }
}

#[test]
fn a_text_map_has_objects_and_tiles_too() {
    let level = Level::from_text(
        r#"timeLimit = 90
        [legend]
        ~ = floor #f40 damagePerSecond=5 + light #f40 name=glow
        [grid]
        #>~~...#
        [places]
        3,0 = floor grass
        2,0 = marker Lever opens=gate,glow says="Pull me" facing=west
        4,0 to 5,0 = door name=gate + enemy hound name=Rex"#,
    )
    .unwrap();
    let classes = level.objects().iter().map(Object::class);
    assert!(classes.eq(["start", "light", "light", "Lever", "door", "enemy"]));
    let lever = &level.objects()[3];
    assert_eq!(
        listed(lever.properties()),
        "opens=gate,glow says=Pull me facing=west"
    );
    let marker = level.things().last().unwrap();
    assert_eq!(
        (marker.kind(), marker.degrees(), lever.things()),
        ("lever", 180.0, &[4][..])
    );

    let opened = level.follow(lever.properties(), "opens");
    let made = opened.iter().map(|it| (it.things(), it.lights().len()));
    assert!(made.eq([(&[0, 2][..], 0), (&[], 1), (&[], 1)]));
    assert_eq!(level.objects()[5].property("kind"), Some("hound"));

    let damage = |x| {
        level
            .tiles(x, 0)
            .find_map(|it| it.property("damagePerSecond"))
    };
    assert_eq!([1, 2, 3].map(damage), [None, Some("5"), None]);
    assert_eq!(listed(level.properties()), "timeLimit=90");
    // Only the setting and the floor's property might be slips.
    assert_eq!(level.notes().len(), 2, "{:?}", level.notes());
}

#[test]
fn a_marker_with_no_class_is_refused_and_too_many_are_cut_short() {
    let error = Level::from_text("[legend]\nm = marker\n[grid]\n#>m#").unwrap_err();
    assert!(error.to_string().starts_with("map:2: marker needs a class"));

    let (speech, row) = (
        "a".repeat(30_000),
        format!("\n{}", "m".repeat(1000)).repeat(9),
    );
    let level = Level::from_text(&format!(
        "[legend]\nm = marker npc says={speech}\n[grid]\n>{row}"
    ))
    .unwrap();
    assert!((8800..9000).contains(&level.objects().len()));
    assert!(level.notes()[0].contains("256 MiB"));
}

/// A shape's XML, at any place and angle.
fn any_shape() -> impl Strategy<Value = String> {
    let corners =
        prop::collection::vec((-60.0..60.0_f64, -60.0..60.0_f64), 3..7).prop_map(|corners| {
            let corners = corners.iter().map(|(x, y)| format!("{x},{y} "));
            format!(r#"<polygon points="{}"/>"#, String::from_iter(corners))
        });
    let shape = prop_oneof![
        Just(String::new()),
        Just("<ellipse/>".into()),
        Just("<capsule/>".into()),
        corners
    ];
    let (at, side) = (20.0..100.0_f64, 30.0..80.0_f64);
    (shape, [at.clone(), at, side.clone(), side, -360.0..360.0]).prop_map(|(shape, [x, y, width, height, turn])| {
        format!(r#"<object type="solid" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{turn}">{shape}</object>"#)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    /// The two are worked out in different ways. The cells here are not square.
    #[test]
    fn a_shape_contains_the_cells_that_it_fills(shape in any_shape()) {
        let map = format!(
            r#"<map width="32" height="48" tilewidth="6" tileheight="4"><objectgroup>{shape}</objectgroup></map>"#
        );
        let level = level_of(&[("a.tmx", &map)], 3);
        let object = &level.objects()[0];
        for (x, y) in (0..32).flat_map(|x| (0..48).map(move |y| (x, y))) {
            // A curve is filled as a polygon, so cells on the very edge may go either way.
            let near = [[0.48, 0.48], [0.52, 0.48], [0.48, 0.52], [0.52, 0.52]];
            let agrees = |[dx, dy]: [f64; 2]| object.contains(f64::from(x) + dx, f64::from(y) + dy) == level.is_solid(x, y);
            prop_assert!(near.into_iter().any(agrees), "{x},{y}");
        }
        prop_assert!(!object.contains(f64::NAN, 1.0) && !object.contains(f64::INFINITY, 9.0));
    }
}

#[test]
fn a_thing_stays_equal_when_an_object_is_written_before_it() {
    let barrel_after = |line: &str| {
        let map = format!("#>...#\n[places]\n{line}\n3,0 = barrel");
        Level::from_text(&map).unwrap().things()[0].clone()
    };
    assert_eq!(barrel_after(""), barrel_after("1,0 = light #fff"));
}

#[test]
fn a_marker_can_stand_on_a_roof() {
    let elevation = |on: &str| {
        let bridge = "2,0 = ceiling #555 height=0.875 top=1";
        let map =
            format!("version = 2\n[grid]\n#>..#\n[places]\n{bridge}\n2,0 = marker post on={on}");
        Level::from_text(&map).unwrap().things()[0].elevation()
    };
    assert_eq!(["Roof", "ground", "true"].map(elevation), [1.0, 0.0, 0.0]);
}
