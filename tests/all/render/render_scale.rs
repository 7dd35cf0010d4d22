//! A world that is drawn smaller than its frame, and frames that go straight into a window.

use gridcast::internal::render_for_window;
use gridcast::testing::assert_backends_agree;
use gridcast::{Campaign, Level, Look, Overlay, Renderer, View};

fn levels() -> [Level; 2] {
    [
        Campaign::built_in(),
        Campaign::built_in_named("highkeep").unwrap(),
    ]
    .map(|campaign| campaign.level(1, 3).unwrap())
}

fn first_view(level: &Level, [width, height]: [u32; 2]) -> View<'static> {
    level.view(width, height, level.start(), Look::Enhanced)
}

#[test]
fn at_half_scale_the_world_is_doubled_and_the_overlay_and_depths_stay_sharp() {
    let mut overlay = Overlay::new();
    overlay.fill([11, 7, 1, 1], [255, 0, 255, 255]);
    for level in levels() {
        let mut renderer = Renderer::cpu();
        let mut draw = |view| renderer.render(level.scene(), &view).unwrap();
        let whole = first_view(&level, [100, 70])
            .with_depth(true)
            .with_overlay(&overlay);
        let halved = whole.with_render_scale(0.5);
        let (small, enlarged) = (draw(first_view(&level, [50, 35])), draw(halved));
        let full = draw(whole);
        for (x, y) in (0..7000).map(|at| (at % 100, at / 100)) {
            let expected = match (x, y) {
                (11, 7) => Some([255, 0, 255, 255]),
                _ => small.pixel(x / 2, y / 2),
            };
            assert_eq!(enlarged.pixel(x, y), expected, "{x},{y}");
            assert_eq!(enlarged.depth(x, y), full.depth(x, y), "{x},{y}");
        }
        assert!(draw(halved.with_supersampling(true)) == enlarged);
        assert_backends_agree(level.scene(), &whole.with_render_scale(0.71));
    }
}

#[test]
fn a_render_scale_out_of_range_is_refused() {
    let [level, _] = levels();
    for scale in [0.0, 0.03, 1.01, -1.0, f64::NAN, f64::INFINITY] {
        let view = first_view(&level, [8, 8]).with_render_scale(scale);
        let refusal = Renderer::cpu().render(level.scene(), &view).unwrap_err();
        assert!(
            refusal.to_string().contains("the render scale"),
            "{refusal}"
        );
    }
}

#[test]
fn a_window_gets_the_frames_colours_in_its_own_order() {
    let [level, _] = levels();
    for (mut renderer, width) in [
        (Renderer::cpu(), 48),
        (Renderer::cpu(), 37),
        (Renderer::reference(), 37),
    ] {
        let view = first_view(&level, [width, 40]);
        let frame = renderer.render(level.scene(), &view).unwrap();
        let colours = frame.rgba().as_chunks().0.iter();
        let expected =
            colours.map(|&[red, green, blue, _]| u32::from_be_bytes([0, red, green, blue]));
        let mut pixels = vec![0; width as usize * 40];
        render_for_window(&mut renderer, level.scene(), &view, &mut pixels).unwrap();
        assert!(expected.eq(pixels.iter().copied()));
        assert!(render_for_window(&mut renderer, level.scene(), &view, &mut pixels[1..]).is_err());
    }
}
