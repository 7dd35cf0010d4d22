//! The contenders that draw into a texture. Each waits for its work to finish.

use anyhow::{Result, ensure};
use gridcast::embed::{GpuRenderer, choose_adapter, wgpu};
use gridcast::{Scene, View};

use super::Contender;
use super::results::Results;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// One triangle over the whole target, in one colour.
const FILL: &str = "
@vertex fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}
@fragment fn draw() -> @location(0) vec4f { return vec4f(0.1, 0.2, 0.3, 1.0); }";

pub struct Rig {
    name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::Texture,
}

impl Rig {
    pub fn open([width, height]: [u32; 2]) -> Result<Self> {
        let adapter = choose_adapter(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )?;
        let most = adapter.limits().max_texture_dimension_2d;
        ensure!(
            width.max(height) <= most,
            "--size {width}x{height} is past the adapter's limit of {most} on a side"
        );
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
                required_limits: adapter.limits(),
                ..Default::default()
            }))?;
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("target"),
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Ok(Self {
            name: format!(
                "{} on {:?}",
                adapter.get_info().name,
                adapter.get_info().backend
            ),
            device,
            queue,
            target,
        })
    }

    fn wait(&self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    pub fn contenders<'a>(&'a self, scene: &'a Scene) -> [Contender<'a>; 2] {
        let (mut renderer, pipeline) = (
            GpuRenderer::new(&self.device, &self.queue),
            self.fill_pipeline(),
        );
        [
            Contender::timed("gpu", move |_, view| {
                renderer.draw(scene, view, &self.target)?;
                self.wait()
            }),
            Contender::timed("gpu_fill", move |_, _| {
                self.fill(&pipeline);
                self.wait()
            }),
        ]
    }

    fn fill_pipeline(&self) -> wgpu::RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(FILL.into());
        let module = &self
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("fill"),
                source,
            });
        let compilation_options = wgpu::PipelineCompilationOptions::default;
        self.device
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
                    targets: &[Some(FORMAT.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
    }

    fn fill(&self, pipeline: &wgpu::RenderPipeline) {
        let mut encoder = self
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
        self.queue.submit([encoder.finish()]);
    }

    /// Notes the adapter, the memory and each pass's time. It is a run of its own, as timestamps cost time.
    pub fn profile<'a>(
        &self,
        scene: &Scene,
        views: impl Iterator<Item = &'a View<'a>>,
        results: &mut Results,
    ) -> Result<()> {
        let mut renderer = GpuRenderer::new(&self.device, &self.queue);
        let has_timestamps = self
            .device
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY);
        let (ty, count) = (
            wgpu::QueryType::Timestamp,
            2 * renderer.passes().len() as u32,
        );
        let queries = has_timestamps.then(|| {
            self.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty,
                count,
            })
        });
        renderer.set_timestamps(queries.as_ref());
        results.passes = renderer
            .passes()
            .iter()
            .filter(|_| has_timestamps)
            .map(|&name| (name.into(), Vec::new()))
            .collect();
        for view in views.step_by(4) {
            renderer.draw(scene, view, &self.target)?;
            let stamps = queries
                .as_ref()
                .map_or(Ok(Vec::new()), |queries| self.read(queries, count))?;
            for ((_, times), [begin, end]) in results.passes.iter_mut().zip(stamps.as_chunks().0) {
                times.push(
                    end.saturating_sub(*begin) as f64
                        * f64::from(self.queue.get_timestamp_period())
                        / 1e6,
                );
            }
        }
        results.adapter = Some(self.name.clone());
        results.gpu_bytes =
            Some(renderer.memory() + 4 * u64::from(self.target.width() * self.target.height()));
        self.wait()
    }

    fn read(&self, queries: &wgpu::QuerySet, count: u32) -> Result<Vec<u64>> {
        use wgpu::BufferUsages as Usages;
        let size = u64::from(count * wgpu::QUERY_SIZE);
        let [resolved, mapped] = [
            Usages::QUERY_RESOLVE | Usages::COPY_SRC,
            Usages::COPY_DST | Usages::MAP_READ,
        ]
        .map(|usage| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        });
        self.wait()?;
        let mut encoder = self
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.resolve_query_set(queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &mapped, 0, size);
        encoder.map_buffer_on_submit(&mapped, wgpu::MapMode::Read, .., |_| {});
        self.queue.submit([encoder.finish()]);
        self.wait()?;
        Ok(bytemuck::pod_collect_to_vec(&mapped.get_mapped_range(..)?))
    }
}
