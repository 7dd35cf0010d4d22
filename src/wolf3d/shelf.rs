//! The data files in one folder, whatever their letter case, and the search for such folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Edition;
use crate::Files;
use crate::error::Result;

pub const MAP_FILES: [&str; 3] = ["MAPHEAD", "GAMEMAPS", "MAPTEMP"];
pub const PAGE_FILES: [&str; 1] = ["VSWAP"];
pub const GRAPHICS_FILES: [&str; 3] = ["VGAHEAD", "VGADICT", "VGAGRAPH"];
pub const AUDIO_FILES: [&str; 2] = ["AUDIOHED", "AUDIOT"];
/// The files of a group refer to each other, so they must come from one edition.
pub const GROUPS: [&[&str]; 4] = [&MAP_FILES, &PAGE_FILES, &GRAPHICS_FILES, &AUDIO_FILES];

/// In order of preference.
const EXTENSIONS: [(&str, Edition); 8] = [
    ("WL6", Edition::SixEpisodes),
    ("WL3", Edition::ThreeEpisodes),
    ("SOD", Edition::Spear),
    ("SD1", Edition::Spear),
    ("SD2", Edition::Spear),
    ("SD3", Edition::Spear),
    ("WL1", Edition::Shareware),
    ("SDM", Edition::SpearDemo),
];

/// Stores keep the data at most this many folders down, as in Steam's `base/m1`.
const SEARCH_DEPTH: usize = 2;
/// How many folders are looked into at each depth.
const SEARCH_WIDTH: usize = 64;

/// The files of one folder that share an extension.
#[derive(Clone)]
pub struct Set {
    /// In upper case.
    pub extension: String,
    /// By their stems.
    pub files: BTreeMap<&'static str, PathBuf>,
}

impl Set {
    /// What the extension says, if it is one of the publishers'.
    pub fn edition(&self) -> Option<Edition> {
        Some(EXTENSIONS[rank(&self.extension)?].1)
    }

    pub fn has_any(&self, stems: &[&str]) -> bool {
        stems.iter().any(|stem| self.files.contains_key(stem))
    }

    pub fn has_maps(&self) -> bool {
        self.has_any(&["MAPHEAD"]) && self.has_any(&["GAMEMAPS", "MAPTEMP"])
    }

    pub fn is_playable(&self) -> bool {
        self.has_maps() && self.has_any(&PAGE_FILES)
    }
}

/// A file's stem and extension, in upper case, if it is called as a data file is.
pub fn name_of(path: &Path) -> Option<(&'static str, String)> {
    let (stem, extension) = (path.file_stem()?, path.extension()?.to_str()?);
    let mut stems = GROUPS.into_iter().flatten().copied();
    let stem = stems.find(|known| stem.eq_ignore_ascii_case(known))?;
    Some((stem, extension.to_ascii_uppercase()))
}

/// A mod may have an extension of its own, but then only a playable set shows that its files are data.
pub fn is_data_file(store: &Files, path: &Path) -> bool {
    name_of(path).is_some_and(|(_, extension)| {
        let is_its_set = |set: &Set| set.extension == extension;
        let sets = || sets_in(store, folder_of(path)).unwrap_or_default();
        rank(&extension).is_some() || sets().iter().any(is_its_set)
    })
}

/// A folder's sets, in order of preference.
pub fn sets_in(store: &Files, folder: &Path) -> Result<Vec<Set>> {
    let mut sets = BTreeMap::new();
    for path in store.list(folder)?.iter().map(|name| folder.join(name)) {
        let Some((stem, extension)) = name_of(&path) else {
            continue;
        };
        let order = (rank(&extension).unwrap_or(usize::MAX), extension.clone());
        let files = BTreeMap::new();
        let set = sets.entry(order).or_insert(Set { extension, files });
        // Of two spellings of one name, the upper-case one is listed first.
        set.files.entry(stem).or_insert(path);
    }
    let is_data = |set: &Set| set.edition().is_some() || set.is_playable();
    Ok(sets.into_values().filter(is_data).collect())
}

/// The folders within a folder that hold a playable set, the outermost first.
pub fn games_below(store: &Files, folder: &Path) -> Vec<PathBuf> {
    let subfolders = |folder: &PathBuf| {
        let names = store.list(folder).unwrap_or_default();
        let paths = names.iter().map(|name| folder.join(name));
        Vec::from_iter(paths.filter(|path| store.is_folder(path)))
    };
    let holds_game = |folder: &&PathBuf| {
        sets_in(store, folder).is_ok_and(|sets| sets.iter().any(Set::is_playable))
    };
    let (mut games, mut layer) = (Vec::new(), BTreeSet::from([folder.to_owned()]));
    for _ in 0..SEARCH_DEPTH {
        layer = layer
            .iter()
            .flat_map(subfolders)
            .take(SEARCH_WIDTH)
            .collect();
        games.extend(layer.iter().filter(holds_game).cloned());
    }
    games
}

pub fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

fn rank(extension: &str) -> Option<usize> {
    EXTENSIONS.iter().position(|known| known.0 == extension)
}
