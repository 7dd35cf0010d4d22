//! The renderers, through the public API.

mod agreement;
mod awaiting;
mod effects;
mod embed;
mod faces;
mod geometry;
mod heights;
mod kit;
mod limits;
mod random;
mod relief;
mod shimmer;
mod skyline;
