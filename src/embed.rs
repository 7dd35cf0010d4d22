//! Drawing into a texture on a host program's own wgpu device.
//!
//! This is the only module with wgpu's types in it. Use the [`wgpu`] that it re-exports, so that
//! the two programs cannot disagree on its version.

pub use wgpu;
use wgpu::{Device, QuerySet, Queue, Texture, TextureFormat};

use crate::error::{Result, refuse};
pub use crate::render::gpu::adapter::{choose_adapter, choose_adapter_async};
use crate::render::gpu::passes::{PASSES, Passes};
use crate::render::gpu::projection::view_projection;
use crate::render::setup::Setup;
use crate::{Scene, View};

/// Draws views into a host's textures. Each call submits its work and returns: it never waits for
/// the GPU, and reads nothing back.
///
/// The device needs compute shaders and wgpu's default limits. For frames past 8192 pixels on a
/// side, open it with the adapter's own limits.
///
/// ```no_run
/// use gridcast::embed::{GpuRenderer, wgpu};
/// use gridcast::{Camera, Scene, View};
/// # fn host(device: &wgpu::Device, queue: &wgpu::Queue, target: &wgpu::Texture) -> Result<(), gridcast::Error> {
/// let mut renderer = GpuRenderer::new(device, queue);
/// let view = View::new(target.width(), target.height(), Camera::at(1.5, 1.5));
/// renderer.draw(&Scene::new(8, 8)?, &view, target)?;
/// # Ok(())
/// # }
/// ```
pub struct GpuRenderer {
    setup: Setup,
    passes: Passes,
}

impl GpuRenderer {
    /// Shaders are compiled as views first need them.
    pub fn new(device: &Device, queue: &Queue) -> Self {
        Self {
            setup: Setup::default(),
            passes: Passes::new(device, queue),
        }
    }

    /// Draws a view's colours: the same bytes as a [`Frame`](crate::Frame) of it has.
    ///
    /// The target is a render attachment of the view's size, in `Rgba8Unorm` or `Bgra8Unorm`. Their
    /// sRGB forms work too, but then the bytes are only as exact as the driver's encoding.
    pub fn draw(&mut self, scene: &Scene, view: &View<'_>, target: &Texture) -> Result<()> {
        check_colour_format(target)?;
        self.submit(scene, view, target, false)
    }

    /// Draws a view's colours as [`draw`](Self::draw) does, fills a depth attachment, and returns
    /// the matrix that puts the host's own triangles in the same world.
    ///
    /// The matrix takes `vec4f(x, y, height, 1.0)`, in tiles, to clip space. It is given as four
    /// columns, as WGSL's `mat4x4f` is laid out. Draw with it afterwards, in a pass that loads
    /// both attachments and compares depths with `Less`.
    ///
    /// `depth` is a render attachment of the view's size, in any depth format, and its stencil is
    /// left alone. Depths run from 0 on the near plane to 1 at the lens's far limit and in the sky.
    /// The near plane is the lens's near limit, or 1/64 of a tile if that is farther. The overlay's
    /// opaque pixels get 0, so they stay in front.
    ///
    /// ```no_run
    /// use gridcast::embed::{GpuRenderer, wgpu};
    /// # fn host(renderer: &mut GpuRenderer, scene: &gridcast::Scene, view: &gridcast::View<'_>,
    /// #     queue: &wgpu::Queue, uniform: &wgpu::Buffer, [colour, depth]: [&wgpu::Texture; 2],
    /// # ) -> Result<(), gridcast::Error> {
    /// let view_projection = renderer.draw_with_depth(scene, view, colour, depth)?;
    /// queue.write_buffer(uniform, 0, bytemuck::bytes_of(&view_projection));
    /// // In the vertex shader: return view_projection * vec4f(position, 1.0);
    /// # Ok(())
    /// # }
    /// ```
    pub fn draw_with_depth(
        &mut self,
        scene: &Scene,
        view: &View<'_>,
        target: &Texture,
        depth: &Texture,
    ) -> Result<[[f32; 4]; 4]> {
        check_colour_format(target)?;
        check_attachment("the target", target, view)?;
        if !depth.format().has_depth_aspect() {
            refuse!(
                "the depth attachment is {:?}, but must have a depth format such as Depth32Float",
                depth.format()
            );
        }
        check_attachment("the depth attachment", depth, view)?;
        self.setup.prepare(scene, view)?;
        let [colours, depths] = [false, true].map(|depth| self.setup.job(scene, view, depth));
        self.passes
            .draw_with_depth((&colours, target), (&depths, depth))?;
        Ok(view_projection(&depths))
    }

    /// Draws a view's exact depths as a picture, for the host's shaders to read.
    ///
    /// The target is an `Rgba8Unorm` render attachment of the view's size. In WGSL,
    /// `f32(pack4x8unorm(texel)) / 1048576.0` is the [`Frame::depth`](crate::Frame::depth) of a
    /// pixel, and is 4096 for the sky.
    pub fn draw_depth(&mut self, scene: &Scene, view: &View<'_>, target: &Texture) -> Result<()> {
        if target.format() != TextureFormat::Rgba8Unorm {
            refuse!(
                "the target for depths is {:?}, but must be Rgba8Unorm",
                target.format()
            );
        }
        self.submit(scene, view, target, true)
    }

    /// The names of the passes, in order. A later release may have others.
    pub fn passes(&self) -> &[&str] {
        &PASSES
    }

    /// Makes pass n of each later draw write timestamps 2n and 2n + 1 of `queries`, or stops that.
    pub fn set_timestamps(&mut self, queries: Option<&QuerySet>) {
        self.passes.timestamps = queries.cloned();
    }

    /// The bytes in the textures and buffers that the renderer holds.
    pub fn memory(&self) -> u64 {
        self.passes.bytes()
    }

    fn submit(
        &mut self,
        scene: &Scene,
        view: &View<'_>,
        target: &Texture,
        depth: bool,
    ) -> Result<()> {
        check_attachment("the target", target, view)?;
        self.setup.prepare(scene, view)?;
        self.passes
            .draw(&self.setup.job(scene, view, depth), target)
    }
}

fn check_colour_format(target: &Texture) -> Result<()> {
    if !matches!(
        target.format().remove_srgb_suffix(),
        TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm
    ) {
        refuse!(
            "the target is {:?}, but must be Rgba8Unorm or Bgra8Unorm, or an sRGB form",
            target.format()
        );
    }
    Ok(())
}

fn check_attachment(what: &str, texture: &Texture, view: &View<'_>) -> Result<()> {
    let ([width, height], size) = (view.size, texture.size());
    if [size.width, size.height] != view.size {
        refuse!(
            "{what} is {}x{}, but the view is {width}x{height}",
            size.width,
            size.height
        );
    }
    let is_plain = [
        size.depth_or_array_layers,
        texture.sample_count(),
        texture.mip_level_count(),
    ] == [1; 3];
    if !is_plain
        || !texture
            .usage()
            .contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
    {
        refuse!("{what} must be a render attachment with one layer, sample and mip level");
    }
    Ok(())
}

impl std::fmt::Debug for GpuRenderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("GpuRenderer")
            .finish_non_exhaustive()
    }
}
