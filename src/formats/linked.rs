//! The maps that passages and holes lead to.

use std::path::{Path, PathBuf};

use super::blueprint::folder::Folder;
use super::{USUAL_SKILL, read_map, read_text};
use crate::{Files, Level, Role};

/// No more maps than this are followed from one that is opened alone.
pub const MOST_MAPS: usize = 256;
const OTHER_SKILLS: [u32; 3] = [1, 2, 4];

/// A map that is opened alone, and all that it leads to.
#[derive(Debug)]
pub struct Linked {
    /// The map itself comes first.
    pub paths: Vec<PathBuf>,
    /// The first map's, which holds for those that name none.
    pub view: Option<String>,
}

impl Linked {
    /// A map that does not load is listed, so that whoever asks for it is told why.
    pub fn find(files: &Files, first: &Path) -> Self {
        let (mut paths, mut view, mut done) = (vec![first.to_owned()], None, 0);
        while let Some(path) = paths.get(done).cloned() {
            done += 1;
            let level = may_lead_on(files, &path).then(|| read_map(files, &path, USUAL_SKILL));
            let Some(Ok(level)) = level else {
                continue;
            };
            if path == first {
                view = level.property("view").map(str::to_owned);
            }
            // A passage may be there at some skills only.
            let skills = OTHER_SKILLS.iter().filter(|_| level.version() > 1);
            let others = Vec::from_iter(skills.flat_map(|&skill| read_map(files, &path, skill)));
            for name in [&level].into_iter().chain(&others).flat_map(named_maps) {
                let other = Folder::around(files, &path).path(name);
                let is_new = !paths.iter().any(|known| files.is_same(known, &other));
                if is_new && files.exists(&other) && paths.len() < MOST_MAPS {
                    paths.push(other);
                }
            }
        }
        Self { paths, view }
    }
}

/// The files that a level's passages and holes name, as they are written.
pub fn named_maps(level: &Level) -> impl Iterator<Item = &str> {
    let things = level.things().iter();
    let ways = things.filter(|thing| matches!(thing.role(), Role::Passage | Role::Hole));
    ways.filter_map(|way| way.property("level"))
}

/// Spares most maps from being built an extra time. Tiled may keep a class in a tileset.
fn may_lead_on(files: &Files, map: &Path) -> bool {
    let text = read_text(files, map).unwrap_or_default().to_lowercase();
    ["passage", "hole", "tileset"]
        .iter()
        .any(|word| text.contains(word))
}
