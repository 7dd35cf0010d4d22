//! Shows that a corrected frame differs from the released one only where a sprite rises above a wall.

use gridcast::{Campaign, Frame, Renderer, Scene, View};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::stored::recording::Playback;
use crate::ui::{Moment, Screen, Style};

/// How the release's manifest films the built-in demos.
const SIZE: [u32; 2] = [160, 100];
const TICKS_APART: usize = 350;

#[derive(Deserialize)]
struct Correction {
    run: String,
    frame: usize,
    released: String,
    corrected: String,
}

/// A frame with depths, and the same without its sprites.
fn with_and_without_sprites(scene: &Scene, view: &View<'_>) -> [Frame; 2] {
    let view = view.with_depth(true);
    [view, view.with_sprites(&[])].map(|view| Renderer::cpu().render(scene, &view).unwrap())
}

fn film(demo: &str, frame: usize) -> [Frame; 2] {
    let mut playback = Playback::demo(Campaign::built_in(), demo.parse().unwrap(), None).unwrap();
    let (mut screen, style) = (Screen::default(), Style::default());
    let moment = Moment {
        fraction: 1.0,
        ..Moment::default()
    };
    let mut last = None;
    for tick in 0..=frame * TICKS_APART {
        assert!(playback.step().unwrap());
        // The head's bob depends on the frames before, so each of them is described too.
        if tick % TICKS_APART == 0 {
            let is_wanted = tick / TICKS_APART == frame;
            let draw = |scene: &Scene, view: &View<'_>| {
                Ok(is_wanted.then(|| with_and_without_sprites(scene, view)))
            };
            last = screen
                .compose(&mut playback.game, SIZE, &style, &moment, |_| {}, draw)
                .unwrap();
        }
    }
    last.unwrap()
}

/// Puts the sky back wherever a sprite shows against it from behind its column's wall.
fn cut_at_walls(frame: &Frame, bare: &Frame) -> Vec<u8> {
    let [width, height] = SIZE;
    let mut pixels = frame.rgba().as_chunks::<4>().0.to_vec();
    for x in 0..width {
        // The solid wall is the farthest thing in its column, but for the sky.
        let depths = (0..height).filter_map(|y| bare.depth(x, y));
        let wall = depths.filter(|depth| depth.is_finite()).fold(0.0, f64::max);
        for y in 0..height {
            if bare.depth(x, y) == Some(f64::INFINITY) && frame.depth(x, y) > Some(wall) {
                pixels[(y * width + x) as usize] = bare.pixel(x, y).unwrap();
            }
        }
    }
    pixels.into_flattened()
}

#[test]
fn cutting_sprites_off_at_walls_gives_the_released_frames_back() {
    let bytes = std::fs::read("tests/released/13efe18/corrections.json").unwrap();
    let corrections: Vec<Correction> = serde_json::from_slice(&bytes).unwrap();
    assert!(!corrections.is_empty());
    for correction in corrections {
        let demo = correction.run.strip_prefix("demo-").unwrap();
        let [frame, bare] = film(demo, correction.frame);
        let hashes = [frame.rgba(), &cut_at_walls(&frame, &bare)]
            .map(|rgba| format!("{:016x}", xxh3_64(rgba)));
        assert_eq!(
            hashes,
            [correction.corrected, correction.released],
            "demo {demo}"
        );
    }
}
