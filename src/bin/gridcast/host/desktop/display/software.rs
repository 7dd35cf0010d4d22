use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use gridcast::{Frame, Renderer, Scene, View};
use rayon::prelude::*;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::host::{Display, Fault, Queueing};

/// Pixels that one thread converts at a time.
const CHUNK: usize = 1 << 16;

/// Frames drawn on the CPU, and presented with no GPU.
pub struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    renderer: Renderer,
    frame: Frame,
}

impl Software {
    pub fn open(window: &Arc<Window>, renderer: Renderer) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(described)?;
        let surface = Surface::new(&context, window.clone()).map_err(described)?;
        Ok(Self {
            surface,
            renderer,
            frame: Frame::default(),
        })
    }

    fn present(&mut self, width: NonZeroU32, height: NonZeroU32) -> Result<(), SoftBufferError> {
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        buffer
            .par_chunks_mut(CHUNK)
            .zip(self.frame.rgba().par_chunks(4 * CHUNK))
            .for_each(|(shown, drawn)| {
                for (shown, &rgba) in shown.iter_mut().zip(drawn.as_chunks().0) {
                    *shown = u32::from_be_bytes(rgba) >> 8;
                }
            });
        buffer.present()
    }
}

impl Display for Software {
    fn name(&self) -> &str {
        self.renderer.name()
    }

    fn max_side(&self) -> Option<u32> {
        None
    }

    fn has_vsync(&self) -> bool {
        false
    }

    fn show(&mut self, scene: &Scene, view: &View<'_>, _: Queueing) -> Result<bool, Fault> {
        let [Some(width), Some(height)] = view.size().map(NonZeroU32::new) else {
            return Ok(false);
        };
        (self.renderer.render_into(scene, view, &mut self.frame))
            .map_err(|cause| Fault::View(cause.into()))?;
        (self.present(width, height)).map_err(|cause| Fault::Display(described(cause)))?;
        Ok(true)
    }
}

/// softbuffer's errors cannot cross threads, as `anyhow` needs.
fn described(cause: SoftBufferError) -> anyhow::Error {
    anyhow!("the window cannot be drawn on: {cause}")
}
