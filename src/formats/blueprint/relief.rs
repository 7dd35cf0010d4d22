//! What a map says of one cell's heights. All of them are in tiles above the level's zero.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::picture::PictureId;
use crate::{Side, limits};

pub const HEIGHTS: RangeInclusive<f64> = -limits::HEIGHT..=limits::HEIGHT;

/// What is `None` was left out, and follows from the settings and the cells around.
#[derive(Debug, Clone, Default)]
pub struct Relief {
    pub floor: Option<Floor>,
    pub lift: Option<Travel>,
    /// The top of the cell's wall.
    pub wall: Option<f64>,
    /// The top of the cell's door or fence.
    pub panel: Option<f64>,
    pub ceiling: Option<f64>,
    /// The top of the roof.
    pub top: Option<f64>,
    pub sides: Option<PictureId>,
    pub roof_sides: Option<PictureId>,
    /// What is seen from above.
    pub above: Option<PictureId>,
    /// Where the last of this was said, for a message on heights that do not fit together.
    pub place: Option<Rc<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Floor {
    Level(f64),
    /// One step of a flight, which is a line of cells with the same stairs.
    Stairs(Stairs),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stairs {
    /// The side that the last step is on.
    pub toward: Side,
    /// The height before the first step.
    pub from: f64,
    /// The height of the last step.
    pub to: f64,
}

/// Where a lift goes from its floor's height.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Travel {
    pub to: f64,
    pub seconds: f64,
}

/// What a thing, a light or the start stands on.
#[derive(Debug, Clone, Default)]
pub enum Stand {
    #[default]
    Ground,
    /// With the place in the map that says so.
    Roof(Rc<str>),
}

impl Relief {
    /// Nothing said.
    pub const NONE: &Self = &Self {
        floor: None,
        lift: None,
        wall: None,
        panel: None,
        ceiling: None,
        top: None,
        sides: None,
        roof_sides: None,
        above: None,
        place: None,
    };

    /// Takes what a later feature says, and keeps the rest.
    pub fn overlay(&mut self, later: &Self) {
        *self = Self {
            floor: later.floor.or(self.floor),
            lift: later.lift.or(self.lift),
            wall: later.wall.or(self.wall),
            panel: later.panel.or(self.panel),
            ceiling: later.ceiling.or(self.ceiling),
            top: later.top.or(self.top),
            sides: later.sides.or(self.sides),
            roof_sides: later.roof_sides.or(self.roof_sides),
            above: later.above.or(self.above),
            place: later.place.clone().or(self.place.take()),
        };
    }

    pub fn stairs(&self) -> Option<Stairs> {
        match self.floor? {
            Floor::Stairs(stairs) => Some(stairs),
            Floor::Level(_) => None,
        }
    }
}
