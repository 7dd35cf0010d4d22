//! Sound on the default device.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use crate::console;
use crate::host::SoundSource;

/// On a thread of its own, a sound server that never answers cannot hold up the game.
pub fn play(rate: u32, source: SoundSource) {
    std::thread::spawn(move || {
        if let Err(cause) = device::play(rate, source) {
            console::tell(format_args!(
                "no sound device ({cause:#}); playing on in silence"
            ));
        }
    });
}
