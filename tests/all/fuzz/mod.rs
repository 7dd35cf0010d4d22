//! Damages sample files at random. Each reader must take the result or refuse it by name, with no
//! panic and within the caps on time and memory.
//!
//! `GRIDCAST_FUZZ_SECONDS=600 cargo test --test all fuzz::text_maps` runs on past the quick share,
//! and `GRIDCAST_FUZZ_SEED` chooses other cases.

mod harness;
mod mutate;
/// The program's reader of sounds, which no command runs by itself.
#[path = "../../../src/bin/gridcast/sound/file/mod.rs"]
mod sound_file;

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Context;
use gridcast::crawler::{self, Painter};
use gridcast::{Camera, Campaign, Error, Frame, Renderer, Scene, View, wolf3d};
use xxhash_rust::xxh3::xxh3_64;

use crate::maps::zipping::{entries_of, zip_by};
use crate::pictures::writers::Picture;
use crate::support::test_data;
use harness::fuzz;

fn copy_folder(from: &Path, to: &Path) {
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
}

/// The samples, and the sheet of 4x2 tiles that they use.
fn lay_samples(folder: &Path) {
    copy_folder(Path::new("tests/all/fuzz/samples"), folder);
    let rgba: Vec<u8> = (0..16 * 8 * 4).map(|byte: u32| (byte * 37) as u8).collect();
    Frame::from_rgba(16, 8, &rgba)
        .unwrap()
        .save(folder.join("tiles.png"))
        .unwrap();
}

/// Whatever loads must also draw.
fn draw_levels(path: &Path) -> Result<(), Error> {
    let campaign = Campaign::open(path)?;
    for number in 1..=campaign.level_count().min(2) {
        let level = campaign.level(number, 4)?;
        let sprites = level.sprites();
        let view = level
            .view(16, 10, level.eye(level.start()), level.look())
            .with_sprites(&sprites);
        Renderer::cpu()
            .render(level.scene(), &view)
            .expect("a level that loads can be drawn");
    }
    Ok(())
}

#[test]
fn text_maps() {
    fuzz(
        "fuzz::text_maps",
        lay_samples,
        &["rich.map", "tiles.png"],
        |folder| draw_levels(&folder.join("rich.map")),
    );
}

#[test]
fn maps_with_heights() {
    let files = ["heights.map", "heights.tmx"];
    fuzz("fuzz::maps_with_heights", lay_samples, &files, |folder| {
        (files.iter()).try_for_each(|file| draw_levels(&folder.join(file)))
    });
}

#[test]
fn maps_with_wires() {
    fuzz(
        "fuzz::maps_with_wires",
        lay_samples,
        &["wires.map"],
        |folder| draw_levels(&folder.join("wires.map")),
    );
}

#[test]
fn bare_grids() {
    fuzz("fuzz::bare_grids", lay_samples, &["bare.map"], |folder| {
        draw_levels(&folder.join("bare.map"))
    });
}

#[test]
fn grids_of_other_programs() {
    let files = ["array.c", "rows.py", "maze.txt", "sized.txt"];
    let read = |folder: &Path| {
        let clean = |file: &str| fs::read(Path::new("tests/all/fuzz/samples").join(file)).unwrap();
        let is_damaged = |file: &&&str| fs::read(folder.join(file)).unwrap() != clean(file);
        match files.iter().find(is_damaged) {
            Some(file) => draw_levels(&folder.join(file)),
            None => files
                .iter()
                .try_for_each(|file| draw_levels(&folder.join(file))),
        }
    };
    fuzz("fuzz::grids_of_other_programs", lay_samples, &files, read);
}

#[test]
fn cub_maps() {
    fuzz("fuzz::cub_maps", lay_samples, &["bonus.cub"], |folder| {
        draw_levels(&folder.join("bonus.cub"))
    });
}

#[test]
fn campaigns() {
    fuzz(
        "fuzz::campaigns",
        lay_samples,
        &["campaign.toml"],
        |folder| draw_levels(&folder.join("campaign.toml")),
    );
}

#[test]
fn tiled_xml() {
    let files = [
        "rich.tmx",
        "rich.tmx",
        "tiles.tsx",
        "lamp.tx",
        "rich.tiled-project",
    ];
    fuzz("fuzz::tiled_xml", lay_samples, &files, |folder| {
        draw_levels(&folder.join("rich.tmx"))
    });
}

#[test]
fn tiled_json() {
    fuzz("fuzz::tiled_json", lay_samples, &["rich.tmj"], |folder| {
        draw_levels(&folder.join("rich.tmj"))
    });
}

#[test]
fn pictures() {
    let mut files = Picture::sample().files();
    for name in ["baseline.jpg", "progressive.jpg", "inks.jpg", "grey.jpg"] {
        let file = fs::read(Path::new("tests/all/pictures/samples").join(name)).unwrap();
        files.push((name.into(), file));
    }
    let names = Vec::from_iter(files.iter().map(|file| file.0.as_str()));
    let lay = |folder: &Path| {
        for (name, file) in &files {
            fs::write(folder.join(name), file).unwrap();
        }
    };
    fuzz("fuzz::pictures", lay, &names, |folder| {
        let open = |name: &&str| gridcast::Sheet::open(folder.join(name)).map(drop);
        names.iter().try_for_each(open)
    });
}

#[test]
fn sounds() {
    let files = [
        "a-law.wav",
        "mu-law.wav",
        "ima-adpcm.wav",
        "ms-adpcm.wav",
        "plain.wav",
        "tones.flac",
        "tones.mp3",
        "tones.ogg",
    ];
    let lay = |folder: &Path| {
        copy_folder(Path::new("tests/all/fuzz/sounds"), folder);
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: 8000,
            bits_per_sample: 24,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(folder.join("plain.wav"), spec).unwrap();
        (0..20).for_each(|step| writer.write_sample(step << 16).unwrap());
    };
    // Decoding is slow, so each file is decoded again only once it has changed.
    let passed = RefCell::new(HashSet::new());
    fuzz("fuzz::sounds", lay, &files, |folder| {
        for path in files.map(|name| folder.join(name)) {
            let bytes = fs::read(&path).unwrap();
            if !passed.borrow().contains(&xxh3_64(&bytes)) {
                let pcm = sound_file::decode(&bytes).with_context(|| path.display().to_string())?;
                assert!(pcm.rate > 0 && pcm.samples.len().is_multiple_of(pcm.channels));
                passed.borrow_mut().insert(xxh3_64(&bytes));
            }
        }
        anyhow::Ok(())
    });
}

#[test]
fn zips() {
    let lay = |folder: &Path| {
        lay_samples(folder);
        let entries = entries_of(folder, "keep/");
        for (name, method) in [
            ("stored.zip", zip::CompressionMethod::Stored),
            ("deflated.zip", zip::CompressionMethod::Deflated),
        ] {
            fs::write(folder.join(name), zip_by(method, &entries)).unwrap();
        }
    };
    let files = ["stored.zip", "deflated.zip"];
    fuzz("fuzz::zips", lay, &files, |folder| {
        files
            .iter()
            .try_for_each(|zip| draw_levels(&folder.join(zip)))
    });
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn wolfenstein_files() {
    let files = [
        "AUDIOHED", "AUDIOT", "GAMEMAPS", "GAMEMAPS", "MAPHEAD", "VGADICT", "VGAGRAPH", "VGAHEAD",
        "VSWAP",
    ];
    let files = files.map(|stem| format!("{stem}.WL1"));
    let lay = |folder: &Path| copy_folder(&test_data("wolf3d-shareware"), folder);
    fuzz(
        "fuzz::wolfenstein_files",
        lay,
        &files.each_ref().map(String::as_str),
        |folder| {
            let data = wolf3d::Data::open(folder)?;
            data.verify().and(draw_levels(folder))
        },
    );
}

#[test]
fn crawler_tables() {
    let dot = Frame::from_rgba(1, 1, &[200; 4]).unwrap();
    let lay = |folder: &Path| {
        fs::write(
            folder.join("table.toml"),
            crawler::TABLE.replace("[224, 136]", "[48, 32]"),
        )
        .unwrap();
        crawler::cut_pieces(folder, &dot, None)
            .unwrap()
            .iter()
            .for_each(|(path, piece)| piece.save(path).unwrap());
    };
    let (mut map, player) = (Scene::new(5, 5).unwrap(), Camera::at(2.5, 4.5).facing(90.0));
    let wall = map.add_texture(gridcast::Texture::solid([9; 3])).unwrap();
    for (x, y, side) in [(2, 3, gridcast::Side::East), (1, 2, gridcast::Side::North)] {
        map.set_cell(
            x,
            y,
            gridcast::Cell::open()
                .with_door(side, wall)
                .with_face(side, wall),
        )
        .unwrap();
    }
    fuzz("fuzz::crawler_tables", lay, &["table.toml"], |folder| {
        let (mut scene, sprite) = (map.clone(), gridcast::Sprite::new(wall, 3.2, 2.7));
        let overlay =
            Painter::open(folder, &mut scene)?.paint(&scene, player, &[sprite], [16_384; 2]);
        let view = View::new(16, 10, player).with_overlay(&overlay);
        Renderer::cpu()
            .render(&scene, &view)
            .expect("what is painted can be drawn");
        crawler::cut_pieces(folder, &dot, Some([&dot; 2])).map(drop)
    });
}
