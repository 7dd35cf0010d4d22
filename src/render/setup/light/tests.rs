//! Relighting gives the samples of a fresh bake, for work that follows what changed.

use fastrand::Rng;

use super::{Lightmap, Terrain, Work};
use crate::records::{LIT_PLANES, MAX_STOREYS, PATCH_SAMPLES, STOREY_WORDS};
use crate::render::setup::heights::HeightTable;
use crate::{Cell, Light, Scene, Side, Texture, TextureId};

fn samples_of(lightmap: &Lightmap) -> Vec<&[u32]> {
    let (patches, length) = (&lightmap.patches, PATCH_SAMPLES as usize);
    Vec::from_iter(
        (patches.shown.iter()).map(|&patch| &patches.samples[patch as usize * length..][..length]),
    )
}

/// The table that a frame with heights reads, with the first sample of each patch for its number.
fn layout_of(lightmap: &Lightmap) -> Vec<u32> {
    let words = lightmap
        .layout
        .iter()
        .flat_map(|layout| layout.words.iter());
    let planes = lightmap.patches.shown.len() as u32 / MAX_STOREYS * LIT_PLANES;
    Vec::from_iter((0_u32..).zip(words).map(|(at, &word)| {
        if at < planes || (at - planes) % STOREY_WORDS < MAX_STOREYS {
            lightmap.patches.samples[(word * PATCH_SAMPLES) as usize]
        } else {
            word
        }
    }))
}

fn update(lightmap: &mut Lightmap, scene: &Scene, moving: &[Light]) -> Work {
    let mut table = HeightTable::default();
    if scene.has_heights() {
        table.update(scene);
    }
    let heights = &table.cells;
    lightmap.update(Terrain { scene, heights }, moving)
}

fn baked(scene: &Scene, moving: &[Light]) -> (Lightmap, Work) {
    let mut lightmap = Lightmap::default();
    let work = update(&mut lightmap, scene, moving);
    (lightmap, work)
}

#[track_caller]
fn assert_as_fresh(lightmap: &Lightmap, scene: &Scene, moving: &[Light], context: &str) {
    let (fresh, _) = baked(scene, moving);
    assert_eq!(layout_of(lightmap), layout_of(&fresh), "{context}");
    let (followed, fresh) = (samples_of(lightmap), samples_of(&fresh));
    let wrong = followed.iter().zip(&fresh).position(|(a, b)| a != b);
    assert_eq!(wrong, None, "the first wrong cell, {context}");
}

/// Two halls with `middle` in the wall between them at 20,20, and a wide light on every
/// eighth cell each way.
fn halls(height: i32, middle: fn(TextureId) -> Cell) -> Scene {
    let mut scene = Scene::new(41, height as u32).unwrap();
    let stone = scene.add_texture(Texture::solid([200; 3])).unwrap();
    for [x, y] in super::places_in([0..=40, 0..=height - 1]) {
        let cell = if x == 20 {
            Cell::block(stone)
        } else {
            Cell::open()
        };
        scene.set_cell(x, y, cell.with_light([48; 3])).unwrap();
        if x % 8 == 2 && y % 8 == 2 {
            let light = Light::at(f64::from(x) + 0.5, f64::from(y) + 0.5);
            scene
                .add_light(light.with_radius(16.0).with_strength(0.2))
                .unwrap();
        }
    }
    scene.set_cell(20, 20, middle(stone)).unwrap();
    scene
}

fn door(texture: TextureId) -> Cell {
    Cell::open().with_door(Side::South, texture)
}

#[test]
fn a_moving_door_relights_only_what_it_changes() {
    let mut scene = halls(41, door);
    let (mut lightmap, whole) = baked(&scene, &[]);
    let (mut traced, mut summed, mut changed) = (0, 0, 0);
    for step in 1..=8 {
        let before = Vec::from_iter(samples_of(&lightmap).into_iter().map(<[u32]>::to_vec));
        scene.set_door(20, 20, f64::from(step) / 8.0).unwrap();
        let work = update(&mut lightmap, &scene, &[]);
        assert!(work.traced * 25 < whole.traced, "{work:?} of {whole:?}");
        (traced, summed) = (traced + work.traced, summed + work.baked);
        changed += (samples_of(&lightmap).iter().zip(&before))
            .filter(|(now, before)| now != before)
            .count();
    }
    println!(
        "8 steps traced {traced} and summed {summed}, to change {changed}; a bake is {whole:?}"
    );
    // The faint edge of a light may change what a cell sees, and none of its rounded samples.
    assert!(
        changed > 0 && summed < 2 * changed,
        "{summed} for {changed}"
    );
    assert_as_fresh(&lightmap, &scene, &[], "with the door open");
}

#[test]
fn a_sliding_block_relights_only_what_lies_behind_its_ends() {
    let mut scene = halls(41, Cell::block);
    scene.slide_block(20, 20, Side::East, 1.25).unwrap();
    let (mut lightmap, whole) = baked(&scene, &[]);
    scene.slide_block(20, 20, Side::East, 1.3).unwrap();
    let work = update(&mut lightmap, &scene, &[]);
    assert!(
        work.baked > 0 && work.traced * 10 < whole.traced,
        "{work:?} of {whole:?}"
    );
    assert_as_fresh(&lightmap, &scene, &[], "after a slide");
}

#[test]
fn a_moving_lift_relights_only_what_lies_around_it_and_behind_it() {
    let mut scene = halls(25, |_| Cell::open());
    scene.set_lift(20, 20, 0.0).unwrap();
    let (mut lightmap, whole) = baked(&scene, &[]);
    scene.set_lift(20, 20, 0.4).unwrap();
    let work = update(&mut lightmap, &scene, &[]);
    println!("a lift's step is {work:?}, and a bake {whole:?}");
    assert!(work.traced * 20 < whole.traced && (25..whole.baked / 8).contains(&work.baked));
    assert_as_fresh(&lightmap, &scene, &[], "after a rise");
    scene.set_lift(20, 20, 0.4).unwrap();
    assert_eq!(update(&mut lightmap, &scene, &[]), Work::default());
}

#[test]
fn the_work_for_a_door_does_not_grow_with_the_map_or_with_lights_elsewhere() {
    let [small, large] = [41, 90].map(|height| {
        let mut scene = halls(height, door);
        let far_torch = Vec::from_iter((height > 41).then(|| Light::at(5.5, 80.5)));
        let (mut lightmap, _) = baked(&scene, &far_torch);
        scene.set_door(20, 20, 0.3).unwrap();
        update(&mut lightmap, &scene, &far_torch)
    });
    assert_eq!(small, large);
}

#[test]
fn the_work_for_a_light_is_that_of_the_cells_that_it_reaches() {
    let mut scene = Scene::new(60, 20).unwrap();
    let light = Light::at(5.5, 10.5).with_radius(2.0);
    let lamp = scene.insert_light(light).unwrap();
    for x in 2..12 {
        let other = Light::at(f64::from(5 * x), 10.0);
        scene.add_light(other).unwrap();
    }
    let (mut lightmap, _) = baked(&scene, &[]);
    let mut cost = |edit: &dyn Fn(&mut Scene) -> Result<(), crate::Error>| {
        edit(&mut scene).unwrap();
        let work = update(&mut lightmap, &scene, &[]);
        assert_as_fresh(&lightmap, &scene, &[], "after an edit");
        (work.traced, work.baked)
    };
    // It reaches a square of 5 x 5 cells, less the corners.
    assert_eq!(cost(&|scene| scene.set_light(lamp, light)), (0, 0));
    let dimmed = light.with_strength(0.5);
    assert_eq!(cost(&|scene| scene.set_light(lamp, dimmed)), (0, 21));
    let moved = light.with_position(6.5, 10.5);
    assert_eq!(cost(&|scene| scene.set_light(lamp, moved)), (21, 26));
    assert_eq!(cost(&|scene| scene.remove_light(lamp)), (0, 21));
    assert_eq!(cost(&|scene| scene.add_light(light)), (21, 21));
}

#[test]
fn what_bears_on_no_shadow_traces_nothing() {
    let mut scene = Scene::from_text("#######\n#>.D..#\n#######").unwrap();
    scene.add_light(Light::at(1.5, 1.5)).unwrap();
    let torch = Light::at(2.5, 1.5);
    let (mut lightmap, _) = baked(&scene, &[torch]);

    let paint = scene.add_texture(Texture::solid([9; 3])).unwrap();
    let wall = scene.cell(2, 0).unwrap().with_face(Side::South, paint);
    scene.set_cell(2, 0, wall).unwrap();
    scene.set_door(3, 1, 0.0).unwrap();
    assert_eq!(update(&mut lightmap, &scene, &[torch]), Work::default());

    let flickered = [torch.with_strength(0.8)];
    let work = update(&mut lightmap, &scene, &flickered);
    assert_eq!((work.traced, work.baked), (0, 3));
    assert_as_fresh(&lightmap, &scene, &flickered, "after a flicker");
}

fn any_light(random: &mut Rng, side: i32) -> Light {
    // Lights on the lines of the grid and of doors make rays that tie.
    let grid = [1.0, 2.0, 64.0, 1e6][random.usize(..4)];
    let [x, y] =
        [(); 2].map(|()| ((random.f64() * f64::from(side + 4) - 2.0) * grid).round() / grid);
    Light::at(x, y)
        .with_radius(0.25 + random.f64() * 7.0)
        .with_colour([random.u8(..), 200, 90])
}

fn any_cell(random: &mut Rng, textures: [TextureId; 3]) -> Cell {
    let (side, texture) = (Side::ALL[random.usize(..4)], textures[random.usize(..3)]);
    let cell = match random.u8(..10) {
        0 => Cell::block(textures[0]),
        1 => Cell::block(textures[random.usize(..3)]).with_face(side, texture),
        2 => Cell::open().with_face(side, texture),
        3 | 4 => Cell::open().with_door(side, texture),
        _ => Cell::open(),
    };
    cell.with_light([40 * random.u8(..2); 3])
        .with_ceiling(random.bool().then_some(texture))
}

fn edit_at_random(random: &mut Rng, scene: &mut Scene, textures: [TextureId; 3]) {
    let last = scene.size()[0] as i32 - 1;
    let [x, y] = [(); 2].map(|()| random.i32(0..=last));
    let share = [0.0, 0.5, 1.0, random.f64(), random.f64()][random.usize(..5)];
    let cell = scene.cell(x, y).unwrap();
    if random.u8(..6) == 0 {
        scene.set_cell(x, y, any_cell(random, textures)).unwrap();
    } else if cell.door().is_some() {
        scene.set_door(x, y, share).unwrap();
    } else if cell.is_block() {
        // A block mostly keeps to one way, so that it moves by parts of a tile.
        let side = (x + y) as usize % 4 * usize::from(random.u8(..8) > 0);
        let room = [y, last - x, last - y, x][side].min(2);
        scene
            .slide_block(x, y, Side::ALL[side], share * f64::from(room))
            .unwrap();
    }
}

/// Gives a cell new heights, or moves its floor as a lift.
fn reshape_at_random(random: &mut Rng, scene: &mut Scene) {
    let [x, y] = scene.size().map(|side| random.i32(0..side as i32));
    let [floor, rise, thickness] = [(); 3].map(|()| f64::from(random.u8(..12)) / 4.0);
    let cell = scene.cell(x, y).unwrap();
    if !cell.is_block() && random.bool() {
        let height = floor.min(cell.ceiling_height().unwrap_or(floor));
        return scene.set_lift(x, y, height).unwrap();
    }
    let cell = (cell.with_floor_height(floor / 4.0))
        .with_ceiling_height(1.0 + rise)
        .with_roof_top(1.0 + rise + thickness);
    let top = if cell.is_block() { 1.0 } else { 1.0 + rise } + thickness;
    scene.set_cell(x, y, cell.with_top(top)).unwrap();
}

#[test]
fn any_run_of_edits_leaves_the_samples_of_a_fresh_bake() {
    let rounds = std::env::var("GRIDCAST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..18 * rounds {
        let has_heights = seed >= 12 * rounds;
        let mut random = Rng::with_seed(seed);
        let side = random.i32(3..9);
        let mut scene = Scene::new(side as u32, side as u32).unwrap();
        let bars = Texture::from_rgba(2, 1, &[9, 9, 9, 255, 0, 0, 0, 0]).unwrap();
        let textures = [Texture::solid([1; 3]), Texture::solid([2; 3]), bars]
            .map(|texture| scene.add_texture(texture).unwrap());
        for [x, y] in super::places_in([0..=side - 1, 0..=side - 1]) {
            scene
                .set_cell(x, y, any_cell(&mut random, textures))
                .unwrap();
        }
        scene.set_corner_shade(random.f64()).unwrap();
        let (mut lightmap, mut moving) = (Lightmap::default(), Vec::<Light>::new());
        for step in 0..24 {
            for _ in 0..[1, 4, 4, 60][random.usize(..4)] {
                if has_heights && random.bool() {
                    reshape_at_random(&mut random, &mut scene);
                } else {
                    edit_at_random(&mut random, &mut scene, textures);
                }
            }
            if step % 8 < 2 {
                scene.add_light(any_light(&mut random, side)).unwrap();
            }
            if let Some((id, light)) = random.choice(Vec::from_iter(scene.lights())) {
                match random.u8(..12) {
                    0 => scene.remove_light(id),
                    1 | 2 => scene.set_light(id, any_light(&mut random, side)),
                    3..6 => scene.set_light(id, light.with_strength(random.f64() - 0.3)),
                    _ => Ok(()),
                }
                .unwrap();
            }
            if random.u8(..6) == 0 {
                let picture = Texture::from_rgba(1, 1, &[255 * random.u8(..2); 4]).unwrap();
                let texture = textures[random.usize(..3)];
                scene.replace_texture(texture, picture).unwrap();
            }
            match (random.u8(..6), moving.first_mut()) {
                (0, Some(first)) => *first = first.with_strength(random.f64()),
                (1, Some(_)) => moving = moving[1..].to_vec(),
                (2, _) => moving.push(any_light(&mut random, side)),
                (3, Some(first)) => *first = first.with_elevation(f64::from(step % 3)),
                _ => {}
            }
            update(&mut lightmap, &scene, &moving);
            assert_as_fresh(
                &lightmap,
                &scene,
                &moving,
                &format!("seed {seed}, step {step}"),
            );
        }
    }
}

#[test]
fn edits_leave_no_patches_behind() {
    let mut scene = Scene::new(3, 3).unwrap();
    let (mut lightmap, _) = baked(&scene, &[]);
    for level in 0..=255 {
        scene
            .set_cell(1, 1, Cell::open().with_light([level; 3]))
            .unwrap();
        update(
            &mut lightmap,
            &scene,
            &[Light::at(f64::from(level % 3), 1.5)],
        );
    }
    // The blocks' patch, and at most a still patch and a cover for each cell.
    let patches = lightmap.patches.samples.len() / PATCH_SAMPLES as usize;
    assert!(patches <= 1 + 2 * lightmap.patches.shown.len(), "{patches}");
}
