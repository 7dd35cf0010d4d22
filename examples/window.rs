//! The least window: the eye turns on the spot until a key is pressed.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use gridcast::embed::{GpuRenderer, choose_adapter, wgpu};
use gridcast::{Campaign, Level};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct Viewer {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: GpuRenderer,
    level: Level,
    began: Instant,
}

impl Viewer {
    fn open(events: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(
            events.create_window(Window::default_attributes().with_title("gridcast example"))?,
        );
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let adapter = choose_adapter(&instance, Some(&surface))?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor::default()))?;
        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or("the surface does not suit the adapter")?;
        config.format = config.format.remove_srgb_suffix();
        surface.configure(&device, &config);
        let (renderer, level) = (
            GpuRenderer::new(&device, &queue),
            Campaign::built_in().level(1, 1)?,
        );
        Ok(Self {
            window,
            surface,
            config,
            device,
            queue,
            renderer,
            level,
            began: Instant::now(),
        })
    }

    fn draw(&mut self) -> Result<(), gridcast::Error> {
        let [width, height] = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.max(1));
        if [width, height] != [self.config.width, self.config.height] {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.device, &self.config);
        }
        self.window.request_redraw();
        let wgpu::CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture()
        else {
            self.surface.configure(&self.device, &self.config);
            return Ok(());
        };
        let (seconds, sprites) = (self.began.elapsed().as_secs_f64(), self.level.sprites());
        let view = self.level.view(
            width,
            height,
            self.level.start().facing(90.0 + 20.0 * seconds),
            self.level.look(),
        );
        self.renderer.draw(
            self.level.scene(),
            &view.with_sprites(&sprites).with_time(seconds),
            &target.texture,
        )?;
        self.queue.present(target);
        Ok(())
    }
}

struct App(Option<Viewer>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Some(Viewer::open(events).expect("a window with a GPU"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::RedrawRequested, Some(viewer)) => {
                viewer.draw().expect("a view within the limits")
            }
            (WindowEvent::KeyboardInput { event, .. }, _) if event.state.is_pressed() => {
                events.exit()
            }
            (WindowEvent::CloseRequested, _) => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.0 = None;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
