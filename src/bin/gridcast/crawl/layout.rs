//! Where the view and the buttons are in a frame of any size.

use gridcast::{Lens, crawler};

use super::input::Input;
use crate::ui::theme::CRAWLER;
use crate::ui::{Area, Scale};

/// Lengths here are in the units of the crawler's theme.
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

/// The layout for one size of frame.
pub struct Layout {
    scale: Scale,
}

impl Layout {
    pub fn new(frame: [u32; 2]) -> Self {
        Self {
            scale: Scale::new(frame, &CRAWLER),
        }
    }

    pub fn frame(&self) -> [u32; 2] {
        self.scale.frame
    }

    /// The crawler's lens, fitted to the stage.
    pub fn lens(&self) -> Lens {
        let Scale { frame, stage, .. } = self.scale;
        let lens = crawler::lens([stage[0], frame[1]]);
        lens.with_horizon(0.5 + (lens.horizon() - 0.5) * f64::from(stage[1]) / f64::from(frame[1]))
    }

    pub fn button_at(&self, [x, y]: [i32; 2]) -> Option<Input> {
        self.buttons().find_map(|(input, area)| {
            let [left, top, width, height] = self.scale.area(area);
            ((left..left + width).contains(&x) && (top..top + height).contains(&y)).then_some(input)
        })
    }

    pub fn buttons(&self) -> impl Iterator<Item = (Input, Area)> {
        let [width, height] = self.scale.size();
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
}
