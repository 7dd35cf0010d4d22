//! Where the painter puts pieces, doors and sprites.

use gridcast::crawler::{self, Painter};
use gridcast::{Cell, Frame, Scene, Side, Sprite, Texture, View, testing};
use tempfile::{TempDir, tempdir};

use super::{PIECES, SIZE, VIEW_TOP, cut_into, flat, painted, place, player};
use crate::support::succeeds;

const RED: [u8; 4] = [255, 0, 0, 255];

/// An empty map, and white pieces over a blue backdrop.
fn white_on_blue() -> (Painter, Scene, TempDir) {
    let (folder, mut scene) = (tempdir().unwrap(), Scene::new(9, 9).unwrap());
    cut_into(folder.path(), &flat([1, 1], [255; 4]));
    flat(SIZE, [0, 0, 255, 255])
        .save(folder.path().join("BACKDROP.png"))
        .unwrap();
    (
        Painter::open(folder.path(), &mut scene).unwrap(),
        scene,
        folder,
    )
}

/// The left, top, right and bottom of the pixels that are some shade of red.
fn red_box(frame: &Frame) -> Option<[u32; 4]> {
    let [width, height] = frame.size();
    let is_red = |&(x, y): &(u32, u32)| matches!(frame.pixel(x, y), Some([1..=255, 0, 0, _]));
    let red = (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .filter(is_red);
    red.map(|(x, y)| [x, y, x + 1, y + 1]).reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

#[test]
fn pieces_of_any_size_and_letter_case_land_unscaled_by_the_table() {
    let folder = tempdir().unwrap();
    std::fs::copy(
        "tests/formats/crawler-table-1.toml",
        folder.path().join("Table.TOML"),
    )
    .unwrap();
    for (index, (face, ..)) in (0..).zip(PIECES) {
        let name = format!("Wall{face}.png");
        let name = [name.to_lowercase(), name.to_uppercase(), name][index as usize % 3].clone();
        flat([1 + index, 40 - index], RED)
            .save(folder.path().join(name))
            .unwrap();
    }
    let mut empty = Scene::new(9, 9).unwrap();
    let (painter, wall) = (
        Painter::open(folder.path(), &mut empty).unwrap(),
        Texture::solid([9; 3]),
    );
    let wall = empty.add_texture(wall).unwrap();
    for (index, (face, left, top)) in (0..).zip(PIECES) {
        let (mut scene, ([x, y], side), top) = (empty.clone(), place(face, 1), top - VIEW_TOP);
        scene
            .set_cell(x, y, Cell::open().with_face(side, wall))
            .unwrap();
        let expected = [left, top, 224.min(left + 1 + index), top + 40 - index];
        assert_eq!(
            red_box(&painted(&painter, &scene, player(1), &[], SIZE)),
            Some(expected),
            "{face}"
        );
    }
}

#[test]
fn larger_frames_scale_by_whole_numbers_and_are_black_outside_the_view() {
    let (folder, mut level) = (tempdir().unwrap(), crawler::dungeon(3).unwrap());
    cut_into(
        folder.path(),
        &Frame::open("assets/art/walls/stone.png").unwrap(),
    );
    flat([500, 500], RED)
        .save(folder.path().join("Wall20_R.png"))
        .unwrap();
    let painter = Painter::open(folder.path(), level.scene_mut()).unwrap();
    let [small, large] =
        [SIZE, [701, 500]].map(|size| painted(&painter, level.scene(), level.start(), &[], size));
    for (x, y) in (0..500).flat_map(|y| (0..701).map(move |x| (x, y))) {
        let inside = (x >= 14 && y >= 46)
            .then(|| small.pixel((x - 14) / 3, (y - 46) / 3))
            .flatten();
        assert_eq!(
            large.pixel(x, y),
            inside.or(Some([0, 0, 0, 255])),
            "at {x},{y}"
        );
    }
}

#[test]
fn cut_pieces_leave_no_gap_in_any_closed_room() {
    let (painter, mut scene, _folder) = white_on_blue();
    let (wall, mut dice) = (
        scene.add_texture(Texture::solid([9; 3])).unwrap(),
        fastrand::Rng::with_seed(2),
    );
    for layout in 0..200 {
        for (x, y) in (0..81).map(|at| (at % 9, at / 9)) {
            let is_wall = y == 1 || ((x, y) != (4, 4) && dice.f64() < 0.3);
            scene
                .set_cell(
                    x,
                    y,
                    if is_wall {
                        Cell::block(wall)
                    } else {
                        Cell::open()
                    },
                )
                .unwrap();
        }
        let frame = painted(&painter, &scene, player(0), &[], SIZE);
        for x in 0..224 {
            let wall: Vec<u32> = (0..136)
                .filter(|&y| frame.pixel(x, y).unwrap()[0] > 0)
                .collect();
            let is_whole =
                wall.len() >= 48 && wall[wall.len() - 1] - wall[0] + 1 == wall.len() as u32;
            assert!(is_whole, "layout {layout}, column {x}: {wall:?}");
        }
    }
}

#[test]
fn sprites_stand_in_their_tiles_behind_nearer_walls() {
    let (painter, mut scene, _folder) = white_on_blue();
    let red = scene.add_texture(Texture::solid([255, 0, 0])).unwrap();
    let seen = |scene: &Scene, y| {
        red_box(&painted(
            &painter,
            scene,
            player(0),
            &[Sprite::new(red, 4.5, y).with_scale(0.5)],
            SIZE,
        ))
    };
    assert_eq!(seen(&scene, 4.5), None);
    assert_eq!(seen(&scene, 3.5), Some([90, 59, 134, 103]));
    assert_eq!(seen(&scene, 2.5), Some([98, 52, 126, 81]));
    scene
        .set_cell(4, 3, Cell::open().with_face(Side::North, red))
        .unwrap();
    assert_eq!(seen(&scene, 3.5), Some([90, 59, 134, 103]));
    assert_eq!(seen(&scene, 2.5), None);
}

#[test]
fn doors_slide_and_pushwalls_move() {
    let (painter, mut scene, _folder) = white_on_blue();
    let red = scene.add_texture(Texture::solid([255, 0, 0])).unwrap();
    let paint = |scene: &Scene| painted(&painter, scene, player(0), &[], SIZE);
    scene
        .set_cell(4, 3, Cell::open().with_door(Side::East, red))
        .unwrap();
    assert_eq!(red_box(&paint(&scene)), Some([49, 15, 175, 103]));
    scene.set_door(4, 3, 0.5).unwrap();
    assert_eq!(red_box(&paint(&scene)), Some([112, 15, 175, 103]));
    scene.set_door(4, 3, 1.0).unwrap();
    assert_eq!(red_box(&paint(&scene)), None);

    let mut moved = scene.clone();
    moved.set_cell(4, 2, Cell::block(red)).unwrap();
    scene.set_cell(4, 3, Cell::block(red)).unwrap();
    assert_ne!(paint(&scene), paint(&moved));
    scene.slide_block(4, 3, Side::North, 0.8).unwrap();
    assert_eq!(paint(&scene), paint(&moved));
}

#[test]
fn the_dungeon_looks_the_same_on_every_back_end() {
    let (folder, mut level) = (tempdir().unwrap(), crawler::dungeon(3).unwrap());
    let [wall, floor, ceiling] = ["walls/stone", "floors/flagstone", "ceilings/rock"]
        .map(|name| format!("assets/art/{name}.png"));
    succeeds(&[
        &"pieces",
        &wall,
        &"--floor",
        &floor,
        &"--ceiling",
        &ceiling,
        &"-o",
        &folder.path(),
    ]);
    let painter = Painter::open(folder.path(), level.scene_mut()).unwrap();
    let (player, sprites) = (
        gridcast::Camera::at(9.5, 11.5).facing(90.0),
        level.sprites(),
    );
    testing::assert_golden(
        &painted(&painter, level.scene(), player, &sprites, SIZE),
        "tests/golden/crawler-pieces.png",
    );
    for size in [SIZE, [500, 300], [100, 50]] {
        let overlay = painter.paint(level.scene(), player, &sprites, size);
        let view = View::new(size[0], size[1], player).with_overlay(&overlay);
        testing::assert_backends_agree(level.scene(), &view);
    }
    let view = level
        .view(224, 136, crawler::eye(player), level.look())
        .with_lens(crawler::lens(SIZE));
    testing::assert_backends_agree(level.scene(), &view.with_sprites(&sprites));
}

#[test]
fn pieces_in_a_zip_paint_as_they_do_from_a_folder() {
    use crate::maps::zipping::{entries_of, zip_of};
    let folder = tempfile::tempdir().unwrap();
    cut_into(folder.path(), &flat([4, 4], [200, 90, 40, 255]));
    let zip = folder.path().join("keep.zip");
    std::fs::write(&zip, zip_of(&entries_of(folder.path(), "keep/pieces/"))).unwrap();
    let view = |path: &std::path::Path| {
        let level = gridcast::Level::from_text("#####\n#>..#\n#####").unwrap();
        let mut scene = level.scene().clone();
        let painter = Painter::open(path, &mut scene).unwrap();
        painted(&painter, &scene, level.start(), &[], SIZE)
    };
    assert!(view(&zip) == view(folder.path()));
    assert!(view(&zip.join("keep/pieces")) == view(folder.path()));
}
