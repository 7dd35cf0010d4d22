//! Draws into a texture of our own, and reads it back.

use wgpu::{Buffer, Texture, TextureFormat, TextureUsages};

use super::device::{Gpu, GpuFault, SharedAdapter};
use super::passes::Passes;
use super::textures::create;
use crate::Error;
use crate::error::Result;
use crate::records::{Column, Record, Row, Wall};
use crate::render::Failure;
use crate::render::job::Job;
use crate::render::reference::{rays, rows};

/// A larger picture comes back in strips, as no device need allow a buffer of its size.
const STRIP_BYTES: u32 = 32 << 20;

pub struct Offscreen {
    gpu: Gpu,
    passes: Passes,
    target: Option<Texture>,
    strip: Option<Buffer>,
}

impl Offscreen {
    pub fn open(adapter: &SharedAdapter) -> Result<Self> {
        Self::on(adapter.gpu()?)
    }

    fn on(gpu: Gpu) -> Result<Self> {
        let passes = gpu.guard(|| Passes::new(&gpu.device, &gpu.queue));
        Ok(Self {
            passes: passes.map_err(GpuFault::into_error)?,
            gpu,
            target: None,
            strip: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.gpu.name
    }

    pub(in crate::render) fn draw(
        &mut self,
        job: &Job<'_>,
        picture: &mut [u32],
    ) -> Result<(), Failure> {
        let gpu = self.gpu.clone();
        let failure = |cause: Error| Failure::Gpu(cause.at(&gpu.name));
        self.passes.check(job).map_err(failure)?;
        let outcome = gpu.guard(|| {
            let target = self.target_of(job.view.size);
            self.passes.draw(job, &target)?;
            self.read(&target, picture).map_err(failure)
        });
        outcome.unwrap_or_else(|fault| {
            // What was made or uploaded in a failed frame cannot be trusted in the next.
            if let Ok(fresh) = Self::on(gpu.clone()) {
                *self = fresh;
            }
            Err(Failure::Gpu(fault.into_error()))
        })
    }

    fn target_of(&mut self, size: [u32; 2]) -> Texture {
        self.target
            .take_if(|target| [target.width(), target.height()] != size);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let (device, format) = (&self.gpu.device, TextureFormat::Rgba8Unorm);
        self.target
            .get_or_insert_with(|| create(device, "frame", size, format, usage))
            .clone()
    }

    fn read(&mut self, texture: &Texture, words: &mut [u32]) -> Result<()> {
        let Passes { device, queue, .. } = &self.passes;
        let row_words = words.len() / texture.height() as usize;
        let stride = (row_words as u32 * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let strip_rows = (STRIP_BYTES / stride).min(texture.height());
        let size = u64::from(stride * strip_rows);
        self.strip.take_if(|strip| strip.size() < size);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.strip.get_or_insert_with(|| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("strip"),
                size,
                usage,
                mapped_at_creation: false,
            })
        });
        for (y, strip) in (0..)
            .step_by(strip_rows as usize)
            .zip(words.chunks_mut(strip_rows as usize * row_words))
        {
            let mut encoder =
                device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo {
                    buffer,
                    layout: wgpu::TexelCopyBufferLayout {
                        offset: 0,
                        bytes_per_row: Some(stride),
                        rows_per_image: None,
                    },
                },
                wgpu::Extent3d {
                    height: (strip.len() / row_words) as u32,
                    ..texture.size()
                },
            );
            queue.submit([encoder.finish()]);
            // Another thread's poll may be the one that runs the callback, so wait for the callback.
            let (sender, receiver) = std::sync::mpsc::channel();
            buffer.map_async(wgpu::MapMode::Read, ..size, move |outcome| {
                sender.send(outcome).unwrap_or(())
            });
            device
                .poll(wgpu::PollType::wait_indefinitely())
                .map_err(Error::new)?;
            receiver.recv().map_err(Error::new)?.map_err(Error::new)?;
            let mapped = buffer.get_mapped_range(..size).map_err(Error::new)?;
            for (row, bytes) in strip
                .chunks_mut(row_words)
                .zip(mapped.chunks(stride as usize))
            {
                bytemuck::cast_slice_mut(row).copy_from_slice(&bytes[..row_words * 4]);
            }
            drop(mapped);
            buffer.unmap();
        }
        Ok(())
    }

    /// Draws a job that is not supersampled, and describes its first record that is not the reference's.
    pub fn first_wrong_record(&mut self, job: &Job<'_>) -> Option<String> {
        let [width, height] = job.params.size;
        self.draw(job, &mut vec![0; (width * height) as usize])
            .ok()?;
        let [walls, columns, _, all_rows, _] = self.passes.records()?.textures.clone();
        let mut by_column = |texture: Texture| {
            let mut words = vec![0; (4 * texture.width() * texture.height()) as usize];
            self.read(&texture, &mut words).ok()?;
            let lines = || words.as_chunks::<4>().0.chunks(texture.width() as usize);
            Some(Vec::from_iter(
                (0..texture.width() as usize)
                    .map(|x| Vec::from_iter(lines().flat_map(|line| line[x]))),
            ))
        };
        let (walls, columns, all_rows) =
            (by_column(walls)?, by_column(columns)?, by_column(all_rows)?);
        let in_rays = (0..width).find_map(|x| {
            let cast = rays::cast_column(job, x);
            let wanted =
                std::iter::once(&cast.solid).chain(&cast.layers[..cast.column.layers as usize]);
            let found: &[Wall] = bytemuck::cast_slice(&walls[x as usize]);
            let field = cast
                .column
                .first_wrong_field(&bytemuck::cast_slice::<_, Column>(&columns[x as usize])[0]);
            let field = field.or_else(|| {
                wanted
                    .zip(found)
                    .find_map(|(wanted, found)| wanted.first_wrong_field(found))
            });
            Some(format!(
                "the rays pass first differs in column {x}, where {}",
                field?
            ))
        });
        in_rays.or_else(|| {
            (0..height).find_map(|y| {
                let field = rows::row_for(&job.params, y)
                    .first_wrong_field(&bytemuck::cast_slice::<_, Row>(&all_rows[y as usize])[0]);
                Some(format!(
                    "the rows pass first differs in row {y}, where {}",
                    field?
                ))
            })
        })
    }
}
