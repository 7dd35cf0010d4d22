//! Which faces the lens sees, and that the painter chooses the same.

use std::collections::BTreeSet;

use gridcast::crawler::{self, Painter};
use gridcast::{Camera, Cell, Frame, Renderer, Scene, Side, Texture, TextureId, View};

use super::{PIECES, SIZE, flat, painted, place, player};

/// Every side of every tile up to four rows ahead, the near ones included.
fn all_faces() -> Vec<String> {
    let tiles = (0..5).flat_map(|column| (0..5).map(move |row| (column, row)));
    tiles
        .flat_map(|(column, row)| {
            "FRBL"
                .chars()
                .map(move |side| format!("{column}{row}_{side}"))
        })
        .collect()
}

/// Only faces have more green than red.
fn colour(face: usize) -> [u8; 3] {
    [face as u8, 255, 0]
}

fn scene_with_colours() -> (Scene, Vec<TextureId>) {
    let mut scene = Scene::new(9, 9).unwrap();
    let textures = (0..100)
        .map(|face| scene.add_texture(Texture::solid(colour(face))).unwrap())
        .collect();
    (scene, textures)
}

fn build(scene: &mut Scene, walls: impl Iterator<Item = (([i32; 2], Side), TextureId)>) {
    (0..81).for_each(|at| scene.set_cell(at % 9, at / 9, Cell::open()).unwrap());
    for (([x, y], side), texture) in walls {
        scene
            .set_cell(x, y, scene.cell(x, y).unwrap().with_face(side, texture))
            .unwrap();
    }
}

fn through_lens(scene: &Scene, player: Camera, size: [u32; 2]) -> Frame {
    let view = View::new(size[0], size[1], crawler::eye(player)).with_lens(crawler::lens(size));
    Renderer::cpu().render(scene, &view).unwrap()
}

/// The face in each column, just below the horizon.
fn faces_seen(frame: &Frame) -> Vec<Option<u8>> {
    let [width, height] = frame.size();
    let pixels = (0..width).map(|x| frame.pixel(x, height * 38 / 136 + 1).unwrap());
    pixels
        .map(|[red, green, ..]| (green > red).then_some(red))
        .collect()
}

#[test]
fn the_lens_sees_exactly_the_23_faces_at_any_size() {
    let (mut scene, textures) = scene_with_colours();
    for size in [SIZE, [320, 180], [320, 90], [150, 200]] {
        for facing in 0..4 {
            let mut seen = BTreeSet::new();
            for face in all_faces() {
                build(
                    &mut scene,
                    [(place(&face, facing), textures[0])].into_iter(),
                );
                if faces_seen(&through_lens(&scene, player(facing), size)).contains(&Some(0)) {
                    seen.insert(face);
                }
            }
            assert_eq!(
                seen,
                PIECES.map(|piece| piece.0.to_owned()).into(),
                "{size:?}, facing {facing}"
            );
        }
    }
}

#[test]
fn the_wall_ahead_is_where_the_preset_puts_it() {
    let (mut scene, textures) = scene_with_colours();
    build(&mut scene, [(place("20_F", 0), textures[0])].into_iter());
    let frame = through_lens(&scene, player(0), SIZE);
    let is_wall = |x, y| frame.pixel(x, y) == Some([0, 255, 0, 255]);
    assert!((0..224).filter(|&x| is_wall(x, 38)).eq(32..192));
    assert!((0..136).filter(|&y| is_wall(112, y)).eq(8..122));
}

#[test]
fn no_ray_leaves_a_sealed_tile_during_a_turn() {
    let (mut scene, textures) = scene_with_colours();
    build(
        &mut scene,
        Side::ALL
            .into_iter()
            .map(|side| (([4, 4], side), textures[0])),
    );
    for degrees in 0..360 {
        let frame = through_lens(&scene, player(0).facing(degrees.into()), [160, 90]);
        assert_eq!(faces_seen(&frame), [Some(0); 160], "at {degrees} degrees");
    }
}

/// The classic pieces are not in true perspective, so this table and its pieces are the lens's own.
fn lens_table() -> String {
    let plane = |line: i32| {
        let scale = 240.0 / (f64::from(line) + 0.5);
        let x: Vec<_> = (0..6)
            .map(|corner| 112.0 + (f64::from(corner) - 2.5) * scale)
            .collect();
        format!(
            "{{ x = {x:?}, top = {}, bottom = {}, light = 1 }}",
            38.0 - scale * 0.1875,
            38.0 + scale * 0.5268
        )
    };
    let planes: Vec<_> = (0..5).map(plane).collect();
    let pieces = PIECES.map(|piece| format!("Wall{} = [0, 0]", piece.0));
    format!(
        "version = 1\nsize = [224, 136]\nplanes = [{}]\n[pieces]\n{}",
        planes.join(", "),
        pieces.join("\n")
    )
}

#[test]
fn painter_and_lens_choose_the_same_face_in_every_column() {
    let (folder, faces) = (tempfile::tempdir().unwrap(), all_faces());
    let (mut scene, textures) = scene_with_colours();
    std::fs::write(folder.path().join("table.toml"), lens_table()).unwrap();
    for (path, outline) in
        crawler::cut_pieces(folder.path(), &flat([1, 1], [255; 4]), None).unwrap()
    {
        let face = faces
            .iter()
            .position(|face| path.ends_with(format!("Wall{face}.png")))
            .unwrap();
        let rgba: Vec<u8> = outline
            .rgba()
            .chunks(4)
            .flat_map(|pixel| [face as u8, 255, 0, pixel[3]])
            .collect();
        Frame::from_rgba(outline.size()[0], outline.size()[1], &rgba)
            .unwrap()
            .save(path)
            .unwrap();
    }
    let painter = Painter::open(folder.path(), &mut scene).unwrap();

    let (mut dice, mut ever_seen) = (fastrand::Rng::with_seed(4), BTreeSet::new());
    for layout in 0..1000 {
        let density = dice.f64() * 0.5;
        let walls: Vec<usize> = (0..faces.len()).filter(|_| dice.f64() < density).collect();
        for facing in 0..4 {
            build(
                &mut scene,
                walls
                    .iter()
                    .map(|&face| (place(&faces[face], facing), textures[face])),
            );
            let seen = faces_seen(&through_lens(&scene, player(facing), SIZE));
            let painted = faces_seen(&painted(&painter, &scene, player(facing), &[], SIZE));
            assert_eq!(painted, seen, "layout {layout}, facing {facing}");
            ever_seen.extend(seen.into_iter().flatten());
        }
    }
    assert_eq!(ever_seen.len(), 23);
}
