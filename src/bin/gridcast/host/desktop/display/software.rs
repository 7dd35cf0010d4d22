use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use gridcast::internal::render_for_window;
use gridcast::{Renderer, Scene, View};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::host::{Display, Fault, Queueing};

/// Frames drawn on the CPU, and presented with no GPU.
pub struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    renderer: Renderer,
}

impl Software {
    pub fn open(window: &Arc<Window>, renderer: Renderer) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(described)?;
        let surface = Surface::new(&context, window.clone()).map_err(described)?;
        Ok(Self { surface, renderer })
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
        let broken = |cause| Fault::Display(described(cause));
        self.surface.resize(width, height).map_err(broken)?;
        let mut pixels = self.surface.buffer_mut().map_err(broken)?;
        render_for_window(&mut self.renderer, scene, view, &mut pixels)
            .map_err(|cause| Fault::View(cause.into()))?;
        pixels.present().map_err(broken)?;
        Ok(true)
    }
}

/// softbuffer's errors cannot cross threads, as `anyhow` needs.
fn described(cause: SoftBufferError) -> anyhow::Error {
    anyhow!("the window cannot be drawn on: {cause}")
}
