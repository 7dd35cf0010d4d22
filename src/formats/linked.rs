//! The maps that passages and holes lead to.

use std::path::{Path, PathBuf};

use super::blueprint::folder::Folder;
use super::{read_blueprint, read_text};
use crate::{Files, Role, Thing};

/// No more maps than this are followed from one that is opened alone.
pub const MOST_MAPS: usize = 256;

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
            let blueprint = may_lead_on(files, &path).then(|| read_blueprint(files, &path));
            let Some(Ok(blueprint)) = blueprint else {
                continue;
            };
            if path == first {
                view = blueprint.settings.properties.get("view").cloned();
            }
            for name in blueprint.things().filter_map(named_map) {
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

/// The file that a passage or a hole names, as it is written.
pub fn named_map(thing: &Thing) -> Option<&str> {
    let is_way = matches!(thing.role(), Role::Passage | Role::Hole);
    thing.property("level").filter(|_| is_way)
}

/// Spares most maps from being read an extra time. Tiled may keep a class in a tileset.
fn may_lead_on(files: &Files, map: &Path) -> bool {
    let text = read_text(files, map).unwrap_or_default().to_lowercase();
    ["passage", "hole", "tileset"]
        .iter()
        .any(|word| text.contains(word))
}
