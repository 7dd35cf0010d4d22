//! Other people's Tiled maps.

use super::*;
use crate::support::test_data;

fn maps_under(folder: &Path) -> Vec<PathBuf> {
    let is_map = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "tmx") || path.ends_with("title.json")
    };
    let entries = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                maps_under(&path)
            } else {
                Vec::from_iter(Some(path).filter(is_map))
            }
        })
        .collect()
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn every_map_opens_with_its_start_in_the_open() {
    let maps = maps_under(&test_data("tiled"));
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
fn one_map_in_four_encodings_gives_one_frame() {
    let names = ["csv", "base64_external", "base64_gzip", "base64_zlib"];
    let [first, rest @ ..] = names.map(|name| {
        frames(&open(&test_data(&format!(
            "tiled/rs-tiled/assets/tiled_{name}.tmx"
        ))))
    });
    assert!(rest.iter().all(|frames| *frames == first));
}
