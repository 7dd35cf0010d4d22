//! The wgpu back end. Its rules are in `shaders/`.

pub mod adapter;
mod audit;
mod bins;
mod canvas;
mod depth_buffer;
pub mod device;
mod inputs;
mod lookups;
mod mirror;
pub mod offscreen;
pub mod passes;
mod pipelines;
mod plan;
pub mod projection;
mod shaders;
mod slices;
mod stores;
#[cfg(test)]
mod tests;
pub mod textures;
mod tiles;
#[cfg(test)]
mod twins;
