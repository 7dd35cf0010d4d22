//! A view as its frame has it after rounding, in tiles and pixels. Sprites and queries share it.

use super::params;
use crate::each::Each;
use crate::error::Result;
use crate::fixed::{Q8_ONE, TILE, UNIT, height_in_tiles};
use crate::records::Params;
use crate::render::job::Job;
use crate::{Scene, View};

pub struct Projection {
    pub eye: [f64; 2],
    pub eye_height: f64,
    pub forward: [f64; 2],
    pub focal: [f64; 2],
    /// Where the line of sight meets the frame.
    pub centre: [f64; 2],
}

impl Projection {
    pub fn of(job: &Job<'_>) -> Self {
        Self::new(job.view, &job.params, job.features.heights)
    }

    /// Checks a view, and gives the projection of its depths, which are never scaled.
    pub fn of_depths(scene: &Scene, view: &View<'_>) -> Result<Self> {
        params::check(view)?;
        let features = params::features(scene, view, true);
        let params = params::without_sky(scene, view, features);
        Ok(Self::new(view, &params, features.heights))
    }

    fn new(view: &View<'_>, params: &Params, has_heights: bool) -> Self {
        Self {
            eye: (params.eye).each(|part| f64::from(part) / f64::from(TILE) - 1.0),
            eye_height: if has_heights {
                height_in_tiles(params.eye_height)
            } else {
                view.eye_level()
            },
            forward: (params.forward).each(|part| f64::from(part) / f64::from(UNIT)),
            focal: (params.focal).each(|focal| f64::from(focal) / f64::from(Q8_ONE)),
            centre: [
                f64::from(params.size[0]) / 2.0,
                f64::from(params.horizon) / 2.0,
            ],
        }
    }

    /// A point's x and y on the screen and its depth, if it is ahead of the eye.
    pub fn project(&self, [x, y, height]: [f64; 3]) -> Option<[f64; 3]> {
        let [east, south] = [x - self.eye[0], y - self.eye[1]];
        let depth = east * self.forward[0] + south * self.forward[1];
        let right = south * self.forward[0] - east * self.forward[1];
        let across = self.centre[0] + right / depth * self.focal[0];
        let down = self.centre[1] + (self.eye_height - height) / depth * self.focal[1];
        Some([across, down, depth]).filter(|all| depth > 0.0 && all.iter().all(|it| it.is_finite()))
    }

    /// From the eye to what the middle of a pixel shows at a depth: x, y and height.
    pub fn offset_to(&self, pixel: [u32; 2], depth: f64) -> [f64; 3] {
        let slope =
            |axis: usize| (f64::from(pixel[axis]) + 0.5 - self.centre[axis]) / self.focal[axis];
        let ([east, south], right, down) = (self.forward, slope(0), slope(1));
        [east - south * right, south + east * right, -down].each(|part| part * depth)
    }
}
