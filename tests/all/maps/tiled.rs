use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use gridcast::{Camera, Look};
use serde_json::json;

use super::*;
use crate::support::{refuses, succeeds};

const WALLS: [u32; 12] = [1, 2, 1, 1, 2, 0, 0, 2, 1, 1, 2, 1];
const START: &str =
    r#"<objectgroup><object id="1" class="start" x="96" y="96"><point/></object></objectgroup>"#;

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(Vec::new(), Compression::fast()),
        GzEncoder::new(Vec::new(), Compression::fast()),
    );
    BASE64_STANDARD.encode(match compression {
        "zlib" => zlib.write_all(bytes).and_then(|()| zlib.finish()).unwrap(),
        "gzip" => gzip.write_all(bytes).and_then(|()| gzip.finish()).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.to_vec(),
    })
}

fn csv(numbers: [u32; 12]) -> String {
    numbers.map(|number| number.to_string()).join(",")
}

#[test]
fn every_syntax_and_encoding_gives_the_text_maps_frame() {
    let folder = Folder::new();
    let text = "ceiling = sky\n[pictures]\na = tiles.png crop=0,0,64,64\nb = tiles.png crop=64,0,64,64\n\
                [legend]\n1 = wall a\n2 = wall b\n[grid]\n1211\n2>.2\n1121";
    let expected = frames(&open(&folder.write("level.map", text)));
    let check = |name: &str, map: String| {
        assert!(
            frames(&open(&folder.write(name, &map))) == expected,
            "{map}"
        )
    };
    let tmj = |mut layer: serde_json::Value| {
        [
            ("type", json!("tilelayer")),
            ("name", json!("WALL")),
            ("width", json!(4)),
            ("height", json!(3)),
        ]
        .into_iter()
        .for_each(|(name, value)| layer[name] = value);
        let start = json!({ "type": "objectgroup", "objects": [{ "id": 1, "type": "start", "x": 96, "y": 96, "point": true }] });
        let tileset = json!({ "firstgid": 1, "name": "set", "tilewidth": 64, "tileheight": 64, "image": "tiles.png" });
        json!({ "type": "map", "width": 4, "height": 3, "tilewidth": 64, "tileheight": 64, "tilesets": [tileset], "layers": [start, layer] })
            .to_string()
    };

    let plain = walls(r#"encoding="csv""#, &csv(WALLS));
    check("csv.tmx", tmx(&(plain.clone() + START)));
    check(
        "windows.TMX",
        format!(
            "\u{feff}{}",
            tmx(&(plain.clone() + START)).replace('>', ">\r\n")
        ),
    );
    check(
        "xml.tmx",
        tmx(&(walls(
            "",
            &WALLS
                .map(|number| format!(r#"<tile gid="{number}"/>"#))
                .concat(),
        ) + START)),
    );
    check(
        "group.tmx",
        tmx(&format!(
            r#"{START}<group name="all" visible="0">{plain}</group>"#
        )),
    );
    folder.write("set.tsx", TILESET);
    check(
        "external.tmx",
        tmx(&(plain + START)).replace(TILESET, r#"<tileset firstgid="1" source="set.tsx"/>"#),
    );
    let chunk = format!(
        r#"<chunk x="0" y="0" width="4" height="3">{}</chunk>"#,
        csv(WALLS)
    );
    check(
        "chunks.tmx",
        tmx(&(walls(r#"encoding="csv""#, &chunk) + START))
            .replace("<map ", r#"<map infinite="1" "#),
    );
    check("array.tmj", tmj(json!({ "data": WALLS })));
    check(
        "chunks.json",
        tmj(json!({ "chunks": [{ "x": 0, "y": 0, "width": 4, "height": 3, "data": WALLS }] })),
    );
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, WALLS.map(u32::to_le_bytes).as_flattened());
        check(
            "packed.tmx",
            tmx(&(walls(
                &format!(r#"encoding="base64" compression="{compression}""#),
                &data,
            ) + START)),
        );
        check(
            "packed.tmj",
            tmj(json!({ "encoding": "base64", "compression": compression, "data": data })),
        );
    }
}

#[test]
fn points_shapes_and_tiles_drawn_in_one_cell_spawn_in_it() {
    let objects = r#"<objectgroup>
        <object id="2" class="barrel" x="160" y="96"><point/></object>
        <object id="3" class="barrel" x="128" y="64" width="64" height="64"/>
        <object id="4" gid="1" x="128" y="128" width="64" height="64"/>
        <object id="5" gid="3221225474" x="128" y="128" width="64" height="64"/>
        <object id="6" gid="1" x="128" y="64" width="64" height="64" rotation="90"/>
        </objectgroup>"#;
    let level = open(&Folder::new().write("objects.tmx", tmx(&format!("{START}{objects}"))));
    assert_eq!(
        Vec::from_iter(level.things().iter().map(|thing| thing.position())),
        [[2.5, 1.5]; 5]
    );
}

#[test]
fn tiles_and_objects_are_flipped_as_tiled_shows_them() {
    let folder = Folder::new();
    for flips in 0..8_u32 {
        let [horizontal, vertical, diagonal] = [4, 2, 1].map(|bit| flips & bit != 0);
        let mut numbers = [0; 12];
        numbers[6] = 1 | flips << 29;
        let as_wall = walls(r#"encoding="csv""#, &csv(numbers));
        let as_object = format!(
            r#"<objectgroup><object id="2" gid="{}" x="96" y="128" width="64" height="64"/></objectgroup>"#,
            numbers[6]
        );
        for layer in [as_wall, as_object] {
            let level = open(&folder.write("flipped.tmx", tmx(&format!("{layer}{START}"))));
            // One tile away, the picture fills the frame texel for pixel.
            let (view, sprites) = (
                level.view(64, 64, Camera::at(1.0, 1.5), Look::Classic),
                level.sprites(),
            );
            let frame = Renderer::cpu()
                .render(level.scene(), &view.with_sprites(&sprites))
                .unwrap();
            let [x, y] = [
                if horizontal { 58 } else { 5 },
                if vertical { 43 } else { 20 },
            ];
            assert_eq!(
                frame.pixel(5, 20),
                Some(if diagonal {
                    [y, x, 200, 255]
                } else {
                    [x, y, 200, 255]
                }),
                "{layer}"
            );
        }
    }
}

#[test]
fn other_layer_names_and_a_missing_start_are_guessed_and_told() {
    let layer = walls(
        r#"encoding="csv""#,
        &csv([1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1]),
    )
    .replace("Walls", "Tile Layer 1");
    let level = open(&Folder::new().write("bare.tmx", tmx(&layer)));
    let ([layers, start], [x, y]) = (level.notes(), level.start().position()) else {
        panic!("{:?}", level.notes())
    };
    assert!(
        layers.contains("\"Tile Layer 1\"")
            && layers.contains("wall")
            && start.contains("no start")
    );
    assert!(level.is_solid(0, 0) && !level.is_solid(x as i32, y as i32));
}

#[test]
fn the_starter_level_is_one_level_in_both_forms_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(&[&"new", &folder.path()]);
    let [text, tiled] = ["level.map", "level.tmx"].map(|name| folder.path().join(name));
    assert!(frames(&open(&text)) == frames(&open(&tiled)));
    assert_eq!(succeeds(&[&"check", &text]), succeeds(&[&"check", &tiled]));
    let [lofty_text, lofty_tiled] = ["heights.map", "heights.tmx"].map(|it| folder.path().join(it));
    assert!(frames(&open(&lofty_text)) == frames(&open(&lofty_tiled)));
    for map in [lofty_text, lofty_tiled] {
        let output = crate::support::gridcast(&[&"check", &map]);
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
    std::fs::write(&text, "mine").unwrap();
    refuses(&[&"new", &folder.path()], &["level.map", "already exists"]);
    assert_eq!(std::fs::read(&text).unwrap(), b"mine");
}
