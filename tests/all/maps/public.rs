//! Other people's maps.

use super::*;
use crate::support::test_data;

fn maps_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let is_map = |path: &PathBuf| {
        path.extension().is_some_and(|own| own == extension) || path.ends_with("title.json")
    };
    let entries = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                maps_under(&path, extension)
            } else {
                Vec::from_iter(Some(path).filter(is_map))
            }
        })
        .collect()
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn every_map_opens_with_its_start_in_the_open() {
    let maps = maps_under(&test_data("tiled"), "tmx");
    assert_eq!(maps.len(), 18);
    for path in maps {
        let level = open(&path);
        let [x, y] = level.start().position();
        assert!(!level.is_solid(x as i32, y as i32), "{}", path.display());
        gridcast::testing::assert_backends_agree(
            level.scene(),
            &level.view(64, 40, level.start(), level.look()),
        );
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn every_object_of_every_map_is_kept() {
    let mut total = 0;
    for path in maps_under(&test_data("tiled"), "tmx") {
        let (source, level) = (std::fs::read_to_string(&path).unwrap(), open(&path));
        // A tileset's objects are its tiles' collision shapes.
        let layers = source.rsplit("</tileset>").next().unwrap();
        let written = match path.ends_with("title.json") {
            true => source.matches("\"rotation\"").count(),
            false => layers.matches("<object ").count(),
        };
        let is_from_object_layer = |it: &&gridcast::Object| it.id().is_some();
        let kept = level.objects().iter().filter(is_from_object_layer).count();
        assert_eq!(kept, written, "{}", path.display());
        total += kept;
    }
    assert!(total > 50, "{total}");
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn one_map_in_four_encodings_gives_one_frame() {
    let names = ["csv", "base64_external", "base64_gzip", "base64_zlib"];
    let [first, rest @ ..] = names.map(|name| {
        frames(&open(&test_data(&format!(
            "tiled/rs-tiled/assets/tiled_{name}.tmx"
        ))))
    });
    assert!(rest.iter().all(|frames| *frames == first));
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn cub3d_maps_open_with_their_pictures_sprites_and_doors() {
    let mut maps = ["cub3d", "cub-more"]
        .map(|folder| maps_under(&test_data(folder), "cub"))
        .concat();
    maps.sort_by_key(|path| path.file_name().unwrap().to_owned());
    let summary = |path: &PathBuf| {
        let level = open(path);
        assert_eq!(level.notes(), [""; 0]);
        let count = |role| level.things().iter().filter(|it| it.role() == role).count();
        let things = [gridcast::Role::Decoration, gridcast::Role::Door].map(count);
        (level.name().to_owned(), level.start().degrees(), things)
    };
    let expected = [
        ("4_correct_map", 270.0, [11, 0]),
        ("basic", 90.0, [0, 0]),
        ("charlotte", 90.0, [0, 4]),
        ("funnier_map_ex", 180.0, [0, 0]),
        ("residential", 0.0, [0, 0]),
        ("sample", 90.0, [13, 0]),
        ("test", 90.0, [0, 0]),
    ];
    assert_eq!(
        Vec::from_iter(maps.iter().map(summary)),
        expected.map(|(name, degrees, things)| (name.to_owned(), degrees, things))
    );
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn a_grid_below_its_size_has_that_size() {
    assert_eq!(
        open(&test_data("grids/llapillo.map")).scene().size(),
        [15, 13]
    );
}
