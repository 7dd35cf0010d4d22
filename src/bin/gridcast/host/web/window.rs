//! The page's canvas, as a window. What the game asks of it is noted, for the scripts to act on.

use anyhow::Result;

use super::Page;
use super::display::Displays;
use crate::host::{Backend, Display, Scaling, Window};

pub struct PageWindow {
    /// The device pixels that the page has for the canvas.
    pub room: [u32; 2],
    /// The size that was asked for, whatever the room.
    pub fixed_size: Option<[u32; 2]>,
    pub title: String,
    pub wants_pointer: bool,
    pub wants_fullscreen: bool,
    pub displays: Displays,
}

impl PageWindow {
    pub async fn open(page: Page, backend: Backend, fixed_size: Option<[u32; 2]>) -> Result<Self> {
        Ok(Self {
            room: [0; 2],
            fixed_size,
            title: String::new(),
            wants_pointer: false,
            wants_fullscreen: false,
            displays: Displays::open(page, backend).await?,
        })
    }
}

impl Window for PageWindow {
    fn size(&self) -> [u32; 2] {
        self.fixed_size.unwrap_or(self.room)
    }

    fn scaling(&self) -> Scaling {
        match self.fixed_size {
            Some(_) => Scaling::Nothing,
            None => Scaling::WholeFrame,
        }
    }

    fn refresh_rate(&self) -> Option<f64> {
        None
    }

    fn set_title(&mut self, title: &str) {
        self.title = title.into();
    }

    fn hold_pointer(&mut self, is_wanted: bool) {
        self.wants_pointer = is_wanted;
    }

    fn set_fullscreen(&mut self, is_wanted: bool) {
        self.wants_fullscreen = is_wanted;
    }

    fn display(&mut self) -> &mut dyn Display {
        self.displays.in_use()
    }

    fn replace_display(&mut self, has_worked: bool) -> Result<()> {
        self.displays.replace(has_worked)
    }
}
