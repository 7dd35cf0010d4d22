//! All that the running game needs of a platform.
//!
//! The game calls a [`Host`] for the clock, files, storage, sound, gamepads and watching. The platform
//! keeps the event loop, and calls the game as a [`Program`] to which it lends a [`Window`].
//! No call waits for the user or a device, and a path is only a name.
//!
//! There are two platforms. `desktop` has an event loop of its own, and `web` is driven by a page.

mod input;
#[cfg(test)]
pub mod memory;
mod storage;
#[cfg(test)]
mod tests;
mod window;

// The one place where the platform is chosen.
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
pub mod web;
#[cfg(not(target_family = "wasm"))]
pub use desktop::{EventLoop, RESERVED_KEYS, open};
#[cfg(target_family = "wasm")]
pub use web::RESERVED_KEYS;
/// A page may be on a phone, and has one thread.
pub const IS_OFTEN_SLOW: bool = cfg!(target_family = "wasm");

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use gridcast::Files;

pub use input::{Key, MouseButton, Pad, PadChange, Scroll};
pub use storage::{Entry, Shelf, Storage};
pub use window::{Backend, Display, Event, Fault, Next, Program, Queueing, Scaling, Window};

/// A moment, as the player's own clock and calendar give it.
pub type Date = chrono::DateTime<chrono::FixedOffset>;

pub trait Host {
    /// The time since the host was opened. It never goes back.
    fn now(&self) -> Duration;

    fn date(&self) -> Date;

    /// A start for the game's random numbers, which differs from one run to the next.
    fn seed(&self) -> u8;

    /// Whether the game lies in a web page, which keeps the player's files and has an editor.
    fn is_page(&self) -> bool {
        false
    }

    /// The player's maps, pictures and packs, as they are now.
    fn files(&self) -> Files;

    fn storage(&self) -> Rc<dyn Storage>;

    /// Plays what `source` makes, at `rate` frames a second. If there is no device, or it goes
    /// away, the host says so once and the game is silent until there is one.
    fn play_sound(&self, rate: u32, source: SoundSource);

    /// What has moved on any gamepad since the last call, oldest first.
    fn gamepad_changes(&self) -> Vec<PadChange>;

    /// Watches whatever files have these names, until the result is dropped.
    fn watch(&self, files: &[PathBuf]) -> Box<dyn Watch>;
}

/// Fills frames of left and right, and returns false once it has ended. Any thread may call it.
pub type SoundSource = Box<dyn FnMut(&mut [[i16; 2]]) -> bool + Send>;

pub trait Watch {
    /// Whether any of the files has been written, removed or replaced since the last call.
    fn has_changed(&mut self) -> bool;
}
