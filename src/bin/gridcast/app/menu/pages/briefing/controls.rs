//! The controls that a new player needs, as they are bound on the device in their hands.

use crate::app::input::{Action, Bindings, Control};
use crate::app::lobby::Device;
use crate::app::stage::Kind;
use crate::host::{Key, MouseButton};

const STEPS: [Action; 4] = [
    Action::Forward,
    Action::StepLeft,
    Action::Back,
    Action::StepRight,
];

/// What can be done, and with what. An action that has no control is left out.
pub fn needed(kind: Kind, device: Device, bindings: &Bindings) -> Vec<(&'static str, String)> {
    let is_crawler = kind == Kind::Crawler;
    let attack = if is_crawler { "Strike" } else { "Fire" };
    let names = Names {
        bindings,
        is_crawler,
    };
    let controls = match device {
        Device::Keyboard => names.on_keyboard(),
        Device::Gamepad => names.on_gamepad(),
        Device::Touch if is_crawler => [
            "Arrows",
            "Bent arrows",
            "Strike button",
            "Use button",
            "Map button",
            "Menu button",
        ]
        .map(String::from),
        Device::Touch => [
            "Drag at left",
            "Drag at right",
            "Fire button",
            "Use button",
            "Map button",
            "Menu button",
        ]
        .map(String::from),
    };
    let all = ["Move", "Turn", attack, "Open, use", "Map", "Menu"]
        .into_iter()
        .zip(controls);
    all.filter(|(_, control)| !control.is_empty()).collect()
}

struct Names<'a> {
    bindings: &'a Bindings,
    is_crawler: bool,
}

impl Names<'_> {
    fn on_keyboard(&self) -> [String; 6] {
        let turn = if self.is_crawler {
            self.keys(&[Action::CrawlerTurnLeft, Action::CrawlerTurnRight])
        } else {
            "Mouse".into()
        };
        let clicks =
            (self.bindings.controls(Action::Fire)).contains(&Control::Mouse(MouseButton::Left));
        let fire = clicks
            .then(|| "Click".into())
            .into_iter()
            .chain(self.key(Action::Fire));
        [
            self.keys(&STEPS),
            turn,
            Vec::from_iter(fire).join(" or "),
            self.keys(&[Action::Use]),
            self.keys(&[Action::Map]),
            "Esc".into(),
        ]
    }

    fn on_gamepad(&self) -> [String; 6] {
        use Action::{Fire, Forward, Map, Menu, TurnLeft, Use};
        [Forward, TurnLeft, Fire, Use, Map, Menu].map(|action| {
            let mut controls = self.bindings.controls(action).iter();
            let control = controls.find(|control| matches!(control, Control::Pad(_)));
            control.map_or_else(String::new, |control| pad_name(&control.to_string()))
        })
    }

    fn keys(&self, actions: &[Action]) -> String {
        Vec::from_iter(actions.iter().filter_map(|&action| self.key(action))).join(" ")
    }

    /// The first key that asks for an action in this view.
    fn key(&self, action: Action) -> Option<String> {
        let is_taken = |&control: &Control| {
            let rivals = self.bindings.actions(control);
            self.is_crawler && !action.is_crawlers() && rivals.iter().any(|it| it.is_crawlers())
        };
        let mut free = self
            .bindings
            .controls(action)
            .iter()
            .filter(|it| !is_taken(it));
        free.find_map(|control| match control {
            Control::Key(Key::ControlLeft | Key::ControlRight) => Some("Ctrl".into()),
            Control::Key(_) => Some(control.to_string()),
            _ => None,
        })
    }
}

/// Turns a name of the settings file, such as `RightTrigger`, into words.
fn pad_name(name: &str) -> String {
    let on_side = |side: &str| {
        let part = name.strip_prefix(side)?;
        let is_push = part.starts_with("Stick") && part != "StickPress";
        let part = if is_push {
            "stick".into()
        } else {
            part.replace("Press", " press")
        };
        Some(format!("{side} {}", part.to_lowercase()))
    };
    let button = || format!("{} button", name.trim_start_matches("Pad"));
    on_side("Left")
        .or_else(|| on_side("Right"))
        .unwrap_or_else(button)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(kind: Kind, device: Device, bindings: &Bindings) -> String {
        Vec::from_iter(needed(kind, device, bindings).into_iter().map(|(_, it)| it)).join(", ")
    }

    #[test]
    fn the_controls_follow_the_view_the_device_and_the_bindings() {
        let mut bindings = Bindings::default();
        assert_eq!(
            told(Kind::Crawler, Device::Keyboard, &bindings),
            "W A S D, Q E, Click or Ctrl, Space, Tab, Esc"
        );
        assert_eq!(
            told(Kind::Shooter, Device::Gamepad, &bindings),
            "Left stick, Right stick, Right trigger, South button, Select button, Start button"
        );
        bindings.unbind(Action::Map);
        bindings.bind(Action::Torch, Control::Key(Key::KeyW));
        assert_eq!(
            told(Kind::Shooter, Device::Keyboard, &bindings),
            "Up A S D, Mouse, Click or Ctrl, E, Esc"
        );
    }
}
