//! The time of each of the GPU's passes, by its own timestamps.

use anyhow::Result;
use gridcast::embed::{GpuRenderer, wgpu};
use gridcast::internal::Gpu;

use super::contender::Lap;
use super::gpu::Rig;
use super::results::Results;

pub struct Profiler {
    rig: Rig,
    renderer: GpuRenderer,
    /// Goes before the name of each pass.
    prefix: &'static str,
    /// Two for each pass, if the adapter has timestamps.
    queries: Option<wgpu::QuerySet>,
}

impl Profiler {
    pub fn new(rig: &Rig, prefix: &'static str) -> Result<Self> {
        let (mut renderer, device) = (rig.renderer()?, &rig.gpu.device);
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: 2 * renderer.passes().len() as u32,
        };
        let has_timestamps = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let queries = rig
            .gpu
            .guard(|| has_timestamps.then(|| device.create_query_set(&descriptor)))?;
        renderer.set_timestamps(queries.as_ref());
        Ok(Self {
            rig: rig.clone(),
            renderer,
            prefix,
            queries,
        })
    }

    /// Notes the adapter, and the memory that the last view took.
    pub fn describe(&self, results: &mut Results) {
        let Rig { gpu, target } = &self.rig;
        results.adapter = Some(gpu.name.clone());
        results.gpu_bytes =
            Some(self.renderer.memory() + 4 * u64::from(target.width() * target.height()));
    }

    /// Draws a view, and notes each pass's time.
    pub async fn measure(&mut self, lap: &Lap<'_>, results: &mut Results) -> Result<()> {
        let Rig { gpu, target } = &self.rig;
        gpu.guard(|| self.renderer.draw(lap.scene, &lap.view, target))??;
        gpu.finish().await?;
        let Some(queries) = &self.queries else {
            return Ok(());
        };
        let passes = self.renderer.passes();
        let stamps = read(gpu, queries, 2 * passes.len() as u32).await?;
        let milliseconds_a_tick = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        for (name, [begin, end]) in passes.iter().zip(stamps.as_chunks().0) {
            results.add_pass(
                &[self.prefix, name].concat(),
                end.saturating_sub(*begin) as f64 * milliseconds_a_tick,
            );
        }
        Ok(())
    }
}

async fn read(gpu: &Gpu, queries: &wgpu::QuerySet, count: u32) -> Result<Vec<u64>> {
    use wgpu::BufferUsages as Usages;
    let size = u64::from(count * wgpu::QUERY_SIZE);
    let buffer = |usage| {
        gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    };
    let readable = gpu.guard(|| {
        let resolved = buffer(Usages::QUERY_RESOLVE | Usages::COPY_SRC);
        let readable = buffer(Usages::COPY_DST | Usages::MAP_READ);
        let mut encoder = gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.resolve_query_set(queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
        gpu.queue.submit([encoder.finish()]);
        readable
    })?;
    let mut stamps = Vec::new();
    gpu.read(&readable, size, |bytes| {
        stamps = bytemuck::pod_collect_to_vec(bytes)
    })
    .await?;
    Ok(stamps)
}
