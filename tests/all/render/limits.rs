//! Maps at the stated limits can be drawn.

use gridcast::{Camera, Cell, Light, Renderer, Scene, View};

/// Looks at the map's last corner, whose patches of light come last too.
fn assert_far_corner_is_lit(scene: &Scene) -> View<'static> {
    let [x, y] = scene.size().map(|side| f64::from(side) - 6.5);
    let view = View::new(64, 40, Camera::at(x, y).facing(-30.0)).with_lighting(true);
    let frame = Renderer::cpu().render(scene, &view).unwrap();
    let [lit, unlit] = [
        frame,
        Renderer::cpu()
            .render(scene, &view.with_lighting(false))
            .unwrap(),
    ]
    .map(|frame| frame.pixel(32, 39).unwrap());
    assert!(lit[0] > 0 && lit != unlit, "{lit:?}");
    view
}

#[test]
fn a_field_of_lamps_may_light_more_than_65536_cells() {
    let mut scene = Scene::new(300, 300).unwrap();
    for at in 0..25 * 25 {
        let [x, y] = [at % 25, at / 25].map(|step| f64::from(12 * step) + 6.5);
        scene.add_light(Light::at(x, y)).unwrap();
    }
    assert_far_corner_is_lit(&scene);
}

/// Its light does not fit a texture 8192 on a side.
#[test]
#[ignore = "slow"]
fn every_cell_of_a_large_map_may_have_a_light_of_its_own() {
    let (mut scene, mut random) = (Scene::new(540, 540).unwrap(), fastrand::Rng::with_seed(1));
    for at in 0..540 * 540 {
        let light = std::array::from_fn(|_| random.u8(20..200));
        scene
            .set_cell(at % 540, at / 540, Cell::open().with_light(light))
            .unwrap();
    }
    let view = assert_far_corner_is_lit(&scene);
    let expected = Renderer::reference().render(&scene, &view).unwrap();
    assert_eq!(
        Renderer::gpu().unwrap().render(&scene, &view).unwrap(),
        expected
    );
}
