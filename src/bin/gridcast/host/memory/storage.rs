use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
use gridcast::Files;

use crate::host::{Entry, Shelf, Storage, Watch};

#[derive(Default)]
pub struct MemoryStorage {
    /// While this is set, every write by the game fails.
    pub is_full: Cell<bool>,
    contents: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    /// The name in each write or removal so far.
    writes: RefCell<Vec<PathBuf>>,
}

impl MemoryStorage {
    /// Writes a file as another program would.
    pub fn put(&self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        let path = path.into();
        self.writes.borrow_mut().push(path.clone());
        self.contents.borrow_mut().insert(path, bytes.into());
    }

    /// Removes a file, or a folder and all in it.
    pub fn remove(&self, path: impl AsRef<Path>) {
        let mut contents = self.contents.borrow_mut();
        let removed = contents.extract_if(.., |file, _| file.starts_with(&path));
        self.writes
            .borrow_mut()
            .extend(removed.map(|(file, _)| file));
    }

    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.contents.borrow().get(path.as_ref()).cloned()
    }

    /// The files as they are now.
    pub(super) fn files(&self) -> Files {
        Files::memory(self.contents.borrow().clone()).expect("a test names its files well")
    }

    pub(super) fn watch(self: Rc<Self>, files: &[PathBuf]) -> Box<dyn Watch> {
        let writes_seen = self.writes.borrow().len();
        Box::new(MemoryWatch {
            storage: self,
            files: files.to_vec(),
            writes_seen,
        })
    }
}

impl Storage for MemoryStorage {
    fn folder(&self, shelf: Shelf) -> Result<PathBuf> {
        Ok(PathBuf::from(match shelf {
            Shelf::Saves => "saves",
            Shelf::Settings => "settings",
            Shelf::Screenshots => "screenshots",
            Shelf::History => "history",
        }))
    }

    fn folder_name(&self, path: &Path) -> Option<String> {
        let folder = if self.is_file(path) {
            path.parent()?
        } else {
            path
        };
        Some(folder.file_name()?.to_string_lossy().into_owned())
    }

    fn places(&self) -> Vec<(String, PathBuf)> {
        vec![("Home".into(), "home".into())]
    }

    fn list(&self, folder: &Path, most: usize) -> Result<Vec<Entry>> {
        ensure!(self.exists(folder), "{}: no such folder", folder.display());
        let contents = self.contents.borrow();
        let mut entries = Vec::from_iter(contents.keys().filter_map(|file| {
            let path = folder.join(file.strip_prefix(folder).ok()?.iter().next()?);
            let is_folder = path != *file;
            Some(Entry { path, is_folder })
        }));
        entries.dedup();
        entries.truncate(most);
        Ok(entries)
    }

    fn exists(&self, path: &Path) -> bool {
        self.contents
            .borrow()
            .keys()
            .any(|file| file.starts_with(path))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.contents.borrow().contains_key(path)
    }

    fn read(&self, path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
        Ok(self.files().read(path, most_bytes)?)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        ensure!(
            !self.is_full.get(),
            "{}: the storage is full",
            path.display()
        );
        self.put(path, bytes);
        Ok(())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        let is_free = !self.exists(path);
        if is_free {
            self.replace(path, bytes)?;
        }
        Ok(is_free)
    }
}

struct MemoryWatch {
    storage: Rc<MemoryStorage>,
    files: Vec<PathBuf>,
    writes_seen: usize,
}

impl Watch for MemoryWatch {
    fn has_changed(&mut self) -> bool {
        let writes = self.storage.writes.borrow();
        let fresh = &writes[std::mem::replace(&mut self.writes_seen, writes.len())..];
        fresh.iter().any(|path| self.files.contains(path))
    }
}
