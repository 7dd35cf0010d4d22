//! What a zip stands for, and the zips that are refused.

use std::io::{Cursor, Write};
use std::path::Path;

use gridcast::{Campaign, Error, Files, Level};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::Folder;
use super::zipping::{Entry, entry, zip_by, zip_of};

const MAP: &str = "#####\n#>..#\n#####";
/// What begins an entry's record in a zip's directory, and where three of its fields are.
const RECORD: &[u8] = b"PK\x01\x02";
const FLAGS: usize = 8;
const METHOD: usize = 10;
const UNPACKED_SIZE: usize = 24;

fn first_level(zip: &[u8]) -> Result<Level, Error> {
    Campaign::open_in(&Files::zip("keep.zip", zip)?, "keep.zip")?.level(1, 3)
}

#[track_caller]
fn refusal(zip: &[u8]) -> String {
    first_level(zip).unwrap_err().to_string().replace('\\', "/")
}

fn maps(names: &[&str]) -> Vec<Entry> {
    names.iter().map(|name| entry(name, MAP)).collect()
}

/// Overwrites a field in each entry's record.
fn with_field(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    for at in 0..zip.len() {
        if zip[at..].starts_with(RECORD) {
            zip[at + field..][..value.len()].copy_from_slice(value);
        }
    }
    zip
}

#[test]
fn a_zip_stands_for_its_campaign_or_else_its_one_map() {
    let with_list = |name| {
        let list = entry(name, "version = 1\nlevels = ['b.map', 'a.map']");
        let pack = entry("k/pack.toml", "version = 1");
        [maps(&["k/a.map", "k/b.map"]), vec![list, pack]].concat()
    };
    for (entries, expected) in [
        (with_list("k/campaign.toml"), "k/b.map"),
        (with_list("k/story.toml"), "k/b.map"),
        (maps(&["notes.txt", "k/a.map", "k/old/b.map"]), "k/a.map"),
        (maps(&["a.MAP", "__MACOSX/b.map", "._a.MAP"]), "a.MAP"),
        (maps(&["ReadMe.txt", "maze.txt"]), "maze.txt"),
    ] {
        let level = first_level(&zip_of(&entries)).unwrap();
        assert_eq!(level.sources()[0], Path::new("keep.zip").join(expected));
    }
}

#[test]
fn one_of_several_maps_has_to_be_named() {
    let zip = zip_of(&maps(&["a.map", "b.map"]));
    assert_eq!(
        refusal(&zip),
        "keep.zip: the zip holds 2 maps, so name one of them, such as keep.zip/a.map or keep.zip/b.map"
    );
    let folder = Folder::new();
    let path = folder.write("keep.pk3", zip);
    let campaign = Campaign::open(path.join("b.map")).unwrap();
    assert_eq!(campaign.level(1, 3).unwrap().name(), "b");
    assert_eq!(campaign.files().zip_path(), Some(&*path));
}

#[test]
fn a_fault_is_placed_within_the_zip() {
    let zip = zip_of(&[entry("level.map", "#####\n#>..#\n#..>#\n#####")]);
    let message = refusal(&zip);
    assert!(message.starts_with("keep.zip/level.map:3:4: "), "{message}");
}

#[test]
fn a_name_in_utf8_needs_no_flag_to_say_so() {
    let zip = with_field(zip_of(&maps(&["étage.map"])), FLAGS, &[0, 0]);
    assert_eq!(first_level(&zip).unwrap().name(), "étage");
}

#[test]
fn an_entry_named_outside_the_zip_is_refused() {
    for name in [
        "../a.map",
        "k/../../a.map",
        "/a.map",
        "\\a.map",
        "C:\\a.map",
        "c:a.map",
    ] {
        let message = refusal(&zip_of(&maps(&["b.map", name])));
        assert!(
            message.ends_with("is not the name of a file within the zip"),
            "{message}"
        );
        assert!(Files::memory(maps(&[name])).is_err(), "{name}");
    }
}

#[test]
fn a_link_is_not_followed_and_matters_only_if_it_is_used() {
    let folder = Folder::new();
    let with_link = |map: &str| {
        let (mut zip, options) = (
            ZipWriter::new(Cursor::new(Vec::new())),
            SimpleFileOptions::default(),
        );
        let target = folder.0.path().join("tiles.png");
        zip.add_symlink("tiles.png", target.display(), options)
            .unwrap();
        zip.add_directory("empty", options).unwrap();
        zip.start_file("a.map", options).unwrap();
        zip.write_all(map.as_bytes()).unwrap();
        zip.finish().unwrap().into_inner()
    };
    first_level(&with_link(MAP)).unwrap();
    let message = refusal(&with_link("version = 1\nfloor = tiles.png\n[grid]\n#>.#"));
    assert!(
        message.contains("keep.zip/tiles.png: it is a link"),
        "{message}"
    );
}

#[test]
fn what_cannot_be_unpacked_is_refused_with_its_cause() {
    const BZIP2: u8 = 12;
    let zip = zip_by(CompressionMethod::Stored, &maps(&["a.map"]));
    let changed = zip
        .iter()
        .map(|&byte| if byte == b'>' { b'<' } else { byte });
    for (zip, expected) in [
        (
            zip[..zip.len() / 2].to_vec(),
            "keep.zip: not a readable zip",
        ),
        (Vec::new(), "keep.zip: not a readable zip"),
        (
            zip_of(&[]),
            "keep.zip: the zip has no campaign.toml, no map",
        ),
        (changed.collect(), "keep.zip/a.map: it is damaged"),
        (
            with_field(zip.clone(), FLAGS, &[1]),
            "keep.zip/a.map: it needs a password",
        ),
        (
            with_field(zip.clone(), METHOD, &[BZIP2]),
            "keep.zip/a.map: it is neither stored nor",
        ),
    ] {
        let message = refusal(&zip);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn the_limit_on_entries_is_exact() {
    let zip = |count| {
        let mut entries = maps(&["a.map"]);
        entries.extend((1..count).map(|number| entry(&format!("{number}.png"), [])));
        zip_by(CompressionMethod::Stored, &entries)
    };
    first_level(&zip(10_000)).unwrap();
    assert_eq!(
        refusal(&zip(10_001)),
        "keep.zip: the zip is past the limit of 10000 entries"
    );
}

#[test]
fn the_limit_on_size_holds_whatever_the_headers_claim() {
    let mebibyte = zip_of(&[entry("zeros", vec![0; 1 << 20])]);
    let mut mebibyte = ZipArchive::new(Cursor::new(mebibyte)).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..257 {
        let zeros = mebibyte.by_index_raw(0).unwrap();
        zip.raw_copy_file_rename(zeros, number).unwrap();
    }
    let zip = zip.finish().unwrap().into_inner();
    assert_eq!(
        refusal(&with_field(zip, UNPACKED_SIZE, &1_u32.to_le_bytes())),
        "keep.zip: unpacked, the zip is past the limit of 256 MiB"
    );
}
