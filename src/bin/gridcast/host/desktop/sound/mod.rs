//! Sound on the default device, whenever there is one.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use crate::console;
use crate::host::SoundSource;

const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// Effects wait in the mixer while there is no device. So much is skipped, or all would play at once.
const STALE_SECONDS: usize = 2;

/// On a thread of its own, a sound server that never answers cannot hold up the game.
pub fn play(rate: u32, source: SoundSource) {
    let rest = || std::thread::sleep(RETRY_INTERVAL);
    std::thread::spawn(move || keep_playing(rate, source, device::play, rest, console::tell));
}

/// Plays until the source ends. A device that is missing or goes away is told of once, and is
/// looked for again after each `rest`.
fn keep_playing(
    rate: u32,
    source: SoundSource,
    mut play_on_device: impl FnMut(u32, SoundSource) -> Result<()>,
    rest: impl Fn(),
    mut tell: impl FnMut(String),
) {
    let source = Arc::new(Mutex::new(source));
    let fill = move |frames: &mut [[i16; 2]]| {
        let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
        source(frames)
    };
    let is_silent = Arc::new(AtomicBool::new(false));
    while fill(&mut []) {
        let (fill, was_silent) = (fill.clone(), is_silent.clone());
        let for_device = move |frames: &mut [[i16; 2]]| {
            if was_silent.swap(false, Ordering::Relaxed) {
                fill(&mut vec![[0; 2]; STALE_SECONDS * rate as usize]);
            }
            fill(frames)
        };
        let Err(cause) = play_on_device(rate, Box::new(for_device)) else {
            return;
        };
        if !is_silent.swap(true, Ordering::Relaxed) {
            tell(format!(
                "no sound device ({cause:#}); playing on in silence until there is one"
            ));
        }
        rest();
    }
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    /// Each frame holds its own number, until there have been `length`.
    fn counting(length: i16) -> SoundSource {
        let mut count = 0;
        Box::new(move |frames| {
            for frame in frames {
                (*frame, count) = ([count; 2], count + 1);
            }
            count < length
        })
    }

    #[test]
    fn sound_returns_with_the_server_and_each_silence_is_told_of_once() {
        let mut server_is_up = [true, false, false, true, false, true].into_iter();
        let (mut heard, mut told) = (Vec::new(), Vec::new());
        let device = |_, mut fill: SoundSource| {
            if server_is_up.next().unwrap() {
                let mut frame = [[0; 2]];
                fill(&mut frame);
                heard.push(frame[0][0]);
            }
            bail!("the server has gone")
        };
        keep_playing(10, counting(43), device, || {}, |line| told.push(line));
        assert_eq!(heard, [0, 21, 42], "two seconds are skipped at each return");
        assert_eq!(told.len(), 3, "{told:?}");
    }
}
