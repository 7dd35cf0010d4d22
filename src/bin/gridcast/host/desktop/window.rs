//! A window of winit's, with what draws on it.

use std::sync::Arc;

use anyhow::{Context, Result};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::Fullscreen;

use super::display;
use super::pointer::Pointer;
use crate::host::{Backend, Display, Window};

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

pub struct DesktopWindow {
    display: Box<dyn Display>,
    window: Arc<winit::window::Window>,
    pub pointer: Pointer,
    refresh_rate: Option<f64>,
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
        let mut opened = Self {
            display: display::open(backend, &window, events.owned_display_handle())?,
            window,
            pointer: Pointer::default(),
            refresh_rate: None,
        };
        opened.read_refresh_rate();
        Ok(opened)
    }

    /// Asks the screen that the window is on now.
    pub fn read_refresh_rate(&mut self) {
        self.refresh_rate = (self.window.current_monitor())
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .filter(|&millihertz| millihertz > 0)
            .map(|millihertz| f64::from(millihertz) / 1000.0);
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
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
        self.window
            .set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)));
    }

    fn display(&mut self) -> &mut dyn Display {
        &mut *self.display
    }
}
