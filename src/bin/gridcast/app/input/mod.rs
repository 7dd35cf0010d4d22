//! What the player is pressing.

mod action;
mod bindings;
mod chords;
mod control;
mod map_controls;
mod mouse;

use std::collections::HashMap;

pub use action::Action;
pub use bindings::Bindings;
pub use control::{Control, Device, Wheel};
pub use map_controls::MapControls;
pub use mouse::Mouse;

/// A control goes down past the first strength and up below the second, so a trembling stick presses once.
const DOWN_AND_UP: [f64; 2] = [0.5, 0.3];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Pressed,
    Released,
}

#[derive(Clone, Default)]
pub struct Input {
    /// Each control's strength from 0 to 1, and whether it counts as down.
    controls: HashMap<Control, (f64, bool)>,
    /// Where the latest press came from.
    last_device: Device,
}

impl Input {
    /// Takes a control's travel, from 0 to 1. Travel within `dead_zone` is noise.
    pub fn set(&mut self, control: Control, travel: f64, dead_zone: f64) -> Option<Edge> {
        let (strength, is_down) = self.controls.entry(control).or_default();
        *strength = ((travel - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
        let was_down = std::mem::replace(is_down, *strength > DOWN_AND_UP[usize::from(*is_down)]);
        if *is_down && !was_down {
            self.last_device = control.device();
        }
        (*is_down != was_down).then_some(if was_down {
            Edge::Released
        } else {
            Edge::Pressed
        })
    }

    /// How hard an action is asked for, from 0 to 1.
    pub fn strength(&self, action: Action, bindings: &Bindings) -> f64 {
        let states =
            controls_of(action, bindings).filter_map(|control| self.controls.get(&control));
        states.fold(0.0, |most, &(strength, _)| strength.max(most))
    }

    pub fn is_down(&self, action: Action, bindings: &Bindings) -> bool {
        controls_of(action, bindings).any(|control| self.is_held(control))
    }

    fn is_held(&self, control: Control) -> bool {
        self.controls.get(&control).is_some_and(|state| state.1)
    }

    /// Forgets one control, or its press would carry from a menu into the game.
    pub fn release(&mut self, control: Control) {
        self.controls.remove(&control);
    }

    pub fn release_all(&mut self) {
        self.controls.clear();
    }
}

fn controls_of(action: Action, bindings: &Bindings) -> impl Iterator<Item = Control> {
    let bound = bindings.controls(action).iter().copied();
    bound.chain([Control::Touch(action)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Pad;

    #[test]
    fn a_trembling_stick_neither_moves_nor_presses_twice() {
        let (mut input, bindings) = (Input::default(), Bindings::default());
        let stick = Control::Pad(Pad::LeftStickUp);
        assert_eq!(input.set(stick, 0.19, 0.2), None);
        assert_eq!(input.strength(Action::Forward, &bindings), 0.0);
        let edges = [0.62, 0.58, 0.62, 0.1].map(|travel| input.set(stick, travel, 0.2));
        assert_eq!(
            edges,
            [Some(Edge::Pressed), None, None, Some(Edge::Released)]
        );
    }
}
