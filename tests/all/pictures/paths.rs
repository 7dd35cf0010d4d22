//! The rules by which a name in a file finds another file.

use std::fs;
use std::path::Path;

use gridcast::{Campaign, Error, Files, Level};
use proptest::prelude::*;
use tempfile::TempDir;

use super::assert_refused;
use super::writers::Picture;
use crate::wolf3d::packing::seeded;

fn map_naming(picture: &str) -> String {
    format!("[legend]\nW = wall {picture}\n[grid]\nWWW\nW>W\nWWW")
}

fn folder_with(pictures: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    for path in pictures.iter().map(|name| folder.path().join(name)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, Picture::sample().gif(1)).unwrap();
    }
    folder
}

/// Opens `maps/hall.map`, whose walls have this picture.
fn open(folder: &TempDir, picture: &str) -> Result<Level, Error> {
    let path = folder.path().join("maps/hall.map");
    fs::write(&path, map_naming(picture)).unwrap();
    Campaign::open(path)?.level(1, 3)
}

fn open_in_memory(file: &str, picture: &str) -> Result<Level, Error> {
    let map = map_naming(picture).into_bytes();
    let files = Files::memory([(file, Picture::sample().gif(1)), ("maps/hall.map", map)])?;
    Campaign::open_in(&files, "maps/hall.map")?.level(1, 3)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_spelling_that_windows_takes_finds_the_file(
        name in r"(\.[/\\])?\.\.[/\\]([nN]one[/\\]\.\.[/\\])?[aA][rR][tT][/\\]{1,2}[éÉ][tT][éÉ]\.[gG][iI][fF]",
    ) {
        let folder = folder_with(&["Art/Été.GIF"]);
        let level = open(&folder, &name).unwrap();
        prop_assert!(level.sources().len() == 2 && level.sources().iter().all(|path| path.exists()));
        open_in_memory("Art/Été.GIF", &name).unwrap();
    }
}

/// Other systems cannot have two names that differ only in case.
#[cfg(target_os = "linux")]
#[test]
fn the_exact_name_wins_and_two_inexact_ones_are_listed() {
    let folder = folder_with(&[
        "maps/Wall.gif",
        "maps/WALL.gif",
        "maps/art/a.gif",
        "maps/ART/b.gif",
    ]);
    assert!(open(&folder, "Wall.gif").unwrap().sources()[1].ends_with("Wall.gif"));
    assert!(open(&folder, "art/b.gif").unwrap().sources()[1].ends_with("ART/b.gif"));
    assert_refused(
        open(&folder, "wall.gif"),
        &["could be", "WALL.gif or", "Wall.gif"],
    );
}

#[test]
fn a_missing_file_is_offered_the_nearest_name() {
    let folder = folder_with(&["maps/textures/stone.gif"]);
    let meant = Path::new("textures").join("stone.gif\"?");
    for name in [
        "textures/stnoe.gif",
        "textures/stone.jpeg",
        "texture/stone.gif",
        "stone.gif",
        r"C:\Users\me\stone.gif",
    ] {
        assert_refused(
            open(&folder, name),
            &["did you mean", meant.to_str().unwrap()],
        );
    }
    let in_memory = open_in_memory("maps/stone.gif", "stnoe.gif");
    assert_refused(in_memory, &["did you mean", "stone.gif\"?"]);
    let unlike = open(&folder, "textures/marble.png")
        .unwrap_err()
        .to_string();
    assert!(!unlike.contains("did you mean"), "{unlike}");
}

#[test]
fn campaigns_tiled_maps_and_glow_masks_follow_the_rules() {
    let folder = folder_with(&["Art/Tiles.GIF", "Art/tiles.Glow.PNG"]);
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    write(
        "campaign.toml",
        r"version = 1
        levels = ['MAPS\Hall.tmx']",
    );
    write(
        "maps/hall.tmx",
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="6" tileheight="6">
        <tileset firstgid="1" source="..\art\set.tsx"/>
        <layer name="walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#,
    );
    write(
        "Art/Set.TSX",
        r#"<tileset tilewidth="6" tileheight="6"><image source="tiles.gif"/></tileset>"#,
    );
    let level = Campaign::open(folder.path()).unwrap().level(1, 3).unwrap();
    assert_eq!(level.sources().len(), 5, "{:?}", level.sources());
    assert!(level.sources().iter().all(|path| path.exists()));
}
