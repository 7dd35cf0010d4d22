//! The contenders that draw into a texture.

use anyhow::{Result, ensure};
use gridcast::embed::{GpuRenderer, choose_adapter_async, wgpu};
use gridcast::internal::{Gpu, create_target};

use super::contender::Contender;

/// One triangle over the whole target, in one colour.
const FILL: &str = "
@vertex fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}
@fragment fn draw() -> @location(0) vec4f { return vec4f(0.1, 0.2, 0.3, 1.0); }";

/// A device, and the texture that it draws into.
#[derive(Clone)]
pub struct Rig {
    pub gpu: Gpu,
    pub(super) target: wgpu::Texture,
}

impl Rig {
    pub async fn open([width, height]: [u32; 2]) -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = choose_adapter_async(&instance, None).await?;
        let most = adapter.limits().max_texture_dimension_2d;
        ensure!(
            width.max(height) <= most,
            "--size {width}x{height} is past the adapter's limit of {most} on a side"
        );
        let timestamps = wgpu::Features::TIMESTAMP_QUERY;
        let gpu = Gpu::open_async(&adapter, wgpu::MemoryHints::default(), timestamps).await?;
        let target = gpu.guard(|| create_target(&gpu.device, [width, height]))?;
        Ok(Self { gpu, target })
    }

    pub(super) fn renderer(&self) -> Result<GpuRenderer> {
        let Gpu { device, queue, .. } = &self.gpu;
        Ok(self.gpu.guard(|| GpuRenderer::new(device, queue))?)
    }

    /// It has a renderer of its own.
    pub(super) fn whole_frame(&self, name: &str) -> Result<Contender> {
        let (mut renderer, target) = (self.renderer()?, self.target.clone());
        Ok(Contender::on_gpu(name, &self.gpu, move |lap| {
            Ok(renderer.draw(lap.scene, &lap.view, &target)?)
        }))
    }

    pub(super) fn contenders(&self) -> Result<[Contender; 2]> {
        let (rig, pipeline) = (self.clone(), self.gpu.guard(|| self.fill_pipeline())?);
        Ok([
            self.whole_frame("gpu")?,
            Contender::on_gpu("gpu_fill", &self.gpu, move |_| {
                rig.fill(&pipeline);
                Ok(())
            }),
        ])
    }

    fn fill_pipeline(&self) -> wgpu::RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(FILL.into());
        let module = &self
            .gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("fill"),
                source,
            });
        let compilation_options = wgpu::PipelineCompilationOptions::default;
        self.gpu
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("fill"),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: compilation_options(),
                    buffers: &[],
                },
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: None,
                multisample: wgpu::MultisampleState::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: compilation_options(),
                    targets: &[Some(self.target.format().into())],
                }),
                multiview_mask: None,
                cache: None,
            })
    }

    fn fill(&self, pipeline: &wgpu::RenderPipeline) {
        let mut encoder = self
            .gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self
                    .target
                    .create_view(&wgpu::TextureViewDescriptor::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Load,
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }
}
