//! A file that is no map is named for what it is.

use super::zipping::{entry, zip_of};
use super::*;

#[test]
fn a_file_of_another_kind_is_named_with_what_to_do() {
    let folder = Folder::new();
    let stored = |name: &str| std::fs::read(Path::new("tests/formats").join(name)).unwrap();
    let binary = |start: &[u8]| [start, &[0, 1, 2, 200].repeat(32)].concat();
    let xpm = "/* XPM */\nstatic char *x[] = {\"3 3 2 1\",\n\"###\",\n\"#.#\",\n\"###\"};";
    let sheet = zip_of(&[entry("[Content_Types].xml", "<Types/>")]);
    for (name, bytes, words) in [
        (
            "a.map",
            stored("tiled-1.png"),
            "a picture (PNG), not a map; to use it",
        ),
        (
            "a.toml",
            stored("tiled-1.png"),
            "a picture (PNG), not a map",
        ),
        (
            "a.tmx",
            binary(b"\xff\xd8\xff\xe0"),
            "a picture (JPG), not a map",
        ),
        ("a.xpm", xpm.into(), "a picture (XPM), not a map"),
        ("a.tga", binary(b"\0\0\x03\0"), "a picture (TGA), not a map"),
        (
            "a.wav",
            binary(b"RIFF\0\0\0\0WAVE"),
            "a sound (WAV), not a map; to hear it",
        ),
        ("a.save", stored("save-1.save"), "a saved game, not a map"),
        (
            "a.rec",
            stored("recording-1.rec"),
            "a recording, not a map; play it with gridcast replay",
        ),
        (
            "a.toml",
            stored("pack-1.toml"),
            "a pack of rules, not a map; give it to --pack",
        ),
        ("a.toml", stored("settings-1.toml"), "a file of settings"),
        (
            "a.toml",
            stored("crawler-table-1.toml"),
            "a table of crawler pieces",
        ),
        (
            "a.txt",
            stored("campaign-1.toml"),
            "a campaign file, not a map; its name must end",
        ),
        ("a.wad", binary(b"IWAD"), "the data of another game (WAD)"),
        ("a", binary(b"\x7fELF"), "a program (ELF)"),
        ("a.mp3", binary(b"\xff\xf3"), "a sound (MP3)"),
        (
            "a.tsx",
            TILESET.into(),
            "a tileset of Tiled's, not a map; name a map that uses it",
        ),
        ("a.pdf", b"%PDF-1.4\n".into(), "a document (PDF)"),
        (
            "a.7z",
            binary(b"7z\xbc\xaf\x27\x1c"),
            "an archive (7Z), not a map; unpack it",
        ),
        (
            "a.xlsx",
            sheet,
            "a spreadsheet or another document, not a map; if it holds a grid, save it as CSV",
        ),
        (
            "a.cub",
            b"<!DOCTYPE html>\n<html></html>".into(),
            "a web page",
        ),
        (
            "a.map",
            b"version https://git-lfs.github.com/spec/v1".into(),
            "a Git LFS pointer",
        ),
        (
            "a.map",
            b"#\0>\0#\0\n\0".into(),
            "UTF-32, or UTF-16 with no byte-order mark",
        ),
        ("a.bin", binary(b""), "binary data"),
    ] {
        let campaign = Campaign::open(folder.write(name, bytes));
        let error = campaign
            .and_then(|it| it.level(1, 3))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(&format!("{name}: this is {words}")),
            "{error}"
        );
    }
}

#[test]
fn a_map_is_known_by_what_it_holds_whatever_it_is_called() {
    let folder = Folder::new();
    let tiled = tmx(&walls(r#"encoding="csv""#, "1,1,1,1,1,0,0,1,1,1,1,1"));
    let cub = "NO tiles.png\nSO tiles.png\nWE tiles.png\nEA tiles.png\n1111\n1N01\n1111";
    for (name, text) in [
        ("tiled.map", tiled.as_str()),
        ("cub.txt", cub),
        ("text.cub", "####\n#>.#\n####"),
        ("array.json", "[[1,1,1,1],[1,0,0,1],[1,1,1,1]]"),
        (
            "rows.map",
            "BMBM\nM>.B\nBMBM\n[legend]\nB = brick\nM = marble",
        ),
    ] {
        assert_eq!(
            grids::plan(&open(&folder.write(name, text))),
            "####\n#..#\n####",
            "{name}"
        );
    }
}
