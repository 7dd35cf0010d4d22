//! The renderers, through the public API.

pub mod agreement;
mod awaiting;
mod effects;
mod embed;
mod faces;
mod geometry;
mod heights;
mod kit;
mod limits;
pub mod random;
pub mod relief;
mod shimmer;
mod skyline;
