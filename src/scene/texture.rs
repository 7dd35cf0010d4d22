use super::slots::Handle;
use crate::error::{Result, refuse, within};
use crate::records::{FULL_COVERAGE, passes_alpha_test, with_alpha};
use crate::{limits, picture_file};

/// Names a texture of the [`Scene`](super::Scene) that returned it, and of the clones made of that
/// scene since. In any other scene it is an error, and so it is once the texture is removed.
/// Comparing handles does not tell scenes apart, so two loads of a map have equal cells.
///
/// ```
/// let mut scene = gridcast::Scene::new(4, 4)?;
/// let id: gridcast::TextureId = scene.add_texture(gridcast::Texture::solid([9, 9, 9]))?;
/// assert_eq!(scene.texture_size(id), Some([1, 1]));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(pub(super) Handle);

impl TextureId {
    pub(crate) const FLOOR: Self = Self(Handle::built_in(1));
    pub(crate) const CEILING: Self = Self(Handle::built_in(2));

    #[inline]
    pub(crate) fn number(self) -> u32 {
        self.0.number()
    }

    /// Whether both name one texture. Handles of two scenes may be equal, and yet do not.
    #[inline]
    pub(crate) fn is(self, other: Self) -> bool {
        self.0.is(other.0)
    }
}

/// A picture for walls, floors, sprites, the sky or the overlay, up to 1024 texels on a side.
///
/// Sprites and walls are cut out where alpha is below a half. The overlay blends with it.
///
/// ```
/// let check = gridcast::Texture::from_rgba(2, 1, &[255, 255, 255, 255, 0, 0, 0, 255])?;
/// assert_eq!(check.size(), [2, 1]);
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Texture {
    pub(crate) size: [u32; 2],
    /// Each frame's texels by rows: red in the lowest byte, coverage and glow in the highest.
    pub(crate) frames: Vec<Vec<u32>>,
    pub(crate) frame_millis: Vec<u32>,
}

impl Texture {
    /// One flat colour.
    pub fn solid([red, green, blue]: [u8; 3]) -> Self {
        Self::still(
            [1, 1],
            vec![u32::from_le_bytes([red, green, blue, FULL_COVERAGE as u8])],
        )
    }

    /// From rows of RGBA bytes, top row first, with straight alpha.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        within("a texture's width", width, 1..=limits::TEXTURE_SIDE)?;
        within("a texture's height", height, 1..=limits::TEXTURE_SIDE)?;
        let expected = (width * height * 4) as usize;
        if rgba.len() != expected {
            refuse!(
                "a texture of {width}x{height} takes {expected} bytes, not {}",
                rgba.len()
            );
        }
        // Coverage takes the lower half of the alpha byte's range.
        let texels = rgba
            .as_chunks()
            .0
            .iter()
            .map(|&[r, g, b, a]| u32::from_le_bytes([r, g, b, a / 2]));
        Ok(Self::still([width, height], texels.collect()))
    }

    /// From the bytes of a PNG file. With the feature `pictures`, a JPEG, BMP, GIF, TGA or XPM will do too.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let picture = picture_file::decode(bytes, limits::TEXTURE_SIDE)?;
        Self::from_rgba(picture.size[0], picture.size[1], &picture.rgba)
    }

    /// Plays textures of one size in a loop, each for its time in seconds, by the view's clock.
    ///
    /// One that is itself animated plays all its frames once in that time.
    pub fn animated(frames: impl IntoIterator<Item = (Texture, f64)>) -> Result<Self> {
        let mut whole = Self {
            size: [0; 2],
            frames: Vec::new(),
            frame_millis: Vec::new(),
        };
        for (frame, seconds) in frames {
            if !whole.frames.is_empty() && frame.size != whole.size {
                refuse!(
                    "the frames of an animation differ in size: {:?} and {:?}",
                    whole.size,
                    frame.size
                );
            }
            within("a frame's time in seconds", seconds, 0.001..=3600.0)?;
            whole.size = frame.size;
            let own_millis: f64 = frame.frame_millis.iter().copied().map(f64::from).sum();
            for &millis in &frame.frame_millis {
                let share = seconds * (f64::from(millis) / own_millis);
                whole
                    .frame_millis
                    .push((share * 1000.0).round().max(1.0) as u32);
            }
            whole.frames.extend(frame.frames);
        }
        if whole.frames.is_empty() {
            refuse!("an animation has no frames");
        }
        Ok(whole)
    }

    /// Makes texels glow, so that darkness does not dim them. The mask has a byte for each texel,
    /// from 0 for no glow to 255 for full brightness, and applies to every frame.
    pub fn with_glow(mut self, mask: &[u8]) -> Result<Self> {
        let [width, height] = self.size;
        if mask.len() != (width * height) as usize {
            refuse!(
                "a glow mask of {} texels does not fit a texture of {width}x{height}",
                mask.len()
            );
        }
        for frame in &mut self.frames {
            for (texel, &glow) in frame.iter_mut().zip(mask) {
                if glow > 0 && passes_alpha_test(*texel) {
                    *texel = with_alpha(*texel, FULL_COVERAGE + u32::from(glow).div_ceil(2));
                }
            }
        }
        Ok(self)
    }

    /// Width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    fn still(size: [u32; 2], texels: Vec<u32>) -> Self {
        Self {
            size,
            frames: vec![texels],
            frame_millis: vec![1],
        }
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Texture")
            .field("size", &self.size)
            .field("frames", &self.frames.len())
            .finish()
    }
}
