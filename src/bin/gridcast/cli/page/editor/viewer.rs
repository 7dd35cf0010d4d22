//! The editor's 3D view, which the game's own displays draw.

use gridcast::{Look, Renderer, View};
use wasm_bindgen::prelude::*;

use super::{LevelDocument, Pose};
use crate::host::web::{Displays, Page, tell, thrown};
use crate::host::{Backend, Fault, Queueing};

/// A browser queues frames as it sees fit.
const QUEUEING: Queueing = Queueing {
    vsync: true,
    latency: 1,
};

#[wasm_bindgen]
pub struct Viewer {
    displays: Displays,
    pose: Pose,
    size: [u32; 2],
    is_lit: bool,
}

/// `renderer` is `gpu`, `cpu`, or anything else for the better of the two.
#[wasm_bindgen(js_name = openViewer)]
pub async fn open_viewer(page: Page, renderer: String) -> Result<Viewer, JsError> {
    let backend = match renderer.as_str() {
        "gpu" => Backend::Gpu,
        "cpu" => Backend::Software(Renderer::cpu().into()),
        _ => Backend::Auto,
    };
    Ok(Viewer {
        displays: Displays::open(page, backend).await.map_err(thrown)?,
        pose: Pose::of(&[0.0; 5])?,
        size: [1, 1],
        is_lit: true,
    })
}

#[wasm_bindgen]
impl Viewer {
    /// Sets the view that the other calls draw and ask about.
    pub fn aim(
        &mut self,
        pose: &[f64],
        width: u32,
        height: u32,
        is_lit: bool,
    ) -> Result<(), JsError> {
        (self.pose, self.size, self.is_lit) = (Pose::of(pose)?, [width, height], is_lit);
        Ok(())
    }

    /// Says false if the GPU is still busy with earlier frames.
    pub fn draw(&mut self, document: &LevelDocument) -> Result<bool, JsError> {
        if self.displays.is_behind() {
            return Ok(false);
        }
        let (scene, view) = (document.editor.level().scene(), self.view(document));
        loop {
            match self.displays.in_use().show(scene, &view, QUEUEING) {
                Ok(is_shown) => return Ok(is_shown),
                Err(Fault::View(cause)) => return Err(thrown(cause)),
                Err(Fault::Display(cause)) => {
                    tell(format_args!("{cause:#}"));
                    self.displays.replace(true).map_err(thrown)?;
                }
            }
        }
    }

    /// What shows at a pixel, in JSON.
    pub fn pick(&self, document: &LevelDocument, x: u32, y: u32) -> String {
        document.editor.pick(&self.view(document), x, y)
    }

    /// The pixel and the depth of a point, if it is ahead of the eye.
    pub fn project(&self, document: &LevelDocument, x: f64, y: f64, z: f64) -> Option<Vec<f64>> {
        let scene = document.editor.level().scene();
        let projected = scene.project(&self.view(document), [x, y, z]);
        projected.ok().flatten().map(Vec::from)
    }

    #[wasm_bindgen(getter = isOnGpu)]
    pub fn is_on_gpu(&self) -> bool {
        self.displays.is_on_gpu()
    }
}

impl Viewer {
    fn view<'a>(&self, document: &'a LevelDocument) -> View<'a> {
        let (level, [width, height]) = (document.editor.level(), self.size);
        let look = if self.is_lit {
            level.look()
        } else {
            Look::Classic
        };
        (level.view(width, height, level.eye(self.pose.camera), look))
            .with_lens(level.lens().with_horizon(self.pose.horizon))
            .with_sprites(document.editor.sprites())
    }
}
