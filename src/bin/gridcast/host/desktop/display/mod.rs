//! Puts views on a window.

mod gpu;
mod software;

use std::sync::Arc;

use anyhow::{Context, Result};
use gridcast::Renderer;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::host::{Backend, Display};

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
