//! Fills a host's depth attachment along with its colours.
//!
//! The depths are drawn as a picture first, as for a `Frame`, and one more pass converts them. So
//! the world's shaders write no depth, and a frame with no attachment pays nothing for it.

use wgpu::{LoadOp, Operations, StoreOp, Texture, TextureFormat};

use super::canvas::Canvas;
use super::passes::Passes;
use super::shaders::Drawing;
use super::textures::view_of;
use crate::error::Result;
use crate::render::job::{Features, Job};

impl Passes {
    /// Takes the two jobs of one view. Only that of the colours is timed.
    pub fn draw_with_depth(
        &mut self,
        (colours, target): (&Job<'_>, &Texture),
        (depths, attachment): (&Job<'_>, &Texture),
    ) -> Result<()> {
        self.check(colours)?;
        self.check(depths)?;
        let fits = |kept: &Canvas| kept.texture.size() == attachment.size();
        let picture = (self.depth_picture.take().filter(fits)).unwrap_or_else(|| {
            Canvas::new(
                &self.device,
                &self.pipelines,
                depths.params.size,
                TextureFormat::Rgba8Unorm,
            )
        });

        let timestamps = self.timestamps.take();
        let outcome = self.draw(depths, &picture.texture);
        self.timestamps = timestamps;
        outcome?;
        // The colours come second, which leaves their overlay among the inputs.
        self.draw(colours, target)?;
        self.convert_depths(&picture, colours.overlay_items.len() as u32, attachment);
        self.depth_picture = Some(picture);
        Ok(())
    }

    fn convert_depths(&mut self, picture: &Canvas, overlay_items: u32, attachment: &Texture) {
        let format = attachment.format();
        let mut encoder = (self.device).create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("depth buffer"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &view_of(attachment),
                depth_ops: Some(stored_after(LoadOp::Clear(1.0))),
                stencil_ops: (format.has_stencil_aspect()).then(|| stored_after(LoadOp::Load)),
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, self.inputs.group(), &[]);
        pass.set_bind_group(1, &picture.for_compose, &[]);
        for (drawing, quads) in [(Drawing::Depths, 1), (Drawing::Covers, overlay_items)] {
            if quads > 0 {
                pass.set_pipeline(self.pipelines.drawing(drawing, Features::default(), format));
                pass.draw(0..4, 0..quads);
            }
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}

fn stored_after<V>(load: LoadOp<V>) -> Operations<V> {
    Operations {
        load,
        store: StoreOp::Store,
    }
}
