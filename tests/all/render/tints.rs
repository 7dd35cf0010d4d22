//! Sprites that are tinted, or lit by themselves.

use gridcast::testing::assert_backends_agree;
use gridcast::{Camera, Cell, Level, Light, Look, Renderer, Scene, Sprite, Texture, View};

use super::effects::golden;

const RED: [u8; 4] = [255, 0, 0, 255];

/// The colour of a sprite two tiles away in a room with no light, which heights do not change.
fn shown(
    colour: [u8; 3],
    dress: impl Fn(Sprite) -> Sprite,
    effects: impl Fn(View<'_>) -> View<'_>,
) -> [u8; 4] {
    let mut scene = Scene::new(1, 1).unwrap();
    let dark = Cell::open().with_light([0; 3]);
    scene.set_cell(0, 0, dark).unwrap();
    let picture = scene.add_texture(Texture::solid(colour)).unwrap();
    let sprites = [dress(Sprite::new(picture, 0.5, 0.5))];
    let view = View::new(33, 21, Camera::at(-1.5, 0.5)).with_sprites(&sprites);
    let view = effects(view).with_depth(true);
    let middle = |scene: &Scene| {
        assert_backends_agree(scene, &view);
        let frame = Renderer::cpu().render(scene, &view).unwrap();
        assert_eq!(frame.depth(16, 10), Some(2.0));
        frame.pixel(16, 10).unwrap()
    };
    let flat = middle(&scene);
    scene.set_lift(0, 0, 0.0).unwrap();
    assert_eq!(middle(&scene), flat);
    flat
}

fn lit(view: View<'_>) -> View<'_> {
    view.with_lighting(true)
}

fn unlit(view: View<'_>) -> View<'_> {
    view
}

/// It hides half of the sprite.
fn in_blue_fog(view: View<'_>) -> View<'_> {
    lit(view).with_fog([0, 0, 200], 2.0)
}

#[test]
fn a_red_flash_shows_on_a_black_sprite_in_the_dark_and_in_an_unlit_view() {
    for effects in [lit, unlit] {
        let flash = |alpha| {
            shown(
                [0; 3],
                |sprite| sprite.with_tint([255, 0, 0, alpha]),
                effects,
            )
        };
        assert_eq!(
            [0, 64, 255].map(flash),
            [[0, 0, 0, 255], [64, 0, 0, 255], RED]
        );
    }
}

#[test]
fn a_tint_leaves_a_share_of_the_picture_and_lies_behind_the_fog() {
    let tinted = shown(
        [0, 200, 0],
        |sprite| sprite.with_tint([200, 0, 0, 64]),
        unlit,
    );
    assert_eq!(tinted, [50, 150, 0, 255]);
    let in_fog = shown([0, 200, 0], |sprite| sprite.with_tint(RED), in_blue_fog);
    assert_eq!(in_fog, [128, 0, 100, 255]);
}

#[test]
fn a_sprites_own_light_takes_the_place_of_the_worlds() {
    static LAMP: std::sync::LazyLock<[Light; 1]> =
        std::sync::LazyLock::new(|| [Light::at(0.5, 0.5)]);
    let own = |light| move |sprite: Sprite| sprite.with_light(light);
    let colour = [200, 100, 40];
    assert_eq!(shown(colour, |sprite| sprite, lit), [0, 0, 0, 255]);
    assert_eq!(shown(colour, own([255; 3]), lit), [200, 100, 40, 255]);
    assert_eq!(
        shown(colour, own([255; 3]), in_blue_fog),
        [100, 50, 120, 255]
    );
    let by_a_lamp = shown(colour, own([255, 0, 0]), |view| {
        lit(view).with_lights(&*LAMP)
    });
    assert_eq!(by_a_lamp, [200, 0, 0, 255]);
    assert_eq!(shown(colour, own([0; 3]), unlit), [200, 100, 40, 255]);
}

#[test]
fn tints_and_own_lights_have_a_golden_image() {
    let map = "ambient = #404050\n[legend]\ns = sentry facing=west\n[grid]\n#####\n#..s#\n#>.s#\n#..s#\n#####";
    let level = Level::from_text(map).unwrap();
    let mut sprites = level.sprites();
    sprites[1] = sprites[1].with_tint([255, 0, 0, 140]);
    sprites[2] = sprites[2].with_light([255; 3]);
    let view = level.view(160, 100, level.start(), Look::Enhanced);
    golden(
        level.scene(),
        &view.with_sprites(&sprites),
        "tinted-sprites",
    );
}
