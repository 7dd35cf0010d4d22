//! Works out which MAP is meant by the files that a player has dropped on a page.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gridcast::Files;
use gridcast::internal::{has_extension, playable_in};

/// `paths` are those of `files`. Where nothing stands out, this is the file or folder that was
/// dropped, and opening that says what is wrong.
pub fn map_among(files: &Files, paths: &[&str]) -> Option<PathBuf> {
    let outermost = paths.iter().filter_map(|path| path.split('/').next());
    let whole = match Vec::from_iter(BTreeSet::from_iter(outermost))[..] {
        [] => return None,
        [only] if paths == [only] => return Some(only.into()),
        [only] => only,
        _ => ".",
    };
    let is_zip = |path: &&str| has_extension(Path::new(path), &["zip"]);
    let lone_zip = || match Vec::from_iter(paths.iter().copied().filter(is_zip))[..] {
        [zip] => Some(zip.into()),
        _ => None,
    };
    let found = playable_in(files).or_else(lone_zip);
    let is_named = |path: &PathBuf| path != Path::new("");
    Some(found.filter(is_named).unwrap_or(whole.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(paths: &[&str]) -> Option<String> {
        let files = Files::memory(paths.iter().map(|path| (path, Vec::new()))).unwrap();
        map_among(&files, paths).map(|path| path.to_string_lossy().replace('\\', "/"))
    }

    #[test]
    fn what_is_dropped_stands_for_a_map() {
        let cases: [(&[&str], &str); 9] = [
            (&["wall.png"], "wall.png"),
            (&["level.map", "wall.png"], "level.map"),
            (&["grid.txt", "readme.txt"], "grid.txt"),
            (&["a.map", "b.map", "campaign.toml"], "."),
            (&["VSWAP.WL1", "MAPHEAD.WL1"], "."),
            (&["keep/maps/a.tmx", "keep/art/b.png"], "keep/maps/a.tmx"),
            (&["keep/a.map", "keep/b.map"], "keep"),
            (&["games/wolf/vswap.wl6", "games/notes.txt"], "games/wolf"),
            (&["keep.ZIP", "readme.txt"], "keep.ZIP"),
        ];
        for (paths, map) in cases {
            assert_eq!(chosen(paths).as_deref(), Some(map), "{paths:?}");
        }
        assert_eq!(chosen(&[]), None);
    }
}
