//! What things do, by the rules that a level is played with.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use gridcast::{Level, Role, Thing};

use crate::crawl;
use crate::game::{Key, Pack};
use crate::itinerary::{Itinerary, Onward, is_secret_exit};
use crate::views::ViewName;

pub enum Rules {
    Free(Box<Pack>),
    Crawler(Arc<crawl::Rules>),
}

impl Rules {
    pub fn of(level: &Level, view: ViewName, user_pack: Option<&Path>) -> Result<Self> {
        Ok(match view {
            ViewName::Free => Self::Free(Pack::for_level(level, user_pack)?.into()),
            ViewName::Crawler => Self::Crawler(crawl::Rules::for_level(level, user_pack)?),
        })
    }

    /// The keys that a thing is, or leaves when it dies.
    pub fn keys_in(&self, thing: &Thing) -> Vec<&'static str> {
        match self {
            Self::Free(pack) => pack.keys_in(thing),
            Self::Crawler(rules) => Vec::from_iter(rules.key_in(thing)),
        }
    }

    /// Whether a thing ends its level: an exit, a boss or a prize.
    pub fn ends_level(&self, thing: &Thing) -> bool {
        thing.role() == Role::Exit
            || match self {
                Self::Free(pack) => pack.leads_to_finale(thing) || pack.wins_game(thing),
                Self::Crawler(rules) => rules.ends_level(thing),
            }
    }

    /// The level that follows level `number` if that names none.
    pub fn usual_next(&self, number: u32, by_secret_exit: bool) -> u32 {
        match self {
            Self::Free(pack) => pack.floors.after(number, by_secret_exit),
            Self::Crawler(_) => number + 1,
        }
    }

    /// Where a thing leads, if it ends its level: an exit, a boss or a prize. `itinerary` takes
    /// whether the way out is a secret exit.
    pub fn way_out<'a>(
        &self,
        thing: &Thing,
        itinerary: impl Fn(bool) -> Itinerary<'a>,
    ) -> Option<Onward> {
        let onward = |by_secret_exit| itinerary(by_secret_exit).onward(by_secret_exit);
        match (self, thing.role()) {
            (Self::Free(pack), Role::Exit)
                if thing.kind() == "floor" && pack.rules.runner.is_some() =>
            {
                Some(Onward::Ending)
            }
            (_, Role::Exit) => Some(onward(is_secret_exit(thing))),
            (Self::Crawler(rules), _) => rules.ends_level(thing).then(|| onward(false)),
            (Self::Free(pack), _) if pack.leads_to_finale(thing) => {
                let levels = 1..=itinerary(false).campaign.level_count();
                let finale = pack.floors.finale.filter(|it| levels.contains(&it.level));
                Some(finale.map_or(Onward::Ending, |finale| Onward::Level(finale.level)))
            }
            (Self::Free(pack), _) => pack.wins_game(thing).then_some(Onward::Ending),
        }
    }
}

/// A bit for each of some keys, by their names.
pub fn key_bits<'a>(names: impl IntoIterator<Item = &'a str>) -> u8 {
    let keys = names.into_iter().filter_map(Key::named);
    keys.fold(0, |bits, key| bits | key.bit())
}

/// The key that a thing needs, if it is a door.
pub fn lock_of(thing: &Thing) -> Option<&str> {
    thing.property("key").filter(|_| thing.role() == Role::Door)
}
