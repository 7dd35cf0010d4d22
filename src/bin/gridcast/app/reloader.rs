//! Hot reload: takes up a level's files as they are saved.

use std::path::PathBuf;

use anyhow::Context;

use super::notices::Notices;
use super::stage::Stage;
use super::watcher::Watcher;
use crate::console;

#[derive(Default)]
pub struct Reloader {
    sources: Vec<PathBuf>,
    watcher: Option<Watcher>,
}

impl Reloader {
    pub fn advance(&mut self, elapsed: f64, stage: &mut dyn Stage, notices: &mut Notices) {
        let sources = stage.sources();
        if sources != self.sources {
            self.watcher = notices
                .check(Watcher::new(&sources).context("edits to the level will not be seen"));
            self.sources = sources;
        }
        if !self
            .watcher
            .as_mut()
            .is_some_and(|watcher| watcher.has_changed(elapsed, notices.broken_level.is_some()))
        {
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
}
