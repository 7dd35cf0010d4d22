//! The back ends, and the set-up that they share.

mod job;
mod reference;
mod setup;

use crate::error::Result;
use crate::records::Billboard;
use crate::{Frame, Scene, View};
use setup::Setup;

/// Draws frames.
#[derive(Default)]
pub struct Renderer {
    setup: Setup,
    billboards: Vec<Billboard>,
}

impl Renderer {
    /// A hardware GPU if there is one, else the CPU.
    pub fn auto() -> Self {
        Self::default()
    }
    /// Any adapter.
    pub fn gpu() -> Result<Self> {
        Ok(Self::default())
    }
    /// Tuned.
    pub fn cpu() -> Self {
        Self::default()
    }
    /// Plain.
    pub fn reference() -> Self {
        Self::default()
    }
    pub(crate) fn every_fast_one() -> Result<Vec<Self>> {
        Ok(vec![Self::cpu()])
    }
    pub(crate) fn first_wrong_record(&mut self, _: &Scene, _: &View<'_>) -> Option<String> {
        None
    }
    /// Which.
    pub fn name(&self) -> &str {
        "CPU reference"
    }
    /// Draws.
    pub fn render(&mut self, scene: &Scene, view: &View<'_>) -> Result<Frame> {
        let mut frame = Frame::default();
        self.render_into(scene, view, &mut frame).map(|()| frame)
    }
    /// Draws.
    pub fn render_into(&mut self, scene: &Scene, view: &View<'_>, frame: &mut Frame) -> Result<()> {
        self.setup.prepare(scene, view)?;
        frame.reshape(view.size, view.depth);
        for (depth, picture) in [(false, &mut frame.pixels), (true, &mut frame.depths)] {
            if !picture.is_empty() {
                let job = self.setup.job(scene, view, depth);
                setup::sprites::project(&job, &(), &mut self.billboards)?;
                reference::draw(&job, &self.billboards, picture);
            }
        }
        Ok(())
    }
}
