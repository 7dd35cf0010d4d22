//! The campaigns that come with the program, which the menu offers in place of each other.

use gridcast::Campaign;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuiltIn {
    Emberkeep,
    Highkeep,
}

impl BuiltIn {
    pub const ALL: [Self; 2] = [Self::Emberkeep, Self::Highkeep];

    pub fn campaign(self) -> Campaign {
        match self {
            Self::Emberkeep => Campaign::built_in(),
            Self::Highkeep => Campaign::built_in_named("highkeep").expect("it is built in"),
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Emberkeep => "Four levels of keys, doors and secrets",
            Self::Highkeep => "A castle with stairs, bridges and a lift",
        }
    }
}
