//! The peer that `gridcast bench` calls `gpu_mesh`: a level drawn as most programs would draw it.
//!
//! It is no back end, and its bytes are the adapter's own. Its triangles, textures and light map are
//! made once, from a scene as it stands. A frame culls and sorts chunks, and places the sprites.

mod light_map;
mod model;
mod pipelines;
mod quads;

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{
    BindGroup, BindingResource, Buffer, BufferUsages, Device, Queue, RenderPass, Texture,
    TextureFormat, TextureUsages, TextureView,
};

use super::gpu::textures::{bind, create, describe, view_of};
use super::job::Job;
use super::setup::Setup;
use crate::error::{Result, refuse};
use crate::fixed::{Q8_ONE, Q16_ONE};
use crate::records::{MIP_SIZES, unpack};
use crate::{Scene, View};
use model::{Batch, Model, sprites_in_sight};
use pipelines::{DEPTH_FORMAT, Pipelines, samplers};
use quads::Kind;

/// A larger map would need its quads joined and its light map streamed, to be a fair peer.
const MOST_CELLS: u32 = 256 * 256;

/// What stands in for [`Filter::Smooth`](crate::Filter::Smooth), which lies between the two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Filtering {
    /// One tap of one mip level, which blurs a slanting surface.
    Bilinear,
    /// Up to four taps, of two mip levels.
    Anisotropic,
}

/// `Uniforms` in `mesh.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    eye: [f32; 3],
    fog_depth: f32,
    fog_colour: [f32; 3],
    sky_repeats: f32,
    forward: [f32; 2],
    focal: [f32; 2],
    size: [f32; 2],
    horizon: f32,
    sky_scale: f32,
}

impl Uniforms {
    fn of(Job { view, params, .. }: &Job<'_>) -> Self {
        let ([x, y], (fog_colour, fog_depth)) =
            (view.camera.position(), view.fog.unwrap_or_default());
        Self {
            eye: [x, y, view.eye_level()].map(|part| part as f32),
            fog_depth: fog_depth as f32,
            fog_colour: fog_colour.map(|channel| f32::from(channel) / f32::from(u8::MAX)),
            sky_repeats: params.sky_repeats as f32,
            forward: view.camera.forward().map(|part| part as f32),
            focal: params.focal.map(|focal| focal as f32 / Q8_ONE as f32),
            size: params.size.map(|side| side as f32),
            horizon: params.horizon as f32 / 2.0,
            sky_scale: params.sky_scale as f32 / Q16_ONE as f32,
        }
    }
}

/// Draws one scene, in one look, into one target.
pub struct MeshRenderer {
    device: Device,
    queue: Queue,
    setup: Setup,
    model: Model,
    pipelines: Pipelines,
    vertices: Buffer,
    uniforms: Buffer,
    view_group: BindGroup,
    /// By texture. Each is uploaded when it is first in sight.
    pictures: HashMap<u32, BindGroup>,
    target: TextureView,
    depths: TextureView,
}

impl MeshRenderer {
    /// `view` gives the look: the light, the fog and the filter.
    pub fn new(
        device: &Device,
        queue: &Queue,
        target: &Texture,
        scene: &Scene,
        view: &View<'_>,
        filtering: Filtering,
    ) -> Result<Self> {
        let [width, height] = scene.size();
        if width * height > MOST_CELLS {
            refuse!(
                "the map is {width}x{height}, but a mesh is made of at most {MOST_CELLS} cells"
            );
        }
        let mut setup = Setup::default();
        setup.prepare(scene, view)?;
        let model = Model::new(&setup.job(scene, view, false));
        let pipelines = Pipelines::new(device, view, target.format());
        let uniforms = filled_buffer(device, &[Uniforms::zeroed()], BufferUsages::UNIFORM);
        let (size, texels) = (model.light_map.size(), model.light_map.texels());
        let light_map = upload(device, queue, TextureFormat::Rgb10a2Unorm, size, &[&texels]);
        let (light_map, samplers) = (
            view_of(&light_map),
            samplers(device, view.filter, filtering),
        );
        let resources = [
            uniforms.as_entire_binding(),
            BindingResource::TextureView(&light_map),
        ];
        let resources = resources
            .into_iter()
            .chain(samplers.iter().map(BindingResource::Sampler));
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let view_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipelines.view_layout,
            entries: &Vec::from_iter(entries),
        });
        let depths = create(
            device,
            "depths",
            view.size,
            DEPTH_FORMAT,
            TextureUsages::RENDER_ATTACHMENT,
        );
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            vertices: filled_buffer(device, &model.vertices, BufferUsages::VERTEX),
            pictures: HashMap::new(),
            target: view_of(target),
            depths: view_of(&depths),
            setup,
            model,
            pipelines,
            uniforms,
            view_group,
        })
    }

    /// Submits a frame of the same scene, from any eye and with any sprites.
    pub fn draw(&mut self, scene: &Scene, view: &View<'_>) -> Result<()> {
        self.setup.prepare(scene, view)?;
        let job = &self.setup.job(scene, view, false);
        let level = self.model.batches_in_sight(job);
        let (sprite_vertices, sprites) = sprites_in_sight(job);
        let sky = job.features.sky.then(|| Batch {
            kind: Kind::Plane,
            texture: scene.sky.map_or(0, |(texture, _)| texture.number()),
            vertices: 0..3,
        });
        for batch in level.iter().copied().chain(&sprites).chain(&sky) {
            self.pictures.entry(batch.texture).or_insert_with(|| {
                let picture = upload_picture(&self.device, &self.queue, job, batch.texture);
                bind(
                    &self.device,
                    &self.pipelines.picture_layout,
                    None,
                    &[(0, &picture)],
                )
            });
        }
        let uniforms = Uniforms::of(job);
        (self.queue).write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = self.begin(&mut encoder, uniforms.fog_colour);
        let (cutouts, solids): (Vec<&Batch>, Vec<&Batch>) = level
            .into_iter()
            .partition(|batch| batch.kind == Kind::Cutout);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        self.record(&mut pass, &self.pipelines.solid, solids);
        self.record(&mut pass, &self.pipelines.cutout, cutouts);
        if !sprites.is_empty() {
            let vertices = filled_buffer(&self.device, &sprite_vertices, BufferUsages::VERTEX);
            pass.set_vertex_buffer(0, vertices.slice(..));
            self.record(&mut pass, &self.pipelines.sprite, &sprites);
        }
        self.record(&mut pass, &self.pipelines.sky, &sky);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, fog: [f32; 3]) -> RenderPass<'a> {
        let [r, g, b] = fog.map(f64::from);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depths,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_group, &[]);
        pass
    }

    fn record<'a>(
        &self,
        pass: &mut RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        batches: impl IntoIterator<Item = &'a Batch>,
    ) {
        pass.set_pipeline(pipeline);
        for batch in batches {
            pass.set_bind_group(1, &self.pictures[&batch.texture], &[]);
            pass.draw(batch.vertices.clone(), 0..1);
        }
    }
}

fn filled_buffer(device: &Device, contents: &[impl Pod], usage: BufferUsages) -> Buffer {
    device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(contents),
        usage: usage | BufferUsages::COPY_DST,
    })
}

/// `levels` are its mipmaps, the largest first.
fn upload(
    device: &Device,
    queue: &Queue,
    format: TextureFormat,
    size: [u32; 2],
    levels: &[&[u32]],
) -> Texture {
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count: levels.len() as u32,
        ..describe("mesh", size, format, TextureUsages::TEXTURE_BINDING)
    };
    let texels = levels.concat();
    device.create_texture_with_data(
        queue,
        &descriptor,
        Default::default(),
        bytemuck::cast_slice(&texels),
    )
}

/// One of the scene's textures, with the same mipmaps that our back ends read.
fn upload_picture(device: &Device, queue: &Queue, job: &Job<'_>, texture: u32) -> Texture {
    let mut mips = Vec::from_iter(
        (0..MIP_SIZES)
            .rev()
            .map(|size| job.tables.mip(texture, size)),
    );
    mips.dedup();
    let levels = Vec::from_iter(mips.iter().map(|mip| {
        let [width, height] = unpack(mip.size);
        &job.tables.texels[mip.offset as usize..][..(width * height) as usize]
    }));
    upload(
        device,
        queue,
        TextureFormat::Rgba8Unorm,
        unpack(mips[0].size),
        &levels,
    )
}
