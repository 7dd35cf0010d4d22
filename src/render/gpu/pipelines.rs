//! The shaders, compiled on first use for each set of features.

use std::collections::HashMap;
use std::sync::OnceLock;

use wgpu::{
    BindGroupLayout, BindingType, ComputePipeline, Device, PipelineLayout, PrimitiveTopology,
    RenderPipeline, ShaderModule, ShaderStages, StorageTextureAccess, TextureFormat,
    TextureSampleType,
};

use super::lookups::Lookups;
use super::shaders::{Drawing, EntryPoint, Kernel, flat_source, whole_source};
use super::stores::{Binding, Stage, Store};
use crate::render::job::Features;

/// The tables in bind group 0, after the parameters.
pub const TABLES: usize = 9;

pub struct Pipelines {
    device: Device,
    lookups: Lookups,
    flat_module: ShaderModule,
    whole_module: OnceLock<ShaderModule>,
    pub tables_layout: BindGroupLayout,
    layouts: [OnceLock<(BindGroupLayout, PipelineLayout)>; Stage::COUNT],
    kernels: HashMap<(Kernel, Features), ComputePipeline>,
    drawings: HashMap<(Drawing, Features, TextureFormat), RenderPipeline>,
}

fn sampled(sample_type: TextureSampleType) -> BindingType {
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

fn type_of(Binding { store, is_written }: Binding, lookups: Lookups) -> BindingType {
    if is_written {
        stored(StorageTextureAccess::WriteOnly, store.format())
    } else if store.is_read_as_storage(lookups) {
        stored(StorageTextureAccess::ReadOnly, store.format())
    } else if store == Store::World {
        sampled(TextureSampleType::Float { filterable: false })
    } else {
        sampled(TextureSampleType::Uint)
    }
}

/// Takes each binding's number and type, and who sees it if it is a storage texture. A stage may
/// see only a few of those.
fn group_layout(
    device: &Device,
    bindings: impl Iterator<Item = (u32, (BindingType, ShaderStages))>,
) -> BindGroupLayout {
    let entry = |(binding, (ty, storage_users)): (u32, (BindingType, ShaderStages))| {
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

/// The parameters, and then the tables.
fn tables_layout(device: &Device, lookups: Lookups) -> BindGroupLayout {
    use TextureFormat::{R32Uint, Rgba32Uint};
    let params = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texels = stored(StorageTextureAccess::ReadOnly, R32Uint);
    let table = sampled(TextureSampleType::Uint);
    let lookup = |format: TextureFormat| match lookups {
        Lookups::Sampled => table,
        Lookups::Stored => stored(StorageTextureAccess::ReadOnly, format),
    };
    let [mips, cells, patches, light_samples] =
        [Rgba32Uint, Rgba32Uint, R32Uint, R32Uint].map(lookup);
    let [slabs, billboards, overlay_items, bins] = [table; 4];
    let others: [BindingType; TABLES - 1] = [
        mips,
        cells,
        slabs,
        patches,
        light_samples,
        billboards,
        overlay_items,
        bins,
    ];
    let for_pixels = [params, texels].map(|ty| (ty, ShaderStages::FRAGMENT));
    let for_all = others.map(|ty| (ty, ShaderStages::COMPUTE | ShaderStages::FRAGMENT));
    group_layout(device, (0..).zip(for_pixels.into_iter().chain(for_all)))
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

fn parse(device: &Device, source: &str) -> ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("gridcast"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        let lookups = Lookups::on(device);
        Self {
            device: device.clone(),
            lookups,
            flat_module: parse(device, &flat_source(lookups)),
            whole_module: OnceLock::new(),
            tables_layout: tables_layout(device, lookups),
            layouts: Default::default(),
            kernels: HashMap::new(),
            drawings: HashMap::new(),
        }
    }

    pub fn layout(&self, stage: Stage) -> &BindGroupLayout {
        &self.layouts_of(stage).0
    }

    pub fn kernel(&mut self, kernel: Kernel, features: Features) -> &ComputePipeline {
        let entry_point = kernel.entry_point(features);
        let key = (kernel, entry_point.features);
        if !self.kernels.contains_key(&key) {
            self.kernels.insert(key, self.compile_kernel(&entry_point));
        }
        &self.kernels[&key]
    }

    pub fn drawing(
        &mut self,
        drawing: Drawing,
        features: Features,
        format: TextureFormat,
    ) -> &RenderPipeline {
        let entry_point = drawing.entry_point(features);
        let key = (drawing, entry_point.features, format);
        if !self.drawings.contains_key(&key) {
            let topology = if drawing.is_listed() {
                PrimitiveTopology::TriangleList
            } else {
                PrimitiveTopology::TriangleStrip
            };
            let pipeline = self.compile_drawing(&entry_point, topology, format);
            self.drawings.insert(key, pipeline);
        }
        &self.drawings[&key]
    }

    fn layouts_of(&self, stage: Stage) -> &(BindGroupLayout, PipelineLayout) {
        self.layouts[stage as usize].get_or_init(|| {
            let users = if stage.is_drawn() {
                ShaderStages::FRAGMENT
            } else {
                ShaderStages::COMPUTE
            };
            let bindings = stage.bindings().into_iter();
            let typed =
                bindings.map(|binding| (binding.number(), (type_of(binding, self.lookups), users)));
            let own = group_layout(&self.device, typed);
            let whole = (self.device).create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(&self.tables_layout), Some(&own)],
                immediate_size: 0,
            });
            (own, whole)
        })
    }

    fn module_for(&self, features: Features) -> &ShaderModule {
        if features.heights {
            (self.whole_module).get_or_init(|| parse(&self.device, &whole_source(self.lookups)))
        } else {
            &self.flat_module
        }
    }

    fn compile_kernel(&self, entry_point: &EntryPoint) -> ComputePipeline {
        self.device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry_point.name),
                layout: Some(&self.layouts_of(entry_point.stage).1),
                module: self.module_for(entry_point.features),
                entry_point: Some(entry_point.name),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants(entry_point.features, false),
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            })
    }

    fn compile_drawing(
        &self,
        &EntryPoint {
            name,
            stage,
            features,
        }: &EntryPoint,
        topology: PrimitiveTopology,
        format: TextureFormat,
    ) -> RenderPipeline {
        let module = self.module_for(features);
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &constants(features, format != format.remove_srgb_suffix()),
            ..Default::default()
        };
        let is_depth = format.has_depth_aspect();
        let colour_target = (!is_depth).then(|| Some(format.into()));
        let depth_stencil = is_depth.then(|| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        });
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&self.layouts_of(stage).1),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(&format!("place_{name}")),
                    compilation_options: compilation_options.clone(),
                    buffers: &[],
                },
                primitive: wgpu::PrimitiveState {
                    topology,
                    ..Default::default()
                },
                depth_stencil,
                multisample: wgpu::MultisampleState::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(&format!("draw_{name}")),
                    compilation_options,
                    targets: colour_target.as_slice(),
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}
