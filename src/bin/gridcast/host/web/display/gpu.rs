//! Frames drawn with WebGPU, straight into the canvas.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use gridcast::embed::{GpuRenderer, choose_adapter_async, wgpu};
use gridcast::internal::{Gpu, GpuFault};
use gridcast::{Scene, View};
use wgpu::{CurrentSurfaceTexture, SurfaceConfiguration};

use crate::host::web::Page;
use crate::host::{Display, Fault, Queueing};

/// A browser takes work faster than a slow GPU does it, and tells of its end a frame or two late.
const MOST_UNFINISHED: usize = 3;

pub struct GpuDisplay {
    gpu: Gpu,
    renderer: GpuRenderer,
    surface: wgpu::Surface<'static>,
    configuration: SurfaceConfiguration,
    /// Each frame holds a clone until the GPU has drawn it.
    unfinished: Arc<()>,
}

impl GpuDisplay {
    /// Leaves the page's canvas alone unless there is a device.
    pub async fn open(page: &Page, takes_software: bool) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = choose_adapter_async(&instance, None).await?;
        ensure!(
            takes_software || adapter.get_info().device_type != wgpu::DeviceType::Cpu,
            "the browser's WebGPU draws in software"
        );
        let (hints, features) = (wgpu::MemoryHints::default(), wgpu::Features::empty());
        let gpu = Gpu::open_async(&adapter, hints, features).await?;
        let renderer = gpu.guard(|| GpuRenderer::new(&gpu.device, &gpu.queue))?;
        let surface = instance
            .create_surface(wgpu::SurfaceTarget::Canvas(page.new_canvas()))
            .map_err(|cause| anyhow!("{}: {cause}", gpu.name))?;
        // This has the canvas's preferred format, where any other would cost a copy in each frame.
        let configuration = (surface.get_default_config(&adapter, 0, 0))
            .ok_or_else(|| anyhow!("{} cannot draw on a canvas", gpu.name))?;
        Ok(Self {
            gpu,
            renderer,
            surface,
            configuration,
            unfinished: Arc::default(),
        })
    }

    pub fn is_behind(&self) -> bool {
        Arc::strong_count(&self.unfinished) > MOST_UNFINISHED
    }

    fn acquire(&mut self, size: [u32; 2]) -> Result<wgpu::SurfaceTexture> {
        let (gpu, configuration) = (&self.gpu, &mut self.configuration);
        if [configuration.width, configuration.height] != size {
            [configuration.width, configuration.height] = size;
            gpu.guard(|| self.surface.configure(&gpu.device, configuration))?;
        }
        match gpu.guard(|| self.surface.get_current_texture())? {
            CurrentSurfaceTexture::Success(target) => Ok(target),
            _ => Err(anyhow!("{} cannot present to the canvas", gpu.name)),
        }
    }
}

impl Display for GpuDisplay {
    fn name(&self) -> &str {
        &self.gpu.name
    }

    fn max_side(&self) -> Option<u32> {
        Some(self.gpu.device.limits().max_texture_dimension_2d)
    }

    fn has_vsync(&self) -> bool {
        true
    }

    /// A canvas is never out of date, as a window's surface may be, so every error is the device's.
    fn show(&mut self, scene: &Scene, view: &View<'_>, _: Queueing) -> Result<bool, Fault> {
        let target = self.acquire(view.size()).map_err(Fault::Display)?;
        let drawn = (self.gpu).guard(|| self.renderer.draw(scene, view, &target.texture));
        drawn
            .map_err(|fault: GpuFault| Fault::Display(fault.into()))?
            .map_err(|cause| Fault::View(cause.into()))?;
        self.gpu.queue.present(target);
        let frame = self.unfinished.clone();
        self.gpu.queue.on_submitted_work_done(move || drop(frame));
        Ok(true)
    }
}

/// A browser would otherwise keep the device's memory until it next collects garbage.
impl Drop for GpuDisplay {
    fn drop(&mut self) {
        self.gpu.device.destroy();
    }
}
