use std::sync::mpsc::Sender;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::halves;
use crate::host::Pad::{self, *};
use crate::host::PadChange;

const BUTTONS: [(Button, Pad); 16] = [
    (Button::South, PadSouth),
    (Button::East, PadEast),
    (Button::North, PadNorth),
    (Button::West, PadWest),
    (Button::Select, PadSelect),
    (Button::Start, PadStart),
    (Button::DPadUp, PadUp),
    (Button::DPadDown, PadDown),
    (Button::DPadLeft, PadLeft),
    (Button::DPadRight, PadRight),
    (Button::LeftTrigger, LeftBumper),
    (Button::RightTrigger, RightBumper),
    (Button::LeftTrigger2, LeftTrigger),
    (Button::RightTrigger2, RightTrigger),
    (Button::LeftThumb, LeftStickPress),
    (Button::RightThumb, RightStickPress),
];

const AXES: [(Axis, [Pad; 2]); 4] = [
    (Axis::LeftStickX, [LeftStickLeft, LeftStickRight]),
    (Axis::LeftStickY, [LeftStickDown, LeftStickUp]),
    (Axis::RightStickX, [RightStickLeft, RightStickRight]),
    (Axis::RightStickY, [RightStickDown, RightStickUp]),
];

pub fn watch(sender: &Sender<PadChange>) {
    let Ok(mut gamepads) = Gilrs::new() else {
        return;
    };
    loop {
        let changes = gamepads
            .next_event_blocking(None)
            .map(|event| translate(event.event));
        if changes
            .into_iter()
            .flatten()
            .try_for_each(|change| sender.send(change))
            .is_err()
        {
            return;
        }
    }
}

fn translate(event: EventType) -> Vec<PadChange> {
    match event {
        EventType::ButtonChanged(changed, travel, _) => BUTTONS
            .iter()
            .filter(|button| button.0 == changed)
            .map(|button| (button.1, travel.into()))
            .collect(),
        EventType::AxisChanged(changed, value, _) => AXES
            .iter()
            .filter(|axis| axis.0 == changed)
            .flat_map(|axis| halves(axis.1, value.into()))
            .collect(),
        EventType::Disconnected => {
            let controls = BUTTONS
                .iter()
                .map(|button| button.1)
                .chain(AXES.iter().flat_map(|axis| axis.1));
            controls.map(|control| (control, 0.0)).collect()
        }
        _ => Vec::new(),
    }
}
