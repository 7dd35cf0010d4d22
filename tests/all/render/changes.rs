//! A world that changes between frames.

use fastrand::Rng;
use gridcast::testing::difference;
use gridcast::{
    Camera, Cell, Filter, Frame, Level, Light, Overlay, Renderer, Scene, Side, Texture, View,
};

use super::agreement::{rounds, with_heights};
use super::random::World;

fn every_back_end() -> [Renderer; 3] {
    [
        Renderer::reference(),
        Renderer::cpu(),
        Renderer::gpu().unwrap(),
    ]
}

#[track_caller]
fn assert_same(expected: &Frame, actual: &Frame, context: &str) {
    let found = difference(expected, actual).map(|found| found.to_string());
    assert_eq!(found, None, "{context}");
}

#[test]
fn a_renderer_that_follows_edits_draws_as_a_fresh_one() {
    follow_edits(World::new);
}

#[test]
fn a_renderer_that_follows_lifts_and_new_heights_draws_as_a_fresh_one() {
    follow_edits(with_heights);
}

fn follow_edits(world: fn(&mut Rng) -> World) {
    let mut followers = every_back_end();
    for seed in 0..12 * rounds() {
        let mut random = Rng::with_seed(seed);
        let mut world = world(&mut random);
        for step in 0..6 {
            world.stir(&mut random);
            for _ in 0..random.u8(..4) {
                world.relight(&mut random);
                world.repaint(&mut random);
            }
            world.view(&mut random, [96, 64], false, |view| {
                // One filter and one size spare the GPU most of its compiling.
                let view = view.with_filter(Filter::Smooth).with_supersampling(false);
                let view = view.with_lighting(true);
                let fresh = Renderer::cpu().render(&world.scene, &view).unwrap();
                for follower in &mut followers {
                    let followed = follower.render(&world.scene, &view).unwrap();
                    let context = format!("{}, seed {seed}, step {step}", follower.name());
                    assert_same(&fresh, &followed, &context);
                }
            });
        }
    }
}

/// A lit yard with a block, a door, an inner face and a sliding block, all of one texture.
fn yard(picture: Texture, has_heights: bool) -> (Scene, gridcast::TextureId) {
    let mut scene = Scene::new(7, 7).unwrap();
    let wall = scene.add_texture(picture).unwrap();
    let stone = scene.add_texture(Texture::solid([90, 140, 200])).unwrap();
    for at in 0..7 * 7 {
        let cell = match [at % 7, at / 7] {
            [3, 1 | 5] => Cell::block(wall),
            [3, 2] => Cell::open().with_door(Side::North, wall),
            [3, 3 | 4] => Cell::open().with_face(Side::East, wall),
            [4, 3] | [6, _] => Cell::block(stone),
            _ => Cell::open(),
        };
        let cell = cell.with_light([60; 3]);
        scene.set_cell(at % 7, at / 7, cell).unwrap();
    }
    scene.slide_block(3, 5, Side::East, 1.5).unwrap();
    for x in [1.5, 5.5] {
        scene.add_light(Light::at(x, 2.0)).unwrap();
    }
    if has_heights {
        scene.set_lift(2, 3, 0.25).unwrap();
    }
    (scene, wall)
}

#[test]
fn a_wall_with_a_new_texture_is_as_if_it_had_been_built_with_it() {
    let bars = Texture::from_rgba(3, 1, &[200, 0, 0, 255, 0, 0, 0, 0, 0, 200, 0, 255]).unwrap();
    let [dark, pale] = [40, 220].map(|grey| Texture::solid([grey; 3]));
    let blinking = Texture::animated([(dark.clone(), 1.0), (pale.clone(), 1.0)]).unwrap();
    let view = View::new(96, 48, Camera::at(0.2, 3.4));
    let view = view.with_lighting(true).with_time(1.5).with_depth(true);
    let mut followers = every_back_end();
    for has_heights in [false, true] {
        let ((mut scene, wall), mut last) = (yard(pale.clone(), has_heights), Frame::default());
        for (step, picture) in [&pale, &bars, &blinking, &dark, &bars]
            .into_iter()
            .enumerate()
        {
            scene.replace_texture(wall, picture.clone()).unwrap();
            assert_eq!(scene.is_see_through(wall), *picture == bars);
            let (built, _) = yard(picture.clone(), has_heights);
            let expected = Renderer::reference().render(&built, &view).unwrap();
            for follower in &mut followers {
                let followed = follower.render(&scene, &view).unwrap();
                assert_same(&expected, &followed, &format!("step {step}"));
            }
            assert_ne!(std::mem::replace(&mut last, expected.clone()), expected);
        }
    }
}

#[test]
fn a_minimap_may_be_made_anew_in_every_frame() {
    let (mut scene, mut renderer) = (Scene::new(2, 2).unwrap(), Renderer::cpu());
    let mut minimap = scene.add_texture(Texture::solid([0; 3])).unwrap();
    // Together, these are more texels than a scene holds.
    for frame in 0..900_u32 {
        let (side, colour) = (250 + frame % 13, [frame as u8, (frame >> 8) as u8, 9, 255]);
        let rgba = colour.repeat((side * side) as usize);
        let picture = Texture::from_rgba(side, side, &rgba).unwrap();
        if frame % 3 == 0 {
            scene.replace_texture(minimap, picture).unwrap();
        } else {
            scene.remove_texture(minimap).unwrap();
            minimap = scene.add_texture(picture).unwrap();
        }
        let mut hud = Overlay::new();
        hud.blit(minimap, [0, 0, 4, 4]);
        let view = View::new(4, 4, Camera::at(0.5, 0.5)).with_overlay(&hud);
        let shown = renderer.render(&scene, &view).unwrap().pixel(3, 3);
        assert_eq!(shown, Some(colour));
    }
}

#[test]
fn a_maps_light_can_be_found_moved_dimmed_and_removed() {
    let hall = |places: &str| {
        let map = format!("ambient = #222\n#######\n#>....#\n#######\n[places]\n{places}");
        Scene::from_text(&map).unwrap()
    };
    let view = View::new(64, 40, Camera::at(1.2, 1.5)).with_lighting(true);
    let mut renderer = Renderer::cpu();
    let mut assert_as = |scene: &Scene, places: &str| {
        let expected = Renderer::cpu().render(&hall(places), &view).unwrap();
        assert_same(&expected, &renderer.render(scene, &view).unwrap(), places);
    };

    let mut scene = hall("2,1 = light #ff8000 radius=3\n5,1 = light #0000ff");
    assert_as(&scene, "2,1 = light #ff8000 radius=3\n5,1 = light #0000ff");
    let (id, light) = scene.lights().next().unwrap();
    let read = (light.position(), light.colour(), light.radius());
    assert_eq!(read, ([2.5, 1.5], [255, 128, 0], 3.0));

    let changed = light.with_position(3.5, 1.5).with_strength(0.5);
    scene.set_light(id, changed).unwrap();
    assert_eq!(scene.light(id), Some(changed));
    assert_as(
        &scene,
        "3,1 = light #ff8000 radius=3 strength=0.5\n5,1 = light #0000ff",
    );
    scene.remove_light(id).unwrap();
    assert_as(&scene, "5,1 = light #0000ff");
}

#[test]
fn a_full_scene_has_room_again_once_a_light_is_removed() {
    let (mut scene, light) = (Scene::new(2, 2).unwrap(), Light::at(1.0, 1.0));
    let lamps = Vec::from_iter(std::iter::from_fn(|| scene.insert_light(light).ok()));
    assert_eq!(lamps.len(), 4096);
    scene.remove_light(lamps[7]).unwrap();
    assert!(scene.add_light(light).is_ok() && scene.add_light(light).is_err());
}

#[test]
fn an_animation_within_an_animation_plays_all_its_frames() {
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]].map(Texture::solid);
    let inner = Texture::animated([(red.clone(), 1.0), (green.clone(), 3.0)]).unwrap();
    assert_eq!(
        Texture::animated([(inner, 2.0), (blue.clone(), 1.0)]),
        Texture::animated([(red, 0.5), (green, 1.5), (blue, 1.0)])
    );
}

/// A cell of each kind: `#` is a wall, `F` a fence, `~` solid water and `P` a wall that is only seen.
const KINDS: &str = "
    [legend]
    F = fence
    ~ = floor #00f + solid
    P = wall #888 + passable
    [grid]
    ########
    #>.#F~P#
    ########";

fn solid_row(level: &Level) -> String {
    let symbol = |x| if level.is_solid(x, 1) { '#' } else { '.' };
    (0..8).map(symbol).collect()
}

fn edit_row(level: &mut Level, change: impl Fn(Cell) -> Cell) {
    for x in 2..7 {
        let cell = change(level.scene().cell(x, 1).unwrap());
        level.scene_mut().set_cell(x, 1, cell).unwrap();
    }
}

#[test]
fn what_is_solid_follows_what_is_built_and_not_how_it_is_painted() {
    let mut level = Level::from_text(KINDS).unwrap();
    let wall = level.scene().cell(0, 0).unwrap();
    assert_eq!(solid_row(&level), "#..###.#");
    edit_row(&mut level, |cell| cell.with_light([9; 3]));
    assert_eq!(solid_row(&level), "#..###.#");

    let mut built = level.clone();
    edit_row(&mut built, |_| wall);
    assert_eq!(solid_row(&built), "#.####.#");
    assert!(built.is_barred(2, 1) && built.is_walled(1, 1, Side::East));

    edit_row(&mut level, |_| Cell::open());
    assert_eq!(solid_row(&level), "#....#.#");
    assert!(!level.is_barred(3, 1));
    level.set_solid(5, 1, false).unwrap();
    level.set_solid(3, 1, true).unwrap();
    assert_eq!(solid_row(&level), "#..#...#");
    assert!(level.set_solid(8, 1, true).is_err());
}

#[test]
fn a_door_in_a_fences_place_opens_and_the_fence_can_be_put_back() {
    let mut level = Level::from_text("#>...#\n[places]\n2,0 = fence #555").unwrap();
    let fence = level.scene().cell(2, 0).unwrap();
    let oak = level.scene_mut().add_texture(Texture::solid([120, 80, 40]));
    let door = Cell::open().with_door(Side::South, oak.unwrap());
    let passes = |level: &Level| {
        let body = level.move_body(gridcast::Body::at(1.5, 0.5), [2.0, 0.0, 0.0], &[]);
        body.unwrap().position() == [3.5, 0.5]
    };
    level.scene_mut().set_cell(2, 0, door).unwrap();
    assert!(!passes(&level));
    level.scene_mut().set_door(2, 0, 1.0).unwrap();
    assert!(passes(&level) && !level.is_solid(2, 0));
    level.scene_mut().set_cell(2, 0, fence).unwrap();
    assert!(!passes(&level) && level.is_solid(2, 0));
}

#[test]
fn a_wall_that_is_built_among_heights_can_be_stood_on() {
    let map = "version = 2\nceiling = sky\n#>..#\n[places]\n2,0 = floor height=0.25";
    let mut level = Level::from_text(map).unwrap();
    let wall = level.scene().cell(0, 0).unwrap();
    level.scene_mut().set_cell(3, 0, wall).unwrap();
    let stops = |level: &Level, x| (level.is_solid(x, 0), level.is_barred(x, 0));
    assert_eq!([stops(&level, 0), stops(&level, 3)], [(true, false); 2]);
    level.set_solid(3, 0, true).unwrap();
    assert_eq!(stops(&level, 3), (true, true));
}
