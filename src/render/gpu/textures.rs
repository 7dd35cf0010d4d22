//! The textures that carry one pass's results to the next.

use wgpu::{
    BindGroup, BindGroupLayout, Device, Texture, TextureFormat, TextureUsages, TextureView,
};

use super::pipelines::{GROUP, Pipelines, Stage};
use crate::records::{MAX_LAYERS, Params};

pub fn create(
    device: &Device,
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> Texture {
    device.create_texture(&wgpu::TextureDescriptor {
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
    })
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

/// The records of a world of one size.
pub struct Records {
    pub size: [u32; 2],
    /// Walls, columns, groups, rows and probes, in the order of their bindings.
    pub textures: [Texture; 5],
    pub for_rays: BindGroup,
    pub for_light: BindGroup,
    pub for_world: BindGroup,
}

impl Records {
    pub fn new(device: &Device, pipelines: &Pipelines, params: &Params) -> Self {
        let [width, height] = params.size;
        let usage = TextureUsages::STORAGE_BINDING
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC;
        let records = |label: &str, size: [u32; 2]| {
            create(device, label, size, TextureFormat::Rgba32Uint, usage)
        };
        let textures = [
            records("walls", [width, 3 * (1 + MAX_LAYERS as u32)]),
            records("columns", [width, 1]),
            records("groups", [width.div_ceil(GROUP), 1]),
            records("rows", [height, 2]),
            create(
                device,
                "probes",
                [params.probes_across(), height],
                TextureFormat::R32Uint,
                usage,
            ),
        ];
        let group = |stage: Stage| {
            let bound: Vec<_> = stage
                .bindings()
                .iter()
                .map(|&binding| (binding, &textures[binding as usize % 8]))
                .collect();
            bind(device, pipelines.layout(stage), None, &bound)
        };
        Self {
            size: params.size,
            for_rays: group(Stage::Rays),
            for_light: group(Stage::Light),
            for_world: group(Stage::World),
            textures,
        }
    }
}

/// Where the world is drawn when it has still to be scaled down or overlaid.
pub struct Canvas {
    pub texture: Texture,
    pub view: TextureView,
    pub for_compose: BindGroup,
}

impl Canvas {
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub fn new(device: &Device, pipelines: &Pipelines, size: [u32; 2]) -> Self {
        let texture = create(
            device,
            "world",
            size,
            Self::FORMAT,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        );
        let for_compose = bind(
            device,
            pipelines.layout(Stage::Compose),
            None,
            &[(Stage::Compose.bindings()[0], &texture)],
        );
        Self {
            view: view_of(&texture),
            for_compose,
            texture,
        }
    }
}
