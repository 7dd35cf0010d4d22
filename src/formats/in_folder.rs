//! Works out what a folder is meant to play, when it has no campaign file.

use std::path::{Path, PathBuf};

use super::campaign::FILE_NAME;
use super::has_extension;
use super::in_zip::MAP_EXTENSIONS;
use crate::Files;
use crate::error::{Result, refuse};
use crate::files::search::ask_for_one;

/// The folder's one map.
pub fn find(files: &Files, folder: &Path) -> Result<PathBuf> {
    let paths = files
        .list(folder)?
        .into_iter()
        .map(|name| folder.join(name));
    let is_map = |path: &PathBuf| has_extension(path, &MAP_EXTENSIONS) && !files.is_folder(path);
    match &Vec::from_iter(paths.filter(is_map))[..] {
        [] => refuse!(
            "{}: the folder has no {FILE_NAME} and no file of Wolfenstein 3D, such as VSWAP.WL6; for one map, name its file",
            folder.display()
        ),
        [map] => Ok(map.clone()),
        maps => refuse!(
            "{}: the folder has no {FILE_NAME}, and holds {} maps, so {}",
            folder.display(),
            maps.len(),
            ask_for_one(maps)
        ),
    }
}
