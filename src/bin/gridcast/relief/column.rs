//! The heights of one cell, and what a body can do between two of them.

use gridcast::{Body, Cell, Level, Side};
use serde::{Deserialize, Serialize};

use crate::tile::{Tile, beside};

/// In 1/65536 of a tile.
pub type Height = i32;

pub const ONE_TILE: Height = 1 << 16;
/// The player and the enemies go where the library's usual body does.
const BODY: Body = Body::at(0.0, 0.0);
/// The headroom that a body needs.
pub const TALL: Height = height_of(BODY.height());
/// The highest step that it climbs.
pub const STEP: Height = height_of(BODY.step_height());
/// Its eye is this far above its feet.
pub const EYE: Height = ONE_TILE / 2;
/// Far above any map, and small enough to add to.
pub const ENDLESS: Height = 1 << 28;

pub const fn height_of(tiles: f64) -> Height {
    (tiles * ONE_TILE as f64).round() as Height
}

pub fn in_tiles(height: Height) -> f64 {
    f64::from(height) / f64::from(ONE_TILE)
}

/// What a body stands on in a cell. The top of a wall is ground.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Storey {
    #[default]
    Ground,
    Roof,
}

/// One storey of one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub tile: Tile,
    pub storey: Storey,
}

impl Spot {
    pub fn ground(tile: Tile) -> Self {
        let storey = Storey::Ground;
        Self { tile, storey }
    }

    pub fn both(tile: Tile) -> [Self; 2] {
        [Storey::Ground, Storey::Roof].map(|storey| Self { tile, storey })
    }

    pub fn beside(self, side: Side) -> [Self; 2] {
        Self::both(beside(self.tile, side))
    }

    /// Doors, walls, fences and inner faces all stand on the ground.
    pub fn is_ground(self) -> bool {
        self.storey == Storey::Ground
    }
}

/// The open space of a storey.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gap {
    pub floor: Height,
    pub ceiling: Height,
}

impl Gap {
    /// What is open in both, as it is to a body that is partly in each.
    pub fn shared_with(self, other: Self) -> Self {
        Self {
            floor: self.floor.max(other.floor),
            ceiling: self.ceiling.min(other.ceiling),
        }
    }

    /// What is left over a wall.
    pub fn above(self, wall_top: Height) -> Self {
        let floor = self.floor.max(wall_top);
        Self { floor, ..self }
    }

    pub fn size(self) -> Height {
        self.ceiling - self.floor
    }

    pub fn holds(self, height: Height) -> bool {
        (self.floor..=self.ceiling).contains(&height)
    }

    /// Whether a body that stands in this gap can go on into the next, by a climb or any drop.
    pub fn leads_to(self, next: Self) -> bool {
        next.floor <= self.floor + STEP && self.shared_with(next).size() >= TALL
    }
}

/// A cell is solid up to `ground`, and from `ceiling` to `top`. What it lacks is [`ENDLESS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub ground: Height,
    pub ceiling: Height,
    pub top: Height,
    /// Where its block, door or inner faces end.
    pub wall_top: Height,
    /// The place among the level's lifts of the one that is its ground.
    pub lift: Option<u32>,
}

impl Column {
    /// Every cell of a level with no heights. What stands in it is then all that stops a body.
    pub const FLAT: Self = Self {
        ground: 0,
        ceiling: ONE_TILE,
        wall_top: ONE_TILE,
        ..Self::OFF_THE_MAP
    };

    pub const OFF_THE_MAP: Self = Self {
        ground: ENDLESS,
        ceiling: ENDLESS,
        top: ENDLESS,
        wall_top: ENDLESS,
        lift: None,
    };

    pub(super) fn of(level: &Level, [x, y]: Tile, is_pushwall: bool) -> Self {
        let Some(cell) = level.scene().cell(x, y) else {
            return Self::OFF_THE_MAP;
        };
        let is_see_through = |side| {
            cell.face(side)
                .is_some_and(|face| level.scene().is_see_through(face))
        };
        let is_hollow =
            is_pushwall || !level.is_solid(x, y) || Side::ALL.into_iter().any(is_see_through);
        if !cell.is_block() {
            Self::of_solids(cell)
        } else if is_hollow {
            // Such a block is a thing that stands in its cell, and not the cell's ground.
            Self {
                wall_top: height_of(cell.ground_height()),
                ..Self::of_solids(cell.with_top(cell.floor_height()))
            }
        } else {
            Self {
                wall_top: height_of(cell.ground_height()),
                ..Self::of_solids(cell)
            }
        }
    }

    fn of_solids(cell: Cell) -> Self {
        let (ground, ceiling) = (cell.ground_height(), cell.ceiling_height());
        Self {
            ground: height_of(ground),
            ceiling: ceiling.map_or(ENDLESS, height_of),
            top: cell.roof_top().map_or(ENDLESS, height_of),
            wall_top: height_of(ceiling.unwrap_or(ground + 1.0)),
            lift: None,
        }
    }

    pub fn storey_at(self, height: Height) -> Storey {
        if height >= self.top {
            Storey::Roof
        } else {
            Storey::Ground
        }
    }

    pub fn gap(self, storey: Storey) -> Gap {
        let (floor, ceiling) = match storey {
            Storey::Ground => (self.ground, self.ceiling),
            Storey::Roof => (self.top, ENDLESS),
        };
        Gap { floor, ceiling }
    }
}
