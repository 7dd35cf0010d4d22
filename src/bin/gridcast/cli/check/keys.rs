//! Which things give keys, by the rules that a level is played with.

use anyhow::Result;
use gridcast::{Level, Role, Thing};

use crate::cli::options::is_for_crawler;
use crate::crawl;
use crate::game::Pack;

pub enum Keys {
    OfPack(Box<Pack>),
    OfCrawler,
}

impl Keys {
    pub fn of(level: &Level) -> Result<Self> {
        Ok(if is_for_crawler(level) {
            Self::OfCrawler
        } else {
            Self::OfPack(Pack::for_level(level, None)?.into())
        })
    }

    /// The keys that a thing is, or leaves when it dies.
    pub fn in_thing(&self, thing: &Thing) -> Vec<&'static str> {
        match self {
            Self::OfPack(pack) => pack.keys_in(thing),
            Self::OfCrawler => Vec::from_iter(crawl::key_in(thing)),
        }
    }
}

/// The key that a thing needs, if it is a door.
pub fn lock_of(thing: &Thing) -> Option<&str> {
    thing.property("key").filter(|_| thing.role() == Role::Door)
}
