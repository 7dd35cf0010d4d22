//! Draws into a web page's canvas with WebGPU. `index.html`, beside this file, turns the eye.
//!
//! To see it, run `scripts/web serve`, and add `examples/canvas/index.html` to the address that it
//! prints.
//!
//! To start a crate of your own from it, copy this folder's files into `src/`, and add this to
//! `Cargo.toml`:
//!
//! ```toml
//! [lib]
//! name = "canvas"
//! crate-type = ["cdylib"]
//!
//! [dependencies]
//! gridcast = { path = "../gridcast", default-features = false, features = ["gpu"] }
//! wasm-bindgen = "0.2"
//! wasm-bindgen-futures = "0.4"
//! web-sys = { version = "0.3", features = ["HtmlCanvasElement"] }
//! ```
//!
//! Build it as below, and serve `site/` from `localhost` or over `https`. The `wasm-bindgen` program
//! must have the same version as the crate in your `Cargo.lock`.
//!
//! ```sh
//! cargo build --release --target wasm32-unknown-unknown
//! wasm-bindgen --target web --out-dir site target/wasm32-unknown-unknown/release/canvas.wasm
//! cp src/index.html site
//! ```

#![cfg(target_family = "wasm")]

use gridcast::embed::{GpuRenderer, choose_adapter_async, wgpu};
use gridcast::{Campaign, Files, Level};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// A level, and the canvas that shows it.
#[wasm_bindgen]
pub struct Viewer {
    surface: wgpu::Surface<'static>,
    queue: wgpu::Queue,
    renderer: GpuRenderer,
    level: Level,
}

#[wasm_bindgen]
impl Viewer {
    /// A page cannot block, so all that waits for the GPU is `async`.
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Viewer, JsError> {
        let (width, height) = (canvas.width(), canvas.height());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = choose_adapter_async(&instance, None).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let config = surface
            .get_default_config(&adapter, width, height)
            .ok_or_else(|| JsError::new("the adapter cannot draw on a canvas"))?;
        surface.configure(&device, &config);
        Ok(Self {
            renderer: GpuRenderer::new(&device, &queue),
            level: load_level()?,
            surface,
            queue,
        })
    }

    /// Draws the view from the level's start, where 0 degrees is east.
    pub fn draw(&mut self, degrees: f64) -> Result<(), JsError> {
        let wgpu::CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture()
        else {
            return Err(JsError::new("the canvas gives no texture"));
        };
        let (level, texture) = (&self.level, &target.texture);
        let eye = level.start().facing(degrees);
        let view = level.view(texture.width(), texture.height(), eye, level.look());
        self.renderer.draw(level.scene(), &view, texture)?;
        self.queue.present(target);
        Ok(())
    }
}

/// A page has no disk, so the module carries the level's files.
fn load_level() -> Result<Level, gridcast::Error> {
    let files = Files::memory([
        ("hall.map", include_bytes!("hall.map").as_slice()),
        ("tiles.png", include_bytes!("tiles.png").as_slice()),
    ])?;
    Campaign::open_in(&files, "hall.map")?.level(1, 1)
}
