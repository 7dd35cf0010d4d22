//! The renderers, through the public API.

pub mod agreement;
mod awaiting;
mod changes;
mod depth_buffer;
mod effects;
mod embed;
mod empty;
mod faces;
mod filtering;
mod geometry;
mod handles;
mod heights;
mod kit;
mod limits;
pub mod random;
pub mod relief;
mod render_scale;
mod shimmer;
mod skyline;
mod tints;
