use gridcast::{Frame, Renderer, Scene, View};
use wasm_bindgen::Clamped;

use crate::host::web::scripts::{Page, caught};
use crate::host::{Display, Fault, Queueing};

/// Frames drawn on the CPU, which the page copies to its canvas.
pub struct Software {
    page: Page,
    renderer: Renderer,
    frame: Frame,
}

impl Software {
    pub fn open(page: Page, renderer: Renderer) -> Self {
        page.new_canvas();
        Self {
            page,
            renderer,
            frame: Frame::default(),
        }
    }
}

impl Display for Software {
    fn name(&self) -> &str {
        self.renderer.name()
    }

    fn max_side(&self) -> Option<u32> {
        None
    }

    /// The page asks for frames at the screen's rate.
    fn has_vsync(&self) -> bool {
        true
    }

    fn show(&mut self, scene: &Scene, view: &View<'_>, _: Queueing) -> Result<bool, Fault> {
        (self.renderer.render_into(scene, view, &mut self.frame))
            .map_err(|cause| Fault::View(cause.into()))?;
        let [width, height] = view.size();
        (self.page.present(Clamped(self.frame.rgba()), width, height))
            .map_err(|exception| Fault::Display(caught(exception).into()))?;
        Ok(true)
    }
}
