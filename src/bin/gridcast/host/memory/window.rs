use anyhow::{Context, Result, anyhow};
use gridcast::{Frame, Renderer, Scene, View};

use crate::host::{Display, Fault, Queueing, Scaling, Window};

/// A window whose whole state a test can set and read. It is its own display.
#[derive(Default)]
pub struct MemoryWindow {
    pub size: [u32; 2],
    pub scaling: Scaling,
    pub refresh_rate: Option<f64>,
    pub max_side: Option<u32>,
    pub title: String,
    pub holds_pointer: bool,
    pub is_fullscreen: bool,
    /// The last frame that was shown.
    pub frame: Option<Frame>,
    /// How many displays are to fail, starting with the present one.
    pub failing_displays: u32,
    /// How many more can be opened.
    pub spare_displays: u32,
    /// Whether each display that was replaced had worked.
    pub replaced: Vec<bool>,
}

impl Window for MemoryWindow {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn scaling(&self) -> Scaling {
        self.scaling
    }

    fn refresh_rate(&self) -> Option<f64> {
        self.refresh_rate
    }

    fn set_title(&mut self, title: &str) {
        self.title = title.into();
    }

    fn hold_pointer(&mut self, is_wanted: bool) {
        self.holds_pointer = is_wanted;
    }

    fn set_fullscreen(&mut self, is_wanted: bool) {
        self.is_fullscreen = is_wanted;
    }

    fn display(&mut self) -> &mut dyn Display {
        self
    }

    fn replace_display(&mut self, has_worked: bool) -> Result<()> {
        self.spare_displays = (self.spare_displays.checked_sub(1)).context("no display is left")?;
        self.failing_displays -= 1;
        self.replaced.push(has_worked);
        Ok(())
    }
}

impl Display for MemoryWindow {
    fn name(&self) -> &str {
        "memory"
    }

    fn max_side(&self) -> Option<u32> {
        self.max_side
    }

    fn has_vsync(&self) -> bool {
        false
    }

    fn show(&mut self, scene: &Scene, view: &View<'_>, _: Queueing) -> Result<bool, Fault> {
        if self.failing_displays > 0 {
            return Err(Fault::Display(anyhow!("the card was lost")));
        }
        let frame = Renderer::cpu().render(scene, view);
        self.frame = Some(frame.map_err(|cause| Fault::View(cause.into()))?);
        Ok(true)
    }
}
