//! A sprite that rises above a wall shows above it.

use fastrand::Rng;
use gridcast::testing::assert_backends_agree;
use gridcast::{
    Camera, Cell, Frame, Lens, Renderer, Scene, Side, Sprite, Texture, TextureId, View,
};

use super::random::between;

const GREEN: [u8; 4] = [0, 200, 0, 255];

/// A lane under the sky, from the eye at x = 1 to `barrier` in the cell from x = 3 to 4.
fn lane(barrier: fn(TextureId) -> Cell) -> (Scene, TextureId) {
    let mut scene = Scene::new(8, 1).unwrap();
    let [stone, green] = [Texture::solid([90; 3]), Texture::solid([0, 200, 0])]
        .map(|texture| scene.add_texture(texture).unwrap());
    for x in 0..8 {
        let cell = if x == 3 { barrier(stone) } else { Cell::open() };
        scene.set_cell(x, 0, cell.with_ceiling(None)).unwrap();
    }
    (scene, green)
}

/// The rows of the middle column that show a sprite 4 tiles ahead, where a tile is 50 pixels high.
/// The horizon is above row 200.
fn rows_of(scene: &Scene, sprite: Sprite) -> Vec<u32> {
    let sprites = [sprite.at(5.0, 0.5)];
    let view = View::new(33, 400, Camera::at(1.0, 0.5))
        .with_lens(Lens::default().with_focal_length(0.5))
        .with_sprites(&sprites)
        .with_depth(true);
    assert_backends_agree(scene, &view);
    let frame = Renderer::cpu().render(scene, &view).unwrap();
    let rows = Vec::from_iter((0..400).filter(|&y| frame.pixel(16, y) == Some(GREEN)));
    assert!(rows.iter().all(|&y| frame.depth(16, y) == Some(4.0)));
    rows
}

fn tree(green: TextureId) -> Sprite {
    Sprite::new(green, 0.0, 0.0).with_scale(3.0)
}

#[test]
fn a_tree_shows_down_to_the_top_of_a_wall_a_door_or_a_sliding_block() {
    let (mut scene, green) = lane(Cell::block);
    assert_eq!(rows_of(&scene, tree(green)), Vec::from_iter(75..150));
    scene.slide_block(3, 0, Side::East, 0.5).unwrap();
    assert_eq!(rows_of(&scene, tree(green)), Vec::from_iter(75..160));
    let (scene, green) = lane(|stone| Cell::open().with_door(Side::South, stone));
    assert_eq!(rows_of(&scene, tree(green)), Vec::from_iter(75..160));
}

#[test]
fn a_short_sprite_shows_only_if_it_is_lifted_and_none_shows_under_a_wall() {
    let (scene, green) = lane(Cell::block);
    let bird = tree(green).with_scale(0.2).with_elevation(2.0);
    assert_eq!(rows_of(&scene, bird), Vec::from_iter(115..125));
    for hidden in [
        tree(green).with_scale(1.5),
        tree(green).with_elevation(-2.5),
    ] {
        assert_eq!(rows_of(&scene, hidden), [0; 0]);
    }
}

#[test]
fn a_ceiling_before_the_wall_hides_the_tree_and_one_behind_it_does_not() {
    let (mut scene, green) = lane(Cell::block);
    scene.set_cell(4, 0, Cell::open()).unwrap();
    assert_eq!(rows_of(&scene, tree(green)), Vec::from_iter(75..150));
    // This ceiling ends one tile from the eye, 100 rows above the horizon.
    scene.set_cell(1, 0, Cell::open()).unwrap();
    assert_eq!(rows_of(&scene, tree(green)), Vec::from_iter(100..150));
    scene.set_cell(2, 0, Cell::open()).unwrap();
    assert_eq!(rows_of(&scene, tree(green)), [0; 0]);
}

#[test]
fn a_see_through_wall_covers_what_rises_above_the_solid_one_behind_it() {
    let (mut scene, green) = lane(Cell::block);
    let holed =
        Texture::from_rgba(1, 4, &[[0; 4], [9, 9, 9, 255], [0; 4], [0; 4]].concat()).unwrap();
    let holed = scene.add_texture(holed).unwrap();
    // Its second quarter is a rail, from row 100 to the horizon.
    scene
        .set_cell(
            1,
            0,
            Cell::open()
                .with_door(Side::South, holed)
                .with_ceiling(None),
        )
        .unwrap();
    assert_eq!(rows_of(&scene, tree(green)), Vec::from_iter(75..100));
}

/// The depth of a column's solid wall, in a frame with no sprites: all else in it is nearer.
fn wall_depth(bare: &Frame, x: u32) -> f64 {
    (0..bare.size()[1])
        .filter_map(|y| bare.depth(x, y).filter(|depth| depth.is_finite()))
        .fold(0.0, f64::max)
}

/// Twins can share a mistake, so a sprite is also held against the same sprite in an empty field.
#[test]
fn in_random_yards_a_sprite_behind_a_wall_shows_exactly_where_the_sky_would() {
    let mut risen = 0;
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let mut scene = Scene::new(12, 12).unwrap();
        let [stone, green] =
            [[90; 3], [0, 200, 0]].map(|colour| scene.add_texture(Texture::solid(colour)).unwrap());
        let field = scene.clone();
        for (x, y) in (0..144).map(|at| (at % 12, at / 12)) {
            let cell = match random.u8(..12) {
                _ if x % 11 == 0 || y % 11 == 0 => Cell::block(stone),
                _ if x == 1 => Cell::open(),
                0 | 1 => Cell::block(stone),
                2 => Cell::open().with_door(Side::South, stone),
                _ => Cell::open(),
            };
            let ceiling = (random.u8(..4) == 0).then_some(stone);
            scene.set_cell(x, y, cell.with_ceiling(ceiling)).unwrap();
        }
        let sprites = [Sprite::new(
            green,
            between(&mut random, 3.0, 20.0),
            between(&mut random, 3.0, 9.0),
        )
        .with_scale(between(&mut random, 0.5, 6.0))
        .with_elevation(between(&mut random, -1.0, 2.0))];
        let lens = Lens::default()
            .with_horizon(between(&mut random, 0.4, 0.9))
            .with_eye_height(between(&mut random, 0.1, 0.9));
        let camera = Camera::at(1.3, between(&mut random, 4.0, 8.0)).facing(between(
            &mut random,
            -20.0,
            20.0,
        ));
        let view = View::new(150, 90, camera).with_lens(lens).with_depth(true);
        let [bare, alone, frame] =
            [(&scene, &[][..]), (&field, &sprites), (&scene, &sprites)].map(|(scene, sprites)| {
                Renderer::cpu()
                    .render(scene, &view.with_sprites(sprites))
                    .unwrap()
            });
        for x in 0..150 {
            let wall = wall_depth(&bare, x);
            for y in 0..90 {
                let is_sprite = alone.pixel(x, y) == Some(GREEN);
                let is_in_front = alone.depth(x, y).unwrap() <= wall;
                let is_sky = bare.depth(x, y) == Some(f64::INFINITY);
                let expected = if is_sprite && (is_in_front || is_sky) {
                    &alone
                } else {
                    &bare
                };
                assert_eq!(
                    (frame.pixel(x, y), frame.depth(x, y)),
                    (expected.pixel(x, y), expected.depth(x, y)),
                    "seed {seed} at {x},{y}"
                );
                risen += u32::from(is_sprite && !is_in_front && is_sky);
            }
        }
        assert_backends_agree(
            &scene,
            &view
                .with_sprites(&sprites)
                .with_supersampling(seed % 2 == 0),
        );
    }
    assert!(risen > 2000, "{risen}");
}
