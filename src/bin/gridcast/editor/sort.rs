//! The classes of features, in the groups that edits treat alike.

use gridcast::internal::editing::built_in_picture;

use super::feature::{Feature, KIND};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Wall,
    Face,
    Floor,
    Ceiling,
    Ambient,
    /// `solid` or `passable`.
    Solidity,
    /// A door or a fence.
    Panel,
    /// A pushwall or an exit's switch, which is its cell's block.
    Block,
    /// A switch, a sign or an alcove, which is on its cell's block.
    Fixture,
    Stairs,
    Lift,
    /// What acts on a player who steps on it, and is seen.
    Pad,
    Trigger,
    Sprite,
    Start,
    Light,
    /// A waypoint, a marker or an unknown class.
    Unseen,
}

impl Sort {
    pub fn of(feature: &Feature) -> Self {
        match &*feature.class {
            "wall" => Self::Wall,
            "north" | "east" | "south" | "west" => Self::Face,
            "floor" => Self::Floor,
            "ceiling" => Self::Ceiling,
            "ambient" => Self::Ambient,
            "solid" | "passable" => Self::Solidity,
            "door" | "fence" => Self::Panel,
            "exit" if feature.kind.as_deref().is_none_or(|it| it == "floor") => Self::Pad,
            "secret" | "exit" => Self::Block,
            "switch" | "sign" | "alcove" => Self::Fixture,
            "stairs" => Self::Stairs,
            "lift" => Self::Lift,
            "plate" | "teleporter" | "passage" | "hole" => Self::Pad,
            "trigger" => Self::Trigger,
            "decoration" | "pickup" | "treasure" | "enemy" => Self::Sprite,
            "start" => Self::Start,
            "light" => Self::Light,
            _ => Self::Unseen,
        }
    }

    /// Whether a cell has one of each such class, so that a later feature only amends an earlier.
    pub fn is_surface(self) -> bool {
        matches!(
            self,
            Self::Wall | Self::Face | Self::Floor | Self::Ceiling | Self::Ambient
        )
    }

    /// Whether it makes its cell a block.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Wall | Self::Block | Self::Fixture)
    }

    /// Whether it stands at a position, and is no part of its cell.
    pub fn is_point(self) -> bool {
        matches!(
            self,
            Self::Sprite | Self::Start | Self::Light | Self::Unseen
        )
    }

    /// Whether it stands or lies in its cell.
    pub fn is_thing(self) -> bool {
        self.is_point() || matches!(self, Self::Pad | Self::Trigger)
    }
}

impl Feature {
    /// Whether cells that touch, and have the same, have one between them.
    pub fn spreads(&self) -> bool {
        matches!(&*self.class, "stairs" | "lift" | "plate" | "trigger")
    }

    /// Whether it reads best as a symbol in the grid, and not as a line of the places.
    pub fn suits_grid(&self) -> bool {
        let is_one_of_a_kind = ["id", "target", "text", "name"]
            .iter()
            .any(|it| self.get(it).is_some());
        !is_one_of_a_kind
            && match self.sort() {
                Sort::Wall => self.kind.is_some(),
                Sort::Panel
                | Sort::Block
                | Sort::Fixture
                | Sort::Pad
                | Sort::Sprite
                | Sort::Start => true,
                _ => false,
            }
    }

    /// Whether only a map of version 2 can say it.
    pub fn needs_version_2(&self) -> bool {
        let is_later_class = match self.sort() {
            Sort::Fixture | Sort::Stairs | Sort::Lift | Sort::Trigger => true,
            Sort::Pad => self.class != "exit",
            _ => false,
        };
        let is_later = |(name, value): (&str, &str)| match name {
            "id" => true,
            _ if self.class == "marker" => false,
            "height" if self.sort().is_point() => value
                .parse()
                .is_ok_and(|height: f64| !(0.0..=1.0).contains(&height)),
            "height" | "side" | "top" | "above" | "on" | "damage" | "open" | "off" | "held" => true,
            KIND | "picture" | "jamb" | "used" => is_later_picture(value),
            _ => false,
        };
        is_later_class || self.entries().any(is_later)
    }
}

pub fn is_later_picture(name: &str) -> bool {
    built_in_picture(name).is_some_and(|picture| picture.is_later)
}
