//! Hot reload: takes up a level's files as they are saved.

use std::path::{Path, PathBuf};

use super::notices::{Notices, plainly};
use super::retry::Retry;
use super::stage::Stage;
use crate::console;
use crate::host::{Host, Storage, Watch};

/// Seconds of quiet after which a save is taken to be whole.
const SETTLING: f64 = 0.15;

#[derive(Default)]
pub struct Reloader {
    sources: Vec<PathBuf>,
    watch: Option<Box<dyn Watch>>,
    /// Seconds since the last change that has not been acted on.
    quiet: Option<f64>,
    /// A broken level may be waiting for a file that the last good one did not use, and so is not watched.
    retry: Retry,
}

impl Reloader {
    /// Says whether the level was reloaded.
    pub fn advance(
        &mut self,
        elapsed: f64,
        host: &dyn Host,
        stage: &mut dyn Stage,
        notices: &mut Notices,
    ) -> bool {
        let sources = stage.sources();
        if sources != self.sources {
            self.follow(sources, host);
            notices.broken_level = None;
        }
        if !self.is_due(elapsed) {
            return false;
        }

        let began = host.now();
        let Err(cause) = stage.reload() else {
            stage.level().notes().iter().for_each(console::tell);
            console::tell(format_args!("reloaded {}", stage.level().name()));
            notices.say("Level reloaded");
            (notices.broken_level, self.retry) = Default::default();
            return true;
        };
        self.retry = Retry::after(host.now() - began);
        let message = plainly(&cause);
        if notices.broken_level.as_ref() != Some(&message) {
            console::tell(&message);
        }
        notices.broken_level = Some(message);
        false
    }

    fn follow(&mut self, sources: Vec<PathBuf>, host: &dyn Host) {
        let storage = host.storage();
        let mut files = Vec::from_iter(sources.iter().map(|source| holder(&*storage, source)));
        files.dedup();
        *self = Self {
            watch: Some(host.watch(&files)),
            sources,
            ..Self::default()
        };
    }

    /// Whether a save has just settled, or it is time to try a broken level again.
    fn is_due(&mut self, elapsed: f64) -> bool {
        self.retry.advance(elapsed);
        self.quiet = self.quiet.map(|quiet| quiet + elapsed);
        if self.watch.as_mut().is_some_and(|watch| watch.has_changed()) {
            self.quiet = Some(0.0);
        }
        match self.quiet {
            Some(_) => self.quiet.take_if(|quiet| *quiet >= SETTLING).is_some(),
            None => self.retry.is_due(),
        }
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
}
