//! Plays the mixer's output through a host.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Mixer;
use super::block::RATE;
use crate::host::Host;

/// Plays until it is dropped.
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
}

impl Speaker {
    pub fn open(host: &dyn Host, mixer: Mixer) -> Self {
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
        host.play_sound(RATE, Box::new(fill));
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
