//! Draws into a host's own device, colour target and depth attachment, and then stands the host's
//! own triangles in that world. Writes `host.png`.

use std::error::Error;

use gridcast::embed::wgpu::util::DeviceExt;
use gridcast::embed::wgpu::{self, TextureFormat, TextureUsages};
use gridcast::embed::{GpuRenderer, choose_adapter};
use gridcast::{Camera, Campaign, Frame, Look};

const SIZE: [u32; 2] = [960, 540];
const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const PYRAMIDS: u32 = 3;
const PYRAMID_VERTICES: u32 = 4 * 3;

/// Green pyramids, in the map's own coordinates: x, y and height, in tiles.
const SHADER: &str = "
@group(0) @binding(0) var<uniform> view_projection: mat4x4f;

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) brightness: f32,
}

@vertex fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) pyramid: u32) -> Vertex {
    var middles = array(vec3f(18.25, 19.7, 0.0), vec3f(21.9, 21.3, 0.0), vec3f(20.4, 21.8, -0.3));
    var base = array(vec2f(0.45, 0.0), vec2f(0.0, 0.45), vec2f(-0.45, 0.0), vec2f(0.0, -0.45));
    let side = vertex / 3u;
    var corners = array(vec3f(base[side], 0.0), vec3f(base[(side + 1u) % 4u], 0.0), vec3f(0.0, 0.0, 0.7));
    let position = middles[pyramid] + corners[vertex % 3u];
    return Vertex(view_projection * vec4f(position, 1.0), 0.85 - 0.3 * f32(side % 2u));
}

@fragment fn draw(in: Vertex) -> @location(0) vec4f {
    return vec4f(0.0, in.brightness, 0.0, 1.0);
}";

fn main() -> Result<(), Box<dyn Error>> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (device, queue) =
        pollster::block_on(choose_adapter(&instance, None)?.request_device(&Default::default()))?;
    let colour = attachment(&device, COLOUR, TextureUsages::COPY_SRC);
    let depth = attachment(&device, DEPTH, TextureUsages::empty());

    let level = Campaign::built_in().level(1, 4)?;
    let (eye, sprites) = (Camera::at(20.5, 24.5).facing(90.0), level.sprites());
    let view = level.view(SIZE[0], SIZE[1], eye, Look::Enhanced);
    let view = view.with_sprites(&sprites);

    let mut renderer = GpuRenderer::new(&device, &queue);
    let view_projection = renderer.draw_with_depth(level.scene(), &view, &colour, &depth)?;
    draw_pyramids(&device, &queue, view_projection, &colour, &depth);

    let frame = read_back(&device, &queue, &colour)?;
    frame.save("host.png")?;
    let is_green = |x: u32, y: u32| matches!(frame.pixel(x, y), Some([0, 128..=255, 0, 255]));
    assert!(
        is_green(460, 350) && !is_green(460, 410),
        "the floor hides the sunken pyramid's base"
    );
    Ok(())
}

fn attachment(device: &wgpu::Device, format: TextureFormat, usage: TextureUsages) -> wgpu::Texture {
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
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// An ordinary pipeline with an ordinary depth test.
fn pyramid_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            targets: &[Some(COLOUR.into())],
        }),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn draw_pyramids(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    view_projection: [[f32; 4]; 4],
    colour: &wgpu::Texture,
    depth: &wgpu::Texture,
) {
    let pipeline = pyramid_pipeline(device);
    let uniform = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::bytes_of(&view_projection),
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: uniform.as_entire_binding(),
        }],
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &colour.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: load_and_store(),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(load_and_store()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..PYRAMID_VERTICES, 0..PYRAMIDS);
    drop(pass);
    queue.submit([encoder.finish()]);
}

/// Keeps what gridcast has drawn.
fn load_and_store<V>() -> wgpu::Operations<V> {
    wgpu::Operations {
        load: wgpu::LoadOp::Load,
        store: wgpu::StoreOp::Store,
    }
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
