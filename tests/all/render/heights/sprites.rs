//! Sprites among steps, pits and roofs.

use gridcast::{Camera, Cell, Frame, Lens, Scene, Sprite, Texture, TextureId, View};

use super::draw;
use crate::render::effects::golden;

const GREEN: [u8; 4] = [0, 200, 0, 255];
const SIZE: [u32; 2] = [120, 100];

fn checks(scene: &mut Scene, [red, green, blue]: [u8; 3]) -> TextureId {
    let [light, dark] = [1, 2].map(|part| [red / part, green / part, blue / part, 255]);
    let texture = Texture::from_rgba(2, 2, &[light, dark, dark, light].concat()).unwrap();
    scene.add_texture(texture).unwrap()
}

/// A yard three cells wide whose middle row has been changed, with a sprite a tile high at x = 4.5.
/// The eye is at x = 0.5, so a tile of the sprite is 25 rows.
fn yard(change: fn(i32, Cell) -> Cell, sprite_foot: f64, feet: f64, name: &str) -> Frame {
    let mut scene = Scene::new(7, 3).unwrap();
    let [floor, side, ceiling] =
        [[200, 190, 170], [190, 90, 60], [90, 110, 200]].map(|colour| checks(&mut scene, colour));
    let open = Cell::open().with_floor(floor).with_sides(side);
    let roofed = open.with_ceiling(ceiling).with_roof_sides(side);
    for x in 0..7 {
        for y in [0, 2] {
            scene.set_cell(x, y, open.with_ceiling(None)).unwrap();
        }
        scene.set_cell(x, 1, change(x, roofed)).unwrap();
    }
    let green = scene.add_texture(Texture::solid([0, 200, 0])).unwrap();
    let sprites = [Sprite::new(green, 4.5, 1.5).with_elevation(sprite_foot)];
    let view = View::new(SIZE[0], SIZE[1], Camera::at(0.5, 1.5).with_elevation(feet))
        .with_lens(Lens::default().with_horizon(0.3))
        .with_sprites(&sprites);
    golden(&scene, &view, name);
    draw(&scene, &view)
}

/// The rows in which the middle column shows the sprite. The horizon is above row 30.
fn rows_of(frame: &Frame) -> Vec<u32> {
    Vec::from_iter((0..SIZE[1]).filter(|&y| frame.pixel(SIZE[0] / 2, y) == Some(GREEN)))
}

#[test]
fn a_step_hides_the_legs_of_a_sprite_behind_it() {
    let step = |x, cell: Cell| {
        let height = if x == 2 { 0.375 } else { 0.0 };
        cell.with_ceiling(None).with_floor_height(height)
    };
    // The step's far edge is 2.5 tiles off and 3/8 under the eye: 15 rows below the horizon.
    let frame = yard(step, 0.0, 0.25, "heights-behind-a-step");
    assert_eq!(rows_of(&frame), Vec::from_iter(24..45));
}

#[test]
fn the_rim_of_a_pit_hides_a_sprite_in_it_as_far_as_it_should() {
    let pit = |x, cell: Cell| {
        let height = if (3..6).contains(&x) { -0.75 } else { 0.0 };
        cell.with_ceiling(None).with_floor_height(height)
    };
    // The rim is at height 0, 2.5 tiles off and half a tile under the eye.
    let frame = yard(pit, -0.75, 0.0, "heights-in-a-pit");
    assert_eq!(rows_of(&frame), Vec::from_iter(36..50));
}

#[test]
fn nothing_shows_where_a_floor_meets_its_ceiling() {
    let shut = |x, cell: Cell| match x {
        2 => cell
            .with_floor_height(0.5)
            .with_ceiling_height(0.5)
            .with_top(0.75),
        _ => cell.with_ceiling(None),
    };
    // The eye is level with the seam, and the roof's near edge is 1.5 tiles off and 1/4 above it.
    let frame = yard(shut, 0.375, 0.0, "heights-floor-meets-ceiling");
    assert_eq!(rows_of(&frame), Vec::from_iter(8..13));
}
