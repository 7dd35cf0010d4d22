//! Records and submits the passes of one picture.

use wgpu::{BindGroup, CommandEncoder, Device, QuerySet, Queue, TextureFormat, TextureView};

use super::inputs::Inputs;
use super::mirror::{TABLE_WIDTH, width_for};
use super::pipelines::{Drawing, GROUP, Kernel, Pipelines, ROWS_IN_WORKGROUP};
use super::textures::{Canvas, Records, bytes_in, view_of};
use crate::error::{Result, refuse};
use crate::records::PATCH_SAMPLES;
use crate::render::job::Job;

/// The passes, in order. Pass n writes timestamps 2n and 2n + 1.
pub const PASSES: [&str; 5] = ["rays", "light", "world", "sprites", "overlay"];

/// Draws jobs on one device. It never waits for the device, or reads from it.
pub struct Passes {
    pub device: Device,
    pub queue: Queue,
    pub timestamps: Option<QuerySet>,
    pipelines: Pipelines,
    inputs: Inputs,
    /// For plain and for supersampled worlds, as a frame with depths may need both.
    records: [Option<Records>; 2],
    canvas: Option<Canvas>,
}

/// What the passes of one picture share.
struct Recorder<'a> {
    encoder: CommandEncoder,
    pipelines: &'a mut Pipelines,
    inputs: &'a BindGroup,
    timestamps: Option<&'a QuerySet>,
    job: &'a Job<'a>,
    next_pass: u32,
}

impl Passes {
    pub fn new(device: &Device, queue: &Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            timestamps: None,
            pipelines: Pipelines::new(device),
            inputs: Inputs::new(device),
            records: [None, None],
            canvas: None,
        }
    }

    pub fn check(&self, job: &Job<'_>) -> Result<()> {
        let (most, [width, height]) = (
            self.device.limits().max_texture_dimension_2d,
            job.params.size,
        );
        if job.features.heights {
            refuse!("the shaders do not draw heights");
        }
        if most < TABLE_WIDTH {
            refuse!("the device allows textures of {most} on a side, and {TABLE_WIDTH} are needed");
        }
        if width.max(height) > most {
            refuse!("a frame of {width}x{height} is past the device's limit of {most} on a side");
        }
        let samples = job.tables.light_samples.len();
        let room = (width_for(samples) as usize).pow(2);
        if width_for(samples) > most || samples > room {
            refuse!(
                "the scene has {} differently lit cells, which is more than this device's textures hold; the CPU renderer has no such limit",
                samples / PATCH_SAMPLES as usize
            );
        }
        Ok(())
    }

    pub fn draw(&mut self, job: &Job<'_>, target: &wgpu::Texture) -> Result<()> {
        self.check(job)?;
        let (device, size) = (&self.device, job.params.size);
        let (inputs, billboards) =
            self.inputs
                .update(device, &self.queue, &self.pipelines.tables_layout, job)?;
        let records = &mut self.records[usize::from(job.features.supersampled)];
        records.take_if(|records| records.size != size);
        let records =
            records.get_or_insert_with(|| Records::new(device, &self.pipelines, &job.params));
        let canvas = job.is_composed().then(|| {
            self.canvas
                .take_if(|canvas| [canvas.texture.width(), canvas.texture.height()] != size);
            &*self
                .canvas
                .get_or_insert_with(|| Canvas::new(device, &self.pipelines, size))
        });
        let frame = (&view_of(target), target.format());
        let world = canvas.map_or(frame, |canvas| (&canvas.view, Canvas::FORMAT));

        let encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut recorder = Recorder {
            encoder,
            pipelines: &mut self.pipelines,
            inputs,
            timestamps: self.timestamps.as_ref(),
            job,
            next_pass: 0,
        };
        let (groups, row_groups) = (size[0].div_ceil(GROUP), size[1].div_ceil(ROWS_IN_WORKGROUP));
        // Flat, unlit floors and ceilings read no rows.
        let is_plain = job.features.flat && !job.features.shaded && !job.features.depth;
        recorder.compute(
            &records.for_rays,
            &[
                (Kernel::Rays, [groups, 1]),
                (Kernel::Rows, [if is_plain { 0 } else { row_groups }, 1]),
            ],
        );
        let probes = if job.features.shaded {
            job.params.probes_across()
        } else {
            0
        };
        recorder.compute(&records.for_light, &[(Kernel::Light, [probes, row_groups])]);
        let layers = if job.features.layers { groups } else { 0 };
        // Sprites get a pass of their own only to be timed.
        let apart = if self.timestamps.is_some() {
            billboards
        } else {
            0
        };
        let draws = [
            (Drawing::Planes, 2 * groups),
            (Drawing::Walls, groups),
            (Drawing::Edges, 2 * groups),
            (Drawing::Layers, layers),
            (Drawing::Sprites, billboards - apart),
        ];
        recorder.render(world, &records.for_world, &draws);
        recorder.render(world, &records.for_world, &[(Drawing::Sprites, apart)]);
        recorder.render(
            frame,
            canvas.map_or(&records.for_world, |canvas| &canvas.for_compose),
            &[(Drawing::Frame, canvas.is_some().into())],
        );
        self.queue.submit([recorder.encoder.finish()]);
        Ok(())
    }

    /// The records of the last world that was not supersampled.
    pub fn records(&self) -> Option<&Records> {
        self.records[0].as_ref()
    }

    /// The size of every texture and buffer that is held.
    pub fn bytes(&self) -> u64 {
        let records = self
            .records
            .iter()
            .flatten()
            .flat_map(|records| &records.textures);
        self.inputs.bytes()
            + records
                .chain(self.canvas.iter().map(|canvas| &canvas.texture))
                .map(bytes_in)
                .sum::<u64>()
    }
}

impl Recorder<'_> {
    /// The next pass's name and first timestamp, unless it has no work and nobody is timing it.
    fn begin(&mut self, has_work: bool) -> Option<(&'static str, u32)> {
        self.next_pass += 1;
        (has_work || self.timestamps.is_some()).then(|| {
            (
                PASSES[self.next_pass as usize - 1],
                2 * (self.next_pass - 1),
            )
        })
    }

    fn compute(&mut self, own: &BindGroup, dispatches: &[(Kernel, [u32; 2])]) {
        let Some((label, first)) =
            self.begin(dispatches.iter().any(|(_, [across, _])| *across > 0))
        else {
            return;
        };
        let timestamp_writes = self
            .timestamps
            .map(|query_set| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
        let mut pass = self
            .encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some(label),
                timestamp_writes,
            });
        pass.set_bind_group(0, self.inputs, &[]);
        pass.set_bind_group(1, own, &[]);
        for &(kernel, [across, down]) in dispatches.iter().filter(|(_, [across, _])| *across > 0) {
            pass.set_pipeline(self.pipelines.kernel(kernel, self.job.features));
            pass.dispatch_workgroups(across, down, 1);
        }
    }

    fn render(
        &mut self,
        (view, format): (&TextureView, TextureFormat),
        own: &BindGroup,
        draws: &[(Drawing, u32)],
    ) {
        let Some((label, first)) = self.begin(draws.iter().any(|&(_, quads)| quads > 0)) else {
            return;
        };
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Load,
            store: wgpu::StoreOp::Store,
        };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            timestamp_writes: self
                .timestamps
                .map(|query_set| wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(first),
                    end_of_pass_write_index: Some(first + 1),
                }),
            ..Default::default()
        });
        pass.set_bind_group(0, self.inputs, &[]);
        pass.set_bind_group(1, own, &[]);
        for &(drawing, quads) in draws.iter().filter(|&&(_, quads)| quads > 0) {
            pass.set_pipeline(self.pipelines.drawing(drawing, self.job.features, format));
            pass.draw(0..4, 0..quads);
        }
    }
}
