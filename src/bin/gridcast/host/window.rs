//! The window, and what an event loop asks of the program inside it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gridcast::{Renderer, Scene, View};

use super::{Key, MouseButton, Scroll};

/// What an event loop runs. Every call returns at once.
pub trait Program {
    /// Comes before any other call.
    fn start(&mut self, window: &mut dyn Window);

    fn handle(&mut self, event: Event);

    /// Takes the files and folders that were dropped on the window together.
    fn take_dropped(&mut self, paths: Vec<PathBuf>);

    /// Follows each batch of events and each frame.
    fn next(&mut self, window: &mut dyn Window) -> Next;

    /// Runs up to the present, and shows it. An error ends the loop.
    fn frame(&mut self, window: &mut dyn Window) -> Result<()>;

    /// Writes whatever must outlast the window.
    fn finish(&mut self) -> Result<()>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// A frame is due after this long, which may be no time at all.
    FrameIn(Duration),
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    Focused(bool),
    Hidden(bool),
    /// The program may ask the player first, but must quit if this comes again.
    CloseRequested,
    /// The window has come to fill the screen or has ceased to, whoever asked for that.
    Fullscreen(bool),
    Key {
        key: Key,
        is_down: bool,
    },
    /// The system's repeat of a held key.
    KeyRepeated(Key),
    Button {
        button: MouseButton,
        is_down: bool,
    },
    Scrolled(Scroll),
    /// Where the pointer is, in the window's pixels.
    PointerAt([f64; 2]),
    /// The mouse's own report, in counts, with no acceleration.
    MouseMoved([f64; 2]),
}

/// What a render scale under 1 shrinks in a window.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(dead_code, reason = "only a page has the last two")]
pub enum Scaling {
    /// The HUD keeps the window's size.
    #[default]
    World,
    /// The window stretches a small frame for nothing, and is slow to take a large one.
    WholeFrame,
    /// An exact size was asked for.
    Nothing,
}

pub trait Window {
    /// In pixels. A side may be 0.
    fn size(&self) -> [u32; 2];

    fn scaling(&self) -> Scaling {
        Scaling::World
    }

    /// Of the screen, in frames a second, if that is known.
    fn refresh_rate(&self) -> Option<f64>;

    fn set_title(&mut self, title: &str);

    /// Hides the pointer and keeps it in the window, or lets it go. It is asked again and again,
    /// so a refusal needs no answer.
    fn hold_pointer(&mut self, is_wanted: bool);

    fn set_fullscreen(&mut self, is_wanted: bool);

    fn display(&mut self) -> &mut dyn Display;

    /// Follows a [`Fault::Display`]. One that `has_worked`, by showing any frame, may be opened
    /// again. An error means that nothing is left to draw with, and must end the loop.
    fn replace_display(&mut self, has_worked: bool) -> Result<()>;
}

/// Puts views on a window.
pub trait Display {
    fn name(&self) -> &str;

    /// The longest side that a frame may have, if the device sets a limit.
    fn max_side(&self) -> Option<u32>;

    /// Whether frames are held to the screen's rate, when vsync is on, with no help from the program.
    fn has_vsync(&self) -> bool;

    /// How much of the last [`show`](Self::show) was spent waiting for the screen or a GPU.
    fn time_waited(&self) -> Duration {
        Duration::ZERO
    }

    /// Draws and presents a view. `false` means that the window could not take a frame just now.
    fn show(&mut self, scene: &Scene, view: &View<'_>, queueing: Queueing) -> Result<bool, Fault>;
}

/// Why a view was not shown.
#[derive(Debug)]
pub enum Fault {
    /// The view is past a limit. The display is none the worse.
    View(anyhow::Error),
    /// The display will show nothing more.
    Display(anyhow::Error),
}

/// What is to draw the window.
pub enum Backend {
    /// A hardware GPU, else the CPU.
    Auto,
    /// Any adapter. The CPU takes over only from one that has shown a frame.
    Gpu,
    Software(Box<Renderer>),
}

/// How finished frames queue for the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Queueing {
    pub vsync: bool,
    pub latency: u32,
}
