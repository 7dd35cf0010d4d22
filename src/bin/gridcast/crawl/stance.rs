//! Standing on the grid, and moving from one stance to the next.

use gridcast::{Camera, Side};
use serde::{Deserialize, Serialize};

use crate::relief::{Relief, STEP, Spot, Storey, in_tiles};
use crate::tile::{Tile, beside, centre, degrees_toward, tile_at};
use crate::ui::eased;

/// A moment since the level began, or a length of time.
pub type Millis = u64;

/// No deed, slide or flash lasts longer.
const LONGEST_SPAN: Millis = 60_000;

/// How a [`Side`] is stored.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Side")]
pub enum StoredSide {
    North,
    East,
    South,
    West,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    pub tile: Tile,
    pub storey: Storey,
    #[serde(with = "StoredSide")]
    pub facing: Side,
}

impl Stance {
    pub fn nearest(position: [f64; 2], degrees: f64) -> Self {
        let quarters_left_of_east = (degrees.rem_euclid(360.0) / 90.0).round() as usize;
        Self {
            tile: tile_at(position),
            storey: Storey::Ground,
            facing: clockwise(Side::East, 4 - quarters_left_of_east),
        }
    }

    /// The nearest to a place, on the storey of its elevation.
    pub fn at(place: Camera, relief: &Relief) -> Self {
        let stance = Self::nearest(place.position(), place.degrees());
        stance.moved_to(relief.spot_at(stance.tile, place.elevation()))
    }

    pub fn ahead(self) -> Tile {
        beside(self.tile, self.facing)
    }

    pub fn spot(self) -> Spot {
        let Self { tile, storey, .. } = self;
        Spot { tile, storey }
    }

    pub fn moved_to(self, Spot { tile, storey }: Spot) -> Self {
        Self {
            tile,
            storey,
            ..self
        }
    }

    pub fn turned(self, facing: Side) -> Self {
        Self { facing, ..self }
    }

    pub fn camera(self) -> Camera {
        let [x, y] = centre(self.tile);
        Camera::at(x, y).facing(degrees_toward(self.facing))
    }
}

pub fn clockwise(side: Side, quarters: usize) -> Side {
    Side::ALL[(side as usize + quarters) % 4]
}

/// A stretch of time that something takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: Millis,
    pub length: Millis,
}

impl Span {
    pub fn is_over(self, now: Millis) -> bool {
        now >= self.start + self.length
    }

    /// Whether play could have led to a stored span.
    pub fn is_possible_at(self, now: Millis) -> bool {
        self.start <= now && self.length <= LONGEST_SPAN
    }

    /// From 0 to 1.
    pub fn progress(self, now: Millis) -> f64 {
        if self.is_over(now) {
            1.0
        } else {
            now.saturating_sub(self.start) as f64 / self.length as f64
        }
    }

    /// The progress, until it is over.
    pub fn running(self, now: Millis) -> Option<f64> {
        (!self.is_over(now)).then(|| self.progress(now))
    }
}

/// A step or a turn. The rules see only where it ends; the rest is for the eye.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    pub from: Stance,
    pub to: Stance,
    pub span: Span,
}

impl Motion {
    pub fn at_rest(stance: Stance) -> Self {
        Self {
            from: stance,
            to: stance,
            span: Span::default(),
        }
    }

    pub fn begin(&mut self, to: Stance, start: Millis, length: Millis) {
        *self = Self {
            from: self.to,
            to,
            span: Span { start, length },
        };
    }

    /// `floor` gives the height of a spot's floor, in tiles.
    pub fn camera(&self, now: Millis, floor: impl Fn(Spot) -> f64) -> Camera {
        let (from, to, progress) = (
            self.from.camera(),
            self.to.camera(),
            self.span.progress(now),
        );
        let [start, end] = [self.from, self.to].map(|stance| floor(stance.spot()));
        let is_drop = start - end > in_tiles(STEP);
        let (walked, fallen) = if is_drop {
            // The ledge is cleared first, and the fall gathers speed.
            let fall = (2.0 * progress - 1.0).max(0.0);
            ((2.0 * progress).min(1.0), Some(fall * fall))
        } else {
            (progress, None)
        };
        // Half eased, so that a run of steps pulses without stopping.
        let left = 1.0 - (walked + eased(walked)) / 2.0;
        let feet = end + (start - end) * fallen.map_or(left, |fallen| 1.0 - fallen);
        let [x, y] = [0, 1]
            .map(|axis| to.position()[axis] + (from.position()[axis] - to.position()[axis]) * left);
        let turn_back = (from.degrees() - to.degrees() + 180.0).rem_euclid(360.0) - 180.0;
        (Camera::at(x, y).facing(to.degrees() + turn_back * left)).with_elevation(feet)
    }
}

/// Rises from 0 to 1 and falls back as `progress` runs from 0 to 1.
pub fn arch(progress: f64) -> f64 {
    4.0 * progress * (1.0 - progress)
}
