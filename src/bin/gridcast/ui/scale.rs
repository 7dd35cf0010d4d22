//! From a theme's units to a frame's pixels.

use super::theme::Theme;

/// x, y, width and height, in units.
pub type Area = [f64; 4];

/// Where the stage, which is the part of a frame that is drawn on, lies in a frame of one size.
#[derive(Clone, Copy)]
pub struct Scale {
    /// Width and height in pixels.
    pub frame: [u32; 2],
    /// Width and height in pixels. It is in the middle of the frame.
    pub stage: [u32; 2],
    pub pixels_per_unit: f64,
    least_pixels: i32,
}

impl Scale {
    pub fn new(frame @ [width, height]: [u32; 2], theme: &Theme) -> Self {
        let stage = if theme.is_letterboxed {
            [width.min(2 * height), height.min((3 * width).div_ceil(4))]
        } else {
            frame
        };
        let [across, down] = [0, 1].map(|axis| f64::from(stage[axis]) / theme.least_size[axis]);
        Self {
            frame,
            stage,
            pixels_per_unit: across.min(down),
            least_pixels: theme.least_pixels,
        }
    }

    /// The stage's width and height in units.
    pub fn size(&self) -> [f64; 2] {
        self.stage
            .map(|side| f64::from(side) / self.pixels_per_unit)
    }

    /// A length in pixels.
    pub fn length(&self, units: f64) -> i32 {
        (units * self.pixels_per_unit).round() as i32
    }

    /// The pixel of the frame at a point of the stage.
    pub fn point(&self, point: [f64; 2]) -> [i32; 2] {
        let margin = |axis: usize| (self.frame[axis] - self.stage[axis]) as i32 / 2;
        [0, 1].map(|axis| margin(axis) + self.length(point[axis]))
    }

    /// An area in pixels. It rounds edges, not sizes, so that neighbours meet.
    pub fn area(&self, [x, y, width, height]: Area) -> [i32; 4] {
        let [left, top] = self.point([x, y]);
        let [right, bottom] = self.point([x + width, y + height]);
        let [width, height] = [right - left, bottom - top].map(|side| side.max(self.least_pixels));
        [left, top, width, height]
    }
}
