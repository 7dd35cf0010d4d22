//! Holding the mouse pointer inside the window.

use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

#[derive(Default)]
pub struct Pointer {
    grab: Option<CursorGrabMode>,
    /// A report whose echo has not come yet.
    unechoed: Option<[f64; 2]>,
    /// We have moved the pointer, and the next report may count that as the player's movement.
    is_warped: bool,
}

impl Pointer {
    /// A grab that fails is tried again on the next call: the window may not be on the screen yet.
    pub fn hold(&mut self, window: &Window, is_wanted: bool) {
        if is_wanted == self.grab.is_some() {
            return;
        }
        if !is_wanted {
            // There is nothing to be done about a grab that will not end.
            let _ = window.set_cursor_grab(CursorGrabMode::None);
        }
        // macOS locks the pointer where it stands, and a click outside the window would go to another
        // program. Moving it ends a lock, so that comes first.
        if is_wanted && cfg!(target_os = "macos") {
            let size = window.inner_size();
            let middle = PhysicalPosition::new(size.width / 2, size.height / 2);
            self.is_warped = window.set_cursor_position(middle).is_ok();
        }
        self.grab = is_wanted
            .then(|| grab(|mode| window.set_cursor_grab(mode).is_ok()))
            .flatten();
        window.set_cursor_visible(self.grab.is_none());
    }

    /// Whether a report of the mouse is the player's own movement.
    pub fn is_movement(&mut self, report: [f64; 2]) -> bool {
        !std::mem::take(&mut self.is_warped) && !self.is_echo(report)
    }

    /// X11 sends each report of the mouse twice while the pointer is confined. Wayland locks it instead.
    fn is_echo(&mut self, report: [f64; 2]) -> bool {
        let has_echoes = cfg!(not(any(windows, target_os = "macos")))
            && self.grab == Some(CursorGrabMode::Confined);
        let is_echo = self.unechoed == Some(report);
        self.unechoed = (has_echoes && !is_echo).then_some(report);
        is_echo
    }
}

/// X11 cannot lock the pointer, and macOS cannot confine it.
fn grab(set: impl Fn(CursorGrabMode) -> bool) -> Option<CursorGrabMode> {
    [CursorGrabMode::Locked, CursorGrabMode::Confined]
        .into_iter()
        .find(|&mode| set(mode))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_kind_of_grab_will_do_and_neither_is_needed() {
        assert_eq!(grab(|_| true), Some(CursorGrabMode::Locked));
        assert_eq!(
            grab(|mode| mode == CursorGrabMode::Confined),
            Some(CursorGrabMode::Confined)
        );
        assert_eq!(grab(|_| false), None);
    }

    #[test]
    fn the_leap_to_the_middle_of_the_window_does_not_turn_the_player() {
        let mut pointer = Pointer {
            is_warped: true,
            ..Pointer::default()
        };
        let reports = [[-700.0, 90.0], [2.0, 0.0]];
        assert_eq!(
            reports.map(|report| pointer.is_movement(report)),
            [false, true]
        );
    }
}
