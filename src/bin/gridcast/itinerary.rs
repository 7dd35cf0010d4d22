//! The way through a campaign's levels, which is the same in both views.

use gridcast::{Campaign, Level, Thing};

use crate::things::has_flag;

/// Where the exits of one level lead.
pub struct Itinerary<'a> {
    pub campaign: &'a Campaign,
    pub level: &'a Level,
    /// The level that follows if this one names none. It may lie past the campaign's last.
    pub usual_next: u32,
}

/// What comes after a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Onward {
    Level(u32),
    /// The campaign is won.
    Ending,
}

impl Onward {
    pub fn level(self) -> Option<u32> {
        match self {
            Self::Level(number) => Some(number),
            Self::Ending => None,
        }
    }
}

impl Itinerary<'_> {
    /// A secret exit leads where the others do, unless the level has a `secret_next`.
    pub fn onward(&self, by_secret_exit: bool) -> Onward {
        let secret_next = self.level.property("secret_next");
        let named = secret_next
            .filter(|_| by_secret_exit)
            .or(self.level.property("next"));
        // The campaign has turned files' names into numbers, so what is no number is `end`.
        let number = named.map_or(Some(self.usual_next), |name| name.parse().ok());
        number
            .filter(|number| (1..=self.campaign.level_count()).contains(number))
            .map_or(Onward::Ending, Onward::Level)
    }
}

pub fn is_secret_exit(exit: &Thing) -> bool {
    has_flag(exit, "secret")
}
