//! Frames drawn on a GPU, straight into the window's surface.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use gridcast::embed::{GpuRenderer, wgpu};
use gridcast::internal::{Gpu, GpuFault};
use gridcast::{Scene, View};
use wgpu::{
    Adapter, CurrentSurfaceTexture, PresentMode, Surface, SurfaceTexture, TextureFormat,
    TextureUsages,
};
use winit::window::Window;

use super::patience::Patience;
use crate::host::{Display, Fault, Queueing};

/// A device that has started, and can draw in a format of the surface's.
pub struct Presenter {
    renderer: GpuRenderer,
    gpu: Gpu,
    format: TextureFormat,
    usage: TextureUsages,
}

impl Presenter {
    pub fn open(adapter: &Adapter, surface: &Surface<'_>) -> Result<Self> {
        let gpu = Gpu::open(adapter, wgpu::MemoryHints::default())?;
        let offered = surface.get_capabilities(adapter);
        // If the world can be copied from the surface, the overlay costs only where it lies.
        let usage = TextureUsages::RENDER_ATTACHMENT | (offered.usages & TextureUsages::COPY_SRC);
        let format = exact_format(&offered.formats)
            .with_context(|| format!("{} has no format of 8 bits a channel", gpu.name))?;
        let renderer = gpu
            .guard(|| GpuRenderer::new(&gpu.device, &gpu.queue))
            .map_err(GpuFault::into_error)?;
        Ok(Self {
            renderer,
            gpu,
            format,
            usage,
        })
    }
}

/// A format that holds our bytes, and one with no sRGB encoding if there is a choice.
fn exact_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    let exact = [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm];
    (offered.iter().copied())
        .filter(|format| exact.contains(&format.remove_srgb_suffix()))
        .min_by_key(|format| !exact.contains(format))
}

pub struct GpuDisplay {
    name: String,
    /// `None` once lost.
    surface: Option<Surface<'static>>,
    /// `None` while the surface needs configuring.
    configured: Option<([u32; 2], Queueing)>,
    presenter: Presenter,
    instance: wgpu::Instance,
    window: Arc<Window>,
    patience: Patience,
    /// The part of the last frame that went on our own drawing, and all of it.
    drawing: Duration,
    showing: Duration,
}

/// Why a frame was not shown.
pub(super) enum Miss {
    /// The window is hidden, or the system is busy.
    NotNow,
    /// The next frame may do better.
    Spoilt(String),
    Fault(Fault),
}

impl From<GpuFault> for Miss {
    fn from(fault: GpuFault) -> Self {
        match fault {
            GpuFault::Refused(cause) => Self::Spoilt(cause.to_string()),
            GpuFault::Failed(cause) => Self::Fault(Fault::Display(cause.into())),
        }
    }
}

impl GpuDisplay {
    pub fn new(
        name: String,
        window: Arc<Window>,
        instance: wgpu::Instance,
        surface: Surface<'static>,
        presenter: Presenter,
    ) -> Self {
        Self {
            name,
            surface: Some(surface),
            configured: None,
            presenter,
            instance,
            window,
            patience: Patience::default(),
            drawing: Duration::ZERO,
            showing: Duration::ZERO,
        }
    }

    #[cfg(all(test, target_os = "linux"))]
    pub(super) fn device(&self) -> &wgpu::Device {
        &self.presenter.gpu.device
    }

    pub(super) fn acquire(
        &mut self,
        size: [u32; 2],
        queueing: Queueing,
    ) -> Result<CurrentSurfaceTexture, Miss> {
        let gpu = &self.presenter.gpu;
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => match self.instance.create_surface(self.window.clone()) {
                Ok(surface) => lost.insert(surface),
                Err(cause) => return Err(Miss::Spoilt(format!("{}: {cause}", gpu.name))),
            },
        };
        if self.configured.take() != Some((size, queueing)) {
            // A surface that has failed to configure must not be asked for a texture.
            let configuration = configuration(&self.presenter, size, queueing);
            gpu.guard(|| surface.configure(&gpu.device, &configuration))?;
        }
        let acquired = gpu.guard(|| surface.get_current_texture())?;
        self.configured = Some((size, queueing));
        Ok(acquired)
    }

    /// The texture to draw on, if there is one. It sets right whatever the surface complains of.
    pub(super) fn unpack(
        &mut self,
        acquired: CurrentSurfaceTexture,
    ) -> Result<SurfaceTexture, Miss> {
        use CurrentSurfaceTexture::*;
        if matches!(acquired, Suboptimal(_) | Outdated | Lost | Validation) {
            self.configured = None;
        }
        if matches!(acquired, Lost) {
            self.surface = None;
        }
        match acquired {
            Success(target) | Suboptimal(target) => Ok(target),
            Timeout | Occluded => Err(Miss::NotNow),
            Outdated | Lost | Validation => Err(Miss::Spoilt(format!(
                "{} cannot present to the window",
                self.presenter.gpu.name
            ))),
        }
    }

    fn present(&mut self, scene: &Scene, view: &View<'_>, queueing: Queueing) -> Result<(), Miss> {
        let acquired = self.acquire(view.size(), queueing)?;
        let target = self.unpack(acquired)?;
        let Presenter { gpu, renderer, .. } = &mut self.presenter;
        let began = Instant::now();
        let drawn = gpu.guard(|| renderer.draw(scene, view, &target.texture));
        self.drawing = began.elapsed();
        if let Ok(Ok(())) = drawn {
            // On Wayland this holds the next frame back until the screen wants it.
            if queueing.vsync {
                self.window.pre_present_notify();
            }
            return Ok(gpu.guard(|| gpu.queue.present(target))?);
        }
        // Vulkan gets back an image that was not presented only with a new swap chain.
        self.configured = None;
        let _ = gpu.guard(|| drop(target));
        drawn?.map_err(|cause| Miss::Fault(Fault::View(cause.into())))
    }
}

fn configuration(
    &Presenter { format, usage, .. }: &Presenter,
    [width, height]: [u32; 2],
    queueing: Queueing,
) -> wgpu::SurfaceConfiguration {
    wgpu::SurfaceConfiguration {
        usage,
        format,
        color_space: wgpu::SurfaceColorSpace::Auto,
        width,
        height,
        present_mode: if queueing.vsync {
            PresentMode::AutoVsync
        } else {
            PresentMode::AutoNoVsync
        },
        desired_maximum_frame_latency: queueing.latency,
        alpha_mode: wgpu::CompositeAlphaMode::Auto,
        view_formats: Vec::new(),
    }
}

impl Display for GpuDisplay {
    fn name(&self) -> &str {
        &self.name
    }

    fn max_side(&self) -> Option<u32> {
        Some(self.presenter.gpu.device.limits().max_texture_dimension_2d)
    }

    fn has_vsync(&self) -> bool {
        true
    }

    fn time_waited(&self) -> Duration {
        self.showing.saturating_sub(self.drawing)
    }

    fn show(&mut self, scene: &Scene, view: &View<'_>, queueing: Queueing) -> Result<bool, Fault> {
        let began = Instant::now();
        let outcome = self.present(scene, view, queueing);
        self.showing = began.elapsed();
        match outcome {
            Ok(()) => {
                self.patience.note_good_frame();
                Ok(true)
            }
            Err(Miss::NotNow) => Ok(false),
            Err(Miss::Spoilt(cause)) => match self.patience.note_spoilt_frame(view.size(), cause) {
                Ok(()) => Ok(false),
                Err(first_cause) => Err(Fault::Display(anyhow!(first_cause))),
            },
            Err(Miss::Fault(fault)) => Err(fault),
        }
    }
}
