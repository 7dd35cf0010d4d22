//! Files that are missing, cut short or damaged.

use std::sync::LazyLock;

use gridcast::{Campaign, Error};
use proptest::prelude::*;

use super::packing::seeded;
use super::synthetic::{Files, Map, WALL_PAGES};
use crate::support::refuses;

static WHOLE: LazyLock<Files> = LazyLock::new(Files::shareware);
const LEVEL_FILES: [&str; 3] = ["MAPHEAD", "GAMEMAPS", "VSWAP"];
const OTHER_FILES: [&str; 5] = ["VGAHEAD", "VGADICT", "VGAGRAPH", "AUDIOHED", "AUDIOT"];

fn load_everything(files: &Files) -> Result<(), Error> {
    let campaign = Campaign::open(files.save())?;
    (1..=campaign.level_count()).try_for_each(|number| campaign.level(number, 4).map(drop))?;
    campaign.wolf3d().unwrap().verify()
}

#[track_caller]
fn assert_fault(files: &Files, words: &[&str]) {
    let message = load_everything(files).unwrap_err().to_string();
    assert!(
        words.iter().all(|word| message.contains(word)) && !message.contains('\n'),
        "{words:?}: {message}"
    );
}

#[track_caller]
fn assert_render_refuses(files: &Files, words: &[&str]) {
    let folder = files.save();
    refuses(
        &[
            &"render",
            &folder.path(),
            &"--renderer=cpu",
            &"-o",
            &folder.path().join("frame.png"),
        ],
        words,
    );
}

fn patched(stem: &str, at: usize, bytes: &[u8]) -> Files {
    WHOLE.clone().edited(stem, |file| {
        file[at..at + bytes.len()].copy_from_slice(bytes)
    })
}

fn offset_in(stem: &str, at: usize) -> usize {
    u32::from_le_bytes(*WHOLE.contents[stem][at..].first_chunk().unwrap()) as usize
}

#[test]
fn each_missing_file_is_named() {
    for stem in LEVEL_FILES {
        assert_render_refuses(
            &WHOLE.clone().without(&[stem]),
            &[&format!("{stem}.WL1 is missing")],
        );
    }
    assert_render_refuses(
        &WHOLE.clone().without(&LEVEL_FILES),
        &["MAPHEAD.WL1, GAMEMAPS.WL1, VSWAP.WL1 are missing"],
    );
    for stem in OTHER_FILES {
        assert_fault(
            &WHOLE.clone().without(&[stem]),
            &[&format!("{stem}.WL1 is missing")],
        );
    }
}

#[test]
fn levels_load_without_the_other_files_and_say_so() {
    let bare = WHOLE.clone().without(&OTHER_FILES);
    load_everything(&bare).unwrap();
    let notes = bare.level(Map::room(), 1).notes().concat();
    assert!(
        OTHER_FILES.iter().all(|stem| notes.contains(stem)),
        "{notes}"
    );
    let notes = WHOLE
        .clone()
        .edited("VGAGRAPH", Vec::clear)
        .level(Map::room(), 1)
        .notes()
        .concat();
    assert!(
        notes.contains("VGAGRAPH.WL1: chunk 0: cut short"),
        "{notes}"
    );
}

#[test]
fn each_file_that_is_cut_short_is_named() {
    for (stem, contents) in &WHOLE.contents {
        let whole = contents.len();
        for length in [0, 1, 5, 100, whole / 2, whole - 20, whole - 19] {
            let files = WHOLE
                .clone()
                .edited(stem, |file| file.truncate(length.min(file.len() - 1)));
            // Editors write a MAPHEAD with fewer slots, so one that ends between two slots is whole.
            if *stem == "MAPHEAD" && length == whole - 20 {
                load_everything(&files).unwrap();
            } else {
                assert_fault(&files, &[&format!("{stem}.WL1: "), "cut short"]);
            }
        }
    }
    for stem in LEVEL_FILES {
        assert_render_refuses(
            &WHOLE.clone().edited(stem, |file| file.truncate(40)),
            &[stem, "cut short"],
        );
    }
}

#[test]
fn damaged_maps_name_the_level_and_the_cause() {
    let header = offset_in("MAPHEAD", 2);
    assert_fault(&patched("MAPHEAD", 2, &[0; 4]), &["MAPHEAD.WL1", "no maps"]);
    assert_fault(
        &patched("MAPHEAD", 2, &[255, 255, 255, 127]),
        &["level 1", "MAPHEAD.WL1", "2147483647"],
    );
    assert_fault(
        &patched("MAPHEAD", 10, &(header as u32).to_le_bytes()),
        &["MAPHEAD.WL1", "no map for level 2"],
    );
    assert_fault(
        &patched("GAMEMAPS", header + 18, &[255; 4]),
        &["GAMEMAPS.WL1", "level 1", "65535x65535"],
    );
    assert_fault(
        &patched("GAMEMAPS", header + 4, &[255; 4]),
        &["GAMEMAPS.WL1", "level 1, plane 1", "cut short"],
    );
    assert_fault(
        &patched("GAMEMAPS", 10, &[9, 0xA7, 9]),
        &["GAMEMAPS.WL1", "plane 0", "the copy at byte 2"],
    );
    assert_fault(
        &patched("GAMEMAPS", 10, &[254, 255]),
        &["GAMEMAPS.WL1", "plane 0", "65534 bytes"],
    );
    assert_fault(
        &patched("GAMEMAPS", 14, &[255, 255]),
        &["GAMEMAPS.WL1", "plane 0", "a run of 65535"],
    );
    assert_fault(
        &WHOLE
            .clone()
            .with_maps(&[Map::room().object(1, 1, 0)], true),
        &["level 1 has no start"],
    );
}

#[test]
fn damaged_pages_name_the_page_and_the_cause() {
    let sprite = offset_in("VSWAP", 6 + 4 * usize::from(WALL_PAGES));
    assert_fault(
        &patched("VSWAP", 0, &[255; 2]),
        &["VSWAP.WL1", "65535 pages"],
    );
    assert_fault(
        &patched("VSWAP", 2, &[3, 0]),
        &["VSWAP.WL1", "sprites start at 3"],
    );
    assert_fault(
        &patched("VSWAP", 10, &[255; 4]),
        &["VSWAP.WL1", "page 1", "cut short or damaged"],
    );
    assert_fault(
        &patched("VSWAP", sprite + 2, &[64]),
        &["VSWAP.WL1", "page 106", "last column is 64"],
    );
    assert_fault(
        &patched("VSWAP", sprite + 12, &[200]),
        &["VSWAP.WL1", "page 106", "from row 0 to 100"],
    );
}

#[test]
fn damaged_graphics_and_sounds_name_the_cause() {
    assert_fault(
        &patched("VGADICT", 8, &[255; 2]),
        &["VGADICT.WL1", "node 2"],
    );
    assert_fault(
        &patched("VGAGRAPH", 0, &[255; 4]),
        &["VGAGRAPH.WL1", "chunk 0", "4294967295"],
    );
    assert_fault(
        &WHOLE.clone().with_graphics(150, 0, &[]),
        &["VGAGRAPH.WL1", "unsupported version", "150 pictures"],
    );
    assert_fault(
        &patched("VGAHEAD", 3 * 98, &[255; 3]),
        &["VGAHEAD.WL1", "chunk 98"],
    );
    assert_fault(
        &patched("AUDIOT", 0, &[255; 4]),
        &["AUDIOT.WL1", "sound 0", "damaged"],
    );
    assert_fault(
        &patched("AUDIOHED", 4 * 87, &[255; 4]),
        &["AUDIOHED.WL1", "sound 0", "damaged"],
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn scribbled_files_load_or_are_named(
        stem in prop::sample::select([&LEVEL_FILES[..], &OTHER_FILES].concat()),
        scribbles in prop::collection::vec((prop_oneof![0..40usize, 0..4000usize, 0..1usize << 20], any::<u8>()), 1..12),
    ) {
        let files = WHOLE.clone().edited(stem, |file| {
            let length = file.len();
            scribbles.iter().for_each(|&(at, byte)| file[at % length] = byte);
        });
        if let Err(error) = load_everything(&files) {
            prop_assert!(error.to_string().contains(".WL1: "), "{error}");
        }
    }
}
