//! The tuned CPU path filters and shades in several ways, by a texture's size and the light's
//! strength. Each way draws the reference's bytes.

use fastrand::Rng;
use gridcast::testing::assert_backends_agree;
use gridcast::{Camera, Cell, Filter, Light, Scene, Texture, View};

use super::random::noise;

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
