//! A GPU texture that follows a [`Table`], taking up only what was written.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::{Device, Queue, Texture, TextureFormat, TextureUsages};

use super::textures::create;
use crate::journal::{Table, Version};

/// Entries in a row, as `TABLE_SHIFT` in the shaders has it.
pub const TABLE_WIDTH: u32 = 8192;
/// The most in one write, so that a large table needs no staging buffer of its own size.
const UPLOAD_BYTES: usize = 32 << 20;

/// The width of the texture for so many entries, which is also the most rows that it may have.
/// Only the samples of a vast, well-lit map outgrow the usual square.
pub fn width_for(entries: usize) -> u32 {
    if entries > (TABLE_WIDTH as usize).pow(2) {
        2 * TABLE_WIDTH
    } else {
        TABLE_WIDTH
    }
}

#[derive(Default)]
pub struct Mirror {
    texture: Option<Texture>,
    seen: Version,
}

impl Mirror {
    pub fn texture(&self) -> Option<&Texture> {
        self.texture.as_ref()
    }

    /// Catches up with a table, and says whether that took a new texture.
    pub fn follow<T: Pod + PartialEq>(
        &mut self,
        device: &Device,
        queue: &Queue,
        table: &Table<T>,
    ) -> bool {
        let (format, entry_bytes) = if size_of::<T>() == 4 {
            (TextureFormat::R32Uint, 4)
        } else {
            (TextureFormat::Rgba32Uint, 16)
        };
        let bytes: &[u8] = bytemuck::cast_slice(table);
        let width = width_for(bytes.len() / entry_bytes);
        let row_bytes = width as usize * entry_bytes;
        let rows = bytes.len().div_ceil(row_bytes).max(1) as u32;
        // A little room saves a table that grows each frame from moving each frame.
        let roomy = (rows + rows / 8).min(width);
        let is_new = self
            .texture
            .take_if(|texture| {
                texture.width() != width || !(rows..=4 * rows + 16).contains(&texture.height())
            })
            .is_some()
            || self.texture.is_none();
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::STORAGE_BINDING
            | TextureUsages::COPY_DST;
        let texture = self
            .texture
            .get_or_insert_with(|| create(device, "table", [width, roomy], format, usage));

        let mut stale = vec![];
        match table.journal().since(self.seen).filter(|_| !is_new) {
            Some(edits) => stale.extend(edits.iter().map(|edit| {
                edit.start * size_of::<T>()..(edit.end * size_of::<T>()).min(bytes.len())
            })),
            None => stale.push(0..bytes.len()),
        }
        for range in joined(stale, row_bytes / 8) {
            upload(queue, texture, bytes, range, entry_bytes);
        }
        self.seen = table.journal().version();
        is_new
    }
}

/// Joins ranges that are within `gap` of each other, as each upload has a cost of its own.
fn joined(mut ranges: Vec<Range<usize>>, gap: usize) -> Vec<Range<usize>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let is_near = next.start <= kept.end + gap;
        if is_near {
            kept.end = kept.end.max(next.end);
        }
        is_near
    });
    ranges
}

/// Writes a range as the rest of a row, whole rows, and the start of a row.
fn upload(
    queue: &Queue,
    texture: &Texture,
    bytes: &[u8],
    mut range: Range<usize>,
    entry_bytes: usize,
) {
    let row_bytes = texture.width() as usize * entry_bytes;
    while !range.is_empty() {
        let (x, y) = (range.start % row_bytes, range.start / row_bytes);
        let width = range.len().min(row_bytes - x);
        let height = if width == row_bytes {
            range.len().min(UPLOAD_BYTES) / row_bytes
        } else {
            1
        };
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d {
                    x: (x / entry_bytes) as u32,
                    y: y as u32,
                    z: 0,
                },
                ..texture.as_image_copy()
            },
            &bytes[range.start..][..width * height],
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(width as u32),
                rows_per_image: None,
            },
            wgpu::Extent3d {
                width: (width / entry_bytes) as u32,
                height: height as u32,
                depth_or_array_layers: 1,
            },
        );
        range.start += width * height;
    }
}
