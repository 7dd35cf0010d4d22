//! The same campaign from a folder, from memory and from a zip.

use std::path::Path;

use gridcast::{Campaign, Files, Frame};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zip::CompressionMethod;

use super::zipping::{Entry, entries_of, entry, zip_by, zip_of};
use super::{Folder, TILESET, frames, tmx, walls};

fn png(width: u32, height: u32, seed: u8) -> Vec<u8> {
    let byte = |at: u32| {
        if at % 4 == 3 {
            255
        } else {
            (at * 37) as u8 ^ seed
        }
    };
    let rgba = Vec::from_iter((0..width * height * 4).map(byte));
    let picture = Frame::from_rgba(width, height, &rgba).unwrap();
    picture.to_png().unwrap()
}

/// A text map, and Tiled maps with a tileset and a template, over a sheet with a glow mask.
fn campaign(seed: u8) -> Vec<Entry> {
    let mut entries = entries_of(Path::new("tests/all/fuzz/samples"), "maps/");
    entries.extend([
        entry("maps/tiles.png", png(16, 8, seed)),
        entry("maps/tiles.glow.png", png(16, 8, !seed)),
        entry("art/étage.png", png(4, 4, seed)),
        entry(
            "maps/up.map",
            "version = 1\nfloor = ..\\art\\étage.png\n[grid]\n####\n#>.#\n####",
        ),
        entry(
            "campaign.toml",
            "version = 1\nlevels = ['maps/rich.map', 'maps\\rich.tmx', './maps/rich.tmj', 'maps/up.map']",
        ),
    ]);
    entries
}

fn all_frames(campaign: Result<Campaign, gridcast::Error>) -> Vec<[Frame; 4]> {
    let campaign = campaign.unwrap();
    let level = |number| frames(&campaign.level(number, 4).unwrap());
    (1..=campaign.level_count()).map(level).collect()
}

/// Every kind of file that a map can name, by `path`.
fn maps_that_name(path: &str) -> [Entry; 7] {
    let layer = walls(r#"encoding="csv""#, "1,1,1,1,1,0,0,1,1,1,1,1");
    let text_map = |setting: String| format!("version = 1\n{setting}\n[grid]\n#>.#");
    let tileset = format!(r#"<tileset firstgid="1" source="{path}.tsx"/>"#);
    let object =
        format!(r#"<objectgroup><object template="{path}.tx" x="70" y="70"/></objectgroup>"#);
    let property = format!(
        r#"<properties><property name="floor" type="file" value="{path}.png"/></properties>"#
    );
    [
        entry("a.map", text_map(format!("floor = \"{path}.png\""))),
        entry("b.map", text_map(format!("[pictures]\nb = \"{path}.png\""))),
        entry(
            "c.tmx",
            tmx(&layer).replace("tiles.png", &format!("{path}.png")),
        ),
        entry("d.tmx", tmx(&layer).replace(TILESET, &tileset)),
        entry("e.tmx", tmx(&(layer.clone() + &object))),
        entry("f.tmx", tmx(&(property + &layer))),
        entry("g.toml", format!("version = 1\nlevels = ['{path}.map']")),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_folder_memory_and_a_zip_give_the_same_frames(
        seed: u8,
        wrapper in prop::sample::select(&["", "./", "keep/", "My Keep 1.2/game/"][..]),
        slash in prop::sample::select(&["/", "\\"][..]),
        is_upper_case: bool,
        method in prop::sample::select(&[CompressionMethod::Stored, CompressionMethod::Deflated][..]),
        litter in prop::sample::subsequence(&["__MACOSX/campaign.toml", "._campaign.toml", ".DS_Store", "README.txt"][..], 0..=4),
    ) {
        let (folder, entries) = (tempfile::tempdir().unwrap(), campaign(seed));
        for (name, bytes) in &entries {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        let expected = all_frames(Campaign::open(&folder));
        prop_assert_eq!(expected.len(), 4);

        let memory = Files::memory(entries.clone()).unwrap();
        prop_assert!(all_frames(Campaign::open_in(&memory, "")) == expected);

        let respelled = entries.into_iter().map(|(name, bytes)| {
            let name = format!("{wrapper}{name}").replace('/', slash);
            (if is_upper_case { name.to_uppercase() } else { name }, bytes)
        });
        let litter = litter.into_iter().map(|name| entry(name, [0, 5, 22, 7]));
        let zip = zip_by(method, &Vec::from_iter(litter.chain(respelled)));
        let unpacked = Files::zip("keep.zip", &zip).unwrap();
        prop_assert!(all_frames(Campaign::open_in(&unpacked, "keep.zip")) == expected);

        let path = folder.path().join("Keep.ZIP");
        std::fs::write(&path, zip).unwrap();
        prop_assert!(all_frames(Campaign::open(path)) == expected);
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Each file that is named lies beside the zip, and would load if it were reached.
    #[test]
    fn no_path_leads_out_of_a_zip_or_memory(
        start in prop::sample::select(&["..", "FOLDER", "FOLDER/keep.zip/..", "./art/../..", "C:", "C:FOLDER", "//.FOLDER"][..]),
        detours in prop::collection::vec(prop::sample::select(&["/.", "/", "/keep.zip/..", "/art/.."][..]), 0..3),
        slash in prop::sample::select(&["/", "\\"][..]),
    ) {
        let folder = Folder::new();
        folder.write("tiles.map", "#>.#");
        folder.write("tiles.tsx", TILESET);
        folder.write("tiles.tx", r#"<template><object type="start"/></template>"#);
        let start = start.replace("FOLDER", folder.0.path().to_str().unwrap());
        let path = format!("{start}{}/tiles", detours.concat()).replace('/', slash);

        let maps = maps_that_name(&path);
        let entries = [&maps[..], &[entry("tiles.png", png(128, 64, 0))]].concat();
        let zip = folder.write("keep.zip", zip_of(&entries));
        let memory = Files::memory(entries).unwrap();
        for (name, _) in &maps {
            let refusal = |campaign: Result<Campaign, _>| campaign.unwrap().level(1, 3).unwrap_err().to_string();
            let message = refusal(Campaign::open(zip.join(name)));
            prop_assert!(message.contains("the path leads outside the zip"), "{message}");
            let message = refusal(Campaign::open_in(&memory, name));
            prop_assert!(message.contains("the files given"), "{message}");
        }
    }
}

#[test]
fn every_kind_of_path_is_followed_within_a_zip() {
    let maps = maps_that_name("../art/tiles").map(|(name, map)| (format!("maps/{name}"), map));
    let named = [
        entry("art/tiles.png", png(128, 64, 0)),
        entry("maps/tiles.png", png(128, 64, 1)),
        entry("art/tiles.map", "#>.#"),
        entry("art/tiles.tsx", TILESET),
        entry(
            "art/tiles.tx",
            r#"<template><object type="start"/></template>"#,
        ),
    ];
    let files = Files::zip("keep.zip", &zip_of(&[&maps[..], &named].concat())).unwrap();
    for (name, _) in maps {
        let campaign = Campaign::open_in(&files, format!("keep.zip/{name}")).unwrap();
        let level = campaign.level(1, 3).unwrap();
        let is_art = |path: &Path| path.parent().unwrap().ends_with("art");
        assert!(level.sources().iter().any(|path| is_art(path)), "{name}");
    }
}

#[test]
fn a_pack_is_found_from_its_property() {
    let entries = [
        entry(
            "maps/a.map",
            "version = 1\npack = ../rules.toml\n[grid]\n#>.#",
        ),
        entry("rules.toml", "the rules"),
    ];
    let zip = Files::zip("saved/keep.zip", &zip_of(&entries)).unwrap();
    let memory = Files::memory(entries).unwrap();
    for (files, path) in [(zip, "saved/keep.zip"), (memory, "maps/a.map")] {
        let campaign = Campaign::open_in(&files, path).unwrap();
        let level = campaign.level(1, 3).unwrap();
        let pack = campaign.files().read(level.property("pack").unwrap(), 100);
        assert_eq!(pack.unwrap(), b"the rules");
    }
}

#[test]
fn letter_case_matters_only_where_two_names_differ_by_it() {
    let files = Files::memory([entry("Wall.png", [1]), entry("WALL.png", [2])]).unwrap();
    assert_eq!(files.read("Wall.png", 1).unwrap(), [1]);
    assert_eq!(
        files.read("wall.png", 1).unwrap_err().to_string(),
        "wall.png: that could be WALL.png or Wall.png"
    );
    assert_eq!(
        files.read("Wall.png", 0).unwrap_err().to_string(),
        "Wall.png: the file is past the limit of 0 MiB"
    );
}
