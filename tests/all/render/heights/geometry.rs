//! Twins can share a mistake, so frames with heights are held against a tracer of boxes, against
//! the same level at another height, and against a scene that was never edited.

use fastrand::Rng;
use gridcast::testing::assert_backends_agree;
use gridcast::{Camera, Cell, Frame, Light, Renderer, Scene, View};

use super::tracer::{Eye, Hit, trace_column};
use super::yard::{Kind, PLAIN, Plot, Yard, view_of};
use super::{assert_same, draw};
use crate::render::agreement::rounds;
use crate::render::random::{World, between};
use crate::render::relief::{FINEST, HIGHEST, HIGHEST_FEET, Heights, Relief, snapped};

/// How far a depth may be from the tracer's, as a share of it.
const DEPTH_SLACK: f64 = 0.005;
/// The heights that a level may use if it is to be raised and lowered.
const MOVABLE_REACH: f64 = 8.0;

fn shows(frame: &Frame, [x, y]: [u32; 2], hit: Option<Hit>) -> bool {
    let ([red, green, blue, _], drawn) = (frame.pixel(x, y).unwrap(), frame.depth(x, y).unwrap());
    let Some(Hit { colour, depth }) = hit else {
        return drawn == f64::INFINITY;
    };
    let is_painted_so = colour == [red, green, blue] || colour == PLAIN && blue == PLAIN[2];
    is_painted_so && (drawn - depth).abs() <= depth * DEPTH_SLACK
}

#[test]
fn a_tracer_of_boxes_finds_the_same_surfaces() {
    let (mut pixels, mut wrong, mut surfaces) = (0, 0, 0);
    for seed in 0..100 * rounds() {
        let mut random = Rng::with_seed(seed);
        let relief = Relief::new(&mut random);
        let mut yard = Yard::random(&mut random, &relief, true);
        let (mut cards, mut sprites) = (Vec::new(), Vec::new());
        for number in 0..4 {
            if let Some([x, y, z]) = yard.point_in_the_air(&mut random, &relief) {
                let (card, sprite) =
                    yard.card(number, [x, y, z - 0.5], between(&mut random, 0.2, 1.5));
                cards.push(card);
                sprites.push(sprite);
            }
        }
        for size in [[48, 61], [5, 600]] {
            let Some(eye) = yard.eye(&mut random, &relief, size) else {
                continue;
            };
            let frame = draw(&yard.scene, &view_of(&eye).with_sprites(&sprites));
            let mut misses = Vec::new();
            for x in 0..size[0] {
                for (y, hit) in (0..).zip(trace_column(&yard.solids, &cards, &eye, x)) {
                    surfaces += u32::from(hit.is_some());
                    if !shows(&frame, [x, y], hit) {
                        misses.push(([x, y], hit, frame.pixel(x, y), frame.depth(x, y)));
                    }
                }
            }
            // Rounding moves an edge here and there. A fault would take a whole patch of one frame.
            let area = (size[0] * size[1]) as usize;
            assert!(
                misses.len() * 200 < area,
                "seed {seed}, {eye:?}: {} pixels, such as {:?}",
                misses.len(),
                misses[misses.len() / 2]
            );
            (pixels, wrong) = (pixels + area, wrong + misses.len());
        }
    }
    let share = 100.0 * (pixels - wrong) as f64 / pixels as f64;
    println!("the tracer finds the same surface in {share:.4}% of {pixels} pixels");
    assert!(share >= 99.9 && surfaces as usize > pixels / 2);
}

fn plot(floor: f64, roof: Option<[f64; 2]>) -> Plot {
    let [ceiling, top] = roof.unwrap_or([floor; 2]);
    Plot {
        kind: Kind::Open,
        heights: Heights {
            floor,
            wall: HIGHEST,
            ceiling,
            roof: Some(top),
        },
        has_roof: roof.is_some(),
        has_holes: false,
    }
}

/// Looks along a lane of plots, with a cliff at its end that fills the view. Gives the most
/// surfaces that a column should show, and the most that are drawn in one.
fn surfaces_down_a_lane(mut plots: Vec<Plot>, eye_height: f64, focal: f64) -> [usize; 2] {
    plots.push(Plot {
        kind: Kind::Block,
        ..plot(0.0, None)
    });
    let (yard, rows) = (Yard::new(plots.len() as u32, &plots, false), 4000);
    let eye = Eye {
        position: [0.5, 0.5, eye_height],
        degrees: 0.0,
        size: [3, rows],
        focal: [focal; 2],
        horizon: f64::from(rows) / 2.0,
    };
    let view = view_of(&eye);
    let frame = draw(&yard.scene, &view);
    assert_backends_agree(&yard.scene, &view.with_lighting(true));

    let traced = trace_column(&yard.solids, &[], &eye, 1);
    let mut expected = Vec::from_iter(traced.iter().map(|hit| hit.unwrap().colour));
    let mut drawn = Vec::from_iter((0..rows).map(|y| frame.pixel(1, y).unwrap()));
    for (y, pixel) in (0..).zip(&drawn) {
        let depth = frame.depth(1, y).unwrap();
        assert!(pixel[2] > 0 && depth.is_finite(), "a hole in row {y}");
    }
    expected.dedup();
    drawn.dedup();
    [expected.len(), drawn.len()]
}

#[test]
fn a_stair_with_more_steps_than_a_column_has_spans_has_no_holes() {
    let steps = (0..150).map(|step| plot(f64::from(step) / 16.0 - 12.0, None));
    let [expected, drawn] = surfaces_down_a_lane(steps.collect(), 0.0, 12_000.0);
    assert!(
        expected > 150 && (100..=128).contains(&drawn),
        "{drawn} of {expected}"
    );
}

#[test]
fn more_slats_than_a_column_has_windows_leave_no_holes() {
    let open = (0..40).map(|_| plot(-HIGHEST, None));
    let slats = (0..40).map(|slat| {
        // Each stands in a part of the view that no other has taken.
        let height = f64::from(slat * 17 % 40 - 20) * f64::from(slat + 40) / 100.0;
        plot(-HIGHEST, Some([height, height + 0.125]))
    });
    let [expected, drawn] = surfaces_down_a_lane(open.chain(slats).collect(), 0.5, 8000.0);
    assert!(
        expected > 100 && (30..expected).contains(&drawn),
        "{drawn} of {expected}"
    );
}

#[test]
fn raising_a_level_and_the_eye_by_any_amount_changes_no_pixel() {
    for seed in 0..20 * rounds() {
        let any = snapped(between(&mut Rng::with_seed(seed), -24.0, 24.0), FINEST);
        let [first, others @ ..] = [0.0, FINEST, -0.5, -FINEST, any].map(|base| {
            let mut random = Rng::with_seed(seed);
            let relief = Relief::within(&mut random, base, MOVABLE_REACH);
            // Stripes on a step are pinned to the world's height, and do not rise.
            let mut yard = Yard::random(&mut random, &relief, false);
            yard.scene.set_corner_shade(0.7).unwrap();
            let [x, y, z] = yard.point_in_the_air(&mut random, &relief)?;
            let lamp = [Light::at(x, y).with_elevation(z).with_height(0.0)];
            let sprite = [yard.card(0, [x, y, z], 0.75).1];
            let view = view_of(&yard.eye(&mut random, &relief, [64, 48])?).with_sprites(&sprite);
            let view = view.with_lighting(true).with_lights(&lamp);
            Some((base, draw(&yard.scene, &view.with_fog([90; 3], 9.0))))
        });
        let (_, expected) = first.unwrap();
        for (base, frame) in others.map(Option::unwrap) {
            assert_same(&expected, &frame, &format!("seed {seed}, raised by {base}"));
        }
    }
}

#[test]
fn raising_a_level_by_whole_tiles_moves_no_texture() {
    for seed in 0..20 * rounds() {
        let [expected, others @ ..] = [0.0, 1.0, -1.0, 24.0, -24.0].map(|base| {
            let (mut random, mut frame) = (Rng::with_seed(seed), Frame::default());
            let relief = Relief::within(&mut random, base, MOVABLE_REACH);
            let mut world = World::with_heights(&mut random, relief);
            world.stir(&mut random);
            world.view(&mut random, [64, 48], seed % 2 == 0, |view| {
                frame = draw(&world.scene, view);
            });
            (base, frame)
        });
        for (base, frame) in others {
            assert_same(
                &expected.1,
                &frame,
                &format!("seed {seed}, raised by {base}"),
            );
        }
    }
}

#[test]
fn a_lift_that_has_travelled_looks_like_a_floor_that_was_built_there() {
    for seed in 0..10 * rounds() {
        let mut random = Rng::with_seed(seed);
        let relief = Relief::within(&mut random, 0.0, MOVABLE_REACH);
        let mut yard = Yard::random(&mut random, &relief, false);
        let [x, y, z] = yard.point_in_the_air(&mut random, &relief).unwrap();
        yard.scene
            .add_light(Light::at(x, y).with_elevation(z))
            .unwrap();
        yard.scene.set_corner_shade(0.7).unwrap();
        let shaft = Cell::open().with_ceiling(None);
        yard.scene.set_cell(2, 2, shaft).unwrap();
        let (mut built, mut follower) = (yard.scene.clone(), Renderer::cpu());
        let eye = yard.eye(&mut random, &relief, [64, 48]).unwrap();
        let view = view_of(&eye).with_lighting(true).with_depth(true);
        for height in [0.0, 0.3, 2.0, 5.5, -1.25] {
            yard.scene.set_lift(2, 2, height).unwrap();
            built
                .set_cell(2, 2, shaft.with_floor_height(height))
                .unwrap();
            let followed = follower.render(&yard.scene, &view).unwrap();
            assert_same(
                &draw(&built, &view),
                &followed,
                &format!("seed {seed} at {height}"),
            );
        }
    }
}

#[test]
fn every_back_end_draws_an_eye_at_its_limits_and_refuses_one_past_them() {
    let mut scene = Scene::new(3, 3).unwrap();
    let deepest = Cell::open().with_floor_height(-HIGHEST);
    let cell = deepest.with_ceiling_height(HIGHEST).with_top(HIGHEST);
    scene.set_cell(1, 1, cell).unwrap();
    let view = |feet| View::new(33, 41, Camera::at(-60.0, 1.5).with_elevation(feet));
    for feet in [-HIGHEST_FEET, HIGHEST_FEET] {
        assert_backends_agree(&scene, &view(feet).with_lighting(true));
    }
    for mut renderer in [
        Renderer::reference(),
        Renderer::cpu(),
        Renderer::gpu().unwrap(),
    ] {
        for feet in [HIGHEST_FEET + FINEST, -1e9, f64::NAN, f64::INFINITY] {
            let refusal = renderer.render(&scene, &view(feet)).unwrap_err();
            assert!(refusal.to_string().contains("elevation"), "{refusal}");
        }
    }
}
