//! The renderers, through the public API.

mod agreement;
mod random;
