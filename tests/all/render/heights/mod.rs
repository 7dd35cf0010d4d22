//! Floors, roofs and walls of any height. The back ends are compared in `agreement.rs`.

mod geometry;
mod light;
mod sprites;
mod tracer;
mod yard;

use gridcast::testing::difference;
use gridcast::{Frame, Renderer, Scene, View};

fn draw(scene: &Scene, view: &View<'_>) -> Frame {
    Renderer::cpu()
        .render(scene, &view.with_depth(true))
        .unwrap()
}

#[track_caller]
fn assert_same(expected: &Frame, actual: &Frame, context: &str) {
    let found = difference(expected, actual).map(|found| found.to_string());
    assert_eq!(found, None, "{context}");
}
