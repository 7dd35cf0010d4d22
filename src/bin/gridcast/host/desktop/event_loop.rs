//! winit's event loop, which hands its events to a program.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::events::translate;
use super::wheel::Wheel;
use super::window::DesktopWindow;
use crate::console;
use crate::host::{Backend, Event, Next, Program};

/// A connection to the system's windows.
pub struct EventLoop(winit::event_loop::EventLoop<()>);

impl EventLoop {
    /// Fails with the reason why there can be no window.
    pub fn connect() -> Result<Self> {
        // winit panics when a library that it loads at run time is missing.
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let outcome = std::panic::catch_unwind(winit::event_loop::EventLoop::new);
        std::panic::set_hook(hook);
        let cause = match outcome {
            Ok(Ok(events)) => return Ok(Self(events)),
            // Its messages begin with the place in its own source.
            Ok(Err(cause)) => cause
                .to_string()
                .split_once(": ")
                .map_or(cause.to_string(), |(_, rest)| rest.into()),
            Err(panic) => panic
                .downcast::<String>()
                .map_or("a library is missing".into(), |message| *message),
        };
        let advice = match cause.to_lowercase().contains("librar") {
            true => {
                "; on Debian and Ubuntu, install libxkbcommon-x11-0, libx11-xcb1, libxcursor1 and libxi6"
            }
            false => "",
        };
        Err(anyhow!(
            "there is no display ({}{advice})",
            cause.trim_end_matches('.')
        ))
    }

    /// Runs a program until it quits, in a window of `size` pixels or else of the usual size.
    pub fn run(
        self,
        program: Box<dyn Program>,
        backend: Backend,
        size: Option<[u32; 2]>,
    ) -> Result<()> {
        let mut handler = Handler {
            program,
            wanted: Some((backend, size)),
            window: None,
            wheel: Wheel::default(),
            dropped: Vec::new(),
            has_finished: false,
            outcome: Ok(()),
        };
        let ending = self.0.run_app(&mut handler).context("the window was lost");
        handler.finish();
        handler.outcome.and(ending)
    }
}

struct Handler {
    program: Box<dyn Program>,
    /// What to open, until it is.
    wanted: Option<(Backend, Option<[u32; 2]>)>,
    window: Option<DesktopWindow>,
    wheel: Wheel,
    /// winit tells of each file in a drop by itself.
    dropped: Vec<PathBuf>,
    has_finished: bool,
    outcome: Result<()>,
}

impl Handler {
    fn fail(&mut self, events: &ActiveEventLoop, cause: anyhow::Error) {
        self.outcome = Err(cause);
        events.exit();
    }

    /// A failure is told at once, since the process may end before it could be returned.
    fn finish(&mut self) {
        if !std::mem::replace(&mut self.has_finished, true)
            && let Err(cause) = self.program.finish()
        {
            console::tell(format_args!("{cause:#}"));
            if self.outcome.is_ok() {
                self.outcome = Err(anyhow!("the end of the game was not recorded"));
            }
        }
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((backend, size)) = self.wanted.take() else {
            return;
        };
        match DesktopWindow::open(events, backend, size) {
            Ok(window) => self.program.start(self.window.insert(window)),
            Err(cause) => self.fail(events, cause),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else {
            return;
        };
        match event {
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::MouseWheel { .. } if self.wheel.is_echo() => {}
            WindowEvent::RedrawRequested if !events.exiting() => {
                if let Err(cause) = self.program.frame(window) {
                    self.fail(events, cause);
                }
            }
            other => {
                if let Some(event) = translate(other) {
                    self.program.handle(event);
                }
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let Some(window) = &mut self.window else {
            return;
        };
        match event {
            DeviceEvent::MouseMotion { delta } if window.pointer.is_movement(delta.into()) => {
                self.program.handle(Event::MouseMoved(delta.into()));
            }
            DeviceEvent::Button { button, state } if window.is_on_x11() => {
                self.wheel.note_x11_button(button, state.is_pressed());
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(window) = self.window.as_mut().filter(|_| !events.exiting()) else {
            return;
        };
        if let Some(event) = window.survey() {
            self.program.handle(event);
        }
        if !self.dropped.is_empty() {
            self.program.take_dropped(std::mem::take(&mut self.dropped));
        }
        match self.program.next(window) {
            Next::Quit => events.exit(),
            Next::FrameIn(wait) if wait.is_zero() => {
                window.request_redraw();
                events.set_control_flow(ControlFlow::Wait);
            }
            Next::FrameIn(wait) => {
                events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + wait));
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // After Cmd+Q on macOS, `run_app` never returns.
        self.finish();
        // A surface must go before the connection that it was made on.
        self.window = None;
    }
}
