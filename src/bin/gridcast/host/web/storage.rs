//! Storage in the browser, beside the files that the player has given.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridcast::Files;
use gridcast::internal::{exists, is_folder};

use super::scripts::{Page, caught};
use crate::host::{Shelf, Storage};

pub struct PageStorage {
    page: Page,
    given: Files,
    /// The names of this game's downloads.
    offered: RefCell<BTreeSet<PathBuf>>,
}

impl PageStorage {
    pub fn new(page: Page, given: Files) -> Self {
        Self {
            page,
            given,
            offered: RefCell::default(),
        }
    }

    /// Storage that is forbidden holds nothing. That is said when something is written.
    fn stored(&self, path: &Path) -> Option<Vec<u8>> {
        self.page.load(&path.to_string_lossy()).ok()?
    }

    /// A given folder that is called `saves` must not hide the player's own.
    fn is_given(&self, path: &Path) -> bool {
        let is_shelved = [Shelf::Saves, Shelf::Settings, Shelf::History]
            .iter()
            .any(|&shelf| path.starts_with(folder_of(shelf)));
        !is_shelved && exists(&self.given, path)
    }
}

fn folder_of(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Saves => "saves",
        Shelf::Settings => "settings",
        Shelf::Screenshots => "",
        Shelf::History => "page",
    }
}

impl Storage for PageStorage {
    fn folder(&self, shelf: Shelf) -> Result<PathBuf> {
        Ok(folder_of(shelf).into())
    }

    fn folder_name(&self, path: &Path) -> Option<String> {
        let is_on_site = !exists(&self.given, path);
        let files = if is_on_site {
            &Files::disk()
        } else {
            &self.given
        };
        let folder = if is_folder(files, path) {
            path
        } else {
            path.parent()?
        };
        Some(folder.file_name()?.to_string_lossy().into_owned())
    }

    fn exists(&self, path: &Path) -> bool {
        self.is_given(path) || self.stored(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.exists(path) && !is_folder(&self.given, path)
    }

    /// What is neither given nor stored may be on the site.
    fn read(&self, path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
        let files = if self.is_given(path) {
            self.given.clone()
        } else if let Some(bytes) = self.stored(path) {
            Files::memory([(path, bytes)])?
        } else {
            Files::disk()
        };
        Ok(files.read(path, most_bytes)?)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let name = path.to_string_lossy();
        let outcome = self.page.store(&name, bytes.into()).map_err(caught);
        outcome.with_context(|| name.into_owned())
    }

    /// A new file is a screenshot, which is of use only outside the browser.
    fn create(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        let is_free = self.offered.borrow_mut().insert(path.into());
        if is_free {
            let name = path.to_string_lossy();
            let outcome = self.page.offer(&name, bytes.into()).map_err(caught);
            outcome.with_context(|| name.into_owned())?;
        }
        Ok(is_free)
    }
}
