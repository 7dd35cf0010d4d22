//! Opens, zooms and pans the full map, in either view. None of it reaches a game's commands.

use gridcast::Level;

use super::{Action, Bindings, Control, Device, Edge, Input};
use crate::ui::Canvas;
use crate::ui::map_page::{Hint, MapView};

/// Units of the page in a second.
const PAN_RATE: f64 = 520.0;
/// A press that is over within a frame pans for this long, and no frame pans for longer.
const TAP_SECONDS: f64 = 0.1;
const PANS: [(Action, [f64; 2]); 4] = [
    (Action::MapUp, [0.0, -1.0]),
    (Action::MapDown, [0.0, 1.0]),
    (Action::MapLeft, [-1.0, 0.0]),
    (Action::MapRight, [1.0, 0.0]),
];
/// Sets of controls that have a shorter name.
const NICKNAMES: [(&str, &str); 8] = [
    ("Equal/Minus", "+/-"),
    ("WheelUp/WheelDown", "wheel"),
    ("RightBumper/LeftBumper", "bumpers"),
    ("Up/Down/Left/Right", "arrows"),
    ("PadUp/PadDown/PadLeft/PadRight", "D-pad"),
    ("MouseLeft", "drag"),
    ("RightStickPress", "right stick press"),
    ("PadSelect", "Select"),
];

#[derive(Default)]
pub struct MapControls {
    is_open: bool,
    view: MapView,
    is_dragging: bool,
    /// Where a free pointer last was, in units.
    pointer: Option<[f64; 2]>,
    /// What was pressed since the last frame.
    tapped: Vec<Action>,
}

impl MapControls {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn view(&self) -> &MapView {
        &self.view
    }

    /// Takes the actions of a control, and says whether they were the map's alone.
    pub fn act(&mut self, actions: &[Action], edge: Edge) -> bool {
        if edge == Edge::Released {
            self.is_dragging &= !actions.contains(&Action::MapDrag);
            // The press may have been the game's, before the map was opened.
            return false;
        }
        if actions.contains(&Action::Map) {
            self.is_open ^= true;
            self.view.return_to_player();
            self.release_all();
            return true;
        }
        let taken = actions.iter().find(|it| self.is_open && it.is_maps());
        match taken {
            Some(Action::MapZoomIn) => self.view.zoom_by(1),
            Some(Action::MapZoomOut) => self.view.zoom_by(-1),
            Some(Action::MapToPlayer) => self.view.return_to_player(),
            Some(Action::MapDrag) => self.grab(),
            Some(&pan) => self.tapped.push(pan),
            None => {}
        }
        taken.is_some()
    }

    /// Begins a drag, which lasts until its button is let go.
    pub fn grab(&mut self) {
        self.is_dragging = self.is_open;
    }

    pub fn release_all(&mut self) {
        self.is_dragging = false;
        self.tapped.clear();
    }

    /// Takes the movement of a held pointer, and says whether it dragged the map.
    pub fn aim(&mut self, counts: [f64; 2]) -> bool {
        if self.is_dragging {
            self.view.pan(counts.map(|count| -count));
        }
        self.is_dragging
    }

    /// Takes the place of a free pointer, in pixels of a frame of `size`.
    pub fn point_at(&mut self, pixel: [f64; 2], size: [u32; 2]) {
        let now = pixel.map(|along| along / Canvas::unit(size));
        if let Some(before) = self.pointer.replace(now) {
            self.aim([0, 1].map(|axis| now[axis] - before[axis]));
        }
    }

    /// Moves the map with a finger, by pixels of a frame of `size`.
    pub fn slide(&mut self, pixels: [f64; 2], size: [u32; 2]) {
        self.view
            .pan(pixels.map(|along| -along / Canvas::unit(size)));
    }

    /// Pans for one frame.
    pub fn advance(
        &mut self,
        elapsed: f64,
        input: &Input,
        bindings: &Bindings,
        level: &Level,
        player: [f64; 2],
    ) {
        if !self.is_open {
            return;
        }
        let tapped = std::mem::take(&mut self.tapped);
        for (action, way) in PANS {
            let seconds = match input.strength(action, bindings) {
                0.0 if tapped.contains(&action) => TAP_SECONDS,
                strength => strength * elapsed.min(TAP_SECONDS),
            };
            self.view.pan(way.map(|along| along * PAN_RATE * seconds));
        }
        self.view.keep_within(level.scene().size(), player);
        self.view.hints = hints(bindings, input.last_device);
    }

    /// What is held, less the controls that the open map has taken.
    pub fn leave_to_play(&self, input: &Input, bindings: &Bindings) -> Input {
        let mut rest = input.clone();
        let taken = Action::ALL.iter().filter(|it| self.is_open && it.is_maps());
        for &control in taken.flat_map(|&action| bindings.controls(action)) {
            rest.release(control);
        }
        rest
    }
}

/// Names the player's own controls, on what they last had in their hands.
fn hints(bindings: &Bindings, last_device: Device) -> Vec<Hint> {
    let devices: &[Device] = match last_device {
        Device::Keyboard | Device::Mouse => &[Device::Keyboard, Device::Mouse],
        Device::Gamepad => &[Device::Gamepad],
        Device::Touch => &[],
    };
    let hint = |deed, ways: &[&[Action]]| {
        let on_each = |&way| (devices.iter()).filter_map(move |&it| name_of(way, it, bindings));
        let controls = Vec::from_iter(ways.iter().flat_map(on_each)).join(" or ");
        (!controls.is_empty()).then_some(Hint { deed, controls })
    };
    let hints = [
        hint("Zoom", &[&[Action::MapZoomIn, Action::MapZoomOut]]),
        hint("Pan", &[&PANS.map(|(pan, _)| pan), &[Action::MapDrag]]),
        hint("Recentre", &[&[Action::MapToPlayer]]),
        hint("Close", &[&[Action::Map]]),
    ];
    hints.into_iter().flatten().collect()
}

/// The first control of each action on one device, if each has one.
fn name_of(actions: &[Action], device: Device, bindings: &Bindings) -> Option<String> {
    let first = |&action| {
        let mut controls = bindings.controls(action).iter();
        controls
            .find(|it| it.device() == device)
            .map(Control::to_string)
    };
    let name = actions
        .iter()
        .map(first)
        .collect::<Option<Vec<_>>>()?
        .join("/");
    let nickname = NICKNAMES.iter().find(|(long, _)| *long == name);
    Some(nickname.map_or(name, |&(_, short)| short.into()))
}

#[cfg(test)]
mod tests;
