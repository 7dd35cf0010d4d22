//! The value of an element: a colour, or the path of a picture.

use std::path::PathBuf;

use crate::error::{Result, refuse};
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::values;

/// How many folders above the map the project's root may be.
const MOST_CLIMBED: usize = 6;
/// A longer value is no path.
const MOST_PARTS: usize = 32;

/// `220,100,0`, with any blanks, or `#dc6400`. A value that is meant as no colour gives `None`.
pub fn colour(value: &str) -> Result<Option<[u8; 3]>> {
    if value.starts_with('#') || value.starts_with("0x") {
        return values::colour(value.trim_start_matches("0x")).map(Some);
    }
    if value.contains(|mark: char| mark.is_alphabetic() || mark == '/') {
        return Ok(None);
    }
    let channels = value.split([',', ' ', '\t']).filter(|it| !it.is_empty());
    let channels: Option<Vec<u8>> = channels.map(|it| it.parse().ok()).collect();
    match channels.as_deref() {
        Some(&[red, green, blue]) => Ok(Some([red, green, blue])),
        _ => refuse!("{value:?} is not a colour of three numbers from 0 to 255, such as 220,100,0"),
    }
}

/// Finds a picture. cub3D opens it from wherever the program is run, which is the project's root:
/// the map's folder, or one above it.
pub fn picture(value: &str, folder: &Folder) -> Option<PathBuf> {
    let value = value.trim_matches('"').replace('\\', "/");
    let roots = roots(folder);
    let within_roots = |name: &str| {
        let mut paths = roots
            .iter()
            .map(|root| folder.path(&format!("{root}{name}")));
        paths.find(|path| folder.files.exists(path) && !folder.files.is_folder(path))
    };
    // Some authors add figures after the path.
    let first_word = value.split_whitespace().next()?;
    // A path may start further out than the project: at its author's home, or with `..`.
    let tails = value.match_indices('/').map(|(at, _)| &value[at + 1..]);
    let is_absolute = value.starts_with('/');
    let as_written =
        || Some(folder.path(&value)).filter(|path| is_absolute && folder.files.exists(path));
    let names = [value.as_str(), first_word]
        .into_iter()
        .filter(|_| !is_absolute);
    let names = names.map(|name| name.trim_start_matches("./"));
    let tails = tails.filter(|_| is_absolute || value.starts_with(".."));
    as_written().or_else(|| names.chain(tails).take(MOST_PARTS).find_map(within_roots))
}

/// The ways from the map's folder to each that could be the project's root: ``, `../` and so on.
fn roots(folder: &Folder) -> Vec<String> {
    let mut roots = Vec::new();
    for root in (0..=MOST_CLIMBED).map(|climbed| "../".repeat(climbed)) {
        let is_repository = folder.files.exists(&folder.path(&format!("{root}.git")));
        roots.push(root);
        if is_repository {
            break;
        }
    }
    roots
}
