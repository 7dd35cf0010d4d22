//! Positions, angles and headings. Pairs are x then y, so that one rule serves both axes.

use gridcast::Side;
use serde::{Deserialize, Serialize};

use super::tables::SINES;
use crate::game::DEGREE;
pub use crate::tile::Tile;

/// One tile, in the unit of a [`Point`].
pub const TILE: i32 = 1 << 16;
pub const FULL_TURN: i32 = 360 * DEGREE;

/// A position in 1/65536 of a tile. Maps are at most 1024 tiles across, so it needs 27 bits.
pub type Point = [i32; 2];

pub fn add(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn subtract(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

/// The pair that has `along` on `axis` and `across` on the other.
pub fn on_axis(axis: usize, along: i32, across: i32) -> [i32; 2] {
    if axis == 0 {
        [along, across]
    } else {
        [across, along]
    }
}

/// The larger of the two differences: every test of nearness is a square.
pub fn distance(a: [i32; 2], b: [i32; 2]) -> i32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

/// The true length of an offset.
pub fn length(offset: [i32; 2]) -> i32 {
    let [x, y] = offset.map(i64::from);
    (x * x + y * y).isqrt() as i32
}

pub fn tile_of(point: Point) -> Tile {
    point.map(|part| part >> 16)
}

pub fn centre_of(tile: Tile) -> Point {
    tile.map(|part| part * TILE + TILE / 2)
}

pub fn from_tiles(position: [f64; 2]) -> Point {
    position.map(|part| (part * f64::from(TILE)).floor() as i32)
}

pub fn in_tiles(point: Point) -> [f64; 2] {
    point.map(|part| f64::from(part) / f64::from(TILE))
}

pub fn from_degrees(degrees: f64) -> i32 {
    (degrees.rem_euclid(360.0) * f64::from(DEGREE)).round() as i32
}

pub fn in_degrees(angle: i32) -> f64 {
    f64::from(angle) / f64::from(DEGREE)
}

/// The tiles under a square that reaches `reach` each way from `centre`.
pub fn tiles_under(centre: Point, reach: i32) -> impl Iterator<Item = Tile> {
    let ([west, north], [east, south]) = (
        tile_of(add(centre, [-reach; 2])),
        tile_of(add(centre, [reach; 2])),
    );
    (north..=south).flat_map(move |y| (west..=east).map(move |x| [x, y]))
}

/// A length times a fraction in 1/65536, to the nearest.
pub fn rounded(length: i32, fraction: i32) -> i32 {
    ((i64::from(length) * i64::from(fraction) + 0x8000) >> 16) as i32
}

/// The same toward zero, and with 1 just short of itself, as the player moves.
pub fn truncated(length: i32, fraction: i32) -> i32 {
    (i64::from(length) * i64::from(fraction.clamp(-0xFFFF, 0xFFFF)) / 0x10000) as i32
}

/// In 1/65536. Whole degrees are the table's; between them it runs straight.
fn sine(angle: i32) -> i32 {
    let angle = angle.rem_euclid(FULL_TURN);
    let in_half = angle % (180 * DEGREE);
    let in_quarter = in_half.min(180 * DEGREE - in_half);
    let degrees = (in_quarter / DEGREE) as usize;
    let (low, high) = (SINES[degrees], SINES[90.min(degrees + 1)]);
    let size = low + (high - low) * (in_quarter % DEGREE) / DEGREE;
    if angle == in_half { size } else { -size }
}

/// The cosine and the sine.
pub fn cos_sin(angle: i32) -> [i32; 2] {
    [sine(angle + 90 * DEGREE), sine(angle)]
}

/// A move of `length` at `angle`. North is toward smaller y.
pub fn stride(angle: i32, length: i32, product: fn(i32, i32) -> i32) -> Point {
    let [cos, sin] = cos_sin(angle);
    [product(length, cos), -product(length, sin)]
}

/// The angle from one point to another, rounded down to whole degrees.
pub fn bearing(from: Point, to: Point) -> i32 {
    let [east, south] = subtract(to, from).map(i64::from);
    let is_reached = |degrees: i32| {
        let [cos, sin] = cos_sin(degrees * DEGREE).map(i64::from);
        -south * cos >= east * sin
    };
    (0..360)
        .find(|&degrees| is_reached(degrees) && !is_reached(degrees + 1))
        .unwrap_or(0)
        * DEGREE
}

/// The shorter turn from one angle to another.
pub fn turn_between(from: i32, to: i32) -> i32 {
    (to - from + FULL_TURN / 2).rem_euclid(FULL_TURN) - FULL_TURN / 2
}

/// A compass point, anticlockwise from east.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heading {
    East,
    NorthEast,
    North,
    NorthWest,
    West,
    SouthWest,
    South,
    SouthEast,
}

impl Heading {
    pub const ALL: [Self; 8] = {
        use Heading::*;
        [
            East, NorthEast, North, NorthWest, West, SouthWest, South, SouthEast,
        ]
    };

    pub fn nearest(degrees: f64) -> Self {
        Self::ALL[(degrees / 45.0).round().rem_euclid(8.0) as usize % 8]
    }

    /// The heading with the signs of `offset`.
    pub fn toward(offset: [i32; 2]) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|heading| heading.step() == offset.map(i32::signum))
    }

    pub fn step(self) -> Tile {
        [
            [1, 0],
            [1, -1],
            [0, -1],
            [-1, -1],
            [-1, 0],
            [-1, 1],
            [0, 1],
            [1, 1],
        ][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    pub fn angle(self) -> i32 {
        self as i32 * 45 * DEGREE
    }

    /// The axis that it runs along, or `None` for a diagonal.
    pub fn axis(self) -> Option<usize> {
        self.step().iter().rev().position(|&part| part == 0)
    }
}

/// The side of a tile that lies in the direction of `sign` on `axis`.
pub fn side_toward(axis: usize, sign: i32) -> Side {
    [[Side::West, Side::East], [Side::North, Side::South]][axis][usize::from(sign > 0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_are_the_tables_at_whole_degrees_and_smooth_between() {
        assert_eq!(cos_sin(30 * DEGREE), [56755, 32767]);
        assert_eq!(cos_sin(-90 * DEGREE), [0, -65536]);
        assert_eq!(cos_sin(DEGREE / 2)[1], 571);
    }

    #[test]
    fn bearings_round_down() {
        let targets = [
            [9, 0],
            [9, -9],
            [0, -9],
            [-9, 0],
            [0, 9],
            [1000, 1],
            [1000, -30],
            [0, 0],
        ];
        assert_eq!(
            targets.map(|to| bearing([0, 0], to) / DEGREE),
            [0, 45, 90, 180, 270, 359, 1, 0]
        );
    }
}
