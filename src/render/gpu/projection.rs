//! A frame's projection as a matrix, for a host's own triangles.

use crate::each::Each;
use crate::fixed::{Q8_ONE, TILE, UNIT, height_in_tiles};
use crate::render::job::Job;

/// The near plane is no nearer than this, Q.20, as a depth buffer's precision falls with it.
pub const LEAST_NEAR: u32 = TILE / 64;

/// A row of a matrix: the factors of x, y, height and 1.
type MatrixRow = [f64; 4];

fn in_tiles(length: impl Into<f64>) -> f64 {
    length.into() / f64::from(TILE)
}

/// The depths that become 0 and 1, in tiles, as `shaders/depth_buffer.wgsl` has them.
fn near_and_far(job: &Job<'_>) -> [f64; 2] {
    let near = job.params.near.max(LEAST_NEAR.min(job.params.far / 2));
    [near, job.params.far.max(near + 1)].each(in_tiles)
}

/// How far a point is to the right of the eye, above it and ahead of it.
fn view_rows(job: &Job<'_>) -> [MatrixRow; 3] {
    let params = &job.params;
    // The map in a job has a cell of padding.
    let [x, y] = params.eye.each(|part| in_tiles(part) - 1.0);
    let [east, south] = params
        .forward
        .each(|part| f64::from(part) / f64::from(UNIT));
    let eye_level = if job.features.heights {
        height_in_tiles(params.eye_height)
    } else {
        1.0 - in_tiles(params.eye_to_ceiling)
    };
    [
        [-south, east, 0.0, south * x - east * y],
        [0.0, 0.0, 1.0, -eye_level],
        [east, south, 0.0, -east * x - south * y],
    ]
}

/// The columns of the matrix from the map to clip space. It is made from the job's rounded
/// numbers, and not from the view's, so that it agrees with the picture.
pub fn view_projection(job: &Job<'_>) -> [[f32; 4]; 4] {
    let params = &job.params;
    let [right, up, ahead] = view_rows(job);
    let [near, far] = near_and_far(job);
    let [across, upward] = [0, 1].each(|axis| {
        let half_frame = f64::from(params.size[axis]) / 2.0;
        f64::from(params.focal[axis]) / f64::from(Q8_ONE) / half_frame
    });
    // Looking up or down moves the horizon, which shears the picture. It is in half pixels.
    let shear = 1.0 - f64::from(params.horizon) / f64::from(params.size[1]);
    let to_near_plane: MatrixRow = [0.0, 0.0, 0.0, near];
    std::array::from_fn(|column| {
        [
            across * right[column],
            upward * up[column] + shear * ahead[column],
            (ahead[column] - to_near_plane[column]) * far / (far - near),
            ahead[column],
        ]
        .each(|factor| factor as f32)
    })
}
