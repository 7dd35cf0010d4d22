//! The texture from which the overlay pass reads the world.
//!
//! A shader cannot read the target that it draws on. So either the whole world is drawn on the
//! canvas, or it is drawn on the target and only the tiles under the overlay are copied over.

use wgpu::{BindGroup, CommandEncoder, Device, Texture, TextureFormat, TextureUsages, TextureView};

use super::pipelines::Pipelines;
use super::stores::{Stage, Store};
use super::textures::{bind, create, view_of};
use super::tiles::Area;
use crate::render::job::Job;

pub struct Canvas {
    pub texture: Texture,
    pub view: TextureView,
    pub for_compose: BindGroup,
}

impl Canvas {
    /// The canvas for a job, which is made anew if the last does not fit.
    pub fn fitted<'a>(
        last: &'a mut Option<Self>,
        device: &Device,
        pipelines: &Pipelines,
        job: &Job<'_>,
        target: &Texture,
    ) -> &'a Self {
        // In the target's format, it can be copied to, and the world needs no second set of pipelines.
        let (size, format) = (job.params.size, target.format().remove_srgb_suffix());
        last.take_if(|Self { texture, .. }| {
            [texture.width(), texture.height()] != size || texture.format() != format
        });
        last.get_or_insert_with(|| Self::new(device, pipelines, size, format))
    }

    pub fn new(
        device: &Device,
        pipelines: &Pipelines,
        size: [u32; 2],
        format: TextureFormat,
    ) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_DST;
        let texture = create(device, "canvas", size, format, usage);
        let bound = [(Store::World as u32, &texture)];
        Self {
            view: view_of(&texture),
            for_compose: bind(device, pipelines.layout(Stage::Compose), None, &bound),
            texture,
        }
    }

    /// Takes some tiles of the world from the target.
    pub fn copy_tiles(&self, encoder: &mut CommandEncoder, target: &Texture, tiles: &[Area]) {
        for &[x, y, width, height] in tiles {
            let [from, to] = [target, &self.texture].map(|texture| wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..texture.as_image_copy()
            });
            let extent = wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            };
            encoder.copy_texture_to_texture(from, to, extent);
        }
    }
}

/// Whether the world can be drawn on the target, so that the overlay costs only where it lies.
pub fn is_drawn_in_place(job: &Job<'_>, target: &Texture) -> bool {
    let is_world_as_shown = !job.features.supersampled && !job.is_enlarged();
    let is_srgb = target.format() != target.format().remove_srgb_suffix();
    is_world_as_shown && target.usage().contains(TextureUsages::COPY_SRC) && !is_srgb
}
