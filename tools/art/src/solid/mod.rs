//! Models built from signed-distance parts, and a camera to draw them.
//! A tile is 100 units; y is up and a model faces +z.

mod camera;
mod flames;
mod model;
mod shapes;

pub use camera::Camera;
pub use model::{Model, along, place, turn};
