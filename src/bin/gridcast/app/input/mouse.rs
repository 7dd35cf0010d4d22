//! Turns what a system says of its mouse into movement and wheel notches.

use super::Wheel;
use crate::host::Scroll;

/// No mouse moves this many counts in one report, so a report past it is a position.
const LEAST_POSITION: f64 = 4096.0;
/// Positions run to 65,536 across a screen, taken to be 2,048 counts wide.
const POSITIONS_PER_COUNT: f64 = 32.0;
/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PIXELS: f64 = 50.0;
const MOST_NOTCHES: f64 = 16.0;

#[derive(Default)]
pub struct Mouse {
    /// The last report, while reports are positions.
    position: Option<[f64; 2]>,
    scrolled: [f64; 2],
}

impl Mouse {
    /// The counts moved. Virtual machines and remote desktops report positions as if they were movement.
    pub fn movement(&mut self, report: [f64; 2]) -> [f64; 2] {
        let [x, y] = report;
        let is_position = x.min(y) >= 0.0 && (self.position.is_some() || x.max(y) > LEAST_POSITION);
        match std::mem::replace(&mut self.position, is_position.then_some(report)) {
            _ if !is_position => report,
            Some([last_x, last_y]) => {
                [x - last_x, y - last_y].map(|moved| moved / POSITIONS_PER_COUNT)
            }
            None => [0.0; 2],
        }
    }

    /// The whole notches that a scroll completes.
    pub fn notches(&mut self, scroll: Scroll) -> Vec<Wheel> {
        let amounts = match scroll {
            Scroll::Notches(notches) => notches,
            Scroll::Pixels(pixels) => pixels.map(|pixels| pixels / NOTCH_PIXELS),
        };
        let mut notches = Vec::new();
        for (axis, ways) in [[Wheel::Right, Wheel::Left], [Wheel::Down, Wheel::Up]]
            .into_iter()
            .enumerate()
        {
            let total = self.scrolled[axis] + amounts[axis];
            self.scrolled[axis] = total.fract();
            notches.extend(std::iter::repeat_n(
                ways[usize::from(total > 0.0)],
                total.abs().min(MOST_NOTCHES) as usize,
            ));
        }
        notches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_reported_as_movement_do_not_spin_the_view() {
        let mut mouse = Mouse::default();
        assert_eq!(mouse.movement([12.0, 3.0]), [12.0, 3.0]);
        assert_eq!(mouse.movement([39_000.0, 20_000.0]), [0.0, 0.0]);
        assert_eq!(mouse.movement([39_064.0, 19_968.0]), [2.0, -1.0]);
        assert_eq!(mouse.movement([-5.0, 0.0]), [-5.0, 0.0]);
    }

    #[test]
    fn small_scrolls_add_up_to_notches() {
        let mut mouse = Mouse::default();
        let nudge = Scroll::Pixels([0.0, -30.0]);
        assert_eq!(mouse.notches(nudge), []);
        assert_eq!(mouse.notches(nudge), [Wheel::Down]);
        assert_eq!(
            Mouse::default().notches(Scroll::Notches([0.0, 2.0])),
            [Wheel::Up; 2]
        );
    }
}
