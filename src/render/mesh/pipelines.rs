//! The peer's pipelines and samplers, for one look.

use wgpu::{
    AddressMode, BindGroupLayout, BindingType, Device, FilterMode, MipmapFilterMode,
    RenderPipeline, Sampler, TextureFormat,
};

use super::Filtering;
use super::model::Vertex;
use crate::{Filter, View};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// As many as our smooth filter takes.
const MOST_TAPS: u16 = 4;

pub struct Pipelines {
    pub view_layout: BindGroupLayout,
    pub picture_layout: BindGroupLayout,
    pub solid: RenderPipeline,
    pub cutout: RenderPipeline,
    pub sprite: RenderPipeline,
    pub sky: RenderPipeline,
}

fn group_layout(device: &Device, types: &[BindingType]) -> BindGroupLayout {
    let entries = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &Vec::from_iter(entries),
    })
}

impl Pipelines {
    pub fn new(device: &Device, view: &View<'_>, format: TextureFormat) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let view_layout = group_layout(device, &[uniform, texture, sampler, sampler, sampler]);
        let picture_layout = group_layout(device, &[texture]);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&view_layout), Some(&picture_layout)],
            immediate_size: 0,
        });
        let module = &device.create_shader_module(wgpu::include_wgsl!("mesh.wgsl"));
        let options = wgpu::PipelineCompilationOptions {
            constants: &[
                ("LIT", view.lighting.into()),
                ("FOGGY", view.fog.is_some().into()),
            ],
            ..Default::default()
        };
        let vertices = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x3],
        })];
        let compile = |place: &str, draw: &str, buffers| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(draw),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(place),
                    compilation_options: options.clone(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState {
                    front_face: wgpu::FrontFace::Cw,
                    cull_mode: Some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(draw),
                    compilation_options: options.clone(),
                    targets: &[Some(format.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            solid: compile("place", "draw_solid", &vertices),
            cutout: compile("place", "draw_cutout", &vertices),
            sprite: compile("place", "draw_sprite", &vertices),
            sky: compile("place_sky", "draw_sky", &[]),
            view_layout,
            picture_layout,
        }
    }
}

/// For the light map, for surfaces that repeat, and for sprites and the sky, which face the eye.
pub fn samplers(device: &Device, filter: Filter, filtering: Filtering) -> [Sampler; 3] {
    let blending = |mode: FilterMode| wgpu::SamplerDescriptor {
        mag_filter: mode,
        min_filter: mode,
        ..Default::default()
    };
    let clamped = match filter {
        Filter::Nearest => wgpu::SamplerDescriptor {
            lod_max_clamp: 0.0,
            ..blending(FilterMode::Nearest)
        },
        Filter::Mipmap => blending(FilterMode::Nearest),
        Filter::Smooth => blending(FilterMode::Linear),
    };
    let mut repeating = wgpu::SamplerDescriptor {
        address_mode_u: AddressMode::Repeat,
        address_mode_v: AddressMode::Repeat,
        ..clamped.clone()
    };
    if (filter, filtering) == (Filter::Smooth, Filtering::Anisotropic) {
        // wgpu allows anisotropy only with a blend of two mip levels.
        repeating.mipmap_filter = MipmapFilterMode::Linear;
        repeating.anisotropy_clamp = MOST_TAPS;
    }
    [blending(FilterMode::Linear), repeating, clamped].map(|it| device.create_sampler(&it))
}
