//! Records and submits the passes of one picture.

use wgpu::{
    BindGroup, CommandEncoder, Device, QuerySet, Queue, RenderPass, TextureFormat, TextureView,
};

use super::canvas::{Canvas, is_drawn_in_place};
use super::inputs::Inputs;
use super::mirror::{TABLE_WIDTH, width_for};
use super::pipelines::Pipelines;
use super::plan::{Dispatch, Draw, Plan};
use super::shaders::{Drawing, QUAD_VERTICES};
use super::textures::{Records, bytes_in, view_of};
use super::tiles::{Area, Cover};
use crate::error::{Result, refuse};
use crate::records::{PATCH_SAMPLES, overlay_kind};
use crate::render::job::Job;

/// The passes, in order. Pass n writes timestamps 2n and 2n + 1.
pub const PASSES: [&str; 5] = ["rays", "light", "world", "sprites", "overlay"];

/// Draws jobs on one device. It never waits for the device, or reads from it.
pub struct Passes {
    pub device: Device,
    pub queue: Queue,
    pub timestamps: Option<QuerySet>,
    /// Boxed, so that its cells do not change the auto traits of `GpuRenderer`.
    pub(super) pipelines: Box<Pipelines>,
    pub(super) inputs: Inputs,
    /// What a host's depth attachment is filled from.
    pub(super) depth_picture: Option<Canvas>,
    /// For worlds of the view's size and of another, as a frame with depths may need both.
    records: [Option<Records>; 2],
    canvas: Option<Canvas>,
}

/// What the passes of one picture share.
struct Recorder<'a> {
    encoder: CommandEncoder,
    pipelines: &'a mut Pipelines,
    inputs: &'a BindGroup,
    records: &'a Records,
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
            pipelines: Box::new(Pipelines::new(device)),
            inputs: Inputs::new(device),
            depth_picture: None,
            records: [None, None],
            canvas: None,
        }
    }

    pub fn check(&self, job: &Job<'_>) -> Result<()> {
        let (most, [width, height]) = (
            self.device.limits().max_texture_dimension_2d,
            job.params.size,
        );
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
        for records in &mut self.records {
            records.take_if(|records| records.has_heights != job.features.heights);
        }
        let records = &mut self.records[usize::from(size != job.view.size)];
        records.take_if(|records| records.size != size);
        let records = records.get_or_insert_with(|| Records::new(device, &self.pipelines, job));
        let canvas = (job.is_composed())
            .then(|| Canvas::fitted(&mut self.canvas, device, &self.pipelines, job, target));
        let is_in_place = is_drawn_in_place(job, target);
        let frame = (&view_of(target), target.format());
        let world = canvas
            .filter(|_| !is_in_place)
            .map_or(frame, |canvas| (&canvas.view, canvas.texture.format()));

        let encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut recorder = Recorder {
            encoder,
            pipelines: &mut self.pipelines,
            inputs: &inputs,
            records,
            timestamps: self.timestamps.as_ref(),
            job,
            next_pass: 0,
        };
        let mut plan = Plan::of(job);
        recorder.compute(&plan.rays);
        recorder.compute(&plan.light);
        let mut sprites = Vec::from_iter(plan.sprites.iter().map(|&it| (it, billboards)));
        // Sprites get a pass of their own only to be timed.
        if self.timestamps.is_none() {
            plan.world.append(&mut sprites);
        }
        let for_world = records.group(plan.stage);
        recorder.render(world, for_world, &plan.world);
        recorder.render(world, for_world, &sprites);
        let mut tiles = Vec::new();
        if let Some(canvas) = canvas {
            tiles.clone_from(&self.inputs.tiles.draws);
            if is_in_place {
                canvas.copy_tiles(&mut recorder.encoder, target, &self.inputs.tiles.copies);
                tiles.retain(|&(cover, _)| cover != Cover::Nothing);
            }
        }
        recorder.compose(frame, canvas.map(|canvas| &canvas.for_compose), &tiles);
        self.queue.submit([recorder.encoder.finish()]);
        Ok(())
    }

    /// The records of the last world that had its view's size.
    pub fn records(&self) -> Option<&Records> {
        self.records[0].as_ref()
    }

    /// The size of every texture and buffer that is held.
    pub fn bytes(&self) -> u64 {
        let records: u64 = self.records.iter().flatten().map(Records::bytes).sum();
        let canvases = self.canvas.iter().chain(&self.depth_picture);
        let pictures: u64 = canvases.map(|canvas| bytes_in(&canvas.texture)).sum();
        self.inputs.bytes() + records + pictures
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

    fn compute(&mut self, dispatches: &[Dispatch]) {
        let Some((label, first)) = self.begin(!dispatches.is_empty()) else {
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
        for &(kernel, [across, down]) in dispatches {
            let stage = kernel.entry_point(self.job.features).stage;
            pass.set_bind_group(1, self.records.group(stage), &[]);
            pass.set_pipeline(self.pipelines.kernel(kernel, self.job.features));
            pass.dispatch_workgroups(across, down, 1);
        }
    }

    /// The next pass, unless it has no work and nobody is timing it.
    fn begin_drawing(
        &mut self,
        view: &TextureView,
        own: Option<&BindGroup>,
        has_work: bool,
    ) -> Option<RenderPass<'static>> {
        let (label, first) = self.begin(has_work)?;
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
        Some(pass.forget_lifetime())
    }

    fn render(
        &mut self,
        (view, format): (&TextureView, TextureFormat),
        own: Option<&BindGroup>,
        draws: &[Draw],
    ) {
        let has_work = draws.iter().any(|&(_, quads)| quads > 0);
        let Some(mut pass) = self.begin_drawing(view, own, has_work) else {
            return;
        };
        for &(drawing, quads) in draws.iter().filter(|&&(_, quads)| quads > 0) {
            pass.set_pipeline(self.pipelines.drawing(drawing, self.job.features, format));
            if drawing.is_listed() {
                pass.draw(0..QUAD_VERTICES * quads, 0..1);
            } else {
                pass.draw(0..4, 0..quads);
            }
        }
    }

    /// Draws the overlay pass, as one quad over the frame that is cut to each tile in turn.
    fn compose(
        &mut self,
        (view, format): (&TextureView, TextureFormat),
        canvas: Option<&BindGroup>,
        tiles: &[(Cover, Area)],
    ) {
        let Some(mut pass) = self.begin_drawing(view, canvas, !tiles.is_empty()) else {
            return;
        };
        for &(cover, [x, y, width, height]) in tiles {
            let (drawing, item) = match cover {
                Cover::Nothing => (Drawing::BareTile, 0),
                Cover::OneItem(item) => match self.job.overlay_items[item as usize].kind {
                    overlay_kind::FILL => (Drawing::FillTile, item),
                    overlay_kind::BLIT => (Drawing::BlitTile, item),
                    overlay_kind::SMOOTH_BLIT => (Drawing::SmoothBlitTile, item),
                    _ => (Drawing::Frame, 0),
                },
                Cover::AnyItems => (Drawing::Frame, 0),
            };
            pass.set_pipeline(self.pipelines.drawing(drawing, self.job.features, format));
            pass.set_scissor_rect(x, y, width, height);
            pass.draw(0..4, item..item + 1);
        }
    }
}
