//! Drawing into a host's own textures.

use std::sync::LazyLock;

use gridcast::embed::wgpu::{self, TextureFormat};
use gridcast::embed::{GpuRenderer, choose_adapter};
use gridcast::{Camera, Campaign, Frame, Level, Look, Overlay, Renderer, Scene, View};

pub static HOST: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    pollster::block_on(
        choose_adapter(&instance, None)
            .unwrap()
            .request_device(&Default::default()),
    )
    .unwrap()
});

pub fn target([width, height]: [u32; 2], format: TextureFormat) -> wgpu::Texture {
    HOST.0.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

pub fn bytes_of(texture: &wgpu::Texture) -> Vec<u8> {
    let ((device, queue), usage) = (
        &*HOST,
        wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
    );
    let size = u64::from(4 * texture.width() * texture.height());
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(4 * texture.width()),
        ..Default::default()
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        },
        texture.size(),
    );
    let (sender, mapped) = std::sync::mpsc::channel();
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |outcome| {
        sender.send(outcome).unwrap()
    });
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    buffer.get_mapped_range(..).unwrap().to_vec()
}

#[test]
fn all_256_levels_arrive_exactly_in_each_format() {
    let (scene, mut overlay) = (Scene::new(4, 4).unwrap(), Overlay::new());
    for level in 0..=255_u8 {
        overlay.fill(
            [level.into(), 0, 1, 1],
            [level, !level, level.wrapping_mul(7), 255],
        );
    }
    let view = View::new(256, 8, Camera::at(1.5, 1.5)).with_overlay(&overlay);
    let (expected, mut renderer) = (
        Renderer::reference().render(&scene, &view).unwrap(),
        GpuRenderer::new(&HOST.0, &HOST.1),
    );
    for plain in [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm] {
        for texture in [plain, plain.add_srgb_suffix()].map(|format| target(view.size(), format)) {
            renderer.draw(&scene, &view, &texture).unwrap();
            let mut bytes = bytes_of(&texture);
            bytes
                .chunks_mut(4)
                .filter(|_| plain == TextureFormat::Bgra8Unorm)
                .for_each(|pixel| pixel.swap(0, 2));
            assert!(bytes == expected.rgba(), "{:?}", texture.format());
        }
    }
}

#[test]
fn depths_unpack_as_the_docs_say() {
    let scene = Scene::from_text("ceiling = sky\n#####\n#>..#\n#####").unwrap();
    let view = View::new(64, 40, Camera::at(1.5, 1.5)).with_depth(true);
    let (frame, texture) = (
        Renderer::reference().render(&scene, &view).unwrap(),
        target([64, 40], TextureFormat::Rgba8Unorm),
    );
    GpuRenderer::new(&HOST.0, &HOST.1)
        .draw_depth(&scene, &view, &texture)
        .unwrap();
    assert_depths(&frame, &texture);
}

fn assert_depths(frame: &Frame, texture: &wgpu::Texture) {
    let width = texture.width();
    for (at, &texel) in (0..).zip(bytes_of(texture).as_chunks().0) {
        assert_eq!(
            u32::from_le_bytes(texel) as f32 / 1_048_576.0,
            frame.depth(at % width, at / width).unwrap().min(4096.0) as f32
        );
    }
}

fn keep() -> Level {
    let campaign = Campaign::built_in_named("highkeep").unwrap();
    campaign.level(1, 4).unwrap()
}

#[test]
fn one_renderer_takes_turns_at_levels_with_heights_and_without() {
    let levels = [keep(), Campaign::built_in().level(1, 4).unwrap()];
    let mut renderer = GpuRenderer::new(&HOST.0, &HOST.1);
    let texture = target([192, 120], TextureFormat::Rgba8Unorm);
    for level in [&levels[0], &levels[1], &levels[0]] {
        let (scene, sprites) = (level.scene(), level.sprites());
        let view = level.view(192, 120, level.start(), Look::Enhanced);
        let view = view.with_sprites(&sprites).with_depth(true);
        let frame = Renderer::reference().render(scene, &view).unwrap();
        renderer.draw(scene, &view, &texture).unwrap();
        assert!(bytes_of(&texture) == frame.rgba(), "{}", level.name());
        renderer.draw_depth(scene, &view, &texture).unwrap();
        assert_depths(&frame, &texture);
    }
}

#[test]
fn a_target_that_does_not_fit_is_refused() {
    let (scene, view) = (
        Scene::new(4, 4).unwrap(),
        View::new(8, 8, Camera::at(1.5, 1.5)),
    );
    let refusal = |texture| {
        GpuRenderer::new(&HOST.0, &HOST.1)
            .draw(&scene, &view, &texture)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(target([8, 9], TextureFormat::Rgba8Unorm)),
        "the target is 8x9, but the view is 8x8"
    );
    assert!(
        refusal(target([8, 8], TextureFormat::Rgba16Float))
            .contains("must be Rgba8Unorm or Bgra8Unorm")
    );
}

#[test]
fn a_4k_frame_of_the_built_in_level_needs_under_256_mib() {
    check_memory_at_4k(&Campaign::built_in().level(1, 4).unwrap());
}

#[test]
fn a_4k_frame_with_heights_needs_under_256_mib() {
    check_memory_at_4k(&keep());
}

fn check_memory_at_4k(level: &Level) {
    let mut overlay = Overlay::new();
    overlay.fill([0, 0, 9, 9], [255; 4]);
    let (sprites, texture) = (
        level.sprites(),
        target([3840, 2160], TextureFormat::Rgba8Unorm),
    );
    let view = level
        .view(3840, 2160, level.start(), Look::Enhanced)
        .with_sprites(&sprites)
        .with_overlay(&overlay);
    let mut renderer = GpuRenderer::new(&HOST.0, &HOST.1);
    renderer.draw(level.scene(), &view, &texture).unwrap();
    let mebibytes = (renderer.memory() + 4 * 3840 * 2160) >> 20;
    println!("{mebibytes} MiB, with the target and an overlay");
    assert!((64..256).contains(&mebibytes));
}
