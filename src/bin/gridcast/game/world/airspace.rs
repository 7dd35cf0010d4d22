//! Where there is room to fly.

use super::World;
use super::grid::Shape;
use super::maths::{Point, add, subtract, tile_of, tiles_under};
use super::player::REACH;
use crate::relief::{Gap, Height, ONE_TILE, Spot, Spread, TALL};

/// A flier that is further from the player than this simply makes straight for them.
const AIRWAY_STEPS: u32 = 24;

impl World {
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
    pub(super) fn air_around(&self, centre: Point, feet: Height) -> Gap {
        let air = |tile| self.air_over(self.grid.relief.spot_under(tile, feet));
        (tiles_under(centre, REACH).map(air)).fold(air(tile_of(centre)), Gap::shared_with)
    }

    /// Whether an inner face stops a flier that is not above it.
    pub(super) fn is_fenced_aloft(&self, from: Point, to: Point, feet: Height) -> bool {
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
