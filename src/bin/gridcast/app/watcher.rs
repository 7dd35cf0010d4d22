//! Notices when a level's files are saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// Seconds of quiet after which a save is taken to be whole.
const SETTLING: f64 = 0.15;

pub struct Watcher {
    files: BTreeSet<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    /// Seconds since the last change that has not been acted on.
    quiet: Option<f64>,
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
            quiet: None,
            _system: system,
        })
    }

    /// Whether a save has just settled. With `any_file`, the files' neighbours count too: a level that
    /// failed to load may be waiting for one.
    pub fn has_changed(&mut self, elapsed: f64, any_file: bool) -> bool {
        self.quiet = self.quiet.map(|quiet| quiet + elapsed);
        for event in self
            .events
            .try_iter()
            .flatten()
            .filter(|event| !event.kind.is_access())
        {
            if event.need_rescan() || event.paths.iter().any(|path| self.files.contains(path)) {
                self.quiet = Some(0.0);
            } else if any_file {
                // A busy neighbour must not put the reload off for ever.
                self.quiet.get_or_insert(0.0);
            }
        }
        self.quiet.take_if(|quiet| *quiet >= SETTLING).is_some()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbour_that_never_rests_does_not_hold_a_reload_back() {
        let (sender, events) = channel();
        let mut watcher = Watcher {
            events,
            ..Watcher::new(&[]).unwrap()
        };
        let changes = [(); 4].map(|()| {
            sender
                .send(Ok(Event::default().add_path("download.part".into())))
                .unwrap();
            watcher.has_changed(0.1, true)
        });
        assert_eq!(changes, [false, false, true, false]);
    }
}
