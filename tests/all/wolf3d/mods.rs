//! The data as stores install it, and as early versions, editors and mods leave it.

use std::fs;
use std::path::Path;

use gridcast::wolf3d::{Data, Edition, Picture};
use gridcast::{Campaign, Frame, Level, Renderer};

use super::packing::bytes;
use super::synthetic::{Files, Map, WALL_PAGES, WOLF_SPRITES, alone, colour, number_on, texels};
use crate::support::test_data;

fn first_level(path: impl AsRef<Path>) -> Level {
    Campaign::open(path).unwrap().level(1, 3).unwrap()
}

fn frame(level: &Level) -> Frame {
    let sprites = level.sprites();
    let view = level.view(160, 100, level.eye(level.start()), level.look());
    let view = view.with_sprites(&sprites);
    Renderer::cpu().render(level.scene(), &view).unwrap()
}

#[track_caller]
fn assert_noted(level: &Level, words: &[&str]) {
    let notes = level.notes();
    let has_words = |note: &String| words.iter().all(|word| note.contains(word));
    assert!(notes.iter().any(has_words), "{words:?}: {notes:?}");
}

fn rooms(count: usize, extension: &'static str) -> Files {
    Files::wolf(extension).with_maps(&vec![Map::room(); count], true)
}

fn save_under(folder: &Path, path: &str, files: &Files) {
    fs::create_dir_all(folder.join(path)).unwrap();
    files.save_in(&folder.join(path), str::to_owned);
}

#[test]
fn early_sprites_are_known_without_the_graphics_files() {
    let slots = |extension, count| {
        let data = Data::open(Files::wolf(extension).with_pages(count).save()).unwrap();
        [1, 2, 296, 407, 408, 435].map(|number| {
            let (scene, texture) = alone(data.sprite(number)?);
            Some(number_on(&scene, texture))
        })
    };
    let version_1_0 = [None, Some(1), Some(295), None, Some(360), Some(387)];
    assert_eq!(slots("WL1", 388), version_1_0);
    assert_eq!(slots("SOD", 388), version_1_0);
    let version_1_1 = [Some(1), Some(2), Some(296), None, Some(406), Some(433)];
    assert_eq!(slots("WL1", 434), version_1_1);
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn the_real_version_1_0_has_the_sprites_of_1_4_under_the_same_numbers() {
    let [old, new] = ["wolf3d-shareware-1.0", "wolf3d-shareware"]
        .map(|folder| Data::open(test_data(folder)).unwrap());
    old.verify().unwrap();
    // Statics, soldiers, the boss, the hero and weapons that were not redrawn.
    for number in [0, 2, 26, 41, 50, 186, 296, 306, 408, 415, 416, 421, 435] {
        assert!(old.sprite(number).is_some(), "{number}");
        assert!(old.sprite(number) == new.sprite(number), "{number}");
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn the_real_maps_of_1_2_play_as_a_map_pack() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack");
    fs::create_dir(&pack).unwrap();
    for (from, to) in [
        ("wolf3d-shareware", folder.path()),
        ("wolf3d-shareware-1.2", &pack),
    ] {
        for entry in test_data(from).read_dir().unwrap().map(Result::unwrap) {
            fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
    }
    let data = Data::open(&pack).unwrap();
    data.verify().unwrap();
    assert!((1..=10).all(|number| data.has_level(number)));
    assert_ne!(data.hash(), Data::open(&folder).unwrap().hash());
    assert!(frame(&first_level(&pack)) == frame(&first_level(&folder)));
}

#[test]
fn walls_of_128_pixels_are_drawn_as_they_are() {
    let map = Map::room().tile(2, 1, 3);
    let doubled = Files::shareware().with_each_page(|page, old| match page {
        ..WALL_PAGES => (0..128 * 128)
            .map(|at| old[at / 256 * 64 + at % 128 / 2])
            .collect(),
        _ => old.to_vec(),
    });
    let [usual, large] = [Files::shareware(), doubled].map(|files| files.level(map.clone(), 3));
    assert_eq!(large.notes(), [""; 0]);
    assert!(frame(&usual) == frame(&large));
}

#[test]
fn sprites_of_128_pixels_are_drawn_as_they_are() {
    // One post in column 100, from row 126 to the foot.
    let post = [2 * 128, (6 - 126i16) as u16, 2 * 126, 0];
    let sprite = [&bytes(&[100, 100, 8])[..], &[4, 2], &bytes(&post)].concat();
    let files = Files::shareware().with_each_page(|page, old| {
        let is_sprite = (WALL_PAGES..WALL_PAGES + WOLF_SPRITES).contains(&page);
        if is_sprite {
            sprite.clone()
        } else {
            old.to_vec()
        }
    });
    let data = Data::open(files.save()).unwrap();
    data.verify().unwrap();
    let (scene, texture) = alone(data.sprite(50).unwrap());
    let texels = texels(&scene, texture);
    assert_eq!(texels.len(), 128 * 128);
    assert_eq!(
        [126, 127].map(|y| texels[y * 128 + 100]),
        [4, 2].map(colour)
    );
}

#[test]
fn a_damaged_sprite_or_wall_costs_only_itself() {
    let files = Files::shareware().with_each_page(|page, old| match page {
        40 => old[..100].to_vec(),
        _ if page == WALL_PAGES + 51 => [&old[..2], &[64, 0], &old[4..]].concat(),
        _ => old.to_vec(),
    });
    // The guard's second rotation is the damaged sprite.
    let map = Map::room().object(4, 1, 110);
    let level = files.level(map.clone(), 3);
    assert_noted(&level, &["VSWAP.WL1", "sprite 51", "last column is 64"]);
    assert_noted(&level, &["VSWAP.WL1", "wall 21"]);
    assert_eq!(level.sprites().len(), 1);
    assert!(frame(&level) == frame(&Files::shareware().level(map, 3)));
}

#[test]
fn a_damaged_level_costs_only_itself() {
    let files =
        rooms(3, "WL6").edited("MAPHEAD", |head| head[6..10].copy_from_slice(&[0, 0, 0, 1]));
    let campaign = Campaign::open(files.save()).unwrap();
    let data = campaign.wolf3d().unwrap();
    assert_eq!([1, 2, 3].map(|it| data.has_level(it)), [true, false, true]);
    assert_noted(&campaign.level(3, 3).unwrap(), &["GAMEMAPS.WL6", "level 2"]);
    assert!(campaign.level(2, 3).is_err());
}

#[test]
fn a_damaged_picture_or_sound_costs_only_itself() {
    let files = Files::shareware()
        .with_graphics(144, 0, &[(121, vec![0; 3])])
        .edited("AUDIOT", |body| body[..4].fill(255));
    let campaign = Campaign::open(files.save()).unwrap();
    let (data, level) = (campaign.wolf3d().unwrap(), campaign.level(1, 3).unwrap());
    assert_noted(&level, &["VGAGRAPH.WL1", "chunk 121"]);
    assert_noted(&level, &["AUDIOT.WL1", "sound 0"]);
    assert!(data.picture(Picture::Face(1)).is_ok() && data.adlib_sound(1).is_ok());
}

#[test]
fn maps_are_unpacked_by_their_content_whatever_the_file_is_called() {
    let map = [Map::room().tile(3, 1, 5)];
    let [packed, plain] = [true, false].map(|it| Files::wolf("WL6").with_maps(&map, it));
    let expected = frame(&first_level(packed.save()));
    let renamed = |mut files: Files, from, to| {
        let body = files.contents.remove(from).unwrap();
        files.contents.insert(to, body);
        files
    };
    let mut with_stale_maps = plain.clone();
    let stale = Files::wolf("WL6").contents["GAMEMAPS"].clone();
    with_stale_maps.contents.insert("GAMEMAPS", stale);
    for files in [
        packed.clone().edited("MAPHEAD", |head| head.truncate(6)),
        renamed(packed, "GAMEMAPS", "MAPTEMP"),
        renamed(plain, "MAPTEMP", "GAMEMAPS"),
        with_stale_maps,
    ] {
        assert!(frame(&first_level(files.save())) == expected);
    }
}

#[test]
fn a_mod_may_add_sounds_and_tracks() {
    for (sounds, tracks) in [(87, 30), (90, 27), (100, 40)] {
        let data = Data::open(Files::wolf("WL6").with_audio(sounds, tracks).save()).unwrap();
        data.verify().unwrap();
        assert_eq!(data.adlib_sound(12).unwrap()[23..], [12]);
        assert_eq!(data.music(u32::from(tracks) - 1).unwrap()[1], tracks - 1);
    }
}

#[test]
fn a_map_pack_is_pointed_out_and_takes_the_rest_from_its_game() {
    let (folder, pack) = (
        Files::shareware().save(),
        rooms(4, "WL6").without(&["VSWAP"]),
    );
    save_under(folder.path(), "", &pack);
    save_under(folder.path(), "mine", &pack);
    assert_noted(
        &first_level(&folder),
        &["using the WL1 files", "MAPHEAD.WL6"],
    );
    for path in ["MAPHEAD.WL6", "mine"] {
        let campaign = Campaign::open(folder.path().join(path)).unwrap();
        assert_eq!(campaign.level_count(), 4);
        assert_eq!(campaign.wolf3d().unwrap().demo_count(), 4);
        assert_noted(
            &campaign.level(1, 3).unwrap(),
            &["the rest from the WL1 files"],
        );
    }

    let spear = Files::spear("SOD").save();
    save_under(spear.path(), "mine", &pack);
    let message = Campaign::open(spear.path().join("mine"))
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("VSWAP.WL6 is missing; if this is a mod"),
        "{message}"
    );
}

#[test]
fn the_data_is_found_where_stores_put_it() {
    let folder = tempfile::tempdir().unwrap();
    save_under(folder.path(), "steam/base", &rooms(3, "WL6"));
    save_under(folder.path(), "steam/base/m1", &Files::spear("SOD"));
    save_under(folder.path(), "gog/M2", &Files::spear("SOD"));
    save_under(folder.path(), "gog/M1", &Files::spear("SOD"));
    assert_eq!(
        Campaign::open(folder.path().join("steam"))
            .unwrap()
            .level_count(),
        3
    );
    assert_noted(&first_level(folder.path().join("steam")), &["base", "m1"]);
    assert_noted(
        &first_level(folder.path().join("gog")),
        &["M1. For another game", "M2"],
    );
}

#[test]
fn a_mods_own_extension_goes_by_the_contents() {
    let edition = |files: Files| Data::open(files.save()).map(|data| data.edition());
    assert_eq!(edition(rooms(60, "TC1")), Ok(Edition::SixEpisodes));
    assert_eq!(edition(Files::spear("XYZ")), Ok(Edition::SpearDemo));
    let message = edition(Files::wolf("BS6").with_pages(700))
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("VSWAP.BS6: it has 700 sprites"),
        "{message}"
    );

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("maptemp.txt"), "###\n#>#\n###").unwrap();
    assert_eq!(
        first_level(folder.path().join("maptemp.txt")).name(),
        "maptemp"
    );
}
