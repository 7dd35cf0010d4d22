//! Map files in, levels out. Each format fills a [`Blueprint`](blueprint::Blueprint), which builds the level.

mod art;
mod blueprint;
mod campaign;
mod starter;
mod text;
mod tiled;

use std::path::Path;

pub use art::Sheet;
pub use campaign::Campaign;

use crate::error::{Result, refuse};
use crate::{Level, Scene, files, limits};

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

fn read_map(path: &Path, skill: u32) -> Result<Level> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let blueprint = match extension.to_str() {
        Some("tmx" | "tmj" | "json" | "xml" | "tsx" | "tsj" | "tx" | "tj") => tiled::read(path)?,
        Some("tiled-project" | "tiled-session") => {
            refuse!(
                "{}: this is Tiled's own file; name a map, such as level.tmx",
                path.display()
            )
        }
        _ => text::read(&read_text(path)?, path, path.parent())?,
    };
    let mut level = blueprint.build(skill)?;
    level.sources.insert(0, path.into());
    Ok(level)
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    let text = String::from_utf8(files::read(path, limits::FILE_BYTES)?);
    text.map_err(|cause| {
        crate::Error::new(format_args!("not UTF-8 text: {cause}")).at(path.display())
    })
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
