//! A thing that has shrunk or faded to nothing draws nothing, and costs no frame.

use gridcast::testing::assert_backends_agree;
use gridcast::{Camera, Frame, Light, Overlay, Renderer, Scene, Sprite, Texture, TextureId, View};

fn hall() -> (Scene, TextureId) {
    let mut scene = Scene::from_text("ambient = #333\n#####\n#>..#\n#####").unwrap();
    let bar = Texture::from_rgba(10, 2, &[255; 80]).unwrap();
    let bar = scene.add_texture(bar).unwrap();
    (scene, bar)
}

fn view<'a>() -> View<'a> {
    View::new(32, 20, Camera::at(1.5, 1.5)).with_lighting(true)
}

fn draw(scene: &Scene, view: View<'_>) -> Frame {
    Renderer::cpu().render(scene, &view).unwrap()
}

#[track_caller]
fn assert_unseen(scene: &Scene, with_things: View<'_>) {
    assert_eq!(draw(scene, with_things), draw(&hall().0, view()));
    assert_backends_agree(scene, &with_things);
}

#[test]
fn a_health_bar_shrinks_to_nothing_and_past_it() {
    let (scene, bar) = hall();
    for health in -2..=10 {
        let mut hud = Overlay::new();
        hud.blit_part(bar, [0, 0, health as u32, 2], [0, 0, health, 2], [255; 4]);
        let frame = draw(&scene, view().with_overlay(&hud));
        let length = (0..32).filter(|&x| frame.pixel(x, 1) == Some([255; 4]));
        assert_eq!(length.count() as i32, health.max(0));
    }
}

#[test]
fn empty_items_of_an_overlay_draw_nothing() {
    let ((scene, bar), mut hud, white) = (hall(), Overlay::new(), [255; 4]);
    for [width, height] in [[0, 5], [5, 0], [0, 0], [-3, 5], [-3, -3], [i32::MIN, 5]] {
        let area = [9, 9, width, height];
        hud.fill(area, white)
            .blit(bar, area)
            .blit_part(bar, [0, 0, 10, 2], area, white)
            .text(bar, "Hi\nthere", area, white);
    }
    for part in [[0, 0, 0, 2], [0, 0, 10, 0], [10, 0, 0, 2], [99, 99, 0, 0]] {
        hud.blit_part(bar, part, [1, 1, 9, 9], white);
    }
    hud.line([0, 0], [20, 15], 0, white)
        .text(bar, "", [1, 1, 9, 9], white)
        .fill([1, 1, 9, 9], [255, 255, 255, 0]);
    assert_unseen(&scene, view().with_overlay(&hud));
}

#[test]
fn a_part_that_overhangs_its_texture_is_still_an_error() {
    let ((scene, bar), mut hud) = (hall(), Overlay::new());
    hud.blit_part(bar, [1, 0, 10, 2], [0, 0, 10, 2], [255; 4]);
    let refusal = Renderer::cpu().render(&scene, &view().with_overlay(&hud));
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("outside its texture")
    );
}

#[test]
fn sprites_of_no_size_or_no_coverage_draw_nothing() {
    let (mut scene, bar) = hall();
    let clear = Texture::from_rgba(2, 2, &[0; 16]).unwrap();
    let clear = Sprite::new(scene.add_texture(clear).unwrap(), 2.5, 1.5);
    let shrunk = [0.0, -0.5, 1e-300].map(|scale| Sprite::new(bar, 2.5, 1.5).with_scale(scale));
    let sprites = [&shrunk[..], &[clear.with_tint([255; 4])]].concat();
    assert_unseen(&scene, view().with_sprites(&sprites));
}

#[test]
fn a_light_fades_to_nothing_and_past_it() {
    let (mut scene, _) = hall();
    let flash = Light::at(2.5, 1.5);
    let lamp = scene.insert_light(flash).unwrap();
    assert_ne!(draw(&scene, view()), draw(&hall().0, view()));
    for amount in [1e-9, 1e-19, 1e-300, 0.0, -0.01, f64::NEG_INFINITY] {
        let faded = [flash.with_radius(amount), flash.with_strength(amount)];
        scene.set_light(lamp, faded[0]).unwrap();
        assert_unseen(&scene, view().with_lights(&faded));
    }
}

#[test]
fn a_light_that_is_no_number_or_too_much_is_still_an_error() {
    let ((mut scene, _), flash) = (hall(), Light::at(2.5, 1.5));
    let lamp = scene.insert_light(flash).unwrap();
    for amount in [f64::NAN, f64::INFINITY, 17.0] {
        for wrong in [flash.with_radius(amount), flash.with_strength(amount)] {
            let drawn = Renderer::cpu().render(&scene, &view().with_lights(&[wrong]));
            assert!(drawn.is_err() && scene.set_light(lamp, wrong).is_err());
        }
    }
    assert_eq!(scene.light(lamp), Some(flash));
}
