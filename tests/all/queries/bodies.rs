//! Where steps take bodies.

use fastrand::Rng;
use gridcast::{Body, Cell, Level, Scene, Side, Texture};

use super::model::{Kind, Model, axis_of, box_of, overlap};
use super::{YARD, level};
use crate::render::agreement::rounds;
use crate::render::random::{between, pick};

fn walk(level: &Level, body: Body, step: [f64; 3]) -> Body {
    level.move_body(body, step, &[]).unwrap()
}

fn feet(body: Body) -> [f64; 3] {
    [body.position()[0], body.position()[1], body.elevation()]
}

fn any_step(random: &mut Rng) -> [f64; 3] {
    let reach = pick(random, &[0.01, 0.1, 0.1, 0.5, 3.0, 40.0]);
    let [east, south] = [(); 2].map(|()| between(random, -reach, reach));
    [
        east,
        south,
        pick(random, &[0.0, 0.0, -0.05, -0.05, -50.0, 0.4]),
    ]
}

#[test]
fn no_body_ever_ends_inside_a_wall_or_another_body() {
    let (mut moved, mut stopped, mut climbed) = (0, 0, 0);
    for seed in 0..150 * rounds() {
        let mut random = Rng::with_seed(seed);
        let model = Model::new(&mut random);
        let mut bodies: Vec<Body> = Vec::new();
        for body in (0..4).filter_map(|_| model.body(&mut random)) {
            if !bodies.iter().any(|it| overlap(box_of(it), box_of(&body))) {
                bodies.push(body);
            }
        }
        for turn in 0..40 * bodies.len() {
            let (index, step) = (turn % bodies.len(), any_step(&mut random));
            let before = bodies[index];
            let after = model.scene.move_body(before, step, &bodies).unwrap();
            bodies[index] = after;
            let context = || format!("seed {seed}: {before:?} by {step:?} to {after:?}");
            assert_eq!(model.trap_of(&after), None, "{}", context());
            let overlapped = bodies
                .iter()
                .filter(|it| overlap(box_of(it), box_of(&after)));
            assert_eq!(overlapped.count(), 1, "{}", context());

            let share =
                |axis: usize| (after.position()[axis] - before.position()[axis]) / step[axis];
            let is_within_step =
                |axis: usize| (share(axis) - 0.5).abs() <= 0.5 + 1e-5 / step[axis].abs();
            assert!(is_within_step(0) && is_within_step(1), "{}", context());
            moved += u32::from(share(0) > 0.99);
            stopped += u32::from(share(0) < 0.01);
            climbed += u32::from(step[2] <= 0.0 && after.elevation() > before.elevation());
        }
    }
    assert!(
        moved > 2000 && stopped > 500 && climbed > 50,
        "{moved} {stopped} {climbed}"
    );
}

#[test]
fn no_step_along_an_axis_however_long_passes_through_anything() {
    let mut stops = 0;
    for seed in 0..100 * rounds() {
        let mut random = Rng::with_seed(seed);
        let model = Model::new(&mut random);
        for _ in 0..6 {
            let Some(body) = model.body(&mut random).map(|it| it.with_step_height(0.0)) else {
                continue;
            };
            let (side, length) = (
                pick(&mut random, &Side::ALL),
                pick(&mut random, &[30.0, 1e300]),
            );
            let ([east, south], axis) =
                (side.step().map(|it| f64::from(it) * length), axis_of(side));
            let after = model
                .scene
                .move_body(body, [east, south, 0.0], &[])
                .unwrap();
            let ([mut low, mut high], end) = (box_of(&body), box_of(&after));
            (low[axis], high[axis]) = (low[axis].min(end[0][axis]), high[axis].max(end[1][axis]));
            for solid in model
                .solids
                .iter()
                .filter(|it| overlap([low, high], [it.low, it.high]))
            {
                let is_ahead =
                    (solid.low[axis] - body.position()[axis]) * f64::from(side.step()[axis]) > 0.0;
                let is_square_on = solid.cell[1 - axis] == body.position()[1 - axis] as i32;
                let has_gone = after.position() != body.position();
                let may_pass = match solid.kind {
                    Kind::InnerFace(own) => !(own == side && is_ahead && is_square_on && has_gone),
                    _ => false,
                };
                assert!(
                    may_pass,
                    "seed {seed}: {body:?} to {after:?} through {solid:?}"
                );
            }
            stops += 1;
        }
    }
    assert!(stops > 300, "{stops}");
}

#[test]
fn a_body_slides_along_a_wall_into_a_corner_and_out_again() {
    let room = level("#####\n#>..#\n#...#\n#####");
    let slid = walk(&room, Body::at(1.5, 1.5), [1.5, -4.0, 0.0]);
    assert_eq!(feet(slid), [3.0, 1.25, 0.0]);
    let cornered = walk(&room, slid, [1e9, -1e9, -1e9]);
    assert_eq!(feet(cornered), [3.75, 1.25, 0.0]);
    assert_eq!(
        feet(walk(&room, cornered, [-1.0, 1.0, 0.0])),
        [2.75, 2.25, 0.0]
    );
}

#[test]
fn a_door_lets_a_body_by_once_the_gap_is_wide_enough_and_pushes_it_out_as_it_shuts() {
    let mut hall = level("#####\n#>D.#\n#####");
    let (player, east) = (Body::at(1.5, 1.5), [9.0, 0.0, 0.0]);
    for (opening, x) in [(0.0, 2.25), (0.7, 2.25), (0.75, 3.75)] {
        hall.scene_mut().set_door(2, 1, opening).unwrap();
        assert_eq!(walk(&hall, player, east).position(), [x, 1.5]);
    }
    for (x, pushed_to) in [(2.4, 2.25), (2.6, 2.75)] {
        let mut caught = Body::at(x, 1.5);
        for sixteenths in (0..=16).rev() {
            hall.scene_mut()
                .set_door(2, 1, f64::from(sixteenths) / 16.0)
                .unwrap();
            caught = walk(&hall, caught, [0.0; 3]);
        }
        assert_eq!(caught.position()[0], pushed_to);
    }
}

#[test]
fn a_pushwall_frees_its_home_and_shoves_a_body_but_never_through_a_wall() {
    let mut hall = level("#######\n#>#...#\n#######");
    let mut shoved = Body::at(3.5, 1.5);
    for eighths in 0..=16 {
        hall.scene_mut()
            .slide_block(2, 1, Side::East, f64::from(eighths) / 8.0)
            .unwrap();
        shoved = walk(&hall, shoved, [0.0; 3]);
    }
    assert_eq!(shoved.position(), [5.25, 1.5]);
    assert_eq!(
        walk(&hall, Body::at(1.5, 1.5), [9.0, 0.0, 0.0]).position(),
        [3.75, 1.5]
    );
    for eighths in 16..=24 {
        hall.scene_mut()
            .slide_block(2, 1, Side::East, f64::from(eighths) / 8.0)
            .unwrap();
        shoved = walk(&hall, shoved, [1.0, 0.0, -1.0]);
        assert!(
            shoved.position()[0] <= 5.75 && shoved.elevation() == 0.0,
            "{shoved:?}"
        );
    }
}

#[test]
fn an_inner_face_stops_only_what_leaves_its_cell() {
    let mut scene = Scene::new(4, 1).unwrap();
    let wall = scene.add_texture(Texture::solid([9; 3])).unwrap();
    scene
        .set_cell(1, 0, Cell::open().with_face(Side::East, wall))
        .unwrap();
    let walk = |x: f64, east: f64| {
        scene
            .move_body(Body::at(x, 0.5), [east, 0.0, 0.0], &[])
            .unwrap()
            .position()[0]
    };
    assert_eq!([walk(0.5, 9.0), walk(3.5, -9.0)], [1.75, 0.25]);
    assert_eq!([walk(2.125, 1.0), walk(1.875, 1.0)], [3.125, 1.875]);
}

#[test]
fn a_level_has_unseen_walls_passable_walls_fences_and_barrels() {
    let legend = "[legend]\n s = solid \n p = wall brick + passable \n f = fence \n c = fence + passable \n b = barrel \n[grid]\n";
    for (symbol, x) in [
        ('s', 2.75),
        ('p', 4.75),
        ('f', 2.75),
        ('c', 4.75),
        ('b', 2.75),
    ] {
        let hall = level(&format!("{legend}######\n#>.{symbol}.#\n######"));
        let body = hall.move_body(Body::at(1.5, 1.5), [9.0, 0.0, -1.0], &hall.obstacles());
        assert_eq!(feet(body.unwrap()), [x, 1.5, 0.0], "{symbol}");
    }
}

#[test]
fn a_body_takes_stairs_and_a_bridge_and_falls_only_as_it_is_told() {
    let yard = level(YARD);
    let on_terrace = walk(&yard, Body::at(1.5, 6.5), [0.0, -5.0, 0.0]);
    assert_eq!(feet(on_terrace), [1.5, 1.5, 1.0]);
    assert_eq!(
        feet(walk(&yard, on_terrace, [0.0, 5.0, 0.0])),
        [1.5, 6.5, 0.0]
    );
    let on_bridge = walk(&yard, on_terrace, [2.0, 0.0, -1.0]);
    assert_eq!(
        (feet(on_bridge), on_bridge.is_grounded()),
        ([3.5, 1.5, 1.0], true)
    );

    let in_air = walk(&yard, on_bridge, [0.0, 1.0, 0.0]);
    let falling = walk(&yard, in_air, [0.0, 0.0, -0.875]);
    assert_eq!(
        (feet(falling), falling.is_grounded()),
        ([3.5, 2.5, 0.125], false)
    );
    let landed = walk(&yard, falling, [0.0, 0.0, -0.125]);
    assert_eq!(
        (feet(landed), landed.is_grounded()),
        ([3.5, 2.5, 0.0], true)
    );

    let under = walk(&yard, landed, [0.0, -1.0, 0.0]);
    assert_eq!(feet(walk(&yard, under, [0.0, 0.0, 3.0])), [3.5, 1.5, 0.125]);
    assert_eq!(feet(walk(&yard, under, [9.0, 0.0, 0.0])), [4.75, 1.5, 0.0]);
    assert_eq!(
        feet(walk(&yard, landed.with_height(0.9), [0.0, -1.0, 0.0])),
        [3.5, 2.25, 0.0]
    );
}

#[test]
fn a_step_needs_headroom() {
    let mut scene = Scene::new(3, 1).unwrap();
    for (floor, end) in [(0.25, [1.5, 0.5, 0.25]), (0.375, [0.75, 0.5, 0.0])] {
        scene
            .set_cell(
                1,
                0,
                Cell::open()
                    .with_floor_height(floor)
                    .with_ceiling_height(3.0),
            )
            .unwrap();
        let body = Body::at(0.5, 0.5).with_step_height(1.0);
        assert_eq!(
            feet(scene.move_body(body, [1.0, 0.0, 0.0], &[]).unwrap()),
            end
        );
    }
}

#[test]
fn a_lift_carries_a_body_up_and_down() {
    let mut shaft = level("version = 2 \n ceiling = sky \n #>.# \n [places] \n 2,0 = lift to=2");
    let mut rider = Body::at(2.5, 0.5);
    for height in [0.125, 0.25, 2.0, 1.875, 1.75] {
        shaft.scene_mut().set_lift(2, 0, height).unwrap();
        rider = walk(&shaft, rider, [0.0; 3]);
        assert_eq!(
            (feet(rider), rider.is_grounded()),
            ([2.5, 0.5, height], true)
        );
    }
}

#[test]
fn bodies_that_overlap_can_part_but_not_pass_through_each_other() {
    let scene = Scene::new(8, 1).unwrap();
    let bodies = [Body::at(3.5, 0.5), Body::at(3.75, 0.5)];
    let walk = |east: f64| {
        scene
            .move_body(bodies[0], [east, 0.0, 0.0], &bodies)
            .unwrap()
            .position()[0]
    };
    assert_eq!([walk(-1.0), walk(1.0)], [2.5, 3.5]);
}
