//! A whole host in memory, for tests. Nothing happens in it until a test says so.

mod storage;
mod window;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use gridcast::Files;

pub use storage::MemoryStorage;
pub use window::MemoryWindow;

use super::{Date, Host, Pad, PadChange, SoundSource, Storage, Watch};

const OPENED: &str = "2031-05-04T21:30:00+02:00";

#[derive(Default)]
pub struct MemoryHost {
    pub storage: Rc<MemoryStorage>,
    pub is_page: Cell<bool>,
    clock: Cell<Duration>,
    /// The rate and the source of what is playing.
    sound: RefCell<Option<(u32, SoundSource)>>,
    gamepad: RefCell<Vec<PadChange>>,
}

impl MemoryHost {
    pub fn let_pass(&self, time: Duration) {
        self.clock.update(|now| now + time);
    }

    pub fn move_gamepad(&self, control: Pad, travel: f64) {
        self.gamepad.borrow_mut().push((control, travel));
    }

    /// Takes the next seconds of sound, as a device would, if any is playing.
    pub fn listen(&self, seconds: f64) -> Option<Vec<[i16; 2]>> {
        let mut sound = self.sound.borrow_mut();
        let (rate, source) = sound.as_mut()?;
        let mut frames = vec![[0; 2]; (seconds * f64::from(*rate)) as usize];
        source(&mut frames).then_some(frames)
    }
}

impl Host for MemoryHost {
    fn now(&self) -> Duration {
        self.clock.get()
    }

    fn date(&self) -> Date {
        Date::parse_from_rfc3339(OPENED).expect("it is a date") + self.now()
    }

    fn seed(&self) -> u8 {
        0
    }

    fn is_page(&self) -> bool {
        self.is_page.get()
    }

    fn files(&self) -> Files {
        self.storage.files()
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

    fn watch(&self, files: &[PathBuf]) -> Box<dyn Watch> {
        self.storage.clone().watch(files)
    }
}
