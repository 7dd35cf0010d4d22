//! The system's news of changed files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::host::{Changed, Watch};

pub struct Watcher {
    files: BTreeSet<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    _system: RecommendedWatcher,
}

impl Watcher {
    /// Watches the files' folders, since many editors save by renaming a new file over the old.
    pub fn new(sources: &[PathBuf]) -> Result<Self> {
        let files: BTreeSet<PathBuf> = sources.iter().flat_map(|source| names(source)).collect();
        let (sender, events) = channel();
        let mut system = notify::recommended_watcher(sender)?;
        for folder in files
            .iter()
            .filter_map(|file| file.parent())
            .collect::<BTreeSet<_>>()
        {
            system
                .watch(folder, RecursiveMode::NonRecursive)
                .with_context(|| folder.display().to_string())?;
        }
        Ok(Self {
            files,
            events,
            _system: system,
        })
    }
}

impl Watch for Watcher {
    fn changes(&mut self) -> Vec<Changed> {
        let changed = |event: Event| {
            let is_ours = event.paths.iter().any(|path| self.files.contains(path));
            // A rescan means that events were lost.
            if is_ours || event.need_rescan() {
                Changed::File
            } else {
                Changed::Neighbour
            }
        };
        let events = self.events.try_iter().flatten();
        events
            .filter(|event| !event.kind.is_access())
            .map(changed)
            .collect()
    }
}

/// What events may call a file: its own entry, and the target if that is a link.
fn names(file: &Path) -> impl Iterator<Item = PathBuf> {
    let own = || {
        Some(
            std::path::absolute(file)
                .ok()?
                .parent()?
                .canonicalize()
                .ok()?
                .join(file.file_name()?),
        )
    };
    [own(), file.canonicalize().ok()].into_iter().flatten()
}
