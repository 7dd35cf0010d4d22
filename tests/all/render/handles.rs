//! A handle names one texture or light, in its own scene and that scene's clones, or it is an error.

use gridcast::{
    Camera, Cell, Error, Light, Overlay, Renderer, Scene, Sprite, Texture, TextureId, View,
};

fn empty() -> Scene {
    Scene::new(4, 4).unwrap()
}

fn add(scene: &mut Scene) -> TextureId {
    scene.add_texture(Texture::solid([255, 0, 0])).unwrap()
}

/// Gives a texture to every call that takes one.
fn uses(scene: &Scene, texture: TextureId) -> Vec<Result<(), Error>> {
    let view = View::new(8, 8, Camera::at(1.5, 1.5));
    let draw = |view: View<'_>| Renderer::cpu().render(scene, &view).map(|_| ());
    let mut hud = Overlay::new();
    hud.blit(texture, [0, 0, 4, 4]);
    // It is behind the eye, and only one of its sides is in doubt.
    let mut sides = [Cell::open().floor(); 8];
    sides[3] = texture;
    vec![
        draw(view.with_overlay(&hud)),
        draw(view.with_sprites(&[Sprite::new(texture, 2.5, 1.5)])),
        draw(view.with_sprites(&[Sprite::rotating(sides, 0.5, 1.5)])),
        scene.clone().set_cell(0, 0, Cell::block(texture)),
        scene
            .clone()
            .set_cell(0, 0, Cell::open().with_roof_sides(texture)),
        scene.clone().set_sky(texture, 1),
        scene
            .clone()
            .replace_texture(texture, Texture::solid([0; 3])),
        scene.clone().remove_texture(texture),
    ]
}

#[track_caller]
fn assert_known(scene: &Scene, texture: TextureId) {
    assert_eq!(scene.texture_size(texture), Some([1, 1]));
    uses(scene, texture).into_iter().for_each(Result::unwrap);
}

#[track_caller]
fn assert_unknown(scene: &Scene, texture: TextureId) {
    assert_eq!(scene.texture_size(texture), None);
    for outcome in uses(scene, texture) {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("belongs to another scene"), "{message}");
    }
}

#[test]
fn a_texture_of_another_scene_is_an_error_even_if_it_looks_alike() {
    let (mut first, mut second) = (empty(), empty());
    let [ours, theirs] = [&mut first, &mut second].map(add);
    assert_known(&first, ours);
    assert_unknown(&first, theirs);
    let mixed = [Sprite::rotating(
        [ours, theirs, ours, ours, ours, ours, ours, ours],
        2.5,
        1.5,
    )];
    let view = View::new(8, 8, Camera::at(1.5, 1.5)).with_sprites(&mixed);
    assert!(Renderer::cpu().render(&first, &view).is_err());
}

#[test]
fn two_loads_of_a_map_have_equal_cells_but_keep_their_own_textures() {
    let [mut first, second] = [(); 2].map(|()| Scene::from_text("#>.#").unwrap());
    assert_eq!(first.cell(0, 0), second.cell(0, 0));
    assert!(first.set_cell(2, 0, second.cell(0, 0).unwrap()).is_err());
}

#[test]
fn clones_share_the_textures_that_they_had_when_they_parted_and_no_others() {
    let mut first = empty();
    let shared = add(&mut first);
    let mut second = first.clone();
    let [ours, theirs] = [&mut first, &mut second].map(add);
    assert_unknown(&first, theirs);
    assert_unknown(&second, ours);
    first.remove_texture(shared).unwrap();
    assert_known(&second, shared);
}

#[test]
fn a_removed_texture_is_not_taken_for_the_one_that_has_its_place() {
    let mut scene = empty();
    let old = add(&mut scene);
    scene.remove_texture(old).unwrap();
    assert_unknown(&scene, old);
    let new = add(&mut scene);
    assert_unknown(&scene, old);
    assert_known(&scene, new);
    assert_ne!(old, new);
}

#[test]
fn handles_print_and_sort_alike_in_every_run() {
    let mut scene = empty();
    let [first, second] = [add(&mut scene), add(&mut scene)];
    assert_eq!(format!("{first:?} {second:?}"), "TextureId(3) TextureId(4)");
    assert!(first < second);
}

#[test]
fn a_texture_is_not_removed_while_the_scene_shows_it() {
    let mut scene = empty();
    let [wall, sky] = [add(&mut scene), add(&mut scene)];
    scene.set_cell(2, 1, Cell::block(wall)).unwrap();
    scene.set_sky(sky, 1).unwrap();
    let floor = Cell::open().floor();
    for (texture, cause) in [
        (wall, "cell 2,1"),
        (sky, "the sky"),
        (floor, "every new cell"),
    ] {
        let message = scene.remove_texture(texture).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    scene.set_cell(2, 1, Cell::open()).unwrap();
    scene.remove_texture(wall).unwrap();
}

#[test]
fn a_light_of_another_scene_or_one_that_was_removed_is_an_error() {
    let (mut scene, light) = (empty(), Light::at(1.0, 1.0));
    let [removed, kept] = [(); 2].map(|()| scene.insert_light(light).unwrap());
    scene.remove_light(removed).unwrap();
    let mut clone = scene.clone();
    let [own, of_clone, of_other] =
        [&mut scene, &mut clone, &mut empty()].map(|scene| scene.insert_light(light).unwrap());
    for unknown in [removed, of_clone, of_other] {
        assert_eq!(scene.light(unknown), None);
        assert!(scene.set_light(unknown, light).is_err() && scene.remove_light(unknown).is_err());
    }
    assert_eq!(
        Vec::from_iter(scene.lights()),
        [(own, light), (kept, light)]
    );
    assert_eq!(clone.light(kept), Some(light));
}
