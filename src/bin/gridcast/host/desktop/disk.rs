//! Storage in the file system.

use std::any::Any;
use std::fs::{File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use gridcast::Files;

use crate::host::{Date, Entry, Shelf, Storage};

/// A program that keeps a lock for all of these tries has hung, and is waited for no longer.
const LOCK_TRIES: u32 = 1000;
const LOCK_RETRY: Duration = Duration::from_millis(5);

pub struct Disk;

impl Storage for Disk {
    fn folder(&self, shelf: Shelf) -> Result<PathBuf> {
        match shelf {
            Shelf::Saves => Ok(home_or(|| Ok(choose_native_strategy()?.data_dir()))?.join("saves")),
            Shelf::Settings => home_or(|| Ok(choose_native_strategy()?.config_dir())),
            Shelf::History => home_or(|| Ok(choose_native_strategy()?.data_dir())),
            // The working folder.
            Shelf::Screenshots => Ok(PathBuf::new()),
        }
    }

    fn folder_name(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        let folder = if path.is_dir() { &path } else { path.parent()? };
        Some(folder.file_name()?.to_string_lossy().into_owned())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.into())
    }

    fn places(&self) -> Vec<(String, PathBuf)> {
        let home = etcetera::home_dir().ok();
        let downloads = home.as_ref().map(|home| home.join("Downloads"));
        let usual = [
            ("This folder", std::env::current_dir().ok()),
            ("Home", home),
            ("Downloads", downloads),
        ];
        let usual = (usual.into_iter()).filter_map(|(name, path)| Some((name.into(), path?)));
        // On Windows, no folder leads up to another drive.
        let drives = ('C'..='Z').filter(|_| cfg!(windows));
        let drives = drives.map(|drive| (format!("Drive {drive}"), format!("{drive}:\\").into()));
        let places = usual.chain(drives);
        Vec::from_iter(places.filter(|(_, path): &(String, PathBuf)| path.is_dir()))
    }

    fn list(&self, folder: &Path, most: usize) -> Result<Vec<Entry>> {
        let entries = (folder.read_dir()).with_context(|| folder.display().to_string())?;
        let paths = entries.flatten().take(most).map(|entry| entry.path());
        Ok(Vec::from_iter(paths.map(|path| Entry {
            is_folder: path.is_dir(),
            path,
        })))
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn date_of(&self, path: &Path) -> Option<Date> {
        let written = path.metadata().and_then(|file| file.modified()).ok()?;
        let seconds = written.duration_since(UNIX_EPOCH).ok()?.as_secs();
        let date = chrono::DateTime::from_timestamp(seconds.try_into().ok()?, 0)?;
        Some(date.with_timezone(&chrono::Local).fixed_offset())
    }

    fn read(&self, path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
        Ok(Files::disk().read(path, most_bytes)?)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        write_atomically(path, bytes).with_context(|| path.display().to_string())
    }

    /// The lock is on a file of its own, since `replace` puts another in the place of this one.
    fn lock(&self, path: &Path) -> Option<Box<dyn Any>> {
        std::fs::create_dir_all(path.parent()?).ok()?;
        let file = File::create(path.with_extension("lock")).ok()?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY),
                _ => break,
            }
        }
        Some(Box::new(file))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        match File::create_new(path).and_then(|mut file| file.write_all(bytes)) {
            Ok(()) => Ok(true),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(cause) => Err(cause).with_context(|| path.display().to_string()),
        }
    }
}

/// `GRIDCAST_HOME` if that is set, or else our folder within the platform's usual one.
fn home_or(usual: fn() -> Result<PathBuf>) -> Result<PathBuf> {
    match std::env::var_os("GRIDCAST_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Ok(home.into()),
        None => Ok(usual()?.join("gridcast")),
    }
}

/// Writes a new file beside the old, and renames it over that. Makes its folder.
fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(path.is_file() || !path.exists(), "not a plain file");
    // A link is followed, not replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().context("not a file's name")?;
    std::fs::create_dir_all(folder)?;
    // Made as any new file is, and not for its owner's eyes alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::Barrier;

    use super::*;
    use crate::stored::scores::{Score, Scores};

    #[test]
    fn programs_that_enter_scores_at_once_lose_none() {
        let (folder, start) = (tempfile::tempdir().unwrap(), Barrier::new(6));
        let scores = || Scores::in_folder(Rc::new(Disk), &folder.path().join("keep"));
        let enter = |points| {
            start.wait();
            scores().enter(Score::of(points)).unwrap();
        };
        std::thread::scope(|scope| (1..=6).for_each(|it| _ = scope.spawn(move || enter(it))));
        let rows = scores().read().unwrap().rows;
        assert_eq!(rows, [6, 5, 4, 3, 2, 1].map(Score::of));
    }
}
