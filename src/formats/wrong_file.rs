//! Names a file that was given as a map but is something else, and says what to do with it.

use std::path::Path;

use crate::Files;
use crate::error::{Error, Result};
use crate::files::signature::{Family, FileKind, SIGNATURE_BYTES, file_kind};

/// A longer text is not looked into, so that its error comes quickly.
const MOST_TEXT_BYTES: u64 = 1 << 20;
const NAME_A_MAP: &str = "name a map, a campaign file or a folder of Wolfenstein 3D's data";
const NAME_ITS_MAP: &str = "name a map that uses it";
const USE_AS_PICTURE: &str = "to use it, name it in a map's legend, as in W = wall FILE";

/// Files that only their extension gives away: the extension, what it is, and what to do.
const BY_EXTENSION: [(&str, &str, &str); 9] = [
    ("tsx", "a tileset of Tiled's", NAME_ITS_MAP),
    ("tsj", "a tileset of Tiled's", NAME_ITS_MAP),
    ("tx", "a template of Tiled's", NAME_ITS_MAP),
    ("tj", "a template of Tiled's", NAME_ITS_MAP),
    (
        "tiled-project",
        "Tiled's own file",
        "name a map, such as level.tmx",
    ),
    (
        "tiled-session",
        "Tiled's own file",
        "name a map, such as level.tmx",
    ),
    ("tga", "a picture (TGA)", USE_AS_PICTURE),
    (
        "ldtk",
        "a project of the LDtk editor",
        "export it as a Tiled map",
    ),
    ("lmp", "a recording or a picture from Doom", NAME_A_MAP),
];

/// Other TOML files: keys that only they have, what it is, and what to do.
const BY_TOML_KEY: [(&[&str], &str, &str); 5] = [
    (
        &["levels"],
        "a campaign file",
        "its name must end with .toml, and it cannot be a level of another",
    ),
    (
        &["actors", "pickups", "weapons", "sounds"],
        "a pack of rules",
        "give it to --pack, or name it in a map's pack setting",
    ),
    (
        &["controls", "vsync", "mouse_speed"],
        "a file of settings",
        NAME_A_MAP,
    ),
    (
        &["planes"],
        "a table of crawler pieces",
        "give its folder to --pieces",
    ),
    (
        &["package", "workspace", "project"],
        "the manifest of a program",
        NAME_A_MAP,
    ),
];

/// Refuses a file whose signature shows that it is no map, before any reader can mistake it for one.
pub fn refuse_by_signature(files: &Files, path: &Path) -> Result<()> {
    match file_kind(&files.read_start(path, SIGNATURE_BYTES as u64)?) {
        // A stray control code is not enough: it could be in a comment.
        Some(kind) if kind.family != Family::Binary => Err(wrong(path, kind, advice(kind))),
        _ => Ok(()),
    }
}

/// A better error for a file that could not be read, if it is of some other kind.
pub fn explained(files: &Files, path: &Path, error: Error) -> Error {
    let extension = path.extension().unwrap_or_default();
    if let Some((_, what, advice)) = BY_EXTENSION
        .iter()
        .find(|it| extension.eq_ignore_ascii_case(it.0))
    {
        return wrong(path, what, advice);
    }
    let start = files
        .read_start(path, SIGNATURE_BYTES as u64)
        .unwrap_or_default();
    // In a text with a stray control code, the error that gives its place is the better one.
    let is_certain = |kind: &FileKind| kind.family != Family::Binary || start.contains(&0);
    if let Some(kind) = file_kind(&start).filter(is_certain) {
        return wrong(path, kind, advice(kind));
    }
    let Ok(text) = files.read_text(path, MOST_TEXT_BYTES) else {
        return error;
    };
    let opening = text
        .trim_start()
        .chars()
        .take(16)
        .collect::<String>()
        .to_lowercase();
    if opening.starts_with("<!doctype html") || opening.starts_with("<html") {
        return wrong(
            path,
            "a web page",
            "if it shows a map, download the raw file instead",
        );
    }
    if opening.starts_with("<?xml") && text.contains("<svg") {
        return wrong(path, "a picture (SVG)", NAME_A_MAP);
    }
    let table: toml::Table = text.parse().unwrap_or_default();
    let is_campaign = extension.eq_ignore_ascii_case("toml") && table.contains_key("levels");
    let known = BY_TOML_KEY
        .iter()
        .find(|it| it.0.iter().any(|key| table.contains_key(*key)));
    match known.filter(|_| !is_campaign) {
        Some((_, what, advice)) => wrong(path, what, advice),
        None => error,
    }
}

/// The message for a zip that is really a spreadsheet or another office document.
pub fn office_document(path: &Path) -> Error {
    wrong(
        path,
        "a spreadsheet or another document",
        "if it holds a grid, save it as CSV",
    )
}

fn wrong(path: &Path, what: impl std::fmt::Display, advice: &str) -> Error {
    Error::new(format_args!("this is {what}, not a map; {advice}")).at(path.display())
}

fn advice(kind: FileKind) -> &'static str {
    match kind.family {
        Family::Picture => USE_AS_PICTURE,
        Family::Sound => "to hear it, name it in a map's music setting",
        Family::Document => "if it holds a grid, save it as plain text or CSV",
        Family::Archive => "unpack it, or pack its files as a zip",
        Family::Save => "start the game that it was saved in, and load it from the menu",
        Family::Recording => "play it with gridcast replay --demo FILE",
        Family::OtherGame => {
            "the only other games that gridcast reads are Wolfenstein 3D and Spear of Destiny"
        }
        Family::LfsPointer => "fetch the file itself with git lfs pull",
        Family::WideText => "save it as UTF-8",
        Family::Film | Family::Font | Family::Program | Family::Binary => NAME_A_MAP,
    }
}
