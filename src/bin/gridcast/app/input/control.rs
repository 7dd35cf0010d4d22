//! Keys, buttons, wheels and sticks, and their names.

use std::fmt::{self, Display};
use std::str::FromStr;

use gridcast::internal::suggestion;
use serde::de::IntoDeserializer;
use serde::de::value::{Error, U32Deserializer};
use serde::{Deserialize, Serialize};

use super::Action;
use crate::host::{Key, MouseButton, Pad};

/// Mice number their further buttons up to about this.
const MOUSE_BUTTONS: u16 = 1024;

/// Anything that asks for an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Control {
    Key(Key),
    Mouse(MouseButton),
    Wheel(Wheel),
    Pad(Pad),
    /// A control on a touch screen. It has its action for good, so it is never bound or stored.
    Touch(Action),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub enum Wheel {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Gamepad,
    Touch,
}

impl Control {
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Mouse(_) | Self::Wheel(_) => Device::Mouse,
            Self::Pad(_) => Device::Gamepad,
            Self::Touch(_) => Device::Touch,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        use MouseButton::{Back, Forward, Left, Middle, Other, Right};
        let buttons = [Left, Right, Middle, Back, Forward]
            .into_iter()
            .chain((0..MOUSE_BUTTONS).map(Other));
        (variants().map(Self::Key))
            .chain(variants().map(Self::Wheel))
            .chain(variants().map(Self::Pad))
            .chain(buttons.map(Self::Mouse))
    }
}

/// Every variant of a plain enum, which serde can make from its number.
fn variants<T: for<'a> Deserialize<'a>>() -> impl Iterator<Item = T> {
    (0u32..).map_while(|number| {
        T::deserialize::<U32Deserializer<Error>>(number.into_deserializer()).ok()
    })
}

impl Display for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(code) => {
                let name = format!("{code:?}");
                let short = ["Key", "Digit", "Arrow"]
                    .iter()
                    .find_map(|prefix| name.strip_prefix(prefix));
                formatter.write_str(short.unwrap_or(&name))
            }
            Self::Mouse(MouseButton::Other(number)) => write!(formatter, "Mouse{number}"),
            Self::Mouse(button) => write!(formatter, "Mouse{button:?}"),
            Self::Wheel(way) => write!(formatter, "Wheel{way:?}"),
            Self::Pad(control) => write!(formatter, "{control:?}"),
            Self::Touch(action) => write!(formatter, "Touch{action:?}"),
        }
    }
}

/// Ignores letter case, blanks, hyphens and underscores.
impl FromStr for Control {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let bare = name.replace([' ', '-', '_'], "");
        Self::all().find(|control| control.to_string().eq_ignore_ascii_case(&bare)).ok_or_else(|| {
            let nearest = suggestion(&bare, Self::all().map(String::from));
            format!("no control is named {name:?}; names are like W, ShiftLeft, MouseLeft, WheelUp and PadSouth{nearest}")
        })
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        control.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_has_a_name_of_its_own() {
        let names: std::collections::HashSet<_> = Control::all()
            .map(|one| one.to_string().to_lowercase())
            .collect();
        assert_eq!(names.len(), Control::all().count());
        assert!(names.contains("f35") && names.contains("rightstickright"));
    }

    #[test]
    fn names_are_read_as_people_type_them() {
        assert_eq!("shift left".parse(), Ok(Control::Key(Key::ShiftLeft)));
        assert_eq!("WHEEL_DOWN".parse(), Ok(Control::Wheel(Wheel::Down)));
        assert_eq!("mouse8".parse(), Ok(Control::Mouse(MouseButton::Other(8))));
        assert!(
            "Hyperspace"
                .parse::<Control>()
                .unwrap_err()
                .contains("Hyperspace")
        );
    }
}
