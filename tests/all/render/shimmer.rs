//! A slow walk down a long corridor at 1080p. `--nocapture` shows the figures.

use gridcast::{Camera, Filter, Frame, Renderer, Scene, View};

const SIZE: [u32; 2] = [1920, 1080];
/// Half the side of the square in the frame's middle that holds all beyond 6 tiles.
const DISTANT: u32 = 90;

/// Red, green and blue of each distant pixel, as the mean of `scale` squared pixels.
fn distant(frame: &Frame, scale: u32) -> Vec<f64> {
    let [columns, rows] = SIZE.map(|side| side / 2 - DISTANT..side / 2 + DISTANT);
    let mean = |x: u32, y: u32, channel: usize| {
        let samples = (0..scale * scale).map(|at| {
            frame
                .pixel(x * scale + at % scale, y * scale + at / scale)
                .unwrap()[channel]
        });
        samples.map(f64::from).sum::<f64>() / f64::from(scale * scale)
    };
    rows.flat_map(|y| {
        columns
            .clone()
            .flat_map(move |x| [0, 1, 2].map(|channel| mean(x, y, channel)))
    })
    .collect()
}

fn mean_difference(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / a.len() as f64
}

#[test]
fn filtering_halves_the_flicker_and_comes_closer_to_a_frame_of_four_times_the_size() {
    let wall = "2".repeat(80);
    let scene = Scene::from_text(&format!(
        "floor = cobble\n{wall}\n2>{}2\n{wall}",
        ".".repeat(77)
    ))
    .unwrap();
    let mut renderer = Renderer::cpu();
    let mut draw = |step: u32, scale: u32, filter| {
        // One tile a second, at 60 frames a second.
        let view = View::new(
            SIZE[0] * scale,
            SIZE[1] * scale,
            Camera::at(1.5 + f64::from(step) / 60.0, 1.5),
        );
        distant(
            &renderer.render(&scene, &view.with_filter(filter)).unwrap(),
            scale,
        )
    };
    let ideal = draw(0, 4, Filter::Nearest);
    let [nearest, mipmap, smooth] =
        [Filter::Nearest, Filter::Mipmap, Filter::Smooth].map(|filter| {
            let walk = Vec::from_iter((0..9).map(|step| draw(step, 1, filter)));
            let flicker = walk
                .windows(2)
                .map(|pair| mean_difference(&pair[0], &pair[1]))
                .sum::<f64>()
                / 8.0;
            let error = mean_difference(&walk[0], &ideal);
            println!("{filter:?}: flicker {flicker:.2}, error {error:.2}");
            [flicker, error]
        });
    assert!(mipmap[0] <= nearest[0] / 2.0 && smooth[0] <= nearest[0] / 2.0);
    assert!(smooth[1] < nearest[1]);
}
