//! What was played last, and which of the player's files were opened lately.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::app::stage::Recipe;
use crate::host::{Shelf, Storage};

const FILE_NAME: &str = "history.json";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;
const MOST_FILES: usize = 6;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub last_played: Option<Recipe>,
    /// The newest first.
    pub files: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<Contents> {
    version: u32,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Deserialize)]
struct Anything {}

impl History {
    /// A file that is missing, damaged or newer than this program tells of nothing.
    pub fn read(storage: &dyn Storage) -> Self {
        let stored = read_as::<Self>(storage).filter(|stored| stored.version == VERSION);
        let mut history = stored.map(|stored| stored.contents).unwrap_or_default();
        history.files.truncate(MOST_FILES);
        history
    }

    /// Reads the file afresh, as another run may have written it. A newer program's is left alone.
    pub fn update(storage: &dyn Storage, change: impl FnOnce(&mut Self)) -> Result<()> {
        let path = path_in(storage)?;
        let _lock = storage.lock(&path);
        let before = Self::read(storage);
        let mut contents = before.clone();
        change(&mut contents);
        let is_newer = read_as::<Anything>(storage).is_some_and(|it| it.version > VERSION);
        if is_newer || contents == before {
            return Ok(());
        }
        let stored = Versioned {
            version: VERSION,
            contents,
        };
        storage.replace(&path, &serde_json::to_vec_pretty(&stored)?)
    }

    pub fn add_file(&mut self, path: &Path) {
        self.forget_file(path);
        self.files.insert(0, path.into());
        self.files.truncate(MOST_FILES);
    }

    pub fn forget_file(&mut self, path: &Path) {
        self.files.retain(|file| file != path);
    }
}

fn path_in(storage: &dyn Storage) -> Result<PathBuf> {
    Ok(storage.folder(Shelf::History)?.join(FILE_NAME))
}

fn read_as<Contents: for<'a> Deserialize<'a>>(
    storage: &dyn Storage,
) -> Option<Versioned<Contents>> {
    // A page would ask its site for a file that it has not stored.
    let path = path_in(storage).ok().filter(|path| storage.exists(path))?;
    serde_json::from_slice(&storage.read(&path, MOST_BYTES).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::stage::{BuiltIn, Origin};
    use crate::host::memory::MemoryStorage;

    const PATH: &str = "history/history.json";
    const SAMPLE: &str = r#"{"version": 1, "files": ["/maps/keep.zip"], "last_played":
        {"origin": {"built_in": "highkeep"}, "view": "crawler", "pack": null, "pieces": null}}"#;

    #[test]
    fn version_1_is_read() {
        let storage = MemoryStorage::default();
        storage.put(PATH, SAMPLE);
        let History { last_played, files } = History::read(&storage);
        assert_eq!(
            last_played.unwrap().origin,
            Origin::BuiltIn(BuiltIn::Highkeep)
        );
        assert_eq!(files, [Path::new("/maps/keep.zip")]);
    }

    #[test]
    fn each_file_is_listed_once_and_the_oldest_go() {
        let storage = MemoryStorage::default();
        for name in ["a", "b", "c", "d", "e", "f", "g", "c"] {
            History::update(&storage, |it| it.add_file(Path::new(name))).unwrap();
        }
        let files = History::read(&storage).files;
        assert_eq!(files, ["c", "g", "f", "e", "d", "b"].map(PathBuf::from));
    }

    #[test]
    fn a_damaged_file_is_replaced_and_a_newer_one_is_left_alone() {
        let (storage, map) = (MemoryStorage::default(), Path::new("a.map"));
        for length in 0..SAMPLE.len() {
            storage.put(PATH, &SAMPLE[..length]);
            History::update(&storage, |it| it.add_file(map)).unwrap();
            assert_eq!(History::read(&storage).files, [map]);
        }
        let newer = r#"{"version": 2, "files": {"keep": 1}}"#;
        storage.put(PATH, newer);
        History::update(&storage, |it| it.add_file(map)).unwrap();
        assert_eq!(History::read(&storage), History::default());
        assert_eq!(storage.get(PATH).unwrap(), newer.as_bytes());
    }
}
