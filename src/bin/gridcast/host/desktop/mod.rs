//! The host on Linux, Windows and macOS.

mod disk;
mod display;
mod event_loop;
mod events;
mod gamepad;
mod pointer;
mod sound;
mod watcher;
mod wheel;
mod window;
#[cfg(target_os = "linux")]
mod x11;

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, UNIX_EPOCH};

use gridcast::Files;

pub use event_loop::EventLoop;

use super::{Date, Host, Key, PadChange, SoundSource, Storage, Watch};
use disk::Disk;
use watcher::Watcher;

/// The keys that no action has by default, as the platform would act on them too.
pub const RESERVED_KEYS: &[Key] = &[];

/// Touches no device until the game asks for it, so a command with no window may use it too.
pub fn open() -> Rc<dyn Host> {
    Rc::new(Desktop {
        opened: Instant::now(),
        working_folder: std::env::current_dir().unwrap_or_default(),
        gamepads: OnceCell::new(),
    })
}

struct Desktop {
    opened: Instant,
    /// Its name at the start. The folder of that name may be replaced.
    working_folder: PathBuf,
    gamepads: OnceCell<Receiver<PadChange>>,
}

impl Host for Desktop {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn date(&self) -> Date {
        chrono::Local::now().fixed_offset()
    }

    fn seed(&self) -> u8 {
        UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| since.as_millis() as u8)
    }

    fn files(&self) -> Files {
        Files::disk()
    }

    fn storage(&self) -> Rc<dyn Storage> {
        Rc::new(Disk)
    }

    fn play_sound(&self, rate: u32, source: SoundSource) {
        sound::play(rate, source);
    }

    fn gamepad_changes(&self) -> Vec<PadChange> {
        self.gamepads
            .get_or_init(gamepad::listen)
            .try_iter()
            .collect()
    }

    fn watch(&self, files: &[PathBuf]) -> Box<dyn Watch> {
        Box::new(Watcher::new(files, &self.working_folder))
    }
}
