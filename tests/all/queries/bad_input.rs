//! Numbers that are not numbers, are huge, or lie off the map.

use fastrand::Rng;
use gridcast::{Body, Camera, Error, Ray, Scene, View};

use super::model::Model;
use crate::render::random::{between, one_in, pick};

const ODD: [f64; 14] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN,
    5e-324,
    0.0,
    1.0,
    -256.0,
    1280.0,
    -64.0,
    64.0,
    128.0,
    4.0,
];

#[test]
fn no_number_makes_a_query_panic_or_answer_with_nonsense() {
    let (mut answers, mut refusals) = (0, 0);
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let scene = Model::new(&mut random).scene;
        for _ in 0..40 {
            let mut number = || {
                if one_in(&mut random, 4) {
                    pick(&mut random, &ODD)
                } else {
                    between(&mut random, 0.0, 3.0)
                }
            };
            let [a, b, c, d]: [[f64; 3]; 4] =
                std::array::from_fn(|_| std::array::from_fn(|_| number()));
            let body = Body::at(a[0], a[1]).with_elevation(a[2]);
            let odd_body = body
                .with_radius(c[0])
                .with_height(c[1])
                .with_step_height(c[2]);
            let view = View::new(
                9,
                9,
                Camera::at(a[0], a[1]).with_elevation(a[2]).facing(b[0]),
            );
            let point = |hit: Option<gridcast::Hit>| hit.map(|hit| hit.point());
            let moved = |body: Body| {
                let body = scene.move_body(body, b, &[Body::at(d[0], d[1])])?;
                // What a move gives can be moved again.
                Ok(Some(scene.move_body(body, [0.0; 3], &[]).unwrap().eye()))
            };
            let results: [Result<Option<[f64; 3]>, Error>; 8] = [
                scene
                    .cast_ray(Ray::new(a, b).with_range(c[0]), &[odd_body])
                    .map(point),
                scene
                    .cast_ray(Ray::between(a, b).with_pitch(c[0]), &[])
                    .map(point),
                scene.line_of_sight(a, b).map(|_| None),
                moved(body),
                moved(odd_body),
                scene
                    .find_path(odd_body, d, &[body], |_| true)
                    .map(|path| path?.pop()),
                scene.pick(&view, c[0] as u32, c[1] as u32).map(point),
                scene.project(&view, d),
            ];
            for result in results {
                let numbers = result.iter().flatten().flatten();
                assert!(
                    numbers.copied().all(f64::is_finite),
                    "seed {seed}: {result:?}"
                );
                answers += u32::from(result.is_ok());
                refusals += u32::from(result.is_err());
            }
        }
    }
    assert!(answers > 3000 && refusals > 3000, "{answers} {refusals}");
}

#[test]
fn a_refusal_names_the_number_and_its_limits() {
    let (scene, body, nan) = (Scene::new(4, 4).unwrap(), Body::at(1.5, 1.5), f64::NAN);
    let view = View::new(8, 8, Camera::at(1.5, 1.5));
    let refusals = [
        (
            scene.line_of_sight([nan, 1.0, 0.5], [1.0; 3]).err(),
            "a ray's x is NaN, but must be from -256 to 1280",
        ),
        (
            scene.cast_ray(Ray::new([1.0; 3], [nan; 3]), &[]).err(),
            "a ray's direction is [NaN, NaN, NaN]",
        ),
        (
            scene
                .cast_ray(Ray::ahead(Camera::at(1.0, 1.0).facing(nan)), &[])
                .err(),
            "a ray's direction",
        ),
        (
            scene.move_body(body, [0.0, nan, 0.0], &[]).err(),
            "a body's step is [0.0, NaN, 0.0]",
        ),
        (
            scene
                .move_body(body, [0.0; 3], &[body, body.with_radius(9.0)])
                .err(),
            "body 1 of the list: a body's radius is 9",
        ),
        (
            scene.find_path(body, [1.0, 1e9, 0.0], &[], |_| true).err(),
            "the goal's y is 1000000000",
        ),
        (scene.project(&view, [nan; 3]).err(), "the point to project"),
        (
            scene
                .pick(&View::new(0, 8, Camera::at(1.0, 1.0)), 0, 0)
                .err(),
            "a frame is 0x8",
        ),
    ];
    for (error, words) in refusals {
        let message = error.expect(words).to_string();
        assert!(message.starts_with(words), "{message}");
    }
}

#[test]
fn what_is_empty_or_off_the_map_has_a_plain_answer() {
    let scene = Scene::from_text("#>#").unwrap();
    let (inside, outside) = ([1.5, 0.5, 0.5], [-100.0, 0.5, 0.5]);
    assert_eq!(scene.cast_ray(Ray::new(inside, [0.0; 3]), &[]), Ok(None));
    assert_eq!(
        scene.cast_ray(Ray::new(inside, [1.0; 3]).with_range(-1.0), &[]),
        Ok(None)
    );
    assert_eq!(scene.line_of_sight(inside, inside), Ok(true));
    for length in [5e-324, 1e-160, f64::MAX] {
        let hit = scene.cast_ray(Ray::new(outside, [length, 0.0, 0.0]), &[]);
        assert_eq!(hit.unwrap().map(|hit| hit.distance()), Some(100.0));
    }
    assert_eq!(
        scene.find_path(Body::at(1.5, 0.5), outside, &[], |_| true),
        Ok(None)
    );
    assert_eq!(
        scene.find_path(Body::at(-100.0, 0.5), inside, &[], |_| true),
        Ok(None)
    );
    assert_eq!(
        scene.pick(&View::new(8, 8, Camera::at(1.5, 0.5)), 8, u32::MAX),
        Ok(None)
    );
}
