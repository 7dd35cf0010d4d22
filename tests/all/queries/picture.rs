//! What is under a pixel, and where a point shows.

use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;
use gridcast::{Camera, Filter, Hit, Renderer, Scene, Sprite, Surface, Texture, View};

use super::model::Model;
use super::rays::{agrees, unit};
use crate::render::agreement::rounds;
use crate::render::random::{World, between};
use crate::render::relief::Relief;

fn any_pixel(random: &mut Rng, view: &View<'_>) -> [u32; 2] {
    view.size().map(|side| random.u32(..side))
}

/// Every other seed has heights.
fn compare_with_frames(seeds: std::ops::Range<u64>) {
    let (mut renderer, mut kinds) = (Renderer::cpu(), HashSet::new());
    for seed in seeds {
        let mut random = Rng::with_seed(seed);
        let relief = Relief::new(&mut random);
        let mut world = match seed % 2 {
            0 => World::new(&mut random),
            _ => World::with_heights(&mut random, relief),
        };
        for _ in 0..2 {
            world.stir(&mut random);
            let sprites = Vec::from_iter((0..12).map(|_| world.sprite(&mut random)));
            let (size, mut pixels) = ([random.u32(1..80), random.u32(1..64)], random.fork());
            world.view(&mut random, size, false, |view| {
                let (scene, view) = (&world.scene, view.with_sprites(&sprites).with_depth(true));
                let frame = renderer.render(scene, &view.with_lighting(false)).unwrap();
                for _ in 0..40 {
                    let [x, y] = any_pixel(&mut pixels, &view);
                    let hit = scene.pick(&view, x, y).unwrap();
                    let context = format!("seed {seed}, pixel {x},{y}: {hit:?}");
                    let depth = hit.map_or(f64::INFINITY, |hit| hit.depth());
                    assert_eq!(Some(depth), frame.depth(x, y), "{context}");
                    kinds.insert(hit.map(|hit| discriminant(&hit.surface())));
                    if let Some(hit) = hit {
                        assert!(
                            is_what_it_says(scene, &view, &sprites, hit, [x, y]),
                            "{context}"
                        );
                    }
                }
            });
        }
    }
    assert_eq!(
        kinds.len(),
        6,
        "walls, doors, floors, ceilings, sprites and the sky"
    );
}

/// Whether the thing that a hit names is there, where the hit says.
fn is_what_it_says(
    scene: &Scene,
    view: &View<'_>,
    sprites: &[Sprite],
    hit: Hit,
    [x, y]: [u32; 2],
) -> bool {
    let ([column, row], point) = (hit.cell(), hit.point());
    let cell = scene.cell(column, row);
    // A block slides up to two tiles from its cell.
    let has_block = cell.is_some_and(|cell| cell.is_block());
    let reach = 0.5 + if has_block { 2.0 } else { 0.0 } + 1e-3 * hit.distance().max(1.0);
    let is_in_cell =
        (0..2).all(|axis| (point[axis] - f64::from(hit.cell()[axis]) - 0.5).abs() <= reach);
    match hit.surface() {
        Surface::Sprite(index) => {
            let alone = scene.pick(&view.with_sprites(&sprites[index..=index]), x, y);
            alone
                .unwrap()
                .is_some_and(|it| (it.surface(), it.depth()) == (Surface::Sprite(0), hit.depth()))
        }
        Surface::Door => is_in_cell && cell.is_some_and(|cell| cell.door().is_some()),
        Surface::Wall if !scene.has_heights() && (0.0..=1.0).contains(&point[2]) => {
            is_in_cell && cell.is_some_and(|cell| cell.face(hit.side().unwrap()).is_some())
        }
        Surface::Wall => is_in_cell,
        // Where the near limit or a buried eye cuts the world open, a plane reaches back toward the eye.
        _ => {
            let heights =
                cell.map(|cell| [scene.ground_height(column, row), cell.ceiling_height()]);
            // Off the map there is only the plain.
            let reaches_back = scene.has_heights()
                && heights.is_none_or(|heights| heights.contains(&Some(point[2])))
                && lies_further_along_the_ray(view, hit);
            (is_in_cell || reaches_back) && hit.side().is_none()
        }
    }
}

/// Whether, seen from above, the line from the eye through a hit's point goes on into its cell.
fn lies_further_along_the_ray(view: &View<'_>, hit: Hit) -> bool {
    let (eye, point) = (view.camera().position(), hit.point());
    let (mut enters, mut leaves) = (1.0_f64, f64::INFINITY);
    for axis in 0..2 {
        let edges = [-1e-3, 1.0 + 1e-3].map(|edge| f64::from(hit.cell()[axis]) + edge);
        let [a, b] = edges.map(|edge| (edge - eye[axis]) / (point[axis] - eye[axis]));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    enters <= leaves
}

#[test]
fn a_pixel_is_on_the_surface_whose_depth_the_frame_has() {
    compare_with_frames(0..60 * rounds());
}

#[test]
#[ignore = "slow"]
fn a_pixel_is_on_the_surface_whose_depth_the_frame_has_in_a_thousand_random_scenes() {
    compare_with_frames(8_000_000..8_001_000);
}

#[test]
fn a_pixel_shows_what_a_tracer_of_boxes_hits_and_its_point_falls_on_that_pixel() {
    let mut compared = 0;
    for seed in 0..100 * rounds() {
        let mut random = Rng::with_seed(seed);
        let model = Model::new(&mut random);
        let [x, y, height] = model.point(&mut random);
        let eye = [x, y, (height * 64.0).floor() / 64.0 + 1.0 / 128.0];
        if model.is_in_mass(eye) || !model.scene.has_heights() && !(0.1..0.9).contains(&eye[2]) {
            continue;
        }
        let camera = Camera::at(x, y).facing(between(&mut random, 0.0, 360.0));
        let view = View::new(301, 200, camera.with_elevation(eye[2] - 0.5));
        for _ in 0..40 {
            let pixel = any_pixel(&mut random, &view);
            let Some(hit) = model.scene.pick(&view, pixel[0], pixel[1]).unwrap() else {
                continue;
            };
            let context = format!("seed {seed}, pixel {pixel:?}: {hit:?}");
            let [across, down, depth] = model.scene.project(&view, hit.point()).unwrap().unwrap();
            // A depth is rounded to 2^-20 of a tile, which shows in a point that is very near.
            let rounding = 300.0 / f64::from(1 << 20) / depth;
            let miss = (across - f64::from(pixel[0]) - 0.5).hypot(down - f64::from(pixel[1]) - 0.5);
            assert!(
                miss < 0.05 + rounding && (depth - hit.depth()).abs() < 1e-4,
                "{context}"
            );

            let direction = unit([0, 1, 2].map(|axis| hit.point()[axis] - eye[axis]));
            let touches = model.touches(eye, direction);
            // A flat frame shows the ceilings that lie beyond the sky, and goes on with them off the map.
            let is_flat_ceiling = !model.scene.has_heights() && hit.surface() == Surface::Ceiling;
            let has_holes = touches
                .iter()
                .any(|it| it.has_holes && it.distance < hit.distance() + 0.01);
            if !has_holes && !is_flat_ceiling {
                let is_same = agrees(&model, Some(hit), [eye, direction], 2000.0, false);
                assert!(is_same, "{context}, not {:?}", touches.first());
                compared += 1;
            }
        }
    }
    assert!(compared > 1500, "{compared}");
}

#[test]
fn a_pick_goes_through_the_holes_of_a_sprite_as_it_is_at_that_time() {
    let mut scene = Scene::from_text("#>...#").unwrap();
    let half = |texels: [[u8; 4]; 2]| Texture::from_rgba(2, 1, texels.as_flattened()).unwrap();
    let (left, right) = (half([[255; 4], [0; 4]]), half([[0; 4], [255; 4]]));
    let waving = Texture::animated([(left, 1.0), (right, 1.0)]).unwrap();
    let [waving, plain] = [waving, Texture::solid([9; 3])].map(|it| scene.add_texture(it).unwrap());
    let sprites = [Sprite::new(waving, 2.5, 0.5), Sprite::new(plain, 3.5, 0.5)];
    let view = View::new(100, 100, Camera::at(1.5, 0.5)).with_sprites(&sprites);
    for view in [
        view,
        view.with_filter(Filter::Smooth).with_supersampling(true),
    ] {
        for (seconds, expected) in [(0.5, [0, 1]), (1.5, [1, 0])] {
            let at = |x| {
                scene
                    .pick(&view.with_time(seconds), x, 50)
                    .unwrap()
                    .unwrap()
                    .surface()
            };
            assert_eq!([at(35), at(65)], expected.map(Surface::Sprite));
        }
    }
}

#[test]
fn a_sprite_is_drawn_where_its_corners_are_projected() {
    let mut scene = Scene::new(8, 8).unwrap();
    let white = scene.add_texture(Texture::solid([255; 3])).unwrap();
    let sprites = [Sprite::new(white, 2.3, 1.1)
        .with_scale(0.4)
        .with_elevation(0.2)];
    let lens = gridcast::Lens::default()
        .with_horizon(0.6)
        .with_pixel_aspect(1.2)
        .with_eye_height(0.3);
    let view = View::new(160, 100, Camera::at(2.0, 3.5).facing(90.0)).with_lens(lens);
    let frame = Renderer::cpu()
        .render(&scene, &view.with_sprites(&sprites))
        .unwrap();
    let [[left, top, _], [right, bottom, _]] =
        [[2.1, 1.1, 0.6], [2.5, 1.1, 0.2]].map(|it| scene.project(&view, it).unwrap().unwrap());
    for (x, y) in (0..160).flat_map(|x| (0..100).map(move |y| (x, y))) {
        let is_within = (left..right).contains(&(f64::from(x) + 0.5))
            && (top..bottom).contains(&(f64::from(y) + 0.5));
        assert_eq!(frame.pixel(x, y) == Some([255; 4]), is_within, "{x},{y}");
    }
}

#[test]
fn a_mark_on_a_point_beside_the_eye_costs_no_frame() {
    let scene = Scene::new(12, 12).unwrap();
    let view = View::new(64, 40, Camera::at(6.499_99, 1.5));
    let [x, y, _] = scene.project(&view, [6.5, 5.5, 0.8]).unwrap().unwrap();
    assert!(x > 64.0 && y < 0.0);
    let mut overlay = gridcast::Overlay::new();
    overlay.fill([x as i32 - 10, y as i32, 20, 3], [255; 4]);
    let render = |view: &View<'_>| Renderer::cpu().render(&scene, view).unwrap();
    assert_eq!(render(&view.with_overlay(&overlay)), render(&view));
}
