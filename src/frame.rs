use std::path::Path;

use crate::error::{Result, refuse, within};
use crate::fixed::TILE;
use crate::picture_file::{self, png};
use crate::pixels::Pixels;
use crate::records::NO_DEPTH;
use crate::render::window::for_window;
use crate::{files, limits};

/// The largest file that [`Frame::open`] reads: a largest frame, uncompressed.
pub(crate) const MAX_FILE_BYTES: u64 = 1100 << 20;

/// A finished picture, with a depth for each pixel if its view asked for one.
///
/// ```
/// use gridcast::{Camera, Renderer, Scene, View};
/// let view = View::new(64, 40, Camera::at(1.5, 1.5)).with_depth(true);
/// let frame = Renderer::cpu().render(&Scene::new(8, 8)?, &view)?;
/// assert_eq!(frame.pixel(0, 39), Some([112, 112, 112, 255]));
/// assert!(frame.depth(0, 39) < frame.depth(0, 30));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Frame {
    pub(crate) size: [u32; 2],
    /// By rows, with red in the lowest byte.
    pub(crate) pixels: Pixels,
    /// Q.20 by rows, or empty.
    pub(crate) depths: Vec<u32>,
    /// Of a 16-bit picture, what [`rgba`](Self::rgba) leaves out of each sample. Otherwise empty.
    pub(crate) low_bytes: Vec<u8>,
}

impl Frame {
    /// From rows of RGBA bytes, top row first.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        within("a frame's width", width, 1..=limits::FRAME_SIDE)?;
        within("a frame's height", height, 1..=limits::FRAME_SIDE)?;
        if rgba.len() != (width * height * 4) as usize {
            refuse!(
                "a frame of {width}x{height} takes {} bytes, not {}",
                width * height * 4,
                rgba.len()
            );
        }
        let mut frame = Self::default();
        frame.reshape([width, height], false);
        bytemuck::cast_slice_mut(&mut frame.pixels).copy_from_slice(rgba);
        Ok(frame)
    }

    /// Reads a PNG file or, with the feature `pictures`, a JPEG, BMP, GIF, TGA or XPM.
    ///
    /// A 16-bit picture is compared and saved with all its bits, though its pixels show the top 8.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let bytes = files::Files::disk().read(path.as_ref(), MAX_FILE_BYTES)?;
        Self::decode(&bytes).map_err(|error| error.at(path.as_ref().display()))
    }

    /// Writes a PNG file of the colours.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::disk::write(path.as_ref(), &self.to_png()?)
    }

    /// The bytes of a PNG file of the colours.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        match &self.low_bytes[..] {
            [] => png::encode(self.size, self.rgba()),
            low_bytes => png::encode_wide(self.size, self.rgba(), low_bytes),
        }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Rows of RGBA bytes, top row first.
    pub fn rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Writes each pixel as `0x00RRGGBB`, which is what softbuffer and minifb show. It fails unless
    /// `pixels` has room for just so many.
    ///
    /// ```
    /// let mut pixels = [0];
    /// gridcast::Frame::from_rgba(1, 1, &[0x11, 0x22, 0x33, 255])?.copy_to_0rgb(&mut pixels)?;
    /// assert_eq!(pixels, [0x0011_2233]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn copy_to_0rgb(&self, pixels: &mut [u32]) -> Result<()> {
        let ([width, height], count) = (self.size, self.pixels.len());
        if pixels.len() != count {
            refuse!(
                "a frame of {width}x{height} has {count} pixels, not {}",
                pixels.len()
            );
        }
        pixels.copy_from_slice(&self.pixels);
        for_window(pixels);
        Ok(())
    }

    /// One pixel's RGBA, or `None` outside the frame.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        Some(self.pixels[self.index(x, y)?].to_le_bytes())
    }

    /// How far ahead of the eye a pixel's surface is, in tiles along the view's direction. The sky
    /// is at infinity. `None` outside the frame, or if the view did not ask for depth.
    pub fn depth(&self, x: u32, y: u32) -> Option<f64> {
        let depth = *self.depths.get(self.index(x, y)?)?;
        Some(if depth == NO_DEPTH {
            f64::INFINITY
        } else {
            f64::from(depth) / f64::from(TILE)
        })
    }

    /// One pixel's RGBA in 16 bits.
    pub(crate) fn wide_pixel(&self, x: u32, y: u32) -> Option<[u16; 4]> {
        let high = self.pixel(x, y)?;
        let low = self.low_bytes.as_chunks().0.get(self.index(x, y)?);
        let low: &[u8; 4] = low.unwrap_or(&high);
        Some(std::array::from_fn(|channel| {
            u16::from_be_bytes([high[channel], low[channel]])
        }))
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        let picture = picture_file::decode(bytes, limits::FRAME_SIDE)?;
        Ok(Self {
            low_bytes: picture_file::low_bytes(bytes)?,
            ..Self::from_rgba(picture.size[0], picture.size[1], &picture.rgba)?
        })
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.size[0] && y < self.size[1]).then(|| (y * self.size[0] + x) as usize)
    }

    /// Makes room for a picture, keeping the memory and whatever was in it.
    pub(crate) fn reshape(&mut self, size: [u32; 2], with_depth: bool) {
        let area = (size[0] * size[1]) as usize;
        self.size = size;
        self.pixels.resize(area);
        self.low_bytes.clear();
        self.depths.resize(if with_depth { area } else { 0 }, 0);
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Frame")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
