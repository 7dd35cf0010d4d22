//! Gamepads, read on threads of their own. They may be plugged in at any time.

#[cfg(target_os = "linux")]
mod layout;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::sync::mpsc::{Receiver, channel};

use crate::host::{Pad, PadChange};

pub fn listen() -> Receiver<PadChange> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || system::watch(&sender));
    receiver
}

/// Splits an axis that runs from -1 to 1 into its two controls.
fn halves([negative, positive]: [Pad; 2], value: f64) -> Vec<PadChange> {
    vec![(negative, (-value).max(0.0)), (positive, value.max(0.0))]
}
