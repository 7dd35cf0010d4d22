//! The `.cub` maps of cub3D.

use gridcast::{Files, Look, Role};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::grids::plan;
use super::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];
const CYAN: [u8; 4] = [0, 255, 255, 255];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const ELEMENTS: [&str; 6] = [
    "NO ./art/north.png",
    "SO   art/south.png ",
    "WE ./art/west.png",
    "EA ./art/east.png",
    "F 90, 40,120",
    "C 10,200,30",
];

/// A map in `project/maps`, which names pictures from the project's root.
fn load(text: &str) -> Result<Level, gridcast::Error> {
    let picture = |texels: [[u8; 4]; 4]| {
        Frame::from_rgba(2, 2, texels.as_flattened())
            .unwrap()
            .to_png()
            .unwrap()
    };
    let files = Files::memory([
        ("project/maps/a.cub", text.as_bytes().to_vec()),
        ("project/art/north.png", picture([RED; 4])),
        ("project/art/south.png", picture([BLUE; 4])),
        ("project/art/west.png", picture([YELLOW; 4])),
        ("project/art/east.png", picture([CYAN; 4])),
        ("project/art/clear.png", picture([[0; 4]; 4])),
        (
            "project/art/imp.png",
            picture([[0, 0, 0, 255], [0, 0, 0, 255], MAGENTA, MAGENTA]),
        ),
    ])?;
    Campaign::open_in(&files, "project/maps/a.cub")?.level(1, 3)
}

fn map(more_elements: &str, grid: &str) -> Level {
    load(&format!(
        "{more_elements}\n{}\n\n{grid}",
        ELEMENTS.join("\n")
    ))
    .unwrap()
}

/// The pixel in the middle column, so many rows of 64 down, as a colour that may have been dimmed.
fn seen(level: &Level, row: usize) -> [u8; 3] {
    let sprites = level.sprites();
    let view = level.view(64, 64, level.start(), Look::Classic);
    let frame = Renderer::cpu()
        .render(level.scene(), &view.with_sprites(&sprites))
        .unwrap();
    frame.rgba()[(row * 64 + 32) * 4..][..3].try_into().unwrap()
}

fn is_hue(seen: [u8; 3], colour: [u8; 4]) -> bool {
    (0..3).all(|channel| (seen[channel] > 0) == (colour[channel] > 0))
}

fn count(level: &Level, role: Role) -> usize {
    level.things().iter().filter(|it| it.role() == role).count()
}

#[test]
fn each_start_faces_the_wall_of_its_own_name_between_the_floor_and_ceiling() {
    for (letter, colour) in [('N', RED), ('S', BLUE), ('W', YELLOW), ('E', CYAN)] {
        let level = map(
            "R 640 480",
            &format!("1111111\n1000001\n1000001\n100{letter}001\n1000001\n1000001\n1111111"),
        );
        assert!(is_hue(seen(&level, 32), colour), "{letter}");
        assert_eq!(
            [seen(&level, 0), seen(&level, 63)],
            [[10, 200, 30], [90, 40, 120]]
        );
        assert_eq!(level.notes(), [""; 0]);
    }
}

#[test]
fn a_sprite_is_clear_where_it_has_the_colour_of_its_corners_and_a_wall_is_never_clear() {
    let level = map("S ./art/imp.png", "111111\n1E0201\n111111");
    assert!(is_hue(seen(&level, 28), CYAN) && is_hue(seen(&level, 36), MAGENTA));
    let level = map("EA art/clear.png", "111111\n1E0101\n111111");
    assert_eq!([seen(&level, 20), seen(&level, 32)], [[0; 3]; 2]);
}

#[test]
fn the_bonus_part_has_doors_sprites_and_pictures_for_the_floor() {
    let level = map(
        "DO art/west.png\nX art/imp.png\nFT art/south.png",
        "11111111\n1E0D0X01\n111d1111\n  111",
    );
    assert_eq!(
        [Role::Door, Role::Decoration].map(|role| count(&level, role)),
        [2, 1]
    );
    assert!(is_hue(seen(&level, 32), YELLOW) && is_hue(seen(&level, 63), BLUE));
    assert_eq!(level.notes(), [""; 0]);
}

#[test]
fn what_an_author_added_is_guessed_or_left_out_with_a_note() {
    let level = map("MUSIC ./theme.mp3", "1113111\n1N02Z01\n1111Z01\n   111");
    assert_eq!(plan(&level), "#######\n#.....#\n####..#\n#######");
    let notes = level
        .notes()
        .iter()
        .map(|it| it.trim_start_matches("project/maps/a.cub:"));
    assert_eq!(
        Vec::from_iter(notes),
        [
            "9:4: the file does not say what '3' is, so it is taken to be a wall",
            "10:4: the file does not say what '2' is, so it is taken to be a sprite",
            "10:5: the file does not say what 'Z' is, so it is taken to be floor",
            "1: nothing in the grid uses MUSIC, so it is left out",
        ]
        .map(String::from)
    );
}

#[test]
fn a_door_of_another_symbol_is_known_by_its_doorway_and_a_line_of_figures_is_no_row() {
    let level = map("M 20 20", "1111111\n1N|0201\n1111111");
    assert_eq!(
        (level.scene().size(), count(&level, Role::Door)),
        ([7, 3], 2)
    );
}

#[test]
fn a_missing_picture_and_a_gap_in_the_walls_are_told() {
    let level = map("D ./art/lost.xpm", "11111\n1ND0\n11111");
    let [missing, gap] = level.notes() else {
        panic!("{:?}", level.notes())
    };
    assert!(
        missing.contains("a.cub:1: D: there is no file \"./art/lost.xpm\""),
        "{missing}"
    );
    assert!(gap.contains("a.cub:10:4: no wall closes"), "{gap}");
}

#[test]
fn every_bad_colour_is_an_error_by_its_line() {
    let error = load("NO art/north.png\nF 256,0,0\nC 1,2\n111\n1N1\n111").unwrap_err();
    let messages = gridcast::internal::each_error(&error);
    assert_eq!(messages.len(), 2);
    assert!(
        messages[0].contains("a.cub:2: F: \"256,0,0\" is not a colour")
            && messages[1].contains("a.cub:3: C:")
    );
}

#[test]
fn tabs_and_blanks_between_cells_make_no_difference() {
    let expected = plan(&map("", "    111\n1111101\n1N00001\n1111111"));
    for grid in [
        "\t111\n1111101\n1N00001\n1111111",
        "\t\t\t\t111\n1111101\n1N00001\n1111111",
        "        1 1 1\n1 1 1 1 1 0 1\n1 N 0 0 0 0 1\n1 1 1 1 1 1 1",
    ] {
        assert_eq!(plan(&map("", grid)), expected, "{grid}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_map_has_its_cells_whatever_the_order_of_its_lines(
        elements in Just(ELEMENTS.to_vec()).prop_shuffle(),
        inside in prop::collection::vec("[012]{5}", 1..6),
        line_end in prop::sample::select(&["\n", "\r\n", " \n\n"][..]),
    ) {
        let inside = Vec::from_iter(inside.iter().map(|row| format!("1{row}1")));
        let grid = format!("1111111\n1S00001\n{}\n1111111", inside.join("\n"));
        let text = format!("{}\nS art/imp.png\n{grid}", elements.join("\n"));
        let level = load(&text.replace('\n', line_end)).unwrap();
        prop_assert_eq!(plan(&level), grid.replace('1', "#").replace(['0', '2', 'S'], "."));
        prop_assert_eq!(count(&level, Role::Decoration), grid.matches('2').count());
        prop_assert!(level.notes().is_empty() && level.start().degrees() == 270.0);
    }
}
