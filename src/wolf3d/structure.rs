//! What the codes of a map's first plane mean, and which area each tile ends up in.

use super::maps::{Plane, tile_index};
use crate::Side;
use crate::scene::moved;

pub const SWITCH: u16 = 21;
pub const THROWN_SWITCH: u16 = 22;
const AMBUSH: u16 = 106;
const FIRST_AREA: u16 = 107;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Wall,
    Door { slides: Side, kind: DoorKind },
    Floor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DoorKind {
    Plain,
    Locked(&'static str),
    Elevator,
}

impl Tile {
    pub fn of(code: u16) -> Self {
        let door = |kind| Self::Door {
            slides: if code.is_multiple_of(2) {
                Side::South
            } else {
                Side::East
            },
            kind,
        };
        match code {
            90 | 91 => door(DoorKind::Plain),
            92..=99 => door(DoorKind::Locked(
                ["gold", "silver", "third", "fourth"][usize::from(code - 92) / 2],
            )),
            100 | 101 => door(DoorKind::Elevator),
            1..AMBUSH => Self::Wall,
            _ => Self::Floor,
        }
    }
}

/// Doors and ambush tiles borrow the area of a neighbour. The order in which they do so shows in play.
pub struct Areas(Plane);

impl Areas {
    /// Settles the doors.
    pub fn new(structure: &Plane) -> Self {
        let mut areas = Self(structure.clone());
        for (place, code) in structure.tiles() {
            if let Tile::Door { slides, .. } = Tile::of(code) {
                let lender = moved(
                    place,
                    if slides == Side::South {
                        Side::West
                    } else {
                        Side::North
                    },
                    1,
                );
                areas.set(place, areas.0.get(lender).unwrap_or(0));
            }
        }
        areas
    }

    /// Settles a tile if it is an ambush tile, and says whether it was.
    pub fn settle_ambush(&mut self, place: [i32; 2]) -> bool {
        let is_ambush = self.0.get(place) == Some(AMBUSH);
        if is_ambush {
            let neighbours = [Side::West, Side::South, Side::North, Side::East]
                .map(|side| moved(place, side, 1));
            let code = neighbours
                .into_iter()
                .filter_map(|place| self.0.get(place))
                .find(|&code| code >= FIRST_AREA);
            self.set(place, code.unwrap_or(AMBUSH));
        }
        is_ambush
    }

    /// Settles the remaining ambush tiles, and gives each tile's area by rows.
    pub fn finish(mut self) -> Vec<Option<u16>> {
        for (place, _) in self.0.clone().tiles() {
            self.settle_ambush(place);
        }
        self.0
            .tiles()
            .map(|(_, code)| code.checked_sub(FIRST_AREA))
            .collect()
    }

    fn set(&mut self, place: [i32; 2], code: u16) {
        if let Some(index) = tile_index(place) {
            self.0.0[index] = code;
        }
    }
}
