//! The menu's own controls. They are fixed, so that no binding can lock a player out of it.

use crate::app::input::{Action, Control, Wheel};
use crate::host::{MouseButton, Pad};

#[derive(Clone, Copy)]
pub enum Step {
    /// By one row, and round from either end.
    Move(isize),
    /// By so many screens of rows, and no further than an end.
    Leap(isize),
    Turn(i32),
    Choose,
    Click,
    Clear,
    Back,
}

impl Step {
    pub fn of(control: Control) -> Option<Self> {
        use crate::host::Key::*;
        use Control::{Key, Mouse, Pad as Gamepad};
        Some(match control {
            Key(ArrowUp | KeyW)
            | Gamepad(Pad::PadUp | Pad::LeftStickUp)
            | Control::Wheel(Wheel::Up) => Self::Move(-1),
            Key(ArrowDown | KeyS)
            | Gamepad(Pad::PadDown | Pad::LeftStickDown)
            | Control::Wheel(Wheel::Down) => Self::Move(1),
            Key(PageUp) | Gamepad(Pad::LeftBumper) => Self::Leap(-1),
            Key(PageDown) | Gamepad(Pad::RightBumper) => Self::Leap(1),
            Key(Home) => Self::Leap(isize::MIN),
            Key(End) => Self::Leap(isize::MAX),
            Key(ArrowLeft | KeyA) | Gamepad(Pad::PadLeft | Pad::LeftStickLeft) => Self::Turn(-1),
            Key(ArrowRight | KeyD) | Gamepad(Pad::PadRight | Pad::LeftStickRight) => Self::Turn(1),
            Key(Enter | NumpadEnter | Space) | Gamepad(Pad::PadSouth) => Self::Choose,
            Mouse(MouseButton::Left) => Self::Click,
            Key(Delete | Backspace) | Gamepad(Pad::PadWest) => Self::Clear,
            Key(Escape)
            | Mouse(MouseButton::Right)
            | Gamepad(Pad::PadEast | Pad::PadStart)
            | Control::Touch(Action::Menu) => Self::Back,
            _ => return None,
        })
    }

    /// Whether a held key takes it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Leap(_) | Self::Turn(_))
    }

    pub fn sound(self) -> &'static str {
        match self {
            Self::Move(_) | Self::Leap(_) | Self::Turn(_) => "menu_move",
            Self::Choose | Self::Click => "menu_choose",
            Self::Clear | Self::Back => "menu_back",
        }
    }
}
