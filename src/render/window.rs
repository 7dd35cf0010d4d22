//! Draws straight into a window's memory, whose pixels are `0x00RRGGBB`.

use super::{Backend, Renderer};
use crate::error::{Result, refuse};
use crate::{Scene, View};

/// How a word holds a pixel.
#[derive(Clone, Copy, PartialEq)]
pub enum ChannelOrder {
    /// Red in the lowest byte, and alpha in the highest.
    Frame,
    /// Blue in the lowest byte, and nothing in the highest.
    Window,
}

/// Turns a frame's pixels into a window's.
#[cfg_attr(optimised, inline(always))]
pub fn for_window(pixels: &mut [u32]) {
    for pixel in pixels {
        *pixel = pixel.swap_bytes() >> u8::BITS;
    }
}

impl Renderer {
    /// The tuned CPU path turns each strip while it is in the cache, which spares a copy of the frame.
    pub(crate) fn render_for_window(
        &mut self,
        scene: &Scene,
        view: &View<'_>,
        pixels: &mut [u32],
    ) -> Result<()> {
        let [width, height] = view.size;
        if pixels.len() as u64 != u64::from(width) * u64::from(height) {
            let count = pixels.len();
            refuse!("the window has {count} pixels, but the view is {width}x{height}");
        }
        if let Backend::Cpu(cpu) = &mut self.backend {
            self.setup.prepare(scene, view)?;
            let job = self.setup.job(scene, view, false);
            return cpu.draw(&job, pixels, ChannelOrder::Window);
        }
        pixels.copy_from_slice(&self.render(scene, view)?.pixels);
        for_window(pixels);
        Ok(())
    }
}
