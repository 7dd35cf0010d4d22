//! Notices that files have changed, by looking at them again and again.
//!
//! The systems' own notices follow a folder and not its name, so they fall silent when it is
//! replaced, and many network drives send none.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use crate::host::Watch;

const INTERVAL: Duration = Duration::from_millis(100);
/// With many files or a slow drive, each look is followed by a rest this many times as long.
const REST_FOR_EACH_LOOK: u32 = 50;

pub struct Watcher {
    has_changed: Arc<AtomicBool>,
    working_folder: PathBuf,
}

impl Watcher {
    /// Relative paths start from whatever folder has the name `working_folder`.
    pub fn new(files: &[PathBuf], working_folder: &Path) -> Self {
        let files = Vec::from_iter(files.iter().map(|file| working_folder.join(file)));
        let look = move || Vec::from_iter(files.iter().map(|file| Stamp::of(file)));
        let mut last_seen = look();
        let has_changed = Arc::new(AtomicBool::new(false));
        let signal = Arc::downgrade(&has_changed);
        std::thread::spawn(move || {
            while let Some(signal) = signal.upgrade() {
                let began = Instant::now();
                let seen = look();
                signal.fetch_or(seen != last_seen, Ordering::Relaxed);
                last_seen = seen;
                drop(signal);
                std::thread::sleep(INTERVAL.max(began.elapsed() * REST_FOR_EACH_LOOK));
            }
        });
        Self {
            has_changed,
            working_folder: working_folder.into(),
        }
    }
}

impl Watch for Watcher {
    fn has_changed(&mut self) -> bool {
        let has_changed = self.has_changed.swap(false, Ordering::Relaxed);
        if has_changed {
            // The working folder may be the one that was replaced. If it is missing, its return
            // will be another change.
            let _ = std::env::set_current_dir(&self.working_folder);
        }
        has_changed
    }
}

/// What differs once a file has been written, or another has taken its name.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Stamp {
    /// Links are followed. A file that is missing has none.
    fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Generous, since a busy machine is no fault.
    const PATIENCE: Duration = Duration::from_secs(120);

    #[test]
    fn a_file_is_followed_by_its_name_through_every_way_of_replacing_its_folder() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        let fill = |folder: &str, text: &str| {
            fs::create_dir_all(at(folder)).unwrap();
            fs::write(at(folder).join("room.map"), text).unwrap();
        };
        fill("keep", "1");
        let mut watcher = Watcher::new(&[at("keep/room.map")], &std::env::current_dir().unwrap());
        let mut notices = |what: &str| {
            let deadline = Instant::now() + PATIENCE;
            while !watcher.has_changed() {
                assert!(Instant::now() < deadline, "{what}");
                std::thread::sleep(INTERVAL);
            }
        };

        fs::remove_dir_all(at("keep")).unwrap();
        notices("the folder is removed");
        fill("new", "22");
        fs::rename(at("new"), at("keep")).unwrap();
        notices("the folder is made again");
        fill("new", "333");
        fs::rename(at("keep"), at("old")).unwrap();
        fs::rename(at("new"), at("keep")).unwrap();
        notices("another folder takes its name");
        fill("keep", "4444");
        notices("the file is edited in the new folder");
    }
}
