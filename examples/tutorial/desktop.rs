//! Shows the game in a window.

use std::error::Error;
use std::rc::Rc;
use std::time::{Duration, Instant};

use gridcast::{Frame, Renderer};
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

use crate::game::{Game, Keys, TICK};

struct Desktop {
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    renderer: Renderer,
    frame: Frame,
    game: Game,
    keys: Keys,
    last_drawn: Instant,
}

pub fn run() -> Result<(), Box<dyn Error>> {
    let mut desktop = Desktop {
        surface: None,
        renderer: Renderer::auto(),
        frame: Frame::default(),
        game: Game::new()?,
        keys: Keys::new(),
        last_drawn: Instant::now(),
    };
    Ok(EventLoop::new()?.run_app(&mut desktop)?)
}

impl Desktop {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Box<dyn Error>> {
        let size = LogicalSize::new(640, 400);
        let attributes = Window::default_attributes().with_inner_size(size);
        let window = Rc::new(events.create_window(attributes.with_title("The Vault"))?);
        self.surface = Some(Surface::new(&Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn redraw(&mut self) -> Result<(), Box<dyn Error>> {
        // Frames that come faster than ticks would show nothing new.
        std::thread::sleep(Duration::from_secs_f64(TICK).saturating_sub(self.last_drawn.elapsed()));
        let elapsed = std::mem::replace(&mut self.last_drawn, Instant::now()).elapsed();
        self.game.advance(elapsed.as_secs_f64(), &self.keys)?;

        let surface = self.surface.as_mut().ok_or("there is no window")?;
        let size = <[u32; 2]>::from(surface.window().inner_size()).map(|side| side.max(1));
        self.game.draw(&mut self.renderer, size, &mut self.frame)?;
        surface.window().request_redraw();
        surface.resize(size[0].try_into()?, size[1].try_into()?)?;
        let mut buffer = surface.buffer_mut()?;
        self.frame.copy_to_0rgb(&mut buffer)?;
        Ok(buffer.present()?)
    }
}

impl ApplicationHandler for Desktop {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.open(events).expect("a window opens");
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.redraw().expect("a frame is drawn"),
            WindowEvent::KeyboardInput { event, .. } => {
                if let PhysicalKey::Code(code) = event.physical_key {
                    // winit names keys as a browser does.
                    let name = format!("{code:?}");
                    match event.state.is_pressed() {
                        true => self.keys.insert(name),
                        false => self.keys.remove(&name),
                    };
                }
            }
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
        if self.keys.contains("Escape") {
            events.exit();
        }
    }
}
