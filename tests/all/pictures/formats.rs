//! JPEG, BMP, GIF and TGA, and where pictures are taken.

use std::fs;

use gridcast::crawler::{self, Painter};
use gridcast::{Campaign, Files, Frame, Scene, Sheet, Texture};
use proptest::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::writers::{Picture, bmp_file};
use super::{assert_refused, decode};
use crate::support::test_data;
use crate::wolf3d::packing::seeded;

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("tests/all/pictures/samples/{name}")).unwrap()
}

fn pictures() -> impl Strategy<Value = Picture> {
    (1..20usize, 1..9usize).prop_flat_map(|(width, height)| {
        let index = prop_oneof![Just(3), 0..16u8];
        (
            prop::collection::vec(index, width * height),
            any::<[[u8; 3]; 16]>(),
        )
            .prop_map(move |(indices, palette)| Picture {
                width,
                indices,
                palette,
            })
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_way_of_writing_a_picture_gives_its_pixels(picture in pictures()) {
        for (name, file) in picture.files() {
            let frame = decode(file).unwrap();
            prop_assert_eq!(frame.size()[0] as usize, picture.width, "{}", name);
            prop_assert_eq!(frame.rgba(), picture.rgba(), "{}", name);
        }
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused_or_whole(picture in pictures(), kept in 0..100usize) {
        for (name, file) in picture.files() {
            if let Ok(frame) = decode(&file[..file.len() * kept / 100]) {
                prop_assert_eq!(frame.rgba(), picture.rgba(), "{}", name);
            }
        }
    }
}

/// The hashes hold the decoder to one rounding. Its SIMD paths have another.
#[test]
fn a_jpeg_is_close_to_its_source_and_the_same_on_every_machine() {
    let names = ["baseline.jpg", "progressive.jpg", "inks.jpg", "grey.jpg"];
    let hashes = names.map(|name| {
        let frame = decode(sample(name)).unwrap();
        assert_eq!(frame.size(), [35, 22]);
        for (x, y) in (0..35 * 22).map(|at| (at % 35, at / 35)) {
            let [red, green, blue] = [x * 7, y * 11, 250 - x * 3 - y * 4];
            let source = match name {
                "grey.jpg" => [(299 * red + 587 * green + 114 * blue) / 1000; 3],
                _ => [red, green, blue],
            };
            let pixel = frame.pixel(x, y).unwrap().map(u32::from);
            let is_close = (0..3).all(|channel| pixel[channel].abs_diff(source[channel]) <= 10);
            assert!(is_close, "{name} at {x},{y}: {pixel:?}, not {source:?}");
        }
        format!("{:016x}", xxh3_64(frame.rgba()))
    });
    assert_eq!(
        hashes,
        [
            "96251ebd613ff110",
            "17972a2aaad3eb9f",
            "b867e4951899ad6e",
            "5e36a340b1b01187"
        ]
    );
}

#[test]
fn a_photograph_is_turned_upright() {
    let file = sample("baseline.jpg");
    let stored = decode(&file).unwrap();
    let [a, b, c, d] = [(0, 0), (34, 0), (0, 21), (34, 21)].map(|(x, y)| stored.pixel(x, y));
    // What is at the top left and the top right once the picture is upright.
    let corners = [
        [a, b],
        [b, a],
        [d, c],
        [c, d],
        [a, c],
        [c, a],
        [d, b],
        [b, d],
    ];
    for (orientation, expected) in (1..).zip(corners) {
        let head = b"\xFF\xE1\0\x1EExif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0";
        let turned =
            decode([&file[..2], head, &[orientation, 0, 0, 0], &file[2..]].concat()).unwrap();
        let right = turned.size()[0] - 1;
        assert_eq!(right, if orientation < 5 { 34 } else { 21 });
        assert_eq!([turned.pixel(0, 0), turned.pixel(right, 0)], expected);
    }
}

#[test]
fn fields_of_bits_are_widened_and_alpha_is_kept() {
    let masks = [0xF800, 0x07E0, 0x001F].map(u32::to_le_bytes);
    let file = bmp_file(
        [2, 1],
        16,
        3,
        masks.as_flattened(),
        &[0x00, 0xF8, 0x10, 0x04],
    );
    assert_eq!(
        decode(file).unwrap().rgba(),
        [255, 0, 0, 255, 0, 130, 132, 255]
    );
    let file = bmp_file([2, 1], 32, 0, &[], &[1, 2, 3, 0, 4, 5, 6, 128]);
    assert_eq!(decode(file).unwrap().rgba(), [3, 2, 1, 0, 6, 5, 4, 128]);
    let grey = [
        0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 16, 8, 9, 0, 7, 200,
    ];
    assert_eq!(decode(grey).unwrap().rgba(), [9, 9, 9, 0, 7, 7, 7, 200]);
}

#[test]
fn a_gif_is_clear_where_its_first_frame_shows_nothing() {
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &[1, 2, 3, 4, 5, 6]).unwrap();
    let mut frame = gif::Frame::from_indexed_pixels(2, 1, [0, 1], Some(0));
    frame.left = 1;
    encoder.write_frame(&frame).unwrap();
    let frame = decode(encoder.into_inner().unwrap()).unwrap();
    assert_eq!(frame.rgba(), [0, 0, 0, 0, 1, 2, 3, 0, 4, 5, 6, 255]);
}

#[test]
fn an_animation_of_animations_keeps_every_frame() {
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]].map(Texture::solid);
    let blink = Texture::animated([(red.clone(), 0.1), (green.clone(), 0.3)]).unwrap();
    assert_eq!(
        Texture::animated([(blink, 0.8), (blue.clone(), 0.1)]),
        Texture::animated([(red, 0.2), (green, 0.6), (blue, 0.1)])
    );
}

#[test]
fn sizes_are_refused_from_the_header_alone() {
    let mut jpeg = sample("baseline.jpg");
    let frame_at = jpeg.windows(2).position(|it| it == [0xFF, 0xC0]).unwrap();
    jpeg[frame_at + 5..][..4].copy_from_slice(&[0, 9, 0xEA, 0x60]);
    let mut gif = Picture::sample().gif(1);
    gif[6..10].copy_from_slice(&[0x60, 0xEA, 9, 0]);
    for file in [
        jpeg,
        gif,
        bmp_file([60_000, 9], 24, 0, &[], &[]),
        vec![0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x60, 0xEA, 9, 0, 24, 0],
        b"/* XPM */ \"60000 9 1 1\"".to_vec(),
    ] {
        assert_refused(Texture::from_png(&file), &["60000x9", "limit of 1024"]);
    }
    assert_refused(
        decode(bmp_file([8192, 8192], 8, 1, &[9; 4], &[0, 1])),
        &["cut short", "8192x8192"],
    );
    assert_refused(decode(bmp_file([4, 0], 24, 0, &[], &[])), &["no pixels"]);
}

#[test]
fn what_is_no_picture_is_named() {
    assert_refused(decode(""), &["picture.png", "empty"]);
    assert_refused(decode("#####"), &["PNG, JPEG, BMP, GIF, TGA or XPM"]);
    assert_refused(decode(b"RIFF\0\0\0\0WEBPVP8 "), &["WEBP"]);
}

#[test]
fn maps_and_tilesets_take_every_format() {
    let tiled = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="6" tileheight="6">
        <tileset firstgid="1" tilewidth="6" tileheight="6"><image source="art.dat"/></tileset>
        <layer name="walls" width="2" height="1"><data encoding="csv">2,0</data></layer></map>"#;
    let picture = Picture::sample();
    let frames = |file: Vec<u8>| {
        let map = "[legend]\nW = wall art.dat\n[grid]\nWWW\nW>W\nWWW";
        let files = [
            ("art.dat", file),
            ("a.map", map.into()),
            ("a.tmx", tiled.into()),
        ];
        let files = Files::memory(files).unwrap();
        ["a.map", "a.tmx"].map(|name| {
            let level = Campaign::open_in(&files, name)
                .unwrap()
                .level(1, 3)
                .unwrap();
            crate::maps::frames(&level)
        })
    };
    let png = Frame::from_rgba(13, 6, &picture.rgba()).unwrap().to_png();
    let expected = frames(png.unwrap());
    for (name, file) in picture.files().into_iter().step_by(3) {
        assert!(frames(file) == expected, "{name}");
    }
}

#[test]
fn a_crawlers_pieces_may_be_in_any_format() {
    let folder = tempfile::tempdir().unwrap();
    let dot = Frame::from_rgba(1, 1, &[200; 4]).unwrap();
    let pieces = crawler::cut_pieces(folder.path(), &dot, Some([&dot; 2])).unwrap();
    let paths = Vec::from_iter(pieces.iter().map(|(path, _)| path.with_extension("GIF")));
    for path in &paths {
        fs::write(path, Picture::sample().gif(1)).unwrap();
    }
    let painter = Painter::open(folder.path(), &mut Scene::new(3, 3).unwrap()).unwrap();
    assert!(paths.iter().all(|path| painter.sources().contains(path)));
}

#[test]
fn a_picture_counts_once_against_the_pixels_of_a_map() {
    // Each file is 2^22 pixels, so eleven are past the limit of 2^27 only if each counts three times.
    let blank = bmp_file([8192, 512], 8, 1, &[9; 4], &[0; 2 * 512]);
    let symbols = "ABCEFGHIJKL";
    let legend = String::from_iter(symbols.chars().map(|it| format!("{it} = wall {it}.bmp\n")));
    let map = format!("[legend]\n{legend}[grid]\n{symbols}\n#>........#");
    let pictures = symbols
        .chars()
        .map(|it| (format!("{it}.bmp"), blank.clone()));
    let files = Files::memory(pictures.chain([("a.map".into(), map.into())])).unwrap();
    Campaign::open_in(&files, "a.map")
        .unwrap()
        .level(1, 3)
        .unwrap();
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn a_public_bitmap_equals_its_png() {
    let [bmp, png] = ["bmp", "png"].map(|extension| {
        let path = test_data("tinyraycaster/walltext").with_extension(extension);
        Sheet::open(path).unwrap().texture().unwrap()
    });
    assert!(bmp == png);
}
