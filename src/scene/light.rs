use crate::error::{Result, within};
use crate::limits;

/// A coloured point light that walls and shut doors block.
///
/// One that lasts belongs in the [`Scene`](super::Scene), where it costs nothing until it is
/// [changed](super::Scene::set_light). A flash or a carried torch belongs in the [`View`](crate::View).
///
/// ```
/// let torch = gridcast::Light::at(2.5, 3.5).with_colour([255, 170, 90]).with_radius(5.0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    pub(crate) position: [f64; 2],
    pub(crate) height: f64,
    pub(crate) elevation: f64,
    pub(crate) colour: [u8; 3],
    pub(crate) radius: f64,
    pub(crate) strength: f64,
}

impl Light {
    /// A white light of strength 1, half way up a wall, that reaches 6 tiles.
    pub fn at(x: f64, y: f64) -> Self {
        Self {
            position: [x, y],
            height: 0.5,
            elevation: 0.0,
            colour: [255; 3],
            radius: 6.0,
            strength: 1.0,
        }
    }

    /// Moves the light.
    ///
    /// ```
    /// let moved = gridcast::Light::at(2.5, 3.5).with_position(4.0, 3.5);
    /// assert_eq!(moved.position(), [4.0, 3.5]);
    /// ```
    pub fn with_position(self, x: f64, y: f64) -> Self {
        Self {
            position: [x, y],
            ..self
        }
    }

    /// Sets the colour.
    pub fn with_colour(self, colour: [u8; 3]) -> Self {
        Self { colour, ..self }
    }

    /// Sets where the light has faded to nothing, up to 16 tiles away. At 0 or less, it is out.
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Sets the brightness at the light itself, up to 4. At 1, white shows a texture as it is.
    /// At 0 or less, the light is out.
    pub fn with_strength(self, strength: f64) -> Self {
        Self { strength, ..self }
    }

    /// Sets the height, from 0 at the floor to 1 at the ceiling.
    pub fn with_height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Sets the height of the floor that the light's own height is measured from, from -64 to 64
    /// tiles. It is otherwise 0.
    pub fn with_elevation(self, elevation: f64) -> Self {
        Self { elevation, ..self }
    }

    /// x and y.
    ///
    /// ```
    /// assert_eq!(gridcast::Light::at(2.5, 3.5).position(), [2.5, 3.5]);
    /// ```
    pub fn position(&self) -> [f64; 2] {
        self.position
    }

    /// Red, green and blue.
    ///
    /// ```
    /// assert_eq!(gridcast::Light::at(2.5, 3.5).colour(), [255; 3]);
    /// ```
    pub fn colour(&self) -> [u8; 3] {
        self.colour
    }

    /// How far the light reaches, in tiles.
    ///
    /// ```
    /// assert_eq!(gridcast::Light::at(2.5, 3.5).radius(), 6.0);
    /// ```
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The brightness at the light itself.
    ///
    /// ```
    /// assert_eq!(gridcast::Light::at(2.5, 3.5).strength(), 1.0);
    /// ```
    pub fn strength(&self) -> f64 {
        self.strength
    }

    /// How far the light is above its elevation, in tiles.
    ///
    /// ```
    /// assert_eq!(gridcast::Light::at(2.5, 3.5).height(), 0.5);
    /// ```
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The height of the light's floor, in tiles.
    ///
    /// ```
    /// assert_eq!(gridcast::Light::at(2.5, 3.5).elevation(), 0.0);
    /// ```
    pub fn elevation(&self) -> f64 {
        self.elevation
    }

    /// Whether the light has not faded to nothing.
    pub(crate) fn shines(&self) -> bool {
        self.radius > 0.0 && self.strength > 0.0
    }

    /// As [`check`](Self::check), but a fade may have run past 0, as one that follows a clock will.
    pub(crate) fn check_for_drawing(&self) -> Result<()> {
        // Unlike `max`, this keeps a NaN.
        let faded = |amount: f64| amount.clamp(0.0, f64::INFINITY);
        let light = self.with_radius(faded(self.radius));
        light.with_strength(faded(self.strength)).check()
    }

    pub(crate) fn check(&self) -> Result<()> {
        let on_any_map = -limits::EYE_MARGIN..=f64::from(limits::MAP_SIDE) + limits::EYE_MARGIN;
        within("a light's x", self.position[0], on_any_map.clone())?;
        within("a light's y", self.position[1], on_any_map)?;
        within("a light's height", self.height, 0.0..=1.0)?;
        let elevations = -limits::ELEVATION..=limits::ELEVATION;
        within("a light's elevation", self.elevation, elevations)?;
        within("a light's radius", self.radius, 0.0..=limits::LIGHT_RADIUS)?;
        within("a light's strength", self.strength, 0.0..=4.0)?;
        Ok(())
    }
}
