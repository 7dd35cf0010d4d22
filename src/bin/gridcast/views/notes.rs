use std::collections::BTreeSet;
use std::fmt::Display;

use gridcast::{Campaign, Level, Thing};

use crate::things::file_of;
use crate::tile::{Tile, tile_at};
use crate::ui::prose::Passage;

const MOST_NOTES: usize = 30;

/// Notes for a level's maker. The same news is given once, at its first place.
pub struct Notes<'a> {
    pub campaign: &'a Campaign,
    pub level: &'a Level,
    notes: Vec<String>,
    news: BTreeSet<String>,
    kinds: BTreeSet<String>,
}

impl<'a> Notes<'a> {
    pub(super) fn new(campaign: &'a Campaign, level: &'a Level) -> Self {
        Self {
            campaign,
            level,
            notes: Vec::new(),
            news: BTreeSet::new(),
            kinds: BTreeSet::new(),
        }
    }

    /// Adds a note that begins with its own place.
    pub fn add(&mut self, note: String) {
        self.notes.push(note);
    }

    pub fn about_level(&mut self, news: impl Display) {
        self.add(format!("{}: {news}", file_of(self.level)));
    }

    pub fn about(&mut self, thing: &Thing, news: impl Display) {
        self.about_tile(tile_at(thing.position()), news);
    }

    pub fn about_tile(&mut self, [x, y]: Tile, news: impl Display) {
        if self.news.insert(news.to_string()) {
            self.add(format!("{}: {news}", self.level.locate(x, y)));
        }
    }

    /// For news that holds for all things of a kind, and is dear to work out.
    pub fn about_kind(&mut self, thing: &Thing, news: impl FnOnce() -> String) {
        if self.kinds.insert(thing.kind().into()) {
            self.about(thing, news());
        }
    }

    /// Notes a text that is too long for the room which it is shown in.
    pub fn fit(&mut self, what: &str, text: Option<&str>, room: Passage) {
        if text.is_some_and(|text| !room.holds(text)) {
            let Passage { columns, rows } = room;
            self.about_level(format!(
                "{what} is cut short: there is room for {rows} lines of {columns} letters"
            ));
        }
    }

    pub(super) fn finish(mut self) -> Vec<String> {
        let untold = self.notes.len().saturating_sub(MOST_NOTES);
        if untold > 0 {
            self.notes.truncate(MOST_NOTES);
            self.about_level(format_args!("there are {untold} more notes"));
        }
        self.notes
    }
}
