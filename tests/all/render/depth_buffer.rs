//! A host's own triangles in our world, drawn with the matrix and the depths that it is given.

use fastrand::Rng;
use gridcast::embed::GpuRenderer;
use gridcast::embed::wgpu::util::DeviceExt;
use gridcast::embed::wgpu::{self, TextureFormat};
use gridcast::{Camera, Cell, Lens, Overlay, Renderer, Scene, Side, Sprite, Texture, View};

use super::embed::{HOST, bytes_of, target};
use super::random::World;
use super::relief::Relief;

const SIZE: [u32; 2] = [192, 120];
const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
/// No pixel of ours is clear, so this marks the host's.
const CLEAR: [u8; 4] = [0; 4];

const CARD_SHADER: &str = "
struct Card { matrix: mat4x4f, corners: array<vec4f, 4> }
@group(0) @binding(0) var<uniform> card: Card;
@vertex fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return card.matrix * card.corners[vertex];
}
@fragment fn draw() -> @location(0) vec4f { return vec4f(); }";

type Matrix = [[f32; 4]; 4];
/// The corners of two triangles in a strip: x, y and height.
type Card = [[f64; 3]; 4];

/// A card that stands on a line of the map.
fn upright([from, to]: [[f64; 2]; 2], [foot, top]: [f64; 2]) -> Card {
    [(from, foot), (to, foot), (from, top), (to, top)].map(|([x, y], height)| [x, y, height])
}

struct Host {
    renderer: GpuRenderer,
    colour: wgpu::Texture,
    depth: wgpu::Texture,
    pipeline: wgpu::RenderPipeline,
}

impl Host {
    fn new(format: TextureFormat) -> Self {
        let module = &HOST.0.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(CARD_SHADER.into()),
        });
        let descriptor = wgpu::RenderPipelineDescriptor {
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
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        };
        Self {
            renderer: GpuRenderer::new(&HOST.0, &HOST.1),
            colour: target(SIZE, COLOUR),
            depth: target(SIZE, format),
            pipeline: HOST.0.create_render_pipeline(&descriptor),
        }
    }

    fn draw_world(&mut self, scene: &Scene, view: &View<'_>) -> Matrix {
        (self.renderer)
            .draw_with_depth(scene, view, &self.colour, &self.depth)
            .unwrap()
    }

    /// Says of each pixel whether the card shows there.
    fn draw_card(&self, matrix: Matrix, card: Card) -> Vec<bool> {
        let (device, queue) = &*HOST;
        let corners = card.map(|[x, y, height]| [x, y, height, 1.0].map(|part| part as f32));
        let uniform = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::bytes_of(&[matrix, corners]),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: uniform.as_entire_binding(),
            }],
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let has_stencil = self.depth.format().has_stencil_aspect();
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.colour.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: kept(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth.create_view(&Default::default()),
                depth_ops: Some(kept()),
                stencil_ops: has_stencil.then(kept),
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..4, 0..1);
        drop(pass);
        queue.submit([encoder.finish()]);
        Vec::from_iter(bytes_of(&self.colour).chunks(4).map(|pixel| pixel == CLEAR))
    }
}

fn kept<V>() -> wgpu::Operations<V> {
    wgpu::Operations {
        load: wgpu::LoadOp::Load,
        store: wgpu::StoreOp::Store,
    }
}

/// The pixels whose eight neighbours are like them, as rounding decides those on an outline.
fn off_the_outline(shape: &[bool]) -> Vec<usize> {
    let [width, height] = SIZE.map(|side| side as usize);
    let inner = (1..height - 1).flat_map(|y| y * width + 1..(y + 1) * width - 1);
    Vec::from_iter(inner.filter(|&at| {
        let rows = [at - width, at, at + width];
        (rows.iter()).all(|&middle| shape[middle - 1..=middle + 1] == [shape[at]; 3])
    }))
}

const WALL: [u8; 3] = [255, 0, 0];
const FLOOR: [u8; 3] = [0, 255, 0];
const SPRITE: [u8; 3] = [0, 0, 255];

/// A room with one coloured face, one coloured tile and one sprite, all at the height `ground`.
fn room(ground: f64) -> (Scene, Sprite) {
    let mut scene = Scene::new(9, 9).unwrap();
    let [plain, wall, floor, sprite] = [[90; 3], WALL, FLOOR, SPRITE]
        .map(|colour| scene.add_texture(Texture::solid(colour)).unwrap());
    for (x, y) in (0..9).flat_map(|x| (0..9).map(move |y| (x, y))) {
        let cell = match (x, y) {
            (5, 3) => Cell::block(plain)
                .with_face(Side::West, wall)
                .with_top(ground + 1.0),
            (4, 4) => Cell::open().with_floor(floor),
            _ => Cell::open(),
        };
        let cell = cell.with_floor_height(ground);
        (scene.set_cell(x, y, cell.with_ceiling_height(ground + 1.0))).unwrap();
    }
    let sprite = Sprite::new(sprite, 4.2, 5.0).with_scale(0.5);
    (scene, sprite.with_elevation(ground + 0.125))
}

/// Each surface's colour, and a card of its own shape that lies `gap` in front of it.
fn cards_on_surfaces(camera: Camera, sprite: Sprite, gap: f64) -> [([u8; 3], Card); 3] {
    let (ground, [east, south]) = (camera.elevation(), camera.forward());
    let on_wall = [[5.0 - gap, 3.0], [5.0 - gap, 4.0]];
    let on_floor = [[4.0, 4.0], [5.0, 4.0], [4.0, 5.0], [5.0, 5.0]];
    let [x, y] = sprite.position();
    let on_sprite = [-0.25, 0.25].map(|right| {
        [
            x - south * right - east * gap,
            y + east * right - south * gap,
        ]
    });
    [
        (WALL, upright(on_wall, [ground, ground + 1.0])),
        (FLOOR, on_floor.map(|[x, y]| [x, y, ground + gap])),
        (SPRITE, upright(on_sprite, [ground + 0.125, ground + 0.625])),
    ]
}

#[test]
fn a_card_just_before_a_surface_covers_it_exactly_and_one_just_behind_is_hidden() {
    const GAP: f64 = 1.0 / 512.0;
    let pitched = Lens::default().with_horizon(0.2).with_eye_height(0.8);
    let stretched = Lens::default().with_field_of_view(70.0);
    let stretched = stretched.with_pixel_aspect(1.3).with_range(0.5, 12.0);
    let cases = [
        (0.0, Lens::default(), false, TextureFormat::Depth32Float),
        (0.0, pitched, true, TextureFormat::Depth24Plus),
        (2.5, stretched, false, TextureFormat::Depth16Unorm),
        (-7.0, pitched, true, TextureFormat::Depth24PlusStencil8),
    ];
    for (ground, lens, is_supersampled, format) in cases {
        let ((scene, sprite), mut host) = (room(ground), Host::new(format));
        let camera = Camera::at(2.1, 4.6).facing(11.0).with_elevation(ground);
        let sprites = [sprite];
        let view = View::new(SIZE[0], SIZE[1], camera).with_lens(lens);
        let view = view.with_sprites(&sprites);
        let frame = Renderer::reference().render(&scene, &view).unwrap();
        for gap in [GAP, -GAP] {
            for (colour, card) in cards_on_surfaces(camera, sprite, gap) {
                let case = format!("{colour:?} with a gap of {gap} in {format:?}");
                let surface = Vec::from_iter(frame.rgba().chunks(4).map(|it| it[..3] == colour));
                let matrix = host.draw_world(&scene, &view.with_supersampling(is_supersampled));
                let shown = host.draw_card(matrix, card);
                let sure = off_the_outline(&surface);
                assert!(
                    sure.iter().filter(|&&at| surface[at]).count() > 100,
                    "{case}"
                );
                let wrong = sure
                    .iter()
                    .find(|&&at| shown[at] != (surface[at] && gap > 0.0));
                assert_eq!(wrong, None, "{case}");
            }
        }
    }
}

/// A card that fills the frame at one depth. The eye is taken from the matrix.
fn curtain(matrix: Matrix, depth: f64) -> Card {
    let row = |number: usize| matrix.map(|column| f64::from(column[number]));
    let ([right_x, right_y, _, to_middle], [east, south, _, to_eye]) = (row(0), row(3));
    let (middle, ahead) = (-to_middle / right_x.hypot(right_y), depth - to_eye);
    let ends = [middle - 8.0 * depth, middle + 8.0 * depth]
        .map(|right| [east * ahead - south * right, south * ahead + east * right]);
    upright(ends, [-200.0, 200.0])
}

#[test]
fn in_random_worlds_a_curtain_shows_wherever_the_frame_is_deeper() {
    // Every random lens has this depth in its range.
    const DEPTH: f64 = 3.0;
    let (mut host, no_overlay) = (Host::new(TextureFormat::Depth32Float), Overlay::new());
    let mut pixels_by_outcome = [0; 2];
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let world = if seed % 2 == 0 {
            World::new(random)
        } else {
            let relief = Relief::new(random);
            World::with_heights(random, relief)
        };
        world.view(random, SIZE, true, |view| {
            let view = view.with_overlay(&no_overlay).with_depth(true);
            let frame = Renderer::cpu().render(&world.scene, &view).unwrap();
            let matrix = host.draw_world(&world.scene, &view);
            assert!(bytes_of(&host.colour) == frame.rgba(), "seed {seed}");
            for (at, shows) in (0..).zip(host.draw_card(matrix, curtain(matrix, DEPTH))) {
                let behind = frame.depth(at % SIZE[0], at / SIZE[0]).unwrap() - DEPTH;
                let is_too_close_to_call = behind.abs() < 0.002;
                assert!(
                    shows == (behind > 0.0) || is_too_close_to_call,
                    "seed {seed}, pixel {at}"
                );
                pixels_by_outcome[usize::from(shows)] += 1;
            }
        });
    }
    assert!(pixels_by_outcome.iter().all(|&pixels| pixels > 10_000));
}

#[test]
fn only_the_opaque_pixels_of_the_overlay_stay_in_front() {
    let ((mut scene, _), mut overlay) = (room(0.0), Overlay::new());
    let half_clear = Texture::from_rgba(2, 1, &[255, 255, 255, 255, 0, 0, 0, 0]).unwrap();
    overlay.fill([0, 0, 192, 120], [255, 0, 0, 200]);
    overlay.fill([10, 100, 50, 20], [255; 4]);
    overlay.blit(scene.add_texture(half_clear).unwrap(), [100, 20, 40, 30]);
    let view = View::new(SIZE[0], SIZE[1], Camera::at(2.5, 4.5)).with_overlay(&overlay);
    let mut host = Host::new(TextureFormat::Depth32Float);
    for view in [
        view,
        view.with_supersampling(true),
        view.with_render_scale(0.5),
    ] {
        let matrix = host.draw_world(&scene, &view);
        for (at, shows) in (0..).zip(host.draw_card(matrix, curtain(matrix, 0.02))) {
            let place = (at % SIZE[0], at / SIZE[0]);
            let is_covered = matches!(place, (10..60, 100..120) | (100..120, 20..50));
            assert_eq!(shows, !is_covered, "{place:?}");
        }
    }
}

#[test]
fn a_lens_with_no_range_still_gives_a_finite_matrix() {
    let ((scene, _), mut host) = (room(0.0), Host::new(TextureFormat::Depth32Float));
    for (near, far) in [(0.0, 1.0 / 256.0), (2000.0, 2000.0)] {
        let lens = Lens::default().with_range(near, far);
        let view = View::new(SIZE[0], SIZE[1], Camera::at(2.5, 4.5)).with_lens(lens);
        let matrix = host.draw_world(&scene, &view);
        assert!(matrix.as_flattened().iter().all(|part| part.is_finite()));
    }
}

#[test]
fn a_depth_attachment_that_does_not_fit_is_refused() {
    let (scene, _) = room(0.0);
    let view = View::new(8, 8, Camera::at(1.5, 1.5));
    let refusal = |depth: wgpu::Texture| {
        GpuRenderer::new(&HOST.0, &HOST.1)
            .draw_with_depth(&scene, &view, &target([8, 8], COLOUR), &depth)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(target([8, 9], TextureFormat::Depth32Float)),
        "the depth attachment is 8x9, but the view is 8x8"
    );
    assert!(refusal(target([8, 8], COLOUR)).contains("must have a depth format"));
}
