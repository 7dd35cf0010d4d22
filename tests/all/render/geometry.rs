//! Twins can share a mistake, so frames are also held against plain floating-point geometry.

use fastrand::Rng;
use gridcast::{Camera, Cell, Frame, Renderer, Scene, Side, Sprite, Texture, View};

use super::random::between;

const EIGHT_K: [u32; 2] = [7680, 4320];
const SLACK: f64 = 0.1;

/// Where a ray first meets a square, as a multiple of the ray.
fn meets(eye: [f64; 2], ray: [f64; 2], corner: [f64; 2]) -> Option<f64> {
    let [[x0, x1], [y0, y1]] =
        [0, 1].map(|axis| [0.0, 1.0].map(|side| (corner[axis] + side - eye[axis]) / ray[axis]));
    let (enters, leaves) = (x0.min(x1).max(y0.min(y1)), x0.max(x1).min(y0.max(y1)));
    (0.0 < enters && enters <= leaves).then_some(enters)
}

/// How far the nearest wrongly drawn pixel's centre may be from an edge, if `first` is the first pixel past it.
fn miss(edge: f64, first: u32, side: u32) -> f64 {
    ((edge.clamp(0.0, side.into()) - f64::from(first)).abs() - 0.5).max(0.0)
}

/// The first of `pixels` that is not as `is_before` says, in a run that changes once.
fn first_past(pixels: std::ops::Range<u32>, is_before: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (pixels.start, pixels.end);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if is_before(middle) {
            (middle + 1, high)
        } else {
            (low, middle)
        };
    }
    low
}

#[test]
fn walls_are_within_a_tenth_of_a_pixel_at_8k_on_the_largest_map() {
    let (mut random, mut renderer, mut frame, mut worst) = (
        Rng::with_seed(1),
        Renderer::cpu(),
        Frame::default(),
        0.0_f64,
    );
    let ([width, height], mut columns) = (EIGHT_K, 0);
    for reach in [3.0, 8.0, 40.0, 200.0, 700.0, 1000.0] {
        let (mut scene, eye) = (
            Scene::new(1024, 1024).unwrap(),
            [
                between(&mut random, 1020.0, 1023.0),
                between(&mut random, 1.0, 4.0),
            ],
        );
        let camera = Camera::at(eye[0], eye[1]).facing(between(&mut random, 215.0, 235.0));
        // Each block has its number for red. Some have slid part of a tile.
        let mut corners = Vec::new();
        for number in 0..60 {
            let (x, y) = (
                (eye[0] - between(&mut random, 2.0, reach)) as i32 & !1,
                (eye[1] + between(&mut random, 1.0, reach)) as i32,
            );
            if !scene.cell(x, y).unwrap().is_block() {
                let (texture, slide) = (
                    scene.add_texture(Texture::solid([number, 0, 255])).unwrap(),
                    f64::from(number % 4) / 4.0,
                );
                scene.set_cell(x, y, Cell::block(texture)).unwrap();
                scene.slide_block(x, y, Side::East, slide).unwrap();
                corners.push((number, [f64::from(x) + slide, f64::from(y)]));
            }
        }
        renderer
            .render_into(&scene, &View::new(width, height, camera), &mut frame)
            .unwrap();
        let (sin, cos) = camera.degrees().to_radians().sin_cos();
        let nearest = |column: f64| {
            let slope = (column - f64::from(width) / 2.0) / f64::from(height);
            let ray = [cos + sin * slope, cos * slope - sin];
            corners
                .iter()
                .filter_map(|&(number, corner)| Some((meets(eye, ray, corner)?, number)))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        for x in 0..width {
            let block_at = |y| {
                frame
                    .pixel(x, y)
                    .filter(|pixel| pixel[2] == 255)
                    .map(|pixel| pixel[0])
            };
            let (seen, centre) = (block_at(height / 2), f64::from(x) + 0.5);
            assert!(
                [0.0, -SLACK, SLACK]
                    .iter()
                    .any(|off| nearest(centre + off).map(|hit| hit.1) == seen),
                "column {x} within {reach}"
            );
            let Some((depth, _)) = nearest(centre).filter(|hit| Some(hit.1) == seen) else {
                continue;
            };
            let [top, bottom] = [-0.5, 0.5].map(|side| f64::from(height) * (0.5 + side / depth));
            worst = worst.max(miss(
                top,
                first_past(0..height / 2, |y| block_at(y).is_none()),
                height,
            ));
            worst = worst.max(miss(
                bottom,
                first_past(height / 2..height, |y| block_at(y).is_some()),
                height,
            ));
            columns += 1;
        }
    }
    println!("the worst wall edge in {columns} columns is {worst:.4} px off");
    assert!(worst <= SLACK && columns > 10_000);
}

#[test]
fn sprites_are_within_a_tenth_of_a_pixel_from_the_nose_to_the_far_corner() {
    let (mut random, mut renderer, mut frame, mut worst) = (
        Rng::with_seed(2),
        Renderer::cpu(),
        Frame::default(),
        0.0_f64,
    );
    let mut scene = Scene::new(1024, 1024).unwrap();
    let blue = scene.add_texture(Texture::solid([0, 0, 255])).unwrap();
    for step in 0..=36 {
        let [width, height] = [[3840, 2160], [5120, 2880], EIGHT_K][step % 3];
        let (depth, degrees) = (
            0.13 * (1400.0_f64 / 0.13).powf(step as f64 / 36.0),
            between(&mut random, 314.0, 316.0),
        );
        // Every fourth straddles the frame's edge.
        let half_view = f64::from(width) / f64::from(height) / 2.0;
        let right = depth
            * half_view
            * if step % 4 == 0 {
                1.0
            } else {
                between(&mut random, -0.9, 0.9)
            };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let sprites = [Sprite::new(
            blue,
            1.3 + depth * cos + right * sin,
            1.7 - depth * sin + right * cos,
        )];
        let view =
            View::new(width, height, Camera::at(1.3, 1.7).facing(degrees)).with_sprites(&sprites);
        renderer.render_into(&scene, &view, &mut frame).unwrap();

        let per_tile = f64::from(height) / depth;
        let middle = [
            f64::from(width) / 2.0 + right * per_tile,
            f64::from(height) / 2.0,
        ];
        let inside = [(middle[0] as u32).min(width - 1), height / 2];
        for (axis, side) in [width, height].into_iter().enumerate() {
            let is_sprite = |at| if axis == 0 { frame.pixel(at, inside[1]) } else { frame.pixel(inside[0], at) } == Some([0, 0, 255, 255]);
            assert!(
                is_sprite(inside[axis]),
                "the sprite at {depth} has vanished"
            );
            worst = worst.max(miss(
                middle[axis] - per_tile / 2.0,
                first_past(0..inside[axis], |at| !is_sprite(at)),
                side,
            ));
            worst = worst.max(miss(
                middle[axis] + per_tile / 2.0,
                first_past(inside[axis]..side, is_sprite),
                side,
            ));
        }
    }
    println!("the worst sprite edge is {worst:.4} px off");
    assert!(worst <= SLACK);
}

#[test]
fn no_ray_leaves_a_map_whose_walls_touch_only_at_corners() {
    let mut scene = Scene::new(41, 41).unwrap();
    let wall = scene.add_texture(Texture::solid([0, 0, 255])).unwrap();
    for (x, y) in (0..41 * 41)
        .map(|at: i32| (at % 41, at / 41))
        .filter(|(x, y)| (x - 20).abs() + (y - 20).abs() == 20)
    {
        scene.set_cell(x, y, Cell::block(wall)).unwrap();
    }
    let (mut random, mut renderer) = (Rng::with_seed(3), Renderer::cpu());
    for round in 0..3000 {
        let [x, y] = [(); 2].map(|()| {
            if round % 3 == 0 {
                between(&mut random, 12.0, 29.0)
            } else {
                f64::from(random.u8(24..58)) / 2.0
            }
        });
        let degrees = if round % 5 == 0 {
            between(&mut random, 0.0, 360.0)
        } else {
            f64::from(random.u8(..8)) * 45.0
        };
        // An odd width has a ray dead ahead, and the middle row of an odd height is always wall or void.
        let frame = renderer
            .render(&scene, &View::new(27, 13, Camera::at(x, y).facing(degrees)))
            .unwrap();
        assert!(
            (0..27).all(|column| frame.pixel(column, 6) == Some([0, 0, 255, 255])),
            "from {x},{y},{degrees}"
        );
        assert!(
            frame
                .rgba()
                .chunks(4)
                .all(|pixel| pixel[2] > 0 && pixel[3] == 255),
            "a gap from {x},{y},{degrees}"
        );
    }
}

#[test]
fn the_vertical_field_of_view_is_the_same_from_4_by_3_to_32_by_9() {
    let scene = Scene::from_text("######\n#>...2\n######").unwrap();
    let middle_column = |width: u32| {
        let frame = Renderer::cpu()
            .render(&scene, &View::new(width + 1, 180, Camera::at(1.5, 1.5)))
            .unwrap();
        Vec::from_iter((0..180).map(|y| frame.pixel(width / 2, y)))
    };
    assert!(
        [320, 420, 640]
            .into_iter()
            .all(|width| middle_column(width) == middle_column(240))
    );
}

#[test]
fn depth_is_along_the_view_for_walls_floors_and_sprites() {
    let mut scene = Scene::from_text("######\n#>...#\n######").unwrap();
    let sprites = [
        Sprite::new(scene.add_texture(Texture::solid([9; 3])).unwrap(), 4.0, 1.5).with_scale(0.2),
    ];
    let view = View::new(101, 101, Camera::at(1.5, 1.5))
        .with_sprites(&sprites)
        .with_depth(true);
    let frame = Renderer::cpu().render(&scene, &view).unwrap();
    for (x, y, depth) in [
        (50, 50, 3.5),
        (55, 45, 3.5),
        (0, 50, 1.01),
        (50, 100, 1.01),
        (50, 66, 2.5),
    ] {
        assert!(
            (frame.depth(x, y).unwrap() - depth).abs() < 1e-4,
            "{:?} at {x},{y}",
            frame.depth(x, y)
        );
    }
}
