//! The host in a web page. The page's scripts own the event loop, the devices and the storage, and
//! lend them through [`Page`].

mod display;
mod input;
mod scripts;
mod storage;
mod window;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use gridcast::Files;
use web_time::{Instant, SystemTime, UNIX_EPOCH};

pub use display::Displays;
pub use input::{button_numbered, key_coded};
pub use scripts::{GivenFile, Page, tell, thrown};
pub use window::PageWindow;

use super::{Date, Host, Key, PadChange, SoundSource, Storage, Watch};
use storage::PageStorage;

/// Ctrl+W closes the tab, and Alt+Left leaves the page.
pub const RESERVED_KEYS: &[Key] = &[
    Key::ControlLeft,
    Key::ControlRight,
    Key::AltLeft,
    Key::AltRight,
];

/// Serves one game.
pub struct PageHost {
    opened: Instant,
    files: Files,
    storage: Rc<PageStorage>,
    /// The rate and the source of what is playing.
    sound: RefCell<Option<(u32, SoundSource)>>,
    gamepad: RefCell<Vec<PadChange>>,
}

impl PageHost {
    /// `given` are the files that the player has handed to the page. The map is among them if
    /// `is_map_given`, and else on the site.
    pub fn open(page: &Page, given: Files, is_map_given: bool) -> Rc<Self> {
        page.mount_site();
        Rc::new(Self {
            opened: Instant::now(),
            files: if is_map_given {
                given.clone()
            } else {
                Files::disk()
            },
            storage: Rc::new(PageStorage::new(page.clone(), given)),
            sound: RefCell::default(),
            gamepad: RefCell::default(),
        })
    }

    pub fn note_gamepad(&self, change: PadChange) {
        self.gamepad.borrow_mut().push(change);
    }

    pub fn sound_rate(&self) -> Option<u32> {
        self.sound.borrow().as_ref().map(|&(rate, _)| rate)
    }

    /// The next frames of sound, or of silence.
    pub fn mix(&self, count: usize) -> Vec<[i16; 2]> {
        let mut frames = vec![[0; 2]; count];
        if let Some((_, source)) = &mut *self.sound.borrow_mut() {
            source(&mut frames);
        }
        frames
    }
}

impl Host for PageHost {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn date(&self) -> Date {
        chrono::Local::now().fixed_offset()
    }

    fn seed(&self) -> u8 {
        let since = SystemTime::now().duration_since(UNIX_EPOCH);
        since.map_or(0, |since| since.as_millis() as u8)
    }

    fn is_page(&self) -> bool {
        true
    }

    fn files(&self) -> Files {
        self.files.clone()
    }

    fn storage(&self) -> Rc<dyn Storage> {
        self.storage.clone()
    }

    fn play_sound(&self, rate: u32, source: SoundSource) {
        self.sound.replace(Some((rate, source)));
    }

    fn gamepad_changes(&self) -> Vec<PadChange> {
        self.gamepad.take()
    }

    fn watch(&self, _: &[PathBuf]) -> Box<dyn Watch> {
        Box::new(Unchanging)
    }
}

/// A page has copies of its files. New ones make a new game.
struct Unchanging;

impl Watch for Unchanging {
    fn has_changed(&mut self) -> bool {
        false
    }
}
