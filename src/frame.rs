use std::path::Path;

use crate::error::{Result, refuse, within};
use crate::fixed::TILE;
use crate::pixels::Pixels;
use crate::records::NO_DEPTH;
use crate::{files, limits, png_file};

/// The largest PNG file that [`Frame::open`] reads: a largest frame, uncompressed.
const MAX_PNG_BYTES: u64 = 1100 << 20;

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

    /// Reads a PNG file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let bytes = files::Files::disk().read(path.as_ref(), MAX_PNG_BYTES)?;
        let ([width, height], rgba) = png_file::decode(&bytes, limits::FRAME_SIDE)
            .map_err(|error| error.at(path.as_ref().display()))?;
        Self::from_rgba(width, height, &rgba)
    }

    /// Writes a PNG file of the colours.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::disk::write(path.as_ref(), &self.to_png()?)
    }

    /// The bytes of a PNG file of the colours.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        png_file::encode(self.size, self.rgba())
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Rows of RGBA bytes, top row first.
    pub fn rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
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

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.size[0] && y < self.size[1]).then(|| (y * self.size[0] + x) as usize)
    }

    /// Makes room for a picture, keeping the memory and whatever was in it.
    pub(crate) fn reshape(&mut self, size: [u32; 2], with_depth: bool) {
        let area = (size[0] * size[1]) as usize;
        self.size = size;
        self.pixels.resize(area);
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
