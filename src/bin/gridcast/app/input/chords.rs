//! The combinations of keys that people know from other programs.

use super::{Action, Bindings, Control, Input};
use crate::host::Key::{self, *};

const ALT: [Key; 2] = [AltLeft, AltRight];
const CONTROL: [Key; 2] = [ControlLeft, ControlRight];
const COMMAND: [Key; 2] = [SuperLeft, SuperRight];

impl Input {
    /// Whether a press completes Alt+Enter, or Ctrl+Cmd+F as on macOS, where F11 shows the desktop.
    ///
    /// A player who has cleared the fullscreen action has neither. One who has put Alt or Enter to
    /// other work may need both at once, and keeps that.
    pub fn completes_fullscreen_chord(&self, pressed: Control, bindings: &Bindings) -> bool {
        let held = |keys: [Key; 2]| {
            keys.into_iter()
                .find(|&key| self.is_held(Control::Key(key)))
        };
        let does_no_more_than = |key: Key, usual: Action| {
            let actions = bindings.actions(Control::Key(key));
            actions.iter().all(|&action| action == usual)
        };
        let is_chord = match pressed {
            Control::Key(enter @ (Enter | NumpadEnter)) => held(ALT).is_some_and(|alt| {
                does_no_more_than(alt, Action::Sidestep) && does_no_more_than(enter, Action::Use)
            }),
            Control::Key(KeyF) => held(CONTROL).and(held(COMMAND)).is_some(),
            _ => false,
        };
        is_chord && !bindings.controls(Action::Fullscreen).is_empty()
    }
}

impl Control {
    /// Whether it may be the start of Alt+Tab or the like, and so is not "any key".
    pub fn begins_system_chord(self) -> bool {
        matches!(self, Self::Key(key) if ALT.contains(&key) || COMMAND.contains(&key))
    }
}
