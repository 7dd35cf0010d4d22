//! The window: hands its events to a session, and shows the session's frames.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

use super::display::{self, Backend, Display, Queueing};
use super::input::{Control, Mouse, gamepad};
use super::pacing::Pacing;
use super::pointer::Pointer;
use super::session::Session;
use crate::console;

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
const USUAL_REFRESH: f64 = 60.0;
/// Frames a second while the window is hidden or lacks the focus.
const IDLE_RATE: f64 = 15.0;

/// Runs until the player quits.
pub fn run(
    events: EventLoop<()>,
    session: Session,
    backend: Backend,
    size: Option<[u32; 2]>,
) -> Result<()> {
    let size = size.map_or(USUAL_SIZE.into(), |size| {
        PhysicalSize::<u32>::from(size).into()
    });
    let mut handler = Handler {
        session,
        wanted: Some((backend, size)),
        open: None,
        outcome: Ok(()),
    };
    let ending = events.run_app(&mut handler).context("the window was lost");
    let finished = handler.session.finish();
    handler.outcome.and(ending).and(finished)
}

struct Handler {
    session: Session,
    /// What to open, until it is.
    wanted: Option<(Backend, Size)>,
    open: Option<Open>,
    outcome: Result<()>,
}

struct Open {
    display: Box<dyn Display>,
    window: Arc<Window>,
    gamepads: Receiver<gamepad::Change>,
    mouse: Mouse,
    pointer: Pointer,
    pacing: Pacing,
    refresh_rate: f64,
    has_had_focus: bool,
    is_occluded: bool,
    is_fullscreen: bool,
    /// Whether the last frame reached the screen.
    is_showing: bool,
}

impl Open {
    fn new(events: &ActiveEventLoop, backend: Backend, size: Size) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("gridcast")
            .with_inner_size(size);
        let window = Arc::new(
            events
                .create_window(attributes)
                .context("the window cannot be opened")?,
        );
        let display = display::open(backend, &window, events.owned_display_handle())?;
        console::tell(format_args!("drawing on {}", display.name()));
        window.set_title(&format!("gridcast - {} - 0 fps", display.name()));
        Ok(Self {
            gamepads: gamepad::listen(),
            mouse: Mouse::default(),
            pointer: Pointer::default(),
            pacing: Pacing::new(Instant::now()),
            refresh_rate: refresh_rate(&window),
            has_had_focus: false,
            is_occluded: false,
            is_fullscreen: false,
            is_showing: true,
            display,
            window,
        })
    }

    /// The most frames to draw in a second.
    fn cap(&self, session: &Session) -> Option<f64> {
        let settings = &session.preferences.settings;
        let caps = [
            Some(settings.frame_cap.get()).filter(|&cap| cap > 0.0),
            (settings.vsync && !self.display.has_vsync()).then_some(self.refresh_rate),
            (!self.is_showing || session.is_idle()).then_some(IDLE_RATE),
        ];
        caps.into_iter().flatten().reduce(f64::min)
    }

    fn frame(&mut self, session: &mut Session) -> Result<()> {
        for (control, travel) in self.gamepads.try_iter() {
            if session.is_focused() {
                session.set_control(Control::Pad(control), travel);
            }
        }
        let max_side = self.display.max_side();
        let size =
            frame_size(self.window.inner_size().into(), max_side).filter(|_| !self.is_occluded);
        session.advance(
            self.pacing.begin_frame(Instant::now(), self.cap(session)),
            size.is_some() && self.is_showing,
        );

        self.is_showing = false;
        if let Some(size) = size {
            let settings = &session.preferences.settings;
            let queueing = Queueing {
                vsync: settings.vsync,
                latency: settings.frame_latency.get() as u32,
            };
            session.draw(size, max_side, &mut |scene, view| {
                self.is_showing = self.display.show(scene, view, queueing)?;
                Ok(())
            })?;
        }
        if let Some(report) = self.pacing.report() {
            self.window
                .set_title(&format!("gridcast - {} - {report}", self.display.name()));
        }
        Ok(())
    }

    /// Makes the window as the session wants it.
    fn follow(&mut self, session: &Session) {
        self.pointer
            .hold(&self.window, self.has_had_focus && session.wants_pointer());
        let is_wanted = session.preferences.is_fullscreen;
        if std::mem::replace(&mut self.is_fullscreen, is_wanted) != is_wanted {
            self.window
                .set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)));
        }
    }
}

fn refresh_rate(window: &Window) -> f64 {
    let millihertz = window
        .current_monitor()
        .and_then(|monitor| monitor.refresh_rate_millihertz());
    millihertz
        .filter(|&rate| rate > 0)
        .map_or(USUAL_REFRESH, |rate| f64::from(rate) / 1000.0)
}

/// The size to draw for a window, or `None` if it has no pixels.
fn frame_size(window: [u32; 2], max_side: u32) -> Option<[u32; 2]> {
    (!window.contains(&0)).then(|| window.map(|side| side.min(max_side)))
}

impl Handler {
    fn fail(&mut self, events: &ActiveEventLoop, cause: anyhow::Error) {
        self.outcome = Err(cause);
        events.exit();
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self
            .wanted
            .take()
            .map(|(backend, size)| Open::new(events, backend, size))
        {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(cause)) => self.fail(events, cause),
            None => {}
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(open), session) = (&mut self.open, &mut self.session) else {
            return;
        };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            // A new window is told that it lacks the focus, which is not the player leaving.
            WindowEvent::Focused(is_focused) if is_focused || open.has_had_focus => {
                open.has_had_focus = true;
                session.set_focus(is_focused);
            }
            WindowEvent::Occluded(is_occluded) => open.is_occluded = is_occluded,
            WindowEvent::Moved(_) => open.refresh_rate = refresh_rate(&open.window),
            // Synthetic presses are the keys that were down as the focus came, such as Alt and Tab.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => match event {
                KeyEvent {
                    physical_key: PhysicalKey::Code(code),
                    repeat: true,
                    ..
                } => session.repeat(Control::Key(code)),
                KeyEvent {
                    physical_key: PhysicalKey::Code(code),
                    state,
                    ..
                } => {
                    session.set_control(Control::Key(code), state.is_pressed().into());
                }
                _ => {}
            },
            WindowEvent::MouseInput { button, state, .. } => {
                session.set_control(Control::Mouse(button), state.is_pressed().into())
            }
            WindowEvent::MouseWheel { delta, .. } => {
                for notch in open.mouse.notches(delta) {
                    session.set_control(Control::Wheel(notch), 1.0);
                    session.set_control(Control::Wheel(notch), 0.0);
                }
            }
            WindowEvent::CursorMoved { position, .. } => session.point_at(position.into()),
            WindowEvent::RedrawRequested if !events.exiting() => {
                if let Err(cause) = open.frame(session) {
                    self.fail(events, cause);
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(open)) = (event, &mut self.open)
            && !open.pointer.is_echo(delta.into())
        {
            self.session.move_mouse(open.mouse.movement(delta.into()));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else {
            return;
        };
        if self.session.has_quit() {
            return events.exit();
        }
        open.follow(&self.session);
        let due = open.pacing.next_due(open.cap(&self.session));
        if due <= Instant::now() {
            open.window.request_redraw();
            events.set_control_flow(ControlFlow::Wait);
        } else {
            events.set_control_flow(ControlFlow::WaitUntil(due));
        }
    }

    /// A surface must go before the connection that it was made on.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_with_no_pixels_gets_no_frame_and_a_huge_one_gets_the_largest() {
        let sizes =
            [[0, 0], [0, 600], [1, 1], [10_240, 2880]].map(|window| frame_size(window, 8192));
        assert_eq!(sizes, [None, None, Some([1, 1]), Some([8192, 2880])]);
    }
}
