//! The shaders, compiled on first use for each set of features.

use std::collections::HashMap;

use wgpu::{
    BindGroupLayout, BindingType, ComputePipeline, Device, PipelineLayout, RenderPipeline,
    ShaderStages, StorageTextureAccess, TextureFormat,
};

use crate::render::job::Features;

pub const SOURCE: &str = concat!(
    include_str!("../../../shaders/fixed.wgsl"),
    include_str!("../../../shaders/records.wgsl"),
    include_str!("../../../shaders/packing.wgsl"),
    include_str!("../../../shaders/bindings.wgsl"),
    include_str!("../../../shaders/screen.wgsl"),
    include_str!("../../../shaders/rays.wgsl"),
    include_str!("../../../shaders/walk.wgsl"),
    include_str!("../../../shaders/walls.wgsl"),
    include_str!("../../../shaders/rows.wgsl"),
    include_str!("../../../shaders/planes.wgsl"),
    include_str!("../../../shaders/sky.wgsl"),
    include_str!("../../../shaders/sprites.wgsl"),
    include_str!("../../../shaders/sampler.wgsl"),
    include_str!("../../../shaders/light.wgsl"),
    include_str!("../../../shaders/overlay.wgsl"),
    include_str!("../../../shaders/target.wgsl"),
    include_str!("../../../shaders/compute.wgsl"),
    include_str!("../../../shaders/world.wgsl"),
    include_str!("../../../shaders/compose.wgsl"),
);

/// Columns in a workgroup of rays, and under one quad.
pub const GROUP: u32 = 64;
pub const ROWS_IN_WORKGROUP: u32 = 64;
/// The tables in bind group 0, after the parameters.
pub const TABLES: usize = 9;

/// Passes that bind the same things in group 1.
#[derive(Clone, Copy)]
pub enum Stage {
    Rays,
    Light,
    World,
    Compose,
}

impl Stage {
    /// As in `shaders/bindings.wgsl`. A texture is written at 8 more than where it is read.
    pub fn bindings(self) -> &'static [u32] {
        match self {
            Stage::Rays => &[8, 9, 10, 11],
            Stage::Light => &[0, 3, 12],
            Stage::World => &[0, 1, 2, 3, 4],
            Stage::Compose => &[5],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kernel {
    Rays,
    Rows,
    Light,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Drawing {
    Planes,
    Walls,
    Edges,
    Layers,
    Sprites,
    Frame,
}

pub struct Pipelines {
    device: Device,
    module: wgpu::ShaderModule,
    pub tables_layout: BindGroupLayout,
    layouts: [(BindGroupLayout, PipelineLayout); 4],
    kernels: HashMap<(Kernel, Features), ComputePipeline>,
    drawings: HashMap<(Drawing, Features, TextureFormat), RenderPipeline>,
}

fn sampled(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

fn stored(access: StorageTextureAccess, format: TextureFormat) -> BindingType {
    BindingType::StorageTexture {
        access,
        format,
        view_dimension: wgpu::TextureViewDimension::D2,
    }
}

fn group_layout(
    device: &Device,
    storage_users: ShaderStages,
    bindings: impl Iterator<Item = (u32, BindingType)>,
) -> BindGroupLayout {
    let entry = |(binding, ty): (u32, BindingType)| {
        // A stage may see only four storage textures.
        let is_storage = matches!(ty, BindingType::StorageTexture { .. });
        let visibility = if is_storage {
            storage_users
        } else {
            ShaderStages::COMPUTE | ShaderStages::VERTEX_FRAGMENT
        };
        wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        }
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &bindings.map(entry).collect::<Vec<_>>(),
    })
}

fn constants(features: Features, is_srgb: bool) -> [(&'static str, f64); 8] {
    let Features {
        smooth,
        shaded,
        layers,
        flat,
        sky,
        supersampled,
        depth,
        ..
    } = features;
    [
        ("SMOOTH", smooth),
        ("SHADED", shaded),
        ("LAYERS", layers),
        ("FLAT", flat),
        ("SKY", sky),
        ("SUPERSAMPLED", supersampled),
        ("DEPTH", depth),
        ("SRGB", is_srgb),
    ]
    .map(|(name, is_on)| (name, f64::from(is_on)))
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        let integers = sampled(wgpu::TextureSampleType::Uint);
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let [[read_word, read_record], [write_word, write_record]] = [
            StorageTextureAccess::ReadOnly,
            StorageTextureAccess::WriteOnly,
        ]
        .map(|access| {
            [TextureFormat::R32Uint, TextureFormat::Rgba32Uint].map(|format| stored(access, format))
        });
        let tables = [uniform, read_word]
            .into_iter()
            .chain([integers; TABLES - 1]);
        let tables_layout = group_layout(device, ShaderStages::FRAGMENT, (0..).zip(tables));
        let type_of = |binding: u32| match binding {
            0 | 3 => read_record,
            1 | 2 => integers,
            4 => read_word,
            5 => sampled(wgpu::TextureSampleType::Float { filterable: false }),
            12 => write_word,
            _ => write_record,
        };
        let layouts = [Stage::Rays, Stage::Light, Stage::World, Stage::Compose].map(|stage| {
            let users = if matches!(stage, Stage::World) {
                ShaderStages::FRAGMENT
            } else {
                ShaderStages::COMPUTE
            };
            let own = group_layout(
                device,
                users,
                stage
                    .bindings()
                    .iter()
                    .map(|&binding| (binding, type_of(binding))),
            );
            let bind_group_layouts = &[Some(&tables_layout), Some(&own)];
            let whole = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts,
                immediate_size: 0,
            });
            (own, whole)
        });
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("gridcast"),
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        Self {
            device: device.clone(),
            module,
            tables_layout,
            layouts,
            kernels: HashMap::new(),
            drawings: HashMap::new(),
        }
    }

    pub fn layout(&self, stage: Stage) -> &BindGroupLayout {
        &self.layouts[stage as usize].0
    }

    pub fn kernel(&mut self, kernel: Kernel, features: Features) -> &ComputePipeline {
        // Features that a shader does not read must not make it compile again.
        let (
            Features {
                shaded,
                layers,
                sky,
                ..
            },
            none,
        ) = (features, Features::default());
        let (name, stage, features) = match kernel {
            Kernel::Rays => (
                "cast_rays",
                Stage::Rays,
                Features {
                    shaded,
                    layers,
                    sky,
                    ..none
                },
            ),
            Kernel::Rows => ("set_up_rows", Stage::Rays, Features { shaded, ..none }),
            Kernel::Light => ("light_rows", Stage::Light, Features { shaded, ..none }),
        };
        self.kernels.entry((kernel, features)).or_insert_with(|| {
            self.device
                .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(name),
                    layout: Some(&self.layouts[stage as usize].1),
                    module: &self.module,
                    entry_point: Some(name),
                    compilation_options: wgpu::PipelineCompilationOptions {
                        constants: &constants(features, false),
                        zero_initialize_workgroup_memory: false,
                    },
                    cache: None,
                })
        })
    }

    pub fn drawing(
        &mut self,
        drawing: Drawing,
        features: Features,
        format: TextureFormat,
    ) -> &RenderPipeline {
        let Features {
            smooth,
            shaded,
            layers,
            flat,
            sky,
            supersampled,
            depth,
            ..
        } = features;
        let surface = Features {
            smooth,
            shaded,
            depth,
            ..Features::default()
        };
        let (name, stage, features) = match drawing {
            Drawing::Planes => (
                "planes",
                Stage::World,
                Features {
                    flat,
                    sky,
                    ..surface
                },
            ),
            Drawing::Walls => ("walls", Stage::World, surface),
            Drawing::Edges => ("edges", Stage::World, surface),
            Drawing::Layers => ("layers", Stage::World, surface),
            Drawing::Sprites => (
                "sprites",
                Stage::World,
                Features {
                    layers,
                    sky,
                    ..surface
                },
            ),
            Drawing::Frame => (
                "frame",
                Stage::Compose,
                Features {
                    supersampled,
                    ..Features::default()
                },
            ),
        };
        self.drawings
            .entry((drawing, features, format))
            .or_insert_with(|| {
                let constants = &constants(features, format != format.remove_srgb_suffix());
                let compilation_options = wgpu::PipelineCompilationOptions {
                    constants,
                    ..Default::default()
                };
                self.device
                    .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                        label: Some(name),
                        layout: Some(&self.layouts[stage as usize].1),
                        vertex: wgpu::VertexState {
                            module: &self.module,
                            entry_point: Some(&format!("place_{name}")),
                            compilation_options: compilation_options.clone(),
                            buffers: &[],
                        },
                        primitive: wgpu::PrimitiveState {
                            topology: wgpu::PrimitiveTopology::TriangleStrip,
                            ..Default::default()
                        },
                        depth_stencil: None,
                        multisample: wgpu::MultisampleState::default(),
                        fragment: Some(wgpu::FragmentState {
                            module: &self.module,
                            entry_point: Some(&format!("draw_{name}")),
                            compilation_options,
                            targets: &[Some(format.into())],
                        }),
                        multiview_mask: None,
                        cache: None,
                    })
            })
    }
}
