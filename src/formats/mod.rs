//! Map files in, levels out. Each format fills a [`Blueprint`](blueprint::Blueprint), which builds the level.
//!
//! | Module | Job |
//! |---|---|
//! | `text`, `tiled` | One map format each |
//! | `blueprint` | What the formats share: classes, settings, pictures, and building the level |
//! | `art` | Built-in pictures and picture files |
//! | `campaign`, `in_zip` | Which maps a path stands for |
//! | `starter` | The files that a new project begins with |
//!
//! A new map format is a module beside `text` and `tiled`, with a `read` that returns a blueprint. It
//! gets an arm in [`read_map`], and its extension goes in `in_zip`'s list. It reads only through
//! [`Files`], so it works from a zip and from memory too. A new picture format goes in
//! `picture_file`. Wolfenstein 3D's data is a whole campaign, and has [`crate::wolf3d`] to itself.

mod art;
mod blueprint;
mod campaign;
mod in_zip;
mod starter;
mod text;
mod tiled;

use std::path::Path;

pub use art::Sheet;
pub(crate) use art::catalogue;
pub(crate) use blueprint::USUAL_FOG;
pub(crate) use blueprint::values::property_name;
pub use campaign::Campaign;

use blueprint::folder::Folder;

use crate::error::{Result, refuse};
use crate::{Files, Level, Scene, limits};

/// The skill at which a map is read when none is given.
const USUAL_SKILL: u32 = 3;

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

/// Chooses the format by the file's extension.
fn read_map(files: &Files, path: &Path, skill: u32) -> Result<Level> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let blueprint = match extension.to_str() {
        Some("tmx" | "tmj" | "json" | "xml" | "tsx" | "tsj" | "tx" | "tj") => {
            tiled::read(files, path)?
        }
        Some("tiled-project" | "tiled-session") => {
            refuse!(
                "{}: this is Tiled's own file; name a map, such as level.tmx",
                path.display()
            )
        }
        _ => text::read(
            &read_text(files, path)?,
            path,
            Some(Folder::around(files, path)),
        )?,
    };
    let mut level = blueprint.build(skill)?;
    level.sources.insert(0, path.into());
    level.files = files.clone();
    Ok(level)
}

pub(crate) fn read_text(files: &Files, path: &Path) -> Result<String> {
    files.read_text(path, limits::FILE_BYTES)
}

/// Refuses a file that was written for a later gridcast.
fn check_version(version: &str) -> Result<()> {
    match version.parse::<f64>() {
        Ok(1.0) => Ok(()),
        Ok(2.0..) => {
            refuse!("version {version} is newer than this gridcast, which reads version 1")
        }
        _ => refuse!("the version is {version:?}, but must be 1"),
    }
}
