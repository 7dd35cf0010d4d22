//! The tiles in sight, found as the original found them while drawing a view 304 columns wide.
//! What the window really shows plays no part.

use super::World;
use super::grid::Shape;
use super::maths::{Point, TILE, Tile, on_axis, rounded, side_toward, tile_of};
use super::pushwall::Pushwall;
use super::sightline::Horizon;
use super::tables::{RAY_OFFSETS, TANGENTS};
use crate::game::DEGREE;
use crate::plane::Plane;
use crate::relief::TALL;

/// No ray in a map of the original's size makes more. It bounds a tick's cost in a larger one.
const MOST_CROSSINGS: usize = 128;

/// A set of tiles that is emptied without visiting them.
#[derive(Debug, Clone, Default)]
pub struct VisibleTiles {
    stamps: Plane<u32>,
    stamp: u32,
}

impl VisibleTiles {
    pub fn contains(&self, tile: Tile) -> bool {
        self.stamps.get(tile) == Some(self.stamp)
    }

    fn clear(&mut self, size: [i32; 2]) {
        if self.stamps.size() != size || self.stamp == u32::MAX {
            *self = Self {
                stamps: Plane::new(size, |_| 0),
                stamp: 0,
            };
        }
        self.stamp += 1;
    }
}

/// A ray's next entry into a column (axis 0) or a row (axis 1).
#[derive(Clone, Copy)]
struct Crossing {
    axis: usize,
    sign: i32,
    /// The column or row that it enters.
    line: i32,
    /// Its other coordinate, and how much that changes from one crossing to the next.
    across: i32,
    slope: i32,
}

impl Crossing {
    fn first(eye: Point, axis: usize, sign: i32, slope: i32) -> Self {
        let gap = if sign > 0 {
            TILE - (eye[axis] & 0xFFFF)
        } else {
            eye[axis] & 0xFFFF
        };
        Self {
            axis,
            sign,
            line: (eye[axis] >> 16) + sign,
            across: eye[1 - axis] + rounded(slope, gap),
            slope,
        }
    }

    /// The tile that it enters, or one some steps further along its axis.
    #[inline]
    fn tile(&self, steps: i32) -> Tile {
        on_axis(self.axis, self.line + steps * self.sign, self.across >> 16)
    }

    #[inline]
    fn advance(&mut self) {
        self.line += self.sign;
        self.across += self.slope;
    }

    /// Along one axis and then the other.
    fn distance_from(&self, eye: Point) -> i32 {
        let edge = (self.line + i32::from(self.sign < 0)) * TILE;
        (edge - eye[self.axis]).abs() + (self.across - eye[1 - self.axis]).abs()
    }

    fn is_past(&self, other: &Self) -> bool {
        ((self.across >> 16) - other.line) * other.sign >= 0
    }

    /// How far the other coordinate changes over some 64ths of a tile.
    fn drift(&self, sixty_fourths: i32) -> i32 {
        ((i64::from(self.slope) * i64::from(sixty_fourths)) >> 6) as i32
    }

    fn leaves_tile_within(&self, sixty_fourths: i32) -> bool {
        (self.across + self.drift(sixty_fourths)) >> 16 != self.across >> 16
    }

    fn misses(&self, wall: &Pushwall, tile: Tile) -> bool {
        let (is_rear, offset) = (tile == wall.rear(), wall.offset());
        if self.axis == wall.axis {
            return self.leaves_tile_within(if is_rear { offset } else { 64 - offset });
        }
        let edge = 1024 * if wall.sign > 0 { offset } else { 64 - offset };
        let entry = self.across & 0xFFFF;
        let [entry, exit] = [entry, entry + self.slope].map(|point| (point - edge) * wall.sign);
        if is_rear {
            entry < 0 && exit < 0
        } else {
            entry >= 0 && exit > 0
        }
    }
}

impl World {
    pub(super) fn find_visible_tiles(&mut self, eye: Point) {
        self.visible.clear(self.grid.shapes.size());
        self.visible
            .stamps
            .set(self.player.tile, self.visible.stamp);
        self.grid.seen.set(self.player.tile, true);
        let middle = self.player.angle / (DEGREE / 10);
        let eye_wall = self
            .moving_wall_in(tile_of(eye))
            .filter(|_| self.grid.shape(tile_of(eye)) == Shape::Moving);
        for offset in RAY_OFFSETS {
            for tenths in [middle + offset, middle - offset] {
                let crossings = first_crossings(eye, tenths.rem_euclid(3600) as usize);
                if !self.grid.relief.is_flat() {
                    self.cast_over_heights(crossings);
                } else if !eye_wall
                    .is_some_and(|wall| starts_against(&wall, &crossings[wall.axis], eye))
                {
                    self.cast(crossings);
                }
            }
        }
    }

    /// The two series of crossings are merged by tile numbers, not by distance.
    fn cast(&mut self, [mut current, mut other]: [Crossing; 2]) {
        for _ in 0..MOST_CROSSINGS {
            if current.is_past(&other) {
                std::mem::swap(&mut current, &mut other);
            }
            if (self.grid).is_screened(current.tile(-1), side_toward(current.axis, current.sign)) {
                return;
            }
            let tile = current.tile(0);
            self.grid.seen.set(tile, true);
            if !self.lets_through(tile, &current) {
                return;
            }
            self.visible.stamps.set(tile, self.visible.stamp);
            current.advance();
        }
    }

    /// Goes on over what is low. It may take in more than shows, as each shot has a line of its own.
    fn cast_over_heights(&mut self, [mut current, mut other]: [Crossing; 2]) {
        let eye = self.player_eye();
        let mut horizon = Horizon::new(eye.height);
        for _ in 0..MOST_CROSSINGS {
            if current.is_past(&other) {
                std::mem::swap(&mut current, &mut other);
            }
            let (tile, distance) = (current.tile(0), current.distance_from(eye.position));
            let (left, relief) = (current.tile(-1), &self.grid.relief);
            if self
                .grid
                .is_screened(left, side_toward(current.axis, current.sign))
                && !horizon.pass(relief.column(left), true, distance)
            {
                return;
            }
            let column = relief.column(tile);
            let floor = column.gap(column.storey_at(eye.height)).floor;
            if horizon.shows(floor + TALL, distance) {
                self.grid.seen.set(tile, true);
            }
            if !horizon.pass(column, !self.lets_through(tile, &current), distance) {
                return;
            }
            self.visible.stamps.set(tile, self.visible.stamp);
            current.advance();
        }
    }

    #[inline]
    fn lets_through(&self, tile: Tile, crossing: &Crossing) -> bool {
        match self.grid.shape(tile) {
            Shape::Empty | Shape::SeeThrough => true,
            Shape::Wall => false,
            Shape::Door(door) => {
                crossing.leaves_tile_within(32)
                    || (crossing.across + crossing.drift(32)) & 0xFFFF
                        < self.doors[door as usize].opening
            }
            Shape::Moving => self
                .moving_wall_in(tile)
                .is_some_and(|wall| crossing.misses(&wall, tile)),
        }
    }
}

fn first_crossings(eye: Point, tenths: usize) -> [Crossing; 2] {
    let (quarter, within) = (tenths / 900, tenths % 900);
    let [east, south] = [[1, -1], [-1, -1], [-1, 1], [1, 1]][quarter];
    let from_x_axis = if quarter % 2 == 0 {
        within
    } else {
        899 - within
    };
    let tangents = &*TANGENTS;
    [
        Crossing::first(eye, 0, east, south * tangents[from_x_axis]),
        Crossing::first(eye, 1, south, east * tangents[899 - from_x_axis]),
    ]
}

/// Whether a ray from an eye in the tile that a wall is leaving meets that wall.
fn starts_against(wall: &Pushwall, crossing: &Crossing, eye: Point) -> bool {
    crossing.sign == wall.sign
        && (crossing.across - crossing.drift(64 - wall.offset())) >> 16 == eye[1 - wall.axis] >> 16
}
