//! Bad pieces and tables, and the `pieces` command.

use std::fs;
use std::path::Path;

use gridcast::crawler::{Painter, TABLE};
use gridcast::{Camera, Frame, Scene};
use tempfile::{TempDir, tempdir};

use super::{PIECES, SIZE, cut_into, flat, painted};
use crate::support::{refuses, succeeds};

const STONE: &str = "assets/art/walls/stone.png";

fn pieces() -> TempDir {
    let folder = tempdir().unwrap();
    cut_into(folder.path(), &flat([1, 1], [200; 4]));
    folder
}

fn render_refuses(folder: &Path, words: &[&str]) {
    refuses(
        &[
            &"render",
            &"--pieces",
            &folder,
            &"--renderer",
            &"cpu",
            &"-o",
            &folder.join("out.png"),
        ],
        words,
    );
}

#[test]
fn a_missing_or_damaged_piece_is_named() {
    let folder = pieces();
    let path = |name| folder.path().join(name);
    render_refuses(&path("absent"), &["absent"]);
    let whole = fs::read(path("Wall21_L.png")).unwrap();
    fs::write(path("Wall21_L.png"), &whole[..whole.len() / 2]).unwrap();
    render_refuses(folder.path(), &["Wall21_L.png", "not a readable PNG"]);
    flat([1025, 1], [0; 4]).save(path("Wall21_L.png")).unwrap();
    render_refuses(folder.path(), &["Wall21_L.png", "1024"]);
    fs::remove_file(path("Wall21_L.png")).unwrap();
    fs::remove_file(path("Wall33_R.png")).unwrap();
    render_refuses(
        folder.path(),
        &[
            folder.path().to_str().unwrap(),
            "missing 2",
            "Wall21_L.png, Wall33_R.png",
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn two_spellings_of_one_piece_are_refused() {
    let folder = pieces();
    fs::copy(
        folder.path().join("Wall20_F.png"),
        folder.path().join("wall20_f.png"),
    )
    .unwrap();
    render_refuses(folder.path(), &["both Wall20_F.png and wall20_f.png"]);
}

#[test]
fn a_fault_in_a_table_is_placed() {
    let folder = pieces();
    for (right, wrong, message) in [
        (
            "version = 1",
            "version = 2\nnovelty = 1",
            "3:11: the table is version 2",
        ),
        ("[224, 136]", "[224, 0]", "4:8: y of the size is 0"),
        (
            "[224, 136]",
            "[224, 136, 1]",
            "4:8: the size takes 2 numbers",
        ),
        ("-125, 33,", "33, -125,", "13:5: the next x is -125"),
        ("-283, -125, ", "", "13:5: x has 4 numbers here, but 6"),
        ("bottom = 92", "bottom = nan", "14:5: the bottom is NaN"),
        ("light = 0.76", "lite = 0.76", "unknown field `lite`"),
        ("Wall13_L", "Wall14_L", "22:12: the row of Wall14_L is 4"),
        (
            "Wall13_L",
            "Wall13_B",
            "22:12: \"Wall13_B\" is not a piece's name",
        ),
        ("Wall13_L", "wall33_r", "22:12: wall33_r is there twice"),
    ] {
        fs::write(
            folder.path().join("table.toml"),
            TABLE.replace(right, wrong),
        )
        .unwrap();
        let error = Painter::open(folder.path(), &mut Scene::new(1, 1).unwrap())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("table.toml:") && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn a_table_saved_on_windows_paints_the_same() {
    let folder = pieces();
    let paint = || {
        let mut scene = Scene::from_text("####\n#..#\n#..#\n#^.#\n####").unwrap();
        let player = Camera::at(1.5, 3.5).facing(90.0);
        painted(
            &Painter::open(folder.path(), &mut scene).unwrap(),
            &scene,
            player,
            &[],
            SIZE,
        )
    };
    let clean = paint();
    let table = format!(
        "\u{feff}{}",
        TABLE.replace('\n', " \r\n\r\n").replace("Wall", "WALL")
    );
    fs::write(folder.path().join("table.toml"), table).unwrap();
    assert_eq!(paint(), clean);
}

#[test]
fn the_command_writes_23_pieces_and_spares_a_users_own() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("new/pieces");
    succeeds(&[&"pieces", &STONE, &"-o", &folder]);
    assert_eq!(folder.read_dir().unwrap().count(), 23);
    assert!(
        PIECES
            .iter()
            .all(|piece| folder.join(format!("Wall{}.png", piece.0)).exists())
    );
    succeeds(&[&"pieces", &STONE, &"-o", &folder, &"--table"]);
    assert_eq!(
        fs::read_to_string(folder.join("table.toml")).unwrap(),
        TABLE
    );

    let (drawn, path) = (flat([3, 3], [255; 4]), folder.join("Wall22_F.png"));
    drawn.save(&path).unwrap();
    refuses(
        &[&"pieces", &STONE, &"-o", &folder],
        &["Wall22_F.png", "--force"],
    );
    assert_eq!(Frame::open(&path).unwrap(), drawn);
    succeeds(&[&"pieces", &STONE, &"-o", &folder, &"--force"]);
    assert_eq!(Frame::open(&path).unwrap().size(), [69, 48]);
    refuses(&[&"pieces", &"absent.png", &"-o", &folder], &["absent.png"]);
}
