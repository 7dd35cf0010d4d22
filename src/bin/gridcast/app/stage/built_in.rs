//! The games that come with the program.

use gridcast::Campaign;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuiltIn {
    Stormgate,
    Emberkeep,
    Undercroft,
    Highkeep,
    /// The dungeon of one level.
    OldDungeon,
}

impl BuiltIn {
    pub const ALL: [Self; 5] = [
        Self::Stormgate,
        Self::Emberkeep,
        Self::Undercroft,
        Self::Highkeep,
        Self::OldDungeon,
    ];

    /// The one whose campaign has this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }

    pub fn campaign(self) -> Campaign {
        match self {
            Self::Emberkeep => Campaign::built_in(),
            Self::OldDungeon => gridcast::internal::dungeon_campaign(),
            named => Campaign::built_in_named(named.name()).expect("it is built in"),
        }
    }

    /// That of its campaign, which its saves hold.
    fn name(self) -> &'static str {
        match self {
            Self::Stormgate => "Stormgate",
            Self::Emberkeep => "Emberkeep",
            Self::Undercroft => "Undercroft",
            Self::Highkeep => "Highkeep",
            Self::OldDungeon => "The Undercroft",
        }
    }

    /// Whether it has a row on the title, and not only among the further games.
    pub fn is_on_title(self) -> bool {
        matches!(self, Self::Stormgate | Self::Emberkeep | Self::Undercroft)
    }

    pub fn is_dungeon(self) -> bool {
        matches!(self, Self::Undercroft | Self::OldDungeon)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Stormgate => "Episode 2: Stormgate",
            Self::Emberkeep => "Episode 1: Emberkeep",
            Self::Undercroft => "Dungeon: Undercroft",
            Self::Highkeep => "Highkeep",
            Self::OldDungeon => "The old dungeon",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Stormgate => "Towers, bridges and lifts. Start here.",
            Self::Emberkeep => "Four levels of keys, doors and secrets",
            Self::Undercroft => "Levers, keys and pits, one step at a time",
            Self::Highkeep => "A castle with stairs, bridges and a lift",
            Self::OldDungeon => "One level, one step at a time",
        }
    }

    /// What opens it in a page's address.
    #[allow(dead_code, reason = "only a page asks")]
    pub fn query(self) -> &'static str {
        match self {
            Self::Stormgate => "episode=2",
            Self::Emberkeep => "episode=1",
            Self::Undercroft => "map=undercroft",
            Self::Highkeep => "map=highkeep",
            Self::OldDungeon => "view=crawler",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_known_by_the_name_of_its_campaign() {
        for game in BuiltIn::ALL {
            assert_eq!(BuiltIn::named(game.campaign().name()), Some(game));
        }
    }
}
