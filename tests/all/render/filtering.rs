//! The tuned CPU path filters and shades in several ways, by a texture's size and the light's
//! strength. Each way draws the reference's bytes.

use fastrand::Rng;
use gridcast::testing::assert_backends_agree;
use gridcast::{Camera, Cell, Filter, Lens, Light, Overlay, Scene, Texture, View};

use super::random::{between, noise, pick};

const SIDE: i32 = 7;

/// A room with a pillar, whose walls, floor and ceiling show the last texture of the scene.
fn room(texture: Texture, has_heights: bool) -> Scene {
    let mut scene = Scene::new(SIDE as u32, SIDE as u32).unwrap();
    let texture = scene.add_texture(texture).unwrap();
    let open = Cell::open().with_floor(texture).with_ceiling(texture);
    for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
        let is_wall = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || (x, y) == (4, 4);
        let cell = match (is_wall, has_heights) {
            (true, _) => Cell::block(texture),
            (false, true) => open.with_ceiling_height(2.5),
            (false, false) => open,
        };
        scene.set_cell(x, y, cell).unwrap();
    }
    scene
}

fn look_round(scene: &Scene, random: &mut Rng) {
    // The first is wide enough for a block of pixels to lie between two probes.
    for [width, height] in [[1100, 48], [150, 200]] {
        let camera = Camera::at(1.1 + 2.8 * random.f64(), 1.1 + 2.8 * random.f64());
        let view = View::new(width, height, camera.facing(360.0 * random.f64()));
        assert_backends_agree(scene, &view.with_filter(Filter::Smooth).with_lighting(true));
    }
}

#[test]
fn textures_of_every_kind_of_size_are_filtered_alike() {
    let mut random = Rng::with_seed(1);
    let small = [[1, 1], [2, 2], [1, 8], [256, 2], [4, 256], [48, 20]];
    let large = [[256, 256], [255, 257], [512, 256], [1024, 96]];
    for size in small.into_iter().chain(large) {
        for has_heights in [false, true] {
            println!("{size:?}, with heights: {has_heights}");
            let scene = room(noise(&mut random, size, false), has_heights);
            look_round(&scene, &mut random);
        }
    }
}

#[test]
fn light_of_every_strength_is_shaded_alike() {
    let mut random = Rng::with_seed(2);
    for strength in [0.0, 0.5, 1.0, 1.5, 2.5, 4.0] {
        println!("strength {strength}");
        let mut scene = room(noise(&mut random, [16, 16], false), false);
        for [x, y] in [[1.3, 1.3], [3.5, 3.5], [5.5, 2.0]] {
            let light = Light::at(x, y).with_colour([255, random.u8(..), random.u8(..)]);
            scene.add_light(light.with_strength(strength)).unwrap();
        }
        look_round(&scene, &mut random);
    }
}

#[test]
fn skies_of_every_kind_of_size_are_filtered_alike() {
    let mut random = Rng::with_seed(3);
    for size in [[1, 1], [3, 2], [64, 37], [1024, 256], [700, 1024]] {
        for has_heights in [false, true] {
            println!("{size:?}, with heights: {has_heights}");
            let mut scene = room(noise(&mut random, [8, 8], false), has_heights);
            let sky = scene.add_texture(noise(&mut random, size, false)).unwrap();
            scene.set_sky(sky, random.u32(1..=4)).unwrap();
            // The ceilings that are left cut a block's rows of sky in two.
            for (x, y) in (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| (x, y))) {
                if random.u8(..5) > 0 {
                    let open_air = scene.cell(x, y).unwrap().with_ceiling(None);
                    scene.set_cell(x, y, open_air).unwrap();
                }
            }
            // Looking up brings the sky's top into the frame.
            for horizon in [0.5, 0.9, 2.0] {
                let camera = Camera::at(1.5, 1.5).facing(between(&mut random, 270.0, 360.0));
                let view = View::new(330, 260, camera).with_filter(Filter::Smooth);
                let lens = Lens::default().with_horizon(horizon);
                assert_backends_agree(&scene, &view.with_lens(lens));
            }
        }
    }
}

#[test]
fn white_pictures_of_any_coverage_are_laid_over_alike() {
    let mut random = Rng::with_seed(4);
    let mut scene = room(noise(&mut random, [8, 8], false), false);
    for side in [1, 5, 16, 90] {
        let alphas = Vec::from_iter((0..side * side).map(|_| {
            let any = random.u8(..);
            pick(&mut random, &[0, 255, any])
        }));
        let rgba = Vec::from_iter(alphas.iter().flat_map(|&alpha| [255, 255, 255, alpha]));
        let plain = Texture::from_rgba(side, side, &rgba).unwrap();
        for picture in [plain.clone().with_glow(&alphas).unwrap(), plain] {
            let picture = scene.add_texture(picture).unwrap();
            let mut overlay = Overlay::new();
            for (left, is_smooth) in [(-3, true), (75, false)] {
                overlay.set_smooth(is_smooth);
                let tints = [[255; 4], [9, 200, 90, 255], [250, 0, 7, random.u8(..)]];
                for (top, tint) in (0..).step_by(40).zip(tints) {
                    overlay.blit_part(picture, [0, 0, side, side], [left, top, 70, 50], tint);
                }
            }
            let view = View::new(150, 130, Camera::at(1.5, 1.5));
            assert_backends_agree(&scene, &view.with_overlay(&overlay));
        }
    }
}
