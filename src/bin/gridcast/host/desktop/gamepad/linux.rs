use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use evdevil::event::{Abs, EventKind, InputEvent, Key, KeyState};
use evdevil::{AbsInfo, Evdev};

use super::halves;
use crate::host::Pad::{self, *};
use crate::host::PadChange;

const SEARCH_INTERVAL: Duration = Duration::from_secs(2);

const BUTTONS: [(Key, Pad); 16] = [
    (Key::BTN_SOUTH, PadSouth),
    (Key::BTN_EAST, PadEast),
    (Key::BTN_NORTH, PadNorth),
    (Key::BTN_WEST, PadWest),
    (Key::BTN_SELECT, PadSelect),
    (Key::BTN_START, PadStart),
    (Key::BTN_DPAD_UP, PadUp),
    (Key::BTN_DPAD_DOWN, PadDown),
    (Key::BTN_DPAD_LEFT, PadLeft),
    (Key::BTN_DPAD_RIGHT, PadRight),
    (Key::BTN_TL, LeftBumper),
    (Key::BTN_TR, RightBumper),
    (Key::BTN_TL2, LeftTrigger),
    (Key::BTN_TR2, RightTrigger),
    (Key::BTN_THUMBL, LeftStickPress),
    (Key::BTN_THUMBR, RightStickPress),
];

/// Looks for new gamepads for ever. Listing the folder needs no udev, which containers lack.
pub fn watch(sender: &Sender<PadChange>) {
    let mut opened: HashSet<PathBuf> = HashSet::new();
    loop {
        let entries = std::fs::read_dir("/dev/input")
            .into_iter()
            .flatten()
            .flatten();
        let present =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("event"));
        opened = (present.map(|entry| entry.path()))
            .filter(|path| {
                opened.contains(path)
                    || Evdev::open(path)
                        .map(|device| follow(device, sender))
                        .is_ok()
            })
            .collect();
        std::thread::sleep(SEARCH_INTERVAL);
    }
}

fn follow(device: Evdev, sender: &Sender<PadChange>) {
    if !device
        .supported_keys()
        .is_ok_and(|keys| keys.contains(Key::BTN_GAMEPAD))
    {
        return;
    }
    let sender = sender.clone();
    std::thread::spawn(move || {
        let mut touched = HashSet::new();
        let events = device.raw_events().map_while(Result::ok);
        let mut changes =
            events.flat_map(|event| translate(event, |axis| device.abs_info(axis).ok()));
        let _ = changes.try_for_each(|change| {
            touched.insert(change.0);
            sender.send(change)
        });
        // A pad that is unplugged lets go of everything.
        let _ = touched
            .into_iter()
            .try_for_each(|control| sender.send((control, 0.0)));
    });
}

fn translate(event: InputEvent, range_of: impl Fn(Abs) -> Option<AbsInfo>) -> Vec<PadChange> {
    match event.kind() {
        EventKind::Key(event) => {
            let travel = f64::from(event.state() != KeyState::RELEASED);
            BUTTONS
                .iter()
                .filter(|button| button.0 == event.key())
                .map(|button| (button.1, travel))
                .collect()
        }
        EventKind::Abs(event) => {
            let Some(range) = range_of(event.abs()).filter(|&range| is_real(range)) else {
                return Vec::new();
            };
            let [least, most, value] =
                [range.minimum(), range.maximum(), event.value()].map(f64::from);
            let travel = (value - least) / (most - least);
            let centred = 2.0 * travel - 1.0;
            match event.abs() {
                Abs::X => halves([LeftStickLeft, LeftStickRight], centred),
                Abs::Y => halves([LeftStickUp, LeftStickDown], centred),
                Abs::RX => halves([RightStickLeft, RightStickRight], centred),
                Abs::RY => halves([RightStickUp, RightStickDown], centred),
                Abs::HAT0X => halves([PadLeft, PadRight], centred),
                Abs::HAT0Y => halves([PadUp, PadDown], centred),
                // Pads that report their triggers as pedals put the right stick on Z.
                Abs::Z if range_of(Abs::BRAKE).is_some_and(is_real) => {
                    halves([RightStickLeft, RightStickRight], centred)
                }
                Abs::RZ if range_of(Abs::GAS).is_some_and(is_real) => {
                    halves([RightStickUp, RightStickDown], centred)
                }
                Abs::Z | Abs::BRAKE => vec![(LeftTrigger, travel)],
                Abs::RZ | Abs::GAS => vec![(RightTrigger, travel)],
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

/// The kernel gives an empty range for an axis that the device lacks.
fn is_real(range: AbsInfo) -> bool {
    range.maximum() > range.minimum()
}

#[cfg(test)]
mod tests {
    use evdevil::event::{AbsEvent, KeyEvent};

    use super::*;

    #[test]
    fn kernel_events_become_travel_from_0_to_1() {
        let plain = |axis| {
            Some(AbsInfo::new(
                0,
                if [Abs::BRAKE, Abs::GAS].contains(&axis) {
                    0
                } else {
                    200
                },
            ))
        };
        let moved = |axis, value| InputEvent::from(AbsEvent::new(axis, value));
        assert_eq!(
            translate(moved(Abs::Y, 50), plain),
            [(LeftStickUp, 0.5), (LeftStickDown, 0.0)]
        );
        assert_eq!(translate(moved(Abs::RZ, 50), plain), [(RightTrigger, 0.25)]);
        let with_pedals = |_| Some(AbsInfo::new(0, 200));
        assert_eq!(
            translate(moved(Abs::Z, 200), with_pedals),
            [(RightStickLeft, 0.0), (RightStickRight, 1.0)]
        );
        assert_eq!(
            translate(
                KeyEvent::new(Key::BTN_SOUTH, KeyState::PRESSED).into(),
                plain
            ),
            [(PadSouth, 1.0)]
        );
    }
}
