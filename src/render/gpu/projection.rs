//! A frame's projection as a matrix, for a host's own triangles.

use crate::each::Each;
use crate::fixed::TILE;
use crate::render::job::Job;
use crate::render::setup::projection::Projection;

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
fn view_rows(projection: &Projection) -> [MatrixRow; 3] {
    let ([x, y], [east, south]) = (projection.eye, projection.forward);
    [
        [-south, east, 0.0, south * x - east * y],
        [0.0, 0.0, 1.0, -projection.eye_height],
        [east, south, 0.0, -east * x - south * y],
    ]
}

/// The columns of the matrix from the map to clip space. It is made from the job's rounded
/// numbers, and not from the view's, so that it agrees with the picture.
pub fn view_projection(job: &Job<'_>) -> [[f32; 4]; 4] {
    let projection = Projection::of(job);
    let [right, up, ahead] = view_rows(&projection);
    let [near, far] = near_and_far(job);
    let half_frame = job.params.size.each(|side| f64::from(side) / 2.0);
    let [across, upward] = [0, 1].each(|axis| projection.focal[axis] / half_frame[axis]);
    // Looking up or down moves the horizon, which shears the picture.
    let shear = 1.0 - projection.centre[1] / half_frame[1];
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
