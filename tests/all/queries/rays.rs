//! What rays hit, and who sees whom.

use fastrand::Rng;
use gridcast::{Body, Camera, Cell, Hit, Ray, Scene, Side, Surface, Texture};

use super::model::{Model, box_of, entry};
use super::{YARD, level};
use crate::render::agreement::rounds;
use crate::render::random::{between, one_in};

const TOLERANCE: f64 = 1e-3;

fn cast(scene: &Scene, ray: Ray) -> Hit {
    scene.cast_ray(ray, &[]).unwrap().expect("it hits")
}

fn facts(hit: Hit) -> (Surface, [i32; 2], Option<Side>, [f64; 3]) {
    let point = hit.point().map(|part| (part * 1e4).round() / 1e4);
    (hit.surface(), hit.cell(), hit.side(), point)
}

pub fn unit(vector: [f64; 3]) -> [f64; 3] {
    let length = vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    vector.map(|part| part / length)
}

/// Whether a hit is one of the model's nearest, of which walls back to back make two.
pub fn agrees(
    model: &Model,
    hit: Option<Hit>,
    ray: [[f64; 3]; 2],
    range: f64,
    passes: bool,
) -> bool {
    let mut touches = model.touches(ray[0], ray[1]);
    touches.retain(|it| it.distance < range && !(passes && it.has_holes));
    // The model has no plain round the map.
    let on_map = hit.filter(|hit| model.scene.cell(hit.cell()[0], hit.cell()[1]).is_some());
    let Some(hit) = on_map else {
        let end = hit.map_or(range, |hit| hit.distance());
        return touches
            .first()
            .is_none_or(|it| it.distance > end - TOLERANCE);
    };
    let is_here = |distance: f64| (distance - hit.distance()).abs() < TOLERANCE * distance.max(1.0);
    let mut nearest = touches.iter().take_while(|it| is_here(it.distance));
    let is_on_ray = |axis: usize| {
        (ray[0][axis] + ray[1][axis] * hit.distance() - hit.point()[axis]).abs() < TOLERANCE
    };
    let facing: f64 = (0..3).map(|axis| hit.normal()[axis] * ray[1][axis]).sum();
    nearest.any(|it| (it.surface, it.cell, it.side) == (hit.surface(), hit.cell(), hit.side()))
        && (0..3).all(is_on_ray)
        && facing < 0.0
}

#[test]
fn random_rays_hit_what_a_tracer_of_boxes_does() {
    let (mut surfaces, mut misses) = (std::collections::HashSet::new(), 0);
    for seed in 0..150 * rounds() {
        let mut random = Rng::with_seed(seed);
        let model = Model::new(&mut random);
        for _ in 0..60 {
            let (origin, target) = (model.point(&mut random), model.point(&mut random));
            let mut direction = [0, 1, 2].map(|axis| target[axis] - origin[axis]);
            for part in &mut direction[random.usize(..3)..][..1] {
                *part *= f64::from(u8::from(!one_in(&mut random, 3)));
            }
            let range = if random.bool() {
                2000.0
            } else {
                between(&mut random, 0.0, 6.0)
            };
            let passes = random.bool();
            let ray = Ray::new(origin, direction).with_range(range);
            let hit = model
                .scene
                .cast_ray(ray.with_see_through(passes), &[])
                .unwrap();
            if model.is_in_mass(origin) {
                assert_eq!(
                    hit.map(|hit| hit.distance()),
                    Some(0.0),
                    "seed {seed}: {ray:?}"
                );
                continue;
            }
            assert!(
                agrees(&model, hit, [origin, unit(direction)], range, passes),
                "seed {seed}: {ray:?} hit {hit:?}, not {:?}",
                model.touches(origin, unit(direction)).first()
            );
            surfaces.extend(hit.map(|hit| hit.surface()));
            misses += u32::from(hit.is_none());
            if let Some(hit) = hit {
                assert!(
                    model.scene.line_of_sight(origin, hit.point()).unwrap()
                        || is_grazing(hit, direction),
                    "seed {seed}: {ray:?}"
                );
            }
        }
    }
    assert!(surfaces.len() == 4 && misses > 100, "{surfaces:?} {misses}");
}

fn is_grazing(hit: Hit, direction: [f64; 3]) -> bool {
    let facing = (0..3).map(|axis| hit.normal()[axis] * unit(direction)[axis]);
    facing.sum::<f64>() > -0.02
}

#[test]
fn a_ray_hits_the_nearest_body_that_no_wall_hides() {
    let mut hits = 0;
    for seed in 0..60 * rounds() {
        let mut random = Rng::with_seed(seed);
        let model = Model::new(&mut random);
        let bodies = Vec::from_iter((0..8).filter_map(|_| model.body(&mut random)));
        for target in &bodies {
            let origin = model.point(&mut random);
            let direction = unit([0, 1, 2].map(|axis| target.eye()[axis] - origin[axis]));
            let ray = Ray::new(origin, direction);
            let wall = model.scene.cast_ray(ray, &[]).unwrap();
            let met = bodies.iter().enumerate().filter_map(|(index, body)| {
                Some((entry(box_of(body), origin, direction)?.0, index))
            });
            let nearest = met.min_by(|a, b| a.0.total_cmp(&b.0));
            let hit = model.scene.cast_ray(ray, &bodies).unwrap();
            match nearest.filter(|it| wall.is_none_or(|wall| it.0 < wall.distance() + TOLERANCE)) {
                Some((distance, index)) => {
                    let hit = hit.unwrap();
                    assert!(
                        (hit.distance() - distance).abs() < 2.0 * TOLERANCE,
                        "seed {seed}"
                    );
                    hits += u32::from(hit.surface() == Surface::Body(index));
                }
                None => assert_eq!(hit, wall, "seed {seed}"),
            }
        }
    }
    assert!(hits > 50, "{hits}");
}

#[test]
fn one_who_shoots_is_not_hit_and_a_shot_can_go_over_a_head() {
    let scene = Scene::new(9, 1).unwrap();
    let bodies = [
        Body::at(0.5, 0.5),
        Body::at(6.5, 0.5),
        Body::at(3.5, 0.5).with_height(0.25),
    ];
    let shot = Ray::ahead(Camera::at(0.5, 0.5));
    let hit = |ray| facts(scene.cast_ray(ray, &bodies).unwrap().unwrap());
    assert_eq!(
        hit(shot),
        (Surface::Body(1), [6, 0], Some(Side::West), [6.25, 0.5, 0.5])
    );
    let low = Ray::between(bodies[0].eye(), [3.5, 0.5, 0.25]).with_range(9.0);
    assert_eq!(hit(low), (Surface::Body(2), [3, 0], None, [3.5, 0.5, 0.25]));
}

#[test]
fn a_door_stops_rays_where_it_is_and_a_pushwall_is_known_by_its_home() {
    let mut scene = Scene::from_text("########\n#>D.#..#\n########").unwrap();
    let east = |y: f64| Ray::ahead(Camera::at(1.5, y));
    scene.set_door(2, 1, 0.5).unwrap();
    let west = Some(Side::West);
    assert_eq!(
        facts(cast(&scene, east(1.75))),
        (Surface::Door, [2, 1], west, [2.5, 1.75, 0.5])
    );
    assert_eq!(
        facts(cast(&scene, east(1.25))),
        (Surface::Wall, [4, 1], west, [4.0, 1.25, 0.5])
    );
    scene.slide_block(4, 1, Side::East, 1.5).unwrap();
    assert_eq!(
        facts(cast(&scene, east(1.25))),
        (Surface::Wall, [4, 1], west, [5.5, 1.25, 0.5])
    );
    assert_eq!(scene.cast_ray(east(1.25).with_range(4.0), &[]), Ok(None));
}

#[test]
fn an_inner_face_hides_from_one_side_and_a_fence_from_neither() {
    let mut scene = Scene::new(5, 1).unwrap();
    let solid = scene.add_texture(Texture::solid([9; 3])).unwrap();
    let bars = scene
        .add_texture(Texture::from_rgba(2, 1, &[0, 0, 0, 0, 9, 9, 9, 255]).unwrap())
        .unwrap();
    let (west, east) = ([0.5, 0.5, 0.5], [4.5, 0.5, 0.5]);
    let sight = |scene: &Scene| {
        [(west, east), (east, west)].map(|(a, b)| scene.line_of_sight(a, b).unwrap())
    };
    scene.set_cell(2, 0, Cell::block(bars)).unwrap();
    assert_eq!(sight(&scene), [true, true]);
    assert_eq!(cast(&scene, Ray::between(west, east)).cell(), [2, 0]);

    scene
        .set_cell(1, 0, Cell::open().with_face(Side::East, solid))
        .unwrap();
    assert_eq!(sight(&scene), [false, true]);
    let hit = cast(&scene, Ray::between(west, east));
    assert_eq!(
        facts(hit),
        (Surface::Wall, [1, 0], Some(Side::East), [2.0, 0.5, 0.5])
    );
    assert_eq!(hit.normal(), [-1.0, 0.0, 0.0]);
}

#[test]
fn pitched_rays_meet_a_bridge_from_below_from_above_and_on_its_side() {
    let yard = level(YARD);
    let from = |y: f64, feet: f64, pitch: f64| {
        let camera = Camera::at(3.5, y).facing(90.0).with_elevation(feet);
        facts(cast(yard.scene(), Ray::ahead(camera).with_pitch(pitch)))
    };
    assert_eq!(
        from(2.0, 0.0, 45.0),
        (Surface::Ceiling, [3, 1], None, [3.5, 1.625, 0.875])
    );
    assert_eq!(
        from(2.5, 1.5, -45.0),
        (Surface::Floor, [3, 1], None, [3.5, 1.5, 1.0])
    );
    assert_eq!(
        from(3.5, 0.4, 0.0),
        (Surface::Wall, [3, 1], Some(Side::South), [3.5, 2.0, 0.9])
    );
    assert_eq!(
        from(3.5, 0.0, -90.0),
        (Surface::Floor, [3, 3], None, [3.5, 3.5, 0.0])
    );
    let skyward = Ray::ahead(Camera::at(3.5, 3.5)).with_pitch(80.0);
    assert_eq!(yard.scene().cast_ray(skyward, &[]), Ok(None));
}

#[test]
fn no_ray_slips_between_blocks_that_touch_at_a_corner() {
    let scene = Scene::from_text(".#.\n#>#\n.#.").unwrap();
    for height in [0.0, 0.5] {
        for [x, y] in [[0.5, 0.5], [2.5, 0.5], [0.5, 2.5], [2.5, 2.5]] {
            assert_eq!(
                scene.line_of_sight([1.5, 1.5, height], [x, y, height]),
                Ok(false)
            );
            assert_eq!(
                scene.line_of_sight([x, y, height], [1.5, 1.5, height]),
                Ok(false)
            );
        }
    }
}

#[test]
fn a_ray_leaves_the_wall_floor_or_ceiling_that_it_starts_on_but_does_not_enter_it() {
    let scene = Scene::from_text("###\n#>#\n###").unwrap();
    for (axis, sign) in [0, 1, 2]
        .into_iter()
        .flat_map(|axis| [(axis, -1.0), (axis, 1.0)])
    {
        let direction = [0, 1, 2].map(|own| if own == axis { sign } else { 0.0 });
        let hit = cast(&scene, Ray::new([1.5, 1.5, 0.5], direction));
        assert_eq!(hit.distance(), 0.5);
        assert_eq!(
            cast(&scene, Ray::new(hit.point(), hit.normal())).distance(),
            1.0
        );
        assert_eq!(
            cast(&scene, Ray::new(hit.point(), direction)).distance(),
            0.0
        );
    }
}
