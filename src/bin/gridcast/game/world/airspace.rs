//! Where there is room to fly.

use serde::{Deserialize, Serialize};

use super::World;
use super::grid::Shape;
use super::maths::{Point, TILE, add, length, subtract, tile_of, tiles_under};
use super::player::REACH;
use crate::relief::{Gap, Height, ONE_TILE, STEP, Spot, Spread, TALL};

/// A flier that is further from the player than this simply makes straight for them.
const AIRWAY_STEPS: u32 = 24;

/// No step of a flight is long enough to jump a wall.
const LONGEST_STEP: i32 = TILE / 2;

/// Where a flier is, or is bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Station {
    pub position: Point,
    pub feet: Height,
}

/// What a flier does about something in its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// It slides along it.
    Cruise,
    /// It skims over it, if that is no more than a step, and otherwise stops.
    Swoop,
}

impl World {
    /// Where a flier comes to that covers up to `most` toward its aim, and half that up or down.
    pub(super) fn flown(&self, from: Station, aim: Station, most: i32, manner: Manner) -> Station {
        let (most, here) = (most.min(LONGEST_STEP), self.air_around(from));
        let climbed = from.feet + (aim.feet - from.feet).clamp(-most / 2, most / 2);
        let feet = if here.size() >= TALL {
            climbed.clamp(here.floor, here.ceiling - TALL)
        } else {
            from.feet
        };
        let way = subtract(aim.position, from.position);
        let whole = i64::from(length(way).max(most).max(1));
        let [x, y] = way.map(|part| (i64::from(part) * i64::from(most) / whole) as i32);
        let (steps, skim): (&[[i32; 2]], _) = match manner {
            Manner::Cruise => (&[[x, y], [x, 0], [0, y]], 0),
            Manner::Swoop => (&[[x, y]], STEP),
        };
        // A door may have shut on it, or a lift risen into it. Then it may leave by any way.
        let is_escaping = manner == Manner::Cruise && !has_room(here, feet);
        let onward = steps.iter().filter(|&&it| it != [0; 2]).find_map(|&step| {
            let position = add(from.position, step);
            let air = self.air_around(Station { position, feet });
            let feet = air.floor.clamp(feet, feet + skim);
            let is_open =
                has_room(air, feet) && !self.is_fenced_aloft(from.position, position, feet);
            // It neither passes over a roof that it is bound under, nor under one that it is bound over.
            let is_astray = manner == Manner::Cruise
                && (air.floor > here.floor.max(aim.feet)
                    || air.ceiling < here.ceiling.min(aim.feet + TALL));
            (is_open && !is_astray || is_escaping).then_some(Station { position, feet })
        });
        onward.unwrap_or(Station { feet, ..from })
    }

    /// The open space of a spot, over whatever stands there.
    fn air_over(&self, spot: Spot) -> Gap {
        let column = self.grid.relief.column(spot.tile);
        let gap = column.gap(spot.storey);
        if !self.grid.is_blocked_on(spot) {
            gap
        } else if spot.is_ground() && self.grid.shape(spot.tile) != Shape::Empty {
            gap.above(column.wall_top)
        } else {
            gap.above(gap.floor + ONE_TILE)
        }
    }

    /// What is open all round a flier.
    pub(super) fn air_around(&self, Station { position, feet }: Station) -> Gap {
        let air = |tile| self.air_over(self.grid.relief.spot_under(tile, feet));
        (tiles_under(position, REACH).map(air)).fold(air(tile_of(position)), Gap::shared_with)
    }

    /// Whether an inner face stops a flier that is not above it.
    fn is_fenced_aloft(&self, from: Point, to: Point, feet: Height) -> bool {
        feet < self.grid.relief.column(tile_of(from)).wall_top
            && self.grid.is_box_fenced(from, to, REACH)
    }

    /// The heights at which a flier can pass between neighbours, and by both corners of a diagonal.
    pub(super) fn airway(&self, from: Spot, to: Spot) -> Option<Gap> {
        let step @ [x, y] = subtract(to.tile, from.tile);
        let (mut air, here) = (self.air_over(to), self.air_over(from));
        if here.size() >= TALL {
            air = air.shared_with(here);
        }
        if self.grid.is_fenced_on(from, step) {
            air = air.above(self.grid.relief.column(from.tile).wall_top);
        }
        if x != 0 && y != 0 {
            for corner in [[x, 0], [0, y]].map(|offset| add(from.tile, offset)) {
                let corner = self.grid.relief.spot_under(corner, air.floor);
                air = air.shared_with(self.air_over(corner));
            }
        }
        (air.size() >= TALL).then_some(air)
    }

    /// How far a flier has to go to the player: over walls, through windows and by open doors.
    pub(super) fn airways_to_player(&self) -> Spread {
        Spread::new(self.player_spot(), AIRWAY_STEPS, |to, _, from| {
            self.air_over(from).size() >= TALL && self.airway(from, to).is_some()
        })
    }
}

fn has_room(air: Gap, feet: Height) -> bool {
    air.floor <= feet && feet + TALL <= air.ceiling
}
