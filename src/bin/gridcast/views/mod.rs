//! The two views. Whatever a map says takes effect in both, or earns a note from [`unheeded`].

mod heights;
mod notes;
#[cfg(test)]
mod tests;
mod wires;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gridcast::internal::suggestion;
use gridcast::{Campaign, Level, Role, Thing};
use serde::{Deserialize, Serialize};

pub use notes::Notes;

use crate::game::Key;
use crate::itinerary::is_secret_exit;
use crate::profile::Profile;
use crate::relief::height_of;
use crate::things::{has_flag, with_role};
use crate::tile::tile_at;
use crate::ui::unshowable;
use crate::{console, crawl, game};

#[derive(clap::ValueEnum, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ViewName {
    /// Free movement, as in Wolfenstein 3D
    Free,
    /// Whole steps and quarter turns, as in Dungeon Master
    Crawler,
}

impl ViewName {
    /// The view that a level or its campaign asks for.
    pub fn of(level: &Level) -> Self {
        match level.property("view") {
            Some(view) if view.eq_ignore_ascii_case("crawler") => Self::Crawler,
            _ => Self::Free,
        }
    }
}

/// What a level, its campaign and its packs say to no effect in one view, for their maker to read.
pub fn unheeded(
    campaign: &Campaign,
    level: &Level,
    view: ViewName,
    user_pack: Option<&Path>,
) -> Vec<String> {
    let mut notes = Notes::new(campaign, level);
    if Profile::of(campaign).has_own_packs {
        note_letters(&mut notes);
        note_exits(&mut notes);
        note_shared_cells(&mut notes);
        heights::note_unusable(&mut notes);
        wires::note_unusable(&mut notes, view);
        // A marker's properties are for its maker's own program.
        let played = level.things().iter().filter(|it| it.role() != Role::Marker);
        played.for_each(|thing| note_properties(&mut notes, thing));
        match view {
            ViewName::Free => game::note_unheeded(&mut notes, user_pack),
            ViewName::Crawler => crawl::note_unheeded(&mut notes, user_pack),
        }
    }
    notes.finish()
}

/// Writes to standard error those notes that this run of the program has not written yet.
pub fn tell_once(notes: impl IntoIterator<Item = impl Into<String>>) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
    (notes.into_iter().map(Into::into))
        .filter(|note: &String| told.insert(note.clone()))
        .for_each(console::tell);
}

fn note_letters(notes: &mut Notes<'_>) {
    let (campaign, level) = (notes.campaign, notes.level);
    let campaign_name = Some(campaign.name()).filter(|&name| name != level.name());
    for (what, text) in [
        ("the name", Some(level.name())),
        ("intro", level.property("intro")),
        ("ending", level.property("ending")),
        ("the campaign's name", campaign_name),
        ("the campaign's ending", campaign.ending()),
    ] {
        if let Some(letters) = text.and_then(unshowable) {
            notes.about_level(format!("the game's font lacks {letters:?}, in {what}"));
        }
    }
}

fn note_exits(notes: &mut Notes<'_>) {
    let (levels, level) = (1..=notes.campaign.level_count(), notes.level);
    for setting in ["next", "secret_next"] {
        // A campaign has turned each name into a number, or refused it.
        let leads_nowhere = |next: &&str| {
            !next.eq_ignore_ascii_case("end") && !next.parse().is_ok_and(|it| levels.contains(&it))
        };
        if let Some(next) = level.property(setting).filter(leads_nowhere) {
            notes.about_level(format!(
                "{setting} is {next:?}, but a map that is opened alone ends at its exit; open its campaign"
            ));
        }
    }
    if level.property("secret_next").is_some() && !with_role(level, Role::Exit).any(is_secret_exit)
    {
        notes.about_level("secret_next has no effect, as no exit is marked secret");
    }
}

/// A cell does one thing when it is used or stepped on.
fn note_shared_cells(notes: &mut Notes<'_>) {
    let mut classes = BTreeMap::new();
    for thing in notes.level.things() {
        let class = match thing.role() {
            Role::Secret => "a pushwall",
            Role::Exit => "an exit",
            Role::Waypoint => "a waypoint",
            _ => continue,
        };
        let spot = (tile_at(thing.position()), height_of(thing.elevation()));
        let earlier = classes.insert(spot, class);
        if let Some(other) = earlier.filter(|&other| other != class) {
            let news = format!("{other} and {class} share a cell, where only one may work");
            notes.about(thing, news);
        }
    }
}

fn note_properties(notes: &mut Notes<'_>, thing: &Thing) {
    let key = thing.property("key");
    for (property, is_set, role, owner) in [
        ("key", key.is_some(), Role::Door, "a door"),
        ("secret", is_secret_exit(thing), Role::Exit, "an exit"),
        ("patrol", has_flag(thing, "patrol"), Role::Enemy, "an enemy"),
        ("ambush", has_flag(thing, "ambush"), Role::Enemy, "an enemy"),
        ("blocks", thing.blocks(), Role::Decoration, "a decoration"),
    ] {
        if is_set && thing.role() != role {
            notes.about(thing, format!("{property} has an effect only on {owner}"));
        }
    }
    if let Some(key) = key.filter(|key| thing.role() == Role::Door && Key::named(key).is_none()) {
        let keys = Key::ALL.map(Key::name);
        let (hint, keys) = (suggestion(key, keys), keys.join(", "));
        let news = format!("the door stays shut, as {key:?} is none of the keys {keys}{hint}");
        notes.about(thing, news);
    }
}
