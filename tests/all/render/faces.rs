//! An inner face with holes is drawn over the block behind it.

use gridcast::testing::assert_backends_agree;
use gridcast::{Camera, Cell, Frame, Light, Renderer, Scene, Side, Texture, TextureId, View};

const RED: [u8; 4] = [255, 0, 0, 255];

/// A lit cell of open floor at 1,1, among blocks, and lettering whose left half is red.
fn closet() -> (Scene, TextureId) {
    let mut scene = Scene::from_text("ambient = #404040\n[grid]\n###\n#>#\n###").unwrap();
    scene.add_light(Light::at(1.3, 1.6)).unwrap();
    let lettering = Texture::from_rgba(2, 1, &[RED, [0; 4]].concat()).unwrap();
    let lettering = scene.add_texture(lettering).unwrap();
    (scene, lettering)
}

fn hang(scene: &mut Scene, side: Side, texture: TextureId) {
    let cell = scene.cell(1, 1).unwrap().with_face(side, texture);
    scene.set_cell(1, 1, cell).unwrap();
}

fn draw(scene: &Scene, degrees: f64, lighting: bool) -> Frame {
    let view = View::new(120, 40, Camera::at(1.5, 1.5).facing(degrees))
        .with_lens(gridcast::Lens::default().with_focal_length(0.3))
        .with_lighting(lighting)
        .with_depth(true);
    assert_backends_agree(scene, &view);
    Renderer::cpu().render(scene, &view).unwrap()
}

#[test]
fn lettering_shows_on_each_side_with_the_block_in_its_holes() {
    for (side, degrees) in Side::ALL.into_iter().zip([90.0, 0.0, 270.0, 180.0]) {
        let (mut scene, lettering) = closet();
        let plain = draw(&scene, degrees, false);
        hang(&mut scene, side, lettering);
        let lettered = draw(&scene, degrees, false);
        assert_eq!(lettered.pixel(55, 20), Some(RED), "{side:?}");
        assert_eq!(lettered.pixel(65, 20), plain.pixel(65, 20), "{side:?}");
    }
}

#[test]
fn a_face_that_is_all_holes_changes_no_colour_light_or_depth() {
    let (mut scene, _) = closet();
    let clear = scene
        .add_texture(Texture::from_rgba(1, 1, &[0; 4]).unwrap())
        .unwrap();
    let headings = [0.0, 45.0, 100.0, 180.0, 225.0, 300.0];
    let plain = headings.map(|degrees| draw(&scene, degrees, true));
    Side::ALL
        .into_iter()
        .for_each(|side| hang(&mut scene, side, clear));
    assert_eq!(headings.map(|degrees| draw(&scene, degrees, true)), plain);
}

#[test]
fn the_face_stays_when_its_block_goes_and_is_backed_again_when_one_comes() {
    let (mut scene, lettering) = closet();
    hang(&mut scene, Side::East, lettering);
    let (backed, block) = (draw(&scene, 0.0, true), scene.cell(2, 1).unwrap());
    scene.set_cell(2, 1, Cell::open()).unwrap();
    let open = draw(&scene, 0.0, true);
    assert_eq!(open.depth(55, 20), Some(0.5));
    assert!(open.depth(65, 20) > Some(1.0));
    scene.set_cell(2, 1, block).unwrap();
    assert_eq!(draw(&scene, 0.0, true), backed);
}
