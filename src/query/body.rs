//! Something that takes up room in the world.

use super::bounds::Bounds;
use super::{UP, checked_point, in_tiles, rounded};
use crate::error::{Result, within};
use crate::{Level, Thing, limits};

/// The least radius and height, in tiles.
const SMALLEST: f64 = 1.0 / 256.0;

/// A player, an enemy or a barrel, as the world meets it: an upright box with a square foot.
/// It [moves](crate::Level::move_body), stops other bodies, and can be [shot](crate::Scene::cast_ray).
///
/// ```
/// use gridcast::Body;
/// let guard = Body::at(2.5, 1.5);
/// let rat = Body::at(3.5, 1.5).with_radius(0.1).with_height(0.3).with_step_height(0.125);
/// let sentry = guard.with_elevation(2.0);
/// assert_eq!((sentry.position(), sentry.elevation()), ([2.5, 1.5], 2.0));
/// assert_eq!((sentry.eye(), sentry.is_grounded()), ([2.5, 1.5, 2.5], true));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    position: [f64; 2],
    elevation: f64,
    radius: f64,
    height: f64,
    step_height: f64,
    is_grounded: bool,
}

impl Body {
    /// A body that stands at a height of 0. It is half a tile wide and 0.75 high, and climbs 0.25.
    pub const fn at(x: f64, y: f64) -> Self {
        Self {
            position: [x, y],
            elevation: 0.0,
            radius: 0.25,
            height: 0.75,
            step_height: 0.25,
            is_grounded: true,
        }
    }

    /// Sets the height of the feet, from -64 to 64 tiles.
    pub const fn with_elevation(self, elevation: f64) -> Self {
        Self { elevation, ..self }
    }

    /// Sets the distance from its middle to each of its sides, from 1/256 to 4 tiles. Under 0.5, it
    /// fits a corridor.
    pub const fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Sets the headroom that it needs, from 1/256 to 64 tiles.
    pub const fn with_height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Sets the highest step that it walks up or down, from 0 to 64 tiles. Give 0 to one that flies.
    pub const fn with_step_height(self, step_height: f64) -> Self {
        Self {
            step_height,
            ..self
        }
    }

    /// x and y of its middle.
    pub fn position(&self) -> [f64; 2] {
        self.position
    }

    /// The height of the feet.
    pub fn elevation(&self) -> f64 {
        self.elevation
    }

    /// The distance from its middle to each of its sides.
    pub const fn radius(&self) -> f64 {
        self.radius
    }

    /// The headroom that it needs.
    pub const fn height(&self) -> f64 {
        self.height
    }

    /// The highest step that it walks up or down.
    pub const fn step_height(&self) -> f64 {
        self.step_height
    }

    /// The point that it sees from, two thirds of the way up.
    pub fn eye(&self) -> [f64; 3] {
        let [x, y] = self.position;
        [x, y, self.elevation + self.height * 2.0 / 3.0]
    }

    /// Whether its last move left it standing on something. A new body counts as standing.
    pub fn is_grounded(&self) -> bool {
        self.is_grounded
    }

    pub(super) fn bounds(&self) -> Result<Bounds> {
        let (elevations, [x, y]) = (-limits::ELEVATION..=limits::ELEVATION, self.position);
        let feet = within("a body's elevation", self.elevation, elevations)?;
        let [x, y, feet] = checked_point([x, y, feet], "a body's")?;
        let radii = SMALLEST..=limits::BODY_RADIUS;
        let radius = rounded(within("a body's radius", self.radius, radii)?);
        let heights = SMALLEST..=limits::ELEVATION;
        let height = rounded(within("a body's height", self.height, heights)?);
        Ok(Bounds {
            low: [x - radius, y - radius, feet],
            high: [x + radius, y + radius, feet + height],
        })
    }

    /// The same, with an error that says which body it is about.
    pub(super) fn bounds_in_list(&self, index: usize) -> Result<Bounds> {
        (self.bounds()).map_err(|error| error.at(format_args!("body {index} of the list")))
    }

    /// Q.20.
    pub(super) fn checked_step_height(&self) -> Result<i32> {
        let heights = 0.0..=limits::ELEVATION;
        within("a body's step height", self.step_height, heights).map(rounded)
    }

    pub(super) fn moved_to(self, bounds: &Bounds, is_grounded: bool) -> Self {
        Self {
            position: bounds.centre().map(in_tiles),
            elevation: in_tiles(bounds.low[UP]),
            is_grounded,
            ..self
        }
    }
}

impl Level {
    /// A body for each thing that [blocks](Thing::blocks), in the order of [`things`](Self::things).
    /// Each fills its cell, and is as high as the thing. Give them to [`move_body`](Self::move_body),
    /// and take one out of your list when its barrel bursts.
    ///
    /// ```
    /// use gridcast::{Body, Level};
    /// let level = Level::from_text("[legend]\n b = barrel \n[grid]\n #>.b.#")?;
    /// let stopped = level.move_body(Body::at(1.5, 0.5), [3.0, 0.0, 0.0], &level.obstacles())?;
    /// assert_eq!(stopped.position(), [2.75, 0.5]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn obstacles(&self) -> Vec<Body> {
        let blocking = self.things().iter().filter(|thing| thing.blocks());
        blocking.map(obstacle_of).collect()
    }
}

fn obstacle_of(thing: &Thing) -> Body {
    let [x, y] = thing.position().map(|part| part.floor() + 0.5);
    let height = thing.placing.elevation.max(0.0) + thing.placing.scale;
    Body::at(x, y)
        .with_elevation(thing.elevation())
        .with_radius(0.5)
        .with_height(height.clamp(SMALLEST, limits::ELEVATION))
}
