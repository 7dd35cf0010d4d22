use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result, bail, ensure};
use gridcast::embed::{GpuRenderer, wgpu};
use gridcast::{Scene, View};
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::host::{Display, Queueing};

/// A resize can spoil a frame or two. More spoilt frames in a row than this will not pass.
const MOST_SPOILT_FRAMES: u32 = 30;

/// Frames drawn on a GPU, straight into the window's surface.
pub struct Gpu {
    name: String,
    window: Arc<Window>,
    instance: wgpu::Instance,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: GpuRenderer,
    format: TextureFormat,
    /// `None` once lost.
    surface: Option<wgpu::Surface<'static>>,
    /// `None` while the surface needs configuring.
    configured: Option<([u32; 2], Queueing)>,
    faults: Receiver<String>,
    spoilt_frames: u32,
}

impl Gpu {
    pub fn open(
        window: &Arc<Window>,
        connection: OwnedDisplayHandle,
        needs_hardware: bool,
    ) -> Result<Self> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(connection)),
        );
        let surface = instance
            .create_surface(window.clone())
            .context("no Vulkan, Metal, DirectX or OpenGL driver")?;
        let adapter = gridcast::embed::choose_adapter(&instance, Some(&surface))?;
        let info = adapter.get_info();
        ensure!(
            !needs_hardware || info.device_type != wgpu::DeviceType::Cpu,
            "{} is software",
            info.name
        );

        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        let (sender, faults) = channel();
        let on_loss = sender.clone();
        device.on_uncaptured_error(Arc::new(move |fault| drop(sender.send(fault.to_string()))));
        device.set_device_lost_callback(move |_, cause| drop(on_loss.send(cause)));

        let offered = surface.get_capabilities(&adapter).formats;
        let is_exact = |format: &TextureFormat| {
            matches!(
                format.remove_srgb_suffix(),
                TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm
            )
        };
        let format = offered
            .into_iter()
            .filter(is_exact)
            .min_by_key(|format| *format != format.remove_srgb_suffix());
        Ok(Self {
            name: format!("{} ({:?})", info.name, info.backend),
            window: window.clone(),
            renderer: GpuRenderer::new(&device, &queue),
            format: format.context("the window has no format of 8 bits a channel")?,
            surface: Some(surface),
            configured: None,
            spoilt_frames: 0,
            instance,
            device,
            queue,
            faults,
        })
    }

    fn acquire(&mut self, size: [u32; 2], queueing: Queueing) -> Result<CurrentSurfaceTexture> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface(self.window.clone())?),
        };
        if self.configured.replace((size, queueing)) != Some((size, queueing)) {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                color_space: wgpu::SurfaceColorSpace::Auto,
                width: size[0],
                height: size[1],
                present_mode: if queueing.vsync {
                    PresentMode::AutoVsync
                } else {
                    PresentMode::AutoNoVsync
                },
                desired_maximum_frame_latency: queueing.latency,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            surface.configure(&self.device, &configuration);
        }
        Ok(surface.get_current_texture())
    }

    fn present(
        &mut self,
        acquired: CurrentSurfaceTexture,
        scene: &Scene,
        view: &View<'_>,
    ) -> Result<bool> {
        use CurrentSurfaceTexture::*;
        if matches!(acquired, Suboptimal(_) | Outdated | Lost | Validation) {
            self.configured = None;
        }
        if matches!(acquired, Lost) {
            self.surface = None;
        }
        let (Success(target) | Suboptimal(target)) = acquired else {
            return Ok(false);
        };
        self.renderer.draw(scene, view, &target.texture)?;
        self.window.pre_present_notify();
        self.queue.present(target);
        Ok(true)
    }
}

impl Display for Gpu {
    fn name(&self) -> &str {
        &self.name
    }

    fn max_side(&self) -> Option<u32> {
        Some(self.device.limits().max_texture_dimension_2d)
    }

    fn has_vsync(&self) -> bool {
        true
    }

    fn show(&mut self, scene: &Scene, view: &View<'_>, queueing: Queueing) -> Result<bool> {
        let acquired = self.acquire(view.size(), queueing)?;
        let is_shown = self.present(acquired, scene, view)?;
        match self.faults.try_iter().last() {
            Some(fault) if self.spoilt_frames == MOST_SPOILT_FRAMES => {
                bail!("{}: {fault}; try --renderer cpu", self.name)
            }
            Some(_) => self.spoilt_frames += 1,
            None => self.spoilt_frames = 0,
        }
        Ok(is_shown)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use gridcast::Camera;
    use winit::event_loop::EventLoop;
    use winit::platform::x11::EventLoopBuilderExtX11;

    use super::*;

    #[test]
    #[ignore = "needs Xvfb"]
    fn drawing_resumes_after_each_surface_fault() {
        // The display is named by the environment, so the test runs itself again under a server.
        if std::env::var_os("GRIDCAST_UNDER_XVFB").is_none() {
            let mut again = std::process::Command::new("xvfb-run");
            again
                .arg("-a")
                .arg(std::env::current_exe().unwrap())
                .args(["--ignored", "after_each_surface_fault"]);
            let output = again.env("GRIDCAST_UNDER_XVFB", "1").output().unwrap();
            assert!(
                String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"),
                "{output:?}"
            );
            return;
        }
        let events = EventLoop::builder()
            .with_x11()
            .with_any_thread(true)
            .build()
            .unwrap();
        let attributes =
            Window::default_attributes().with_inner_size(winit::dpi::PhysicalSize::new(64, 40));
        #[allow(deprecated, reason = "the test needs a window but no events")]
        let window = Arc::new(events.create_window(attributes).unwrap());
        let mut gpu = Gpu::open(&window, events.owned_display_handle(), false).unwrap();
        let (scene, view) = (
            Scene::new(4, 4).unwrap(),
            View::new(64, 40, Camera::at(1.5, 1.5)),
        );
        let queueing = Queueing {
            vsync: false,
            latency: 1,
        };

        use CurrentSurfaceTexture::*;
        for fault in [Timeout, Occluded, Outdated, Lost, Validation] {
            assert!(!gpu.present(fault, &scene, &view).unwrap());
            assert!(gpu.show(&scene, &view, queueing).unwrap());
        }
        let Success(target) = gpu.acquire(view.size(), queueing).unwrap() else {
            panic!("no frame")
        };
        assert!(gpu.present(Suboptimal(target), &scene, &view).unwrap());
        assert!(gpu.configured.is_none() && gpu.show(&scene, &view, queueing).unwrap());
        assert_eq!(gpu.spoilt_frames, 0);
    }
}
