//! Turns one pad's kernel events into our controls. Not every driver keeps to the kernel's
//! gamepad specification.

use evdevil::AbsInfo;
use evdevil::event::{Abs, EventKind, InputEvent, Key, KeyState};

use super::halves;
use crate::host::Pad::{self, *};
use crate::host::PadChange;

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

#[rustfmt::skip]
const AXES: [Abs; 10] = [
    Abs::X, Abs::Y, Abs::Z, Abs::RX, Abs::RY, Abs::RZ, Abs::HAT0X, Abs::HAT0Y, Abs::BRAKE, Abs::GAS,
];

/// How the names of the drivers for Xbox pads begin, whoever made the pad.
const XBOX_DRIVERS: [&str; 2] = ["xpad", "xone"];
/// Microsoft and Valve, whose numbers the virtual pads of Steam and xboxdrv have too.
const XBOX_VENDORS: [u16; 2] = [0x045e, 0x28de];
/// A stick at rest is within this share of its travel from the middle.
const RESTING: f64 = 0.25;

pub struct Layout {
    /// The pad sends the letter of a button, and not its place. An Xbox's X is at the west, but
    /// `BTN_X` is the same code as `BTN_NORTH`.
    goes_by_letter: bool,
    /// The right stick is on Z and RZ, where others have their triggers.
    has_stick_on_z: bool,
    ranges: Vec<(Abs, AbsInfo)>,
}

impl Layout {
    /// `range_of` gives each axis as it is when the pad is opened.
    pub fn of(driver: &str, vendor: u16, range_of: impl Fn(Abs) -> Option<AbsInfo>) -> Self {
        // The kernel gives an empty range for an axis that the device lacks.
        let is_real = |range: &AbsInfo| range.maximum() > range.minimum();
        let real_range = |axis: Abs| range_of(axis).filter(is_real);
        let resting = |axis: Abs| real_range(axis).map(|range| travel(range, range.value()));
        let has = |axis: Abs| real_range(axis).is_some();
        let is_centred = |axis: Abs| resting(axis).is_some_and(|at| (at - 0.5).abs() < RESTING);

        // Pads made for Android have an Xbox's letters, and report their triggers as pedals.
        let has_pedals = has(Abs::BRAKE) && has(Abs::GAS);
        let is_xbox = XBOX_VENDORS.contains(&vendor)
            || XBOX_DRIVERS.iter().any(|name| driver.starts_with(name));
        let has_stick_on_rx = match [Abs::RX, Abs::RY].map(resting) {
            [Some(0.0), Some(0.0)] => !(is_centred(Abs::Z) && is_centred(Abs::RZ)),
            [Some(_), Some(_)] => true,
            _ => false,
        };
        let ranges = AXES
            .iter()
            .filter_map(|&axis| Some((axis, real_range(axis)?)));
        Self {
            goes_by_letter: is_xbox || has_pedals,
            has_stick_on_z: has_pedals || !has_stick_on_rx,
            ranges: ranges.collect(),
        }
    }

    pub fn translate(&self, event: InputEvent) -> Vec<PadChange> {
        match event.kind() {
            EventKind::Key(event) => {
                let travel = f64::from(event.state() != KeyState::RELEASED);
                Vec::from_iter(self.button(event.key()).map(|button| (button, travel)))
            }
            EventKind::Abs(event) => self.axis(event.abs(), event.value()),
            _ => Vec::new(),
        }
    }

    fn button(&self, key: Key) -> Option<Pad> {
        let &(_, button) = BUTTONS.iter().find(|button| button.0 == key)?;
        Some(match button {
            PadNorth if self.goes_by_letter => PadWest,
            PadWest if self.goes_by_letter => PadNorth,
            other => other,
        })
    }

    fn axis(&self, axis: Abs, value: i32) -> Vec<PadChange> {
        let Some(range) = self.range(axis) else {
            return Vec::new();
        };
        let travel = travel(range, value);
        let centred = 2.0 * travel - 1.0;
        let has_both = |axes: [Abs; 2]| axes.iter().all(|&axis| self.range(axis).is_some());
        match (axis, self.has_stick_on_z) {
            (Abs::X, _) => halves([LeftStickLeft, LeftStickRight], centred),
            (Abs::Y, _) => halves([LeftStickUp, LeftStickDown], centred),
            (Abs::HAT0X, _) => halves([PadLeft, PadRight], centred),
            (Abs::HAT0Y, _) => halves([PadUp, PadDown], centred),
            (Abs::RX, false) | (Abs::Z, true) => halves([RightStickLeft, RightStickRight], centred),
            (Abs::RY, false) | (Abs::RZ, true) => halves([RightStickUp, RightStickDown], centred),
            // Beside pedals, or with no partner, these are spare axes that may rest anywhere.
            (Abs::RX | Abs::RY, true)
                if has_both([Abs::BRAKE, Abs::GAS]) || !has_both([Abs::RX, Abs::RY]) =>
            {
                Vec::new()
            }
            (Abs::Z | Abs::RX | Abs::BRAKE, _) => vec![(LeftTrigger, travel)],
            (Abs::RZ | Abs::RY | Abs::GAS, _) => vec![(RightTrigger, travel)],
            _ => Vec::new(),
        }
    }

    fn range(&self, axis: Abs) -> Option<AbsInfo> {
        let found = self.ranges.iter().find(|(known, _)| *known == axis);
        found.map(|&(_, range)| range)
    }
}

/// From 0 to 1.
fn travel(range: AbsInfo, value: i32) -> f64 {
    let [least, most, value] = [range.minimum(), range.maximum(), value].map(f64::from);
    (value - least) / (most - least)
}

#[cfg(test)]
mod tests {
    use evdevil::event::{AbsEvent, KeyEvent};

    use super::*;

    const SONY: u16 = 0x054c;
    const OTHER_MAKER: u16 = 0x0e6f;
    const BY_THE_BOOK: [(Abs, i32); 4] =
        [(Abs::RX, 100), (Abs::RY, 100), (Abs::Z, 0), (Abs::RZ, 0)];
    const FULL_RIGHT: [PadChange; 2] = [(RightStickLeft, 0.0), (RightStickRight, 1.0)];

    /// A left stick and some more axes, each at rest somewhere from 0 to 200.
    fn pad(driver: &str, vendor: u16, axes: &[(Abs, i32)]) -> Layout {
        Layout::of(driver, vendor, |axis| {
            let mut all = [(Abs::X, 100), (Abs::Y, 100)].iter().chain(axes);
            Some(match all.find(|known| known.0 == axis) {
                Some(&(_, rest)) => AbsInfo::new(0, 200).with_raw_value(rest),
                None => AbsInfo::new(0, 0),
            })
        })
    }

    fn moved(pad: &Layout, axis: Abs, value: i32) -> Vec<PadChange> {
        pad.translate(AbsEvent::new(axis, value).into())
    }

    fn pressed(pad: &Layout, key: Key) -> Vec<PadChange> {
        pad.translate(KeyEvent::new(key, KeyState::PRESSED).into())
    }

    #[test]
    fn kernel_events_become_travel_from_0_to_1() {
        let pad = pad("playstation", SONY, &BY_THE_BOOK);
        assert_eq!(
            moved(&pad, Abs::Y, 50),
            [(LeftStickUp, 0.5), (LeftStickDown, 0.0)]
        );
        assert_eq!(moved(&pad, Abs::RX, 200), FULL_RIGHT);
        assert_eq!(moved(&pad, Abs::RZ, 50), [(RightTrigger, 0.25)]);
        assert_eq!(pressed(&pad, Key::BTN_SOUTH), [(PadSouth, 1.0)]);
        assert_eq!(pressed(&pad, Key::BTN_NORTH), [(PadNorth, 1.0)]);
    }

    #[test]
    fn the_x_of_an_xbox_pad_is_at_the_west() {
        for (driver, vendor) in [
            ("xpad", OTHER_MAKER),
            ("xone-gip-gamepad", OTHER_MAKER),
            ("xpadneo", OTHER_MAKER),
            ("", 0x28de),
        ] {
            let pad = pad(driver, vendor, &BY_THE_BOOK);
            assert_eq!(pressed(&pad, Key::BTN_X), [(PadWest, 1.0)], "{driver}");
            assert_eq!(pressed(&pad, Key::BTN_Y), [(PadNorth, 1.0)], "{driver}");
        }
    }

    #[test]
    fn a_right_stick_on_z_turns_and_does_not_fire() {
        let hid = |axes: &[(Abs, i32)]| pad("hid-generic", OTHER_MAKER, axes);
        // Before its first report, a pad's every axis is at 0.
        let plain = hid(&[(Abs::Z, 0), (Abs::RZ, 0)]);
        let with_spare = hid(&[(Abs::Z, 100), (Abs::RZ, 100), (Abs::RX, 100)]);
        let with_pedals = hid(&[(Abs::Z, 0), (Abs::RZ, 0), (Abs::BRAKE, 0), (Abs::GAS, 0)]);
        let with_triggers = hid(&[(Abs::Z, 100), (Abs::RZ, 100), (Abs::RX, 0), (Abs::RY, 0)]);
        for pad in [&plain, &with_spare, &with_pedals, &with_triggers] {
            assert_eq!(moved(pad, Abs::Z, 200), FULL_RIGHT);
            assert_eq!(moved(pad, Abs::RZ, 0)[0], (RightStickUp, 1.0));
        }
        assert_eq!(moved(&with_spare, Abs::RX, 100), []);
        assert_eq!(moved(&with_pedals, Abs::GAS, 200), [(RightTrigger, 1.0)]);
        assert_eq!(moved(&with_triggers, Abs::RY, 200), [(RightTrigger, 1.0)]);
    }

    #[test]
    fn a_pad_with_every_axis_that_has_not_reported_is_taken_by_the_book() {
        let pad = pad("sony", SONY, &BY_THE_BOOK.map(|(axis, _)| (axis, 0)));
        assert_eq!(moved(&pad, Abs::RX, 200), FULL_RIGHT);
    }
}
