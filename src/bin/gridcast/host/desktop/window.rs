//! A window of winit's, with what draws on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Fullscreen;

use super::display::Displays;
use super::pointer::Pointer;
use crate::host::{Backend, Display, Event, Window};

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// How often the window is asked for what no event tells.
const SURVEY_INTERVAL: Duration = Duration::from_millis(250);

pub struct DesktopWindow {
    /// `None` only once nothing could replace it, which ends the program.
    display: Option<Box<dyn Display>>,
    displays: Displays,
    window: Arc<winit::window::Window>,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::X11Window>,
    pub pointer: Pointer,
    next_survey: Instant,
    refresh_rate: Option<f64>,
    was_fullscreen: bool,
}

impl DesktopWindow {
    pub fn open(
        events: &ActiveEventLoop,
        backend: Backend,
        size: Option<[u32; 2]>,
    ) -> Result<Self> {
        let size: Size = size.map_or(USUAL_SIZE.into(), |size| {
            PhysicalSize::<u32>::from(size).into()
        });
        let attributes = winit::window::Window::default_attributes()
            .with_title("gridcast")
            .with_inner_size(size);
        let window = events
            .create_window(attributes)
            .context("the window cannot be opened")?;
        let window = Arc::new(window);
        let mut displays = Displays::new(backend, window.clone(), events.owned_display_handle());
        Ok(Self {
            display: Some(displays.open()?),
            displays,
            #[cfg(target_os = "linux")]
            x11: super::x11::X11Window::of(&window),
            window,
            pointer: Pointer::default(),
            next_survey: Instant::now(),
            refresh_rate: None,
            was_fullscreen: false,
        })
    }

    /// Catches up with the screen's rate, and reports a change of the window's state. Wayland names
    /// no screen before the first frame, and never says that a window has moved to another.
    pub fn survey(&mut self) -> Option<Event> {
        if Instant::now() < self.next_survey {
            return None;
        }
        self.next_survey = Instant::now() + SURVEY_INTERVAL;
        self.refresh_rate = (self.window.current_monitor())
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .filter(|&millihertz| millihertz > 0)
            .map(|millihertz| f64::from(millihertz) / 1000.0);
        let is_fullscreen = self.is_fullscreen();
        (std::mem::replace(&mut self.was_fullscreen, is_fullscreen) != is_fullscreen)
            .then_some(Event::Fullscreen(is_fullscreen))
    }

    pub fn is_on_x11(&self) -> bool {
        let handle = self.window.window_handle();
        handle.is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)))
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    fn is_fullscreen(&self) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.is_fullscreen();
        }
        self.window.fullscreen().is_some()
    }
}

impl Window for DesktopWindow {
    fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    fn refresh_rate(&self) -> Option<f64> {
        self.refresh_rate
    }

    fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    fn hold_pointer(&mut self, is_wanted: bool) {
        self.pointer.hold(&self.window, is_wanted);
    }

    fn set_fullscreen(&mut self, is_wanted: bool) {
        // winit does not ask again for what it last asked for, though the window manager has undone it.
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11
            && self.window.fullscreen().is_some() == is_wanted
        {
            return x11.set_fullscreen(is_wanted);
        }
        self.window
            .set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)));
    }

    fn display(&mut self) -> &mut dyn Display {
        let display = self.display.as_mut();
        &mut **display.expect("a window with no display is closed")
    }

    fn replace_display(&mut self, has_worked: bool) -> Result<()> {
        if let Some(failed) = self.display.take() {
            self.display = Some(self.displays.replace(failed, has_worked)?);
        }
        Ok(())
    }
}
