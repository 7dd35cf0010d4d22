//! What the level editor needs of the readers, so that it has none of its own.
//!
//! | Module | Job |
//! |---|---|
//! | `words` | The words of one line |
//! | `pixels` | Textures, back as pictures |
//! | `text::outline` | What each line of a text map is |
//! | `blueprint::shelf` | Reading a map again and again, without decoding its pictures again |
//! | `blueprint::transcript` | Any map in the words of a text map |
//! | `campaign::parts` | Which maps a campaign has |

mod pixels;
mod words;

use std::path::Path;

pub use pixels::Pixels;
pub use words::{
    BuiltIn, Words, built_in_picture, built_in_pictures, cell_number, class_named, corners,
    definition, heading, numbered_wall, property_name, usual_legend, word, words_in,
};

use super::blueprint::folder::Folder;
pub use super::blueprint::shelf::{Shelf, Sketch};
pub use super::blueprint::transcript::Transcript;
pub use super::campaign::parts::{MapSource, Parts, parts_of};
pub use super::text::outline::{GridRow, LineRole, Outline, Part};
use super::{TILED_EXTENSIONS, cub, is_from_tiled, read_blueprint, read_text, text, wrong_file};
use crate::error::Result;
use crate::internal::has_extension;
use crate::{Files, Scene, Sprite, TextureId};

/// The most cells that a map has on a side.
pub const MAP_SIDE: u32 = crate::limits::MAP_SIDE;
/// The longest file that a map may be, or name.
pub const FILE_BYTES: u64 = crate::limits::FILE_BYTES;
/// The most things that a map holds.
pub const THINGS: usize = crate::limits::SPRITES;

/// Whether a file is for the reader of text maps, and not for Tiled's or cub3D's.
pub fn is_text_map(files: &Files, path: &Path) -> Result<bool> {
    wrong_file::refuse_by_signature(files, path)?;
    if has_extension(path, &TILED_EXTENSIONS) || has_extension(path, &["json"]) {
        return Ok(false);
    }
    let source = read_text(files, path)?;
    Ok(!is_from_tiled(&source) && !cub::is_cub(&source, path))
}

/// Says what each line of a text map is. `path` is where the map is taken to be among `files`.
pub fn outline(map: &str, files: &Files, path: &Path) -> Result<Outline> {
    text::outline::of(map, path, Folder::around(files, path))
}

/// Reads a text map, and takes its pictures from the shelf if they are there.
pub fn sketch(
    map: &str,
    files: &Files,
    path: &Path,
    skill: u32,
    shelf: &mut Shelf,
) -> Result<Sketch> {
    text::read(map, path, Some(Folder::around(files, path)))?.sketch(skill, shelf)
}

/// Puts a map of any format into the words of a text map.
pub fn transcribe(files: &Files, path: &Path) -> Result<Transcript> {
    read_blueprint(files, path)?.transcribe()
}

/// A scene's sky, and how often it repeats.
pub fn sky_of(scene: &Scene) -> Option<(TextureId, u32)> {
    scene.sky
}

/// A number that is the texture's own among those of its scene.
pub fn number_of(texture: TextureId) -> u32 {
    texture.number()
}

/// The texture that a sprite shows from the front.
pub fn front_of(sprite: &Sprite) -> TextureId {
    sprite.rotations[0]
}

/// The same sprite with other textures. Those that differ must still differ.
pub fn retextured(mut sprite: Sprite, other: impl FnMut(TextureId) -> TextureId) -> Sprite {
    sprite.rotations = sprite.rotations.map(other);
    sprite
}
