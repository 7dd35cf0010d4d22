//! Finds the kernel's gamepads, and reads each on a thread.

use std::collections::{HashMap, HashSet};
use std::io;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::Duration;

use evdevil::Evdev;
use evdevil::event::Key;

use super::layout::Layout;
use crate::host::PadChange;

const SEARCH_INTERVAL: Duration = Duration::from_secs(2);

/// The thread that reads a device, or `None` if that is no gamepad.
type Reader = Option<JoinHandle<()>>;

/// Devices by path and inode. One that is plugged in may take the path of one that has just gone.
type Known = HashMap<(PathBuf, u64), Reader>;

/// Looks for new gamepads for ever. Listing the folder needs no udev, which containers lack.
pub fn watch(sender: &Sender<PadChange>) {
    let mut known = Known::new();
    loop {
        known = search(Path::new("/dev/input"), known, |path| follow(path, sender));
        std::thread::sleep(SEARCH_INTERVAL);
    }
}

/// Opens each device that is new, or whose reader has ended. One that will not open is tried again
/// next time, since access to it is granted a little after it appears.
fn search(
    folder: &Path,
    mut known: Known,
    mut open: impl FnMut(&Path) -> io::Result<Reader>,
) -> Known {
    known.retain(|_, reader| !reader.as_ref().is_some_and(JoinHandle::is_finished));
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("event"))
        .filter_map(|entry| {
            let device = (entry.path(), entry.ino());
            let reader = known.remove(&device).or_else(|| open(&device.0).ok())?;
            Some((device, reader))
        })
        .collect()
}

fn follow(path: &Path, sender: &Sender<PadChange>) -> io::Result<Reader> {
    let device = Evdev::open(path)?;
    if !device.supported_keys()?.contains(Key::BTN_GAMEPAD) {
        return Ok(None);
    }
    let (driver, vendor) = (driver_of(path), device.input_id()?.vendor());
    let layout = Layout::of(&driver.unwrap_or_default(), vendor, |axis| {
        device.abs_info(axis).ok()
    });
    let sender = sender.clone();
    Ok(Some(std::thread::spawn(move || {
        let mut touched = HashSet::new();
        let events = device.raw_events().map_while(Result::ok);
        let mut changes = events.flat_map(|event| layout.translate(event));
        let _ = changes.try_for_each(|change| {
            touched.insert(change.0);
            sender.send(change)
        });
        // A pad that is unplugged lets go of everything.
        let _ = touched
            .into_iter()
            .try_for_each(|control| sender.send((control, 0.0)));
    })))
}

/// A virtual device has none.
fn driver_of(device: &Path) -> Option<String> {
    let about = Path::new("/sys/class/input").join(device.file_name()?);
    let driver = about.join("device/device/driver").read_link().ok()?;
    Some(driver.file_name()?.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc::channel;

    use super::*;

    /// Searches, and says whether that opened a device.
    fn opens(folder: &Path, known: &mut Known, outcome: io::Result<Reader>) -> bool {
        let mut outcome = Some(outcome);
        *known = search(folder, std::mem::take(known), |_| outcome.take().unwrap());
        outcome.is_none()
    }

    #[test]
    fn a_pad_that_returns_under_its_old_path_is_opened_again() {
        let (folder, mut known) = (tempfile::tempdir().unwrap(), Known::new());
        fs::write(folder.path().join("event3"), "").unwrap();
        let (plug, unplugged) = channel::<()>();
        let reader = std::thread::spawn(move || _ = unplugged.recv());
        assert!(opens(folder.path(), &mut known, Ok(Some(reader))));
        assert!(!opens(folder.path(), &mut known, Ok(None)));

        drop(plug);
        while !known.values().flatten().all(JoinHandle::is_finished) {
            std::thread::yield_now();
        }
        let no_access_yet = Err(io::ErrorKind::PermissionDenied.into());
        assert!(opens(folder.path(), &mut known, no_access_yet));
        assert!(opens(folder.path(), &mut known, Ok(None)));
    }

    #[test]
    fn a_keyboard_is_opened_once_but_a_pad_that_takes_its_path_is_seen() {
        let (folder, mut known) = (tempfile::tempdir().unwrap(), Known::new());
        let [path, newer] = ["event3", "newer"].map(|name| folder.path().join(name));
        for file in [&path, &newer] {
            fs::write(file, "").unwrap();
        }
        assert!(opens(folder.path(), &mut known, Ok(None)));
        assert!(!opens(folder.path(), &mut known, Ok(None)));
        fs::rename(newer, path).unwrap();
        assert!(opens(folder.path(), &mut known, Ok(None)));
    }
}
