//! Hot reload: takes up a level's files as they are saved.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::notices::Notices;
use super::stage::Stage;
use crate::console;
use crate::host::{Changed, Host, Storage, Watch};

/// Seconds of quiet after which a save is taken to be whole.
const SETTLING: f64 = 0.15;

#[derive(Default)]
pub struct Reloader {
    sources: Vec<PathBuf>,
    watch: Option<Box<dyn Watch>>,
    /// Seconds since the last change that has not been acted on.
    quiet: Option<f64>,
}

impl Reloader {
    pub fn advance(
        &mut self,
        elapsed: f64,
        host: &dyn Host,
        stage: &mut dyn Stage,
        notices: &mut Notices,
    ) {
        let sources = stage.sources();
        if sources != self.sources {
            let storage = host.storage();
            let files = Vec::from_iter(sources.iter().map(|source| holder(&*storage, source)));
            let watch = host
                .watch(&files)
                .context("edits to the level will not be seen");
            *self = Self {
                sources,
                watch: notices.check(watch),
                quiet: None,
            };
        }
        let changes = self
            .watch
            .as_mut()
            .map_or_else(Vec::new, |watch| watch.changes());
        if !self.has_settled(elapsed, &changes, notices.broken_level.is_some()) {
            return;
        }
        let fault = stage.reload().err().map(|cause| format!("{cause:#}"));
        match &fault {
            // Standard error may be a file beside the level, so saying it again would be a change again.
            Some(_) if fault == notices.broken_level => {}
            Some(message) => console::tell(message),
            None => {
                stage.level().notes().iter().for_each(console::tell);
                console::tell(format_args!("reloaded {}", stage.level().name()));
                notices.say("Level reloaded");
            }
        }
        notices.broken_level = fault;
    }

    /// Whether a save has just settled. The neighbours of a broken level's files count too: it may
    /// be waiting for one.
    fn has_settled(&mut self, elapsed: f64, changes: &[Changed], is_broken: bool) -> bool {
        self.quiet = self.quiet.map(|quiet| quiet + elapsed);
        if changes.contains(&Changed::File) {
            self.quiet = Some(0.0);
        } else if is_broken && changes.contains(&Changed::Neighbour) {
            // A busy neighbour must not put the reload off for ever.
            self.quiet.get_or_insert(0.0);
        }
        self.quiet.take_if(|quiet| *quiet >= SETTLING).is_some()
    }
}

/// The file that a source is stored in: itself, or the zip that its path leads through.
fn holder(storage: &dyn Storage, source: &Path) -> PathBuf {
    let file = source.ancestors().find(|path| storage.is_file(path));
    file.unwrap_or(source).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::memory::MemoryStorage;

    #[test]
    fn a_zip_is_watched_in_place_of_the_files_in_it() {
        let storage = MemoryStorage::default();
        storage.put("maps/keep.zip", "");
        storage.put("maps/hall.map", "");
        let holders = [
            "maps/keep.zip/level.map",
            "maps/hall.map",
            "maps/missing.png",
        ]
        .map(|source| holder(&storage, Path::new(source)));
        assert_eq!(
            holders,
            ["maps/keep.zip", "maps/hall.map", "maps/missing.png"].map(PathBuf::from)
        );
    }

    #[test]
    fn a_neighbour_that_never_rests_does_not_hold_a_reload_back() {
        let mut reloader = Reloader::default();
        let settled = [(); 4].map(|()| reloader.has_settled(0.1, &[Changed::Neighbour], true));
        assert_eq!(settled, [false, false, true, false]);
    }
}
