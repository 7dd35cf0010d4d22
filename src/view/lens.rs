use crate::error::{Result, within};
use crate::limits;

/// Where an eye may be within one storey.
pub const EYE_HEIGHTS: std::ops::RangeInclusive<f64> = 1.0 / 64.0..=63.0 / 64.0;

/// How the world is projected onto a frame of any size.
///
/// The vertical field of view stays fixed as a frame widens, until the horizontal one reaches
/// 163 degrees.
///
/// ```
/// let crouching = gridcast::Lens::default().with_field_of_view(60.0).with_eye_height(0.3);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    pub(crate) focal_length: f64,
    pub(crate) pixel_aspect: f64,
    pub(crate) horizon: f64,
    pub(crate) eye_height: f64,
    pub(crate) near: f64,
    pub(crate) far: f64,
    pub(crate) sprite_near: f64,
    /// Narrows sprites, for a lens whose pixel aspect stands for low walls and not for wide pixels.
    pub(crate) sprite_width: f64,
}

/// A focal length of one frame height (53 degrees), square pixels and a level eye half way up a wall.
impl Default for Lens {
    fn default() -> Self {
        Self {
            focal_length: 1.0,
            pixel_aspect: 1.0,
            horizon: 0.5,
            eye_height: 0.5,
            near: 0.0,
            far: limits::FAR,
            sprite_near: 0.125,
            sprite_width: 1.0,
        }
    }
}

impl Lens {
    /// Sets the vertical field of view, from 4 to 160 degrees.
    pub fn with_field_of_view(self, degrees: f64) -> Self {
        let [cos, minus_sin] = crate::fixed::direction(degrees.clamp(0.0, 180.0) / 2.0);
        self.with_focal_length(-0.5 * cos / minus_sin)
    }

    /// Sets the field of view as a focal length: a wall one tile away is this many frames high.
    pub fn with_focal_length(self, frame_heights: f64) -> Self {
        Self {
            focal_length: frame_heights,
            ..self
        }
    }

    /// Stretches the world upward by 0.25 to 4, as if drawn for pixels that much taller than wide.
    pub fn with_pixel_aspect(self, pixel_aspect: f64) -> Self {
        Self {
            pixel_aspect,
            ..self
        }
    }

    /// Puts the horizon this share of the way down the frame, from -1 to 2, to the nearest half
    /// pixel. More than 0.5 looks up.
    pub fn with_horizon(self, horizon: f64) -> Self {
        Self { horizon, ..self }
    }

    /// Sets the eye's height above the feet, from 1/64 to 63/64 of a tile.
    pub fn with_eye_height(self, eye_height: f64) -> Self {
        Self { eye_height, ..self }
    }

    /// Shows only what lies from `near` up to but not including `far`, in tiles ahead of the eye.
    /// Nearer walls and sprites are seen through. Beyond is black, or fog. The most is 2000.
    pub fn with_range(self, near: f64, far: f64) -> Self {
        Self { near, far, ..self }
    }

    /// Hides sprites nearer than this, from 1/256 of a tile up. The default is 1/8.
    pub fn with_sprite_near(self, sprite_near: f64) -> Self {
        Self {
            sprite_near,
            ..self
        }
    }

    /// The height of a wall one tile away, in frame heights.
    pub fn focal_length(&self) -> f64 {
        self.focal_length
    }

    /// The horizon's share of the way down the frame.
    pub fn horizon(&self) -> f64 {
        self.horizon
    }

    /// The eye's height above the feet, in tiles.
    pub fn eye_height(&self) -> f64 {
        self.eye_height
    }

    pub(crate) fn check(&self) -> Result<()> {
        within(
            "the focal length (a field of view of 4 to 160 degrees)",
            self.focal_length,
            0.08..=16.0,
        )?;
        within("the pixel aspect", self.pixel_aspect, 0.25..=4.0)?;
        within("the horizon", self.horizon, -1.0..=2.0)?;
        within("the eye's height", self.eye_height, EYE_HEIGHTS)?;
        within("the far limit", self.far, 1.0 / 256.0..=limits::FAR)?;
        within("the near limit", self.near, 0.0..=self.far)?;
        within(
            "the sprites' near limit",
            self.sprite_near,
            1.0 / 256.0..=limits::FAR,
        )?;
        Ok(())
    }
}
