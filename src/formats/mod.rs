//! Map files in, levels out. Each format fills a [`Blueprint`](blueprint::Blueprint), which builds the level.
//!
//! | Module | Job |
//! |---|---|
//! | `text`, `tiled`, `cub` | One map format each |
//! | `blueprint` | What the formats share: classes, settings, pictures, and building the level |
//! | `art` | Built-in pictures and picture files |
//! | `campaign`, `in_zip`, `in_folder` | Which maps a path stands for |
//! | `linked` | The maps that passages lead to |
//! | `version` | The versions of maps and campaign files |
//! | `wrong_file` | What a file is, when it is no map |
//! | `editing` | What the level editor needs of the readers |
//! | `starter` | The files that a new project begins with |
//!
//! A new map format is a module beside `text` and `tiled`, with a `read` that returns a blueprint. It
//! gets an arm in [`read_blueprint`], and its extension goes in `in_zip`'s list. It reads only through
//! [`Files`], so it works from a zip and from memory too. A new picture format goes in
//! `picture_file`. Wolfenstein 3D's data is a whole campaign, and has [`crate::wolf3d`] to itself.

mod art;
mod blueprint;
mod campaign;
mod cub;
pub mod editing;
mod in_folder;
mod in_zip;
mod linked;
mod starter;
mod text;
mod tiled;
mod version;
mod wrong_file;

use std::path::Path;

pub use art::Sheet;
pub(crate) use art::{built_in, catalogue};
pub(crate) use blueprint::USUAL_FOG;
pub(crate) use blueprint::values::{self, property_name};
pub use campaign::Campaign;
pub(crate) use in_zip::find as find_playable;

use blueprint::Blueprint;
use blueprint::folder::Folder;

use crate::error::Result;
use crate::internal::has_extension;
use crate::{Files, Level, Scene, limits};

/// The skill at which a map is read when none is given.
const USUAL_SKILL: u32 = 3;

/// Files with these go to Tiled's reader, which names those that are not maps.
const TILED_EXTENSIONS: [&str; 9] = [
    "tmx",
    "tmj",
    "xml",
    "tsx",
    "tsj",
    "tx",
    "tj",
    "tiled-project",
    "tiled-session",
];

impl Level {
    /// Reads a text map at skill 3. It can use colours and the built-in art, but no files.
    ///
    /// ```
    /// let level = gridcast::Level::from_text(
    ///     "#######
    ///      #>.D..#
    ///      #######",
    /// )?;
    /// assert_eq!(level.start().position(), [1.5, 1.5]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn from_text(map: &str) -> Result<Self> {
        read_embedded("map", map, USUAL_SKILL)
    }
}

impl Scene {
    /// The scene of [`Level::from_text`].
    pub fn from_text(map: &str) -> Result<Self> {
        Ok(Level::from_text(map)?.scene)
    }
}

/// Reads a text map that is not on disk. Messages call it `name`.
pub(crate) fn read_embedded(name: &str, map: &str, skill: u32) -> Result<Level> {
    text::read(map, Path::new(name), None)?.build(skill)
}

fn read_map(files: &Files, path: &Path, skill: u32) -> Result<Level> {
    wrong_file::refuse_by_signature(files, path)?;
    let mut level = read_blueprint(files, path)
        .and_then(|blueprint| blueprint.build(skill))
        .map_err(|error| wrong_file::explained(files, path, error))?;
    level.sources.insert(0, path.into());
    level.files = files.clone();
    Ok(level)
}

/// Chooses the format by what the file holds, and where that is in doubt by its extension.
fn read_blueprint(files: &Files, path: &Path) -> Result<Blueprint> {
    if has_extension(path, &TILED_EXTENSIONS) {
        return tiled::read(files, path);
    }
    let (source, folder) = (read_text(files, path)?, Folder::around(files, path));
    let is_json = has_extension(path, &["json"]);
    if is_from_tiled(&source) || (is_json && !text::holds_array(&source)) {
        tiled::read(files, path)
    } else if cub::is_cub(&source, path) {
        cub::read(&source, path, folder)
    } else {
        text::read(&source, path, Some(folder))
    }
}

/// Whatever Tiled writes, as XML or as JSON, gives the width of its tiles.
fn is_from_tiled(source: &str) -> bool {
    let source = source.trim_start();
    let is_xml = source.starts_with("<?xml") || source.starts_with("<map ");
    (is_xml && source.contains("tilewidth="))
        || (source.starts_with('{') && source.contains("\"tilewidth\""))
}

pub(crate) fn read_text(files: &Files, path: &Path) -> Result<String> {
    files.read_text(path, limits::FILE_BYTES)
}
