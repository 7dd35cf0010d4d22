//! What a ray costs beside a column of the CPU path's own cast, and what the other queries cost:
//! `cargo bench --bench queries`. All runs on one thread, in turns, and the quickest try counts.

use std::hint::black_box;
use std::time::Instant;

use gridcast::internal::cast_columns;
use gridcast::{Body, Camera, Campaign, Error, Level, Look, Ray, Renderer};

const SIZE: [u32; 2] = [1920, 1080];
const POSES: usize = 32;
const TRIES: usize = 15;
/// The slower queries are asked this many times at each pose.
const FEW: usize = 16;

/// Asks a query from a pose, and says how many times it did.
type Case<'a> = (&'a str, Box<dyn FnMut(Camera) -> Result<usize, Error> + 'a>);

/// Places where things stand, facing any way.
fn poses(level: &Level) -> Vec<Camera> {
    let things = level.things().iter();
    let things = Vec::from_iter(things.filter(|it| it.sprite().is_some() && !it.blocks()));
    let mut random = fastrand::Rng::with_seed(1);
    Vec::from_iter((0..POSES).map(|_| {
        let thing = things[random.usize(..things.len())];
        let ([x, y], degrees) = (thing.position(), random.f64() * 360.0);
        Camera::at(x, y)
            .facing(degrees)
            .with_elevation(thing.elevation())
    }))
}

fn body_at(pose: Camera) -> Body {
    let [x, y] = pose.position();
    Body::at(x, y).with_elevation(pose.elevation())
}

/// A ray along each of the frame's columns. `rise` is for each tile of depth.
fn cast_fan(level: &Level, pose: Camera, rise: f64) -> Result<usize, Error> {
    let ([east, south], eye) = (pose.forward(), body_at(pose).eye());
    let pixel = 1.0 / (level.lens().focal_length() * f64::from(SIZE[1]));
    for column in 0..SIZE[0] {
        let right = (f64::from(column) + 0.5 - f64::from(SIZE[0] / 2)) * pixel;
        let ray = Ray::new(eye, [east - south * right, south + east * right, rise]);
        black_box(&level.scene().cast_ray(ray.with_see_through(true), &[])?);
    }
    Ok(SIZE[0] as usize)
}

/// Prints the mean time of each case, and its ratio to the first.
fn race(level: &Level) -> Result<(), Error> {
    let (scene, sprites, obstacles) = (level.scene(), level.sprites(), level.obstacles());
    let view = |pose: Camera| level.view(SIZE[0], SIZE[1], pose, Look::Classic);
    let (mut renderer, start) = (Renderer::cpu(), body_at(level.start()).eye());
    let few = |query: &dyn Fn(u32) -> Result<(), Error>| {
        (0..FEW as u32).try_for_each(query).map(|()| FEW)
    };
    let column = |pose| cast_columns(&mut renderer, scene, &view(pose)).map(|()| SIZE[0] as usize);
    let step = |pose: Camera| {
        let [east, south] = pose.forward().map(|part| part / 16.0);
        few(&|_| {
            level
                .move_body(body_at(pose), [east, south, -0.1], &obstacles)
                .map(|it| _ = black_box(it))
        })
    };
    let pick = |pose: Camera| {
        let view = view(pose).with_sprites(&sprites);
        few(&|at| {
            scene
                .pick(&view, at * 100, at * 60)
                .map(|it| _ = black_box(it))
        })
    };
    let project = |pose| {
        few(&|_| {
            scene
                .project(&view(pose), start)
                .map(|it| _ = black_box(it))
        })
    };
    let path = |pose| {
        black_box(level.find_path(body_at(pose), start, &obstacles, |_| true)?);
        Ok(1)
    };
    let mut cases: [Case<'_>; 7] = [
        ("a column's cast", Box::new(column)),
        ("a level ray", Box::new(|pose| cast_fan(level, pose, 0.0))),
        (
            "a pitched ray",
            Box::new(|pose| cast_fan(level, pose, 0.05)),
        ),
        ("a body's step", Box::new(step)),
        ("a projection", Box::new(project)),
        ("a pick", Box::new(pick)),
        ("a path to the start", Box::new(path)),
    ];

    let poses = poses(level);
    let mut quickest = vec![[f64::INFINITY; POSES]; cases.len()];
    for pose in (0..TRIES).flat_map(|_| 0..POSES) {
        for ((_, case), quickest) in cases.iter_mut().zip(&mut quickest) {
            let clock = Instant::now();
            let count = case(poses[pose])?;
            quickest[pose] = quickest[pose].min(clock.elapsed().as_secs_f64() * 1e9 / count as f64);
        }
    }
    println!("{}", level.name());
    let mut first = None;
    for ((name, _), quickest) in cases.iter().zip(quickest) {
        let mean = quickest.iter().sum::<f64>() / POSES as f64;
        let ratio = mean / *first.get_or_insert(mean);
        println!("  {name:<24}{mean:>10.0} ns{ratio:>10.2}x");
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let keep = Campaign::built_in_named("highkeep").expect("the keep is built in");
    let levels = [Campaign::built_in().level(1, 3)?, keep.level(1, 3)?];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    (pool.expect("a thread starts")).install(|| levels.iter().try_for_each(race))
}
