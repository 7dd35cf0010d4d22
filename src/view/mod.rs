//! One frame's description.

mod camera;
mod lens;
pub(crate) mod overlay;
mod sprite;

pub use camera::Camera;
pub use lens::Lens;
pub use overlay::Overlay;
pub use sprite::Sprite;

use crate::Light;

/// How textures are sampled.
///
/// ```
/// use gridcast::{Camera, Filter, View};
/// let view = View::new(640, 400, Camera::at(1.5, 1.5)).with_filter(Filter::Smooth);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel at full size: crisp nearby, shimmering far away.
    #[default]
    Nearest,
    /// The nearest texel of a mipmap: crisp nearby, calm far away.
    Mipmap,
    /// Blends texels of a mipmap, at up to four points along a slanting surface.
    Smooth,
}

/// Everything about one frame that is not in the [`Scene`](crate::Scene). It borrows its lists, so
/// it is cheap to make anew each frame. Every effect is off until asked for.
///
/// ```
/// use gridcast::{Camera, View};
/// let view = View::new(1920, 1080, Camera::at(1.5, 1.5).facing(45.0))
///     .with_lighting(true)
///     .with_fog([20, 24, 40], 12.0);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    pub(crate) size: [u32; 2],
    pub(crate) camera: Camera,
    pub(crate) lens: Lens,
    pub(crate) sprites: &'a [Sprite],
    pub(crate) lights: &'a [Light],
    pub(crate) overlay: &'a Overlay,
    pub(crate) filter: Filter,
    pub(crate) supersampling: bool,
    pub(crate) render_scale: f64,
    pub(crate) lighting: bool,
    pub(crate) fog: Option<([u8; 3], f64)>,
    pub(crate) seconds: f64,
    pub(crate) depth: bool,
}

impl<'a> View<'a> {
    /// A frame of up to 16,384 pixels on a side, through the default [`Lens`].
    pub fn new(width: u32, height: u32, camera: Camera) -> Self {
        static EMPTY: Overlay = Overlay::new();
        Self {
            size: [width, height],
            camera,
            lens: Lens::default(),
            sprites: &[],
            lights: &[],
            overlay: &EMPTY,
            filter: Filter::Nearest,
            supersampling: false,
            render_scale: 1.0,
            lighting: false,
            fog: None,
            seconds: 0.0,
            depth: false,
        }
    }

    /// Sets the lens.
    pub fn with_lens(self, lens: Lens) -> Self {
        Self { lens, ..self }
    }

    /// Sets the sprites, up to 65,536.
    pub fn with_sprites(self, sprites: &'a [Sprite]) -> Self {
        Self { sprites, ..self }
    }

    /// Sets what is drawn over the world.
    pub fn with_overlay(self, overlay: &'a Overlay) -> Self {
        Self { overlay, ..self }
    }

    /// Sets how textures are sampled.
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Draws the world at twice the width and height and averages it down.
    pub fn with_supersampling(self, supersampling: bool) -> Self {
        Self {
            supersampling,
            ..self
        }
    }

    /// Draws the world at a share of the width and height, from 1/32 to 1, and enlarges it by
    /// repeating pixels. The overlay and the depths keep the full size. A smaller world is not
    /// supersampled.
    ///
    /// ```
    /// use gridcast::{Camera, View};
    /// let quarter_of_the_work = View::new(3840, 2160, Camera::at(1.5, 1.5)).with_render_scale(0.5);
    /// ```
    pub fn with_render_scale(self, render_scale: f64) -> Self {
        Self {
            render_scale,
            ..self
        }
    }

    /// Lights the world by its cells' light, its point lights and its corner shade.
    pub fn with_lighting(self, lighting: bool) -> Self {
        Self { lighting, ..self }
    }

    /// Sets this frame's moving lights, up to 64. They show only with lighting.
    pub fn with_lights(self, lights: &'a [Light]) -> Self {
        Self { lights, ..self }
    }

    /// Adds fog that hides half of what is left every `half_depth` tiles. The sky stays clear.
    pub fn with_fog(self, colour: [u8; 3], half_depth: f64) -> Self {
        Self {
            fog: Some((colour, half_depth)),
            ..self
        }
    }

    /// Sets the clock that animated textures follow.
    pub fn with_time(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Also works out [`Frame::depth`](crate::Frame::depth), without supersampling or the overlay.
    pub fn with_depth(self, depth: bool) -> Self {
        Self { depth, ..self }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Where the eye stands and looks.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// The height of the eye, in tiles.
    #[inline]
    pub(crate) fn eye_level(&self) -> f64 {
        self.camera.elevation() + self.lens.eye_height
    }

    /// Whether the eye is between the floor and the ceiling of a flat scene.
    pub(crate) fn is_within_storey(&self) -> bool {
        lens::EYE_HEIGHTS.contains(&self.eye_level())
    }
}
