//! Draws into a texture of our own, and reads it back.

use std::ops::Range;

use wgpu::{Buffer, Texture};

use super::audit;
use super::device::{Gpu, GpuFault, SharedAdapter};
use super::passes::Passes;
use super::textures::create_target;
use crate::error::Result;
use crate::render::Failure;
use crate::render::job::Job;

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

    pub fn on(gpu: Gpu) -> Result<Self> {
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

    pub(in crate::render) async fn draw(
        &mut self,
        job: &Job<'_>,
        picture: &mut [u32],
    ) -> Result<(), Failure> {
        let gpu = self.gpu.clone();
        (self.passes.check(job)).map_err(|cause| Failure::Gpu(cause.at(&gpu.name)))?;
        let drawing = gpu.guard_async(|| {
            let target = self.target_of(job.view.size);
            self.passes.draw(job, &target).map(|()| target)
        });
        let outcome = match drawing.await {
            Ok(target) => self.read(&target?, picture).await,
            Err(fault) => Err(fault),
        };
        outcome.map_err(|fault| {
            // What was made or uploaded in a failed frame cannot be trusted in the next.
            if let Ok(fresh) = Self::on(gpu) {
                *self = fresh;
            }
            Failure::Gpu(fault.into_error())
        })
    }

    fn target_of(&mut self, size: [u32; 2]) -> Texture {
        let is_unfit = |target: &mut Texture| [target.width(), target.height()] != size;
        // A browser would keep the memory until it next collects garbage.
        if let Some(unfit) = self.target.take_if(is_unfit) {
            unfit.destroy();
        }
        self.target
            .get_or_insert_with(|| create_target(&self.gpu.device, size))
            .clone()
    }

    async fn read(&mut self, texture: &Texture, words: &mut [u32]) -> Result<(), GpuFault> {
        let gpu = &self.gpu;
        let row_words = words.len() / texture.height() as usize;
        let stride = (row_words as u32 * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let strip_rows = (STRIP_BYTES / stride).min(texture.height());
        let size = u64::from(stride * strip_rows);
        // It is put back only at the end, as a read that is given up leaves it mapped.
        let buffer = match self.strip.take().filter(|strip| strip.size() >= size) {
            Some(kept) => kept,
            None => gpu.guard(|| new_strip(&gpu.device, size))?,
        };
        for (top, strip) in (0..)
            .step_by(strip_rows as usize)
            .zip(words.chunks_mut(strip_rows as usize * row_words))
        {
            let rows = top..top + (strip.len() / row_words) as u32;
            let copy = || copy_rows(gpu, texture, rows, &buffer, stride);
            gpu.guard_async(copy).await?;
            let unpad = |padded: &[u8]| {
                let rows = strip.chunks_mut(row_words);
                for (row, bytes) in rows.zip(padded.chunks(stride as usize)) {
                    bytemuck::cast_slice_mut(row).copy_from_slice(&bytes[..row_words * 4]);
                }
            };
            gpu.read(&buffer, size, unpad).await?;
        }
        self.strip = Some(buffer);
        Ok(())
    }

    /// The words of each column of a texture of records.
    async fn by_column(&mut self, texture: Texture) -> Option<Vec<Vec<u32>>> {
        let mut words = vec![0; (4 * texture.width() * texture.height()) as usize];
        self.read(&texture, &mut words).await.ok()?;
        let lines = || words.as_chunks::<4>().0.chunks(texture.width() as usize);
        Some(Vec::from_iter(
            (0..texture.width() as usize).map(|x| Vec::from_iter(lines().flat_map(|line| line[x]))),
        ))
    }

    /// Draws a job of its view's size, and describes its first record that is not the reference's.
    pub async fn first_wrong_record(&mut self, job: &Job<'_>) -> Option<String> {
        let [width, height] = job.params.size;
        self.draw(job, &mut vec![0; (width * height) as usize])
            .await
            .ok()?;
        let mut found = Vec::new();
        for store in audit::stores(job) {
            let texture = self.passes.records()?.texture(store)?.clone();
            found.push(self.by_column(texture).await?);
        }
        audit::first_wrong_record(job, found.as_array()?)
    }
}

fn new_strip(device: &wgpu::Device, size: u64) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("strip"),
        size,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    })
}

/// Copies some rows of a texture into a buffer, `stride` bytes apart.
fn copy_rows(gpu: &Gpu, texture: &Texture, rows: Range<u32>, buffer: &Buffer, stride: u32) {
    let mut encoder =
        (gpu.device).create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d {
                y: rows.start,
                ..wgpu::Origin3d::ZERO
            },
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
            height: rows.end - rows.start,
            ..texture.size()
        },
    );
    gpu.queue.submit([encoder.finish()]);
}
