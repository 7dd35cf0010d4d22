//! Plays the mixer's output on the default device.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Mixer, device};
use crate::console;

/// Plays until it is dropped.
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
}

impl Speaker {
    /// If there is no device, or it goes away, this says so once and the game is silent.
    pub fn open(mixer: Mixer) -> Self {
        let mixer = Arc::new(Mutex::new(mixer));
        let shared = Arc::downgrade(&mixer);
        let fill = move |frames: &mut [[i16; 2]]| {
            let Some(mixer) = shared.upgrade() else {
                return false;
            };
            let mut mixer = lock(&mixer);
            frames.fill_with(|| mixer.next_frame());
            true
        };
        // On a thread of its own, a sound server that never answers cannot hold up the game.
        std::thread::spawn(move || {
            if let Err(cause) = device::play(fill) {
                console::tell(format_args!(
                    "no sound device ({cause:#}); playing on in silence"
                ));
            }
        });
        Self { mixer }
    }

    /// The device waits while this is held.
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}
