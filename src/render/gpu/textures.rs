//! Makes and binds textures, and keeps those of a world.

use wgpu::{
    BindGroup, BindGroupLayout, Device, Texture, TextureFormat, TextureUsages, TextureView,
};

use super::pipelines::Pipelines;
use super::stores::{Stage, Store};
use crate::records::Params;
use crate::render::job::Job;

/// A flat texture with one mip level.
pub fn describe(
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

pub fn create(
    device: &Device,
    label: &str,
    size: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> Texture {
    device.create_texture(&describe(label, size, format, usage))
}

/// A texture that a frame can be drawn into, and copied from.
pub fn create_target(device: &Device, size: [u32; 2]) -> Texture {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    create(device, "frame", size, TextureFormat::Rgba8Unorm, usage)
}

pub fn view_of(texture: &Texture) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

pub fn bytes_in(texture: &Texture) -> u64 {
    u64::from(texture.width() * texture.height())
        * u64::from(texture.format().block_copy_size(None).unwrap_or(0))
}

pub fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    uniform: Option<&wgpu::Buffer>,
    textures: &[(u32, &Texture)],
) -> BindGroup {
    let views: Vec<_> = textures
        .iter()
        .map(|&(binding, texture)| (binding, view_of(texture)))
        .collect();
    let resources = views
        .iter()
        .map(|(binding, view)| (*binding, wgpu::BindingResource::TextureView(view)));
    let entries: Vec<_> = (uniform
        .map(|buffer| (0, buffer.as_entire_binding()))
        .into_iter()
        .chain(resources))
    .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
    .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

/// The stores of a world of one size, flat or with heights.
pub struct Records {
    pub size: [u32; 2],
    pub has_heights: bool,
    textures: Vec<(Store, Texture)>,
    groups: [Option<BindGroup>; Stage::COUNT],
}

impl Records {
    pub fn new(device: &Device, pipelines: &Pipelines, job: &Job<'_>) -> Self {
        let usage = TextureUsages::STORAGE_BINDING
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC;
        let mut records = Self {
            size: job.params.size,
            has_heights: job.features.heights,
            textures: Vec::new(),
            groups: Default::default(),
        };
        for &stage in Stage::of_world(records.has_heights) {
            let bindings = stage.bindings();
            // One stage writes each store, before any reads it.
            for written in bindings.iter().filter(|binding| binding.is_written) {
                let texture = create_store(device, written.store, &job.params, usage);
                records.textures.push((written.store, texture));
            }
            let bound = bindings
                .iter()
                .filter_map(|binding| Some((binding.number(), records.texture(binding.store)?)));
            let group = bind(
                device,
                pipelines.layout(stage),
                None,
                &Vec::from_iter(bound),
            );
            records.groups[stage as usize] = Some(group);
        }
        records
    }

    pub fn texture(&self, wanted: Store) -> Option<&Texture> {
        let found = self.textures.iter().find(|(store, _)| *store == wanted);
        found.map(|(_, texture)| texture)
    }

    pub fn group(&self, stage: Stage) -> Option<&BindGroup> {
        self.groups[stage as usize].as_ref()
    }

    pub fn bytes(&self) -> u64 {
        let textures = self.textures.iter();
        textures.map(|(_, texture)| bytes_in(texture)).sum()
    }
}

/// A browser would keep the memory until it next collects garbage.
impl Drop for Records {
    fn drop(&mut self) {
        for (_, texture) in &self.textures {
            texture.destroy();
        }
    }
}

fn create_store(device: &Device, store: Store, params: &Params, usage: TextureUsages) -> Texture {
    let label = format!("{store:?}");
    create(device, &label, store.size(params), store.format(), usage)
}
