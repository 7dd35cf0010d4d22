//! How shaders read the arrays of `shaders/lookups_sampled.wgsl`.

use wgpu::{Device, DeviceType};

/// The storage textures that the world of a frame with heights then reads, which is the most.
const STORED_AT_ONCE: u32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lookups {
    /// As sampled textures, which every device allows, and which a card's caches are made for.
    Sampled,
    /// As storage textures. A software adapter then works out no mip level for each pixel.
    Stored,
}

impl Lookups {
    pub fn on(device: &Device) -> Self {
        let has_room = device.limits().max_storage_textures_per_shader_stage >= STORED_AT_ONCE;
        if has_room && device.adapter_info().device_type == DeviceType::Cpu {
            Self::Stored
        } else {
            Self::Sampled
        }
    }

    pub fn source(self) -> &'static str {
        match self {
            Self::Sampled => include_str!("../../../shaders/lookups_sampled.wgsl"),
            Self::Stored => include_str!("../../../shaders/lookups_stored.wgsl"),
        }
    }
}
