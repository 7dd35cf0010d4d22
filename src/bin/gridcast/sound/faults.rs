//! Loads what a level could come to play, and says what cannot be heard.

use gridcast::{Campaign, Files, Level};

use super::catalogue::{Catalogue, music_of};

/// Why the level's music cannot be played, if it cannot.
pub fn music_fault(campaign: &Campaign, level: &Level) -> Option<String> {
    let mut catalogue = Catalogue::new(campaign);
    let piece = catalogue.piece(&music_of(level));
    let cause = catalogue.music(&piece).err()?;
    Some(format!("{cause:#}"))
}

/// A message for each of these sounds that cannot be played. Those that are files are in `files`.
pub fn effect_faults<'a>(
    campaign: &Campaign,
    files: &Files,
    names: impl IntoIterator<Item = &'a str>,
) -> Vec<String> {
    let fault = |name| {
        // A catalogue for each, so that only one file is in memory at a time.
        let mut catalogue = Catalogue::new(campaign);
        catalogue.files = files.clone();
        let cause = catalogue.effect(name).err()?;
        Some(format!("{cause:#}"))
    };
    names.into_iter().filter_map(fault).collect()
}
