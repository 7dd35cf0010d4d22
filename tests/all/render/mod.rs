//! The renderers, through the public API.

mod agreement;
mod effects;
mod embed;
mod geometry;
mod kit;
mod random;
mod shimmer;
