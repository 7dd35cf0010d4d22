//! Where the view and the buttons are in a frame of any size.

use gridcast::{Lens, crawler};

use super::input::Input;

/// Lengths here are in units, of which the stage is at least this many wide and high.
const STAGE: [f64; 2] = [320.0, 180.0];
pub const MARGIN: f64 = 4.0;
pub const BUTTON: f64 = 15.0;
const BUTTONS: [[Input; 4]; 2] = [
    [
        Input::Attack,
        Input::TurnLeft,
        Input::Forward,
        Input::TurnRight,
    ],
    [Input::Use, Input::StepLeft, Input::Back, Input::StepRight],
];
/// x, y, width and height in units.
pub type Place = [f64; 4];

/// The layout for one size of frame. The stage is the middle of it, from 4:3 to 2:1, and the rest is black.
pub struct Layout {
    pub frame: [u32; 2],
    stage: [u32; 2],
    pub pixels_per_unit: f64,
}

impl Layout {
    pub fn new(frame @ [width, height]: [u32; 2]) -> Self {
        let stage = [width.min(2 * height), height.min((3 * width).div_ceil(4))];
        let pixels_per_unit = (f64::from(stage[0]) / STAGE[0]).min(f64::from(stage[1]) / STAGE[1]);
        Self {
            frame,
            stage,
            pixels_per_unit,
        }
    }

    /// The crawler's lens, fitted to the stage.
    pub fn lens(&self) -> Lens {
        let lens = crawler::lens([self.stage[0], self.frame[1]]);
        lens.with_horizon(
            0.5 + (lens.horizon() - 0.5) * f64::from(self.stage[1]) / f64::from(self.frame[1]),
        )
    }

    pub fn button_at(&self, [x, y]: [i32; 2]) -> Option<Input> {
        self.buttons().find_map(|(input, place)| {
            let [left, top, width, height] = self.pixels(place);
            ((left..left + width).contains(&x) && (top..top + height).contains(&y)).then_some(input)
        })
    }

    pub fn buttons(&self) -> impl Iterator<Item = (Input, Place)> {
        let [width, height] = self.units();
        let (left, top) = (
            width - MARGIN - 4.0 * BUTTON,
            height - MARGIN - 2.0 * BUTTON,
        );
        (0..8).map(move |index| {
            let (row, column) = (index / 4, index % 4);
            (
                BUTTONS[row][column],
                [
                    left + column as f64 * BUTTON,
                    top + row as f64 * BUTTON,
                    BUTTON,
                    BUTTON,
                ],
            )
        })
    }

    pub fn units(&self) -> [f64; 2] {
        self.stage
            .map(|side| f64::from(side) / self.pixels_per_unit)
    }

    pub fn pixels(&self, [x, y, width, height]: Place) -> [i32; 4] {
        let at = |axis: usize, units: f64| {
            (units * self.pixels_per_unit).round() as i32
                + (self.frame[axis] - self.stage[axis]) as i32 / 2
        };
        [
            at(0, x),
            at(1, y),
            at(0, x + width) - at(0, x),
            at(1, y + height) - at(1, y),
        ]
    }
}
