//! Puts views on a window, by the best means that still works.

mod gpu;
mod patience;
mod plan;
mod software;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use gridcast::Renderer;
use gridcast::embed::wgpu;
use gridcast::internal::{ranked_adapters, survive};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::console;
use crate::host::{Backend, Display};
use gpu::{GpuDisplay, Presenter};
use plan::{Plan, Wish};
use software::Software;

/// Opens a window's displays: the first, and another each time that one fails.
pub struct Displays {
    window: Arc<Window>,
    connection: OwnedDisplayHandle,
    plan: Plan,
    /// The renderer that was asked for by name, until it is in use.
    software: Option<Renderer>,
    /// The adapter of the last display, or `None` for the CPU.
    in_use: Option<String>,
}

impl Displays {
    pub fn new(backend: Backend, window: Arc<Window>, connection: OwnedDisplayHandle) -> Self {
        let (wish, software) = match backend {
            Backend::Auto => (Wish::Fastest, None),
            Backend::Gpu => (Wish::Gpu, None),
            Backend::Software(renderer) => (Wish::Cpu, Some(*renderer)),
        };
        Self {
            window,
            connection,
            plan: Plan::new(wish, cfg!(windows)),
            software,
            in_use: None,
        }
    }

    pub fn open(&mut self) -> Result<Box<dyn Display>> {
        if self.plan.wants_gpu() {
            match self.open_gpu() {
                Ok(display) => return Ok(Box::new(display)),
                Err(cause) if self.plan.insists_on_gpu() => {
                    return Err(cause.context("--renderer gpu"));
                }
                Err(cause) => console::tell(format_args!("no hardware GPU: {cause:#}")),
            }
        }
        self.in_use = None;
        ensure!(self.plan.allows_cpu(), "nothing is left to draw with");
        let renderer = self.software.take().unwrap_or_else(Renderer::cpu);
        Ok(Box::new(Software::open(&self.window, renderer)?))
    }

    /// Opens a display in place of one that has failed. A window takes one at a time.
    pub fn replace(
        &mut self,
        failed: Box<dyn Display>,
        has_worked: bool,
    ) -> Result<Box<dyn Display>> {
        // A driver that has failed may fail to close, too.
        let _ = survive(|| drop(failed));
        self.plan.note_failure(self.in_use.take(), has_worked);
        self.open()
    }

    /// The adapters are looked for each time, since a card may have gone.
    fn open_gpu(&mut self) -> Result<GpuDisplay> {
        let connection = Box::new(self.connection.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(connection);
        let instance = survive(|| wgpu::Instance::new(descriptor))?;
        let surface = survive(|| instance.create_surface(self.window.clone()))?
            .context("no Vulkan, Metal, DirectX or OpenGL driver")?;

        let mut reasons = Vec::new();
        let mut passed_over = None;
        for adapter in survive(|| ranked_adapters(&instance, Some(&surface)))?? {
            let info = adapter.get_info();
            let name = format!("{} ({:?})", info.name, info.backend);
            let is_software = info.device_type == wgpu::DeviceType::Cpu;
            if let Some(objection) = self.plan.objection(&name, is_software) {
                passed_over.get_or_insert(format!("{name} {objection}"));
                continue;
            }
            match Presenter::open(&adapter, &surface) {
                Ok(presenter) => {
                    reasons.into_iter().for_each(console::tell);
                    self.in_use = Some(name.clone());
                    let window = self.window.clone();
                    return Ok(GpuDisplay::new(name, window, instance, surface, presenter));
                }
                Err(cause) => reasons.push(format!("{cause:#}")),
            }
        }
        reasons.extend(passed_over);
        Err(anyhow!(reasons.join("; ")))
    }
}
