//! Puts views on a window.

mod gpu;
mod software;

use std::sync::Arc;

use anyhow::{Context, Result};
use gridcast::{Renderer, Scene, View};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

/// What is to draw the window.
pub enum Backend {
    /// A hardware GPU, else the CPU.
    Auto,
    /// Any adapter, or failure.
    Gpu,
    Software(Box<Renderer>),
}

/// How finished frames queue for the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Queueing {
    pub vsync: bool,
    pub latency: u32,
}

pub trait Display {
    fn name(&self) -> &str;

    /// The longest side that a frame may have.
    fn max_side(&self) -> u32;

    /// Whether `show` itself waits for the screen when vsync is on.
    fn has_vsync(&self) -> bool;

    /// Draws and presents a view. `false` means that the window could not take a frame just now.
    fn show(&mut self, scene: &Scene, view: &View<'_>, queueing: Queueing) -> Result<bool>;
}

pub fn open(
    backend: Backend,
    window: &Arc<Window>,
    connection: OwnedDisplayHandle,
) -> Result<Box<dyn Display>> {
    let renderer = match backend {
        Backend::Gpu => {
            return Ok(Box::new(
                gpu::Gpu::open(window, connection, false).context("--renderer gpu")?,
            ));
        }
        Backend::Auto => match gpu::Gpu::open(window, connection, true) {
            Ok(display) => return Ok(Box::new(display)),
            Err(cause) => {
                crate::console::tell(format_args!("no hardware GPU: {cause:#}"));
                Renderer::cpu()
            }
        },
        Backend::Software(renderer) => *renderer,
    };
    Ok(Box::new(software::Software::open(window, renderer)?))
}
