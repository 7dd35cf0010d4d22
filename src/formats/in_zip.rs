//! Works out what a zip is meant to play, when it is named by itself.

use std::path::{Path, PathBuf};

use super::campaign::FILE_NAME;
use super::{has_extension, wrong_file};
use crate::error::{Result, refuse};
use crate::{Files, wolf3d};

/// Only maps have these.
pub const MAP_EXTENSIONS: [&str; 4] = ["map", "tmx", "tmj", "cub"];
/// Maps have these too, but so do a read-me and a tileset.
const SHARED_EXTENSIONS: [&str; 4] = ["txt", "csv", "json", "xml"];
/// What comes with a download, and is no map.
const NOTICES: [&str; 5] = ["readme", "license", "licence", "credits", "changelog"];
/// Files at the top of a zip that make it a document of Microsoft Office or OpenDocument.
const OFFICE_MARKS: [&str; 2] = ["[Content_Types].xml", "mimetype"];
/// A longer TOML file is not searched for a list of levels.
const CAMPAIGN_BYTES: u64 = 64 << 10;

/// The folder or file to open. A whole campaign comes before a map, which may be one of its levels.
pub fn find(files: &Files, zip: &Path) -> Result<PathBuf> {
    let marks_folder = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case(FILE_NAME) || wolf3d::Data::is_at(files, path)
    };
    if let Some(folder) = files.marked_folder("campaigns", marks_folder)? {
        return Ok(folder);
    }

    if let Some(campaign) = files.outermost("campaigns", |path| lists_levels(files, path))? {
        return Ok(campaign);
    }

    if OFFICE_MARKS
        .iter()
        .any(|mark| files.exists(&zip.join(mark)))
    {
        return Err(wrong_file::office_document(zip));
    }
    for extensions in [&MAP_EXTENSIONS[..], &SHARED_EXTENSIONS] {
        let is_map = |path: &Path| has_extension(path, extensions) && !is_notice(path);
        if let Some(map) = files.outermost("maps", is_map)? {
            return Ok(map);
        }
    }
    refuse!(
        "{}: the zip has no {FILE_NAME}, no map and no file of Wolfenstein 3D, such as VSWAP.WL6",
        zip.display()
    )
}

fn lists_levels(files: &Files, path: &Path) -> bool {
    let table = || {
        let text = files.read_text(path, CAMPAIGN_BYTES).ok()?;
        text.parse::<toml::Table>().ok()
    };
    has_extension(path, &["toml"]) && table().is_some_and(|table| table.contains_key("levels"))
}

fn is_notice(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    NOTICES.iter().any(|it| stem.eq_ignore_ascii_case(it))
}
