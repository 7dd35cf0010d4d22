//! For each effect, a golden image and a test of what it means.

use gridcast::testing::{assert_backends_agree, assert_golden};
use gridcast::{
    Camera, Cell, Filter, Frame, Lens, Level, Light, Look, Overlay, Renderer, Scene, Sheet, Side,
    Sprite, Texture, View,
};

const HALL: &str = "
    ambient = #605870
    [legend]
    B = stone_banner
    Q = stained_glass
    F = fence
    * = brazier
    s = sentry facing=west
    b = barrel
    [grid]
    ##B##Q#####
    #...*.F.s.#
    #>....D.b.2
    #..b.s#...#
    ##3########
    [places]
    1,1 to 3,3 = ceiling sky + floor grass + ambient #b0a0d0";

const WHITE: [u8; 3] = [255; 3];

#[test]
fn each_effect_has_its_golden_image() {
    let mut level = Level::from_text(HALL).unwrap();
    let font = level
        .scene_mut()
        .add_texture(Sheet::built_in("font").unwrap().texture().unwrap())
        .unwrap();
    let (sprites, torch, mut overlay) = (
        level.sprites(),
        [Light::at(4.0, 3.0).with_colour([80, 255, 120])],
        Overlay::new(),
    );
    overlay
        .fill([8, 8, 100, 30], [0, 0, 80, 160])
        .text(font, "Golden", [12, 12, 14, 22], [255; 4])
        .line([0, 99], [159, 60], 2, [255, 0, 0, 255]);
    let plain = View::new(160, 100, Camera::at(1.6, 2.4).facing(4.0)).with_sprites(&sprites);
    let views = [
        ("plain", plain),
        ("mipmap", plain.with_filter(Filter::Mipmap)),
        ("smooth", plain.with_filter(Filter::Smooth)),
        ("supersampled", plain.with_supersampling(true)),
        ("lit", plain.with_lighting(true)),
        (
            "moving-light",
            plain.with_lighting(true).with_lights(&torch),
        ),
        ("fog", plain.with_fog([150, 170, 200], 3.0)),
        ("sky", plain.with_lens(Lens::default().with_horizon(0.9))),
        (
            "crouching",
            plain.with_lens(Lens::default().with_eye_height(0.2)),
        ),
        (
            "see-through",
            View::new(160, 100, Camera::at(4.9, 1.6)).with_sprites(&sprites),
        ),
        ("animated", plain.with_time(0.3)),
        ("overlay", plain.with_overlay(&overlay)),
        (
            "enhanced",
            level
                .view(160, 100, Camera::at(1.6, 2.4).facing(4.0), Look::Enhanced)
                .with_sprites(&sprites),
        ),
    ];
    let mut frames = Vec::new();
    for (name, view) in views {
        let frame = golden(level.scene(), &view, name);
        assert!(!frames.contains(&frame), "{name} changes nothing");
        frames.push(frame);
    }
}

#[test]
fn sprites_show_beside_walls_in_doorways_and_behind_what_moves() {
    let level = Level::from_text(
        "[legend]\nb = barrel\n[grid]\n#######\n#..2.b#\n#>.D.b#\n#.b#..#\n#######\n[places]\n3.7,2.3 = bones",
    )
    .unwrap();
    let (mut scene, sprites) = (level.scene().clone(), level.sprites());
    scene.set_door(3, 2, 0.6).unwrap();
    scene.slide_block(3, 1, Side::East, 0.7).unwrap();
    golden(
        &scene,
        &View::new(160, 100, Camera::at(1.1, 2.3)).with_sprites(&sprites),
        "door-and-pushwall",
    );
}

pub fn golden(scene: &Scene, view: &View<'_>, name: &str) -> Frame {
    let frame = Renderer::reference().render(scene, view).unwrap();
    assert_golden(&frame, format!("tests/golden/{name}.png"));
    assert_backends_agree(scene, view);
    frame
}

/// A white corridor along row 1, with `light` in every cell.
fn corridor(light: [u8; 3]) -> Scene {
    let mut scene = Scene::new(12, 3).unwrap();
    let white = scene.add_texture(Texture::solid(WHITE)).unwrap();
    for (x, y) in (0..36).map(|at| (at % 12, at / 12)) {
        let cell = if y != 1 || x == 11 {
            Cell::block(white)
        } else {
            Cell::open()
        };
        scene
            .set_cell(
                x,
                y,
                cell.with_floor(white).with_ceiling(white).with_light(light),
            )
            .unwrap();
    }
    scene
}

fn down_the_corridor<'a>() -> View<'a> {
    View::new(201, 201, Camera::at(0.5, 1.5)).with_lighting(true)
}

fn draw(scene: &Scene, view: View<'_>) -> Frame {
    Renderer::cpu().render(scene, &view).unwrap()
}

/// The colour of the floor straight ahead at a depth.
fn floor_at(frame: &Frame, depth: f64) -> [u8; 4] {
    frame.pixel(100, (100.5 + 100.5 / depth) as u32).unwrap()
}

fn edit(scene: &mut Scene, x: i32, change: impl FnOnce(Cell) -> Cell) {
    scene
        .set_cell(x, 1, change(scene.cell(x, 1).unwrap()))
        .unwrap();
}

#[test]
fn walls_and_shut_doors_block_a_light() {
    let (mut scene, lamp) = (
        corridor([0; 3]),
        [Light::at(4.5, 1.5).with_colour([255, 0, 0])],
    );
    let glow = |scene: &Scene| floor_at(&draw(scene, down_the_corridor().with_lights(&lamp)), 1.8);
    assert!(
        matches!(glow(&scene), [30..=255, 0, 0, 255]),
        "{:?}",
        glow(&scene)
    );
    let white = scene.cell(0, 1).unwrap().floor();
    edit(&mut scene, 3, |cell| cell.with_door(Side::North, white));
    assert_eq!(glow(&scene), [0, 0, 0, 255]);
    scene.set_door(3, 1, 1.0).unwrap();
    assert!(glow(&scene)[0] >= 30);
    edit(&mut scene, 3, |_| Cell::block(white).with_light([0; 3]));
    assert_eq!(glow(&scene), [0, 0, 0, 255]);
}

#[test]
fn the_light_of_cells_blends_with_no_step() {
    let mut scene = corridor([0, 0, 200]);
    (0..2).for_each(|x| edit(&mut scene, x, |cell| cell.with_light([200, 0, 0])));
    let frame = draw(
        &scene,
        View::new(3, 2160, Camera::at(0.1, 1.5)).with_lighting(true),
    );
    let reds = Vec::from_iter((1400..2160).map(|y| frame.pixel(1, y).unwrap()[0]));
    assert!(
        reds[0] < 5
            && reds[759] > 195
            && reds.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 2),
        "{reds:?}"
    );
}

#[test]
fn fog_hides_half_again_at_each_half_depth() {
    let frame = draw(&corridor(WHITE), down_the_corridor().with_fog([0; 3], 2.0));
    for (depth, level) in [(2.0, 128), (4.0, 64), (6.0, 32)] {
        assert!(
            floor_at(&frame, depth)[0].abs_diff(level) <= 3,
            "{:?} at {depth}",
            floor_at(&frame, depth)
        );
    }
}

#[test]
fn a_glowing_texel_shines_in_the_dark() {
    let mut scene = corridor([0; 3]);
    let lava = Texture::from_rgba(2, 1, &[250, 90, 0, 255].repeat(2))
        .unwrap()
        .with_glow(&[255, 0])
        .unwrap();
    let lava = scene.add_texture(lava).unwrap();
    edit(&mut scene, 2, |_| Cell::block(lava).with_light([0; 3]));
    let frame = draw(&scene, down_the_corridor());
    assert_eq!(
        [frame.pixel(80, 100), frame.pixel(120, 100)],
        [Some([250, 90, 0, 255]), Some([0, 0, 0, 255])]
    );
}

#[test]
fn the_floor_darkens_toward_a_wall() {
    let mut scene = corridor(WHITE);
    scene.set_corner_shade(0.8).unwrap();
    let frame = draw(&scene, down_the_corridor());
    let [by_the_wall, nearer, middle] = [22, 50, 100].map(|x| frame.pixel(x, 180).unwrap()[0]);
    assert!(
        by_the_wall + 40 < middle && by_the_wall < nearer,
        "{by_the_wall} {nearer} {middle}"
    );
}

#[test]
fn the_sky_turns_with_the_eye_and_does_not_move_with_it() {
    let mut scene = Scene::from_text("ceiling = sky\n....\n.>..\n....").unwrap();
    let stripes = Texture::from_rgba(
        4,
        1,
        &[0, 0, 9, 255, 1, 0, 9, 255, 2, 0, 9, 255, 3, 0, 9, 255],
    )
    .unwrap();
    let stripes = scene.add_texture(stripes).unwrap();
    scene.set_sky(stripes, 1).unwrap();
    let sky = |x, degrees| {
        draw(&scene, View::new(9, 9, Camera::at(x, 1.5).facing(degrees)))
            .pixel(4, 1)
            .unwrap()[0]
    };
    for x in [0.5, 3.2] {
        assert_eq!(
            [315.0, 225.0, 135.0, 45.0].map(|degrees| sky(x, degrees)),
            [0, 1, 2, 3]
        );
    }
}

#[test]
fn a_sprite_shows_through_bars_and_in_front_of_them() {
    let mut scene = corridor(WHITE);
    let bars = scene
        .add_texture(Texture::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 0, 0]).unwrap())
        .unwrap();
    let blue = scene.add_texture(Texture::solid([0, 0, 255])).unwrap();
    edit(&mut scene, 2, |cell| cell.with_face(Side::East, bars));
    let seen = |x| {
        let frame = draw(
            &scene,
            down_the_corridor().with_sprites(&[Sprite::new(blue, x, 1.5)]),
        );
        [90, 110].map(|column| frame.pixel(column, 100).unwrap())
    };
    assert_eq!(seen(3.5), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_eq!(seen(2.5), [[0, 0, 255, 255]; 2]);
}

#[test]
fn the_horizon_shifts_a_wall_and_the_eyes_height_does_so_by_its_depth() {
    let mut scene = corridor(WHITE);
    let red = scene.add_texture(Texture::solid([255, 0, 0])).unwrap();
    edit(&mut scene, 3, |_| Cell::block(red));
    let top = |lens| {
        let frame = draw(
            &scene,
            View::new(1, 200, Camera::at(1.0, 1.5)).with_lens(lens),
        );
        (0..200).find(|&y| frame.pixel(0, y) == Some([255, 0, 0, 255]))
    };
    let lens = Lens::default();
    assert_eq!(
        [lens, lens.with_horizon(0.7), lens.with_eye_height(0.25)].map(top),
        [50, 90, 25].map(Some)
    );
}

#[test]
fn an_animation_follows_the_views_clock() {
    let mut scene = corridor(WHITE);
    let blinking = Texture::animated([
        (Texture::solid([1; 3]), 0.25),
        (Texture::solid([2; 3]), 0.5),
    ])
    .unwrap();
    let blinking = scene.add_texture(blinking).unwrap();
    edit(&mut scene, 2, |_| Cell::block(blinking));
    let shown = |seconds| {
        draw(&scene, down_the_corridor().with_time(seconds))
            .pixel(100, 100)
            .unwrap()[0]
    };
    assert_eq!([0.0, 0.24, 0.25, 0.74, 0.75].map(shown), [1, 1, 2, 2, 1]);
}

#[test]
fn filters_and_supersampling_turn_a_far_checkerboard_grey() {
    let mut scene = corridor(WHITE);
    let texels = (0..256 * 256).flat_map(|at: u32| {
        if (at + at / 256).is_multiple_of(2) {
            [255; 4]
        } else {
            [0, 0, 0, 255]
        }
    });
    let checks = scene
        .add_texture(Texture::from_rgba(256, 256, &Vec::from_iter(texels)).unwrap())
        .unwrap();
    edit(&mut scene, 3, |_| Cell::block(checks));
    // A pixel is two texels across.
    let view = View::new(8, 256, Camera::at(1.0, 1.501));
    let level = |view| draw(&scene, view).pixel(4, 120).unwrap()[0];
    assert!(matches!(level(view), 0 | 255));
    for view in [
        view.with_filter(Filter::Mipmap),
        view.with_filter(Filter::Smooth),
        view.with_supersampling(true),
    ] {
        assert!((120..=192).contains(&level(view)), "{}", level(view));
    }
}

#[test]
fn the_overlay_is_drawn_last_in_order_and_blends() {
    let mut overlay = Overlay::new();
    overlay
        .fill([0, 0, 4, 1], [200, 0, 0, 255])
        .fill([2, 0, 4, 1], [0, 0, 100, 128]);
    let frame = draw(&corridor(WHITE), down_the_corridor().with_overlay(&overlay));
    let expected = [
        [200, 0, 0, 255],
        [99, 0, 50, 255],
        [127, 127, 177, 255],
        [255; 4],
    ];
    assert_eq!([1, 3, 5, 6].map(|x| frame.pixel(x, 0).unwrap()), expected);
}
