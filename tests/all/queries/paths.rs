//! Paths, and whether bodies can walk them.

use std::collections::HashMap;

use fastrand::Rng;
use gridcast::{Body, Campaign, Role, Scene, Side};

use super::model::Model;
use super::{YARD, level};
use crate::render::agreement::rounds;

/// Steers a body to a waypoint in small steps, as a game would.
fn steer(
    mut body: Body,
    waypoint: [f64; 3],
    moved: impl Fn(Body, [f64; 3]) -> Body,
) -> Result<Body, Body> {
    for _ in 0..200 {
        let [east, south] = [0, 1].map(|axis| waypoint[axis] - body.position()[axis]);
        if east.hypot(south) < 1e-5 && body.elevation() == waypoint[2] {
            return Ok(body);
        }
        let share = (0.07 / east.hypot(south)).min(1.0);
        body = moved(body, [east * share, south * share, -20.0]);
    }
    Err(body)
}

fn cells(path: Option<Vec<[f64; 3]>>) -> Option<Vec<[i32; 2]>> {
    Some(
        path?
            .iter()
            .map(|&[x, y, _]| [x as i32, y as i32])
            .collect(),
    )
}

#[test]
fn bodies_can_walk_the_paths_that_they_are_given() {
    let (mut waypoints, mut rises) = (0, 0);
    for seed in 0..150 * rounds() {
        let mut random = Rng::with_seed(seed);
        let model = Model::new(&mut random);
        let others = Vec::from_iter((0..3).filter_map(|_| model.body(&mut random)));
        for _ in 0..3 {
            let (Some(mut body), goal) = (model.body(&mut random), model.point(&mut random)) else {
                continue;
            };
            // One that fills a cell exactly has no clearance, and steering never quite lines it up.
            if body.radius() == 0.5 {
                body = body.with_radius(0.48);
                body = model
                    .scene
                    .move_body(body, [0.0, 0.0, -100.0], &[])
                    .unwrap();
            }
            let is_apart = |other: &Body, [x, y]: [f64; 2], reach: f64| {
                let [east, south] = other.position();
                (east - x).abs().max((south - y).abs()) > other.radius() + reach
            };
            let mut others = others.clone();
            others.retain(|it| {
                is_apart(it, body.position(), body.radius())
                    && is_apart(it, [goal[0], goal[1]], 0.0)
            });
            let path = model
                .scene
                .find_path(body, goal, &others, |_| false)
                .unwrap();
            let Some(path) = path.filter(|path| path.len() < 50) else {
                continue;
            };
            for waypoint in path {
                let moved = |body, step| model.scene.move_body(body, step, &others).unwrap();
                let there = steer(body, waypoint, moved);
                let there = there.unwrap_or_else(|end| {
                    panic!("seed {seed}: {body:?} to {waypoint:?} ends as {end:?}")
                });
                rises += u32::from(there.elevation() > body.elevation());
                (body, waypoints) = (there, waypoints + 1);
            }
            assert_eq!(
                body.position().map(f64::floor),
                [goal[0], goal[1]].map(f64::floor)
            );
        }
    }
    assert!(waypoints > 1000 && rises > 20, "{waypoints} {rises}");
}

#[test]
fn a_path_in_a_maze_is_found_if_there_is_one_and_is_the_shortest() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut symbol = || if random.u8(..3) == 0 { '#' } else { '.' };
        let rows = Vec::from_iter((0..9).map(|_| String::from_iter((0..9).map(|_| symbol()))));
        let scene = Scene::from_text(&format!(">{}", &rows.join("\n")[1..])).unwrap();
        // Each round finds the cells that are one more step away.
        let mut steps = HashMap::from([([0, 0], 0)]);
        for round in 0..81 {
            for ([x, y], _) in steps.clone().into_iter().filter(|it| it.1 == round) {
                for [x, y] in Side::ALL.map(|side| [x + side.step()[0], y + side.step()[1]]) {
                    if scene.cell(x, y).is_some_and(|cell| !cell.is_block()) {
                        steps.entry([x, y]).or_insert(round + 1);
                    }
                }
            }
        }
        for [x, y] in (0..81).map(|at| [at % 9, at / 9]) {
            let goal = [f64::from(x) + 0.5, f64::from(y) + 0.5, 0.0];
            let path = scene
                .find_path(Body::at(0.5, 0.5), goal, &[], |_| true)
                .unwrap();
            assert_eq!(
                path.map(|path| path.len()),
                steps.get(&[x, y]).copied(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_path_goes_round_a_locked_door_and_a_barrel_and_up_to_its_quarry() {
    let mut house = level("#####\n#>D.#\n#.#.#\n#...#\n#####");
    let bodies @ [guard, player] = [Body::at(1.5, 1.5), Body::at(3.5, 1.5)];
    let (direct, round) = (
        vec![[2, 1], [3, 1]],
        vec![[1, 2], [1, 3], [2, 3], [3, 3], [3, 2], [3, 1]],
    );
    let path = |opens: bool, others: &[Body]| {
        cells(
            house
                .find_path(guard, player.eye(), others, |door| opens && door == [2, 1])
                .unwrap(),
        )
    };
    assert_eq!(path(true, &bodies), Some(direct.clone()));
    assert_eq!(path(false, &bodies), Some(round));
    assert_eq!(path(false, &[Body::at(2.5, 3.5)]), None);
    house.scene_mut().set_door(2, 1, 1.0).unwrap();
    assert_eq!(
        cells(
            house
                .find_path(guard, player.eye(), &[], |_| false)
                .unwrap()
        ),
        Some(direct)
    );
    assert_eq!(
        house.find_path(guard, guard.eye(), &[], |_| false),
        Ok(Some(vec![]))
    );
    assert_eq!(
        house.find_path(guard.with_radius(0.6), player.eye(), &[], |_| true),
        Ok(None)
    );
}

#[test]
fn the_height_of_the_goal_chooses_between_a_bridge_and_the_ground() {
    let (yard, body) = (level(YARD), Body::at(3.5, 2.5));
    let path = |body, height| {
        yard.find_path(body, [3.5, 1.5, height], &[], |_| true)
            .unwrap()
    };
    assert_eq!(path(body, 0.5), Some(vec![[3.5, 1.5, 0.0]]));
    let heights = Vec::from_iter(path(body, 1.5).unwrap().iter().map(|it| it[2]));
    assert_eq!(
        heights,
        [0.0, 0.0, 0.0, 0.0, 0.25, 0.5, 0.75, 1.0, 1.0, 1.0, 1.0]
    );
    assert_eq!(path(body.with_step_height(0.2), 1.5), None);
}

#[test]
fn every_enemy_that_has_a_path_to_the_start_of_a_built_in_level_can_walk_it() {
    let mut level = Campaign::built_in().level(1, 3).unwrap();
    let things = level.things().to_vec();
    for door in things.iter().filter(|it| it.role() == Role::Door) {
        let [x, y] = door.position().map(|at| at as i32);
        level.scene_mut().set_door(x, y, 1.0).unwrap();
    }
    let ([x, y], obstacles, mut walked) = (level.start().position(), level.obstacles(), 0);
    for enemy in things.iter().filter(|it| it.role() == Role::Enemy) {
        let mut body = Body::at(enemy.position()[0], enemy.position()[1]);
        let path = level
            .find_path(body, [x, y, 0.0], &obstacles, |_| false)
            .unwrap();
        for waypoint in path.into_iter().flatten() {
            let moved = |body, step| level.move_body(body, step, &obstacles).unwrap();
            (body, walked) = (steer(body, waypoint, moved).unwrap(), walked + 1);
        }
    }
    assert!(walked > 100, "{walked}");
}
