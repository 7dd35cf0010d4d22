//! The defaults and enums of a Tiled project.

use gridcast::Files;
use serde_json::{Value, json};

use super::*;

fn class(name: &str, usage: &str, members: Value) -> Value {
    json!({ "type": "class", "name": name, "useAs": [usage], "members": members })
}

fn member(name: &str, value: Value) -> Value {
    json!({ "name": name, "type": "string", "value": value })
}

fn project(types: &[Value]) -> String {
    json!({ "folders": ["maps"], "propertyTypes": types }).to_string()
}

fn object(class: &str, properties: &str) -> String {
    format!(r#"<object type="{class}" x="40" y="8"><properties>{properties}</properties></object>"#)
}

/// A map of the class `dungeon` in `folder`, under a project.
fn level_in(folder: &str, project: String, objects: &str) -> Level {
    let map = format!(
        r#"<map class="dungeon" width="4" height="1" tilewidth="16" tileheight="16">
           <objectgroup><object type="start" x="8" y="8"/>{objects}</objectgroup></map>"#
    );
    let path = format!("{folder}/a.tmx");
    let files = [("game.tiled-project", project), (&path, map)];
    let files = Files::memory(files.map(|(name, text)| (name, text.into_bytes()))).unwrap();
    Campaign::open_in(&files, &path)
        .unwrap()
        .level(1, 3)
        .unwrap()
}

fn keys(level: &Level) -> Vec<Option<&str>> {
    level.things().iter().map(|it| it.property("key")).collect()
}

#[test]
fn an_object_has_its_classs_defaults_until_it_says_otherwise() {
    let gold_doors = project(&[
        class("door", "object", json!([member("key", json!("gold"))])),
        class("dungeon", "map", json!([member("name", json!("The Pit"))])),
    ]);
    let doors = [
        "",
        r#"<property name="key" value="silver"/>"#,
        r#"<property name="key" value=""/>"#,
    ]
    .map(|properties| object("door", properties))
    .concat();
    let level = level_in("maps/act1", gold_doors.clone(), &doors);
    assert_eq!(keys(&level), [Some("gold"), Some("silver"), None]);
    assert_eq!((level.name(), level.notes()), ("The Pit", &[][..]));
    assert!(
        level
            .sources()
            .iter()
            .any(|it| it.ends_with("game.tiled-project"))
    );
    assert_eq!(keys(&level_in("elsewhere", gold_doors, &doors))[0], None);
}

#[test]
fn an_enum_that_is_saved_as_a_number_is_its_choice() {
    let sides = json!({ "type": "enum", "name": "Side", "storageType": "int", "values": ["east", "north", "west"] });
    let facing = r#"<property name="facing" type="int" propertytype="Side" value="2"/>"#;
    let level = level_in("maps", project(&[sides]), &object("hound", facing));
    assert_eq!(level.things()[0].degrees(), 180.0);
}

#[test]
fn a_property_whose_type_is_a_class_gives_its_members_and_their_defaults() {
    let in_itself =
        json!({ "name": "more", "type": "class", "propertyType": "Stats", "value": {} });
    let members = json!([
        member("health", json!(10)),
        member("speed", json!(2)),
        in_itself
    ]);
    let stats = r#"<property name="stats" type="class" propertytype="Stats">
                   <properties><property name="speed" value="5"/></properties></property>"#;
    let types = project(&[class("Stats", "property", members)]);
    let level = level_in("maps", types, &object("npc", stats));
    let found = ["health", "speed", "stats"].map(|name| level.things()[0].property(name));
    assert_eq!(found, [Some("10"), Some("5"), None]);
}

#[test]
fn nothing_in_a_project_stops_a_map() {
    let default = |name, usage, member| project(&[class(name, usage, json!([member]))]);
    for (project, words) in [
        (
            default("door", "object", member("slides", json!("up"))),
            "\"up\"",
        ),
        (
            default("door", "object", member("key", json!("blue"))),
            "default key",
        ),
        (
            default("dungeon", "map", member("fog", json!("thick"))),
            "\"thick\"",
        ),
        ("{ \"propertyTypes\": [".into(), "game.tiled-project"),
    ] {
        let level = level_in("maps", project, &object("door", ""));
        assert_eq!(keys(&level), [None]);
        assert!(
            level.notes().iter().any(|note| note.contains(words)),
            "{:?}",
            level.notes()
        );
    }
}

#[test]
fn the_starter_projects_defaults_hide_neither_a_layers_skill_nor_a_pictures_key() {
    let folder = tempfile::tempdir().unwrap();
    Level::write_starter(folder.path()).unwrap();
    let map = r#"<map width="4" height="1" tilewidth="16" tileheight="16"><objectgroup>
        <properties><property name="skill" value="4"/></properties>
        <object type="start" x="8" y="8"/><object type="enemy" name="hound" x="24" y="8"/></objectgroup>
        <objectgroup><object type="door" name="door_gold" x="40" y="8"/></objectgroup></map>"#;
    let path = folder.path().join("mine.tmx");
    std::fs::write(&path, map).unwrap();
    let level = open(&path);
    assert_eq!((keys(&level), level.notes()), (vec![Some("gold")], &[][..]));
}

#[test]
fn the_starter_project_offers_heights_and_gives_none_unasked() {
    let folder = tempfile::tempdir().unwrap();
    Level::write_starter(folder.path()).unwrap();
    let map = r#"<map width="5" height="1" tilewidth="16" tileheight="16">
        <properties><property name="version" value="2"/></properties><objectgroup>
        <object type="start" x="8" y="8"/><object type="lift" x="24" y="8"/>
        <object type="stairs" name="steps" x="32" y="0" width="32" height="16">
        <properties><property name="facing" value="east"/></properties></object>
        <object type="floor" x="72" y="8"/></objectgroup></map>"#;
    let path = folder.path().join("mine.tmx");
    std::fs::write(&path, map).unwrap();
    let level = open(&path);
    let floors = [0, 1, 2, 3, 4].map(|x| level.scene().ground_height(x, 0).unwrap());
    assert_eq!(
        (floors, level.notes()),
        ([0.0, 0.0, 0.5, 1.0, 0.0], &[][..])
    );
    assert_eq!(level.lifts()[0].ends(), [0.0, 1.0]);
}
