//! The mouse wheel under X11.

use std::ops::RangeInclusive;

/// Where a wheel has no smooth axis, as in many virtual machines, each notch is a click of one of these.
const WHEEL_BUTTONS: RangeInclusive<u32> = 4..=7;

/// winit reports a scroll for both the press and the release of a wheel's button. The device's own
/// report comes just before each, and says which it is.
#[derive(Default)]
pub struct Wheel {
    is_releasing: bool,
}

impl Wheel {
    pub fn note_x11_button(&mut self, button: u32, is_down: bool) {
        self.is_releasing = WHEEL_BUTTONS.contains(&button) && !is_down;
    }

    /// Whether the scroll that has just come is the end of a notch that was counted.
    pub fn is_echo(&mut self) -> bool {
        std::mem::take(&mut self.is_releasing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_of_a_wheel_button_counts_once_and_smooth_scrolls_all_count() {
        let mut wheel = Wheel::default();
        let echoes = [true, false, true, false].map(|is_down| {
            wheel.note_x11_button(5, is_down);
            wheel.is_echo()
        });
        assert_eq!(echoes, [false, true, false, true]);
        wheel.note_x11_button(1, false);
        assert_eq!([wheel.is_echo(), wheel.is_echo()], [false, false]);
    }
}
