//! Draws into a host's own device and texture, with depth, so that our walls hide the host's
//! triangle. Writes `host.png`.

use std::error::Error;

use gridcast::embed::{GpuRenderer, choose_adapter, wgpu};
use gridcast::{Camera, Frame, Scene, View};

const SIZE: [u32; 2] = [640, 360];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

const MAP: &str = "
    ########
    #..2...#
    #>.....#
    #......#
    ########";

/// A triangle that stands behind the brick pillar, seen from 1.5,2.5 through the default lens.
const SHADER: &str = "
@group(0) @binding(0) var depths: texture_2d<f32>;

@vertex fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    // Tiles to the right of the eye, above it and ahead of it.
    var corners = array(vec3f(-1.4, -0.4, 3.5), vec3f(0.6, -0.4, 3.5), vec3f(-0.4, 0.45, 3.5));
    let corner = corners[vertex];
    let size = vec2f(textureDimensions(depths));
    return vec4f(2.0 * corner.x * size.y / size.x, 2.0 * corner.y, 0.0, corner.z);
}

@fragment fn draw(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let world_depth = f32(pack4x8unorm(textureLoad(depths, vec2u(position.xy), 0))) / 1048576.0;
    if world_depth < 1.0 / position.w {
        discard;
    }
    return vec4f(0.0, 1.0, 0.0, 1.0);
}";

fn main() -> Result<(), Box<dyn Error>> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (device, queue) =
        pollster::block_on(choose_adapter(&instance, None)?.request_device(&Default::default()))?;
    let [colours, depths] = [(); 2].map(|()| texture(&device));

    let (scene, view) = (
        Scene::from_text(MAP)?,
        View::new(SIZE[0], SIZE[1], Camera::at(1.5, 2.5)),
    );
    let mut renderer = GpuRenderer::new(&device, &queue);
    renderer.draw(&scene, &view, &colours)?;
    renderer.draw_depth(&scene, &view, &depths)?;
    draw_triangle(&device, &queue, &colours, &depths);

    let frame = read_back(&device, &queue, &colours)?;
    let is_green = |x: u32| frame.pixel(x, 210) == Some([0, 255, 0, 255]);
    assert!(
        is_green(300) && !is_green(220),
        "the pillar hides the triangle's left part"
    );
    Ok(frame.save("host.png")?)
}

fn texture(device: &wgpu::Device) -> wgpu::Texture {
    use wgpu::TextureUsages as Usages;
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: SIZE[0],
            height: SIZE[1],
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

fn draw_triangle(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    colours: &wgpu::Texture,
    depths: &wgpu::Texture,
) {
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    let targets = &[Some(FORMAT.into())];
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let [colours, depths] =
        [colours, depths].map(|texture| texture.create_view(&Default::default()));
    let entries = &[wgpu::BindGroupEntry {
        binding: 0,
        resource: wgpu::BindingResource::TextureView(&depths),
    }];
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Load,
        store: wgpu::StoreOp::Store,
    };
    let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
        view: &colours,
        depth_slice: None,
        resolve_target: None,
        ops,
    })];
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    queue.submit([encoder.finish()]);
}

fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<Frame, Box<dyn Error>> {
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * SIZE[0] * SIZE[1]).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(4 * SIZE[0]),
        ..Default::default()
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        texture.size(),
    );
    encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., |_| {});
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(Frame::from_rgba(
        SIZE[0],
        SIZE[1],
        &buffer.get_mapped_range(..)?,
    )?)
}
