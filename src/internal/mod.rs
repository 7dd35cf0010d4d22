//! What the `gridcast` program shares with the library, so that neither has a copy of its own.
//!
//! This module is outside the promise of a stable API: any release may change or remove what is in it.

mod flood;
mod for_crawler;
mod for_play;
mod slips;
mod toml_fault;

use std::path::{Path, PathBuf};

pub use flood::{Flood, Visit};
pub use for_crawler::{Fixtures, dungeon_campaign, level_named, paint_with_fixtures};
pub use for_play::{
    Placing, cut_to_limit, harmful_floors, has_own_fog, is_built_in_enemy, is_true, placing_of,
    side_named, squashed,
};
pub use slips::{nearest, suggestion};
pub use toml_fault::{TextPlace, TomlFault, parse_toml, with_suggestion};

pub use crate::error::{Errors, each_error};
pub use crate::files::signature::{FileKind, file_kind};
pub use crate::files::site::mount_site;
pub use crate::files::text::decode_text;
pub use crate::formats::built_in::fetch_art_with;
pub use crate::formats::editing;
pub use crate::formats::values::degrees_toward;
pub use crate::limits::HEIGHT as MAX_HEIGHT;
pub use crate::picture_file::is_animated;
#[cfg(feature = "gpu")]
pub use crate::render::gpu::{
    adapter::ranked_adapters,
    device::{Gpu, GpuFault, survive},
    textures::create_target,
};
#[cfg(all(feature = "game", not(target_family = "wasm")))]
pub use crate::render::mesh::{Filtering, MeshRenderer};
pub use crate::waiting::block_on;
use crate::{Error, Files, Frame, Renderer, Scene, Sheet, View, frame};

/// [`Renderer::auto`], and `tell` hears why each GPU was given up.
pub fn auto_renderer(tell: fn(&Error)) -> Renderer {
    Renderer::auto_telling(tell)
}

/// Has [`Renderer::cpu`] cast a view's columns and draw nothing, to time that.
pub fn cast_columns(renderer: &mut Renderer, scene: &Scene, view: &View<'_>) -> Result<(), Error> {
    renderer.cast_alone(scene, view)
}

/// The tuned CPU path at each SIMD level that the machine has, best first, with the level's name.
pub fn simd_renderers() -> Vec<(String, Renderer)> {
    Renderer::at_each_simd_level()
}

/// Draws a view's colours into a window's memory, whose pixels are `0x00RRGGBB`.
pub fn render_for_window(
    renderer: &mut Renderer,
    scene: &Scene,
    view: &View<'_>,
    pixels: &mut [u32],
) -> Result<(), Error> {
    renderer.render_for_window(scene, view, pixels)
}

/// Reads a whole file of text, unless it is longer than `max_bytes`.
pub fn read_text(files: &Files, path: &Path, max_bytes: u64) -> Result<String, Error> {
    files.read_text(path, max_bytes)
}

/// The path, as it is really spelled, of what a file in `folder` calls `name`.
pub fn locate(files: &Files, folder: &Path, name: &str) -> PathBuf {
    files.locate(folder, name)
}

/// Whether a name ends in one of these extensions, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}

/// Whether there is a file or a folder at a path.
pub fn exists(files: &Files, path: &Path) -> bool {
    files.exists(path)
}

/// Whether there is a folder at a path.
pub fn is_folder(files: &Files, path: &Path) -> bool {
    files.is_folder(path)
}

/// What files in memory are meant to play, by the rules for a zip.
pub fn playable_in(files: &Files) -> Option<PathBuf> {
    crate::formats::find_playable(files, Path::new("")).ok()
}

/// The longest file that [`Frame::open`] reads.
pub const MAX_FRAME_FILE_BYTES: u64 = frame::MAX_FILE_BYTES;

/// What [`Frame::open`] makes of a file's bytes.
pub fn decode_frame(bytes: &[u8]) -> Result<Frame, Error> {
    Frame::decode(bytes)
}

/// Where the files are that a user adds to a campaign: with its own, or on the disk if those are in a zip.
pub fn outside_zip(files: &Files) -> Files {
    files
        .zip_path()
        .map_or_else(|| files.clone(), |_| Files::disk())
}

/// The same files, but with just these paths, and their glow masks, taken from [`outside_zip`]. It
/// is for what the user adds to a campaign, and never for what the campaign names.
pub fn with_paths_outside_zip(files: &Files, paths: &[PathBuf]) -> Files {
    if files.zip_path().is_none() {
        return files.clone();
    }
    let masks = paths.iter().map(|path| Sheet::glow_path(path));
    let mut files = files.clone();
    files.add_from_disk(masks.chain(paths.to_vec()));
    files
}
