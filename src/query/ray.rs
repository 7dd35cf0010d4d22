//! A ray as a game gives it, and as integers.

use super::{UP, checked_point};
use crate::each::Each;
use crate::error::{Result, refuse};
use crate::fixed::{TILE, UNIT, direction};
use crate::{Camera, Lens, limits};

/// The square of a shorter length loses bits.
const SHORTEST_EXACT: f64 = 1e-150;

/// A straight line from a point, for [`Scene::cast_ray`](crate::Scene::cast_ray). Points and
/// directions are x, y and height, in tiles.
///
/// ```
/// use gridcast::{Camera, Ray};
/// let reach = Ray::ahead(Camera::at(1.5, 1.5).facing(90.0)).with_range(1.0);
/// let lob = Ray::ahead(Camera::at(1.5, 1.5)).with_pitch(30.0);
/// let plumb_line = Ray::new([1.5, 1.5, 4.0], [0.0, 0.0, -1.0]);
/// let shot = Ray::between([1.5, 1.5, 0.5], [6.5, 2.5, 1.5]).with_see_through(true);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    origin: [f64; 3],
    direction: [f64; 3],
    range: f64,
    passes_see_through: bool,
}

impl Ray {
    /// A ray in a direction of any length. With a length of 0, it hits nothing.
    #[inline]
    pub fn new(origin: [f64; 3], direction: [f64; 3]) -> Self {
        Self {
            origin,
            direction,
            range: limits::FAR,
            passes_see_through: false,
        }
    }

    /// A level ray along a camera's heading, from half a tile above its feet.
    pub fn ahead(camera: Camera) -> Self {
        let ([x, y], [east, south]) = (camera.position(), camera.forward());
        let height = camera.elevation() + Lens::default().eye_height;
        Self::new([x, y, height], [east, south, 0.0])
    }

    /// A ray from one point that ends at another.
    pub fn between(from: [f64; 3], to: [f64; 3]) -> Self {
        let offset = [0, 1, UP].each(|axis| to[axis] - from[axis]);
        Self::new(from, offset).with_range(length(offset))
    }

    /// Keeps the ray's heading, and points it this many degrees above the horizon, or below it for
    /// a negative number. A ray that has no heading takes east.
    pub fn with_pitch(self, degrees: f64) -> Self {
        let [east, south, _] = self.direction;
        let [east, south, _] = normalised([east, south, 0.0]).unwrap_or([1.0, 0.0, 0.0]);
        let [cos, minus_sin] = direction(degrees);
        Self {
            direction: [east * cos, south * cos, -minus_sin],
            ..self
        }
    }

    /// Ends the ray just short of this many tiles from its origin. No ray goes further than 2000.
    #[inline]
    pub fn with_range(self, tiles: f64) -> Self {
        Self {
            range: tiles,
            ..self
        }
    }

    /// Lets the ray pass walls and doors whose textures have holes, as a shot passes a fence.
    /// Otherwise they stop it, holes and all.
    #[inline]
    pub fn with_see_through(self, passes: bool) -> Self {
        Self {
            passes_see_through: passes,
            ..self
        }
    }

    /// Cuts some tiles off the ray's end.
    pub(super) fn shortened(self, tiles: f64) -> Self {
        self.with_range(self.range - tiles)
    }

    /// The origin in Q.20, unless any of the ray's numbers is wrong.
    #[inline(always)]
    pub(super) fn checked_origin(&self) -> Result<[i32; 3]> {
        let origin = checked_point(self.origin, "a ray's")?;
        if !self.direction.iter().all(|part| part.is_finite()) {
            let direction = self.direction;
            refuse!("a ray's direction is {direction:?}, but must be of finite numbers");
        }
        if self.range.is_nan() {
            refuse!("a ray's range is NaN, but must be a number");
        }
        Ok(origin)
    }

    /// The ray in integers. With no direction, it has no range.
    #[inline(always)]
    pub(super) fn line_from(&self, origin: [i32; 3]) -> Line {
        let (direction, range) = match normalised(self.direction) {
            Some(direction) => (direction, self.range.min(limits::FAR)),
            None => ([0.0; 3], 0.0),
        };
        Line {
            origin,
            direction: direction.each(|part| (part * f64::from(UNIT)) as i32),
            range: (range * f64::from(TILE)) as u32,
            passes_see_through: self.passes_see_through,
        }
    }
}

/// IEEE 754 fixes a square root to the bit.
#[inline]
pub fn length([x, y, z]: [f64; 3]) -> f64 {
    (x * x + y * y + z * z).sqrt()
}

/// The unit vector, unless every part is 0.
#[inline(always)]
fn normalised(vector: [f64; 3]) -> Option<[f64; 3]> {
    let size = length(vector);
    if (SHORTEST_EXACT..f64::INFINITY).contains(&size) {
        return Some(vector.each(|part| part / size));
    }
    // The squares were too large or too small to hold.
    let longest = vector.iter().fold(0.0, |most, part| part.abs().max(most));
    let scaled = vector.each(|part| part / longest);
    (vector != [0.0; 3]).then(|| scaled.each(|part| part / length(scaled)))
}

/// A ray that has been checked.
#[derive(Clone, Copy)]
pub struct Line {
    /// Q.20.
    pub origin: [i32; 3],
    /// A unit vector, Q.28.
    pub direction: [i32; 3],
    /// Things are hit at distances under this, Q.20.
    pub range: u32,
    pub passes_see_through: bool,
}

impl Line {
    /// One coordinate of the point at a distance, Q.20. The way there is rounded toward zero, so a
    /// ray is never taken past a plane before it has met it.
    #[inline]
    pub fn at(&self, axis: usize, distance: u32) -> i64 {
        let gone = i64::from(self.direction[axis]) * i64::from(distance) / i64::from(UNIT);
        i64::from(self.origin[axis]) + gone
    }

    /// The distance at which a coordinate has some value, Q.20. It is negative behind the origin.
    /// The ray must move along that axis.
    #[inline]
    pub fn distance_to(&self, axis: usize, value: i32) -> i64 {
        let offset = i64::from(value) - i64::from(self.origin[axis]);
        offset * i64::from(UNIT) / i64::from(self.direction[axis])
    }
}
