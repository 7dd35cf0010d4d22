use crate::error::Result;
use crate::{Frame, Scene, View};

/// Draws frames.
#[derive(Debug)]
pub struct Renderer {}

impl Renderer {
    /// A hardware GPU if there is one, else the CPU.
    pub fn auto() -> Self {
        Self {}
    }
    /// Any adapter.
    pub fn gpu() -> Result<Self> {
        Ok(Self {})
    }
    /// Tuned.
    pub fn cpu() -> Self {
        Self {}
    }
    /// Plain.
    pub fn reference() -> Self {
        Self {}
    }
    /// Which.
    pub fn name(&self) -> &str {
        "CPU"
    }
    /// Draws.
    pub fn render(&mut self, scene: &Scene, view: &View<'_>) -> Result<Frame> {
        let mut frame = Frame::default();
        self.render_into(scene, view, &mut frame).map(|()| frame)
    }
    /// Draws.
    pub fn render_into(&mut self, _scene: &Scene, view: &View<'_>, frame: &mut Frame) -> Result<()> {
        frame.reshape(view.size, view.depth);
        Ok(())
    }
}
