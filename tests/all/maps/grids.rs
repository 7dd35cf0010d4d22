//! Grids as other programs and their authors write them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const ROOM: &str = "######\n#....#\n#.##.#\n#....#\n######";

/// A level's walls and floor, as rows of `#` and `.`.
pub fn plan(level: &Level) -> String {
    let [width, height] = level.scene().size().map(|side| side as i32);
    let row =
        |y| String::from_iter((0..width).map(|x| if level.is_solid(x, y) { '#' } else { '.' }));
    Vec::from_iter((0..height).map(row)).join("\n")
}

fn read(text: &str) -> Level {
    Level::from_text(text).unwrap_or_else(|error| panic!("{error}, in\n{text}"))
}

/// The notes, but for the one that every grid with no start has.
fn notes(level: &Level) -> Vec<&str> {
    let notes = level.notes().iter().map(String::as_str);
    notes
        .filter(|note| !note.contains("there is no start"))
        .collect()
}

/// How a language writes a grid: what comes before it, before a row, as a wall, as floor, between
/// cells, after a row, and after the grid.
type Style = [&'static str; 7];

#[rustfmt::skip]
const STYLES: [Style; 31] = [
    ["#include <stdio.h>\n#define W 6\nint map[H][W] =\n{\n", "  {", "1", "0", ",", "},\n", "};\nint main() { rgb(1,2,3); }"],
    ["/* it's {1,1,1} */ static const int map[] = {\n", "\t", "1", "0", ", ", ", // a row\n", "};"],
    ["std::wstring map;\n", "map += L\"", "#", ".", "", "\";\n", "return map;"],
    ["const char map[] =\n", "\"", "1", "0", "", "\"\\\n", ";"],
    ["char *map[] = {", "\"", "X", "0", "", "\", ", "NULL};"],
    ["const RED = [255, 0, 0];\nexport const level = [\r\n", "  [", "12", "0", ", ", "],\r\n", "];"],
    ["const maze = `\n", "", "#", ".", "", "\n", "`;"],
    ["_ = False  # don't\n# old = [[1,1,1],[1,0,1],[1,1,1]]\nmini_map = [\n", "    [", "1", "_", ", ", "],\n", "]"],
    ["text_map = [\n", "    '", "W", ".", "", "',\n", "]"],
    ["MAP = (\n", "    (", "True", "False", ", ", "),\n", ")"],
    ["LEVEL = \"\"\"\\\n", "", "#", ".", "", "\n", "\"\"\""],
    ["class Game { char[][] map = {\n", "{", "'#'", "' '", ",", "},\n", "}; }"],
    ["[SerializeField]\nint[][] map = new int[][] {\n", "new int[] { ", "1", "0", ", ", " },\n", "};"],
    ["var map = new Tile[,] {\n", "{ ", "Tile.Wall", "Tile.Empty", ", ", " },\n", "};"],
    ["#[rustfmt::skip]\nfn map<'a>() -> Vec<Vec<u8>> { vec![\n", "vec![", "1u8", "0", ", ", "],\n", "] }"],
    ["const W: u8 = 2;\nconst E: u8 = 0;\nconst MAP: [[u8; 6]; 5] = [\n", "[", "W", "E", ", ", "],\n", "];"],
    ["package main\nvar world = [][]int{\n", "\t[]int{", "0x0a", "0x00", ", ", "},\n", "}"],
    ["-- the player's map\nlocal map = {\n", "{", "1", "0", ",", "}, -- it's a row\n", "}"],
    ["val map = arrayOf(\n", "intArrayOf(", "1", "0", ", ", "),\n", ")"],
    ["{\"name\": \"Keep\", \"walls\": [\n", "[\n", "1", "0", ",\n", "\n],", "]}"],
    ["[", "[", "1", "0", " ", "]\n ", "]"],
    ["array([", "[", "1.", "0.", ", ", "],\n       ", "])"],
    ["# a header\n", "", "1.000000000000000000e+00", "0.000000000000000000e+00", " ", "\n", "# a footer"],
    ["", "", "1.0", "0.0", ",", "\r\n", ""],
    ["", "", "\"1.0\"", "\"0.0\"", ",", "\r\n", ""],
    ["", "", "17", " 0", " ", "\n", ""],
    ["", "", "24,0,0", "0,5,1", "\t", "\n", ""],
    ["", "", "01", "00", " ", "\n", ""],
    ["", "", "██", "..", "", "\n", ""],
    ["", "| ", "1", "0", " | ", " |\n|---|---|---|\n", ""],
    ["", "", "*", ".", "", "\n", ""],
];

fn written(plan: &str, [before, open, wall, floor, between, close, after]: Style) -> String {
    let row = |row: &str| {
        let cells = row
            .chars()
            .map(|cell| if cell == '#' { wall } else { floor });
        format!("{open}{}{close}", Vec::from_iter(cells).join(between))
    };
    let text = format!(
        "{before}{}{after}",
        String::from_iter(plan.lines().map(row))
    );
    // JSON allows no comma after the last row.
    text.replace("],]}", "]]}")
}

/// Blocks are written two to a cell.
fn expected(plan: &str, style: Style) -> String {
    match style[2] {
        "██" => plan.replace('#', "##").replace('.', ".."),
        _ => plan.into(),
    }
}

#[test]
fn a_grid_is_the_same_in_every_language() {
    for style in STYLES {
        let text = written(ROOM, style);
        assert_eq!(plan(&read(&text)), expected(ROOM, style), "{text}");
    }
}

#[test]
fn a_flat_array_takes_its_width_from_a_constant_or_is_square() {
    let cells = |plan: &str| written(plan, ["", "", "1", "0", ",", ",", ""]);
    let json = format!(
        "{{\"height\": 5, \"width\": 6, \"data\": [{}]}}",
        cells(ROOM)
    );
    assert_eq!(plan(&open(&Folder::new().write("a.json", json))), ROOM);
    let wrapped = written(ROOM, ["", "", "1", "0", ",", ",", ""]);
    let wrapped = Vec::from_iter(
        wrapped
            .as_bytes()
            .chunks(10)
            .map(|it| str::from_utf8(it).unwrap()),
    );
    let code = format!("#define W 6\nint map[] = {{{}}};", wrapped.join("\n"));
    assert_eq!(plan(&read(&code)), ROOM);
    let square = "####\n#..#\n#..#\n####";
    assert_eq!(plan(&read(&format!("map = [{}]", cells(square)))), square);
}

#[test]
fn of_several_arrays_the_first_walled_one_is_the_map_and_a_rival_is_told() {
    let array = |name: &str, plan: &str| {
        format!(
            "{name} = {}",
            written(plan, ["[", "[", "1", "0", ",", "],\n", "]\n"])
        )
    };
    let glyph = array("glyph", ".....\n.###.\n.#.#.\n.###.\n.....");
    let other = array("level2", "#####\n#...#\n#...#\n#...#\n#####");
    let level = read(&[glyph, array("level1", ROOM), other].concat());
    assert_eq!(plan(&level), ROOM);
    assert_eq!(
        notes(&level),
        ["map:7: this array is taken to be the map; another, on line 13, is left out"]
    );
}

#[test]
fn an_array_that_cannot_be_read_whole_is_refused_by_its_line() {
    for (text, start) in [
        (
            "m = [\n[1,1,1],\n[1,0,1],\n[1,0,1],\n[1,1,1-0+x],\n]",
            "map:5: this row",
        ),
        (
            "m = [\n[1,1,a+b],\n[1,0,1],\n[1,0,1],\n[1,1,1],\n]",
            "map:2: this row",
        ),
        (
            "[[1 1 1 ... 1 1 1]\n ...\n [1 1 1 ... 1 1 1]]",
            "map:1: \"...\" stands for",
        ),
        (
            "m = [\n[1]*3,\n[1,0,1],\n[1,0,1],\n[1,1,1]]",
            "map:2: this row",
        ),
        (
            "m = [\n[1,1,1],\n[1,0,1],\n[1,0,1],\n3*[1]]",
            "map:5: this row",
        ),
        (
            "m = [\n'#'*4,\n'#..#',\n'#..#',\n'####']",
            "map:2: this row",
        ),
        (
            "m = [\n'#####',\n'#...#',\n'#...#',\n'#..' + '.#',\n'#...#',\n'#...#',\n'#####']",
            "map:5: this row",
        ),
        ("int main() {\n  return 0;\n}\n", "map: the map has no grid"),
    ] {
        let error = Level::from_text(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn what_is_odd_about_an_array_is_told() {
    let room = "[1,1,1,1],[1,0,0,1],[1,0,0,1],[1,1,1,1]";
    for (text, note) in [
        (
            "m = [\n[1,1,1,1,1],\n[1,0,0,0,1],\n[1,0,0,1],\n[1,1,1,1,1]]".into(),
            "map:4: this row has 4 cells, where most have 5",
        ),
        (
            "int m[]={\n1,1,1,1,1,\n1,0,0,0,1,\n1,0,0,1,\n1,1,1,1,1};".into(),
            "map:4: this row has 4 cells, where most have 5",
        ),
        (
            format!("levels = [[{room}],\n[{room}]]"),
            "map:1: this array is taken to be the map; another, on line 2, is left out",
        ),
        (
            "rgb = [[9,0,0],[0,9,0],[0,0,9],[0,0,0]]".into(),
            "map:1: this array is taken to be the map, though no wall runs round it",
        ),
    ] {
        assert_eq!(notes(&read(&text)), [note], "{text}");
    }
}

#[test]
fn zero_is_a_wall_in_strings_whose_floor_is_blank() {
    let level = read(&written(
        ROOM,
        ["const char map[] =\n", "\"", "0", " ", "", "\"\\\n", ";"],
    ));
    assert_eq!(plan(&level), ROOM);
    assert_eq!(
        notes(&level),
        ["map:2: blanks are the floor, so \"0\" is taken to be a wall"]
    );
}

#[test]
fn a_bare_map_is_not_taken_for_code_or_a_table() {
    let colours = "floor = \"#334\"\nceiling = \"#556\"\nfog = \"#000\"";
    for above in [
        colours,
        "// was [[1,1, ... 1]]",
        "--- E1M1 ---",
        "** L2 **",
        "=====L2=====",
    ] {
        let level = read(&format!("{above}\n{ROOM}"));
        assert_eq!(
            (plan(&level).as_str(), notes(&level)),
            (ROOM, vec![]),
            "{above}"
        );
    }
    assert_eq!(read(&format!("--- E1M1 ---\n{ROOM}")).name(), "E1M1");
    assert_eq!(
        plan(&read("012345\n1....1\n1....1\n111111")),
        ".#####\n#....#\n#....#\n######"
    );
    assert_eq!(
        plan(&read("11 11 11\n12 21 12\n11 11 11")),
        ["##.##.##"; 3].join("\n")
    );
}

#[test]
fn a_drawing_past_the_limit_is_refused_before_it_is_spread() {
    let text = format!("{}\n{}", "_".repeat(600), "|".repeat(600));
    let error = Level::from_text(&text).unwrap_err().to_string();
    assert!(
        error.contains("1199 cells on a side is past the limit"),
        "{error}"
    );
}

#[test]
fn a_size_above_a_grid_is_no_row() {
    for size in [
        "6 5",
        "5 6",
        "6,5",
        "6x5",
        "6\n5",
        "Keep\n6 5",
        "[grid]\n6 5",
    ] {
        for between in ["", " ", ","] {
            let text = format!(
                "{size}\n{}",
                written(ROOM, ["", "", "1", "0", between, "\n", ""])
            );
            let level = read(&text);
            assert_eq!(
                (plan(&level).as_str(), notes(&level)),
                (ROOM, vec![]),
                "{text}"
            );
        }
    }
}

#[test]
fn other_figures_and_prose_around_a_grid_are_left_out_with_a_note() {
    let rows = written(ROOM, ["", "", "1", "0", " ", "\n", ""]);
    for (before, after, line) in [
        ("2 3 90\n", "", 1),
        ("6 5\n", "2.5 1.5", 7),
        ("W3D\n", "", 1),
        ("Keep\nby Ada\n", "", 2),
        ("", "player: 2 3", 6),
        ("```\n", "```", 1),
        ("[MAP]\n", "[TEXTURES]\n2 2 2\n2 2 2", 7),
        (",0,1,2,3,4,5\n", "", 1),
    ] {
        let text = if before.starts_with(',') {
            let numbered = rows
                .lines()
                .enumerate()
                .map(|(y, row)| format!("{y} {row}\n"));
            format!("{before}{}", String::from_iter(numbered).replace(' ', ","))
        } else {
            format!("{before}{rows}{after}")
        };
        let level = read(&text);
        assert_eq!(plan(&level), ROOM, "{text}");
        let [note] = notes(&level)[..] else {
            panic!("{:?}", level.notes())
        };
        assert!(
            note.starts_with(&format!("map:{line}: ")) && note.contains("left out"),
            "{note}"
        );
    }
}

#[test]
fn the_short_top_row_of_a_shaped_map_is_still_a_row() {
    for text in [
        " 11 11\n1111111\n1000001\n1111111",
        "1 1\n1 1 1 1\n1 0 0 1\n1 1 1 1",
        "121\n11111\n10001\n11111",
        "1123\n3  2\n1> 1\n1321",
    ] {
        assert_eq!(read(text).scene().size()[1], 4, "{text}");
    }
}

#[test]
fn rows_of_letters_are_rows_and_a_title_of_their_length_is_a_title() {
    let level = read("WWGWBW\nWttWWB\n#.>..#\n######");
    assert_eq!(plan(&level), "######\n######\n#....#\n######");
    assert_eq!(
        notes(&level)[0],
        "map:1:1: \"W\" is not in the legend, and is taken to be a wall"
    );
    let level = read("ABCABC\n#.>..#\n######\n[legend]\nA = brick\nB = wood\nC = cave");
    assert_eq!((level.scene().size(), notes(&level)), ([6, 3], vec![]));
    let level = read("Castle\n######\n#.>..#\n######");
    assert_eq!((level.name(), level.scene().size()), ("Castle", [6, 3]));
}

#[test]
fn another_programs_symbols_are_guessed_and_each_guess_is_told() {
    let level = read("XXXXXXX\nX--c--X\nXS-XX-X\nX----EX\nXXXXXXX");
    assert_eq!(plan(&level), "#######\n#.....#\n#..##.#\n#.....#\n#######");
    let meanings = notes(&level)
        .into_iter()
        .map(|note| note.rsplit("to be ").next().unwrap());
    assert_eq!(
        Vec::from_iter(meanings),
        ["a wall", "floor", "floor", "the start", "the exit"]
    );
    assert_eq!(level.start().position(), [1.5, 2.5]);
    assert_eq!(
        plan(&read(&written(ROOM, ["", "", "0", "-1", ",", "\n", ""]))),
        ROOM
    );
}

#[test]
fn a_first_row_that_a_word_turns_into_a_title_is_told() {
    assert_eq!(
        notes(&read("about 1,1,1\n1,0,1\n1,1,1")),
        ["map:1: \"about 1,1,1\" is taken to be the level's name, and not a row"]
    );
    assert_eq!(notes(&read("My map,,\n1,1,1\n1,0,1\n1,1,1")), [""; 0]);
}

#[test]
fn a_marker_is_the_start_in_a_grid_of_any_shape() {
    let level = read("1 2 3 4 5 6 7\n8 9 0 s 2 3 4\n5 6 7 8 9 1 2\n3 4 5 6 7 8 9");
    assert_eq!(
        (level.start().position(), level.start().degrees()),
        ([3.5, 1.5], 180.0)
    );
}

#[test]
fn numbers_above_nine_are_walls_unless_the_legend_says_otherwise() {
    let level = read("[legend]\n11 = barrel\n[grid]\n10 15 1 300\n10 > 11 1");
    assert_eq!(
        (plan(&level).as_str(), level.things().len()),
        ("####\n#..#", 1)
    );
    let face = |x| {
        level
            .scene()
            .cell(x, 0)
            .unwrap()
            .face(gridcast::Side::South)
    };
    assert!(face(0) != face(2) && face(1) == face(2));
}

#[test]
fn a_maze_is_the_same_in_any_kind_of_line_and_at_any_scale() {
    let maze = "#######\n#...#.#\n###.#.#\n#.....#\n#######";
    for text in [
        "+-+-+-+\n|>  | |\n+-+ + +\n|     |\n+-+-+-+",
        "+--+--+--+\n|>    |  |\n+--+  +  +\n|        |\n+--+--+--+",
        "  o---o---o---o\n  | >     |   |\n  o---o   o   o\n  |           |\n  o---o---o---o",
        "╔═══╤═╗\n║>  │ ║\n╟── │ ║\n║     ║\n╚═════╝",
        "┌───────┬───┐\n├───╴   ╵   │\n└───────────┘",
        " _ _ _\n|_  | |\n|_ _ _|",
    ] {
        assert_eq!(plan(&read(text)), maze, "{text}");
    }
    let room = "┌──────┐\n│>     │\n│      │\n└──────┘";
    assert_eq!(read(room).scene().size(), [8, 4]);
}

/// A walled room with at least one open cell.
fn rooms() -> impl Strategy<Value = String> {
    let inside = (4..9_usize).prop_flat_map(|width| {
        let row = prop::collection::vec(prop::sample::select(&['.', '.', '.', '#'][..]), width);
        prop::collection::vec(row, 2..6)
    });
    inside.prop_map(|rows| {
        let wall = "#".repeat(rows[0].len() + 2);
        let open = format!("#{}#", ".".repeat(rows[0].len()));
        let rows = rows
            .iter()
            .map(|row| format!("#{}#\n", String::from_iter(row)));
        format!("{wall}\n{open}\n{}{wall}", String::from_iter(rows))
    })
}

proptest! {
    #![proptest_config(Config { cases: 90, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_room_in_any_language_has_its_walls_where_it_says(room in rooms(), style in prop::sample::select(&STYLES[..])) {
        prop_assert_eq!(plan(&read(&written(&room, style))), expected(&room, style));
    }

    #[test]
    fn any_maze_comes_back_from_any_scale(walls in prop::collection::vec(any::<bool>(), 49), across in 1..6_usize, down in 1..4_usize) {
        let symbol = |x: usize, y: usize| {
            let is_wall = x.is_multiple_of(6) || y.is_multiple_of(6) || walls[y * 7 + x];
            match (x % 2, y % 2) {
                (0, 0) => '+',
                (1, 0) if is_wall => '-',
                (0, 1) if is_wall => '|',
                _ => ' ',
            }
        };
        let drawn = |across: usize, down: usize| {
            let row = |y| String::from_iter((0..7).map(|x| symbol(x, y).to_string().repeat(if x % 2 == 1 { across } else { 1 })));
            String::from_iter((0..7).map(|y| (row(y) + "\n").repeat(if y % 2 == 1 { down } else { 1 })))
        };
        let maze = drawn(1, 1).replace(['+', '-', '|'], "#").replace(' ', ".");
        prop_assert_eq!(plan(&read(&drawn(across, down))), maze.trim_end());
    }
}
